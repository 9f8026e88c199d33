package kotlin

import (
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

func define(w *Walker, kind facts.Kind, name, n Node) *Def {
	inType := w.InTypeBody()
	d := w.Define(kind, name, n)
	if static, _ := w.State.(*Def); static != nil && static == w.Owner() {
		d.Flags |= facts.Static
	}
	if kind == facts.Field && mayBeFunction(n) {
		d.Flags |= facts.Invocable
	}
	w.Within(d)
	for modifier := range n.Find("modifiers").Children() {
		switch modifier.Text() {
		case "private":
			if d.Visibility = facts.FileOnly; inType {
				d.Visibility = facts.Private
			}
		case "protected":
			d.Visibility = facts.Protected
		case "internal":
			d.Visibility = facts.Package
		case "override":
			d.Flags |= facts.Override
		case "abstract", "sealed":
			d.Flags |= facts.Abstract
		case "const":
			d.Kind = facts.Constant
		case "enum":
			d.Kind = facts.Enum
		case "expect":
			d.Flags |= facts.Prototype
		}
		if modifier.Is("annotation") {
			id := w.Walk(modifier)
			w.Annotate(d, modifier)
			if w.At(id).Op == facts.New {
				id = w.At(id).X
			}
			if d.Annotations = append(d.Annotations, w.HeadName(id)); w.HeadName(id) == "Test" {
				d.Flags |= facts.Test
			} else if w.HeadName(id) == "Serializer" { // the compiler's plugin gives it a base and its members
				d.Flags |= facts.Dynamic
			}
		}
	}
	w.Leave()
	return d
}

// mayBeFunction reports whether a property is declared to hold a function.
func mayBeFunction(n Node) bool {
	typ := typeAfter(n.Find("variable_declaration").Or(n), ":")
	return strings.Contains(typ.Text(), "->") || n.Find("=").Next().Is("lambda_literal", "callable_reference")
}

func typeParams(w *Walker, d *Def, n Node) {
	for param := range n.Find("type_parameters").Children() {
		id := w.TypeParam(param.Find("identifier"))
		w.Bound(id, w.Type(typeAfter(param, ":")))
		d.TypeParams = append(d.TypeParams, id)
	}
}

func class(w *Walker, n Node) ID {
	kind := facts.Class
	if n.Has("interface") {
		kind = facts.Interface
	}
	d := define(w, kind, n.Field("name"), n)
	d.Body = n.Find("class_body", "enum_class_body")
	if d.Is(facts.Prototype) && kind == facts.Class { // each platform's class has what this one leaves out
		d.Flags |= facts.Abstract | facts.Omissible
	}
	w.Enter(d)
	typeParams(w, d, n)
	list := n.Find("primary_constructor").Find("class_parameters")
	for param := range list.Children() {
		w.Reenter(d) // the header sees the class's nested types
		p := facts.Param{Name: param.Find("identifier").Text(), Type: w.Type(typeAfter(param, ":"))}
		w.Leave()
		if w.Expecting(param.Find("=").Next(), w.Of(facts.Instance, p.Type)); param.Has("=") || isActual(list.Parent()) {
			p.Flags = facts.Default
		}
		if hasModifier(param.Find("modifiers"), "vararg") {
			p.Flags = facts.Variadic
		}
		if d.Params = append(d.Params, p); !param.Has("val", "var") {
			w.Local(param.Find("identifier"), p.Type, 0)
		}
	}
	bases(w, d, n)
	w.Members()
	if n.Is("object_declaration") { // as Java names it
		instance := w.DefineAt(facts.Constant, "INSTANCE", d.Offset, n)
		instance.Flags, instance.Init = facts.Hidden|facts.Static, w.Self(0)
	}
	if list.Ok() || kind == facts.Class && d.Name != "" && !d.Body.Has("secondary_constructor") && !n.Is("object_declaration") {
		primary := w.DefineAt(facts.Method, d.Name, d.Offset, list)
		primary.Flags, primary.Params = facts.Hidden|facts.Constructor, append([]facts.Param(nil), d.Params...)
	}
	for i := range list.Count() {
		if param := list.Child(i); param.Has("val", "var") {
			define(w, facts.Field, param.Find("identifier"), param).Type = d.Params[i].Type
		}
	}
	w.Walk(d.Body)
	w.Leave()
	return w.Ref(d)
}

func bases(w *Walker, d *Def, n Node) {
	for specifier := range n.Find("delegation_specifiers").Children() {
		base := specifier.Last()
		if base.Is("constructor_invocation", "explicit_delegation") {
			if w.Value(base.Last()); base.Is("explicit_delegation") {
				d.Flags |= facts.Abstract | facts.Omissible // its delegate supplies what it lacks
			}
			w.Base(d, base.Child(0), facts.RefExtends)
		} else if d.Body.Has("secondary_constructor") { // then a class has no parentheses either
			w.Base(d, base, facts.RefExtends)
		} else {
			w.Interface(d, base, facts.RefExtends)
		}
	}
	if d.Kind == facts.Enum {
		d.Bases = append(d.Bases, w.Builtin("Enum"))
	}
}

// companion gives its members to its class, as static ones.
func companion(w *Walker, n Node) ID {
	outer, owner := w.State, w.Owner()
	if owner == nil {
		return 0
	}
	w.State = owner
	name := "Companion"
	if n.Field("name").Ok() {
		name = n.Field("name").Text()
	}
	w.Alias(name, w.Ref(owner), n, facts.Static)
	if n.Has("delegation_specifiers") {
		w.Expr(n.Find("delegation_specifiers"))
		owner.Flags |= facts.Dynamic
	}
	w.Walk(n.Find("class_body"))
	w.State = outer
	return 0
}

func enumEntry(w *Walker, n Node) ID {
	d := define(w, facts.Constant, n.Find("identifier"), n)
	d.Flags |= facts.Static | facts.Variant
	w.Within(d)
	w.Expr(n.Find("value_arguments"))
	if d.Body = n.Find("class_body"); d.Body.Ok() && w.SelfType() != nil {
		w.SelfType().Flags |= facts.Abstract // its entries supply what it lacks
		anonymous := w.Define(facts.Class, Node{}, d.Body)
		anonymous.Bases = []ID{w.Of(facts.TypeOf, w.Self(0))}
		w.Enter(anonymous)
		w.Members()
		w.Walk(d.Body)
		w.Leave()
	}
	w.Leave()
	return 0
}

func typeAlias(w *Walker, n Node) ID {
	d := define(w, facts.TypeAlias, n.Find("identifier"), n)
	w.Enter(d)
	typeParams(w, d, n)
	d.Type = w.Type(n.Last())
	w.Leave()
	return 0
}

func hasModifier(modifiers Node, word string) bool {
	for modifier := range modifiers.Children() {
		if modifier.Text() == word {
			return true
		}
	}
	return false
}

// isActual reports whether a function is one platform's version, whose defaults are on the expect declaration.
// For a primary constructor it goes by the class.
func isActual(n Node) bool {
	if n.Is("primary_constructor") {
		return hasModifier(n.Parent().Find("modifiers"), "actual")
	}
	return hasModifier(n.Find("modifiers"), "actual")
}

func parameters(w *Walker, list Node, each func(facts.Param)) {
	var param *facts.Param
	var flags facts.ParamFlags
	flush := func() {
		if param != nil {
			each(*param)
		}
	}
	for n := range list.Children() {
		switch n.Type() {
		case "parameter_modifiers":
			if hasModifier(n, "vararg") {
				flags = facts.Variadic
			}
		case "parameter":
			flush()
			param = &facts.Param{Name: n.Child(0).Text(), Type: w.Type(typeAfter(n, ":")), Flags: flags}
			if typ := param.Type; flags == 0 {
				w.Local(n.Child(0), typ, 0)
			} else {
				w.Local(n.Child(0), w.Builtin("Array", typ), 0)
			}
			flags = 0
		default:
			if param != nil {
				w.Expecting(n, w.Of(facts.Instance, param.Type))
				param.Flags |= facts.Default
			}
		}
	}
	flush()
}

// extend walks the receiver type that an extension has before its name.
func extend(w *Walker, d *Def, n Node) {
	if dot := n.Find("."); dot.Ok() {
		w.Extend(d, w.Type(dot.Prev()))
	}
}

func function(w *Walker, n Node) ID {
	owner := w.Owner()
	d := define(w, facts.Function, n.Field("name").Or(n.Find("constructor")), n)
	if n.Is("secondary_constructor") && owner != nil {
		d.Name, d.Flags = owner.Name, d.Flags|facts.Constructor
	}
	if d.Body = n.Find("function_body", "block"); !d.Body.Ok() && !d.Is(facts.Prototype|facts.Constructor) && owner != nil && owner.Kind == facts.Interface {
		d.Flags |= facts.Abstract
	}
	if d.Is(facts.Override) {
		d.Flags |= facts.Wrapped // its defaults are those of what it overrides
	}
	w.Enter(d)
	typeParams(w, d, n)
	extend(w, d, n)
	parameters(w, n.Find("function_value_parameters"), func(p facts.Param) {
		if d.Is(facts.Override) || isActual(n) {
			p.Flags |= facts.Default
		}
		d.Params = append(d.Params, p)
	})
	if delegation := n.Find("constructor_delegation_call"); delegation.Ok() {
		w.Expr(delegation)
	} else {
		w.Result(w.Type(typeAfter(n, ":")))
	}
	body(w, d.Body)
	w.Leave()
	if !d.Body.Has("=") {
		d.Init = 0
	}
	return 0
}

func body(w *Walker, n Node) {
	if n.Has("=") {
		w.Return(n.Last())
	} else {
		w.Walk(n.Find("block").Or(n))
	}
}

func property(w *Walker, n Node) ID {
	variable, initial := n.Find("variable_declaration", "multi_variable_declaration"), n.Find("=").Next()
	value := func(typ ID) ID {
		if delegate := n.Find("property_delegate"); delegate.Ok() {
			return w.Via(w.Walk(delegate), "$delegate")
		}
		return w.Expecting(initial, w.Of(facts.Instance, typ))
	}
	if w.InBlock() || variable.Is("multi_variable_declaration") {
		typ := w.Type(typeAfter(variable, ":"))
		if got := value(typ); typ == 0 {
			bind(w, variable, n, got)
		} else {
			bind(w, variable, n, w.Of(facts.Instance, typ))
		}
		return 0
	}
	kind := facts.Variable
	if w.InTypeBody() {
		kind = facts.Field
	}
	d := define(w, kind, variable.Find("identifier"), n)
	d.Body = initial.Or(n.Find("getter", "property_delegate"))
	if owner := w.Owner(); owner != nil && owner.Kind == facts.Interface && !d.Body.Ok() && !d.Is(facts.Static) && !n.Next().Is("getter") {
		d.Flags |= facts.Abstract
	}
	w.Enter(d)
	typeParams(w, d, n)
	extend(w, d, n)
	d.Type = w.Type(typeAfter(variable, ":"))
	d.Init = value(d.Type)
	w.LocalFrom("field", n.Start(), d.Type, d.Init)
	for accessor := range n.Children() {
		if accessor.Is("getter", "setter") {
			l := w.BeginLambda(accessor)
			w.Local(accessor.Find("identifier"), d.Type, 0)
			body(w, accessor.Find("function_body"))
			if id := l.End(); accessor.Is("getter") {
				d.Init = w.Union(d.Init, w.At(id).Y)
			}
		}
	}
	if w.Leave(); d.Type != 0 {
		d.Init = 0
	}
	return 0
}
