package resolve

import (
	"cmp"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// inherited searches a list of v's ancestors. It returns nil if none has the name.
func (r memberFinder) inherited(s *search, from *unit, self, v *value, ancestors []*value, name string, w want) *meaning {
	var found []candidate
	var fallback *meaning
	for _, ancestor := range ancestors {
		own := r.declaredOnce(from, from.lang, ancestor, name)
		if len(own) == 0 {
			s.doubt(r.openness(ancestor, v))
			continue
		}
		m := r.chooser.choose(from, r.instantiate(from, own, self, v, ancestor), w, byReceiver)
		switch {
		case !m.hit():
			s.try(m)
		case len(m.found) == 0:
			return m
		case isFunction(m.found[0].def()) && from.lang.Overloads == rules.ByType:
			found = append(found, m.found...) // a base's overloads compete with the type's own
		case len(found) > 0:
		case from.lang.ExtensionsLast && m.found[0].isExtension():
			fallback = cmp.Or(fallback, m)
		case m.found[0].def().Is(facts.Assigned) && m.found[0].def().Type == 0:
			fallback = cmp.Or(fallback, m) // "self.x = 1" may set what an ancestor declares
		default:
			return reachedThrough(v, m)
		}
	}
	if len(found) > 0 {
		return reachedThrough(v, &meaning{found: found, rule: byReceiver})
	}
	return reachedThrough(v, fallback)
}

func reachedThrough(v *value, m *meaning) *meaning {
	if m == nil {
		return nil
	}
	if v.level > 0 {
		return m.by(byQualifier)
	}
	bound := *m
	bound.bound = true
	return &bound
}

// instantiate gives an ancestor's members the type arguments that they have in v.
func (r memberFinder) instantiate(from *unit, members []symbol, self, v, ancestor *value) []candidate {
	ancestor = r.types.env(v, nil).apply(ancestor)
	e := r.types.env(ancestor, (*env)(nil).bind(selfVariable, self.shift(-1)))
	found := make([]candidate, 0, len(members))
	for _, s := range members {
		c, d := candidate{s, e}, s.def()
		if from.lang.StaticApart && !s.builtin && isOnOtherSide(d, v, ancestor) || from.lang.StrictStatics && isKept(d, v, ancestor) {
			continue
		}
		// Rust's "impl Id<User>" gives Id<Order> nothing.
		if typ := s.extended(); typ != 0 && s.Exprs[typ].Op == facts.Apply {
			pattern := r.exprs.typeOf(s.unit, typ)
			if (len(members) > 1 || ancestor.is(object) && ancestor.builtin) && r.types.conflicts(pattern, ancestor) {
				continue
			}
			c.env = r.types.unify(e, pattern, ancestor, 0)
		}
		found = append(found, c)
	}
	return keepBest(found, func(c candidate) int {
		// A type's own member hides one that an extension or a trait gives it.
		block, ok := c.container()
		return prefer(!ok || block.def().Kind != facts.Extension || from.lang.Ambient || len(r.read(block).Bases) == 0)
	})
}

// isOnOtherSide reports whether a member is static and reached through an instance, or the
// reverse. Ruby's "extend M" puts M's instance methods on the class: that ancestor has level 1.
func isOnOtherSide(d *facts.Def, v, ancestor *value) bool {
	if d.IsType() || d.Kind == facts.Module || d.Is(facts.Constructor|facts.EitherSide) || d.Kind == facts.Constant && !d.Is(facts.Static) {
		return false
	}
	return v.level < ancestor.level || d.Is(facts.Static) != (min(v.level, 1) > ancestor.level)
}

// openness says why an ancestor of v may have members that the facts lack.
func (r memberFinder) openness(ancestor, v *value) Reason {
	switch {
	case ancestor == nil:
		return ReasonDynamic
	case ancestor.kind != object || ancestor.builtin:
		if ancestor.symbol == v.symbol || isFinal(ancestor) && !ancestor.lang.isUntyped() { // Python's str has more than the prelude says
			return ReasonNone
		}
		return ReasonExternalBase
	case ancestor.def().Is(facts.Dynamic):
		return ReasonDynamic
	case ancestor.incomplete() == ReasonUnread:
		return ReasonUnread
	}
	return ReasonNone
}

// declared returns a type's own members of one name, those attached to it included.
func (r memberFinder) declared(lang *language, t *value, name string) []symbol {
	if t.is(outside) && t.name != "" {
		return r.attached(lang, t, name)
	}
	if !t.is(object) {
		return nil
	}
	return ask(&r.memo, question{topic: askMembers, unit: t.unit, id: int32(t.id), name: name}, func() (members []symbol) {
		for _, part := range r.types.parts(t.symbol) {
			scope := r.read(part).Members
			for s := range r.named(part.unit, name).defs() {
				if scope != 0 && s.def().Scope == scope {
					members = append(members, s)
				}
			}
			for _, s := range r.otherwiseCased(part.unit, name) {
				if scope != 0 && s.def().Scope == scope {
					members = append(members, s)
				}
			}
		}
		return append(members, r.attached(t.lang, t, name)...)
	})
}

// attached returns the members declared for a type outside it. With no name, it
// returns the blocks that give the type more bases; with no type, what extends every type.
func (r memberFinder) attached(lang *language, t *value, name string) (found []symbol) {
	if !lang.Attaches || lang.AttachesLocally && (!t.is(object) || t.builtin || t.def().Scope != 0) || strings.HasPrefix(name, "$") {
		return nil
	}
	space := ""
	if t.is(object) {
		space = t.space
	}
	key := attachedKey(lang, space, attachedName(t), name)
	for _, path := range r.publishers(key) {
		if lang.Reopens && name == "" && len(found) > maxAncestors {
			break // every file that opens the type would depend on every other, for bases that are never searched
		}
		found = r.attachedIn(found, path, key, lang, t, name)
	}
	return found
}

// attachedIn appends what one file attaches to a type under a key.
func (r memberFinder) attachedIn(found []symbol, path string, key Key, lang *language, t *value, name string) []symbol {
	u := r.unit(path)
	if u == nil {
		return found
	}
	typeName, defined := attachedName(t), name
	if lang.Reopens && name == "" { // Ruby's "include M" in a reopened class is kept as a block with no name
		r.touch(u, anonymousName)
	} else if name == "" {
		defined = typeName
	}
	for s := range r.named(u, defined).defs() {
		if own, ok := s.attachedKey(); !ok || own != key {
			continue
		}
		if block, ok := s.container(); ok {
			r.read(block)
		}
		if t == nil || lang.AttachesLocally || typeName == functionType || sameType(r.exprs.typeOf(u, s.extended()), t) {
			found = append(found, s)
		}
	}
	return found
}

// attachedName returns the simple name under which members are attached to a type.
func attachedName(t *value) string {
	switch {
	case t == nil:
		return anyType
	case t.is(object):
		return t.def().Name
	}
	return t.name[strings.LastIndexByte(t.name, '.')+1:]
}

// isKept reports whether a member is a static method of a mixin or an interface above v, such as Ruby's "def self.included".
func isKept(d *facts.Def, v, ancestor *value) bool {
	return d.Kind == facts.Method && d.Is(facts.Static) && !d.Is(facts.EitherSide) && ancestor.isOurs() && ancestor.symbol != v.symbol &&
		(ancestor.def().Kind == facts.Module || ancestor.def().Kind == facts.Interface)
}
