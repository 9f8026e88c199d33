package jvm

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Scala is Java with nested packages, traits and extensions. An implicit conversion can
// give any value a member or fit any argument, so neither is checked.
var Scala = func() rules.Language {
	l := Java
	l.Names, l.Prelude, l.Import, l.Implicit = "scala", scalaPrelude, scalaImport, outerPackages
	l.TypesApart, l.CallsApart, l.ExtendsOutside, l.TypesNotCalled = true, false, true, false
	l.Members = rules.Members{Root: "Any", Attaches: true, OpenTypes: true, Linearize: lastTraitFirst, Protocols: map[string]string{"$call": "apply"}}
	l.Converts = map[string]string{"Int": "Long Float Double Short Byte", "Long": "Float Double", "Double": "Float", "Boolean": "Boolean"}
	l.Checks = rules.Checks{DependencyLists: Java.DependencyLists + " *.sbt build.mill"}
	return l
}()

// lastTraitFirst is Scala's order: for "extends A with B", where both extend C, it is B, A, C.
func lastTraitFirst(lines [][]rules.Ancestor) []rules.Ancestor {
	lines = slices.Clone(lines)
	slices.Reverse(lines)
	return rules.SharedLast(lines)
}

// enclosing returns the packages that a file's clauses open, innermost first.
func enclosing(file rules.Source) []string {
	packages := []string{file.Module}
	for _, setting := range slices.Backward(file.Settings) {
		if setting.Key == "outer package" {
			packages = append(packages, setting.Values...)
		}
	}
	return packages
}

func outerPackages(_ rules.Project, from rules.Source) (modules []rules.Module) {
	for _, pkg := range enclosing(from)[1:] {
		modules = append(modules, rules.Module{Kind: rules.Space, Space: pkg})
	}
	return modules
}

// scalaImport lets a path start at a package inside one that the file is in.
func scalaImport(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	head, _, _ := strings.Cut(imp.Specifier, ".")
	for _, pkg := range enclosing(from) {
		if p.HasNamespace(family, pkg+"."+head) {
			absolute := *imp
			absolute.Specifier = pkg + "." + imp.Specifier
			return importName(p, from, &absolute)
		}
	}
	if head == "scala" && !p.HasNamespace(family, head) {
		return rules.Module{Kind: rules.Standard}
	}
	return importName(p, from, imp)
}

const scalaPrelude = `
names Unit Nothing Null AnyRef AnyVal None Nil println print require assert classOf Throwable Exception Serializable Product
type Any { toString() String; hashCode() Int; equals(_) Boolean; copy(_...) Self }
final Int, Long, Short, Byte, Double, Float, Char, Boolean { toInt: Int; toLong: Long; toDouble: Double }
final String { length: Int; trim: String }
alias int = Int
alias long = Long
alias boolean = Boolean
alias $array<T> = Array<T>
type Iterable, Iterator<T> { $elem, head, last: T; headOption, lastOption: Option<T>; toList: List<T>; toSeq: Seq<T>; toVector: Vector<T>; toSet: Set<T>
	iterator: Iterator<T>; tail, reverse, distinct: Self; size, length: Int; find(fn(T)) Option<T>; take, drop(_) Self
	foreach, exists, forall, count, groupBy(fn(T)); filter, filterNot, takeWhile, dropWhile, sortBy(fn(T)) Self
	map, collect<R>(fn(T) R) Seq<R>; flatMap<R>(fn(T) Iterable<R>) Seq<R> }
type Seq, IndexedSeq, List, Vector, Set, Array<T> : Iterable<T>
type Option, Some, Try<T> { $elem, get: T; getOrElse(_) T; orElse(_) Self; foreach, exists, forall(fn(T)); filter(fn(T)) Self
	map<R>(fn(T) R) Option<R>; flatMap<R>(fn(T) Option<R>) Option<R>; toList: List<T> }
type Either<L, T> { $elem: T; foreach(fn(T)); map<R>(fn(T) R) Either<L, R>; flatMap<R>(fn(T) R) R; toOption: Option<T> }
type Future<T> { $elem: T; foreach(fn(T)); map<R>(fn(T) R) Future<R>; flatMap<R>(fn(T) R) R }
type Map<K, V> { $elem: (K, V); get(_) Option<V>; apply, getOrElse(_...) V; keys: Iterable<K>; values: Iterable<V> }
func implicitly, summon<T>() T
`
