package rules

import (
	"example.com/graph/extract/facts"
)

// Overloading is what several functions of one name and scope mean.
type Overloading uint8

// The ways to overload.
const (
	NoOverloads Overloading = iota
	Signatures              // one function with several declared types
	ByArity                 // distinct functions, told apart by the number of arguments
	ByType                  // distinct functions, told apart by the arguments' types too
)

// Language is one language's rules, grouped by the question that they answer. Only Names
// and Family are required.
type Language struct {
	// Names lists the values of facts.File.Language that these rules are for, manifests included.
	Names string
	// Family names the languages whose files can refer to one another.
	Family string
	// Prelude declares the standard library, as package prelude describes.
	Prelude string
	// IsTest reports whether a file is a test, by convention.
	IsTest func(file Source) bool

	Projects
	API
	Modules
	Lookup
	Members
	Calls
	Checks
	Traits
}

// Modules says how files find one another.
type Modules struct {
	// Space returns the namespace that a file's top-level definitions share with
	// other files. Without it, each file is a module of its own.
	Space func(file Source) string
	// Publish returns further names under which a file can be found.
	Publish func(file Source) []Name
	// Import says where an import with no Via points.
	Import func(p Project, from Source, imp *facts.Import) Module
	// Submodule finds a module inside a File or Folder that does not define the name.
	Submodule func(p Project, parent Module, name string) Module
	// Declarations finds the file that gives the types of an untyped one, to typed code that imports that.
	Declarations func(p Project, file string) Module
	// Offers reports whether a wildcard import of a file brings a name.
	Offers func(file Source, name string) bool
	// MainExport names the export that stands for its whole module, as module.exports does.
	MainExport string
	// NeverImported reports whether a file is no part of what importing its folder loads.
	NeverImported func(file Source) bool
	// SomeBuildsOnly reports whether a file is left out on some platform, or under some tags.
	SomeBuildsOnly func(Source) bool
	// LiveImports means that an import, unless it is Required, only points at a name, which need not be defined until it is used.
	LiveImports bool
	// FieldsPerInstance means that a field's value is worked out for each instance, and not when its class is defined.
	FieldsPerInstance bool
}

// Lookup says what a bare name means.
type Lookup struct {
	// Global finds a module that any code can name, such as a crate.
	Global func(p Project, from Source, name string) Module
	// Macro finds the file that defines a macro which no path leads to.
	Macro func(p Project, from Source, name string) Module
	// Elsewhere finds the file whose top level has a name that nothing else in
	// scope does, as a script's globals are every script's.
	Elsewhere func(p Project, from Source, name string) Module
	// Implicit lists the modules whose names a file has without an import.
	Implicit func(p Project, from Source) []Module
	// Reaches reports whether a definition in another file is part of the same
	// program at all. One that is not is as good as absent.
	Reaches func(p Project, from, to Source, def *facts.Def) bool
	// Excludes tells by its path alone that Reaches is false for all that a file has, which spares reading it.
	Excludes func(p Project, from Source, file string) bool
	// Sees reports whether code in one file may use a definition in another that
	// is not public. By default, Package is its space and anything less its file.
	Sees func(p Project, from, to Source, def *facts.Def) bool
	// Prefer ranks the files that define the same name: the highest is meant.
	Prefer func(p Project, from Source, candidate string) int

	// Namespaces means that spaces are dotted names, which nest, which code can
	// name from the root, and which dependencies may add to.
	Namespaces bool
	// SeesOuterSpaces puts the names of enclosing namespaces in scope, as C# and C++ do.
	SeesOuterSpaces bool
	// Ambient means that dependencies put names in scope without naming them, as an #include does.
	Ambient bool
	// ImportsFirst means that a type which is imported by name hides the file's own.
	ImportsFirst bool
	// TypesApart means that a type and a value of one name do not hide each
	// other. CallsApart means the same of a method and a field, as Java's size and size() are.
	TypesApart, CallsApart bool
	// TypesByArity means that the number of its type parameters is part of a type's name.
	TypesByArity bool
	// BodySeesOwnOnly means that a bare name in a type's body is never an inherited member.
	BodySeesOwnOnly bool
	// CaseBlind means that the names of functions, methods and types match in any case, as PHP's do.
	CaseBlind bool
	// InterfacesKeepTypes means that a type nested in an interface is not in scope in those that implement it.
	InterfacesKeepTypes bool
	// LastWins means that a later definition replaces an earlier one in its scope.
	LastWins bool
}

// Members says what members a value has.
type Members struct {
	// Root is the prelude type whose members every object has.
	Root string
	// Linearize orders a type's ancestors for the search, given each of its bases followed
	// by that base's own ancestors. By default it is ClassesFirst.
	Linearize func(lines [][]Ancestor) []Ancestor
	// Synonym gives another name to try for a member that is not found: a getter's
	// for a field that is read, or a field's for a getter that is called.
	Synonym func(name string, called bool) string
	// Protocols gives, for a protocol that a type does not define, the methods
	// to call in turn instead: $elem may be "__iter__ __next__". Alternatives are separated by "|".
	Protocols map[string]string

	// Attaches means that members can be declared outside their type, as in a Rust impl;
	// AttachesLocally, only within the type's own space, as Go's methods are.
	Attaches, AttachesLocally bool
	// ExtensionsLast means that an extension gives a value only the members that its type lacks.
	ExtensionsLast bool
	// Arrows means that the syntax says when a member is of what a smart pointer points to.
	Arrows bool
	// Reopens means that any file may open a type again, the one named after it
	// standing for it, and that top-level functions are methods of everything.
	Reopens bool
	// MixesIn means that "super" in a type with no base is whatever follows it where it is mixed in.
	MixesIn bool
	// StaticApart means that a static member is not reached through an instance,
	// nor the reverse.
	StaticApart bool
	// StrictStatics means that a mixin's or an interface's static methods are not inherited, and that no other method can be imported.
	StrictStatics bool
	// Structural means that a type implements an interface by having its methods.
	Structural bool
	// OpenTypes means that objects can gain members at run time, so that a
	// missing member proves nothing.
	OpenTypes bool
	// DependenciesFollowPrelude means that a dependency's generic type works like
	// the prelude's of the same name, as a crate's Result does.
	DependenciesFollowPrelude bool
}

// Calls says what a call runs and returns.
type Calls struct {
	Overloads Overloading
	// Constructors are the names of constructors, which are then inherited. By
	// default a constructor has its type's name, and is not.
	Constructors []string
	// Converts lists, for a prelude type, those that it converts to implicitly, best first.
	Converts map[string]string

	// SingleMethodLambdas lets a lambda stand for an interface with one abstract method.
	SingleMethodLambdas bool
	// MultipleResults means that the first item of what is not a tuple is itself.
	MultipleResults bool
	// Conversions means that calling a type converts a value and makes none, as Go's T(x) does.
	Conversions bool
	// CallsThroughTraits means that Trait::method(x) runs the method of x's type.
	CallsThroughTraits bool
	// KeywordsMakeHash means that a function with no named parameters gets "f(a: 1, b: 2)" as one argument.
	KeywordsMakeHash bool
	// MakesByNew means that no plain call makes an object, even if what it calls has a capital.
	MakesByNew bool
	// TypesNotCalled means that a call never names a type: Ruby's Array(x) is a method.
	TypesNotCalled bool
	// OwnOverloadsFirst means that an overload which fits hides those of a standard base.
	OwnOverloadsFirst bool
	// Copies means that every type has a constructor from its own kind.
	Copies bool
	// OuterOverloads means that a member whose parameters do not fit hides no function around its type.
	OuterOverloads bool
}

// Traits are what those who read a language's links need to know of it.
type Traits struct {
	// Compiled means that every name is checked before the program runs, against declared types.
	Compiled bool
	// Lazy means that the compiler checks only the declarations that something uses.
	Lazy bool
	// ErasesTypes means that a checker goes by declared types, which are gone at run time.
	ErasesTypes bool
	// CyclesHurt means that an import cycle is rejected, or leaves a module half loaded.
	CyclesHurt bool
	// RejectsCycles means the first: no program with an import cycle builds.
	RejectsCycles bool
	// FolderWide means that the files of a folder see each other with no import;
	// ProjectWide, that files anywhere do.
	FolderWide, ProjectWide bool
	// NamesClash means that a wildcard import may not bring a name that is already in scope.
	NamesClash bool
	// IncludesText means that a file sees only what its includes declare, though all names share one space.
	IncludesText bool
	// ExtendsOutside means that code can add members to a type from outside the repository.
	ExtendsOutside bool
	// Narrows means that a test, a cast or a constraint may give a value a narrower type than the facts show.
	Narrows bool
	// BuildRoots lists the files that start a build, which takes the projects outside it from a registry.
	BuildRoots string
	// UnlistedGlobals means that the platform, and the types of any dependency, may declare classes and types that need no import.
	UnlistedGlobals bool
	// SourceEndings lists the endings that an imported file may have, whatever that of the importer is.
	SourceEndings string
	// DropsUnusedImports means that most builds let a file import a missing name that it does not use.
	DropsUnusedImports bool
	// Synthesized lists the members that the compiler may write for a type that does not declare them.
	Synthesized string
	// Reflection lists the functions that find a definition by a name which may be computed.
	Reflection string
	// Dispatch is a regular expression for code that uses a method by a name which is not written out there.
	// Introspection is one for code that so uses a constant, a type or a name of its module.
	Dispatch, Introspection string
	// Enumerators are the words of code that may get hold of any subclass, without its name.
	Enumerators string
	// Inert lists the bases from outside that call no method of a subclass by a name of its own. A star stands for any text.
	Inert   string
	Testing Testing
}

// NeedsNoImport reports whether a file can use another without importing it.
func (t Traits) NeedsNoImport() bool { return t.FolderWide || t.ProjectWide }
