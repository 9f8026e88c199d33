package rules

import (
	"math"
	"regexp"

	"example.com/graph/extract/facts"
)

// Checks says what the compiler, or the first run, rejects.
type Checks struct {
	Rejects Rejects

	// ChecksArity means that a call with the wrong arguments is an error.
	ChecksArity bool
	// ImplicitConstructor means that a class which declares no constructor takes no arguments.
	ImplicitConstructor bool
	// ImplementsWhenMade means that any class may lack an abstract member, and only making one then fails.
	ImplementsWhenMade bool
	// ImplementsInBlock means that a block which implements a trait has all of its members, and no others.
	ImplementsInBlock bool
	// DeclaresFirst means that a function must agree with its prototype.
	DeclaresFirst bool
	// UnnamedReceivers means that a bare call may be to a method of an extension's or a lambda's receiver.
	UnnamedReceivers bool
	// UserConversions means that a type of the repository may convert to or from any other.
	UserConversions bool
	// OverrideIsAdvice means that only a linter minds a stale override.
	OverrideIsAdvice bool

	// Matches reports whether a method's parameters let it implement or override another. By default any do.
	Matches func(wanted, method *facts.Def) bool
	// Clashes reports whether a scope may not hold both of two definitions of one name.
	Clashes func(a, b *facts.Def) bool
	// BuiltTogether reports whether some build has both of two files of one space, and names its
	// platform unless that is the usual one. With none, definitions clash only within a file.
	BuiltTogether func(a, b Source) (platform string, together bool)
	// Unbuilt names a platform that builds a file, and none of those that define a name that it uses.
	Unbuilt func(p Project, from Source, definers []Source) string
	// Excluded reports whether no build has a file.
	Excluded func(file Source) bool
	// Vendor names the folder into which the language's tool copies dependencies.
	Vendor string
	// Undeclared is Excluded where other files say what is built, as Rust's do by mod.
	Undeclared func(p Project, file string) bool
	// PromotesKeys reports whether a struct literal in a file may set the fields of a struct that it embeds.
	PromotesKeys func(p Project, file string) bool

	// Unchecked reports whether a file may run, or lie unused, without the compiler ever checking it.
	Unchecked func(p Project, file Source) bool
	// Supplied reports whether a build, or a file that adds to another's module, may supply
	// a package, an export or more members of a type, by its name.
	Supplied func(p Project, name string) bool
	// OfClasses lists the members that every class has as an object of its own.
	OfClasses string

	// Plain sorts built-in types into groups, between which no value converts: a line for each, with its name first.
	Plain []string
	// Pending lists the members of what an async function returns. If it is empty they are not known.
	Pending string
	// Lacks reports whether a base from the standard library is known not to have a member.
	Lacks func(base, member string) bool
	// SaysLess reports whether a file's modules and types may have names that it does not declare.
	SaysLess func(file Source) bool
	// MayBeGlobal reports whether a platform or a tool may supply a name, or lead an import
	// elsewhere, without the repository saying so.
	MayBeGlobal func(file Source, nameOrSpecifier string) bool
	// HasMoreGlobals reports whether a file shows that it is given names which the repository does not declare.
	HasMoreGlobals func(file Source) bool
	// Predeclared lists all the names that need no import, in an Ambient language that has such a list.
	Predeclared string
	// NeedsImport reports whether what an import binds is lost without it, in a language
	// whose prelude has names that must be imported, or that is Ambient.
	NeedsImport func(file Source, imp *facts.Import) bool

	// Guards is nil in a language whose text says nothing that its facts do not.
	Guards *Guards
	// DependencyLists has the patterns of the files in which a project names its dependencies.
	DependencyLists string
}

// Rejects says, for each check, how far it is to be trusted in new code. A check becomes
// Proven only once whole sound repositories give almost none of it: see docs/review.md.
type Rejects struct {
	// These five come from the links, so they are made even if Unchecked.
	Names, Members, Exports, Modules, Arguments Trust

	Implementations, Overrides, Types, Results, Fields, Variants, Awaiting, Duplicates Trust
}

// Trust is whether a check is made and, if so, its resolve.Proof.
type Trust uint8

// The degrees of trust.
const (
	Unchecked Trust = iota
	Possible
	Likely
	Proven
)

// Guards are the patterns of lines which show that code is known to fail, or checks first. Any may be nil.
type Guards struct {
	// OwnLine, NextLine and File silence a checker: on that line, on the one below, or in the whole file.
	OwnLine, NextLine, File *regexp.Regexp
	// Opens starts a guarded block or line, and Closes ends one.
	Opens, Closes *regexp.Regexp
	// Branch starts or ends a part of a file that only some builds have.
	Branch *regexp.Regexp
}

// Preprocessed are the guards of a language with #if.
var Preprocessed = &Guards{Branch: regexp.MustCompile(`^\s*#\s*(if|el|endif)`)}

// arguments returns how many arguments a function needs, and how many it can take.
func arguments(d *facts.Def) (least, most int) {
	for _, p := range d.Params {
		if p.Flags&(facts.Variadic|facts.Keywords|facts.Default) == 0 {
			least++
		}
		// A variadic parameter with no name stands for the arguments that a function ignores.
		if p.Flags&facts.Variadic == 0 {
			most++
		} else if p.Name != "" {
			return least, math.MaxInt
		}
	}
	return least, most
}

// SameCount is a Matches for a language in which the parameters must be the same.
func SameCount(wanted, method *facts.Def) bool {
	return len(wanted.Params) == len(method.Params) && wanted.Is(facts.ReadOnly) == method.Is(facts.ReadOnly)
}

// TakesAsMany is a Matches for a language in which a method may add optional parameters.
func TakesAsMany(wanted, method *facts.Def) bool {
	least, most := arguments(method)
	wantedLeast, wantedMost := arguments(wanted)
	return least <= wantedLeast && most >= wantedMost
}

// NeedsNoMore is a Matches for a language in which a method may also leave parameters out.
func NeedsNoMore(wanted, method *facts.Def) bool {
	least, _ := arguments(method)
	_, most := arguments(wanted)
	return least <= most
}

// SameSignature is a Clashes for a language with overloads, where only twins are sure to clash.
func SameSignature(a, b *facts.Def) bool {
	if a.Kind.IsCallable() {
		return a.Kind == b.Kind && a.Is(facts.Static) == b.Is(facts.Static) && a.SignatureHash == b.SignatureHash && a.Is(facts.Prototype) == b.Is(facts.Prototype)
	}
	return a.Kind == b.Kind && a.Is(facts.Static) == b.Is(facts.Static) && len(a.TypeParams) == len(b.TypeParams)
}

// LacksUnlisted makes a Lacks from a function that lists all the members of the bases that it knows.
func LacksUnlisted(members func(base string) (string, bool)) func(base, member string) bool {
	return func(base, member string) bool {
		all, known := members(base)
		return known && !Listed(all, member)
	}
}
