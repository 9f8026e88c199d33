package graph

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"example.com/graph/graph/internal/health"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// HealthOptions narrow a survey.
type HealthOptions struct {
	At string
	// Folder is the only one to survey, by default the root.
	Folder string
	// Limit is the most items of each list, by default 20.
	Limit int
}

// Health is a survey of production code. Each list has the worst first.
type Health struct {
	Files     int `json:"files"`
	Functions int `json:"functions"`
	// MaxComplexity is review.max_complexity. Complex holds the functions with more branches.
	MaxComplexity int               `json:"max_complexity"`
	Complex       []ComplexFunction `json:"complex"`
	Cycles        []Cycle           `json:"cycles"`
	Hubs          []Hub             `json:"hubs"`
	// Unreferenced holds the unexported symbols, and an application's exported ones, that nothing refers to, by path.
	Unreferenced []Location `json:"unreferenced"`
	// Spared counts the symbols that are not listed as unreferenced, though no reference to them is known.
	Spared []Spared `json:"spared"`
	// NotAssessed holds the source files that were skipped or not fully read.
	NotAssessed []PathReason `json:"not_assessed"`
	// Totals has the length of each list before it was cut, by its name in JSON.
	Totals map[string]int `json:"totals"`
	Cut    []Cut          `json:"cut"`
}

// ComplexFunction is a function with its count of branches.
type ComplexFunction struct {
	Location
	Branches int `json:"branches"`
}

// Cycle is a set of files, or of packages' folders, that import each other when they load.
type Cycle struct {
	Modules []string `json:"modules"`
	// Chain is a shortest way from the first of them back to itself.
	Chain []string `json:"chain"`
}

// Hub is a file that many of the surveyed files use.
type Hub struct {
	Path       string `json:"path"`
	Dependents int    `json:"dependents"`
}

// Spared is how many symbols one doubt keeps from being called unreferenced.
type Spared struct {
	Reason  string `json:"reason"`
	Symbols int    `json:"symbols"`
}

// Health surveys complexity, import cycles, hubs and unreferenced symbols. It reads every file's facts.
func (g *Graph) Health(ctx context.Context, o HealthOptions) (*Health, error) {
	return ask(ctx, g, o.At, func(s *snapshot.Snapshot) (*Health, error) {
		dir, err := folderOf(s, o.Folder)
		if err != nil {
			return nil, err
		}
		survey, limit := health.Run(ctx, s, dir, g.ws.Jobs), orDefault(o.Limit, 20)
		place := func(t resolve.Target) Location {
			n, _ := s.Resolve(t) // it came from this snapshot
			return locate(n)
		}
		h := &Health{Files: survey.Files, Functions: survey.Functions, MaxComplexity: s.Policy.Config.Review.MaxComplexity, Totals: map[string]int{}, Cut: []Cut{}}
		h.Complex = worst(h, "complex", survey.Complex, limit, func(f health.Function) ComplexFunction { return ComplexFunction{place(f.Target), f.Branches} })
		h.Cycles = worst(h, "cycles", survey.Cycles, limit, func(c health.Cycle) Cycle { return Cycle{c.Modules, append(c.Chain, c.Chain[0])} })
		h.Hubs = worst(h, "hubs", survey.Hubs, limit, func(hub health.Hub) Hub { return Hub{hub.Path, hub.Users} })
		h.Unreferenced = worst(h, "unreferenced", survey.Unreferenced, limit, place)
		h.Spared = []Spared{}
		for doubt, count := range survey.Spared {
			h.Spared = append(h.Spared, Spared{string(doubt), count})
		}
		slices.SortFunc(h.Spared, func(a, b Spared) int { return cmp.Or(b.Symbols-a.Symbols, cmp.Compare(a.Reason, b.Reason)) })
		h.NotAssessed = worst(h, "not_assessed", survey.Unread, limit, func(path string) PathReason { return PathReason{path, s.Entry(path).Reason} })
		return h, nil
	})
}

// worst converts the start of a list, and notes how long it was.
func worst[T, U any](h *Health, name string, list []T, limit int, convert func(T) U) []U {
	kept := make([]U, min(len(list), limit))
	for i := range kept {
		kept[i] = convert(list[i])
	}
	if h.Totals[name] = len(list); len(list) > limit {
		h.Cut = append(h.Cut, Cut{List: name, Reason: fmt.Sprintf("%d of %d are listed", limit, len(list))})
	}
	return kept
}

// folderOf returns a folder as a snapshot writes it: "" for the root, and otherwise with its final slash.
func folderOf(s *snapshot.Snapshot, name string) (string, error) {
	dir := path.Clean(name) + "/"
	if dir == "./" {
		return "", nil
	} else if e := s.Entry(dir); e == nil || e.State != store.Folder {
		return "", newTargetError(name, name+" is not an indexed folder", nil)
	}
	return dir, nil
}
