package graph

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ncruces/go-sqlite3"

	"example.com/graph/graph/internal/snapshot"
)

func rewrite(change func([]byte) []byte) func(*testing.T, string) {
	return func(t *testing.T, database string) {
		if err := os.WriteFile(database, change(must(os.ReadFile(database))), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// alter changes the database through SQLite, so that its pages stay sound.
func alter(sql string) func(*testing.T, string) {
	return func(t *testing.T, database string) {
		db := must(sqlite3.OpenFlags(database, sqlite3.OPEN_READWRITE))
		if err := errors.Join(db.Exec(sql), db.Close()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDamageIsNoticedAndMended(t *testing.T) {
	r := goShopRepo(t)
	const search = `SELECT name FROM nodes_fts WHERE nodes_fts MATCH 'cart'`
	answers := func(t *testing.T, g *opened) string {
		return fmt.Sprint(g.dump(t, ""), g.rows(t, "", search), must(g.Search(t.Context(), "cart", SearchOptions{})).Matches,
			must(g.Context(t.Context(), "cart", ContextOptions{})).Files)
	}
	want := answers(t, openAt(t, r.Dir, Options{IndexDir: t.TempDir()}))
	spoil := func(table, column string) func(*testing.T, string) {
		return alter(`UPDATE ` + table + ` SET ` + column + ` = CAST(x'01' || ` + column + ` AS BLOB)`)
	}
	garbage := rewrite(func(b []byte) []byte { return bytes.Repeat([]byte("junk"), len(b)/4) })
	for name, c := range map[string]struct {
		file   string
		damage func(*testing.T, string)
		notice string
	}{
		"truncated":        {"graph-index.db", rewrite(func(b []byte) []byte { return b[:len(b)/2] }), "damaged"},
		"emptied":          {"graph-index.db", rewrite(func([]byte) []byte { return nil }), "damaged"},
		"overwritten":      {"graph-index.db", garbage, "damaged"},
		"one byte":         {"graph-index.db", rewrite(func(b []byte) []byte { b[bytes.Index(b, []byte("invoice.go"))]++; return b }), "damaged"},
		"facts":            {"graph-index.db", spoil("facts", "data"), "damaged"},
		"links":            {"graph-index.db", spoil("links", "data"), "damaged"},
		"folders":          {"graph-index.db", spoil("folders", "data"), "damaged"},
		"postings":         {"graph-index.db", spoil("postings", "data"), "damaged"},
		"paths":            {"graph-index.db", spoil("docs", "path"), "damaged"},
		"snapshots":        {"graph-index.db", spoil("snapshots", "data"), "damaged"},
		"a missing record": {"graph-index.db", alter(`DELETE FROM facts WHERE id = (SELECT max(id) FROM facts)`), "damaged"},
		"a missing table":  {"graph-index.db", alter(`DROP TABLE links`), "damaged"},
		"another format":   {"graph-index.db", alter(`PRAGMA user_version = 9999`), "another format (9999"},
		"full-text index":  {"graph-text.db", garbage, "damaged"},
		"terms of symbols": {"graph-symbols.db", garbage, "damaged"},
		"terms of files":   {"graph-terms.db", alter(`DROP TABLE term_chunks`), "damaged"},
		"record of a scan": {"graph-index.scan", garbage, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			g := openAt(t, r.Dir, Options{IndexDir: dir, Jobs: 1})
			answers(t, g)
			c.damage(t, filepath.Join(dir, c.file))
			requireSame(t, "after damage", answers(t, g), want)
			if c.notice == "" && len(g.notices) > 0 || c.notice != "" && (len(g.notices) != 1 || !strings.Contains(g.notices[0], c.notice)) {
				t.Errorf("notices: %q, want one with %q", g.notices, c.notice)
			}
		})
	}
}

func TestExportGoesOnAfterDamage(t *testing.T) {
	r := goShopRepo(t)
	g := openAt(t, r.Dir, Options{Jobs: 1})
	want := collectAll(t, g.Calls(t.Context(), ""))
	alter(`DELETE FROM links WHERE id = (SELECT max(id) FROM links)`)(t, filepath.Join(r.Dir, ".graph", "graph-index.db"))
	if got := collectAll(t, g.Calls(t.Context(), "")); !slices.Equal(got, want) || len(g.notices) != 1 {
		t.Errorf("got %v with notices %q, want %v", got, g.notices, want)
	}
}

func TestReadersNeverWaitAndWritersSaySo(t *testing.T) {
	r := goShopRepo(t)
	reader := openAt(t, r.Dir, Options{})
	want := reader.dump(t, "HEAD")

	// The first writer stops half-way, in its transaction.
	halfWay, resume, done := make(chan struct{}), make(chan struct{}), make(chan error, 2)
	first := openAt(t, r.Dir, Options{Progress: func(stage string, n, _ int) {
		if stage == "linking" && n == 1 {
			close(halfWay)
			<-resume
		}
	}})
	index := func(ctx context.Context, g *opened) {
		_, err := g.Index(ctx, IndexOptions{})
		done <- err
	}
	replaceIn(t, r, "ledger/cart.go", "NewCart", "MakeCart")
	go index(t.Context(), first)
	<-halfWay
	requireSame(t, "read during a write", reader.dump(t, "HEAD"), want)
	if len(reader.notices) > 0 {
		t.Errorf("a reader was told %q", reader.notices)
	}

	ctx, cancel := context.WithCancel(t.Context())
	index(ctx, openAt(t, r.Dir, Options{Notice: func(string) { cancel() }}))
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("a writer that gave up waiting: %v", err)
	}

	told := make(chan string, 1)
	go index(t.Context(), openAt(t, r.Dir, Options{Notice: func(message string) { told <- message }}))
	if message := <-told; !strings.Contains(message, "waiting") {
		t.Errorf("the second writer was told %q", message)
	}
	close(resume)
	if err := errors.Join(<-done, <-done); err != nil {
		t.Fatal(err)
	}
}

func TestOpenSnapshotOutlivesItsIndex(t *testing.T) {
	r := goShopRepo(t)
	g, other := openAt(t, r.Dir, Options{}), openAt(t, r.Dir, Options{})
	err := g.ws.Query(t.Context(), "", func(s *snapshot.Snapshot) error {
		r.Remove("ledger")
		r.Commit()
		other.index(t, "")
		if gc := must(other.GC(t.Context())); gc.Snapshots != 1 {
			t.Errorf("collected %+v", gc)
		}
		must(other.Index(t.Context(), IndexOptions{Force: true}))
		if found := slices.Collect(s.Named("NewCart")); len(found) != 1 {
			t.Errorf("found %d definitions", len(found))
		}
		return nil
	})
	if requireWork(t, "afterwards", g.index(t, ""), 0, 0); err != nil || len(g.notices) > 0 {
		t.Fatal(err, g.notices)
	}
}

func TestInterruptionKeepsWhatWasParsed(t *testing.T) {
	r := goShopRepo(t)
	ctx, cancel := context.WithCancel(t.Context())
	g := openAt(t, r.Dir, Options{Jobs: 1, Progress: func(stage string, _, _ int) {
		if stage == "linking" {
			cancel()
		}
	}})
	if _, err := g.Index(ctx, IndexOptions{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	requireWork(t, "after an interruption", g.index(t, ""), 0, 5)
	requireSame(t, "after an interruption", g.dump(t, ""), openAt(t, r.Dir, Options{IndexDir: t.TempDir()}).dump(t, ""))
}
