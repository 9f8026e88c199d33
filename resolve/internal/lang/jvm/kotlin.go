package jvm

import (
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Kotlin is Java with extensions, and with properties for Java's getters.
var Kotlin = func() rules.Language {
	l := Java
	l.Prelude, l.Root, l.Attaches = kotlinPrelude+libraryPrelude, "Any", true
	l.Names, l.OuterOverloads, l.ExtendsOutside = "kotlin", true, true
	l.ExtensionsLast, l.ImportsFirst, l.Narrows = true, true, true
	l.Converts = map[string]string{"Int": "Long Short Byte", "Long": "Long", "Double": "Float", "Boolean": "Boolean", "Char": "Char"}
	l.StrictStatics, l.TypesNotCalled = false, false
	l.Protocols = map[string]string{"$index": "get", "$call": "invoke", "$elem": "iterator next", "$delegate": "getValue"}
	l.Checks, l.InterfacesKeepTypes = kotlinChecks(), true
	return l
}()

// sees lets Kotlin's internal and Scala's private[a] reach beyond a package, which Java's default does not.
func sees(_ rules.Project, from, to rules.Source, def *facts.Def) bool {
	return def.Visibility == facts.Package && (to.Language != "java" || from.Module == to.Module)
}

// synonym gives the other spelling of a property that one language declares and the other uses.
func synonym(name string, called bool) string {
	if !called {
		return "get" + strings.ToUpper(name[:1]) + name[1:]
	}
	if len(name) > 3 && (name[:3] == "get" || name[:3] == "set") {
		return strings.ToLower(name[3:4]) + name[4:]
	}
	return ""
}

const kotlinPrelude = `
names Unit Nothing println print require check error TODO assert repeat
type Any { toString() String; hashCode() Int; equals(_) Boolean; javaClass: Class; apply(fn<Self>()) Self; also, takeIf, takeUnless(fn(Self)) Self
	let, use<R>(fn(Self) R) R; run<R>(fn<Self>() R) R; to<B>(B) Pair<Self, B>; copy(_...) Self }
final Int, Long, Short, Byte, Double, Float, Char, Boolean { toInt() Int; toLong() Long; toDouble() Double; coerceAtLeast, coerceAtMost, coerceIn(_...) Self }
final String { $index, $elem: Char; length: Int; trim, substring, lowercase, uppercase, replace, removePrefix, removeSuffix, trimIndent, trimMargin, orEmpty(_...) String
	split, lines(_...) List<String>; toInt() Int; toLong() Long; isEmpty, isNotEmpty, startsWith, endsWith(_...) Boolean }
alias int = Int
alias long = Long
alias boolean = Boolean
alias byte = Byte
alias short = Short
alias $array<T> = Array<T>
type KClass<T> { java: Class<T> }
type Enum { name: String; ordinal: Int; static entries: List<Self>; static values() Array<Self>; static valueOf(_) Self }
type Pair<A, B> { first, component1: A; second, component2: B }
type Lazy<T> { $delegate, value: T }
type Iterator<T> { $elem: T; next() T }
type Iterable, Sequence, Flow<T> { $elem: T; iterator() Iterator<T>; forEach, collect, any, all, none, count, sumOf, indexOfFirst, removeAll, groupBy, associate, associateBy(fn(T)?)
	first, firstOrNull, last, lastOrNull, single, singleOrNull, find, maxByOrNull, minByOrNull(fn(T)?) T; forEachIndexed(fn(Int, T))
	filter, filterNot, sortedBy, sortedByDescending, onEach, takeWhile, distinctBy(fn(T)) List<T>; filterIsInstance<R>() List<R>
	toMutableList() MutableList<T>; toSet() Set<T>; toTypedArray() Array<T>; asSequence() Sequence<T>
	toList, asIterable, sorted, sortedWith, reversed, distinct, drop, take, filterNotNull, orEmpty, plus(_?) List<T>
	map, mapNotNull<R>(fn(T) R) List<R>; mapIndexed<R>(fn(Int, T) R) List<R>; flatMap<R>(fn(T) Iterable<R>) List<R>; fold<R>(R, fn(R, T)) R
	joinToString(_..., transform: fn(T)?) String }
type Collection<T> : Iterable<T> { size: Int }
type MutableCollection, Set<T> : Collection<T>
type MutableSet<T> : Set<T>, MutableCollection<T>
type MutableList<T> : List<T>, MutableCollection<T>
type MutableMap<K, V> : Map<K, V>
type List, Array<T> : Collection<T> { $index: T; get, getOrNull, removeAt, removeFirst, removeLast(_?) T }
type Map<K, V> : Iterable<Entry<K, V>> { $index: V; get, getValue, remove, put, getOrPut, getOrElse(_...) V; keys: Set<K>; values: Collection<V>; entries: Set<Entry<K, V>> }
type $function<F> { invoke: F }
type Thread : Runnable { static yield, sleep, interrupted(_...) }
type SequenceScope<T> { yield, yieldAll(_) }
type CoroutineContext { get<E>(typeof E) E; plus, minusKey(_) CoroutineContext }
type Continuation<T> { context: CoroutineContext; intercepted() Continuation<T>; resume, resumeWith, resumeWithException(_) }
var coroutineContext: CoroutineContext
func suspendCoroutine, suspendCoroutineUninterceptedOrReturn<T>(fn(Continuation<T>)) T
func sequence<T>(fn<SequenceScope<T>>()) Sequence<T>
func buildString(_?, fn<StringBuilder>()) String
type StringBuilder { append, appendLine, insert(_...) Self }
func buildList<T>(_?, fn<MutableList<T>>()) List<T>
func listOf, listOfNotNull, emptyList<T>(T...) List<T>
func mutableListOf, arrayListOf<T>(T...) MutableList<T>
func setOf, emptySet<T>(T...) Set<T>
func mutableSetOf, hashSetOf<T>(T...) MutableSet<T>
func arrayOf<T>(T...) Array<T>
func sequenceOf<T>(T...) Sequence<T>
func mapOf, emptyMap<K, V>(Pair<K, V>...) Map<K, V>
func mutableMapOf, hashMapOf, linkedMapOf<K, V>(Pair<K, V>...) MutableMap<K, V>
func lazy<T>(_?, fn() T) Lazy<T>
func with<T, R>(T, fn<T>() R) R
func run, synchronized<R>(_?, fn() R) R
func requireNotNull, checkNotNull<T>(T, _?) T
`
