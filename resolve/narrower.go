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
	} else if r.standsIn(u, id) {
		return true
	}
	switch e := &u.Exprs[id]; e.Op {
	case facts.ParamOf:
		return u.Exprs[e.X].Op == facts.Expected && r.hasOpenParams(u, u.Exprs[e.X].X)
	case facts.Narrow:
		if r.tellsNothing(u, e) {
			return r.mayBeNarrower(u, e.X, depth+1)
		}
		return e.Flags&facts.Negated != 0 || r.exprs.typeOf(u, e.Y) == nil || r.isApproximate(u, e.Y, 0)
	case facts.Local:
		return e.X != 0 && r.isApproximate(u, e.X, 0) || e.X == 0 && r.mayBeNarrower(u, e.Y, depth+1)
	case facts.Instance:
		return r.isApproximate(u, e.X, 0)
	case facts.Item:
		return r.mayBeNarrower(u, e.X, depth+1)
	case facts.Union:
		return slices.ContainsFunc(u.Operands(e), func(part facts.ExprID) bool {
			return r.exprs.eval(u, part) == nil || r.mayBeNarrower(u, part, depth+1)
		})
	case facts.Name, facts.Member:
		return r.mayDeclareNarrower(u, e, r.exprs.denote(u, id), depth)
	case facts.Call, facts.New:
		return r.mayDeclareNarrower(u, &u.Exprs[callee(u, e)], r.callees.of(u, id), depth)
	}
	return false
}

// tellsNothing reports whether a narrowing is by the call of a function that is declared to return a plain boolean.
func (r declaredTypes) tellsNothing(u *unit, narrow *facts.Expr) bool {
	guards := &u.Exprs[u.Exprs[narrow.Y].X]
	if !u.lang.ErasesTypes || guards.Op != facts.Member || u.Names[guards.Name] != "$guards" {
		return false
	}
	m := r.callees.of(u, guards.X)
	s, ok := m.sole()
	return ok && m.signature == nil && isFunction(s.def()) && !s.def().Is(facts.Wrapped) && s.Exprs[s.def().Type].Op == facts.Builtin
}

// standsIn reports whether the evaluator has one thing in place of another: a type parameter whose
// argument it did not infer, or a class for its InstanceType.
func (r declaredTypes) standsIn(u *unit, id facts.ExprID) bool {
	switch v := r.exprs.eval(u, id); {
	case v.is(variable) && v.expr != 0:
		return v.unit != u || !r.isStated(u, id, 0)
	case v.isOurs() && v.level > 0 && u.Exprs[id].Op != facts.TypeOf:
		s, ok := r.exprs.denote(u, id).sole()
		return !ok || !s.def().IsType()
	}
	return false
}

// mayDeclareNarrower is mayBeNarrower for what a name means, or for the result of calling that.
func (r declaredTypes) mayDeclareNarrower(u *unit, name *facts.Expr, m *meaning, depth int) bool {
	if name.Op == facts.Member {
		// Each part of an intersection, and each alternative, may give the member a type of its own.
		if v := r.types.concrete(r.exprs.eval(u, name.X)); v.is(both) || v.is(union) || r.mayBeNarrower(u, name.X, depth+1) {
			return true
		}
	}
	s, ok := m.sole()
	// Which overload is meant takes the arguments' full types to tell.
	return ok && !s.def().IsType() && (m.signature != nil || r.isApproximate(s.unit, s.def().Type, 0))
}

// hasOpenParams reports whether it is unsure which parameter a call's argument is for: the
// function has overloads, or a rest parameter, whose type may be a tuple.
func (r declaredTypes) hasOpenParams(u *unit, call facts.ExprID) bool {
	m := r.callees.of(u, call)
	s, ok := m.sole()
	return m.signature != nil || ok && slices.ContainsFunc(s.def().Params, func(p facts.Param) bool { return p.Flags&facts.Variadic != 0 })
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
