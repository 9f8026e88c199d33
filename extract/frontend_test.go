package extract_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/graph/extract"
	"example.com/graph/extract/facts"
	"example.com/graph/wasmgrammar"
)

func frontendParser() *wasmgrammar.Parser {
	cache, _ := os.UserCacheDir()
	if cache != "" {
		cache = filepath.Join(cache, "graph-tests")
	}
	return wasmgrammar.NewHost(wasmgrammar.Options{CacheDir: cache}).NewParser()
}

// mentions lists a file's symbols, their docs and its references.
func mentions(f *facts.File) (words []string) {
	for _, d := range f.Defs {
		if !d.Is(facts.Hidden) {
			words = append(words, d.Kind.String()+":"+d.Name, "doc:"+d.Doc)
		}
	}
	for _, ref := range f.Refs {
		words = append(words, "use:"+f.Names[ref.Name])
	}
	return words
}

func TestEachFrontendSettingHasItsEffect(t *testing.T) {
	without := func(language string) func(*extract.Settings) {
		return func(s *extract.Settings) {
			s.FrontendLanguages = slices.DeleteFunc(s.FrontendLanguages, func(l string) bool { return l == language })
		}
	}
	const page = "<style>.a{}</style><p class=a>Hello  you</p><script>function f(){}</script>"
	const jsx = "import s from './a.module.css'\nconst A = () => <p className={s.b}>Hi</p>\n"
	parser := frontendParser()
	for _, c := range []struct {
		file, text, word string
		change           func(*extract.Settings)
		byDefault        bool
	}{
		{"a.html", page, "element:p.a", without("html"), true},
		{"a.css", ".a{}", "selector:.a", without("css"), true},
		{"a.scss", ".a{}", "selector:.a", without("css"), true},
		{"a.jsx", jsx, "component:A", without("javascript"), true},
		{"a.tsx", jsx, "use:.b", without("tsx"), true},
		{"Card.vue", "<template><p/></template>", "component:Card", without("vue"), true},
		{"Card.svelte", page, "use:.a", without("svelte"), true},
		{"a.html", page, "function:f", func(s *extract.Settings) { s.InlineScripts = false }, true},
		{"a.html", page, "selector:.a", func(s *extract.Settings) { s.InlineStyles = false }, true},
		{"a.html", page, "doc:Hello you", func(s *extract.Settings) { s.TextNodes = true }, false},
		{"a.jsx", jsx, "doc:Hi", func(s *extract.Settings) { s.TextNodes = true }, false},
		{"a.jsx", jsx, "use:.b", func(s *extract.Settings) { s.CSSModules = false }, true},
		{"a.css", ".a{}", "selector:.a", func(s *extract.Settings) { s.GeneratedCSSThreshold = 3 }, true},
		{"a.html", page, "function:f", func(s *extract.Settings) { s.MaxFrontendFileSize = len(page) - 1 }, true},
	} {
		language, changed := extract.Detect(c.file), extract.DefaultSettings()
		c.change(&changed)
		for i, settings := range []extract.Settings{extract.DefaultSettings(), changed} {
			f, err := extract.New(parser, settings).Extract(t.Context(), language, []byte(c.text))
			if want := c.byDefault == (i == 0); err != nil || slices.Contains(mentions(f), c.word) != want {
				t.Errorf("%s with %+v: has %s should be %v: %v, %v", c.file, settings, c.word, want, mentions(f), err)
			}
		}
		if extract.Digest(language, changed) == extract.Digest(language, extract.DefaultSettings()) {
			t.Errorf("%s: facts made with other settings would be reused", c.file)
		}
	}
}

func TestCutMarkupIsNoFault(t *testing.T) {
	e := extract.New(frontendParser(), extract.DefaultSettings())
	for file, text := range map[string]string{
		"a.html":   `<a onclick=f() class="{{a}} b"><script src=a></script><style>@import url(a);.a{composes:b from "c"}</style>`,
		"a.vue":    `<template><A.b v-for="(a) in b" #c="{d}" :[e] @f=g()>{{h}}</A.b></template><style lang=scss>@use "a";.a{&-b{}}</style>`,
		"a.svelte": `{#each a as b (b)}{@const c=d}{:else if e}{/each}{#snippet f(g)}<H {i} let:j={k} use:l class="m {n}"/>{/snippet}{#await o then p}`,
	} {
		for i := range len(text) {
			for _, cut := range []string{text[:i], text[:i] + text[i+1:]} {
				f, err := e.Extract(t.Context(), extract.Detect(file), []byte(cut))
				if err != nil || slices.ContainsFunc(f.Problems, func(p facts.Problem) bool { return strings.Contains(p.Message, "fault in graph") }) {
					t.Fatalf("%s: %v, %v", cut, err, f.Problems)
				}
			}
		}
	}
}
