// Package resolve links a file's references and imports to what they mean.
//
// One resolver serves every language. It asks four questions of a snapshot's
// facts (what a name means in a scope, what a module exports, what type an
// expression has, and what member a type has) and records each lookup that it
// makes, so that a change re-links only the files whose answers it may alter.
// It knows nothing of syntax trees, git or SQL.
package resolve

import (
	"cmp"
	"maps"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// View is one snapshot. Many resolvers may call it at once.
type View interface {
	// Exists reports whether the tree has that file, indexed or not.
	Exists(path string) bool
	// File returns a file's facts, or nil if it is absent or not indexed.
	File(path string) *facts.File
	// Publishers returns the sorted paths of the files whose Published keys hold
	// key. A limit of 1 asks for any one of them, and 0 for all.
	Publishers(key Key, limit int) []string
}

// Resolver links the files of one View. It is not safe for concurrent use. Its
// answers do not depend on what it was asked before, but it is faster on files
// that lie near each other.
type Resolver struct {
	view     View
	units    map[string]*unit
	preludes map[*language]*unit
	lists    map[Key][]string
	present  map[Key]bool
	weight   int    // of the facts held
	made     int32  // counts the units
	current  string // the file being linked
	memo
}

// maxWeight bounds what a resolver holds between files, at about 150 MB.
const maxWeight = 2_000_000

// New returns a resolver for a snapshot.
func New(view View) *Resolver {
	r := &Resolver{view: view}
	r.forget()
	return r
}

// forget drops every answer, and keeps only the files that others wanted last:
// the next files will want them too, and to read them again costs most.
func (r *Resolver) forget() {
	held := slices.DeleteFunc(slices.Collect(maps.Values(r.units)), func(u *unit) bool { return u == nil || u.wanted == 0 })
	slices.SortFunc(held, func(a, b *unit) int { return cmp.Compare(b.wanted, a.wanted) })
	r.units, r.preludes, r.weight = map[string]*unit{}, map[*language]*unit{}, 0
	for _, u := range held {
		if r.weight+u.weight() < maxWeight*2/3 {
			u.exprSlots, u.defSlots = nil, nil
			r.units[u.Path], r.weight = u, r.weight+u.weight()+1
		}
	}
	r.lists, r.present = map[Key][]string{}, map[Key]bool{}
	r.reset()
}

// start begins a question about a file, and returns the file if it has facts.
func (r *Resolver) start(path string) *unit {
	if r.weight+int(r.entries.len) > maxWeight {
		r.forget()
	}
	r.serial++
	r.deps, r.tooDeep, r.current = r.deps[:0], false, path
	return r.unit(path)
}

// Link links one file. A file with no facts has empty links.
func (r *Resolver) Link(path string) *Links {
	u := r.start(path)
	if u == nil {
		return &Links{}
	}
	links := &Links{Refs: make([]Link, len(u.Refs)), Imports: make([]ImportLink, len(u.Imports))}
	for i := range u.Imports {
		links.Imports[i], r.tooDeep = r.linkImport(u, int32(i)), false
	}
	for i := range u.Refs {
		links.Refs[i], r.tooDeep = r.linkRef(u, &u.Refs[i]), false
	}
	links.Overrides = r.overrides(u)
	links.Lookups = r.lookups(u)
	return links
}

func (r *Resolver) linkRef(u *unit, ref *facts.Ref) Link {
	if link, ok := r.linkStyle(u, ref); ok {
		return link
	}
	var m *meaning
	if ref.Kind.IsCall() {
		m = r.call(u, ref.Expr)
	} else {
		m = r.denote(u, ref.Expr)
	}
	if r.tooDeep {
		m = failure(ReasonTooDeep)
	}
	link := Link{Status: reasonTable[m.reason].status, Reason: m.reason, Edge: edgeOf(u, ref, m)}
	switch {
	case len(m.found) > 0 && m.found[0].builtin:
		link.Status, link.Reason = External, ReasonBuiltin
	case len(m.found) > 0:
		link.Targets = m.targets()
		if len(link.Targets) == 0 {
			link.Status, link.Reason = Unresolved, ReasonValue
		} else if m.reason == ReasonNone {
			link.Status, link.Rule, link.Mismatch = Resolved, m.rule, m.mismatch
		}
	case m.reason == ReasonNone && m.val.is(module) && m.val.unit != nil && !ref.Kind.IsCall():
		link.Status, link.Rule, link.Targets = Resolved, byImport, []Target{{Path: m.val.Path}}
	case m.reason == ReasonNone && ref.Kind.IsCall():
		link.Reason = ReasonValue
	case m.reason == ReasonNone:
		link.Status = Inert
	}
	if link.Status == Resolved && ref.Kind.IsCall() && link.Edge == References && !m.found[0].def().IsType() {
		link.Reason = ReasonValue
	}
	if ref.Kind == facts.RefMaybe && link.Status != Resolved {
		return Link{Status: Inert}
	}
	return link
}

func edgeOf(u *unit, ref *facts.Ref, m *meaning) Edge {
	var target *facts.Def
	if len(m.found) > 0 {
		target = m.found[0].def()
	}
	switch ref.Kind {
	case facts.RefLiteral:
		return Instantiates
	case facts.RefImplements:
		return Implements
	case facts.RefStyle:
		return Styles
	case facts.RefExtends:
		if target != nil && target.Kind == facts.Interface && ref.From != facts.NoDef &&
			u.Defs[ref.From].Kind != facts.Interface && !u.lang.Structural {
			return Implements
		}
		return Extends
	case facts.RefNew, facts.RefCall:
		switch {
		case target == nil && ref.Kind == facts.RefCall:
			return Calls
		case target == nil || target.Is(facts.Variant) || target.IsType() && !u.lang.Conversions:
			return Instantiates
		case !isFunction(target):
			return References
		case ref.Kind == facts.RefNew:
			return Instantiates
		}
		return Calls
	}
	return References
}

// maxCandidates bounds the candidates listed for an ambiguous reference.
const maxCandidates = 8

// targets lists the definitions that a reference with this meaning is linked to.
func (m *meaning) targets() []Target {
	found := m.found[:1]
	if m.reason == ReasonSeveral {
		found = m.found[:min(len(m.found), maxCandidates)]
	} else if m.constructor == nil {
		return found[0].target()
	}
	var targets []Target
	for _, c := range found {
		targets = append(targets, c.target()...)
	}
	if m.constructor != nil && m.reason == ReasonNone {
		targets = append(targets, m.constructor.target()...)
	}
	return slices.Compact(targets)
}

// IsTest reports whether a file is a test, by the conventions of its language.
func IsTest(path string, f *facts.File) bool {
	if f == nil || f.Flags&facts.Manifest != 0 {
		return false
	}
	if isTest := languageOf(f).IsTest; isTest != nil {
		return isTest(rules.Source{Path: path, File: f})
	}
	return rules.InFolder(path, "test", "tests", "spec", "__tests__")
}
