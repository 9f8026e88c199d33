package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// maxCycleFiles bounds the files that the search for cycles reads in one snapshot.
const maxCycleFiles = 3000

// importGraph is the imports that run when a module loads. A module is a file or,
// where packages are imported whole, a folder with its final slash.
type importGraph struct {
	s      *snapshot.Snapshot
	edges  map[string][]string
	leadTo map[string]map[string]bool // see upstream
	read   int
}

// ModuleOf returns the module that a file is, or is part of.
func ModuleOf(f *snapshot.File) string {
	if is(f.Facts.Language, folderWide) {
		return snapshot.FolderOf(f.Path)
	}
	return f.Path
}

// Loads returns the modules that a file loads, each with the line of its first import.
func Loads(f *snapshot.File) map[string]int {
	if f == nil || !is(f.Facts.Language, cyclesHurt) || f.Entry.Is(store.Test) && is(f.Facts.Language, folderWide) {
		return nil
	}
	if f.Facts.Module == "main" && is(f.Facts.Language, folderWide) {
		return nil // a program, such as a generator beside a library, is never imported
	}
	lines := map[string]int{}
	for i, l := range f.Links().Imports {
		imp := &f.Facts.Imports[i]
		if l.Status != resolve.Resolved || imp.Flags&(facts.TypeOnly|facts.Deferred) != 0 {
			continue
		}
		for _, module := range l.Paths {
			whole := strings.HasSuffix(module, "/") == is(f.Facts.Language, folderWide)
			if _, seen := lines[module]; whole && !seen && module != ModuleOf(f) && !erased(f, imp) {
				lines[module] = int(imp.Pos.Line)
			}
		}
	}
	return lines
}

// erased reports whether the compiler drops an import, because the file uses what it brings only as a type.
func erased(f *snapshot.File, imp *facts.Import) bool {
	if !is(f.Facts.Language, erasesTypes) || imp.Alias == "" || imp.Flags&facts.Reexport != 0 {
		return false
	}
	return !slices.ContainsFunc(f.Facts.Refs, func(ref facts.Ref) bool {
		asType := f.Facts.Exprs[ref.Expr].Flags&facts.AsType != 0 && ref.Kind != facts.RefExtends && ref.Kind != facts.RefNew
		return f.Facts.Names[ref.Name] == imp.Alias && ref.Kind != facts.RefImport && !asType
	})
}

func (g *importGraph) next(module string) []string {
	list, ok := g.edges[module]
	if ok {
		return list
	}
	files := []string{module}
	if strings.HasSuffix(module, "/") {
		files = nil
		for _, e := range g.s.List(module) {
			if e.State == store.Indexed && !e.Is(store.Test) {
				files = append(files, strings.TrimPrefix(module, "./")+e.Name)
			}
		}
	}
	for _, name := range files {
		list = slices.AppendSeq(list, maps.Keys(Loads(g.s.Open(name))))
	}
	slices.Sort(list)
	g.edges[module], g.read = slices.Compact(list), g.read+len(files)
	return g.edges[module]
}

// upstream returns every module that may lead to one. It reads only postings, and
// spares route the many files that cannot lie on the way.
func (g *importGraph) upstream(module string) map[string]bool {
	found, queue := map[string]bool{module: true}, []string{module}
	for i := 0; i < len(queue); i++ {
		for _, importer := range g.s.DirectImporterPaths(queue[i]) {
			if strings.HasSuffix(module, "/") {
				if g.s.Entry(importer).Is(store.Test) {
					continue
				}
				importer = snapshot.FolderOf(importer)
			}
			if !found[importer] {
				found[importer], queue = true, append(queue, importer)
			}
		}
	}
	return found
}

// route returns a shortest chain of imports between two modules, or nil.
func (g *importGraph) route(from, to string) []string {
	if g.leadTo[to] == nil {
		g.leadTo[to] = g.upstream(to)
	}
	previous, queue := map[string]string{from: ""}, []string{from}
	for i := 0; i < len(queue) && g.read < maxCycleFiles; i++ {
		if queue[i] == to {
			var chain []string
			for at := to; at != ""; at = previous[at] {
				chain = append(chain, at)
			}
			slices.Reverse(chain)
			return chain
		} else if !g.leadTo[to][queue[i]] {
			continue
		}
		for _, module := range g.next(queue[i]) {
			if _, seen := previous[module]; !seen {
				previous[module], queue = queue[i], append(queue, module)
			}
		}
	}
	return nil
}

func newImportGraph(s *snapshot.Snapshot) *importGraph {
	return &importGraph{s: s, edges: map[string][]string{}, leadTo: map[string]map[string]bool{}}
}

// findCycles looks for a way back from each import that the change adds.
func (r *reviewer) findCycles() {
	if r.disabled("new-cycle") {
		return
	}
	base, head, seen := newImportGraph(r.Base), newImportGraph(r.Head), map[string]bool{}
	formerly := map[string]string{}
	for _, f := range r.Files {
		if f.Old.File != nil && f.New.File != nil && (ModuleOf(f.New.File) == f.New.Path || r.Base.Entry(ModuleOf(f.New.File)) == nil) {
			formerly[ModuleOf(f.New.File)] = ModuleOf(f.Old.File)
		}
	}
	old := func(module string) string { return firstOf(formerly[module], module) }
	for _, f := range r.files {
		loaded, before := Loads(f.New.File), Loads(f.Old.File)
		for _, module := range slices.Sorted(maps.Keys(loaded)) {
			if _, had := before[old(module)]; had {
				continue
			}
			own := ModuleOf(f.New.File)
			chain := head.route(module, own)
			members := strings.Join(slices.Sorted(slices.Values(chain)), "\x00")
			if chain == nil || seen[members] || base.route(old(module), old(own)) != nil && base.route(old(own), old(module)) != nil {
				continue
			}
			seen[members] = true
			r.add(report.Finding{
				Rule: "new-cycle", Severity: report.Warning, Path: f.New.Path, Line: loaded[module], Symbol: module,
				Message: fmt.Sprintf("this import closes a cycle: %s → %s", own, strings.Join(chain, " → ")),
			})
		}
	}
	if head.read >= maxCycleFiles {
		r.cut("findings", "the search for import cycles stopped after %d files", maxCycleFiles)
	}
}
