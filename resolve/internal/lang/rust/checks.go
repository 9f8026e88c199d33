package rust

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

var checks = rules.Checks{
	Rejects: rules.Rejects{
		Modules: rules.Proven, Implementations: rules.Proven, Overrides: rules.Proven, Fields: rules.Proven, Variants: rules.Proven,
		Duplicates: rules.Proven,
		Names:      rules.Proven, Members: rules.Proven, Exports: rules.Proven, Arguments: rules.Proven,
		Types: rules.Possible, Results: rules.Possible, Awaiting: rules.Possible,
	},
	ImplementsInBlock: true, Matches: rules.SameCount, Clashes: clashes, NeedsImport: needsImport,
	Plain: []string{"str String", "bool", "char", "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64"},
	Excluded: func(file rules.Source) bool {
		return rules.InFolder(file.Path, "ui", "fail", "compile-fail", "compile_fail") && rules.InFolder(file.Path, "tests")
	},
	Undeclared:  isUndeclared,
	ChecksArity: true, DependencyLists: "Cargo.toml",
}

// clashes keeps types and values apart. An attribute may configure either definition out.
func clashes(a, b *facts.Def) bool {
	isType := func(d *facts.Def) bool { return d.Kind.IsType() || d.Kind == facts.Module }
	configured := func(d *facts.Def) bool {
		return slices.ContainsFunc(d.Annotations, func(attribute string) bool {
			name, _, _ := strings.Cut(attribute, "(")
			return strings.HasPrefix(name, "cfg") || strings.Contains(name, "::") // as #[rustversion::nightly] does
		})
	}
	return isType(a) == isType(b) && !configured(a) && !configured(b)
}

// needsImport is true of the standard library's names that its prelude lacks.
func needsImport(_ rules.Source, imp *facts.Import) bool {
	const prelude = `AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Debug Default DoubleEndedIterator Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From
		FromIterator Future Hash Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync
		ToOwned ToString TryFrom TryInto Unpin Vec`
	return strings.HasPrefix(imp.Specifier, "std::") && imp.Alias[0] >= 'A' && imp.Alias[0] <= 'Z' && !rules.Listed(prelude, imp.Alias)
}
