package graph

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSQLTables(t *testing.T) {
	g := openAt(t, shopRepo(t).Dir, Options{})
	edges := func(kind string) string {
		return `SELECT s.qualified_name || '>' || t.qualified_name FROM edges e JOIN nodes s ON s.id = e.source
			JOIN nodes t ON t.id = e.target WHERE e.kind = '` + kind + `' ORDER BY 1`
	}
	for query, want := range map[string]string{
		edges("calls"):      "Open>NewCart|Sale.format>Price.format|Sale.format>parsePrice|TestOpen>Cart.Total|TestOpen>Open|main>Cart.Total|main>Open|report>add",
		edges("implements"): "Cart>Summer|Invoice>Summer",
		edges("extends"):    "Sale>Price",
		edges("overrides"):  "Cart.Total>Summer.Total|Invoice.Total>Summer.Total|Sale.format>Price.format",
		edges("imports"):    "main.go>orders/open.go|orders/open.go>ledger/cart.go|orders/open.go>ledger/invoice.go|tools/report.py>tools/sums.py|web/app.ts>web/lib/price.ts",

		`SELECT kind, file_path, start_line, end_line, docstring FROM nodes WHERE name = 'Open'`:  "function orders/open.go 6 8 Open starts an order.",
		`SELECT kind FROM nodes WHERE name IN ('fmt', 'main.go') ORDER BY 1`:                      "file|import",
		`SELECT name FROM nodes WHERE name = 'newcart' COLLATE NOCASE`:                            "NewCart",
		`SELECT count(*) FROM nodes WHERE name = 'add' OR file_path = 'tools/sums.py'`:            "2",
		`SELECT language, content_hash, node_count FROM files WHERE path = 'tools/sums.py'`:       "python 4693ad3cf8b0903b98497fb89b8b524fbf1b93f4 1",
		`SELECT name, kind, line FROM unresolved_refs WHERE file_path = 'ledger/invoice.go'`:      "missing calls 5",
		`SELECT n.name FROM nodes_fts f JOIN nodes n USING (id) WHERE nodes_fts MATCH 'basket'`:   "NewCart",
		`SELECT name FROM nodes_fts WHERE nodes_fts MATCH 'words:parse' ORDER BY bm25(nodes_fts)`: "parsePrice",
		`SELECT count(*) = count(DISTINCT id) FROM nodes`:                                         "1",
		`SELECT count(*) FROM edges e WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE id = e.target)`: "0",
	} {
		if got := strings.Join(g.rows(t, "", query), "|"); got != want {
			t.Errorf("%s\n got %s\nwant %s", query, got, want)
		}
	}
}

func TestSQLIndexesAgreeWithScans(t *testing.T) {
	g := openAt(t, shopRepo(t).Dir, Options{})
	for table, columns := range map[string][]string{
		"nodes": {"id", "name", "file_path"}, "edges": {"source", "target"}, "files": {"path"}, "unresolved_refs": {"from_node_id", "file_path"},
	} {
		scanned := slices.Sorted(slices.Values(g.rows(t, "", `SELECT rowid, * FROM `+table)))
		for _, column := range columns {
			query := strings.NewReplacer("T", table, "C", column).Replace(`select rowid, * from T where C in (select C from T)`)
			if plan := strings.Join(g.rows(t, "", "EXPLAIN QUERY PLAN "+query), "\n"); !strings.Contains(plan, "by "+column) {
				t.Errorf("%s uses no index:\n%s", query, plan)
			}
			found := slices.Sorted(slices.Values(g.rows(t, "", query)))
			requireSame(t, query, strings.Join(found, "\n"), strings.Join(scanned, "\n"))
		}
	}
}

func TestSQLJoinFromOneNodeScansNothing(t *testing.T) {
	g := openAt(t, goShopRepo(t).Dir, Options{})
	id := g.rows(t, "", `SELECT id FROM nodes WHERE name = 'Open'`)[0]
	query := `SELECT t.name FROM edges e JOIN nodes t ON e.target = t.id WHERE e.source = '` + id + `' AND e.kind = 'calls'`
	plan := g.rows(t, "", "EXPLAIN QUERY PLAN "+query)
	if len(plan) != 2 || !strings.HasSuffix(plan[0], "by source") || !strings.HasSuffix(plan[1], "by id") {
		t.Errorf("plan: %q", plan)
	}
	if got := g.rows(t, "", query); !slices.Equal(got, []string{"NewCart"}) {
		t.Errorf("got %q", got)
	}
}

func TestIDsSurviveEdits(t *testing.T) {
	r := goShopRepo(t)
	g := openAt(t, r.Dir, Options{})
	const ids = `SELECT id FROM nodes`
	replaceIn(t, r, "orders/open.go", "package orders", "// Two more\n// lines.\npackage orders")
	replaceIn(t, r, "orders/open.go", "ledger.NewCart()", "nil")
	requireSame(t, "ids", strings.Join(g.rows(t, "", ids), "\n"), strings.Join(g.rows(t, "HEAD", ids), "\n"))
}

func TestFullTextDoesNotDependOnHistory(t *testing.T) {
	r := goShopRepo(t)
	const query = `SELECT rowid, name, bm25(nodes_fts) FROM nodes_fts WHERE nodes_fts MATCH 'cart OR total OR bag'`
	g := openAt(t, r.Dir, Options{})
	before := g.rows(t, "", query)
	replaceIn(t, r, "ledger/cart.go", "Cart", "Bag")
	r.Remove("ledger/invoice.go")
	r.Write("a.go", "package main\n\nfunc totalOfBag() {}\n")
	if got, want := g.rows(t, "", query), openAt(t, r.Dir, Options{IndexDir: t.TempDir()}).rows(t, "", query); !slices.Equal(got, want) || slices.Equal(got, before) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := g.rows(t, "HEAD", query); !slices.Equal(got, before) {
		t.Errorf("back at HEAD: got %q, want %q", got, before)
	}
}

func sqlError(ctx context.Context, g *opened, query string) (err error) {
	for _, err = range g.SQL(ctx, "", query) {
	}
	return err
}

func TestSQLOnlyReads(t *testing.T) {
	g := openAt(t, goShopRepo(t).Dir, Options{})
	out := filepath.Join(t.TempDir(), "out.db")
	for query, want := range map[string]string{
		`DELETE FROM nodes`:                           "only a query that reads",
		`CREATE TEMP TABLE t(x)`:                      "only a query that reads",
		`ATTACH '` + out + `' AS other`:               "only a query that reads",
		`VACUUM INTO '` + out + `'`:                   "only a query that reads",
		`PRAGMA writable_schema = ON`:                 "only a query that reads",
		`BEGIN`:                                       "only a query that reads",
		`SELECT 1; DROP TABLE nodes`:                  "one statement",
		`SELECT load_extension('x')`:                  "load_extension",
		`SELECT * FROM facts`:                         "the tables are nodes,",
		`SELECT nope FROM nodes`:                      "no such column",
		`SELECT zeroblob(1e9) || 'x'`:                 "too big",
		`SELECT * FROM nodes_fts('a.b')`:              "syntax error",
		`INSERT INTO nodes_fts(name) VALUES ('hoax')`: "only a query that reads",
		`-- nothing`:                                  "empty",
	} {
		for _, variant := range []string{query, "/* nodes_fts */ " + query} {
			if err := sqlError(t.Context(), g, variant); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", variant, err, want)
			}
		}
	}
	if _, err := os.Stat(out); err == nil || len(g.notices) > 0 {
		t.Errorf("a query made a file, or harmed the index: %q", g.notices)
	}
}

func TestRunawaySQL(t *testing.T) {
	g := openAt(t, goShopRepo(t).Dir, Options{})
	const endless = `WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) `
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var err error
	for _, err = range g.SQL(ctx, "", endless+`SELECT i FROM n WHERE i = 1`) {
		cancel()
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted query: %v", err)
	}
	if err := sqlError(t.Context(), g, endless+`SELECT zeroblob(1e6) || i FROM n ORDER BY i DESC`); err == nil || !strings.Contains(err.Error(), "MB") {
		t.Errorf("a query that hoards memory: %v", err)
	}
	if got := g.rows(t, "", `SELECT count(*) FROM files`); got[0] != "5" {
		t.Errorf("afterwards: %q", got)
	}
}
