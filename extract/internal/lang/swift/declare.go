package swift

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

var kinds = map[string]facts.Kind{
	"class": facts.Class, "actor": facts.Class, "struct": facts.Struct, "enum": facts.Enum, "protocol": facts.Interface, "extension": facts.Extension,
}

func define(w *Walker, kind facts.Kind, name, n Node) *Def {
	owner := w.Owner()
	d := w.DefineAt(kind, spelling(name), name.Or(n).Start(), n)
	if d.Visibility = facts.Package; owner != nil && (owner.Kind == facts.Extension || owner.Kind == facts.Interface) {
		d.Visibility = owner.Visibility
	}
	for modifier := range n.Find("modifiers").Children() {
		switch modifier.Text() {
		case "public", "open":
			d.Visibility = facts.Public
		case "private", "fileprivate":
			d.Visibility = facts.FileOnly
		case "static", "class":
			d.Flags |= facts.Static
		case "optional":
			d.Flags |= facts.Omissible
		case "override":
			d.Flags |= facts.Override
		}
		if modifier.Is("attribute") {
			name := modifier.Child(0)
			w.Mark(w.Type(name), facts.RefMaybe)
			if d.Annotations = append(d.Annotations, name.Text()); kind.IsType() && mayAddMembers(name.Text()) {
				d.Flags |= facts.Dynamic
			}
		}
	}
	return d
}

// mayAddMembers reports whether a type's attribute may give it members that it does not declare. The
// compiler's own attributes start in lower case, so any other is a macro, unless it is a global actor.
func mayAddMembers(attribute string) bool {
	addsNone := []string{"Observable", "Suite", "IBDesignable", "UIApplicationMain", "NSApplicationMain"}
	return attribute == "dynamicMemberLookup" ||
		attribute >= "A" && attribute < "[" && !strings.HasSuffix(attribute, "Actor") && !slices.Contains(addsNone, attribute)
}

func typeParams(w *Walker, d *Def, n Node) {
	byName := map[string]ID{}
	for param := range n.Find("type_parameters").Children() {
		id := w.TypeParam(param.Find("type_identifier"))
		w.Bound(id, w.Type(param.Find(":").Next()))
		byName[param.Child(0).Text()], d.TypeParams = id, append(d.TypeParams, id)
	}
	for constraint := range n.Find("type_constraints").Children() {
		w.Bound(byName[constraint.Child(0).Child(0).Text()], w.Type(constraint.Child(0).Last()))
	}
}

func class(w *Walker, n Node) ID {
	kind, name := kinds[n.Field("declaration_kind").Type()], n.Field("name")
	last := name.Last()
	if last.Is("type_arguments") {
		last = last.Prev()
	}
	d := define(w, kind, last.Or(name), n)
	// Initialisers are also inherited, made for members, or added by a protocol.
	d.Body, d.Flags = n.Field("body"), d.Flags|facts.Wrapped
	w.Enter(d)
	if typeParams(w, d, n); kind == facts.Extension {
		d.For = w.Type(name)
	}
	for base := range n.Children() {
		if base.Is("inheritance_specifier") {
			w.Base(d, base.Child(0), facts.RefExtends)
		}
	}
	w.Members()
	for _, param := range d.TypeParams { // extensions in other files see them too
		w.Alias(w.HeadName(param), param, n, 0).Kind = facts.TypeAlias
	}
	w.Walk(d.Body)
	w.Leave()
	return 0
}

func typeAlias(w *Walker, n Node) ID {
	d := define(w, facts.TypeAlias, n.Find("type_identifier"), n)
	w.Enter(d)
	typeParams(w, d, n)
	if d.Type = w.Type(n.Find("=", ":").Next()); d.Type == 0 {
		d.Type = w.Opaque()
	}
	w.Leave()
	return 0
}

func enumCases(w *Walker, n Node) ID {
	var d *Def
	for child := range n.Children() {
		switch {
		case child.Role() == "name":
			d = define(w, facts.Constant, child, n)
			d.Flags |= facts.Static | facts.Variant | facts.Wrapped
		case d != nil && child.Is("enum_type_parameters"):
			label := ""
			for part := range child.Children() {
				if part.Is("simple_identifier") {
					label = part.Text()
				} else if part.Role() == "name" {
					d.Params, label = append(d.Params, facts.Param{Name: label, Type: w.Type(part)}), ""
				}
			}
		}
	}
	return 0
}

func function(w *Walker, n Node) ID {
	owner, name := w.Owner(), n.Find("init", "deinit", "subscript").Or(n.Field("name"))
	d := define(w, facts.Function, name, n)
	d.Body = n.Field("body").Or(n.Find("computed_property"))
	switch {
	case n.Is("init_declaration"):
		d.Flags |= facts.Constructor
	case !d.Body.Ok():
		d.Flags |= facts.Abstract
	case strings.HasPrefix(d.Name, "test") && owner != nil && len(owner.Bases) > 0 && strings.HasSuffix(w.HeadName(owner.Bases[0]), "TestCase"):
		d.Flags |= facts.Test
	}
	w.Enter(d)
	typeParams(w, d, n)
	for child := range n.Children() {
		if last := len(d.Params) - 1; child.Is("parameter") {
			d.Params = append(d.Params, parameter(w, child, n.Is("subscript_declaration")))
		} else if child.Role() == "default_value" && last >= 0 {
			w.Expecting(child, w.Of(facts.Instance, d.Params[last].Type))
		}
	}
	if w.Result(w.Type(n.Find("->").Next())); d.Is(facts.Constructor) {
		d.Type = w.Of(facts.TypeOf, w.Self(facts.Late))
	}
	if d.Body.Is("computed_property") {
		accessors(w, d, d.Body)
	} else {
		body(w, d.Body)
	}
	w.Leave()
	d.Init = 0
	return 0
}

func parameter(w *Walker, n Node, unlabelled bool) facts.Param {
	name := n.Find(":").Prev()
	param := facts.Param{Name: spelling(n.Child(0)), Type: w.Type(n.Last()), Flags: facts.Labelled}
	if param.Name == "_" || unlabelled && n.Child(0) == name {
		param.Name, param.Flags = "", 0
	}
	local := param.Type
	if n.Has("...") {
		param.Flags, local = param.Flags|facts.Variadic, w.Builtin("Array", local)
	}
	if strings.HasPrefix(strings.TrimLeft(w.Source()[n.End():], " "), "=") {
		param.Flags |= facts.Default
	}
	w.LocalFrom(spelling(name), name.End(), local, 0)
	return param
}

// accessors walks the getter, setter or observers of a property or subscript.
func accessors(w *Walker, d *Def, block Node) {
	run := func(n Node) {
		w.SetExpected(n, w.List(facts.FuncType, d.Type))
		l := w.BeginLambda(n)
		for _, implicit := range [...]string{"newValue", "oldValue", n.Find("simple_identifier").Text()} {
			w.LocalFrom(implicit, n.Start(), d.Type, d.Init)
		}
		body(w, n)
		l.End()
	}
	if block.Has("statements") {
		run(block)
		return
	}
	for accessor := range block.Children() {
		run(accessor)
	}
}

// mayBeFunction is false for a property whose type or value plainly cannot be called.
func mayBeFunction(typ, value Node) bool {
	if !typ.Ok() {
		return !value.Ok() || value.Is("lambda_literal") // with neither, its wrapper gives it a type
	}
	return !typ.Is("array_type", "dictionary_type") && !slices.Contains([]string{"Int", "Double", "Bool", "String"}, strings.TrimRight(typ.Text(), "?!"))
}

func property(w *Walker, n Node) ID {
	for name := range n.Fields("name") {
		var annotation, value, block Node
		for part := name.Next(); part.Ok() && part.Role() != "name"; part = part.Next() {
			switch {
			case part.Is("type_annotation"):
				annotation = part
			case part.Role() == "value":
				value = part
			case part.Is("computed_property", "willset_didset_block"):
				block = part
			}
		}
		if w.InBlock() || !name.Has("simple_identifier") {
			typ := w.Of(facts.Instance, w.Type(annotation))
			if got := w.Expecting(value, typ); typ == 0 {
				typ = got
			}
			pattern(w, name, value.Or(name).End(), typ, true)
			w.Expr(block)
			continue
		}
		kind := facts.Variable
		if w.InTypeBody() {
			kind = facts.Field
		}
		d := define(w, kind, name.Find("simple_identifier"), n)
		if n.Is("protocol_property_declaration") {
			d.Flags |= facts.Abstract
		}
		if d.Body = value.Or(block); mayBeFunction(annotation.Last(), value) {
			d.Flags |= facts.Invocable
		}
		w.Enter(d)
		d.Type = w.Type(annotation)
		if got := w.Expecting(value, w.Of(facts.Instance, d.Type)); d.Type == 0 {
			d.Init = got
		}
		accessors(w, d, block)
		w.Leave()
	}
	return 0
}
