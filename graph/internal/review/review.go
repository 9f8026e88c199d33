// Package review applies the review's rules to a comparison of two snapshots, and
// gathers the callers, tests and files around it. Its cost follows the change,
// not the repository. It knows nothing of revisions, terminals or output formats.
package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/config"
	"example.com/graph/graph/internal/reach"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// The bounds of a report.
const (
	maxFiles      = 1000
	maxSymbols    = 2000
	maxFindings   = 2000
	maxTests      = 500
	maxRelated    = 30
	maxCallers    = 100   // of one symbol
	maxAllCallers = 10000 // after which a symbol lists fewCallers
	fewCallers    = 3
)

// Scope is the paths whose changes count. An empty one has them all.
type Scope []string

func (s Scope) has(name string) bool {
	return len(s) == 0 || name != "" && slices.ContainsFunc(s, func(prefix string) bool {
		prefix = strings.TrimSuffix(prefix, "/")
		return prefix == "." || name == prefix || strings.HasPrefix(name, prefix+"/")
	})
}

// Files returns the changed files in scope.
func (s Scope) Files(c *compare.Comparison) []*compare.File {
	return slices.DeleteFunc(slices.Clone(c.Files), func(f *compare.File) bool { return !s.has(f.Old.Path) && !s.has(f.New.Path) })
}

func (s Scope) symbols(c *compare.Comparison) []*compare.Symbol {
	return slices.DeleteFunc(slices.Clone(c.Symbols), func(sym *compare.Symbol) bool {
		return !s.has(sym.Node().File.Path) && (sym.Old.File == nil || !s.has(sym.Old.File.Path))
	})
}

type reviewer struct {
	*compare.Comparison
	scope    Scope
	files    []*compare.File   // in scope
	symbols  []*compare.Symbol // in scope
	settings *config.Review
	out      *report.Review

	finder, baseFinder *reach.Finder

	// stranded holds the head's references to each symbol of the base that they no longer find.
	stranded map[resolve.Target][]snapshot.Use
	broken   map[site]bool
	unread   map[string]string // the reason for each file that is not assessed

	// What the doubts have read, by path.
	lines    map[string][]string
	ignores  map[string]*gitpin.Ignore
	included map[string]map[string]bool
}

// site is one reference of the head.
type site struct {
	path  string
	index int
}

// Changes lists a comparison's files and symbols.
func Changes(c *compare.Comparison, scope Scope) *report.Changes {
	out := &report.Changes{Files: []report.File{}, Symbols: []report.Symbol{}, NotAssessed: []report.NotAssessed{}}
	for _, f := range scope.Files(c) {
		out.Files = append(out.Files, f.Describe())
		if reason := whyUnread(c, f); reason != "" {
			out.NotAssessed = append(out.NotAssessed, report.NotAssessed{Path: f.Path(), Reason: reason})
		}
	}
	for _, s := range scope.symbols(c) {
		out.Symbols = append(out.Symbols, describeSymbol(s))
	}
	return out
}

// Run reviews a comparison. The report's revisions are left to the caller.
func Run(ctx context.Context, c *compare.Comparison, scope Scope) (*report.Review, error) {
	r := &reviewer{
		Comparison: c, scope: scope, files: scope.Files(c), symbols: scope.symbols(c),
		settings: &c.Head.Rules.Config.Review, finder: newFinder(c.Head), baseFinder: newFinder(c.Base),
		stranded: map[resolve.Target][]snapshot.Use{}, broken: map[site]bool{}, unread: map[string]string{},
		lines: map[string][]string{}, ignores: map[string]*gitpin.Ignore{}, included: map[string]map[string]bool{},
		out: &report.Review{Findings: []report.Finding{}, Cut: []report.Cut{}},
	}
	for _, step := range []func(){
		r.findBreakage, r.findCycles, r.findUnused, r.findComplex, r.findTests,
		r.listFiles, r.listSymbols, r.listRelated, r.listFindings,
	} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
	}
	return r.out, nil
}

// newFinder passes over the interfaces of a method with a name as common as String.
func newFinder(s *snapshot.Snapshot) *reach.Finder {
	f := reach.NewFinder(s)
	f.MaxNamesakes = 80
	return f
}

// add records a finding, unless the settings silence it.
func (r *reviewer) add(f report.Finding) {
	if r.settings.Reports(f.Rule, f.Path) {
		f.Untouched = r.FileTo(f.Path) == nil
		r.out.Findings = append(r.out.Findings, f)
	}
}

func (r *reviewer) disabled(rule string) bool { return slices.Contains(r.settings.Disable, rule) }

func (r *reviewer) listFindings() {
	rank := func(f report.Finding) int {
		return slices.Index([]string{report.Error, report.Warning, report.Note}, f.Severity)
	}
	list := r.out.Findings
	slices.SortFunc(list, func(a, b report.Finding) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.Path, b.Path), a.Line-b.Line,
			strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
	})
	list = slices.Compact(list)
	counts := [...]*int{&r.out.Summary.Errors, &r.out.Summary.Warnings, &r.out.Summary.Notes}
	for _, f := range list {
		*counts[rank(f)]++
	}
	r.out.Findings = shorten(r, "findings", list, maxFindings, func(f report.Finding) int { return -rank(f) })
}

// shorten keeps a list's most important items, in their order, and notes that it did.
func shorten[T any](r *reviewer, name string, list []T, limit int, importance func(T) int) []T {
	if len(list) <= limit {
		return list
	}
	r.cut(name, "%d of %d are listed", limit, len(list))
	order := make([]int, len(list))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return importance(list[b]) - importance(list[a]) })
	kept := make([]T, 0, limit)
	for _, i := range slices.Sorted(slices.Values(order[:limit])) {
		kept = append(kept, list[i])
	}
	return kept
}

func (r *reviewer) cut(list, format string, args ...any) {
	r.out.Cut = append(r.out.Cut, report.Cut{List: list, Reason: fmt.Sprintf(format, args...)})
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
