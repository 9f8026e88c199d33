package graph

import (
	"context"
	"io"
	"slices"

	"example.com/graph/graph/internal/diagram"
	"example.com/graph/graph/internal/scipindex"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/trace"
)

// DiagramOptions say what to draw.
type DiagramOptions struct {
	At string
	// Target is a folder, whose files are drawn, or a file or symbol to draw around. By default it is the root.
	Target string
	// Depth is the most edges from a file or symbol, by default 1.
	Depth int
	// Limit is the most nodes, by default 60. Too many files are drawn as their folders.
	Limit int
}

// Diagram is a part of the graph that is small enough to draw.
type Diagram struct {
	// Focus is the id of the node that it is drawn around, if there is one.
	Focus string        `json:"focus,omitempty"`
	Nodes []DiagramNode `json:"nodes"`
	Edges []DiagramEdge `json:"edges"`
	Cut   []Cut         `json:"cut"`
}

// DiagramNode is a symbol, a file, or a folder, which has the kind "folder" and no line.
type DiagramNode struct {
	ID string `json:"id"`
	Location
}

// DiagramEdge leads from a node to one that it uses.
type DiagramEdge struct {
	Source string `json:"source"`
	Target string `json:"target"`
	// Kind is as in the SQL table of edges, or dispatches through an interface or override, or depends for files and folders.
	Kind string `json:"kind"`
	// Weight counts the references.
	Weight int `json:"weight"`
}

// Diagram returns the dependencies within a folder or around a file, or the calls around a symbol.
func (g *Graph) Diagram(ctx context.Context, o DiagramOptions) (*Diagram, error) {
	return ask(ctx, g, o.At, func(s *snapshot.Snapshot) (*Diagram, error) {
		var p *diagram.Picture
		d, limit := &Diagram{Nodes: []DiagramNode{}, Edges: []DiagramEdge{}}, orDefault(o.Limit, 60)
		if dir, notFolder := folderOf(s, o.Target); notFolder == nil {
			p = diagram.Folder(ctx, s, dir, limit)
		} else if n, err := find(s, o.Target); err != nil {
			return nil, err
		} else {
			d.Focus, p = n.ID(), diagram.Around(ctx, s, n, trace.Limits{Depth: orDefault(o.Depth, 1), Nodes: limit})
		}
		for _, n := range p.Nodes {
			d.Nodes = append(d.Nodes, DiagramNode{n.ID, Location{Path: n.Path, Line: n.Line, Name: n.Name, Kind: n.Kind}})
		}
		for _, e := range p.SortedEdges() {
			d.Edges = append(d.Edges, DiagramEdge{e.From, e.To, e.Kind, p.Edges[e]})
		}
		d.Cut = p.Cut
		return d, nil
	})
}

// WriteSCIP writes a SCIP index of definitions and resolved references. With a target it has
// only a folder's files, or the file of any other target with its dependencies and dependents.
func (g *Graph) WriteSCIP(ctx context.Context, w io.Writer, at, target string) error {
	started, done := false, ""
	return g.ws.Query(ctx, at, func(s *snapshot.Snapshot) error {
		paths, err := filesAround(s, target)
		if err == nil && !started {
			started, err = true, scipindex.WriteHeader(w)
		}
		if err != nil {
			return err
		}
		// If the index has been rebuilt on the way, the first files have been written already.
		paths = slices.DeleteFunc(paths, func(path string) bool { return path <= done })
		return scipindex.WriteDocuments(ctx, w, s, paths, func(path string) { done = path })
	})
}

func filesAround(s *snapshot.Snapshot, target string) (paths []string, err error) {
	if dir, notFolder := folderOf(s, target); notFolder == nil {
		for path, e := range s.Walk(dir) {
			if e.State == store.Indexed {
				paths = append(paths, path)
			}
		}
		return paths, nil
	}
	n, err := find(s, target)
	if err != nil {
		return nil, err
	}
	paths = append(s.Users(n.File.Path), n.File.Path)
	for _, d := range s.Dependencies(n.File) {
		paths = append(paths, d.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}
