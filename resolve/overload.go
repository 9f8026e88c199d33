package resolve

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// overloadPicker says which of a function's overloads takes a call's arguments.
type overloadPicker struct{ *solver }

// pick returns the function that a call's arguments select.
func (r overloadPicker) pick(at site, m *meaning) *meaning {
	if len(m.found) == 1 {
		if sole := r.pickSole(at, m); sole != nil {
			return sole
		}
	}
	first, options, chosen := m.found[0], m.found, *m
	// TypeScript's and Python's overloads are signatures of one body, which is listed
	// first. A call must fit one of them, and the first that it fits gives its result.
	signatures := at.lang.Overloads == rules.Signatures && !first.builtin
	if signatures && len(options) > 1 && !first.def().Is(facts.Prototype) {
		options = options[1:]
	}
	switch best := r.applicable(at, options, m.bound, signatures); {
	case len(best) == 0:
		return r.noneFits(at, m, signatures)
	case signatures:
		chosen.found, chosen.signature = m.found[:1], &best[0]
	default:
		chosen.found, chosen.rule = best, byOverload
		if len(best) > 1 {
			r.breakTie(at, &chosen)
		}
		r.preferBody(&chosen, m.found)
	}
	return &chosen
}

// checks reports whether a call of a function with the wrong arguments is known to fail.
// A decorator may give it other parameters, and a component takes attributes.
func (at site) checks(c candidate) bool {
	return at.lang.ChecksArity && c.lang.ChecksArity && !c.builtin && c.Flags&facts.Textual == 0 &&
		!c.def().Is(facts.Wrapped) && c.def().Kind != facts.Component && !appliesOnlyToSome(c.symbol)
}

// appliesOnlyToSome reports whether a method is in a block like Rust's "impl<T: Check> Check for Box<T>".
// Where the bound does not hold, the call goes on to another method.
func appliesOnlyToSome(s symbol) bool {
	block, ok := s.container()
	return ok && block.def().Kind == facts.Extension && len(block.def().Bases) > 0 &&
		slices.ContainsFunc(block.def().TypeParams, func(param facts.ExprID) bool { return s.Exprs[param].X != 0 })
}

// pickSole is pick for a function with no overloads. It returns nil if the call does not fit.
func (r overloadPicker) pickSole(at site, m *meaning) *meaning {
	sole := m.found[0]
	if r.isOtherImplementation(at, sole, m.bound) {
		return failure(ReasonBuiltin)
	}
	if !at.checks(sole) {
		return m
	}
	params, fits, _ := at.assign(sole.def(), m.bound)
	if !fits {
		return nil
	}
	// In a Java subclass of OutputStream that declares write(int), "write(bytes)" is the base's.
	if (at.lang.SingleMethodLambdas || at.lang.OwnOverloadsFirst && sole.isExtension()) && r.mayOverloadOutside(at, sole.symbol) && r.score(at, sole, params) < 0 {
		return failure(ReasonExternalBase)
	}
	return m
}

// noneFits says what a call means when no overload takes its arguments.
func (r overloadPicker) noneFits(at site, m *meaning, signatures bool) *meaning {
	first, chosen := m.found[0], *m
	switch {
	case !first.builtin && r.mayOverloadOutside(at, first.symbol):
		return failure(ReasonExternalBase)
	case at.worksAnyway(m):
		chosen.found = m.found[:1]
	case signatures || len(m.found) == 1 || first.builtin || at.lang.Overloads == rules.NoOverloads:
		chosen.found, chosen.mismatch = m.found[:1], at.checks(first)
	default:
		chosen.reason = ReasonArity
	}
	return &chosen
}

// worksAnyway reports whether a call that fits no overload may be sound. A C++ method's defaults are in
// its class, which may not have been found, and Python runs a function whatever its overloads promise.
func (at site) worksAnyway(m *meaning) bool {
	first := m.found[0]
	if first.lang.DeclaresFirst {
		return first.def().For != 0 && !slices.ContainsFunc(m.found, func(c candidate) bool { return c.def().For == 0 })
	} else if !at.lang.isUntyped() || first.def().Is(facts.Prototype) {
		return false
	}
	_, fits, _ := at.assign(first.def(), m.bound)
	return fits
}

// preferBody replaces a chosen prototype by its body. In C++ only "void f(int n = 0);"
// states the default, so only it fits "f()", but the call is of "void f(int n) {}".
func (r overloadPicker) preferBody(chosen *meaning, all []candidate) {
	prototype := chosen.found[0]
	if chosen.reason != ReasonNone || !prototype.def().Is(facts.Prototype) {
		return
	}
	if i := slices.IndexFunc(all, func(c candidate) bool {
		return !c.def().Is(facts.Prototype) && c.def().Is(facts.ReadOnly) == prototype.def().Is(facts.ReadOnly) &&
			sameOwner(c.symbol, prototype.symbol) && r.sameParams(c, prototype)
	}); i >= 0 {
		chosen.found, chosen.signature = all[i:i+1], &prototype
	}
}

// isOtherImplementation reports whether a method implements a generic trait for
// other types than a call's arguments have, so that an unseen implementation is meant. In Rust,
// "impl From<A> for B" is not what "B::from(b)" calls.
func (r overloadPicker) isOtherImplementation(at site, c candidate, bound bool) bool {
	block, ok := c.container()
	if !ok || block.def().Kind != facts.Extension || len(block.def().Bases) == 0 || c.Exprs[block.def().Bases[0]].Op != facts.Apply {
		return false
	}
	params, _, _ := at.assign(c.def(), bound)
	return r.score(at, c, params) < 0
}

// mayOverloadOutside reports whether a function may have overloads that the facts lack.
func (r overloadPicker) mayOverloadOutside(at site, s symbol) bool {
	owner, ok := s.container()
	switch d := s.def(); {
	case at.lang.Overloads < rules.ByArity || d.Is(facts.Constructor) && len(at.lang.Constructors) == 0:
		return false
	case d.For != 0 && !s.lang.SeesOuterSpaces || d.For != 0 && len(d.Params) > 0 && d.Params[0].Flags&facts.Receiver != 0:
		return true // a member that it does not hide may be meant
	case ok && owner.def().Kind == facts.Extension && s.lang.SeesOuterSpaces:
		return true // a member of C#'s extension block is also a static method, which takes the receiver first
	case !ok || owner.def().Kind == facts.Module:
		return r.names.builtin(at.lang, d.Name, wantCall) != nil || (s.Flags|at.Flags)&facts.DynamicNames != 0
	}
	return r.members.ofRoot(at.unit, nil, s.def().Name, wantCall) != nil || slices.ContainsFunc(r.types.ancestors(r.types.selfOf(owner)), func(a *value) bool { return !a.is(object) || a.builtin || a.def().Is(facts.Dynamic) })
}

// An option is an overload whose parameters accept as many arguments as a call has.
type option struct {
	candidate
	params []int
	plain  bool
	score  int
}

// applicable returns the overloads that suit a call's arguments best. If
// firstFit is set it returns the first that suits them at all.
func (r overloadPicker) applicable(at site, all []candidate, bound, firstFit bool) []candidate {
	// If none of the few suits, the answer is among the rejected, and all must be ranked.
	if few := r.notRejected(at, all); len(few) < len(all) && slices.ContainsFunc(few, func(c candidate) bool {
		params, fits, _ := at.assign(c.def(), bound)
		return fits && r.score(at, c, params) != rejected
	}) {
		all = few
	}
	var fitting []option
	for _, c := range all {
		if params, fits, plain := at.assign(c.def(), bound); fits {
			fitting = append(fitting, option{candidate: c, params: params, plain: plain})
		}
	}
	if len(fitting) > 1 && at.lang.Overloads != rules.ByArity {
		for i, o := range fitting {
			fitting[i].score = r.score(at, o.candidate, o.params)
		}
		fitting = r.best(at, fitting, firstFit)
	}
	best := make([]candidate, len(fitting))
	for i, o := range fitting {
		best[i] = o.candidate
	}
	return best
}

// breakTie chooses among overloads that suit a call equally. Those with the
// same parameters are one function: an override, a prototype, a clause or a twin.
func (r overloadPicker) breakTie(at site, m *meaning) {
	first := m.found[0]
	if first.builtin {
		m.found = m.found[:1]
		return
	}
	m.found = slices.DeleteFunc(slices.Clone(m.found), func(c candidate) bool {
		return c.symbol != first.symbol && !sameOwner(c.symbol, first.symbol) && r.sameParams(first, c)
	})
	if at.lang.Overloads == rules.NoOverloads && inSeveralBlocks(m.found) ||
		at.lang.Overloads != rules.ByArity && slices.ContainsFunc(m.found, func(c candidate) bool { return !r.sameParams(first, c) }) {
		m.reason = ReasonSeveral
		return
	}
	m.found = keepBest(m.found, func(c candidate) int { return prefer(!c.def().Is(facts.Prototype)) })
	if r.chooser.settle(at.unit, m); len(m.found) == 1 && at.lang.Overloads == rules.ByArity {
		m.rule = byOverload
	}
}

// sameOwner reports whether two functions may belong to one type or namespace,
// as opposed to a type and its ancestor.
func sameOwner(a, b symbol) bool {
	name := func(s symbol) string {
		if typ := s.extended(); typ != 0 {
			return s.simpleName(typ)
		}
		if owner, ok := s.container(); ok {
			full := surfaceName(owner.def())
			return full[strings.LastIndexByte(full, '.')+1:]
		}
		return ""
	}
	shared := func(s symbol) bool { _, ok := s.spaceAt(s.def().Scope); return ok }
	if shared(a) && shared(b) && a.extended() == 0 && b.extended() == 0 {
		return true
	}
	if name(a) != name(b) || a.builtin != b.builtin {
		return false
	}
	return name(a) == "" || a.extended() != 0 || b.extended() != 0 || a.unit == b.unit && a.def().Scope == b.def().Scope
}

// sameParams reports whether two functions' parameters may have the same types.
func (r overloadPicker) sameParams(a, b candidate) bool {
	return slices.EqualFunc(a.def().Params, b.def().Params, func(p, q facts.Param) bool { return r.sameParam(a, b, p, q) })
}

func (r overloadPicker) sameParam(a, b candidate, p, q facts.Param) bool {
	x, y := a.env.apply(r.exprs.typeOf(a.unit, p.Type)), b.env.apply(r.exprs.typeOf(b.unit, q.Type))
	if x.is(variable) && y.is(variable) && r.types.bound(x) != nil && r.types.bound(y) != nil {
		x, y = r.types.bound(x), r.types.bound(y)
	}
	if x == nil || y == nil || x.is(variable) || y.is(variable) {
		return x.is(variable) == y.is(variable) || x == nil || y == nil
	}
	return x.kind == y.kind && (x.kind != object && x.kind != outside || sameType(x, y) && (!isFinal(x) || !r.types.conflicts(x, y)))
}
