// Package diagram chooses the nodes and edges of a picture that is small enough to
// read. It knows nothing of the languages that draw one.
package diagram

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/trace"
)

// Node is a symbol, a file, or a folder with its final slash.
type Node struct {
	ID, Name, Kind, Path string
	Line                 int
}

// Edge leads from a user to what it uses.
type Edge struct{ From, To, Kind string }

// Picture is the nodes, in a fixed order, and how many references make each edge.
type Picture struct {
	Nodes []Node
	Edges map[Edge]int
	Cut   []report.Cut

	has map[string]bool
}

func newPicture() *Picture {
	return &Picture{Edges: map[Edge]int{}, Cut: []report.Cut{}, has: map[string]bool{}}
}

func (p *Picture) add(n Node) string {
	if !p.has[n.ID] {
		p.has[n.ID], p.Nodes = true, append(p.Nodes, n)
	}
	return n.ID
}

func (p *Picture) addNode(n snapshot.Node) string {
	return p.add(Node{n.ID(), n.QualifiedName(), n.Kind(), n.File.Path, n.Line()})
}

// SortedEdges returns the edges in a fixed order.
func (p *Picture) SortedEdges() []Edge {
	return slices.SortedFunc(maps.Keys(p.Edges), func(a, b Edge) int {
		return cmp.Or(strings.Compare(a.From, b.From), strings.Compare(a.To, b.To), strings.Compare(a.Kind, b.Kind))
	})
}

// depends is the kind of an edge between files or folders.
const depends = "depends"

// Folder draws the production files below a folder, written as for Snapshot.List.
// If there are more than limit, it draws folders, as deep as will fit.
func Folder(ctx context.Context, s *snapshot.Snapshot, dir string, limit int) *Picture {
	var paths []string
	deepest := 0
	for path, e := range s.Walk(dir) {
		if e.State == store.Indexed && !e.Is(store.Test) {
			paths, deepest = append(paths, path), max(deepest, strings.Count(path[len(dir):], "/"))
		}
	}
	p, group := newPicture(), map[string]Node{}
	for _, path := range paths {
		group[path] = Node{snapshot.FileID(path), path, "file", path, 1}
	}
	for depth, size := max(1, deepest), len(paths); size > limit && depth > 0 && deepest > 0; depth-- {
		folders := map[string]bool{}
		for _, path := range paths {
			parts := strings.SplitAfter(path[len(dir):], "/")
			folder := cmp.Or(dir+strings.Join(parts[:min(depth, len(parts)-1)], ""), "./")
			group[path], folders[folder] = Node{"folder:" + folder, folder, "folder", folder, 0}, true
		}
		size = len(folders)
	}
	for _, path := range paths {
		if p.has[group[path].ID] || len(p.Nodes) < limit {
			p.add(group[path])
		} else if len(p.Cut) == 0 {
			p.Cut = append(p.Cut, report.Cut{List: "nodes", Reason: fmt.Sprintf("only the first %d are drawn", limit)})
		}
	}
	for _, path := range paths {
		from := group[path].ID
		if !p.has[from] || ctx.Err() != nil {
			continue
		}
		for _, d := range s.Dependencies(s.Open(path)) {
			if to := group[d.Path].ID; p.has[to] && to != from {
				p.Edges[Edge{from, to, depends}] += max(1, d.References)
			}
		}
	}
	return p
}

// Around draws the files around a file, or the callers and callees of a symbol.
func Around(ctx context.Context, s *snapshot.Snapshot, n snapshot.Node, limits trace.Limits) *Picture {
	p := newPicture()
	if p.addNode(n); n.Def() == nil {
		p.addFiles(s, n.File, limits)
		return p
	}
	walks := []*trace.Walk{trace.Callees(ctx, s, n, trace.Limits{Depth: limits.Depth, Nodes: max(1, limits.Nodes/2)}), nil}
	walks[1] = trace.Callers(ctx, s, n, trace.Limits{Depth: limits.Depth, Nodes: max(1, limits.Nodes-1-len(walks[0].Visits))})
	for i, w := range walks {
		for _, v := range w.Visits {
			e := Edge{p.addNode(v.Parent.Node), p.addNode(v.Node), v.Edge}
			if i == 1 {
				e.From, e.To = e.To, e.From
			}
			if v.Via.File != nil {
				e.Kind = "dispatches"
			}
			p.Edges[e] = max(p.Edges[e], len(v.Lines))
		}
		for _, c := range w.Cut {
			if c.List == "calls" {
				p.Cut = append(p.Cut, report.Cut{List: [...]string{"callees", "callers"}[i], Reason: c.Reason})
			}
		}
	}
	return p
}

// addFiles adds what a file uses and what uses it, each to some depth, and then all the edges among them.
func (p *Picture) addFiles(s *snapshot.Snapshot, start *snapshot.File, limits trace.Limits) {
	type step struct {
		file    *snapshot.File
		forward bool
		depth   int
	}
	for queue := []step{{start, true, 0}, {start, false, 0}}; len(queue) > 0 && queue[0].depth < limits.Depth && len(p.Cut) == 0; queue = queue[1:] {
		at, next := queue[0], []string(nil)
		if !at.forward {
			next = s.Users(at.file.Path)
		} else {
			for _, d := range s.Dependencies(at.file) {
				next = append(next, d.Path)
			}
		}
		for _, path := range next {
			if p.has[snapshot.FileID(path)] {
				continue
			} else if len(p.Nodes) >= limits.Nodes {
				p.Cut = append(p.Cut, report.Cut{List: "nodes", Reason: fmt.Sprintf("only the nearest %d are drawn", limits.Nodes)})
				break
			}
			f := s.Open(path)
			p.addNode(f.Node(facts.NoDef))
			queue = append(queue, step{f, at.forward, at.depth + 1})
		}
	}
	for _, n := range p.Nodes {
		for _, d := range s.Dependencies(s.Open(n.Path)) {
			if to := snapshot.FileID(d.Path); p.has[to] {
				p.Edges[Edge{n.ID, to, depends}] = max(1, d.References)
			}
		}
	}
}
