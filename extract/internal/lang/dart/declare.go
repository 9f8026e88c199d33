package dart

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

var kinds = map[string]facts.Kind{
	"class_definition": facts.Class, "extension_type_declaration": facts.Class, "mixin_declaration": facts.Trait,
	"extension_declaration": facts.Extension, "enum_declaration": facts.Enum,
}

func define(w *Walker, kind facts.Kind, name, n Node) *Def {
	d := w.Define(kind, name, n)
	if strings.HasPrefix(d.Name, "_") {
		d.Visibility = facts.Package
	}
	if n.Has("static") {
		d.Flags |= facts.Static
	}
	for above := n.Prev(); above.Is("annotation"); above = above.Prev() {
		d.Lead, d.Annotations = above, append(d.Annotations, above.Field("name").Text())
		if above.Text() == "@override" {
			d.Flags |= facts.Override
		}
	}
	return d
}

func typeParams(w *Walker, n Node) (params []ID) {
	for param := range n.Find("type_parameters").Children() {
		id := w.TypeParam(param.Find("type_identifier"))
		w.Bound(id, w.Type(param.Find("type_bound")))
		params = append(params, id)
	}
	return params
}

func class(w *Walker, n Node) ID {
	name := n.Field("name").Or(n.Find("identifier"))
	d := define(w, kinds[n.Type()], name, n)
	d.Body = n.Find("class_body", "extension_body", "enum_body")
	w.Enter(d)
	d.TypeParams = typeParams(w, n)
	add := func(kind facts.RefKind, bases ...ID) {
		for _, base := range bases {
			if base != 0 {
				d.Bases = append(d.Bases, w.Mark(base, kind))
			}
		}
	}
	// A mixin comes before the class that it is applied to, and the last one first.
	superclass := n.Find("superclass")
	mixins := types(w, superclass.Find("mixins").Or(n.Find("mixins")))
	slices.Reverse(mixins)
	add(facts.RefExtends, mixins...)
	add(facts.RefExtends, typeOf(w, superclass, Node{}))
	for _, base := range types(w, n.Find("interfaces")) {
		add(facts.RefImplements, w.AsInterface(base))
	}
	if strings.Contains(d.Body.Text(), "noSuchMethod") {
		d.Flags |= facts.Abstract | facts.Omissible
	} else if n.Has("abstract", "sealed") {
		d.Flags |= facts.Abstract
	}
	switch on := typeOf(w, n, d.Body); d.Kind {
	case facts.Extension:
		d.For = on
	case facts.Enum:
		d.Bases = append(d.Bases, w.Builtin("Enum"))
	default:
		add(facts.RefExtends, on)
	}
	w.Members()
	primaryConstructor(w, d, n.Find("primary_constructor", "representation_declaration"))
	members(w, d.Body)
	w.Leave()
	return 0
}

// primaryConstructor defines the constructor in a type's header, and the fields that its parameters declare.
func primaryConstructor(w *Walker, owner *Def, n Node) {
	if !n.Ok() {
		return
	}
	list, name := n.Find("formal_parameter_list"), n.Find(".").Next()
	var d *Def
	if name.Is("identifier") && name.Text() != "new" {
		d = define(w, facts.Function, name, n)
		d.Flags, d.Type = facts.Static, w.Of(facts.TypeOf, w.Self(0))
	} else {
		d = w.DefineAt(facts.Method, owner.Name, owner.Offset, n)
		d.Flags = facts.Hidden | facts.Constructor
	}
	field := func(param Node) ID {
		f := define(w, facts.Field, param.Field("name"), param)
		f.Type = typeOf(w, param, param.Field("name"))
		return f.Type
	}
	if !list.Ok() { // an extension type has one parameter, which is its field
		d.Params = []facts.Param{{Name: n.Field("name").Text(), Type: field(n)}}
		return
	}
	w.Enter(d)
	parameters(w, list, func(p facts.Param) ID {
		d.Params = append(d.Params, p)
		return 0
	})
	w.Leave()
	for _, group := range [...]Node{list, list.Find("optional_formal_parameters")} {
		for param := range group.Children() {
			if param.Is("formal_parameter") && param.Has("final_builtin", "inferred_type") {
				field(param)
			}
		}
	}
}

func typeAlias(w *Walker, n Node) ID {
	name := n.Find("type_identifier")
	if list := n.Find("formal_parameter_list"); list.Ok() { // typedef R Name(A a)
		name = list.Prev()
	}
	d := define(w, facts.TypeAlias, name, n)
	w.Enter(d)
	d.TypeParams = typeParams(w, n)
	if d.Type = values(w, n, n.Find("=").Next()); d.Type == 0 {
		d.Type = w.Opaque()
	}
	w.Leave()
	return 0
}

func isSignature(n Node) bool {
	return strings.HasSuffix(n.Type(), "_signature") && !n.Is("method_signature")
}

// members walks a file or a type's body, in which a function's body follows its
// signature as a sibling, as a file's variables follow their type.
func members(w *Walker, n Node) {
	var typ ID
	for child := range n.Children() {
		signature := child
		if child.Is("method_signature", "declaration") {
			for signature = child.Child(0); signature.Ok() && !isSignature(signature); {
				signature = signature.Next()
			}
		}
		switch {
		case isSignature(signature):
			code := child.Next()
			if !code.Is("function_body") {
				code = Node{}
			}
			function(w, child, signature, code)
		case child.Is("declaration"):
			list := child.Find("initialized_identifier_list", "static_final_declaration_list", "identifier_list")
			variables(w, child, list, typeOf(w, child, list))
		case child.Is("initialized_identifier_list", "static_final_declaration_list"):
			variables(w, child, child, typ)
		case child.Is("enum_constant"):
			d := define(w, facts.Constant, child.Field("name"), child)
			d.Flags |= facts.Static | facts.Variant
			w.Expr(child.Find("argument_part"))
		case child.Is("primary_constructor_body"):
			w.Push()
			w.Expr(child.Find("block"))
			w.Pop()
		case isType(child):
			typ = w.Type(child)
			continue
		case !child.Is("function_body"):
			w.Expr(child)
		}
		typ = 0
	}
}

func variables(w *Walker, n, list Node, typ ID) {
	kind := facts.Variable
	if n.Has("const_builtin") || n.Prev().Is("const_builtin") {
		kind = facts.Constant
	} else if w.InTypeBody() {
		kind = facts.Field
	}
	for item := range list.Children() {
		d := define(w, kind, item.Child(0).Or(item), n)
		d.Type, d.Body = typ, item.Child(1)
		w.Within(d)
		if value := values(w, item, d.Body); typ == 0 {
			d.Init = value
		}
		w.Leave()
	}
}

func function(w *Walker, n, signature, code Node) {
	list, owner := signature.Find("formal_parameter_list"), w.Owner()
	name, names := signature.Find("binary_operator", "[]", "[]=", "~"), 0
	for child := range signature.Children() {
		if child.Is("identifier") && (!list.Ok() || child.Start() < list.Start()) {
			name, names = child, names+1
		}
	}
	// A constructor may leave its class's name out: "new origin()", "factory origin()", "new()".
	constructor := strings.Contains(signature.Type(), "constructor") && owner != nil
	d := define(w, facts.Function, name.Or(signature.Find("new", "factory")), n)
	if constructor && names == 0 {
		d.Name = owner.Name
	}
	d.Body, d.Trail = code, code
	switch {
	case constructor && (names > 1 || d.Name != owner.Name):
		d.Flags |= facts.Static
		defer func() { d.Type = w.Of(facts.TypeOf, w.Self(0)) }()
	case constructor:
		d.Flags |= facts.Constructor
	case signature.Is("getter_signature", "setter_signature"):
		d.Flags |= facts.Property
		fallthrough
	default:
		if !code.Ok() && owner != nil && !n.Has("external") {
			d.Flags |= facts.Abstract
		}
	}
	w.Enter(d)
	d.TypeParams = typeParams(w, signature)
	w.Result(typeOf(w, signature, name))
	parameters(w, list, func(p facts.Param) ID {
		d.Params = append(d.Params, p)
		return 0
	})
	if signature.Is("setter_signature") && len(d.Params) > 0 {
		d.Type = d.Params[0].Type
	}
	for entry := range n.Find("initializers").Children() {
		delegate(w, entry)
		w.Expr(entry.Find("field_initializer", "assertion"))
	}
	delegate(w, n.Find("redirection"))
	values(w, signature, signature.Find("=").Next())
	body(w, code)
	w.Leave()
}

// delegate walks a constructor's call of another: this.name(...) or super.name(...).
func delegate(w *Walker, n Node) {
	if name := n.Find("identifier"); name.Ok() {
		// Parameters written "super.x" are passed too.
		w.Flag(w.Call(w.Member(w.Of(facts.TypeOf, w.Expr(n.Child(0))), name), n.Find("arguments")), facts.Inexact)
	} else {
		w.Expr(n.Find("arguments"))
	}
}

// parameters binds a list's parameters. each returns what the context says of one's value.
func parameters(w *Walker, list Node, each func(facts.Param) ID) {
	add := func(n Node, flags facts.ParamFlags) {
		holder := n.Find("constructor_param", "super_formal_parameter").Or(n)
		name := holder.Field("name").Or(holder.Find("identifier"))
		param := facts.Param{Name: name.Text(), Type: typeOf(w, holder, name), Flags: flags}
		if flags&facts.NamedOnly != 0 { // {this._size} is passed as size
			param.Name = strings.TrimPrefix(param.Name, "_")
		}
		if holder.Has("formal_parameter_list") { // void f(int x), a function
			param.Type = w.List(facts.FuncType, param.Type)
		}
		if holder != n && param.Type == 0 { // this.x has the type of the field
			param.Type = w.Of(facts.TypeOf, w.Mark(w.Member(w.Self(0), name), facts.RefMaybe))
		}
		if value := each(param); holder == n || holder.Is("super_formal_parameter") {
			w.Local(name, param.Type, value)
		}
	}
	for n := range list.Children() {
		if n.Is("formal_parameter") {
			add(n, 0)
			continue
		}
		var named facts.ParamFlags
		if n.Has("{") {
			named = facts.NamedOnly
		}
		flags := facts.Default
		for child := range n.All() {
			switch {
			case child.Is("required"):
				flags = 0
			case child.Is("formal_parameter"):
				add(child, named|flags)
				flags = facts.Default
			case child.Named():
				w.Value(child)
			}
		}
	}
}
