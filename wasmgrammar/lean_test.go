package wasmgrammar

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// sharedHost compiles each grammar once for all the tests.
var sharedHost = NewHost(Options{})

var sources = sync.OnceValue(func() map[string][]byte {
	archive, err := txtar.ParseFile("testdata/sources.txtar")
	if err != nil {
		panic(err)
	}
	files := map[string][]byte{}
	for _, f := range archive.Files {
		files[f.Name] = f.Data
	}
	return files
})

func newParser(t testing.TB, host *Host) *Parser {
	p := host.NewParser()
	t.Cleanup(func() {
		if err := p.Close(); err != nil {
			t.Error(err)
		}
	})
	return p
}

func mustParse(t testing.TB, p *Parser, grammar string, src []byte) *Tree {
	t.Helper()
	tree, err := p.Parse(t.Context(), grammar, src)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// rivals is a parser with the lean driver and one without.
type rivals struct{ lean, stock *Parser }

func newRivals(t testing.TB) rivals {
	r := rivals{newParser(t, sharedHost), newParser(t, sharedHost)}
	r.stock.mode = modeStockOnly
	return r
}

// compare fails unless the trees are the same wherever they must be: when the
// lean driver accepts the source, and when the source is valid. It returns the
// lean side's tree, or nil if either side reached a limit.
func (r rivals) compare(t testing.TB, grammar string, src []byte) (tree *Tree, same bool) {
	t.Helper()
	got, err := r.lean.Parse(t.Context(), grammar, src)
	want, stockErr := r.stock.Parse(t.Context(), grammar, src)
	if errors.Is(err, ErrLoad) || err != nil && stockErr == nil && !errors.Is(err, ErrBudget) {
		t.Fatalf("%v, on %q", err, src)
	}
	if err != nil || stockErr != nil {
		return nil, false
	}
	same = slices.Equal(got.Nodes, want.Nodes)
	if want.Lean || got.HasError != want.HasError || !same && (got.Lean || !want.HasError) {
		t.Fatalf("%s, on %q\nlean:  %s\nstock: %s", grammar, src, outline(got, src), outline(want, src))
	}
	return got, same
}

func TestLeanDriverAcceptsValidSourceAndAgreesWithStock(t *testing.T) {
	r := newRivals(t)
	for _, grammar := range Grammars() {
		src := sources()[grammar]
		if src == nil {
			t.Fatalf("testdata/sources.txtar has no source for %s", grammar)
		}
		forms := map[string][]byte{
			"plain":           src,
			"CRLF":            bytes.ReplaceAll(src, []byte("\n"), []byte("\r\n")),
			"byte order mark": append([]byte("\uFEFF"), src...),
			"empty":           nil,
		}
		for form, src := range forms {
			if tree, _ := r.compare(t, grammar, src); tree == nil || !tree.Lean || tree.HasError {
				t.Errorf("%s, %s: the lean driver did not accept it", grammar, form)
			}
		}
	}
}

// mutate makes a few of the edits that break code, or turn it into other code.
func mutate(random *rand.Rand, src []byte) []byte {
	src = slices.Clone(src)
	for range 1 + random.IntN(3) {
		at, from := random.IntN(len(src)+1), random.IntN(len(src)+1)
		switch random.IntN(5) {
		case 0, 1:
			src = slices.Delete(src, at, min(len(src), at+1+random.IntN(12)))
		case 2:
			src = slices.Insert(src, at, slices.Clone(src[from:min(len(src), from+1+random.IntN(20))])...)
		case 3:
			odd := []string{"\n", " ", "\x00", "\xff", "\xe2\x82", "π", "\u00a0", "𝒳", "/* c */", "// c\n", "# c\n"}
			src = slices.Insert(src, at, []byte(odd[random.IntN(len(odd))])...)
		case 4:
			src = src[:max(at, from)]
		}
	}
	return src
}

func TestLeanDriverAgreesWithStockOnMutations(t *testing.T) {
	const rounds = 300
	r := newRivals(t)
	for _, grammar := range Grammars() {
		random := rand.New(rand.NewPCG(1, 2))
		var accepted, broken, recoveredAlike int
		for range rounds {
			switch tree, same := r.compare(t, grammar, mutate(random, sources()[grammar])); {
			case tree == nil:
			case tree.Lean:
				accepted++
			case same:
				recoveredAlike++
				fallthrough
			default:
				broken++
			}
		}
		allowed := 0
		if modeFor(grammar)&modeDropEchoes != 0 {
			allowed = broken / 100
		}
		if accepted == 0 || broken == 0 || broken-recoveredAlike > allowed {
			t.Errorf("%s: %d accepted, and %d of %d with errors have the stock runtime's tree", grammar, accepted, recoveredAlike, broken)
		}
	}
}

func FuzzLeanAgainstStock(f *testing.F) {
	grammars := Grammars()
	for i, grammar := range grammars {
		f.Add(uint8(i), sources()[grammar])
	}
	r := newRivals(f)
	f.Fuzz(func(t *testing.T, i uint8, src []byte) {
		r.compare(t, grammars[int(i)%len(grammars)], src)
	})
}

// outline writes a tree's named and missing nodes as an S-expression.
func outline(tree *Tree, src []byte) string {
	var out strings.Builder
	var write func(i uint32)
	write = func(i uint32) {
		n := tree.Nodes[i]
		if n.Flags&(FlagNamed|FlagMissing) == 0 {
			return
		}
		out.WriteString(" ")
		if n.Field != 0 {
			out.WriteString(tree.Language.Fields[n.Field] + ":")
		}
		out.WriteString("(")
		for flag, mark := range []string{FlagError: "!", FlagMissing: "?", FlagExtra: "~"} {
			if int(n.Flags)&flag != 0 {
				out.WriteString(mark)
			}
		}
		out.WriteString(tree.Language.Symbols[n.Symbol])
		if n.Size == 1 && n.End > n.Start {
			out.WriteString(" " + string(src[n.Start:n.End]))
		}
		for child := i + 1; child < i+n.Size; child += tree.Nodes[child].Size {
			write(child)
		}
		out.WriteString(")")
	}
	write(0)
	return strings.TrimSpace(out.String())
}

// Both drivers share a module's lexer table and scanner, so these trees are what
// catches a fault in how those are built.
func TestTrees(t *testing.T) {
	p := newParser(t, sharedHost)
	for _, c := range []struct{ why, grammar, src, want string }{
		{"fields, aliases, extras and letters above ASCII", "go", "var π = a /* c */ .b\n",
			"(source_file (var_declaration (var_spec name:(identifier π) value:(expression_list (selector_expression operand:(identifier a) (~comment /* c */) field:(field_identifier b))))))"},
		{"dynamic precedence", "c", "void f() { a * b; }",
			"(translation_unit (function_definition type:(primitive_type void) declarator:(function_declarator declarator:(identifier f) parameters:(parameter_list)) body:(compound_statement (declaration type:(type_identifier a) declarator:(pointer_declarator declarator:(identifier b))))))"},
		{"an external scanner with state", "python", "if a:\n  b\nc\n",
			"(module (if_statement condition:(identifier a) consequence:(block (expression_statement (identifier b)))) (expression_statement (identifier c)))"},
		{"a missing token", "c", "int a\nint b;",
			"(translation_unit (declaration type:(primitive_type int) declarator:(identifier a) (?;)) (declaration type:(primitive_type int) declarator:(identifier b)))"},
		{"an error between definitions", "go", "func a()\n@\nfunc b()\n",
			"(source_file (function_declaration name:(identifier a) parameters:(parameter_list)) (!~ERROR (!ERROR @)) (function_declaration name:(identifier b) parameters:(parameter_list)))"},
		{"a scanner that assumes a 64-bit long", "swift", "#if A\n#endif\n",
			"(source_file (directive (simple_identifier A)) (directive))"},
	} {
		if got := outline(mustParse(t, p, c.grammar, []byte(c.src)), []byte(c.src)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.why, got, c.want)
		}
	}
}
