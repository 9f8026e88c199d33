// Package fileroutes holds the routes that Next.js, SvelteKit and Nuxt make of files.
package fileroutes

import (
	"path"
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
	"example.com/graph/resolve/internal/rules"
)

// Framework is all three. Each is recognised by its settings file.
var Framework = framework.Framework{
	Name: "fileroutes", Languages: "javascript typescript tsx vue svelte",
	Patterns: []framework.Pattern{{At: framework.File, Path: mayServe, Topic: route.Topic, Provide: provide}},
}

const (
	next = "next.config.js next.config.mjs next.config.ts next-env.d.ts"
	kit  = "svelte.config.js svelte.config.ts"
	nuxt = "nuxt.config.ts nuxt.config.js"
)

// conventions match a path below an application's root, without its ending. The first group is the URL.
var conventions = []struct {
	markers string
	path    rules.Regexp
	method  string // with none, the file exports a function for each
}{
	{next, rules.Lazy(`^(?:src/)?app(/.*|)/route$`), ""},
	{next, rules.Lazy(`^(?:src/)?app(/.*|)/page$`), "GET"},
	{next, rules.Lazy(`^(?:src/)?pages(/api/.*)$`), route.Any},
	{next, rules.Lazy(`^(?:src/)?pages(/[^_].*)$`), "GET"},
	{kit, rules.Lazy(`^src/routes(/.*|)/\+server$`), ""},
	{kit, rules.Lazy(`^src/routes(/.*|)/\+page$`), "GET"},
	{nuxt, rules.Lazy(`^server(/api/.*)$`), route.Any},
	{nuxt, rules.Lazy(`^server/routes(/.*)$`), route.Any},
	{nuxt, rules.Lazy(`^(?:app/)?pages(/.*)$`), "GET"},
}

var (
	unseen     = rules.Lazy(`/(\([^/]*\)|@[^/]*)|/index$|=\w+`) // groups, slots and matchers
	parameters = strings.NewReplacer("[[...", "{*", "[...", "{*", "[[", "{", "]]", "?}", "[", "{", "]", "}")
)

func mayServe(file string) bool {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return rules.Listed("route page +server +page", name) || strings.Contains("/"+file, "/pages/") || strings.Contains(file, "server/api/") || strings.Contains(file, "server/routes/")
}

func provide(s framework.Site) (all []framework.Binding) {
	for _, c := range conventions {
		root := framework.Root(s, s.Path(), c.markers)
		m := c.path().FindStringSubmatch(strings.TrimSuffix(strings.TrimPrefix(s.Path(), root+"/"), path.Ext(s.Path())))
		if root == "" || m == nil {
			continue
		}
		url, method := m[1], c.method
		if verb := route.Verb(strings.TrimPrefix(path.Ext(url), ".")); c.markers == nuxt && verb != nil {
			url, method = strings.TrimSuffix(url, path.Ext(url)), verb[0]
		}
		paths, file := []string{parameters.Replace(unseen().ReplaceAllString(url, ""))}, s.File(s.Path())
		if handler := file.Member("default"); method != "" && handler.Path() == s.Path() {
			return route.New(s, []string{method}, paths, handler)
		} else if method != "" {
			return route.New(s, []string{method}, paths, file)
		}
		for verb := range strings.FieldsSeq(route.Verbs) {
			if handler := file.Member(verb); handler.Found() {
				all = append(all, route.New(s, []string{verb}, paths, handler)...)
			}
		}
		break
	}
	return all
}
