package affected

import (
	"iter"
	"slices"
)

// lists holds a list for each id, all in one slice: most are short, and a slice for each would cost an allocation.
type lists[T any] struct {
	ends  []ends // by id
	items []item[T]
}

// ends and item locate an item by its index plus one, so that zero is none.
type ends struct{ first, last int32 }

type item[T any] struct {
	value T
	next  int32
}

func (l *lists[T]) reserve(ids, items int) {
	l.ends, l.items = slices.Grow(l.ends, ids), slices.Grow(l.items, items)
}

func (l *lists[T]) add(to id, value T) {
	if missing := int(to) + 1 - len(l.ends); missing > 0 {
		l.ends = append(l.ends, make([]ends, missing)...)
	}
	l.items = append(l.items, item[T]{value: value})
	e, at := &l.ends[to], int32(len(l.items))
	if e.first == 0 {
		e.first = at
	} else {
		l.items[e.last-1].next = at
	}
	e.last = at
}

func (l *lists[T]) last(of id) (value T, ok bool) {
	if int(of) >= len(l.ends) || l.ends[of].last == 0 {
		return value, false
	}
	return l.items[l.ends[of].last-1].value, true
}

// of yields a list in the order in which it was added to.
func (l *lists[T]) of(which id) iter.Seq[T] {
	return func(yield func(T) bool) {
		if int(which) >= len(l.ends) {
			return
		}
		for at := l.ends[which].first; at != 0 && yield(l.items[at-1].value); {
			at = l.items[at-1].next
		}
	}
}
