package resolve

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// typeFinder knows a type's parts, ancestors and type arguments.
type typeFinder struct{ *solver }

// parts returns every declaration of a type that may have several, in a fixed order: C#'s
// partial classes, or TypeScript's merged interfaces. The first stands for the type.
func (r typeFinder) parts(s symbol) []symbol {
	d := r.read(s)
	if !d.Is(facts.Open) {
		return []symbol{s}
	}
	parts := ask(&r.memo, question{topic: askParts, unit: s.unit, id: int32(s.id)}, func() []symbol {
		parts := slices.DeleteFunc(r.namesakes(s), func(other symbol) bool {
			// C#'s Task and Task<T> are two types.
			sameArity := other.lang.Overloads != rules.ByType || len(other.def().TypeParams) == len(d.TypeParams)
			return !isOpening(other.def()) || !sameArity
		})
		if s.lang.ErasesTypes { // of a class and the interfaces that merge with it, the class is what runs
			isErased := func(s symbol) int { return prefer(s.def().Kind == facts.Interface || s.def().Kind == facts.Module) }
			slices.SortStableFunc(parts, func(a, b symbol) int { return isErased(a) - isErased(b) })
		}
		// Ruby's other openings are not parts. Their members are attached, so that one more re-links little.
		if s.lang.Reopens && len(parts) > 0 {
			return []symbol{slices.MinFunc(parts, func(a, b symbol) int { return remoteness(a.Path, d.Name) - remoteness(b.Path, d.Name) })}
		}
		if !slices.Contains(parts, s) {
			return nil
		}
		return parts
	})
	if len(parts) == 0 {
		return []symbol{s}
	}
	return parts
}

// namesakes returns the definitions that share a definition's name and place, in any file.
func (r typeFinder) namesakes(s symbol) (all []symbol) {
	d := s.def()
	if typ := s.extended(); typ != 0 {
		return slices.Clone(r.members.declaredOnce(nil, s.lang, r.exprs.typeOf(s.unit, typ), d.Name))
	}
	if space, ok := s.sharedSpace(); ok {
		var paths []string
		if s.lang.Reopens {
			paths = r.home(s, space)
		} else {
			paths = r.projects.joinedTo(s.unit, r.publishers(spaceKey(s.lang.seed, space, d.Name)))
		}
		for _, path := range paths {
			if u := r.unit(path); u != nil {
				for _, c := range r.names.appendShared(nil, u, space, d.Name, wantType) {
					all = append(all, c.symbol)
				}
			}
		}
		return all
	}
	if owner, ok := s.container(); ok && owner.def().IsType() {
		return slices.Clone(r.members.declared(s.lang, &value{symbol: owner}, d.Name))
	}
	for _, c := range r.named(s.unit, d.Name).in(d.Scope, wantAny, 0) {
		all = append(all, c.symbol)
	}
	return all
}

// selfOf returns the object that a type's own code works on: its type
// parameters are its arguments.
func (r typeFinder) selfOf(s symbol) *value {
	d := r.read(s)
	if d.For != 0 && !d.IsType() {
		return r.exprs.typeOf(s.unit, d.For)
	}
	v := &value{symbol: r.parts(s)[0]}
	if len(d.TypeParams) == 0 {
		return v
	}
	return v.with(r.exprs.typesOf(s.unit, d.TypeParams), nil)
}

// env adds to e the type arguments of an object.
func (r typeFinder) env(v *value, e *env) *env {
	if !v.is(object) || len(v.args) == 0 {
		return e
	}
	for _, part := range r.parts(v.symbol) {
		e = r.bindAll(e, part, v.args)
	}
	return e
}

func (r typeFinder) bindAll(e *env, generic symbol, args []*value) *env {
	for i, param := range generic.def().TypeParams {
		if i < len(args) {
			e = e.bind(r.exprs.typeOf(generic.unit, param), args[i])
		}
	}
	return e
}

// bound returns the most that is known of a type variable's values.
func (r typeFinder) bound(v *value) *value {
	switch {
	case !v.is(variable):
		return nil
	case v.expr == 0:
		return v.result.shift(v.level)
	}
	e := &v.Exprs[v.expr]
	return r.exprs.typeOf(v.unit, cmp.Or(e.X, e.Y)).shift(v.level)
}

// concrete replaces a variable by its bound.
func (r typeFinder) concrete(v *value) *value {
	for i := 0; v.is(variable) && i < maxWrappers; i++ {
		v = r.bound(v)
	}
	return v
}

// builtinObject returns an object of a prelude type, or nil if there is no such type.
func (r typeFinder) builtinObject(lang *language, name string, args ...*value) *value {
	for s := range r.named(r.prelude(lang), name).defs() {
		if s.def().Scope == 0 && s.def().Kind == facts.Class {
			return (&value{symbol: s}).with(args, nil)
		}
	}
	return nil
}

// narrow returns what v is, given that it is of type t, or that it is not.
func (r typeFinder) narrow(v, t *value, negated bool) *value {
	if t.is(tuple) { // isinstance(x, (A, B))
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
		return compound(both, []*value{t, v}) // an unrelated interface: it is still what it was, too
	}
	return t
}

// conflicts reports whether two uses of one generic type have different known arguments.
func (r typeFinder) conflicts(a, b *value) bool {
	if a == nil || b == nil {
		return false
	}
	for i := range min(len(a.args), len(b.args)) {
		if x, y := a.args[i], b.args[i]; x.is(object) && y.is(object) && (x.symbol != y.symbol || r.conflicts(x, y)) {
			return true
		}
	}
	return false
}

func sameType(a, b *value) bool {
	return a != nil && b != nil && a.kind == b.kind && a.symbol == b.symbol && a.name == b.name
}

// abstractMethods lists the methods that a type itself declares and leaves to subtypes.
func (r typeFinder) abstractMethods(t symbol) []symbol {
	return ask(&r.memo, question{topic: askList, unit: t.unit, id: int32(t.id), name: "methods"}, func() []symbol {
		return slices.DeleteFunc(slices.Clone(r.abstractMembers(t)), func(m symbol) bool { return m.def().Kind != facts.Method })
	})
}

func (r typeFinder) abstractMembers(t symbol) []symbol {
	return r.list(t, membersPrefix, func(d *facts.Def) bool { return d.Is(facts.Abstract) })
}

// fields lists a type's own fields, or an enum's variants.
func (r typeFinder) fields(t symbol) []symbol { return r.list(t, partsPrefix, isPart) }

func isPart(d *facts.Def) bool { return d.Kind == facts.Field || d.Is(facts.Variant) }

// list returns those of a type's members that surface digests under a prefix.
func (r typeFinder) list(t symbol, prefix string, belongs func(*facts.Def) bool) []symbol {
	return ask(&r.memo, question{topic: askList, unit: t.unit, id: int32(t.id), name: prefix}, func() (members []symbol) {
		d := r.read(t)
		r.touch(t.unit, prefix+surfaceName(d))
		for id := t.id + 1; int(id) < len(t.Defs) && t.Defs[id].Container >= t.id; id++ {
			if m := (symbol{t.unit, id}); m.def().Scope == d.Members && d.Members != 0 && belongs(m.def()) {
				r.read(m)
				members = append(members, m)
			}
		}
		return members
	})
}
