package resolve

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// nameFinder says what a bare name means in a scope.
type nameFinder struct{ *solver }

// lookup finds what a bare name means in a scope.
func (r nameFinder) lookup(u *unit, scope facts.ScopeID, name string, w want) *meaning {
	var s search
	named, inner := r.named(u, name), scope
	for ; scope > 0; scope = u.Scopes[scope].Parent {
		if owner := (symbol{u, u.Scopes[scope].Owner}); owner.id != facts.NoDef && owner.def().Kind != facts.Module {
			m := r.members.ofEnclosingType(owner, name, w)
			if m.hit() {
				return m.by(bySelf)
			}
			// A base from outside is unlikely to hide a type, whose name is distinctive.
			if !m.reason.Certain() && w != wantType && !u.lang.BodySeesOwnOnly || m.reason == ReasonPrivate {
				s.try(m)
			}
		} else if r.inScope(&s, named, scope, name, w) {
			return s.miss
		}
		if r.modules.inWildcards(&s, u, scope, name, w, false) {
			return s.miss
		}
		// A Rust module does not see the one around it, whose "mod log" therefore hides no crate.
		if owner := u.Scopes[scope].Owner; u.lang.Global != nil && owner != facts.NoDef && u.Defs[owner].Kind == facts.Module && r.global(&s, u, name, w) {
			return s.miss
		}
	}
	if r.inScope(&s, named, 0, name, w) || r.inSurroundings(&s, u, name, w) {
		return s.miss
	}
	if m := r.ofUnknownReceiver(u, inner, name, w); m != nil {
		return m
	}
	return r.notInScope(u, s.miss, name, w)
}

// ofUnknownReceiver finds the extension that a call means inside a lambda whose receiver is not
// known, as in Kotlin's "runTest { launch { } }". It must be in scope as any function must, and
// be for a type whose values a dependency can hand over. It returns nil if there is none.
func (r nameFinder) ofUnknownReceiver(u *unit, scope facts.ScopeID, name string, w want) *meaning {
	if w != wantCall || !u.lang.OuterOverloads || !r.hasUnknownReceiver(u, scope) {
		return nil
	}
	m := r.lookup(u, 0, name, wantAny)
	if m.reason != ReasonNone || len(m.found) == 0 || slices.ContainsFunc(m.found, func(c candidate) bool {
		return !isFunction(c.def()) || c.def().For == 0 || !sameType(r.types.selfOf(c.symbol), r.types.selfOf(m.found[0].symbol))
	}) {
		return nil
	}
	if receiver := r.types.selfOf(m.found[0].symbol); receiver.isOurs() && receiver.def().Kind != facts.Interface {
		return nil
	}
	return m
}

// hasUnknownReceiver reports whether a scope is in a lambda that is passed to an unknown function.
func (r nameFinder) hasUnknownReceiver(u *unit, scope facts.ScopeID) bool {
	for ; scope > 0; scope = u.Scopes[scope].Parent {
		if owner := u.Scopes[scope].Owner; owner != facts.NoDef && u.Defs[owner].Kind == facts.Extension {
			if receiver := &u.Exprs[u.Exprs[u.Defs[owner].For].X]; receiver.Op == facts.ParamOf && r.exprs.eval(u, receiver.X) == nil {
				return true
			}
		}
	}
	return false
}

// notInScope answers for a name that no scope has, given the best explanation so far.
func (r nameFinder) notInScope(u *unit, miss *meaning, name string, w want) *meaning {
	if miss != nil && miss.reason != ReasonNoExport && miss.reason != ReasonAmbient {
		return miss
	}
	if m := r.elsewhere(u, name, w); m != nil {
		return m
	}
	if m := r.macro(u, name, pick(w == wantAny, wantMacro, w)); m.hit() { // Rust's "pub use check as verify;"
		return m
	}
	if reason := u.incomplete(); reason != ReasonNone && !u.lang.Ambient {
		return failure(reason)
	}
	if u.lang.Ambient {
		return &meaning{val: &value{kind: outside, name: name}, reason: ReasonAmbient}
	}
	return failure(ReasonUndefined)
}

// inSurroundings searches what is around a file's own names.
func (r nameFinder) inSurroundings(s *search, u *unit, name string, w want) bool {
	lang := u.lang
	if s.try(r.macro(u, name, w)) || r.global(s, u, name, w) {
		return true
	}
	if r.modules.inWildcards(s, u, 0, name, w, false) {
		return true
	}
	if lang.Implicit != nil {
		for _, m := range lang.Implicit(r.project(), u.Source) {
			if found := r.members.find(u, r.exprs.valueOf(r.modules.open(u, m, "")), name, w); found.hit() && len(found.found) > 0 {
				return s.try(found.by(byPackage))
			}
		}
	}
	if lang.Namespaces && s.try(r.namespace(lang, "", name, w)) || s.try(r.builtin(lang, name, w)) {
		return true
	}
	// Go's import "x/go-yaml" may be what binds yaml.
	r.touch(u, importsName)
	for i := range u.Imports {
		if u.Imports[i].Flags&facts.GuessedAlias != 0 && r.modules.of(u, int32(i)).name == name {
			return s.try(r.modules.imported(u, int32(i), w))
		}
	}
	return false
}

// global searches the modules that any code can name.
func (r nameFinder) global(s *search, u *unit, name string, w want) bool {
	if u.lang.Global == nil || w != wantType && w != wantAny {
		return false
	}
	m := u.lang.Global(r.project(), u.Source, name)
	if m.Kind != rules.Missing {
		s.miss = r.modules.open(u, m, name)
	}
	return m.Kind != rules.Missing
}

// elsewhere finds a global name, such as a function of another script of the same page. It returns nil if there is none.
func (r nameFinder) elsewhere(u *unit, name string, w want) *meaning {
	if u.lang.Elsewhere == nil {
		return nil
	}
	home := u.lang.Elsewhere(r.project(), u.Source, name)
	if home.Kind == rules.Missing {
		return nil
	}
	m := r.modules.open(u, home, name)
	if !m.val.is(module) || m.val.unit == nil {
		return m.by(byPackage)
	}
	if s := new(search); r.inScope(s, r.named(m.val.unit, name), 0, name, w) {
		return s.miss.by(byPackage)
	}
	return nil
}

// macro finds a Rust macro_rules, which is in scope by its place in the crate and with no import.
func (r nameFinder) macro(u *unit, name string, w want) *meaning {
	if u.lang.Macro == nil || w != wantMacro {
		return nil
	}
	if file := r.modules.open(u, u.lang.Macro(r.project(), u.Source, name), name).val; file.is(module) {
		return r.modules.export(file.unit, 0, name, w).by(byPackage)
	}
	return nil
}

// inScope searches one scope's definitions and imports, and the namespace that it is part of.
func (r nameFinder) inScope(s *search, named bindings, scope facts.ScopeID, name string, w want) bool {
	u := named.u
	own := named.in(scope, w, facts.ExportOnly)
	_, shared := u.spaceAt(scope)
	m := r.chooser.choose(u, own, w, byScope)
	if m != nil && !m.hit() && m.reason != ReasonCycle && own[0].def().Is(facts.Alias) {
		s.miss = m // the name is this alias, whatever became of its target
		return true
	}
	if m.hit() && (len(m.found) == 0 || isLastWord(u, m.found[0].symbol, w, shared)) {
		return s.try(m)
	}
	if r.inImports(s, named, scope, name, w, m.hit()) || shared && r.inSharedSpaces(s, u, scope, name, w, own, m.hit()) {
		return true
	}
	return m.hit() && s.try(m)
}

// isLastWord reports whether a scope's own definition ends the search. It does not where other
// files may add to it, or where it may only be what an import falls back to:
//
//	try: from fast import parse
//	except ImportError: parse = None
func isLastWord(from *unit, s symbol, w want, shared bool) bool {
	return (!shared || !continuesElsewhere(s)) && !yieldsToImport(from, s) && !s.def().Is(facts.Conditional) && from.lang.fit(s.def(), w) == 2
}

// inImports searches the imports that bind a name in a scope. One that fails ends the
// search too, unless the scope defines the name itself.
func (r nameFinder) inImports(s *search, named bindings, scope facts.ScopeID, name string, w want, defined bool) bool {
	u := named.u
	var overloads *meaning // each of Java's static imports of a name brings its own
	for i := range named.imports() {
		imp := &u.Imports[i]
		if imp.Scope != scope || imp.Flags&facts.Unbound != 0 || isModuleCalled(imp, w) {
			continue
		}
		// Go's import "x/yaml" binds the name that the package declares, which need not be yaml.
		if imp.Flags&facts.GuessedAlias != 0 && cmp.Or(r.modules.of(u, i).name, name) != name {
			continue
		}
		found := r.modules.imported(u, i, w)
		isOverload := found.hit() && u.lang.Overloads == rules.ByType && len(found.found) > 0 && isFunction(found.found[0].def())
		switch {
		case isOverload && overloads == nil:
			overloads = found
			continue
		case isOverload && !slices.Contains(overloads.found, found.found[0]):
			overloads = &meaning{found: slices.Concat(overloads.found, found.found)}
			continue
		case overloads != nil:
			continue
		case found.hit():
			return s.try(found.by(byImport))
		}
		if found.reason != ReasonCycle && !defined && !r.otherwiseImported(u, i, w) {
			s.miss = found
			return true
		}
	}
	return overloads != nil && s.try(overloads.by(byImport))
}

// yieldsToImport reports whether an import hides a file's own type, as in Kotlin's "import a.Store; class Store : Store()".
func yieldsToImport(from *unit, s symbol) bool {
	d := s.def()
	return from.lang.ImportsFirst && d.Scope == 0 && d.IsType() && slices.ContainsFunc(from.Imports, func(imp facts.Import) bool { return imp.Alias == d.Name })
}

// inSharedSpaces searches the namespace that a scope is, in every file. C#'s "namespace A.B { }"
// is one scope that sees A too, so it goes outwards until the next scope's own namespace.
func (r nameFinder) inSharedSpaces(s *search, u *unit, scope facts.ScopeID, name string, w want, own []candidate, defined bool) bool {
	space, _ := u.spaceAt(scope)
	for {
		found := r.inSpace(u, space, name, w, own)
		if found.hit() {
			return s.try(found.by(cmp.Or(ruleIfOwn(found, u), byPackage)))
		}
		s.try(found)
		if !u.lang.SeesOuterSpaces || space == "" || defined {
			return false
		}
		if own, space = nil, outerSpace(space); scope != 0 {
			if next, _ := u.spaceAt(u.Defs[u.Scopes[scope].Owner].Scope); space == next {
				return false
			}
		}
	}
}

func ruleIfOwn(m *meaning, u *unit) Rule {
	if len(m.found) > 0 && m.found[0].unit == u {
		return byScope
	}
	return noRule
}

// otherwiseImported reports whether an import that gave nothing may be passed
// over: it is optional, or it brings another sort of thing than is wanted.
func (r nameFinder) otherwiseImported(u *unit, i int32, w want) bool {
	return u.Imports[i].Flags&facts.Optional != 0 || w != wantAny && r.modules.imported(u, i, wantAny).hit()
}

// continuesElsewhere reports whether other files may add to a definition: the body of a C
// prototype, more overloads of a Kotlin function, or C#'s List<T> beside its List.
func continuesElsewhere(s symbol) bool {
	d := s.def()
	return d.Is(facts.Namespace) || d.Visibility != facts.FileOnly &&
		(d.Is(facts.Prototype) || s.lang.Overloads == rules.ByType && (isFunction(d) || d.IsType() && s.lang.SeesOuterSpaces))
}

// inAnyBuild gives code that the assumed build leaves out the one function of
// that name in another platform's files, if the usual lookup found nothing. That is
// how a call under "#ifdef _WIN32" finds its target in win32/file.c.
func (r nameFinder) inAnyBuild(u *unit, usual *meaning, name string) *meaning {
	if usual.reason != ReasonAmbient {
		return usual
	}
	var found []candidate
	if paths := r.projects.seenFrom(u, r.publishers(spaceKey(u.lang.seed, "", name)), maxCandidates+1); len(paths) <= maxCandidates {
		for _, path := range paths {
			if other := r.unit(path); other != nil {
				found = r.appendShared(found, other, "", name, wantCall)
			}
		}
	}
	found = slices.DeleteFunc(found, func(c candidate) bool { return c.def().Kind != facts.Function || c.def().Is(facts.Prototype) })
	if len(found) != 1 {
		return usual
	}
	return &meaning{found: found, rule: byTwin}
}

// namespace returns the namespace inside a space that has the name, if there is one.
func (r nameFinder) namespace(lang *language, space, name string, w want) *meaning {
	if w == wantCall || w == wantMacro {
		return nil
	}
	if inner := joinSpace(space, name); r.isPublished(namespaceKey(lang.seed, inner)) {
		return &meaning{val: &value{kind: module, name: inner}}
	}
	return nil
}

// maxTwins bounds the files read for one name. Of more, those nearest the asker are read.
const maxTwins = 48

// inSpace finds a name in a namespace that files share. It returns nil if there is none.
func (r nameFinder) inSpace(from *unit, space, name string, w want, own []candidate) *meaning {
	lang := from.lang
	paths := r.types.openers(from, space, name)
	if len(paths) > maxTwins {
		paths = slices.Clone(paths)
		slices.SortStableFunc(paths, func(a, b string) int { return rules.Shared(from.Path, b) - rules.Shared(from.Path, a) })
	}
	paths = r.projects.seenFrom(from, paths, maxTwins)
	found := slices.Clone(own)
	for _, path := range paths {
		if lang.Excludes != nil && lang.Excludes(r.project(), from.Source, path) {
			continue
		} else if u := r.unit(path); u != nil && (u != from || len(own) == 0) {
			found = r.appendShared(found, u, space, name, w)
		}
	}
	if len(own) == 0 && !slices.Contains(paths, from.Path) && (space == from.space || lang.Namespaces) {
		found = r.appendShared(found, from, space, name, w) // what only this file sees
	}
	found = slices.DeleteFunc(found, func(c candidate) bool { return c.def().Is(facts.Namespace) })
	if len(found) == 0 {
		found = r.inAnyCase(from, space, name, w)
	}
	if space != "" && slices.ContainsFunc(found, func(c candidate) bool { return c.def().Is(facts.Prototype) }) {
		// Its body may be written outside the namespace, as in "void ns::f() {}".
		for _, s := range r.members.attached(lang, &value{kind: module, name: space}, name) {
			found = append(found, candidate{symbol: s})
		}
	}
	m := r.chooser.choose(from, found, w, byPackage)
	if !m.hit() && lang.Namespaces {
		return cmp.Or(r.namespace(lang, space, name, w), m)
	}
	return m
}

func (r nameFinder) appendShared(found []candidate, u *unit, space, name string, w want) []candidate {
	for s := range r.named(u, name).defs() {
		if at, ok := u.spaceAt(s.def().Scope); ok && at == space && (s.def().For == 0 || w == wantAny && s.def().Kind != facts.Method) {
			found = append(found, candidate{symbol: s})
		}
	}
	return found
}

// builtin finds a name in the prelude. It returns nil if there is none.
func (r nameFinder) builtin(lang *language, name string, w want) *meaning {
	var found []candidate
	if w == wantMacro {
		name += "!"
	}
	for s := range r.named(r.prelude(lang), name).defs() {
		if s.def().Scope == 0 {
			found = append(found, candidate{symbol: s})
		}
	}
	if len(found) == 0 {
		return nil
	}
	if best := keepBest(found, func(c candidate) int { return lang.fit(c.def(), w) }); len(best) > 0 {
		found = best
	}
	return &meaning{found: found}
}
