package affected

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
)

// readTests makes the file a test, or something that runs for the tests around it, if it is either.
func (r *reader) readTests() {
	switch {
	case r.isSetUp():
		r.readSupport(on(testsBelow, snapshot.FolderOf(r.f.Path)))
	case r.isTest():
		r.readTest()
	case r.f.Entry.Is(store.Test) && r.f.Module() == r.f.Path && !r.isData && !r.isUsed():
		r.readSupport(r.projectTests()) // only a runner's settings can bring it in
	}
}

func (r *reader) isSetUp() bool {
	return r.lang.setUp.has(path.Base(r.f.Path)) && !r.isUsedByProduction()
}

// isUsedByProduction tells a module that only has a name like a runner's, such as app.config.ts.
func (r *reader) isUsedByProduction() bool {
	return !r.f.Entry.Is(store.Test) && (r.lang.Testing.Autoloads || r.isUsed())
}

func (r *reader) readSupport(tests event) {
	r.leads(tests, r.own(loaded))
	for n := range r.f.Symbols() {
		if n.Def().Container == facts.NoDef {
			r.unlessUsed = append(r.unlessUsed, fallback{cause: r.own(loaded), effect: r.at(used, n.Index)})
		}
	}
}

func (r *reader) readTest() {
	r.addTest(r.f.Path, r.f.Facts.Language)
	for n := range r.f.Symbols() {
		if !r.amongTests && !n.IsTest() && !r.hasDoctest(n.Def()) {
			continue
		}
		r.leads(r.own(testRuns), r.at(used, n.Index))
		if n.Def().IsType() {
			r.leads(r.at(used, n.Index), r.at(anyMethod, n.Index)) // it may inherit tests and their set-up
		} else if r.hasDoctest(n.Def()) {
			r.leads(r.own(testRuns), on(evaluates, ""), on(anyMember, ""))
		}
	}
	if r.f.Facts.Flags&facts.Textual != 0 { // what it runs is not known
		r.leads(r.own(testRuns), on(startsOthers, ""))
	}
}

func (r *reader) hasDoctest(d *facts.Def) bool {
	return r.lang.Testing.Doctest != "" && strings.Contains(d.Doc, r.lang.Testing.Doctest)
}

// isTest reports whether a runner finds tests in the file. Fixtures, helpers and base classes are no tests.
func (r *reader) isTest() bool {
	name, defs := r.f.Path, r.f.Facts.Defs
	isMarked := slices.ContainsFunc(defs, func(d facts.Def) bool { return d.Is(facts.Test) || r.hasDoctest(&d) })
	switch {
	case r.isData && (!r.lang.cases.has(path.Base(name)) || !r.declaresTests()), r.isAbstract():
		return false
	case isMarked:
		return true
	case !r.f.Entry.Is(store.Test):
		return r.lang.Testing.Discovers && r.amongTests && r.declaresTests() && !r.isUsed()
	case r.declaresTests():
		return r.lang.collects(name) || !r.isUsed()
	}
	return (r.lang.Testing.Declarations == "" && r.isCode() || r.lang.cases.has(path.Base(name))) && !r.isUsed()
}

// isCode is false for a page or a style sheet.
func (r *reader) isCode() bool {
	return r.f.Facts.Flags&facts.Textual != 0 && strings.Contains(strings.ToLower(path.Base(r.f.Path)), "test") ||
		r.lang.Compiled || slices.ContainsFunc(r.f.Facts.Refs, func(ref facts.Ref) bool { return ref.Kind.IsCall() && !r.f.Facts.IsTemplated(&ref) })
}

// collects reports whether a runner may take a file of test code by its name.
func (l *language) collects(name string) bool {
	return l.Testing.Cases == "" || l.cases.has(path.Base(name))
}

func (r *reader) declaresTests() bool {
	f := r.f.Facts
	return slices.ContainsFunc(f.Defs, func(d facts.Def) bool {
		return (d.Kind.IsCallable() || d.Kind == facts.Class) && r.lang.declarations.has(d.Name) && !r.lang.onLoad.has(d.Name)
	}) || slices.ContainsFunc(f.Refs, func(ref facts.Ref) bool {
		isCall := ref.Kind.IsCall() && r.named(&ref).Op == facts.Name || ref.From == facts.NoDef && ref.Kind != facts.RefText
		return isCall && r.lang.declarations.exact[f.Names[ref.Name]]
	})
}

// isAbstract reports whether the file's tests run only in subclasses.
func (r *reader) isAbstract() bool {
	abstract, others := false, false
	for n := range r.f.Symbols() {
		if d := n.Def(); d.Kind == facts.Class && d.Is(facts.Abstract) {
			abstract = true
		} else if d.Kind == facts.Class || d.Container == facts.NoDef && d.Kind.IsCallable() {
			others = true
		}
	}
	return abstract && !others && r.lang.Testing.Autoloads
}
