package fulltext

import (
	"bytes"
	"math"
	"slices"
	"sort"
)

// Storage holds the segments' chunks, and a note on each file.
type Storage interface {
	// Chunks gives a segment's chunks in order, from the first whose Last is not before from, until each returns false.
	Chunks(segment int64, from string, each func(data []byte) bool) error
	// Note returns what was stored with the file whose rows start there.
	Note(segment int64, first uint32) ([]byte, error)
}

// Index reads some segments as one, and numbers their rows in turn.
type Index struct {
	storage    Storage
	segments   []*Segment
	rows, size int // of the files that have not left
}

// NewIndex returns the index of segments that DecodeSegment gave.
func NewIndex(storage Storage, segments []*Segment) *Index {
	x, base := &Index{storage: storage, segments: segments}, uint32(0)
	for _, s := range segments {
		s.base, base = base, base+s.Rows
		for i := range s.Files {
			x.rows, x.size = x.rows+int(s.Files[i].Rows), x.size+s.Files[i].Size
		}
	}
	return x
}

// scan calls each with a segment's entry for a term or, if that is a prefix, for all that start with it.
func (x *Index) scan(s *Segment, term string, isPrefix bool, each func(term []byte, postings cursor)) error {
	want := []byte(term)
	return x.storage.Chunks(s.ID, term, func(chunk []byte) bool {
		for text, postings := range entries(chunk) {
			if bytes.Compare(text, want) < 0 {
				continue
			} else if !bytes.HasPrefix(text, want) || !isPrefix && len(text) > len(want) {
				return false
			}
			each(text, postings)
		}
		return isPrefix
	})
}

// Find calls each with the postings of a term or, if that is a prefix, of all that start with it.
func (x *Index) Find(term string, isPrefix bool, each func(Posting)) error {
	for _, s := range x.segments {
		isWhole := s.liveRows() == s.Rows
		err := x.scan(s, term, isPrefix, func(_ []byte, postings cursor) {
			for p := range unpack(postings) {
				if isWhole || s.fileAt(p.Row) != nil {
					p.Row += s.base
					each(p)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Terms returns the sorted terms that have a prefix. Some may be of files that have left.
func (x *Index) Terms(prefix string) (terms []string, err error) {
	for _, s := range x.segments {
		if err := x.scan(s, prefix, true, func(term []byte, _ cursor) { terms = append(terms, string(term)) }); err != nil {
			return nil, err
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms), nil
}

// Locate returns the file of a row that Find gave, and which of the file's rows it is.
func (x *Index) Locate(row uint32) (f *File, nth int) {
	s := x.segments[sort.Search(len(x.segments), func(i int) bool { return row < x.segments[i].base+x.segments[i].Rows })]
	f = s.fileAt(row - s.base)
	return f, int(row - s.base - f.First)
}

// Note returns what was stored with a file.
func (x *Index) Note(f *File) ([]byte, error) { return x.storage.Note(f.segment.ID, f.First) }

// Score is the BM25 of a term that some rows have, for one of them: one of that size, in which it has that weight.
// Products are rounded with float64, as some processors would otherwise fuse them with the sums and get other bits.
func (x *Index) Score(holders int, weight float64, size int) float64 {
	const saturation, lengthShare = 1.2, 0.75
	rarity := math.Log((float64(x.rows-holders) + 0.5) / (float64(holders) + 0.5))
	if rarity <= 0 {
		rarity = 1e-6
	}
	length := 1 - lengthShare + lengthShare*float64(size)/(float64(x.size)/float64(x.rows))
	return float64(rarity * (weight * (saturation + 1) / (weight + float64(saturation*length))))
}
