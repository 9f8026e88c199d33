package resolve

import (
	"cmp"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// checker finds what a compiler would reject in a file that has been linked. It is no type
// checker: each check claims only what follows from the repository's own declarations.
type checker struct{ *solver }

// An inspection is the checking of one file. Each check_*.go adds one family of checks.
type inspection struct {
	*solver
	u     *unit
	links *Links
	found []Diagnostic
	// qualifiers holds the expressions that stand before a dot, once a check has asked.
	qualifiers map[facts.ExprID]bool
	builds     map[string]sharedBuild // by path
}

func (r checker) check(u *unit, links *Links) []Diagnostic {
	in := &inspection{solver: r.solver, u: u, links: links}
	names, calls, promises, claims := nameCheck{in}, callCheck{in}, promiseCheck{in}, claimCheck{in}
	for i := range u.Imports {
		names.checkImport(i)
	}
	if u.Flags&facts.Textual == 0 {
		in.each(len(u.Defs), promises.check)
		in.each(len(u.Defs), duplicateCheck{in}.check)
		in.each(len(u.Claims), claims.check)
	}
	in.each(len(u.Refs), func(i int) {
		names.check(i)
		calls.check(i)
	})
	return in.found
}

// each runs a check on the items of a list. What it says of one that was too deep to follow is dropped.
func (in *inspection) each(count int, check func(int)) {
	for i := range count {
		before := len(in.found)
		if check(i); in.tooDeep {
			in.found, in.tooDeep = in.found[:before], false
		}
	}
}

func (in *inspection) rejects() *rules.Rejects { return &in.u.lang.Rejects }

// report records a diagnostic about some declarations, with the proof that its language gives the check.
func (in *inspection) report(trust rules.Trust, d Diagnostic, about ...symbol) {
	pos, from := d.Site.In(in.u.File)
	d.Doubt = cmp.Or(Unsure(in.u.Path, in.u.File, pos), d.Doubt)
	if undeclared := in.u.lang.Undeclared; undeclared != nil && undeclared(in.project(), in.u.Path) {
		d.Doubt = DoubtUndeclared
	}
	if d.Site.Kind == AtRef && d.Code != NotAwaited && in.declared.isInferred(in.u, &in.u.Refs[d.Site.Index]) {
		d.Doubt = cmp.Or(d.Doubt, DoubtInferred)
	}
	if in.u.mayBeUnsound() || in.escapesCompiler(d.Code) ||
		from != facts.NoDef && in.u.Defs[from].Is(facts.Conditional) {
		trust = min(trust, rules.Likely)
	}
	if in.u.lang.Compiled && len(in.u.Problems) > 0 { // what follows a syntax error may be in the wrong scope
		trust = rules.Possible
	}
	for _, s := range about {
		// Another language may show a declaration in another shape, as Kotlin's @JvmName does to Java.
		if s.unit != nil && (s.saysLess() || in.isBuiltApart(s.unit) || in.u.lang.Compiled && !s.builtin && (s.lang != in.u.lang && !s.lang.IncludesText || len(s.Problems) > 0)) {
			trust = rules.Possible
		}
		// TypeScript goes by a script's declarations, which may also be in a dependency or in comments.
		if s.unit != nil && in.u.lang.ErasesTypes && !s.builtin && s.lang.isUntyped() {
			trust = min(trust, pick(in.modules.declarationsOf(s.unit) != nil, rules.Possible, rules.Likely))
		}
		if s.unit != nil && s.id != facts.NoDef {
			d.Targets = append(d.Targets, s.target()...)
		} else if s.unit != nil {
			d.Targets = append(d.Targets, Target{Path: s.Path})
		}
	}
	d.Proof = Proof(max(trust, rules.Possible) - rules.Possible)
	in.found = append(in.found, d)
}

// isBuiltApart reports whether another file is for other builds than the one being checked. A type that was
// reached through a third file is the twin of that file's platform, and this file may have another.
func (in *inspection) isBuiltApart(other *unit) bool {
	lang := in.u.lang
	if other == in.u || other.builtin || lang.BuiltTogether == nil || lang.SomeBuildsOnly == nil || !lang.SomeBuildsOnly(other.Source) {
		return false
	}
	_, together := lang.BuiltTogether(in.u.Source, other.Source)
	return !together && (other.Constraint != in.u.Constraint || other.Constraint == "")
}

// mayBeUnsound reports whether a file need not work as it stands. Code that is copied elsewhere is
// completed there, and the tests of a language that checks nothing beforehand misuse it on purpose.
func (u *unit) mayBeUnsound() bool {
	return rules.InFolder(u.Path, "template", "templates", "snippets", "playground", "test_data", "test-data", "__testfixtures__", "snapshots", "baselines") ||
		u.lang.isUntyped() && IsTest(u.Path, u.File)
}

// saysLess reports whether a file may declare what its facts lack, as one with a Rust macro at its top level may.
func (u *unit) saysLess() bool {
	return !u.builtin && (u.Flags&facts.DynamicNames != 0 && u.lang.Compiled || u.lang.SaysLess != nil && u.lang.SaysLess(u.Source))
}

// escapesCompiler reports whether a fault may go unnoticed in a file that no compiler checks. A test
// still runs, and then fails for want of a module or a name.
func (in *inspection) escapesCompiler(code Code) bool {
	if in.u.lang.Unchecked == nil || (code == MissingModule || code == UndefinedName) && IsTest(in.u.Path, in.u.File) {
		return false
	}
	return in.u.lang.Unchecked(in.project(), in.u.Source)
}

// isSupplied reports whether something that the links do not follow may supply a name, or add to it.
func (in *inspection) isSupplied(name string) bool {
	return in.u.lang.Supplied != nil && in.u.lang.Supplied(in.project(), name)
}

// lower returns the trust that is a degree less, but still makes the check.
func lower(trust rules.Trust) rules.Trust { return max(trust, rules.Likely) - 1 }

// DoubtUndeclared is the doubt about all that is in a file which no build is seen to have.
const DoubtUndeclared = "nothing is seen to make this file part of a build"

// DoubtInferred is the doubt about a Link that is Inferred.
const DoubtInferred = "the receiver's type is only inferred"

const (
	doubtOutsideBase = "a base type from outside the repository may have it"
	doubtGenerated   = "it may be generated, or added at run time"
	doubtUnread      = "it may be in a file that did not fully parse"
)

// mayHave says why an object's type may have a member that the facts lack, or is "".
func (in *inspection) mayHave(v *value, name string) string {
	if !v.isOurs() {
		return doubtOutsideBase
	}
	for _, ancestor := range in.types.ancestors(v) {
		if doubt := in.mayAdd(ancestor, name); doubt != "" {
			return doubt
		}
	}
	return ""
}

// mayAdd is mayHave for one ancestor's own members.
func (in *inspection) mayAdd(ancestor *value, name string) string {
	switch {
	case ancestor == nil:
		return doubtGenerated
	case ancestor.isOurs() && in.isSupplied(ancestor.def().Name):
		return doubtGenerated
	case ancestor.isOurs():
		return in.mayDeclare(ancestor.symbol)
	case in.u.lang.Lacks == nil || !in.u.lang.Lacks(typeName(ancestor), name):
		return doubtOutsideBase
	}
	return ""
}

func (in *inspection) mayDeclare(t symbol) string {
	for _, part := range in.types.parts(t) {
		// A generator may write another part of C#'s partial class.
		if d := in.read(part); d.Is(facts.Dynamic) || d.Is(facts.Open) && part.lang.Compiled {
			return doubtGenerated
		} else if part.incomplete() == ReasonUnread {
			return doubtUnread
		}
	}
	return ""
}

// typeName words an object's type.
func typeName(v *value) string {
	switch {
	case v == nil:
		return ""
	case v.kind == object:
		return strings.TrimPrefix(v.def().Name, "$")
	}
	return v.name
}
