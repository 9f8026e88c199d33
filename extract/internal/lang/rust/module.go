package rust

import (
	"cmp"
	"regexp"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// inline returns the inline modules around the walk, outermost first.
func inline(w *Walker) []*Def {
	modules, _ := w.State.([]*Def)
	return modules
}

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

func module(w *Walker, n Node) ID {
	name := n.Field("name")
	if !n.Field("body").Ok() {
		return moduleFile(w, n, name)
	}
	d, outer := define(w, facts.Module, name, n), inline(w)
	w.State = append(outer, d)
	w.Enter(d)
	w.Members()
	w.Walk(d.Body)
	w.Leave()
	w.State = outer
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

func externCrate(w *Walker, n Node) ID {
	if name, alias := n.Field("name"), n.Field("alias"); alias.Ok() || n.Has("visibility_modifier") {
		w.Import(facts.Import{Specifier: name.Text(), Alias: alias.Or(name).Text(), Via: path(w, name), Flags: facts.Reexport}, name)
	}
	return 0
}

// segments walks a use's path, which continues from prefix if there is one.
func segments(w *Walker, n Node, prefix ID) ID {
	switch {
	case !n.Ok() || n.Is("self") && prefix != 0:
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
	before := segments(w, n.Field("path"), prefix)
	if before == 0 {
		return path(w, n.Field("name"))
	}
	return w.Flag(w.Member(before, n.Field("name").Or(n)), facts.AsType)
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
		use(w, n.Field("list"), segments(w, n.Field("path"), prefix), written+n.Field("path").Text()+"::", flags)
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
	if imp.Via = segments(w, n.Field("path"), prefix); last.Is("identifier") && imp.Via != 0 {
		w.ImportName(imp, n, last)
	} else if imp.Via = segments(w, n, prefix); imp.Via != 0 && (imp.Specifier != imp.Alias || flags&facts.Restricted == 0) { // "pub use http;" offers a crate on
		w.Import(imp, n)
	}
}
