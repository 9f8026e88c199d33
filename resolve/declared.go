package resolve

import (
	"example.com/graph/extract/facts"
)

// declaredTypes reads types as they are written. The evaluator's are good enough to find a
// member by, since it sees through wrappers and takes Partial<User> for User. To say that
// code is wrong takes the very type that the compiler has.
type declaredTypes struct{ *solver }

// A typed is an object of a type that is stated, with the definition that states it, if one does.
type typed struct {
	*value
	by symbol
}

// named returns an object of the class, struct, interface or enum that a type expression names, or nil.
func (r declaredTypes) named(u *unit, id facts.ExprID) *value {
	e := &u.Exprs[id]
	if e.Op == facts.Union && e.Len == 2 { // "User | null"
		if parts := u.Operands(e); u.isNil(parts[1]) {
			e, id = &u.Exprs[parts[0]], parts[0]
		}
	}
	if e.Op == facts.Apply {
		e, id = &u.Exprs[e.X], e.X
	}
	var m *meaning
	switch e.Op {
	case facts.Builtin:
		m = r.names.builtin(u.lang, u.Names[e.Name], wantType)
	case facts.Name, facts.Member, facts.DefRef:
		m = r.exprs.denote(u, id)
	}
	if m == nil || m.reason != ReasonNone || len(m.found) != 1 || m.rule == byTwin {
		return nil
	}
	if d := m.found[0].def(); !d.Kind.IsType() || d.Kind == facts.TypeAlias && (d.Type != 0 || d.Is(facts.Prototype)) {
		return nil
	}
	t := m.found[0].symbol
	return ask(&r.memo, question{topic: askObject, unit: t.unit, id: int32(t.id)}, func() *value { return &value{symbol: r.types.parts(t)[0]} })
}

func (u *unit) isNil(id facts.ExprID) bool {
	e := &u.Exprs[id]
	return e.Op == facts.Nil || e.Op == facts.TypeOf && u.Exprs[e.X].Op == facts.Nil
}

// of returns the type of a value, if a literal or a declaration states it.
func (r declaredTypes) of(u *unit, id facts.ExprID, depth int) typed {
	if depth > maxWrappers {
		return typed{}
	}
	switch e := &u.Exprs[id]; e.Op {
	case facts.Untyped:
		return typed{value: r.types.builtinObject(u.lang, u.Names[e.Name])}
	case facts.Instance:
		return typed{value: r.named(u, e.X)}
	case facts.Named, facts.Text, facts.Joined, facts.Choice, facts.Listing:
		return r.of(u, e.X, depth+1)
	case facts.Local:
		if e.X != 0 {
			return typed{value: r.named(u, e.X)}
		}
		return r.of(u, e.Y, depth+1)
	case facts.Self:
		if self := r.types.selfOf(symbol{u, facts.DefID(e.N)}); self.isOurs() && u.lang.Structural {
			return typed{value: self} // where types have no subtypes
		}
	case facts.Name, facts.Member:
		if s, ok := r.exprs.denote(u, id).sole(); ok && (s.def().Kind >= facts.Constant && s.def().Kind <= facts.Field) && r.hasReceiver(u, e, depth) {
			return typed{r.named(s.unit, s.def().Type), s}
		}
	case facts.Call, facts.New:
		return r.ofCall(u, id, depth)
	}
	return typed{}
}

func (r declaredTypes) ofCall(u *unit, id facts.ExprID, depth int) typed {
	m := r.callees.of(u, id)
	s, ok := m.sole()
	switch {
	case !ok || m.signature != nil && !s.def().IsType() || !r.hasReceiver(u, &u.Exprs[callee(u, &u.Exprs[id])], depth):
		return typed{}
	case s.def().IsType():
		return typed{value: r.named(u, u.Exprs[id].X)}
	case !isFunction(s.def()) || s.def().Is(facts.Wrapped|facts.Async|facts.Constructor) || m.rule == byOverload:
		return typed{}
	}
	return typed{r.named(s.unit, s.def().Type), s}
}

// hasReceiver reports whether a name has no receiver, or one whose type is sure.
func (r declaredTypes) hasReceiver(u *unit, e *facts.Expr, depth int) bool {
	if e.Op != facts.Member {
		return true
	}
	// Of "Omit<A, 'f'> & { f(): void }" the evaluator finds the f of A.
	return r.isStated(u, e.X, depth+1) && !r.exprs.eval(u, e.X).is(both)
}

// isUntyped reports whether nothing holds a language's values to the types that they seem to have.
func (l *language) isUntyped() bool { return !l.Compiled && !l.ErasesTypes }

// isInferred reports whether a reference is to a member of a value whose type is only inferred, in an untyped language.
func (r declaredTypes) isInferred(u *unit, ref *facts.Ref) bool {
	e := &u.Exprs[ref.Expr]
	if e.Op == facts.Call || e.Op == facts.New {
		e = &u.Exprs[callee(u, e)]
	}
	if !u.lang.isUntyped() || e.Op != facts.Member || u.Exprs[e.X].Op == facts.Root {
		return false
	}
	v := r.exprs.eval(u, e.X)
	return v != nil && v.kind != module && !r.isStated(u, e.X, 0)
}

// sole returns the one definition of the repository that is meant, if one is.
func (m *meaning) sole() (symbol, bool) {
	if m.reason != ReasonNone || len(m.found) != 1 || m.found[0].builtin || m.getter || m.rule == byTwin {
		return symbol{}, false
	}
	return m.found[0].symbol, true
}

// isStated reports whether a value's type comes from declarations all the way, with no
// inference of a type argument, a lambda's parameter or a function's result.
func (r declaredTypes) isStated(u *unit, id facts.ExprID, depth int) bool {
	if depth > maxWrappers {
		return false
	}
	switch e := &u.Exprs[id]; e.Op {
	case facts.Self, facts.Super, facts.Instance, facts.ImportRef, facts.DefRef:
		return true
	case facts.TypeOf:
		return r.isStated(u, e.X, depth+1)
	case facts.Narrow:
		return r.tellsNothing(u, e) && r.isStated(u, e.X, depth+1)
	case facts.Local:
		return e.X != 0 || r.isStated(u, e.Y, depth+1)
	case facts.ParamOf: // "const f: Handler = (request) => ..."
		return u.Exprs[e.X].Op == facts.Instance
	case facts.Item:
		return u.lang.MultipleResults && r.isStated(u, e.X, depth+1)
	case facts.Name, facts.Member:
		return r.states(r.exprs.denote(u, id), depth) && r.hasReceiver(u, e, depth)
	case facts.Call, facts.New:
		return r.states(r.callees.of(u, id), depth) && r.hasReceiver(u, &u.Exprs[callee(u, e)], depth)
	}
	return false
}

// states reports whether what is meant is a module, a type, or declared with a type that is not a parameter.
func (r declaredTypes) states(m *meaning, depth int) bool {
	s, ok := m.sole()
	if !ok {
		return m.val.is(module)
	}
	switch d := s.def(); {
	case d.IsType() || d.Kind == facts.Module || d.Is(facts.Variant):
		return true
	case d.Is(facts.Wrapped) || m.rule == byOverload: // the choice among overloads went by what is known of the arguments
		return false
	case d.Type != 0:
		return s.Exprs[d.Type].Op != facts.TypeParam
	case isFunction(d) || d.Kind == facts.Field && s.lang.isUntyped(): // any code may give such a field another value
		return false
	default:
		r.touch(s.unit, valuePrefix+surfaceName(d))
		return r.isStated(s.unit, d.Init, depth+1)
	}
}
