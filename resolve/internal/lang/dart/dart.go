// Package dart holds Dart's rules for libraries and packages. It knows nothing of syntax trees.
package dart

import (
	"path"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Language is Dart.
var Language = rules.Language{
	Names: "dart pubspec.yaml", Family: "dart", Prelude: prelude,
	IsTest: func(file rules.Source) bool {
		return strings.HasSuffix(file.Path, "_test.dart") || rules.InFolder(file.Path, "test", "integration_test")
	},
	API: api,
	Projects: rules.Projects{
		Manifests: "pubspec.yaml", BuildFiles: "pubspec.lock pubspec_overrides.yaml", Describe: rules.AsDeclared,
		Supply: rules.Supply{
			Locks: "pubspec.lock", Lists: rules.OwnManifests, Exact: true,
			Supplies: func(dependency, specifier string) bool { return rules.Inside("package:"+dependency, specifier) },
		},
	},
	Modules: rules.Modules{Publish: publish, Import: importLibrary},
	Lookup:  rules.Lookup{Sees: sameLibrary, Ambient: true},
	Members: rules.Members{
		Root: "Object", Linearize: rules.SharedLast, Protocols: map[string]string{"$index": "[]", "$call": "call"},
		Attaches: true, ExtensionsLast: true, MixesIn: true,
	},
	Checks: checks,
	Traits: rules.Traits{Testing: testRules, Compiled: true, ExtendsOutside: true, Narrows: true},
}

func packageNamed(name string) rules.Name { return rules.Name{Topic: "dart package", Value: name} }

func publish(file rules.Source) []rules.Name {
	if name := rules.Value(file.Setting("name")); name != "" {
		return []rules.Name{packageNamed(name)}
	}
	return nil
}

func importLibrary(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	rest, isPackage := strings.CutPrefix(imp.Specifier, "package:")
	if !isPackage && strings.Contains(rest, ":") {
		return rules.Module{Kind: rules.Standard}
	}
	if !isPackage {
		return rules.First(p, rules.Join(path.Dir(from.Path), rest))
	}
	name, rest, _ := strings.Cut(rest, "/")
	if manifests := rules.Closest(from.Path, p.Files(packageNamed(name))); len(manifests) > 0 {
		return rules.First(p, rules.Join(path.Dir(manifests[0]), "lib", rest))
	}
	return rules.Module{Kind: rules.External}
}

// library returns the file that a part belongs to, or the file itself.
func library(file rules.Source) string {
	if owner := file.Setting("part of"); owner != nil {
		return rules.Join(path.Dir(file.Path), rules.Value(owner))
	}
	return file.Path
}

// sameLibrary reports whether two files share their private names.
func sameLibrary(_ rules.Project, from, to rules.Source, _ *facts.Def) bool {
	a, b := library(from), library(to)
	return a == b || !strings.HasSuffix(a, ".dart") || !strings.HasSuffix(b, ".dart") || strings.Contains(a+b, ":") ||
		from.Setting("part of") != nil && from.Path == a
}

const prelude = `
type Object { toString, noSuchMethod(_?) String; hashCode, runtimeType: _ }
final String, int, double, bool { }
type Enum { name: String; index: int; static values: List<Self> }
type Iterable<T> { $elem, first, last, single, firstOrNull, lastOrNull: T; firstWhere, lastWhere, singleWhere(fn(T), orElse: _?) T; elementAt(_) T
	forEach, any, every, removeWhere(fn(T)); where, takeWhile, skipWhile(fn(T)) Iterable<T>; skip, take, followedBy(_) Iterable<T>; reversed: Iterable<T>
	map<R>(fn(T) R) Iterable<R>; expand<R>(fn(T) Iterable<R>) Iterable<R>; fold<R>(R, fn(R, T)) R; whereType, cast<R>() Iterable<R>; toList, toSet(growable: _?) List<T> }
type List, Set, Queue<T> : Iterable<T> { $index: T; removeAt, removeLast, removeFirst(_?) T; sort(fn(T, T)?) }
type MapEntry<K, V> { key: K; value: V }
type Map<K, V> { $index: V; keys: Iterable<K>; values: Iterable<V>; entries: Iterable<MapEntry<K, V>>; remove, putIfAbsent(_...) V; forEach(fn(K, V)) }
type Future<T> { $await: T; then<R>(fn(T) Future<R> | R, onError: _?) Future<R>; whenComplete, catchError, timeout(_...) Self }
type Stream<T> { $elem: T; listen(fn(T), _...); where(fn(T)) Self; map<R>(fn(T) R) Stream<R>; first: Future<T> }
type Completer<T> { future: Future<T> }
type StreamController<T> { stream: Stream<T> }
type State<T> { widget: T }
alias FutureOr<T> = T
`
