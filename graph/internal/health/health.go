// Package health surveys a whole snapshot for complex functions, import cycles, hubs
// and symbols that nothing refers to. It knows nothing of changes or of output formats.
package health

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// Survey is what was found in the production code below a folder, the worst first.
type Survey struct {
	Files, Functions int
	Complex          []Function
	Cycles           []Cycle
	Hubs             []Hub
	Unreferenced     []resolve.Target
	// Spared counts the symbols that a doubt keeps out of Unreferenced.
	Spared map[Doubt]int
	// Unread holds the files whose references are not all known.
	Unread []string
}

// Function is a function with more branches than the configuration allows.
type Function struct {
	resolve.Target
	Branches int
}

// Hub is a file, with the number of production files that use it.
type Hub struct {
	Path  string
	Users int
}

// A summary is what is kept of one file, so that its facts need not be.
type summary struct {
	module    string
	loads     []string
	uses      []string
	functions int
	complex   []Function
	suspects  []suspect
}

// Run surveys the files below a folder, written as for Snapshot.List, with some workers.
func Run(ctx context.Context, s *snapshot.Snapshot, dir string, jobs int) *Survey {
	survey := &Survey{Spared: map[Doubt]int{}}
	var paths []string
	for path, e := range s.Walk(dir) {
		if e.Is(store.Flawed|store.Degraded) || e.State == store.Skipped && e.Language != "" {
			survey.Unread = append(survey.Unread, path)
		}
		if e.State == store.Indexed && !e.Is(store.Test|store.Generated) {
			paths = append(paths, path)
		}
	}
	summaries := make([]summary, len(paths))
	dispatch := &dispatchers{s: s}
	var workers sync.WaitGroup
	for worker := range jobs {
		workers.Go(func() {
			dead := newDeadCode(s, dispatch)
			for i := worker; i < len(paths) && ctx.Err() == nil; i += jobs {
				if f := s.Open(paths[i]); f != nil {
					summaries[i] = summarise(s, dead, f)
				}
			}
		})
	}
	workers.Wait()

	var suspects []suspect
	imports, users := map[string][]string{}, map[string]int{}
	for _, sum := range summaries {
		survey.Files, survey.Functions = survey.Files+1, survey.Functions+sum.functions
		survey.Complex, suspects = append(survey.Complex, sum.complex...), append(suspects, sum.suspects...)
		imports[sum.module] = append(imports[sum.module], sum.loads...)
		for _, path := range sum.uses {
			users[path]++
		}
	}
	survey.judge(ctx, s, dispatch, suspects)
	for _, path := range paths {
		if users[path] >= minHubUsers {
			survey.Hubs = append(survey.Hubs, Hub{path, users[path]})
		}
	}
	slices.SortStableFunc(survey.Hubs, func(a, b Hub) int { return b.Users - a.Users })
	slices.SortStableFunc(survey.Complex, func(a, b Function) int { return b.Branches - a.Branches })
	survey.Cycles = findCycles(imports)
	slices.SortFunc(survey.Cycles, func(a, b Cycle) int {
		return cmp.Or(len(b.Modules)-len(a.Modules), strings.Compare(a.Modules[0], b.Modules[0]))
	})
	return survey
}

// judge makes the searches that are left, and lists or counts each suspect.
func (survey *Survey) judge(ctx context.Context, s *snapshot.Snapshot, dispatch *dispatchers, suspects []suspect) {
	var searches []*search
	for _, found := range suspects {
		if found.search != nil {
			searches = append(searches, found.search)
		}
	}
	runSearches(ctx, s, dispatch, searches)
	for _, found := range suspects {
		if found.search != nil {
			found.doubt = found.search.doubt()
		}
		if found.doubt == "" {
			survey.Unreferenced = append(survey.Unreferenced, found.target)
		} else {
			survey.Spared[found.doubt]++
		}
	}
}

// minHubUsers is the fewest users that make a file a hub.
const minHubUsers = 3

func summarise(s *snapshot.Snapshot, dead *deadCode, f *snapshot.File) summary {
	sum := summary{suspects: dead.in(f), module: f.Module(), loads: slices.Collect(maps.Keys(f.Loads()))}
	for _, d := range s.Dependencies(f) {
		sum.uses = append(sum.uses, d.Path)
	}
	for n := range f.Symbols() {
		d := n.Def()
		if n.IsTest() {
			continue
		} else if d.Kind.IsCallable() {
			if sum.functions++; int(d.Branches) > s.Policy.Config.Review.MaxComplexity {
				sum.complex = append(sum.complex, Function{n.Target(), int(d.Branches)})
			}
		}
	}
	return sum
}
