//go:build linux || darwin

package main

import (
	"fmt"
	"io"
	"maps"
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

// A figure is a measure of either subject.
type figure func(subject int) float64

// pair words the released figure and then the current one.
func (f figure) pair(format string) string {
	return fmt.Sprintf(format+", "+format, f(released), f(current))
}

// check adds a target. A positive limit is the most that the figure may be, and a negative one the least.
func (t *table) check(measure string, limit float64, unit string, f figure) {
	bound, met := "at most", f(current) <= limit
	if limit < 0 {
		bound, limit, met = "at least", -limit, f(current) >= -limit
	}
	t.add("%s | %s %g%s | %s%[4]s | %[6]s%[4]s | %[7]s", measure, bound, limit, unit, short(f(released)), short(f(current)), map[bool]string{true: "met", false: "**missed**"}[met])
}

func short(n float64) string {
	if n >= 100 {
		return fmt.Sprintf("%.0f", n)
	}
	return fmt.Sprintf("%.2f", n)
}

func (t *table) String() string {
	if len(t.rows) == 0 {
		return ""
	}
	return fmt.Sprintf("\n| %s |\n%s|\n| %s |\n", t.header, strings.Repeat("|---", strings.Count(t.header, "|")+1), strings.Join(t.rows, " |\n| "))
}

// String gives the wall time, the CPU time and the peak.
func (c costs) String() string {
	unit, scale := "%.0f ms", 1e3
	if c[released].wall >= 1 {
		unit, scale = "%.1f s", 1
	}
	return strings.Join([]string{
		figure(func(i int) float64 { return c[i].wall * scale }).pair(unit),
		figure(func(i int) float64 { return c[i].cpu * scale }).pair(unit),
		figure(func(i int) float64 { return c[i].peak / 1e6 }).pair("%.0f MB"),
	}, " | ")
}

func (c costs) wallOver(other costs) figure {
	return func(i int) float64 { return c[i].wall / other[i].wall }
}

func (c costs) cpuOver(seconds float64) figure {
	return func(i int) float64 { return c[i].cpu / seconds }
}

func (b *bench) report(w io.Writer) {
	targets := &table{header: "Measure | Target | Released | This version | Outcome"}
	cold := &table{header: "Corpus | Files | Source | Native parse | Ctags | Wall | CPU | Peak | CPU ÷ native | Index ÷ source"}
	warm := &table{header: "Corpus | Command | Wall | CPU | Peak"}
	first := &table{header: "Review on a new machine | Wall | CPU | Peak | Wall ÷ a cold index's"}
	for _, r := range b.results {
		size := figure(func(i int) float64 { return r.size[i] / r.bytes })
		cold.add("%s | %d | %.1f MB | %.2f s | %.2f s | %v | %s | %s",
			r.name, len(r.files), r.bytes/1e6, r.native, r.ctags.cpu, r.cold, r.cold.cpuOver(r.native).pair("%.2f"), size.pair("%.2f"))
		r.addCommands(warm)
		if r.name != kernelName {
			first.add("%s | %v | %s", r.name, r.coldReview, r.coldReview.wallOver(r.cold).pair("%.2f"))
		}
		r.check(targets)
	}
	reviews := &table{header: "Project | Cold index, wall | Mean review, wall | CPU | Greatest peak"}
	for _, h := range b.histories {
		wall := figure(func(i int) float64 { return h.cold[i].wall * 1e3 })
		reviews.add("%s | %s | %v", h.name, wall.pair("%.0f ms"), costs{h.mean(released), h.mean(current)})
		first.add("%s | %v | %s", h.name, h.coldReview, h.coldReview.wallOver(h.cold).pair("%.2f"))
		h.check(targets)
	}
	for _, s := range b.scalings {
		targets.check(fmt.Sprintf("%d %s ÷ %d, wall", 10*s.size, s.what, s.size), 12, "", s.ten.wallOver(s.one))
	}
	_, _ = fmt.Fprintf(w, "%s, %s/%s, %d cores. Of two figures in a cell, the first is the released version's.\n%v%v%v%v%v%v",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), targets, cold, first, reviews, warm, b.parsing())
}

func (r *result) addCommands(t *table) {
	if r.large {
		t.add("%s | `index`, nothing changed | %v", r.name, r.unchanged)
	}
	t.add("%s | `review`, a %d-file commit | %v", r.name, r.edits, r.review)
	for _, q := range r.answers {
		if q.first != (costs{}) {
			t.add("%s | `%s`, the first time | %v", r.name, q.name, q.first)
		}
		t.add("%s | `%s` | %v", r.name, q.name, q.warm)
	}
}

func (h *history) check(t *table) {
	t.check(h.name+": mean review ÷ the released one, CPU", 1.25, "", func(i int) float64 { return h.mean(i).cpu / h.mean(released).cpu })
	if h.isRuby {
		t.check(h.name+": 95th percentile of reviews ÷ cold index, wall", 0.3, "", func(i int) float64 { return percentile(h.reviews[i], 95).wall / h.cold[i].wall })
	}
}

// check holds a large corpus to the targets. On a small one, fixed costs are most of each figure.
func (r *result) check(t *table) {
	if !r.large {
		return
	}
	peak := func(i int) float64 { return r.cold[i].peak / 1e6 }
	if r.name == kernelName {
		t.check(r.name+": cold index ÷ native parse, CPU", 1, "", r.cold.cpuOver(r.native))
		t.check(r.name+": peak memory of a cold index", 1000, " MB", peak)
	} else {
		t.check(r.name+": cold index ÷ native parse, CPU", 0.6, "", r.cold.cpuOver(r.native))
		t.check(r.name+": the same, compiling grammars", 0.8, "", r.compiling.cpuOver(r.native))
		t.check(r.name+": peak memory of a cold index", 400, " MB", peak)
		t.check(r.name+": one core ÷ two, wall", -1.7, "", r.oneCore.wallOver(r.twoCores))
	}
	for _, q := range r.answers {
		if q.first != (costs{}) {
			t.check(fmt.Sprintf("%s: first `%s` ÷ cold index, wall", r.name, q.name), 0.3, "", q.first.wallOver(r.cold))
		}
	}
	t.check(fmt.Sprintf("%s: growth of the index by a %d-file commit", r.name, r.edits), 1, "%", func(i int) float64 { return 100 * r.growth[i] / r.size[i] })
}

// parsing sums the corpora by grammar, for their main languages.
func (b *bench) parsing() *table {
	sums := map[string]parse{}
	for _, r := range b.results {
		for _, p := range r.parses {
			if s := sums[p.Grammar]; p.Wasm > 0 && slices.Contains(languages, p.Grammar) {
				sums[p.Grammar] = parse{p.Grammar, s.Valid + p.Valid, s.Accepted + p.Accepted, s.Wrong + p.Wrong, s.Native + p.Native, s.Wasm + p.Wasm}
			}
		}
	}
	t := &table{header: "Grammar | Native parse | WASM parse and flatten | Times as fast | Valid files accepted | Trees that differ"}
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		p := sums[name]
		t.add("%s | %.2f s | %.2f s | %.2f | %d of %d | %d", name, p.Native, p.Wasm, p.Native/p.Wasm, p.Accepted, p.Valid, p.Wrong)
	}
	return t
}
