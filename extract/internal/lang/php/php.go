// Package php extracts PHP. It knows nothing of paths or other files.
package php

import (
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/mend"
)

// parsed says how to walk the syntax tree.
var parsed = Language{
	Name: "php", Grammar: "php", Handlers: handlers, Hoists: true, ParenthesesCallFields: true, Mend: respell,
	Branches: "if_statement else_if_clause for_statement foreach_statement while_statement do_statement case_statement " +
		"match_conditional_expression catch_clause conditional_expression",
	BranchTokens: "&& || ?? and or",
	Exits:        "return_statement throw_expression continue_statement break_statement",
	Texts:        "string encapsed_string", Listings: "array_creation_expression",
	AllCallersHere: func(_ *Walker, d *Def) bool { return d.Visibility == facts.Private },
	Sample:         "<?php\nfunction sample() {}\n",
}

var respell = mend.Using(
	mend.Fix{At: "clone", After: `\(`, With: "X"}, // as a function, of several arguments
	mend.Fix{At: "(void)", Before: `[;{}]\s*`},
	mend.Fix{At: "final", Before: `[(,\]]\s*`, After: `\s+(?:public|protected|private)\b`}, // a promoted property
)

func handlers() Handlers {
	return Handlers{
		"program":                   program,
		"namespace_use_declaration": use,

		"include_expression include_once_expression require_expression require_once_expression": include,

		"class_declaration interface_declaration trait_declaration enum_declaration anonymous_class": class,
		"function_definition method_declaration":                                                     function,
		"property_declaration const_declaration":                                                     fields,
		"use_declaration":                                                                            traits,
		"enum_case": func(w *Walker, n Node) ID {
			w.Define(facts.Constant, n.Field("name"), n).Flags = facts.Static | facts.Variant
			return w.Expr(n.Field("value"))
		},

		"if_statement":           ifStatement,
		"conditional_expression": If("condition", "body", "alternative"),
		"foreach_statement":      foreach,
		"catch_clause": func(w *Walker, n Node) ID {
			assign(w, n.Field("name"), n.Field("type"), w.Of(facts.Instance, w.Type(n.Field("type"))))
			return w.Branch(n.Field("body"), n.End())
		},
		"assignment_expression": func(w *Walker, n Node) ID {
			value := w.Expr(n.Field("right"))
			if typ := documented(w, n.Parent(), "@var", ""); typ != 0 {
				value = w.Of(facts.Instance, typ)
			}
			assign(w, n.Field("left"), n, value)
			return value
		},
		"return_statement": Return,
		"expression_statement": func(w *Walker, n Node) ID {
			w.Walk(n)
			assertion(w, n)
			return 0
		},

		"goto_statement named_label_statement declare_directive": Skip,

		"name":                         name,
		"qualified_name relative_name": qualified,
		"relative_scope":               name,
		"variable_name":                variable,
		"function_call_expression":     Call("function", "arguments"),
		"object_creation_expression": func(w *Walker, n Node) ID {
			if class := n.Child(0); class.Is("scoped_property_access_expression", "member_access_expression") { // it holds a class's name
				w.Expr(class)
				return w.New(0, n.Find("arguments"))
			}
			return w.New(w.Type(n.Child(0)), n.Find("arguments"))
		},
		"member_access_expression nullsafe_member_access_expression": func(w *Walker, n Node) ID { return member(w, w.Expr(n.Field("object")), n.Field("name")) },
		"member_call_expression nullsafe_member_call_expression": func(w *Walker, n Node) ID {
			return w.Call(member(w, w.Expr(n.Field("object")), n.Field("name")), n.Field("arguments"))
		},
		"scoped_call_expression": func(w *Walker, n Node) ID {
			return w.Call(member(w, w.Type(n.Field("scope")), n.Field("name")), n.Field("arguments"))
		},
		"scoped_property_access_expression": func(w *Walker, n Node) ID { return member(w, w.Type(n.Field("scope")), n.Field("name").Child(0)) },
		"class_constant_access_expression": func(w *Walker, n Node) ID {
			class := w.Type(n.Child(0))
			if n.Last().Text() == "class" {
				return class
			}
			return member(w, class, n.Last())
		},
		"argument": func(w *Walker, n Node) ID {
			if label := n.Field("name"); label.Ok() {
				return w.NamedArgument(n, label.Text(), n.Last())
			}
			return w.Forward(n, n.Last())
		},
		"attribute": func(w *Walker, n Node) ID { w.Type(n.Child(0)); return w.Expr(n.Field("parameters")) },
		"variadic_unpacking variadic_placeholder":   Splat,
		"anonymous_function arrow_function":         lambda,
		"binary_expression":                         binary,
		"subscript_expression":                      Protocol("$index"),
		"array_creation_expression":                 Collection("array"),
		"array_element_initializer":                 Last,
		"parenthesized_expression clone_expression": Inner,
		"null": Nil,

		"named_type optional_type":                          Inner,
		"union_type type_list disjunctive_normal_form_type": Union,
		"intersection_type":                                 Both,
		"primitive_type": func(w *Walker, n Node) ID {
			if n.Text() == "static" {
				return name(w, n)
			}
			return 0
		},
	}
}

func dotted(n Node) string { return strings.ReplaceAll(strings.Trim(n.Text(), `\`), `\`, ".") }

// program gives a file's one namespace to the file, and makes definitions of several.
func program(w *Walker, n Node) ID {
	count := 0
	for child := range n.Children() {
		if child.Is("namespace_definition") {
			count++
		}
	}
	inside := false
	for child := range n.Children() {
		name := child.Field("name")
		switch {
		case !child.Is("namespace_definition"):
			w.Expr(child)
			continue
		case inside:
			w.Leave()
		}
		if inside = count > 1 && name.Ok(); inside {
			d := w.DefineAt(facts.Module, dotted(name), name.Start(), child)
			d.Flags, d.Body = facts.Namespace, child.Field("body")
			w.Enter(d)
			w.Members()
		} else if count == 1 {
			w.File.Module = dotted(name)
		}
		w.Walk(child.Field("body"))
	}
	if inside {
		w.Leave()
	}
	return 0
}

func use(w *Walker, n Node) ID {
	prefix := n.Find("namespace_name").Text()
	if prefix != "" {
		prefix += `\`
	}
	for clause := range n.Field("body").Or(n).Children() {
		if path := clause.Child(0); clause.Is("namespace_use_clause") {
			last := path.Find("name").Or(path)
			imp := facts.Import{Specifier: strings.TrimPrefix(prefix+path.Text(), `\`), Alias: clause.Field("alias").Or(last).Text()}
			w.ImportName(imp, path, last)
		}
	}
	return 0
}

// include takes a path that is a string, or one appended to __DIR__ or dirname(__FILE__).
func include(w *Walker, n Node) ID {
	file := n.Child(0)
	for file.Is("parenthesized_expression") {
		file = file.Child(0)
	}
	imp := facts.Import{Flags: facts.ByPath}
	if start := file.Field("left").Text(); file.Is("binary_expression") && (start == "__DIR__" || start == "dirname(__FILE__)") {
		imp.Specifier, file = ".", file.Field("right")
	} else if start == "dirname(__DIR__)" {
		imp.Specifier, file = "..", file.Field("right")
	}
	if !file.Is("string", "encapsed_string") || file.Count() != 1 {
		return w.Walk(n)
	}
	imp.Specifier += Unquote(file)
	w.Import(imp, file)
	return 0
}

func name(w *Walker, n Node) ID { return named(w, n.Text(), n.Start()) }

func named(w *Walker, text string, offset uint32) ID {
	switch text {
	case "self":
		return w.Of(facts.TypeOf, w.Self(0))
	case "static", "$this":
		return w.Of(facts.TypeOf, w.Self(facts.Late))
	case "parent":
		return w.Super()
	}
	return w.NameAt(text, offset)
}

func qualified(w *Walker, n Node) ID { return path(w, n.Text(), n.Start()) }

// path is a name whose parts backslashes separate. Only the last is a reference.
func path(w *Walker, text string, offset uint32) (id ID) {
	last := strings.LastIndexByte(text, '\\')
	if last < 0 {
		return named(w, text, offset)
	}
	for i, part := range strings.Split(text[:last], `\`) {
		switch {
		case i > 0:
			id = w.Flag(w.Via(id, part), facts.AsType)
		case part == "":
			id = w.Add(facts.Expr{Op: facts.Root})
		default:
			id = w.Flag(w.Lookup(part, offset), facts.AsType)
		}
	}
	return w.MemberAt(id, text[last+1:], offset+uint32(last)+1)
}

func variable(w *Walker, n Node) ID {
	if n.Text() == "$this" {
		return w.Self(facts.Late)
	}
	if isLocal := w.IsLocal(n.Text()); !isLocal && w.Language().Loose {
		return w.Supplied(n.Text(), n.Start())
	} else if !isLocal {
		return 0
	}
	id := w.Lookup(n.Text(), n.Start())
	w.At(id).Flags = 0
	return id
}

func member(w *Walker, x ID, name Node) ID {
	if !name.Is("name") {
		w.Value(name)
		return 0
	}
	id := w.Member(x, name)
	w.At(id).Flags = 0
	return id
}

func binary(w *Walker, n Node) ID {
	left, right := n.Field("left"), n.Field("right")
	switch n.Field("operator").Type() {
	case "instanceof":
		w.Expr(left)
		w.Guard(n, left, w.Type(right))
	case "&&", "and":
		w.Logical(left, right, true)
	case "||", "or":
		w.Logical(left, right, false)
	case "??":
		return w.Union(w.Expr(left), w.Expr(right))
	default:
		w.Walk(n)
	}
	return 0
}

func ifStatement(w *Walker, n Node) ID {
	w.If(n, n.Field("condition"), n.Field("body"), Node{})
	for clause := range n.Fields("alternative") {
		w.If(n, clause.Field("condition"), clause.Field("body"), Node{})
	}
	return 0
}

func foreach(w *Walker, n Node) ID {
	over, target := n.Child(0), n.Child(1)
	element := w.Via(w.Expr(over), "$elem")
	if target.Is("pair") {
		assign(w, target.Child(0), target, 0)
		target = target.Last()
	}
	assign(w, target, target, element)
	w.Branch(n.Field("body").Or(n.Child(2)), n.End())
	return 0
}

// assign gives a target a value, as of the end of the node by.
func assign(w *Walker, target, by Node, value ID) {
	owner, name := w.SelfType(), target.Field("name")
	switch {
	case target.Is("variable_name"):
		w.AssignOrDeclare(target.Text(), by.End(), 0, value)
	case target.Is("list_literal", "by_ref"):
		for part := range target.Descendants() {
			if part.Is("variable_name") {
				assign(w, part, by, 0)
			}
		}
	case target.Is("subscript_expression") && target.Child(0).Field("object").Text() == "$this":
		w.Collects(target.Child(0).Field("name").Text(), "array", value)
		w.Expr(target)
	case owner != nil && target.Field("object").Text() == "$this" && name.Is("name"):
		// A property with no declared type has the type of what it is given.
		if d := w.DefinedIn(owner, name.Text()); d != nil && d.Type == 0 {
			d.Init = w.Union(d.Init, value)
		}
		fallthrough
	default:
		w.Mark(w.Expr(target), facts.RefWrite)
	}
}

func lambda(w *Walker, n Node) ID {
	l := w.BeginLambda(n)
	parameters(w, n, func(p facts.Param) ID { return l.Param(p.Type) })
	if l.Result = w.Type(n.Field("return_type")); n.Is("arrow_function") {
		w.Return(n.Field("body"))
	} else {
		w.Walk(n.Field("body"))
	}
	return l.End()
}
