package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// parts returns every declaration of a type that may have several, in a fixed
// order. The first stands for the type.
func (r *Resolver) parts(s symbol) []symbol {
	d := r.read(s)
	if !d.Is(facts.Open) {
		return []symbol{s}
	}
	parts := ask(&r.memo, question{topic: askParts, unit: s.unit, id: int32(s.id)}, func() (parts []symbol) {
		var all []candidate
		if typ := s.extended(); typ != 0 {
			for _, member := range r.declared(s.lang, r.typeOf(s.unit, typ), d.Name) {
				all = append(all, candidate{symbol: member})
			}
		} else if space, ok := s.sharedSpace(); ok {
			paths := r.publishers(spaceKey(s.lang.seed, space, d.Name))
			if s.lang.Reopens && len(paths) > 0 {
				paths = []string{slices.MinFunc(paths, func(a, b string) int { return remoteness(a, d.Name) - remoteness(b, d.Name) })}
			}
			for _, path := range paths {
				if u := r.unit(path); u != nil {
					all = r.appendShared(all, u, space, d.Name, wantType)
				}
			}
		} else if owner, ok := s.container(); ok && owner.def().IsType() {
			for _, member := range r.declared(s.lang, &value{symbol: owner}, d.Name) {
				all = append(all, candidate{symbol: member})
			}
		} else {
			for other := range r.named(s.unit, d.Name).defs() {
				if other.def().Scope == d.Scope {
					all = append(all, candidate{symbol: other})
				}
			}
		}
		for _, c := range all {
			if c.def().Is(facts.Open) && c.def().IsType() && (c.lang.Overloads != rules.ByType || len(c.def().TypeParams) == len(d.TypeParams)) {
				parts = append(parts, c.symbol)
			}
		}
		return parts
	})
	if s.lang.Reopens && len(parts) > 0 {
		return []symbol{slices.MinFunc(parts, func(a, b symbol) int { return remoteness(a.Path, d.Name) - remoteness(b.Path, d.Name) })}
	}
	if !slices.Contains(parts, s) {
		return []symbol{s}
	}
	return parts
}

// remoteness ranks the files that open a type: the one named after it is its home, or else the shortest path.
func remoteness(path, name string) int {
	const stranger = 1 << 16
	return len(path) + stranger*prefer(!strings.EqualFold(strings.ReplaceAll(rules.Stem(path), "_", ""), name))
}

// selfOf returns the object that a type's own code works on: its type
// parameters are its arguments.
func (r *Resolver) selfOf(s symbol) *value {
	d := r.read(s)
	if d.For != 0 && !d.IsType() {
		return r.typeOf(s.unit, d.For)
	}
	v := &value{symbol: r.parts(s)[0]}
	if len(d.TypeParams) == 0 {
		return v
	}
	return v.with(r.typesOf(s.unit, d.TypeParams), nil)
}

// typeEnv adds to e the type arguments of an object.
func (r *Resolver) typeEnv(v *value, e *env) *env {
	if !v.is(object) || len(v.args) == 0 {
		return e
	}
	for _, part := range r.parts(v.symbol) {
		e = r.bindAll(e, part, v.args)
	}
	return e
}

func (r *Resolver) bindAll(e *env, generic symbol, args []*value) *env {
	for i, param := range generic.def().TypeParams {
		if i < len(args) {
			e = e.bind(r.typeOf(generic.unit, param), args[i])
		}
	}
	return e
}

// bound returns the most that is known of a type variable's values.
func (r *Resolver) bound(v *value) *value {
	switch {
	case !v.is(variable):
		return nil
	case v.expr == 0:
		return v.result.shift(v.level)
	}
	e := &v.Exprs[v.expr]
	return r.typeOf(v.unit, cmp.Or(e.X, e.Y)).shift(v.level)
}

// concrete replaces a variable by its bound.
func (r *Resolver) concrete(v *value) *value {
	for i := 0; v.is(variable) && i < maxWrappers; i++ {
		v = r.bound(v)
	}
	return v
}

// builtinObject returns an object of a prelude type, or nil if there is no such type.
func (r *Resolver) builtinObject(lang *language, name string, args ...*value) *value {
	for s := range r.named(r.prelude(lang), name).defs() {
		if s.def().Scope == 0 && s.def().Kind == facts.Class {
			return (&value{symbol: s}).with(args, nil)
		}
	}
	return nil
}

// maxAncestors bounds the ancestors searched for a member.
const maxAncestors = 96

// ancestors lists an object's type and all that it inherits from, in the order
// in which they are searched, and in terms of the type's own parameters. A nil
// entry is a base that is not known.
func (r *Resolver) ancestors(v *value) []*value {
	if !v.is(object) {
		return r.linearize(v, nil)
	}
	list := ask(&r.memo, question{topic: askAncestors, unit: v.unit, id: int32(v.id)}, func() []*value {
		return r.linearize(r.selfOf(v.symbol), r.bases(v.symbol))
	})
	if list == nil {
		return []*value{v}
	}
	return list
}

// bases returns the direct bases of a type, with those that extensions give it.
func (r *Resolver) bases(s symbol) (bases []*value) {
	self := r.selfOf(s)
	add := func(block symbol, e *env) {
		for _, id := range r.read(block).Bases {
			base := r.concrete(e.apply(r.typeOf(block.unit, id)))
			switch {
			case base.is(both):
				bases = append(bases, base.args...)
			case base.is(function) && base.meaning.found[0].def().Members != 0:
				bases = append(bases, &value{symbol: base.meaning.found[0].symbol})
			case base.is(standard):
				bases = append(bases, &value{kind: outside, name: base.name})
			default:
				bases = append(bases, base)
			}
		}
	}
	for _, part := range r.parts(s) {
		if part == s || self == nil {
			add(part, nil)
		} else {
			add(part, r.bindAll(nil, part, self.args))
		}
	}
	if !s.lang.AttachesLocally {
		for _, block := range r.attached(s.lang, self, "") {
			add(block, r.unify(nil, r.typeOf(block.unit, block.def().For), self, 0))
		}
	}
	return bases
}

func (r *Resolver) linearize(self *value, bases []*value) []*value {
	list := []*value{self}
	if len(bases) == 0 || !self.is(object) {
		return list
	}
	order := self.lang.Order
	depths := map[*value]int{}
	for _, base := range bases {
		e := r.typeEnv(base, nil)
		for i, ancestor := range r.ancestors(base) {
			if i == 0 {
				ancestor = base
			} else if ancestor = e.apply(ancestor); base.is(object) {
				ancestor = ancestor.shift(base.level)
			}
			at := slices.IndexFunc(list, func(known *value) bool {
				return known == ancestor || sameType(known, ancestor) && known.level == ancestor.level
			})
			if at > 0 && (order == rules.SharedLast || order == rules.Shallowest && i == 0) {
				list = slices.Delete(list, at, at+1)
			} else if at >= 0 {
				continue
			}
			if len(list) == maxAncestors {
				return append(list, nil)
			}
			list, depths[ancestor] = append(list, ancestor), min(i, 1)
		}
	}
	rank := func(v *value) int {
		if order == rules.Shallowest {
			return depths[v]
		}
		return prefer(order == rules.ClassesFirst && v.is(object) && (v.builtin || v.def().Kind == facts.Interface))
	}
	slices.SortStableFunc(list[1:], func(a, b *value) int { return rank(a) - rank(b) })
	return list
}

// distance returns how far among an object's ancestors a type is, or -1.
func (r *Resolver) distance(v, base *value) int {
	if v = r.concrete(v); v.is(both) {
		for _, part := range v.args {
			if n := r.distance(part, base); n >= 0 {
				return n
			}
		}
	}
	if !v.is(object) && !v.is(outside) {
		return -1
	}
	return slices.IndexFunc(r.ancestors(v), func(ancestor *value) bool { return sameType(ancestor, base) })
}

// as returns an object seen as one of its ancestors, with that ancestor's arguments.
func (r *Resolver) as(v, base *value) *value {
	v = r.concrete(v)
	if sameType(v, base) {
		return v
	}
	if n := r.distance(v, base); n > 0 && v.is(object) {
		return r.typeEnv(v, nil).apply(r.ancestors(v)[n])
	}
	return nil
}

// narrow returns what v is, given that it is of type t, or that it is not.
func (r *Resolver) narrow(v, t *value, negated bool) *value {
	if t.is(tuple) {
		t = join(t.args...)
	}
	if t == nil || t.is(null) {
		return v
	}
	isOne := func(v *value) bool {
		if t.is(union) {
			return slices.ContainsFunc(t.args, func(t *value) bool { return r.distance(v, t) >= 0 })
		}
		return r.distance(v, t) >= 0
	}
	if v.is(union) {
		if kept := slices.DeleteFunc(slices.Clone(v.args), func(v *value) bool { return isOne(v) == negated }); len(kept) > 0 {
			return join(kept...)
		}
	}
	switch known := r.concrete(v); {
	case negated || v != nil && isOne(v):
		return v
	case known.is(object) && !known.builtin && !t.is(union) && r.distance(t, known) < 0:
		return compound(both, []*value{t, v})
	}
	return t
}

// unify adds to e what an actual value says of the variables in a pattern.
func (r *Resolver) unify(e *env, pattern, actual *value, depth int) *env {
	if pattern == nil || !pattern.generic || actual == nil || actual.is(null) || depth > maxWrappers {
		return e
	}
	switch pattern.kind {
	case variable:
		if pattern.expr != 0 && e.get(pattern) == nil && (pattern.level == 0 || actual.kind != object || actual.level > 0) {
			e = e.bind(pattern, actual.shift(-pattern.level))
		}
		return e
	case union, both:
		before := e
		for _, bare := range [...]bool{false, true} {
			for _, alternative := range pattern.args {
				if alternative.is(variable) == bare && e == before {
					e = r.unify(e, alternative, actual, depth+1)
				}
			}
		}
		return e
	case lambda:
		if actual = r.asFunction(pattern.unit, actual); actual != nil && pattern.result != nil && pattern.result.generic {
			e = r.unify(e, pattern.result, r.resultOf(actual), depth+1)
		}
	case object, outside:
		switch seen := r.as(actual, pattern); {
		case seen != nil:
			actual = seen
		case pattern.kind == outside:
			return e
		case actual.is(lambda) || actual.is(function):
			return r.unify(e, r.asFunction(pattern.unit, pattern), actual, depth+1)
		case pattern.builtin && len(pattern.args) == 1 && r.member(pattern.unit, pattern, "$elem", wantValue).hit():
			return r.unify(e, pattern.args[0], r.valueOf(r.member(pattern.unit, actual, "$elem", wantValue)), depth+1)
		default:
			return e
		}
	case tuple:
		if !actual.is(tuple) {
			return e
		}
	}
	if actual != nil {
		for i := range min(len(pattern.args), len(actual.args)) {
			e = r.unify(e, pattern.args[i], actual.args[i], depth+1)
		}
	}
	return e
}
