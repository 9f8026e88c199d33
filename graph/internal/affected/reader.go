package affected

import (
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/graph/extract"
	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// reader adds one file to a model.
type reader struct {
	*model
	f    *snapshot.File
	lang *language
	place
	// eager marks the definitions that call something while the file loads.
	eager []bool
	// structural marks the types that others implement without saying so.
	structural map[facts.DefID]bool
	keys       []facts.DefKey
	byRef      map[facts.ExprID]int // the references, by their expression
	// isUsed reports whether another file imports this one, or refers into it.
	isUsed func() bool
	// isDiscovered means that the file is where a framework may look.
	isDiscovered bool
}

func newReader(m *model, f *snapshot.File) *reader {
	r := &reader{model: m, f: f, lang: m.language(f.Facts.Language), place: m.placeOf(f.Path)}
	r.eager, r.keys = make([]bool, len(f.Facts.Defs)), make([]facts.DefKey, len(f.Facts.Defs))
	r.isUsed = sync.OnceValue(func() bool { return len(m.s.Users(f.Path)) > 0 })
	r.isDiscovered = !r.isAside && !r.isData
	for i := range f.Facts.Defs {
		r.keys[i] = f.Facts.Key(facts.DefID(i))
	}
	r.structural = map[facts.DefID]bool{}
	for i := range f.Facts.Refs {
		ref := &f.Facts.Refs[i]
		if from := f.Node(ref.From); from.Def() != nil && r.callsOnLoad(ref, from.Def()) {
			r.eager[from.Index] = true
		} else if ref.Kind == facts.RefExtends && r.lang.structural.has(f.Facts.Names[ref.Name]) {
			r.structural[ref.From] = true
		}
	}
	return r
}

func (r *reader) read() {
	r.addFolder(r.f.Path)
	r.readLoading()
	r.readImports()
	r.readDefinitions()
	r.readReferences()
	r.readTests()
}

func (r *reader) own(k kind) event                 { return on(k, r.f.Path) }
func (r *reader) at(k kind, def facts.DefID) event { return event{k, r.f.Path, r.keys[def]} }
func (r *reader) projectTests() event {
	return testsOf(r.projectOf(r.f.Path, r.f.Facts.Language))
}

// callsOnLoad reports whether a reference in a definition is a call that loading the file makes.
func (r *reader) callsOnLoad(ref *facts.Ref, d *facts.Def) bool {
	switch {
	case ref.InFunction || ref.InMain || !ref.Kind.IsCall() || r.lang.passive.has(r.f.Facts.Names[ref.Name]):
		return false
	case d.Kind == facts.Field:
		return d.Is(facts.Static) || !r.lang.Compiled && !r.lang.ErasesTypes
	}
	return !r.lang.Compiled || d.Kind == facts.Variable || d.Kind == facts.Constant
}

// readLoading says what loads the file, other than an import.
func (r *reader) readLoading() {
	name, folder := r.f.Path, snapshot.FolderOf(r.f.Path)
	r.leads(r.own(opened), r.own(loaded))
	r.leads(r.own(loaded), on(loadedBelow, folder))
	r.leads(on(openedBelow, folder), r.own(opened))
	r.leadsIf(on(evaluates, ""), r.findable(), r.own(opened))
	r.leads(on(startsOthers, ""), r.own(started))
	if r.f.Module() != name { // its package loads as one, and so do the tests in it
		r.leads(on(testsBeside, folder), on(loaded, folder), r.own(loaded))
	}
	if !r.f.Entry.Is(store.Test) {
		r.leads(on(loaded, folder), r.own(loaded))
	}
	if r.lang.leading.has(path.Base(name)) {
		r.leads(on(loadedBelow, folder), r.own(loaded))
	}
	if r.lang.runtime.has(path.Base(name)) {
		r.leads(on(needsRuntime, ""), r.own(opened))
	} else if r.lang.translated.has(path.Base(name)) {
		r.leads(r.own(loaded), on(needsRuntime, ""))
	}
	if r.f.Entry.Is(store.Degraded) && r.f.Facts.Flags&facts.Generated == 0 {
		r.leads(r.own(loaded), on(evaluates, ""))
	}
	if !r.lang.Compiled {
		r.leads(on(spelt, moduleName(name)), r.own(opened))
		r.leads(on(spelt, path.Base(name)), r.own(opened))
		if !r.isAside {
			r.leads(on(speltInTest, stemOf(name)), r.own(opened))
		}
		r.readUnused()
	}
}

// readUnused allows for a file that no other uses, which is then a program or something that a framework finds.
func (r *reader) readUnused() {
	if r.isUsed() || r.f.Entry.Is(store.Test) && !r.isData {
		return
	}
	r.leads(r.own(started), r.own(opened))
	if (extract.TraitsOf(r.f.Facts.Language).Rendered || r.lang.Testing.Discovers) && r.isDiscovered {
		r.leads(r.projectTests(), r.own(loaded))
	}
}

// findable is the event after which a name can lead to the file's definitions.
func (r *reader) findable() event {
	if r.lang.Testing.Autoloads {
		return r.projectTests()
	}
	return r.own(loaded)
}

func (r *reader) readImports() {
	for i, l := range r.f.Links().Imports {
		imp := &r.f.Facts.Imports[i]
		if l.Status != resolve.Resolved && l.Status != resolve.Ambiguous {
			continue
		}
		from := r.own(loaded)
		if outer := r.f.Node(imp.From); imp.Flags&facts.Deferred != 0 && outer.Def() != nil {
			from = r.at(used, outer.Index)
		} else if imp.Flags&facts.InMain != 0 {
			from = r.own(started)
		}
		for _, name := range l.Paths {
			r.readImport(imp, from, name)
		}
	}
}

func (r *reader) readImport(imp *facts.Import, from event, name string) {
	isPackage := strings.HasSuffix(name, "/") && imp.Flags&facts.ByPath == 0
	if !isPackage {
		r.leads(from, on(dataRead, name))
	}
	if imp.Flags&facts.TypeOnly != 0 || strings.HasSuffix(name, "/") && !isPackage {
		return
	}
	r.leads(from, on(loaded, name))
	if imp.Flags&(facts.Reexport|facts.Wildcard) != 0 && imp.Name == "" {
		r.leads(r.own(opened), on(opened, name))
	}
	// What such an import gives is a value, whose members need not resolve.
	if imp.Flags&facts.Deferred != 0 && imp.Name == "" && imp.Alias == "" && !r.lang.Compiled {
		r.leads(from, on(opened, name))
	}
}

// linkOf returns the link of the reference that an expression is, if it is one.
func (r *reader) linkOf(id facts.ExprID) *resolve.Link {
	if r.byRef == nil {
		r.byRef = make(map[facts.ExprID]int, len(r.f.Facts.Refs))
		for i, ref := range slices.Backward(r.f.Facts.Refs) {
			r.byRef[ref.Expr] = i
		}
	}
	if e := &r.f.Facts.Exprs[id]; e.Op == facts.Apply {
		id = e.X
	}
	if i, ok := r.byRef[id]; ok {
		return &r.f.Links().Refs[i]
	}
	return nil
}
