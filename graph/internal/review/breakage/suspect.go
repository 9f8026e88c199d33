package breakage

import (
	"iter"
	"slices"
	"sync"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/review/restored"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// A suspect is a file of the head whose links may have broken, with what the base says of it.
type suspect struct {
	*snapshot.File
	c      *compare.Comparison
	old    *snapshot.File // nil if it is new
	edited bool
	// diagnostics holds those that the base's links may explain, and explained the names for which they did.
	explained   map[string]bool
	diagnostics map[resolve.Site]*resolve.Diagnostic
	// before gives the links that the file would have against the base's definitions,
	// and origin names one of their targets as the base does.
	before func() *resolve.Links
	origin func(resolve.Target) (resolve.Target, bool)
	// mayHaveLost is false for a name that the change cannot have taken from the file.
	mayHaveLost func(name string) bool
	// oldLinks is filled by the first call of earlier.
	oldLinks map[writtenRef][]*resolve.Link
}

// A writtenRef is a reference's text, and the symbol that it is in.
type writtenRef struct {
	from       facts.DefID
	name, text string
}

// suspects yields the files that were edited or linked anew. No other can have broken.
func suspects(c *compare.Comparison) iter.Seq[*suspect] {
	view := sync.OnceValue(func() *restored.View { return restored.New(c) })
	resolver := sync.OnceValue(func() *resolve.Resolver { return resolve.New(view()) })
	return func(yield func(*suspect) bool) {
		for _, changed := range c.Files {
			if changed.New.File == nil {
				continue
			}
			f := newSuspect(c, changed.New.File, changed.Old.File)
			f.edited, f.before = true, sync.OnceValue(func() *resolve.Links { return resolver().Link(f.Path) })
			f.origin = func(t resolve.Target) (resolve.Target, bool) { return view().Origin(t) }
			f.mayHaveLost = func(name string) bool { return view().Lost[name] }
			if !yield(f) {
				return
			}
		}
		for _, name := range c.Relinked {
			if now, old := c.Head.Open(name), c.Base.Open(name); now != nil && old != nil && !yield(newSuspect(c, now, old)) {
				return
			}
		}
	}
}

// newSuspect returns a suspect as if it were not edited, so that its old links are its evidence.
func newSuspect(c *compare.Comparison, now, old *snapshot.File) *suspect {
	f := &suspect{
		File: now, c: c, old: old, explained: map[string]bool{}, diagnostics: map[resolve.Site]*resolve.Diagnostic{},
		before:      func() *resolve.Links { return old.Links() },
		origin:      func(t resolve.Target) (resolve.Target, bool) { return t, true },
		mayHaveLost: func(string) bool { return true },
	}
	for i, d := range now.Links().Diagnostics {
		if isOfName(d.Code) || d.Code == resolve.BadArguments {
			f.diagnostics[d.Site] = &now.Links().Diagnostics[i]
		}
	}
	return f
}

// formerTarget returns the symbol of the base that a reference would mean.
func (f *suspect) formerTarget(use snapshot.Use) (snapshot.Node, bool) {
	// A constructor follows its class, and either may be what was lost.
	var first snapshot.Node
	if l := &f.before().Refs[use.Index]; (l.Status == resolve.Resolved || l.Status == resolve.Ambiguous) && !l.Mismatch {
		for _, t := range l.Targets {
			t, known := f.origin(t)
			n, ok := f.c.Base.Resolve(t)
			if known && ok && f.c.Lost(t) {
				return n, true
			} else if known && ok && first.File == nil && l.Status == resolve.Resolved {
				first = n
			}
		}
	}
	if first.File == nil && f.edited {
		// A block has no name by which a definition in it could be put back.
		for _, l := range f.earlier(use) {
			if l.Status == resolve.Resolved && !l.Mismatch && l.Targets[0].Path == f.old.Path && f.c.Lost(l.Targets[0]) {
				return f.c.Base.Resolve(l.Targets[0])
			}
		}
	}
	return first, first.File != nil
}

// earlier returns the distinct links that an edited file's references of the same text had at the base, in the same symbol.
func (f *suspect) earlier(use snapshot.Use) []*resolve.Link {
	if f.old == nil {
		return nil
	}
	from := facts.NoDef
	if s := f.c.To(use.From().Target()); s != nil && (s.Old.File == nil || s.Old.File.Path != f.old.Path) {
		return nil
	} else if s != nil {
		from = s.Old.Index
	}
	if f.oldLinks == nil {
		f.oldLinks = map[writtenRef][]*resolve.Link{}
		for i := range f.old.Facts.Refs {
			old := snapshot.Use{File: f.old, Index: i}
			key, l := writtenRef{old.From().Index, old.Name(), f.old.Facts.Text(old.Ref().Expr)}, old.Link()
			if !slices.ContainsFunc(f.oldLinks[key], func(other *resolve.Link) bool {
				return other.Reason == l.Reason && other.Mismatch == l.Mismatch && slices.Equal(other.Targets, l.Targets)
			}) {
				f.oldLinks[key] = append(f.oldLinks[key], l)
			}
		}
	}
	return f.oldLinks[writtenRef{from, use.Name(), f.Facts.Text(use.Ref().Expr)}]
}

// failedAlike reports whether a reference in an edited file already failed at the base, in the same way.
func (f *suspect) failedAlike(use snapshot.Use) bool {
	if !f.edited {
		return false
	}
	links, now := f.earlier(use), use.Link()
	return len(links) > 0 && !slices.ContainsFunc(links, func(l *resolve.Link) bool { return l.Reason != now.Reason || l.Mismatch != now.Mismatch })
}

// formerPath returns the file or folder that an import had, or would have had, at the base.
func (f *suspect) formerPath(i int) string {
	first := func(l *resolve.ImportLink) string {
		if l.Status != resolve.Resolved {
			return ""
		}
		return l.Paths[0]
	}
	if !f.edited {
		return first(&f.before().Imports[i])
	}
	if imp := &f.Facts.Imports[i]; f.old != nil {
		// A C file may have both "getopt.h" and <getopt.h>, for different builds.
		for _, mask := range [...]facts.ImportFlags{^facts.ImportFlags(0), 0} {
			for j, old := range f.old.Facts.Imports {
				if old.Specifier == imp.Specifier && old.Name == imp.Name && (old.Flags^imp.Flags)&mask == 0 {
					return first(&f.old.Links().Imports[j])
				}
			}
		}
	}
	if !slices.ContainsFunc(f.c.Files, func(c *compare.File) bool { return c.Old.Entry != nil && c.Old.Path != c.New.Path }) {
		return ""
	}
	return first(&f.before().Imports[i])
}
