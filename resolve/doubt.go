package resolve

import (
	"regexp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Unsure says why nothing that seems wrong at a place in a file need break anything, or is "".
func Unsure(path string, f *facts.File, at facts.Pos) string {
	switch excluded := languageOf(f).Excluded; {
	case rules.InFolder(path, "testdata", "fixtures", "__fixtures__"):
		return "this file is test data"
	case strings.Contains(path, "{{") || rules.InFolder(path, "__brick__"): // as Cookiecutter and Mason have them
		return "this file is a template"
	case excluded != nil && excluded(rules.Source{Path: path, File: f}):
		return "this file is left out of the build"
	case languageOf(f).Vendor != "" && rules.InFolder(path, languageOf(f).Vendor):
		return "this file is a copy of a dependency's"
	case f.Flags&facts.Textual != 0:
		return "this file was read by patterns, not parsed"
	case slices.ContainsFunc(f.Problems, func(p facts.Problem) bool { return p.Line <= at.Line && at.Line <= p.EndLine }):
		return "this line did not parse"
	}
	return ""
}

// Tolerates reports whether the program works even if a reference finds nothing.
func Tolerates(f *facts.File, ref *facts.Ref) bool {
	if ref.Kind == facts.RefWrite && languageOf(f).isUntyped() {
		return true // Python's "a.b = 1" creates b
	}
	name := f.Names[ref.Name]
	root, _, _ := strings.Cut(f.Text(ref.Expr), ".")
	return slices.ContainsFunc(f.Imports, func(imp facts.Import) bool {
		return imp.Flags&facts.Optional != 0 && (imp.Alias == root || ref.Kind == facts.RefImport && imp.Name == name)
	})
}

// Accepts reports whether a function's parameters take the arguments of a call, by their number and their names.
func Accepts(f *facts.File, call *facts.Ref, function *facts.Def) bool {
	u, e := &unit{Source: rules.Source{File: f}, lang: languageOf(f)}, &f.Exprs[call.Expr]
	if e.Op != facts.Call && e.Op != facts.New || !isFunction(function) {
		return false
	}
	_, fits, _ := siteOf(u, e).assign(function, true)
	return fits
}

// HasUnnamedReceiver reports whether a bare name is in an extension or a lambda, to whose receiver it may go.
func HasUnnamedReceiver(f *facts.File, ref *facts.Ref) bool {
	name := &f.Exprs[ref.Expr]
	if name.Op == facts.Call || name.Op == facts.New {
		name = &f.Exprs[callee(&unit{Source: rules.Source{File: f}}, name)]
	}
	for scope := facts.ScopeID(name.N); languageOf(f).UnnamedReceivers && name.Op == facts.Name && scope > 0; scope = f.Scopes[scope].Parent {
		if owner := f.Scopes[scope].Owner; owner != facts.NoDef && f.Defs[owner].For != 0 {
			return true
		}
	}
	return false
}

// HasOpenOverloads reports whether a file's language lets any file add an overload to a function.
func HasOpenOverloads(f *facts.File) bool {
	lang := languageOf(f)
	return lang.Overloads == rules.ByType && (lang.ExtendsOutside || lang.DeclaresFirst)
}

// ExpectsFailure reports whether a file's line, counted from 1, is silenced, or lies directly in a
// block that guards it. Facts hold neither comments nor such blocks, so it goes by the text,
// which it asks for only in a language that has such lines.
func ExpectsFailure(f *facts.File, text func() []string, line int) bool {
	guards := languageOf(f).Guards
	if guards == nil || guards.Branch != nil {
		return false
	}
	lines, at := text(), line-1
	if at >= len(lines) {
		return false
	}
	matches := func(pattern *regexp.Regexp, lines ...string) bool {
		return pattern != nil && slices.ContainsFunc(lines, pattern.MatchString)
	}
	return matches(guards.OwnLine, lines[at]) || matches(guards.NextLine, commentsAbove(lines, at)...) ||
		matches(guards.File, lines[:min(at, guardReach)]...) ||
		matches(guards.Opens, lines[at], blockEdge(lines, at, -1)) || matches(guards.Closes, blockEdge(lines, at, 1))
}

// commentsAbove returns the line above one, with the comments that lead up to it.
func commentsAbove(lines []string, at int) []string {
	first := max(at-1, 0)
	for first > max(0, at-guardReach) && strings.HasPrefix(strings.TrimSpace(lines[first]), "//") {
		first--
	}
	if !strings.HasPrefix(strings.TrimSpace(lines[first]), "//") && first < at-1 {
		first++
	}
	return lines[first:at]
}

// guardReach bounds the lines between a guard and what it guards.
const guardReach = 10

// blockEdge returns the line that opens (step -1) or ends (step 1) the block around a line, by indentation.
func blockEdge(lines []string, at, step int) string {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	for i := at + step; i >= max(0, at-guardReach) && i < min(len(lines), at+guardReach); i += step {
		if strings.TrimSpace(lines[i]) != "" && indent(lines[i]) < indent(lines[at]) {
			return lines[i]
		}
	}
	return ""
}

// InOneBranch reports whether every build that has one of two lines of a file has the other.
func InOneBranch(f *facts.File, text func() []string, first, second int) bool {
	guards := languageOf(f).Guards
	if guards == nil || guards.Branch == nil {
		return true
	}
	lines := text()
	return !slices.ContainsFunc(lines[min(first, second, len(lines)):min(max(first, second), len(lines))], guards.Branch.MatchString)
}

// NeedsImport reports whether the name that an import binds is lost without it, even where
// the resolver then takes it for the standard library's, or for a dependency's.
func NeedsImport(path string, f *facts.File, imp *facts.Import) bool {
	needs := languageOf(f).NeedsImport
	return needs != nil && imp.Alias != "" && needs(rules.Source{Path: path, File: f}, imp)
}
