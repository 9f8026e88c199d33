package graph

import (
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"example.com/graph/graph/internal/testrepo"
)

// sharedCache lets each grammar be compiled once for all tests.
var sharedCache string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "graph-cache")
	if err != nil {
		panic(err)
	}
	sharedCache = dir
	defer func() { _ = os.RemoveAll(dir) }()
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// shopRepo commits the sample project, or those of its files that have one of the endings.
func shopRepo(t testing.TB, endings ...string) *testrepo.Repo {
	r := testrepo.New(t)
	for _, f := range must(txtar.ParseFile("testdata/shop.txtar")).Files {
		keep := len(endings) == 0
		for _, ending := range endings {
			keep = keep || strings.HasSuffix(f.Name, ending)
		}
		if keep {
			r.Write(f.Name, string(f.Data))
		}
	}
	r.Commit()
	return r
}

func goShopRepo(t testing.TB) *testrepo.Repo { return shopRepo(t, ".go", ".mod") }

func replaceIn(t testing.TB, r *testrepo.Repo, path, old, new string) {
	t.Helper()
	text := string(must(os.ReadFile(r.Dir + "/" + path)))
	if !strings.Contains(text, old) {
		t.Fatalf("%s has no %q", path, old)
	}
	r.Write(path, strings.ReplaceAll(text, old, new))
}

// opened is a Graph that keeps its notices.
type opened struct {
	*Graph
	mu      sync.Mutex
	notices []string
}

func openAt(t testing.TB, dir string, o Options) *opened {
	t.Helper()
	g := &opened{}
	if o.Notice == nil {
		o.Notice = func(message string) {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.notices = append(g.notices, message)
		}
	}
	if o.CacheDir == "" {
		o.CacheDir = sharedCache
	}
	var err error
	if g.Graph, err = Open(dir, o); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := g.Close(); err != nil {
			t.Error(err)
		}
	})
	return g
}

func (g *opened) index(t testing.TB, at string) IndexResult {
	t.Helper()
	r, err := g.Index(t.Context(), IndexOptions{At: at})
	if err != nil {
		t.Fatal(err)
	}
	return *r
}

func collectAll[T any](t testing.TB, rows iter.Seq2[T, error]) (list []T) {
	t.Helper()
	for row, err := range rows {
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, row)
	}
	return list
}

// rows returns each row of a query's answer as its values with spaces between.
func (g *opened) rows(t testing.TB, at, query string) (lines []string) {
	t.Helper()
	for _, row := range collectAll(t, g.SQL(t.Context(), at, query)) {
		lines = append(lines, strings.TrimSpace(fmt.Sprintln(row.Values...)))
	}
	return lines
}

// dump returns every export, with the status and the edges, a line for each row.
func (g *opened) dump(t testing.TB, at string) string {
	t.Helper()
	ctx := t.Context()
	status, err := g.Status(ctx, at)
	if err != nil {
		t.Fatal(err)
	}
	status.Commit, status.IndexDir, status.IndexBytes = "", "", 0
	all := must(json.Marshal([]any{
		collectAll(t, g.Symbols(ctx, at)), collectAll(t, g.Imports(ctx, at)), collectAll(t, g.Calls(ctx, at)), status,
	}))
	// The edges are found both ways, the second through the postings.
	edges := g.rows(t, at, `SELECT * FROM edges UNION ALL SELECT * FROM unresolved_refs
		UNION ALL SELECT e.* FROM nodes n CROSS JOIN edges e ON e.target = n.id`)
	return strings.ReplaceAll(string(all), "},{", "}\n{") + "\n" + strings.Join(edges, "\n")
}

func requireSame(t testing.TB, what, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("%s:\n%s", what, diff.Diff("want", []byte(want), "got", []byte(got)))
	}
}
