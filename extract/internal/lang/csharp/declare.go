package csharp

import (
	"strings"
	"unicode"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

var kinds = map[string]facts.Kind{
	"class_declaration": facts.Class, "record_declaration": facts.Class, "struct_declaration": facts.Struct,
	"interface_declaration": facts.Interface, "enum_declaration": facts.Enum,
}

// define records a declaration with its modifiers and attributes.
func define(w *Walker, kind facts.Kind, name string, at, n Node) *Def {
	owner := w.Owner()
	d := w.DefineAt(kind, name, at.Or(n).Start(), n)
	switch {
	case owner == nil || owner.Kind == facts.Module:
		d.Visibility = facts.Package
	case owner.Kind != facts.Interface && owner.Kind != facts.Enum && !n.Has("explicit_interface_specifier"):
		d.Visibility = facts.Private
	}
	if owner != nil && owner.Kind == facts.Class {
		d.Flags |= facts.Final
	}
	w.Within(d)
	for child := range n.Children() {
		if child.Is("attribute_list") {
			for attribute := range child.Children() {
				w.Expr(attribute)
				w.Annotate(d, attribute)
				d.Annotations = append(d.Annotations, attribute.Field("name").Text())
			}
		} else if child.Is("modifier") {
			modify(d, child.Text())
		}
	}
	w.Leave()
	if owner != nil && d.Is(facts.Override) && owner.Is(facts.Open) && len(owner.Bases) == 0 {
		owner.Bases = []ID{w.Builtin("$unknown")} // the part that names its base may be generated
	}
	for _, name := range d.Annotations {
		if name == "Fact" || name == "Theory" || strings.HasPrefix(name, "Test") {
			d.Flags |= facts.Test
		}
	}
	return d
}

func modify(d *Def, modifier string) {
	switch modifier {
	case "public":
		d.Visibility = facts.Public
	case "protected":
		d.Visibility = facts.Protected
	case "internal":
		d.Visibility = min(d.Visibility, facts.Package)
	case "file":
		d.Visibility = facts.FileOnly
	case "static":
		d.Flags |= facts.Static
	case "const":
		d.Kind, d.Flags = facts.Constant, d.Flags|facts.Static
	case "abstract":
		d.Flags = d.Flags&^facts.Final | facts.Abstract
	case "override":
		d.Flags = d.Flags&^facts.Final | facts.Override
	case "virtual":
		d.Flags &^= facts.Final
	case "partial":
		if d.Kind.IsType() {
			d.Flags, d.Visibility = d.Flags|facts.Open, min(d.Visibility, facts.Package)
		}
	}
}

func typeParams(w *Walker, d *Def, n Node) {
	byName := map[string]ID{}
	for param := range n.Find("type_parameter_list").Children() {
		id := w.TypeParam(param.Field("name"))
		byName[param.Field("name").Text()], d.TypeParams = id, append(d.TypeParams, id)
	}
	for clause := range n.Children() {
		for constraint := range clause.Children() {
			if !clause.Is("type_parameter_constraints_clause") {
				break
			}
			w.Bound(byName[clause.Child(0).Text()], w.Type(constraint.Field("type")))
		}
	}
}

// parameters binds a list's parameters and gives them to d.
func parameters(w *Walker, d *Def, list Node) {
	for n := range list.Children() {
		param := facts.Param{}
		switch {
		case n.Role() == "type": // after params
			typ := w.Type(n)
			w.Local(n.Next(), typ, 0)
			param = facts.Param{Name: n.Next().Text(), Type: w.Of(facts.TypeOf, w.Via(w.Of(facts.Instance, typ), "$elem")), Flags: facts.Variadic}
		case n.Is("parameter"):
			w.Expr(n.Find("attribute_list"))
			param = facts.Param{Name: n.Field("name").Text(), Type: w.Type(n.Field("type"))}
			w.Local(n.Field("name"), param.Type, 0)
			if w.Value(initialValue(n)); n.Has("=") {
				param.Flags = facts.Default
			}
			if n.Find("modifier").Text() == "this" {
				d.For, param.Flags = param.Type, facts.Receiver
			}
		default:
			continue
		}
		d.Params = append(d.Params, param)
	}
}

func class(w *Walker, n Node) ID {
	kind := kinds[n.Type()]
	if n.Has("struct") { // "record struct" too
		kind = facts.Struct
	}
	d := define(w, kind, n.Field("name").Text(), n.Field("name"), n)
	d.Body = n.Field("body")
	w.Enter(d)
	typeParams(w, d, n)
	parameters(w, d, n.Find("parameter_list"))
	if len(d.Params) > 0 || d.Kind == facts.Struct {
		d.Flags |= facts.Wrapped // it has a constructor besides those in its body
	}
	if len(d.Params) > 0 && d.Kind == facts.Class {
		d.Flags |= facts.Record
	}
	for base := range n.Find("base_list").Children() {
		if w.Value(base.Find("argument_list")); base.Is("argument_list") {
			w.Value(base)
		} else if isInterfaceName(base.Field("name").Or(base).Text()) {
			w.Interface(d, base, facts.RefExtends)
		} else {
			w.Base(d, base, facts.RefExtends)
		}
	}
	w.Members()
	if n.Is("record_declaration") {
		for param := range n.Find("parameter_list").Children() {
			if param.Is("parameter") {
				w.Define(facts.Field, param.Field("name"), param).Type = w.Quietly(param.Field("type"))
			}
		}
	}
	w.Walk(d.Body)
	w.Leave()
	return 0
}

// isInterfaceName goes by .NET's convention, as in IDisposable, which is all that tells a dependency's interface from its class.
func isInterfaceName(name string) bool {
	return len(name) > 2 && name[0] == 'I' && unicode.IsUpper(rune(name[1])) && unicode.IsLower(rune(name[2]))
}

// extension walks a block whose members extend its receiver's type.
func extension(w *Walker, n Node) ID {
	d, receiver := w.Define(facts.Extension, Node{}, n), n.Find("receiver_parameter")
	d.Body = n.Find("extension_body")
	w.Enter(d)
	typeParams(w, d, n)
	d.For = w.Type(receiver.Field("type"))
	w.Local(receiver.Field("name"), d.For, 0)
	w.Members()
	w.Walk(d.Body)
	w.Leave()
	return 0
}

func method(w *Walker, n Node) ID {
	name, kind := n.Field("name").Or(n.Field("operator")), facts.Function
	text := name.Text()
	switch n.Type() {
	case "operator_declaration", "conversion_operator_declaration":
		text = "operator " + name.Or(n.Field("type")).Text()
	case "destructor_declaration":
		text = "~" + text
	case "delegate_declaration":
		kind = facts.TypeAlias
	}
	d := define(w, kind, text, name, n)
	if d.Body = n.Field("body"); !d.Body.Ok() && kind == facts.Function && !d.Is(facts.Abstract) {
		d.Flags |= facts.Prototype
		if owner := w.Owner(); owner != nil && owner.Kind == facts.Interface {
			d.Flags ^= facts.Prototype | facts.Abstract
		}
	}
	if n.Is("constructor_declaration") {
		d.Flags |= facts.Constructor
	}
	if d.Is(facts.Constructor) && d.Is(facts.Static) {
		d.Visibility = facts.Public // it must not make "new T()" look private
	}
	if d.Is(facts.Constructor) && d.Is(facts.Static) || n.Has("explicit_interface_specifier") {
		d.Flags |= facts.Conditional | facts.Wrapped // a call by name does not mean it
	}
	w.Enter(d)
	typeParams(w, d, n)
	parameters(w, d, n.Field("parameters"))
	w.Type(n.Find("explicit_interface_specifier"))
	w.Result(w.Type(n.Field("returns").Or(n.Field("type"))))
	if initializer := n.Find("constructor_initializer"); initializer.Ok() {
		keyword := initializer.Find("this", "base")
		w.Refer(facts.RefNew, w.New(receiver(w, keyword), initializer.Last()), keyword.Text(), keyword.Start())
	}
	body(w, d.Body)
	if kind == facts.TypeAlias {
		var types []ID
		for _, param := range d.Params {
			types = append(types, param.Type)
		}
		d.Type, d.Params = w.List(facts.FuncType, d.Type, types...), nil
	}
	w.Leave()
	return 0
}

func property(w *Walker, n Node) ID {
	name := n.Field("name").Text()
	if n.Is("indexer_declaration") {
		name = "this[]"
	}
	d := define(w, facts.Field, name, n.Field("name").Or(n.Find("this")), n)
	if n.Has("explicit_interface_specifier") {
		d.Flags |= facts.Conditional
	}
	value := n.Field("value")
	d.Body = n.Field("accessors").Or(value)
	if owner := w.Owner(); owner != nil && owner.Kind == facts.Interface && !value.Ok() && !d.Body.Child(0).Field("body").Ok() && !d.Is(facts.Static) {
		d.Flags |= facts.Abstract
	}
	w.Enter(d)
	parameters(w, d, n.Field("parameters"))
	d.Type, d.Params = w.Type(n.Field("type")), nil
	if n.Is("enum_member_declaration") {
		d.Kind, d.Flags = facts.Constant, facts.Static|facts.Variant
	}
	w.LocalFrom("value", n.Start(), d.Type, 0)
	for accessor := range n.Field("accessors").Children() {
		w.Expr(accessor.Field("body"))
	}
	if value.Is("arrow_expression_clause") {
		value = value.Child(0)
	}
	w.Expecting(value, w.Of(facts.Instance, d.Type))
	w.Leave()
	return 0
}

func fields(w *Walker, n Node) ID {
	var typ ID
	declaration := n.Find("variable_declaration")
	for declarator := range declaration.Children() {
		if !declarator.Is("variable_declarator") {
			continue
		}
		d := define(w, facts.Field, declarator.Child(0).Text(), declarator, n)
		w.Within(d)
		if typ == 0 {
			typ = w.Type(declaration.Field("type"))
		}
		d.Type, d.Body = typ, initialValue(declarator)
		w.Expecting(d.Body, w.Of(facts.Instance, typ))
		w.Leave()
	}
	return 0
}
