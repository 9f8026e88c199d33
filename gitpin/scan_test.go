package gitpin

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

func scannedPaths(t testing.TB, f *Folder) (paths []string) {
	for _, file := range must(f.Scan(t.Context(), ScanOptions{})).Files {
		paths = append(paths, file.Path)
	}
	return paths
}

func scanned(t testing.TB, f *Folder) map[string]File {
	files := map[string]File{}
	for _, file := range must(f.Scan(t.Context(), ScanOptions{})).Files {
		files[file.Path] = file
	}
	return files
}

// settle waits until what has been written is old enough to be recorded.
func settle() { time.Sleep(70 * time.Millisecond) }

func TestScanHashesOnlyWhatChanged(t *testing.T) {
	f := emptyFolder(t)
	f.write("a", "1", "dir/b", "2", "dir/c", "3")
	folder := f.folder()
	scan := &Scan{}
	rescan := func(what string, hashed int) {
		t.Helper()
		settle()
		scan = must(folder.Scan(t.Context(), ScanOptions{Record: scan.Record}))
		equal(t, what, scan.Hashed, hashed)
		for _, file := range scan.Files {
			equal(t, file.Path, file.ID, HashBlob(must(os.ReadFile(f.path(file.Path)))))
		}
	}
	rescan("cold", 3)
	record := scan.Record
	rescan("unchanged", 0)
	equal(t, "record", scan.Record, record)

	f.write("a", "9")
	check(os.Chtimes(f.path("a"), time.Time{}, scan.Files[0].ModTime))
	rescan("same size and mtime", 1)
	scan.Record[len(scan.Record)-9]++
	rescan("damaged record", 3)

	// A file no older than the scan may change again without a new time.
	check(os.Chtimes(f.path("a"), time.Time{}, time.Now().Add(time.Hour)))
	rescan("racy", 1)
	rescan("still racy", 1)

	f.git("init", "-q")
	f.git("add", ".")
	folder, scan = f.folder(), &Scan{}
	rescan("cold, with git's index", 1)
}

func TestScanAgreesWithGitAddInEveryIndexForm(t *testing.T) {
	for _, form := range []string{"--index-version=2", "--index-version=4", "--split-index"} {
		f := project(t)
		for i := range 150 {
			f.write(fmt.Sprint("many/", i), fmt.Sprint(i))
		}
		f.commit("many")
		f.git("config", "splitIndex.maxPercentChange", "100")
		f.git("checkout", "-q", "-b", "other")
		f.commit("theirs", "a0", "theirs")
		f.git("checkout", "-q", "main")
		f.commit("ours", "a0", "ours")
		f.git(append([]string{"update-index"}, strings.Split(form, "=")...)...)
		_, err := f.try("", "merge", "other")
		failsWith(t, err, "exit status 1")
		f.git("rm", "-q", "--cached", "many/1*")
		f.write("many/99", "staged", "added", "staged", "intended", "i", "untracked", "u", "b/x.txt", "assumed")
		f.git("add", "many/99", "added")
		f.git("add", "-N", "intended")
		f.git("update-index", "--assume-unchanged", "b/x.txt")
		check(os.Remove(f.path("a.b")))

		var got []Entry
		tracked := strings.Split(f.git("ls-files", "-z"), "\x00")
		for _, file := range must(f.folder().Scan(t.Context(), ScanOptions{})).Files {
			got = append(got, file.Entry)
			equal(t, form+" tracks "+file.Path, file.Tracked, slices.Contains(tracked, file.Path))
		}
		check(os.Remove(f.path(".git/index")))
		f.git("add", "-A")
		equal(t, form, got, f.lsTree(f.git("write-tree")))

		f.write(".git/index", string(must(os.ReadFile(f.path(".git/index")))[:200]))
		_, err = f.folder().Scan(t.Context(), ScanOptions{})
		failsWith(t, err, "git reset")
	}
}

func TestScanKinds(t *testing.T) {
	f := newRepo(t)
	lib := project(t)
	f.git("submodule", "add", "-q", lib.dir, "sub")
	f.git("clone", "-q", lib.dir, "nested")
	f.write("nested.txt", "", "node_modules/x", "", "big", "0123456789", "fake/.git/x", "", "fake/f", "", ".Graph/db", "")
	f.git("add", ".Graph")
	check(os.Symlink(lib.dir, f.path("out")))
	check(exec.Command("mkfifo", f.path("pipe"), f.path(".gitignore"), f.path(".aiignore")).Run())
	folder := f.folder()
	var got []string
	for _, file := range must(folder.Scan(t.Context(), ScanOptions{Prune: func(dir string) bool { return dir == "node_modules" || dir == ".Graph" }})).Files {
		got = append(got, fmt.Sprint(file.Path, " ", file.Kind))
	}
	equal(t, "kinds", got, []string{".gitmodules 0", "big 0", "fake/f 0", "nested 4", "nested.txt 0", "out 1", "sub 3"})
	equal(t, "submodule", scanned(t, folder)["sub"].ID, lib.id("HEAD"))
	for dir, want := range map[string]bool{".graph": true, ".gra": false, "node_modules": false, "sub": true} {
		equal(t, "tracks "+dir, must(folder.Tracks(dir)), want)
	}

	files := must(folder.Scan(t.Context(), ScanOptions{MaxSize: 9})).Files
	big := files[slices.IndexFunc(files, func(f File) bool { return f.Path == "big" })]
	equal(t, "id over MaxSize", big.ID, OID{})
	_, err := folder.Read(big, 9)
	is(t, err, ErrTooLarge)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = folder.Scan(ctx, ScanOptions{})
	is(t, err, context.Canceled)

	deep := emptyFolder(t)
	deep.write(strings.Repeat("d/", maxDepth+1)+"f", "")
	failsWith(t, must(deep.folder().Scan(t.Context(), ScanOptions{})).Files[0].Err, "nest")
}

func TestReadNoticesChanges(t *testing.T) {
	f, outside := newRepo(t), emptyFolder(t)
	outside.write("f", "old")
	f.commit("root", "edited", "old", "removed", "old", "pipe", "old", "link", "old", "dir/f", "old")
	folder := f.folder()
	files := scanned(t, folder)
	f.git("rm", "-qr", "removed", "pipe", "link", "dir")
	f.write("edited", "new")
	check(os.Chtimes(f.path("edited"), time.Time{}, files["edited"].ModTime))
	check(exec.Command("mkfifo", f.path("pipe")).Run())
	check(os.Symlink(outside.path("f"), f.path("link")))
	check(os.Symlink(outside.dir, f.path("dir")))
	for path, file := range files {
		if _, err := folder.Read(file, 0); path == "dir/f" {
			failsWith(t, err, "escapes")
		} else {
			is(t, err, ErrChanged)
		}
	}
}

func TestLineEndingsAgreeWithGit(t *testing.T) {
	for _, c := range []struct{ autocrlf, attributes string }{
		{"false", ""}, {"true", ""}, {"input", ""}, {"false", "* text=auto"}, {"false", "* text=auto eol=crlf"},
		{"false", "*.txt eol=crlf"}, {"true", "*.txt -text"}, {"true", "* text\nd/** binary"},
		{"false", "[attr]win text eol=crlf\n\"d/*.txt\" win"}, {"true", "* -text\nlf.txt !text"},
	} {
		t.Run(c.autocrlf+" "+c.attributes, func(t *testing.T) {
			t.Parallel()
			origin := newRepo(t)
			origin.commit("root", "lf.txt", "a\nb\n", "d/lf.txt", "c\n", "crlf.txt", "a\r\nb\r\n", "raw/lf.txt", "r\n", "nul", "\x00\r\n", "mixed.txt", "a\r\nb\n")
			origin.write(".gitattributes", c.attributes, "raw/.gitattributes", "* -text")
			origin.git("add", "*.gitattributes")
			origin.git("commit", "-qm", "attributes")
			f := origin.clone("-c", "core.autocrlf="+c.autocrlf)
			folder := f.folder()
			compare := func(want []Entry) {
				files := scanned(t, folder)
				for _, e := range want {
					equal(t, e.Path, files[e.Path].ID, e.ID)
					equal(t, "content of "+e.Path, HashBlob(must(folder.Read(files[e.Path], 0))), e.ID)
				}
			}
			check(os.Chtimes(f.path(".git/index"), time.Time{}, time.Now().Add(time.Second))) // so that no entry is racy
			compare(f.lsTree("HEAD"))
			for _, e := range f.lsTree("HEAD") { // so that git's index cannot vouch for it
				check(os.Chtimes(f.path(e.Path), time.Time{}, time.Unix(1e9, 0)))
			}
			compare(f.lsTree("HEAD"))

			f.write("lf.txt", "x\r\n", "d/lf.txt", "y\r\nz\n", "crlf.txt", "e\r\n", "raw/lf.txt", "r\r\n", "new.txt", "n\r\n", "cr", "a\rb\r\n")
			files := scanned(t, folder)
			f.git("add", "-A")
			for _, e := range f.lsTree(f.git("write-tree")) {
				if e.Path != "nul" && e.Path != "mixed.txt" { // which git would now convert, though nobody edited them
					equal(t, "edited "+e.Path, files[e.Path].ID, e.ID)
				}
			}
		})
	}
}

func TestRecordFollowsConversionSettings(t *testing.T) {
	f, home := newRepo(t), emptyFolder(t)
	f.write("a", "x\r\n")
	settle()
	folder := f.folder()
	record := must(folder.Scan(t.Context(), ScanOptions{})).Record
	home.write("config", "[includeIf \"gitdir:"+f.dir+"/\"]\n\tpath = more\n", "more", "[CORE] autoCRLF\n")
	t.Setenv("GIT_CONFIG_GLOBAL", home.path("config"))
	scan := must(folder.Scan(t.Context(), ScanOptions{Record: record}))
	equal(t, "with autocrlf", scan.Files[0].ID, HashBlob([]byte("x\n")))
	f.write(".gitattributes", "a -text")
	equal(t, "with -text", must(folder.Scan(t.Context(), ScanOptions{Record: scan.Record})).Files[1].ID, HashBlob([]byte("x\r\n")))
}

func TestFilteredFileIsReadAsStaged(t *testing.T) {
	f := newRepo(t)
	f.git("config", "filter.upper.clean", "tr a-z A-Z")
	f.write(".gitattributes", "a filter=upper", "a", "text")
	settle()
	f.commit("root")
	folder := f.folder()
	equal(t, "content", string(must(folder.Read(scanned(t, folder)["a"], 0))), "TEXT")
}

func TestCheckoutWithoutSymlinksOrModes(t *testing.T) {
	f := project(t).clone("-c", "core.symlinks=false")
	f.git("config", "core.fileMode", "false")
	check(os.Chmod(f.path("run.sh"), 0o644))
	f.write("link", "a/big.txt")
	files := scanned(t, f.folder())
	for _, e := range f.lsTree("HEAD") {
		equal(t, e.Path, files[e.Path].Entry, e)
	}
}

func TestSparseFilesObeyRules(t *testing.T) {
	f := newRepo(t)
	f.commit("root", ".aiignore", "secret", "in/a", "", "out/secret", "", "out/b", "", "out/vendor/c", "")
	f.git("sparse-checkout", "set", "--no-cone", "/in/")
	f.write("out/b", "put back")
	var got []string
	for _, file := range must(f.folder().Scan(t.Context(), ScanOptions{Prune: func(dir string) bool { return dir == "out/vendor" }})).Files {
		got = append(got, fmt.Sprint(file.Path, " ", file.Sparse))
	}
	equal(t, "files", got, []string{".aiignore true", "in/a false", "out/b false"})
}

func TestUnreadablePathsAreReported(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read everything")
	}
	f := emptyFolder(t)
	f.write("dir/f", "1", "file", "2", "fine", "3")
	for _, path := range []string{"dir", "file"} {
		check(os.Chmod(f.path(path), 0))
		t.Cleanup(func() { check(os.Chmod(f.path(path), 0o755)) })
	}
	files := scanned(t, f.folder())
	is(t, files["dir"].Err, os.ErrPermission)
	is(t, files["file"].Err, os.ErrPermission)
	equal(t, "the readable file", files["fine"].ID, HashBlob([]byte("3")))
}
