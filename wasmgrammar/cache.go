package wasmgrammar

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"
)

// cacheDir is the folder in which wazero keeps one module's native code.
//
// wazero checksums the code but not the table of function offsets before it, so
// a damaged entry can make it jump anywhere. Each entry therefore has a seal: an
// empty file named by the hash of the entry's name and content. wazero sees only
// sealed entries. Both appear atomically, so processes need no lock: the worst
// that a race costs is one more compilation.
type cacheDir string

func cacheFor(root, grammar string) cacheDir {
	if root == "" {
		return ""
	}
	return cacheDir(filepath.Join(root, grammar+"-"+Digest(grammar)[:16]))
}

// entries lists wazero's finished files, of any version and processor.
func (d cacheDir) entries() []string {
	names, _ := fs.Glob(os.DirFS(string(d)), "wazero-*/*")
	return slices.DeleteFunc(names, func(name string) bool { return filepath.Ext(name) == ".tmp" })
}

func (d cacheDir) sealOf(entry string) (string, error) {
	content, err := os.ReadFile(filepath.Join(string(d), entry))
	if err != nil {
		return "", err
	}
	sum := xxh3.Hash128Seed(content, xxh3.HashString(entry))
	return filepath.Join(string(d), fmt.Sprintf("%x.seal", sum.Bytes())), nil
}

// sweep removes the entries that have no seal, and returns the others.
func (d cacheDir) sweep() (sound []string, err error) {
	for _, entry := range d.entries() {
		seal, err := d.sealOf(entry)
		if err == nil {
			_, err = os.Stat(seal)
		}
		if err == nil {
			sound = append(sound, entry)
		} else if err := os.Remove(filepath.Join(string(d), entry)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return sound, nil
}

// sealNew seals the entries written since a sweep. An entry that cannot be
// sealed is only compiled again by the next run.
func (d cacheDir) sealNew(sound []string) {
	for _, entry := range d.entries() {
		if slices.Contains(sound, entry) {
			continue
		}
		if seal, err := d.sealOf(entry); err == nil {
			_ = os.WriteFile(seal, nil, 0o600)
		}
	}
}
