package ruby

import (
	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// spec handles the calls by which RSpec makes classes and methods, and reports whether the call is one.
func spec(w *Walker, n Node) bool {
	receiver, code, args := n.Field("receiver"), n.Field("block"), n.Field("arguments")
	if !code.Ok() || receiver.Ok() && receiver.Text() != "RSpec" {
		return false
	}
	outer := w.Owner()
	inGroup := outer != nil && outer.Kind == facts.Class && outer.Name == ""
	switch name := n.Field("method").Text(); {
	case name == "describe" && w.SelfType() == nil && !w.InFunction(), inGroup && (name == "describe" || name == "context"):
		group(w, n, outer)
	case inGroup && (name == "let" || name == "let!" || name == "subject"):
		if args.Ok() {
			name = symbol(args.Child(0))
		}
		d := member(w, name, n, n)
		d.Flags |= facts.Hidden
		w.Enter(d)
		w.Returns(within(w, context{described: contextOf(w).described}, code.Field("body")))
		w.Leave()
	default:
		return false
	}
	return true
}

// group defines an example group: a class with no name, which extends the group around it.
func group(w *Walker, n Node, outer *Def) {
	inner := context{static: true, described: contextOf(w).described}
	for arg := range n.Field("arguments").Children() {
		if value := w.Expr(arg); arg.Is("constant", "scope_resolution") {
			inner.described = value
		}
	}
	d := w.Define(facts.Class, Node{}, n)
	if outer != nil {
		d.Bases = []ID{w.Ref(outer)}
	}
	w.Enter(d)
	w.Members()
	within(w, inner, n.Field("block").Field("body"))
	w.Leave()
}
