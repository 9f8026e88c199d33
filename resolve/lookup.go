package resolve

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// A search tries places in turn, and remembers the best explanation of a miss.
type search struct{ miss *meaning }

// try reports whether m ends the search.
func (s *search) try(m *meaning) bool {
	if m.hit() {
		s.miss = m
		return true
	}
	// Something found and unusable explains most; then any doubt; then a plain miss.
	rank := func(m *meaning) int {
		switch {
		case m == nil || m.reason == ReasonCycle:
			return 0
		case m.reason == ReasonPrivate:
			return 3
		case m.reason.Certain():
			return 1
		}
		return 2
	}
	if rank(m) > rank(s.miss) {
		s.miss = m
	}
	return false
}

// doubt notes that a miss may not be one.
func (s *search) doubt(reason Reason) {
	if reason != ReasonNone {
		s.try(failure(reason))
	}
}

func (s *search) or(reason Reason) *meaning {
	if s.miss == nil {
		return failure(reason)
	}
	return s.miss
}

// lookup finds what a bare name means in a scope.
func (r *Resolver) lookup(u *unit, scope facts.ScopeID, name string, w want) *meaning {
	var s search
	named := r.named(u, name)
	for ; scope > 0; scope = u.Scopes[scope].Parent {
		if owner := (symbol{u, u.Scopes[scope].Owner}); owner.id != facts.NoDef && owner.def().Kind != facts.Module {
			m := r.implicitMember(owner, name, w)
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
		if r.inWildcards(&s, u, scope, name, w, false) {
			return s.miss
		}
	}
	if r.inScope(&s, named, 0, name, w) || r.inSurroundings(&s, u, name, w) {
		return s.miss
	}
	if s.miss != nil && s.miss.reason != ReasonNoExport && s.miss.reason != ReasonAmbient {
		return s.miss
	}
	if m := r.elsewhere(u, name, w); m != nil {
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
func (r *Resolver) inSurroundings(s *search, u *unit, name string, w want) bool {
	lang := u.lang
	if s.try(r.macro(u, name, w)) {
		return true
	}
	if lang.Global != nil && (w == wantType || w == wantAny) {
		if m := lang.Global(project{r}, u.Source, name); m.Kind != rules.Missing {
			s.miss = r.open(u, m, name)
			return true
		}
	}
	if r.inWildcards(s, u, 0, name, w, false) {
		return true
	}
	if lang.Implicit != nil {
		for _, m := range lang.Implicit(project{r}, u.Source) {
			if found := r.member(u, r.valueOf(r.open(u, m, "")), name, w); found.hit() && len(found.found) > 0 {
				return s.try(found.by(byPackage))
			}
		}
	}
	if lang.Namespaces && s.try(r.namespace(lang, "", name, w)) || s.try(r.builtin(lang, name, w)) {
		return true
	}
	r.touch(u, importsName)
	for i := range u.Imports {
		if u.Imports[i].Flags&facts.GuessedAlias != 0 && r.module(u, int32(i)).name == name {
			return s.try(r.imported(u, int32(i), w))
		}
	}
	return false
}

// elsewhere finds a global name. It returns nil if there is none.
func (r *Resolver) elsewhere(u *unit, name string, w want) *meaning {
	if u.lang.Elsewhere == nil {
		return nil
	}
	home := u.lang.Elsewhere(project{r}, u.Source, name)
	if home.Kind == rules.Missing {
		return nil
	}
	m := r.open(u, home, name)
	if !m.val.is(module) || m.val.unit == nil {
		return m.by(byPackage)
	}
	if s := new(search); r.inScope(s, r.named(m.val.unit, name), 0, name, w) {
		return s.miss.by(byPackage)
	}
	return nil
}

func (r *Resolver) macro(u *unit, name string, w want) *meaning {
	if u.lang.Macro == nil || w != wantMacro {
		return nil
	}
	if file := r.open(u, u.lang.Macro(project{r}, u.Source, name), name).val; file.is(module) {
		return r.export(file.unit, 0, name, w).by(byPackage)
	}
	return nil
}

// inScope searches one scope's definitions and imports, and the namespace that it is part of.
func (r *Resolver) inScope(s *search, named bindings, scope facts.ScopeID, name string, w want) bool {
	u := named.u
	var own []candidate
	for c := range named.defs() {
		if d := c.def(); d.Scope == scope && !d.Is(facts.ExportOnly) && (d.For == 0 || w == wantAny) {
			own = append(own, candidate{symbol: c})
		}
	}
	space, shared := u.spaceAt(scope)
	m := r.choose(u, own, w, byScope)
	if m != nil && !m.hit() && m.reason != ReasonCycle && own[0].def().Is(facts.Alias) {
		s.miss = m // the name is this alias, whatever became of its target
		return true
	}
	if m.hit() && (!shared || len(m.found) == 0 || !continuesElsewhere(m.found[0].symbol)) {
		// An import may be what a weaker definition of the name only falls back from.
		if len(m.found) == 0 || !m.found[0].def().Is(facts.Conditional) && u.lang.fit(m.found[0].def(), w) == 2 {
			return s.try(m)
		}
	}
	for i := range named.imports() {
		imp := &u.Imports[i]
		if imp.Scope != scope || imp.Flags&facts.Unbound != 0 || isModuleCalled(imp, w) {
			continue
		}
		if imp.Flags&facts.GuessedAlias != 0 && cmp.Or(r.module(u, i).name, name) != name {
			continue
		}
		found := r.imported(u, i, w)
		if found.hit() {
			return s.try(found.by(byImport))
		}
		if found.reason != ReasonCycle && !m.hit() && !r.otherwiseImported(u, i, w) {
			s.miss = found
			return true
		}
	}
	for shared {
		if found := r.inSpace(u, space, name, w, own); found.hit() {
			return s.try(found.by(cmp.Or(ruleIfOwn(found, u), byPackage)))
		} else if found != nil {
			s.try(found)
		}
		if own = nil; !u.lang.SeesOuterSpaces || space == "" || m.hit() {
			break
		}
		if space = outerSpace(space); scope != 0 {
			outer, _ := u.spaceAt(u.Defs[u.Scopes[scope].Owner].Scope)
			shared = space != outer
		}
	}
	return m.hit() && s.try(m)
}

func ruleIfOwn(m *meaning, u *unit) Rule {
	if len(m.found) > 0 && m.found[0].unit == u {
		return byScope
	}
	return noRule
}

// otherwiseImported reports whether an import that gave nothing may be passed
// over: it is optional, or it brings another sort of thing than is wanted.
func (r *Resolver) otherwiseImported(u *unit, i int32, w want) bool {
	return u.Imports[i].Flags&facts.Optional != 0 || w != wantAny && r.imported(u, i, wantAny).hit()
}

// continuesElsewhere reports whether other files may add to a definition.
func continuesElsewhere(s symbol) bool {
	d := s.def()
	return d.Is(facts.Namespace) || d.Visibility != facts.FileOnly &&
		(d.Is(facts.Prototype) || s.lang.Overloads == rules.ByType && (isFunction(d) || d.IsType() && s.lang.SeesOuterSpaces))
}

// inAnyBuild gives code that the assumed build leaves out the one function of
// that name in another platform's files, if the usual lookup found nothing.
func (r *Resolver) inAnyBuild(u *unit, usual *meaning, name string) *meaning {
	if usual.reason != ReasonAmbient {
		return usual
	}
	var found []candidate
	if paths := r.publishers(spaceKey(u.lang.seed, "", name)); len(paths) <= maxCandidates {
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
func (r *Resolver) namespace(lang *language, space, name string, w want) *meaning {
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
func (r *Resolver) inSpace(from *unit, space, name string, w want, own []candidate) *meaning {
	lang := from.lang
	paths := r.publishers(spaceKey(lang.seed, space, name))
	if len(paths) > maxTwins {
		paths = slices.Clone(paths)
		slices.SortStableFunc(paths, func(a, b string) int { return rules.Shared(from.Path, b) - rules.Shared(from.Path, a) })
		paths = paths[:maxTwins]
	}
	found := slices.Clone(own)
	for _, path := range paths {
		if u := r.unit(path); u != nil && (u != from || len(own) == 0) {
			found = r.appendShared(found, u, space, name, w)
		}
	}
	if len(own) == 0 && !slices.Contains(paths, from.Path) && (space == from.space || lang.Namespaces) {
		found = r.appendShared(found, from, space, name, w) // what only this file sees
	}
	found = slices.DeleteFunc(found, func(c candidate) bool { return c.def().Is(facts.Namespace) })
	if space != "" && slices.ContainsFunc(found, func(c candidate) bool { return c.def().Is(facts.Prototype) }) {
		// Its body may be written outside the namespace, as in "void ns::f() {}".
		for _, s := range r.attached(lang, &value{kind: module, name: space}, name) {
			found = append(found, candidate{symbol: s})
		}
	}
	m := r.choose(from, found, w, byPackage)
	if !m.hit() && lang.Namespaces {
		return cmp.Or(r.namespace(lang, space, name, w), m)
	}
	return m
}

func (r *Resolver) appendShared(found []candidate, u *unit, space, name string, w want) []candidate {
	for s := range r.named(u, name).defs() {
		if at, ok := u.spaceAt(s.def().Scope); ok && at == space && (s.def().For == 0 || w == wantAny && s.def().Kind != facts.Method) {
			found = append(found, candidate{symbol: s})
		}
	}
	return found
}

// builtin finds a name in the prelude. It returns nil if there is none.
func (r *Resolver) builtin(lang *language, name string, w want) *meaning {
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

// keepBest keeps the items with the highest score, in place.
func keepBest[T any](items []T, score func(T) int) []T {
	if len(items) <= 1 {
		return items
	}
	kept, best := items[:0], 0
	for i, item := range items {
		if n := score(item); i == 0 || n > best {
			kept, best = append(kept[:0], item), n
		} else if n == best {
			kept = append(kept, item)
		}
	}
	return kept
}

func prefer(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
