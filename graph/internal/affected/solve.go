package affected

import (
	"context"
	"math"
	"slices"
)

// testSet has a bit for each test file.
type testSet []uint64

func (s testSet) has(test int) bool { return s[test/64]&(1<<(test%64)) != 0 }

// A step is a cause, seen from its event.
type step struct{ effect, condition id }

// solution says in which tests each event may happen, for those that bear on some seeds.
type solution struct {
	order    []id        // those events, the nearest to a seed first
	rank     []int32     // by id: 1 + the event's place in order, or 0
	distance []int32     // from a seed, not going through conditions
	steps    lists[step] // by the event that is the cause
	enables  lists[id]   // by condition, the causes that wait for it
	sets     []uint64    // a testSet for each rank. That of 0 is empty
	words    int         // in a testSet
	trail    []crumb     // by id, for path
}

// A crumb says from where the search for a test's path came to an event.
type crumb struct {
	test int32 // plus one
	from id
}

func (s *solution) tests(e id) testSet { return s.sets[int(s.rank[e])*s.words:][:s.words] }

const far = math.MaxInt32

// solve finds the least sets that agree with the flow. All tests are followed at
// once, so it costs about what one walk does.
func solve(ctx context.Context, f *flow, seeds, roots []id) *solution {
	n := len(f.events)
	s := &solution{distance: slices.Repeat([]int32{far}, n), rank: make([]int32, n), words: len(roots)/64 + 1, trail: make([]crumb, n)}
	s.collect(f, seeds)
	s.sets = make([]uint64, (len(s.order)+1)*s.words)
	dirty := make([]bool, n)
	for test, root := range roots {
		if s.rank[root] != 0 {
			s.tests(root)[test/64], dirty[root] = 1<<(test%64), true
		}
	}
	for again := true; again && ctx.Err() == nil; {
		again = false
		for _, e := range slices.Backward(s.order) {
			if dirty[e] {
				dirty[e], again = false, true
				s.spread(e, dirty)
			}
		}
	}
	return s
}

// collect walks back from the seeds, and then from the conditions that it met.
func (s *solution) collect(f *flow, seeds []id) {
	s.steps.reserve(len(f.events), len(f.causes.items))
	visit := func(e id, distance int32) {
		if s.rank[e] == 0 {
			s.order = append(s.order, e)
			s.rank[e], s.distance[e] = int32(len(s.order)), distance
		}
	}
	for _, seed := range seeds {
		visit(seed, 0)
	}
	var conditions []id
	for i := 0; i < len(s.order); i++ {
		e := s.order[i]
		for c := range f.causes.of(e) {
			visit(c.event, min(s.distance[e], far-1)+1)
			s.steps.add(c.event, step{e, c.condition})
			if c.condition != always {
				s.enables.add(c.condition, c.event)
				conditions = append(conditions, c.condition)
			}
		}
		if i == len(s.order)-1 {
			for _, c := range conditions {
				visit(c, far)
			}
			conditions = nil
		}
	}
}

// spread passes an event's tests on to its effects.
func (s *solution) spread(e id, dirty []bool) {
	for waiting := range s.enables.of(e) {
		dirty[waiting] = true
	}
	from := s.tests(e)
	for st := range s.steps.of(e) {
		allowed, into := from, s.tests(st.effect)
		if st.condition != always {
			allowed = s.tests(st.condition)
		}
		for i, word := range from {
			if gained := word & allowed[i] &^ into[i]; gained != 0 {
				into[i], dirty[st.effect] = into[i]|gained, true
			}
		}
	}
}

// path returns events that lead from a test's root to a seed, or nil if none do.
// It tries the nearest first, so it seldom strays.
func (s *solution) path(test int, root id) []id {
	if s.distance[root] == far {
		return nil
	}
	mark, waiting := int32(test+1), make([][]id, s.distance[root]+1)
	s.trail[root], waiting[s.distance[root]] = crumb{mark, always}, []id{root}
	for {
		nearest := slices.IndexFunc(waiting, func(list []id) bool { return len(list) > 0 })
		if nearest < 0 {
			return nil
		}
		e := waiting[nearest][0]
		if waiting[nearest] = waiting[nearest][1:]; nearest == 0 {
			return s.pathTo(e)
		}
		for st := range s.steps.of(e) {
			seen := s.trail[st.effect].test == mark
			if d := s.distance[st.effect]; !seen && d != far && (st.condition == always || s.tests(st.condition).has(test)) {
				waiting = append(waiting, make([][]id, max(0, int(d)+1-len(waiting)))...)
				s.trail[st.effect], waiting[d] = crumb{mark, e}, append(waiting[d], st.effect)
			}
		}
	}
}

func (s *solution) pathTo(e id) (path []id) {
	for ; e != always; e = s.trail[e].from {
		path = append(path, e)
	}
	slices.Reverse(path)
	return path
}
