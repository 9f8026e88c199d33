package health

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/reach"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/words"
	"example.com/graph/resolve"
)

// This file looks for names in plain text, as a schedule, a template with no grammar or a page's
// attribute can name code. One pass over the files serves every suspect.

// A search is for one symbol's name, and holds what was found.
type search struct {
	file, language string
	// name is folded, unless the symbol is a constant. short is another name for it, or "".
	name, short string
	// pieces are the starts and the ends of its name, each folded and with a star for the rest.
	pieces []string
	// local confines it to its own file, and wide takes it beyond that and the settings files.
	local, wide bool
	// definitions counts the times that the name must be written to define it and its namesakes.
	definitions int

	mentions int
	computed bool
}

func (c *deadCode) searchFor(n snapshot.Node, inApplication bool) *search {
	q := &search{file: n.File.Path, language: n.File.Facts.Language, local: isLocal(n), wide: inApplication, definitions: 1}
	q.name, q.short = fold(n.Name()), fold(c.resolver.ShortName(q.file, n.Name()))
	if n.Def().Kind == facts.Constant {
		q.name = strings.Trim(n.Name(), "#$")
	}
	// Elsewhere, a name that several classes have and nothing calls is likely part of some protocol.
	if class := n.Def().Container; class != facts.NoDef && c.resolver.OutsidersOf(q.file, class, n.Name()) == resolve.OutsidersIgnore {
		for namesake := range c.s.Named(n.Name()) {
			if namesake.Def().Kind == facts.Method && namesake.Target() != n.Target() {
				q.definitions++
			}
		}
	}
	parts := words.Split(n.Name())
	for i := 1; i < len(parts); i++ {
		q.pieces = append(q.pieces, strings.Join(parts[:i], "")+"*", "*"+strings.Join(parts[i:], ""))
	}
	return q
}

func (q *search) doubt() Doubt {
	if q.mentions > q.definitions {
		return named
	} else if q.computed {
		return computed
	}
	return ""
}

// fold makes sendMail, send_mail and send-mail one word.
func fold(name string) string { return string(appendFolded(nil, name)) }

func appendFolded(folded []byte, name string) []byte {
	for _, c := range []byte(name) {
		if c >= 'A' && c <= 'Z' {
			folded = append(folded, c+'a'-'A')
		} else if c != '_' && inWord(c) {
			folded = append(folded, c)
		}
	}
	return folded
}

func inWord(c byte) bool { return c >= utf8.RuneSelf || c != '$' && words.InName(rune(c)) }

// What stands after or before a word in a string, where the rest of a name is put in.
var (
	holeAfter  = regexp.MustCompile(`^(#?\{|\$[{\w]|%[s(]|['"] ?(\+|\.[ $]|<<))`)
	holeBefore = regexp.MustCompile(`(\}|%s|[+.] ?['"])$`)
)

var settingsEndings = strings.Fields(".yml .yaml .toml .ini .cfg .conf .haml .slim")

// A scanner holds the searches by each key that they look for.
type scanner struct {
	s        *snapshot.Snapshot
	dispatch *dispatchers
	wanted   map[string][]*search
}

// runSearches reads the files that any of some searches needs.
func runSearches(ctx context.Context, s *snapshot.Snapshot, dispatch *dispatchers, searches []*search) {
	scan, own, wide, settings := scanner{s, dispatch, map[string][]*search{}}, map[string]bool{}, false, false
	for _, q := range searches {
		for _, key := range append([]string{q.name, q.short}, q.pieces...) {
			scan.wanted[key] = append(scan.wanted[key], q)
		}
		own[q.file], wide, settings = true, wide || q.wide && !q.local, settings || !q.local
	}
	delete(scan.wanted, "")
	for name, e := range s.Walk("") {
		isSettings := slices.Contains(settingsEndings, path.Ext(name))
		if ctx.Err() != nil || len(searches) == 0 {
			return
		} else if snapshot.IsFile(e) && (own[name] || wide || settings && isSettings) {
			scan.file(name, e, isSettings)
		}
	}
}

func (s scanner) file(name string, e *store.Entry, isSettings bool) {
	source, _ := s.s.Source(name) // one that cannot be read has no mention
	text := string(source)
	counts := func(q *search) bool {
		return q.file == name || !q.local && (q.wide || isSettings) && (!e.Is(store.Generated) || reach.SameFamily(e.Language, q.language))
	}
	mention := func(searches []*search, key string) {
		for _, q := range searches {
			if counts(q) && key == q.short {
				q.mentions += q.definitions + 1
			} else if counts(q) {
				q.mentions++
			}
		}
	}
	piece := func(searches []*search) {
		for _, q := range searches {
			q.computed = q.computed || counts(q) && !e.Is(store.Generated|store.Test) && reach.SameFamily(e.Language, q.language) && s.dispatch.of(name) != computing{}
		}
	}
	var key []byte
	for start, end := range spans(text) {
		word := text[start:end]
		key = append(appendFolded(append(key[:0], '*'), word), '*')
		folded := key[1 : len(key)-1]
		if found := s.wanted[string(folded)]; found != nil {
			mention(found, string(folded))
		}
		if word != string(folded) {
			mention(s.wanted[word], word)
		}
		if found := s.wanted[string(key[1:])]; found != nil && holeAfter.MatchString(text[end:min(end+4, len(text))]) {
			piece(found)
		}
		if found := s.wanted[string(key[:len(key)-1])]; found != nil && holeBefore.MatchString(text[max(start-3, 0):start]) {
			piece(found)
		}
	}
}

// spans yields where each word of a text is, and each run of a few words that hyphens join.
func spans(text string) func(yield func(start, end int) bool) {
	const maxJoined = 5
	return func(yield func(start, end int) bool) {
		var starts []int
		for at := 0; at < len(text); at++ {
			if !inWord(text[at]) {
				continue
			} else if at < 2 || text[at-1] != '-' || !inWord(text[at-2]) {
				starts = starts[:0]
			}
			if at > 0 && strings.HasPrefix(text[at-1:], "%s_") {
				at++ // the s is the hole's
			}
			starts = append(starts, at)
			for at < len(text) && inWord(text[at]) {
				at++
			}
			for _, start := range starts[max(len(starts)-maxJoined, 0):] {
				if !yield(start, at) {
					return
				}
			}
		}
	}
}
