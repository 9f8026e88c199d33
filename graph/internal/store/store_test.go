package store

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ncruces/go-sqlite3"

	"example.com/graph/graph/internal/postings"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWriter(t *testing.T) *Writer {
	lock := must(must(Open(t.TempDir())).Lock(t.Context(), nil))
	w := must(lock.Write())
	t.Cleanup(func() {
		check(t, w.Close())
		check(t, lock.Release())
	})
	return w
}

func TestPostingsSurviveMergesAndCollection(t *testing.T) {
	w := newWriter(t)
	random := rand.New(rand.NewPCG(1, 1))
	keysOf := map[uint32][]uint64{}
	const builds = 40
	for build := range builds {
		doc := must(w.AddDoc("file"))
		keysOf[doc] = []uint64{42}
		size := 100
		if build%20 == 0 {
			size = 2 * smallSegment
		}
		for range size {
			keysOf[doc] = append(keysOf[doc], random.Uint64())
		}
		var list []postings.Posting
		for _, key := range keysOf[doc] {
			list = append(list, postings.Posting{Key: key, Doc: doc})
		}
		check(t, w.AddSegment(Published, postings.Sort(list)))
		check(t, w.Publish(&Header{Policy: uint64(build), Root: must(w.AddFolder([]Entry{{Name: "file", Doc: doc}}))}))
	}
	verify := func(segments, holders int) {
		t.Helper()
		r := must(w.store.Read())
		defer func() { check(t, r.Close()) }()
		if n := len(must(r.segments())); n > segments {
			t.Errorf("%d segments, want at most %d", n, segments)
		}
		found := must(r.Postings(Published, 42))
		if len(found) != holders {
			t.Errorf("%d documents have the common key, want %d", len(found), holders)
		}
		for _, p := range found {
			for _, key := range keysOf[p.Doc][1:100] {
				if got := must(r.Postings(Published, key)); !slices.Equal(got, []postings.Posting{{Key: key, Doc: p.Doc}}) {
					t.Fatalf("the key %x of document %d gives %v", key, p.Doc, got)
				}
			}
		}
	}
	verify(6, builds)
	if removed := must(w.Compact(func(age int, _ *Header) bool { return age%2 == 1 })); removed.Snapshots != builds/2 {
		t.Errorf("removed %+v", removed)
	}
	verify(1, builds/2)
}

func TestReaderClosesLastAfterAWrite(t *testing.T) {
	lock := must(must(Open(t.TempDir())).Lock(t.Context(), nil))
	w := must(lock.Write())
	r := must(lock.Read())
	check(t, w.Publish(&Header{}))
	check(t, w.Close())
	if seen := must(r.Snapshots()); len(seen) != 0 {
		t.Errorf("the reader saw a later snapshot")
	}
	check(t, r.Close())
	check(t, lock.Release())
	if _, err := os.Stat(w.path + "-wal"); err == nil {
		t.Error("the log was left behind")
	}
}

func TestLogIsBounded(t *testing.T) {
	w := newWriter(t)
	noise, random := make([]byte, 1<<20), rand.NewChaCha8([32]byte{})
	for range 4 * batchSize / len(noise) {
		must(random.Read(noise))
		must(w.AddFacts(nil, 0, noise))
		if size := must(os.Stat(w.path + "-wal")).Size(); size > 2*batchSize {
			t.Fatalf("the log has %d bytes", size)
		}
	}
}

func FuzzFolder(f *testing.F) {
	entries := []Entry{{Name: "a/", State: Folder, Folder: 3}, {Name: "b", Blob: [20]byte{1}, State: Indexed, Flags: Test, Language: "go", Doc: 300, LinksSum: 1 << 63}}
	if back, ok := decodeFolder(4, encodeFolder(entries)); !ok || !slices.Equal(back, entries) {
		f.Errorf("%v came back as %v", entries, back)
	}
	if _, ok := decodeFolder(3, encodeFolder(entries)); ok {
		f.Error("a folder may hold itself")
	}
	f.Add(encodeFolder(entries))
	f.Add(encodeFolder(entries)[:50])
	f.Fuzz(func(t *testing.T, data []byte) {
		if entries, ok := decodeFolder(9, data); ok {
			if again, _ := decodeFolder(9, encodeFolder(entries)); !slices.Equal(again, entries) {
				t.Errorf("%v came back as %v", entries, again)
			}
		}
	})
}

func TestAFileSystemWithoutLocksIsNamed(t *testing.T) {
	for _, err := range []error{
		lockError("dir", &fs.PathError{Op: "flock", Err: syscall.ENOLCK}), lockError("dir", syscall.ENOSYS),
		new(conn).explain(sqlite3.IOERR_LOCK), new(conn).explain(sqlite3.IOERR_SHMMAP),
	} {
		if text := err.Error(); !strings.Contains(text, "no working locks") || !strings.Contains(text, "GRAPH_DIR") {
			t.Errorf("got %v", err)
		}
	}
}
