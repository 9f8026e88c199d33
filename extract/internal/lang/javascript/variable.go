package javascript

import (
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// A binder declares the names in a pattern.
type binder struct {
	w *Walker
	// statement, if present, makes the names definitions of that kind and not locals.
	statement Node
	kind      facts.Kind
	hoisted   bool // by var
	imported  bool // the value is a module or part of one
}

func (b *binder) bind(n Node, typ, value ID) {
	w := b.w
	if n.Is("identifier", "shorthand_property_identifier_pattern") {
		b.name(n, typ, value)
		return
	}
	if !n.Ok() || !w.Descend(n) {
		return
	}
	defer w.Ascend()
	if typ != 0 {
		value = w.Of(facts.Instance, typ)
	}
	switch n.Type() {
	case "object_pattern":
		for part := range n.Children() {
			key := part.Field("key").Or(part.Field("left")).Or(part)
			var member ID
			if key.Is("property_identifier", "shorthand_property_identifier_pattern") && value != 0 {
				member = w.Member(value, key)
				w.At(member).Flags &^= facts.AsType // the parameters of a function type are values too
			} else if key.Is("computed_property_name") {
				w.Walk(key)
			}
			b.bind(part.Field("value").Or(part), 0, member)
		}
	case "array_pattern":
		i := 0
		for part := range n.All() {
			if part.Is(",") {
				i++
			} else if part.Named() {
				b.bind(part, 0, w.Nth(facts.Item, value, i))
			}
		}
	case "assignment_pattern", "object_assignment_pattern":
		b.bind(n.Field("left"), 0, w.Union(value, w.Expr(n.Field("right"))))
	case "rest_pattern":
		b.bind(n.Child(0), 0, 0)
	default:
		w.Expr(n)
	}
}

func (b *binder) name(n Node, typ, value ID) {
	w := b.w
	switch {
	case b.statement.Ok() && b.imported:
		w.Alias(n.Text(), value, n, 0).Visibility = facts.FileOnly
	case b.statement.Ok():
		d := define(w, b.kind, n, b.statement)
		d.Type, d.Init = typ, value
	case b.hoisted:
		b.mark(w.FunctionLocal(n.Text(), n.End(), typ, value))
	default:
		b.mark(w.Local(n, typ, value))
	}
}

func (b *binder) mark(local ID) {
	if b.imported {
		b.w.Flag(local, facts.Transparent)
	}
}

func declaration(w *Walker, n Node) ID {
	b := &binder{w: w, kind: facts.Variable, hoisted: n.Is("variable_declaration")}
	if n.Has("const") {
		b.kind = facts.Constant
	}
	for declarator := range n.Children() {
		name, value := declarator.Field("name"), declarator.Field("value")
		b.imported, b.statement = requireOf(unwrap(value)).Ok(), Node{}
		if !w.InBlock() {
			b.statement = declarator
		}
		if b.statement.Ok() && name.Is("identifier") && strings.HasSuffix(value.Field("left").Text(), "exports") && assigned(value).Is("object") {
			contextOf(w).exports = name.Text()
		}
		if b.statement.Ok() && name.Is("identifier") && !b.imported {
			d := define(w, b.kind, name, declarator)
			if w.File.Language == "svelte" {
				w.RememberAs("let "+d.Name, d)
			}
			if n.Child(0) == declarator {
				d.Lead = n
			}
			w.Within(d)
			d.Type = w.Type(declarator.Field("type"))
			w.Leave()
			initialise(w, d, value)
			continue
		}
		typ := w.Type(declarator.Field("type"))
		b.bind(name, typ, w.Either(w.Expecting(value, w.Of(facts.Instance, typ)), docOf(w, declarator).value("@type", "")))
	}
	return 0
}

func assignment(w *Walker, n Node) ID {
	left, right := n.Field("left"), n.Field("right")
	if n.Has("using") { // the grammar reads this declaration as an assignment
		return w.Local(left, 0, w.Expr(right))
	}
	if commonJS(w, n, left, right) {
		return exportedValue(w, left, right)
	}
	notePrototype(w, left, right)
	if left.Is("member_expression") && assignMember(w, n, left, right) {
		return 0
	}
	if holder := left.Field("object").Text(); holdsGlobals(holder) {
		list(w, "assigned", left.Field("property").Text())
	}
	if left.Is("object_pattern", "array_pattern") {
		return w.Expr(right)
	}
	target := w.Mark(w.Expr(left), facts.RefWrite)
	value := w.Expecting(right, target)
	if left.Is("identifier") {
		w.Assign(left.Text(), n.End(), value)
	} else {
		w.Forget(left.Text(), n.End())
	}
	return value
}

// holdsGlobals reports whether an object's members need no qualifier: in any code, or in Vue's templates.
func holdsGlobals(object string) bool {
	return object == "window" || object == "globalThis" || object == "global" || object == "Vue.prototype" || strings.HasSuffix(object, ".globalProperties")
}

// assignMember handles an assignment that defines a member: to this, to a
// prototype or to a constructor. It reports whether n is one.
func assignMember(w *Walker, n, left, right Node) bool {
	object, name := left.Field("object"), left.Field("property")
	var owner *Def
	flags := facts.Assigned
	switch holder, isPrototype := strings.CutSuffix(strings.TrimPrefix(object.Text(), "module."), ".prototype"); {
	case object.Is("this") && w.Language().Name == "javascript" && !contextOf(w).static:
		owner = w.SelfType()
	case w.InBlock():
	case name.Text() == "prototype" && unwrap(right).Is("object") && w.Defined(holder) != nil:
		owner = w.Defined(holder)
		w.Reenter(owner)
		objectMembers(w, unwrap(right), 0, true)
		w.Leave()
		return true
	case isPrototype:
		owner, flags = w.Defined(holder), 0
	case w.Defined(holder) != nil && w.Defined(holder).Kind == facts.Function:
		owner, flags = w.Defined(holder), facts.Static
	default:
		owner, flags = w.Defined(holder), 0
	}
	if owner == nil || owner.Kind == facts.Extension {
		return false
	}
	kind := facts.Field
	if isFunction(unwrap(right)) {
		kind, flags = facts.Method, flags&^facts.Assigned
	}
	label := name.Text()
	if flags&facts.Static != 0 { // F.cast and F.prototype.cast are two members
		label = "static " + label
	}
	d, isNew := w.DefineOnceAs(label, owner, kind, name, n)
	switch {
	case !isNew:
		w.Mark(w.Expr(left), facts.RefWrite)
		if value := w.Expr(right); d.Kind == facts.Field {
			d.Init = w.Union(d.Init, value)
		}
	case flags == facts.Assigned:
		d.Flags, d.Init = flags, w.Either(w.Expr(right), docOf(w, n).value("@type", ""))
	default:
		d.Flags = flags
		w.Within(d)
		w.SetSelf(owner)
		if initialise(w, d, right); name.Text() == "constructor" && right.Text() == owner.Name { // each subclass has its own
			d.Init = w.Of(facts.TypeOf, w.Self(facts.Late))
		}
		w.Leave()
	}
	return true
}

// object is a literal in the midst of code. Only if it has methods is it worth a type.
func object(w *Walker, n Node) ID {
	like := w.Expected(n)
	outer := n.Parent()
	for outer.Is("ternary_expression") {
		outer = outer.Parent()
	}
	if !outer.Is("as_expression", "type_assertion", "parenthesized_expression") {
		fills(w, n, like)
	}
	for part := range n.Children() {
		if part.Is("method_definition") || like == 0 && isFunction(part.Field("value")) {
			return objectType(w, n, like, false, nil)
		}
	}
	for part := range n.Children() {
		key, value := part.Field("key"), part.Field("value")
		if w.Expr(key); isFunction(value) || value.Is("object") {
			w.Expecting(value, w.Via(like, Unquote(key)))
		} else {
			w.Expr(value.Or(part))
		}
	}
	return 0
}

// fills claims that an object literal has what the type that is expected of it requires.
func fills(w *Walker, n Node, like ID) {
	if op := w.At(like).Op; !w.Language().Typed || op != facts.Instance && op != facts.Expected {
		return
	}
	var keys []string
	complete := true
	for part := range n.Children() {
		if key := part.Field("key").Or(part.Field("name")).Or(part); key.Is("spread_element", "computed_property_name") {
			complete = false
		} else {
			keys = append(keys, Unquote(key))
		}
	}
	w.Fills(n, like, keys, complete)
}

// listedObject is a literal that a module defines or exports. Its members are definitions.
func listedObject(w *Walker, n Node, holder *Def) ID {
	var like ID
	if holder != nil {
		like = w.Of(facts.Instance, holder.Type)
	}
	return objectType(w, n, like, true, holder)
}

func objectType(w *Walker, n Node, like ID, listed bool, holder *Def) ID {
	outer := w.SelfType()
	d := w.Define(facts.Class, Node{}, n)
	if like != 0 { // the type that is expected of it may give its this more members
		d.Flags |= facts.Dynamic
	}
	if holder != nil && holder.Scope == 0 && holder.Is(facts.ExportOnly) {
		w.RememberAs("exports."+holder.Name, d)
	} else if holder != nil && holder.Scope == 0 {
		w.RememberAs(holder.Name, d)
	}
	w.Enter(d)
	w.Members()
	w.SetSelf(outer) // only in a method is this the object
	objectMembers(w, n, like, listed)
	w.Leave()
	return w.Of(facts.Instance, w.Ref(d))
}

// maxListed bounds the plain values that are definitions in one literal, which may be a table of data.
const maxListed = 200

func objectMembers(w *Walker, n Node, like ID, listed bool) {
	owner, count := w.Owner(), 0
	for part := range n.Children() {
		key, value := part.Field("key").Or(part.Field("name")), part.Field("value")
		function := unwrap(value).Or(part)
		switch count++; {
		case part.Is("method_definition") || isFunction(function):
			d := member(w, facts.Method, key, part)
			w.Within(d)
			if !function.Is("arrow_function") {
				w.SetSelf(owner)
			}
			typedBody(w, d, function, castTo(w, value, function, w.Via(like, d.Name)))
			w.Leave()
		case part.Is("shorthand_property_identifier"):
			w.Alias(part.Text(), w.Name(part), part, 0)
		case value.Is("identifier") && !key.Is("computed_property_name"):
			w.Alias(Unquote(key), w.Name(value), part, 0)
		case part.Is("pair") && listed && count <= maxListed:
			initialise(w, member(w, facts.Field, key, part), value)
		case part.Is("spread_element"):
			owner.Bases = append(owner.Bases, w.Of(facts.TypeOf, w.Walk(part)))
		default:
			owner.Flags |= facts.Dynamic
			w.Expr(key)
			w.Expecting(value, w.Via(like, Unquote(key)))
		}
	}
}
