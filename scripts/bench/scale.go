//go:build linux || darwin

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/graph/scripts/internal/shell"
)

// A scaling compares one command on a repository with the same on one that has ten times as much of something.
type scaling struct {
	what     string
	size     int
	one, ten costs
}

// A shape makes the files of a repository of some size, before and after a change. With a change
// the review is measured, its parent indexed, and with none the cold index.
type shape struct {
	what  string
	size  int
	files func(size int) (before, after tree, err error)
}

// A tree has texts by their paths.
type tree map[string]string

var shapes = []shape{
	{"files", 500, copiesOfGo},
	{"methods in a class", 2000, func(n int) (tree, tree, error) {
		return tree{"Big.java": "class Big {\n" + repeat(n, "  int m%d(int a) { return m0(a) + m%[1]d(a); }\n") + "}\n"}, nil, nil
	}},
	{"changed files", 300, func(n int) (tree, tree, error) { return users(n, "run", 1), users(n, "run", 2), nil }},
	{"findings", 300, func(n int) (tree, tree, error) {
		return users(n, "run", 1), tree{"lib.py": users(0, "start", 1)["lib.py"]}, nil
	}},
}

func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// users returns a function, and n files that call it with a value.
func users(n int, function string, value int) tree {
	files := tree{"lib.py": "def " + function + "(a):\n    return a\n"}
	for i := range n {
		files[fmt.Sprintf("p%d/u%d.py", i/50, i)] = "import lib\n" + repeat(5, fmt.Sprintf("def f%d_%%d():\n    return lib.%s(%d)\n", i, function, value))
	}
	return files
}

// copiesOfGo returns modules that each have the same 500 files of the standard library. A last comment keeps the copies from sharing their facts.
func copiesOfGo(n int) (files, _ tree, err error) {
	const perModule = 500
	from, err := goSource()
	if err != nil {
		return nil, nil, err
	}
	list, err := shell.Dir(from).Git("ls-files", "*.go", ":!cmd")
	if err != nil {
		return nil, nil, err
	}
	files = tree{}
	for _, file := range append(strings.Fields(list)[:perModule], "go.mod") {
		text, err := os.ReadFile(filepath.Join(from, file))
		if err != nil {
			return nil, nil, err
		}
		for module := range n / perModule {
			files[fmt.Sprintf("copy%d/%s", module, file)] = fmt.Sprintf("%s\n// %d\n", text, module)
		}
	}
	return files, nil, nil
}

func (t tree) commit(dir string) error {
	for name, text := range t {
		to := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	return commitPacked(dir)
}

func (b *bench) scale() (err error) {
	for _, shape := range shapes {
		s := scaling{what: shape.what, size: shape.size}
		if s.one, err = b.measureShape(shape, shape.size); err != nil {
			return err
		}
		if s.ten, err = b.measureShape(shape, 10*shape.size); err != nil {
			return err
		}
		b.scalings = append(b.scalings, s)
	}
	return nil
}

func (b *bench) measureShape(shape shape, size int) (_ costs, err error) {
	dir, rounds := filepath.Join(b.scratch, "shape"), min(*repeats, 3)
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	before, after, err := shape.files(size)
	if err == nil {
		err = before.commit(dir)
	}
	if err == nil && after != nil {
		err = after.commit(dir)
	}
	if err != nil {
		return costs{}, err
	} else if after == nil {
		return b.command(rounds, noIndex, dir, "index")
	}
	return b.median(rounds, func(s *subject, _ int) (cost, error) {
		if err := os.RemoveAll(s.index); err != nil {
			return cost{}, err
		} else if _, err := s.run(dir, "index", "--at", "HEAD^"); err != nil {
			return cost{}, err
		}
		return s.run(dir, "review", "HEAD")
	})
}
