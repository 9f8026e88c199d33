package fulltext

import (
	"encoding/binary"
	"iter"
	"slices"
)

// Chunk is a run of terms in order, each with its postings. Both are written after their length. A posting
// is its place's distance from the one before, whose low bit says that a count above one follows.
type Chunk struct {
	Last string // its last term
	Data []byte
}

const chunkSize = 8 << 10

// Chunks returns the segment's terms.
func (b *Builder) Chunks() (chunks []Chunk) {
	places, ends := b.placesByTerm()
	var data, postings []byte
	for i, h := range b.sortedTerms() {
		text := b.text(h.term)
		postings = appendPostings(postings[:0], part(places, ends, h.term))
		data = appendSized(appendSized(data, text), postings)
		if len(data) >= chunkSize || i == len(ends)-1 {
			chunks, data = append(chunks, Chunk{string(text), slices.Clone(data)}), data[:0]
		}
	}
	return chunks
}

func appendSized[T string | []byte](data []byte, part T) []byte {
	return append(binary.AppendUvarint(data, uint64(len(part))), part...)
}

func appendPostings(data []byte, places []place) []byte {
	var last place
	for len(places) > 0 {
		count := 1
		for count < len(places) && places[count] == places[0] {
			count++
		}
		if step := uint64(places[0]-last) << 1; count == 1 {
			data = binary.AppendUvarint(data, step)
		} else {
			data = binary.AppendUvarint(binary.AppendUvarint(data, step|1), uint64(count))
		}
		last, places = places[0], places[count:]
	}
	return data
}

// A cursor reads numbers and sized parts. The store checks its records, so on bad data it only ends early.
type cursor []byte

func (c *cursor) number() uint64 {
	v, n := binary.Uvarint(*c)
	if n <= 0 {
		*c = nil
		return 0
	}
	*c = (*c)[n:]
	return v
}

func (c *cursor) sized() []byte {
	size := c.number()
	size = min(size, uint64(len(*c)))
	part := (*c)[:size]
	*c = (*c)[size:]
	return part
}

// entries yields a chunk's terms, each with its postings still packed.
func entries(chunk cursor) iter.Seq2[[]byte, cursor] {
	return func(yield func([]byte, cursor) bool) {
		for len(chunk) > 0 {
			if !yield(chunk.sized(), chunk.sized()) {
				return
			}
		}
	}
}

// Posting says how often a term stands in a column of a row.
type Posting struct {
	Row    uint32
	Column Column
	Count  uint32
}

func unpack(packed cursor) iter.Seq[Posting] {
	return func(yield func(Posting) bool) {
		for at := place(0); len(packed) > 0; {
			step, count := packed.number(), uint64(1)
			if at += place(step >> 1); step&1 != 0 {
				count = packed.number()
			}
			if !yield(Posting{uint32(at >> columnBits), Column(at % (1 << columnBits)), uint32(count)}) {
				return
			}
		}
	}
}
