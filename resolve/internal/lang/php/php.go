// Package php holds PHP's rules for namespaces, autoloading and includes. It knows nothing of syntax trees.
package php

import (
	"path"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

const family = "php"

// Language is PHP.
var Language = rules.Language{
	Names: "php", Family: family, Prelude: prelude,
	IsTest: func(file rules.Source) bool {
		return strings.HasSuffix(file.Path, "Test.php") || rules.InFolder(file.Path, "test", "tests", "Tests", "spec")
	},
	Projects: projects,
	Modules: rules.Modules{
		Space: func(file rules.Source) string { return file.Module }, Import: importName,
		Publish: publish,
	},
	Lookup: rules.Lookup{
		Implicit: func(rules.Project, rules.Source) []rules.Module { return []rules.Module{{Kind: rules.Space}} },
		Prefer:   rules.Nearer, Namespaces: true, Ambient: true, TypesApart: true, CallsApart: true,
		Reaches: autoloadable, CaseBlind: true,
	},
	Members: rules.Members{Protocols: map[string]string{"$call": "__invoke", "$index": "offsetGet", "$elem": "getIterator $elem"}},
	Calls:   rules.Calls{Constructors: []string{"__construct"}},
	Checks:  checks,
	Traits: rules.Traits{
		Testing: testRules, Reflection: "method_exists call_user_func call_user_func_array is_callable", FolderWide: true,
		DropsUnusedImports: true,
		Dispatch:           `(->|::)(\{|\$\w+\()|\b(method_exists|call_user_func\w*|is_callable|get_class_methods|Reflection\w+)\(`,
		Introspection:      `\b((class_exists|call_user_func\w*|constant|Reflection\w+)\(|new \$)`,
		Enumerators:        "get_declared_classes is_subclass_of isSubclassOf",
		Inert:              "Exception RuntimeException LogicException InvalidArgumentException DomainException *Error",
	},
}

const prelude = `
final array<T> { $elem, $index: T }
type UnitEnum { name, value: _; static from, tryFrom(_) Self; static cases() array<Self> }
func array_pop, array_shift, reset, end, current<T>(array<T>) T
func array_values, array_filter, array_reverse, array_merge, array_slice, array_unique<A>(A, _...) A
`

func importName(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	if imp.Flags&facts.ByPath != 0 {
		return include(p, from.Path, imp.Specifier)
	}
	namespace := strings.ReplaceAll(imp.Specifier[:max(0, strings.LastIndexByte(imp.Specifier, '\\'))], `\`, ".")
	for _, file := range autoloaded(p, from.Path, imp.Specifier) {
		if f := p.Header(file); f != nil && f.Module == namespace {
			return rules.Module{Kind: rules.File, Path: file}
		}
	}
	if namespace == "" || p.HasNamespace(family, namespace) {
		return rules.Module{Kind: rules.Space, Space: namespace}
	}
	return rules.Module{Kind: rules.External}
}

// autoloaded lists where a class's file would be: by composer's PSR-4 map, longest
// prefix first, and else in app and src.
func autoloaded(p rules.Project, from, class string) (files []string) {
	manifest := rules.Nearest(p, path.Dir(from), "composer.json")
	root, file := path.Dir(manifest), strings.ReplaceAll(class, `\`, "/")+".php"
	for end := len(class); end >= 0; end-- {
		if end == 0 || class[end-1] == '\\' {
			for _, dir := range rules.Setting(p, manifest, "psr-4 "+class[:end]) {
				files = append(files, rules.Join(root, dir, file[end:]))
			}
		}
	}
	if len(files) > 0 {
		return files
	}
	_, rest, _ := strings.Cut(file, "/")
	return []string{rules.Join(root, "app", rest), rules.Join(root, "src", rest)}
}

func include(p rules.Project, from, file string) rules.Module {
	m := rules.First(p, rules.Join(path.Dir(from), file), rules.Join(file))
	switch {
	case m.Kind == rules.File:
		return m
	case rules.InFolder(file, "vendor"):
		return rules.Module{Kind: rules.External}
	case strings.HasPrefix(file, "."):
		return m
	}
	if m = rules.BySuffix(p, from, file); m.Kind == rules.Missing {
		return rules.Module{Kind: rules.External}
	}
	return m
}
