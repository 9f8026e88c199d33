//go:build linux || darwin

// Bench measures the graph binary, as whole processes, against stock tree-sitter
// built natively and against Universal Ctags. Run it from the repository's root:
//
//	go run ./scripts/bench [flags] [CORPUS...]
//
// It prints Markdown. A missed target is reported and is no failure, since the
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
	kernel   = flag.Bool("kernel", true, "include Debian's linux-source-6.1, which takes about ten minutes")
	repeats  = flag.Int("repeats", 5, "take the median of this `many` runs of whatever is quick")
)

// bench holds the programs that are measured, and what has been found so far.
type bench struct {
	scratch                  string
	graph, parsebench, ctags string
	results                  []*result
	scale                    *scaling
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
	list, err := corpora(only)
	if err != nil {
		return err
	}
	b := &bench{}
	if b.scratch, err = os.MkdirTemp("", "graph-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if err := b.buildTools(); err != nil {
		return err
	}
	// What was measured before a failure is still worth having.
	defer b.report(os.Stdout)
	for _, c := range list {
		r, err := b.measure(c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		b.results = append(b.results, r)
	}
	return nil
}

func (b *bench) buildTools() (err error) {
	b.graph, b.parsebench = filepath.Join(b.scratch, "graph"), filepath.Join(b.scratch, "parsebench")
	for file, pkg := range map[string]string{b.graph: "./cmd/graph", b.parsebench: "./scripts/parsebench"} {
		if _, err := shell.Dir("").Run("CGO_ENABLED=0", "go", "build", "-trimpath", "-o", file, pkg); err != nil {
			return err
		}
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
