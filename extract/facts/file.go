// Package facts holds what one file says about itself: its definitions,
// imports and references, and the expressions that give them types.
//
// Facts hold no path and nothing about other files, so every copy of a blob
// shares them. They are flat arrays addressed by index, and frozen once built.
// The package knows nothing of syntax trees, git or SQL.
package facts

import "slices"

// File is the facts of one blob.
type File struct {
	// Language is what the content turned out to be. It is empty for a file
	// that is neither source nor a manifest, such as a binary.
	Language string
	// Module is the package or namespace that the file declares for itself.
	Module string
	// Constraint is the condition under which the file is built, as written.
	Constraint string
	Flags      FileFlags
	Lines      int
	// OuterHash covers the code outside all definitions, other than import statements. It ignores layout and comments.
	OuterHash uint32

	// Names holds each distinct identifier once. Names[0] is empty.
	Names   []string
	Scopes  []Scope // Scopes[0] is the file's own, if there are any
	Defs    []Def   // a container comes before what it contains
	Imports []Import
	Refs    []Ref  // in source order
	Exprs   []Expr // Exprs[0] is Unknown, if there are any
	Lists   []ExprID
	Claims  []Claim

	// Settings is the content of a manifest, in the manifest's order.
	Settings []Setting
	Problems []Problem
	Ignores  []Ignore // in source order
}

// FileFlags qualify a whole file.
type FileFlags uint8

const (
	// Textual marks facts found by patterns, with no syntax tree.
	Textual FileFlags = 1 << iota
	// Manifest marks a file that is read only for its Settings.
	Manifest
	// Transient marks a fallback that the machine caused, not the content.
	// Such facts must not be reused by a later run.
	Transient
	// DynamicNames marks a file that may define names which its facts lack.
	DynamicNames
	// Generated marks a file that says a tool wrote it, or that is minified.
	Generated
	// Script marks a file with a block that runs only when it is started as a program.
	Script
)

// NameID indexes File.Names.
type NameID uint32

// ScopeID indexes File.Scopes.
type ScopeID int32

// Scope is a region in which definitions or imports bind names. Locals need no
// scope: each use of one is already bound, as an Expr with Op Local.
type Scope struct {
	Parent ScopeID // -1 for the file's scope
	// Owner is the type or module whose members the scope holds, or NoDef for
	// the file and for a block.
	Owner DefID
}

// Import is one module, or one name from a module, that the file asks for.
type Import struct {
	Specifier string // as written, without quotes
	Name      string // the member taken from the module; empty for the module itself
	Alias     string // the name that it binds; empty if it binds none
	Flags     ImportFlags
	Scope     ScopeID
	From      DefID // the definition around it
	Pos       Pos
	// Via is the module, in a language whose imports are paths of names that
	// are looked up like any other. Specifier is then only for show.
	Via ExprID
	// Only and Except limit the names that a Wildcard import brings.
	Only, Except []string
}

// ImportFlags qualify an import.
type ImportFlags uint16

const (
	// Wildcard brings in every visible name of the module.
	Wildcard ImportFlags = 1 << iota
	// Reexport offers what is imported to the importers of this file.
	Reexport
	// Unbound keeps what is imported out of this file's own scope.
	Unbound
	// TypeOnly marks an import that is gone at run time.
	TypeOnly
	// Deferred marks an import that does not run when the file loads.
	Deferred
	// Optional marks an import whose failure the program handles.
	Optional
	// GuessedAlias means that the module's own declared name replaces Alias.
	GuessedAlias
	// BindsRoot means that Alias names the first segment of Specifier.
	BindsRoot
	// System marks a specifier that skips the file's own folder, as <x.h> does.
	System
	// ByPath marks a specifier that is a file's path, in a language whose other
	// imports name modules.
	ByPath
	// Part marks a file that becomes part of this module, as Rust's mod does.
	Part
	// Required marks CommonJS's require, to which a package may give another file than to an import.
	Required
	// Restricted marks a Reexport that code outside the package does not see.
	Restricted
	// InMain marks an import in a block that runs only when the file is started as a program.
	InMain
)

// Ref is one use of a name that is not a local, or one call.
type Ref struct {
	Kind RefKind
	// InFunction means that a function or a lambda is around it, so that loading the file does not run it.
	InFunction bool
	// InMain means that it is in a block which runs only when the file is started as a program.
	InMain bool
	Name   NameID // the last identifier, as written
	// Expr is the call for RefCall and RefNew, and the name's own expression otherwise.
	Expr ExprID
	From DefID // the innermost listed definition around it
	Pos  Pos   // of the name
}

// RefKind is what the syntax does with a name.
type RefKind uint8

// The kinds of reference.
const (
	RefUse        RefKind = iota // reads it, or names it as a type
	RefCall                      // f(), a macro use, a component's element
	RefNew                       // new T()
	RefLiteral                   // a struct literal: T{}
	RefExtends                   // a base type
	RefImplements                // an interface, trait or protocol
	RefImport                    // the name in an import
	RefWrite                     // assigns to it
	RefStyle                     // an element's class or id
	// RefMaybe is a name that may as well be something the syntax cannot tell
	// from it, such as a key in a literal. Finding nothing proves nothing.
	RefMaybe
	RefText // a string that may be a key, such as the name of a template or a method
)

// IsCall reports whether the reference is a call site.
func (k RefKind) IsCall() bool { return k == RefCall || k == RefNew }

// Pos is a place in the file's decoded text. Line starts at 1, and Column
// counts bytes of UTF-8 from 0.
type Pos struct{ Line, Column uint32 }

// Before reports whether p comes before q.
func (p Pos) Before(q Pos) bool {
	return p.Line < q.Line || p.Line == q.Line && p.Column < q.Column
}

// Setting is one entry of a manifest.
type Setting struct {
	Key    string
	Values []string
}

// Setting returns the values of the first setting with that key.
func (f *File) Setting(key string) []string {
	if i := slices.IndexFunc(f.Settings, func(s Setting) bool { return s.Key == key }); i >= 0 {
		return f.Settings[i].Values
	}
	return nil
}

// Problem says why a file's facts may be incomplete.
type Problem struct {
	Kind ProblemKind
	// Line and EndLine span the text concerned, or are 0 for the whole file.
	Line, EndLine uint32
	Message       string
}

// ProblemKind is the extent of a Problem.
type ProblemKind uint8

const (
	// Syntax is a part of the file that did not parse; the rest was read.
	Syntax ProblemKind = iota
	// Degraded is a file that was read by a weaker method, or only in part.
	Degraded
	// Skipped is a file of which nothing was read.
	Skipped
	// Invalid is a Syntax problem that the language's own parser confirms.
	Invalid
	// Conflict is the markers of a merge conflict. Only our side was read.
	Conflict
	problemKindCount
)

// Ignore is a comment of the form "graph:ignore RULE reason".
type Ignore struct {
	Line         uint32
	Rule, Reason string
}
