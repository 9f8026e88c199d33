package resolve

import (
	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Traits are what those who read a language's links need to know of it. The zero value is
// that of a language with no rules.
type Traits = rules.Traits

// TraitsOf returns the traits of a value of facts.File.Language.
func TraitsOf(language string) Traits { return languageNamed(language).Traits }

// HasStructuralInterfaces reports whether a file's types implement interfaces without saying so,
// which only Implementers and Implemented can then tell.
func HasStructuralInterfaces(f *facts.File) bool { return languageOf(f).Structural }

// ListsDependencies reports whether a file of that base name can give a language's code a dependency.
func ListsDependencies(name, language string) bool {
	return name == ".gitmodules" || fitsAny(languageNamed(language).DependencyLists, name)
}
