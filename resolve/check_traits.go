package resolve

import (
	"slices"

	"example.com/graph/extract/facts"
)

// The doubts here are for Rust, where the method that a call means may come from a trait, or from
// what the receiver dereferences to, by bounds that the resolver does not solve.

// mayComeOtherwise reports whether a value may have a member that its type was searched for in vain.
func (in *inspection) mayComeOtherwise(v *value, e *facts.Expr) bool {
	// An associated type is known only by its bound, and has the fields of whatever stands for it.
	if v.def().Kind == facts.Trait && (e.Flags&facts.AsCallee == 0 || !in.declared.isStated(in.u, e.X, 0)) {
		return true
	}
	return in.isFuture(e.X) || in.wrapsUnknown(v) || in.hasGeneratedTrait(v)
}

// isFuture reports whether a value is what an async function returns, which the evaluator takes for its result.
func (in *inspection) isFuture(id facts.ExprID) bool {
	for range maxWrappers {
		if e := &in.u.Exprs[id]; e.Op == facts.Local && e.X == 0 {
			id = e.Y
		}
	}
	return in.u.Exprs[id].Op == facts.Call && slices.ContainsFunc(in.callees.of(in.u, id).found, func(c candidate) bool { return c.def().Is(facts.Async) })
}

// mayPassOver reports whether a call may pass over a private method, for that of a dependency's trait.
func (in *inspection) mayPassOver(e *facts.Expr) bool {
	return in.u.lang.CallsThroughTraits && e.Op == facts.Member && e.Flags&facts.AsCallee != 0 &&
		slices.ContainsFunc(in.types.ancestors(in.types.concrete(in.exprs.eval(in.u, e.X))), func(a *value) bool { return a.is(outside) })
}

// wrapsUnknown reports whether an object dereferences to something whose members are not all known.
func (in *inspection) wrapsUnknown(v *value) bool {
	for range maxWrappers {
		if !in.derefs(v) {
			return false
		}
		if v = in.types.concrete(in.members.pointee(in.u, v)); !v.isOurs() || v.def().Kind == facts.Trait {
			return true
		}
	}
	return true
}

func (in *inspection) derefs(v *value) bool {
	return len(in.members.declared(in.u.lang, v, in.u.lang.Protocols["$deref"])) > 0
}

// isBlanket reports whether a definition implements a trait for every type within some bound.
func isBlanket(f *facts.File, d *facts.Def) bool {
	return d.Kind == facts.Extension && len(d.Bases) > 0 && f.Exprs[d.For].Op == facts.TypeParam
}

// hasGeneratedTrait reports whether a blanket impl gives a type a trait whose members a macro writes.
func (in *inspection) hasGeneratedTrait(v *value) bool {
	for _, path := range in.publishers(attachedKey(in.u.lang, "", anyType, "")) {
		u := in.unit(path)
		if u == nil || !in.projects.visible(in.u.Source, in.u.lang, path) {
			continue
		}
		in.touch(u, anyType)
		for i := range u.Defs {
			if !isBlanket(u.File, &u.Defs[i]) {
				continue
			}
			d := in.read(symbol{u, facts.DefID(i)})
			trait := in.exprs.typeOf(u, d.Bases[0])
			if (trait == nil || trait.isOurs() && in.mayDeclare(trait.symbol) != "") && in.mayMeet(v, in.types.bound(in.exprs.typeOf(u, d.For))) {
				return true
			}
		}
	}
	return false
}

// mayMeet is false if a type lacks one of the repository's traits that a bound names.
func (in *inspection) mayMeet(v, bound *value) bool {
	if bound.is(both) {
		return !slices.ContainsFunc(bound.args, func(part *value) bool { return !in.mayMeet(v, part) })
	}
	return !bound.isOurs() || in.types.distance(v, bound) >= 0
}

// mayCallOtherwise reports whether a call that a function rejects may be of another one.
func (in *inspection) mayCallOtherwise(name *facts.Expr, m *meaning) bool {
	called := m.found[0].symbol
	for twin := range in.named(called.unit, called.def().Name).defs() {
		if twin.def().Is(facts.Conditional) && twin != called { // a cfg on the statement may choose it
			return true
		}
	}
	block, ok := called.container()
	if name.Op != facts.Member || !ok {
		return false
	}
	params := called.def().Params
	takesSelf, isPath := len(params) > 0 && params[0].Flags&facts.Receiver != 0, in.u.Exprs[name.X].Flags&facts.AsType != 0
	ofTrait := block.def().Kind == facts.Trait || len(in.read(block).Bases) > 0
	receiver := in.types.concrete(in.exprs.eval(in.u, name.X))
	switch {
	case receiver.is(module):
		return false
	case !receiver.isOurs(): // a dependency's own method comes before a trait's
		return true
	case m.bound && ofTrait && !takesSelf, !m.bound && !isPath && in.u.Exprs[name.X].Op != facts.TypeOf && in.u.Exprs[name.X].Op != facts.Apply:
		return true // the first is no method, and the second is called on a value that was taken for its type
	}
	return in.derefs(receiver) && in.isSpecific(block) || len(in.members.declared(in.u.lang, receiver, called.def().Name)) > 1
}

// isSpecific reports whether a block extends a generic type only for some type arguments.
func (in *inspection) isSpecific(block symbol) bool {
	typ := &block.Exprs[in.read(block).For]
	return typ.Op == facts.Apply && slices.ContainsFunc(block.Operands(typ), func(arg facts.ExprID) bool { return block.Exprs[arg].Op != facts.TypeParam })
}

// mayBeDerived reports whether a name is made from that of a type which a macro expands, as OrderBuilder is from Order.
func (in *inspection) mayBeDerived(u *unit, name string) bool {
	if u == nil || !in.u.lang.CallsThroughTraits {
		return false
	}
	for at := 1; at < len(name); at++ {
		if !isCapitalised(name[at:]) {
			continue
		}
		for _, part := range [...]string{name[:at], name[at:]} {
			for s := range in.named(u, part).defs() {
				if s.def().IsType() && s.def().Is(facts.Dynamic) {
					return true
				}
			}
		}
	}
	return false
}
