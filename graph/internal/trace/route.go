package trace

import (
	"context"
	"iter"
	"math"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/target"
	"example.com/graph/resolve"
)

// maxRouteNodes bounds the search for a route.
const maxRouteNodes = 50000

// Route returns a shortest chain of references from one node or its members to
// another or its members, or nil. Between two files it goes from file to file.
func Route(ctx context.Context, s *snapshot.Snapshot, from, to snapshot.Node) ([]*Visit, []report.Cut) {
	w, goal := newWalker(ctx, s, from), map[resolve.Target]bool{}
	for _, n := range target.WithMembers(s, to) {
		goal[n.Target()] = true
	}
	// The last step through an interface is found from the goal, however common its name.
	w.finder.Exempt = append(w.finder.Exempt, to.Target())
	above := w.finder.Overridden(to)
	edges := w.references
	if from.Def() == nil && to.Def() == nil {
		edges = w.fileEdges
	}
	var last *Visit
	w.run("route", Limits{math.MaxInt, maxRouteNodes}, false, func(v *Visit, nodes []snapshot.Node) iter.Seq[edge] {
		return func(yield func(edge) bool) {
			if last != nil {
				return
			}
			for e := range edges(nodes) {
				if slices.ContainsFunc(above, func(n snapshot.Node) bool { return n.Target() == e.to.Target() }) {
					e.to, e.via = to, e.to
				}
				if goal[e.to.Target()] {
					last = &Visit{Node: e.to, Parent: v, Edge: e.kind, Lines: []int{e.line}, Via: e.via, Peer: e.peer}
					return
				} else if !yield(e) {
					return
				}
			}
		}
	})
	if last == nil {
		return nil, w.Cut
	}
	var route []*Visit
	for v := last; v != w.Root; v = v.Parent {
		route = append(route, v)
	}
	slices.Reverse(route)
	return route, []report.Cut{}
}

func (w *walker) references(nodes []snapshot.Node) iter.Seq[edge] {
	if len(nodes) == 1 && isCode(nodes[0]) {
		nodes = target.WithMembers(w.s, nodes[0])
	}
	return func(yield func(edge) bool) {
		for use := range uses(nodes) {
			if use.Link().Status == resolve.Resolved && !w.used(use, yield) {
				return
			}
		}
	}
}

func (w *walker) fileEdges(nodes []snapshot.Node) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		from := nodes[0].File
		for _, d := range w.s.Dependencies(from) {
			if f := w.s.Open(d.Path); f != nil && !yield(edge{to: f.Node(facts.NoDef), peer: from.Node(facts.NoDef), kind: d.Edge, line: d.Line}) {
				return
			}
		}
	}
}
