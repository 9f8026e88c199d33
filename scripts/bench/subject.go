//go:build linux || darwin

package main

import (
	"fmt"
	"os"
	"path/filepath"

	"example.com/graph/scripts/internal/shell"
)

// The two binaries that are measured.
const (
	released = iota
	current
	subjects
)

// A subject is a binary, with an index and compiled grammars of its own.
type subject struct{ graph, index, home string }

// costs has one for each subject.
type costs [subjects]cost

func (s *subject) env() []string {
	return []string{"GRAPH_DIR=" + s.index, "HOME=" + s.home, "XDG_CACHE_HOME=" + s.home}
}

func (s *subject) run(dir string, args ...string) (cost, error) {
	return timed(dir, s.env(), "", s.graph, args...)
}

// build builds the subjects in a folder: the working tree, and a commit of it.
func build(scratch, commit string) (all [subjects]*subject, err error) {
	source := filepath.Join(scratch, "source")
	if _, err := shell.Dir("").Git("clone", "-q", "--shared", "--no-checkout", ".", source); err != nil {
		return all, err
	}
	if _, err := shell.Dir(source).Git("checkout", "-q", commit); err != nil {
		return all, fmt.Errorf("%w\nThis needs a clone with its history; -against names another commit", err)
	}
	for i, from := range [subjects]string{released: source, current: ""} {
		dir := filepath.Join(scratch, fmt.Sprint("subject", i))
		all[i] = &subject{filepath.Join(dir, "graph"), filepath.Join(dir, "index"), filepath.Join(dir, "home")}
		if _, err := shell.Dir(from).Run("CGO_ENABLED=0", "go", "build", "-trimpath", "-o", all[i].graph, "./cmd/graph"); err != nil {
			return all, err
		}
	}
	return all, nil
}

// inTurn measures each subject n times. They take turns, so that a slow spell of the machine falls on both.
func (b *bench) inTurn(n int, measure func(s *subject, round int) (cost, error)) (all [subjects][]cost, err error) {
	for round := range n {
		for i, s := range b.subjects {
			c, err := measure(s, round)
			if err != nil {
				return all, err
			}
			all[i] = append(all[i], c)
		}
	}
	return all, nil
}

// median is inTurn, and keeps the run whose wall time is in the middle.
func (b *bench) median(n int, measure func(s *subject, round int) (cost, error)) (middle costs, err error) {
	all, err := b.inTurn(n, measure)
	for i := 0; i < subjects && err == nil; i++ {
		middle[i] = percentile(all[i], 50)
	}
	return middle, err
}

// What a command finds when it starts.
type start int

const (
	warm       start = iota
	noIndex          // the grammars are compiled
	newMachine       // not even that
)

// command measures one command of graph's in a folder.
func (b *bench) command(n int, from start, dir string, args ...string) (costs, error) {
	return b.median(n, func(s *subject, _ int) (cost, error) {
		for _, folder := range []string{s.index, s.home}[:from] {
			if err := os.RemoveAll(folder); err != nil {
				return cost{}, err
			}
		}
		return s.run(dir, args...)
	})
}

func (b *bench) indexSizes() (sizes [subjects]float64, err error) {
	for i := 0; i < subjects && err == nil; i++ {
		sizes[i], err = folderSize(b.subjects[i].index)
	}
	return sizes, err
}
