package main

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"example.com/graph/graph"
)

var benchRepo = flag.String("repo", "", "a git repository for BenchmarkWarmQuery to ask about; it is not written to")

// BenchmarkWarmQuery times whole processes. They ask about the most called function of
// the repository's 20th busiest file: common enough to have an answer, but not its worst hub.
func BenchmarkWarmQuery(b *testing.B) {
	if *benchRepo == "" {
		b.Skip("name a repository with -repo")
	}
	env := append(append(os.Environ(), testEnv()...), "GRAPH_DIR="+b.TempDir())
	run := func(b *testing.B, args ...string) ([]byte, time.Duration) {
		cmd := exec.Command("graph", append([]string{"-C", *benchRepo}, args...)...)
		cmd.Env = env
		out, err := cmd.Output()
		if err != nil {
			b.Fatalf("graph %v: %v", args, err)
		}
		return out, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	decode := func(into any, args ...string) {
		if out, _ := run(b, append(args, "--json")...); json.Unmarshal(out, into) != nil {
			b.Fatalf("graph %v printed %s", args, out)
		}
	}
	var health graph.Health
	if decode(&health, "health"); len(health.Hubs) == 0 {
		b.Fatal("the repository is too small")
	}
	path := health.Hubs[len(health.Hubs)-1].Path
	var called []struct{ ID, Name string }
	decode(&called, "sql", `SELECT n.id, n.name FROM nodes n CROSS JOIN edges e ON e.target = n.id WHERE e.kind = 'calls'
		AND n.file_path = '`+strings.ReplaceAll(path, "'", "''")+`' GROUP BY n.id ORDER BY count(*) DESC, n.id LIMIT 1`)
	if len(called) == 0 {
		b.Fatalf("nothing in %s is called", path)
	}
	id, name := called[0].ID, called[0].Name
	b.Logf("asking about %s in %s", name, path)
	for _, query := range [][]string{
		{"index"}, {"source", id}, {"outline", path}, {"search", name}, {"symbol", id}, {"callers", id}, {"callees", id},
		{"impact", id}, {"related", path}, {"context", "handle an error when parsing with " + name},
	} {
		for tree, args := range [][]string{query, append(query, "--at", "HEAD")} {
			b.Run(query[0]+[]string{"/worktree", "/commit"}[tree], func(b *testing.B) {
				run(b, args...)
				var cpu time.Duration
				for b.Loop() {
					_, used := run(b, args...)
					cpu += used
				}
				b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms/op")
			})
		}
	}
}
