//go:build linux || darwin

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/graph/scripts/internal/shell"
)

// A corpus is a git repository with a clean checkout. It is never written to.
type corpus struct {
	name    string
	get     func() (dir string, err error)
	large   bool // it is indexed fewer times, and held to the targets
	queries [][]string
	edits   int // the files in the commit that is reviewed
}

const (
	stdName    = "go-std"
	kernelName = "linux"
)

// languages are those whose functions withCall can edit, and whose parsing is reported.
var languages = []string{"c", "go", "java", "python", "rust", "typescript"}

func corpora() (list []corpus, err error) {
	table, err := os.ReadFile(filepath.Join(*accuracy, "corpora.tsv"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	_, rows, _ := strings.Cut(string(table), "\n")
	for row := range strings.Lines(rows) {
		name, rest, _ := strings.Cut(row, "\t")
		if language, _, _ := strings.Cut(rest, "\t"); !slices.Contains(languages, language) {
			continue
		}
		list = append(list, corpus{name: name, edits: 10, get: func() (string, error) { return shell.Dir(*accuracy).Run("./corpus", name) }})
	}
	list = append(list, corpus{name: stdName, get: goSource, large: true, edits: 10, queries: [][]string{
		{"search", "parse", "header"}, {"callers", "net/url/url.go#Parse"}, {"impact", "net/url/url.go#Parse"}, {"context", "parse a header"},
	}})
	if *kernel {
		list = append(list, corpus{name: kernelName, get: linuxSource, large: true, edits: 1, queries: [][]string{
			{"callers", "mm/util.c#kstrndup"}, {"impact", "mm/util.c#kstrndup"},
		}})
	}
	return list, nil
}

func cachePath(name string) (string, error) {
	root, err := os.UserCacheDir()
	return filepath.Join(root, "graph-bench", name), err
}

// cached returns a repository in the user's cache folder. If it is not there, fill
// is given an empty folder, and returns the one within it whose files are to be committed.
func cached(name string, fill func(dir string) (string, error)) (dir string, err error) {
	if dir, err = cachePath(name); err != nil {
		return "", err
	}
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	say("making %s", dir)
	partial := dir + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(partial, 0o777)); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(partial)) }()
	files, err := fill(partial)
	if err == nil {
		err = commitPacked(files)
	}
	if err != nil {
		return "", err
	}
	return dir, os.Rename(files, dir)
}

// commitPacked commits a folder's files into one pack, as a fresh clone has them.
func commitPacked(dir string) error {
	if err := shell.Dir(dir).Commit(); err != nil {
		return err
	}
	_, err := shell.Dir(dir).Git("repack", "-a", "-d", "-q", "--window=0")
	return err
}

// goSource returns Go's own src.
func goSource() (string, error) {
	return cached(runtime.Version(), func(dir string) (string, error) {
		goroot, err := shell.Dir("").Run("go", "env", "GOROOT")
		if err != nil {
			return "", err
		}
		dir = filepath.Join(dir, "src")
		return dir, os.CopyFS(dir, os.DirFS(filepath.Join(goroot, "src")))
	})
}

func linuxSource() (string, error) {
	const name = "linux-source-6.1"
	return cached(name, func(dir string) (string, error) {
		const script = "apt-get download " + name + " && dpkg-deb -x *.deb . && tar -xf usr/src/" + name + ".tar.xz"
		if _, err := shell.Dir(dir).Run("sh", "-c", script); err != nil {
			return "", fmt.Errorf("%w\nThis needs Debian 12 after apt-get update; -kernel=false leaves the kernel out", err)
		}
		return filepath.Join(dir, name), nil
	})
}
