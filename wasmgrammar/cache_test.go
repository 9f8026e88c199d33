package wasmgrammar

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// soleEntry returns the path of the cache's one entry, which must be sealed.
func soleEntry(t *testing.T, root string) string {
	t.Helper()
	if !canCompile() {
		t.Skip("the interpreter has no native code to cache")
	}
	dir := cacheFor(root, "html")
	sound, err := dir.sweep()
	if err != nil || len(sound) != 1 {
		t.Fatalf("sealed entries: %v, %v", sound, err)
	}
	return filepath.Join(string(dir), sound[0])
}

func TestCacheIsReusedUntilDamaged(t *testing.T) {
	root := t.TempDir()
	parseOnce(t, root, "html")
	entry := soleEntry(t, root)
	before, _ := os.Stat(entry)
	parseOnce(t, root, "html")
	if after, err := os.Stat(entry); err != nil || !os.SameFile(before, after) || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("a sound entry was written again (%v)", err)
	}

	good, err := os.ReadFile(entry)
	if err != nil {
		t.Fatal(err)
	}
	// The function offsets follow a short header, and wazero does not check them.
	offsets := slices.Clone(good)
	copy(offsets[40:], bytes.Repeat([]byte{3}, 800))
	for name, damaged := range map[string][]byte{"truncated": good[:len(good)/2], "overwritten offsets": offsets} {
		if err := os.WriteFile(entry, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		parseOnce(t, root, "html")
		if now, err := os.ReadFile(soleEntry(t, root)); err != nil || bytes.Equal(now, damaged) {
			t.Errorf("%s: the entry was not rebuilt (%v)", name, err)
		}
	}
}

func TestUnusableCacheFolderIsDoneWithout(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	parseOnce(t, filepath.Join(file, "cache"), "html") // not even root can write there
}

func TestProcessesShareTheCache(t *testing.T) {
	const variable = "WASMGRAMMAR_TEST_CACHE"
	if root := os.Getenv(variable); root != "" {
		parseOnce(t, root, "html")
		return
	}
	root := filepath.Join(t.TempDir(), "not", "yet [made]")
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
			cmd.Env = append(os.Environ(), variable+"="+root)
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
	wg.Wait()
	soleEntry(t, root)
}
