package resolve

import (
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// export finds what one scope of a file offers under a name, whoever asks. Its
// rule is byScope if that is the file's own definition, whose visibility counts.
func (r moduleFinder) export(u *unit, scope facts.ScopeID, name string, w want) *meaning {
	return ask(&r.memo, question{topic: askExport, unit: u, id: int32(scope), name: name, want: w}, func() *meaning {
		named := r.named(u, name)
		m, private := r.ownExport(named, scope, w)
		offered := m.hit() && !private
		if offered && (len(m.found) == 0 || !m.found[0].def().Is(facts.Conditional)) {
			return m
		}
		var s search
		switch {
		case r.inReexports(&s, named, scope, w):
			return s.miss
		case offered:
			return m
		case r.inWildcards(&s, u, scope, name, w, true):
			return s.miss
		case !private:
			s.try(m)
		case m.hit():
			s.try(&meaning{found: m.found, reason: ReasonPrivate})
		}
		s.doubt(u.incomplete())
		return s.or(ReasonNoExport)
	}).orCycle()
}

// ownExport finds a scope's own definition of a name, and reports whether the file keeps it
// to itself. JavaScript's "const a = 1; export * from './b'" offers the a of b, if it has one.
func (r moduleFinder) ownExport(named bindings, scope facts.ScopeID, w want) (m *meaning, private bool) {
	own := keepBest(named.in(scope, w, facts.Renamed), func(c candidate) int { return prefer(c.def().Visibility != facts.FileOnly) })
	if len(own) == 0 {
		return nil, false
	}
	m, first := r.chooser.choose(named.u, own, w, byScope), own[0].def()
	if first.Is(facts.Alias) && first.Visibility != facts.FileOnly {
		m = m.by(byImport) // "export { a as b }" makes b public, though a is not
	}
	return m, first.Visibility == facts.FileOnly && named.u.lang.Sees == nil
}

// inReexports searches the imports that a scope offers on, as Rust's "pub use a::b" does.
func (r moduleFinder) inReexports(s *search, named bindings, scope facts.ScopeID, w want) bool {
	for i := range named.imports() {
		imp := &named.u.Imports[i]
		if imp.Scope == scope && imp.Flags&facts.Reexport != 0 && !isModuleCalled(imp, w) && s.try(r.imported(named.u, i, w).by(byImport)) {
			return true
		}
	}
	return false
}

// isModuleCalled reports whether an import is a submodule, where a function of the same name is
// wanted. Rust allows "mod parse; pub use parse::parse;".
func isModuleCalled(imp *facts.Import, w want) bool {
	return imp.Flags&facts.Part != 0 && w != wantType && w != wantAny
}

// inWildcards searches a scope's wildcard imports: those that it sees, or those that it offers on.
func (r moduleFinder) inWildcards(s *search, u *unit, scope facts.ScopeID, name string, w want, offered bool) bool {
	r.named(u, wildcardsName)
	if likely := r.likelyWildcards(u, name); likely != nil {
		if first := new(search); r.amongWildcards(first, u, likely, scope, name, w, offered) {
			return s.try(first.miss)
		}
	}
	return r.amongWildcards(s, u, u.wildcards, scope, name, w, offered)
}

func (r moduleFinder) amongWildcards(s *search, u *unit, wildcards []int32, scope facts.ScopeID, name string, w want, offered bool) bool {
	var overloads []candidate
	for n, i := range wildcards {
		if u.lang.LastWins {
			i = wildcards[len(wildcards)-1-n]
		}
		imp := &u.Imports[i]
		if imp.Scope != scope || offered && imp.Flags&facts.Reexport == 0 || !offered && imp.Flags&facts.Unbound != 0 ||
			len(imp.Only) > 0 && !slices.Contains(imp.Only, name) || slices.Contains(imp.Except, name) {
			continue
		}
		m := r.fromWildcard(u, i, name, w)
		switch {
		case m.hit() && u.lang.StrictStatics && len(m.found) > 0 && !slices.ContainsFunc(m.found, isImportable):
		case m.hit() && len(m.found) > 0 && isFunction(m.found[0].def()) && u.lang.Overloads >= rules.ByArity:
			overloads = append(overloads, m.found...)
		case m.hit():
			return s.try(m.by(byWildcard))
		case m != nil && !m.reason.Certain() && m.reason != ReasonAmbient:
			s.try(m)
		}
	}
	return len(overloads) > 0 && s.try(&meaning{found: overloads, rule: byWildcard})
}

// isImportable is false for a method of an object. Another language's may be a Kotlin object's, which needs none.
func isImportable(c candidate) bool {
	return c.def().Kind != facts.Method || c.def().Is(facts.Static) || !c.lang.StrictStatics
}

func (r moduleFinder) fromWildcard(u *unit, i int32, name string, w want) *meaning {
	from := r.imported(u, i, wantAny)
	if !from.hit() {
		if from.reason == ReasonUnread || from.reason == ReasonExternalWildcard || from.reason == ReasonDynamic || from.reason == ReasonUnplaced && u.lang.MainExport != "" {
			return from
		} else if from.reason == ReasonReceiver && u.lang.Macro != nil { // the path leads through a module that a macro writes
			return failure(ReasonDynamic)
		}
		return nil
	}
	v := r.exprs.valueOf(from)
	switch {
	case v == nil:
		return nil
	case v.kind == standard || v.kind == outside || v.kind == object && v.builtin:
		if u.lang.Ambient {
			return nil
		}
		return &meaning{val: &value{kind: outside, name: name}, reason: ReasonExternalWildcard}
	case v.kind == module && v.unit != nil && u.Imports[i].Flags&(facts.Part|facts.Reexport) == facts.Part:
		// A Dart part sees all that its library does.
		return ask(&r.memo, question{topic: askName, unit: v.unit, name: name, want: w}, func() *meaning { return r.names.lookup(v.unit, 0, name, w) })
	case v.kind == module && v.unit != nil && v.lang.Offers != nil && !v.lang.Offers(v.Source, name):
		return nil
	}
	if m := r.members.find(u, v, name, w); v.kind == module || len(m.found) > 0 && !m.found[0].builtin {
		return m
	}
	return nil
}
