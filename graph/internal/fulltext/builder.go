// Package fulltext makes and reads the segments of an index from terms to the rows that have them.
// It knows nothing of what a term or a row stands for, nor of SQL.
//
// SQLite's FTS5 does the same on one core, and takes as long as indexing the source does.
// Segments are made side by side, and their scores are FTS5's.
package fulltext

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"
)

// Term is the number that a Builder has given a term.
type Term uint32

// Column is the part of a row in which a term stands. There are at most eight.
type Column uint8

const columnBits = 3

// A place is a row of a segment, and then a column.
type place uint32

// Builder gathers one segment. It is not safe for concurrent use.
type Builder struct {
	// The terms hold no pointers, which the collector would have to follow by the million.
	ids   map[uint64]Term // by the hash of the text
	texts []byte
	ends  []uint32 // by Term: where its text ends
	// found is each occurrence in turn, and runs says in which places they are.
	found []Term
	runs  []run

	files []File
	rows  uint32
	// filed is how many occurrences are in the files so far.
	filed int
}

// Filler adds a file's rows to a Builder. It may return a note, which is stored with them.
type Filler func(path string) (note []byte, err error)

// A run is the occurrences from start on, up to the next run's.
type run struct {
	place place
	start uint32
}

// NewBuilder returns an empty Builder.
func NewBuilder() *Builder { return &Builder{ids: map[uint64]Term{}} }

// Term returns a term's number. The term is in the segment even if no row has it.
func (b *Builder) Term(text []byte) Term {
	hash := xxh3.Hash(text)
	t, known := b.ids[hash]
	if !known {
		t, b.texts = Term(len(b.ends)), append(b.texts, text...)
		b.ids[hash], b.ends = t, append(b.ends, uint32(len(b.texts)))
	}
	return t
}

func (b *Builder) text(t Term) []byte {
	return part(b.texts, b.ends, t)
}

// part returns a term's share of a list, given where each term's ends.
func part[T any](list []T, ends []uint32, t Term) []T {
	if t == 0 {
		return list[:ends[0]]
	}
	return list[ends[t-1]:ends[t]]
}

// Start begins a column of the current row. The columns must come in order.
func (b *Builder) Start(column Column) {
	if at := place(b.rows<<columnBits) | place(column); len(b.runs) == 0 || b.runs[len(b.runs)-1].place != at {
		b.runs = append(b.runs, run{at, uint32(len(b.found))})
	}
}

// Add adds an occurrence to the current column.
func (b *Builder) Add(t Term) { b.found = append(b.found, t) }

// Size returns the number of occurrences so far.
func (b *Builder) Size() int { return len(b.found) }

// Full reports whether the builder holds as much memory as one should: about 100 MB.
func (b *Builder) Full() bool { return len(b.found)+16*len(b.ends) > 12<<20 }

// EndRow ends the current row.
func (b *Builder) EndRow() { b.rows++ }

// EndFile gives the rows since the last file to another, and returns it.
func (b *Builder) EndFile(path string, sum uint64) File {
	f := File{Path: path, Sum: sum, Size: len(b.found) - b.filed}
	if n := len(b.files); n > 0 {
		f.First = b.files[n-1].First + b.files[n-1].Rows
	}
	f.Rows = b.rows - f.First
	b.files, b.filed = append(b.files, f), len(b.found)
	if len(b.found) > cap(b.found)*7/8 {
		b.found = slices.Grow(b.found, len(b.found)) // append alone would copy it many times over
	}
	return f
}

// Segment returns the segment's files and totals.
func (b *Builder) Segment() *Segment { return &Segment{Rows: b.rows, Files: b.files} }

// placesByTerm returns the place of each occurrence, those of a term together, and where each term's end.
func (b *Builder) placesByTerm() (places []place, ends []uint32) {
	places, ends = make([]place, len(b.found)), make([]uint32, len(b.ends))
	for _, t := range b.found {
		ends[t]++
	}
	start := uint32(0)
	for t, count := range ends {
		ends[t], start = start, start+count
	}
	for i, r := range b.runs {
		found := b.found[r.start:]
		if i+1 < len(b.runs) {
			found = b.found[r.start:b.runs[i+1].start]
		}
		for _, t := range found {
			places[ends[t]] = r.place
			ends[t]++
		}
	}
	return places, ends
}

// headed is a term with the first bytes of its text, which settle most comparisons.
type headed struct {
	head uint64
	term Term
}

// sortedTerms returns the terms in the order of their texts.
func (b *Builder) sortedTerms() []headed {
	entries := make([]headed, len(b.ends))
	for t := range Term(len(entries)) {
		var head [8]byte
		copy(head[:], b.text(t))
		entries[t] = headed{binary.BigEndian.Uint64(head[:]), t}
	}
	slices.SortFunc(entries, func(x, y headed) int {
		if x.head != y.head {
			return cmp.Compare(x.head, y.head)
		}
		return bytes.Compare(b.text(x.term), b.text(y.term))
	})
	return entries
}
