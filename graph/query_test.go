package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/proto"

	"example.com/graph/graph/internal/testrepo"
)

func TestSCIPReadsBack(t *testing.T) {
	r := shopRepo(t)
	r.Write("odd `name`.ts", "export function é(a: string): void;\nexport function é(a: any) {}\nconst s = 'ü'; é(s);\n")
	var data bytes.Buffer
	if err := openAt(t, r.Dir, Options{}).WriteSCIP(t.Context(), &data, "", ""); err != nil {
		t.Fatal(err)
	}
	var index scip.Index
	if err := proto.Unmarshal(data.Bytes(), &index); err != nil || index.Metadata.ToolInfo.Name != "graph" {
		t.Fatalf("%v: %v", err, index.Metadata)
	}
	defined := map[string]*scip.SymbolInformation{}
	for _, doc := range index.Documents {
		for _, info := range doc.Symbols {
			if _, err := scip.ParseSymbol(info.Symbol); err != nil || defined[info.Symbol] != nil {
				t.Errorf("%s is defined twice, or is malformed: %v", info.Symbol, err)
			}
			defined[info.Symbol] = info
		}
	}
	var references []string
	for _, doc := range index.Documents {
		lines := strings.Split(string(must(os.ReadFile(filepath.Join(r.Dir, doc.RelativePath)))), "\n")
		for _, o := range doc.Occurrences {
			at, _ := o.SourceRange()
			text, info := lines[at.Start.Line][at.Start.Character:at.End.Character], defined[o.Symbol]
			if info == nil || info.Kind != scip.SymbolInformation_File && info.DisplayName != text {
				t.Errorf("%s:%d has %q for %s", doc.RelativePath, at.Start.Line+1, text, o.Symbol)
			}
			references = append(references, doc.RelativePath+" "+o.Symbol)
		}
	}
	const total = "graph . . . `ledger/cart.go`/Cart#Total()."
	if !slices.Contains(references, "main.go "+total) {
		t.Errorf("main.go does not refer to %s", total)
	}
	if got := defined[total].GetRelationships(); len(got) != 1 || !got[0].IsImplementation || !strings.HasSuffix(got[0].Symbol, "Summer#Total().") {
		t.Errorf("Cart.Total has the relationships %v", got)
	}
}

func TestEditKeepsModeAndConvertedLineEnds(t *testing.T) {
	r := testrepo.New(t)
	r.Git("config", "core.autocrlf", "true")
	r.Write("run.py", "def a():\r\n    pass\r\n\r\ndef b():\r\n    pass\r\n")
	path := filepath.Join(r.Dir, "run.py")
	if err := os.Chmod(path, 0o750); err != nil {
		t.Fatal(err)
	}
	r.Commit()
	g := openAt(t, r.Dir, Options{})
	hash := must(g.Source(t.Context(), "", "b")).ContentHash
	must(g.Edit(t.Context(), "b", "def b():\n    return 1\n", EditOptions{Expect: hash}))
	requireSame(t, "the file", string(must(os.ReadFile(path))), "def a():\r\n    pass\r\n\r\ndef b():\r\n    return 1\r\n")
	if mode := must(os.Stat(path)).Mode(); mode != 0o750 && runtime.GOOS != "windows" {
		t.Errorf("the mode is %v", mode)
	}
	if _, err := g.Edit(t.Context(), "b", "def b(): pass", EditOptions{Expect: hash}); !errors.Is(err, ErrRefused) {
		t.Errorf("an edit of a changed file gave %v", err)
	}
}

func TestEditOfAFileThatAlreadyHasAFault(t *testing.T) {
	r := testrepo.New(t)
	r.Write("a.go", "package a\n\nfunc A() {}\n\nfunc B() { x := }\n")
	g := openAt(t, r.Dir, Options{})
	if _, err := g.Edit(t.Context(), "A", "func A() { y := }", EditOptions{}); !errors.Is(err, ErrRefused) {
		t.Errorf("a second fault gave %v", err)
	}
	if _, err := g.Edit(t.Context(), "A", "func A() {\n\treturn\n}", EditOptions{}); err != nil {
		t.Errorf("a sound edit gave %v", err)
	}
}

func TestContextKeepsToItsBudget(t *testing.T) {
	r := testrepo.New(t)
	for i := range 12 {
		r.Write(fmt.Sprintf("p%d.py", i), strings.Repeat("def parse_header():\n"+strings.Repeat("    step()\n", 5*i+1), 4))
	}
	g := openAt(t, r.Dir, Options{})
	for _, budget := range []int{15, 40, 150, 700, 3000} {
		c := must(g.Context(t.Context(), "parse headers", ContextOptions{Budget: budget, MaxFiles: 8, Source: true}))
		tokens, size := 0, 0
		for _, f := range c.Files {
			tokens, size = tokens+f.Tokens, size+len(f.Path)+len(f.Why)
			for _, e := range f.Excerpts {
				size += len(e.Name) + len(e.Text)
			}
		}
		if len(c.Files) == 0 || len(c.Files) > 8 || tokens != c.Tokens || tokens > budget || size > 4*tokens || 2*tokens < budget && budget > 100 {
			t.Errorf("a budget of %d gave %d files, %d tokens and %d bytes", budget, len(c.Files), tokens, size)
		}
	}
}

// The full-text indexes move from tree to tree, and must rank as fresh ones do.
func TestRankingDoesNotDependOnHistory(t *testing.T) {
	r := shopRepo(t)
	answers := func(g *opened) string {
		list := []any{must(g.Context(t.Context(), "total the prices in a cart", ContextOptions{}))}
		for _, query := range []string{"total", "basket", "baskte", "prise", "picked prices"} {
			list = append(list, must(g.Search(t.Context(), query, SearchOptions{})))
		}
		return string(must(json.MarshalIndent(list, "", " ")))
	}
	used := openAt(t, r.Dir, Options{})
	r.Write("gone.py", "def basket_total(prices):\n    'picked prices'\n\ndef prize(): pass\n")
	before := answers(used)
	r.Remove("gone.py")
	replaceIn(t, r, "ledger/cart.go", "empty basket", "empty basket of prices")
	if answers(used) == before {
		t.Fatal("the edits changed no answer")
	}
	requireSame(t, "the answers", answers(used), answers(openAt(t, r.Dir, Options{IndexDir: t.TempDir(), Jobs: 1})))
}

func TestCommonMethodIsFollowedOnlyAsTheTarget(t *testing.T) {
	r := testrepo.New(t)
	r.Write("go.mod", "module m\n")
	r.Write("use.go", "package m\n\ntype Closer interface{ Close() }\n\nfunc use(c Closer) { c.Close() }\n")
	for i := range 45 {
		r.Write(fmt.Sprintf("t%d.go", i), fmt.Sprintf("package m\n\ntype T%d struct{}\n\nfunc (T%[1]d) Close() { flush%[1]d() }\n\nfunc flush%[1]d() {}\n", i))
	}
	g := openAt(t, r.Dir, Options{})
	if tree := must(g.Callers(t.Context(), "T7.Close", WalkOptions{})); len(tree.Calls) != 1 || tree.Calls[0].Via != "Closer.Close" || len(tree.Cut) > 0 {
		t.Errorf("the callers of the method are %+v", tree)
	}
	if tree := must(g.Callers(t.Context(), "flush7", WalkOptions{Depth: 2})); len(tree.Cut) != 1 || !strings.Contains(tree.Cut[0].Reason, "T7.Close") {
		t.Errorf("the walk past the method has the cuts %+v", tree.Cut)
	}
}

func TestTypeIncludesMembersDeclaredApart(t *testing.T) {
	r := testrepo.New(t)
	r.Write("Cargo.toml", "[package]\nname = \"m\"\n")
	r.Write("src/lib.rs", "mod more;\npub struct Pot<T>(T);\n")
	r.Write("src/more.rs", "use crate::Pot;\nimpl<T> Pot<T> { fn boil(&self) { heat() } }\nfn heat() {}\n")
	r.Write("pan.h", "struct Pan { void fry(); };\n")
	r.Write("pan.cpp", "#include \"pan.h\"\nstatic void oil() {}\nvoid Pan::fry() { oil(); }\n")
	g := openAt(t, r.Dir, Options{})
	for target, want := range map[string]string{"Pot": "heat", "Pan": "oil"} {
		if tree := must(g.Callees(t.Context(), target, WalkOptions{})); len(tree.Calls) != 1 || tree.Calls[0].Name != want {
			t.Errorf("%s calls %+v, want %s", target, tree.Calls, want)
		}
	}
}
