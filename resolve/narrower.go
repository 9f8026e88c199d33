package resolve

import (
	"slices"

	"example.com/graph/extract/facts"
)

// TypeScript narrows and computes types in ways that the evaluator only approaches from above.
// What it finds on such a value is there, and what it misses may be there too.

// mayBeNarrower reports whether the compiler may know a value to have more members than the evaluator does.
func (r declaredTypes) mayBeNarrower(u *unit, id facts.ExprID, depth int) bool {
	if id == 0 || depth > maxWrappers {
		return id != 0
	}
	// A type parameter that is not this code's own is one whose argument was not inferred.
	if v := r.exprs.eval(u, id); v.is(variable) && v.expr != 0 && (v.unit != u || !r.isStated(u, id, 0)) {
		return true
	}
	switch e := &u.Exprs[id]; e.Op {
	case facts.ParamOf:
		return u.Exprs[e.X].Op == facts.Expected && r.isOverloaded(u, u.Exprs[e.X].X)
	case facts.Narrow:
		return e.Flags&facts.Negated != 0 || r.exprs.typeOf(u, e.Y) == nil || r.isApproximate(u, e.Y, 0)
	case facts.Local:
		return e.X != 0 && r.isApproximate(u, e.X, 0) || e.X == 0 && r.mayBeNarrower(u, e.Y, depth+1)
	case facts.Instance:
		return r.isApproximate(u, e.X, 0)
	case facts.Union:
		return slices.ContainsFunc(u.Operands(e), func(part facts.ExprID) bool {
			return r.exprs.eval(u, part) == nil || r.mayBeNarrower(u, part, depth+1)
		})
	case facts.Name, facts.Member, facts.Call, facts.New:
		m, name := r.callees.of(u, id), e
		if e.Op == facts.Call || e.Op == facts.New {
			name = &u.Exprs[callee(u, e)]
		}
		if name.Op == facts.Member && r.mayBeNarrower(u, name.X, depth+1) {
			return true
		}
		if s, ok := m.sole(); ok && !s.def().IsType() {
			// Which overload is meant takes the arguments' full types to tell.
			return m.signature != nil || r.isApproximate(s.unit, s.def().Type, 0)
		}
	}
	return false
}

func (r declaredTypes) isOverloaded(u *unit, call facts.ExprID) bool {
	return r.callees.of(u, call).signature != nil
}

// isApproximate reports whether the evaluator has only a part of a type: a union less the alternatives
// that it does not know, or the bound of T["key"].
func (r declaredTypes) isApproximate(u *unit, id facts.ExprID, depth int) bool {
	if id == 0 || depth > maxWrappers {
		return id != 0
	}
	switch e := &u.Exprs[id]; e.Op {
	case facts.Union:
		const kept = 16 // the facts drop the alternatives past so many
		return e.Len >= kept || slices.ContainsFunc(u.Operands(e), func(part facts.ExprID) bool {
			return r.exprs.eval(u, part) == nil || r.isApproximate(u, part, depth+1)
		})
	case facts.TypeOf:
		return u.Exprs[e.X].Op == facts.Member
	case facts.Apply:
		return r.isApproximate(u, e.X, depth+1)
	case facts.Name, facts.Member:
		s, ok := r.exprs.denote(u, id).sole()
		return ok && s.def().Kind == facts.TypeAlias && r.isApproximate(s.unit, s.def().Type, depth+1)
	}
	return false
}

// sharesNull reports whether a local and the place that it is given to both admit null,
// to which a test may have narrowed it.
func (u *unit) sharesNull(given, wanted facts.ExprID) bool {
	isUnion := func(id facts.ExprID) bool { return u.Exprs[u.Exprs[id].X].Op == facts.Union }
	return u.lang.ErasesTypes && u.Exprs[given].Op == facts.Local && isUnion(given) && isUnion(wanted)
}
