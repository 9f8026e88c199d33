package target

import (
	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
)

// WithMembers returns a node and everything declared inside it. A type's members
// include those declared apart from it, in any file.
func WithMembers(s *snapshot.Snapshot, n snapshot.Node) []snapshot.Node {
	list := appendInside([]snapshot.Node{n}, n.File, map[facts.DefID]bool{n.Index: true})
	if n.Def() == nil || !n.Def().Kind.IsType() {
		return list
	}
	var file *snapshot.File
	var naming map[facts.ExprID]bool
	flush := func() {
		if file == nil {
			return
		}
		apart := map[facts.DefID]bool{}
		for i := range file.Facts.Defs {
			d := &file.Facts.Defs[i]
			if d.For != 0 && names(file.Facts, d.For, naming) && (file.Path != n.File.Path || !Contains(n, file.Node(facts.DefID(i)))) {
				if apart[facts.DefID(i)] = true; !d.Is(facts.Hidden) {
					list = append(list, file.Node(facts.DefID(i)))
				}
			}
		}
		list = appendInside(list, file, apart)
	}
	for use := range s.Incoming(n.Target()) {
		if file == nil || use.File.Path != file.Path {
			flush()
			file, naming = use.File, map[facts.ExprID]bool{}
		}
		naming[use.Ref().Expr] = true
	}
	flush()
	return list
}

// names reports whether a type expression is one of some others, with or without type arguments.
func names(f *facts.File, id facts.ExprID, among map[facts.ExprID]bool) bool {
	e := &f.Exprs[id]
	return among[id] || e.Op == facts.Apply && among[e.X]
}

// appendInside appends the symbols inside some definitions of a file, and adds them to the set.
func appendInside(list []snapshot.Node, f *snapshot.File, set map[facts.DefID]bool) []snapshot.Node {
	for i := range f.Facts.Defs {
		if d, id := &f.Facts.Defs[i], facts.DefID(i); set[d.Container] && !set[id] {
			if set[id] = true; !d.Is(facts.Hidden) {
				list = append(list, f.Node(id))
			}
		}
	}
	return list
}

// Contains reports whether inner, a node of the same file, is outer or lies inside it.
func Contains(outer, inner snapshot.Node) bool {
	for inner.Index != outer.Index && inner.Def() != nil {
		inner.Index = inner.Def().Container
	}
	return inner.Index == outer.Index
}
