package views

import (
	"iter"
	"strings"
	"unicode"

	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
)

// Text returns a snapshot's symbols for the full-text index. Changing what it
// gives for the same facts needs a new store.Format.
func Text(s *snapshot.Snapshot) (store.TextSource, error) {
	from := store.TextSource{Header: s.Header, Rows: func(path string) (iter.Seq[store.TextRow], error) {
		f := s.Open(path)
		return func(yield func(store.TextRow) bool) {
			for n := range f.Symbols() {
				d := n.Def()
				if !yield(store.TextRow{
					Index: int(n.Index), ID: n.ID(), Name: d.Name, QualifiedName: n.QualifiedName(),
					Doc: d.Doc, Signature: d.Signature, Words: strings.Join(Words(d.Name), " "),
				}) {
					return
				}
			}
		}, s.Err()
	}}
	for path, e := range s.Walk("") {
		if e.State == store.Indexed && e.Symbols > 0 {
			from.Files = append(from.Files, store.TextFile{Path: path, Sum: e.FactsSum})
		}
	}
	return from, s.Err()
}

// Words splits camelCase, snake_case and any punctuation into lower-case words:
// parseHTTPHeader2 gives parse, http and header2.
func Words(text string) (words []string) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		runes, start := []rune(field), 0
		for i := 1; i <= len(runes); i++ {
			if i == len(runes) || unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
				words, start = append(words, strings.ToLower(string(runes[start:i]))), i
			}
		}
	}
	return words
}
