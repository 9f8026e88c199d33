package postings

import "iter"

// Buffer gathers postings of which only the keys' prefixes count. It keeps them in half the room, and
// parted by their top bits, so that neither growing nor sorting needs a second copy of them all.
type Buffer struct {
	parts [1 << partBits][]uint64 // the prefix, then the document
	size  int
}

const partBits = 6

// Add records that a document has the keys.
func (b *Buffer) Add(doc uint32, keys []uint64) {
	for _, key := range keys {
		part := &b.parts[key>>(64-partBits)]
		*part = append(*part, key>>32<<32|uint64(doc))
	}
	b.size += len(keys)
}

// Len returns how many postings were added.
func (b *Buffer) Len() int { return b.size }

// Drain empties the buffer, and yields its postings in order, a run at a time. A run is valid until the next.
func (b *Buffer) Drain() iter.Seq[[]Posting] {
	const shortestRun = 16 << 10
	return func(yield func([]Posting) bool) {
		var run []Posting
		for i, part := range b.parts {
			for _, packed := range part {
				run = append(run, Posting{packed >> 32 << 32, uint32(packed)})
			}
			b.parts[i], b.size = nil, b.size-len(part)
			if len(run) >= shortestRun || len(run) > 0 && b.size == 0 {
				if !yield(Sort(run)) {
					return
				}
				run = run[:0]
			}
		}
	}
}
