package rust

import (
	"slices"
	"strconv"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// attributes returns the attributes before an item, without their brackets, and the first of them.
func attributes(n Node) (all []string, first Node) {
	for before := n.Prev(); before.Is("attribute_item") && len(all) < 32; before = before.Prev() {
		all, first = append(all, before.Child(0).Text()), before
	}
	slices.Reverse(all)
	return all, first
}

// flagsOf gives what an item's attributes say of it.
func flagsOf(attributes []string) (flags facts.DefFlags) {
	for _, attribute := range attributes {
		name, args, _ := strings.Cut(attribute, "(")
		switch {
		case name == "test" || name == "bench" || strings.HasSuffix(name, "::test") || attribute == "cfg(test)" || strings.HasPrefix(attribute, "cfg(all(test"):
			flags |= facts.Test
		case name == "cfg" && !enabled(strings.ReplaceAll(args, " ", "")):
			flags |= facts.Conditional
		case name == "derive" && slices.ContainsFunc(strings.FieldsFunc(args, func(r rune) bool { return r < 'A' }), func(derived string) bool {
			return !strings.Contains(" Debug Clone Copy PartialEq Eq PartialOrd Ord Hash Default Serialize Deserialize serde ", " "+derived+" ")
		}):
			flags |= facts.Dynamic
		}
	}
	return flags
}

// enabled decides a cfg for 64-bit Linux with every feature on, the same on every machine.
func enabled(cfg string) bool {
	value, _ := evaluate(cfg, 0)
	return value
}

func evaluate(cfg string, depth int) (value bool, rest string) {
	end := strings.IndexAny(cfg, "(),")
	if end < 0 || depth > 16 {
		return true, ""
	}
	word, rest := cfg[:end], cfg[end:]
	if rest[0] != '(' {
		return strings.HasPrefix(word, "feature=") || strings.Contains(` unix test debug_assertions target_os="linux" target_family="unix" `+
			`target_arch="x86_64" target_pointer_width="64" target_endian="little" `, " "+word+" "), rest
	}
	value = word != "any"
	for len(rest) > 1 && rest[0] != ')' && rest[1] != ')' {
		var part bool
		if part, rest = evaluate(rest[1:], depth+1); word == "any" {
			value = value || part
		} else {
			value = value && part
		}
	}
	return value != (word == "not"), strings.TrimPrefix(strings.TrimPrefix(rest, ","), ")")
}

func define(w *Walker, kind facts.Kind, name, n Node) *Def {
	owner, around := w.Owner(), w.Current()
	d := w.Define(kind, name, n)
	d.Annotations, d.Lead = attributes(n)
	d.Flags |= flagsOf(d.Annotations)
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
	for _, attribute := range d.Annotations {
		if args, ok := strings.CutPrefix(attribute, "proc_macro_derive("); ok {
			name, _, _ := strings.Cut(strings.TrimSuffix(args, ")"), ",")
			w.Alias(strings.TrimSpace(name), w.Ref(d), n, facts.ExportOnly)
		}
	}
}

func function(w *Walker, n Node) ID {
	d := define(w, facts.Function, n.Field("name"), n)
	if !d.Body.Ok() && d.Kind == facts.Method {
		d.Flags |= facts.Abstract
	}
	if n.Find("function_modifiers").Has("async") && len(d.Annotations) == 0 { // #[tokio::main] makes it block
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
	w.Leave()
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
	d := define(w, facts.Extension, name, n)
	d.Visibility = facts.Public
	w.Enter(d)
	generics(w, d, n)
	if d.For = w.Type(typ); d.For == 0 {
		d.For = w.Builtin("$tuple")
	}
	w.Base(d, n.Field("trait"), facts.RefImplements)
	w.Members()
	w.Walk(d.Body)
	w.Leave()
	return 0
}

func typeAlias(w *Walker, n Node) ID {
	d := define(w, facts.TypeAlias, n.Field("name"), n)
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
