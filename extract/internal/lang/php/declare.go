package php

import (
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/extract/internal/doctype"
	. "example.com/graph/extract/internal/engine"
)

var kinds = map[string]facts.Kind{
	"class_declaration": facts.Class, "anonymous_class": facts.Class, "interface_declaration": facts.Interface,
	"trait_declaration": facts.Trait, "enum_declaration": facts.Enum,
}

func modify(w *Walker, d *Def, n Node) {
	d.Visibility = map[string]facts.Visibility{"protected": facts.Protected, "private": facts.Private}[n.Find("visibility_modifier").Text()]
	if owner := w.SelfType(); owner != nil && owner.Kind == facts.Trait { // it is copied into the classes that use it
		d.Visibility = min(d.Visibility, facts.Protected)
	}
	if n.Has("static_modifier") {
		d.Flags |= facts.Static
	}
	if attributes := n.Field("attributes").Text(); strings.Contains(attributes, `[\Override]`) || strings.Contains(attributes, "[Override]") {
		d.Flags |= facts.Override
	}
	w.Within(d)
	w.Expr(n.Field("attributes"))
	w.Leave()
}

func class(w *Walker, n Node) ID {
	var d *Def
	if w.InBlock() && !n.Is("anonymous_class") {
		w.AtTop(func() { d = w.Define(kinds[n.Type()], n.Field("name"), n) })
	} else {
		d = w.Define(kinds[n.Type()], n.Field("name"), n)
	}
	if text, _ := doctype.Block(w, n.Start()); d.Kind == facts.Trait || strings.Contains(text, "@method") || strings.Contains(text, "@property") || strings.Contains(text, "@mixin") {
		d.Flags |= facts.Dynamic
	}
	d.Body = n.Field("body")
	w.Expr(n.Find("arguments"))
	w.Enter(d)
	w.Expr(n.Field("attributes"))
	if n.Has("abstract_modifier") {
		d.Flags |= facts.Abstract
	}
	for base := range n.Find("base_clause").Children() {
		if w.Base(d, base, facts.RefExtends); d.Kind == facts.Interface {
			w.AsInterface(d.Bases[len(d.Bases)-1])
		}
	}
	for base := range n.Find("class_interface_clause").Children() {
		w.Interface(d, base, facts.RefExtends)
	}
	if d.Kind == facts.Enum {
		d.Bases = append(d.Bases, w.Builtin("UnitEnum"))
	}
	w.Members()
	w.Walk(d.Body)
	w.Leave()
	return w.Ref(d)
}

// traits come before a class's parent.
func traits(w *Walker, n Node) ID {
	owner := w.Owner()
	for trait := range n.Children() {
		if owner != nil && trait.Is("use_list") {
			owner.Flags |= facts.Dynamic // methods are renamed
		} else if owner != nil {
			owner.Bases = append([]ID{w.Mark(w.Type(trait), facts.RefExtends)}, owner.Bases...)
		}
	}
	return 0
}

func fields(w *Walker, n Node) ID {
	for element := range n.Children() {
		var d *Def
		switch element.Type() {
		case "const_element":
			d = w.Define(facts.Constant, element.Child(0), n)
		case "property_element":
			d, _ = w.DefineOnce(w.Owner(), facts.Field, element.Field("name").Child(0), n)
		default:
			continue
		}
		modify(w, d, n)
		w.Within(d)
		d.Body, d.Type = element.Child(1), declared(w, n.Field("type"), n, "@var", "")
		w.Expr(d.Body)
		w.Expr(n.Find("property_hook_list"))
		w.Leave()
	}
	return 0
}

func function(w *Walker, n Node) ID {
	owner, d := w.Owner(), w.Define(facts.Function, n.Field("name"), n)
	modify(w, d, n)
	if d.Body = n.Field("body"); !d.Body.Ok() {
		d.Flags |= facts.Abstract
	}
	switch {
	case d.Name == "__construct":
		d.Flags |= facts.Constructor
	case owner != nil && (d.Name == "__call" || d.Name == "__callStatic" || d.Name == "__get"):
		owner.Flags |= facts.Dynamic
	}
	w.Enter(d)
	generics := templates(w, d)
	parameters(w, n, func(p facts.Param) ID {
		d.Params = append(d.Params, p)
		return 0
	})
	// Extra arguments are allowed, and ignored.
	if last := len(d.Params) - 1; last < 0 || d.Params[last].Flags&facts.Variadic == 0 {
		d.Params = append(d.Params, facts.Param{Flags: facts.Variadic})
	} else { // "...$rest" collects named arguments too
		d.Params = append(d.Params, facts.Param{Flags: facts.Keywords})
	}
	w.Result(result(w, d, generics))
	w.Walk(d.Body)
	w.Leave()
	return 0
}

// parameters binds a function's parameters. each returns what the context says of one's value.
func parameters(w *Walker, function Node, each func(facts.Param) ID) {
	for n := range function.Field("parameters").Children() {
		name := n.Field("name")
		if name.Is("by_ref") {
			name = name.Child(0)
		}
		param := facts.Param{Name: name.Child(0).Text(), Type: declared(w, n.Field("type"), function, "@param", name.Text())}
		local := param.Type
		if w.Value(n.Field("default_value")); n.Has("=") {
			param.Flags = facts.Default
		} else if n.Is("variadic_parameter") {
			param.Flags, local = facts.Variadic, w.Builtin("array", local)
		}
		if id := w.Local(name, local, each(param)); function.Is("method_declaration") {
			w.Parameter(w.Current(), id)
		}
		if owner := w.SelfType(); owner != nil && n.Is("property_promotion_parameter") {
			d, _ := w.DefineOnce(owner, facts.Field, name.Child(0), n)
			d.Type = param.Type
			modify(w, d, n)
		}
	}
}
