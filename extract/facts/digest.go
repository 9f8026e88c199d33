package facts

import (
	"io"
	"io/fs"
	"strings"

	"github.com/zeebo/xxh3"
)

// CodeDigest hashes the files of some embedded source, tests aside. What is
// stored is keyed by the digest of the code that made it, so nothing is ever
// invalidated by hand.
func CodeDigest(code fs.FS) uint64 {
	h, buf := xxh3.New(), make([]byte, 32<<10)
	err := fs.WalkDir(code, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return err
		}
		f, err := code.Open(path)
		if err != nil {
			return err
		}
		_, _ = h.WriteString(path)
		if _, err := io.CopyBuffer(h, f, buf); err != nil {
			return err
		}
		return f.Close()
	})
	if err != nil {
		panic(err) // embedded files cannot fail to read
	}
	return h.Sum64()
}
