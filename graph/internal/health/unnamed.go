package health

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/words"
	"example.com/graph/resolve"
)

// This file finds how code that no compiler checks may reach a symbol without its name: through its class or its module.

func (c *deadCode) reachedUnnamed(n snapshot.Node) Doubt {
	d, class := n.Def(), n.File.Node(n.Def().Container)
	if d.Kind == facts.Method && !isExported(n) && n.File.Traits().ErasesTypes {
		return c.computedIn(n, n.File.Path) // the checker lets no base call it
	} else if doubt := c.reachedAsSubclass(n); doubt != "" {
		return doubt
	} else if d.Kind == facts.Method || class.Def() != nil && class.Def().IsType() {
		return c.reachedThroughClass(n, class)
	} else if isExported(n) {
		return c.reachedThroughModule(n)
	}
	return c.computedIn(n, n.File.Path)
}

// reachedAsSubclass is for a class that a dependency, or the repository's own code, may find by its base.
func (c *deadCode) reachedAsSubclass(n snapshot.Node) Doubt {
	if n.Def().Kind != facts.Class || isLocal(n) {
		return ""
	}
	isWritten := func(word string) bool { return len(c.s.Mentioners(word)) > 0 }
	if c.resolver.MayBeDiscovered(n.File.Path, n.Index) {
		return handedOver
	} else if len(c.ancestors(n)) > 0 && slices.ContainsFunc(strings.Fields(n.File.Traits().Enumerators), isWritten) {
		return computed
	}
	return ""
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (c *deadCode) reachedThroughClass(n, class snapshot.Node) Doubt {
	if class.Def() == nil || !class.Def().IsType() {
		return handedOver // a method of a literal
	}
	heirs, isMethod, isModel := c.withHeirs(class), n.Def().Kind == facts.Method, false
	for _, heir := range heirs {
		outsiders := c.resolver.OutsidersOf(heir.File.Path, heir.Index, n.Name())
		if outsiders == resolve.OutsidersMayCall {
			return handedOver
		}
		// A mixin that only extends the framework says nothing of where it ends up.
		isModel = isModel || outsiders == resolve.OutsidersIgnore && heir.Def().Kind == facts.Class
	}
	var files []string
	for _, kin := range slices.Concat(heirs, c.ancestors(class)) {
		files = append(files, kin.File.Path)
	}
	switch {
	case !isMethod:
		return c.computedIn(n, append(files, c.s.ReferrerPaths(class.Target())...)...)
	case isModel:
		return "" // the names that a model computes are those of columns, or are listed somewhere
	case !c.isCalledFromOutside(class):
		return handedOver
	}
	return c.computedIn(n, files...)
}

// maxKin bounds the ancestors, or the heirs, of a class that are looked at.
const maxKin = 200

// withHeirs returns a type, and those that extend it or mix it in, at any remove.
func (c *deadCode) withHeirs(class snapshot.Node) []snapshot.Node {
	return closure(class, func(n snapshot.Node) (heirs []snapshot.Node) {
		for use := range c.s.Incoming(n.Target()) {
			if from := use.From(); namesBase(use.Ref()) && from.Def() != nil && !from.IsTest() {
				heirs = append(heirs, from)
			}
		}
		return heirs
	})
}

func (c *deadCode) ancestors(class snapshot.Node) []snapshot.Node {
	return closure(class, func(n snapshot.Node) (bases []snapshot.Node) {
		for i, l := range n.File.Links().Refs {
			if ref := &n.File.Facts.Refs[i]; ref.From == n.Index && namesBase(ref) && l.Status == resolve.Resolved {
				if base, ok := c.s.Resolve(l.Targets[0]); ok {
					bases = append(bases, base)
				}
			}
		}
		return bases
	})[1:]
}

func namesBase(ref *facts.Ref) bool {
	return ref.Kind == facts.RefExtends || ref.Kind == facts.RefImplements
}

func closure(start snapshot.Node, next func(snapshot.Node) []snapshot.Node) []snapshot.Node {
	all, seen := []snapshot.Node{start}, map[resolve.Target]bool{start.Target(): true}
	for i := 0; i < min(len(all), maxKin); i++ {
		for _, n := range next(all[i]) {
			if !seen[n.Target()] {
				all, seen[n.Target()] = append(all, n), true
			}
		}
	}
	return all
}

// isCalledFromOutside reports whether another file calls any method of a class. If none does, the
// class can only have been handed to a dependency, or be a dependency's that is opened again.
func (c *deadCode) isCalledFromOutside(class snapshot.Node) bool {
	for n := range class.File.Symbols() {
		if d := n.Def(); d.Kind == facts.Method && !d.Is(facts.Constructor) && n.File.Node(d.Container) == class && len(c.s.ReferrerPaths(n.Target())) > 0 {
			return true
		}
	}
	return false
}

// reachedThroughModule is for what a file exports at its top. If nothing uses the file, a tool may load it.
func (c *deadCode) reachedThroughModule(n snapshot.Node) Doubt {
	file := n.File.Path
	switch {
	case n.File.Traits().NeedsNoImport() && n.Def().IsType():
	case len(c.s.DependentPaths(file)) == 0 && len(c.s.DirectImporterPaths(file)) == 0:
		return conventional
	case c.isTakenWhole(file, map[string]bool{}):
		return computed
	}
	return c.computedIn(n, file)
}

// isTakenWhole reports whether a module, or one that passes on all its names, is used as an object.
func (c *deadCode) isTakenWhole(file string, seen map[string]bool) bool {
	if seen[file] {
		return false
	}
	seen[file] = true
	for in := range c.s.Importers(file) {
		switch imp := &in.File.Facts.Imports[in.Index]; {
		case imp.Flags&facts.Wildcard != 0:
			if c.dispatch.of(in.File.Path).introspects || c.isTakenWhole(in.File.Path, seen) {
				return true
			}
		case imp.Name != "" && imp.Name != stemOf(file) && imp.Name != path.Base(path.Dir(file)):
		case imp.Alias == "" && imp.Flags&facts.Deferred != 0, imp.Flags&facts.Reexport != 0 && imp.Name == "", c.standsAlone(in.File.Path, imp):
			return true
		}
	}
	return false
}

// standsAlone reports whether the name that an import binds is written, below it, with no member after it.
func (c *deadCode) standsAlone(file string, imp *facts.Import) bool {
	lines := c.s.Lines(file)
	for _, line := range lines[min(int(imp.Pos.Line), len(lines)):] {
		for at := range words.Whole(line, imp.Alias) {
			if rest := strings.TrimLeft(line[at+len(imp.Alias):], " "); rest == "" || strings.ContainsRune(",)[]};", rune(rest[0])) {
				return true
			}
		}
	}
	return false
}

// computedIn says whether any of some files computes names of a symbol's kind.
func (c *deadCode) computedIn(n snapshot.Node, files ...string) Doubt {
	for _, file := range files {
		if d := c.dispatch.of(file); n.Def().Kind == facts.Method && d.dispatches || n.Def().Kind != facts.Method && d.introspects {
			return computed
		}
	}
	return ""
}
