package elixir

import (
	"maps"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// special handles the macros that define and import, and reports whether the call is one.
func special(w *Walker, n Node, name string, args Node) bool {
	c := contextOf(w)
	switch name {
	case "defmodule", "defprotocol", "defimpl":
		defineModule(w, n, name, args)
	case "def", "defp", "defmacro", "defmacrop", "defguard", "defguardp", "defdelegate":
		function(w, n, name, args)
	case "alias", "import", "require", "use":
		directive(w, name, args)
	case "defexception":
		for _, generated := range [...]string{"exception", "message"} {
			d := w.DefineAt(facts.Function, generated, n.Start(), Node{})
			d.Flags, d.Params = facts.Hidden|facts.Conditional, make([]facts.Param, 1)
		}
		return false
	case "if", "unless", "for", "with":
		if d := w.Current(); d != nil && d.Kind.IsCallable() {
			d.Branches++
		}
		return false
	case "quote":
		outer := *c
		c.quoted, c.aliases = true, maps.Clone(c.aliases)
		w.Push()
		w.Expr(args)
		w.Expr(n.Find("do_block"))
		w.Pop()
		*c = outer
	case "test", "property":
		if !n.Has("do_block") || !args.Child(0).Is("string") || c.quoted {
			return false
		}
		d := w.DefineAt(facts.Function, name+" "+Unquote(args.Child(0)), args.Start(), n)
		d.Flags, d.Body = facts.Test, n.Find("do_block")
		w.Enter(d)
		w.Expr(d.Body)
		w.Leave()
	default:
		return false
	}
	return true
}

// option returns the value of a keyword among a call's arguments.
func option(args Node, keyword string) Node {
	for pair := range args.Find("keywords").Children() {
		if strings.TrimRight(pair.Field("key").Text(), ": \n") == keyword {
			return pair.Field("value")
		}
	}
	return Node{}
}

func defineModule(w *Walker, n Node, macro string, args Node) {
	c, name := contextOf(w), args.Child(0)
	full := fullName(w, name)
	switch first, _, _ := strings.Cut(name.Text(), "."); {
	case macro == "defimpl":
		w.Mark(module(w, name), facts.RefImplements)
		full += "." + fullName(w, option(args, "for")) + c.module
	case c.module != "" && name.Is("alias"):
		full, c.aliases[first] = c.module+"."+name.Text(), c.module+"."+first
	}
	outer := *c
	*c = context{module: full, aliases: maps.Clone(c.aliases)}
	var d *Def
	w.AtTop(func() { d = w.DefineAt(facts.Module, full, name.Start(), n) })
	d.Container, d.Body = facts.NoDef, n.Find("do_block")
	w.Enter(d)
	w.Members()
	w.Walk(d.Body.Or(option(args, "do")))
	w.Leave()
	*c = outer
}

func function(w *Walker, n Node, macro string, args Node) {
	c, head, guard := contextOf(w), args.Child(0), Node{}
	for head.Is("binary_operator") && head.Has("when") {
		head, guard = head.Field("left"), head.Field("right")
	}
	name, list := head.Field("target").Or(head), head.Find("arguments")
	if c.quoted || !name.Is("identifier") || name.Text() == "unquote" { // what it defines depends on running it
		if !c.quoted {
			w.File.Flags |= facts.DynamicNames
		}
		for _, part := range [...]Node{list, guard, args.Find("keywords"), n.Find("do_block")} {
			w.Expr(part)
		}
		return
	}
	d := c.last
	if d != nil && d.Name == name.Text() && len(d.Params) == list.Count() && d.Node.Parent() == n.Parent() {
		d.Trail = n // one more clause
	} else {
		d = defineFunction(w, n, macro, name, list)
	}
	c.last, c.doc = d, ""
	w.Enter(d)
	for _, part := range [...]Node{list, guard, args.Find("keywords"), n.Find("do_block")} {
		w.Expr(part)
	}
	if to := option(args, "to"); macro == "defdelegate" {
		target := option(args, "as").Or(name)
		a := w.Begin(facts.Call, w.MemberAt(w.Unreferenced(func() ID { return module(w, to) }), strings.TrimPrefix(target.Text(), ":"), target.Start()))
		for range d.Params {
			a.Value(0)
		}
		a.End()
	}
	w.Leave()
}

func defineFunction(w *Walker, n Node, macro string, name, list Node) *Def {
	kind := facts.Function
	if strings.HasPrefix(macro, "defmacro") || strings.HasPrefix(macro, "defguard") {
		kind = facts.Macro
	}
	d := w.Define(kind, name, n)
	d.Doc, d.Body = contextOf(w).doc, n.Find("do_block").Or(n.Find("arguments").Find("keywords"))
	if strings.HasSuffix(macro, "p") {
		d.Visibility = facts.Private
	}
	for param := range list.Children() {
		p := facts.Param{}
		if param.Has(`\\`) {
			p.Flags = facts.Default
		}
		d.Params = append(d.Params, p)
	}
	return d
}

func directive(w *Walker, macro string, args Node) {
	c, target := contextOf(w), args.Child(0)
	add := func(name string, at Node) {
		if name == "" {
			return
		}
		imp := facts.Import{Specifier: name, Via: moduleNamed(w, name, at)}
		switch macro {
		case "import":
			imp.Flags, imp.Only = facts.Wildcard, functionNames(option(args, "only"))
		case "use":
			imp.Flags = facts.Wildcard
			w.File.Flags |= facts.DynamicNames
			w.Expr(args.Find("keywords"))
		default:
			imp.Flags = facts.TypeOnly
			if as := option(args, "as"); as.Ok() {
				c.aliases[as.Text()] = name
			} else if macro == "alias" {
				c.aliases[name[strings.LastIndexByte(name, '.')+1:]] = name
			}
		}
		w.Import(imp, at)
	}
	if group := target.Field("right"); target.Is("dot") && group.Is("tuple") {
		prefix := fullName(w, target.Field("left"))
		for name := range group.Children() {
			add(prefix+"."+name.Text(), name)
		}
	} else {
		add(fullName(w, target), target)
	}
}

func functionNames(list Node) (names []string) {
	for pair := range list.Find("keywords").Children() {
		names = append(names, strings.TrimRight(pair.Field("key").Text(), ": \n"))
	}
	return names
}
