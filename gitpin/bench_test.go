package gitpin

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkRepository works on one packed commit of Go's own source.
func BenchmarkRepository(b *testing.B) {
	f := newRepo(b)
	src := filepath.Join(strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output()))), "src")
	f.git("--work-tree", src, "add", "*.go")
	f.git("commit", "-qm", "source")
	f.git("repack", "-qad")
	r := f.open()
	tree := must(r.Resolve("HEAD")).Tree
	list := must(r.List(tree, nil))
	b.Run("Open", func(b *testing.B) {
		for b.Loop() {
			r := must(Open(f.dir))
			must(r.Resolve("HEAD"))
			check(r.Close())
		}
	})
	b.Run("List", func(b *testing.B) {
		for b.Loop() {
			must(r.List(tree, nil))
		}
		b.ReportMetric(float64(len(list)), "files")
	})
	b.Run("Blobs", func(b *testing.B) {
		for b.Loop() {
			rd, size := r.NewReader(), 0
			for _, e := range list {
				size += len(must(rd.Blob(e.ID, 0)))
			}
			b.SetBytes(int64(size))
		}
	})
}

// BenchmarkScan scans 5,000 unchanged files in 500 folders.
func BenchmarkScan(b *testing.B) {
	f := emptyFolder(b)
	f.write(".gitignore", strings.Repeat("*.tmp\nbuild/\n/docs/**/gen\n", 20))
	for i := range 5000 {
		f.write(fmt.Sprintf("src/p%d/q%d/file%d.go", i/100, i/10, i), lines(fmt.Sprint(i), 20))
	}
	settle()
	run := func(b *testing.B) {
		folder := f.folder()
		record := must(folder.Scan(b.Context(), ScanOptions{})).Record
		for b.Loop() {
			equal(b, "hashed", must(folder.Scan(b.Context(), ScanOptions{Record: record})).Hashed, 0)
		}
	}
	b.Run("Record", run)
	f.git("init", "-q")
	f.git("add", ".")
	b.Run("GitIndex", run)
}
