package wasmgrammar

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestHostileSourceEndsWithATreeOrALimit(t *testing.T) {
	const depth = 100_000
	hostile := map[string]string{
		"nested brackets":   "x = " + strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth),
		"unclosed brackets": strings.Repeat("[{", depth/2),
		"one long line":     strings.Repeat("item(1, 22222222222222222222222222222222222222222222222222222222222222222222); ", 1<<20/80),
	}
	p := newParser(t, sharedHost)
	for _, grammar := range Grammars() {
		want := slices.Clone(mustParse(t, p, grammar, sources()[grammar]).Nodes)
		for name, src := range hostile {
			_, err := p.Parse(t.Context(), grammar, []byte(src))
			if err != nil && !errors.Is(err, ErrBudget) && !errors.Is(err, ErrTrap) {
				t.Errorf("%s, %s: %v", grammar, name, err)
			}
			if !slices.Equal(mustParse(t, p, grammar, sources()[grammar]).Nodes, want) {
				t.Errorf("%s: %s changed the next file's tree", grammar, name)
			}
		}
	}
}

func TestDeepNestingGivesAWholeTree(t *testing.T) {
	const depth = 100_000
	src := "x = " + strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth)
	tree := mustParse(t, newParser(t, sharedHost), "python", []byte(src))
	if tree.HasError || len(tree.Nodes) < 3*depth {
		t.Errorf("%d nodes, error %v", len(tree.Nodes), tree.HasError)
	}
}

func TestLimitsNameTheirCauseAndReplaceTheInstance(t *testing.T) {
	for _, c := range []struct {
		why, src string
		want     error
	}{
		{"every comment is read to the end of the file", strings.Repeat("/* ", 100_000), ErrBudget},
		{"more nodes than fit in memory", "var x = []int{" + strings.Repeat("1,", 8<<20) + "}", ErrTrap},
		{"a tree, from an instance that has grown large", "var x = []int{" + strings.Repeat("1,", 1<<19) + "}", nil},
	} {
		p := newParser(t, sharedHost)
		if _, err := p.Parse(t.Context(), "go", []byte(c.src)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.why, err, c.want)
		}
		if len(p.instances) != 0 {
			t.Errorf("%s: the instance was kept", c.why)
		}
		if mustParse(t, p, "go", sources()["go"]).HasError {
			t.Errorf("%s: the next file has errors", c.why)
		}
	}
}
