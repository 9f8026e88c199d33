package search

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"example.com/graph/graph/internal/fulltext"
	"example.com/graph/graph/internal/words"
)

// A pattern asks for symbols that have, for each of its clauses, one of that clause's words.
type pattern struct {
	clauses [][]string
	// prefix lets a word be the start of a longer one.
	prefix bool
	in     fulltext.Column
}

// A use is a row that has a word, and its weight there.
type use struct{ row, weight uint32 }

func byRow(a, b use) int { return cmp.Compare(a.row, b.row) }

// weightIn returns the weight that a word has in a row, given its uses.
func weightIn(uses []use, row uint32) uint32 {
	if i, found := slices.BinarySearchFunc(uses, use{row: row}, byRow); found {
		return uses[i].weight
	}
	return 0
}

// merge sorts uses, and makes one of those in the same row.
func merge(uses []use) []use {
	slices.SortFunc(uses, byRow)
	merged := uses[:0]
	for _, u := range uses {
		if last := len(merged) - 1; last >= 0 && merged[last].row == u.row {
			merged[last].weight += u.weight
		} else {
			merged = append(merged, u)
		}
	}
	return merged
}

// usesOf returns the sorted uses of a word. One with punctuation in it is a phrase.
func (r *searcher) usesOf(word string, p pattern) (uses []use) {
	var tokens []string
	for token := range words.Runs(word) {
		tokens = append(tokens, string(words.AppendFolded(nil, token)))
	}
	for i, token := range tokens {
		var next []use
		err := r.index.Find(token, p.prefix && len(tokens) == 1, func(found fulltext.Posting) {
			if found.Column <= p.in && (i == 0 || weightIn(uses, found.Row) > 0) {
				next = append(next, use{found.Row, found.Count * columnWeights[found.Column]})
			}
		})
		uses, r.err = merge(next), cmp.Or(r.err, err)
	}
	for i := 0; len(tokens) > 1 && i < len(uses); i++ {
		uses[i].weight = r.weighPhrase(uses[i].row, tokens, p.in)
	}
	return slices.DeleteFunc(uses, func(u use) bool { return u.weight == 0 })
}

// weighPhrase reads a symbol to see where its tokens stand together, which the index does not say.
func (r *searcher) weighPhrase(row uint32, phrase []string, in fulltext.Column) (weight uint32) {
	file, nth := r.index.Locate(row)
	f, id := r.s.Open(file.Path), r.summary(file, nth).id
	if f == nil || int(id) >= len(f.Facts.Defs) {
		return 0
	}
	var seen [columns][]string
	eachToken(&f.Facts.Defs[id], f.Facts.QualifiedName(id), func(column fulltext.Column, token string) {
		seen[column] = append(seen[column], string(words.AppendFolded(nil, token)))
		if start := len(seen[column]) - len(phrase); column <= in && start >= 0 && slices.Equal(seen[column][start:], phrase) {
			weight += columnWeights[column]
		}
	})
	return weight
}

func (r *searcher) summary(file *fulltext.File, nth int) summary {
	list, known := r.summaries[file]
	if !known {
		note, err := r.index.Note(file)
		list, r.err = readSummaries(note), cmp.Or(r.err, err)
		r.summaries[file] = list
	}
	if nth >= len(list) {
		return summary{}
	}
	return list[nth]
}

// rows returns the sorted rows that fit a pattern, and the uses of each of its words.
func (r *searcher) rows(p pattern) (rows []use, byWord [][]use) {
	for i, clause := range p.clauses {
		var either []use
		for _, word := range clause {
			uses := r.usesOf(word, p)
			byWord, either = append(byWord, uses), append(either, uses...)
		}
		if either = merge(either); i > 0 {
			either = slices.DeleteFunc(either, func(u use) bool { return weightIn(rows, u.row) == 0 })
		}
		if rows = either; len(rows) == 0 {
			break
		}
	}
	return rows, byWord
}

func (r *searcher) has(p pattern) bool {
	rows, _ := r.rows(p)
	return len(rows) > 0
}

// symbols returns up to limit symbols that fit a pattern and the filter, chosen in an order that depends on their paths alone.
func (r *searcher) symbols(p pattern, limit int) (hits []hit) {
	rows, byWord := r.rows(p)
	byFile := map[*fulltext.File][]use{}
	for len(rows) > 0 {
		file, nth := r.index.Locate(rows[0].row)
		end, _ := slices.BinarySearchFunc(rows, use{row: rows[0].row - uint32(nth) + file.Rows}, byRow)
		byFile[file], rows = rows[:end], rows[end:]
	}
	for _, file := range slices.SortedFunc(maps.Keys(byFile), fulltext.Compare) {
		if r.only.Path != nil && !r.only.Path(file.Path) {
			continue
		}
		for _, u := range byFile[file] {
			if len(hits) == limit {
				return hits
			} else if s := r.summary(r.index.Locate(u.row)); r.only.Kind == "" || s.kind.String() == r.only.Kind {
				hits = append(hits, hit{path: file.Path, summary: s, score: r.score(u.row, s.size, byWord)})
			}
		}
	}
	return hits
}

func (r *searcher) score(row uint32, size int, byWord [][]use) (score float64) {
	for _, uses := range byWord {
		score += r.index.Score(len(uses), float64(weightIn(uses, row)), size)
	}
	return score
}

// spellings returns the lower-case names, and words of names, that have a size in
// bytes and a prefix. Some may be left over from other snapshots: ask has.
func (r *searcher) spellings(size int, prefix string) []string {
	if size >= utf8.RuneSelf {
		return nil
	}
	head := appendSpelling(nil, size, "")
	terms, err := r.index.Terms(string(head) + prefix)
	for i := range terms {
		terms[i] = terms[i][len(head):]
	}
	r.err = cmp.Or(r.err, err)
	return terms
}
