// Package related ranks the files that lie near some files, by the weight of the
// edges between them. It knows nothing of changes or of output formats.
package related

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

const (
	decay = 0.3 // of each hop after the first
	// maxExpanded bounds the files whose neighbours are looked up in one hop after the first.
	maxExpanded = 24
	// maxNeighbours bounds the files taken in one direction from one file. Those nearest by path are kept.
	maxNeighbours = 64
)

// A Seed is a file to start from. Boost adds to the weight of its edges to some
// files, such as those that use the part of it that matters.
type Seed struct {
	Path  string
	Boost map[string]float64
}

type candidate struct {
	path       string
	score, top float64
	why        string
}

// Rank returns up to limit files within some hops of the seeds, the best first,
// and how many there were. It leaves out the seeds and what skip accepts.
func Rank(s *snapshot.Snapshot, seeds []Seed, hops, limit int, skip func(path string) bool) ([]report.Related, int) {
	found, done := map[string]*candidate{}, map[string]bool{}
	for _, seed := range seeds {
		done[seed.Path] = true
	}
	reached := map[string]*candidate{}
	spread := func(from Seed, weight float64, suffix string) {
		for _, e := range neighbours(s, from) {
			if done[e.path] || skip(e.path) {
				continue
			}
			c := cmp.Or(reached[e.path], &candidate{path: e.path})
			reached[e.path] = c
			gain := float64(weight * e.weight)
			if c.score += gain; gain > c.top {
				c.top, c.why = gain, e.relation+" "+from.Path+suffix
			}
		}
	}
	for _, seed := range seeds {
		spread(seed, 1, "")
	}
	for hop := 1; ; hop++ {
		maps.Copy(found, reached)
		if hop >= hops {
			break
		}
		frontier := ranked(reached)
		reached = map[string]*candidate{}
		for _, c := range frontier {
			done[c.path] = true
		}
		for _, c := range frontier[:min(len(frontier), maxExpanded)] {
			spread(Seed{Path: c.path}, decay*min(c.score, 1), ", which "+strings.Replace(c.why, "used by", "is used by", 1))
		}
	}
	list := []report.Related{}
	for _, c := range ranked(found)[:min(len(found), limit)] {
		list = append(list, report.Related{Path: c.path, Score: max(0.001, math.Round(1000*c.score)/1000), Why: c.why})
	}
	return list, len(found)
}

func ranked(set map[string]*candidate) []*candidate {
	return slices.SortedFunc(maps.Values(set), func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), strings.Compare(a.path, b.path))
	})
}

type edge struct {
	path, relation string
	weight         float64
}

// neighbours returns a file's edges in both directions, in a fixed order. A file
// with many neighbours gives less to each.
func neighbours(s *snapshot.Snapshot, from Seed) (edges []edge) {
	add := func(weights map[string]float64, relation string) {
		delete(weights, from.Path)
		paths := slices.SortedFunc(maps.Keys(weights), func(a, b string) int {
			return cmp.Or(cmp.Compare(weights[b], weights[a]), SharedFolders(b, from.Path)-SharedFolders(a, from.Path), strings.Compare(a, b))
		})
		for _, path := range paths[:min(len(paths), maxNeighbours)] {
			edges = append(edges, edge{path, relation, weights[path] / math.Sqrt(1+float64(len(paths))/8)})
		}
	}
	const imported, referenced = 0.25, 0.75
	incoming := map[string]float64{}
	maps.Copy(incoming, from.Boost)
	for _, path := range s.ImporterPaths(from.Path) {
		incoming[path] += imported
	}
	for _, path := range s.DependentPaths(from.Path) {
		incoming[path] += referenced
	}
	add(incoming, "uses")

	f := s.Open(from.Path)
	if f == nil {
		return edges
	}
	counts, outgoing := map[string]float64{}, map[string]float64{}
	for _, l := range f.Links().Refs {
		if l.Status == resolve.Resolved {
			counts[l.Targets[0].Path]++
		}
	}
	for _, l := range f.Links().Imports {
		for _, imp := range l.Paths {
			for _, path := range s.Expand(f, imp) {
				outgoing[path] = imported
			}
		}
	}
	for path, n := range counts {
		outgoing[path] += referenced * n / (n + 2)
	}
	add(outgoing, "used by")
	return edges
}

// SharedFolders counts the leading folders that two paths share.
func SharedFolders(a, b string) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			n++
		}
	}
	return n
}
