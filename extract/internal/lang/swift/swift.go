// Package swift extracts Swift. It knows nothing of paths or other files.
package swift

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/mend"
)

// parsed says how to walk the syntax tree.
var parsed = Language{
	Name: "swift", Grammar: "swift", Handlers: handlers, Typed: true, Members: MembersImplicit, Prepare: prepare, Mend: mendRare,
	Branches: "if_statement guard_statement for_statement while_statement repeat_while_statement switch_entry catch_block " +
		"ternary_expression conjunction_expression disjunction_expression nil_coalescing_expression",
	Sample: "func sample() {}\n",
}

func prepare(w *Walker, src []byte) []byte { return respell(BlankConditionals(w, src)) }

var respell = mend.Using(
	mend.Fix{At: "()", Before: `[(:=,] ?|return `, After: `[,)\r\n]| \}`, With: "XX"}, // the empty tuple as a value
	mend.Fix{At: "sending|consume", Before: `[:>=,] |\(|consuming `, After: ` [\w@(\[]`},
	mend.Fix{At: "nonisolated", After: `(\((?:unsafe|nonsending)\))`},
	mend.Fix{At: "throws", After: `(\([\w.<>, ]+\))`, With: "t"},
	mend.Fix{At: "throws", Before: `\bdo +`},
	mend.Fix{At: "await", Before: `\b(?:try[?!]?|(?:if|while|switch)(?: .*)?) `, After: ` `},
	mend.Fix{At: "\n", Before: `\n[^/\n]*\w\r?`, After: `[ \t]*& [A-Z]`, With: " "}, // protocols composed over several lines
	mend.Fix{At: "#error|#warning", Before: `\n[ \t]*`, After: `(\(".*"\))`},
)

// mendRare has the fixes that could harm code which parses.
var mendRare = mend.Using(
	mend.Fix{At: "()", Before: `@[\w.]+`},
	mend.Fix{At: "()", Before: `\n[ \t]*`, After: `[ \t]*(?://|\r?\n)`, With: "XX"}, // as a statement that does nothing
	mend.Fix{At: "_$", After: `\w`, With: "__"},
	mend.Fix{At: "#", Before: `= `, After: `\w+\s*[,)]`, With: "X"}, // a macro as a default value
	mend.Fix{At: "isolated", After: ` +(?:deinit|[A-Z(]|any |some )`},
	mend.Fix{At: "unsafe", Before: `[\s(]`, After: ` +[\w&]`},
	mend.Fix{At: "of", Before: `\[\w+ `, After: ` `, With: ": "}, // [3 of Int]
	mend.Fix{At: "[0|[1|[2|[3|[4|[5|[6|[7|[8|[9", After: `\d* : `, With: "[X"},
	mend.Fix{At: "try|await", Before: `\b(?:for .* in|(?:if|guard|while) .*= try[?!]?) `, After: ` `},
	mend.Fix{At: "\n", Before: `\n[^/\n]*[\w)]`, After: `[ \t]*[<>]=? `, With: " "},
	mend.Fix{At: "fallthrough", Before: `; *`},
	mend.Fix{At: "??", Before: `\bas[?!]? \w+`, With: "? "},
	mend.Fix{At: "where", Before: `,\s*_ `, After: `( [^:\n]*):`},
)

var typedDo = regexp.MustCompile(`^do\s+throws\((\w+)\)`)

// thrownType returns the E of "do throws(E)", which the grammar was not shown.
func thrownType(w *Walker, do Node) ID {
	m := typedDo.FindStringSubmatchIndex(do.Text())
	if m == nil {
		return 0
	}
	return w.Flag(w.Lookup(do.Text()[m[2]:m[3]], do.Start()), facts.AsType)
}

// spelling returns a name without the backticks that let a keyword be one.
func spelling(n Node) string { return strings.Trim(n.Text(), "`") }

func member(w *Walker, x ID, name Node) ID { return w.MemberAt(x, spelling(name), name.Start()) }

func handlers() Handlers {
	return Handlers{
		"import_declaration": func(w *Walker, n Node) ID {
			name := n.Find("identifier").Child(0)
			return w.Import(facts.Import{Specifier: name.Text(), Flags: facts.Wildcard}, name)
		},

		"class_declaration protocol_declaration":                              class,
		"function_declaration protocol_function_declaration init_declaration": function,
		"deinit_declaration subscript_declaration":                            function,
		"property_declaration protocol_property_declaration":                  property,
		"typealias_declaration associatedtype_declaration":                    typeAlias,
		"enum_entry": enumCases,

		"statements":                   Block,
		"if_statement while_statement": Scoped(conditional),
		"guard_statement":              conditional,
		"for_statement": Scoped(func(w *Walker, n Node) ID {
			over := n.Field("collection")
			pattern(w, n.Field("item"), over.End(), w.Via(w.Expr(over), "$elem"), true)
			w.Expr(n.Find("where_clause"))
			return w.Expr(n.Find("statements"))
		}),
		"switch_statement": switchStatement,
		"catch_block": Scoped(func(w *Walker, n Node) ID {
			w.LocalFrom("error", n.Start(), thrownType(w, n.Parent()), 0)
			pattern(w, n.Field("error"), n.Start(), 0, false)
			return w.Expr(n.Find("statements"))
		}),
		"control_transfer_statement": func(w *Walker, n Node) ID {
			if n.Has("return") {
				w.Return(n.Field("result"))
			} else if !n.Has("break", "continue") {
				w.Walk(n)
			}
			return 0
		},
		"directive attribute key_path_expression selector_expression availability_condition": Skip,

		"simple_identifier":     identifier,
		"navigation_expression": navigation,
		"prefix_expression": func(w *Walker, n Node) ID {
			if n.Field("operation").Is(".") {
				return implicitMember(w, w.Expected(n), n.Field("target"))
			}
			return w.Expr(n.Field("target"))
		},
		"call_expression constructor_expression": call,
		"value_argument": func(w *Walker, n Node) ID {
			if label := n.Field("name"); label.Ok() {
				return w.NamedArgument(n, spelling(label), n.Field("value"))
			}
			return w.Forward(n, n.Field("value"))
		},
		"assignment": func(w *Walker, n Node) ID {
			w.Expecting(n.Field("result"), w.Expr(n.Field("target")))
			return 0
		},
		"equality_expression": func(w *Walker, n Node) ID {
			w.Expecting(n.Field("rhs"), w.Expr(n.Field("lhs")))
			return w.Literal("Bool")
		},
		"as_expression":    Cast("name", "expr"),
		"try_expression":   Only("expr"),
		"await_expression": func(w *Walker, n Node) ID { return w.Forward(n, n.Last()) },
		"nil_coalescing_expression": func(w *Walker, n Node) ID {
			value := w.Forward(n, n.Child(0))
			return w.List(facts.FirstOf, 0, value, w.Expecting(n.Last(), value))
		},
		"ternary_expression": If("condition", "if_true", "if_false"),
		"lambda_literal":     lambda,
		"self_expression":    Self,
		"super_expression":   Super,
		"array_literal":      array,
		"integer_literal":    Literal("Int"),
		"real_literal":       Literal("Double"),
		"boolean_literal":    Literal("Bool"),
		"tuple_expression":   func(w *Walker, n Node) ID { return tuple(w, n, n.Fields("value")) },

		"postfix_expression directly_assignable_expression": Inner,
		"line_string_literal multi_line_string_literal":     Literal("String"),

		"user_type":                 userType,
		"tuple_type":                func(w *Walker, n Node) ID { return tuple(w, n, n.Children()) },
		"array_type":                func(w *Walker, n Node) ID { return w.Builtin("Array", w.Type(n.Child(0))) },
		"dictionary_type":           func(w *Walker, n Node) ID { return w.Builtin("Dictionary", w.Type(n.Child(0)), w.Type(n.Child(1))) },
		"function_type":             functionType,
		"protocol_composition_type": Both,
		"metatype":                  func(w *Walker, n Node) ID { return w.Of(facts.TypeOf, w.Type(n.Child(0))) },

		"optional_type opaque_type existential_type type_annotation tuple_type_item": func(w *Walker, n Node) ID { return w.Type(n.Last()) },
	}
}

func identifier(w *Walker, n Node) ID {
	switch n.Text() {
	case "Self":
		return w.Of(facts.TypeOf, w.Self(facts.Late))
	case "_", "()":
		return 0
	}
	return w.NameAt(spelling(n), n.Start())
}

func tuple(w *Walker, n Node, parts iter.Seq[Node]) ID {
	var items []ID
	for part := range parts {
		items = append(items, w.Forward(n, part))
	}
	if len(items) == 1 {
		return items[0]
	}
	return w.List(facts.Tuple, 0, items...)
}

// array passes on to its elements what the context expects of them.
func array(w *Walker, n Node) ID {
	like, elements := w.Via(w.Expected(n), "$elem"), ID(0)
	for element := range n.Children() {
		elements = w.Union(elements, w.Expecting(element, like))
	}
	return w.Literal("Array", elements)
}

// implicitMember is .name, a member of the type that the context expects.
func implicitMember(w *Walker, like ID, name Node) ID {
	if !name.Is("simple_identifier") {
		return w.Expr(name)
	}
	return member(w, w.Of(facts.TypeOf, like), name)
}

// singletons are the names under which a type, by convention, offers an instance of itself.
var singletons = []string{"default", "shared", "standard", "main", "current"}

func navigation(w *Walker, n Node) ID {
	target, name := n.Child(0), n.Field("suffix").Last()
	var x ID
	if inner := target.Child(0); target.Is("array_type") && inner.Has(".") { // [A.b].c, taken for a type
		x = w.Literal("Array", w.Member(w.Name(inner.Child(0)), inner.Last()))
	} else {
		x = w.Forward(n, target)
	}
	switch {
	case name.Text() == "self":
		return x
	case name.Is("integer_literal"):
		return w.Via(x, name.Text())
	case target.Is("simple_identifier") && target.Text() != "" && unicode.IsUpper(rune(target.Text()[0])) && n.Parent().Is("navigation_expression") && slices.Contains(singletons, name.Text()):
		return w.Union(member(w, x, name), w.Of(facts.Instance, x))
	}
	return member(w, x, name)
}

func call(w *Walker, n Node) ID {
	callee, suffix := n.Child(0), n.Last()
	args := suffix.Find("value_arguments")
	if args.Has("[") {
		x := w.Expr(callee)
		w.Expr(suffix)
		return w.Via(x, "$index")
	}
	for callee.Is("await_expression", "try_expression") {
		callee = callee.Last()
	}
	// The grammar sometimes makes f(a) { ... } a call of the call f(a).
	if !args.Ok() && callee.Is("call_expression") && callee.Last().Count() == 1 && callee.Last().Child(0).Has("(") {
		callee, args = callee.Child(0), callee.Last().Child(0)
	}
	var a Arguments
	switch named := callee.Child(0); { // an initialiser may be one that the type does not declare
	case callee.Text() == ".init":
		typ := w.Of(facts.TypeOf, w.Expected(n))
		w.Refer(facts.RefNew, typ, "init", callee.Start()+1)
		a = w.Begin(facts.New, typ)
	case callee.Field("suffix").Text() == ".init" && !named.Is("self_expression", "super_expression"):
		a = w.Begin(facts.New, w.Expr(named))
	case callee.Is("lambda_literal"): // { ... }() returns what is expected of the call
		a = w.Begin(facts.Call, w.Expecting(callee, w.List(facts.FuncType, w.Of(facts.TypeOf, w.Expected(n)))))
	default:
		a = w.Begin(facts.Call, w.Forward(n, callee))
	}
	a.AddAll(args)
	for closure := range suffix.Children() {
		if closure.Is("lambda_literal") {
			a.AddTrailing(closure)
		}
	}
	if strings.HasSuffix(args.Text(), ":)") { // f(label:) names a function
		w.Mark(w.At(a.End()).X, facts.RefMaybe)
		return 0
	}
	return a.End()
}

func lambda(w *Walker, n Node) ID {
	l := w.BeginLambda(n)
	for capture := range n.Field("captures").Children() {
		if value := capture.Field("value"); value.Ok() {
			w.Local(capture.Field("name"), 0, w.Expr(value))
		}
	}
	params := n.Field("type").Find("lambda_function_type_parameters")
	for param := range params.Children() {
		w.Local(param.Find("simple_identifier"), 0, l.Param(w.Type(param.Find(":").Next())))
	}
	if !params.Ok() {
		l.Flags = facts.Inexact
		for i := 0; i < 4 && strings.Contains(n.Text(), "$"); i++ {
			w.LocalFrom("$"+strconv.Itoa(i), n.Start(), 0, l.Param(0))
		}
	}
	body(w, n)
	return l.End()
}

// body walks the statements in a node. A lone expression is its result.
func body(w *Walker, n Node) {
	if statements := n.Find("statements"); statements.Count() == 1 {
		w.Return(statements.Child(0))
	} else {
		w.Walk(statements)
	}
}

// conditional walks if, while and guard, whose conditions are a flat list of
// tokens, names and expressions.
func conditional(w *Walker, n Node) ID {
	var names []Node // bound by the clause being read
	var typ ID
	var before Node
	matching := false // between case, or the "let (" of a tuple, and =
	binds := false    // after let or var
	flush := func(end uint32, value ID) {
		for _, name := range names {
			if name.Is("pattern") {
				pattern(w, name, end, 0, binds)
			} else if matching {
				w.LocalFrom(name.Text(), end, 0, 0)
			} else {
				w.LocalFrom(spelling(name), end, typ, value)
			}
		}
		names, typ, matching, binds = nil, 0, false, false
	}
	for child := range n.All() {
		switch {
		case child.Is("case") || child.Is("(") && before.Is("value_binding_pattern"):
			matching = true
		case child.Is("value_binding_pattern"):
			binds = true
		case before.Is("=") && child.Named():
			flush(child.End(), w.Expr(child))
		case child.Role() == "bound_identifier" || matching && child.Is("pattern"):
			names = append(names, child)
		case child.Is("type_annotation"):
			typ = w.Type(child)
		case matching:
		case len(names) > 0 && !child.Is("="): // if let x, which unwraps the outer x
			flush(child.Start(), w.Name(names[0]))
			fallthrough
		default:
			w.Expr(child)
		}
		before = child
	}
	return 0
}

func switchStatement(w *Walker, n Node) ID {
	subject := w.Expr(n.Field("expr"))
	w.Covers(n, subject, casePatterns(n))
	for entry := range n.Children() {
		if !entry.Is("switch_entry") {
			continue
		}
		w.Push()
		for child := range entry.Children() {
			if child.Is("switch_pattern") {
				pattern(w, child.Child(0), child.End(), subject, false)
			} else {
				w.Expr(child)
			}
		}
		w.Pop()
	}
	return 0
}

func casePatterns(n Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for entry := range n.Children() {
			for part := range entry.Children() {
				if part.Is("default_keyword") && !yield("_") { // an enum may have a case named default
					return
				} else if part.Is("switch_pattern") && !yield(strings.TrimPrefix(strings.TrimPrefix(part.Text(), "let "), "var ")) {
					return
				}
			}
		}
	}
}

// pattern binds a pattern's names. Where binds is set, as after let, a bare name is one.
func pattern(w *Walker, n Node, from uint32, value ID, binds bool) {
	if !n.Ok() || !w.Descend(n) {
		return
	}
	defer w.Ascend()
	binds = binds || n.Has("value_binding_pattern")
	if n.Has("as") {
		value = w.Of(facts.Instance, w.Type(n.Last()))
	}
	var variant ID
	i := 0
	for part := range n.Children() {
		switch {
		case part.Is("simple_identifier") && n.Has("."):
			if part.Start() > 0 && w.Source()[part.Start()-1] == '.' {
				variant = w.Mark(member(w, w.Of(facts.TypeOf, value), part), facts.RefMaybe)
			}
		case part.Is("simple_identifier") && n.Has(":"): // a label
		case part.Is("simple_identifier") && (binds || part.Role() == "bound_identifier"):
			w.LocalFrom(spelling(part), from, 0, value)
		case part.Is("pattern") && n.Has("."):
			pattern(w, part, from, w.Add(facts.Expr{Op: facts.ParamOf, X: variant, Y: value, N: int32(i)}), binds)
			i++
		case part.Is("pattern") && n.Has("(") && n.Has(","):
			pattern(w, part, from, w.Nth(facts.Item, value, i), binds)
			i++
		case part.Is("pattern"):
			pattern(w, part, from, value, binds)
		case !n.Has("as"):
			w.Expecting(part, value)
		}
	}
}

func userType(w *Walker, n Node) (id ID) {
	for part := range n.Children() {
		switch {
		case part.Is("type_arguments"):
			id = w.Apply(id, part)
		case part.Text() == "Type" && id != 0:
			id = w.Of(facts.TypeOf, id)
		case id != 0:
			id = w.Flag(w.Member(id, part), facts.AsType)
		case part.Text() == "Self":
			id = identifier(w, part)
		default:
			id = TypeName(w, part)
		}
	}
	return id
}

func functionType(w *Walker, n Node) ID {
	var params []ID
	for param := range n.Field("params").Children() {
		params = append(params, w.Type(param))
	}
	return w.List(facts.FuncType, w.Type(n.Last()), params...)
}
