package facts

import "strings"

// ExprID indexes File.Exprs. Zero is an expression of which nothing is known.
type ExprID uint32

// Expr is one node of an expression or a type, reduced to what decides which
// definition a name means. Op says which of the other fields it uses.
// Expressions may form cycles: a lambda's parameter refers to the call around it.
type Expr struct {
	Op    Op
	Flags ExprFlags
	Name  NameID
	X, Y  ExprID
	N     int32
	// List and Len locate the operands in File.Lists.
	List, Len uint32
}

// Op is the form of an expression.
type Op uint8

// The forms of expression. A name that starts with $ is a protocol, such as
// $elem for what a loop yields, and a language's prelude defines it.
const (
	Unknown   Op = iota
	Name         // Name, looked up from scope N. Here and in Member, Len may count type arguments
	Local        // the local Name, with declared type X and value Y
	Member       // X.Name
	Call         // X(List), where a value like Y is expected
	New          // new X(List)
	Apply        // the generic X with type arguments List
	Instance     // a value of type X: a cast or a literal
	TypeOf       // the type of the value X
	Builtin      // Name in the language's prelude
	Self         // the instance of the type that definition N is, or extends
	Super        // the same, seen as its bases
	Lambda       // a function whose parameters have types List, of result type X or value Y. N holds its Lines
	FuncType     // the type of functions from List to X, whose receiver is of type Y
	Tuple        // the values or types in List, in order
	Item         // item N of the tuple X
	Union        // any one of List
	Both         // all of the types in List at once
	Narrow       // X, known here to be of type Y
	TypeParam    // the type parameter Name, with bound X and default Y
	Expected     // the value that the call X expects as its argument N
	ParamOf      // parameter N, or Name, of the function X, when its result is Y; -1 is its receiver
	DefRef       // definition N
	ImportRef    // what import N brings
	Named        // the argument X, passed as Name
	Splat        // the arguments in X, however many
	Nil          // no value: null, nil, None
	Root         // the outermost namespace, or the file itself in a language with none
	FirstOf      // the first of List of which anything is known
	Widest       // the result of arithmetic on List: the type that the others convert to
	Text         // the string or symbol Name, whose value is X
	Joined       // a string made of the parts in List, whose value is X
	Listing      // a list or a record as written: the items in List, Named where they have keys. Its value is X
	Untyped      // a literal of the prelude type Name, or of whatever like it the context wants
	Inferred     // what all of List agree on, where no declaration says: the arguments of a function's callers, or a comment's type
	Choice       // one of the strings in List, whose value is X
	opCount
)

// ExprFlags qualify an expression.
type ExprFlags uint16

const (
	// AsType marks a Name or Member in a place where only a type can stand.
	AsType ExprFlags = 1 << iota
	// AsCallee marks a Name or Member that is called.
	AsCallee
	// Transparent marks a Local that is only another name for its value.
	Transparent
	// Refined marks a Local whose value, where known, says more than its type.
	Refined
	// Negated marks a Narrow that rules its type out.
	Negated
	// AsMacro marks a Name or Member in a place where only a macro can stand.
	AsMacro
	// Inexact marks a Lambda or Call whose List may not be all there is.
	Inexact
	// Late marks a Self that follows the receiver, as a result type may, and a
	// Lambda that is passed as the last parameter, wherever it stands.
	Late
	// Unbuilt marks a Name that is called in code which the assumed build leaves out.
	Unbuilt
	// Templated marks a Name that whoever renders a template supplies, and a Member that a template reads.
	Templated
	// Implied marks a Text that is the name of a parameter or a method, which a convention may take for a key.
	Implied
	// AsInterface marks a Name or Member that is a base which brings a type no code.
	AsInterface
	// Const marks a type or a Local that is declared constant, and a Name or Self in a method that may not change its receiver.
	Const
	// Indirect marks a Member of what X points to, as p->x is.
	Indirect
	// Nullable marks a type that is declared to admit no value, where that tells overloads apart.
	Nullable
	// AsMixin marks the path of a base that is written inside its type. Of that type's bases, its Name sees only those in the Tuple Y.
	AsMixin
)

// Operands returns the expressions that e lists.
func (f *File) Operands(e *Expr) []ExprID { return f.Lists[e.List : e.List+e.Len] }

// Text renders an expression roughly as it was written, without arguments:
// s.db.Close, or open().Close. A call is rendered as its callee.
func (f *File) Text(id ExprID) string {
	if e := &f.Exprs[id]; e.Op == Call || e.Op == New {
		id = e.X
	}
	if e := &f.Exprs[id]; e.Op == Name && e.Name != 0 {
		return f.Names[e.Name]
	}
	var b strings.Builder
	b.Grow(48) // most fit, and growing by steps costs more than the rest
	f.writeText(&b, id, 0)
	return b.String()
}

func (f *File) writeText(b *strings.Builder, id ExprID, depth int) {
	const maxDepth = 12
	e := &f.Exprs[id]
	name := f.Names[e.Name]
	switch {
	case depth > maxDepth:
		b.WriteString("…")
	case e.Op == Member && f.Exprs[e.X].Op == Name && (f.Names[f.Exprs[e.X].Name] == "::" || f.Names[f.Exprs[e.X].Name] == "$crates"):
		b.WriteString(name) // a Rust crate
	case e.Op == Member:
		f.writeText(b, e.X, depth+1)
		switch name {
		case "$index", "$elem":
			b.WriteString("[…]")
		case "$outer":
			b.WriteString("super")
		case "$await", "$try", "$deref":
		default:
			b.WriteString("." + name)
		}
	case e.Op == Call || e.Op == New:
		f.writeText(b, e.X, depth+1)
		b.WriteString("()")
	case e.Op == Apply || e.Op == Joined || e.Op == Choice || e.Op == Listing || e.Op == Narrow || e.Op == Instance || e.Op == TypeOf:
		f.writeText(b, e.X, depth+1)
	case e.Op == ImportRef:
		imp := &f.Imports[e.N]
		b.WriteString(strings.TrimSuffix(imp.Specifier+"."+imp.Name, "."))
	case e.Op == DefRef && f.Defs[e.N].Name != "":
		b.WriteString(f.Defs[e.N].Name)
	case e.Op == Root:
	case name != "":
		b.WriteString(name)
	default:
		b.WriteString("(…)")
	}
}

// lineBits is how much of a Lambda's N counts its lines. The rest is the first of them.
const lineBits = 13

// SetLines records where a Lambda is, as far as that fits.
func (e *Expr) SetLines(first, last uint32) {
	if first < 1<<(31-lineBits) {
		e.N = int32(first<<lineBits | min(last-first, 1<<lineBits-1))
	}
}

// Lines returns the first and last line of a Lambda.
func (e *Expr) Lines() (first, last uint32) {
	first = uint32(e.N) >> lineBits
	return first, first + uint32(e.N)&(1<<lineBits-1)
}
