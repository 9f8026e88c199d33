//go:build linux || darwin

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/graph/scripts/internal/shell"
)

// A result is all that is measured of one corpus.
type result struct {
	corpus
	dir   string
	files []string // those that graph indexes
	bytes float64

	parses []parse
	native float64 // CPU seconds
	ctags  cost

	// compiling and coldReview have no grammar compiled yet. They are not run on the kernel, where that is lost in the noise.
	compiling, cold, coldReview costs
	oneCore, twoCores           costs
	unchanged, review           costs
	size, growth                [subjects]float64
	answers                     []query
}

// A parse is what parsebench says of one grammar.
type parse struct {
	Grammar                string
	Valid, Accepted, Wrong int
	Native                 float64 `json:"native_parse_seconds"`
	Wasm                   float64 `json:"wasm_seconds"`
}

// A query's first run is measured apart if it builds a full-text index.
type query struct {
	name        string
	first, warm costs
}

func (b *bench) measure(c corpus) (err error) {
	r := &result{corpus: c}
	if r.dir, err = c.get(); err != nil {
		return err
	}
	for _, step := range []func(*result) error{b.listFiles, b.baselines, b.index, b.query, b.review, b.cores} {
		if err := step(r); err != nil {
			return err
		}
	}
	b.results = append(b.results, r)
	return nil
}

// rounds is how often a corpus is indexed for one figure.
func (r *result) rounds() int {
	switch r.name {
	case kernelName:
		return 1
	case stdName:
		return min(*repeats, 3)
	}
	return *repeats
}

// listFiles also brings the files into memory, so that no later run waits for the disk.
func (b *bench) listFiles(r *result) error {
	s := b.subjects[current]
	if err := os.RemoveAll(s.index); err != nil {
		return err
	}
	list, err := shell.Dir(r.dir).Run(append(s.env(), s.graph, "sql", "SELECT path FROM files ORDER BY path")...)
	if err != nil {
		return err
	}
	r.files = strings.Split(list, "\n")[1:]
	for _, file := range r.files {
		info, err := os.Stat(filepath.Join(r.dir, file))
		if err != nil {
			return err
		}
		r.bytes += float64(info.Size())
	}
	return nil
}

func (b *bench) index(r *result) (err error) {
	if r.name != kernelName {
		if r.compiling, err = b.command(r.rounds(), newMachine, r.dir, "index"); err != nil {
			return err
		}
	}
	if r.cold, err = b.command(r.rounds(), noIndex, r.dir, "index"); err != nil {
		return err
	}
	if r.size, err = b.indexSizes(); err != nil {
		return err
	}
	r.unchanged, err = b.command(*repeats, warm, r.dir, "index")
	return err
}

// review reviews commits on top of the indexed one, each of other files, in a clone of its own.
func (b *bench) review(r *result) error {
	clone := filepath.Join(b.scratch, r.name+".git")
	if _, err := shell.Dir("").Git("clone", "-q", "--bare", "--shared", r.dir, clone); err != nil {
		return err
	}
	before, err := b.indexSizes()
	branches := make([]string, *repeats)
	for i := 0; i < len(branches) && err == nil; i++ {
		branches[i], err = commitEdits(r, clone, i)
	}
	if err != nil {
		return err
	}
	if r.review, err = b.median(*repeats, func(s *subject, i int) (cost, error) { return s.run(clone, "review", branches[i]) }); err != nil {
		return err
	}
	after, err := b.indexSizes()
	for i := range after {
		r.growth[i] = (after[i] - before[i]) / float64(*repeats)
	}
	if err == nil && r.name != kernelName {
		r.coldReview, err = b.command(r.rounds(), newMachine, clone, "review", branches[0])
	}
	return err
}

func (b *bench) query(r *result) (err error) {
	for _, args := range r.queries {
		q := query{name: args[0]}
		if q.name == "search" || q.name == "context" {
			if q.first, err = b.command(1, warm, r.dir, args...); err != nil {
				return err
			}
		}
		if q.warm, err = b.command(*repeats, warm, r.dir, args...); err != nil {
			return err
		}
		r.answers = append(r.answers, q)
	}
	return nil
}

func (b *bench) baselines(r *result) (err error) {
	var paths strings.Builder
	for _, file := range r.files {
		fmt.Fprintln(&paths, filepath.Join(r.dir, file))
	}
	tags := filepath.Join(b.scratch, "tags")
	if r.ctags, err = timed("", nil, paths.String(), b.ctags, "--options=NONE", "--sort=no", "-L", "-", "-f", tags); err != nil {
		return err
	}
	if err := os.Remove(tags); err != nil {
		return err
	}
	cmd := exec.Command(b.parsebench, "-json", fmt.Sprint("-native=", r.name == kernelName), "-")
	cmd.Stdin, cmd.Stderr = strings.NewReader(paths.String()), os.Stderr
	out, failed := cmd.Output()
	// A tree that differs makes it fail too, after it has given its figures.
	if err := json.Unmarshal(out, &r.parses); err != nil {
		return fmt.Errorf("parsebench: %w", cmp.Or(failed, err))
	}
	for _, p := range r.parses {
		r.native += p.Native
	}
	return nil
}

// cores measures how the time follows the cores.
func (b *bench) cores(r *result) (err error) {
	if r.name != stdName {
		return nil
	}
	if r.oneCore, err = b.command(1, noIndex, r.dir, "-j", "1", "index"); err == nil {
		r.twoCores, err = b.command(1, noIndex, r.dir, "-j", "2", "index")
	}
	return err
}
