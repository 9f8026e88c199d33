package gitpin

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			_ = os.Unsetenv(name)
		}
	}
	for name, value := range map[string]string{
		"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.DevNull, "XDG_CONFIG_HOME": os.DevNull,
		"GIT_AUTHOR_NAME": "A", "GIT_AUTHOR_EMAIL": "a@example.com", "GIT_COMMITTER_NAME": "C", "GIT_COMMITTER_EMAIL": "c@example.com",
	} {
		_ = os.Setenv(name, value)
	}
	os.Exit(m.Run())
}

// fixture is a folder in which a test runs real git.
type fixture struct {
	t   testing.TB
	dir string
}

func emptyFolder(t testing.TB) fixture { return fixture{t, must(realPath(t.TempDir()))} }

func newRepo(t testing.TB) fixture {
	f := emptyFolder(t)
	f.git("init", "-q", "-b", "main", "--template=")
	f.git("config", "uploadpack.allowFilter", "true")
	return f
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func failsWith(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func is(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got error %v, want %v", err, want)
	}
}

func (f fixture) path(name string) string { return filepath.Join(f.dir, name) }
func (f fixture) sub(name string) fixture { return fixture{f.t, f.path(name)} }

func (f fixture) try(stdin string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"-c", "protocol.file.allow=always", "-c", "maintenance.auto=false", "-c", "gc.auto=0"}, args...)...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stderr = f.dir, strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("git %q: %w: %s", args, err, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

func (f fixture) pipe(stdin string, args ...string) string {
	f.t.Helper()
	out, err := f.try(stdin, args...)
	if err != nil {
		f.t.Fatal(err)
	}
	return out
}

func (f fixture) git(args ...string) string {
	f.t.Helper()
	return f.pipe("", args...)
}

func (f fixture) id(rev string) OID { return must(ParseOID(f.git("rev-parse", rev))) }

// write takes pairs of a path and its content.
func (f fixture) write(pairs ...string) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		check(os.MkdirAll(filepath.Dir(f.path(pairs[0])), 0o755))
		check(os.WriteFile(f.path(pairs[0]), []byte(pairs[1]), 0o644))
	}
}

func (f fixture) commit(subject string, pairs ...string) {
	f.write(pairs...)
	f.git("add", "-A")
	f.git("commit", "-q", "--allow-empty", "-m", subject)
}

func (f fixture) clone(options ...string) fixture {
	c := emptyFolder(f.t)
	c.git(append(append([]string{"clone", "-q", "--template="}, options...), "file://"+f.dir, ".")...)
	return c
}

func (f fixture) open() *Repo {
	r := must(Open(f.dir))
	f.t.Cleanup(func() { check(r.Close()) })
	return r
}

func (f fixture) folder() *Folder {
	var repo *Repo
	if _, err := os.Stat(f.path(".git")); err == nil {
		repo = f.open()
	}
	folder := must(OpenFolder(f.dir, repo))
	f.t.Cleanup(func() { check(folder.Close()) })
	return folder
}

// cure runs the command that an error names.
func (f fixture) cure(err error, cause string) {
	f.t.Helper()
	missing, ok := errors.AsType[*FetchError](err)
	if !ok || missing.Fetch == nil {
		f.t.Fatalf("got error %v, want one that names a fetch", err)
	}
	failsWith(f.t, err, cause)
	failsWith(f.t, err, "run: git fetch ")
	f.git(missing.Fetch...)
}

// lsTree returns git's own listing of a revision.
func (f fixture) lsTree(rev string) (list []Entry) {
	kinds := map[string]Kind{"120000": Symlink, "160000": Submodule}
	for line := range strings.SplitSeq(strings.TrimSuffix(f.git("ls-tree", "-rz", "--full-tree", rev), "\x00"), "\x00") {
		meta, path, _ := strings.Cut(line, "\t")
		fields := strings.Fields(meta)
		list = append(list, Entry{path, kinds[fields[0]], fields[0] == "100755", must(ParseOID(fields[2]))})
	}
	return list
}

// readAll lists a revision and reads each blob.
func readAll(r *Repo, rev string) ([]Entry, error) {
	c, err := r.Resolve(rev)
	if err != nil {
		return nil, err
	}
	list, err := r.List(c.Tree, nil)
	rd := r.NewReader()
	for _, e := range list {
		if e.Kind == Submodule {
			continue
		}
		if data, err := rd.Blob(e.ID, 0); err != nil {
			return nil, err
		} else if HashBlob(data) != e.ID {
			panic("wrong content for " + e.Path)
		}
	}
	return list, err
}

func lines(tag string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "%s line %d\n", tag, i*i)
	}
	return b.String()
}

// project has odd names, every kind of entry, and versions of a file that pack as deltas.
func project(t testing.TB) fixture {
	f := newRepo(t)
	f.write("run.sh", "#!/bin/sh\n")
	check(os.Chmod(f.path("run.sh"), 0o755))
	check(os.Symlink("a/big.txt", f.path("link")))
	f.commit("root", "a.b", "1", "a/b/c.txt", "2", "a0", "3", "empty", "", "b/x.txt", "4", "b/deep/y.txt", "5",
		"odd/tab\there", "6", "odd/new\nline", "7", "odd/größe space", "8", "odd/back\\slash", "9")
	for i := range 4 {
		f.commit(fmt.Sprint("edit ", i), "a/big.txt", lines("big", 300+i))
	}
	return f
}

// history makes one commit on branch cN for each list of parents, at the given times.
func history(t testing.TB, parents [][]int, time func(i int) int) fixture {
	var b strings.Builder
	for i, list := range parents {
		fmt.Fprintf(&b, "commit refs/heads/c%d\nmark :%d\ncommitter C <c@example.com> %d +0000\ndata <<E\nc%d\nE\n", i, i+1, 1e9+time(i), i)
		for j, p := range list {
			fmt.Fprintf(&b, "%s :%d\n", [...]string{"from", "merge"}[min(j, 1)], p+1)
		}
	}
	f := newRepo(t)
	f.pipe(b.String(), "fast-import", "--quiet")
	return f
}
