package engine

import (
	"math"
	"math/bits"
	"slices"

	"example.com/graph/extract/facts"
)

// compactor copies out the scopes and expressions that the facts need, sharing
// expressions that are equal so that each is resolved once.
type compactor struct {
	holder []facts.ScopeID // for each scope, the kept one that its names are looked up from
	copied []ID
	out    []facts.Expr
	outIDs []ID
	shared []ID // open-addressed table of indexes into out
	work   []ID
	stack  []ID
}

func zeroed[T any](buf []T, n int) []T {
	buf = slices.Grow(buf[:0], n)[:n]
	clear(buf)
	return buf
}

// compactScopes drops the scopes that hold only locals, and takes a type's
// members out of the chain where the language does not see them by bare name.
func (w *Walker) compactScopes() {
	w.holder = zeroed(w.holder, len(w.scopes))
	kept := []facts.Scope{{Parent: -1, Owner: facts.NoDef}}
	for i := 1; i < len(w.scopes); i++ {
		s := &w.scopes[i]
		outer := w.holder[s.Parent]
		if parent := &w.scopes[s.Parent]; parent.Owner != facts.NoDef && parent.members != MembersImplicit {
			outer = kept[outer].Parent
		}
		w.holder[i] = outer
		if s.kept {
			w.holder[i] = facts.ScopeID(len(kept))
			kept = append(kept, facts.Scope{Parent: outer, Owner: s.Owner})
		}
	}
	w.File.Scopes = kept
}

func (w *Walker) lookupScope(id facts.ScopeID) facts.ScopeID {
	if s := &w.scopes[id]; s.Owner != facts.NoDef && s.members == MembersQualified {
		return w.File.Scopes[w.holder[id]].Parent
	}
	return w.holder[id]
}

func (w *Walker) startExprs() {
	size := 16
	for size < 2*len(w.exprs) {
		size *= 2
	}
	w.copied, w.shared = zeroed(w.copied, len(w.exprs)), zeroed(w.shared, size)
	w.out, w.outIDs = append(w.out[:0], facts.Expr{}), w.outIDs[:0]
}

func (w *Walker) keepAll(ids []ID) []ID {
	ids = slices.Clone(ids)
	for i, id := range ids {
		ids[i] = w.keep(id)
	}
	return ids
}

// keep returns the id that an expression has in the facts.
func (w *Walker) keep(id ID) ID { return w.copy(id, 0) }

// pending marks an expression that is being copied.
const pending ID = math.MaxUint32

// copy copies an expression after its operands, so that equal ones can be
// shared. One that is met again on the way, or too deep, gets its id at once and
// is filled in later.
func (w *Walker) copy(id ID, depth int) ID {
	if w.exprs[id].Op == forwarded {
		id = w.exprs[id].X
	}
	switch known := w.copied[id]; {
	case id == 0:
		return 0
	case known == pending:
		return w.reserve(id)
	case known != 0:
		return known
	case depth > maxDepth:
		w.work = append(w.work, id)
		return w.reserve(id)
	}
	w.copied[id] = pending
	return w.fill(id, depth)
}

func (w *Walker) reserve(id ID) ID {
	w.copied[id] = ID(len(w.out))
	w.out = append(w.out, facts.Expr{})
	return w.copied[id]
}

func (w *Walker) fill(id ID, depth int) ID {
	e := w.exprs[id]
	if e.X != 0 {
		e.X = w.copy(e.X, depth+1)
	}
	if e.Y != 0 {
		e.Y = w.copy(e.Y, depth+1)
	}
	if e.Op == facts.Name {
		e.N = int32(w.lookupScope(facts.ScopeID(e.N)))
	}
	base := len(w.stack)
	for _, operand := range w.Operands(id) {
		operand = w.copy(operand, depth+1)
		w.stack = append(w.stack, operand)
	}
	operands := w.stack[base:]
	w.stack, e.List = w.stack[:base], 0
	// A type parameter is known by its place, so two that look alike stay apart.
	if w.copied[id] == pending && e.Op != facts.TypeParam {
		slot := w.find(&e, operands)
		if *slot != 0 {
			w.copied[id] = *slot
			return *slot
		}
		*slot = ID(len(w.out))
	}
	if w.copied[id] == pending {
		w.reserve(id)
	}
	if e.Len > 0 {
		e.List, w.outIDs = uint32(len(w.outIDs)), append(w.outIDs, operands...)
	}
	w.out[w.copied[id]] = e
	return w.copied[id]
}

func (w *Walker) find(e *facts.Expr, operands []ID) *ID {
	h := mix(mix(mix(0, uint64(e.Op)<<48|uint64(e.Flags)<<32|uint64(e.Name)), uint64(e.X)<<32|uint64(e.Y)), uint64(e.N))
	for _, operand := range operands {
		h = mix(h, uint64(operand))
	}
	for ; ; h++ {
		slot := &w.shared[h&uint64(len(w.shared)-1)]
		if *slot == 0 {
			return slot
		}
		o := &w.out[*slot]
		if o.Op == e.Op && o.Name == e.Name && o.X == e.X && o.Y == e.Y && o.N == e.N && o.Flags == e.Flags &&
			slices.Equal(w.outIDs[o.List:o.List+o.Len], operands) {
			return slot
		}
	}
}

func mix(h, v uint64) uint64 {
	h = (bits.RotateLeft64(h, 23) ^ v) * 0x9e3779b97f4a7c15
	return h ^ h>>32
}

func (w *Walker) endExprs() {
	for len(w.work) > 0 {
		id := w.work[len(w.work)-1]
		w.work = w.work[:len(w.work)-1]
		w.fill(id, 0)
	}
	f := w.File
	f.Exprs = slices.Clone(w.out)
	// Lists go in the order of their expressions, as decoding leaves them.
	if len(w.outIDs) > 0 {
		f.Lists = make([]ID, 0, len(w.outIDs))
	}
	for i := range f.Exprs {
		if e := &f.Exprs[i]; e.Len > 0 {
			operands := w.outIDs[e.List : e.List+e.Len]
			e.List, f.Lists = uint32(len(f.Lists)), append(f.Lists, operands...)
		}
	}
}
