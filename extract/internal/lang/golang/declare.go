package golang

import (
	"unicode"
	"unicode/utf8"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

func define(w *Walker, kind facts.Kind, name, decl Node) *Def {
	d := w.Define(kind, name, decl)
	if first, _ := utf8.DecodeRuneInString(d.Name); !unicode.IsUpper(first) {
		d.Visibility = facts.Package
	}
	if d.Name == "_" || d.Name == "init" && kind == facts.Function {
		d.Visibility = facts.FileOnly
	}
	return d
}

func function(w *Walker, n Node) ID {
	kind, receiver := facts.Function, n.Field("receiver").Child(0)
	if receiver.Ok() {
		kind = facts.Method
	}
	d := define(w, kind, n.Field("name"), n)
	d.Body = n.Field("body")
	if n.Is("method_elem") {
		d.Flags |= facts.Abstract
	}
	w.Enter(d)
	if receiver.Ok() {
		d.For = receiverType(w, receiver.Field("type"))
		d.Owner = w.HeadName(d.For)
		w.Local(receiver.Field("name"), 0, w.Add(facts.Expr{Op: facts.Self, N: int32(d.ID)}))
	}
	d.TypeParams = typeParams(w, n.Field("type_parameters"))
	parameters(w, n.Field("parameters"), func(name Node, typ ID, flags facts.ParamFlags) {
		d.Params = append(d.Params, facts.Param{Name: name.Text(), Type: typ, Flags: flags})
	})
	w.Result(result(w, n.Field("result")))
	w.Walk(d.Body) // the body shares the parameters' scope
	w.Leave()
	return 0
}

// receiverType walks a receiver's type, whose type arguments declare parameters.
func receiverType(w *Walker, n Node) ID {
	for n.Is("pointer_type", "parenthesized_type") {
		n = n.Child(0)
	}
	for arg := range n.Field("type_arguments").Children() {
		w.TypeParam(arg)
	}
	return w.Type(n)
}

func typeParams(w *Walker, list Node) (params []ID) {
	for declaration := range list.Children() {
		bound := w.Type(declaration.Field("type"))
		for name := range declaration.Fields("name") {
			params = append(params, w.TypeParam(name))
			w.Bound(params[len(params)-1], bound)
		}
	}
	return params
}

// parameters binds a list's names, from its end on, and reports each parameter.
func parameters(w *Walker, list Node, each func(name Node, typ ID, flags facts.ParamFlags)) {
	// Of ten or more names that share a type, the grammar takes the first ones for types.
	var misread []Node
	named := list.Last().Field("name").Ok()
	for declaration := range list.Children() {
		if named && !declaration.Field("name").Ok() {
			misread = append(misread, declaration)
			continue
		}
		typ, flags := w.Type(declaration.Field("type")), facts.ParamFlags(0)
		local := typ
		if declaration.Is("variadic_parameter_declaration") {
			local, flags = w.Builtin("$slice", typ), facts.Variadic
		}
		declare := func(name Node) {
			w.LocalFrom(name.Text(), list.End(), local, 0)
			each(name, typ, flags)
		}
		for _, name := range misread {
			declare(name)
		}
		misread = nil
		for name := range declaration.Fields("name") {
			declare(name)
		}
		if !declaration.Field("name").Ok() {
			each(Node{}, typ, flags)
		}
	}
}

func parameterTypes(w *Walker, list Node) (types []ID) {
	parameters(w, list, func(_ Node, typ ID, _ facts.ParamFlags) { types = append(types, typ) })
	return types
}

func result(w *Walker, n Node) ID {
	if !n.Is("parameter_list") {
		return w.Type(n)
	}
	types := parameterTypes(w, n)
	if len(types) == 1 {
		return types[0]
	}
	return w.List(facts.Tuple, 0, types...)
}

func functionType(w *Walker, n Node) ID {
	w.Push()
	params := parameterTypes(w, n.Field("parameters"))
	id := w.List(facts.FuncType, result(w, n.Field("result")), params...)
	w.Pop()
	return id
}

func literalFunction(w *Walker, n Node) ID {
	l := w.BeginLambda(n)
	for _, typ := range parameterTypes(w, n.Field("parameters")) {
		l.Param(typ)
	}
	l.Result = result(w, n.Field("result"))
	w.Walk(n.Field("body"))
	return l.End()
}

func typeSpec(w *Walker, n Node) ID {
	typ := n.Field("type")
	d := define(w, kindOf(typ), n.Field("name"), n)
	if d.Lead = keyword(n); d.Kind != facts.TypeAlias {
		d.Body = typ.Find("{", "field_declaration_list")
		d.Signature = "type " + w.Source()[n.Start():typ.Start()] + d.Kind.String()
	} else {
		d.Signature = Signature("type " + n.Text())
	}
	w.Enter(d)
	d.TypeParams = typeParams(w, n.Field("type_parameters"))
	switch {
	case d.Kind != facts.TypeAlias:
		members(w, d, typ)
	case n.Is("type_alias"):
		d.Type = w.Type(typ)
	default: // a new type, with the fields and elements of the old
		d.Bases = []ID{w.Type(typ)}
	}
	w.Leave()
	return 0
}

// keyword returns the declaration around a spec, if the spec is all of it.
func keyword(spec Node) Node {
	if declaration := spec.Parent(); declaration.Start() < spec.Start() && spec.Start()-declaration.Start() <= uint32(len("const ")) && !declaration.Has("(") {
		return declaration
	}
	return Node{}
}

func kindOf(typ Node) facts.Kind {
	switch typ.Type() {
	case "struct_type":
		return facts.Struct
	case "interface_type":
		return facts.Interface
	}
	return facts.TypeAlias
}

func members(w *Walker, d *Def, typ Node) {
	w.Members()
	for child := range typ.Children() {
		if child.Is("type_elem") && child.Count() == 1 {
			w.Base(d, child.Child(0), facts.RefExtends)
		} else {
			w.Expr(child)
		}
	}
}

func anonymousType(w *Walker, n Node) ID {
	if !n.Child(0).Child(0).Ok() && n.Is("struct_type") || !n.Child(0).Ok() {
		return w.Builtin("any")
	}
	d := w.Define(kindOf(n), Node{}, n)
	w.Enter(d)
	members(w, d, n)
	w.Leave()
	return w.Ref(d)
}

func field(w *Walker, n Node) ID {
	owner, typ := w.Owner(), n.Field("type")
	if owner == nil {
		return w.Walk(n)
	}
	if !n.Field("name").Ok() { // embedded: a base, and a field named after it
		w.Base(owner, typ, facts.RefExtends)
		name := typ
		if name.Is("generic_type") {
			name = name.Field("type")
		}
		if d := define(w, facts.Field, name.Field("name").Or(name), n); len(owner.Bases) > 0 {
			d.Type = owner.Bases[len(owner.Bases)-1]
		}
		return 0
	}
	var first *Def
	for name := range n.Fields("name") {
		d := define(w, facts.Field, name, n)
		if first == nil {
			first = d
			w.Within(d)
			d.Type = w.Type(typ)
			w.Leave()
		}
		d.Type = first.Type
	}
	return 0
}

func constants(w *Walker, n Node) ID {
	var last ID
	for child := range n.Children() {
		last = spec(w, child, facts.Constant, last)
	}
	return 0
}

// spec declares the names of a var or const, and returns a value like theirs.
// A constant with no value repeats the one before.
func spec(w *Walker, n Node, kind facts.Kind, before ID) ID {
	var names []Node
	var defs []*Def
	for name := range n.Fields("name") {
		if names = append(names, name); !w.InFunction() {
			d := define(w, kind, name, n)
			d.Lead, defs = keyword(n), append(defs, d)
		}
	}
	if len(defs) > 0 {
		w.Within(defs[0])
		defer w.Leave()
	}
	typ := w.Type(n.Field("type"))
	got := values(w, n.Field("value"), len(names), w.Of(facts.Instance, typ), nil)
	for i, name := range names {
		if typ != 0 {
			got[i] = 0
		} else if !n.Field("value").Ok() {
			got[i] = before
		}
		if len(defs) > 0 {
			defs[i].Type, defs[i].Init = typ, got[i]
		} else {
			w.LocalFrom(name.Text(), n.End(), typ, got[i])
		}
	}
	if typ != 0 || len(got) == 0 {
		return w.Of(facts.Instance, typ)
	}
	return got[0]
}
