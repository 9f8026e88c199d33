// Package affected says which test files a change can affect. It turns a snapshot into a flow
// of events, such as "this function runs" or "there is an object of this type", and asks in
// which tests the changed code's events may happen. Where in doubt it selects the test.
// It knows nothing of revisions or output formats.
package affected

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// Budget bounds the files that are read: all of them if there are at most Whole, and otherwise the Nearest.
type Budget struct{ Whole, Nearest int }

// Unlimited is the budget of an answer that is never cut.
var Unlimited Budget

// Answer is the tests that may be affected, the nearest first.
type Answer struct {
	Tests []report.Test
	// All says why no smaller set than all of them is safe, or is empty.
	All string
	// Partial means that the repository has more files than the budget, so only the nearest were read.
	Partial bool
}

// ByChange returns the tests that some changed files can affect.
func ByChange(ctx context.Context, c *compare.Comparison, files []*compare.File, budget Budget) Answer {
	q := changeSeeder{newQuery(c.Head), c}
	for _, f := range files {
		q.seedChange(f)
	}
	if len(files) > 0 {
		for _, name := range c.Relinked {
			q.seedRelinked(c.Base.Open(name), c.Head.Open(name))
		}
	}
	q.always = c.Head.Policy.Config.Tests.Always
	return q.answer(ctx, budget)
}

// ByNodes returns the tests that may run some symbols or files.
func ByNodes(ctx context.Context, s *snapshot.Snapshot, nodes []snapshot.Node, budget Budget) Answer {
	q := newQuery(s)
	for _, n := range nodes {
		if n.Def() == nil {
			q.seedFile(n.File)
		} else {
			q.seed("", of(used, n), of(typed, n))
		}
	}
	return q.answer(ctx, budget)
}

// query gathers seeds, which are the events that a change may have altered.
type query struct {
	*model
	seeds  []id
	notes  map[id]string // for a seed that is not a changed symbol, what it stands for
	all    string
	always globs
}

func newQuery(s *snapshot.Snapshot) *query {
	return &query{model: newModel(s), notes: map[id]string{}}
}

func (q *query) seed(note string, events ...event) {
	for _, e := range events {
		if _, known := q.notes[q.id(e)]; !known {
			q.seeds, q.notes[q.id(e)] = append(q.seeds, q.id(e)), note
		}
	}
}

func (q *query) selectAll(reason string) { q.all = cmp.Or(q.all, reason) }

func (q *query) answer(ctx context.Context, budget Budget) Answer {
	a := Answer{Tests: []report.Test{}}
	if len(q.seeds) == 0 && q.all == "" && len(q.always) == 0 {
		return a
	}
	a.Partial = !q.readAround(ctx, q.seeds, budget)
	slices.Sort(q.tests)
	roots := make([]id, len(q.tests))
	for i, name := range q.tests {
		roots[i] = q.id(on(testRuns, name))
	}
	s := solve(ctx, &q.flow, q.seeds, roots)
	reached := make(testSet, len(roots)/64+1)
	for _, seed := range q.seeds {
		for i, word := range s.tests(seed) {
			reached[i] |= word
		}
	}
	for i, name := range q.tests {
		switch {
		case reached.has(i) && ctx.Err() == nil:
			a.Tests = append(a.Tests, q.describe(name, s.path(i, roots[i])))
		case q.all != "":
			a.Tests = append(a.Tests, report.Test{Path: name, Why: q.all, Chain: []report.Step{}})
		case q.always.cover(name):
			a.Tests = append(a.Tests, report.Test{Path: name, Why: "it is listed in tests.always", Chain: []report.Step{}})
		}
	}
	slices.SortStableFunc(a.Tests, func(a, b report.Test) int { return remoteness(a) - remoteness(b) })
	a.All = q.all
	return a
}

const ownChange = "its tests changed"

// remoteness puts the tests that changed first, and those that no chain leads from last.
func remoteness(t report.Test) int {
	if len(t.Chain) == 0 && t.Why != ownChange {
		return far
	}
	return len(t.Chain)
}

// describe puts a path of events into words.
func (q *query) describe(test string, path []id) report.Test {
	t := report.Test{Path: test, Chain: []report.Step{}}
	var parts []string
	for _, at := range path {
		e := q.events[at]
		text := e.phrase()
		if n, ok := q.node(e); ok {
			text = n.QualifiedName()
			if step := (report.Step{Path: n.File.Path, Line: n.Line(), Name: text}); !slices.Contains(t.Chain, step) {
				t.Chain = append(t.Chain, step)
			}
		}
		parts = append(parts, text)
	}
	parts = append(parts, q.notes[path[len(path)-1]])
	t.Why = strings.Join(slices.Compact(slices.DeleteFunc(parts, func(s string) bool { return s == "" })), " → ")
	return t
}

// node returns the symbol or the file that an event happens to.
func (q *query) node(e event) (snapshot.Node, bool) {
	switch e.kind {
	case used, typed, exists, anyMethod, loaded, opened, started:
		return q.s.Resolve(resolve.Target{Path: e.subject, Def: e.def})
	}
	return snapshot.Node{Index: facts.NoDef}, false
}

// phrase words the events that are a leap from one symbol to another.
func (e event) phrase() string {
	switch e.kind {
	case memberNamed, globalNamed:
		return "(by name)"
	case spelt, speltInTest:
		return "(a string names " + e.subject + ")"
	case anyMember:
		return "(reflection)"
	case evaluates:
		return "(code made at run time)"
	case openedBelow:
		return "(a computed import)"
	case startsOthers:
		return "(starts a program)"
	}
	return ""
}
