package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// A source is the module that an import names.
type source struct {
	*meaning
	paths []string
	name  string // what the module calls itself
}

// open turns a language's answer into a meaning. An outside module takes the given name.
func (r *Resolver) open(from *unit, m rules.Module, name string) *meaning {
	var found *meaning
	switch m.Kind {
	case rules.Missing:
		return failure(ReasonNoModule)
	case rules.Ambiguous:
		return failure(ReasonSeveral)
	case rules.Unknown:
		return failure(ReasonUnplaced)
	case rules.External:
		return outsideMeaning(name)
	case rules.Standard:
		found = &meaning{val: &value{kind: standard, name: name}, reason: ReasonBuiltin}
	case rules.File:
		u := r.unit(m.Path)
		if u == nil {
			return failure(ReasonUnread)
		}
		found = &meaning{val: &value{kind: module, symbol: symbol{u, facts.NoDef}}}
	case rules.Folder:
		found = &meaning{val: &value{kind: module, name: m.Path + "/"}}
	case rules.Space:
		found = &meaning{val: &value{kind: module, name: m.Space}}
	}
	for _, member := range m.Members {
		if found.hit() {
			found = r.member(from, r.valueOf(found), member, wantType)
		}
	}
	return found
}

// module returns the module that an import names, before any member is taken from it.
func (r *Resolver) module(u *unit, i int32) source {
	found := ask(&r.memo, question{topic: askModule, unit: u, id: i}, func() source {
		imp := &u.Imports[i]
		if imp.Via != 0 {
			m := r.denoteAs(u, imp.Via, wantType)
			return source{meaning: m, paths: m.files()}
		}
		if u.lang.Import == nil {
			return source{meaning: outsideMeaning("")}
		}
		m := u.lang.Import(project{r}, u.Source, imp)
		found := source{meaning: r.open(u, m, imp.Alias), paths: m.Folders, name: m.Name}
		switch {
		case len(m.Members) > 0:
			found.paths = found.files()
		case m.Kind == rules.File:
			found.paths = []string{m.Path}
		case m.Kind == rules.Folder:
			found.paths = []string{m.Path + "/"}
		}
		return found
	})
	found.meaning = found.orCycle()
	return found
}

// files returns the file that holds what is meant, if one does.
func (m *meaning) files() []string {
	switch {
	case m.reason != ReasonNone && m.reason != ReasonPrivate:
	case len(m.found) > 0 && !m.found[0].builtin:
		return []string{m.found[0].Path}
	case m.val.is(module) && m.val.unit != nil:
		return []string{m.val.Path}
	}
	return nil
}

// imported returns what an import brings.
func (r *Resolver) imported(u *unit, i int32, w want) *meaning {
	return ask(&r.memo, question{topic: askImport, unit: u, id: i, want: w}, func() *meaning {
		imp := &u.Imports[i]
		if imp.Flags&facts.BindsRoot != 0 {
			root := *imp
			root.Specifier = imp.Alias
			return r.open(u, u.lang.Import(project{r}, u.Source, &root), imp.Alias)
		}
		if imp.Name == "" && imp.Via != 0 {
			return r.denoteAs(u, imp.Via, w)
		}
		from := r.module(u, i).meaning
		if !from.hit() || from.reason == ReasonSeveral {
			return from
		}
		if imp.Name == "" {
			return r.whole(from, w)
		}
		v := r.valueOf(from)
		if v.is(module) && v.unit == u && v.id == facts.NoDef {
			// A package that takes a name from itself means its submodule.
			if m := r.submodule(u, v, imp.Name); m != nil {
				return m
			}
		}
		m := r.member(u, v, imp.Name, w)
		if !m.hit() && imp.Name == "default" && u.lang.MainExport != "" && r.isDynamicModule(v) {
			return r.whole(from, w)
		}
		return m
	}).orCycle()
}

// isDynamicModule reports whether a module's exports are an object that its code fills.
func (r *Resolver) isDynamicModule(v *value) bool {
	return v.is(module) && v.unit != nil && v.Setting("commonjs") != nil
}

// whole returns a module's main export in its stead, where a module would not do.
func (r *Resolver) whole(m *meaning, w want) *meaning {
	v := m.val
	if w != wantCall && w != wantType || !v.is(module) || v.unit == nil || v.id != facts.NoDef || v.lang.MainExport == "" {
		return m
	}
	main := r.export(v.unit, 0, v.lang.MainExport, w)
	if main.hit() && (w == wantCall || len(main.found) > 0 && !main.found[0].def().Is(facts.Hidden)) {
		return main
	}
	return m
}

func (r *Resolver) linkImport(u *unit, i int32) ImportLink {
	imp, from := &u.Imports[i], r.module(u, i)
	link := ImportLink{Status: reasonTable[from.reason].status, Reason: from.reason, Paths: from.paths}
	if imp.Name != "" && from.hit() {
		// A name in a shared namespace, or a submodule, has a file of its own.
		m := r.imported(u, i, wantAny)
		inSpace := from.val.is(module) && from.val.unit == nil
		if inSpace || m.val.is(module) && (u.lang.Submodule != nil || imp.Via != 0) && m.files() != nil {
			if files := m.files(); len(m.found) == 0 || len(from.paths) == 0 || m.found[0].def().IsType() {
				link = ImportLink{Status: reasonTable[m.reason].status, Reason: m.reason, Paths: files}
				if m.val.is(module) && strings.HasSuffix(m.val.name, "/") {
					link.Paths = []string{m.val.name}
				}
			}
		}
	}
	switch {
	case r.tooDeep:
		return ImportLink{Reason: ReasonTooDeep}
	case len(link.Paths) == 1 && link.Paths[0] == u.Path, len(link.Paths) == 0 && link.Reason == ReasonNone:
		if len(from.found) > 0 && from.found[0].builtin {
			return ImportLink{Status: External, Reason: ReasonBuiltin}
		}
		return ImportLink{Status: Inert}
	case len(link.Paths) > 0:
		return ImportLink{Status: Resolved, Paths: link.Paths}
	}
	return link
}

// moduleMember finds a name in a module, for code in from.
func (r *Resolver) moduleMember(from *unit, v *value, name string, w want) *meaning {
	var s search
	switch {
	case v.unit == nil && strings.HasSuffix(v.name, "/"):
	case name == rules.Outer && v.unit != nil:
		if v.id != facts.NoDef {
			outer, _ := v.container()
			return &meaning{val: &value{kind: module, symbol: outer}}
		}
	case v.unit == nil:
		if m := r.inSpace(from, v.name, name, w, nil); m != nil {
			return m.by(byQualifier)
		}
		if from.lang.Ambient {
			return &meaning{val: &value{kind: outside, name: name}, reason: ReasonAmbient}
		}
		return failure(ReasonNoExport)
	default:
		scope := facts.ScopeID(0)
		if v.id != facts.NoDef {
			if scope = r.read(v.symbol).Members; scope == 0 {
				return failure(ReasonNoExport)
			}
		}
		if m := r.export(v.unit, scope, name, w); s.try(r.visible(from, m)) {
			return s.miss.by(byQualifier)
		}
		if main := v.lang.MainExport; main != "" && scope == 0 {
			if m := r.export(v.unit, 0, main, wantValue); m.hit() && s.try(r.member(from, r.valueOf(m), name, w)) {
				return s.miss
			}
		}
	}
	return cmp.Or(r.submodule(from, v, name), r.macro(from, name, w), s.or(ReasonNoExport))
}

// visible checks that from may use what a module offers.
func (r *Resolver) visible(from *unit, m *meaning) *meaning {
	if m.reason == ReasonNone && m.rule == byScope && !slices.ContainsFunc(m.found, func(c candidate) bool { return r.sees(from, c.symbol) }) {
		return &meaning{found: m.found, reason: ReasonPrivate}
	}
	return m
}

func (r *Resolver) submodule(from *unit, v *value, name string) *meaning {
	lang, parent := from.lang, rules.Module{Kind: rules.Folder, Path: strings.TrimSuffix(v.name, "/")}
	if v.unit != nil {
		lang, parent = v.lang, rules.Module{Kind: rules.File, Path: v.Path}
	}
	if lang.Submodule == nil || v.unit != nil && v.id != facts.NoDef {
		return nil
	}
	if m := lang.Submodule(project{r}, parent, name); m.Kind != rules.Missing {
		return r.open(from, m, name)
	}
	return nil
}

// export finds what one scope of a file offers under a name, whoever asks. Its
// rule is byScope if that is the file's own definition, whose visibility counts.
func (r *Resolver) export(u *unit, scope facts.ScopeID, name string, w want) *meaning {
	return ask(&r.memo, question{topic: askExport, unit: u, id: int32(scope), name: name, want: w}, func() *meaning {
		named := r.named(u, name)
		var own []candidate
		for c := range named.defs() {
			if d := c.def(); d.Scope == scope && !d.Is(facts.Renamed) && (d.For == 0 || w == wantAny) {
				own = append(own, candidate{symbol: c})
			}
		}
		own = keepBest(own, func(c candidate) int { return prefer(c.def().Visibility != facts.FileOnly) })
		var s search
		m := r.choose(u, own, w, byScope)
		if m != nil && len(m.found) > 0 && own[0].def().Is(facts.Alias) && own[0].def().Visibility != facts.FileOnly {
			m = m.by(byImport)
		}
		private := len(own) > 0 && own[0].def().Visibility == facts.FileOnly && u.lang.Sees == nil
		if m.hit() && !private && (len(m.found) == 0 || !m.found[0].def().Is(facts.Conditional)) {
			return m
		}
		for i := range named.imports() {
			if imp := &u.Imports[i]; imp.Scope == scope && imp.Flags&facts.Reexport != 0 && !isModuleCalled(imp, w) && s.try(r.imported(u, i, w).by(byImport)) {
				return s.miss
			}
		}
		if m.hit() && !private {
			return m
		}
		if r.inWildcards(&s, u, scope, name, w, true) {
			return s.miss
		}
		if private && m.hit() {
			s.try(&meaning{found: m.found, reason: ReasonPrivate})
		} else if !private {
			s.try(m)
		}
		s.doubt(u.incomplete())
		return s.or(ReasonNoExport)
	}).orCycle()
}

// isModuleCalled reports whether an import is a submodule, where a function of the same name is wanted.
func isModuleCalled(imp *facts.Import, w want) bool {
	return imp.Flags&facts.Part != 0 && w != wantType && w != wantAny
}

// inWildcards searches a scope's wildcard imports: those that it sees, or those that it offers on.
func (r *Resolver) inWildcards(s *search, u *unit, scope facts.ScopeID, name string, w want, offered bool) bool {
	r.named(u, wildcardsName)
	var overloads []candidate
	for n := range u.wildcards {
		i := u.wildcards[n]
		if u.lang.LastWins {
			i = u.wildcards[len(u.wildcards)-1-n]
		}
		imp := &u.Imports[i]
		if imp.Scope != scope || offered && imp.Flags&facts.Reexport == 0 || !offered && imp.Flags&facts.Unbound != 0 ||
			len(imp.Only) > 0 && !slices.Contains(imp.Only, name) || slices.Contains(imp.Except, name) {
			continue
		}
		m := r.fromWildcard(u, i, name, w)
		switch {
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

func (r *Resolver) fromWildcard(u *unit, i int32, name string, w want) *meaning {
	from := r.imported(u, i, wantAny)
	if !from.hit() {
		if from.reason == ReasonUnread || from.reason == ReasonExternalWildcard {
			return from
		}
		return nil
	}
	v := r.valueOf(from)
	switch {
	case v == nil:
		return nil
	case v.kind == standard || v.kind == outside || v.kind == object && v.builtin:
		if u.lang.Ambient {
			return nil
		}
		return &meaning{val: &value{kind: outside, name: name}, reason: ReasonExternalWildcard}
	case v.kind == module && v.unit != nil && u.Imports[i].Flags&(facts.Part|facts.Reexport) == facts.Part:
		// A part sees all that its library does.
		return ask(&r.memo, question{topic: askName, unit: v.unit, name: name, want: w}, func() *meaning { return r.lookup(v.unit, 0, name, w) })
	case v.kind == module && v.unit != nil && v.lang.Offers != nil && !v.lang.Offers(v.Source, name):
		return nil
	}
	if m := r.member(u, v, name, w); v.kind == module || len(m.found) > 0 && !m.found[0].builtin {
		return m
	}
	return nil
}
