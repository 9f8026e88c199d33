//go:build linux || darwin

package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
)

// A table is Markdown whose cells are parted by "|" in each row's format.
type table struct {
	header string
	rows   []string
}

func (t *table) add(format string, args ...any) {
	t.rows = append(t.rows, fmt.Sprintf(format, args...))
}

// check adds a target. A positive limit is the most that the figure may be, and a negative one the least.
func (t *table) check(measure string, figure, limit float64, unit string) {
	bound, met := "at most", figure <= limit
	if limit < 0 {
		bound, limit, met = "at least", -limit, figure >= -limit
	}
	t.add("%s | %s %g%s | %.3g%s | %s", measure, bound, limit, unit, figure, unit, map[bool]string{true: "met", false: "**missed**"}[met])
}

func (t *table) String() string {
	if len(t.rows) == 0 {
		return ""
	}
	return fmt.Sprintf("\n| %s |\n%s|\n| %s |\n", t.header, strings.Repeat("|---", strings.Count(t.header, "|")+1), strings.Join(t.rows, " |\n| "))
}

func (c cost) String() string {
	if c.wall < 1 {
		return fmt.Sprintf("%.0f ms | %.0f ms | %.0f MB", c.wall*1e3, c.cpu*1e3, c.peak/1e6)
	}
	return fmt.Sprintf("%.1f s | %.1f s | %.0f MB", c.wall, c.cpu, c.peak/1e6)
}

func (b *bench) report(w io.Writer) {
	targets := &table{header: "Measure | Target | Figure | Outcome"}
	grammars := b.parsing(targets)
	cold := &table{header: "Corpus | Files | Source | Native parse | Ctags | Wall | CPU | Peak | CPU ÷ native | The same, compiling grammars | CPU ÷ Ctags | Index ÷ source"}
	warm := &table{header: "Corpus | Command | Wall | CPU | Peak"}
	for _, r := range b.results {
		compiling := ""
		if r.first.cpu > 0 {
			compiling = fmt.Sprintf("%.2f", r.first.cpu/r.native)
		}
		cold.add("%s | %d | %.1f MB | %.2f s | %.2f s | %v | %.2f | %s | %.1f | %.2f",
			r.name, len(r.files), r.bytes/1e6, r.native, r.ctags.cpu, r.cold, r.cold.cpu/r.native, compiling, r.cold.cpu/r.ctags.cpu, r.size/r.bytes)
		for _, q := range append([]query{{"`index`, nothing changed", r.unchanged}, {fmt.Sprintf("`review`, a %d-file commit", r.edits), r.review}}, r.answers...) {
			warm.add("%s | %s | %v", r.name, q.name, q.cost)
		}
		r.check(targets)
	}
	if s := b.scale; s != nil {
		targets.check(fmt.Sprintf("%d files against %d, wall time", 10*s.files, s.files), s.ten.wall/s.one.wall, 12, "×")
	}
	_, _ = fmt.Fprintf(w, "%s, %s/%s, %d cores\n%v%v%v%v", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), targets, cold, warm, grammars)
}

// check holds a large corpus to the targets. On a small one, fixed costs are most of each figure.
func (r *result) check(t *table) {
	if !r.large {
		return
	}
	t.check(r.name+": cold index ÷ native parse, CPU", r.cold.cpu/r.native, 2, "×")
	t.check(r.name+": index size ÷ source", r.size/r.bytes, 1.5, "×")
	t.check(fmt.Sprintf("%s: growth by a %d-file commit", r.name, r.edits), 100*r.growth/r.size, 1, "%")
	if r.name == kernelName {
		t.check(r.name+": peak memory", r.cold.peak/1e9, 2, " GB")
		t.check(r.name+": review of one file", r.review.wall, 2, " s")
		return
	}
	t.check(r.name+": cold index ÷ native parse, CPU, compiling grammars", r.first.cpu/r.native, 2, "×")
	t.check(r.name+": two cores against one", r.oneCore.wall/r.twoCores.wall, -1.7, "×")
	t.check(r.name+": index with nothing changed", r.unchanged.wall*1e3, 100, " ms")
	t.check(r.name+": review of ten files", r.review.wall*1e3, 300, " ms")
	t.check(r.name+": that review ÷ cold index", 100*r.review.wall/r.cold.wall, 5, "%")
}

// parsing sums the corpora by grammar, and checks the six that have targets.
func (b *bench) parsing(targets *table) *table {
	sums := map[string]parse{}
	for _, r := range b.results {
		for _, p := range r.parses {
			if s := sums[p.Grammar]; p.Wasm > 0 && slices.Contains([]string{"c", "go", "java", "python", "rust", "typescript"}, p.Grammar) {
				sums[p.Grammar] = parse{p.Grammar, s.Valid + p.Valid, s.Accepted + p.Accepted, s.Wrong + p.Wrong, s.Native + p.Native, s.Wasm + p.Wasm}
			}
		}
	}
	t := &table{header: "Grammar | Native parse | WASM parse and flatten | Times as fast | Valid files accepted | Trees that differ"}
	logs, slowest, accepted, wrong := 0.0, math.Inf(1), 1.0, 0
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		p := sums[name]
		t.add("%s | %.2f s | %.2f s | %.2f | %d of %d | %d", name, p.Native, p.Wasm, p.Native/p.Wasm, p.Accepted, p.Valid, p.Wrong)
		logs, slowest, wrong = logs+math.Log(p.Native/p.Wasm), min(slowest, p.Native/p.Wasm), wrong+p.Wrong
		if p.Valid > 0 {
			accepted = min(accepted, float64(p.Accepted)/float64(p.Valid))
		}
	}
	if len(sums) > 0 {
		targets.check(fmt.Sprintf("Parse speed against native, geometric mean of %d grammars", len(sums)), math.Exp(logs/float64(len(sums))), -1.3, "×")
		targets.check("The same, the slowest grammar", slowest, -0.8, "×")
		targets.check("Valid files that the lean driver accepts, the worst grammar", 100*accepted, -97, "%")
		targets.check("Trees that differ from the native ones", float64(wrong), 0, "")
	}
	return t
}
