package main

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/graph/gitpin"
)

// plainWords gives the runs of letters and digits, in lower case.
func plainWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

var hump = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// splitWords also splits camelCase, which is what one would do for code.
func splitWords(text string) []string { return plainWords(hump.ReplaceAllString(text, "$1 $2")) }

// bm25 is Okapi BM25 over the whole text of each file, with the usual constants.
type bm25 struct {
	reader    *gitpin.Reader
	words     func(string) []string
	documents map[gitpin.OID]*document
}

const k1, b = 1.2, 0.75

type document struct {
	counts map[string]int
	length float64
}

func newBM25(repo *gitpin.Repo, words func(string) []string) *bm25 {
	return &bm25{repo.NewReader(), words, map[gitpin.OID]*document{}}
}

func (m *bm25) read(id gitpin.OID) (*document, error) {
	if d := m.documents[id]; d != nil {
		return d, nil
	}
	content, err := m.reader.Blob(id, 0)
	d := &document{counts: map[string]int{}}
	for _, word := range m.words(string(content)) {
		d.counts[word]++
		d.length++
	}
	m.documents[id] = d
	return d, err
}

func (m *bm25) rank(t task) ([]string, error) {
	total, mean := float64(len(t.files)), 0.0
	for _, id := range t.files {
		d, err := m.read(id)
		if err != nil {
			return nil, err
		}
		mean += d.length
	}
	mean /= total
	scores := map[string]float64{}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(m.words(t.commit.Subject)))) {
		having := map[string]*document{}
		for path, id := range t.files {
			if d := m.documents[id]; d.counts[word] > 0 {
				having[path] = d
			}
		}
		rarity := math.Log(1 + (total-float64(len(having))+0.5)/(float64(len(having))+0.5))
		for path, d := range having {
			n := float64(d.counts[word])
			scores[path] += rarity * n * (k1 + 1) / (n + k1*(1-b+b*d.length/mean))
		}
	}
	return slices.SortedFunc(maps.Keys(scores), func(x, y string) int { return cmp.Or(cmp.Compare(scores[y], scores[x]), cmp.Compare(x, y)) }), nil
}
