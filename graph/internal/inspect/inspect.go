// Package inspect gathers what a snapshot knows of a name: its declarations,
// references, textual occurrences and neighbours, each marked with how far it can
// be trusted. It knows nothing of changes or of output formats.
package inspect

import (
	"cmp"
	"iter"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

const (
	exact, guess        = "exact", "guess"
	structural, textual = "structural", "textual"

	maxPlaces     = 200
	maxNamesakes  = 20
	maxNeighbours = 40
)

// Inspector answers for one snapshot, and remembers its answers. It is not safe for concurrent use.
type Inspector struct {
	// Exhaustive has every source file searched for occurrences. Otherwise a file
	// that has the name only in comments or strings is passed over, unread.
	Exhaustive bool

	s           *snapshot.Snapshot
	nodes       map[resolve.Target]*report.Inspection
	unbound     map[[2]string]*report.Inspection // by name and reason
	occurrences map[string]*report.Section
	sources     map[string]*source
	places      int
}

// New returns an inspector.
func New(s *snapshot.Snapshot) *Inspector {
	return &Inspector{
		s: s, nodes: map[resolve.Target]*report.Inspection{}, unbound: map[[2]string]*report.Inspection{},
		occurrences: map[string]*report.Section{}, sources: map[string]*source{},
	}
}

// Places returns how many places it has listed so far, which is a measure of its work.
func (in *Inspector) Places() int { return in.places }

// Unavailable returns an inspection that has nothing but the reason for that.
func Unavailable(name, reason string) *report.Inspection {
	s := unavailable(reason)
	return &report.Inspection{Name: name, Declarations: s, References: s, Occurrences: s, Neighbours: s}
}

func unavailable(reason string) *report.Section {
	return &report.Section{Certainty: "unavailable", Reason: reason, Places: []report.Place{}}
}

func (in *Inspector) section(certainty, basis, reason string, limit int, places iter.Seq[report.Place]) *report.Section {
	s := &report.Section{Certainty: certainty, Basis: basis, Reason: reason, Places: []report.Place{}}
	for p := range places {
		if n := len(s.Places); n > 0 && s.Places[n-1] == p {
			continue
		} else if s.More = n == limit; s.More {
			break
		}
		s.Places = append(s.Places, p)
	}
	in.places += len(s.Places)
	return s
}

func placeOf(n snapshot.Node, relation string) report.Place {
	p := report.Place{Path: n.File.Path, Line: n.Line(), Name: n.QualifiedName(), Kind: n.Kind(), Relation: relation}
	if d := n.Def(); d != nil {
		p.Text = d.Signature
	}
	return p
}

func declared(nodes iter.Seq[snapshot.Node]) iter.Seq[report.Place] {
	return func(yield func(report.Place) bool) {
		for n := range nodes {
			if !yield(placeOf(n, "")) {
				return
			}
		}
	}
}

// Node inspects a symbol or a file.
func (in *Inspector) Node(n snapshot.Node) *report.Inspection {
	if known := in.nodes[n.Target()]; known != nil {
		return known
	}
	certainty, basis, reason := exact, structural, ""
	references := unavailable("its file was read by patterns, not parsed")
	if n.File.Facts.Flags&facts.Textual != 0 {
		certainty, basis, reason = guess, textual, references.Reason
	} else {
		references = in.section(exact, structural, "", maxPlaces, in.references(n))
	}
	found := &report.Inspection{
		Name: n.Name(), References: references, Occurrences: in.Occurrences(n.Name()),
		Declarations: in.section(certainty, basis, reason, maxNamesakes, declared(in.parts(n))),
		Neighbours:   in.section(certainty, basis, reason, maxNeighbours, in.neighbours(n)),
	}
	in.nodes[n.Target()] = found
	return found
}

// parts yields a symbol, and then the other declarations that its file has of it.
func (in *Inspector) parts(n snapshot.Node) iter.Seq[snapshot.Node] {
	return func(yield func(snapshot.Node) bool) {
		if !yield(n) || n.Def() == nil {
			return
		}
		for other := range n.File.Symbols() {
			if other != n && other.Name() == n.Name() && other.QualifiedName() == n.QualifiedName() && !yield(other) {
				return
			}
		}
	}
}

func (in *Inspector) references(n snapshot.Node) iter.Seq[report.Place] {
	return func(yield func(report.Place) bool) {
		for use := range in.s.Incoming(n.Target()) {
			p := placeOf(use.From(), "")
			p.Line = int(use.Ref().Pos.Line)
			if p.Text = in.source(p.Path).line(p.Line); !yield(p) {
				return
			}
		}
	}
}

// neighbours yields the symbols one edge from a node, and those beside it in its container.
func (in *Inspector) neighbours(n snapshot.Node) iter.Seq[report.Place] {
	var list []report.Place
	seen := map[resolve.Target]bool{n.Target(): true}
	add := func(other snapshot.Node, relation string) {
		if other.Def() != nil && !seen[other.Target()] && len(list) <= maxNeighbours {
			seen[other.Target()], list = true, append(list, placeOf(other, relation))
		}
	}
	addTarget := func(t resolve.Target, relation string) {
		if len(list) > maxNeighbours {
			return
		} else if other, ok := in.s.Resolve(t); ok {
			add(other, relation)
		}
	}
	outer := func(of snapshot.Node) snapshot.Node { return of.File.Node(of.Def().Container) }
	if n.Def() != nil {
		add(outer(n), "contains it")
		var previous snapshot.Node
		for other := range n.File.Symbols() {
			if outer(other) != outer(n) {
				continue
			} else if other == n && previous.File != nil {
				add(previous, "before it")
			} else if previous == n {
				add(other, "after it")
			}
			previous = other
		}
	}
	for _, o := range n.File.Links().Overrides {
		if o.Def == n.Index {
			addTarget(o.Target, "overridden by it")
		}
	}
	for other := range in.s.Overriders(n.Target()) {
		if add(other, "overrides it"); len(list) > maxNeighbours {
			break
		}
	}
	for i, l := range n.File.Links().Refs {
		if l.Status == resolve.Resolved && n.File.Facts.Refs[i].From == n.Index {
			addTarget(l.Targets[0], "used by it")
		}
	}
	for other := range n.File.Symbols() {
		if outer(other) == n {
			add(other, "member")
		}
	}
	return slices.Values(list)
}

// At inspects the identifier at a position.
func (in *Inspector) At(path string, at facts.Pos, name string) *report.Inspection {
	f := in.s.Open(path)
	if f == nil {
		return in.byName(name, cmp.Or(in.s.Why(path), "its file is not indexed"), true)
	}
	src := in.source(path)
	src.locate(f)
	if id, ok := src.defs[at]; ok {
		return in.Node(f.Node(id))
	}
	i, ok := src.refs[at]
	if !ok {
		return in.byName(name, "it is a local name, or no reference to a symbol", f.Facts.Flags&facts.Textual != 0)
	}
	l := &f.Links().Refs[i]
	if l.Status == resolve.Resolved {
		if n, ok := in.s.Resolve(l.Targets[0]); ok {
			return in.Node(n)
		}
	}
	found := in.byName(name, cmp.Or(l.Reason.String(), "it names no single definition"), l.Status == resolve.Unresolved)
	if l.Status == resolve.Resolved || len(l.Targets) == 0 {
		return found
	}
	var candidates []snapshot.Node
	for _, t := range l.Targets {
		if n, ok := in.s.Resolve(t); ok {
			candidates = append(candidates, n)
		}
	}
	narrowed := *found
	narrowed.Declarations = in.section(guess, structural, l.Reason.String(), maxNamesakes, declared(slices.Values(candidates)))
	return &narrowed
}

// byName inspects a name that is bound to no symbol. It may offer the symbols of that name as a guess.
func (in *Inspector) byName(name, reason string, offerNamesakes bool) *report.Inspection {
	key := [2]string{name, reason}
	if in.unbound[key] == nil {
		found := Unavailable(name, reason)
		if found.Occurrences = in.Occurrences(name); offerNamesakes {
			namesakes := in.section(guess, textual, "these only share its name: "+reason, maxNamesakes, declared(in.s.Named(name)))
			if len(namesakes.Places) > 0 {
				found.Declarations = namesakes
			}
		}
		in.unbound[key] = found
	}
	return in.unbound[key]
}
