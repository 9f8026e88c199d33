package resolve

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/prelude"
	"example.com/graph/resolve/internal/rules"
)

// How well an argument suits a parameter. Subtypes and conversions score a
// little less for each step.
const (
	rejected  = -1
	unlikely  = 0   // two types from outside, with different names
	undecided = 10  // one of the types is not known
	anything  = 20  // the parameter takes any type
	converted = 60  // by an implicit conversion
	identical = 200 // the same type
)

// applicable returns the overloads that suit a call's arguments best. If
// firstFit is set it returns the first that suits them at all.
func (r *Resolver) applicable(at site, options []candidate, bound, firstFit bool) []candidate {
	type option struct {
		candidate
		params []int
		plain  bool
	}
	var fitting []option
	for _, c := range options {
		if params, fits, plain := at.assign(c.def(), bound); fits {
			fitting = append(fitting, option{c, params, plain})
		}
	}
	if len(fitting) > 1 && at.lang.Overloads != rules.ByArity {
		fitting = keepBest(fitting, func(o option) int {
			total := r.score(at, o.candidate, o.params)
			if total < 0 {
				return total
			}
			if firstFit {
				return 0
			}
			return 2*total + prefer(o.plain)
		})
	}
	best := make([]candidate, len(fitting))
	for i, o := range fitting {
		best[i] = o.candidate
	}
	return best
}

// score adds up how well the arguments suit the parameters that they were assigned.
func (r *Resolver) score(at site, c candidate, params []int) int {
	total := 0
	for i, p := range params {
		if p < 0 {
			continue
		}
		param, arg := &c.def().Params[p], r.argument(at, i)
		typ := c.env.apply(r.typeOf(c.unit, param.Type))
		score := r.suits(at.unit, arg, typ, 0)
		if score == rejected && param.Flags&facts.Variadic != 0 { // the whole array may be passed
			score = r.suits(at.unit, r.valueOf(r.member(at.unit, arg, "$elem", wantValue)), typ, 0)
		}
		if score == rejected {
			return rejected
		}
		total += score
	}
	return total
}

// argument returns an argument's value as far as it is known before the overload is.
func (r *Resolver) argument(at site, i int) *value {
	if e := &at.Exprs[at.args[i]]; e.Op == facts.Call && e.Y != 0 {
		if result := r.invocation(at.unit, at.args[i]).result; result.is(object) {
			return result
		}
		return nil
	}
	return r.eval(at.unit, at.args[i])
}

// suits scores an argument for a parameter.
func (r *Resolver) suits(from *unit, arg, param *value, depth int) int {
	lang := from.lang
	if param.is(variable) && param.expr != 0 {
		if arg.is(variable) && arg.expr == param.expr && arg.unit == param.unit {
			return identical
		}
		if bound := r.concrete(param); bound != nil && depth < maxWrappers {
			return min(r.suits(from, arg, bound, depth+1), converted-1)
		}
		return pick(arg == nil || arg == opaque, undecided, anything)
	}
	wasVariable := arg.is(variable)
	arg, param = r.concrete(arg), r.concrete(param)
	isRoot := param.is(object) && param.builtin && param.def().Name == lang.Root
	switch {
	case param == nil || depth > maxWrappers:
		return undecided
	case arg == nil && wasVariable:
		return pick(isRoot, anything, unlikely)
	case arg == nil || arg.is(outside) && arg.name == "" || arg.is(standard) || arg.is(module):
		return undecided
	case param.is(union):
		return r.bestOf(param.args, func(p *value) int { return r.suits(from, arg, p, depth+1) })
	case arg.is(union) || arg.is(both):
		return r.bestOf(arg.args, func(a *value) int { return r.suits(from, a, param, depth+1) })
	case arg.is(lambda) || arg.is(function):
		return r.suitsFunction(from, arg, param)
	case isRoot:
		return anything
	case arg.is(null):
		return pick(isFinal(param) && lang.Converts[param.def().Name] != "", rejected, undecided)
	case param.is(lambda):
		return pick(r.asFunction(from, arg) != nil, converted, pick(arg.is(object), rejected, unlikely))
	case arg.is(tuple) || param.is(tuple) || param.is(both):
		return undecided
	}
	if arg.level > 0 && param.level == 0 {
		return unlikely
	}
	if n := r.distance(arg, param); n >= 0 {
		if seen := r.as(arg, param); param.is(object) && isFinal(param) && len(param.args) == 1 && seen != nil && len(seen.args) == 1 {
			return r.suits(from, seen.args[0], param.args[0], depth+1) // arrays
		} else if r.conflicts(seen, param) {
			return converted
		}
		return identical - min(n, identical-converted-1)
	}
	if arg.is(object) && arg.builtin && param.is(object) && param.builtin {
		if n := slices.Index(strings.Fields(lang.Converts[arg.def().Name]), param.def().Name); n >= 0 {
			return converted - n
		}
	}
	if lang.Overloads == rules.Signatures && (!isFinal(arg) || !isFinal(param)) && !isFinal(param) {
		return undecided // types may match by their shape
	}
	// An outside type cannot extend one from the repository, nor any a final one.
	inside := func(v *value) bool { return v.is(object) && !v.builtin }
	if isFinal(arg) && (param.is(object) || lang.Converts[arg.def().Name] != "") || isFinal(param) || inside(param) ||
		inside(arg) && !slices.ContainsFunc(r.ancestors(arg), func(a *value) bool { return !inside(a) }) {
		return rejected
	}
	return unlikely
}

func (r *Resolver) suitsFunction(from *unit, arg, param *value) int {
	wanted := r.asFunction(from, param)
	switch {
	case wanted == nil && param.is(object) && (!param.builtin || isFinal(param) || param.def().Members != 0):
		return rejected
	case wanted == nil:
		return undecided
	case arg.is(lambda) && arg.name != anyArity && from.lang.Overloads == rules.ByType && len(arg.args) != len(wanted.args)-prefer(wanted.name == withReceiver):
		return rejected
	}
	return converted
}

func (r *Resolver) bestOf(values []*value, score func(*value) int) int {
	best := rejected
	for _, v := range values {
		best = max(best, score(v))
	}
	return best
}

func isFinal(v *value) bool { return v.is(object) && v.builtin && v.def().Is(prelude.Final) }

func pick(yes bool, a, b int) int {
	if yes {
		return a
	}
	return b
}

// breakTie chooses among overloads that suit a call equally. Those with the
// same parameters are one function: an override, a prototype, a clause or a twin.
func (r *Resolver) breakTie(at site, m *meaning) {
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
	if r.settle(at.unit, m); len(m.found) == 1 && at.lang.Overloads == rules.ByArity {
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
func (r *Resolver) sameParams(a, b candidate) bool {
	return slices.EqualFunc(a.def().Params, b.def().Params, func(p, q facts.Param) bool {
		x, y := a.env.apply(r.typeOf(a.unit, p.Type)), b.env.apply(r.typeOf(b.unit, q.Type))
		if x == nil || y == nil || x.is(variable) || y.is(variable) {
			return x.is(variable) == y.is(variable) || x == nil || y == nil
		}
		return x.kind == y.kind && (x.kind != object && x.kind != outside || sameType(x, y) && (!isFinal(x) || !r.conflicts(x, y)))
	})
}
