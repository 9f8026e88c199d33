package ruby

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

func class(w *Walker, n Node) ID {
	kind := facts.Class
	if n.Is("module") {
		kind = facts.Module
	}
	open(w, kind, n.Field("name"), n, n.Field("superclass").Child(0), n.Field("body"))
	return 0
}

// open defines a class or module. Any file may open it again, so its body is an
// extension of it, whose members are found wherever they are written.
func open(w *Walker, kind facts.Kind, name, n, superclass, body Node) {
	var outer ID
	if name.Is("scope_resolution") {
		outer, name = w.Expr(name.Field("scope")), name.Field("name")
	}
	d := w.Define(kind, name, n)
	d.Flags, d.Body, d.For, d.Owner = facts.Open, body, outer, w.HeadName(outer)
	w.Within(d)
	base := w.Mark(w.Expr(superclass), facts.RefExtends)
	extension := w.Define(facts.Extension, Node{}, n)
	if extension.For = w.Ref(d); superclass.Ok() {
		extension.Bases = append([]ID{base}, libraryAncestors(w, superclass)...)
	}
	w.Enter(extension)
	w.Members()
	within(w, context{static: true}, body)
	w.Leave()
	w.Leave()
}

func member(w *Walker, name string, at, n Node) *Def {
	c := contextOf(w)
	if owner := w.SelfType(); owner != nil && !w.InTypeBody() { // def inside a block or a method
		w.Reenter(owner)
		defer w.Leave()
	}
	d := w.DefineAt(facts.Function, name, at.Start(), n)
	if d.Visibility = c.visibility; c.singleton || n.Is("singleton_method") && !c.object {
		d.Flags |= facts.Static
	}
	if c.either {
		d.Flags |= facts.EitherSide
	}
	return d
}

var modifiers = []string{"public", "protected", "private", "module_function", "private_class_method"}

func method(w *Walker, n Node) ID {
	d := member(w, n.Field("name").Text(), n.Field("name"), n)
	if d.Body = n.Field("body"); d.Name == "initialize" {
		d.Flags |= facts.Constructor
	}
	if macro := n.Parent().Parent().Field("method").Text(); n.Parent().Is("argument_list") && !slices.Contains(modifiers, macro) {
		d.Annotations = append(d.Annotations, macro) // as in "memoize def total"
	}
	w.Enter(d)
	if owner := w.SelfType(); owner != nil && owner.Container != facts.NoDef && d.Visibility == facts.Public && !d.Is(facts.Static) {
		if class := w.Defs()[owner.Container].Name; strings.HasSuffix(class, "Controller") || strings.HasSuffix(class, "Mailer") {
			w.Imply(n.Field("name")) // an action is also the name of its view
		}
	}
	doc := commentOn(w, n)
	for param := range n.Field("parameters").Children() {
		name := param.Field("name").Or(param)
		flags, ok := map[string]facts.ParamFlags{
			"identifier": 0, "destructured_parameter": 0, "optional_parameter": facts.Default, "splat_parameter": facts.Variadic,
			"forward_parameter": facts.Variadic, "keyword_parameter": facts.NamedOnly, "hash_splat_parameter": facts.Keywords,
		}[param.Type()]
		if param.Field("value").Ok() {
			flags |= facts.Default
		}
		value := within(w, context{static: d.Is(facts.Static)}, param.Field("value"))
		if flags&(facts.Variadic|facts.Keywords) == 0 {
			value = w.Either(doc.param(name.Text(), len(d.Params)), value)
		}
		if local := w.Local(name, 0, value); ok {
			d.Params = append(d.Params, facts.Param{Name: name.Text(), Flags: flags})
			w.Parameter(d, local)
		}
	}
	w.Returns(within(w, context{static: d.Is(facts.Static), described: contextOf(w).described}, d.Body))
	w.Leave()
	d.Init = w.Either(d.Init, doc.result())
	return 0
}

func symbol(n Node) string { return strings.TrimPrefix(Unquote(n), ":") }

func alias(w *Walker, name, original, n Node) ID {
	d := member(w, symbol(name), name, n)
	d.Flags |= facts.Wrapped
	w.Within(d)
	target := w.MemberAt(w.Self(0), symbol(original), original.Start())
	d.Init = w.List(facts.Call, w.Flag(target, facts.AsCallee))
	w.Leave()
	return 0
}

// asBase returns a mixin's path as it is resolved when the class has only its earlier bases. The path as written
// would ask for all its ancestors, and an answer that met that cycle is found again for each file.
func asBase(w *Walker, path ID, offset uint32, earlier []ID) ID {
	const most = 8 // of the latest, and as many of the first, where the superclass is
	switch e := *w.At(path); e.Op {
	case facts.Name:
		if len(earlier) > 2*most {
			earlier = slices.Concat(earlier[:most], earlier[len(earlier)-most:])
		}
		bases, name := w.List(facts.Tuple, 0, earlier...), w.Lookup(w.HeadName(path), offset)
		w.At(name).Y = bases
		return w.Flag(name, e.Flags|facts.AsMixin)
	case facts.Member, facts.Call:
		e.X, e.Flags = asBase(w, e.X, offset, earlier), e.Flags|facts.AsMixin
		return w.Add(e)
	}
	return path
}

// directive handles a call in a class's body that defines or changes members, and reports whether it is one.
func directive(w *Walker, n Node, name string, args Node) bool {
	c, owner := contextOf(w), w.Owner()
	switch name {
	case "include", "prepend", "extend":
		for arg := range args.Children() {
			if arg.Is("self") {
				c.either = true
				continue
			}
			mixin := asBase(w, w.Mark(w.Expr(arg), facts.RefExtends), arg.Start(), owner.Bases)
			if name == "extend" {
				mixin = w.Of(facts.TypeOf, mixin)
			}
			owner.Bases = slices.Insert(owner.Bases, 0, mixin)
		}
	case "attr_reader", "attr_writer", "attr_accessor":
		for arg := range args.Children() {
			if !arg.Is("simple_symbol", "string") {
				w.Expr(arg)
				continue
			}
			if name != "attr_writer" {
				member(w, symbol(arg), arg, arg).Init = w.Either(w.Via(w.Self(0), "@"+symbol(arg)), commentOn(w, n).result())
			}
			if name != "attr_reader" {
				member(w, symbol(arg)+"=", arg, arg).Flags |= facts.Wrapped
			}
		}
	case "alias_method":
		if !args.Child(0).Is("simple_symbol", "string") {
			return false
		}
		alias(w, args.Child(0), args.Child(1), n)
	case "public", "protected", "private", "module_function":
		outer := *c
		c.visibility = map[string]facts.Visibility{"protected": facts.Protected, "private": facts.Private}[name]
		if c.either = name == "module_function" || c.either; args.Ok() {
			w.Walk(args)
			modify(w, args, *c)
			*c = outer
		}
	default:
		return false
	}
	return true
}

// modify applies a visibility, or module_function, to the methods that symbols name.
func modify(w *Walker, args Node, c context) {
	const nearby = 500
	defs := w.Defs()
	for arg := range args.Children() {
		for _, d := range defs[max(0, len(defs)-nearby):] {
			if arg.Is("simple_symbol") && d.Scope == w.Scope() && d.Name == symbol(arg) {
				if d.Visibility = c.visibility; c.either {
					d.Flags |= facts.EitherSide
				}
			}
		}
	}
}

func assignment(w *Walker, n Node) ID {
	left, right := n.Field("left"), n.Field("right")
	if !left.Is("constant") {
		if n.Is("operator_assignment") && left.Is("call") { // it reads, and then writes
			return update(w, left, right)
		} else if n.Is("operator_assignment") && !n.Has("||=") {
			return w.Walk(n)
		}
		value := w.Expr(right)
		assign(w, left, n, value)
		return value
	}
	if maker := right.Field("receiver").Text() + "." + right.Field("method").Text(); maker == "Struct.new" || maker == "Data.define" || maker == "Class.new" {
		superclass := right.Field("receiver")
		if maker == "Class.new" {
			superclass = right.Field("arguments").Child(0)
		}
		open(w, facts.Class, left, n, superclass, right.Field("block").Field("body"))
		return 0
	}
	d := w.Define(facts.Constant, left, n)
	w.Within(d)
	d.Body, d.Init = right, w.Expr(right)
	w.Leave()
	return d.Init
}

// update is "a.b += value", which calls both b and b=.
func update(w *Walker, target, right Node) ID {
	receiver, name := w.Expr(target.Field("receiver")), target.Field("method")
	old, value := w.Call(w.Member(receiver, name), Node{}), w.Expr(right)
	a := w.Begin(facts.Call, w.MemberAt(receiver, name.Text()+"=", name.Start()))
	a.Value(value)
	a.End()
	return w.Either(old, value)
}

// assign gives a target a value, as of the end of the node by.
func assign(w *Walker, target, by Node, value ID) {
	switch target.Type() {
	case "identifier":
		if w.Assign(target.Text(), by.End(), value) == 0 {
			w.FunctionLocal(target.Text(), by.End(), 0, value)
		}
	case "instance_variable", "class_variable":
		if owner := w.SelfType(); owner != nil {
			d, _ := w.DefineOnce(owner, facts.Field, target, by)
			d.Flags, d.Visibility, d.Init = facts.Assigned|facts.EitherSide, facts.Private, w.Union(d.Init, value)
		}
	case "call":
		name := target.Field("method")
		a := w.Begin(facts.Call, w.MemberAt(w.Expr(target.Field("receiver")), name.Text()+"=", name.Start()))
		a.Value(value)
		a.End()
	case "left_assignment_list", "destructured_left_assignment", "rest_assignment":
		if w.Descend(target) {
			for part := range target.Children() {
				assign(w, part, by, 0)
			}
			w.Ascend()
		}
	default:
		w.Expr(target)
	}
}
