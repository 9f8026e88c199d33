//go:build linux || darwin

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
	// first has no grammar compiled yet. It is not run on the kernel, where compiling is lost in the noise.
	first, cold       cost
	oneCore, twoCores cost
	unchanged, review cost
	size, growth      float64
	answers           []query
}

// A parse is what parsebench says of one grammar.
type parse struct {
	Grammar                string
	Valid, Accepted, Wrong int
	Native                 float64 `json:"native_parse_seconds"`
	Wasm                   float64 `json:"wasm_seconds"`
}

type query struct {
	name string
	cost
}

// scaling compares a repository with ten copies of it.
type scaling struct {
	files    int
	one, ten cost
}

func (b *bench) indexDir() string { return filepath.Join(b.scratch, "index") }
func (b *bench) home() string     { return filepath.Join(b.scratch, "home") }

// env keeps the index and the compiled grammars in the scratch folder.
func (b *bench) env() []string {
	return []string{"GRAPH_DIR=" + b.indexDir(), "HOME=" + b.home(), "XDG_CACHE_HOME=" + b.home()}
}

func (b *bench) run(dir string, args ...string) (cost, error) {
	return timed(dir, b.env(), "", b.graph, args...)
}

// coldIndex indexes a repository n times from nothing, each time also removing the folders named.
func (b *bench) coldIndex(n int, dir string, remove []string, flags ...string) (cost, error) {
	return median(n, func(int) (cost, error) {
		for _, folder := range append(remove, b.indexDir()) {
			if err := os.RemoveAll(folder); err != nil {
				return cost{}, err
			}
		}
		return b.run(dir, append(flags, "index")...)
	})
}

func (b *bench) measure(c corpus) (r *result, err error) {
	r = &result{corpus: c}
	if r.dir, err = c.get(); err != nil {
		return nil, err
	}
	for _, step := range []struct {
		name string
		do   func(*result) error
	}{{"indexing", b.index}, {"reviewing", b.review}, {"querying", b.query}, {"parsing natively", b.baselines}, {"scaling", b.scaling}} {
		say("%s: %s", c.name, step.name)
		if err := step.do(r); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (b *bench) index(r *result) (err error) {
	n := *repeats
	if r.large {
		n = 1
	}
	if r.name != kernelName {
		if r.first, err = b.coldIndex(n, r.dir, []string{b.home()}); err != nil {
			return err
		}
	}
	if r.cold, err = b.coldIndex(n, r.dir, nil); err != nil {
		return err
	}
	if r.size, err = folderSize(b.indexDir()); err != nil {
		return err
	}
	if r.unchanged, err = median(*repeats, func(int) (cost, error) { return b.run(r.dir, "index") }); err != nil {
		return err
	}
	list, err := shell.Dir(r.dir).Run(append(b.env(), b.graph, "sql", "SELECT path FROM files ORDER BY path")...)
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

// review reviews commits on top of the indexed one, each of other files, in a clone of its own.
func (b *bench) review(r *result) (err error) {
	clone := filepath.Join(b.scratch, r.name+".git")
	if _, err := shell.Dir("").Git("clone", "-q", "--bare", "--shared", r.dir, clone); err != nil {
		return err
	}
	r.review, err = median(*repeats, func(i int) (cost, error) {
		branch, err := commitEdits(r, clone, i)
		if err != nil {
			return cost{}, err
		}
		return b.run(clone, "review", branch)
	})
	if err != nil {
		return err
	}
	after, err := folderSize(b.indexDir())
	r.growth = (after - r.size) / float64(*repeats)
	return err
}

func (b *bench) query(r *result) error {
	for _, args := range r.queries {
		// The first run may build a full-text index.
		first, err := b.run(r.dir, args...)
		if err != nil {
			return err
		}
		warm, err := median(*repeats, func(int) (cost, error) { return b.run(r.dir, args...) })
		if err != nil {
			return err
		}
		if first.wall > 3*warm.wall {
			r.answers = append(r.answers, query{"`" + args[0] + "`, the first time", first})
		}
		r.answers = append(r.answers, query{"`" + args[0] + "`", warm})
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

// scaling measures how the time follows the cores and the files.
func (b *bench) scaling(r *result) (err error) {
	if r.name != stdName {
		return nil
	}
	if r.oneCore, err = b.coldIndex(1, r.dir, nil, "-j", "1"); err != nil {
		return err
	}
	if r.twoCores, err = b.coldIndex(1, r.dir, nil, "-j", "2"); err != nil {
		return err
	}
	files := slices.DeleteFunc(slices.Clone(r.files), func(file string) bool { return filepath.Ext(file) != ".go" || strings.HasPrefix(file, "cmd/") })
	files = files[:min(len(files), 500)]
	s := &scaling{files: len(files)}
	for copies, into := range map[int]*cost{1: &s.one, 10: &s.ten} {
		dir := filepath.Join(b.scratch, fmt.Sprint("copies", copies))
		if err := replicate(dir, r.dir, files, copies); err != nil {
			return err
		}
		*into, err = b.coldIndex(min(*repeats, 3), dir, nil)
		if err = errors.Join(err, os.RemoveAll(dir)); err != nil {
			return err
		}
	}
	b.scale = s
	return nil
}
