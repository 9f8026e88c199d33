package resolve_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve"
)

func lines(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i, i+1)
	}
	return b.String()
}

// reasons counts the outcomes of the references in a file that have a name.
func reasons(t *testing.T, text map[string]string, path, name string) map[resolve.Reason]int {
	t.Helper()
	s := newSnapshot(t, text)
	counts, f := map[resolve.Reason]int{}, s.files[path]
	for i, link := range resolve.New(s).Link(path).Refs {
		if f.Names[f.Refs[i].Name] == name {
			counts[link.Reason]++
		}
	}
	return counts
}

func TestLongChainsAreCutWithAReason(t *testing.T) {
	const links = 10_000
	const class = "class A:\n    def f(self) -> 'A': ...\n"
	t.Run("locals", func(t *testing.T) {
		got := reasons(t, map[string]string{"a.py": class + "def g(x0: A):\n" + lines(links, "    x%[2]d = x%[1]d.f()")}, "a.py", "f")
		if got[resolve.ReasonNone] < 500 || got[resolve.ReasonNone]+got[resolve.ReasonTooDeep] != links {
			t.Errorf("got %v", got)
		}
	})
	t.Run("one expression", func(t *testing.T) {
		f := newSnapshot(t, map[string]string{"a.py": class + "A()" + strings.Repeat(".f()", links)}).files["a.py"]
		if !slices.ContainsFunc(f.Problems, func(p facts.Problem) bool { return p.Kind == facts.Degraded }) {
			t.Errorf("problems: %v", f.Problems)
		}
	})
	t.Run("results", func(t *testing.T) {
		source := class + lines(links, "def g%d(): return g%d()") + fmt.Sprintf("def g%d(): return A()\ng0().f()\ng%d().f()\n", links, links-100)
		if got := reasons(t, map[string]string{"a.py": source}, "a.py", "f"); got[resolve.ReasonTooDeep] != 1 || got[resolve.ReasonNone] != 1 {
			t.Errorf("got %v", got)
		}
	})
	t.Run("bases", func(t *testing.T) {
		source := class + "class C0(A): ...\n" + lines(2000, "class C%[2]d(C%[1]d): ...") + "C50().f()\nC2000().f()\n"
		if got := reasons(t, map[string]string{"a.py": source}, "a.py", "f"); got[resolve.ReasonNone] != 1 || got[resolve.ReasonDynamic]+got[resolve.ReasonTooDeep] != 1 {
			t.Errorf("got %v", got)
		}
	})
	t.Run("types that double", func(t *testing.T) {
		source := class + "def g(x0: A):\n" + lines(200, "    x%[2]d = (x%[1]d, x%[1]d)") + "    x2[0][1].f()\n    x200[0].f()\n"
		if got := reasons(t, map[string]string{"a.py": source}, "a.py", "f"); got[resolve.ReasonNone] != 1 || len(got) != 2 {
			t.Errorf("got %v", got)
		}
	})
}

func TestCyclesEnd(t *testing.T) {
	text := map[string]string{
		"tsconfig.json": `{"extends": "./other.json", "references": [{"path": "."}]}`,
		"other.json":    `{"extends": "./tsconfig.json"}`,
		"types.ts":      "type A = B; type B = A;\nclass C extends D {} class D extends C {}\nfunction f(a: A, c: C) { a.gone(); c.gone(); }\n",
		"use.ts":        "import { real, gone } from './m0';\nreal(); gone();\n",
	}
	const modules = 40 // each re-exports every other
	for i := range modules {
		text[fmt.Sprintf("m%d.ts", i)] = lines(modules, "export * from './m%d'; // %d")
	}
	text["m39.ts"] += "export function real() {}\n"
	if got := reasons(t, text, "use.ts", "real"); got[resolve.ReasonNone] != 2 {
		t.Errorf("real: got %v", got)
	}
	for _, path := range []string{"use.ts", "types.ts"} {
		if got := reasons(t, text, path, "gone"); len(got) == 0 || got[resolve.ReasonNone] > 0 {
			t.Errorf("%s: got %v", path, got)
		}
	}
}

// In every language, a huge line and deep brackets cost at most that part of that file.
func TestOutsizeFiles(t *testing.T) {
	for _, c := range []struct{ path, start, end string }{
		{"a.go", "package p\nfunc first() {}\nvar x = ", ""},
		{"a.ts", "function first() {}\nconst x = ", ""},
		{"a.py", "def first(): pass\nx = ", ""},
		{"A.java", "class first {\nint x = ", "; }"},
		{"a.rs", "fn first() {}\nconst X: u8 = ", ";"},
		{"a.c", "void first(void) {}\nint x = ", ";"},
		{"a.rb", "def first; end\nx = ", ""},
	} {
		for _, value := range []string{strings.Repeat("(", 100_000) + "a" + strings.Repeat(")", 100_000), "f(" + strings.Repeat("a,  ", 1<<18) + "a)"} {
			s := newSnapshot(t, map[string]string{c.path: c.start + value + c.end + "\n"})
			f := s.files[c.path]
			if len(f.Defs) == 0 || f.Defs[0].Name != "first" || value[0] == '(' && len(f.Problems) == 0 {
				t.Errorf("%s: %d definitions, problems %v", c.path, len(f.Defs), f.Problems)
			}
			if links := resolve.New(s).Link(c.path); len(links.Refs) != len(f.Refs) {
				t.Errorf("%s: %d of %d references were linked", c.path, len(links.Refs), len(f.Refs))
			}
		}
	}
}

func TestStructuralInterfaces(t *testing.T) {
	s := newSnapshot(t, map[string]string{"a.go": `package p
type Door interface { Opener; Shut() error }
type Opener interface { Open(wide bool) }
type Gate struct{}
func (Gate) Open(bool) {}
func (*Gate) Shut() error { return nil }
type Book struct{}
func (Book) Open(page int) {}
func (Book) Shut() error { return nil }
type Counter interface { Count() (int, error) }
func (Gate) Count() (Book, error) { panic(1) }
type Till struct{}
func (Till) Count() (n int, err error) { return }
type Shelf struct{}
func (Shelf) Count() int { return 0 }
`})
	f, r := s.files["a.go"], resolve.New(s)
	target := func(name string) resolve.Target {
		for i := range f.Defs {
			if f.QualifiedName(facts.DefID(i)) == name {
				return resolve.Target{Path: "a.go", Def: f.Key(facts.DefID(i))}
			}
		}
		t.Fatalf("%s is not defined", name)
		return resolve.Target{}
	}
	for _, c := range []struct {
		ask      func(resolve.Target) []resolve.Target
		of, want string
	}{
		{r.Implementers, "Door", "Gate"}, {r.Implementers, "Door.Shut", "Gate.Shut"}, {r.Implementers, "Opener.Open", "Gate.Open"},
		{r.Implemented, "Gate", "Door Opener"}, {r.Implemented, "Gate.Open", "Opener.Open"}, {r.Implemented, "Book", ""},
		{r.Implementers, "Counter", "Till"},
	} {
		var got []string
		for _, found := range c.ask(target(c.of)) {
			got = append(got, s.spellings(found)[3])
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.of, got, c.want)
		}
	}
}

func TestEditsStaleOnlyWhatTheyTouch(t *testing.T) {
	text := map[string]string{
		"go.mod":       "module m\n",
		"kinds/a.go":   "package kinds\ntype A struct{}\nfunc (A) Run() {}\ntype B struct{}\nfunc (B) Run() {}\n",
		"maker/new.go": "package maker\nimport \"m/kinds\"\nfunc New() kinds.A { panic(1) }\n",
		"mid/mid.go":   "package mid\nimport \"m/maker\"\nvar Shared = maker.New()\n",
		"main.go":      "package main\nimport \"m/mid\"\nfunc main() { mid.Shared.Run() }\n",
	}
	before := newSnapshot(t, text)
	lookups := resolve.New(before).Link("main.go").Lookups
	for _, c := range []struct {
		old, new string
		stale    bool
	}{
		{"panic(1)", "\n\n\tprintln(); panic(2)", false},
		{"func New", "func Other() {}\nfunc New", false},
		{"import \"m/kinds\"", "import (\"os\"; \"m/kinds\")", false},
		{"kinds.A", "kinds.B", true},
	} {
		edited := maps.Clone(text)
		edited["maker/new.go"] = strings.Replace(text["maker/new.go"], c.old, c.new, 1)
		stale := resolve.Stale(before, newSnapshot(t, edited), []string{"maker/new.go"})
		if got := slices.ContainsFunc(lookups, func(key resolve.Key) bool { return slices.Contains(stale, key) }); got != c.stale {
			t.Errorf("after %q became %q, main.go stale: %v", c.old, c.new, got)
		}
	}
}

func TestInferredTypesStaleOnlyTheirUsers(t *testing.T) {
	const maker = "from kinds import A, B\ndef _same(x):\n    return x\ndef make():\n    print(1)\n    return _same(A())\n"
	text := map[string]string{
		"kinds.py": "class A:\n    def run(self): pass\nclass B:\n    def run(self): pass\n",
		"maker.py": maker,
		"user.py":  "from maker import make\nmake().run()\n",
		"other.py": "from maker import make\nmake()\n",
	}
	before := newSnapshot(t, text)
	for _, c := range []struct{ old, new, stale string }{{"print(1)", "print(2, B())", ""}, {"_same(A())", "_same(B())", "user.py"}} {
		edited := maps.Clone(text)
		edited["maker.py"] = strings.Replace(maker, c.old, c.new, 1)
		stale := resolve.Stale(before, newSnapshot(t, edited), []string{"maker.py"})
		got := slices.DeleteFunc([]string{"other.py", "user.py"}, func(path string) bool {
			return !slices.ContainsFunc(resolve.New(before).Link(path).Lookups, func(key resolve.Key) bool { return slices.Contains(stale, key) })
		})
		if strings.Join(got, " ") != c.stale {
			t.Errorf("after %q became %q, stale: %v, want %q", c.old, c.new, got, c.stale)
		}
	}
}

// Past some size these are looked up and not searched, which must not change what is found.
func TestLargeBarrelsAndOverloadSetsResolveAsSmallOnesDo(t *testing.T) {
	for _, n := range []int{3, 100} {
		text := map[string]string{
			"lib/__init__.py": lines(n, "from .m%d import *  # %d") + "from .nested import *\n",
			"lib/nested.py":   "from far.away import *\n",
			"far/away.py":     "def distant(): pass\n",
			"far/other.py":    "def taken(): pass\n",
			"use.py":          "from lib import twice, taken, distant\ntwice(); taken(); distant()\n",
			"A.java": "class A {\n" + lines(n, "static class T%d {} void f(T%[1]d x) {} // %d") +
				"static class Sub extends T1 {} static class Lone {} void f(Object x) {}\nvoid g(Sub s, Lone l) { f(s); f(l); } }",
			"all.h":     lines(n, "#include \"h/h%d.h\" // %d"),
			"other/u.c": "#include \"../all.h\"\nint u(void) { return twin(); }\n",
		}
		for i := range n {
			text[fmt.Sprintf("lib/m%d.py", i)], text[fmt.Sprintf("h/h%d.h", i)] = "x = 1\n", "int x;\n"
		}
		text["lib/m0.py"], text["lib/m1.py"] = "def twice(): pass\ndef taken(): pass\n", "def twice(): pass\nfrom far.other import taken\n"
		text["h/h2.h"] = "static inline int twin(void) { return 1; }\n"
		text["other/h.h"] = text["h/h2.h"]
		s := newSnapshot(t, text)
		var got []string
		for _, path := range []string{"use.py", "A.java", "other/u.c"} {
			for i, link := range resolve.New(s).Link(path).Refs {
				if s.files[path].Refs[i].Kind == facts.RefCall && link.Status == resolve.Resolved {
					got = append(got, s.spellings(link.Targets[0])[0])
				}
			}
		}
		want := fmt.Sprintf("lib/m1.py#twice/0 far/other.py#taken/0 far/away.py#distant/0 A.java#A.f/1 A.java#A.f/%d h/h2.h#twin/0", n)
		if strings.Join(got, " ") != want {
			t.Errorf("with %d: got %v, want %s", n, got, want)
		}
	}
}

func TestAFileDoesNotDependOnEveryOpeningOfItsModule(t *testing.T) {
	lookups := func(files int) int {
		text := map[string]string{}
		for i := range files {
			text[fmt.Sprintf("m%03d.rb", i)] = fmt.Sprintf("module M\n  module H%d; end\n  include H%[1]d\n  def run%[1]d; other; end\nend\n", i)
		}
		return len(resolve.New(newSnapshot(t, text)).Link("m001.rb").Lookups)
	}
	if few, many := lookups(150), lookups(450); many > few {
		t.Errorf("it makes %d lookups among 150 files, and %d among 450", few, many)
	}
}

func TestAnOpeningStalesOthersOnlyIfItMovesTheHome(t *testing.T) {
	opening := func(class string) string {
		return "module Shop\n  module Jobs\n    class " + class + "\n    end\n  end\nend\n"
	}
	text := map[string]string{"use.rb": "Shop::Jobs::J1.new\n", "lib/shop.rb": "module Shop\nend\n"}
	for i := range 20 {
		text[fmt.Sprintf("lib/shop/jobs/j%d.rb", i)] = opening(fmt.Sprint("J", i))
	}
	before := newSnapshot(t, text)
	links := resolve.New(before).Link("use.rb")
	for _, c := range []struct {
		path, text string
		stale      bool
	}{
		{"lib/shop/jobs/another.rb", opening("Another"), false},
		{"lib/shop/jobs/j7.rb", opening("J7 < J2"), false},
		{"lib/shop/jobs.rb", opening("Base"), true},
		{"shop.rb", "module Shop\nend\n", true},
		{"lib/shop/jobs/j0.rb", "", true},
		{"rival.rb", "Shop = 1\n", true},
	} {
		edited := maps.Clone(text)
		edited[c.path] = c.text
		after := newSnapshot(t, edited)
		stale := resolve.Stale(before, after, []string{c.path})
		isStale := slices.ContainsFunc(links.Lookups, func(key resolve.Key) bool { return slices.Contains(stale, key) })
		if changed := !sameLinks(links, resolve.New(after).Link("use.rb")); isStale != c.stale || changed && !isStale {
			t.Errorf("with %s, use.rb is stale: %v, and its links change: %v", c.path, isStale, changed)
		}
	}
}
