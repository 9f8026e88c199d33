package wasmgrammar

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	grammarswasm "example.com/graph/grammars-wasm"
)

func newHost(t testing.TB, options Options) *Host {
	host := NewHost(options)
	t.Cleanup(func() {
		if err := host.Close(); err != nil {
			t.Error(err)
		}
	})
	return host
}

func TestManifestDescribesWhatIsEmbedded(t *testing.T) {
	files, err := fs.Glob(grammarswasm.Modules(), "*")
	if err != nil || len(files) != len(Grammars()) || !slices.IsSorted(Grammars()) {
		t.Errorf("modules %v (%v), grammars %v", files, err, Grammars())
	}
	for _, grammar := range Grammars() {
		binary, err := readModule(grammarswasm.Modules(), grammar)
		if got := fmt.Sprintf("%x", sha256.Sum256(binary)); err != nil || got != Digest(grammar) {
			t.Errorf("%s has digest %s (%v), the manifest says %s: run make grammars", grammar, got, err, Digest(grammar))
		}
		if _, err := fs.Stat(grammarswasm.Licences(), "licences/"+grammar+".txt"); err != nil {
			t.Error(err)
		}
	}
}

func TestWorkersShareOnlyTheGrammarsTheyUse(t *testing.T) {
	host := newHost(t, Options{})
	if loaded := host.Loaded(); len(loaded) != 0 {
		t.Fatalf("a new host has loaded %v", loaded)
	}
	trees := make([]*Tree, 4)
	var wg sync.WaitGroup
	for i := range trees {
		p := newParser(t, host)
		wg.Go(func() {
			var err error
			if trees[i], err = p.Parse(t.Context(), "go", sources()["go"]); err != nil {
				t.Error(err)
			}
		})
	}
	if wg.Wait(); t.Failed() {
		return
	}
	for _, tree := range trees[1:] {
		if tree.Language != trees[0].Language || !slices.Equal(tree.Nodes, trees[0].Nodes) {
			t.Error("workers disagree")
		}
	}
	if loaded := host.Loaded(); !slices.Equal(loaded, []string{"go"}) {
		t.Errorf("loaded %v", loaded)
	}
}

func TestBadModulesAreLoadErrors(t *testing.T) {
	good, err := fs.ReadFile(grammarswasm.Modules(), "go.wasm.zst")
	if err != nil {
		t.Fatal(err)
	}
	flipped := slices.Clone(good)
	flipped[len(flipped)/2] ^= 1
	encoder, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	host := newHost(t, Options{Modules: fstest.MapFS{
		"c.wasm.zst":    {Data: good[:len(good)/2]},
		"cpp.wasm.zst":  {Data: flipped},
		"css.wasm.zst":  {},
		"dart.wasm.zst": {Data: encoder.EncodeAll([]byte("not WASM"), nil)},
		"html.wasm.zst": {Data: encoder.EncodeAll([]byte("\x00asm\x01\x00\x00\x00"), nil)},
	}})
	p := newParser(t, host)
	for _, grammar := range []string{"c", "cpp", "css", "dart", "html", "java", "no such grammar"} {
		if _, err := p.Parse(t.Context(), grammar, nil); !errors.Is(err, ErrLoad) {
			t.Errorf("%s: %v", grammar, err)
		}
	}
	if loaded := host.Loaded(); len(loaded) != 0 {
		t.Errorf("loaded %v", loaded)
	}
}

func TestCancellationAndClosing(t *testing.T) {
	host := NewHost(Options{})
	p := newParser(t, host)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Parse(ctx, "html", nil); !errors.Is(err, context.Canceled) || len(host.Loaded()) != 0 {
		t.Errorf("after cancellation: %v, loaded %v", err, host.Loaded())
	}
	mustParse(t, p, "html", nil)
	if err := host.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := p.Parse(t.Context(), "html", nil); !errors.Is(err, ErrLoad) {
		t.Errorf("after Close: %v", err)
	}
}

func TestInterpreterGivesTheSameTree(t *testing.T) {
	want := mustParse(t, newParser(t, sharedHost), "python", sources()["python"])
	defer func(was func() bool) { canCompile = was }(canCompile)
	canCompile = func() bool { return false }
	host := newHost(t, Options{CacheDir: t.TempDir()})
	if got := mustParse(t, newParser(t, host), "python", sources()["python"]); host.Engine() != "interpreter" || !slices.Equal(got.Nodes, want.Nodes) {
		t.Errorf("engine %s gave %s", host.Engine(), outline(got, sources()["python"]))
	}
}

// BenchmarkFirstParse measures what a short run pays for each grammar that it needs.
func BenchmarkFirstParse(b *testing.B) {
	for _, grammar := range []string{"go", "typescript", "csharp"} {
		for _, c := range []struct{ name, dir string }{{"compiled", ""}, {"cached", b.TempDir()}} {
			b.Run(grammar+"/"+c.name, func(b *testing.B) {
				parseOnce(b, c.dir, grammar)
				for b.Loop() {
					parseOnce(b, c.dir, grammar)
				}
			})
		}
	}
}

// parseOnce is one run of a program: a host of its own, and one file.
func parseOnce(t testing.TB, cacheDir, grammar string) {
	host := NewHost(Options{CacheDir: cacheDir})
	tree, err := host.NewParser().Parse(t.Context(), grammar, sources()[grammar])
	if err := errors.Join(err, host.Close()); err != nil || tree.HasError {
		t.Errorf("parsing %s with the cache %q: %v", grammar, cacheDir, err)
	}
}
