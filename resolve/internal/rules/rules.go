// Package rules is what a language tells the shared resolver: where an import
// points, what is in scope and visible, and how its types behave.
//
// A hook must be a pure function of its arguments and of what it asks the
// Project, which records each question. Hooks know nothing of syntax trees, git or SQL.
package rules

import "example.com/graph/extract/facts"

// Project is a snapshot, as a hook sees it. Paths are relative to the root,
// and the root folder is ".".
type Project interface {
	// Exists reports whether the tree has that file, indexed or not.
	Exists(path string) bool
	// Header returns a file's Language, Module, Constraint, Flags and Settings,
	// or nil. The rest of its facts must not be read.
	Header(path string) *facts.File
	// Imported returns the files that a file's imports lead to, optional ones aside.
	Imported(path string) []string
	// Files returns the sorted files that publish a name.
	Files(name Name) []string
	// Any reports whether some file publishes a name whose Presence is set.
	Any(name Name) bool
	// HasNamespace reports whether some file of the family declares a namespace,
	// or one inside it.
	HasNamespace(family, namespace string) bool
	// Once returns what compute returned when the key was first asked for.
	Once(key string, compute func() any) any
}

// Name is something that files publish so that others can find them.
type Name struct {
	Topic, Value string
	// Presence means that askers care only whether any file publishes it, so
	// that one more publisher re-links nothing.
	Presence bool
}

// Source is a file, and its header as Project.Header describes it.
type Source struct {
	Path string
	*facts.File
}

// Module is where an import points.
type Module struct {
	Kind ModuleKind
	// Path is a File's path or a Folder's.
	Path string
	// Space is the namespace of a Space.
	Space string
	// Folders hold the files of a Space, if it stands for any. Each ends in "/".
	Folders []string
	// Name is what the module calls itself, for an import with a guessed alias.
	Name string
	// Members lead on from the module to what is imported, such as a nested class.
	Members []string
}

// Outer is the member of a module that is the module around it.
const Outer = "$outer"

// ModuleKind is the sort of a Module.
type ModuleKind uint8

// The kinds of module.
const (
	Missing   ModuleKind = iota // it would be in the repository, and is not
	External                    // it is a dependency
	Standard                    // it is in the standard library, which the prelude describes
	File                        // one file
	Folder                      // a folder that only holds other modules
	Space                       // a namespace that files share
	Ambiguous                   // several files fit
	Unknown                     // nothing was found, and the specifier does not say that anything should be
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

// Order is the order in which a type's ancestors are searched.
type Order uint8

// The orders of ancestors.
const (
	ClassesFirst Order = iota // the chain of classes, then the interfaces
	SharedLast                // left to right, a shared ancestor after all that extend it
	Shallowest                // by distance
)

// Language is one language's rules. Only Family is required.
type Language struct {
	// Family names the languages whose files can refer to one another.
	Family string

	// Space returns the namespace that a file's top-level definitions share with
	// other files. Without it, each file is a module of its own.
	Space func(file Source) string
	// Publish returns further names under which a file can be found.
	Publish func(file Source) []Name
	// Import says where an import with no Via points.
	Import func(p Project, from Source, imp *facts.Import) Module
	// Submodule finds a module inside a File or Folder that does not define the name.
	Submodule func(p Project, parent Module, name string) Module
	// Global finds a module that any code can name, such as a crate.
	Global func(p Project, from Source, name string) Module
	// Macro finds the file that defines a macro which no path leads to.
	Macro func(p Project, from Source, name string) Module
	// Elsewhere finds the file whose top level has a name that nothing else in
	// scope does, as a script's globals are every script's.
	Elsewhere func(p Project, from Source, name string) Module
	// Reaches reports whether a definition in another file is part of the same
	// program at all. One that is not is as good as absent.
	Reaches func(p Project, from, to Source, def *facts.Def) bool
	// Implicit lists the modules whose names a file has without an import.
	Implicit func(p Project, from Source) []Module
	// Offers reports whether a wildcard import of a file brings a name.
	Offers func(file Source, name string) bool
	// Sees reports whether code in one file may use a definition in another that
	// is not public. By default, Package is its space and anything less its file.
	Sees func(p Project, from, to Source, def *facts.Def) bool
	// Prefer ranks the files that define the same name: the highest is meant.
	Prefer func(p Project, from Source, candidate string) int
	// Synonym gives another name to try for a member that is not found: a getter's
	// for a field that is read, or a field's for a getter that is called.
	Synonym func(name string, called bool) string
	// IsTest reports whether a file is a test, by convention.
	IsTest func(file Source) bool

	// Prelude declares the standard library, as package prelude describes.
	Prelude string
	// Root is the prelude type whose members every object has.
	Root string
	// Protocols gives, for a protocol that a type does not define, the methods
	// to call in turn instead: $elem may be "__iter__ __next__". Alternatives are separated by "|".
	Protocols map[string]string
	// Converts lists, for a prelude type, those that it converts to implicitly, best first.
	Converts map[string]string
	// Constructors are the names of constructors, which are then inherited. By
	// default a constructor has its type's name, and is not.
	Constructors []string
	// MainExport names the export that stands for its whole module.
	MainExport string

	Overloads Overloading
	Order     Order
	// Namespaces means that spaces are dotted names, which nest, which code can
	// name from the root, and which dependencies may add to.
	Namespaces bool
	// SeesOuterSpaces puts the names of enclosing namespaces in scope.
	SeesOuterSpaces bool
	// Ambient means that dependencies put names in scope without naming them.
	Ambient bool
	// Attaches means that members can be declared outside their type;
	// AttachesLocally, only within the type's own space.
	Attaches, AttachesLocally bool
	// Reopens means that any file may open a type again, the one named after it
	// standing for it, and that top-level functions are methods of everything.
	Reopens bool
	// TypesApart means that a type and a value of one name do not hide each
	// other. CallsApart means the same of a method and a field.
	TypesApart, CallsApart bool
	// StaticApart means that a static member is not reached through an instance,
	// nor the reverse.
	StaticApart bool
	// BodySeesOwnOnly means that a bare name in a type's body is never an inherited member.
	BodySeesOwnOnly bool
	// LastWins means that a later definition replaces an earlier one in its scope.
	LastWins bool
	// Structural means that a type implements an interface by having its methods.
	Structural bool
	// SingleMethodLambdas lets a lambda stand for an interface with one abstract method.
	SingleMethodLambdas bool
	// MultipleResults means that the first item of what is not a tuple is itself.
	MultipleResults bool
	// Conversions means that calling a type converts a value and makes none.
	Conversions bool
	// CallsThroughTraits means that Trait::method(x) runs the method of x's type.
	CallsThroughTraits bool
	// DependenciesFollowPrelude means that a dependency's generic type works like
	// the prelude's of the same name, as a crate's Result does.
	DependenciesFollowPrelude bool
	// Copies means that every type has a constructor from its own kind.
	Copies bool
	// OuterOverloads means that a member whose parameters do not fit hides no function around its type.
	OuterOverloads bool
	// ChecksArity means that a call with the wrong arguments is an error.
	ChecksArity bool
	// OpenTypes means that objects can gain members at run time, so that a
	// missing member proves nothing.
	OpenTypes bool
}
