package resolve

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"example.com/graph/extract/facts"
)

// Every type that a prelude mentions must be one that it declares.
func TestPreludesAreWhole(t *testing.T) {
	for name, lang := range languages() {
		f, declared := lang.prelude(), map[string]bool{"": true}
		for _, d := range f.Defs {
			declared[d.Name] = declared[d.Name] || d.Scope == 0
		}
		for _, e := range f.Exprs {
			if e.Op == facts.Builtin && !declared[f.Names[e.Name]] {
				t.Errorf("%s: the prelude uses %s and does not declare it", name, f.Names[e.Name])
			}
		}
		if !declared[lang.Root] {
			t.Errorf("%s: the prelude lacks its root, %s", name, lang.Root)
		}
	}
}

func TestDigestCoversAllCode(t *testing.T) {
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		if _, missing := fs.Stat(code, path); strings.HasSuffix(path, ".go") && missing != nil {
			t.Errorf("%s can change without changing the digest", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzDecodeLinks(f *testing.F) {
	target := []Target{{"a.go", 7}}
	f.Add((&Links{
		Refs:      []Link{{Status: Resolved, Edge: Calls, Rule: byScope, Targets: target}, {Reason: ReasonUndefined}},
		Imports:   []ImportLink{{Status: Resolved, Paths: []string{"b/"}}},
		Overrides: []Override{{1, target[0]}},
	}).Encode(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		links, err := DecodeLinks(data)
		if err != nil {
			return
		}
		for _, link := range links.Refs {
			if link.Status.String() == "" || link.Edge.String() == "" || link.Rule.Confidence() > 1 || link.Status == Resolved && link.Targets == nil {
				t.Errorf("decoded a link that cannot be: %+v, %s", link, link.Reason)
			}
		}
		if _, err := DecodeLinks(links.Encode(nil)); err != nil {
			t.Errorf("what was decoded does not encode: %v", err)
		}
	})
}
