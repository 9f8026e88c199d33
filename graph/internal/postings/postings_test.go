package postings

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortPackAndFind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{0, 1, 100, 20000} {
		for _, lowBits := range []byte{0, 32} {
			keys := []uint64{0, math.MaxUint64, 1 << 40, 1<<40 + 1}
			for range size / 3 {
				keys = append(keys, random.Uint64())
			}
			list := make([]Posting, size)
			for i := range list {
				list[i] = Posting{keys[random.IntN(1+random.IntN(len(keys)))] >> lowBits << lowBits, random.Uint32N(500)}
			}
			want := slices.Compact(slices.SortedFunc(slices.Values(list), compare))
			if list = Sort(list); !slices.Equal(list, want) {
				t.Fatalf("%d postings are not sorted", size)
			}
			var back []Posting
			previous := int64(-1)
			for prefix, chunk := range Pack(list, lowBits) {
				start := len(back)
				back, _ = Unpack(back, chunk, 0, math.MaxUint64)
				if int64(Prefix(back[start].Key)) <= previous || Prefix(back[len(back)-1].Key) != prefix {
					t.Fatalf("the chunk %x does not hold its own range", prefix)
				}
				previous = int64(prefix)
			}
			if !slices.Equal(back, want) {
				t.Fatalf("%d postings did not come back", size)
			}
			table := NewTable(list)
			for _, key := range append(keys[:min(len(keys), 50)], 12345) {
				if !slices.Equal(table.Find(key), slices.DeleteFunc(slices.Clone(want), func(p Posting) bool { return p.Key != key })) {
					t.Fatalf("wrong postings for %x", key)
				}
			}
		}
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte{32, 5, 3, 4}, uint64(5<<32))
	f.Add([]byte{0, 0x80}, uint64(0))
	f.Fuzz(func(t *testing.T, chunk []byte, key uint64) {
		found, _ := Unpack(nil, chunk, key, key)
		if slices.ContainsFunc(found, func(p Posting) bool { return p.Key != key }) {
			t.Errorf("asked for %x, got %v", key, found)
		}
	})
}

func TestABufferDrainsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, docs := range []int{0, 1, 700} {
		var b Buffer
		var want, got []Posting
		for range docs {
			doc, keys := random.Uint32N(500), []uint64{0, math.MaxUint64}
			for range 100 {
				keys = append(keys, random.Uint64())
			}
			b.Add(doc, keys)
			for _, key := range keys {
				want = append(want, Posting{key >> 32 << 32, doc})
			}
		}
		for run := range b.Drain() {
			got = append(got, run...)
		}
		if !slices.Equal(got, Sort(want)) || b.Len() != 0 {
			t.Errorf("of %d documents, %d postings came back and %d stayed", docs, len(got), b.Len())
		}
	}
}
