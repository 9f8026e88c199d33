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
	large   bool // it is indexed once for each figure, and held to the targets
	queries [][]string
	edits   int // the files in the commit that is reviewed
}

const (
	stdName    = "go-std"
	kernelName = "linux"

	loadModFile = "go/internal/modload/init.go#LoadModFile"
)

func corpora(only []string) (list []corpus, err error) {
	table, err := os.ReadFile(filepath.Join(*accuracy, "corpora.tsv"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	_, rows, _ := strings.Cut(string(table), "\n")
	for row := range strings.Lines(rows) {
		name, _, _ := strings.Cut(row, "\t")
		list = append(list, corpus{name: name, edits: 10, get: func() (string, error) { return shell.Dir(*accuracy).Run("./corpus", name) }})
	}
	list = append(list, corpus{name: "go-cmd", get: goSource("cmd"), edits: 10, queries: [][]string{
		{"search", "parse", "header"}, {"callers", loadModFile}, {"impact", loadModFile}, {"context", "parse a header"},
	}})
	list = append(list, corpus{name: stdName, get: goSource(""), large: true, edits: 10, queries: [][]string{
		{"search", "parse", "header"}, {"callers", "net/url/url.go#Parse"}, {"impact", "net/url/url.go#Parse"}, {"context", "parse a header"},
	}})
	if *kernel {
		list = append(list, corpus{name: kernelName, get: linuxSource, large: true, edits: 1, queries: [][]string{
			{"callers", "mm/util.c#kstrndup"}, {"impact", "mm/util.c#kstrndup"},
		}})
	}
	for _, name := range only {
		if !slices.ContainsFunc(list, func(c corpus) bool { return c.name == name }) {
			return nil, fmt.Errorf("there is no corpus named %s", name)
		}
	}
	return slices.DeleteFunc(list, func(c corpus) bool { return len(only) > 0 && !slices.Contains(only, c.name) }), nil
}

// cached returns a repository in the user's cache folder. If it is not there, fill
// is given an empty folder, and returns the one within it whose files are to be committed.
func cached(name string, fill func(dir string) (string, error)) (dir string, err error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir = filepath.Join(root, "graph-bench", name)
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

// goSource returns the getter of a folder of Go's own src.
func goSource(folder string) func() (string, error) {
	return func() (string, error) {
		return cached(runtime.Version()+folder, func(dir string) (string, error) {
			goroot, err := shell.Dir("").Run("go", "env", "GOROOT")
			if err != nil {
				return "", err
			}
			dir = filepath.Join(dir, "src")
			return dir, os.CopyFS(dir, os.DirFS(filepath.Join(goroot, "src", folder)))
		})
	}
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

// replicate makes a repository of that many modules, each with the same Go files
// from a corpus. A last comment keeps the copies from sharing their facts.
func replicate(dir, from string, files []string, copies int) error {
	for n := range copies {
		for _, file := range append([]string{"go.mod"}, files...) {
			text, err := os.ReadFile(filepath.Join(from, file))
			if err != nil {
				return err
			}
			to := filepath.Join(dir, fmt.Sprint("copy", n), file)
			if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, fmt.Appendf(text, "\n// %d\n", n), 0o666)); err != nil {
				return err
			}
		}
	}
	return commitPacked(dir)
}
