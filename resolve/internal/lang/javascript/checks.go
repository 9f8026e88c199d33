package javascript

import (
	"path"
	"regexp"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

var checks = rules.Checks{
	Rejects: rules.Rejects{
		Modules: rules.Proven,
		Names:   rules.Likely, Exports: rules.Likely, Awaiting: rules.Likely,
	},
	SaysLess: saysLess, MayBeGlobal: mayBeGlobal, Supplied: supplied,
	HasMoreGlobals:  func(file rules.Source) bool { return file.Setting("platform") != nil || isDeclarations(file) },
	Pending:         "then catch finally constructor toString valueOf hasOwnProperty should",
	DependencyLists: "package.json pnpm-workspace.yaml",
	Guards: &rules.Guards{
		NextLine: regexp.MustCompile(`@ts-(expect-error|ignore)\b`),
		// With tsd, expectError takes code that must not compile.
		File: regexp.MustCompile(`@ts-nocheck|\bexpectError\b.*['"]tsd|^\s*expectError,`), Opens: regexp.MustCompile(`\bexpectError[(<]`),
	},
}

// typedChecks adds what tsc rejects.
func typedChecks() rules.Checks {
	c := checks
	c.Rejects = rules.Rejects{
		Members: rules.Proven, Exports: rules.Proven, Modules: rules.Proven, Arguments: rules.Proven, Implementations: rules.Proven,
		Overrides: rules.Proven, Types: rules.Proven, Fields: rules.Proven, Awaiting: rules.Proven, Duplicates: rules.Proven,
		Names: rules.Proven,
	}
	c.ChecksArity, c.ImplicitConstructor, c.Matches, c.Clashes = true, true, rules.NeedsNoMore, clashes
	c.Unchecked, c.OfClasses = unchecked, "name length call apply bind"
	c.Plain = []string{"string", "number", "boolean", "Array"}
	// The web's interfaces are named without underscores.
	c.Lacks = func(base, member string) bool {
		return strings.HasPrefix(base, "HTML") && strings.HasPrefix(member, "_")
	}
	return c
}

// clashes is false for what TypeScript merges or tells apart: a type and a value, the
// signatures of a function, a static member and an instance's, and two of var.
func clashes(a, b *facts.Def) bool {
	isValue := func(d *facts.Def) bool { return d.Kind != facts.TypeAlias && d.Kind != facts.Interface }
	merges := func(d *facts.Def) bool {
		return d.Is(facts.Prototype|facts.Abstract) || d.Kind == facts.Module || d.Kind == facts.Enum || d.Kind == facts.Variable
	}
	return isValue(a) == isValue(b) && !merges(a) && !merges(b) && a.Is(facts.Static) == b.Is(facts.Static) && a.Name[0] != '['
}

// saysLess is true of CommonJS and JSON, whose exports are an object, and of a declaration
// file, which exports all that it has and may add to the platform's interfaces.
func saysLess(file rules.Source) bool {
	return file.Setting("commonjs") != nil || file.Setting("script") != nil || file.Flags&facts.Manifest != 0 || isDeclarations(file)
}

func isDeclarations(file rules.Source) bool { return strings.Contains(path.Base(file.Path), ".d.") }

// mayBeGlobal is true of a type, since the platform has thousands; of any name in a test, since a
// runner adds its own; and of a specifier that is not relative, which a bundler may map.
func mayBeGlobal(file rules.Source, name string) bool {
	if name == "" || name[0] == '.' {
		return file.Language == "html" || file.Setting("umd") != nil
	}
	return name[0] < 'a' || isTest(file) || strings.Contains(name, "/") || saysLess(file)
}

// supplied is true of the entry of a workspace's package, which a build may write, and of what a "declare module" block names.
func supplied(p rules.Project, name string) bool {
	return p.Any(augmented(name)) || len(p.Files(packageNamed(name))) > 0 || strings.Contains(name, "/") && name[0] != '.' && isEntry(p, name)
}

// unchecked is true of a file that its project does not include, and of a declaration file, which skipLibCheck passes over.
func unchecked(p rules.Project, file rules.Source) bool {
	config := configFor(p, file.Path)
	return isDeclarations(file) || config.path != "" && rules.Listed("typescript tsx", file.Language) && !config.includes(file.Path)
}
