// Package rust extracts Rust. It knows nothing of paths or other files.
package rust

import (
	"strconv"
	"strings"
	"unicode"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/mend"
)

// parsed says how to walk the syntax tree.
var parsed = Language{
	Name: "rust", Grammar: "rust", Handlers: handlers, Embeds: true, ParenthesesCallFields: true,
	Typed: true, Untyped: map[string]string{"integer_literal": "i32", "float_literal": "f64"}, Mend: respell,
	Branches:     "if_expression for_expression while_expression loop_expression match_arm try_expression",
	BranchTokens: "&& ||",
	Texts:        "string_literal",
	Sample:       "fn sample() {}\n",
}

var respell = mend.Using(
	mend.Fix{At: "&raw", After: `\s*[^\w\s]| as `, With: "&X"}, // a variable of that name
	mend.Fix{At: "str!", After: `[\[(]`, With: "X"},            // a macro of that name
	mend.Fix{At: "safe", After: ` +(?:fn|static) `},
	mend.Fix{At: "$", Before: `[\s(\[]`, After: `\s*[^\w\s(]`, With: "X"}, // a bare dollar sign in a macro
)

func handlers() Handlers {
	return Handlers{
		"use_declaration":          func(w *Walker, n Node) ID { use(w, n.Field("argument"), 0, "", importFlags(n)); return 0 },
		"extern_crate_declaration": externCrate,
		"mod_item":                 module,
		"foreign_mod_item":         foreign,

		"function_item function_signature_item": function,
		"struct_item union_item enum_item":      record,
		"trait_item":                            trait,
		"impl_item":                             impl,
		"type_item associated_type":             typeAlias,
		"const_item static_item":                constant,
		"macro_definition":                      macroDefinition,
		"macro_invocation":                      macroInvocation,

		"attribute_item inner_attribute_item visibility_modifier lifetime label": Skip,

		"block":                    Scoped(block),
		"let_declaration":          let,
		"let_condition":            let,
		"if_expression":            ifExpression,
		"while_expression":         Block,
		"for_expression":           Scoped(forExpression),
		"match_expression":         match,
		"closure_expression":       func(w *Walker, n Node) ID { return closure(w, n, Node{}) },
		"return_expression":        Return,
		"else_clause unsafe_block": Last,
		"async_block const_block":  Last,
		"expression_statement":     Inner,
		"assignment_expression":    assignment,
		"identifier":               name,
		"type_identifier":          path,
		"self":                     Name,
		"scoped_identifier":        scoped,
		"scoped_type_identifier":   func(w *Walker, n Node) ID { return w.Flag(scoped(w, n), facts.AsType) },
		"field_expression":         field,
		"call_expression":          call,
		"generic_function":         generic("function"),
		"struct_expression":        literal,
		"try_expression":           Protocol("$try"),
		"await_expression":         Protocol("$await"),
		"index_expression":         index,
		"type_cast_expression":     Cast("type", "value"),
		"reference_expression":     Only("value"),
		"array_expression":         Collection("$slice"),
		"tuple_expression":         Tuple,
		"tuple_type": func(w *Walker, n Node) ID {
			if !n.Has(",") { // only parentheses
				return Inner(w, n)
			}
			return Tuple(w, n)
		},
		"integer_literal": integer,
		"boolean_literal": Literal("bool"),

		"parenthesized_expression unary_expression bracketed_type": Inner,
		"string_literal raw_string_literal":                        Literal("str"),
		"binary_expression": func(w *Walker, n Node) ID {
			if left := Inner(w, n); n.Has("+", "-", "*", "/", "|", "&") {
				return left
			}
			return 0
		},

		"primitive_type": Primitive,
		"generic_type generic_type_with_turbofish": generic("type"),
		"dynamic_type abstract_type":               Only("trait"),
		"bounded_type trait_bounds":                Both,
		"function_type":                            functionType,
		"qualified_type":                           func(w *Walker, n Node) ID { w.Type(n.Field("alias")); return w.Type(n.Field("type")) },
		"array_type": func(w *Walker, n Node) ID {
			w.Value(n.Field("length"))
			return w.Builtin("$slice", w.Type(n.Field("element")))
		},

		"reference_type pointer_type type_binding higher_ranked_trait_bound": Only("type"),
	}
}

func integer(w *Walker, n Node) ID {
	if i := strings.IndexAny(n.Text(), "ui"); i > 0 {
		return w.Literal(n.Text()[i:])
	}
	return 0
}

func name(w *Walker, n Node) ID {
	if n.Text() == "Self" || n.Text() == "_" { // "_ = f()" discards
		return path(w, n)
	}
	return w.Name(n)
}

// path walks what stands before "::", which is a module or a type.
func path(w *Walker, n Node) ID {
	switch n.Text() {
	case "_":
		return 0
	case "Self":
		return w.Of(facts.TypeOf, w.Self(facts.Late))
	case "self", "super", "crate":
		return moduleAt(w, n)
	}
	if n.Is("identifier", "type_identifier") {
		return TypeName(w, n)
	}
	return w.Type(n)
}

func scoped(w *Walker, n Node) ID {
	before, last := n.Field("path"), n.Field("name")
	switch {
	case last.Is("super"):
		return moduleAt(w, n)
	case !before.Ok():
		return w.Member(outermost(w, n), last)
	}
	member := w.Member(path(w, before), last)
	if !w.InType() && last.Text() != "" && !unicode.IsUpper(rune(last.Text()[0])) {
		w.Flag(member, facts.AsCallee) // a path names no field, so "map(User::name)" is of the method
	}
	return member
}

func generic(head string) Handler {
	return func(w *Walker, n Node) ID {
		x := w.Expr(n.Field(head))
		var args []ID
		for arg := range n.Field("type_arguments").Children() {
			// In "Iterator<Item: Clone>" the bound stands for the argument, and Item is the trait's own name.
			if !arg.Is("lifetime") && !arg.Next().Is("trait_bounds") {
				args = append(args, typeArgument(w, arg))
			}
		}
		return w.List(facts.Apply, x, args...)
	}
}

// typeArgument lets a name in capitals be a constant, which the grammar cannot tell from a type.
func typeArgument(w *Walker, n Node) ID {
	id := w.Type(n)
	if name := n.Field("name").Or(n); id != 0 && name.Is("type_identifier") && len(name.Text()) > 1 && !strings.ContainsFunc(name.Text(), unicode.IsLower) {
		w.At(id).Flags &^= facts.AsType
	}
	return id
}

func functionType(w *Walker, n Node) ID {
	var params []ID
	for param := range n.Field("parameters").Children() {
		params = append(params, w.Type(param.Field("type").Or(param)))
	}
	return w.List(facts.FuncType, w.Type(n.Field("return_type")), params...)
}

// call does not know its arguments if one has an attribute, which may configure it out.
func call(w *Walker, n Node) ID {
	if function := n.Field("function"); function.Is("closure_expression") {
		return closure(w, function, n.Field("arguments"))
	}
	id := Call("function", "arguments")(w, n)
	if n.Field("arguments").Has("attribute_item") {
		return w.Flag(id, facts.Inexact)
	}
	return id
}

func field(w *Walker, n Node) ID {
	x, name := unitValue(w, n.Field("value"), w.Expr(n.Field("value"))), n.Field("field")
	if name.Is("integer_literal") {
		return w.Via(x, name.Text())
	}
	return w.Member(x, name)
}

// unitValue reads a capitalised name or path as an object, since a unit struct's name is also its value.
func unitValue(w *Walker, n Node, value ID) ID {
	if last := n.Field("name").Or(n).Text(); n.Is("identifier", "scoped_identifier") && last != "" && unicode.IsUpper(rune(last[0])) {
		return w.Of(facts.Instance, value)
	}
	return value
}

func index(w *Walker, n Node) ID {
	x := Inner(w, n)
	if n.Last().Is("range_expression") {
		return x
	}
	return w.Via(x, "$index")
}

func literal(w *Walker, n Node) ID {
	typ := w.Mark(w.Type(n.Field("name")), facts.RefLiteral)
	value := w.Of(facts.Instance, typ)
	fills(w, n, n.Field("body"), value)
	for part := range n.Field("body").Children() {
		if name := part.Field("field"); name.Is("field_identifier") {
			w.Expecting(part.Field("value"), w.Mark(w.Member(value, name), facts.RefMaybe))
			continue
		}
		if w.Expr(part); part.Is("shorthand_field_initializer") {
			w.Mark(w.Member(value, part.Last()), facts.RefMaybe)
		}
	}
	if w.At(typ).Op == facts.Member { // it may be a variant, whose value is its enum's
		return w.List(facts.New, typ)
	}
	return value
}

func assignment(w *Walker, n Node) ID {
	left := n.Field("left")
	if left.Is("closure_expression") {
		return closure(w, left, n.Field("right"))
	}
	target := w.Expr(left)
	if left.Is("field_expression") {
		w.Mark(target, facts.RefWrite)
	}
	w.Expecting(n.Field("right"), target)
	return 0
}

// block has the value of its last expression, unless a semicolon ends that.
func block(w *Walker, n Node) ID {
	if value := w.Walk(n); !n.Last().Has(";") {
		return value
	}
	return 0
}

func let(w *Walker, n Node) ID {
	typ := w.Type(n.Field("type"))
	value := w.Expecting(n.Field("value"), w.Of(facts.Instance, typ))
	w.Expr(n.Field("alternative"))
	if typ != 0 {
		value = w.Of(facts.Instance, typ)
	} else {
		value = unitValue(w, n.Field("value"), value)
	}
	if parts := n.Field("pattern"); parts.Is("tuple_pattern") && parts.Has(",") && !strings.ContainsAny(parts.Text(), "._") {
		w.Yields(n.Field("value"), value, parts.Count())
	}
	pattern(w, n.Field("pattern"), n.End(), value)
	return 0
}

func ifExpression(w *Walker, n Node) ID {
	w.Push()
	w.Expr(n.Field("condition"))
	then := w.Expr(n.Field("consequence"))
	w.Pop()
	return either(w, then, w.Expr(n.Field("alternative")))
}

// either is the value of two branches, which have one type.
func either(w *Walker, a, b ID) ID {
	if a == 0 || b == 0 {
		return a | b
	}
	return w.List(facts.FirstOf, 0, a, b)
}

func forExpression(w *Walker, n Node) ID {
	over := n.Field("value")
	pattern(w, n.Field("pattern"), over.End(), w.Via(w.Expr(over), "$elem"))
	w.Expr(n.Field("body"))
	return 0
}

func match(w *Walker, n Node) (value ID) {
	subject, arms := w.Expr(n.Field("value")), 0
	w.Covers(n, subject, func(yield func(string) bool) {
		for arm := range n.Field("body").Children() {
			if !arm.Is("attribute_item") && !alternatives(arm.Field("pattern").Child(0), yield) {
				return
			}
		}
	})
	for arm := range n.Field("body").Children() {
		w.Push()
		head := arm.Field("pattern")
		if first := head.Child(0); first.Role() != "condition" {
			pattern(w, first, first.End(), subject)
		}
		w.Expr(head.Field("condition"))
		if result := w.Expr(arm.Field("value")); result != 0 && arms < 4 {
			value, arms = either(w, value, result), arms+1
		}
		w.Pop()
	}
	return value
}

// closure also walks the rest of a body that the grammar ended early, as it does in "|a| _ = f(a)" and "|a| a..(a + 1)".
func closure(w *Walker, n, rest Node) ID {
	l := w.BeginLambda(n)
	for param := range n.Field("parameters").All() {
		if param.Is("parameter") {
			pattern(w, param.Field("pattern"), param.End(), l.Param(w.Type(param.Field("type"))))
		} else if param.Named() || param.Is("_") {
			pattern(w, param, param.End(), l.Param(0))
		}
	}
	l.Result = w.Type(n.Field("return_type"))
	w.Return(n.Field("body"))
	w.Expr(rest)
	return l.End()
}

// pattern binds the names in a pattern from an offset on, given the value that it takes apart.
func pattern(w *Walker, n Node, from uint32, value ID) {
	if !n.Ok() || !w.Descend(n) {
		return
	}
	defer w.Ascend()
	switch n.Type() {
	case "identifier", "shorthand_field_identifier", "self":
		if text := n.Text(); text != "" && text[0] >= 'A' && text[0] <= 'Z' && isRefutable(n) {
			w.Name(n)
		} else {
			w.LocalFrom(text, from, 0, value)
		}
	case "tuple_pattern", "tuple_struct_pattern":
		constructor, i := w.Value(n.Field("type")), 0
		for part := range n.All() {
			switch {
			case part.Is(","):
				i++
			case part.Is("remaining_field_pattern"):
				value, constructor = 0, 0
			case !part.Named() || part.Role() == "type":
			case n.Is("tuple_pattern"):
				pattern(w, part, from, w.Via(value, strconv.Itoa(i)))
			default:
				pattern(w, part, from, w.Add(facts.Expr{Op: facts.ParamOf, X: constructor, Y: value, N: int32(i)}))
			}
		}
	case "struct_pattern":
		constructor := w.Type(n.Field("type"))
		fills(w, n, n, w.Of(facts.Instance, constructor))
		for part := range n.Children() {
			if name := part.Field("name"); part.Is("field_pattern") {
				member := w.Add(facts.Expr{Op: facts.ParamOf, X: constructor, Y: value, Name: w.Intern(name.Text())})
				pattern(w, part.Field("pattern").Or(name), from, member)
			}
		}
	case "slice_pattern":
		value = w.Via(value, "$elem")
		fallthrough
	case "ref_pattern", "reference_pattern", "mut_pattern", "captured_pattern", "or_pattern":
		for part := range n.Children() {
			pattern(w, part, from, value)
		}
	default:
		w.Value(n)
	}
}

// isRefutable reports whether a pattern may fail to match. Only then can a name in it be a constant's.
func isRefutable(n Node) bool {
	for depth := 0; depth < 8; depth++ {
		if n = n.Parent(); !strings.HasSuffix(n.Type(), "_pattern") {
			break
		}
	}
	return !n.Is("let_declaration", "parameter", "closure_parameters", "for_expression") || n.Field("alternative").Ok()
}
