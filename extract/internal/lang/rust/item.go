package rust

import (
	"slices"
	"strconv"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

func define(w *Walker, kind facts.Kind, name, n Node) *Def {
	owner, around := w.Owner(), w.Current()
	d := w.Define(kind, name, n)
	d.Annotations, d.Lead = attributes(n)
	d.Flags |= flagsOf(d.Annotations)
	if (kind.IsType() && kind != facts.TypeAlias || kind == facts.Module) && isExpanded(d.Annotations) {
		d.Flags |= facts.Dynamic
	}
	for item := d.Lead; item.Is("attribute_item"); item = item.Next() {
		if attribute := item.Child(0); attribute.Field("arguments").Child(0).Is("string_literal") {
			w.Annotate(d, attribute)
		}
	}
	if slices.ContainsFunc(d.Annotations, func(attribute string) bool { return strings.HasPrefix(attribute, "cfg(") }) && kind != facts.Struct {
		d.Flags |= facts.Omissible // code for another platform does without it
	}
	if around != nil {
		d.Flags |= around.Flags & (facts.Test | facts.Conditional)
	}
	switch visibility := n.Find("visibility_modifier").Text(); {
	case visibility == "pub" || owner != nil && (owner.Kind == facts.Trait || owner.Kind == facts.Enum || len(owner.Bases) > 0):
	case visibility != "":
		d.Visibility = facts.Package
	default:
		d.Visibility = facts.Private
	}
	// A trait's type or constant with no value is for each impl to give.
	if owner != nil && owner.Kind == facts.Trait && kind != facts.Function && !n.Has("=") {
		d.Flags |= facts.Abstract
	}
	d.Body = n.Field("body")
	return d
}

// generics declares an item's type parameters, with the bounds of its where clause.
func generics(w *Walker, d *Def, n Node) {
	byName := map[string]ID{}
	for param := range n.Field("type_parameters").Children() {
		if name := param.Field("name"); param.Is("type_parameter", "const_parameter") {
			id := w.TypeParam(name)
			w.Bound(id, w.Type(param.Field("bounds")))
			w.Type(param.Field("default_type"))
			byName[name.Text()], d.TypeParams = id, append(d.TypeParams, id)
		}
	}
	for predicate := range n.Find("where_clause").Children() {
		w.Bound(byName[predicate.Field("left").Text()], w.Type(predicate.Field("bounds")))
	}
}

// defineDerived gives a crate the macro that a function's #[proc_macro_derive(Name)] names.
func defineDerived(w *Walker, d *Def, n Node) {
	var names []string
	for attribute, args := range applied(d.Annotations) {
		if attribute == "proc_macro_derive" {
			names = append(names, items(args)[0])
		}
	}
	for _, name := range slices.Compact(names) {
		w.Alias(name, w.Ref(d), n, facts.ExportOnly)
	}
}

func function(w *Walker, n Node) ID {
	d := define(w, facts.Function, n.Field("name"), n)
	if !d.Body.Ok() && d.Kind == facts.Method {
		d.Flags |= facts.Abstract
	}
	if n.Find("function_modifiers").Has("async") && !mayBlock(d.Annotations) {
		d.Flags |= facts.Async
	}
	defineDerived(w, d, n)
	w.Enter(d)
	generics(w, d, n)
	for param := range n.Field("parameters").Children() {
		target := param.Field("pattern")
		switch {
		case param.Is("self_parameter") || target.Is("self"):
			d.Params = append(d.Params, facts.Param{Name: "self", Flags: facts.Receiver})
			w.LocalFrom("self", param.End(), 0, w.Self(facts.Late))
		case param.Is("variadic_parameter"):
			d.Params = append(d.Params, facts.Param{Flags: facts.Variadic})
		case param.Is("attribute_item"):
			d.Flags |= facts.Wrapped // a parameter may be configured out
		default:
			typ := w.Type(param.Field("type").Or(param))
			d.Params = append(d.Params, facts.Param{Name: target.Text(), Type: typ})
			pattern(w, target, param.End(), w.Of(facts.Instance, typ))
		}
	}
	w.Result(w.Type(n.Field("return_type")))
	w.Walk(d.Body)
	w.Leave()
	d.Init = 0
	return 0
}

// record is a struct, a union or an enum.
func record(w *Walker, n Node) ID {
	kind := facts.Struct
	if n.Is("enum_item") {
		kind = facts.Enum
	}
	d := define(w, kind, n.Field("name"), n)
	if d.Body.Is("ordered_field_declaration_list") && !d.Body.Has("attribute_item") {
		d.Flags |= facts.Record
	} else if n.Is("union_item") {
		d.Flags |= facts.Omissible // a literal sets one field
	}
	if d.Is(facts.Dynamic) && !d.Body.Ok() && namesFile(d.Annotations) {
		w.File.Flags |= facts.DynamicNames
	}
	w.Enter(d)
	generics(w, d, n)
	w.Members()
	for i, param := range positional(w, d.Body) {
		field := w.DefineAt(facts.Field, strconv.Itoa(i), d.Offset, d.Body)
		field.Flags, field.Type, d.Params = facts.Hidden, param.Type, append(d.Params, param)
	}
	for member := range d.Body.Children() {
		if !member.Is("field_declaration", "enum_variant") {
			continue
		}
		m := define(w, facts.Field, member.Field("name"), member)
		w.Within(m)
		if m.Type = w.Type(member.Field("type")); member.Is("enum_variant") {
			m.Kind, m.Flags, m.Params = facts.Constant, m.Flags|facts.Variant, positional(w, m.Body)
			for field := range m.Body.Children() {
				if field.Is("field_declaration") {
					param := facts.Param{Name: field.Field("name").Text(), Type: w.Type(field.Field("type"))}
					if all, _ := attributes(field); strings.Contains(strings.Join(all, ""), "cfg(") {
						param.Flags = facts.Default
					}
					m.Params = append(m.Params, param)
				}
			}
			w.Value(member.Field("value"))
		}
		w.Leave()
	}
	for _, trait := range derived(d.Annotations) {
		if trait == "Serialize" || trait == "Deserialize" { // the other plain derives give what every type has
			d.Bases = append(d.Bases, w.Builtin("$"+trait))
		}
	}
	w.Leave()
	return 0
}

// foreign is an extern block. An attribute macro may make anything of its items, as #[wasm_bindgen] does.
func foreign(w *Walker, n Node) ID {
	if all, _ := attributes(n); isExpanded(all) {
		w.File.Flags |= facts.DynamicNames
	}
	w.Walk(n)
	return 0
}

func positional(w *Walker, body Node) (params []facts.Param) {
	for typ := range body.Fields("type") {
		params = append(params, facts.Param{Type: w.Type(typ)})
	}
	return params
}

func trait(w *Walker, n Node) ID {
	d := define(w, facts.Trait, n.Field("name"), n)
	w.Enter(d)
	generics(w, d, n)
	for bound := range n.Field("bounds").Children() {
		if !bound.Is("lifetime") && !strings.Contains(" Send Sync Sized Unpin ", " "+bound.Text()+" ") {
			w.Base(d, bound, facts.RefExtends)
		}
	}
	w.Members()
	w.Walk(d.Body)
	w.Leave()
	return 0
}

func impl(w *Walker, n Node) ID {
	typ := n.Field("type")
	name := typ
	for name.Field("type").Ok() || name.Field("name").Ok() || name.Field("trait").Ok() {
		name = name.Field("type").Or(name.Field("name")).Or(name.Field("trait"))
	}
	var alias *Def
	if w.Current() == nil && typ.Field("type").Or(typ) == name {
		alias = stateOf(w).aliases[name.Text()]
	}
	d := define(w, facts.Extension, name, n)
	d.Visibility = facts.Public
	w.Enter(d)
	generics(w, d, n)
	if d.For = w.Type(typ); d.For == 0 {
		d.For = w.Builtin("$tuple")
	} else if alias != nil && !n.Field("trait").Ok() {
		d.For = unaliased(w, d.For, alias)
	}
	w.Base(d, n.Field("trait"), facts.RefImplements)
	w.Members()
	w.Walk(d.Body)
	w.Leave()
	if len(d.Bases) == 0 && (d.Is(facts.Dynamic) || isExpanded(d.Annotations)) { // a macro may add members, as an unknown base may
		written := w.DefineAt(facts.Extension, d.Name, d.Offset, name)
		written.Flags, written.For, written.Bases = facts.Hidden, d.For, []ID{w.Opaque()}
	}
	return 0
}

// unaliased respells the use of an alias, since members are found under the name of the type itself.
func unaliased(w *Walker, use ID, alias *Def) ID {
	target, args := *w.At(alias.Type), w.Operands(use)
	switch {
	case len(alias.TypeParams) == 0 && w.HeadName(alias.Type) != "":
		return alias.Type
	case target.Op == facts.Apply && len(args) == len(alias.TypeParams) && len(args) == int(target.Len):
		return w.List(facts.Apply, target.X, args...)
	}
	return use
}

func typeAlias(w *Walker, n Node) ID {
	atTop := w.Current() == nil
	d := define(w, facts.TypeAlias, n.Field("name"), n)
	if s := stateOf(w); atTop && !d.Is(facts.Conditional) {
		if s.aliases == nil {
			s.aliases = map[string]*Def{}
		}
		s.aliases[d.Name] = d
	}
	w.Enter(d)
	generics(w, d, n)
	if d.Type = w.Type(n.Field("type").Or(n.Field("bounds"))); d.Type == 0 {
		d.Type = w.Opaque()
	}
	w.Leave()
	return 0
}

func constant(w *Walker, n Node) ID {
	kind := facts.Constant
	if n.Is("static_item") {
		kind = facts.Variable
	}
	d := define(w, kind, n.Field("name"), n)
	d.Body = n.Field("value")
	w.Within(d)
	d.Type = w.Type(n.Field("type"))
	w.Expr(d.Body)
	w.Leave()
	return 0
}
