//go:build linux || darwin

// Bench measures the graph binary, as whole processes, against its released version, stock
// tree-sitter built natively and Universal Ctags. Run it from the repository's root:
//
//	go run ./scripts/bench [flags] [NAME...]
//
// The names are those of corpora and histories, and "scale". It prints Markdown. A missed target is reported and is no failure, since the
// figures depend on the machine. It knows graph only by its command line.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/graph/scripts/internal/shell"
)

var (
	accuracy = flag.String("accuracy", "../shared/accuracy", "a `folder` with corpora.tsv and a corpus program; passed over if absent")
	kernel   = flag.Bool("kernel", true, "include Debian's linux-source-6.1, which takes about a quarter of an hour")
	against  = flag.String("against", "2691b671f74b4ccbbbcb09269988cd826e17e8fb", "the released `commit`, which is built and measured too")
	repeats  = flag.Int("repeats", 5, "take the median of this `many` runs of whatever is quick")
)

// bench holds the programs that are measured, and what has been found so far.
type bench struct {
	scratch           string
	subjects          [subjects]*subject
	parsebench, ctags string
	results           []*result
	histories         []*history
	scalings          []scaling
}

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func say(format string, args ...any) { fmt.Fprintf(os.Stderr, "bench: "+format+"\n", args...) }

func run(only []string) (err error) {
	if *repeats < 1 {
		return errors.New("-repeats must be at least 1")
	}
	b := &bench{}
	parts, err := b.parts(only)
	if err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "graph-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if err := b.buildTools(); err != nil {
		return err
	}
	// What was measured before a failure is still worth having.
	defer b.report(os.Stdout)
	for _, p := range parts {
		say("%s", p.name)
		if err := p.measure(); err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
	}
	return nil
}

// A part is what can be asked for by name.
type part struct {
	name    string
	measure func() error
}

func (b *bench) parts(only []string) (parts []part, err error) {
	list, err := corpora()
	if err != nil {
		return nil, err
	}
	for _, p := range projects {
		parts = append(parts, part{p.name, func() error { return b.replay(p) }})
	}
	parts = append(parts, part{"scale", b.scale})
	for _, c := range list {
		parts = append(parts, part{c.name, func() error { return b.measure(c) }})
	}
	for _, name := range only {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			return nil, fmt.Errorf("there is nothing named %s to measure", name)
		}
	}
	return slices.DeleteFunc(parts, func(p part) bool { return len(only) > 0 && !slices.Contains(only, p.name) }), nil
}

func (b *bench) buildTools() (err error) {
	if b.subjects, err = build(b.scratch, *against); err != nil {
		return err
	}
	b.parsebench = filepath.Join(b.scratch, "parsebench")
	if _, err := shell.Dir("").Run("CGO_ENABLED=0", "go", "build", "-trimpath", "-o", b.parsebench, "./scripts/parsebench"); err != nil {
		return err
	}
	names := []string{"ctags-universal", "uctags", "ctags"}
	i := slices.IndexFunc(names, func(name string) bool {
		version, _ := shell.Dir("").Run(name, "--version") // one that is absent says nothing
		return strings.HasPrefix(version, "Universal Ctags")
	})
	if i < 0 {
		return errors.New("found no Universal Ctags on PATH; install the package universal-ctags")
	}
	b.ctags = names[i]
	return nil
}
