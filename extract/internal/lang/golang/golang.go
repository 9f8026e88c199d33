// Package golang extracts Go. It knows nothing of paths or other files.
package golang

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// parsed says how to walk the syntax tree.
var parsed = Language{
	Name: "go", Grammar: "go", Handlers: handlers, Untyped: untypedLiterals,
	Branches:     "if_statement for_statement expression_case type_case communication_case",
	BranchTokens: "&& ||",
	Texts:        "interpreted_string_literal raw_string_literal",
	Sample:       "package p\n\nfunc sample() {}\n",
}

func handlers() Handlers {
	return Handlers{
		"package_clause": packageClause,
		"import_spec":    importSpec,

		"function_declaration method_declaration method_elem": function,
		"type_spec type_alias":                                typeSpec,
		"struct_type interface_type":                          anonymousType,
		"field_declaration":                                   field,
		"const_declaration":                                   constants,
		"var_spec":                                            func(w *Walker, n Node) ID { return spec(w, n, facts.Variable, 0) },

		"block if_statement for_statement expression_switch_statement": Block,
		"expression_case default_case communication_case":              Block,
		"type_switch_statement":                                        Scoped(typeSwitch),
		"short_var_declaration receive_statement range_clause":         declare,
		"return_statement":                                             returnStatement,
		"assignment_statement":                                         assign,

		"identifier":      identifier,
		"type_identifier": TypeName,
		"selector_expression": func(w *Walker, n Node) ID {
			return w.Member(qualifier(w, n.Field("operand")), n.Field("field"))
		},
		"qualified_type": func(w *Walker, n Node) ID {
			return w.Flag(w.Member(qualifier(w, n.Field("package")), n.Field("name")), facts.AsType)
		},
		"call_expression": call,
		"func_literal":    literalFunction,
		"composite_literal": func(w *Walker, n Node) ID {
			return composite(w, n.Field("body"), w.Mark(w.Type(n.Field("type")), facts.RefLiteral))
		},
		"literal_value": func(w *Walker, n Node) ID { return composite(w, n, w.Of(facts.TypeOf, w.Expected(n))) },
		"index_expression": func(w *Walker, n Node) ID {
			return w.List(facts.Apply, w.Expr(n.Field("operand")), w.Expr(n.Field("index")))
		},
		"type_instantiation_expression": instantiation,
		"unary_expression":              unary,
		"binary_expression":             binary,
		"variadic_argument":             Splat,
		"nil":                           Nil,

		"type_assertion_expression":  Cast("type", "operand"),
		"type_conversion_expression": conversion,
		"parenthesized_expression parenthesized_type pointer_type negated_type": Inner,
		"literal_element slice_expression":                                      Inner,
		"interpreted_string_literal raw_string_literal":                         Skip,
		"type_elem type_constraint":                                             Union,
		"generic_type":                                                          func(w *Walker, n Node) ID { return w.Apply(w.Type(n.Field("type")), n.Field("type_arguments")) },
		"slice_type array_type implicit_length_array_type": func(w *Walker, n Node) ID {
			w.Value(n.Field("length"))
			return w.Builtin("$slice", w.Type(n.Field("element")))
		},
		"map_type":      func(w *Walker, n Node) ID { return w.Builtin("$map", w.Type(n.Field("key")), w.Type(n.Field("value"))) },
		"channel_type":  func(w *Walker, n Node) ID { return w.Builtin("$chan", w.Type(n.Field("value"))) },
		"function_type": functionType,
	}
}

// imported is the set of names that the file's imports bind.
type imported map[string]bool

func packageClause(w *Walker, n Node) ID {
	w.File.Module = n.Child(0).Text()
	embeds(w, n)
	for line := range strings.Lines(w.Source()[:n.Start()]) {
		line = strings.TrimSpace(line)
		if expr, ok := strings.CutPrefix(line, "//go:build "); ok {
			w.File.Constraint = expr
			break
		}
		if old, ok := strings.CutPrefix(strings.TrimLeft(line, "/ \t"), "+build "); ok {
			expr := "(" + strings.ReplaceAll(strings.Join(strings.Fields(old), " || "), ",", " && ") + ")"
			w.File.Constraint = strings.TrimPrefix(w.File.Constraint+" && "+expr, " && ")
		}
	}
	return 0
}

func importSpec(w *Walker, n Node) ID {
	imp := facts.Import{Specifier: Unquote(n.Field("path")), Alias: n.Field("name").Text()}
	switch imp.Alias {
	case ".":
		imp.Alias, imp.Flags = "", facts.Wildcard
	case "_":
		imp.Alias = ""
	case "":
		imp.Alias, imp.Flags = guessName(imp.Specifier), facts.GuessedAlias
	}
	// The go command builds a file that imports "C" only with cgo.
	if c := w.File.Constraint; imp.Specifier == "C" && c != "ignore" && !strings.Contains(c, "cgo") {
		w.File.Constraint = strings.TrimPrefix("("+c+") && cgo", "() && ")
	}
	if w.State == nil {
		w.State = imported{}
	}
	w.State.(imported)[imp.Alias] = true
	return w.Import(imp, n.Field("path"))
}

// guessName returns the name that a package at an import path usually has.
func guessName(specifier string) string {
	name := path.Base(specifier)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" && strings.Contains(specifier, "/") &&
		name != "v1" && name != "v0" {
		name = path.Base(path.Dir(specifier))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return strings.ReplaceAll(strings.TrimSuffix(name, "-go"), "-", "")
}

// qualifier walks what stands before a dot. A package's name is no reference.
func qualifier(w *Walker, n Node) ID {
	if names, _ := w.State.(imported); n.Is("package_identifier") || n.Is("identifier") && names[n.Text()] {
		return w.Lookup(n.Text(), n.Start())
	}
	return w.Expr(n)
}

func identifier(w *Walker, n Node) ID {
	if n.Text() == "_" {
		return 0
	}
	return w.Name(n)
}

func call(w *Walker, n Node) ID {
	function, args := n.Field("function"), n.Field("arguments")
	callee := w.Apply(w.Expr(function), n.Field("type_arguments"))
	id := w.Call(callee, args)
	if function.Text() == "new" || function.Text() == "make" { // the grammar prefers a type, but new(x) may copy a value
		w.MayBeValues(callee)
	}
	if len(w.Operands(id)) == 1 && mayBeCall(args.Child(0)) { // it may yield several values
		w.Flag(id, facts.Inexact)
	}
	return id
}

func mayBeCall(n Node) bool {
	return n.Is("call_expression") || n.Is("type_conversion_expression") && n.Field("type").Is("generic_type")
}

// conversion is T(x), or else f[T](x), which the grammar cannot tell from it.
func conversion(w *Walker, n Node) ID {
	typ := n.Field("type")
	if !typ.Is("generic_type") {
		return Cast("type", "operand")(w, n)
	}
	parts := []ID{untyped(w, typ.Field("type"))}
	for arg := range typ.Field("type_arguments").Children() {
		parts = append(parts, untyped(w, arg))
	}
	a := w.Begin(facts.Call, w.List(facts.Apply, parts[0], parts[1:]...))
	a.Add(n.Field("operand"))
	return w.Flag(a.End(), facts.Inexact)
}

// untyped walks what the grammar took for a type, though it may be a value.
func untyped(w *Walker, n Node) ID {
	before := w.Opaque()
	id := w.Expr(n)
	w.MayBeValues(before)
	return id
}

// instantiation is x[y] where the grammar took both for types, though they may be values.
func instantiation(w *Walker, n Node) ID {
	var parts []ID
	for child := range n.Children() {
		parts = append(parts, untyped(w, child))
	}
	if len(parts) == 0 {
		return 0
	}
	return w.List(facts.Apply, parts[0], parts[1:]...)
}

func unary(w *Walker, n Node) ID {
	x := w.Expr(n.Field("operand"))
	if n.Has("<-") {
		return w.Via(x, "$elem")
	}
	return x
}

func binary(w *Walker, n Node) ID {
	left, right := w.Expr(n.Field("left")), w.Expr(n.Field("right"))
	switch operator := n.Field("operator").Type(); {
	case strings.Contains(" == != < <= > >= && || ", " "+operator+" "):
		return 0
	case left == 0 && operator != "<<" && operator != ">>":
		return right
	}
	return left
}

// composite walks a literal's elements. A bare key may be a field of the type or
// a constant in scope, which only the type tells, so it is tried as both.
func composite(w *Walker, body Node, typ ID) ID {
	value := w.Of(facts.Instance, typ)
	keyed := w.At(typ).Op == facts.Apply && w.At(w.At(typ).X).Op == facts.Builtin
	if !keyed {
		fills(w, body, value)
	}
	for element := range body.Children() {
		var field ID
		if element.Is("keyed_element") {
			key := element.Field("key").Child(0)
			switch {
			case key.Is("literal_value"):
				w.Expecting(key, w.Via(value, "$key"))
			case keyed || !key.Is("identifier"):
				w.Value(key)
			default:
				field = w.Mark(w.Member(value, key), facts.RefMaybe)
			}
			element = element.Field("value")
		}
		if element.Child(0).Is("literal_value") {
			w.Expecting(element, w.Via(value, "$elem"))
		} else {
			w.Fits(element.Child(0), w.Value(element), field)
		}
	}
	return value
}

// values returns the value that a list of expressions gives each of n names, which are declared like another.
func values(w *Walker, list Node, n int, like ID, buf []ID) []ID {
	if list.Is("expression_list") {
		buf = walkAll(w, list, buf)
		given(w, list, buf, slices.Repeat([]ID{like}, n))
	} else if list.Ok() {
		buf = append(buf, w.Value(list))
	}
	if len(buf) == 1 && n > 1 {
		all := buf[0]
		buf = buf[:0]
		for i := range n {
			buf = append(buf, w.Nth(facts.Item, all, i))
		}
	}
	for len(buf) < n {
		buf = append(buf, 0)
	}
	return buf
}

func declare(w *Walker, n Node) ID {
	if !n.Has(":=") {
		w.Walk(n)
		return 0
	}
	var buf [4]ID
	left, got := n.Field("left"), buf[:0]
	if n.Is("range_clause") {
		over := w.Expr(n.Field("right"))
		got = append(got, w.Via(over, "$key"), w.Via(over, "$elem"))
	} else {
		got = values(w, n.Field("right"), left.Count(), 0, got)
	}
	for name := range left.Children() {
		if len(got) > 0 {
			// A name that its scope already has is only assigned, and keeps its type.
			if name.Text() != "_" && (n.Is("range_clause") || !w.InScope(name.Text())) {
				w.LocalFrom(name.Text(), n.End(), 0, got[0])
			}
			got = got[1:]
		}
	}
	return 0
}

func assign(w *Walker, n Node) ID {
	var left, right [4]ID
	places := left[:0]
	for target := range n.Field("left").Children() {
		if id := w.Expr(target); target.Is("identifier", "selector_expression") {
			places = append(places, w.Mark(id, facts.RefWrite))
		} else {
			places = append(places, 0)
		}
	}
	if got := walkAll(w, n.Field("right"), right[:0]); n.Has("=") {
		given(w, n.Field("right"), got, places)
	}
	return 0
}

func typeSwitch(w *Walker, n Node) ID {
	w.Expr(n.Field("initializer"))
	name, subject := n.Field("alias").Child(0), w.Expr(n.Field("value"))
	for clause := range n.Children() {
		if !clause.Is("type_case", "default_case") {
			continue
		}
		var types []ID
		for typ := range clause.Fields("type") {
			types = append(types, w.Type(typ))
		}
		w.Push()
		if body := clause.Find("statement_list"); len(types) == 1 && clause.Field("type").Text() != "nil" {
			w.LocalFrom(name.Text(), body.Start(), types[0], 0)
		} else {
			w.LocalFrom(name.Text(), body.Start(), 0, subject)
		}
		w.Expr(clause.Find("statement_list"))
		w.Pop()
	}
	return 0
}
