package gitpin

import (
	"container/heap"
	"errors"
	"fmt"
	"slices"

	"example.com/graph/gitpin/internal/odb"
)

// MergeBase returns a common ancestor of two commits that is not an ancestor of
// another; of several, the newest. If a shallow clone's missing history could
// hold a better one, it gives a [FetchError] instead.
func (r *Repo) MergeBase(a, b OID) (Commit, error) {
	tooShallow := func() error {
		return r.fetchError(fmt.Sprintf("this shallow clone has too little history to be sure of the merge base of %s and %s",
			a.Short(), b.Short()), []string{"--unshallow"})
	}
	bases, certain, err := r.commonAncestors(a, b)
	switch {
	case err != nil:
		return Commit{}, err
	case !certain:
		return Commit{}, tooShallow()
	case len(bases) == 0:
		return Commit{}, fmt.Errorf("commits %s and %s have no common ancestor", a.Short(), b.Short())
	}
	// Commit times only order the walk. Where they are equal or skewed, it also
	// yields ancestors of the true base.
	best := bases[0]
	for _, other := range bases[1:] {
		common, certain, err := r.commonAncestors(best.ID, other.ID)
		switch {
		case err != nil:
			return Commit{}, err
		case !certain:
			return Commit{}, tooShallow()
		case len(common) == 1 && common[0].ID == best.ID:
			best = other
		}
	}
	return r.pin(best, nil)
}

// The marks of a walk: which side reaches a commit, and whether it lies behind
// one that both reach.
const (
	fromA = 1 << iota
	fromB
	behind
	fromBoth = fromA | fromB
)

type walkNode struct {
	Commit
	marks  uint8
	queued bool
	order  int // of entering the queue, which settles equal times
}

// walk visits the ancestors of two commits, newest first.
type walk struct {
	repo  *Repo
	nodes map[OID]*walkNode
	queue []*walkNode
	open  int // queued commits that are not behind
	ticks int
}

func (w *walk) Len() int      { return len(w.queue) }
func (w *walk) Swap(i, j int) { w.queue[i], w.queue[j] = w.queue[j], w.queue[i] }
func (w *walk) Push(n any)    { w.queue = append(w.queue, n.(*walkNode)) }
func (w *walk) Pop() any {
	n := w.queue[len(w.queue)-1]
	w.queue = w.queue[:len(w.queue)-1]
	return n
}

func (w *walk) Less(i, j int) bool {
	a, b := w.queue[i], w.queue[j]
	return a.Time.After(b.Time) || a.Time.Equal(b.Time) && a.order < b.order
}

// mark adds marks to a commit, and queues it to pass on any that are new.
func (w *walk) mark(id OID, marks uint8) error {
	n := w.nodes[id]
	if n == nil {
		c, err := w.repo.commit(id)
		if err != nil {
			return err
		}
		n = &walkNode{Commit: c}
		w.nodes[id] = n
	}
	if n.marks&marks == marks {
		return nil
	}
	if n.queued && n.marks&behind == 0 {
		w.open--
	}
	if n.marks |= marks; n.marks&behind == 0 {
		w.open++
	}
	if !n.queued {
		w.ticks++
		n.queued, n.order = true, w.ticks
		heap.Push(w, n)
	}
	return nil
}

// commonAncestors returns, newest first, a set that includes every best common
// ancestor. It is not certain if history ends at a commit that only one side
// reaches, since the sides could meet beyond it.
func (r *Repo) commonAncestors(a, b OID) (bases []Commit, certain bool, err error) {
	w := &walk{repo: r, nodes: map[OID]*walkNode{}}
	for i, id := range []OID{a, b} {
		if err := w.mark(id, fromA<<i); errors.Is(err, odb.ErrMissing) {
			return nil, false, r.missingCommit(id, 0)
		} else if err != nil {
			return nil, false, err
		}
	}
	var common, cuts []*walkNode
	doubt := func() bool {
		cuts = slices.DeleteFunc(cuts, func(n *walkNode) bool { return n.marks&fromBoth == fromBoth })
		return len(cuts) > 0
	}
	shallow := len(r.shallow()) > 0
	// While there is doubt the walk goes on, as it may yet find a cut to lie behind a base.
	for w.Len() > 0 && (w.open > 0 || doubt()) {
		n := heap.Pop(w).(*walkNode)
		n.queued = false
		marks := n.marks
		if marks&behind == 0 {
			w.open--
		}
		if marks == fromBoth {
			common, marks = append(common, n), marks|behind
		}
		for _, parent := range n.Parents {
			switch err := w.mark(parent, marks); {
			case errors.Is(err, odb.ErrMissing) && shallow:
				cuts = append(cuts, n)
			case errors.Is(err, odb.ErrMissing):
				return nil, false, r.missingCommit(parent, 0)
			case err != nil:
				return nil, false, err
			}
		}
		// Nothing can be better than one of the two commits themselves.
		for _, tip := range []*walkNode{w.nodes[a], w.nodes[b]} {
			if tip.marks&fromBoth == fromBoth {
				return []Commit{tip.Commit}, true, nil
			}
		}
	}
	for _, n := range common {
		if n.marks&behind == 0 {
			bases = append(bases, n.Commit)
		}
	}
	slices.SortStableFunc(bases, func(a, b Commit) int { return b.Time.Compare(a.Time) })
	return bases, !doubt(), nil
}
