package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// calleeFinder says what a call calls.
type calleeFinder struct{ *solver }

// callee strips type arguments and narrowing from what a call calls.
func callee(u *unit, e *facts.Expr) facts.ExprID {
	id := e.X
	for i := 0; i < maxWrappers && (u.Exprs[id].Op == facts.Apply || u.Exprs[id].Op == facts.Narrow); i++ {
		id = u.Exprs[id].X
	}
	return id
}

// of returns what a call calls: one overload, or a type and its constructor.
func (r calleeFinder) of(u *unit, id facts.ExprID) *meaning {
	e := &u.Exprs[id]
	if e.Op != facts.Call && e.Op != facts.New {
		return r.exprs.denote(u, id)
	}
	return remember(&r.memo, u.slot(id, 0), func() *meaning {
		var m *meaning
		switch x := callee(u, e); {
		case u.Exprs[x].Op == facts.Name || u.Exprs[x].Op == facts.Member:
			m = r.implementation(u, e, r.modules.orMainExport(r.exprs.denote(u, x), wantCall))
		case u.Exprs[x].Op == facts.Local && u.Exprs[x].Flags&facts.Transparent == 0:
			return failure(ReasonValue)
		default:
			m = r.exprs.denoteAs(u, x, wantCall)
			// "new this()" or "new static()" makes the type around it.
			if self := r.types.concrete(m.val); e.Op == facts.New && self.is(object) && !self.def().Is(facts.Hidden) {
				m = &meaning{found: []candidate{{symbol: self.symbol}}, rule: bySelf}
			}
		}
		switch m = r.forwarded(m); {
		case m.reason != ReasonNone || len(m.found) == 0 || m.made:
			return m
		case isFunction(m.found[0].def()) || m.found[0].def().Is(facts.Variant):
			return r.orConstructor(u, e, r.outerOverload(u, e, r.overloads.pick(siteOf(u, e), m)))
		case m.found[0].def().IsType() && !u.lang.Conversions:
			return r.construct(siteOf(u, e), m)
		}
		return m
	}).orCycle()
}

// forwarded returns the function or class that a name was given, as in "const clone = utils.clone", or else m.
func (r calleeFinder) forwarded(m *meaning) *meaning {
	if s, ok := m.sole(); ok && s.def().Is(facts.Forwards) {
		v := r.exprs.valueOf(m)
		if v.is(module) {
			v = r.exprs.valueOf(r.modules.orMainExport(&meaning{val: v}, wantCall))
		}
		if v.is(function) && !v.meaning.found[0].builtin {
			return v.meaning.by(m.rule)
		} else if class := r.types.concrete(v); class.isOurs() && class.level > 0 && !class.def().Is(facts.Hidden) {
			return &meaning{found: []candidate{{symbol: class.symbol}}, rule: m.rule}
		}
	}
	return m
}

// implementation returns the method that Trait::method(x) runs, if x's type has its own.
func (r calleeFinder) implementation(u *unit, call *facts.Expr, declared *meaning) *meaning {
	path, args := &u.Exprs[callee(u, call)], u.Operands(call)
	if !u.lang.CallsThroughTraits || path.Op != facts.Member || len(args) == 0 || u.Exprs[path.X].Flags&facts.AsType == 0 {
		return declared
	}
	if trait := r.exprs.eval(u, path.X); !trait.is(outside) && (!trait.is(object) || !trait.builtin && trait.def().Kind != facts.Trait) {
		return declared
	}
	for _, s := range r.members.declared(u.lang, r.types.concrete(r.exprs.eval(u, args[0])), u.Names[path.Name]) {
		block, ok := s.container()
		if params := s.def().Params; ok && len(block.def().Bases) > 0 && s.simpleName(block.def().Bases[0]) == u.simpleName(path.X) &&
			len(params) > 0 && params[0].Flags&facts.Receiver != 0 {
			return &meaning{found: []candidate{{symbol: s}}, rule: byReceiver}
		}
	}
	return declared
}

// outerOverload looks outside the type when the member that a bare name found does not fit.
// In a Kotlin class with "fun min()", "min(a, b)" is still the top-level function.
func (r calleeFinder) outerOverload(u *unit, call *facts.Expr, m *meaning) *meaning {
	name := &u.Exprs[callee(u, call)]
	if !u.lang.OuterOverloads || name.Op != facts.Name || name.N == 0 || !m.mismatch && m.reason != ReasonArity && m.reason != ReasonExternalBase {
		return m
	}
	for scope := u.Scopes[name.N].Parent; scope >= 0; scope = u.Scopes[scope].Parent {
		outer := r.names.lookup(u, scope, u.Names[name.Name], wantCall)
		if outer.reason == ReasonNone && len(outer.found) > 0 && isFunction(outer.found[0].def()) {
			outer = r.overloads.pick(siteOf(u, call), outer)
		}
		if outer.hit() && !outer.mismatch {
			return outer
		}
	}
	return m
}

// orConstructor turns to a class when the function of the same name does not take a call's
// arguments. In Kotlin the two are overloads.
func (r calleeFinder) orConstructor(u *unit, call *facts.Expr, m *meaning) *meaning {
	at := siteOf(u, call)
	if !u.lang.OuterOverloads || at.name().Op != facts.Name || !isCapitalised(u.Names[at.name().Name]) {
		return m
	}
	if s, ok := m.sole(); ok && !m.mismatch {
		if params, _, _ := at.assign(s.def(), m.bound); r.overloads.score(at, m.found[0], params) != rejected {
			return m
		}
	} else if m.reason == ReasonSeveral {
		return m
	}
	class := r.exprs.denoteAs(u, callee(u, call), wantType)
	if s, ok := class.sole(); ok && s.def().Kind == facts.Class {
		if made := r.construct(at, class); made.hit() && !made.mismatch {
			return made
		}
	}
	return m
}

// construct adds to a type the constructor that a call of it runs.
func (r calleeFinder) construct(at site, m *meaning) *meaning {
	constructor := r.constructor(at, r.exprs.valueOf(m).shift(-1))
	if constructor == nil || (constructor.reason != ReasonNone || constructor.mismatch) && at.fitsHeader(m.found[0].def()) {
		return m
	}
	made := *m
	if constructor.reason != ReasonPrivate && (constructor.mismatch || constructor.reason == ReasonArity) &&
		(m.found[0].def().Is(facts.Wrapped) || at.lang.Copies && len(at.args) == 1) {
		return m // it has constructors that it does not declare, as C++ and Lombok give it
	}
	if m.found[0].def().Is(facts.Wrapped) && at.lang.Overloads == rules.ByType && constructor.reason == ReasonNone {
		if params, _, _ := at.assign(constructor.found[0].def(), true); r.overloads.score(at, constructor.found[0], params) == rejected {
			return m
		}
	}
	switch constructor.reason {
	case ReasonNone:
		made.constructor, made.signature, made.mismatch = &constructor.found[0], constructor.signature, constructor.mismatch
	case ReasonArity:
		made.constructor, made.mismatch = &constructor.found[0], at.lang.ChecksArity
	case ReasonPrivate:
		return constructor
	}
	return &made
}

// isEnumBase reports whether a base makes a call of its class look a member up, as Python's Enum does.
func isEnumBase(base *value) bool {
	return !base.isOurs() && (strings.HasSuffix(typeName(base), "Enum") || strings.HasSuffix(typeName(base), "Flag"))
}

// fitsHeader reports whether a call suits the parameters that follow a type's name, as a Java record's do.
func (at site) fitsHeader(t *facts.Def) bool {
	if len(t.Params) == 0 || len(at.lang.Constructors) > 0 {
		return false
	}
	_, fits, _ := at.assign(t, true)
	return fits
}

func (r calleeFinder) constructor(at site, v *value) *meaning {
	if !v.is(object) {
		return nil
	}
	self := r.types.selfOf(v.symbol)
	names, ancestors := at.lang.Constructors, r.types.ancestors(v)
	if v.builtin {
		names = []string{"new"}
	} else if len(names) == 0 {
		names, ancestors = []string{v.def().Name}, ancestors[:1]
	}
	for i, ancestor := range ancestors {
		for _, name := range names {
			var s search
			// The type's own parameters stay unbound, for the arguments to decide.
			m := cmp.Or(r.members.inherited(&s, at.unit, self, &value{symbol: v.symbol}, ancestors[i:i+1], name, wantConstructor), s.miss)
			if m != nil && m.reason == ReasonPrivate {
				return m
			}
			if m != nil && m.reason == ReasonNone && len(m.found) > 0 {
				chosen := *r.overloads.pick(at, m)
				// A base before it may have supplied the constructor that really runs.
				chosen.mismatch = chosen.mismatch && !slices.ContainsFunc(ancestors[:i], func(a *value) bool {
					return !a.is(object) || a.builtin || a.def().Is(facts.Dynamic|facts.Wrapped)
				}) && (at.lang.Compiled || !slices.ContainsFunc(ancestors, isEnumBase))
				return &chosen
			}
		}
		if ancestor.is(object) && len(ancestor.def().Params) > 0 {
			return nil
		}
	}
	return nil
}
