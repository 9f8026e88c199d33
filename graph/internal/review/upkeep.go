package review

import (
	"fmt"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/reach"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// addAt records a finding about a symbol, whose name starts the message.
func (r *reviewer) addAt(n snapshot.Node, rule, severity, format string, args ...any) {
	r.add(report.Finding{
		Rule: rule, Severity: severity, Path: n.File.Path, Line: n.Line(), Symbol: n.Name(),
		Message: n.QualifiedName() + " " + fmt.Sprintf(format, args...),
	})
}

func (r *reviewer) findComplex() {
	limit := uint32(r.settings.MaxComplexity)
	for _, s := range r.symbols {
		if s.New.File == nil || !s.New.Def().Kind.IsCallable() || s.New.Def().Branches <= limit {
			continue
		} else if now := s.New.Def().Branches; s.Old.File == nil {
			r.addAt(s.New, "complexity", report.Warning, "is new, with %d branches; the limit is %d", now, limit)
		} else if old := s.Old.Def().Branches; old <= limit {
			r.addAt(s.New, "complexity", report.Warning, "went from %d to %d branches; the limit is %d", old, now, limit)
		}
	}
}

// usedBy returns what a file refers to, in order, leaving out each symbol's references to itself.
func usedBy(f *snapshot.File) (list []resolve.Target, set map[resolve.Target]bool) {
	set = map[resolve.Target]bool{}
	if f == nil {
		return nil, set
	}
	for i, l := range f.Links().Refs {
		if l.Status != resolve.Resolved || set[l.Targets[0]] {
			continue
		}
		if t := l.Targets[0]; t.Path != f.Path || !inside(snapshot.Use{File: f, Index: i}, t) {
			list, set[t] = append(list, t), true
		}
	}
	return list, set
}

// inside reports whether a reference lies within a target.
func inside(use snapshot.Use, t resolve.Target) bool {
	for n := use.From(); n.Def() != nil; n = n.File.Node(n.Def().Container) {
		if n.Target() == t {
			return true
		}
	}
	return false
}

// findUnused looks at what the changed files no longer refer to.
func (r *reviewer) findUnused() {
	if r.disabled("newly-unused") {
		return
	}
	seen := map[resolve.Target]bool{}
	for _, f := range r.files {
		if f.Old.File == nil || f.Opaque || f.New.File != nil && f.New.Entry.Is(store.Flawed|store.Degraded) {
			continue
		}
		before, _ := usedBy(f.Old.File)
		_, after := usedBy(f.New.File)
		for _, t := range before {
			if after[t] || seen[t] || len(r.stranded[t]) > 0 {
				continue
			}
			seen[t] = true
			if n, ok := r.Successor(t); ok && Unexported(n) && r.unused(n) {
				r.addAt(n, "newly-unused", report.Warning, "lost its last reference, which was in %s", f.Old.Path)
			}
		}
	}
}

// Unexported reports whether only references that the graph can see could use a symbol.
func Unexported(n snapshot.Node) bool {
	d := n.Def()
	if d == nil || len(d.Annotations) > 0 || reach.Implicit(n) || d.Is(facts.Assigned|facts.Variant|facts.Renamed) || d.Kind >= facts.Extension {
		return false
	}
	byConvention := !is(n.File.Facts.Language, compiled) && d.Name != "" && d.Name[0] == '_'
	return d.Visibility >= facts.Package || byConvention
}

func (r *reviewer) unused(n snapshot.Node) bool {
	t := n.Target()
	for use := range r.Head.Incoming(t) {
		if !inside(use, t) {
			return false
		}
	}
	const maxNamesakes = 500
	count := 0
	for use := range r.Head.Uses(n.Name()) {
		if count++; count > maxNamesakes || reach.MayMean(use, n) {
			return false
		}
	}
	exported := slices.ContainsFunc(n.File.Facts.Defs, func(d facts.Def) bool {
		return d.Is(facts.Alias) && n.File.Facts.Text(d.Init) == n.Name()
	})
	return !exported && len(r.finder.Overridden(n)) == 0
}
