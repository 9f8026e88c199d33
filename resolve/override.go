package resolve

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// overrides finds, for each method of a file, the nearest method that it
// overrides along each of its type's bases.
func (r *Resolver) overrides(u *unit) (found []Override) {
	if u.lang.Structural {
		return nil
	}
	for i := range u.Defs {
		method, d := symbol{u, facts.DefID(i)}, &u.Defs[i]
		if d.Kind != facts.Method || d.Is(facts.Hidden|facts.Static|facts.Constructor) {
			continue
		}
		for _, base := range r.basesAbove(method) {
			if target := r.overridden(method, base); target != nil && !r.tooDeep {
				if o := (Override{method.id, target[0]}); !slices.Contains(found[max(0, len(found)-maxCandidates):], o) {
					found = append(found, o)
				}
			}
		}
		r.tooDeep = false
	}
	return found
}

// basesAbove returns the bases whose methods a method may override.
func (r *Resolver) basesAbove(method symbol) []*value {
	owner, ok := method.container()
	if ok && owner.def().Kind == facts.Extension && len(owner.def().Bases) > 0 {
		return r.typesOf(owner.unit, owner.def().Bases)
	}
	if typ := method.extended(); typ != 0 {
		if v := r.typeOf(method.unit, typ); v.is(object) && method.lang.Overloads == rules.ByType && method.lang.Namespaces {
			return r.bases(v.symbol)
		}
		return nil
	}
	if !ok || len(owner.def().Bases) == 0 && !owner.def().Is(facts.Open) {
		return nil
	}
	return r.bases(owner)
}

func (r *Resolver) overridden(method symbol, base *value) []Target {
	if !base.is(object) {
		return nil
	}
	for _, ancestor := range r.ancestors(base) {
		for _, c := range r.instantiate(method.unit, r.declared(method.lang, ancestor, method.def().Name), base, base, ancestor) {
			d := c.def()
			if c.symbol == method || d.Kind != facts.Method || d.Visibility == facts.Private && c.lang.Sees == nil {
				continue
			}
			if method.lang.Overloads != rules.ByType || !method.lang.Namespaces || r.sameParams(candidate{symbol: method}, c) {
				return c.target()
			}
		}
	}
	return nil
}

// symbolAt finds a target's definition.
func (r *Resolver) symbolAt(t Target) (symbol, bool) {
	if u := r.start(t.Path); u != nil {
		for i := range u.Defs {
			if u.Key(facts.DefID(i)) == t.Def {
				return symbol{u, facts.DefID(i)}, true
			}
		}
	}
	return symbol{}, false
}

// Implementers returns, in a language where a type implements an interface by
// having its methods, the types that implement an interface, or the methods
// that implement one of its methods. Any change to a snapshot can alter the
// answer, so it is not among the links.
func (r *Resolver) Implementers(t Target) []Target { return r.structural(t, true) }

// Implemented is the reverse of Implementers: the interfaces that a type
// implements, or the interface methods that a method does.
func (r *Resolver) Implemented(t Target) []Target { return r.structural(t, false) }

func (r *Resolver) structural(t Target, downward bool) (found []Target) {
	s, ok := r.symbolAt(t)
	if !ok || !s.lang.Structural {
		return nil
	}
	own, names := r.ownerOf(s), []string{s.def().Name}
	if !own.is(object) || (own.def().Kind == facts.Interface) != downward {
		return nil
	}
	isType := s.def().IsType()
	if isType {
		names = r.methodNames(own, downward)
	}
	for _, name := range names {
		for _, path := range r.publishers(methodKey(s.lang.seed, name)) {
			u := r.unit(path)
			if u == nil {
				continue
			}
			for method := range r.named(u, name).defs() {
				other := r.ownerOf(method)
				if method.def().Kind != facts.Method || !other.is(object) || (other.def().Kind == facts.Interface) == downward {
					continue
				}
				if downward && r.satisfies(other, own) || !downward && r.satisfies(own, other) {
					if isType {
						method = other.symbol
					}
					found = append(found, method.target()...)
				}
				r.tooDeep = false
			}
		}
	}
	slices.SortFunc(found, func(a, b Target) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Def, b.Def)) })
	return slices.Compact(found)
}

// ownerOf returns an object of a type, or of the type that a method belongs to.
func (r *Resolver) ownerOf(s symbol) *value {
	switch owner, ok := s.container(); {
	case s.def().IsType() || s.def().For != 0:
		return r.selfOf(s)
	case ok:
		return r.selfOf(owner)
	}
	return nil
}

// methodNames lists an interface's methods, or those of another type that the files near it declare.
func (r *Resolver) methodNames(t *value, isInterface bool) (names []string) {
	for _, ancestor := range r.ancestors(t) {
		if !ancestor.is(object) || ancestor.builtin {
			continue
		}
		for _, method := range r.abstractMethods(ancestor.symbol) {
			names = append(names, method.def().Name)
		}
		if isInterface {
			continue
		}
		for _, path := range r.publishers(attachedKey(t.lang, ancestor.space, ancestor.def().Name, "")) {
			if u := r.unit(path); u != nil {
				for i := range u.Defs {
					if d := &u.Defs[i]; d.Owner == ancestor.def().Name {
						names = append(names, d.Name)
					}
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// satisfies reports whether a type has every known method of an interface, with the same types.
func (r *Resolver) satisfies(t, wanted *value) bool {
	for _, ancestor := range r.ancestors(wanted) {
		if !ancestor.is(object) {
			continue
		}
		for _, method := range r.abstractMethods(ancestor.symbol) {
			m := r.member(method.unit, t, method.def().Name, wantCall)
			if m.reason == ReasonExternalBase {
				continue
			}
			if !m.hit() || len(m.found) == 0 || !isFunction(m.found[0].def()) || !r.sameParams(m.found[0], candidate{symbol: method}) {
				return false
			}
			got, want := r.defValue(m.found[0].symbol), r.defValue(method)
			if (m.found[0].def().Type == 0) != (method.def().Type == 0) || r.conflicts(compound(tuple, []*value{got}), compound(tuple, []*value{want})) {
				return false
			}
		}
	}
	return true
}
