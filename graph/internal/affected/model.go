package affected

import (
	"context"
	"path"
	"slices"
	"sync"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// model is the flow of the files that have been read.
type model struct {
	flow
	s         *snapshot.Snapshot
	resolver  *resolve.Resolver
	languages map[string]*language
	read      map[string]bool
	folders   map[string]bool
	places    map[string]place              // by folder
	projects  map[[2]string]resolve.Project // by folder and language
	members   map[resolve.Project][]string  // the tests of each project
	tests     []string
	// allProjects is the resolver's Projects, asked once.
	allProjects func() []resolve.Project
	// unlessUsed has what only a framework can be meant to run, if the whole repository shows no use of it.
	unlessUsed []fallback
}

type fallback struct{ cause, effect, byName event }

func newModel(s *snapshot.Snapshot) *model {
	resolver := resolve.New(s)
	return &model{
		allProjects: sync.OnceValue(resolver.Projects),
		s:           s, resolver: resolver, languages: map[string]*language{}, read: map[string]bool{},
		folders: map[string]bool{}, places: map[string]place{}, projects: map[[2]string]resolve.Project{}, members: map[resolve.Project][]string{},
	}
}

func (m *model) language(name string) *language {
	if m.languages[name] == nil {
		m.languages[name] = newLanguage(name)
	}
	return m.languages[name]
}

// readAround reads every file, if the budget allows that, or else those nearest to the seeds. It reports which.
func (m *model) readAround(ctx context.Context, seeds []id, budget Budget) (whole bool) {
	defer m.joinProjects()
	var sources, skipped []string
	symbols := 0
	for name, e := range m.s.Walk("") {
		if e.State == store.Indexed {
			sources, symbols = append(sources, name), symbols+int(e.Symbols)
		} else if e.State == store.Skipped && e.Language != "" && !e.IsDir() {
			skipped = append(skipped, name)
		}
		if budget != Unlimited && len(sources) > budget.Whole {
			m.readNearest(ctx, seeds, budget.Nearest)
			return false
		}
	}
	m.reserve(5 * symbols)
	m.readFiles(ctx, sources)
	for _, name := range skipped {
		m.addSkipped(name)
	}
	for _, f := range m.unlessUsed {
		if !m.isReferredTo(f.effect) && !m.happens(f.byName) {
			m.leads(f.cause, f.effect)
		}
	}
	return true
}

func (m *model) isReferredTo(e event) bool {
	for c := range m.causes.of(m.id(e)) {
		if k := m.events[c.event].kind; k == used || k == loaded {
			return true
		}
	}
	return false
}

func (m *model) readFiles(ctx context.Context, names []string) {
	names = slices.DeleteFunc(names, func(name string) bool { return m.read[name] })
	for _, name := range names {
		m.read[name] = true
	}
	for f := range m.s.Linked(names) {
		if ctx.Err() != nil {
			return
		}
		newReader(m, f).read()
	}
}

// readNearest goes back from the seeds, by references before imports and names, until the budget is spent.
func (m *model) readNearest(ctx context.Context, seeds []id, budget int) {
	var queues [2][]id
	seen := map[id]bool{always: true}
	visit := func(e id) {
		if seen[e] {
			return
		} else if seen[e] = true; m.events[e].kind == used || m.events[e].kind == testRuns {
			queues[0] = append(queues[0], e)
		} else {
			queues[1] = append(queues[1], e)
		}
	}
	for _, seed := range seeds {
		visit(seed)
	}
	for most := len(seeds) + 8*budget; len(m.read) < budget && len(seen) < most && len(queues[0])+len(queues[1]) > 0; {
		queue := &queues[0]
		if len(*queue) == 0 {
			queue = &queues[1]
		}
		e := (*queue)[0]
		*queue = (*queue)[1:]
		names := slices.DeleteFunc(m.sourcesOf(m.events[e]), func(name string) bool { return m.read[name] })
		slices.SortStableFunc(names, func(a, b string) int { return m.urgency(b, e) - m.urgency(a, e) })
		m.readFiles(ctx, names[:min(len(names), budget-len(m.read))])
		for c := range m.causes.of(e) {
			visit(c.event)
			visit(c.condition)
		}
	}
}

// urgency ranks the files that may cause an event: its own, and then the tests.
func (m *model) urgency(name string, e id) int {
	if name == m.events[e].subject {
		return 2
	} else if entry := m.s.Entry(name); entry != nil && entry.Is(store.Test) {
		return 1
	}
	return 0
}

// sourcesOf returns the files that the index can tell may cause an event.
func (m *model) sourcesOf(e event) []string {
	switch e.kind {
	case testRuns:
		return []string{e.subject}
	case used, typed, exists:
		return slices.Insert(m.s.ReferrerPaths(resolve.Target{Path: e.subject, Def: e.def}), 0, e.subject)
	case loaded, dataRead:
		return slices.Insert(m.s.DirectImporterPaths(e.subject), 0, e.subject)
	case memberNamed, globalNamed:
		return m.s.Doubters(e.subject)
	case testsBeside, testsBelow:
		var names []string
		for _, entry := range m.s.List(e.subject) {
			if entry.Is(store.Test) {
				names = append(names, path.Join(e.subject, entry.Name))
			}
		}
		return names
	}
	return nil
}

// addSkipped stands in for a source file that was not read, which may use anything.
func (m *model) addSkipped(name string) {
	e := m.s.Entry(name)
	m.leads(on(loaded, name), on(evaluates, ""))
	if resolve.IsTest(name, &facts.File{Language: e.Language}) && m.language(e.Language).collects(name) && !m.placeOf(name).isData {
		m.addTest(name, e.Language)
		m.leads(on(testRuns, name), on(openedBelow, root), on(startsOthers, ""))
	}
}

// addFolder joins a file's folder to those around it.
func (m *model) addFolder(name string) {
	for folder := range foldersAbove(name) {
		if m.folders[folder] || folder == root {
			return
		}
		m.folders[folder] = true
		m.leads(on(testsBelow, folder), on(testsBelow, parentOf(folder)))
		m.leads(on(loadedBelow, folder), on(loadedBelow, parentOf(folder)))
		m.leads(on(openedBelow, parentOf(folder)), on(openedBelow, folder))
	}
}

func (m *model) addTest(name, language string) {
	m.addFolder(name)
	folder, project := snapshot.FolderOf(name), m.projectOf(name, language)
	m.tests, m.members[project] = append(m.tests, name), append(m.members[project], name)
	m.leads(on(testRuns, name), on(loaded, name), on(testsBeside, folder), on(testsBelow, folder))
}

// projectOf returns the zero project for a file that is in none.
func (m *model) projectOf(name, language string) resolve.Project {
	key := [2]string{path.Dir(name), language}
	p, known := m.projects[key]
	if !known {
		p, _ = m.resolver.ProjectOf(name)
		m.projects[key] = p
	}
	return p
}

// testsOf is the event that a test runs which may use a project's code.
func testsOf(p resolve.Project) event {
	if p.Manifest == "" {
		return on(testsBelow, root)
	}
	return on(testsOfProject, p.Manifest)
}

// joinProjects leads from each test to the projects that it may use, of those that anything asks about.
func (m *model) joinProjects() {
	for _, p := range m.allProjects() {
		if _, asked := m.known(testsOf(p)); !asked {
			continue
		}
		for user, tests := range m.members {
			if user.Manifest == "" || user.Folder == p.Folder || m.resolver.MayDependOn(user, p) {
				for _, name := range tests {
					m.leads(on(testRuns, name), testsOf(p))
				}
			}
		}
	}
}
