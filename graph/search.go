package graph

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/config"
	"example.com/graph/graph/internal/lines"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/search"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
)

// SearchOptions narrow a search.
type SearchOptions struct {
	At string
	// Kind is the only kind of symbol wanted, such as "function". By default any will do.
	Kind string
	// Limit is the most matches to give, by default 20.
	Limit int
	// Text also finds the lines, of any text file, that have the query: strings, comments, docs and settings.
	Text bool
	// Paths has globs, one a line as in .gitignore, of the only files or folders to search. One that starts with ! leaves files out.
	Paths string
}

// SearchResult is the best matches, the best first.
type SearchResult struct {
	Matches []Match `json:"matches"`
	Cut     []Cut   `json:"cut"`
}

// Match is a symbol that a search found, or a line. For a line, Line is its number,
// and the rest of Symbol is of the symbol around it, or else of its file.
type Match struct {
	Symbol
	// Match says how it was found: exact, name, words, prefix, qualified, text, typo or partial;
	// for a line, literal or most_words.
	Match string `json:"match"`
	// Text is the line, if a line was found.
	Text string `json:"text,omitempty"`
}

// Search finds symbols by their names, qualified names, docs and signatures. It
// splits camelCase and snake_case, and allows for prefixes and typos. Any text is a valid query.
func (g *Graph) Search(ctx context.Context, query string, o SearchOptions) (*SearchResult, error) {
	var kinds []string
	for kind := facts.Function; kind <= facts.Element; kind++ {
		kinds = append(kinds, kind.String())
	}
	if o.Kind != "" && !slices.Contains(kinds, o.Kind) {
		return nil, fmt.Errorf("there is no kind %q; the kinds are %s", o.Kind, strings.Join(kinds, ", "))
	}
	keep, err := pathFilter(strings.FieldsFunc(o.Paths, func(c rune) bool { return c == '\n' }))
	if err != nil {
		return nil, err
	}
	limit := orDefault(o.Limit, 20)
	return ask(ctx, g, o.At, func(s *snapshot.Snapshot) (*SearchResult, error) {
		text, err := g.ws.Text(ctx, store.SymbolTerms, s, store.TextSource{NewFiller: search.Fillers(s)})
		if err != nil {
			return nil, err
		}
		defer func() { _ = text.Close() }() // it has only been read since it was opened
		index, err := text.Terms()
		if err != nil {
			return nil, err
		}
		matches, more, err := search.Run(s, index, query, search.Filter{Kind: o.Kind, Path: keep}, limit)
		r := &SearchResult{Matches: []Match{}, Cut: []Cut{}}
		for _, m := range matches {
			r.Matches = append(r.Matches, Match{Symbol: newSymbol(m.Node), Match: m.Tier.String()})
		}
		counted := ""
		if o.Text && err == nil {
			var total int
			if total, err = r.addLines(ctx, s, query, o.Kind, keep, limit); total > limit {
				more, counted = true, fmt.Sprintf(", and %d lines match", total)
			}
		}
		if more || len(r.Matches) > limit {
			r.Matches = r.Matches[:min(len(r.Matches), limit)]
			r.Cut = append(r.Cut, Cut{List: "matches", Reason: fmt.Sprintf("the best %d are listed%s; raise the limit, or give a path", len(r.Matches), counted)})
		}
		return r, err
	})
}

// addLines puts the lines that have a query after the symbols that it names, and before the weaker ones. It returns their number.
func (r *SearchResult) addLines(ctx context.Context, s *snapshot.Snapshot, query, kind string, keep func(string) bool, limit int) (int, error) {
	perFile := limit + 1
	if kind != "" {
		perFile = math.MaxInt
	}
	found, err := lines.Find(ctx, s, lines.Paths(s, func(path string) bool { return keep == nil || keep(path) }), query, perFile)
	if err != nil {
		return 0, err
	} else if n := len(found.Unread); n > 0 {
		r.Cut = append(r.Cut, Cut{List: "files", Reason: fmt.Sprintf("%s could not be searched, being too large or unreadable, such as %s", report.Count(n, "file"), found.Unread[0])})
	}
	named := slices.DeleteFunc(slices.Clone(r.Matches), func(m Match) bool { return m.Match != search.Exact.String() && m.Match != search.Spelling.String() })
	weaker, listed := r.Matches[len(named):], map[Site]bool{}
	r.Matches = named
	for _, m := range named {
		listed[Site{Path: m.Path, Line: m.Line}] = true
	}
	for _, hit := range found.Hits {
		if len(r.Matches) > limit {
			break
		} else if m, at := lineMatch(s, hit), (Site{Path: hit.Path, Line: hit.Line}); !listed[at] && (kind == "" || m.Kind == kind) {
			listed[at], r.Matches = true, append(r.Matches, m)
		}
	}
	for _, m := range weaker {
		guess := m.Match == search.Typo.String() || m.Match == search.Partial.String()
		if !listed[Site{Path: m.Path, Line: m.Line}] && (!guess || found.Total == 0 && !strings.Contains(query, " ")) {
			r.Matches = append(r.Matches, m)
		}
	}
	if kind != "" {
		return 0, nil // the lines in symbols of that kind were not all counted
	}
	return found.Total, nil
}

func lineMatch(s *snapshot.Snapshot, hit lines.Hit) Match {
	e := s.Entry(hit.Path)
	m := Match{Match: "literal", Text: hit.Text, Symbol: Symbol{
		Path: hit.Path, Name: e.Name, Kind: "file", QualifiedName: hit.Path, ID: snapshot.FileID(hit.Path), Language: e.Language, Test: e.Is(store.Test),
	}}
	if f := s.Open(hit.Path); f != nil {
		if n := f.Around(hit.Line); n.Def() != nil {
			m.Symbol = newSymbol(n)
		}
	}
	if m.Line = hit.Line; hit.Share < 1 {
		m.Match = "most_words"
	}
	return m
}

// pathFilter returns nil if there are no globs.
func pathFilter(globs []string) (func(path string) bool, error) {
	var wanted, unwanted []config.Glob
	for _, text := range globs {
		pattern, negated := strings.CutPrefix(text, "!")
		if pattern == "." || pattern == "./" {
			pattern = "**"
		}
		glob, err := config.ParseGlob(pattern)
		if err != nil {
			return nil, fmt.Errorf("the path to search: %w", err)
		} else if negated {
			unwanted = append(unwanted, glob)
		} else {
			wanted = append(wanted, glob)
		}
	}
	if len(globs) == 0 {
		return nil, nil
	}
	return func(path string) bool {
		covers := func(g config.Glob) bool { return g.Covers(path) }
		return (wanted == nil || slices.ContainsFunc(wanted, covers)) && !slices.ContainsFunc(unwanted, covers)
	}, nil
}
