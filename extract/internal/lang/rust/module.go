package rust

import (
	"cmp"
	"regexp"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// state is what the walk of a file has met so far.
type state struct {
	inline  []*Def          // the inline modules around the walk, outermost first
	aliases map[string]*Def // the type aliases at the file's top level
}

func stateOf(w *Walker) *state {
	if w.State == nil {
		w.State = &state{}
	}
	return w.State.(*state)
}

func inline(w *Walker) []*Def { return stateOf(w).inline }

// moduleAt returns the module that crate, self, or a run of super names.
func moduleAt(w *Walker, n Node) ID {
	named := func(name string) ID { return w.Flag(w.Lookup(name, n.Start()), facts.AsType) }
	if n.Text() == "crate" {
		return named("crate")
	}
	level := len(inline(w)) - strings.Count(n.Text(), "super")
	if level > 0 {
		return w.Ref(inline(w)[level-1])
	}
	id := w.Add(facts.Expr{Op: facts.Root})
	for ; level < 0; level++ {
		id = w.Flag(w.Via(id, "$outer"), facts.AsType)
	}
	return id
}

// outermost returns what a leading "::" names, which depends on the edition.
func outermost(w *Walker, at Node) ID { return w.Flag(w.Lookup("::", at.Start()), facts.AsType) }

func module(w *Walker, n Node) ID {
	name := n.Field("name")
	if !n.Field("body").Ok() {
		return moduleFile(w, n, name)
	}
	d, outer := define(w, facts.Module, name, n), inline(w)
	if d.Is(facts.Dynamic) {
		w.File.Flags |= facts.DynamicNames
	}
	stateOf(w).inline = append(outer, d)
	w.Enter(d)
	w.Members()
	w.Walk(d.Body)
	w.Leave()
	stateOf(w).inline = outer
	return 0
}

var pathAttribute = regexp.MustCompile(`^(?:cfg_attr\s*\(((?s).*),\s*)?path\s*=\s*"([^"]*)"`)

// paths returns what an item's #[path] and #[cfg_attr(…, path)] give it: in the assumed build, and in others.
func paths(n Node) (chosen string, others []string) {
	all, _ := attributes(n)
	for _, attribute := range all {
		switch m := pathAttribute.FindStringSubmatch(attribute); {
		case m == nil:
		case chosen == "" && (m[1] == "" || enabled(strings.Join(strings.Fields(m[1]), "")+")")):
			chosen = m[2]
		default:
			others = append(others, m[2])
		}
	}
	return chosen, others
}

// moduleFile imports the file of "mod a;". Each inline module around it is a folder. A path
// attribute that is outside all of those starts at the folder of the file itself.
func moduleFile(w *Walker, n, name Node) ID {
	imp, folder := facts.Import{Alias: name.Text(), Flags: facts.Part | importFlags(n)}, ""
	var within []string
	for i, around := range inline(w) {
		moved, _ := paths(around.Body.Parent())
		if moved != "" && i == 0 {
			imp.Flags |= facts.ByPath
		}
		folder, within = folder+cmp.Or(moved, around.Name)+"/", append(within, around.Name)
	}
	load := func(file string, flags facts.ImportFlags) ID {
		one := imp
		one.Specifier, one.Flags = folder+cmp.Or(file, strings.TrimPrefix(name.Text(), "r#")), imp.Flags|flags
		if within != nil {
			w.File.Settings = append(w.File.Settings, facts.Setting{Key: "within " + one.Specifier, Values: within})
		} else if file != "" {
			one.Flags |= facts.ByPath
		}
		return w.Import(one, name)
	}
	chosen, others := paths(n)
	if chosen == "" && others != nil {
		imp.Flags |= facts.Optional // the module may exist in those builds only
	}
	id := load(chosen, 0)
	for _, other := range others {
		load(other, facts.Optional)
	}
	return id
}

// importFlags makes every import a re-export, since a child module sees its parent's.
func importFlags(n Node) facts.ImportFlags {
	flags := facts.Reexport
	if n.Find("visibility_modifier").Text() != "pub" {
		flags |= facts.Restricted
	}
	if all, _ := attributes(n); flagsOf(all)&facts.Conditional != 0 {
		flags |= facts.Optional
	}
	return flags
}

// externCrate imports a crate. At a crate's root it also gives every module the name.
func externCrate(w *Walker, n Node) ID {
	name := n.Field("name")
	imp := facts.Import{Specifier: name.Text(), Alias: n.Field("alias").Or(name).Text(), Flags: importFlags(n)}
	if name.Text() == "self" {
		imp.Via = w.Flag(w.Lookup("crate", n.Start()), facts.AsType)
	} else {
		imp.Via = w.Flag(w.Member(w.Flag(w.Lookup("$crates", n.Start()), facts.AsType), name), facts.AsType)
	}
	w.Import(imp, name)
	if w.Current() == nil {
		w.File.Settings = append(w.File.Settings, facts.Setting{Key: "extern " + imp.Alias, Values: []string{name.Text()}})
	}
	return 0
}

// segments walks a use's path, which continues from prefix if there is one.
func segments(w *Walker, n Node, prefix ID) ID {
	switch {
	case !n.Ok() || n.Is("self") && prefix != 0:
		return prefix
	case prefix != 0 && n.Field("name").Or(n).Is("super"): // "use super::{super::a, b}"
		for range strings.Count(n.Text(), "super") {
			prefix = w.Flag(w.Via(prefix, "$outer"), facts.AsType)
		}
		return prefix
	case prefix == 0 && !n.Is("scoped_identifier") || n.Field("name").Is("super"):
		if n.Is("scoped_identifier") {
			return moduleAt(w, n)
		}
		return path(w, n)
	case !w.Descend(n):
		return 0
	}
	defer w.Ascend()
	before := start(w, n, prefix)
	if before == 0 {
		return path(w, n.Field("name"))
	}
	return w.Flag(w.Member(before, n.Field("name").Or(n)), facts.AsType)
}

// start walks what stands before the last "::" of a use's path.
func start(w *Walker, n Node, prefix ID) ID {
	if prefix == 0 && !n.Field("path").Ok() && n.Has("::") {
		return outermost(w, n)
	}
	return segments(w, n.Field("path"), prefix)
}

// use records the imports in one use tree.
func use(w *Walker, n Node, prefix ID, written string, flags facts.ImportFlags) {
	if !w.Descend(n) {
		return
	}
	defer w.Ascend()
	imp := facts.Import{Flags: flags}
	switch n.Type() {
	case "use_list":
		for item := range n.Children() {
			use(w, item, prefix, written, flags)
		}
		return
	case "scoped_use_list":
		use(w, n.Field("list"), start(w, n, prefix), written+n.Field("path").Text()+"::", flags)
		return
	case "use_wildcard":
		imp.Specifier, imp.Via, imp.Flags = written+n.Text(), segments(w, n.Child(0), prefix), flags|facts.Wildcard
		w.Import(imp, n)
		return
	case "use_as_clause":
		imp.Alias, n = n.Field("alias").Text(), n.Field("path")
	}
	imp.Specifier = strings.TrimSuffix(written+n.Text(), "::self")
	if imp.Alias == "" {
		imp.Alias = imp.Specifier[strings.LastIndexByte(imp.Specifier, ':')+1:]
	}
	last := n.Field("name").Or(n)
	if imp.Via = start(w, n, prefix); last.Is("identifier") && imp.Via != 0 {
		w.ImportName(imp, n, last)
	} else if imp.Via = segments(w, n, prefix); imp.Via != 0 {
		if n.Is("identifier") { // "use name;" may be of a macro, which is no type or module
			w.Mark(imp.Via, facts.RefMaybe)
		}
		w.Import(imp, n)
	}
}
