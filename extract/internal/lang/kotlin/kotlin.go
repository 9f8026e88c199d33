// Package kotlin extracts Kotlin. It knows nothing of paths or other files.
package kotlin

import (
	"iter"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// parsed says how to walk the syntax tree.
var parsed = Language{
	Name: "kotlin", Grammar: "kotlin", Handlers: handlers, Typed: true, Members: MembersImplicit,
	Branches:     "if_expression for_statement while_statement do_while_statement when_entry catch_block",
	BranchTokens: "&& || ?:",
	Exits:        "return_expression throw_expression",
	Texts:        "string_literal", Listings: "collection_literal",
	Sample:  "fun sample() {}\n",
	Prepare: func(_ *Walker, src []byte) []byte { return respell(withJoinedConstructors(withSingleDollars(src))) },
	Mend:    mendRare,
}

func handlers() Handlers {
	return Handlers{
		"package_header": func(w *Walker, n Node) ID { w.File.Module = n.Child(0).Text(); return 0 },
		"import":         importDeclaration,

		"class_declaration object_declaration":       class,
		"companion_object":                           companion,
		"function_declaration secondary_constructor": function,
		"property_declaration":                       property,
		"enum_entry":                                 enumEntry,
		"type_alias":                                 typeAlias,
		"object_literal":                             func(w *Walker, n Node) ID { return w.Of(facts.Instance, class(w, n)) },

		"block":           Block,
		"for_statement":   Scoped(forStatement),
		"when_expression": Scoped(when),
		"catch_block": Scoped(func(w *Walker, n Node) ID {
			w.Local(n.Find("identifier"), w.Type(typeAfter(n, ":")), 0)
			return w.Expr(n.Last())
		}),
		"if_expression": ifExpression,
		"return_expression": func(w *Walker, n Node) ID {
			if n.Last().Role() != "label" {
				w.Return(n.Last())
			}
			return 0
		},

		"identifier":            identifier,
		"navigation_expression": navigation,
		"callable_reference":    func(w *Walker, n Node) ID { return w.Flag(w.Mark(w.Walk(n), facts.RefMaybe), facts.AsCallee) },
		"call_expression":       call,
		"infix_expression": func(w *Walker, n Node) ID {
			a := w.Begin(facts.Call, w.Member(w.Expr(n.Child(0)), n.Child(1)))
			a.Add(n.Child(2))
			return a.End()
		},
		"value_argument": func(w *Walker, n Node) ID {
			switch {
			case n.Has("="):
				return w.NamedArgument(n, n.Child(0).Text(), n.Last())
			case n.Has("*"):
				return Splat(w, n)
			}
			return Inner(w, n)
		},
		"constructor_invocation": func(w *Walker, n Node) ID { return w.New(w.Type(n.Child(0)), n.Find("value_arguments")) },
		"lambda_literal":         lambda,
		"anonymous_function": func(w *Walker, n Node) ID {
			l := w.BeginLambda(n)
			parameters(w, n.Find("function_value_parameters"), func(p facts.Param) { l.Param(p.Type) })
			body(w, n.Find("function_body"))
			return l.End()
		},
		"is_expression": func(w *Walker, n Node) ID {
			if w.Expr(n.Field("left")); n.Has("is") {
				w.Guard(n, n.Field("left"), w.Type(n.Field("right")))
			} else {
				w.GuardNot(n, n.Field("left"), w.Type(n.Field("right")))
			}
			return w.Literal("Boolean")
		},
		"as_expression": func(w *Walker, n Node) ID {
			value := Cast("right", "left")(w, n)
			if n.Has("as") { // it throws, or else the subject has that type from here on
				w.Narrow(n.Field("left"), w.Of(facts.TypeOf, value), n.End(), enclosingBlock(n).End())
			}
			return value
		},
		"binary_expression": binary,
		"index_expression":  index,
		"spread_expression": Splat,
		"this_expression":   this,
		"super_expression":  Super,
		"character_literal": Literal("Char"),
		"float_literal":     Literal("Double"),
		"number_literal": func(w *Walker, n Node) ID {
			if strings.HasSuffix(n.Text(), "L") {
				return w.Literal("Long")
			}
			return w.Literal("Int")
		},

		"string_literal multiline_string_literal":                  Literal("String"),
		"parenthesized_expression unary_expression try_expression": Inner,
		"annotated_lambda annotated_expression labeled_expression": func(w *Walker, n Node) ID { return w.Forward(n, n.Last()) },

		"user_type":     userType,
		"function_type": functionType,

		"nullable_type parenthesized_type type_projection non_nullable_type": Last,
	}
}

func enclosingBlock(n Node) Node {
	for i := 0; i < 4 && !n.Is("block", "lambda_literal"); i++ {
		n = n.Parent()
	}
	return n
}

func importDeclaration(w *Walker, n Node) ID {
	name := n.Child(0)
	if n.Has("*") {
		return w.Import(facts.Import{Specifier: name.Text() + ".*", Flags: facts.Wildcard}, name)
	}
	return w.ImportName(facts.Import{Specifier: name.Text(), Alias: n.Child(1).Or(name.Last()).Text()}, name, name.Last())
}

func identifier(w *Walker, n Node) ID {
	switch n.Text() {
	case "null":
		return Nil(w, n)
	case "true", "false":
		return w.Literal("Boolean")
	case "break", "continue", "_":
		return 0
	}
	return w.Name(n)
}

// this is the innermost receiver, or the one that a label names.
func this(w *Walker, n Node) ID {
	var receivers []ID
	for _, d := range w.Receivers() {
		if label := n.Child(0); !label.Ok() || label.Text() == d.Name {
			receivers = append(receivers, w.Add(facts.Expr{Op: facts.Self, Name: w.Intern("this"), N: int32(d.ID)}))
		}
		if len(receivers) > 0 && d.Kind != facts.Extension {
			break
		}
	}
	if len(receivers) == 1 {
		return receivers[0]
	}
	return w.List(facts.FirstOf, 0, receivers...)
}

func navigation(w *Walker, n Node) ID {
	x, name := w.Expr(n.Child(0)), n.Child(1)
	switch {
	case n.Has("::") && (!name.Ok() || name.Text() == "class"):
		return w.Literal("KClass", w.Of(facts.Instance, x))
	case n.Has("::"):
		return w.Flag(w.Mark(w.Member(x, name), facts.RefMaybe), facts.AsCallee)
	case n.Child(0).Is("this_expression") && w.At(x).Op == facts.FirstOf: // a lambda's receiver may be unknown
		return w.Mark(w.Member(x, name), facts.RefMaybe)
	}
	return w.Member(x, name)
}

// parameterType returns the type of the enclosing function's parameter of that name.
func parameterType(w *Walker, name string) Node {
	if d := w.Current(); d != nil {
		for param := range d.Node.Find("function_value_parameters").Children() {
			if param.Is("parameter") && param.Child(0).Text() == name {
				return param.Last()
			}
		}
	}
	return Node{}
}

// called walks what a call calls, where a local has the same name.
func called(w *Walker, n Node) ID {
	switch name := n.Last().Or(n); {
	case !name.Is("identifier") || !w.IsLocal(name.Text()):
	case n.Is("navigation_expression") && parameterType(w, name.Text()).Is("function_type") && parameterType(w, name.Text()).Has("."):
		w.Expr(n.Child(0)) // x.block(), of a parameter that takes a receiver
		return w.Name(name)
	case n == name && !strings.Contains(parameterType(w, name.Text()).Text(), "->") && declaresFunction(w, name.Text()):
		id := w.Lookup(name.Text(), 0) // a local that cannot be called hides no function
		w.Refer(facts.RefUse, id, name.Text(), name.Start())
		return id
	}
	return w.Expr(n)
}

func declaresFunction(w *Walker, name string) bool {
	return strings.Contains(w.Source(), "fun "+name+"(") || strings.Contains(w.Source(), "> "+name+"(")
}

// index is a[i]. A key that is a class's name, as in context[Job], may decide the result's type.
func index(w *Walker, n Node) ID {
	key := n.Child(1)
	if n.Count() != 2 || !key.Is("identifier") || key.Text()[0] > 'Z' {
		return Protocol("$index")(w, n)
	}
	of := w.Expr(n.Child(0))
	get := w.Flag(w.Via(of, "get"), facts.AsCallee)
	return w.Either(w.List(facts.Call, get, w.Expr(key)), w.Via(of, "$index"))
}

func call(w *Walker, n Node) ID {
	// The grammar makes f(a) { ... } a call of the call f(a).
	inner, trailing := n, n.Find("annotated_lambda")
	if trailing.Ok() && n.Count() == 2 && n.Child(0).Is("call_expression") && !n.Child(0).Has("annotated_lambda") {
		inner = n.Child(0)
	}
	// It also takes !f() for a call of !f.
	callee := inner.Child(0)
	for callee.Is("unary_expression") && !callee.Has("!!") {
		callee = callee.Field("argument")
	}
	a := w.Begin(facts.Call, w.Apply(called(w, callee), inner.Find("type_arguments")))
	a.AddAll(inner.Find("value_arguments"))
	a.AddTrailing(trailing)
	return a.End()
}

func lambda(w *Walker, n Node) ID {
	l := w.BeginLambda(n)
	params := n.Find("lambda_parameters")
	if l.Context != 0 { // the function's type may give it a receiver
		w.Extend(w.Define(facts.Extension, Node{}, Node{}), w.Of(facts.TypeOf, w.Nth(facts.ParamOf, l.Context, -1)))
	}
	if !params.Ok() {
		l.Flags = facts.Inexact
		if strings.Contains(n.Text(), "it") {
			it := l.Param(0)
			if w.IsLocal("it") { // a lambda with no parameter leaves the outer one in scope
				it = w.List(facts.FirstOf, 0, it, w.Lookup("it", n.Start()))
			}
			w.LocalFrom("it", n.Start()+1, 0, it)
		}
	}
	for param := range params.Children() {
		bind(w, param, params, l.Param(w.Type(typeAfter(param, ":"))))
	}
	var last ID
	for statement := range n.Children() {
		if statement != params {
			last = w.Expr(statement)
		}
	}
	w.Returns(last)
	return l.End()
}

// bind declares a variable, or takes a value apart into several, from the end of the node by.
func bind(w *Walker, n, by Node, value ID) {
	if !n.Is("multi_variable_declaration") {
		w.LocalFrom(n.Find("identifier").Text(), by.End(), 0, value)
		return
	}
	for i := range min(n.Count(), 9) {
		part := w.List(facts.FirstOf, 0, w.Via(value, "component"+string(rune('1'+i))), w.Nth(facts.ParamOf, w.Of(facts.TypeOf, value), i))
		w.LocalFrom(n.Child(i).Find("identifier").Text(), by.End(), 0, part)
	}
}

func forStatement(w *Walker, n Node) ID {
	variable := n.Find("variable_declaration", "multi_variable_declaration")
	over := variable.Next()
	bind(w, variable, over, w.Via(w.Expr(over), "$elem"))
	return w.Expr(over.Next())
}

// castingThis walks code in which a subject is known to be of a type. If the subject
// is this, then that type's members need no receiver.
func castingThis(w *Walker, subject Node, typ ID, walk func() ID) ID {
	if subject.Text() != "this" || typ == 0 {
		return walk()
	}
	w.Within(nil)
	defer w.Leave()
	w.Extend(w.Define(facts.Extension, Node{}, Node{}), typ)
	return walk()
}

func ifExpression(w *Walker, n Node) ID {
	test := n.Child(0)
	if !test.Is("is_expression") || !test.Has("is") || test.Field("left").Text() != "this" {
		return w.If(n, test, n.Child(1), n.Child(2))
	}
	then := castingThis(w, test.Field("left"), w.Type(test.Field("right")), func() ID { return w.Branch(n.Child(1), n.End()) })
	return w.Union(then, w.Branch(n.Child(2), n.End()))
}

func when(w *Walker, n Node) (value ID) {
	head := n.Find("when_subject")
	subject := head.Last()
	x := w.Expr(subject)
	w.Covers(n, x, conditions(n))
	if variable := head.Find("variable_declaration"); variable.Ok() {
		bind(w, variable, head, x)
		subject = variable.Find("identifier")
	}
	for entry := range n.Children() {
		if entry == head {
			continue
		}
		var types ID
		for condition := range entry.Fields("condition") {
			if condition.Has("is") && condition.Is("type_test") {
				types = w.Union(types, w.Type(condition.Child(0)))
			} else {
				w.Expr(condition)
				w.Assume(condition, true, condition.End(), entry.End())
			}
		}
		if result := entry.Last(); result.Role() == "" {
			w.Narrow(subject, types, result.Start(), entry.End())
			value = w.Union(value, castingThis(w, subject, types, func() ID { return w.Expr(result) }))
		}
	}
	return value
}

func conditions(when Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for entry := range when.Children() {
			for part := range entry.All() {
				if entry.Is("when_entry") && (part.Role() == "condition" && part.Named() || part.Is("else")) && !yield(part.Text()) {
					return
				}
			}
		}
	}
}

func binary(w *Walker, n Node) ID {
	operator := n.Field("operator").Type()
	if isGenericCall(n) {
		return genericCall(w, n)
	}
	if operator == "&&" || operator == "||" {
		w.Logical(n.Field("left"), n.Field("right"), operator == "&&")
		return w.Literal("Boolean")
	}
	left, right := w.Expr(n.Field("left")), w.Expr(n.Field("right"))
	switch operator {
	case "?:":
		return w.List(facts.FirstOf, 0, left, right)
	case "+", "-", "*", "/", "%":
		return w.List(facts.Widest, 0, left, right)
	}
	return w.Literal("Boolean")
}

// typeAfter returns the named child that follows a token.
func typeAfter(n Node, token string) Node {
	after := n.Find(token).Next()
	for after.Is("type_modifiers") {
		after = after.Next()
	}
	return after
}

func userType(w *Walker, n Node) (id ID) {
	for part := range n.Children() {
		switch {
		case part.Is("type_arguments"):
			id = w.Apply(id, part)
		case !part.Is("identifier") || id != 0 && part.Text() == "Companion": // its members are its class's
		case id == 0:
			id = TypeName(w, part)
		default:
			id = w.Flag(w.Member(id, part), facts.AsType)
		}
	}
	return id
}

func functionType(w *Walker, n Node) ID {
	list := n.Find("function_type_parameters")
	var params []ID
	for param := range list.Children() {
		if param.Is("parameter") {
			param = param.Last()
		}
		params = append(params, w.Type(param))
	}
	var receiver ID
	if n.Has(".") {
		receiver = w.Type(list.Prev())
	}
	id := w.List(facts.FuncType, w.Type(n.Last()), params...)
	w.At(id).Y = receiver
	return id
}
