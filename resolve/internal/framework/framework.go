// Package framework is what a framework tells the shared resolver: how it is recognised, which
// calls and annotations provide or use which keys, and what types it makes. Each folder below
// describes one framework. The package names none.
//
// A hook must be a pure function of what it is given and of what it asks of that, as every
// question is recorded. Hooks know nothing of syntax trees, git or SQL.
package framework

import (
	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Framework is one framework. Its lists are separated by spaces.
type Framework struct {
	Name string
	// Languages are those of its code, and Templates those of the files that it renders.
	Languages, Templates string
	// Packages are where its names come from: the starts of their origins, such as "django".
	Packages string
	// Markers are files of which an application has one in its root folder. Below there, the
	// names in Globals are the framework's too, though no import shows it.
	Markers, Globals string
	Application      Application
	// Prelude declares its types and functions, as package prelude describes. A name from one of
	// Packages, such as django.db.models.Model, means what is declared as Name/Model.
	Prelude  string
	Patterns []Pattern
	// Publish returns further names under which a file can be found.
	Publish func(file rules.Source) []rules.Name
	// Member gives an object or a type a member that no code declares. It may return nil.
	Member func(p Project, of Value, name string, called bool) Value
	// Global says what a name means in a template. It may return nil.
	Global func(p Project, from, name string) Value
}

// Application says what a framework uses of an application with no reference. With it, the exported
// symbols below one of Markers can be called unreferenced. In Places and Names a star stands for any text.
type Application struct {
	// FrontEnd is the family of the scripts that it serves.
	FrontEnd string
	// Places are the folders and files whose definitions it, or a common add-on, finds for itself.
	// Names are the definitions that it may find anywhere.
	Places, Names string
	// Models are base classes that call only those methods of a subclass whose names match Hooks.
	Models string
	Hooks  rules.Regexp
	// Undiscovered are base classes whose subclasses it uses only where some code names them.
	Undiscovered string
	// Shortened matches a method that is used by another name, which its groups make up.
	Shortened rules.Regexp
}

// Pattern is a kind of place where the framework is told something.
type Pattern struct {
	At Place
	// Names are those of the function, annotation or constant, as written. For a Call and an
	// Annotation, the name must also come from one of Packages.
	Names string
	// In lists parts of paths. In such a file of an application the Names are the framework's, whatever their origin.
	In string
	// Fits narrows a Call, an AnyCall or an Annotation by what is written there, before anything is looked up. Path chooses each File.
	Fits func(f *facts.File, name string, call *facts.Expr) bool
	Path func(path string) bool
	// Nests means that Provide, or a user of its bindings, asks what is Around the site.
	Nests bool
	// Provide returns what a site offers under the topic Topic.
	Topic   string
	Provide func(s Site) []Binding
	// Result says what a call returns, where a function of the Prelude leaves that open. Its site has no Subject.
	Result func(s Site) Value
	// Use links the keys at a site, by Site.Link.
	Use func(s Site)
}

// Place is the sort of syntax that a Pattern is about.
type Place uint8

// The places.
const (
	Call       Place = iota
	Annotation       // or a decorator, or an attribute
	Constant         // a constant, variable or field. Its value is the one argument
	Tag              // a tag or a function of a template
	Style            // a class or an id, which is the one argument. It has no Names
	Implied          // a parameter or a method whose name is a key, and the one argument. It has no Names
	FileCall         // any call that is given a file's name. Names are the endings
	AnyCall          // any call that Fits. It has no Names
	Method           // a method that has parameters. It has no Names and no arguments
	File             // a file whose Path fits. It has no Names and no arguments
)

// Binding is something that is offered under a key. What matches a key is for its user to say.
type Binding struct {
	Key    string
	Target Value
	Site   Site // filled in by the resolver
	Data   any  // the framework's own
}

// Project is a snapshot, as a framework sees it.
type Project interface {
	rules.Project
	// Provided returns all that is offered under a topic, in the order of paths and lines.
	Provided(topic string) []Binding
	// ProvidedWith is Provided for only the files where a site has the text as an argument, or in
	// one. It reads far less, so prefer it where keys are written out.
	ProvidedWith(topic, text string) []Binding
	// ProvidedIn is Provided for one file.
	ProvidedIn(topic, path string) []Binding
	// ProvidedAt is ProvidedWith for only the sites that have the text, in some files or, with none named, in any.
	// An edit to a file's other sites then links nothing again.
	ProvidedAt(topic, text string, paths ...string) []Binding
	// File returns a file as a module.
	File(path string) Value
	// Lookup returns what a name means at the top of a file.
	Lookup(path, name string) Value
	// Import returns the module that a file would get by a specifier.
	Import(path, specifier string) Value
	// Variable returns what a name means in a template, by the Global of any framework.
	Variable(path, name string) Value
	// Make returns an object of a type of a language's prelude, with type arguments.
	Make(language, typ string, args ...Value) Value
	// Either returns a value that is any one of the given.
	Either(values ...Value) Value
}

// Site is one place that a Pattern fits.
type Site interface {
	Project
	Path() string
	// Pos is only for showing a binding: no link may depend on it.
	Pos() facts.Pos
	Name() string
	// Call is the call as a whole, and Receiver what its function is a member of.
	Call() Value
	Receiver() Value
	// Args are the arguments that have no name. Arg is the one that has that name, or else that
	// place among Args; -1 is no place.
	Args() []Value
	Arg(place int, name string) Value
	// Subject is the definition that is annotated, or that the site is in. Class is the type around it.
	Subject() Value
	Class() Value
	// Around is the call whose block or lambda the site is in, or nil.
	Around() Site
	// AlsoCalls adds a definition to what the call leads to. Implement says that the Subject implements one.
	AlsoCalls(target Value)
	Implement(target Value)
	// Link makes a string that is written at the site an edge to the targets that are definitions or
	// files. If none is, need says what that means.
	Link(key Value, need Need, targets ...Value)
	// LinkCall is Link for the name of a method that the framework calls.
	LinkCall(key Value, need Need, method Value)
}

// Need says what it means that a key finds nothing.
type Need uint8

// The needs.
const (
	Optional Need = iota // the program may well work
	Required             // it fails, unless something outside the repository has the key
	Exported             // it is certainly wrong, as the site's Receiver has no other keys
	Computed             // the site's Receiver may have keys that cannot be seen
)

// Hole stands in a Value's Text for each part that is computed.
const Hole = "\x00"

// Value is an expression, a definition, a file or what is known of an object. No method returns
// nil: what is not known is a Value too, of which every answer is empty.
type Value interface {
	// Known reports whether anything is known of it. Found, whether it is a definition or a file of the repository.
	Known() bool
	Found() bool

	// Text is the string that it is, through constants. It is "" for what is no string.
	Text() string
	// Items are those of a list or a record, or the arguments of a call. Key is an item's name.
	Items() []Value
	Key() string
	Field(key string) Value
	// Callee is the function of a call, and Receiver the object of a member or of a method's call.
	Callee() Value
	Receiver() Value
	// Local is the name of the local or parameter that it is. Assigned is what such a one, or a
	// constant or field, was given.
	Local() string
	Assigned() Value
	// Parts are those of a string that is put together. With choice set, it is any one of them.
	Parts() (parts []Value, choice bool)
	// IsText reports whether it is a string that is written out, even an empty one.
	IsText() bool
	// ID is the same for two values that are one definition, one file or one call. Else it is "".
	ID() string
	// Line is where an anonymous function starts, and otherwise 0. No link may depend on more than whether it is 0.
	Line() int
	// Lineage has the names by which a member's type is known: its own, its bases' and, outside the repository, their origins.
	Lineage() []string
	// From reports whether it comes from one of some packages, or is of a type that extends one from there.
	From(packages string) bool

	// Name is that of its definition, or else the last name that it is written with.
	Name() string
	// Path is the file of its definition.
	Path() string
	// Def returns its definition, of which only the kind, flags, visibility and parameters may be read, or nil.
	Def() *facts.Def
	Annotations() []Value
	Owner() Value
	// Ancestors are an object's type and those of the repository that it inherits from, nearest first.
	Ancestors() []Value
	// Defs are a file's definitions of a name, in any scope.
	Defs(name string) []Value

	// Member and Method find a member to read, and one to call.
	Member(name string) Value
	Method(name string) Value
	// Result is what calling it returns, or itself if it is no function.
	Result() Value
	IsType() bool
	// Object is an object of a type, and Type the reverse.
	Object() Value
	Type() Value
	// TypeArg is the first argument of the prelude's type typ, if it is of that type.
	TypeArg(typ string) Value
	// Giving is the same definition, where reading or calling it gives another value.
	Giving(result Value) Value
}
