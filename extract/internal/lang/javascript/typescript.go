package javascript

import (
	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

func typeHandlers() Handlers {
	return Handlers{
		"function_signature":                         functionDeclaration,
		"abstract_class_declaration":                 class,
		"method_signature abstract_method_signature": method,
		"public_field_definition property_signature": field,
		"interface_declaration":                      interfaceDeclaration,
		"type_alias_declaration":                     typeAlias,
		"enum_declaration":                           enum,
		"internal_module module":                     namespace,
		"ambient_declaration":                        ambient,
		"call_signature construct_signature":         callSignature,
		"index_signature":                            indexSignature,
		"import_alias": func(w *Walker, n Node) ID {
			w.Alias(n.Child(0).Text(), w.Expr(n.Last()), n, 0).Visibility = facts.FileOnly
			return 0
		},

		"as_expression": func(w *Walker, n Node) ID {
			if n.Has("const") {
				return w.Forward(n, n.Child(0))
			}
			return cast(w, n.Child(1), n.Child(0))
		},
		"satisfies_expression": func(w *Walker, n Node) ID {
			return w.Expecting(n.Child(0), w.Of(facts.Instance, w.Type(n.Child(1))))
		},
		"non_null_expression":      nonNull,
		"instantiation_expression": Inner,

		"type_identifier":        TypeName,
		"predefined_type":        predefined,
		"nested_identifier":      Member("object", "property"),
		"nested_type_identifier": Member("module", "name"),
		"generic_type":           func(w *Walker, n Node) ID { return w.Apply(w.Expr(n.Field("name")), n.Field("type_arguments")) },
		"array_type":             func(w *Walker, n Node) ID { return w.Builtin("Array", w.Expr(n.Child(0))) },
		"tuple_type":             Tuple,
		"union_type":             union,
		"intersection_type":      intersection,
		"literal_type":           func(w *Walker, n Node) ID { return w.Of(facts.TypeOf, w.Walk(n)) },
		"this_type":              func(w *Walker, _ Node) ID { return w.Of(facts.TypeOf, w.Self(facts.Late)) },
		"type_query":             func(w *Walker, n Node) ID { return w.Of(facts.TypeOf, w.Value(n.Child(0))) },
		"type_predicate":         func(w *Walker, n Node) ID { return w.Builtin("$guard", w.Type(n.Field("type"))) },
		"asserts":                func(w *Walker, n Node) ID { w.Type(n.Child(0).Field("type")); return 0 },
		"lookup_type":            lookupType,
		"object_type":            func(w *Walker, n Node) ID { return shape(w, w.Define(facts.Interface, Node{}, n), n) },
		"function_type":          Scoped(functionType),
		"constructor_type":       Scoped(func(w *Walker, n Node) ID { return w.Of(facts.TypeOf, w.At(functionType(w, n)).X) }),
		"infer_type":             func(w *Walker, n Node) ID { w.Type(n.Child(1)); return 0 },
		"conditional_type":       Scoped(conditionalType),

		"required_parameter optional_parameter":                                              Only("type"), // a tuple's labelled item
		"type_annotation type_predicate_annotation opting_type_annotation":                   Inner,
		"parenthesized_type readonly_type optional_type constraint default_type":             Inner,
		"adding_type_annotation omitting_type_annotation flow_maybe_type asserts_annotation": Inner,
	}
}

// assertionHandlers has the cast that TSX lacks.
func assertionHandlers() Handlers {
	return Handlers{"type_assertion": func(w *Walker, n Node) ID { return cast(w, n.Child(0).Child(0), n.Last()) }}
}

func cast(w *Walker, typ, value Node) ID {
	if typ.Text() == "const" {
		return w.Expr(value)
	}
	result := w.Of(facts.Instance, w.Type(typ))
	w.Converting(value, result)
	return result
}

// predefined gives any and unknown a type of which nothing is known, so that
// they still count as declared and hide what a variable was given.
func predefined(w *Walker, n Node) ID {
	switch n.Text() {
	case "string", "number", "boolean", "bigint", "symbol":
		return w.Builtin(n.Text())
	case "void", "never":
		return Nil(w, n)
	}
	return w.Opaque()
}

// nonNull has the value of the last operand before it, though the grammar gives it the whole of "a - b!".
func nonNull(w *Walker, n Node) ID {
	operand := n.Child(0)
	if !operand.Is("binary_expression", "unary_expression") {
		return Inner(w, n)
	}
	for ; operand.Is("binary_expression", "unary_expression"); operand = operand.Last() {
		w.Expr(operand.Field("left"))
	}
	return w.Expr(operand)
}

// conditionalType declares what its test infers, however deep in the test that is.
func conditionalType(w *Walker, n Node) ID {
	for part := range n.Field("right").Descendants() {
		if part.Is("infer_type") {
			w.TypeParam(part.Child(0))
		}
	}
	w.Walk(n)
	return 0
}

// union keeps a place for an alternative of which nothing is known, so that "string | keyof T" is not string.
func union(w *Walker, n Node) ID {
	var all ID
	for part := range n.Children() {
		id := w.Expr(part)
		if id == 0 {
			id = w.Opaque()
		}
		all = w.Union(all, id)
	}
	return all
}

// intersection keeps a place for a part of which nothing is known, since that part may have any member.
func intersection(w *Walker, n Node) ID {
	var parts []ID
	for part := range n.Children() {
		parts = append(parts, w.List(facts.FirstOf, 0, w.Expr(part), w.Builtin("$unknown")))
	}
	return w.List(facts.Both, 0, parts...)
}

func lookupType(w *Walker, n Node) ID {
	of, key := w.Of(facts.Instance, w.Expr(n.Child(0))), n.Child(1)
	if w.Expr(key); key.Child(0).Is("string") {
		return w.Of(facts.TypeOf, w.Via(of, Unquote(key)))
	}
	return w.Of(facts.TypeOf, w.Via(of, "$index"))
}

func typeParams(w *Walker, list Node) (params []ID) {
	for n := range list.Children() {
		param := w.TypeParam(n.Field("name"))
		w.Bound(param, w.Type(n.Field("constraint")))
		fallback := w.Type(n.Field("value"))
		w.At(param).Y, params = fallback, append(params, param)
	}
	return params
}

func functionType(w *Walker, n Node) ID {
	typeParams(w, n.Field("type_parameters"))
	var types []ID
	outer := w.SelfType()
	parameters(w, n, func(param facts.Param) ID {
		types = append(types, param.Type)
		return 0
	})
	var receiver ID
	if self := w.SelfType(); self != outer {
		receiver = self.For
	}
	w.SetSelf(outer)
	id := w.List(facts.FuncType, w.Type(n.Field("return_type").Or(n.Field("type"))), types...)
	w.At(id).Y = receiver
	return id
}

// shape walks the members of an interface or an object type.
func shape(w *Walker, d *Def, body Node) ID {
	outer := w.SelfType()
	w.Enter(d)
	w.Members()
	w.SetSelf(outer)
	w.Walk(body)
	w.Leave()
	return w.Ref(d)
}

func interfaceDeclaration(w *Walker, n Node) ID {
	d := define(w, facts.Interface, n.Field("name"), n)
	d.Body, d.Flags = n.Field("body"), d.Flags|facts.Open
	w.Enter(d)
	d.TypeParams = typeParams(w, n.Field("type_parameters"))
	for base := range n.Find("extends_type_clause").Children() {
		w.Interface(d, base, facts.RefExtends)
	}
	w.Members()
	w.Walk(d.Body)
	w.Leave()
	return 0
}

// mergeDeclarations makes one type of a class or an enum and the interfaces and namespaces of its name.
func mergeDeclarations(w *Walker, defs []*Def) {
	if !w.Language().Typed {
		return
	}
	type place struct {
		scope facts.ScopeID
		name  string
	}
	classes, statics := map[place]*Def{}, map[facts.ScopeID]bool{}
	for _, d := range defs {
		if (d.Kind == facts.Class || d.Kind == facts.Enum) && d.Name != "" {
			classes[place{d.Scope, d.Name}] = d
		}
	}
	for _, d := range defs {
		if statics[d.Scope] {
			d.Flags |= facts.Static
		}
		if d.Kind != facts.Interface && d.Kind != facts.Module {
			continue
		}
		if class := classes[place{d.Scope, d.Name}]; class != nil {
			class.Flags, d.Flags = class.Flags|facts.Open, d.Flags|facts.Open
			statics[d.Members] = d.Kind == facts.Module && d.Members != 0
		}
	}
}

func typeAlias(w *Walker, n Node) ID {
	d := define(w, facts.TypeAlias, n.Field("name"), n)
	w.Enter(d)
	d.TypeParams = typeParams(w, n.Field("type_parameters"))
	if value := n.Field("value"); value.Is("object_type") {
		d.Body = value
		w.Members()
		w.Walk(value)
	} else if d.Type = w.Type(value); d.Type == 0 {
		d.Type = w.Opaque()
	}
	w.Leave()
	return 0
}

func callSignature(w *Walker, n Node) ID {
	if owner := w.Owner(); owner != nil { // it has the members of a function too
		owner.Flags |= facts.Dynamic
	}
	d := w.DefineAt(facts.Method, "$call", n.Start(), n)
	d.Flags |= facts.Hidden | facts.Prototype
	body(w, d, n)
	return 0
}

func indexSignature(w *Walker, n Node) ID {
	if owner := w.Owner(); owner != nil {
		owner.Flags |= facts.Dynamic
	}
	d := w.DefineAt(facts.Field, "$index", n.Start(), n)
	d.Flags |= facts.Hidden
	w.Push()
	if clause := n.Find("mapped_type_clause"); clause.Ok() {
		w.TypeParam(clause.Field("name"))
		w.Type(clause.Field("type"))
		w.Type(clause.Field("alias"))
	}
	w.Type(n.Field("index_type"))
	d.Type = w.Type(n.Field("type"))
	w.Pop()
	return 0
}

func enum(w *Walker, n Node) ID {
	d := define(w, facts.Enum, n.Field("name"), n)
	d.Body = n.Field("body")
	w.Enter(d)
	w.Members()
	for item := range d.Body.Children() {
		name := item.Field("name").Or(item)
		w.Expr(item.Field("value"))
		variant := w.DefineAt(facts.Constant, Unquote(name), name.Start(), item)
		variant.Flags |= facts.Static | facts.Variant
		w.Flag(w.Local(name, 0, w.Ref(variant)), facts.Transparent)
	}
	w.Leave()
	return 0
}

func namespace(w *Walker, n Node) ID {
	name := n.Field("name")
	for name.Is("nested_identifier", "member_expression") {
		name = name.Field("object")
	}
	d := define(w, facts.Module, name, n)
	if d.Name, d.Body = Unquote(name), n.Field("body"); name != n.Field("name") { // the B of "namespace A.B" is not defined
		d.Flags |= facts.Dynamic
	}
	if name.Is("string") { // a specifier is no name in scope
		d.Flags |= facts.ExportOnly
	}
	w.Enter(d)
	w.Members()
	if name.Is("string") && contextOf(w).module { // it adds to that module, whose names it sees
		w.Import(facts.Import{Specifier: d.Name, Flags: facts.Wildcard | facts.TypeOnly | facts.Optional}, name)
	}
	first := len(w.Defs())
	w.Walk(d.Body)
	w.Leave()
	for _, added := range w.Defs()[first:] {
		if name.Is("string") && contextOf(w).module && added.Scope == d.Members {
			list(w, "augments", added.Name)
		}
	}
	return 0
}

func ambient(w *Walker, n Node) ID {
	c := contextOf(w)
	outer := c.ambient
	c.ambient = true
	if first := len(w.Defs()); n.Has("global") {
		w.AtTop(func() { w.Walk(n.Find("statement_block")) })
		for _, d := range w.Defs()[first:] {
			// The platform or a dependency may declare more of a namespace or an interface.
			if d.Scope == 0 && d.Kind == facts.Module {
				d.Flags |= facts.ExportOnly
				list(w, "assigned", d.Name)
			} else if d.Scope == 0 && d.Name != "" {
				d.Flags |= facts.Dynamic
				list(w, "globals", d.Name)
			}
		}
	} else {
		w.Walk(n)
	}
	c.ambient = outer
	return 0
}
