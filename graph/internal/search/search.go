// Package search finds symbols by their names, docs and signatures, through
// prefixes and typos. It knows nothing of edges, SQL or output formats.
package search

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/fulltext"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/target"
	"example.com/graph/graph/internal/words"
)

// Tier is how a symbol matched. The lower the better.
type Tier uint8

// The tiers.
const (
	Exact     Tier = iota // the query is its name, or the end of its qualified name
	Spelling              // the same, but for case and punctuation
	Words                 // its name has every word
	Prefix                // its name has a word that starts with each
	Qualified             // its qualified name has
	Text                  // its doc or signature has
	Typo                  // it matches once the query's spelling is mended
	Partial               // it has only some of the words
)

func (t Tier) String() string {
	return [...]string{"exact", "name", "words", "prefix", "qualified", "text", "typo", "partial"}[t]
}

// Match is a symbol that was found.
type Match struct {
	snapshot.Node
	Tier Tier
}

const (
	// maxHits bounds the rows that one step ranks, so that a common word costs no more than a rare one.
	maxHits  = 1000
	maxWords = 16
)

type hit struct {
	summary
	path  string
	score float64 // its BM25
	tier  Tier
	test  bool
}

type searcher struct {
	s         *snapshot.Snapshot
	index     *fulltext.Index
	summaries map[*fulltext.File][]summary
	query     string
	only      Filter
	joined    string // the query's words, run together
	limit     int
	hits      []hit
	seen      map[position]bool
	err       error
}

type position struct {
	path string
	id   facts.DefID
}

// Filter narrows a search. Its zero value keeps all.
type Filter struct {
	Kind string
	Path func(path string) bool
}

// Run returns the best matches, and whether there may be more.
func Run(s *snapshot.Snapshot, index *fulltext.Index, query string, only Filter, limit int) (matches []Match, more bool, err error) {
	query = strings.TrimSpace(query)
	parts := words.Split(query)
	parts = parts[:min(len(parts), maxWords)]
	r := &searcher{s: s, index: index, summaries: map[*fulltext.File][]summary{}, query: query, only: only, joined: strings.Join(parts, ""), limit: limit, seen: map[position]bool{}}
	r.addNamed()
	if strings.ContainsAny(query, ".:") {
		for _, n := range target.Qualified(s, query) {
			r.addExact(n)
		}
	}
	if len(parts) > 0 {
		r.addByWords(parts)
	}
	slices.SortFunc(r.hits, compare)
	for _, h := range r.hits[:min(len(r.hits), limit)] {
		if f := s.Open(h.path); f != nil && int(h.id) < len(f.Facts.Defs) {
			matches = append(matches, Match{f.Node(h.id), h.tier})
		}
	}
	return matches, len(r.hits) > limit, r.err
}

func compare(a, b hit) int {
	if a.tier != b.tier {
		return int(a.tier) - int(b.tier)
	} else if a.test != b.test {
		return map[bool]int{true: 1, false: -1}[a.test]
	} else if a.tier == Text || a.tier == Partial {
		if order := cmp.Compare(b.score, a.score); order != 0 {
			return order
		}
	}
	return cmp.Or(len(a.name)-len(b.name), a.depth-b.depth,
		strings.Count(a.path, "/")-strings.Count(b.path, "/"), strings.Compare(a.path, b.path), int(a.id-b.id))
}

// addNamed finds exact names, which the full-text index cannot if they are
// punctuation, and may not if their words are common. It reads production code first.
func (r *searcher) addNamed() {
	paths := r.s.Definers(r.query)
	slices.SortStableFunc(paths, func(a, b string) int {
		return compare(hit{path: a, test: r.isTest(a)}, hit{path: b, test: r.isTest(b)})
	})
	for _, path := range paths {
		f := r.s.Open(path)
		if f == nil || len(r.hits) > r.limit {
			return
		}
		for n := range f.Symbols() {
			if n.Name() == r.query {
				r.addExact(n)
			}
		}
	}
}

func (r *searcher) addExact(n snapshot.Node) {
	if (r.only.Kind == "" || n.Kind() == r.only.Kind) && (r.only.Path == nil || r.only.Path(n.File.Path)) {
		r.add(hit{path: n.File.Path, summary: summary{id: n.Index, name: n.Name(), depth: strings.Count(n.QualifiedName(), ".")}}, Exact)
	}
}

func (r *searcher) isTest(path string) bool {
	e := r.s.Entry(path)
	return e != nil && e.Is(store.Test)
}

func (r *searcher) add(h hit, tier Tier) {
	if at := (position{h.path, h.id}); !r.seen[at] {
		h.tier, h.test = tier, r.isTest(h.path)
		r.seen[at], r.hits = true, append(r.hits, h)
	}
}

func (r *searcher) addByWords(parts []string) {
	each, whole := make([][]string, len(parts)), [][]string{{r.joined}}
	for i, word := range parts {
		each[i] = []string{word}
	}
	r.step(Words, pattern{clauses: whole, in: inName}, pattern{clauses: each, in: inName})
	r.step(Prefix, pattern{clauses: whole, in: inName, prefix: true}, pattern{clauses: each, in: inName, prefix: true})
	r.step(Qualified, pattern{clauses: each, in: inQualified, prefix: true})
	if len(r.hits) > 0 && strings.ContainsAny(r.query, ".:") && !strings.Contains(r.query, " ") {
		return // a qualified name is not prose
	}
	r.step(Text, pattern{clauses: whole, in: anywhere}, pattern{clauses: each, in: anywhere, prefix: true})
	if len(r.hits) > 0 {
		return
	}
	for i, word := range parts {
		if !r.has(pattern{clauses: each[i : i+1], in: inName, prefix: true}) {
			each[i] = append(each[i], r.near(word)...)
		}
	}
	r.step(Typo, pattern{clauses: each, in: inName})
	if len(parts) > 1 && len(r.hits) == 0 {
		if names := r.near(r.lastIdentifier()); len(names) > 0 {
			r.step(Typo, pattern{clauses: [][]string{names}, in: inName})
		}
	}
	if len(r.hits) == 0 {
		r.step(Typo, pattern{clauses: each, in: anywhere})
	}
	if len(r.hits) == 0 && len(parts) > 1 {
		r.step(Partial, pattern{clauses: [][]string{slices.Concat(each...)}, in: inName})
	}
}

func (r *searcher) lastIdentifier() string {
	identifiers := slices.Collect(words.Identifiers(r.query))
	return strings.ToLower(identifiers[len(identifiers)-1])
}

// step looks further, unless the better tiers have filled the answer.
func (r *searcher) step(tier Tier, patterns ...pattern) {
	if len(r.hits) > r.limit {
		return
	}
	for i, p := range patterns {
		if i == 0 || !reflect.DeepEqual(p, patterns[0]) {
			r.match(tier, p)
		}
	}
}

func (r *searcher) match(tier Tier, p pattern) {
	for _, h := range r.symbols(p, max(maxHits, r.limit+1)) {
		switch {
		case h.name == r.query:
			r.add(h, Exact)
		case strings.Join(words.Split(h.name), "") == r.joined:
			r.add(h, Spelling)
		default:
			r.add(h, tier)
		}
	}
}

// near returns the spellings in this snapshot that are nearest to a word. The first
// letter is seldom wrong, so the others are read only if it leads nowhere.
func (r *searcher) near(word string) []string {
	const shortest, long, maxSpellings = 4, 8, 8
	if len(word) < shortest {
		return nil
	}
	for _, prefix := range []string{string([]rune(word)[:1]), ""} {
		slack := 1
		if len(word) >= long && prefix != "" {
			slack = 2
		}
		byDistance := make([][]string, slack+1)
		for size := len(word) - slack; size <= len(word)+slack; size++ {
			for _, other := range r.spellings(size, prefix) {
				if d := words.Distance(word, other); d <= slack {
					byDistance[d] = append(byDistance[d], other)
				}
			}
		}
		for _, list := range byDistance {
			list = slices.DeleteFunc(list, func(w string) bool { return !r.has(pattern{clauses: [][]string{{w}}, in: inName}) })
			if len(list) > 0 {
				return list[:min(len(list), maxSpellings)]
			}
		}
	}
	return nil
}
