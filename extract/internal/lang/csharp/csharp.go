// Package csharp extracts C#. It knows nothing of paths or other files.
package csharp

import (
	"cmp"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/mend"
)

// parsed says how to walk the syntax tree.
var parsed = Language{
	Name: "csharp", Grammar: "csharp", Handlers: handlers, Typed: true, Members: MembersImplicit, Prepare: prepare,
	Branches: "if_statement for_statement foreach_statement while_statement do_statement switch_section switch_expression_arm " +
		"catch_clause conditional_expression",
	BranchTokens: "&& || ??",
	Texts:        "string_literal verbatim_string_literal interpolated_string_expression",
	Sample:       "class Sample {}\n",
}

func prepare(w *Walker, src []byte) []byte { return BlankConditionals(w, respell(src)) }

var respell = mend.Using(
	mend.Fix{At: "#else", Before: `[;}]\s*`, After: `\s*(;)\s*#endif`, With: "#"},                        // a body that only some builds have
	mend.Fix{At: "[method|[field|[param|[property|[type|[module|[assembly", After: `[\],.]`, With: "[X"}, // no attribute's target
	mend.Fix{At: "#:", Before: `^|\n`, With: "//"},                                                       // a directive of a program in one file
	mend.Fix{At: "allows", After: `( ref struct)`, With: "struct"},
)

func handlers() Handlers {
	return Handlers{
		"compilation_unit":      compilationUnit,
		"namespace_declaration": func(w *Walker, n Node) ID { namespace(w, n); w.Walk(n.Field("body")); w.Leave(); return 0 },
		"using_directive":       using,

		"class_declaration struct_declaration record_declaration interface_declaration enum_declaration": class,
		"method_declaration constructor_declaration destructor_declaration local_function_statement":     method,
		"operator_declaration conversion_operator_declaration delegate_declaration":                      method,
		"property_declaration event_declaration indexer_declaration enum_member_declaration":             property,
		"field_declaration event_field_declaration":                                                      fields,
		"variable_declaration":  locals,
		"extension_declaration": extension,

		"block for_statement using_statement catch_clause switch_body switch_expression_arm query_expression": Block,
		"foreach_statement": Scoped(func(w *Walker, n Node) ID {
			bind(w, n.Field("left"), w.Type(n.Field("type")), w.Via(w.Expr(n.Field("right")), "$elem"))
			return w.Expr(n.Field("body"))
		}),
		"catch_declaration declaration_expression declaration_pattern var_pattern": func(w *Walker, n Node) ID {
			like := w.Expected(n)
			return w.Local(n.Field("name"), w.Type(n.Field("type")), like)
		},
		"recursive_pattern": recursivePattern,
		"from_clause": func(w *Walker, n Node) ID {
			return w.Local(n.Field("name"), w.Type(n.Field("type")), w.Via(w.Expr(n.Last()), "$elem"))
		},
		"let_clause":        func(w *Walker, n Node) ID { return w.Local(n.Child(0), 0, w.Expr(n.Last())) },
		"return_statement":  Return,
		"labeled_statement": func(w *Walker, n Node) ID { return w.Expr(n.Last()) },
		"preproc_pragma goto_statement preproc_define": Skip,

		"identifier":               Name,
		"generic_name":             func(w *Walker, n Node) ID { return generic(w, w.Name(n.Child(0)), n) },
		"member_access_expression": func(w *Walker, n Node) ID { return member(w, receiver(w, n.Field("expression")), n.Field("name")) },
		"qualified_name":           func(w *Walker, n Node) ID { return member(w, w.Expr(n.Field("qualifier")), n.Field("name")) },
		"alias_qualified_name":     func(w *Walker, n Node) ID { return member(w, w.Add(facts.Expr{Op: facts.Root}), n.Field("name")) },
		"conditional_access_expression": func(w *Walker, n Node) ID {
			x := receiver(w, n.Field("condition"))
			if n.Last().Is("member_binding_expression") {
				return member(w, x, n.Last().Field("name"))
			}
			w.Expr(n.Last())
			return w.Via(x, "$index")
		},
		"invocation_expression": invocation,
		"argument":              argument,
		"attribute":             attribute,
		"attribute_argument":    func(w *Walker, n Node) ID { return w.Value(n.Last()) },
		"object_creation_expression": func(w *Walker, n Node) ID {
			made := w.New(w.Type(n.Field("type")), n.Field("arguments"))
			if isMisread(n) {
				w.Flag(made, facts.Inexact)
			}
			return initialise(w, made, n.Field("initializer"))
		},
		"implicit_object_creation_expression": func(w *Walker, n Node) ID {
			like := w.Expected(n)
			made := w.New(w.Of(facts.TypeOf, like), n.Find("argument_list"))
			w.Refer(facts.RefNew, made, "new", n.Start())
			return initialise(w, made, n.Find("initializer_expression"))
		},
		"anonymous_object_creation_expression with_initializer": func(w *Walker, n Node) ID {
			for child := range n.Children() {
				w.Mark(w.Expr(child), facts.RefMaybe)
			}
			return 0
		},
		"assignment_expression": func(w *Walker, n Node) ID {
			target := w.Expr(n.Field("left"))
			w.Expecting(n.Field("right"), target)
			return target
		},
		"binary_expression":      binary,
		"conditional_expression": If("condition", "consequence", "alternative"),
		"cast_expression":        Cast("type", "value"),
		"as_expression":          Cast("right", "left"),
		"array_creation_expression": func(w *Walker, n Node) ID {
			w.Expr(n.Find("initializer_expression"))
			return w.Of(facts.Instance, w.Type(n.Field("type")))
		},
		"implicit_array_creation_expression": func(w *Walker, n Node) ID {
			return w.Literal("$array", w.Gather(facts.Union, 0, n.Find("initializer_expression")))
		},
		"element_access_expression": Protocol("$index"),
		"await_expression":          Protocol("$await"),
		"typeof_expression":         Literal("Type"),
		"boolean_literal":           Literal("bool"),
		"character_literal":         Literal("char"),
		"integer_literal":           Literal("int"),
		"real_literal":              Literal("double"),
		"null_literal":              Nil,

		"lambda_expression anonymous_method_expression":                                             lambda,
		"parenthesized_expression postfix_unary_expression prefix_unary_expression with_expression": Inner,
		"string_literal interpolated_string_expression verbatim_string_literal raw_string_literal":  Literal("string"),
		"tuple_expression tuple_type": Tuple,
		"nullable_type":               func(w *Walker, n Node) ID { return w.Flag(w.Forward(n, n.Field("type")), facts.Nullable) },
		"ref_type scoped_type pointer_type tuple_element primary_constructor_base_type": Only("type"),

		"predefined_type": Primitive,
		"array_type": func(w *Walker, n Node) ID {
			w.Value(n.Field("rank"))
			return w.Builtin("$array", w.Type(n.Field("type")))
		},
	}
}

func compilationUnit(w *Walker, n Node) ID {
	for child := range n.Children() {
		if !child.Is("file_scoped_namespace_declaration") {
			w.Expr(child)
			continue
		}
		namespace(w, child)
		defer w.Leave()
	}
	return 0
}

func namespace(w *Walker, n Node) {
	d := w.Define(facts.Module, n.Field("name"), n)
	d.Body, d.Flags = n.Field("body"), facts.Namespace
	w.Enter(d)
	w.Members()
}

func using(w *Walker, n Node) ID {
	target := n.Last()
	imp := facts.Import{Specifier: strings.TrimPrefix(target.Text(), "global::"), Alias: n.Field("name").Text()}
	switch {
	case n.Has("="):
		w.Alias(imp.Alias, w.Type(target), n, 0).Visibility = facts.FileOnly
		return 0
	case n.Has("global"):
		w.File.Settings = append(w.File.Settings, facts.Setting{Key: "global using", Values: []string{imp.Specifier}})
	}
	imp.Alias, imp.Flags = "", facts.Wildcard
	return w.Import(imp, target)
}

// receiver walks what stands before a dot, where this and base are bare tokens.
func receiver(w *Walker, n Node) ID {
	switch n.Type() {
	case "this":
		return w.Self(0)
	case "base":
		return w.Super()
	}
	return w.Expr(n)
}

func member(w *Walker, x ID, name Node) ID {
	if name.Is("generic_name") {
		return generic(w, w.Member(x, name.Child(0)), name)
	}
	return w.Member(x, name)
}

// isMisread reports whether a node is what is left of "new A<B, C> { }" when the grammar takes that for comparisons.
func isMisread(n Node) bool {
	return n.Is("object_creation_expression") && !n.Field("arguments").Ok() && !n.Field("initializer").Ok()
}

func invocation(w *Walker, n Node) ID {
	id := Call("function", "arguments")(w, n)
	for arg := range n.Field("arguments").Children() {
		if value := arg.Last(); isMisread(value.Field("body").Or(value).Field("left")) { // its commas then seem to part arguments
			w.Flag(id, facts.Inexact)
		}
	}
	return id
}

// generic applies type arguments, whose number is part of a type's name.
func generic(w *Walker, name ID, n Node) ID {
	id := w.Apply(name, n.Find("type_argument_list"))
	w.SetArity(name, cmp.Or(n.Last().Count(), strings.Count(n.Last().Text(), ",")+1))
	return id
}

func argument(w *Walker, n Node) ID {
	value := n.Find("this").Or(n.Last())
	if value.Is("this") {
		return w.Self(0)
	}
	if name := n.Field("name"); name.Ok() && n.Parent().Is("argument_list") {
		return w.NamedArgument(n, name.Text(), value)
	}
	return w.Forward(n, value)
}

// attribute refers to a class whose name may have lost its suffix.
func attribute(w *Walker, n Node) ID {
	name := n.Field("name")
	w.Mark(w.Type(name), facts.RefMaybe)
	if name.Is("identifier") {
		w.Refer(facts.RefMaybe, w.Flag(w.Lookup(name.Text()+"Attribute", name.Start()), facts.AsType), name.Text(), name.Start())
	}
	return w.Value(n.Find("attribute_argument_list"))
}

func initialise(w *Walker, made ID, initializer Node) ID {
	for item := range initializer.Children() {
		if left := item.Field("left"); item.Is("assignment_expression") && left.Is("identifier") {
			w.Expecting(item.Field("right"), w.Mark(w.Member(made, left), facts.RefWrite))
		} else {
			w.Expecting(item, w.Via(made, "$elem"))
		}
	}
	return made
}

func recursivePattern(w *Walker, n Node) ID {
	typ := w.Type(n.Field("type"))
	for clause := range n.Children() {
		for part := range clause.Children() {
			if !part.Is("subpattern") {
				break
			}
			if part.Count() > 1 && part.Child(0).Is("identifier") {
				w.Mark(w.Member(w.Of(facts.Instance, typ), part.Child(0)), facts.RefMaybe)
			}
			w.Expr(part.Last())
		}
	}
	return w.Local(n.Field("name"), typ, 0)
}

func binary(w *Walker, n Node) ID {
	left, right := w.Expr(n.Field("left")), w.Expr(n.Field("right"))
	switch n.Field("operator").Type() {
	case "??":
		return w.List(facts.FirstOf, 0, left, right)
	case "==", "!=", "<", "<=", ">", ">=", "&&", "||":
		return w.Literal("bool")
	}
	return w.List(facts.Widest, 0, left, right)
}

func lambda(w *Walker, n Node) ID {
	l := w.BeginLambda(n)
	params := n.Field("parameters")
	if params.Is("implicit_parameter") {
		w.Local(params, 0, l.Param(0))
	}
	for param := range params.Children() {
		w.Local(param.Field("name"), 0, l.Param(w.Type(param.Field("type"))))
	}
	body(w, n.Field("body").Or(n.Find("block")))
	return l.End()
}

func body(w *Walker, n Node) {
	switch n.Type() {
	case "block":
		w.Walk(n)
	case "arrow_expression_clause":
		w.Return(n.Child(0))
	default:
		w.Return(n)
	}
}

func bind(w *Walker, target Node, typ, value ID) {
	if !target.Is("tuple_pattern") {
		w.Local(target, typ, value)
		return
	}
	i := 0
	for name := range target.Children() {
		w.Local(name, 0, w.Nth(facts.Item, value, i))
		i++
	}
}

func locals(w *Walker, n Node) ID {
	typ := w.Type(n.Field("type"))
	for declarator := range n.Children() {
		if declarator.Is("variable_declarator") {
			value := w.Expecting(initialValue(declarator), w.Of(facts.Instance, typ))
			if typ != 0 {
				value = 0
			}
			bind(w, declarator.Child(0), typ, value)
		}
	}
	return 0
}

func initialValue(n Node) Node {
	if n.Has("=") {
		return n.Last()
	}
	return Node{}
}
