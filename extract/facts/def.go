package facts

import (
	"strings"

	"github.com/zeebo/xxh3"
)

// DefID indexes File.Defs.
type DefID int32

// NoDef stands for the file itself, or for no definition.
const NoDef DefID = -1

// Def is one definition.
type Def struct {
	Kind       Kind
	Visibility Visibility
	Flags      DefFlags
	Name       string
	// Owner names the type of a member that is declared outside it, such as a
	// Go method. For is the same type as an expression.
	Owner     string
	Container DefID   // the definition around it
	Scope     ScopeID // where its name is bound
	Members   ScopeID // where its members are bound; 0 if it has none
	// Overload numbers the definitions that share a qualified name and kind.
	Overload uint32

	Pos        Pos // of the name
	Start, End Pos // of the whole declaration, without its doc comment

	Signature   string
	Doc         string
	Annotations []string

	Type       ExprID // the declared type: of a function, its result; of an alias, its target
	Init       ExprID // the value: of a function, what it returns
	For        ExprID // the type that this member or block extends
	Params     []Param
	TypeParams []ExprID
	Bases      []ExprID
	Applied    []ExprID // its annotations, each as a Call with its arguments

	Branches uint32 // decision points in its own code
	// SignatureHash and BodyHash cover the tokens before and from the body on.
	// They ignore layout, comments, the name and nested definitions.
	SignatureHash, BodyHash uint32
}

// Kind is the sort of a definition.
type Kind uint8

// The kinds of definition.
const (
	Function Kind = iota
	Method
	Class
	Struct
	Interface
	Enum
	Trait
	Module
	TypeAlias
	Constant
	Variable
	Field
	Macro
	Component
	Extension // a block that adds members to a type: impl, extension
	Selector
	Element
	kindCount
)

var kindNames = [kindCount]string{
	"function", "method", "class", "struct", "interface", "enum", "trait", "module", "type_alias",
	"constant", "variable", "field", "macro", "component", "extension", "selector", "element",
}

// String returns the name that outputs use for the kind.
func (k Kind) String() string { return kindNames[k] }

// IsType reports whether definitions of this kind name a type.
func (k Kind) IsType() bool { return k >= Class && k <= Trait || k == TypeAlias }

// IsCallable reports whether definitions of this kind are code that is called.
func (k Kind) IsCallable() bool { return k <= Method || k == Macro || k == Component }

// Visibility is how far a definition may be seen.
type Visibility uint8

// The visibilities, widest first.
const (
	Public    Visibility = iota
	Protected            // in its type and the subtypes
	Package              // in its package, module or crate
	Private              // in its type
	FileOnly             // in its file
	visibilityCount
)

// String returns the name that outputs use for the visibility.
func (v Visibility) String() string {
	return [visibilityCount]string{"public", "protected", "package", "private", "file"}[v]
}

// DefFlags qualify a definition.
type DefFlags uint32

const (
	// Hidden marks a definition that only the resolver needs, such as an
	// anonymous type or an alias. It is not a symbol and never an edge's target.
	Hidden DefFlags = 1 << iota
	// Alias marks another name for Init: a reference to it is one to Init.
	Alias
	// ExportOnly marks a name that importers see and its own file does not.
	ExportOnly
	// Static marks a member of the type itself, not of its instances.
	Static
	// Abstract marks a member that subtypes must supply, and a class that need not supply all.
	Abstract
	// Prototype marks a declaration whose body is elsewhere.
	Prototype
	// Constructor marks what runs when its container is instantiated.
	Constructor
	// Property marks a function that is read, or assigned, as a field.
	Property
	// Test marks test code in a file that is not a test as a whole.
	Test
	// Open marks a type or namespace that may be declared in several parts.
	Open
	// Namespace marks a module whose members many files share.
	Namespace
	// Dynamic marks a type that may have members which no facts list.
	Dynamic
	// Assigned marks a field known only from an assignment to it.
	Assigned
	// Conditional marks a definition that only some builds have.
	Conditional
	// Override marks a member declared to override another.
	Override
	// Variant marks a case of an enum: its value is of the enum's type.
	Variant
	// Wrapped marks a function that a decorator may give other parameters.
	Wrapped
	// EitherSide marks a member of both a type and its instances.
	EitherSide
	// Accessor marks a field that is also a method of no arguments.
	Accessor
	// Renamed marks a definition that importers see only under an alias.
	Renamed
	// Invocable marks a field that a call may mean, where fields and methods are apart.
	Invocable
	// Omissible marks a member that an implementation, or a literal, may leave out, and a
	// type that supplies in some other way what its bases require.
	Omissible
	// Async marks a function whose result must be awaited.
	Async
	// Final marks a member that cannot be overridden.
	Final
	// ReadOnly marks a method that may not change its receiver, where that tells overloads apart.
	ReadOnly
	// Record marks a type whose constructor takes its Params, after those of the records that it extends.
	Record
	// Forwards marks a variable or a field that is only given another name's value, so that calling it calls that.
	Forwards
	// Guessed marks a definition that the assumed build has, or lacks, by a macro whose value is not known.
	Guessed
)

// Param is one parameter of a function.
type Param struct {
	Name  string
	Type  ExprID
	Flags ParamFlags
}

// ParamFlags qualify a parameter.
type ParamFlags uint8

const (
	// Default marks a parameter that a call may leave out.
	Default ParamFlags = 1 << iota
	// Variadic takes the remaining positional arguments; Type is that of each.
	Variadic
	// Keywords takes the remaining named arguments.
	Keywords
	// NamedOnly marks a parameter that cannot be passed by position.
	NamedOnly
	// Receiver marks the parameter that a call through a value supplies.
	Receiver
	// Labelled marks a parameter that a call must pass by name and in order.
	Labelled
)

// Is reports whether the definition has any of the flags.
func (d *Def) Is(flags DefFlags) bool { return d.Flags&flags != 0 }

// IsType reports whether the definition names a type. An open module does, as it can be mixed in.
func (d *Def) IsType() bool { return d.Kind.IsType() || d.Kind == Module && d.Is(Open) }

// QualifiedName joins the names of a definition's containers and its own with dots.
func (f *File) QualifiedName(id DefID) string {
	if d := &f.Defs[id]; d.Container == NoDef && d.Owner == "" {
		return d.Name
	}
	var buf [96]byte
	return strings.TrimPrefix(string(f.appendQualified(buf[:0], id)), ".")
}

// maxQualifiers bounds a qualified name, which keeps its innermost parts.
const maxQualifiers = 32

func (f *File) appendQualified(buf []byte, id DefID) []byte {
	var chain [maxQualifiers]DefID
	n := 0
	for ; id != NoDef && n < len(chain); id = f.Defs[id].Container {
		chain[n] = id
		n++
	}
	for n--; n >= 0; n-- {
		d := &f.Defs[chain[n]]
		for _, part := range [...]string{d.Owner, d.Name} {
			if part != "" {
				buf = append(append(buf, '.'), part...)
			}
		}
	}
	return buf
}

// DefKey identifies a definition within its file by qualified name, kind and
// overload. It survives edits to the body and to the lines above.
type DefKey uint64

// Key returns a definition's identity within the file.
func (f *File) Key(id DefID) DefKey {
	var buf [128]byte
	d := &f.Defs[id]
	seed := uint64(d.Overload)<<9 | uint64(d.Kind)<<1 | uint64(d.Flags&Hidden)
	return DefKey(xxh3.HashSeed(f.appendQualified(buf[:0], id), seed))
}
