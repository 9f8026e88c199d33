package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// member finds a member of a value, for code in from.
func (r *Resolver) member(from *unit, v *value, name string, w want) *meaning {
	return r.memberOf(from, v, v, name, w, 0)
}

// maxWrappers bounds the bounds and wrappers that are seen through for one member.
const maxWrappers = 8

// memberOf searches v, which is self or something that self stands for.
func (r *Resolver) memberOf(from *unit, self, v *value, name string, w want, depth int) *meaning {
	if v == nil || depth > maxWrappers {
		return failure(ReasonReceiver)
	}
	switch v.kind {
	case module:
		return r.moduleMember(from, v, name, w)
	case standard:
		return cmp.Or(r.builtin(from.lang, name, w), standardMeaning(name))
	case variable:
		m := r.memberOf(from, self, r.bound(v), name, w, depth+1)
		if !m.hit() {
			return cmp.Or(r.blanket(from, self, name, w), m)
		}
		return m
	case union:
		return r.unionMember(from, v, name, w, depth)
	case both:
		var s search
		for _, part := range v.args {
			if m := r.memberOf(from, self, part, name, w, depth+1); len(m.found) > 0 && m.hit() {
				return m
			} else if !s.miss.hit() {
				s.try(m)
			}
		}
		return s.or(ReasonReceiver)
	case tuple:
		if n := name[0] - '0'; len(name) == 1 && int(n) < len(v.args) {
			return &meaning{val: v.args[n]}
		}
		return r.memberOf(from, self, r.builtinObject(from.lang, "$tuple", join(v.args...)), name, w, depth+1)
	case function, lambda:
		if v.kind == function && v.meaning.found[0].def().Members != 0 {
			statics := &value{level: 1, symbol: v.meaning.found[0].symbol}
			if m := r.objectMember(from, statics, statics, name, w, depth); m.hit() {
				return m
			}
		}
		if f := r.builtinObject(from.lang, "$function", v); f != nil {
			return r.memberOf(from, self, f, name, w, depth+1)
		}
		return failure(ReasonReceiver)
	case null:
		return failure(ReasonReceiver)
	}
	return r.objectMember(from, self, v, name, w, depth)
}

// unionMember finds a member that the alternatives agree on, or that only one has.
func (r *Resolver) unionMember(from *unit, v *value, name string, w want, depth int) *meaning {
	var hits []*meaning
	var s search
	for _, alternative := range v.args {
		m := r.memberOf(from, alternative, alternative, name, w, depth+1)
		if len(m.found) > 0 && m.hit() || m.reason == ReasonNone {
			hits = append(hits, m)
		} else if !s.miss.hit() {
			s.try(m)
		}
	}
	hits = keepBest(hits, func(m *meaning) int { return prefer(len(m.found) > 0 && !m.found[0].builtin) })
	if len(hits) == 0 {
		return s.or(ReasonReceiver)
	}
	merged := &meaning{reason: ReasonSeveral, bound: hits[0].bound}
	for _, m := range hits {
		if len(m.found) > 0 && !slices.ContainsFunc(merged.found, func(c candidate) bool { return c.symbol == m.found[0].symbol }) {
			merged.found = append(merged.found, m.found[0])
		}
	}
	if len(merged.found) <= 1 {
		return hits[0]
	}
	// An override and what it overrides are one method: the declared one is the target.
	for _, m := range hits {
		if len(m.found) > 0 && !slices.ContainsFunc(merged.found, func(c candidate) bool { return !r.inherits(c.symbol, m.found[0].symbol) }) {
			return m
		}
	}
	return merged
}

// inherits reports whether one member's type is, or descends from, another's.
func (r *Resolver) inherits(member, from symbol) bool {
	sub, ok := member.container()
	base, ok2 := from.container()
	return ok && ok2 && r.distance(r.selfOf(sub), r.selfOf(base)) >= 0
}

// objectMember searches a type and its ancestors, and then what it wraps.
func (r *Resolver) objectMember(from *unit, self, v *value, name string, w want, depth int) *meaning {
	var s search
	m, lang := r.inherited(&s, from, self, v, r.ancestors(v), name, w), from.lang
	// A standard base that was given no type argument says nothing of its protocol.
	if name[0] == '$' && (m == nil || v.is(object) && !v.builtin && lang.Protocols[name] != "" && r.valueOf(m) == nil) {
		return r.protocol(from, self, v, name)
	}
	if m == nil && v.is(object) && !v.builtin && lang.Protocols["$deref"] != "" {
		m = r.rootMember(from, self, name, w) // before that of what it wraps
	}
	if m != nil {
		return m
	}
	wraps := false
	if v.kind == object && v.level == 0 {
		if inner := r.valueOf(r.objectMember(from, v, v, "$deref", wantValue, depth)); inner != nil {
			m := r.memberOf(from, inner, inner, name, w, depth+1)
			if m.hit() || m.reason == ReasonReceiver || m.reason == ReasonPrivate {
				return m
			}
			s.try(m)
			wraps = true
		}
	}
	if m := cmp.Or(r.synonym(from, self, v, name, w), r.blanket(from, self, name, w), r.rootMember(from, self, name, w)); m != nil {
		return m
	}
	switch {
	case wraps:
	case v.kind == object && v.builtin && v.level > 0 && isCapitalised(name) && strings.ToUpper(name) != name:
		return cmp.Or(r.builtin(lang, name, w), standardMeaning(name)) // a nested type
	case v.kind == outside && len(v.args) > 0:
		return &meaning{reason: ReasonDependency} // its result may be of a type argument
	case v.kind == outside && lang.DependenciesFollowPrelude && isCapitalised(name) && w != wantCall && r.isBuiltinGeneric(lang, name):
		return r.builtin(lang, name, w)
	case v.kind == outside && (w == wantType || w == wantAny || isCapitalised(name) && w == wantCall):
		return outsideMeaning(name)
	case v.kind == outside:
		return failure(ReasonDependency)
	case v.builtin && len(v.args) > 0:
		return &meaning{reason: ReasonBuiltin}
	case v.builtin:
		return failure(ReasonBuiltin)
	case lang.OpenTypes:
		s.doubt(ReasonDynamic)
	}
	return s.or(ReasonNoMember)
}

func (r *Resolver) isBuiltinGeneric(lang *language, name string) bool {
	m := r.builtin(lang, name, wantType)
	return m != nil && m.found[0].def().IsType() && len(m.found[0].def().TypeParams) > 0
}

// synonym finds, in a file of another language, a member that this one spells differently.
func (r *Resolver) synonym(from *unit, self, v *value, name string, w want) *meaning {
	if from.lang.Synonym == nil || w != wantCall && w != wantValue || !v.is(object) {
		return nil
	}
	other, as := from.lang.Synonym(name, w == wantCall), wantCall
	if w == wantCall {
		as = wantValue
	}
	if other == "" {
		return nil
	}
	m := r.inherited(new(search), from, self, v, r.ancestors(v), other, as)
	if m == nil || len(m.found) == 0 || m.found[0].lang == from.lang && !m.found[0].builtin {
		return nil
	}
	found := *m
	found.found, found.getter = m.found[:1], true
	return &found
}

// inherited searches a list of v's ancestors. It returns nil if none has the name.
func (r *Resolver) inherited(s *search, from *unit, self, v *value, ancestors []*value, name string, w want) *meaning {
	var found []candidate
	var fallback *meaning
	for _, ancestor := range ancestors {
		own := r.declared(from.lang, ancestor, name)
		if len(own) == 0 {
			s.doubt(r.openness(ancestor, v))
			continue
		}
		m := r.choose(from, r.instantiate(from, own, self, v, ancestor), w, byReceiver)
		switch {
		case !m.hit():
			s.try(m)
		case len(m.found) == 0:
			return m
		case isFunction(m.found[0].def()) && from.lang.Overloads == rules.ByType:
			found = append(found, m.found...)
		case len(found) > 0:
		case m.found[0].def().Is(facts.Assigned) && m.found[0].def().Type == 0:
			fallback = cmp.Or(fallback, m) // an ancestor may declare it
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
func (r *Resolver) instantiate(from *unit, members []symbol, self, v, ancestor *value) []candidate {
	ancestor = r.typeEnv(v, nil).apply(ancestor)
	e := r.typeEnv(ancestor, (*env)(nil).bind(selfVariable, self.shift(-1)))
	found := make([]candidate, 0, len(members))
	for _, s := range members {
		c, d := candidate{s, e}, s.def()
		if from.lang.StaticApart && !s.builtin && !d.IsType() && d.Kind != facts.Module && !d.Is(facts.Constructor|facts.EitherSide) &&
			(v.level < ancestor.level || d.Is(facts.Static) != (min(v.level, 1) > ancestor.level)) && (d.Kind != facts.Constant || d.Is(facts.Static)) {
			continue
		}
		if typ := s.extended(); typ != 0 && s.Exprs[typ].Op == facts.Apply {
			pattern := r.typeOf(s.unit, typ)
			if len(members) > 1 && r.conflicts(pattern, ancestor) {
				continue
			}
			c.env = r.unify(e, pattern, ancestor, 0)
		}
		found = append(found, c)
	}
	return keepBest(found, func(c candidate) int {
		// A type's own member hides one that an extension or a trait gives it.
		block, ok := c.container()
		return prefer(!ok || block.def().Kind != facts.Extension || from.lang.Ambient || len(r.read(block).Bases) == 0)
	})
}

// conflicts reports whether two uses of one generic type have different known arguments.
func (r *Resolver) conflicts(a, b *value) bool {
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

// openness says why an ancestor of v may have members that the facts lack.
func (r *Resolver) openness(ancestor, v *value) Reason {
	switch {
	case ancestor == nil:
		return ReasonDynamic
	case ancestor.kind != object || ancestor.builtin:
		if ancestor.symbol == v.symbol || isFinal(ancestor) {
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
func (r *Resolver) declared(lang *language, t *value, name string) []symbol {
	if t.is(outside) && t.name != "" {
		return r.attached(lang, t, name)
	}
	if !t.is(object) {
		return nil
	}
	return ask(&r.memo, question{topic: askMembers, unit: t.unit, id: int32(t.id), name: name}, func() (members []symbol) {
		for _, part := range r.parts(t.symbol) {
			scope := r.read(part).Members
			for s := range r.named(part.unit, name).defs() {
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
func (r *Resolver) attached(lang *language, t *value, name string) (found []symbol) {
	if !lang.Attaches || lang.AttachesLocally && (!t.is(object) || t.builtin || t.def().Scope != 0) || strings.HasPrefix(name, "$") {
		return nil
	}
	space, typeName := "", anyType
	if t.is(object) {
		space, typeName = t.space, t.def().Name
	} else if t != nil {
		typeName = t.name[strings.LastIndexByte(t.name, '.')+1:]
	}
	key := attachedKey(lang, space, typeName, name)
	for _, path := range r.publishers(key) {
		u := r.unit(path)
		if u == nil {
			continue
		}
		blocks := typeName
		if lang.Reopens && name == "" {
			blocks = ""
			r.touch(u, anonymousName)
		}
		for s := range r.named(u, cmp.Or(name, blocks)).defs() {
			if own, ok := s.attachedKey(); !ok || own != key {
				continue
			}
			if block, ok := s.container(); ok {
				r.read(block)
			}
			if t == nil || lang.AttachesLocally || sameType(r.typeOf(u, s.extended()), t) {
				found = append(found, s)
			}
		}
	}
	return found
}

func sameType(a, b *value) bool {
	return a != nil && b != nil && a.kind == b.kind && a.symbol == b.symbol && a.name == b.name
}

// blanket finds a member that extends every type within some bound.
func (r *Resolver) blanket(from *unit, self *value, name string, w want) *meaning {
	var found []candidate
	for _, s := range r.attached(from.lang, nil, name) {
		param := r.typeOf(s.unit, s.extended())
		if bound := r.bound(param); !bound.is(object) || bound.builtin || r.distance(self, bound) >= 0 {
			found = append(found, candidate{s, (*env)(nil).bind(param, self).bind(selfVariable, self)})
		}
	}
	if m := r.choose(from, found, w, byReceiver); m.hit() {
		return reachedThrough(self, m)
	}
	return nil
}

// rootMember finds a member that every object has.
func (r *Resolver) rootMember(from *unit, self *value, name string, w want) *meaning {
	root := r.builtinObject(from.lang, from.lang.Root)
	if root == nil {
		return nil
	}
	return r.inherited(new(search), from, self, root, []*value{root}, name, w)
}

// protocol answers for a protocol that a type does not define, by the methods
// that the language calls for it.
func (r *Resolver) protocol(from *unit, self, v *value, name string) *meaning {
	for steps := range strings.SplitSeq(from.lang.Protocols[name], "|") {
		result, m := self, (*meaning)(nil)
		for step := range strings.FieldsSeq(steps) {
			m = nil
			if of := r.concrete(result); of.is(object) {
				m = r.inherited(new(search), from, result, of, r.ancestors(of), step, wantAny)
			}
			if m == nil || name == "$call" {
				break
			}
			if result = r.valueOf(m); result.is(function) {
				result = r.resultOf(r.asFunction(from, result))
			} else if len(m.found) > 0 && m.found[0].def().IsType() { // an associated type
				result = result.shift(-1)
			}
			m = &meaning{val: result}
		}
		if m != nil {
			return m
		}
	}
	switch {
	case name == "$await" || name == "$enter":
		return &meaning{val: self}
	case v.kind == outside && len(v.args) == 0 && name != "$guards" && name != "$deref":
		return failure(ReasonDependency)
	}
	return failure(ReasonReceiver)
}

// implicitMember finds a member of the type around a bare name.
func (r *Resolver) implicitMember(owner symbol, name string, w want) *meaning {
	self := r.concrete(r.selfOf(owner))
	var s search
	if self.is(module) {
		return cmp.Or(r.inSpace(owner.unit, self.name, name, w, nil), failure(ReasonNoMember))
	}
	if !self.is(object) && !self.is(outside) {
		return failure(ReasonNoMember)
	}
	ancestors := r.ancestors(self)
	if owner.lang.BodySeesOwnOnly {
		ancestors = ancestors[:1]
	}
	if m := r.inherited(&s, owner.unit, self, self, ancestors, name, w); m != nil && (len(m.found) == 0 || !m.found[0].def().Is(facts.ExportOnly)) {
		if owner.lang.BodySeesOwnOnly && m.bound { // a bare name passes no receiver
			unbound := *m
			unbound.bound = false
			return &unbound
		}
		return m
	}
	if m := r.synonym(owner.unit, self, self, name, w); m != nil {
		return m
	}
	if w == wantCall && !owner.lang.BodySeesOwnOnly {
		if m := cmp.Or(r.blanket(owner.unit, self, name, w), r.rootMember(owner.unit, self, name, w)); m != nil {
			return m
		}
	}
	return s.or(ReasonNoMember)
}
