package search

import (
	"encoding/binary"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/fulltext"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/words"
)

// The columns of a symbol's row. A pattern looks in those up to one of them.
const (
	inWhole     fulltext.Column = iota // its name, cut only at punctuation
	inName                             // the words of its name
	inQualified                        // its qualified name
	inDoc
	anywhere // its signature
	columns  = iota
)

var columnWeights = [columns]uint32{inWhole: 8, inName: 6, inQualified: 3, inDoc: 1, anywhere: 1}

// eachToken calls visit with a symbol's tokens in order, before they are folded.
func eachToken(d *facts.Def, qualified string, visit func(fulltext.Column, string)) {
	for token := range words.Runs(d.Name) {
		visit(inWhole, token)
	}
	for token := range words.Parts(d.Name) {
		visit(inName, token)
	}
	for i, text := range [...]string{qualified, d.Doc, d.Signature} {
		for token := range words.Runs(text) {
			visit(inQualified+fulltext.Column(i), token)
		}
	}
}

// Fillers returns what adds a snapshot's symbols to the index. Changing what it adds for the same facts needs a new store.Format.
func Fillers(s *snapshot.Snapshot) func(*fulltext.Builder) fulltext.Filler {
	return func(b *fulltext.Builder) fulltext.Filler {
		w := &rowWriter{b: b}
		return func(path string) (note []byte, err error) {
			f := s.Skim(path)
			for i := 0; f != nil && i < len(f.Defs); i++ {
				if !f.Defs[i].Is(facts.Hidden) {
					note = w.add(f, facts.DefID(i)).appendTo(note)
				}
			}
			return note, s.Err()
		}
	}
}

type rowWriter struct {
	b    *fulltext.Builder
	term []byte
}

func (w *rowWriter) add(f *facts.File, id facts.DefID) summary {
	d, qualified, before := &f.Defs[id], f.QualifiedName(id), w.b.Size()
	eachToken(d, qualified, func(column fulltext.Column, token string) {
		w.term = words.AppendFolded(w.term[:0], token)
		w.b.Start(column)
		w.b.Add(w.b.Term(w.term))
		if column == inName {
			w.addSpelling(token)
		}
	})
	w.addSpelling(d.Name)
	w.b.EndRow()
	return summary{id: id, kind: d.Kind, size: w.b.Size() - before, depth: strings.Count(qualified, "."), name: d.Name}
}

// addSpelling notes a name or one of its words, for mending typos.
func (w *rowWriter) addSpelling(word string) {
	const shortest, longest = 3, 48
	if word = strings.ToLower(word); len(word) >= shortest && len(word) <= longest && !strings.Contains(word, "\x00") {
		w.term = appendSpelling(w.term[:0], len(word), word)
		w.b.Term(w.term)
	}
}

// appendSpelling appends the term of a spelling, or of the start of one. No token starts as it does.
func appendSpelling(term []byte, size int, word string) []byte {
	return append(append(term, ' ', byte(size)), word...)
}

// A summary is what ranking needs of a symbol. A file's note has one for each row, so that ranking opens no file.
type summary struct {
	id    facts.DefID
	kind  facts.Kind
	size  int // its tokens
	depth int // the dots in its qualified name
	name  string
}

func (s summary) appendTo(note []byte) []byte {
	for _, n := range [...]int{int(s.id), int(s.kind), s.size, s.depth, len(s.name)} {
		note = binary.AppendUvarint(note, uint64(n))
	}
	return append(note, s.name...)
}

func readSummaries(note []byte) (list []summary) {
	text, at := string(note), 0
	next := func() int {
		n, size := binary.Uvarint(note[at:])
		at = min(at+max(size, 1), len(note))
		return int(n % (1 << 31))
	}
	for at < len(note) {
		s := summary{id: facts.DefID(next()), kind: facts.Kind(next()), size: next(), depth: next()}
		size := next()
		end := min(at+size, len(note))
		s.name, at = text[at:end], end
		list = append(list, s)
	}
	return list
}
