// Package postings sorts and packs pairs of a hashed key and a document number.
// It knows nothing of what they stand for, nor of SQL.
package postings

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// Posting says that a document has a key. Keys must be spread evenly over their top 32 bits.
type Posting struct {
	Key uint64
	Doc uint32
}

// Prefix returns the top half of a key, by which chunks are found.
func Prefix(key uint64) uint32 { return uint32(key >> 32) }

func compare(a, b Posting) int {
	if a.Key != b.Key {
		return cmp.Compare(a.Key, b.Key)
	}
	return cmp.Compare(a.Doc, b.Doc)
}

// Sort orders postings by key and document, and drops repeats.
func Sort(list []Posting) []Posting {
	const radixFrom = 2048
	if len(list) < radixFrom {
		slices.SortFunc(list, compare)
		return slices.Compact(list)
	}
	spare := make([]Posting, len(list))
	for shift := 32; shift < 64; shift += 11 {
		var next [1 << 11]int
		for _, p := range list {
			next[p.Key>>shift%(1<<11)]++
		}
		at := 0
		for digit, n := range next {
			next[digit], at = at, at+n
		}
		for _, p := range list {
			digit := p.Key >> shift % (1 << 11)
			spare[next[digit]] = p
			next[digit]++
		}
		list, spare = spare, list
	}
	for start, end := 0, 0; start < len(list); start = end {
		sorted := true
		for end = start + 1; end < len(list) && Prefix(list[end].Key) == Prefix(list[start].Key); end++ {
			sorted = sorted && compare(list[end-1], list[end]) <= 0
		}
		if !sorted {
			slices.SortFunc(list[start:end], compare)
		}
	}
	return slices.Compact(list)
}

// Table finds keys among sorted postings in memory, in constant time.
type Table struct {
	list   []Posting
	starts []uint32 // where each run of keys with the same top bits begins
	shift  int
}

// NewTable indexes postings that are already sorted.
func NewTable(sorted []Posting) *Table {
	width := bits.Len(uint(len(sorted) / 4))
	t := &Table{sorted, make([]uint32, 1<<width+1), 64 - width}
	for _, p := range sorted {
		t.starts[p.Key>>t.shift+1]++
	}
	for i := 1; i < len(t.starts); i++ {
		t.starts[i] += t.starts[i-1]
	}
	return t
}

// Find returns the postings that have the key.
func (t *Table) Find(key uint64) []Posting {
	run := t.list[t.starts[key>>t.shift]:t.starts[key>>t.shift+1]]
	start, _ := slices.BinarySearchFunc(run, Posting{key, 0}, compare)
	n, _ := slices.BinarySearchFunc(run[start:], Posting{key, 1<<32 - 1}, compare)
	return run[start : start+n]
}

// chunkSize lets four chunks share a database page.
const chunkSize = 960

// Pack cuts sorted postings into chunks, and yields each with its last prefix.
// Keys that share a prefix share a chunk. A chunk is valid until the next.
//
// A chunk is a byte that says how many low bits its keys leave out, then for each
// key its distance from the last, and its documents as distances too, whose low
// bit says that another follows.
func Pack(sorted []Posting, lowBits byte) iter.Seq2[uint32, []byte] {
	return func(yield func(uint32, []byte) bool) {
		chunk := append(make([]byte, 0, 2*chunkSize), lowBits)
		var last Posting
		for i, p := range sorted {
			if len(chunk) == 1 || p.Key != last.Key {
				chunk = binary.AppendUvarint(chunk, (p.Key-last.Key)>>lowBits)
				last.Doc = 0
			}
			step, final := uint64(p.Doc-last.Doc)<<1, i == len(sorted)-1
			if !final && sorted[i+1].Key == p.Key {
				step |= 1
			}
			chunk, last = binary.AppendUvarint(chunk, step), p
			if final || len(chunk) >= chunkSize && Prefix(sorted[i+1].Key) != Prefix(p.Key) {
				if !yield(Prefix(p.Key), chunk) {
					return
				}
				chunk, last = chunk[:1], Posting{}
			}
		}
	}
}

// Unpack appends the chunk's postings whose keys lie from first to last. It
// reports false if the chunk is not one that Pack made.
func Unpack(into []Posting, chunk []byte, first, last uint64) ([]Posting, bool) {
	if len(chunk) == 0 {
		return into, false
	}
	lowBits, chunk := chunk[0], chunk[1:]
	for key := uint64(0); len(chunk) > 0; {
		step, n := binary.Uvarint(chunk)
		if n <= 0 {
			return into, false
		}
		if key += step << lowBits; key > last {
			break
		}
		chunk = chunk[n:]
		for doc, more := uint32(0), true; more; chunk = chunk[n:] {
			if step, n = binary.Uvarint(chunk); n <= 0 {
				return into, false
			}
			doc, more = doc+uint32(step>>1), step&1 != 0
			if key >= first {
				into = append(into, Posting{key, doc})
			}
		}
	}
	return into, true
}
