package health

import (
	"slices"
	"strings"

	"example.com/graph/extract"
	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/reach"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// Doubt is why a symbol is not called unreferenced, though no reference is known to lead to it.
type Doubt string

// The doubts. A symbol gets the first that is found.
const (
	exported     Doubt = "exported, outside a known application (not checked)"
	named        Doubt = "named by an unknown use, or in other text"
	conventional Doubt = "may be used by a convention, an annotation or a manifest"
	handedOver   Doubt = "may be used by a dependency, through a base class or an object"
	computed     Doubt = "may be used by a name that is computed"
)

// A suspect is a symbol to which no reference is known to lead.
type suspect struct {
	target resolve.Target
	doubt  Doubt
	// search is what the repository's text must still be asked, if anything.
	search *search
}

// deadCode finds the symbols that nothing uses. People delete what it lists, so every doubt spares a
// symbol. It is not safe for concurrent use.
type deadCode struct {
	s        *snapshot.Snapshot
	resolver *resolve.Resolver
	finder   *reach.Finder
	dispatch *dispatchers
}

func newDeadCode(s *snapshot.Snapshot, dispatch *dispatchers) *deadCode {
	return &deadCode{s, resolve.New(s), reach.NewFinder(s), dispatch}
}

func (c *deadCode) in(f *snapshot.File) (suspects []suspect) {
	if f.Entry.Is(store.Flawed|store.Degraded) || f.Facts.Flags&facts.Textual != 0 {
		return nil
	}
	used, mentioned := usedWithin(f)
	inApplication := c.resolver.InApplication(f.Path)
	for n := range f.Symbols() {
		found := suspect{target: n.Target()}
		switch {
		case !isJudged(n) || used[found.target]:
			continue
		case !inApplication && isExported(n):
			found.doubt = exported
		case len(c.s.ReferrerPaths(found.target)) > 0 || c.overrides(n):
			continue
		case mentioned[n.Name()] || c.namedElsewhere(n):
			found.doubt = named
		default:
			found.doubt = c.doubtOf(n)
		}
		if found.doubt == "" && !f.Traits().Compiled {
			found.search = c.searchFor(n, inApplication)
		}
		suspects = append(suspects, found)
	}
	return suspects
}

// isJudged reports whether a symbol is of a kind that needs a reference to be of use.
func isJudged(n snapshot.Node) bool {
	d := n.Def()
	return d.Name != "main" && d.Name != "init" && d.Name != "_" && d.Kind != facts.Module && d.Kind != facts.Field && d.Kind < facts.Extension &&
		!d.Is(facts.Prototype|facts.Abstract|facts.Variant) && !reach.Implicit(n) && !n.IsTest()
}

func isExported(n snapshot.Node) bool {
	return n.Def().Visibility < facts.Package && (n.File.Traits().Compiled || !strings.HasPrefix(n.Name(), "_"))
}

// usedWithin returns what a file refers to from outside the definition itself, and the names that it so uses.
func usedWithin(f *snapshot.File) (used map[resolve.Target]bool, names map[string]bool) {
	used, names = map[resolve.Target]bool{}, map[string]bool{}
	for i, l := range f.Links().Refs {
		use := snapshot.Use{File: f, Index: i}
		from := use.From()
		if reach.CallsSuper(use) {
			names[from.Name()] = true // it overrides something
		}
		if l.Status != resolve.Resolved {
			names[use.Name()] = true
		} else if from.Def() == nil || from.Name() != use.Name() || l.Targets[0] != from.Target() {
			names[use.Name()] = true
			for _, t := range l.Targets {
				used[t] = true
			}
		}
	}
	for i := range f.Facts.Defs {
		if d := &f.Facts.Defs[i]; d.Is(facts.Alias) {
			names[f.Facts.Text(d.Init)] = true
		}
	}
	return used, names
}

func (c *deadCode) overrides(n snapshot.Node) bool {
	return slices.ContainsFunc(n.File.Links().Overrides, func(o resolve.Override) bool { return o.Def == n.Index }) || len(c.finder.Overridden(n)) > 0
}

// namedElsewhere reports whether another file's code may mean a symbol. In a compiled language, one that
// shares its name with a used symbol of its own package may be that one's twin in another build.
func (c *deadCode) namedElsewhere(n snapshot.Node) bool {
	if isLocal(n) {
		return false
	}
	folder, compiled := snapshot.FolderOf(n.File.Path), n.File.Traits().Compiled
	return len(c.s.Doubters(n.Name())) > 0 || slices.ContainsFunc(c.s.Mentioners(n.Name()), func(path string) bool {
		return path != n.File.Path && (compiled && snapshot.FolderOf(path) == folder || !compiled && !isExported(n))
	})
}

// isLocal reports whether only its own file can name a symbol. What a page's script declares, every script sees.
func isLocal(n snapshot.Node) bool {
	f := n.File.Facts
	return n.Def().Visibility == facts.FileOnly && f.Setting("script") == nil && !extract.TraitsOf(f.Language).Rendered
}

// doubtOf says what may use a symbol without writing its name.
func (c *deadCode) doubtOf(n snapshot.Node) Doubt {
	d, compiled := n.Def(), n.File.Traits().Compiled
	switch {
	case d.Is(facts.Assigned|facts.Renamed) || c.isEntryPoint(n) || compiled && len(d.Annotations) > 0:
		return conventional
	case compiled:
		return ""
	case c.resolver.UsedByConvention(n.File.Path, n.Index) || isExported(n) && !isTelling(d):
		return conventional
	}
	return c.reachedUnnamed(n)
}

// isTelling reports whether an exported name is its author's own choice. A method of one word may be part of
// a protocol, a setter is called with a record's keys, and a variable is often there for whoever loads the file.
func isTelling(d *facts.Def) bool {
	switch d.Kind {
	case facts.Method:
		return reach.HasSeveralWords(d.Name) && !strings.HasSuffix(d.Name, "=")
	case facts.Variable:
		return false
	}
	return true
}

func (c *deadCode) isEntryPoint(n snapshot.Node) bool {
	return slices.ContainsFunc(c.s.ManifestsAbove(n.File.Path), func(manifest string) bool {
		return slices.ContainsFunc(c.resolver.EntryPoints(manifest), func(e resolve.EntryPoint) bool {
			return e.Target == n.Target() || e.Target == resolve.Target{Path: n.File.Path} && isExported(n)
		})
	})
}
