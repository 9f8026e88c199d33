package affected

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// seedPath handles what a changed file's path says. It reports whether the file is source whose symbols count too.
func (q changeSeeder) seedPath(file compare.Side) bool {
	name, settings := file.Path, &q.s.Policy.Config.Tests
	note := name + " changed"
	isSource := file.File != nil && file.File.Facts.Flags&facts.Textual == 0
	switch {
	case globs(settings.RunAll).cover(name):
		q.selectAll(note + ", and is listed in tests.run_all")
		return false
	case globs(settings.Ignore).cover(name):
		return false
	}
	q.seed(note, on(speltInTest, path.Base(name)))
	data := testDataFolder(file, isSource)
	if !isSource || data != "" {
		q.seedReaders(name)
	}
	switch {
	case data != "":
		q.seedTestData(name, data)
	case q.seedConfigured(name):
	case isSource:
	case file.Entry.Is(store.Test) && file.File != nil:
		q.seed(ownChange, on(testRuns, name))
		q.seedUnplaced(name)
	case isDoc(name):
		q.seedDoc(name)
	case file.Entry.Language != "" || !q.isImported(name):
		q.seedUnplaced(name)
	}
	return isSource
}

// seedReaders seeds the code that imports or embeds a file, or has its name in a string.
func (q *query) seedReaders(name string) {
	note := name + " changed"
	q.seed(note, on(dataRead, name), on(loaded, name), on(spelt, path.Base(name)))
	for folder := range foldersAbove(name) {
		q.seed(note, on(dataRead, folder))
	}
}

func (q changeSeeder) isImported(name string) bool {
	return len(q.s.DirectImporterPaths(name))+len(q.c.Base.DirectImporterPaths(name)) > 0
}

// testDataFolder returns the folder that makes a file test data, or "".
func testDataFolder(file compare.Side, isSource bool) string {
	if folder := outermost(file.Path, dataFolders); folder != "" || isSource || file.Entry.Is(store.Test) || file.Entry.State == store.Manifest {
		return folder
	} else if folder = outermost(file.Path, testFolders); folder != "" {
		return snapshot.FolderOf(file.Path)
	}
	return ""
}

// seedTestData selects the tests that name the data's folders, and those that it lies among.
// A snapshot that has the name of a test is that test's alone.
func (q *query) seedTestData(name, data string) {
	note := name + " changed"
	if test := path.Join(parentOf(data), stemOf(name)); q.s.Open(test) != nil && q.s.Entry(test).Is(store.Test) {
		q.seed(note, on(testRuns, test))
		return
	}
	for folder := range foldersAbove(name) {
		if len(folder) >= len(data) && !dataFolders.has(path.Base(folder)) {
			q.seed(note, on(speltInTest, path.Base(folder)))
		}
	}
	if around := outermost(name, testFolders); around != "" && len(around) <= len(data) {
		q.seed(note, on(testsBelow, around))
	} else if owner := parentOf(data); slices.ContainsFunc(q.s.List(owner), func(e store.Entry) bool { return e.Is(store.Test) }) {
		// Others come by a relative path, or through a helper that the folder has.
		q.seed(note, on(testsBelow, owner), on(loaded, owner), on(spelt, moduleName(strings.TrimSuffix(data, "/"))))
	} else {
		q.seedUnplaced(name)
	}
}

// seedConfigured selects the projects of which a file is a manifest or a lock file, and reports whether there are any.
func (q *query) seedConfigured(name string) (found bool) {
	for _, p := range q.allProjects() {
		if p.ConfiguredBy(name) {
			q.seedProject(p, name+" changed, which configures "+projectName(p))
			found = true
		}
	}
	return found
}

// seedUnplaced handles a file of which nothing is known but where it is.
func (q *query) seedUnplaced(name string) {
	note := name + " changed, and what reads it is not known"
	if p, ok := q.resolver.ProjectOf(name); ok {
		q.seedProject(p, note)
	} else {
		q.selectAll(note)
	}
}

// seedProject selects the tests in a project's folder, and those of the projects that depend on it.
func (q *query) seedProject(p resolve.Project, note string) {
	if p.Folder == "." {
		q.selectAll(note)
		return
	}
	q.seed(note, on(testsBelow, p.Folder+"/"), on(loadedBelow, p.Folder+"/"), on(startsOthers, ""))
	for _, other := range q.allProjects() {
		if other.Folder == p.Folder {
			q.seed(note, testsOf(other))
		}
	}
}

func projectName(p resolve.Project) string {
	if p.Folder == "." {
		return "the whole repository"
	}
	return p.Folder
}

func isDoc(name string) bool {
	return docFiles.has(path.Base(name)) || outermost(name, docFolders) != ""
}

// seedDoc selects the tests that name a doc's folder, and those of a project whose runner tries the examples in docs.
func (q *query) seedDoc(name string) {
	if folder := outermost(name, docFolders); folder != "" {
		q.seed(name+" changed", on(speltInTest, path.Base(folder)))
	}
	for folder := range foldersAbove(name) {
		for _, e := range q.s.List(folder) {
			if !runnerSettings.has(e.Name) {
				continue
			}
			text, _ := q.s.Source(path.Join(folder, e.Name)) // one that cannot be read asks for nothing
			if q.runsDocs(string(text)) {
				q.seedUnplaced(name)
			}
		}
	}
}

// runsDocs reports whether a runner's settings have the option of any language that the repository has.
func (q *query) runsDocs(settings string) bool {
	for key := range q.s.Counts() {
		if name, ok := strings.CutPrefix(key, snapshot.ByLanguage); ok {
			if option := resolve.TraitsOf(name).Testing.DoctestOption; option != "" && strings.Contains(settings, option) {
				return true
			}
		}
	}
	return false
}

var runnerSettings = wordsOf("*.toml *.ini *.cfg")
