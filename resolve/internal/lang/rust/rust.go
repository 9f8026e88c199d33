// Package rust holds Rust's rules for modules and crates. It knows nothing of syntax trees.
package rust

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Language is Rust.
var Language = rules.Language{
	Names: "rust Cargo.toml", Family: "rust", Prelude: prelude,
	IsTest: func(file rules.Source) bool {
		return rules.InFolder(file.Path, "tests", "benches") || rules.Listed("test tests", rules.Stem(file.Path))
	},
	Projects: projects,
	API:      api,
	Modules:  rules.Modules{Publish: publish, Import: moduleFile, Submodule: submodule},
	Lookup:   rules.Lookup{Global: global, Elsewhere: atRoot, Macro: macro, Sees: sees, TypesApart: true, CallsApart: true},
	Members: rules.Members{
		Root: "$any", Attaches: true, DependenciesFollowPrelude: true,
		Protocols: map[string]string{"$deref": "deref", "$index": "index|deref $index", "$elem": "Item|deref $elem|iter $elem", "$await": "Output"},
	},
	Calls:  rules.Calls{CallsThroughTraits: true},
	Checks: checks,
	Traits: rules.Traits{Testing: testRules, Compiled: true},
}

func declares(base string) rules.Name   { return rules.Name{Topic: "rust mod", Value: base} }
func macroNamed(name string) rules.Name { return rules.Name{Topic: "rust macro", Value: name} }

func moduleNamed(name string) rules.Name {
	return rules.Name{Topic: "rust mod name", Value: name, Presence: true}
}

// places returns where a mod declaration's file may be, without its ending: under
// the declaring file's name, or beside it if that may be a crate's root.
func places(file, specifier string, byPath bool) []string {
	dir, stem := path.Dir(file), rules.Stem(file)
	if byPath || rules.Listed("mod lib main", stem) {
		return []string{placeOf(rules.Join(dir, specifier))}
	}
	return []string{placeOf(rules.Join(dir, stem, specifier)), placeOf(rules.Join(dir, specifier))}
}

// placeOf is the same for a.rs and a/mod.rs.
func placeOf(file string) string { return strings.TrimSuffix(strings.TrimSuffix(file, ".rs"), "/mod") }

func publish(file rules.Source) (names []rules.Name) {
	for i := range file.Imports {
		if imp := &file.Imports[i]; imp.Flags&facts.Part != 0 {
			names = append(names, moduleNamed(imp.Alias))
			for _, place := range places(file.Path, imp.Specifier, imp.Flags&facts.ByPath != 0) {
				if names = append(names, declares(place)); imp.Flags&facts.Restricted == 0 {
					names = append(names, declaresPublic(place))
				}
			}
		}
	}
	for i := range file.Defs {
		if d := &file.Defs[i]; d.Kind == facts.Macro && d.Scope == 0 {
			names = append(names, macroNamed(d.Name))
		}
	}
	return names
}

func moduleFile(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	if imp.Flags&facts.Part == 0 { // a use in a file that was read by patterns
		return rules.Module{Kind: rules.External}
	}
	for _, place := range places(from.Path, imp.Specifier, imp.Flags&facts.ByPath != 0) {
		if m := rules.First(p, place+".rs", place+"/mod.rs"); m.Kind == rules.File && m.Path != from.Path {
			return m
		}
	}
	return rules.Module{}
}

// parent returns the file that declares a module's file, or "" for a crate's root.
func parent(p rules.Project, file string) string {
	return p.Once("rust parent\x00"+file, func() any {
		base := placeOf(file)
		dir, declarers := path.Dir(base), p.Files(declares(base))
		for _, usual := range []string{dir + ".rs", path.Join(dir, "mod.rs"), path.Join(dir, "lib.rs"), path.Join(dir, "main.rs")} {
			if usual != file && slices.Contains(declarers, usual) {
				return usual
			}
		}
		for _, other := range declarers {
			// A sibling's own submodule of that name is not this file.
			own := path.Join(strings.TrimSuffix(other, ".rs"), path.Base(base))
			if other != file && (own == base || rules.First(p, own+".rs", own+"/mod.rs").Kind == rules.Missing) {
				return other
			}
		}
		return ""
	}).(string)
}

// lineage returns a file and the modules above it, ending with its crate's root.
func lineage(p rules.Project, file string) []string {
	const maxDepth = 64
	var files []string
	for ; file != "" && len(files) < maxDepth && !slices.Contains(files, file); file = parent(p, file) {
		files = append(files, file)
	}
	return files
}

func sees(p rules.Project, from, to rules.Source, def *facts.Def) bool {
	return def.Visibility != facts.Private || slices.Contains(lineage(p, from.Path), to.Path) || isOrphan(p, from.Path)
}

// isOrphan reports whether a file in a crate's source is declared by nothing
// that can be read, as when a macro declares it.
func isOrphan(p rules.Project, file string) bool {
	files := lineage(p, file)
	top := files[len(files)-1]
	return rules.InFolder(top, "src") && !rules.InFolder(top, "bin") && !rules.Listed("lib main", rules.Stem(top)) && !isTarget(p, top)
}

func submodule(p rules.Project, of rules.Module, name string) rules.Module {
	switch {
	case of.Kind == rules.Folder: // see allCrates
		if m := crate(p, of.Path, name); m.Kind != rules.Missing {
			return m
		}
		return rules.Module{Kind: rules.External}
	case (name == "std" || name == "core") && parent(p, of.Path) == "" && isFirstEdition(p, of.Path):
		return rules.Module{Kind: rules.Standard}
	case name != rules.Outer:
		return rules.Module{}
	}
	dir := path.Dir(strings.TrimSuffix(of.Path, "/mod.rs"))
	m := rules.First(p, parent(p, of.Path), dir+".rs", path.Join(dir, "mod.rs"), path.Join(dir, "lib.rs"))
	if m.Kind != rules.File || p.Header(m.Path) == nil {
		return m
	}
	// The declaration may be inside inline modules.
	for _, setting := range p.Header(m.Path).Settings {
		if specifier, ok := strings.CutPrefix(setting.Key, "within "); ok && slices.Contains(places(m.Path, specifier, false), placeOf(of.Path)) {
			m.Members = setting.Values
		}
	}
	return m
}

func library(p rules.Project, manifest string) rules.Module {
	dir := path.Dir(manifest)
	return rules.First(p, rules.Join(dir, rules.Value(rules.Setting(p, manifest, "lib")), "."), path.Join(dir, "src/lib.rs"))
}

// crateRoot returns the root of a file that nothing is seen to declare. Beside tests/all/main.rs,
// a file is no test of its own, so a macro must declare it there.
func crateRoot(p rules.Project, top string) string {
	dir := path.Dir(top)
	if main := rules.First(p, path.Join(dir, "main.rs")); rules.Listed("tests examples benches", path.Base(path.Dir(dir))) &&
		main.Kind == rules.File && !rules.Listed("lib build", rules.Stem(top)) && !isTarget(p, top) {
		return main.Path
	}
	return top
}

// rootOf returns the root of a file's crate.
func rootOf(p rules.Project, file string) rules.Module {
	if lib := library(p, manifestOf(p, file)); isOrphan(p, file) && lib.Kind == rules.File {
		return lib
	}
	files := lineage(p, file)
	return rules.Module{Kind: rules.File, Path: crateRoot(p, files[len(files)-1])}
}

// isFirstEdition reports whether a file is of Rust 2015, where a use and a leading "::" start at the crate's root.
func isFirstEdition(p rules.Project, file string) bool {
	manifest := manifestOf(p, file)
	return manifest != "" && rules.Setting(p, manifest, "edition") == nil
}

// allCrates is the module whose members are the crates that a file can name.
func allCrates(file string) rules.Module { return rules.Module{Kind: rules.Folder, Path: file} }

func global(p rules.Project, from rules.Source, name string) rules.Module {
	switch {
	case name == "crate" || name == "::" && isFirstEdition(p, from.Path):
		return rootOf(p, from.Path)
	case name == "::" || name == "$crates":
		return allCrates(from.Path)
	case name[0] < 'a' && name[0] != '_':
		return rules.Module{}
	}
	m := crate(p, from.Path, name)
	if (m.Kind == rules.Missing || m.Kind == rules.External) && isFirstEdition(p, from.Path) {
		files := lineage(p, from.Path)
		if root := files[len(files)-1]; root != from.Path && slices.Contains(p.Files(declares(path.Join(path.Dir(root), name))), root) {
			return rules.Module{Kind: rules.File, Path: root, Members: []string{name}}
		}
	}
	return m
}

// crate finds a crate that a file's package depends on.
func crate(p rules.Project, file, name string) rules.Module {
	if name == "std" || name == "core" || name == "alloc" {
		return rules.Module{Kind: rules.Standard}
	}
	manifest := manifestOf(p, file)
	if manifest == "" {
		return rules.Module{}
	}
	other, listed := crates(p, manifest)[name]
	// A binary, test or example names its own package's library.
	if name == rules.Value(rules.Setting(p, manifest, "crate")) && !slices.Contains(lineage(p, file), library(p, manifest).Path) &&
		library(p, manifest).Kind == rules.File {
		other = manifest
	}
	if lib := library(p, other); other != "" && lib.Kind == rules.File {
		return lib
	}
	if listed || name == "proc_macro" || name == "test" { // the compiler has these crates
		return rules.Module{Kind: rules.External}
	}
	return rules.Module{}
}

// atRoot finds where to look for a name that no scope has. Every module sees the extern crates of
// its crate's root, and in Rust 2015 a use may start with any name of the root.
func atRoot(p rules.Project, from rules.Source, name string) rules.Module {
	root := rootOf(p, from.Path)
	startsUse := func(imp facts.Import) bool {
		first, _, _ := strings.Cut(imp.Specifier, "::")
		return first == name
	}
	if root.Path != from.Path && (rules.Setting(p, root.Path, "extern "+name) != nil || isFirstEdition(p, from.Path) && slices.ContainsFunc(from.Imports, startsUse)) {
		return root
	}
	for listed, other := range crates(p, manifestOf(p, from.Path)) {
		if other == "" && mayNameLibrary(p, listed, name) {
			return rules.Module{Kind: rules.External}
		}
	}
	return rules.Module{}
}

// mayNameLibrary reports whether a registry's package may call its library by a name, as md-5 does
// md5 and xml-rs does xml. Only the package's own manifest would tell.
func mayNameLibrary(p rules.Project, pkg, name string) bool {
	// A fork is often published with a prefix. But a module's name is more likely one that lacks its import.
	if strings.HasSuffix(pkg, "_"+name) && !rules.Listed(standardModules, name) && !p.Any(moduleNamed(name)) {
		return true
	}
	return strings.Contains(pkg, "_") && strings.ReplaceAll(pkg, "_", "") == name ||
		slices.Contains([]string{"rust_" + name, name + "_rs", name + "_rust", name + "_lib", "lib" + name}, pkg)
}

const standardModules = `any array ascii borrow cell cmp collections convert env error ffi fmt fs future hash io iter mem net num ops os
	panic path pin process ptr result slice str string sync task thread time vec`

// isUndeclared reports whether a file is in no crate: it is no target of its package, and no mod leads to it.
func isUndeclared(p rules.Project, file string) bool {
	files := lineage(p, file)
	top := files[len(files)-1]
	manifest := rules.Nearest(p, path.Dir(top), "Cargo.toml")
	if manifest == "" || isTarget(p, top) {
		return false
	}
	inPackage, _ := rules.Under(path.Dir(manifest), top)
	folder := path.Dir(strings.TrimSuffix(inPackage, "/main.rs"))
	if rules.Listed("src/lib.rs src/main.rs build.rs", inPackage) || rules.Listed("src/bin tests examples benches", folder) {
		return false
	}
	dir, name := path.Split(placeOf(top))
	return !slices.ContainsFunc([]string{path.Clean(dir) + ".rs", dir + "mod.rs", dir + "lib.rs", dir + "main.rs"}, func(above string) bool {
		return rules.Setting(p, above, "may declare "+name) != nil || rules.Setting(p, above, "may declare *") != nil
	})
}

// macro finds the file of a macro_rules, which is in scope by its place in the
// crate and not by a path.
func macro(p rules.Project, from rules.Source, name string) rules.Module {
	own := rules.Nearest(p, path.Dir(from.Path), "Cargo.toml")
	files := slices.DeleteFunc(slices.Clone(p.Files(macroNamed(name))), func(file string) bool {
		return rules.Nearest(p, path.Dir(file), "Cargo.toml") != own
	})
	if files = rules.Closest(from.Path, files); len(files) == 1 {
		return rules.Module{Kind: rules.File, Path: files[0]}
	}
	return rules.Module{}
}
