package csharp

import (
	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

var checks = rules.Checks{
	Rejects: rules.Rejects{
		Implementations: rules.Proven, Overrides: rules.Proven,
		Arguments: rules.Likely, Duplicates: rules.Likely, Types: rules.Likely,
		Members: rules.Possible,
	},
	ImplicitConstructor: true, UserConversions: true, Matches: rules.SameCount, Guards: rules.Preprocessed,
	// Indexers are overloaded by parameters that the facts lack.
	Clashes: func(a, b *facts.Def) bool { return a.Name != "this[]" && rules.SameSignature(a, b) },
	Plain:   []string{"string", "bool", "byte sbyte short ushort char int uint long ulong float double decimal"},
	Lacks: rules.LacksUnlisted(func(base string) (string, bool) {
		members, known := map[string]string{"IDisposable": "Dispose", "IAsyncDisposable": "DisposeAsync", "IEquatable": "Equals", "IComparable": "CompareTo"}[base]
		return members, known
	}),
	ChecksArity: true, DependencyLists: "*.csproj Directory.*.props",
}
