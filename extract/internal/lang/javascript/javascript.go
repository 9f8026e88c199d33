// Package javascript extracts JavaScript, TypeScript and TSX, whose grammars
// share their node types. It knows nothing of paths or other files.
package javascript

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// How to walk the syntax tree of each language.
var (
	parsedJS  = dialect("javascript", commonHandlers, scriptHandlers, jsxHandlers)
	parsedTS  = prepared(dialect("typescript", commonHandlers, typeHandlers, assertionHandlers), separateSignatures)
	parsedTSX = dialect("tsx", commonHandlers, typeHandlers, jsxHandlers)
)

func prepared(l Language, prepare func(*Walker, []byte) []byte) Language {
	l.Prepare = prepare
	return l
}

func dialect(name string, tables ...func() Handlers) Language {
	return Language{
		Name: name, Grammar: name, Hoists: true, Typed: name != "javascript", Mend: respell,
		Handlers: func() Handlers {
			all := Handlers{}
			for _, table := range tables {
				maps.Copy(all, table())
			}
			return all
		},
		Branches:     "if_statement for_statement for_in_statement while_statement do_statement switch_case catch_clause ternary_expression",
		BranchTokens: "&& || ??",
		Exits:        "return_statement throw_statement continue_statement break_statement",
		Texts:        "string template_string", Listings: "array object",
		AllCallersHere: isPrivate,
		Sample:         "function sample() {}\n",
	}
}

func commonHandlers() Handlers {
	return Handlers{
		"program":           program,
		"labeled_statement": labelled,
		"import_statement":  importStatement,
		"export_statement":  exportStatement,

		"function_declaration generator_function_declaration": functionDeclaration,
		"function_expression generator_function":              lambda,
		"arrow_function":                                      lambda,
		"class_declaration class":                             class,
		"method_definition":                                   method,
		"lexical_declaration variable_declaration":            declaration,
		"assignment_expression":                               assignment,

		"statement_block for_statement switch_body class_static_block": Block,
		"for_in_statement": Scoped(forIn),
		"catch_clause": Scoped(func(w *Walker, n Node) ID {
			(&binder{w: w}).bind(n.Field("parameter"), 0, 0)
			return w.Expr(n.Field("body"))
		}),
		"try_statement": func(w *Walker, n Node) ID {
			c := contextOf(w)
			outer := c.imports
			c.imports |= facts.Optional
			w.Expr(n.Field("body"))
			c.imports = outer
			w.Branch(n.Field("handler"), n.End())
			return w.Expr(n.Field("finalizer"))
		},
		"if_statement ternary_expression": If("condition", "consequence", "alternative"),
		"return_statement":                Return,

		"identifier shorthand_property_identifier": identifier,
		"member_expression":                        memberExpression,
		"subscript_expression":                     subscript,
		"call_expression":                          call,
		"new_expression": func(w *Walker, n Node) ID {
			importWorker(w, n)
			assetURL(w, n)
			return w.New(w.Apply(w.Expr(n.Field("constructor")), n.Field("type_arguments")), n.Field("arguments"))
		},
		"binary_expression":        binary,
		"await_expression":         await,
		"parenthesized_expression": Inner,
		"sequence_expression":      Last,
		"spread_element":           Splat,
		"object":                   object,
		"array":                    array,
		"this":                     this,
		"super":                    Super,
		"null undefined":           Nil,
		"string template_string":   Literal("string"),
		"number":                   Literal("number"),
		"true false":               Literal("boolean"),
		"regex":                    Skip,
	}
}

func scriptHandlers() Handlers {
	return Handlers{"field_definition": field, "using_declaration": declaration}
}

func jsxHandlers() Handlers {
	return Handlers{"jsx_opening_element jsx_self_closing_element": element, "jsx_closing_element": Skip}
}

// context is what the walk has learned of the file.
type context struct {
	imports   facts.ImportFlags
	static    bool // this is the class
	ambient   bool // inside declare, where everything is exported
	exported  map[string]bool
	module    bool          // it imports or exports, so its names are its own
	sheets    map[string]ID // the imported style sheets, by the names that they are bound to
	filters   bool          // what follows | may be a Vue filter
	exports   string        // a variable that is another name for the exports
	host      any           // the state of the markup around the script
	component *Def          // the component that the file is
	instance  []ID          // the types of that component's instance
}

func contextOf(w *Walker) *context {
	c, ok := w.State.(*context)
	if !ok {
		c = &context{exported: map[string]bool{}, sheets: map[string]ID{}}
		w.State = c
	}
	return c
}

func program(w *Walker, n Node) ID {
	first := len(w.Defs())
	w.Walk(n)
	mergeDeclarations(w, w.Defs()[first:])
	c := contextOf(w)
	var globals []string
	for _, d := range w.Defs()[first:] {
		if d.Scope != 0 || d.Name == "" || d.Kind == facts.Module && d.Is(facts.ExportOnly) {
			continue
		}
		if c.exported[d.Name] && d.Visibility == facts.FileOnly {
			d.Visibility, d.Flags = facts.Public, d.Flags|facts.Renamed
		}
		globals = append(globals, d.Name)
	}
	if w.File.Language == "javascript" {
		typedefs(w)
	}
	noteHosts(w)
	if !c.module && w.File.Language == w.Language().Name {
		list(w, "script", globals...)
	}
	return 0
}

// noteHosts records what a file leaves to whatever loads it. "umd" marks one that asks which module
// system it is under, and so may never run its require. "platform" marks one that is given more globals.
func noteHosts(w *Walker) {
	const top = 1000
	head := w.Source()[:min(len(w.Source()), top)]
	if strings.Contains(head, "define.amd") {
		list(w, "umd")
	}
	if strings.Contains(head, "/// <reference ") {
		list(w, "platform")
	}
}

// list adds to one of the file's settings. "script" has the names of a file that is
// no module, which the other scripts of a page see. "globals" has those that all code sees,
// "assigned" those that the file gives to the global object, and "augments" those that it adds to another module.
func list(w *Walker, key string, values ...string) {
	settings := &w.File.Settings
	if i := slices.IndexFunc(*settings, func(s facts.Setting) bool { return s.Key == key }); i >= 0 {
		(*settings)[i].Values = append((*settings)[i].Values, values...)
	} else {
		*settings = append(*settings, facts.Setting{Key: key, Values: append([]string{""}, values...)})
	}
}

func this(w *Walker, _ Node) ID {
	if contextOf(w).static {
		return w.Of(facts.TypeOf, w.Self(facts.Late))
	}
	return w.Self(facts.Late)
}

func await(w *Walker, n Node) ID {
	value := w.Walk(n)
	if w.At(value).Op == facts.ImportRef {
		return value
	}
	return w.Via(value, "$await")
}

func call(w *Walker, n Node) ID {
	function, args := n.Field("function"), n.Field("arguments")
	if specifier, ok := literalText(args.Child(0)); ok && (function.Is("import") || function.Text() == "require") {
		imp := facts.Import{Specifier: specifier, Flags: contextOf(w).imports}
		if function.Is("import") {
			imp.Flags |= facts.Deferred
		} else {
			contextOf(w).module = true
			imp.Flags |= facts.Required
		}
		if w.InType() {
			imp.Flags |= facts.TypeOnly
		}
		module := w.Import(imp, args.Child(0))
		if function.Is("import") && !w.InType() && !n.Parent().Is("await_expression") && !inTypeQuery(n) {
			return w.Literal("Promise", module)
		}
		return module
	}
	if function.Is("super") {
		return superCall(w, function, args)
	}
	domQuery(w, function, args)
	switch function.Text() {
	case "defineProps":
		if w.File.Language == "vue" {
			return defineProps(w, n)
		}
	case "defineModel":
		if w.File.Language == "vue" && n.Parent().Is("expression_statement") { // it declares a property
			contextOf(w).instance = append(contextOf(w).instance, 0)
		}
	case "Object.assign", "Object.defineProperty", "Object.defineProperties", "__exportStar":
		if strings.HasSuffix(args.Child(0).Text(), "exports") || strings.HasSuffix(args.Last().Text(), "exports") {
			w.File.Flags |= facts.DynamicNames
		}
	}
	// The grammar takes "await f<T>()" for a call of "await f".
	awaited := function.Is("await_expression")
	if awaited {
		function = function.Child(0)
	}
	id := w.Call(w.Apply(w.Expr(function), n.Field("type_arguments")), args)
	noteEffect(w, function, args, id)
	if args.Is("template_string") {
		w.Flag(id, facts.Inexact)
	}
	guardByCall(w, n, function, id)
	if awaited {
		return w.Via(id, "$await")
	}
	return id
}

func inTypeQuery(n Node) bool {
	for n = n.Parent(); n.Is("member_expression"); n = n.Parent() {
	}
	return n.Is("type_query")
}

func superCall(w *Walker, keyword, args Node) ID {
	constructor := w.Via(w.Super(), "constructor")
	w.Refer(facts.RefUse, constructor, "super", keyword.Start())
	return w.Call(constructor, args)
}

func literalText(n Node) (string, bool) {
	return Unquote(n), n.Is("string") || n.Is("template_string") && !n.Has("template_substitution")
}

func subscript(w *Walker, n Node) ID {
	index := n.Field("index")
	if moduleClass(w, n.Field("object"), index) {
		return 0
	}
	x := w.Expr(n.Field("object"))
	if i, err := strconv.Atoi(index.Text()); err == nil {
		return w.Nth(facts.Item, x, i)
	}
	if w.Expr(index); index.Is("identifier", "member_expression") && !w.IsLocal(index.Text()) { // a symbol may name a member
		return w.List(facts.FirstOf, 0, w.Via(x, "["+index.Text()+"]"), w.Via(x, "$index"))
	}
	return w.Via(x, "$index")
}

func binary(w *Walker, n Node) ID {
	left, right := n.Field("left"), n.Field("right")
	switch n.Field("operator").Type() {
	case "&&":
		_, value := w.Logical(left, right, true)
		return value
	case "||", "??":
		return w.Union(w.Logical(left, right, false))
	case "|":
		w.Expr(left)
		if filter := right.Field("function").Or(right); contextOf(w).filters && filter.Is("identifier") {
			w.Mark(w.Name(filter), facts.RefMaybe)
			right = right.Field("arguments")
		}
		w.Expr(right)
	case "instanceof":
		w.Expr(left)
		class := w.Expr(right)
		if w.At(class).Op == facts.Name && !w.Language().Typed { // as after "new", a module stands for its main export
			w.Flag(class, facts.AsCallee)
		}
		guard(w, n, left, class)
	case "in":
		w.Walk(n)
		loosen(w, n, right)
	default:
		w.Walk(n)
	}
	return 0
}

func array(w *Walker, n Node) ID {
	like, elements := w.Expected(n), ID(0)
	for item := range n.Children() {
		switch {
		case item.Is("spread_element"):
			elements = w.Union(elements, w.Via(w.Walk(item), "$elem"))
		case item.Is("object", "arrow_function"):
			elements = w.Union(elements, w.Expecting(item, w.Via(like, "$elem")))
		default:
			elements = w.Union(elements, w.Expr(item))
		}
	}
	return w.Literal("Array", elements)
}

func forIn(w *Walker, n Node) ID {
	left, value := n.Field("left"), w.Via(w.Expr(n.Field("right")), "$elem")
	if !n.Has("of") {
		value = 0
	}
	if n.Field("kind").Ok() {
		(&binder{w: w}).bind(left, 0, value)
	} else {
		w.Expr(left)
	}
	w.Branch(n.Field("body"), n.End())
	return 0
}
