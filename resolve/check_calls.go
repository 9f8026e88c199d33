package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// callCheck finds calls whose arguments, or whose use of the result, the callee rejects.
type callCheck struct{ *inspection }

func (r callCheck) check(i int) {
	l, ref := &r.links.Refs[i], &r.u.Refs[i]
	r.checkAwaited(i)
	call := &r.u.Exprs[ref.Expr]
	if !ref.Kind.IsCall() || call.Op != facts.Call && call.Op != facts.New || l.Status != Resolved && l.Reason != ReasonArity {
		return
	}
	m, at := r.callees.of(r.u, ref.Expr), siteOf(r.u, call)
	if len(m.found) == 0 || m.made || r.callsCompanion(m.found[0].symbol) {
		return
	}
	d, trust := Diagnostic{Code: BadArguments, Site: Site{AtRef, i}, Subject: r.u.Names[ref.Name]}, r.rejects().Arguments
	if !r.declared.hasReceiver(r.u, r.nameIn(ref), 0) || m.rule == byTwin || m.found[0].def().Is(facts.Conditional) || r.isLoose(ref) {
		trust = lower(trust)
	}
	if r.u.lang.UnnamedReceivers && r.nameIn(ref).Op == facts.Name && !m.found[0].def().IsType() {
		trust = rules.Possible
	}
	switch called := cmp.Or(m.constructor, &m.found[0]); {
	case (l.Mismatch || l.Reason == ReasonArity) && (r.mayFitOtherwise(at) || m.rule == byWildcard && r.u.lang.Overloads == rules.ByType && nameCheck(r).mayBeImported(d.Subject)):
	case l.Mismatch || l.Reason == ReasonArity:
		if called.incomplete() == ReasonUnread || r.u.lang.CallsThroughTraits && r.mayCallOtherwise(r.nameIn(ref), m) {
			trust = rules.Possible
		}
		r.report(trust, d, called.symbol, m.found[0].symbol)
	case m.found[0].def().IsType() && m.constructor == nil:
		if !r.constructs(at, m.found[0].symbol) {
			r.report(trust, d, m.found[0].symbol)
		}
	case m.rule == byTwin:
		r.checkTwins(d, at, m)
	case m.signature == nil && isFunction(called.def()) && at.checks(*called) && r.declared.hasReceiver(r.u, r.nameIn(ref), 0):
		r.checkArguments(d.Site, at, m, called.symbol)
	}
	if m.found[0].def().IsType() && r.u.lang.ImplementsWhenMade {
		promiseCheck(r).checkMade(d.Site, m.found[0].symbol)
	}
}

// mayFitOtherwise reports whether a call has arguments, or overloads, that the picker did not see.
func (r callCheck) mayFitOtherwise(at site) bool {
	isMacroCall := func(id facts.ExprID) bool {
		s, ok := r.callees.of(r.u, id).sole()
		return ok && s.def().Kind == facts.Macro && r.u.Exprs[id].Op == facts.Call
	}
	if at.lang.IncludesText && slices.ContainsFunc(at.args, isMacroCall) { // it may expand to several
		return true
	} else if at.name().Op != facts.Name || at.lang.Overloads != rules.ByType {
		return false
	}
	name := r.u.Names[at.name().Name]
	// An inner class's base from outside hides what the scopes around it have.
	for scope := facts.ScopeID(at.name().N); scope > 0; scope = r.u.Scopes[scope].Parent {
		if owner := (symbol{r.u, r.u.Scopes[scope].Owner}); owner.id != facts.NoDef && owner.def().IsType() {
			if self := r.types.selfOf(owner); nameCheck(r).hasNamesake(self, name) {
				break
			} else if !isCapitalised(name) && r.mayHave(self, name) == doubtOutsideBase && owner.def().Container != facts.NoDef {
				return true
			}
		}
	}
	return false
}

// callsCompanion reports whether calling a type may run a static method, as it may Kotlin's "operator fun invoke".
func (r callCheck) callsCompanion(t symbol) bool {
	name := r.u.lang.Protocols["$call"]
	return name != "" && r.u.lang.OuterOverloads && t.def().IsType() &&
		slices.ContainsFunc(r.members.declared(r.u.lang, &value{symbol: t}, name), func(s symbol) bool { return s.def().Is(facts.Static) })
}

// constructs reports whether a type that declares no constructor may take a call's arguments.
func (r callCheck) constructs(at site, t symbol) bool {
	d := t.def()
	if t.builtin || t.lang != r.u.lang || !at.lang.ChecksArity || d.Kind != facts.Class && !d.Is(facts.Record) {
		return true
	}
	var params []facts.Param
	ancestors := r.types.ancestors(&value{symbol: t})
	if len(at.lang.Constructors) == 0 { // they are not inherited
		ancestors = ancestors[:1]
	}
	for _, a := range slices.Backward(ancestors) {
		if d.Is(facts.Record) && a.is(object) && a.builtin || d.Is(facts.Record) && typeName(a) == "NamedTuple" {
			continue
		} else if !a.isOurs() || r.mayDeclare(a.symbol) != "" || r.mayConstruct(a) {
			return true
		}
		params = withFields(params, a.def().Params)
	}
	if !d.Is(facts.Record) && len(params) == 0 && !at.lang.ImplicitConstructor {
		return true
	}
	_, fits, _ := at.assign(&facts.Def{Params: params}, true)
	return fits
}

// mayConstruct reports whether a type has a constructor other than the one that its Params describe.
func (r callCheck) mayConstruct(t *value) bool {
	d := r.read(t.symbol)
	if !d.Is(facts.Record) && (d.Is(facts.Wrapped|facts.Open) || len(d.Params) > 0 || len(d.Annotations) > 0) {
		return true
	}
	names := r.u.lang.Constructors
	if len(names) == 0 {
		names = []string{d.Name}
	}
	return slices.ContainsFunc(names, func(name string) bool { return len(r.members.declared(r.u.lang, t, name)) > 0 })
}

// withFields adds a record's parameters to those of its bases. As in a Python dataclass, one
// that is declared again keeps its place, and those that must be named come last.
func withFields(params, own []facts.Param) []facts.Param {
	for _, p := range own {
		if at := slices.IndexFunc(params, func(q facts.Param) bool { return q.Name == p.Name && p.Name != "" }); at >= 0 {
			params[at].Flags = p.Flags | params[at].Flags&facts.Default
		} else {
			params = append(params, p)
		}
	}
	slices.SortStableFunc(params, func(a, b facts.Param) int { return int(a.Flags&facts.NamedOnly) - int(b.Flags&facts.NamedOnly) })
	return params
}

// checkTwins holds a call to each platform's version of a function that is built with it.
func (r callCheck) checkTwins(d Diagnostic, at site, m *meaning) {
	together, first := r.u.lang.BuiltTogether, m.found[0]
	if together == nil || first.def().Kind != facts.Function {
		return
	}
	for _, path := range r.publishers(spaceKey(first.lang.seed, first.space, first.def().Name)) {
		u := r.unit(path)
		if u == nil {
			continue
		} else if _, ok := together(r.u.Source, u.Source); ok {
			for _, twin := range r.names.appendShared(nil, u, first.space, first.def().Name, wantCall) {
				if _, fits, _ := at.assign(twin.def(), false); !fits && twin.def().Kind == facts.Function && at.checks(twin) {
					r.report(rules.Likely, d, twin.symbol)
				}
			}
		}
	}
}

// checkArguments compares each argument's type with its parameter's.
func (r callCheck) checkArguments(where Site, at site, m *meaning, called symbol) {
	d := called.def()
	if r.rejects().Types == rules.Unchecked || len(at.args) == 0 || at.inexact && len(d.Params) != 1 || called.lang != at.lang {
		return
	}
	// Where there are overloads, the best that was found may not be the one that is meant.
	if at.lang.Overloads == rules.ByType && (r.overloads.mayOverloadOutside(at, called) || r.anyOverloadSuits(at, m, called)) {
		return
	}
	params, _, _ := at.assign(d, m.bound || m.constructor != nil)
	for i, p := range params {
		if p >= 0 && d.Params[p].Flags&(facts.Variadic|facts.Keywords) == 0 && d.Params[p].Type != 0 {
			typeCheck(r).check(where, at.args[i], typed{r.declared.named(called.unit, d.Params[p].Type), called})
		}
	}
}

// anyOverloadSuits reports whether a function has overloads and the picker saw nothing against this one.
func (r callCheck) anyOverloadSuits(at site, m *meaning, called symbol) bool {
	if m.rule != byOverload && m.constructor == nil {
		return false
	}
	params, _, _ := at.assign(called.def(), m.bound || m.constructor != nil)
	return r.overloads.score(at, candidate{symbol: called}, params) >= 0
}

// checkAwaited finds a member that is taken from what an async function returns, as in "name(id).trim()".
func (r callCheck) checkAwaited(i int) {
	ref := &r.u.Refs[i]
	e, name := r.nameIn(ref), r.u.Names[ref.Name]
	if e.Op != facts.Member || ref.Kind == facts.RefMaybe || ref.Kind == facts.RefWrite {
		return
	}
	s, ok := r.pending(e.X)
	if !ok || rules.Listed(r.u.lang.Pending, name) || strings.HasPrefix(name, "__") {
		return
	}
	// Any trait may give a Rust future members, so there only the result's own is proof.
	if r.u.lang.Pending != "" || r.links.Refs[i].Status == Resolved && r.links.Refs[i].Rule == byReceiver {
		r.report(r.rejects().Awaiting, Diagnostic{Code: NotAwaited, Site: Site{AtRef, i}, Subject: s.def().Name}, s)
	}
}
