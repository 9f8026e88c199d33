// Package swift holds Swift's rules for modules. It knows nothing of syntax trees.
package swift

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Language is Swift.
var Language = rules.Language{
	Names: "swift", Family: "swift", Prelude: prelude,
	IsTest: func(file rules.Source) bool {
		return strings.Contains(file.Path, "Tests/") || strings.HasSuffix(file.Path, "Tests.swift")
	},
	Projects: projects,
	API: rules.API{Internal: func(d *rules.Description, file rules.Source) bool {
		return !rules.Inside(path.Join(d.Folder, "Sources"), file.Path)
	}},
	Modules: rules.Modules{
		Space:   func(file rules.Source) string { return module(file.Path) },
		Publish: func(file rules.Source) []rules.Name { return []rules.Name{hasModule(module(file.Path))} },
		Import: func(p rules.Project, _ rules.Source, imp *facts.Import) rules.Module {
			if p.Any(hasModule(imp.Specifier)) {
				return rules.Module{Kind: rules.Space, Space: imp.Specifier}
			}
			return rules.Module{Kind: rules.External}
		},
	},
	Lookup: rules.Lookup{
		Implicit: func(rules.Project, rules.Source) []rules.Module { return []rules.Module{{Kind: rules.Space}} },
		Sees:     func(_ rules.Project, _, _ rules.Source, def *facts.Def) bool { return def.Visibility == facts.Package },
		Prefer:   rules.Nearer, Ambient: true, TypesApart: true, CallsApart: true,
	},
	Members: rules.Members{Root: "Any", Protocols: map[string]string{"$index": "subscript", "$call": "callAsFunction"}, Attaches: true},
	Calls: rules.Calls{
		Overloads: rules.ByType, Constructors: []string{"init"},
		Converts: map[string]string{"Int": "Double", "Double": "Double", "Bool": "Bool"},
	},
	Checks: checks,
	Traits: rules.Traits{
		// An optional is taken for what it wraps, so any type may seem to be asked for none or some.
		Synthesized: "Type Protocol CodingKeys RawValue AllCases ID init encode hash hashValue allCases rawValue == none some access withMutation",
		Compiled:    true, ExtendsOutside: true, ProjectWide: true, Narrows: true,
		Testing: rules.Testing{Protocols: "deinit subscript"},
	},
}

func hasModule(name string) rules.Name {
	return rules.Name{Topic: "swift module", Value: name, Presence: true}
}

// module returns the target that a file is in by the package manager's layout.
// Every other file is in one module with no name, which all files see.
func module(file string) string {
	folders := strings.Split(file, "/")
	if i := slices.Index(folders, "Sources"); i >= 0 && i+2 < len(folders) {
		return folders[i+1]
	}
	if i := slices.Index(folders, "Tests"); i >= 0 && i+2 < len(folders) && strings.HasSuffix(folders[i+1], "Tests") {
		return folders[i+1]
	}
	return ""
}

// An optional is taken for what it wraps, so every type has its map and flatMap.
const prelude = `
names print debugPrint assert precondition fatalError min max abs zip stride swap type Void Never
type Any { map, flatMap(_...) }
type AnyObject
type Int, Double, Bool, String
type Sequence<T> { $elem: T; first, last: T; forEach, contains, allSatisfy, firstIndex, removeAll(fn(T)?); filter, drop(fn(T)) Array<T>
	first, last, min, max(where: fn(T)) T; sorted(by: fn(T, T)?) Array<T>; reversed, dropFirst, dropLast, prefix, suffix, shuffled(_?) Array<T>
	map, compactMap<R>(fn(T) R) Array<R>; flatMap<R>(fn(T) Sequence<R>) Array<R>; reduce<R>(R, fn(R, T)) R; enumerated() Array<(Int, T)> }
type Collection<T> : Sequence<T>
type Array, Set<T> : Collection<T> { $index: T; removeFirst, removeLast, popLast() T; append, insert(T, _...) }
type Dictionary<K, V> : Collection<(K, V)> { $index: V; keys: Array<K>; values: Array<V>; removeValue(forKey: _) V }
type Result<T, E> { get() T; static success(T) Self; static failure(E) Self; map<R>(fn(T) R) Result<R, E> }
alias Optional<T> = T
`
