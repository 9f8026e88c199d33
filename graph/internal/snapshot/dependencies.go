package snapshot

import (
	"slices"
	"strings"

	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// Dependency is a file that another refers into, or imports by name.
type Dependency struct {
	Path string
	// Edge and Line are those of the first reference or, if there is none, of the import.
	Edge       string
	Line       int
	References int
}

// Dependencies returns what a file depends on, by path. A package that it imports
// whole counts only by the files that it refers into.
func (s *Snapshot) Dependencies(f *File) (list []Dependency) {
	index := map[string]int{}
	add := func(d Dependency) {
		if at, ok := index[d.Path]; ok {
			list[at].References += d.References
		} else if e := s.Entry(d.Path); d.Path != f.Path && e != nil && e.State == store.Indexed {
			index[d.Path], list = len(list), append(list, d)
		}
	}
	for i, l := range f.Links().Refs {
		for j := 0; l.Status == resolve.Resolved && j < len(l.Targets); j++ {
			if l.Targets[j].Path != f.Path {
				add(Dependency{l.Targets[j].Path, l.Edge.String(), int(f.Facts.Refs[i].Pos.Line), 1})
			}
		}
	}
	for i, l := range f.Links().Imports {
		for j := 0; l.Status == resolve.Resolved && j < len(l.Paths); j++ {
			add(Dependency{l.Paths[j], "imports", int(f.Facts.Imports[i].Pos.Line), 0})
		}
	}
	slices.SortFunc(list, func(a, b Dependency) int { return strings.Compare(a.Path, b.Path) })
	return list
}

// Users returns the sorted paths of the other files that refer into a file, or import it by name.
func (s *Snapshot) Users(name string) []string {
	paths := slices.Compact(slices.Sorted(slices.Values(append(s.DependentPaths(name), s.DirectImporterPaths(name)...))))
	return slices.DeleteFunc(paths, func(p string) bool { return p == name })
}
