package review

import (
	"maps"
	"path"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/related"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
)

// whyUnread says why a changed source file could not be read in full, or is "".
func whyUnread(c *compare.Comparison, f *compare.File) string {
	old, now := f.Old.Entry, f.New.Entry
	switch {
	case now != nil && now.State == store.Skipped && (now.Language != "" || f.Old.File != nil):
		return "skipped: " + now.Reason
	case now == nil && f.Opaque && f.Old.File != nil:
		return "skipped: " + c.Head.Why(f.Old.Path)
	case now != nil && now.Is(store.Degraded):
		return "degraded: " + now.Reason
	case now != nil && now.Is(store.Flawed) && !sameFlaws(c, f):
		return "read in part: " + now.Reason
	case old != nil && old.State == store.Skipped && old.Language != "":
		return "skipped at the base: " + old.Reason
	case old != nil && old.Is(store.Degraded):
		return "degraded at the base: " + old.Reason
	}
	return ""
}

// sameFlaws reports whether the change left alone every line of a file that does not parse.
func sameFlaws(c *compare.Comparison, f *compare.File) bool {
	return f.Old.File != nil && f.New.File != nil && f.Old.Entry.Is(store.Flawed) && slices.Equal(
		unparsed(f.Old.File.Facts, sourceLines(c.Base, f.Old.Path)), unparsed(f.New.File.Facts, sourceLines(c.Head, f.New.Path)))
}

func (r *reviewer) listFiles() {
	r.out.Summary.Files, r.out.Files, r.out.NotAssessed = len(r.files), []report.File{}, []report.NotAssessed{}
	importance := func(f *compare.File) int {
		return score(f.Old.File != nil || f.New.File != nil, 2) + score(f.Old.Entry != nil, 1)
	}
	for _, f := range shorten(r, "files", r.files, maxFiles, importance) {
		file := f.Describe()
		file.FanIn = r.fanIn(f.Old)
		r.out.Files = append(r.out.Files, file)
	}
	for _, f := range r.files {
		if reason := whyUnread(r.Comparison, f); reason != "" {
			r.unread[f.Path()] = reason
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.unread)) {
		r.out.NotAssessed = append(r.out.NotAssessed, report.NotAssessed{Path: name, Reason: r.unread[name]})
	}
	r.out.Summary.NotAssessed = len(r.unread)
	r.out.NotAssessed = shorten(r, "not_assessed", r.out.NotAssessed, maxFiles, func(report.NotAssessed) int { return 0 })
}

func score(yes bool, points int) int {
	if yes {
		return points
	}
	return 0
}

func (r *reviewer) fanIn(old compare.Side) report.FanIn {
	switch {
	case old.Entry == nil:
		return report.FanIn{Method: "not_assessed", Reason: "the file is new"}
	case old.File == nil:
		return report.FanIn{Method: "not_assessed", Reason: r.Base.Why(old.Path)}
	}
	language, importers := old.Entry.Language, r.Base.ImporterPaths(old.Path)
	in := report.FanIn{Method: "imports", Count: new(len(importers))}
	textual := old.File.Facts.Flags&facts.Textual != 0
	switch {
	case len(importers) > 0:
		others := slices.DeleteFunc(r.Base.DependentPaths(old.Path), func(name string) bool {
			_, imports := slices.BinarySearch(importers, name)
			return imports
		})
		if len(others) > 0 && is(language, folderWide|projectWide) {
			in.Reason = "also used with no import, by " + plural(len(others), "file")
		}
	case textual || is(language, folderWide|projectWide):
		if n := r.mentions(old.File); n > 0 || !is(language, folderWide) {
			in = report.FanIn{Method: "textual", Count: &n, Reason: "imports cannot answer for this " + language + " file, so these are the files that mention a name it defines"}
		}
	}
	return in
}

// mentions counts the other files of a language that hold one of a file's outermost names.
func (r *reviewer) mentions(f *snapshot.File) int {
	const maxNames = 200
	found, names := map[string]bool{}, 0
	for n := range f.Symbols() {
		d, outer := n.Def(), f.Node(n.Def().Container).Def()
		if outer != nil && !outer.Is(facts.Namespace) || d.Is(facts.Namespace) || d.Visibility >= facts.Private {
			continue
		} else if names++; names > maxNames {
			break
		}
		for _, other := range r.Base.Mentioners(d.Name) {
			inSight := !is(f.Entry.Language, folderWide) || path.Base(path.Dir(other)) == path.Base(path.Dir(f.Path))
			if inSight && other != f.Path && r.Base.Entry(other).Language == f.Entry.Language {
				found[other] = true
			}
		}
	}
	return len(found)
}

// maxSeeds bounds the changed files that the related ones are measured from.
const maxSeeds = 200

func (r *reviewer) listRelated() {
	callers := map[string]map[string]float64{}
	for _, s := range r.out.Symbols {
		if callers[s.Path] == nil {
			callers[s.Path] = map[string]float64{}
		}
		for _, c := range s.Callers {
			if r.Head.Exists(c.Path) {
				callers[s.Path][c.Path] = max(callers[s.Path][c.Path], float64(1+score(c.Broken, 2)))
			}
		}
	}
	var seeds []related.Seed
	for _, f := range r.files {
		if f.New.File == nil && f.Old.File == nil {
			continue
		}
		seed := related.Seed{Path: f.Path(), Boost: callers[f.Path()]}
		if f.Old.File != nil && f.Old.Path != f.New.Path { // who used it is known only at the base
			seed.Boost = map[string]float64{}
			for _, user := range slices.Concat(r.Base.ImporterPaths(f.Old.Path), r.Base.DependentPaths(f.Old.Path)) {
				seed.Boost[user] = 1
			}
			maps.Copy(seed.Boost, callers[f.Path()])
		}
		seeds = append(seeds, seed)
	}
	if len(seeds) > maxSeeds {
		r.cut("related", "measured from %d of the %d changed source files", maxSeeds, len(seeds))
		slices.SortStableFunc(seeds, func(a, b related.Seed) int { return len(b.Boost) - len(a.Boost) })
		seeds = seeds[:maxSeeds]
	}
	r.out.Related, _ = related.Rank(r.Head, seeds, 2, maxRelated, func(name string) bool {
		changed := r.FileTo(name)
		return changed != nil && r.scope.has(name) || !r.Head.Exists(name)
	})
}
