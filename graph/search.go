package graph

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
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
}

// SearchResult is the best matches, the best first.
type SearchResult struct {
	Matches []Match `json:"matches"`
	Cut     []Cut   `json:"cut"`
}

// Match is a symbol that a search found.
type Match struct {
	Symbol
	// Match says how it was found: exact, name, words, prefix, qualified, text, typo or partial.
	Match string `json:"match"`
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
	return ask(ctx, g, o.At, func(s *snapshot.Snapshot) (*SearchResult, error) {
		text, err := g.ws.Text(ctx, store.SymbolText, s)
		if err != nil {
			return nil, err
		}
		defer func() { _ = text.Close() }() // it has only been read since it was opened
		matches, more, err := search.Run(s, text, query, o.Kind, orDefault(o.Limit, 20))
		r := &SearchResult{Matches: []Match{}, Cut: []Cut{}}
		for _, m := range matches {
			r.Matches = append(r.Matches, Match{newSymbol(m.Node), m.Tier.String()})
		}
		if more {
			r.Cut = append(r.Cut, Cut{List: "matches", Reason: fmt.Sprintf("the best %d are listed", len(matches))})
		}
		return r, err
	})
}
