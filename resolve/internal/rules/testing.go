package rules

// Testing says how a language's tests are found, and how its code comes to run with no reference
// that leads to it. Each field is a list of words, in which a star stands for any text.
type Testing struct {
	// Declarations are the functions or classes that make a file a test, or that it calls to declare one.
	// Cases are the base names of the files that a runner collects, whatever they declare. With
	// neither, any file of test code that nothing else uses is taken for a test.
	Declarations, Cases string
	// SetUp has the base names of the files that a runner loads for every test in or below their folder.
	SetUp string
	// Leading has those of the files that are loaded before any other in or below their folder.
	Leading string
	// Runtime has those of the files that a compiler imports, unasked, into the files that Translated names.
	Runtime, Translated string
	// OnLoad has the functions that run when their file is loaded.
	OnLoad string
	// Protocols are the methods that the language or its standard library calls.
	Protocols string
	// Hooks are those that a dependency may call, though their type says nothing of it. IsStandard,
	// which a language with hooks must have, tells the standard library's specifiers from a dependency's.
	Hooks      string
	IsStandard func(specifier string) bool
	// Passive are the annotations, wrappers, bases from outside and lists of names that keep or call nothing of their own accord.
	// An annotation may be given by its whole name.
	Passive string
	// Structural are the bases of a type that others implement without saying so.
	Structural string
	// Counter is the word by which a constant's value follows its place in a list.
	Counter string

	// In these three, a word is a callee as written, or any member of that name if it starts with a dot.
	// Evaluators run code that is made at run time, and Loaders load a module whose name may be computed.
	// Starters, which may also be modules, start a program or drive one that is running.
	Evaluators, Loaders, Starters string
	// NameArgument is the argument, counted from 0, that gives a Reflection function the name. If it
	// is not the first, the function only returns what it finds in the first.
	NameArgument int

	// Doctest is what starts an example, in a doc comment, that the usual runner runs.
	// DoctestOption is what, in the runner's settings, makes it run those of the docs too.
	Doctest, DoctestOption string
	// Discovers means that frameworks find files by convention. Autoloads, that naming a class loads its file.
	Discovers, Autoloads bool
}
