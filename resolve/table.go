package resolve

import (
	"math/bits"

	"github.com/zeebo/xxh3"
)

// These are the resolver's busiest tables. The lists grow by blocks, so that growing
// copies nothing, and the rest hold no pointers, so that the collector never scans them.

const (
	blockBits = 12
	blockSize = 1 << blockBits
)

// entryList holds the memo's entries by number. An entry never moves.
type entryList struct {
	blocks []*[blockSize]entry
	len    int32
}

func (l *entryList) at(id int32) *entry { return &l.blocks[id>>blockBits][id&(blockSize-1)] }

func (l *entryList) add() *entry {
	if int(l.len>>blockBits) == len(l.blocks) {
		l.blocks = append(l.blocks, new([blockSize]entry))
	}
	l.len++
	return l.at(l.len - 1)
}

// reset empties the list, and keeps its memory.
func (l *entryList) reset() {
	for _, block := range l.blocks[:(l.len+blockSize-1)>>blockBits] {
		clear(block[:])
	}
	l.len = 0
}

// depLog holds runs of dependencies, each within one block.
type depLog struct {
	blocks [][]dep
	next   int // the blocks before it are in use
}

// A run is a place in a depLog.
type run struct{ start, len uint32 }

func (l *depLog) add(deps []dep) run {
	if len(deps) == 0 {
		return run{}
	}
	if l.next == 0 || len(l.blocks[l.next-1])+len(deps) > blockSize {
		if l.next == len(l.blocks) {
			l.blocks = append(l.blocks, make([]dep, 0, blockSize))
		}
		l.blocks[l.next] = l.blocks[l.next][:0]
		l.next++
	}
	block := &l.blocks[l.next-1]
	start := (l.next-1)<<blockBits | len(*block)
	*block = append(*block, deps...) // a longer run has a block to itself
	return run{uint32(start), uint32(len(deps))}
}

func (l *depLog) at(r run) []dep {
	return l.blocks[r.start>>blockBits][r.start&(blockSize-1):][:r.len]
}

// answerTable finds a question's entry by 96 bits of the question's hash.
type answerTable struct {
	slots []answerSlot
	used  int
}

type answerSlot struct {
	hash  uint64
	check uint32 // never zero in a slot that is used
	entry int32
}

// slot returns where a question's entry is kept, which holds until the next call.
func (t *answerTable) slot(q question) *int32 {
	if 2*t.used >= len(t.slots) {
		old := t.slots
		t.slots = make([]answerSlot, max(2*len(old), 1024))
		for _, s := range old {
			if s.check != 0 {
				*t.find(s.hash, s.check) = s
			}
		}
	}
	var serial int32
	if q.unit != nil {
		serial = q.unit.serial
	}
	about := uint64(uint32(serial))<<32 | uint64(uint32(q.id))
	name := xxh3.HashString128(q.name)
	hash := scramble(scramble(name.Lo+uint64(q.topic)<<8+uint64(q.want)) + about)
	check := uint32(scramble(name.Hi+about)>>32) | 1
	s := t.find(hash, check)
	if s.check == 0 {
		s.hash, s.check = hash, check
		t.used++
	}
	return &s.entry
}

func (t *answerTable) find(hash uint64, check uint32) *answerSlot {
	for i := hash; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.check == 0 || s.hash == hash && s.check == check {
			return s
		}
	}
}

// scramble permutes numbers so that every bit of the result depends on every bit given.
func scramble(n uint64) uint64 {
	n = (n ^ n>>32) * 0x9e3779b97f4a7c15
	n = (n ^ n>>29) * 0xbf58476d1ce4e5b9
	return n ^ n>>32
}

// keySet drops repeats from lists of keys.
type keySet []Key

// distinct moves the first of each key to the front, and returns those. A zero key may repeat.
func (s *keySet) distinct(keys []Key) []Key {
	size := tableSize(len(keys))
	if size > len(*s) {
		*s = make(keySet, size)
	}
	slots, kept := (*s)[:size], keys[:0]
	for _, key := range keys {
		i := int(key) & (size - 1)
		for slots[i] != 0 && slots[i] != key {
			i = (i + 1) & (size - 1)
		}
		if slots[i] == 0 {
			slots[i], kept = key, append(kept, key)
		}
	}
	clear(slots)
	return kept
}

// tableSize is the power of two that leaves n items a third of the slots free, or more.
func tableSize(n int) int { return 1 << bits.Len(uint(n+n/2)) }
