package resolve

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// A site is one call.
type site struct {
	*unit
	args    []facts.ExprID
	inexact bool
}

func siteOf(u *unit, e *facts.Expr) site {
	return site{u, u.Operands(e), e.Flags&facts.Inexact != 0}
}

// callee strips type arguments and narrowing from what a call calls.
func callee(u *unit, e *facts.Expr) facts.ExprID {
	id := e.X
	for i := 0; i < maxWrappers && (u.Exprs[id].Op == facts.Apply || u.Exprs[id].Op == facts.Narrow); i++ {
		id = u.Exprs[id].X
	}
	return id
}

// call returns what a call calls: one overload, or a type and its constructor.
func (r *Resolver) call(u *unit, id facts.ExprID) *meaning {
	e := &u.Exprs[id]
	if e.Op != facts.Call && e.Op != facts.New {
		return r.denote(u, id)
	}
	return remember(&r.memo, u.slot(id, 0), func() *meaning {
		var m *meaning
		switch x := callee(u, e); {
		case u.Exprs[x].Op == facts.Name || u.Exprs[x].Op == facts.Member:
			m = r.implementation(u, e, r.whole(r.denote(u, x), wantCall))
		case u.Exprs[x].Op == facts.Local && u.Exprs[x].Flags&facts.Transparent == 0:
			return failure(ReasonValue)
		default:
			m = r.denoteAs(u, x, wantCall)
			if self := r.concrete(m.val); e.Op == facts.New && self.is(object) && !self.def().Is(facts.Hidden) {
				m = &meaning{found: []candidate{{symbol: self.symbol}}, rule: bySelf}
			}
		}
		switch {
		case m.reason != ReasonNone || len(m.found) == 0:
			return m
		case isFunction(m.found[0].def()) || m.found[0].def().Is(facts.Variant):
			return r.outerOverload(u, e, r.overload(siteOf(u, e), m))
		case m.found[0].def().IsType() && !u.lang.Conversions:
			return r.construct(siteOf(u, e), m)
		}
		return m
	}).orCycle()
}

// implementation returns the method that Trait::method(x) runs, if x's type has its own.
func (r *Resolver) implementation(u *unit, call *facts.Expr, declared *meaning) *meaning {
	path, args := &u.Exprs[callee(u, call)], u.Operands(call)
	if !u.lang.CallsThroughTraits || path.Op != facts.Member || len(args) == 0 || u.Exprs[path.X].Flags&facts.AsType == 0 {
		return declared
	}
	if trait := r.eval(u, path.X); !trait.is(outside) && (!trait.is(object) || !trait.builtin && trait.def().Kind != facts.Trait) {
		return declared
	}
	for _, s := range r.declared(u.lang, r.concrete(r.eval(u, args[0])), u.Names[path.Name]) {
		block, ok := s.container()
		if params := s.def().Params; ok && len(block.def().Bases) > 0 && s.simpleName(block.def().Bases[0]) == u.simpleName(path.X) &&
			len(params) > 0 && params[0].Flags&facts.Receiver != 0 {
			return &meaning{found: []candidate{{symbol: s}}, rule: byReceiver}
		}
	}
	return declared
}

// outerOverload looks outside the type when the member that a bare name found does not fit.
func (r *Resolver) outerOverload(u *unit, call *facts.Expr, m *meaning) *meaning {
	name := &u.Exprs[callee(u, call)]
	if !u.lang.OuterOverloads || name.Op != facts.Name || name.N == 0 || !m.mismatch && m.reason != ReasonArity && m.reason != ReasonExternalBase {
		return m
	}
	for scope := u.Scopes[name.N].Parent; scope >= 0; scope = u.Scopes[scope].Parent {
		outer := r.lookup(u, scope, u.Names[name.Name], wantCall)
		if outer.reason == ReasonNone && len(outer.found) > 0 && isFunction(outer.found[0].def()) {
			outer = r.overload(siteOf(u, call), outer)
		}
		if outer.hit() && !outer.mismatch {
			return outer
		}
	}
	return m
}

// construct adds to a type the constructor that a call of it runs.
func (r *Resolver) construct(at site, m *meaning) *meaning {
	constructor := r.constructor(at, r.valueOf(m).shift(-1))
	if constructor == nil {
		return m
	}
	made := *m
	if constructor.reason != ReasonPrivate && (constructor.mismatch || constructor.reason == ReasonArity) &&
		(m.found[0].def().Is(facts.Wrapped) || at.lang.Copies && len(at.args) == 1) {
		return m // the type has constructors that it does not declare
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

func (r *Resolver) constructor(at site, v *value) *meaning {
	if !v.is(object) {
		return nil
	}
	self := r.selfOf(v.symbol)
	names, ancestors := at.lang.Constructors, r.ancestors(v)
	if v.builtin {
		names = []string{"new"}
	} else if len(names) == 0 {
		names, ancestors = []string{v.def().Name}, ancestors[:1]
	}
	for i, ancestor := range ancestors {
		for _, name := range names {
			var s search
			// The type's own parameters stay unbound, for the arguments to decide.
			m := cmp.Or(r.inherited(&s, at.unit, self, &value{symbol: v.symbol}, ancestors[i:i+1], name, wantConstructor), s.miss)
			if m != nil && m.reason == ReasonPrivate {
				return m
			}
			if m != nil && m.reason == ReasonNone && len(m.found) > 0 {
				chosen := *r.overload(at, m)
				// A base before it may have supplied the constructor that really runs.
				chosen.mismatch = chosen.mismatch && !slices.ContainsFunc(ancestors[:i], func(a *value) bool {
					return !a.is(object) || a.builtin || a.def().Is(facts.Dynamic|facts.Wrapped)
				})
				return &chosen
			}
		}
		if ancestor.is(object) && len(ancestor.def().Params) > 0 {
			return nil
		}
	}
	return nil
}

// assign gives, for each argument, the index of its parameter or -1. It reports
// whether the parameters accept the arguments, and whether they do so without
// a default or a variadic parameter.
func (at site) assign(d *facts.Def, bound bool) (params []int, fits, plain bool) {
	params = make([]int, len(at.args))
	given := make([]bool, len(d.Params))
	next := 0
	bound = bound || d.Is(facts.EitherSide) && len(at.args) < len(d.Params) // only the count tells which side it is called on
	if len(d.Params) > 0 && d.Params[0].Flags&facts.Receiver != 0 && (bound || d.Is(facts.Static|facts.Constructor) && d.For == 0) {
		given[0], next = true, 1
	}
	fits, plain, unknown := true, true, at.inexact
	for i, id := range at.args {
		params[i] = -1
		switch arg := &at.Exprs[id]; arg.Op {
		case facts.Splat:
			unknown, next = true, len(d.Params)
		case facts.Named:
			name := at.Names[arg.Name]
			params[i] = slices.IndexFunc(d.Params, func(p facts.Param) bool { return p.Name == name && p.Flags&facts.Keywords == 0 })
			if params[i] >= 0 {
				given[params[i]] = true
				if d.Params[params[i]].Flags&facts.Labelled != 0 || params[i] == next {
					next = params[i] + prefer(d.Params[params[i]].Flags&facts.Variadic == 0)
				}
			} else if !slices.ContainsFunc(d.Params, func(p facts.Param) bool { return p.Flags&facts.Keywords != 0 }) {
				fits = false
			}
		default:
			if arg.Op == facts.Lambda && arg.Flags&facts.Late != 0 {
				// A trailing lambda goes to the last free parameter, past any with defaults.
				last := len(d.Params) - 1
				for last >= 0 && given[last] {
					last--
				}
				for i := last; i >= next; i-- {
					if !given[i] && d.Params[i].Flags&(facts.Default|facts.Variadic) == 0 && d.Params[i].Flags&facts.Labelled != 0 {
						last = i // or to the first one that must be given
					}
				}
				if at.lang.Reopens && (last < 0 || d.Params[last].Type == 0) {
					continue // a block is no argument
				}
				if last >= 0 {
					params[i], given[last] = last, true
					continue
				}
			}
			for next < len(d.Params) && d.Params[next].Flags&facts.Labelled != 0 && !given[next] && d.Params[next].Flags&facts.Default != 0 {
				next++
			}
			if next >= len(d.Params) || d.Params[next].Flags&(facts.NamedOnly|facts.Keywords) != 0 ||
				d.Params[next].Flags&facts.Labelled != 0 && !given[next] {
				fits = fits && unknown
				continue
			}
			params[i], given[next] = next, true
			if d.Params[next].Flags&facts.Variadic == 0 {
				next++
			}
		}
	}
	for i, p := range d.Params {
		optional := p.Flags&(facts.Default|facts.Variadic|facts.Keywords) != 0
		fits = fits && (given[i] || optional || unknown)
		plain = plain && p.Flags&facts.Variadic == 0 && given[i]
	}
	return params, fits, plain
}

// overload picks the function that a call's arguments select.
func (r *Resolver) overload(at site, m *meaning) *meaning {
	first := m.found[0]
	checked := at.lang.ChecksArity && first.lang.ChecksArity && !first.builtin && first.Flags&facts.Textual == 0 &&
		!first.def().Is(facts.Wrapped) && first.def().Kind != facts.Component
	if len(m.found) == 1 {
		if r.isOtherImplementation(at, first, m.bound) {
			return failure(ReasonBuiltin)
		}
		if !checked {
			return m
		}
		if params, fits, _ := at.assign(first.def(), m.bound); fits {
			if at.lang.SingleMethodLambdas && r.mayOverloadOutside(at, first.symbol) && r.score(at, first, params) < 0 {
				return failure(ReasonExternalBase)
			}
			return m
		}
	}
	chosen := *m
	options := m.found
	signatures := at.lang.Overloads == rules.Signatures && !first.builtin
	if signatures && len(options) > 1 && !first.def().Is(facts.Prototype) {
		options = options[1:]
	}
	best := r.applicable(at, options, m.bound, signatures)
	switch {
	case len(best) == 0 && !first.builtin && r.mayOverloadOutside(at, first.symbol):
		return failure(ReasonExternalBase)
	case len(best) == 0 && (signatures || len(m.found) == 1 || first.builtin || at.lang.Overloads == rules.NoOverloads):
		chosen.found, chosen.mismatch = m.found[:1], checked
	case len(best) == 0:
		chosen.reason = ReasonArity
	case signatures:
		chosen.found, chosen.signature = m.found[:1], &best[0]
	default:
		chosen.found, chosen.rule = best, byOverload
		if len(best) > 1 {
			r.breakTie(at, &chosen)
		}
		// Only a prototype states the defaults, but the call is of the body.
		if prototype := chosen.found[0]; chosen.reason == ReasonNone && prototype.def().Is(facts.Prototype) {
			if i := slices.IndexFunc(m.found, func(c candidate) bool {
				return !c.def().Is(facts.Prototype) && sameOwner(c.symbol, prototype.symbol) && r.sameParams(c, prototype)
			}); i >= 0 {
				chosen.found, chosen.signature = m.found[i:i+1], &prototype
			}
		}
	}
	return &chosen
}

// isOtherImplementation reports whether a method implements a generic trait for
// other types than a call's arguments have, so that an unseen implementation is meant.
func (r *Resolver) isOtherImplementation(at site, c candidate, bound bool) bool {
	block, ok := c.container()
	if !ok || block.def().Kind != facts.Extension || len(block.def().Bases) == 0 || c.Exprs[block.def().Bases[0]].Op != facts.Apply {
		return false
	}
	params, _, _ := at.assign(c.def(), bound)
	return r.score(at, c, params) < 0
}

// mayOverloadOutside reports whether a function may have overloads that the facts lack.
func (r *Resolver) mayOverloadOutside(at site, s symbol) bool {
	owner, ok := s.container()
	switch d := s.def(); {
	case at.lang.Overloads < rules.ByArity || d.Is(facts.Constructor) && len(at.lang.Constructors) == 0:
		return false
	case d.For != 0 && !s.lang.SeesOuterSpaces || d.For != 0 && len(d.Params) > 0 && d.Params[0].Flags&facts.Receiver != 0:
		return true // a member that it does not hide may be meant
	case !ok || owner.def().Kind == facts.Module:
		return r.builtin(at.lang, d.Name, wantCall) != nil || (s.Flags|at.Flags)&facts.DynamicNames != 0
	}
	return r.rootMember(at.unit, nil, s.def().Name, wantCall) != nil || slices.ContainsFunc(r.ancestors(r.selfOf(owner)), func(a *value) bool { return !a.is(object) || a.builtin || a.def().Is(facts.Dynamic) })
}
