package resolve

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// Overfill makes the resolver forget before its next file.
func (r *Resolver) Overfill() { r.weight = maxWeight + 1 }

func TestDepLogKeepsRunsOfAnyLength(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var log depLog
	for range 2 { // the second time, in blocks that were used before
		want := map[run][]dep{}
		for range 200 {
			deps := make([]dep, 1+random.IntN(1<<random.IntN(blockBits+3)))
			for i := range deps {
				deps[i].key = Key(random.Uint64())
			}
			want[log.add(deps)] = deps
		}
		for r, deps := range want {
			if len(want) != 200 || !slices.Equal(log.at(r), deps) {
				t.Fatalf("the run %v has changed", r)
			}
		}
		log.next = 0
	}
}

func TestAnswerTableTellsQuestionsApart(t *testing.T) {
	var table answerTable
	var all []question
	for _, u := range []*unit{nil, {serial: 1}, {serial: -1}} {
		for n := range 3000 {
			all = append(all, question{u, strconv.Itoa(n % 10), int32(n / 10 % 50), uint8(n / 500 % 2), want(n / 1000)})
		}
	}
	for i, q := range all {
		*table.slot(q) = int32(i)
	}
	for i, q := range all {
		if got := *table.slot(q); got != int32(i) {
			t.Fatalf("%+v has the answer of %+v", q, all[got])
		}
	}
}
