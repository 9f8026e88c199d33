package c

import (
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// A declarator is what one name's declaration adds to its type. Pointers and
// arrays are left out, since they change no member's name.
type declarator struct {
	name, value Node
	function    Node // the function declarator, if the name is a function or points to one
	pointer     bool // it is a pointer, to a function if there is one
	array       bool
}

func unwrap(w *Walker, n Node) (d declarator) {
	for n.Ok() {
		switch strings.TrimPrefix(n.Type(), "abstract_") {
		case "init_declarator":
			d.value = n.Field("value")
		case "function_declarator":
			d.function, d.pointer = n, false
		case "array_declarator":
			w.Value(n.Field("size"))
			d.pointer, d.array = true, true
		case "pointer_declarator", "pointer_type_declarator":
			d.pointer = true
		case "parenthesized_declarator", "reference_declarator", "variadic_declarator":
			n = n.Last()
			continue
		case "attributed_declarator":
			n = n.Child(0)
			continue
		default:
			d.name = n
			return d
		}
		n = n.Field("declarator")
	}
	return d
}

func (d declarator) typeFrom(w *Walker, base ID) ID {
	switch {
	case d.function.Ok():
		for param := range d.function.Field("parameters").Children() {
			w.Type(param.Field("type"))
		}
		return w.List(facts.FuncType, base)
	case d.pointer && w.HeadName(base) == "char" && w.At(base).Op == facts.Builtin:
		return w.Builtin("$text")
	case d.array && isCPP(w) && base != 0: // its elements may have an operator[] of their own
		return w.Builtin("$array", base)
	}
	return base
}

func descriptor(w *Walker, n Node) ID {
	return unwrap(w, n.Field("declarator")).typeFrom(w, typeOf(w, n))
}

// typeOf walks the type of a declaration, with its const.
func typeOf(w *Walker, n Node) ID { return qualify(w, n, w.Type(n.Field("type"))) }

func qualify(w *Walker, n Node, id ID) ID {
	if isCPP(w) && hasKeyword(n, "const") {
		return w.Flag(id, facts.Const)
	}
	return id
}

func hasKeyword(n Node, keyword string) bool {
	for child := range n.All() {
		if child.Role() == "" && child.Text() == keyword {
			return true
		}
	}
	return false
}

// define records a definition of a name that may be qualified, and returns its qualifier.
func define(w *Walker, kind facts.Kind, name, n Node) (d *Def, qualified Node) {
	if name.Is("qualified_identifier") {
		qualified = name
	}
	for name.Is("qualified_identifier", "template_type", "template_function") {
		name = name.Field("name")
	}
	c := contextOf(w)
	if w.InTypeBody() {
		d = w.Define(kind, name, n)
		d.Visibility = c.access
	} else if d = w.Define(kind, name, n); !c.header && (hasKeyword(n, "static") || !isCPP(w) && kind != facts.Function && kind != facts.Variable) {
		d.Visibility = facts.FileOnly
	}
	if name.Is("operator_cast") {
		d.Name, _, _ = strings.Cut(d.Name, "(")
	}
	if c.isInactive(n.Start()) {
		d.Flags |= facts.Conditional
	}
	if isWithin(c.guessed, n.Start()) {
		d.Flags |= facts.Guessed
	}
	return d, qualified
}

func declaration(w *Walker, n Node) ID {
	typeNode := n.Field("type")
	local := w.InBlock() && !n.Is("type_definition")
	var base ID
	walked := false
	walkType := func() ID {
		if !walked {
			base, walked = typeOf(w, n), true
		}
		return base
	}
	if typeNode.Field("body").Ok() || local || !n.Field("declarator").Ok() {
		walkType()
	}
	if record := w.At(base); n.Is("field_declaration") && record.Op == facts.DefRef && !n.Field("declarator").Ok() && !typeNode.Field("name").Ok() && w.Owner() != nil {
		w.Owner().Bases = append(w.Owner().Bases, base) // an anonymous member's fields are its container's
	}
	for child := range n.Fields("declarator") {
		d := unwrap(w, child)
		d.value = d.value.Or(n.Field("default_value")).Or(n.Field("value"))
		declare(w, n, d, local, walkType)
	}
	return 0
}

// declare defines what one declarator of a declaration names. base walks the type, once.
func declare(w *Walker, n Node, d declarator, local bool, base func() ID) {
	switch {
	case !d.name.Ok():
		w.Walk(n.Field("body"))
	case n.Is("type_definition"):
		typedef(w, n, d, base)
	case n.Is("function_definition") && local && !d.function.Ok():
		w.Expr(n.Field("body")) // a macro that heads a block
	case !isCPP(w) && n.Is("field_declaration") && d.function.Ok() && !d.pointer && w.Owner() != nil:
		w.Owner().Flags |= facts.Dynamic // a macro declares the field
	case !local && w.InTypeBody() && isMemberMacro(n, d) && d.name.Text() != w.Owner().Name:
		w.Owner().Flags |= facts.Dynamic
	case n.Is("function_definition") || d.function.Ok() && !d.pointer && !local:
		function(w, n, d, base)
	case local && d.function.Ok() && !d.pointer:
		if isCPP(w) { // T x(a, b) declares an object
			misreadConstruction(w, base(), d.function)
			w.Local(d.name, base(), 0)
		}
	case local:
		declareLocal(w, n, d, base())
	default:
		variable(w, n, d, base)
	}
}

// isMemberMacro reports whether a declaration with no type is a macro that may declare a method, as MOCK_METHOD1(Get, int(int)) does.
func isMemberMacro(n Node, d declarator) bool {
	name := d.name.Text()
	return !n.Is("function_definition") && !n.Field("type").Ok() && d.function.Field("parameters").Count() > 1 && strings.ToUpper(name) == name
}

// misreadConstruction records T x(a, b), in which the grammar sees a function whose parameters have no names.
func misreadConstruction(w *Walker, typ ID, function Node) {
	list := function.Field("parameters")
	isObject := list.Count() > 0
	for param := range list.Children() {
		isObject = isObject && param.Child(0).Is("type_identifier", "qualified_identifier", "template_type") && !param.Has("identifier", "pointer_declarator", "reference_declarator")
	}
	if misreadArguments(w, function); !isObject {
		return
	}
	a := w.Begin(facts.New, typ)
	for param := range list.Children() {
		switch name := param.Child(0); {
		case param.Count() > 1 || name.Is("template_type"):
			a.Value(0)
		case name.Is("type_identifier"):
			a.Value(w.Name(name))
		default:
			a.Value(w.Value(name))
		}
	}
	a.End()
}

// misreadArguments records the calls in T x(f(g())), where the grammar sees parameters of function type.
func misreadArguments(w *Walker, function Node) {
	for param := range function.Field("parameters").Children() {
		callee, list := param.Field("type"), param.Field("declarator")
		if !list.Is("abstract_function_declarator", "parenthesized_declarator") || list.Field("declarator").Ok() {
			continue
		}
		if callee.Is("type_identifier") {
			w.Flag(w.Call(w.Name(callee), Node{}), facts.Inexact)
		} else if callee.Is("qualified_identifier", "template_type") {
			w.Flag(w.Call(w.Value(callee), Node{}), facts.Inexact)
		}
		misreadArguments(w, list)
	}
}

func declareLocal(w *Walker, n Node, d declarator, base ID) {
	typ := d.typeFrom(w, base)
	var value ID
	if d.value.Is("argument_list") {
		w.New(typ, d.value)
	} else {
		value = w.Expecting(d.value, w.Of(facts.Instance, typ))
	}
	if !n.Field("type").Is("placeholder_type_specifier") {
		value = 0
	}
	bindNames(w, n, d.name, typ, value)
}

func bindNames(w *Walker, n, name Node, typ, value ID) {
	if !name.Is("structured_binding_declarator") {
		qualify(w, n, w.Local(name, typ, value))
		return
	}
	for i, member := range [...]string{"first", "second"} {
		w.Local(name.Child(i), 0, w.Via(value, member))
	}
	for i := 2; name.Child(i).Ok() && i < 16; i++ {
		w.Local(name.Child(i), 0, 0)
	}
}

func variable(w *Walker, n Node, d declarator, base func() ID) {
	kind := facts.Variable
	if w.InTypeBody() {
		kind = facts.Field
	}
	def, qualified := define(w, kind, d.name, n)
	if def.Body = d.value; hasKeyword(n, "extern") && !d.value.Ok() {
		def.Flags |= facts.Prototype
	}
	w.Enter(def)
	if def.Type = d.typeFrom(w, base()); qualified.Ok() {
		def.Flags |= facts.Hidden // the class declares it
		w.Extend(def, scopeOf(w, qualified))
		def.For = 0
	}
	if value := w.Expecting(d.value, w.Of(facts.Instance, def.Type)); n.Field("type").Is("placeholder_type_specifier") {
		def.Init = value
	}
	w.Leave()
}

func typedef(w *Walker, n Node, d declarator, base func() ID) {
	def, _ := define(w, facts.TypeAlias, d.name, n)
	if tag := n.Field("type").Field("name"); tag.Text() == def.Name && !d.function.Ok() {
		def.Flags |= facts.Prototype | facts.Dynamic // the struct of that name says more
		return
	}
	w.Within(def)
	if def.Type = d.typeFrom(w, base()); def.Type == 0 {
		def.Type = w.Builtin("int")
	}
	w.Leave()
}

func function(w *Walker, n Node, d declarator, base func() ID) {
	owner, template := w.Owner(), takeTemplate(w)
	def, qualified := define(w, facts.Function, d.name, n)
	def.Lead, def.Body = template, n.Field("body")
	switch {
	case n.Has("pure_virtual_clause") || d.value.Text() == "0":
		def.Flags |= facts.Abstract
	case !n.Is("function_definition"):
		def.Flags |= facts.Prototype
	}
	if def.Offset > 0 && w.Source()[def.Offset-1] == '(' && d.function.Start() == def.Offset { // named by a macro's argument
		def.Visibility = facts.FileOnly
	}
	if hasKeyword(n, "static") && def.Kind == facts.Method {
		def.Flags |= facts.Static
	}
	def.Flags |= qualifiers(n, d.function)
	if !n.Field("type").Ok() && !qualified.Ok() && (owner == nil || owner.Kind == facts.Module) {
		macroFunction(w, def, d.function.Field("parameters"))
		return
	}
	w.Enter(def)
	def.TypeParams = templateParams(w, template)
	result := base()
	if qualified.Ok() {
		def.Kind = facts.Method
		w.Extend(def, scopeOf(w, qualified))
	}
	if def.Kind == facts.Method && !n.Field("type").Ok() && (def.Name == def.Owner || owner != nil && def.Name == owner.Name) {
		def.Flags |= facts.Constructor
	}
	list := d.function.Field("parameters")
	parameters(w, list, func(param facts.Param) { def.Params = append(def.Params, param) })
	if !isCPP(w) && !list.Has("parameter_declaration") || list.Broken() {
		def.Flags |= facts.Wrapped // its parameters are not stated
	}
	if trailing := d.function.Find("trailing_return_type"); trailing.Ok() {
		result = w.Type(trailing.Child(0))
	}
	w.Result(result)
	for item := range n.Find("field_initializer_list").Children() {
		w.Mark(w.Expr(item.Find("template_method", "qualified_identifier")), facts.RefMaybe)
		w.Mark(w.Name(item.Find("field_identifier")), facts.RefMaybe)
		w.Expr(item.Last())
	}
	w.Walk(def.Body)
	if w.Leave(); !n.Field("type").Is("placeholder_type_specifier") {
		def.Init = 0
	}
}

// qualifiers returns what a C++ method's keywords say of it.
func qualifiers(n, declarator Node) (flags facts.DefFlags) {
	if hasKeyword(declarator, "const") {
		flags |= facts.ReadOnly
	}
	if hasKeyword(declarator, "override") {
		flags |= facts.Override
	}
	return flags
}

// macroFunction reads TEST(suite, name) { ... }, which is a macro's doing. Its arguments are its name.
func macroFunction(w *Walker, def *Def, arguments Node) {
	def.Name, def.Visibility = def.Name+Signature(arguments.Text()), facts.FileOnly
	if strings.Contains(def.Name, "TEST") {
		def.Flags |= facts.Test
	}
	w.Enter(def)
	if fixture := arguments.Child(0); def.Is(facts.Test) && isCPP(w) && !strings.HasPrefix(def.Name, "TEST(") {
		w.Extend(w.Define(facts.Extension, Node{}, Node{}), w.Mark(w.Type(fixture.Field("type")), facts.RefMaybe))
	}
	w.Walk(def.Body)
	w.Leave()
}

func parameters(w *Walker, list Node, each func(facts.Param)) {
	for n := range list.All() {
		switch {
		case n.Is("...", "variadic_parameter"):
			each(facts.Param{Flags: facts.Variadic})
		case n.Is("identifier"):
			w.Local(n, 0, 0)
		case n.Named() && n.Text() != "void":
			d := unwrap(w, n.Field("declarator"))
			param := facts.Param{Name: d.name.Text(), Type: d.typeFrom(w, typeOf(w, n))}
			w.Local(d.name, param.Type, 0)
			if w.Value(n.Field("default_value")); n.Is("optional_parameter_declaration") {
				param.Flags = facts.Default
			} else if n.Is("variadic_parameter_declaration") {
				param.Flags = facts.Variadic
			} else if !n.Field("declarator").Ok() && list.Count() == 1 && isUpper([]byte(n.Text())) {
				param.Flags = facts.Default // a macro that may stand for void
			}
			each(param)
		}
	}
}

var recordKinds = map[string]facts.Kind{
	"struct_specifier": facts.Struct, "union_specifier": facts.Struct, "enum_specifier": facts.Enum, "class_specifier": facts.Class,
}

func record(w *Walker, n Node) ID {
	name, body := n.Field("name"), n.Field("body")
	if !body.Ok() {
		if n.Parent().Has(";") && !n.Parent().Field("declarator").Ok() || n.Parent().Is("translation_unit") {
			return 0 // only declared
		}
		return w.Type(name)
	}
	c, template := contextOf(w), takeTemplate(w)
	var d *Def
	var qualified Node
	declare := func() { d, qualified = define(w, recordKinds[n.Type()], name, n) }
	// C has no nested names: what a struct's body declares is the file's.
	if !isCPP(w) && !w.InFunction() && w.InTypeBody() {
		w.AtTop(declare)
	} else {
		declare()
	}
	if d.Lead, d.Body = template, body; name.Is("template_type") {
		d.Flags |= facts.Conditional // a specialisation yields to the template
	}
	if d.Kind == facts.Enum && !n.Has("class", "struct") {
		w.Within(d)
		w.Walk(body)
		w.Leave()
		return w.Ref(d)
	}
	w.Enter(d)
	if d.TypeParams = templateParams(w, template); qualified.Ok() { // class Outer::Inner {
		d.For = scopeOf(w, qualified)
		d.Owner = w.HeadName(d.For)
		w.Extend(w.Define(facts.Extension, Node{}, Node{}), d.For)
		w.SetSelf(d)
	}
	for base := range n.Find("base_class_clause").Children() {
		if !base.Is("access_specifier", "attribute_declaration") {
			w.Base(d, base, facts.RefExtends)
		}
	}
	outer := c.access
	if c.access = facts.Public; d.Kind == facts.Class {
		c.access = facts.Private
	}
	w.Members()
	w.Walk(body)
	w.Leave()
	c.access = outer
	return w.Ref(d)
}

func enumerator(w *Walker, n Node) ID {
	var d *Def
	declare := func() { d, _ = define(w, facts.Constant, n.Field("name"), n) }
	if !isCPP(w) && !w.InFunction() {
		w.AtTop(declare)
	} else {
		declare()
	}
	if around := w.Current(); around != nil && isCPP(w) {
		d.Type = w.Ref(around)
	}
	w.Within(d)
	w.Value(n.Field("value"))
	w.Leave()
	return 0
}
