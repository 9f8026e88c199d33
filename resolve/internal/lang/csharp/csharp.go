// Package csharp holds C#'s rules for namespaces and projects. It knows nothing of syntax trees.
package csharp

import (
	"cmp"
	"path"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

const family = "csharp"

// Language is C#.
var Language = rules.Language{
	Names: "csharp csproj msbuild", Family: family, Prelude: prelude, IsTest: isTest,
	Projects: projects,
	Modules: rules.Modules{
		Space: rules.OneSpace, Publish: publish,
		Import: func(p rules.Project, _ rules.Source, imp *facts.Import) rules.Module {
			return namespace(p, imp.Specifier)
		},
	},
	Lookup:  rules.Lookup{Implicit: globalUsings, Prefer: rules.Nearer, Namespaces: true, SeesOuterSpaces: true, Ambient: true, TypesApart: true, TypesByArity: true},
	Members: rules.Members{Root: "object", Protocols: map[string]string{"$index": "this[]", "$elem": "GetEnumerator Current"}, Attaches: true, ExtensionsLast: true},
	Calls: rules.Calls{
		Overloads: rules.ByType, MakesByNew: true, OwnOverloadsFirst: true,
		Converts: map[string]string{
			"byte": "short int long float double decimal", "short": "int long float double decimal", "char": "int long float double",
			"int": "long float double decimal uint ulong short byte", "uint": "long ulong double", "long": "float double decimal ulong",
			"float": "double", "double": "float decimal", "bool": "bool", "decimal": "decimal", "ulong": "double",
			"sbyte": "short int long float double decimal", "ushort": "int uint long ulong float double decimal",
		},
	},
	Checks: checks,
	Traits: rules.Traits{Testing: testRules, Compiled: true, ExtendsOutside: true, ProjectWide: true},
}

func isTest(file rules.Source) bool {
	for part := range strings.FieldsFuncSeq(strings.TrimSuffix(file.Path, ".cs"), func(r rune) bool { return r == '/' || r == '.' }) {
		if part == "test" || part == "tests" || strings.HasSuffix(part, "Tests") || strings.HasSuffix(part, "Test") {
			return true
		}
	}
	return false
}

func usingsIn(dir string) rules.Name { return rules.Name{Topic: "csharp usings", Value: dir} }

func publish(file rules.Source) (names []rules.Name) {
	if file.Flags&facts.Manifest == 0 && file.Setting("global using") != nil {
		for dir := range rules.Ancestors(path.Dir(file.Path)) {
			names = append(names, usingsIn(dir))
		}
	}
	return names
}

// namespace finds the longest start of a name that is a namespace. The rest may name a class.
func namespace(p rules.Project, name string) rules.Module {
	if p.HasNamespace(family, name) {
		return rules.Module{Kind: rules.Space, Space: name}
	}
	if dot := strings.LastIndexByte(name, '.'); dot < 0 || p.HasNamespace(family, name[:dot]) {
		return rules.Module{Kind: rules.Space, Space: name[:max(dot, 0)], Members: []string{name[dot+1:]}}
	}
	return rules.Module{Kind: rules.External}
}

// implicitUsings are what the SDKs import unasked. Libraries put their extension methods there.
const implicitUsings = `System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks
	Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing
	Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection Microsoft.Extensions.Hosting Microsoft.Extensions.Logging`

// globalUsings returns what the files of a project, and the project's own file, import for all of it.
func globalUsings(p rules.Project, from rules.Source) []rules.Module {
	return p.Once("csharp usings\x00"+path.Dir(from.Path), func() any {
		var modules []rules.Module
		for name := range strings.FieldsSeq(implicitUsings) {
			if p.HasNamespace(family, name) {
				modules = append(modules, rules.Module{Kind: rules.Space, Space: name})
			}
		}
		for _, name := range declaredUsings(p, cmp.Or(p.Owner(family, path.Dir(from.Path)), ".")) {
			if m := namespace(p, name); m.Kind == rules.Space {
				modules = append(modules, m)
			}
		}
		return modules
	}).([]rules.Module)
}

const prelude = `
names nameof dynamic void
type object { ToString() string; GetHashCode() int; Equals, ReferenceEquals(_...) bool; GetType() Type; MemberwiseClone() object; Value: Self; HasValue: bool; HasFlag(_) bool }
final bool, sbyte, ushort, byte, char, short, int, uint, long, ulong, float, double, decimal { }
final string { Length: int; Trim, Substring, ToLower, ToUpper, Replace, ToLowerInvariant(_...) string; static Format, Join, Concat(_...) string; static Empty: string }
alias String = string
type Type, Exception, DateTime, DateTimeOffset, TimeSpan, Guid
final Convert { static ToBoolean(_...) bool; static ToByte(_...) byte; static ToChar(_...) char; static ToInt16(_...) short; static ToInt32(_...) int; static ToInt64(_...) long
	static ToUInt32(_...) uint; static ToUInt64(_...) ulong; static ToSingle(_...) float; static ToDouble(_...) double; static ToDecimal(_...) decimal
	static ToString, ToBase64String(_...) string; static ToDateTime(_...) DateTime }
type ArgumentException, ArgumentNullException, InvalidOperationException, NotSupportedException, NotImplementedException : Exception
type IEnumerator<T> { Current: T }
type IEnumerable, IQueryable, IAsyncEnumerable<T> { $elem: T; GetEnumerator() IEnumerator<T>
	First, FirstOrDefault, Last, LastOrDefault, Single, SingleOrDefault, MinBy, MaxBy(fn(T)?) T; ElementAt(_) T
	FirstAsync, FirstOrDefaultAsync, SingleAsync, SingleOrDefaultAsync(fn(T)?, _?) Task<T>; ToListAsync(_?) Task<List<T>>
	Where, OrderBy, OrderByDescending, ThenBy, ThenByDescending, TakeWhile, SkipWhile, DistinctBy, Include(fn(T), _?) IEnumerable<T>
	Skip, Take, Distinct, Reverse, Concat, Union, Except, Append, AsEnumerable, AsQueryable, AsNoTracking(_?) IEnumerable<T>
	Any, All, Count, Sum, Min, Max, GroupBy, ToDictionary(fn(T)?, fn(T)?); Select<R>(fn(T) R) IEnumerable<R>; SelectMany<R>(fn(T) IEnumerable<R>) IEnumerable<R>
	Cast, OfType<R>() IEnumerable<R>; ToList() List<T>; ToArray() $array<T>; ToHashSet() HashSet<T> }
type ICollection, IReadOnlyCollection, ISet<T> : IEnumerable<T> { Add, Remove, Contains(T) }
type IList, IReadOnlyList, Span, ReadOnlySpan, ImmutableArray<T> : ICollection<T> { $index: T; IndexOf(T) int }
final $array<T> : IList<T> { Length: int }
type List, Collection<T> : IList<T> { Find, ForEach, RemoveAll, Exists(fn(T)) T; AsReadOnly() IReadOnlyList<T> }
type ObservableCollection, ReadOnlyCollection<T> : Collection<T>
type KeyedCollection<K, T> : Collection<T>
type HashSet, Queue, Stack, ConcurrentQueue, ConcurrentBag<T> : ICollection<T> { Dequeue, Pop, Peek() T; TryDequeue, TryPop, TryPeek(T) bool }
type KeyValuePair<K, V> { Key: K; Value: V }
type IDictionary, IReadOnlyDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> { $index: V; Keys: ICollection<K>; Values: ICollection<V>
	TryGetValue, TryRemove(K, V) bool; GetValueOrDefault, GetOrAdd(_...) V }
type Dictionary, ConcurrentDictionary, SortedDictionary<K, V> : IDictionary<K, V>
type Task, ValueTask<T> { $await, Result: T; ConfigureAwait, GetAwaiter(_?) Self; GetResult() T; static FromResult<R>(R) Task<R> }
type Assert { static IsType, IsAssignableFrom, Throws<T>(_...) T; static Single<T>(IEnumerable<T>, _?) T }
type IServiceProvider { GetService, GetRequiredService<T>() T }
type Lazy, Nullable, AsyncLocal, ThreadLocal, IOptions<T> { Value: T }
alias Action = fn()
alias Action<A> = fn(A)
alias Action<A, B> = fn(A, B)
alias Action<A, B, C> = fn(A, B, C)
alias Func<R> = fn() R
alias Func<A, R> = fn(A) R
alias Func<A, B, R> = fn(A, B) R
alias Func<A, B, C, R> = fn(A, B, C) R
alias Predicate<T> = fn(T) bool
alias Expression<F> = F
type $function<F> { Invoke: F }
`
