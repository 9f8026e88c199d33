package graph

import (
	"context"
	"iter"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/graph/graph/internal/watch"
)

func TestWatchFollowsSavesAndBranches(t *testing.T) {
	r := goShopRepo(t)
	r.Git("checkout", "-q", "-b", "other")
	r.Write("extra/deep/a.go", "package deep\n")
	r.Write("extra/deep/b.go", "package deep\n")
	r.Commit()
	r.Git("checkout", "-q", "-")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	next, stop := iter.Pull2(openAt(t, r.Dir, Options{}).Watch(ctx))
	defer stop()
	await := func(what string, done func(*IndexResult, error) bool) {
		t.Helper()
		for result, err, ok := next(); !ok || !done(result, err); result, err, ok = next() {
			if !ok {
				t.Fatalf("the watch missed %s", what)
			}
		}
	}
	files := func(n int) func(*IndexResult, error) bool {
		return func(r *IndexResult, err error) bool { return err == nil && r.Files == n }
	}
	save := func(path, content string) {
		r.Write(path+"~", content)
		if err := os.Rename(filepath.Join(r.Dir, path+"~"), filepath.Join(r.Dir, path)); err != nil {
			t.Fatal(err)
		}
		await("a save of "+path, func(r *IndexResult, err error) bool { return err == nil && r.Parsed == 1 })
	}
	await("the first index", files(5))
	for _, round := range []string{"A", "B"} {
		r.Git("checkout", "-q", "other")
		await("a switch of branch", files(7))
		save("extra/deep/a.go", "package deep\n\nfunc "+round+"1() {}\n")
		save("extra/deep/a.go", "package deep\n\nfunc "+round+"2() {}\n")
		r.Git("checkout", "-q", "-f", "-")
		await("the switch back", files(5))
	}
	r.Write(".graph.toml", "[index")
	await("a bad configuration", func(_ *IndexResult, err error) bool { return err != nil })
	r.Remove(".graph.toml")
	await("its removal", files(5))
}

func TestKeepScanScansOnlyAfterAChange(t *testing.T) {
	if !watch.Ordered {
		t.Skip("this system's events cannot vouch for a scan")
	}
	r := goShopRepo(t)
	g := openAt(t, r.Dir, Options{KeepScan: true})
	g.index(t, "")
	if _, known := must(g.ws.Watcher()).Count(t.Context(), must(g.ws.Store()).Temporary()); !known {
		t.Skip("this file system's events cannot vouch for a scan")
	}
	first := must(g.ws.Pin(t.Context(), ""))
	if must(g.ws.Pin(t.Context(), "")).Tree != first.Tree {
		t.Error("an unchanged tree was scanned again")
	}
	r.Write("ledger/new.go", "package ledger\n")
	if must(g.ws.Pin(t.Context(), "")).Tree.Root() == first.Tree.Root() {
		t.Error("a new file was missed")
	}
}
