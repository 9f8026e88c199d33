package relevance

import (
	"fmt"
	"path"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract"
	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/fulltext"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/words"
)

// The fields of a file, which are the columns of its one row.
const (
	fieldFile    fulltext.Column = iota // its base name
	fieldFolders                        // the rest of its path
	fieldNames                          // the names that it defines
	fieldBody                           // its signatures, docs and identifiers
	fieldText                           // all its words, with those of its strings, comments and markup
	fieldCount
)

// maxRepeats bounds how often one identifier counts in a file.
const maxRepeats = 4

// Fillers returns what adds a snapshot's files to the index. Changing what it adds for the same file needs a new store.Format.
func Fillers(s *snapshot.Snapshot) func(*fulltext.Builder) fulltext.Filler {
	return func(b *fulltext.Builder) fulltext.Filler {
		w, read := &fieldWriter{b: b, numbers: map[uint64]int32{}, stems: map[uint64]fulltext.Term{}}, s.Tree.NewReader()
		return func(path string) ([]byte, error) {
			f := s.Skim(path)
			if f == nil {
				return nil, s.Err()
			}
			content, err := read(path, s.Entry(path).Blob, int64(s.Policy.Config.Index.MaxFileSize))
			if err != nil {
				return nil, fmt.Errorf("reading %s: %w", path, err)
			}
			text, _, _ := extract.DecodeText(content) // it was text when it was indexed
			w.addFile(path, f, string(text))
			return nil, nil
		}
	}
}

// fieldWriter adds the stems by which a task finds a whole file. It knows identifiers and
// words by their hashes, so that the collector has no strings to follow.
type fieldWriter struct {
	b           *fulltext.Builder
	numbers     map[uint64]int32 // of identifiers
	identifiers []identifier
	terms       []fulltext.Term // each identifier's in turn
	stems       map[uint64]fulltext.Term
	files       int32
}

// noStem is the term of a word that has none.
const noStem = ^fulltext.Term(0)

type identifier struct {
	start, end int32 // of its terms
	// repeats counts it in the text of the last file that had it.
	file, repeats int32
}

func (w *fieldWriter) addTerms(id *identifier) {
	for _, t := range w.terms[id.start:id.end] {
		w.b.Add(t)
	}
}

// lookUp returns what is known of an identifier, which holds until the next call.
func (w *fieldWriter) lookUp(name string) *identifier {
	hash := xxh3.HashString(name)
	number, known := w.numbers[hash]
	if !known {
		start := len(w.terms)
		for word := range words.Keywords(name) {
			if t := w.stem(word); t != noStem {
				w.terms = append(w.terms, t)
			}
		}
		number = int32(len(w.identifiers))
		w.numbers[hash], w.identifiers = number, append(w.identifiers, identifier{start: int32(start), end: int32(len(w.terms))})
	}
	return &w.identifiers[number]
}

func (w *fieldWriter) stem(word []byte) fulltext.Term {
	hash := xxh3.Hash(word)
	t, known := w.stems[hash]
	if !known {
		t = noStem
		if stem := words.Stem(string(word)); stem != "" {
			t = w.b.Term([]byte(stem))
		}
		w.stems[hash] = t
	}
	return t
}

func (w *fieldWriter) add(field fulltext.Column, text string, times int) {
	w.b.Start(field)
	for name := range words.Identifiers(text) {
		id := w.lookUp(name)
		for range times {
			w.addTerms(id)
		}
	}
}

func (w *fieldWriter) addFile(name string, f *facts.File, text string) {
	dir, base := path.Split(name)
	w.add(fieldFile, strings.TrimSuffix(base, path.Ext(base)), 1)
	w.add(fieldFolders, dir, 1)
	for i := range f.Defs {
		if d := &f.Defs[i]; !d.Is(facts.Hidden) {
			w.add(fieldNames, d.Name, 1)
		}
	}
	w.addBody(f)
	w.addText(text)
	w.b.EndRow()
}

func (w *fieldWriter) addBody(f *facts.File) {
	for i := range f.Defs {
		if d := &f.Defs[i]; !d.Is(facts.Hidden) {
			w.add(fieldBody, d.Signature, 1)
			w.add(fieldBody, d.Doc, 1)
		}
	}
	uses := make([]int, len(f.Names))
	for i := range f.Refs {
		if ref := &f.Refs[i]; ref.Kind != facts.RefImport {
			uses[ref.Name]++
		}
	}
	for i, name := range f.Names {
		w.add(fieldBody, name, min(max(uses[i], 1), maxRepeats))
	}
}

func (w *fieldWriter) addText(text string) {
	w.files++
	w.b.Start(fieldText)
	for name := range words.Identifiers(text) {
		if name[0] >= '0' && name[0] <= '9' && len(name) != 3 { // three digits may be a status code
			continue
		}
		id := w.lookUp(name)
		if id.file != w.files {
			id.file, id.repeats = w.files, 0
		}
		if id.repeats++; id.repeats <= maxRepeats {
			w.addTerms(id)
		}
	}
}

// holders returns the files that have a term in each field, with its BM25 there.
func (r *Ranking) holders(term string) (scores [fieldCount]map[*fulltext.File]float64, err error) {
	var found [fieldCount][]fulltext.Posting
	err = r.index.Find(term, false, func(p fulltext.Posting) { found[p.Column] = append(found[p.Column], p) })
	for field, postings := range found {
		if len(postings) > maxMatches {
			continue
		}
		scores[field] = make(map[*fulltext.File]float64, len(postings))
		for _, p := range postings {
			f, _ := r.index.Locate(p.Row)
			scores[field][f] = r.index.Score(len(postings), float64(p.Count), f.Size)
		}
	}
	return scores, err
}
