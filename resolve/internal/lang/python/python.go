// Package python holds Python's rules for modules and packages. It knows nothing of syntax trees.
package python

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Language is Python.
var Language = rules.Language{
	Names: "python", Family: "python", Prelude: prelude, IsTest: isTest,
	Projects: projects,
	API:      api,
	Modules:  rules.Modules{Publish: publish, Import: importModule, Submodule: submodule, Offers: offers},
	Lookup: rules.Lookup{
		Sees:            func(rules.Project, rules.Source, rules.Source, *facts.Def) bool { return true },
		BodySeesOwnOnly: true, LastWins: true,
	},
	Members: rules.Members{
		Root: "object", Linearize: rules.C3, MixesIn: true,
		Protocols: map[string]string{
			"$elem": "__iter__ $elem|__iter__ __next__|__aiter__ $elem|__aiter__ __anext__", "$index": "__getitem__",
			"$enter": "__enter__|__aenter__", "$call": "__call__", "$div": "__truediv__",
		},
	},
	Calls:  rules.Calls{Overloads: rules.Signatures, Constructors: []string{"__init__", "__new__"}},
	Checks: checks,
	Traits: rules.Traits{
		Testing: testRules, Reflection: "getattr globals", CyclesHurt: true,
		Dispatch:      `\b(getattr\([^,]+,\s*([^'"\s]|['"][^'"]*['"]\s*[%+.])|(vars|dir|getmembers|methodcaller|attrgetter)\()`,
		Introspection: `\b((globals|locals|vars|dir|getmembers|import_string|eval)\(|sys\.modules|__dict__)`,
		Enumerators:   "__subclasses__ __init_subclass__ metaclass getmembers", Inert: "object abc.ABC typing.Generic Exception *Error",
	},
}

func isTest(file rules.Source) bool {
	stem := rules.Stem(file.Path)
	return strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") || stem == "tests" || stem == "conftest" ||
		rules.InFolder(file.Path, "test", "tests")
}

func offers(file rules.Source, name string) bool {
	if all := file.Setting("__all__"); all != nil {
		return slices.Contains(all, name)
	}
	return !strings.HasPrefix(name, "_")
}

func hasFolder(dir string) rules.Name {
	return rules.Name{Topic: "python folder", Value: dir, Presence: true}
}
func topLevel(name string) rules.Name { return rules.Name{Topic: "python module", Value: name} }

func isInit(file string) bool { return rules.Stem(file) == "__init__" }

func publish(file rules.Source) (names []rules.Name) {
	for dir := range rules.Ancestors(path.Dir(file.Path)) {
		names = append(names, hasFolder(dir), portion(dir))
	}
	if isInit(file.Path) {
		return append(names, topLevel(path.Base(path.Dir(file.Path))))
	}
	return append(names, topLevel(rules.Stem(file.Path)), portion(strings.TrimSuffix(file.Path, path.Ext(file.Path))))
}

// moduleAt returns the module or package at a path that has no ending.
func moduleAt(p rules.Project, base string) rules.Module {
	if base == "" {
		return rules.Module{}
	}
	m := rules.First(p, path.Join(base, "__init__.py"), base+".py", path.Join(base, "__init__.pyi"), base+".pyi", base+".pyx")
	if m.Kind == rules.Missing && p.Any(hasFolder(base)) {
		return rules.Module{Kind: rules.Folder, Path: base}
	}
	return m
}

func submodule(p rules.Project, parent rules.Module, name string) rules.Module {
	switch {
	case parent.Kind == rules.Folder:
		if m := moduleAt(p, rules.Join(parent.Path, name)); m.Kind != rules.Missing {
			return m
		}
		for root := range rules.Ancestors(path.Dir(parent.Path)) {
			if rest, _ := rules.Under(root, parent.Path); isSourceRoot(p, root) {
				return inNamespace(p, parent.Path, path.Join(rest, name))
			}
		}
	case isInit(parent.Path):
		return moduleAt(p, rules.Join(path.Dir(parent.Path), name))
	}
	return rules.Module{}
}

func importModule(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	dotted := strings.TrimLeft(imp.Specifier, ".")
	dir, relative := path.Dir(from.Path), strings.ReplaceAll(dotted, ".", "/")
	if dots := len(imp.Specifier) - len(dotted); dots > 0 {
		return moduleAt(p, rules.Join(dir, strings.Repeat("../", dots-1), relative))
	}
	m := p.Once("python import\x00"+dir+"\x00"+dotted, func() any { return absolute(p, dir, relative) }).(rules.Module)
	// Only a script has its own folder on the path. A plugin that is named after a module means that module.
	if isSibling := m.Kind == rules.File && path.Dir(m.Path) == dir && !isInit(m.Path) && !strings.Contains(dotted, "."); isSibling && !holdsStandardLibrary(p, dir) {
		if rules.Listed(standardModules, dotted) && from.Flags&facts.Script == 0 {
			return standardModule(dotted)
		} else if m.Path == from.Path {
			return rules.Module{Kind: rules.External}
		}
	}
	return m
}

func standardModule(name string) rules.Module {
	if rules.Listed(typedModules, name) {
		return rules.Module{Kind: rules.Standard}
	}
	return rules.Module{Kind: rules.External}
}

func isPackage(p rules.Project, dir string) bool {
	return rules.First(p, path.Join(dir, "__init__.py"), path.Join(dir, "__init__.pyi")).Kind == rules.File
}

// absolute searches the folders that could be on the path when code in dir runs:
// each one above it that is not a package, and its src, lib and app.
func absolute(p rules.Project, dir, relative string) rules.Module {
	top, _, _ := strings.Cut(relative, "/")
	standard := rules.Listed(standardModules, top)
	if m := inPackageDir(p, dir, relative); m.Kind != rules.Missing {
		return m
	}
	owned := false
	var namespace rules.Module
	for _, root := range roots(p, dir) {
		first := moduleAt(p, rules.Join(root, top))
		if first.Kind == rules.Missing || standard && (first.Kind == rules.Folder || root != dir && !holdsStandardLibrary(p, root)) {
			continue
		}
		switch m := moduleAt(p, rules.Join(root, relative)); {
		case m.Kind == rules.File:
			return m
		case m.Kind == rules.Folder && namespace.Kind == rules.Missing:
			namespace = m
		case first.Kind == rules.File && isInit(first.Path):
			owned = true
		}
	}
	switch {
	case standard:
		return standardModule(top)
	case owned && namespace.Kind == rules.Missing:
		return rules.Module{}
	case rules.Listed(typedModules, top):
		return rules.Module{Kind: rules.Standard}
	}
	if m := inOtherProject(p, dir, top, relative); m.Kind != rules.Missing {
		return m
	}
	if namespace.Kind == rules.Folder {
		return namespace
	}
	if m := inNamespace(p, dir, relative); m.Kind != rules.Missing {
		return m
	}
	return rules.Module{Kind: rules.External}
}

func holdsStandardLibrary(p rules.Project, root string) bool {
	return p.Exists(path.Join(root, "os.py")) && p.Exists(path.Join(root, "abc.py"))
}

func roots(p rules.Project, dir string) []string {
	return p.Once("python roots\x00"+dir, func() any {
		var found []string
		for above := range rules.Ancestors(dir) {
			if isPackage(p, above) && above != "." {
				continue
			}
			found = append(found, above)
			for _, sub := range append(declaredRoots(p, above), "src", "lib", "app") {
				if root := rules.Join(above, sub); root != "" && p.Any(hasFolder(root)) && (sub == "src" || !isPackage(p, root)) {
					found = append(found, root)
				}
			}
		}
		return found
	}).([]string)
}

// inOtherProject finds a top-level module of another project in the repository.
func inOtherProject(p rules.Project, dir, top, relative string) rules.Module {
	var found []string
	for _, file := range p.Files(topLevel(top)) {
		root := path.Dir(file)
		if isInit(file) {
			root = path.Dir(root)
		}
		if !isSourceRoot(p, root) || root == p.Owner("python", root) && !isInit(file) || rules.InFolder(file, "test", "tests", "testdata", "fixtures") {
			continue
		}
		if m := moduleAt(p, rules.Join(root, relative)); m.Kind == rules.File {
			found = append(found, m.Path)
		}
	}
	switch found = slices.Compact(rules.Closest(dir+"/", found)); len(found) {
	case 0:
		return rules.Module{}
	case 1:
		return rules.Module{Kind: rules.File, Path: found[0]}
	}
	return rules.Module{Kind: rules.Ambiguous}
}
