package review

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/ghost"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// A suspect is a file of the head whose links may have broken.
type suspect struct {
	*snapshot.File
	old    *snapshot.File // nil if it is new
	edited bool
	// before gives the links that the file would have against the base's definitions,
	// and origin names one of their targets as the base does.
	before func() *resolve.Links
	origin func(resolve.Target) (resolve.Target, bool)
	// mayHaveLost is false for a name that the change cannot have taken from the file.
	mayHaveLost func(name string) bool
}

// findBreakage applies the three rules whose findings can be errors. Only a file
// that was edited or linked anew can have one.
func (r *reviewer) findBreakage() {
	view := sync.OnceValue(func() *ghost.View { return ghost.New(r.Comparison) })
	resolver := sync.OnceValue(func() *resolve.Resolver { return resolve.New(view()) })
	for _, f := range r.Files {
		if f.New.File != nil {
			r.check(&suspect{
				File: f.New.File, old: f.Old.File, edited: true,
				before:      sync.OnceValue(func() *resolve.Links { return resolver().Link(f.New.Path) }),
				origin:      func(t resolve.Target) (resolve.Target, bool) { return view().Origin(t) },
				mayHaveLost: func(name string) bool { return view().Lost[name] },
			})
		}
	}
	for _, name := range r.Relinked {
		if now, old := r.Head.Open(name), r.Base.Open(name); now != nil && old != nil {
			r.check(&suspect{
				File: now, old: old, before: old.Links,
				origin:      func(t resolve.Target) (resolve.Target, bool) { return t, true },
				mayHaveLost: func(string) bool { return true },
			})
		}
	}
}

func (r *reviewer) check(f *suspect) {
	links := f.Links()
	for i := range links.Imports {
		r.checkImport(f, i)
	}
	for i := range links.Refs {
		use, l := snapshot.Use{File: f.File, Index: i}, &links.Refs[i]
		switch {
		case l.Mismatch || l.Reason == resolve.ReasonArity:
			r.checkArity(f, use)
		case l.Reason == resolve.ReasonExternalBase && use.Ref().Kind.IsCall() && r.checkOverloadOutside(f, use):
		case l.Reason.Certain() || findsNothing(use) && f.mayHaveLost(nameOf(use)):
			r.checkReference(f, use)
		case maskedLoss(l.Reason) != "" && f.mayHaveLost(nameOf(use)):
			r.checkMasked(f, use)
		}
	}
}

func nameOf(use snapshot.Use) string { return use.File.Facts.Names[use.Ref().Name] }

// findsNothing reports whether a search for the name itself was made, and failed.
// A reference whose receiver is unknown is a consequence of some other finding.
func findsNothing(use snapshot.Use) bool {
	l := use.Link()
	if use.Ref().Kind == facts.RefStyle {
		return len(l.Targets) == 0
	}
	switch l.Reason {
	case resolve.ReasonDynamic, resolve.ReasonUnread, resolve.ReasonAmbient, resolve.ReasonExternalBase, resolve.ReasonExternalWildcard:
		return true
	}
	return l.Reason.Certain()
}

// formerTarget returns the symbol of the base that a reference would mean.
func (r *reviewer) formerTarget(f *suspect, use snapshot.Use) (snapshot.Node, bool) {
	// A constructor follows its class, and either may be what was lost.
	var first snapshot.Node
	if l := &f.before().Refs[use.Index]; (l.Status == resolve.Resolved || l.Status == resolve.Ambiguous) && !l.Mismatch {
		for _, t := range l.Targets {
			t, known := f.origin(t)
			n, ok := r.Base.Resolve(t)
			if known && ok && r.lost(t) {
				return n, true
			} else if known && ok && first.File == nil && l.Status == resolve.Resolved {
				first = n
			}
		}
	}
	if first.File == nil && f.edited {
		// A block has no name by which a definition in it could be put back.
		for _, l := range r.earlier(f, use) {
			if l.Status == resolve.Resolved && !l.Mismatch && l.Targets[0].Path == f.old.Path && r.lost(l.Targets[0]) {
				return r.Base.Resolve(l.Targets[0])
			}
		}
	}
	return first, first.File != nil
}

// lost reports whether a symbol of the base is gone from its place, or harder to see.
func (r *reviewer) lost(t resolve.Target) bool {
	s := r.From(t)
	return s != nil && (s.Displaced || narrowed(s))
}

func narrowed(s *compare.Symbol) bool {
	return s.New.File != nil && s.New.Def().Visibility > s.Old.Def().Visibility
}

func (r *reviewer) checkReference(f *suspect, use snapshot.Use) {
	switch was, ok := r.formerTarget(f, use); {
	case !ok || tolerates(use) || r.failedAlike(f, use):
	case was.Def() != nil:
		r.dangling(f, use, was)
	default:
		r.checkSubmodule(f, use, was.File.Path)
	}
}

// checkMasked reports a use of a lost symbol whose receiver now hides the loss:
// an outside type that it extended, or a value that another loss left unknown.
// Only a rename counts in the second case, or every method of a removed type would.
func (r *reviewer) checkMasked(f *suspect, use snapshot.Use) {
	was, ok := r.formerTarget(f, use)
	if !ok || was.Def() == nil || !r.lost(was.Target()) || tolerates(use) || r.failedAlike(f, use) {
		return
	}
	d, now := was.Def(), r.From(was.Target()).New
	extends := d.For != 0 || d.Container != facts.NoDef && was.File.Facts.Defs[d.Container].Kind == facts.Extension
	renamed := now.File != nil && now.Name() != was.Name()
	if renamed || extends && use.Link().Reason != resolve.ReasonReceiver && is(was.File.Facts.Language, extendsOutside) {
		r.dangling(f, use, was)
	}
}

// tolerates reports whether the program works even if a reference finds nothing.
func tolerates(use snapshot.Use) bool {
	ref, file := use.Ref(), use.File.Facts
	if ref.Kind == facts.RefWrite && !is(file.Language, compiled|erasesTypes) {
		return true // the assignment creates it
	}
	name := nameOf(use)
	root, _, _ := strings.Cut(file.Text(ref.Expr), ".")
	return slices.ContainsFunc(file.Imports, func(imp facts.Import) bool {
		return imp.Flags&facts.Optional != 0 && (imp.Alias == root || ref.Kind == facts.RefImport && imp.Name == name)
	})
}

// earlier returns the links that an edited file's references of the same text had at the base, in the same symbol.
func (r *reviewer) earlier(f *suspect, use snapshot.Use) (links []*resolve.Link) {
	if f.old == nil {
		return nil
	}
	from := facts.NoDef
	if s := r.To(use.From().Target()); s != nil && (s.Old.File == nil || s.Old.File.Path != f.old.Path) {
		return nil
	} else if s != nil {
		from = s.Old.Index
	}
	name, text := nameOf(use), f.Facts.Text(use.Ref().Expr)
	for i := range f.old.Facts.Refs {
		old := snapshot.Use{File: f.old, Index: i}
		if nameOf(old) == name && old.From().Index == from && f.old.Facts.Text(old.Ref().Expr) == text {
			links = append(links, old.Link())
		}
	}
	return links
}

// failedAlike reports whether a reference in an edited file already failed at the base, in the same way.
func (r *reviewer) failedAlike(f *suspect, use snapshot.Use) bool {
	if !f.edited {
		return false
	}
	links, now := r.earlier(f, use), use.Link()
	return len(links) > 0 && !slices.ContainsFunc(links, func(l *resolve.Link) bool { return l.Reason != now.Reason || l.Mismatch != now.Mismatch })
}

// inScope reports whether the change that broke something in a file is one that counts.
func (r *reviewer) inScope(f *suspect, cause string) bool {
	if changed := r.FileFrom(cause); changed != nil {
		return r.scope.has(cause) || r.scope.has(changed.New.Path) || f.edited && r.scope.has(f.Path)
	}
	return r.scope.has(cause) || r.scope.has(f.Path)
}

func (r *reviewer) dangling(f *suspect, use snapshot.Use, was snapshot.Node) {
	if changed := r.FileFrom(was.File.Path); changed != nil && changed.Opaque || !r.inScope(f, was.File.Path) {
		return
	}
	if s := r.From(was.Target()); s != nil && s.Unread {
		changed := r.FileFrom(was.File.Path).New
		r.unread[changed.Path] = "read in part: " + changed.Entry.Reason
		return
	}
	finding := report.Finding{Rule: "dangling-reference", Path: f.Path, Line: int(use.Ref().Pos.Line), Symbol: was.Name()}
	fate, lost := r.fate(was, use.Link(), &finding)
	if !lost && !use.Link().Reason.Certain() && (use.Link().Reason == resolve.ReasonUnread || was.Def().Container != facts.NoDef) {
		return // nothing happened to it, and nothing shows that it cannot be reached
	}
	finding.Message = was.QualifiedName() + " " + fate
	r.stranded[was.Target()], r.broken[site{f.Path, use.Index}] = append(r.stranded[was.Target()], use), true
	r.addUnless(r.doubtReference(f, use, was, lost), finding)
}

// fate words what became of a symbol, and says whether the change took it away.
func (r *reviewer) fate(was snapshot.Node, l *resolve.Link, finding *report.Finding) (text string, lost bool) {
	s, in := r.From(was.Target()), was.File.Path
	switch {
	case s == nil:
	case s.New.File == nil:
		finding.Change = compare.Removed
		if l.Mismatch || l.Reason == resolve.ReasonArity {
			return fmt.Sprintf("no longer has the overload that took these arguments, in %s", in), true
		}
		return "was removed from " + in, true
	case s.Displaced || s.New.File.Path != in:
		now := s.New
		finding.Change, finding.NewName, finding.NewPath = compare.Moved, now.Name(), now.File.Path
		switch place := fmt.Sprintf("%s:%d", now.File.Path, now.Line()); {
		case now.Name() != was.Name():
			finding.Change = compare.Renamed
			return fmt.Sprintf("was renamed to %s (%s)", now.Name(), place), true
		case now.QualifiedName() != was.QualifiedName():
			return fmt.Sprintf("was moved to %s (%s)", now.QualifiedName(), place), true
		default:
			return fmt.Sprintf("was moved from %s to %s", in, place), true
		}
	case narrowed(s):
		finding.Change = "hidden"
		return fmt.Sprintf("was made private (%s:%d)", in, s.New.Line()), true
	}
	finding.Change = "unreachable"
	return fmt.Sprintf("is still in %s, but is no longer found from here: %s", in, l.Reason), false
}

// addUnless records an error or, if there is a doubt, a warning that gives it.
func (r *reviewer) addUnless(doubt string, f report.Finding) {
	if f.Severity = report.Error; doubt != "" {
		f.Severity, f.Message = report.Warning, f.Message+"; not an error, as "+doubt
	}
	r.add(f)
}
