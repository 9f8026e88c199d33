package graph

import (
	"flag"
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
