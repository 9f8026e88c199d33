//go:build linux || darwin

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"example.com/graph/wasmgrammar"
)

// tally is what was measured for one grammar. Times are CPU seconds.
type tally struct {
	Grammar       string  `json:"grammar"`
	Files         int     `json:"files"`
	Bytes         int     `json:"bytes"`
	NativeParse   float64 `json:"native_parse_seconds"`
	NativeFlatten float64 `json:"native_flatten_seconds"`
	Wasm          float64 `json:"wasm_seconds"` // parsing, flattening and validating
	Valid         int     `json:"valid"`        // files in which the native parse finds no error
	Accepted      int     `json:"accepted"`     // valid files that the lean driver parsed alone
	Wrong         int     `json:"wrong"`        // valid or accepted files whose trees differ
	Recovered     int     `json:"recovered"`    // files with errors whose trees are the same too
	Failed        int     `json:"failed"`       // files that spent the budget or trapped
}

// threadTime is the CPU time of the calling thread, to which main is locked.
func threadTime() time.Duration {
	var now unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now); err != nil {
		panic(err)
	}
	return time.Duration(now.Nano())
}

// measure parses each file natively and then, unless parser is nil, in WASM:
// taking turns exposes both to the same load on the machine.
func measure(grammar string, files []string, parser *wasmgrammar.Parser, verbose bool) (t tally, err error) {
	var args []string
	if parser == nil {
		args = []string{"parse-only"}
	} else if _, err := parser.Parse(context.Background(), grammar, nil); err != nil { // loading is not parsing
		return t, err
	}
	baseline, err := startNative(grammar, args...)
	if err != nil {
		return t, err
	}
	defer func() { err = errors.Join(err, baseline.close()) }()

	t.Grammar = grammar
	for _, file := range files {
		src, err := os.ReadFile(file)
		if err != nil {
			return t, err
		}
		r, want, err := baseline.parse(file)
		if err != nil {
			return t, err
		}
		t.Files++
		t.Bytes += len(src)
		t.NativeParse += r.Parse.Seconds()
		t.NativeFlatten += r.Flatten.Seconds()
		if r.HasError == 0 {
			t.Valid++
		}
		if parser == nil {
			continue
		}
		began := threadTime()
		tree, err := parser.Parse(context.Background(), grammar, src)
		t.Wasm += (threadTime() - began).Seconds()
		if err != nil {
			t.Failed++
			fmt.Fprintf(os.Stderr, "%s: %v\n", file, err)
		} else if note := t.compare(tree, want, r.HasError != 0); note != "" && (verbose || tree.Lean || r.HasError == 0) {
			fmt.Fprintf(os.Stderr, "%s: %s\n", file, note)
		}
	}
	return t, nil
}

// compare counts one tree, and says what is amiss with it.
func (t *tally) compare(tree *wasmgrammar.Tree, want []wasmgrammar.Node, hasError bool) string {
	if !hasError && tree.Lean {
		t.Accepted++
	}
	if tree.HasError == hasError && slices.Equal(tree.Nodes, want) {
		if hasError {
			t.Recovered++
		} else if !tree.Lean {
			return "valid, but the lean driver declined it"
		}
		return ""
	}
	if !hasError || tree.Lean {
		t.Wrong++
	}
	for i, n := range tree.Nodes[:min(len(tree.Nodes), len(want))] {
		if n.Size = want[i].Size; n != want[i] { // a size differs in every ancestor too
			names := tree.Language.Symbols
			return fmt.Sprintf("node %d is %s %+v, natively %s %+v", i, names[n.Symbol], tree.Nodes[i], names[want[i].Symbol], want[i])
		}
	}
	return "the tree's shape differs from the native one"
}
