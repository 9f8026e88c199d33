package python

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// decorators gives the effect of the decorators that leave a definition's
// parameters as they are. Any other may change them.
var decorators = map[string]facts.DefFlags{
	"staticmethod": facts.Static, "classmethod": facts.Static, "overload": facts.Prototype, "override": facts.Override,
	"abstractmethod": facts.Abstract, "property": facts.Property, "cached_property": facts.Property, "setter": facts.Property,
	"getter": facts.Property, "deleter": facts.Property, "abstractproperty": facts.Property, "classproperty": facts.Property,
	"final": 0, "cache": 0, "lru_cache": 0, "contextmanager": 0, "asynccontextmanager": 0, "total_ordering": 0,
	"runtime_checkable": 0, "unique": 0,
}

func visibility(name string) facts.Visibility {
	if strings.HasPrefix(name, "_") && !strings.HasSuffix(name, "__") {
		return facts.Private
	}
	return facts.Public
}

func definition(w *Walker, outer Node) ID {
	n, kind := outer.Field("definition").Or(outer), facts.Function
	if n.Is("class_definition") {
		kind = facts.Class
	}
	d := w.Define(kind, n.Field("name"), n)
	d.Lead, d.Body, d.Visibility, d.Flags = outer, n.Field("body"), visibility(d.Name), d.Flags|contextOf(w).defs
	if text := d.Body.Child(0).Child(0); text.Is("string") && d.Body.Child(0).Is("expression_statement") {
		d.Doc = Docstring(text.Find("string_content").Text())
	}
	w.Within(d)
	for decorator := range outer.Children() {
		if decorator.Is("decorator") {
			id := w.Walk(decorator)
			w.Annotate(d, decorator)
			if decorator.Child(0).Field("object").Text() == d.Name { // @name.setter is of the property, not of its value
				w.Mark(id, facts.RefMaybe)
			}
			if w.At(id).Op == facts.Call {
				id = w.At(id).X
			}
			flags, known := decorators[w.HeadName(id)]
			if !known {
				flags = facts.Wrapped
			}
			d.Flags, d.Annotations = d.Flags|flags, append(d.Annotations, w.HeadName(id))
		}
	}
	w.Leave()
	if kind == facts.Class {
		class(w, d, n)
	} else {
		function(w, d, n)
	}
	return 0
}

func typeParams(w *Walker, d *Def, list Node) {
	for param := range list.Children() {
		if param.Role() == "default" {
			w.Type(param)
			continue
		}
		name := param.Child(0)
		for name.Child(0).Ok() {
			name = name.Child(0)
		}
		d.TypeParams = append(d.TypeParams, w.TypeParam(name))
		if param.Child(0).Is("constrained_type") {
			w.Bound(d.TypeParams[len(d.TypeParams)-1], w.Type(param.Child(0).Last()))
		}
	}
}

// isOtherProtocol reports whether a base of that name is an ordinary class, as asyncio's and Twisted's are.
func isOtherProtocol(w *Walker, base Node) bool {
	from := base.Field("object").Text()
	if imp := w.Imported(cmp.Or(from, "Protocol")); imp != nil {
		from = imp.Specifier + " " + imp.Name
	}
	return !base.Is("subscript") && from != "" && !strings.Contains(from, "typing") && !strings.Contains(from, "compat")
}

func class(w *Walker, d *Def, n Node) {
	w.Enter(d)
	typeParams(w, d, n.Field("type_parameters"))
	var implied []ID
	for base := range n.Field("superclasses").Children() {
		if base.Is("keyword_argument") {
			if w.Expr(base); strings.HasSuffix(base.Text(), "ABCMeta") {
				d.Flags |= facts.Abstract
			} else if base.Field("name").Text() == "metaclass" {
				d.Flags |= facts.Dynamic
			}
			continue
		}
		id := w.Mark(w.Type(base), facts.RefExtends)
		switch name := w.HeadName(id); {
		case name == "Generic" || name == "Protocol" && !isOtherProtocol(w, base):
			d.TypeParams = append(d.TypeParams, w.Operands(id)...)
		case name == "ABC": // only then are its abstract methods enforced
			d.Flags |= facts.Abstract
		case name == "object":
		default:
			d.Bases = append(d.Bases, id)
			if w.At(id).Op == facts.Apply {
				implied = append(implied, w.Operands(id)...)
			}
		}
	}
	if len(d.TypeParams) == 0 { // class Stack(list[T])
		d.TypeParams = slices.DeleteFunc(implied, func(id ID) bool {
			name := w.HeadName(id)
			known := w.Defined(name)
			return w.At(id).Op != facts.Name || (known == nil || w.At(known.Init).Op != facts.TypeParam) && len(strings.TrimLeft(name, "_")) > 2
		})
	}
	w.Members()
	c := contextOf(w)
	outer := *c
	*c = context{imports: c.imports}
	w.Walk(d.Body)
	*c = outer
	record(w, d)
	if len(d.Bases) == 1 && w.HeadName(d.Bases[0]) == "NamedTuple" { // its fields are also its items
		i := 0
		for _, field := range w.Defs()[d.ID+1:] {
			if field.Scope == d.Members && field.Kind == facts.Field {
				w.Alias(strconv.Itoa(i), w.Ref(field), field.Node, 0)
				i++
			}
		}
	}
	w.Leave()
}

func function(w *Walker, d *Def, n Node) {
	c, owner := contextOf(w), w.Owner()
	outer := *c
	if c.defs = 0; n.Has("async") && !slices.Contains(d.Annotations, "asynccontextmanager") {
		d.Flags |= facts.Async
	}
	switch d.Name {
	case "__init__", "__new__":
		d.Flags |= facts.Constructor
	case "__init_subclass__":
		if owner != nil && strings.Contains(d.Body.Text(), "(cls,") { // as setattr(cls, name, method) has
			owner.Flags |= facts.Dynamic
		}
	case "__getattr__", "__getattribute__", "__get__": // a descriptor stands for what it gets
		if owner != nil {
			owner.Flags |= facts.Dynamic
		} else {
			w.File.Flags |= facts.DynamicNames
		}
	}
	w.Enter(d)
	if strings.HasPrefix(d.Name, "test") { // for the fixtures that it gets unasked
		w.Imply(n.Field("name"))
	}
	typeParams(w, d, n.Field("type_parameters"))
	first := owner != nil && !slices.Contains(d.Annotations, "staticmethod")
	var mode facts.ParamFlags
	for param := range n.Field("parameters").Children() {
		name, flags := param, mode
		if !param.Is("identifier", "list_splat_pattern", "dictionary_splat_pattern") {
			name = param.Child(0)
		}
		typ, value := annotation(w, param.Field("type")), w.Expr(param.Field("value"))
		local := typ
		switch {
		case param.Is("keyword_separator"):
			mode = facts.NamedOnly
			continue
		case param.Is("positional_separator"):
			continue
		case name.Is("list_splat_pattern"):
			name, local, flags, mode = name.Child(0), w.Builtin("tuple", typ), facts.Variadic, facts.NamedOnly
		case name.Is("dictionary_splat_pattern"):
			name, local, flags = name.Child(0), w.Builtin("dict", 0, typ), facts.Keywords
		case first:
			flags, local, value = facts.Receiver, 0, w.Self(facts.Late)
			if c.receiver = name.Text(); d.Is(facts.Static) || d.Name == "__new__" || d.Name == "__init_subclass__" {
				d.Flags, value = d.Flags|facts.Static, w.Of(facts.TypeOf, value)
			}
		case param.Field("value").Ok():
			flags |= facts.Default
		}
		if flags == 0 && (strings.HasPrefix(d.Name, "test") || slices.Contains(d.Annotations, "fixture")) {
			w.Imply(name)
		}
		first, d.Params = false, append(d.Params, facts.Param{Name: name.Text(), Type: typ, Flags: flags})
		w.Parameter(d, w.LocalFrom(name.Text(), d.Body.Start(), local, value))
	}
	w.Result(annotation(w, n.Field("return_type")))
	w.Walk(d.Body)
	w.Leave()
	*c = outer
}

func annotation(w *Walker, n Node) ID {
	id := w.Type(n)
	if w.HeadName(id) == "Self" && w.SelfType() != nil {
		return w.Of(facts.TypeOf, w.Self(facts.Late))
	}
	return id
}

func typeAlias(w *Walker, n Node) ID {
	left := n.Field("left").Child(0)
	d := w.Define(facts.TypeAlias, left.Find("identifier").Or(left), n)
	w.Enter(d)
	typeParams(w, d, left.Find("type_parameter"))
	d.Type = w.Type(n.Field("right"))
	w.Leave()
	return 0
}

func assignment(w *Walker, n Node) ID {
	left, right := n.Field("left"), n.Field("right")
	if !left.Is("identifier") || w.InFunction() && !w.InTypeBody() {
		typ := annotation(w, n.Field("type"))
		value := w.Expecting(right, w.Of(facts.Instance, typ))
		if left.Is("pattern_list", "tuple_pattern", "list_pattern") && !left.Has("list_splat_pattern") && left.Has(",") {
			w.Yields(right, value, left.Count())
		}
		if right.Is("dictionary", "list") { // it may be what a template is given, or hold dotted paths
			value = w.Written(right, value)
		}
		bind(w, left, n, typ, value)
		return value
	}
	d := variable(w, left, n)
	d.Body = right
	w.Within(d)
	defer w.Leave()
	typ, callee := annotation(w, n.Field("type")), right.Field("function")
	if w.HeadName(typ) == "TypeAlias" {
		d.Kind, d.Type = facts.TypeAlias, w.Type(right)
		return d.Type
	}
	value := w.Expecting(right, w.Of(facts.Instance, typ))
	switch name := callee.Field("attribute").Or(callee).Text(); {
	case name == "TypeVar":
		value = w.Add(facts.Expr{Op: facts.TypeParam, Name: w.Intern(d.Name)})
		for arg := range right.Field("arguments").Children() {
			if arg.Field("name").Text() == "bound" {
				w.Bound(value, w.Quietly(arg.Field("value")))
			}
		}
	case d.Name == "__all__" && w.Owner() == nil:
		exports(w, right)
	case w.At(typ).Op != facts.Apply && (w.HeadName(typ) == "Final" || w.HeadName(typ) == "ClassVar"):
		typ = 0
	}
	give(w, d, typ, value)
	return value
}

// exports records the names in __all__, if they are all plain to see.
func exports(w *Walker, list Node) {
	names := []string{}
	for item := range list.Children() {
		if !item.Is("string") || !list.Is("list", "tuple", "expression_list") {
			w.File.Settings = nil
			return
		}
		names = append(names, item.Find("string_content").Text())
	}
	if len(names) > 0 {
		w.File.Settings = []facts.Setting{{Key: "__all__", Values: names}}
	}
}

func augmented(w *Walker, n Node) ID {
	if n.Field("left").Text() == "__all__" {
		w.File.Settings = nil
	}
	w.Walk(n)
	return 0
}

func variable(w *Walker, name, statement Node) *Def {
	kind, text := facts.Variable, name.Text()
	if w.InTypeBody() {
		kind = facts.Field
	} else if text == strings.ToUpper(text) && text != strings.ToLower(text) {
		kind = facts.Constant
	}
	d, isNew := w.DefineOnce(nil, kind, name, statement)
	if isNew {
		d.Visibility, d.Flags = visibility(text), contextOf(w).defs
		d.Signature = Signature(strings.SplitN(statement.Text(), "\n", 2)[0])
	}
	return d
}

func give(w *Walker, d *Def, typ, value ID) {
	if d.Type == 0 {
		d.Type, d.Init = typ, w.Union(d.Init, value)
	}
}

// bind assigns a value to a target, as of the end of the node by.
func bind(w *Walker, target, by Node, typ, value ID) {
	switch target.Type() {
	case "identifier":
		if w.InFunction() && !w.InTypeBody() {
			w.AssignOrDeclare(target.Text(), by.End(), typ, value)
		} else if target.Text() != "_" {
			give(w, variable(w, target, target.Parent()), typ, value)
		}
	case "attribute":
		object, name := target.Field("object"), target.Field("attribute")
		w.Forget(target.Text(), by.End())
		if owner := w.SelfType(); owner != nil && object.Text() == contextOf(w).receiver {
			d, isNew := w.DefineOnce(owner, facts.Field, name, target.Parent())
			if give(w, d, typ, value); isNew {
				d.Visibility, d.Flags = visibility(d.Name), facts.Assigned
				return
			}
		}
		w.Mark(w.Member(w.Expr(object), name), facts.RefWrite)
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "parenthesized_expression", "list_splat_pattern":
		if !w.Descend(target) {
			return
		}
		i := 0
		for part := range target.Children() {
			if part.Is("list_splat_pattern") {
				value = 0
			}
			bind(w, part, by, 0, w.Nth(facts.Item, value, i))
			i++
		}
		w.Ascend()
	default:
		w.Expr(target)
	}
}

// isPrivate goes by the convention of one underscore. A decorator may call the function with anything.
func isPrivate(_ *Walker, d *Def) bool {
	return strings.HasPrefix(d.Name, "_") && !strings.HasSuffix(d.Name, "__") && !d.Is(facts.Wrapped)
}
