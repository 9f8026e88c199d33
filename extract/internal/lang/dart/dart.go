// Package dart extracts Dart. It knows nothing of paths or other files.
package dart

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/mend"
)

// parsed says how to walk the syntax tree.
var parsed = Language{
	Name: "dart", Grammar: "dart", Handlers: handlers, Members: MembersImplicit, Prepare: prepare, Mend: mendRare,
	Branches: "if_statement for_statement while_statement do_statement switch_statement_case switch_expression_case catch_clause " +
		"conditional_expression logical_and_operator logical_or_operator if_null_expression",
	Exits:  "return_statement break_statement continue_statement throw_expression",
	Sample: "void sample() {}\n",
}

func prepare(_ *Walker, src []byte) []byte { return respell(src) }

var respell = mend.Using(
	mend.Fix{At: "library;", Before: `^|\n`},
	mend.Fix{At: "?", Before: `[\[{,:]\s*`, After: `[\w(]`}, // a null-aware element
	// A dot shorthand becomes one identifier.
	mend.Fix{At: "const", After: ` \.[a-zA-Z_]`},
	mend.Fix{At: " .", Before: `[,:=(\[{]\s*|return|case|=>|\s\?\??|\|\|`, After: `[a-zA-Z_]`, With: " X"},
	mend.Fix{At: "(.", After: `[a-zA-Z_]`, With: "(X"},
	mend.Fix{At: "[.", After: `[a-zA-Z_]`, With: "[X"},
)

// mendRare has the fixes that could harm code which parses.
var mendRare = mend.Using(
	mend.Fix{At: "()", Before: `(?:[(:=,\[]|=>|return)\s*`, After: `\s*[,;)\]]`, With: "XX"}, // the empty record
	mend.Fix{At: "get|set", Before: `[(,]\s*`, After: `:`, With: "X"},
	mend.Fix{At: "get|set", Before: `[\s(]`, After: `[;,)]| = `, With: "X"},
	mend.Fix{At: "?", Before: `\b(?:for|if) \(.*\)\s+`, After: `[\w(]`}, // a null-aware element
	// An annotation would take a record type on the next line for its arguments.
	mend.Fix{At: "@", Before: `(?:^|\n)[ \t]*`, After: `([\w.]+)\s+\(`},
)

// The grammar has no node for a.b(c) or for List<T>: each is a run of siblings.
// So every handler leaves its value in a chain, for the sibling after it to go on from.
type chain struct {
	node  Node
	value ID
}

func chained(handler Handler) Handler {
	return func(w *Walker, n Node) ID {
		value := w.Narrowed(n, handler(w, n))
		*w.State.(*chain) = chain{n, value}
		return value
	}
}

// before returns the value of the run that a node continues.
func before(w *Walker, n Node) ID {
	if c := w.State.(*chain); c.node.Ok() && c.node == n.Prev() {
		return c.value
	}
	return 0
}

func handlers() Handlers {
	table := Handlers{
		"import_specification library_export part_directive part_of_directive": directive,

		"class_definition mixin_declaration extension_declaration enum_declaration extension_type_declaration": class,
		"type_alias": typeAlias,
		"local_function_declaration": func(w *Walker, n Node) ID {
			declared := n.Last() // after any annotations
			function(w, declared.Child(0), declared.Child(0), declared.Last())
			return 0
		},
		"initialized_variable_definition": locals,
		"pattern_variable_declaration":    declarePattern,
		"variable_pattern":                func(w *Walker, n Node) ID { return w.Local(n.Last(), typeOf(w, n, n.Last()), 0) },
		"catch_parameters": func(w *Walker, n Node) ID {
			w.Local(n.Child(1), 0, 0)
			return w.Local(n.Child(0), before(w, n.Parent()), 0)
		},

		"switch_statement switch_expression": switchOver,
		"block for_statement for_element try_statement switch_statement_case switch_expression_case": Block,
		"for_loop_parts": forParts,
		"if_statement": func(w *Walker, n Node) ID {
			condition, then := n.Child(0), n.Field("consequence")
			for child := range n.Children() {
				if child == then {
					w.Assume(condition, true, then.Start(), then.End())
				}
				w.Expr(child)
			}
			if Exits(then) {
				w.Assume(condition, false, n.End(), n.Parent().End())
			}
			return 0
		},
		"return_statement": func(w *Walker, n Node) ID { w.Returns(w.Walk(n)); return 0 },
		"label break_statement continue_statement library_name symbol_literal": Skip,
		"identifier identifier_dollar_escaped":                                 identifier,
		"selector":                                                             func(w *Walker, n Node) ID { return selector(w, before(w, n), n.Child(0)) },
		"unconditional_assignable_selector":                                    func(w *Walker, n Node) ID { return selector(w, before(w, n), n) },
		"conditional_assignable_selector":                                      func(w *Walker, n Node) ID { return selector(w, before(w, n), n) },
		"cascade_section":                                                      cascade,
		"new_expression const_object_expression constructor_invocation":        creation,
		"argument": func(w *Walker, n Node) ID { return values(w, n, n.Child(0)) },
		"named_argument": func(w *Walker, n Node) ID {
			value := values(w, n, n.Child(1))
			return w.Add(facts.Expr{Op: facts.Named, Name: w.Intern(n.Child(0).Child(0).Text()), X: value})
		},
		"function_expression":  lambda,
		"await_expression":     func(w *Walker, n Node) ID { return w.Via(w.Walk(n), "$await") },
		"type_cast_expression": func(w *Walker, n Node) ID { return w.Of(facts.Instance, w.Walk(n)) },
		"type_test_expression": func(w *Walker, n Node) ID {
			if typ := w.Walk(n); n.Count() == 2 && n.Last().Child(0).Text() == "is" {
				w.Guard(n, n.Child(0), typ)
			} else if n.Count() == 2 {
				w.GuardNot(n, n.Child(0), typ)
			}
			return 0
		},
		"logical_and_expression": func(w *Walker, n Node) ID {
			for child := range n.Children() {
				w.Expr(child)
				w.Assume(child, true, child.End(), n.End())
			}
			return 0
		},
		"this":           Self,
		"super":          Super,
		"null_literal":   Nil,
		"string_literal": Literal("String"),
		"list_literal": func(w *Walker, n Node) ID {
			if args := n.Find("type_arguments"); args.Ok() {
				typ := arguments(w, w.Builtin("List"), args)
				values(w, n, args.Next())
				return w.Of(facts.Instance, typ)
			}
			return w.Literal("List", w.Walk(n))
		},

		"parenthesized_expression unary_expression assignable_expression conditional_expression if_null_expression": Last,
		"type_cast type_test type_bound": Last,

		"type_identifier": func(w *Walker, n Node) ID {
			if n.Start() > 0 && w.Source()[n.Start()-1] == '.' {
				return w.Flag(w.Member(before(w, n), n), facts.AsType)
			}
			return TypeName(w, n)
		},
		"type_arguments": func(w *Walker, n Node) ID { return arguments(w, before(w, n), n) },
		"nullable_type":  before,
		"function_type":  functionType,
	}
	for types, handler := range table {
		table[types] = chained(handler)
	}
	table["program"] = func(w *Walker, n Node) ID {
		w.State = &chain{}
		members(w, n)
		return 0
	}
	return table
}

// identifier is a name, or .name, a member of the type that the context expects.
func identifier(w *Walker, n Node) ID {
	name, shorthand := strings.CutPrefix(n.Text(), ".")
	switch prev := n.Prev(); {
	case !shorthand && prev.Is("identifier", "type_identifier") && prev.End()+1 == n.Start() && w.Source()[prev.End()] == '.': // case State.paused:
		return w.Member(before(w, n), n)
	case n.Parent().Is("object_pattern", "record_pattern") && strings.HasPrefix(w.Source()[n.End():], ":"): // a field, in Point(x: 0)
		return 0
	case n.Parent().Is("labeled_statement", "typed_identifier", "record_type_field"): // it declares the name
		return 0
	case !shorthand:
		return w.Name(n)
	}
	typ := w.Of(facts.TypeOf, w.Expected(n))
	if name == "new" {
		return typ
	}
	return w.Mark(w.MemberAt(typ, name, n.Start()+1), facts.RefMaybe)
}

func directive(w *Walker, n Node) ID {
	uri := n.Find("configurable_uri").Or(n).Find("uri")
	imp := facts.Import{Specifier: Unquote(uri), Flags: facts.Wildcard}
	switch n.Type() {
	case "library_export":
		imp.Flags |= facts.Reexport | facts.Unbound
	case "part_directive":
		imp.Flags |= facts.Reexport | facts.Part
	case "part_of_directive":
		imp.Flags |= facts.Part
		w.File.Settings = []facts.Setting{{Key: "part of", Values: []string{imp.Specifier}}}
		if !uri.Ok() {
			w.File.Flags |= facts.DynamicNames
			return 0
		}
	}
	if prefix := n.Find("identifier"); prefix.Ok() {
		imp.Alias, imp.Flags = prefix.Text(), 0
	}
	for combinator := range n.Children() {
		for name := range combinator.Children() {
			if combinator.Has("show") {
				imp.Only = append(imp.Only, name.Text())
			} else if combinator.Has("hide") {
				imp.Except = append(imp.Except, name.Text())
			}
		}
	}
	return w.Import(imp, uri)
}

// values walks the siblings from first on, of which the context expects what it does of n.
func values(w *Walker, n, first Node) (value ID) {
	for ; first.Ok(); first = first.Next() {
		value = w.Forward(n, first)
	}
	return value
}

// selector applies one member, index or argument list to x.
func selector(w *Walker, x ID, n Node) ID {
	switch {
	case !n.Ok():
		return x
	case n.Is("argument_part"):
		return w.Call(arguments(w, x, n.Find("type_arguments")), n.Find("arguments"))
	case n.Is("type_arguments"):
		return arguments(w, x, n)
	case n.Child(0).Text() == "new":
		return x
	case n.Child(0).Is("identifier"):
		return w.Member(x, n.Child(0))
	}
	w.Walk(n)
	return w.Via(x, "$index")
}

func cascade(w *Walker, n Node) ID {
	target := before(w, n)
	x, assigned := target, false
	for child := range n.All() {
		switch {
		case child.Is("="):
			assigned = true
		case !child.Named():
		case assigned || !child.Is("cascade_selector", "argument_part", "unconditional_assignable_selector", "conditional_assignable_selector"):
			w.Expr(child)
		default:
			x = selector(w, x, child)
		}
	}
	return target
}

// arguments applies a list of type arguments, each of which is a run.
func arguments(w *Walker, x ID, list Node) ID {
	if !list.Ok() {
		return x
	}
	return w.List(facts.Apply, x, types(w, list)...)
}

// types walks the runs in a list that commas separate.
func types(w *Walker, list Node) (all []ID) {
	fresh := true
	for child := range list.All() {
		if child.Is(",") {
			fresh = true
		} else if child.Named() && fresh {
			all, fresh = append(all, w.Type(child)), false
		} else if child.Named() {
			all[len(all)-1] = w.Type(child)
		}
	}
	return all
}

func isType(n Node) bool {
	return n.Is("type_identifier", "type_arguments", "nullable_type", "function_type", "record_type")
}

// typeOf walks the type among a node's children that stands before a name.
func typeOf(w *Walker, n, name Node) (typ ID) {
	for child := range n.Children() {
		if child == name {
			break
		}
		if isType(child) {
			typ = w.Type(child)
		}
	}
	return typ
}

func functionType(w *Walker, n Node) ID {
	list := n.Find("parameter_type_list")
	w.Push()
	defer w.Pop()
	typeParams(w, n)
	result := typeOf(w, n, list)
	var params []ID
	for param := range list.Children() {
		params = append(params, typeOf(w, param.Find("typed_identifier").Or(param), Node{}))
	}
	return w.List(facts.FuncType, result, params...)
}

func creation(w *Walker, n Node) ID {
	var callee ID
	for child := range n.Children() {
		switch {
		case child.Is("arguments"):
			return w.Call(callee, child)
		case child.Is("type_arguments"):
			callee = arguments(w, callee, child)
		case !child.Is("type_identifier", "identifier"):
		case callee == 0:
			callee = w.Name(child)
		default:
			callee = w.Member(callee, child)
		}
	}
	return 0
}

func lambda(w *Walker, n Node) ID {
	l := w.BeginLambda(n)
	parameters(w, n.Field("parameters"), func(p facts.Param) ID { return l.Param(p.Type) })
	body(w, n.Field("body"))
	return l.End()
}

func body(w *Walker, n Node) {
	if block := n.Find("block"); block.Ok() {
		w.Walk(block)
	} else {
		w.Returns(w.Walk(n))
	}
}

func locals(w *Walker, n Node) ID {
	name := n.Field("name")
	typ := typeOf(w, n, name)
	var value ID
	for child := range n.Fields("value") {
		value = w.Expecting(child, w.Of(facts.Instance, typ))
	}
	w.LocalFrom(name.Text(), name.End(), typ, value)
	for more := range n.Children() {
		if more.Is("initialized_identifier") {
			w.Local(more.Child(0), typ, values(w, more, more.Child(1)))
		}
	}
	return 0
}

// declarePattern binds the bare names in the pattern that follows var or final.
func declarePattern(w *Walker, n Node) ID {
	for child := range n.Children() {
		if !child.Is("record_pattern", "list_pattern", "map_pattern", "object_pattern") {
			w.Expr(child)
			continue
		}
		for part := range child.Descendants() {
			if part.Is("constant_pattern", "variable_pattern") && part.Last().Is("identifier") {
				w.Local(part.Last(), 0, 0)
			} else if part.Is("type_identifier") {
				w.Type(part)
			}
		}
	}
	return 0
}

func forParts(w *Walker, n Node) ID {
	name := n.Field("name")
	if !n.Has("in") || !name.Ok() {
		return declarePattern(w, n)
	}
	typ := typeOf(w, n, name)
	return w.Local(name, typ, w.Via(values(w, n, name.Next()), "$elem"))
}

// switchOver claims that a switch with no default handles every value of an enum, as Dart 3 requires.
func switchOver(w *Walker, n Node) ID {
	condition, cases := n.Field("condition"), n.Find("switch_block").Or(n)
	var patterns []string
	for child := range n.Children() {
		if child != condition {
			w.Expr(child)
		}
	}
	for clause := range cases.Children() {
		for part := range clause.Children() {
			if strings.HasSuffix(part.Type(), "_pattern") {
				patterns = append(patterns, part.Text())
			}
		}
	}
	if subject := w.Expr(condition); !cases.Has("switch_statement_default") {
		w.Covers(n, subject, slices.Values(patterns))
	}
	return 0
}
