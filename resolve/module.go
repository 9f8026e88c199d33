package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// moduleFinder says where an import leads, and what a module offers.
type moduleFinder struct{ *solver }

// A source is the module that an import names.
type source struct {
	*meaning
	paths []string
	name  string // what the module calls itself
}

// open turns a language's answer into a meaning. An outside module takes the given name.
func (r moduleFinder) open(from *unit, m rules.Module, name string) *meaning {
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
			found = r.members.find(from, r.exprs.valueOf(found), member, wantType)
		}
	}
	return found
}

// of returns the module that an import names, before any member is taken from it.
func (r moduleFinder) of(u *unit, i int32) source {
	found := ask(&r.memo, question{topic: askModule, unit: u, id: i}, func() source {
		imp := &u.Imports[i]
		if imp.Via != 0 {
			m := r.exprs.denoteAs(u, imp.Via, wantType)
			return source{meaning: m, paths: m.files()}
		}
		if u.lang.Import == nil {
			return source{meaning: outsideMeaning("")}
		}
		m := u.lang.Import(r.project(), u.Source, imp)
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
func (r moduleFinder) imported(u *unit, i int32, w want) *meaning {
	return ask(&r.memo, question{topic: askImport, unit: u, id: i, want: w}, func() *meaning {
		imp := &u.Imports[i]
		if imp.Flags&facts.BindsRoot != 0 { // Python's "import a.b" binds a
			root := *imp
			root.Specifier = imp.Alias
			return r.open(u, u.lang.Import(r.project(), u.Source, &root), imp.Alias)
		}
		if imp.Name == "" && imp.Via != 0 {
			return r.exprs.denoteAs(u, imp.Via, w)
		}
		from := r.of(u, i).meaning
		if !from.hit() || from.reason == ReasonSeveral {
			return from
		}
		if imp.Name == "" {
			return r.orMainExport(from, w)
		}
		v := r.exprs.valueOf(from)
		if v.is(module) && v.unit == u && v.id == facts.NoDef {
			// Python's "from . import b" in an __init__.py means the submodule, not the b that it binds.
			if m := r.submodule(u, v, imp.Name); m != nil {
				return m
			}
		}
		m := r.members.find(u, v, imp.Name, w)
		// For Node, the default export of a CommonJS module is its whole module.exports.
		if !m.hit() && imp.Name == "default" && u.lang.MainExport != "" && r.isDynamic(v) {
			return r.orMainExport(from, w)
		}
		return m
	}).orCycle()
}

// isDynamic reports whether a module's exports are an object that its code fills.
func (r moduleFinder) isDynamic(v *value) bool {
	return v.is(module) && v.unit != nil && v.Setting("commonjs") != nil
}

// orMainExport returns a module's main export in its stead, where a module would not do:
// "require('./a')()" calls what a.js gave to module.exports.
func (r moduleFinder) orMainExport(m *meaning, w want) *meaning {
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

func (r moduleFinder) link(u *unit, i int32) ImportLink {
	imp, from := &u.Imports[i], r.of(u, i)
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

// member finds a name in a module, for code in from.
func (r moduleFinder) member(from *unit, v *value, name string, w want) *meaning {
	var s search
	switch {
	case v.unit == nil && strings.HasSuffix(v.name, "/"):
	case name == rules.Outer && v.unit != nil:
		if v.id != facts.NoDef {
			outer, _ := v.container()
			return &meaning{val: &value{kind: module, symbol: outer}}
		}
	case v.unit == nil:
		if m := r.names.inSpace(from, v.name, name, w, nil); m != nil {
			return m.by(byQualifier)
		}
		if from.lang.Ambient {
			return &meaning{val: &value{kind: outside, name: name}, reason: ReasonAmbient}
		}
		return failure(ReasonNoExport)
	default:
		scope := facts.ScopeID(0)
		if v.id != facts.NoDef {
			if scope = r.read(v.symbol).Members; scope == 0 && v.def().Is(facts.Dynamic) {
				break
			} else if scope == 0 {
				return failure(ReasonNoExport)
			}
		}
		if m := r.export(v.unit, scope, name, w); s.try(r.visible(from, m)) {
			return s.miss.by(byQualifier)
		}
		if main := v.lang.MainExport; main != "" && scope == 0 {
			if m := r.export(v.unit, 0, main, wantValue); m.hit() && s.try(r.members.find(from, r.exprs.valueOf(m), name, w)) {
				return s.miss
			}
		}
	}
	if from.lang.ErasesTypes && v.unit != nil && s.try(r.declaredApart(from, v.symbol, name, w)) {
		return s.miss.by(byQualifier)
	}
	if v.unit != nil && v.id != facts.NoDef && v.def().Is(facts.Dynamic) {
		return failure(ReasonDynamic)
	}
	if w == wantAny && !s.miss.hit() {
		// Rust's "use other::check" may import a macro that any file of that crate exports.
		if m := cmp.Or(r.submodule(from, v, name), r.names.macro(cmp.Or(v.unit, from), name, wantMacro)); m != nil {
			return m
		}
	}
	return cmp.Or(r.submodule(from, v, name), r.names.macro(cmp.Or(v.unit, from), name, w), s.or(ReasonNoExport))
}

// declaredApart finds a name in another declaration of a module: a second block of a namespace,
// or the declaration file of a script. Only a type is taken from that, since the script must have the values.
func (r moduleFinder) declaredApart(from *unit, of symbol, name string, w want) *meaning {
	if of.id != facts.NoDef {
		for other := range r.named(of.unit, of.def().Name).defs() {
			if d := r.read(other); other != of && d.Kind == facts.Module && d.Members != 0 && of.QualifiedName(other.id) == of.QualifiedName(of.id) {
				if m := r.visible(from, r.export(of.unit, d.Members, name, w)); m.hit() {
					return m
				}
			}
		}
	} else if types := r.declarationsOf(of.unit); types != nil {
		m := r.member(from, &value{kind: module, symbol: symbol{types, facts.NoDef}}, name, w)
		if s, ok := m.sole(); ok && (w == wantType || s.def().Kind == facts.Interface || s.def().Kind == facts.TypeAlias || s.def().Kind == facts.Module) {
			return m
		}
	}
	return nil
}

// declarationsOf returns the file that declares the types of an untyped one, or nil.
func (r moduleFinder) declarationsOf(u *unit) *unit {
	if u.builtin || u.lang.Declarations == nil || u.lang.ErasesTypes {
		return nil
	} else if m := u.lang.Declarations(r.project(), u.Path); m.Kind == rules.File {
		return r.unit(m.Path)
	}
	return nil
}

// visible checks that from may use what a module offers.
func (r moduleFinder) visible(from *unit, m *meaning) *meaning {
	if m.reason == ReasonNone && m.rule == byScope && !slices.ContainsFunc(m.found, func(c candidate) bool { return r.chooser.sees(from, c.symbol) }) {
		return &meaning{found: m.found, reason: ReasonPrivate}
	}
	return m
}

func (r moduleFinder) submodule(from *unit, v *value, name string) *meaning {
	lang, parent := from.lang, rules.Module{Kind: rules.Folder, Path: strings.TrimSuffix(v.name, "/")}
	if v.unit != nil {
		lang, parent = v.lang, rules.Module{Kind: rules.File, Path: v.Path}
	}
	if lang.Submodule == nil || v.unit != nil && v.id != facts.NoDef {
		return nil
	}
	if m := lang.Submodule(r.project(), parent, name); m.Kind != rules.Missing {
		return r.open(from, m, name)
	}
	return nil
}
