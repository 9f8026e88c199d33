package fulltext

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"strings"

	"github.com/zeebo/xxh3"
)

// File is the rows that came from one version of a path.
type File struct {
	Path        string
	Sum         uint64 // changes with its content
	First, Rows uint32 // in its segment
	Size        int    // its occurrences of terms

	segment *Segment
	shuffle uint64
}

// Compare orders files by their paths alone, and so that any first few are a fair sample.
func Compare(a, b *File) int {
	return cmp.Or(cmp.Compare(a.shuffle, b.shuffle), strings.Compare(a.Path, b.Path))
}

// Segment is what one Builder made. Its terms never change: a file leaves it by leaving Files.
type Segment struct {
	ID    int64
	Rows  uint32 // those of the files that have left included
	Files []File

	base uint32 // the number that an Index gives its first row
}

// Encode returns the segment's record.
func (s *Segment) Encode() []byte {
	data := binary.AppendUvarint(nil, uint64(s.Rows))
	for _, f := range s.Files {
		data = appendSized(data, f.Path)
		for _, n := range [...]uint64{f.Sum, uint64(f.First), uint64(f.Rows), uint64(f.Size)} {
			data = binary.AppendUvarint(data, n)
		}
	}
	return data
}

// DecodeSegment reads what Encode wrote.
func DecodeSegment(id int64, data []byte) *Segment {
	c := cursor(data)
	s := &Segment{ID: id, Rows: uint32(c.number())}
	for len(c) > 0 {
		f := File{Path: string(c.sized()), Sum: c.number(), First: uint32(c.number()), Rows: uint32(c.number()), Size: int(c.number()), segment: s}
		f.shuffle = xxh3.HashString(f.Path) >> 36
		s.Files = append(s.Files, f)
	}
	return s
}

func (s *Segment) liveRows() (rows uint32) {
	for i := range s.Files {
		rows += s.Files[i].Rows
	}
	return rows
}

// fileAt returns the file that has one of the segment's rows, or nil if it has left.
func (s *Segment) fileAt(row uint32) *File {
	i := sort.Search(len(s.Files), func(i int) bool { return row < s.Files[i].First+s.Files[i].Rows })
	if i == len(s.Files) || row < s.Files[i].First {
		return nil
	}
	return &s.Files[i]
}

// Update is what makes some segments hold just the files that are wanted.
type Update struct {
	Shrunk, Dropped []*Segment
	// Missing is to go into new segments.
	Missing []File
}

// Plan takes the files that are not wanted out of the segments. It drops those that are mostly
// waste, and those no larger than twice what is missing, which keeps their number logarithmic.
func Plan(segments []*Segment, wanted []File) (u Update) {
	sums, shrunk := make(map[string]uint64, len(wanted)), map[*Segment]bool{}
	for _, f := range wanted {
		sums[f.Path] = f.Sum
	}
	missing := len(wanted)
	for _, s := range segments {
		before := len(s.Files)
		s.Files = slices.DeleteFunc(s.Files, func(f File) bool {
			sum, ok := sums[f.Path]
			return !ok || sum != f.Sum
		})
		shrunk[s], missing = len(s.Files) < before, missing-len(s.Files)
	}
	const large = 512 // files; to make such a segment again would cost a small change too much
	for _, s := range slices.SortedStableFunc(slices.Values(segments), func(a, b *Segment) int { return len(a.Files) - len(b.Files) }) {
		if len(s.Files) <= min(2*missing, large) || 2*s.liveRows() < s.Rows {
			u.Dropped, missing = append(u.Dropped, s), missing+len(s.Files)
			continue
		}
		for _, f := range s.Files {
			delete(sums, f.Path)
		}
		if shrunk[s] {
			u.Shrunk = append(u.Shrunk, s)
		}
	}
	u.Missing = slices.DeleteFunc(slices.Clone(wanted), func(f File) bool {
		_, isMissing := sums[f.Path]
		return !isMissing
	})
	return u
}
