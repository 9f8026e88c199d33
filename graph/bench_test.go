package graph

import (
	"flag"
	"fmt"
	"testing"
)

var benchRepo = flag.String("repo", "", "a git repository for the benchmarks to index; it is not written to")

func benchGraph(b *testing.B) *opened {
	if *benchRepo == "" {
		b.Skip("name a repository with -repo")
	}
	return openAt(b, *benchRepo, Options{IndexDir: b.TempDir()})
}

func BenchmarkColdIndex(b *testing.B) {
	g := benchGraph(b)
	for b.Loop() {
		must(g.Index(b.Context(), IndexOptions{At: "HEAD", Force: true}))
	}
	b.ReportMetric(float64(must(g.ws.Store()).Size()), "index-bytes")
}

func BenchmarkUnchangedWorkingTree(b *testing.B) {
	g := benchGraph(b)
	g.index(b, "")
	for b.Loop() {
		g.index(b, "")
	}
}

// BenchmarkNewProject does what users do first, and is what scripts/pgo.sh profiles.
func BenchmarkNewProject(b *testing.B) {
	for b.Loop() {
		g, ctx := benchGraph(b), b.Context()
		must(g.Index(ctx, IndexOptions{At: "HEAD"}))
		must(g.Search(ctx, "read file", SearchOptions{At: "HEAD"}))
		must(g.Context(ctx, "read a file", ContextOptions{At: "HEAD"}))
		for age := range 10 {
			if _, err := g.Review(ctx, ReviewOptions{Range: Range{Head: fmt.Sprintf("HEAD~%d", age)}}); err != nil {
				break // the history is shorter
			}
		}
	}
}
