// Package java extracts Java. It knows nothing of paths or other files.
package java

import (
	"iter"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// parsed says how to walk the syntax tree.
var parsed = Language{
	Name: "java", Grammar: "java", Handlers: handlers, Members: MembersImplicit, CallsSkipLocals: true, Typed: true,
	Branches:     "if_statement for_statement enhanced_for_statement while_statement do_statement switch_label catch_clause ternary_expression",
	BranchTokens: "&& ||",
	Texts:        "string_literal", Listings: "element_value_array_initializer",
	Sample: "class Sample {}\n",
}

func handlers() Handlers {
	return Handlers{
		"package_declaration": func(w *Walker, n Node) ID { w.File.Module = n.Last().Text(); return 0 },
		"import_declaration":  importDeclaration,

		"class_declaration record_declaration enum_declaration interface_declaration annotation_type_declaration": class,
		"method_declaration constructor_declaration compact_constructor_declaration":                              method,
		"annotation_type_element_declaration":                                                                     method,
		"field_declaration constant_declaration":                                                                  fields,
		"enum_constant":                                                                                           enumConstant,
		"local_variable_declaration":                                                                              locals,

		"block for_statement catch_clause try_with_resources_statement": Block,
		"enhanced_for_statement": Scoped(func(w *Walker, n Node) ID {
			local(w, n, w.Type(n.Field("type")), w.Via(w.Expr(n.Field("value")), "$elem"))
			return w.Expr(n.Field("body"))
		}),
		"resource": func(w *Walker, n Node) ID {
			if !n.Field("name").Ok() {
				return w.Walk(n)
			}
			return local(w, n, w.Type(n.Field("type")), w.Expr(n.Field("value")))
		},
		"catch_formal_parameter": func(w *Walker, n Node) ID { return local(w, n, w.Type(n.Find("catch_type")), 0) },
		"type_pattern":           func(w *Walker, n Node) ID { return patternVariable(w, n, 0) },
		"record_pattern":         recordPattern,
		"instanceof_expression": func(w *Walker, n Node) ID {
			w.Expr(n.Field("left"))
			w.Expr(n.Field("pattern"))
			w.Local(n.Field("name"), w.Type(n.Field("right")), 0)
			return w.Literal("boolean")
		},
		"switch_expression":    Scoped(switchExpression),
		"expression_statement": Inner,
		"labeled_statement":    func(w *Walker, n Node) ID { return w.Expr(n.Last()) },
		"return_statement":     Return,

		"module_declaration break_statement continue_statement": Skip,

		"identifier":                      Name,
		"scoped_identifier":               Member("scope", "name"),
		"field_access":                    fieldAccess,
		"method_invocation":               invocation,
		"method_reference":                reference,
		"object_creation_expression":      creation,
		"explicit_constructor_invocation": delegation,
		"lambda_expression":               lambda,
		"assignment_expression": func(w *Walker, n Node) ID {
			target := w.Expr(n.Field("left"))
			if !n.Field("left").Is("array_access") {
				w.Mark(target, facts.RefWrite)
			}
			w.Expecting(n.Field("right"), target)
			return target
		},
		"ternary_expression":        If("condition", "consequence", "alternative"),
		"cast_expression":           Cast("type", "value"),
		"binary_expression":         binary,
		"array_access":              Protocol("$index"),
		"array_creation_expression": newArray,
		"class_literal":             func(w *Walker, n Node) ID { return w.Of(facts.Instance, w.Builtin("Class", w.Type(n.Child(0)))) },
		"this":                      Self,
		"super":                     Super,
		"null_literal":              Nil,
		"string_literal":            Literal("String"),
		"character_literal":         Literal("char"),
		"true false":                Literal("boolean"),

		"parenthesized_expression unary_expression update_expression":                              Inner,
		"decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal": number("int", "lL", "long"),
		"decimal_floating_point_literal hex_floating_point_literal":                                number("double", "fF", "float"),

		"annotation marker_annotation": func(w *Walker, n Node) ID { w.Type(n.Field("name")); return w.Value(n.Field("arguments")) },
		"element_value_pair":           Only("value"),
		"type_identifier": func(w *Walker, n Node) ID {
			if n.Text() == "var" {
				return 0
			}
			return TypeName(w, n)
		},
		"scoped_type_identifier": func(w *Walker, n Node) ID { return w.Flag(w.Member(w.Type(n.Child(0)), n.Last()), facts.AsType) },
		"generic_type":           func(w *Walker, n Node) ID { return w.Apply(w.Type(n.Child(0)), n.Find("type_arguments")) },
		"array_type":             func(w *Walker, n Node) ID { return arrayOf(w, w.Type(n.Field("element")), n.Field("dimensions")) },
		"catch_type":             Union,
		"type_bound":             Both,

		"wildcard annotated_type":                        Last,
		"integral_type floating_point_type boolean_type": Primitive,
	}
}

func importDeclaration(w *Walker, n Node) ID {
	name := n.Child(0)
	if n.Has("module") { // it brings the packages that the module exports, which are not known here
		w.File.Flags |= facts.DynamicNames
		return 0
	}
	if n.Has("asterisk") {
		return w.Import(facts.Import{Specifier: name.Text() + ".*", Flags: facts.Wildcard}, name)
	}
	last := name.Field("name").Or(name)
	return w.ImportName(facts.Import{Specifier: name.Text(), Alias: last.Text()}, name, last)
}

// patternVariable declares the variable of "final Point p". With var, it has the value.
func patternVariable(w *Walker, n Node, value ID) ID {
	w.Expr(n.Find("modifiers"))
	typ := w.Type(n.Last().Prev())
	if typ != 0 {
		value = 0
	}
	return w.Local(n.Last(), typ, value)
}

func recordPattern(w *Walker, n Node) ID {
	record, i := w.Type(n.Child(0)), 0
	for component := range n.Last().Children() {
		if component.Is("record_pattern") {
			w.Expr(component)
		} else if component.Count() > 1 {
			patternVariable(w, component, w.Nth(facts.ParamOf, record, i))
		}
		i++
	}
	return 0
}

// switchExpression has bare enum constants for labels, whose type only its subject tells.
func switchExpression(w *Walker, n Node) (value ID) {
	subject := w.Expr(n.Field("condition"))
	if n.Parent().Is("return_statement", "variable_declarator", "assignment_expression", "argument_list", "yield_statement") {
		w.Covers(n, subject, labels(n)) // as a statement, it need not
	}
	for group := range n.Field("body").Children() {
		for child := range group.Children() {
			if !child.Is("switch_label") {
				if id := w.Expr(child); group.Is("switch_rule") {
					value = w.Union(value, id)
				}
				continue
			}
			for label := range child.Children() {
				if id := w.Expr(label); label.Is("identifier") {
					w.Mark(id, facts.RefMaybe)
					w.Mark(w.Member(subject, label), facts.RefMaybe)
				}
			}
		}
	}
	return value
}

func labels(n Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for group := range n.Field("body").Children() {
			for label := range group.Children() {
				for part := range label.All() {
					if label.Is("switch_label") && (part.Named() || part.Is("default")) && !yield(part.Text()) {
						return
					}
				}
			}
		}
	}
}

func fieldAccess(w *Walker, n Node) ID {
	object, field := w.Expr(n.Field("object")), n.Field("field")
	if field.Is("this") {
		return w.Of(facts.Instance, object)
	}
	return w.Member(object, field)
}

func invocation(w *Walker, n Node) ID {
	var callee ID
	if object := n.Field("object"); !object.Ok() {
		callee = w.Name(n.Field("name"))
	} else if x := w.Expr(object); !object.Is("super") && n.Has("super") { // Interface.super.method()
		callee = w.Member(w.Of(facts.Instance, x), n.Field("name"))
	} else {
		callee = w.Member(x, n.Field("name"))
	}
	return w.Call(w.Apply(callee, n.Field("type_arguments")), n.Field("arguments"))
}

func reference(w *Walker, n Node) ID {
	of := w.Expr(n.Child(0))
	if n.Has("new") {
		l := w.BeginLambda(n)
		l.Result, l.Flags = of, facts.Inexact
		return l.End()
	}
	return w.Flag(w.Member(of, n.Last()), facts.AsCallee)
}

func creation(w *Walker, n Node) ID {
	var typ ID
	if outer := n.Child(0); outer.Role() == "" && !outer.Is("annotation", "marker_annotation") { // outer.new Inner()
		typ = w.Flag(w.Member(w.Expr(outer), n.Field("type")), facts.AsType)
	} else {
		typ = w.Type(n.Field("type"))
	}
	made := w.New(typ, n.Field("arguments"))
	if body := n.Find("class_body"); body.Ok() {
		return w.Of(facts.Instance, anonymous(w, body, w.Of(facts.TypeOf, made)))
	}
	return made
}

// delegation is this(...) or super(...), which uses a constructor.
func delegation(w *Walker, n Node) ID {
	keyword := n.Field("constructor")
	id := w.New(w.Expr(keyword), n.Field("arguments"))
	w.Refer(facts.RefNew, id, keyword.Text(), keyword.Start())
	return 0
}

func lambda(w *Walker, n Node) ID {
	l := w.BeginLambda(n)
	params := n.Field("parameters")
	if params.Is("identifier") {
		w.Local(params, 0, l.Param(0))
	}
	for param := range params.Children() {
		name, typ, flags := parameter(w, param)
		if flags == facts.Variadic {
			typ = w.Builtin("$array", typ)
		}
		w.Local(name.Or(param), 0, l.Param(typ))
	}
	if body := n.Field("body"); body.Is("block") {
		w.Walk(body)
	} else {
		w.Return(body)
	}
	return l.End()
}

func binary(w *Walker, n Node) ID {
	left, right := w.Expr(n.Field("left")), w.Expr(n.Field("right"))
	switch operator := n.Field("operator").Type(); operator {
	case "==", "!=", "<", "<=", ">", ">=", "&&", "||":
		return w.Literal("boolean")
	case "<<", ">>", ">>>":
		return left
	}
	return w.List(facts.Widest, 0, left, right)
}

func newArray(w *Walker, n Node) ID {
	typ := w.Type(n.Field("type"))
	for dimensions := range n.Fields("dimensions") {
		if w.Walk(dimensions); dimensions.Is("dimensions_expr") {
			typ = w.Builtin("$array", typ)
		} else {
			typ = arrayOf(w, typ, dimensions)
		}
	}
	w.Expr(n.Field("value"))
	return w.Of(facts.Instance, typ)
}

func arrayOf(w *Walker, typ ID, dimensions Node) ID {
	for range strings.Count(dimensions.Text(), "[") {
		typ = w.Builtin("$array", typ)
	}
	return typ
}

// number is a literal whose type a suffix may change.
func number(plain, suffixes, suffixed string) Handler {
	return func(w *Walker, n Node) ID {
		if text := n.Text(); strings.TrimRight(text, suffixes) != text {
			return w.Literal(suffixed)
		}
		return w.Literal(plain)
	}
}
