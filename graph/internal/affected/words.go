package affected

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/graph/internal/config"
	"example.com/graph/resolve"
)

// words is a list in which a star stands for any text.
type words struct {
	exact    map[string]bool
	patterns []string
}

func wordsOf(list string) words {
	w := words{exact: map[string]bool{}}
	for word := range strings.FieldsSeq(list) {
		if strings.Contains(word, "*") {
			w.patterns = append(w.patterns, word)
		} else {
			w.exact[word] = true
		}
	}
	return w
}

func (w words) has(word string) bool {
	return w.exact[word] || slices.ContainsFunc(w.patterns, func(pattern string) bool {
		if start, end, _ := strings.Cut(pattern, "*"); !strings.ContainsAny(start, "[") && !strings.ContainsAny(end, "*[") {
			return len(word) >= len(start)+len(end) && strings.HasPrefix(word, start) && strings.HasSuffix(word, end)
		}
		// A star matches slashes too. The patterns are well formed.
		ok, _ := path.Match(pattern, strings.ReplaceAll(word, "/", " "))
		return ok
	})
}

// language is a language's traits, with its lists ready for use.
type language struct {
	resolve.Traits
	declarations, cases, setUp, leading, onLoad, protocols, passive words
	reflection, evaluators, loaders, starters                       words
	hooks, runtime, translated, structural                          words
	// dynamic has the last name of each reflection function, evaluator and loader.
	dynamic map[string]bool
}

func newLanguage(name string) *language {
	traits := resolve.TraitsOf(name)
	t := traits.Testing
	l := &language{
		Traits: traits, declarations: wordsOf(t.Declarations), cases: wordsOf(t.Cases), setUp: wordsOf(t.SetUp), leading: wordsOf(t.Leading),
		onLoad: wordsOf(t.OnLoad), protocols: wordsOf(t.Protocols), passive: wordsOf(t.Passive), reflection: wordsOf(traits.Reflection),
		evaluators: wordsOf(t.Evaluators), loaders: wordsOf(t.Loaders), starters: wordsOf(t.Starters),
		hooks: wordsOf(t.Hooks), runtime: wordsOf(t.Runtime), translated: wordsOf(t.Translated), structural: wordsOf(t.Structural),
		dynamic: map[string]bool{},
	}
	for callee := range strings.FieldsSeq(traits.Reflection + " " + t.Evaluators + " " + t.Loaders) {
		l.dynamic[lastName(callee)] = true
	}
	return l
}

func lastName(dotted string) string { return dotted[strings.LastIndexAny(dotted, ".:\\")+1:] }

type globs []config.Glob

func (list globs) cover(name string) bool {
	return slices.ContainsFunc(list, func(g config.Glob) bool { return g.Covers(name) })
}
