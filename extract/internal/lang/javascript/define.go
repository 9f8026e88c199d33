package javascript

import (
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// define records a declaration, which its module keeps to itself until it is exported.
func define(w *Walker, kind facts.Kind, name, decl Node) *Def {
	d := w.Define(kind, name, decl)
	if !w.InTypeBody() && !contextOf(w).ambient {
		d.Visibility = facts.FileOnly
	}
	return d
}

func isFunction(n Node) bool {
	return n.Is("arrow_function", "function_expression", "generator_function")
}

// unwrap strips the syntax that leaves a value as it is.
func unwrap(n Node) Node {
	for n.Is("parenthesized_expression", "satisfies_expression", "non_null_expression") || n.Is("as_expression") && (n.Has("const") || isFunction(unwrap(n.Child(0)))) {
		n = n.Child(0)
	}
	return n
}

func capitalised(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }

func functionDeclaration(w *Walker, n Node) ID {
	d := define(w, facts.Function, n.Field("name"), n)
	if !n.Field("body").Ok() {
		d.Flags |= facts.Prototype
	}
	body(w, d, n)
	return 0
}

// body walks the function or class n as the definition d.
func body(w *Walker, d *Def, n Node) { typedBody(w, d, n, 0) }

// typedBody is body for a function of which a value like like is expected.
func typedBody(w *Walker, d *Def, n Node, like ID) {
	if d.Kind == facts.Class {
		classBody(w, d, n)
		return
	}
	c := contextOf(w)
	static := c.static
	if d.Body = n.Field("body"); n.Has("async") && !n.Has("*") {
		d.Flags |= facts.Async
	}
	if d.Kind == facts.Function && capitalised(d.Name) && w.Language().Name != "typescript" && w.RecordsMarkup() && returnsMarkup(d.Body) {
		d.Kind = facts.Component
	}
	w.Enter(d)
	if d.Kind == facts.Method {
		c.static = d.Is(facts.Static)
	} else if !n.Is("arrow_function") {
		// A capitalised function is a constructor, whose prototype gets its members.
		if w.SetSelf(nil); d.Kind == facts.Function && capitalised(d.Name) {
			w.SetSelf(d)
			w.Remember(d)
		}
		c.static = false
	}
	if own := n.Field("name"); isFunction(n) && own.Ok() && own.Text() != d.Name {
		w.Flag(w.Local(own, 0, w.Ref(d)), facts.Transparent)
	}
	d.TypeParams = typeParams(w, n.Field("type_parameters"))
	doc := docOf(w, n)
	parameters(w, n, func(param facts.Param) ID {
		if d.Params = append(d.Params, param); param.Name == "" || w.Language().Typed {
			return w.Nth(facts.ParamOf, like, len(d.Params)-1)
		}
		return w.Either(doc.value("@param", param.Name), w.Nth(facts.ParamOf, like, len(d.Params)-1))
	})
	w.Result(w.Type(n.Field("return_type").Or(n.Field("type"))))
	statements(w, d.Body)
	w.Leave()
	if c.static = static; n.Has("async") && d.Type == 0 {
		d.Init = w.Literal("Promise", w.Via(d.Init, "$await"))
	}
	d.Init = w.Either(d.Init, doc.result())
	if like != 0 { // its declared type, not its own parameters, is what callers see
		d.Flags, d.Init = d.Flags|facts.Wrapped, w.Union(w.List(facts.Call, like), d.Init)
	}
}

func returnsMarkup(body Node) bool {
	for n := range body.Descendants() {
		if t := n.Type(); t == "jsx_element" || t == "jsx_self_closing_element" {
			return true
		}
	}
	return false
}

func statements(w *Walker, body Node) {
	if body.Is("statement_block") {
		w.Walk(body)
	} else if body.Ok() {
		w.Return(body)
	}
}

// parameters binds a function's parameters. each returns what the context says of one's value.
func parameters(w *Walker, function Node, each func(facts.Param) ID) {
	b := &binder{w: w}
	if only := function.Field("parameter"); only.Ok() {
		b.bind(only, 0, each(facts.Param{Name: only.Text()}))
	}
	for n := range function.Field("parameters").Children() {
		target, fallback := n.Field("pattern").Or(n.Field("left")).Or(n), n.Field("value").Or(n.Field("right"))
		for decorator := range n.Fields("decorator") {
			w.Expr(decorator)
		}
		typ := w.Type(n.Field("type"))
		if target.Is("this") {
			if typ != 0 {
				declareThis(w, typ)
			}
			continue
		}
		param := facts.Param{Type: typ}
		if n.Is("optional_parameter") || fallback.Ok() || mayBeVoid(w, function, n.Field("type").Child(0)) {
			param.Flags = facts.Default
		}
		rest := target.Is("rest_pattern")
		if rest {
			target, param.Flags, param.Type = target.Child(0), facts.Variadic, w.Of(facts.TypeOf, w.Via(w.Of(facts.Instance, typ), "$elem"))
		}
		if target.Is("identifier") {
			param.Name = target.Text()
		}
		value := each(param)
		if rest {
			value = 0
		}
		if value = w.Union(value, w.Expr(fallback)); typ != 0 {
			value = 0
		}
		if d := w.Current(); target.Is("identifier") && d != nil && d.Body == function.Field("body") {
			w.Parameter(d, w.Local(target, typ, value))
		} else {
			b.bind(target, typ, value)
		}
		if owner := w.SelfType(); owner != nil && n.Has("accessibility_modifier", "readonly", "override_modifier") {
			d, _ := w.DefineOnce(owner, facts.Field, target, n)
			d.Type, d.Init = typ, value
			modifiers(d, n)
		}
	}
}

// mayBeVoid reports whether a call can leave out a function's parameter because of its type:
// void, or a type parameter from around the function, which may be given as void.
func mayBeVoid(w *Walker, function, typ Node) bool {
	switch typ.Type() {
	case "predefined_type":
		return typ.Text() == "void"
	case "type_identifier":
		for own := range function.Field("type_parameters").Children() {
			if own.Field("name").Text() == typ.Text() {
				return false
			}
		}
		return w.IsLocal(typ.Text())
	case "union_type", "parenthesized_type":
		return mayBeVoid(w, function, typ.Last()) || typ.Count() > 1 && mayBeVoid(w, function, typ.Child(0))
	case "conditional_type":
		return mayBeVoid(w, function, typ.Field("consequence")) || mayBeVoid(w, function, typ.Field("alternative"))
	}
	return false
}

// declareThis gives a function's this the type that its first parameter declares.
func declareThis(w *Walker, typ ID) {
	d := w.Define(facts.Extension, Node{}, Node{})
	d.For, contextOf(w).static = typ, false
	w.SetSelf(d)
}

func lambda(w *Walker, n Node) ID {
	c := contextOf(w)
	static, imports := c.static, c.imports
	if isBundled(n) {
		c.imports, w.File.Flags = imports|facts.Optional, w.File.Flags|facts.Generated
	}
	l := w.BeginLambda(n)
	if !n.Is("arrow_function") {
		c.static = false
		// The function's type may say what its this is.
		if w.SetSelf(prototypeOwner(w, n.Parent().Field("left"))); l.Context != 0 && w.Language().Name != "javascript" && strings.Contains(n.Text(), "this") {
			declareThis(w, w.Of(facts.TypeOf, w.Nth(facts.ParamOf, l.Context, -1)))
		}
		w.Local(n.Field("name"), 0, 0)
	}
	typeParams(w, n.Field("type_parameters"))
	parameters(w, n, func(param facts.Param) ID { return l.Param(param.Type) })
	l.Result = w.Type(n.Field("return_type"))
	statements(w, n.Field("body"))
	id := l.End()
	if c.static, c.imports = static, imports; n.Has("async") && l.Result == 0 {
		promise := w.Literal("Promise", w.Via(w.At(id).Y, "$await"))
		w.At(id).Y = promise
	}
	return id
}

// isBundled reports whether a function is one of the modules in a bundle's table, as Browserify
// writes them. The require that it is given finds the others there, and no file.
func isBundled(function Node) bool {
	if !function.Is("function_expression") || !function.Parent().Is("array", "pair") {
		return false
	}
	params := function.Field("parameters").Text()
	return strings.Contains(params, "require") && strings.Contains(params, "exports")
}

func class(w *Walker, n Node) ID {
	if n.Is("class") { // an expression binds its name only inside itself
		w.Push()
		defer w.Pop()
	}
	d := define(w, facts.Class, n.Field("name"), n)
	classBody(w, d, n)
	return w.Ref(d)
}

func classBody(w *Walker, d *Def, n Node) {
	if d.Body = n.Field("body"); n.Has("abstract") || contextOf(w).ambient {
		d.Flags |= facts.Abstract
	}
	w.Enter(d)
	decorate(w, d, n)
	d.TypeParams = typeParams(w, n.Field("type_parameters"))
	for clause := range n.Find("class_heritage").Children() {
		if clause.Is("implements_clause") {
			for typ := range clause.Children() {
				w.Interface(d, typ, facts.RefImplements)
			}
			continue
		}
		base := w.Mark(w.Value(clause.Field("value").Or(clause)), facts.RefExtends)
		if w.At(base).Op == facts.Name || w.At(base).Op == facts.Member {
			w.Flag(base, facts.AsCallee)
		}
		d.Bases = append(d.Bases, w.Apply(base, clause.Field("type_arguments")))
	}
	w.Members()
	w.Walk(d.Body)
	w.Leave()
}

func decorate(w *Walker, d *Def, n Node) {
	for decorator := range n.Fields("decorator") {
		w.Expr(decorator)
		w.Annotate(d, decorator)
		inlineTemplate(w, decorator)
	}
	d.Annotations = append(d.Annotations, decoratorNames(n)...)
}

func decoratorNames(n Node) (names []string) {
	for decorator := range n.Fields("decorator") {
		names = append(names, decorator.Child(0).Field("function").Or(decorator.Child(0)).Text())
	}
	return names
}

func modifiers(d *Def, n Node) {
	for child := range n.All() {
		switch text := child.Text(); {
		case child.Role() != "":
		case text == "private":
			d.Visibility = facts.Private
		case text == "protected":
			d.Visibility = facts.Protected
		case text == "static" || text == "static get":
			d.Flags |= facts.Static
		case text == "abstract":
			d.Flags |= facts.Abstract
		case text == "?":
			d.Flags |= facts.Omissible
		case text == "override":
			d.Flags |= facts.Override
		case text == "get" || text == "set":
			d.Flags |= facts.Property
		}
	}
	if strings.HasPrefix(d.Name, "#") {
		d.Visibility = facts.Private
	}
}

// member defines a member of a class, an interface or an object.
func member(w *Walker, kind facts.Kind, name, n Node) *Def {
	if name.Is("computed_property_name") {
		if w.Walk(name); w.Owner() != nil && !strings.HasPrefix(name.Text(), "[Symbol") {
			w.Owner().Flags |= facts.Dynamic
		}
	}
	d := w.DefineAt(kind, Unquote(name), name.Start(), n)
	if modifiers(d, n); n.Is("property_signature", "method_signature") && w.Owner() != nil && w.Owner().Kind != facts.Class {
		d.Flags |= facts.Abstract
	}
	return d
}

func method(w *Walker, n Node) ID {
	d := member(w, facts.Method, n.Field("name"), n)
	if d.Name == "constructor" {
		d.Flags |= facts.Constructor
	}
	if !n.Field("body").Ok() {
		d.Flags |= facts.Prototype
	}
	for before := n.Prev(); before.Is("decorator"); before = before.Prev() {
		w.Annotate(d, before)
		d.Lead, d.Annotations = before, append(d.Annotations, before.Child(0).Field("function").Or(before.Child(0)).Text())
	}
	body(w, d, n)
	return 0
}

func field(w *Walker, n Node) ID {
	kind := facts.Field
	if isFunction(unwrap(n.Field("value"))) {
		kind = facts.Method
	}
	d := member(w, kind, n.Field("name").Or(n.Field("property")), n)
	c := contextOf(w)
	static := c.static
	c.static = d.Is(facts.Static)
	w.Within(d)
	decorate(w, d, n)
	d.Type = w.Type(n.Field("type"))
	w.Leave()
	initialise(w, d, n.Field("value"))
	c.static = static
	return 0
}

// initialise walks the value of a definition, whose declared type is set already.
func initialise(w *Walker, d *Def, value Node) {
	inner, like := unwrap(value), w.Of(facts.Instance, d.Type)
	if wrapped := wrappedComponent(inner); wrapped.Ok() && capitalised(d.Name) && d.Kind == facts.Constant && w.RecordsMarkup() {
		d.Kind, d.Type = facts.Component, 0
	}
	switch {
	case isFunction(inner) || inner.Is("class"):
		if d.Kind != facts.Method {
			d.Kind = facts.Function
		}
		if inner.Is("class") {
			d.Kind = facts.Class
		}
		d.Type = 0
		typedBody(w, d, inner, castTo(w, value, inner, like))
		return
	case d.Kind == facts.Component:
		d.Body = inner.Field("arguments")
	}
	w.Within(d)
	if inner.Is("object") {
		for outer := value; outer != inner; outer = outer.Child(0) {
			w.Type(outer.Child(1))
		}
		if value == inner {
			fills(w, inner, like)
		}
		d.Init = listedObject(w, inner, d)
	} else {
		d.Given = inner
		d.Init = w.Either(w.Expecting(value, like), docOf(w, value).value("@type", ""))
		if inner.Is("identifier", "member_expression") && d.Kind != facts.Variable && !w.Language().Typed {
			d.Flags |= facts.Forwards
		}
	}
	if w.Leave(); d.Type != 0 || d.Kind == facts.Component {
		d.Init = 0
	}
}

// castTo adds, to what is expected of a value, the types that the casts around its inner part give it.
func castTo(w *Walker, value, inner Node, like ID) ID {
	for outer := value; outer.Ok() && outer != inner; outer = outer.Child(0) {
		like = w.Union(like, w.Of(facts.Instance, w.Type(outer.Child(1))))
	}
	return like
}

// wrappedComponent returns the call that makes a component of its argument, as memo does.
func wrappedComponent(n Node) Node {
	callee := n.Field("function")
	name := callee.Field("property").Or(callee).Text()
	if n.Is("call_expression") && (name == "memo" || name == "forwardRef" || name == "lazy" || name == "defineComponent" ||
		strings.HasPrefix(callee.Text(), "styled") || isFunction(n.Field("arguments").Child(0)) && returnsMarkup(n)) {
		return n
	}
	return Node{}
}
