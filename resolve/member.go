package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
)

// memberFinder says what member a value has.
type memberFinder struct{ *solver }

// find finds a member of a value, for code in from.
func (r memberFinder) find(from *unit, v *value, name string, w want) *meaning {
	// A search may start another with no question between them, where the memo would see no cycle.
	if r.tooDeep = r.tooDeep || r.searches > maxHeight; r.tooDeep {
		return failure(ReasonReceiver)
	}
	r.searches++
	m := r.findIn(from, v, v, name, w, 0)
	r.searches--
	return m
}

// maxWrappers bounds the bounds and wrappers that are seen through for one member.
const maxWrappers = 8

// findIn searches v, which is self or something that self stands for.
func (r memberFinder) findIn(from *unit, self, v *value, name string, w want, depth int) *meaning {
	if v == nil || depth > maxWrappers {
		return failure(ReasonReceiver)
	}
	switch v.kind {
	case module:
		return r.modules.member(from, v, name, w)
	case standard:
		return cmp.Or(r.names.builtin(from.lang, name, w), standardMeaning(name))
	case variable:
		m := r.findIn(from, self, r.types.bound(v), name, w, depth+1)
		if !m.hit() {
			return cmp.Or(r.ofEveryType(from, self, name, w), m)
		}
		return m
	case union:
		return r.ofUnion(from, v, name, w, depth)
	case both:
		var s search
		for _, part := range v.args {
			if m := r.findIn(from, self, part, name, w, depth+1); len(m.found) > 0 && m.hit() {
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
		return r.findIn(from, self, r.types.builtinObject(from.lang, "$tuple", join(v.args...)), name, w, depth+1)
	case function, lambda:
		// JavaScript hangs members on functions: "function f() {}; f.cache = new Map()".
		if v.kind == function && v.meaning.found[0].def().Members != 0 {
			statics := &value{level: 1, symbol: v.meaning.found[0].symbol}
			if m := r.ofObject(from, statics, statics, name, w, depth); m.hit() {
				return m
			}
		}
		if f := r.types.builtinObject(from.lang, functionType, v); f != nil {
			return r.findIn(from, self, f, name, w, depth+1)
		}
		return failure(ReasonReceiver)
	case null:
		return failure(ReasonReceiver)
	}
	return r.ofObject(from, self, v, name, w, depth)
}

// ofUnion finds a member that the alternatives agree on, or that only one has.
func (r memberFinder) ofUnion(from *unit, v *value, name string, w want, depth int) *meaning {
	var hits []*meaning
	var s search
	for _, alternative := range v.args {
		m := r.findIn(from, alternative, alternative, name, w, depth+1)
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
func (r memberFinder) inherits(member, from symbol) bool {
	sub, ok := member.container()
	base, ok2 := from.container()
	return ok && ok2 && r.types.distance(r.types.selfOf(sub), r.types.selfOf(base)) >= 0
}

// ofObject searches a type and its ancestors, and then what it wraps.
func (r memberFinder) ofObject(from *unit, self, v *value, name string, w want, depth int) *meaning {
	var s search
	m, lang := r.inherited(&s, from, self, v, r.types.ancestors(v), name, w), from.lang
	// A standard base that was given no type argument says nothing of its protocol: for
	// Python's "class Rows(list)", what a loop yields is told by its own __iter__.
	if name[0] == '$' && (m == nil || v.isOurs() && lang.Protocols[name] != "" && r.exprs.valueOf(m) == nil) {
		return r.protocol(from, self, v, name)
	}
	if m == nil && v.isOurs() && lang.Protocols["$deref"] != "" {
		m = r.ofRoot(from, self, name, w) // Rust's "wrapper.clone()" is the wrapper's, not that of what it wraps
	}
	if m != nil {
		return m
	}
	wrapped := r.ofWrapped(from, v, name, w, depth)
	if wrapped.hit() || wrapped != nil && (wrapped.reason == ReasonReceiver || wrapped.reason == ReasonPrivate) {
		return wrapped
	}
	s.try(wrapped)
	if m := cmp.Or(r.synonym(from, self, v, name, w), r.ofEveryType(from, self, name, w), r.ofRoot(from, self, name, w)); m != nil {
		return m
	}
	if m := r.made.member(v, name, w); m != nil {
		return m
	}
	switch {
	case wrapped != nil:
	case v.kind == outside:
		return r.ofOutside(lang, v, name, w)
	case v.builtin:
		return r.ofBuiltin(lang, v, name, w)
	case lang.OpenTypes:
		s.doubt(ReasonDynamic)
	}
	return s.or(ReasonNoMember)
}

// ofWrapped searches what an object wraps, as Rust's Box<T> wraps a T.
// It returns nil if the object wraps nothing.
func (r memberFinder) ofWrapped(from *unit, v *value, name string, w want, depth int) *meaning {
	if from.lang.Arrows {
		return nil
	}
	if inner := r.pointee(from, v); inner != nil {
		return r.findIn(from, inner, inner, name, w, depth+1)
	}
	return nil
}

// pointee returns what an object wraps, or nil.
func (r memberFinder) pointee(from *unit, v *value) *value {
	if !v.is(object) || v.level != 0 {
		return nil
	}
	return r.exprs.valueOf(r.ofObject(from, v, v, "$deref", wantValue, 0))
}

// behindArrow finds the member in C++'s "p->x". Plain pointers leave no trace in the
// facts, so v may as well be the object itself, even if that is a smart pointer.
func (r memberFinder) behindArrow(from *unit, v *value, name string, w want) *meaning {
	var s search
	for inner, i := r.pointee(from, r.types.concrete(v)), 0; inner != nil && i < maxWrappers; inner, i = r.pointee(from, inner), i+1 {
		if s.try(r.find(from, inner, name, w)) {
			return s.miss
		}
	}
	if own := r.find(from, v, name, w); s.miss == nil || len(own.found) > 0 && !own.found[0].builtin {
		return own
	}
	return s.miss
}

// ofBuiltin answers for a member of a standard type that the prelude does not list.
func (r memberFinder) ofBuiltin(lang *language, v *value, name string, w want) *meaning {
	switch {
	case v.kind == object && v.level > 0 && isCapitalised(name) && strings.ToUpper(name) != name:
		return cmp.Or(r.names.builtin(lang, name, w), standardMeaning(name)) // a nested type, as Map.Entry is
	case len(v.args) > 0:
		return &meaning{reason: ReasonBuiltin} // with no value, as its result may be of a type argument
	}
	return failure(ReasonBuiltin)
}

// ofOutside answers for a member of something from a dependency.
func (r memberFinder) ofOutside(lang *language, v *value, name string, w want) *meaning {
	switch {
	case len(v.args) > 0:
		return &meaning{reason: ReasonDependency} // with no value, as its result may be of a type argument
	case lang.DependenciesFollowPrelude && isCapitalised(name) && w != wantCall && r.isBuiltinGeneric(lang, name):
		return r.names.builtin(lang, name, w) // anyhow::Result<T> yields a T as Result<T, E> does
	case w == wantType || w == wantAny || isCapitalised(name) && w == wantCall:
		return outsideMeaning(name) // the name is kept, since the repository may extend that type
	}
	return failure(ReasonDependency)
}

func (r memberFinder) isBuiltinGeneric(lang *language, name string) bool {
	m := r.names.builtin(lang, name, wantType)
	return m != nil && m.found[0].def().IsType() && len(m.found[0].def().TypeParams) > 0
}

// synonym finds, in a file of another language, a member that this one spells differently:
// Kotlin's "user.name" is Java's getName.
func (r memberFinder) synonym(from *unit, self, v *value, name string, w want) *meaning {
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
	m := r.inherited(new(search), from, self, v, r.types.ancestors(v), other, as)
	if m == nil || len(m.found) == 0 || m.found[0].lang == from.lang && !m.found[0].builtin {
		return nil
	}
	found := *m
	found.found, found.getter = m.found[:1], true
	return &found
}

// ofEveryType finds a member that extends every type within some bound, as Rust's
// "impl<T: Read> Lines for T" and Kotlin's "fun <T> T.log()" do.
func (r memberFinder) ofEveryType(from *unit, self *value, name string, w want) *meaning {
	var found []candidate
	for _, s := range r.attached(from.lang, nil, name) {
		param := r.exprs.typeOf(s.unit, s.extended())
		if bound := r.types.bound(param); !bound.is(object) || bound.builtin || r.types.distance(self, bound) >= 0 {
			found = append(found, candidate{s, (*env)(nil).bind(param, self).bind(selfVariable, self)})
		}
	}
	if m := r.chooser.choose(from, found, w, byReceiver); m.hit() {
		return reachedThrough(self, m)
	}
	return nil
}

// ofRoot finds a member that every object has.
func (r memberFinder) ofRoot(from *unit, self *value, name string, w want) *meaning {
	root := r.types.builtinObject(from.lang, from.lang.Root)
	if root == nil {
		return nil
	}
	return r.inherited(new(search), from, self, root, []*value{root}, name, w)
}

// protocol answers for a protocol that a type does not define, by the methods
// that the language calls for it. What Python's "for x in rows" yields is the result of
// "rows.__iter__().__next__()".
func (r memberFinder) protocol(from *unit, self, v *value, name string) *meaning {
	for steps := range strings.SplitSeq(from.lang.Protocols[name], "|") {
		result, m := self, (*meaning)(nil)
		for step := range strings.FieldsSeq(steps) {
			m = nil
			if of := r.types.concrete(result); of.is(object) {
				m = r.inherited(new(search), from, result, of, r.types.ancestors(of), step, wantAny)
			}
			if m == nil || name == "$call" {
				break
			}
			if result = r.exprs.valueOf(m); result.is(function) {
				result = r.results.ofLambda(r.results.asFunction(from, result))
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

// ofEnclosingType finds a member of the type around a bare name, as Java's "size()" is "this.size()".
func (r memberFinder) ofEnclosingType(owner symbol, name string, w want) *meaning {
	self := r.types.concrete(r.types.selfOf(owner))
	var s search
	if self.is(module) {
		return cmp.Or(r.names.inSpace(owner.unit, self.name, name, w, nil), failure(ReasonNoMember))
	}
	if !self.is(object) && !self.is(outside) {
		return failure(ReasonNoMember)
	}
	ancestors := r.types.ancestors(self)
	if owner.lang.BodySeesOwnOnly {
		ancestors = ancestors[:1]
	} else if owner.lang.InterfacesKeepTypes && w == wantType {
		ancestors = slices.DeleteFunc(slices.Clone(ancestors), func(a *value) bool {
			return a != ancestors[0] && a.isOurs() && a.lang == owner.lang && a.def().Kind == facts.Interface
		})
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
		if m := cmp.Or(r.ofEveryType(owner.unit, self, name, w), r.ofRoot(owner.unit, self, name, w)); m != nil {
			return m
		}
	}
	return s.or(ReasonNoMember)
}

// ofSuper finds a member of the bases of the type around a "super".
func (r memberFinder) ofSuper(owner symbol, name string, w want) *meaning {
	self := r.types.concrete(r.types.selfOf(owner))
	if !self.is(object) {
		return failure(ReasonReceiver)
	}
	var s search
	for _, v := range [...]*value{self, self.shift(1)} {
		if m := r.inherited(&s, owner.unit, self, v, r.types.ancestors(self)[1:], name, w); m != nil {
			return m.by(bySelf)
		}
	}
	if owner.lang.Reopens || owner.lang.MixesIn && len(r.types.ancestors(self)) == 1 {
		s.doubt(ReasonDynamic) // what comes next depends on what it is mixed into
	}
	return cmp.Or(r.ofRoot(owner.unit, self, name, w), s.or(ReasonNoMember))
}
