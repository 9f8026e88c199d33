package affected

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// changeSeeder finds the events that a changed file may alter.
type changeSeeder struct {
	*query
	c *compare.Comparison
}

func (q changeSeeder) seedChange(f *compare.File) {
	traced := true
	for _, side := range []compare.Side{f.Old, f.New} {
		if side.Entry != nil && !q.seedPath(side) {
			traced = false
		}
	}
	if !traced {
		return
	}
	if f.Old.File != nil {
		q.seedLost(f)
	}
	if f.New.File == nil {
		return
	}
	head := newReader(q.model, f.New.File)
	if f.New.Entry.Is(store.Test) || f.Old.File == nil {
		q.seed(ownChange, head.own(testRuns))
	}
	if f.Old.File == nil || !sameBuild(f.Old, f.New) {
		q.seedFile(f.New.File)
		return
	}
	q.seedSymbols(head)
	q.seedRelinked(f.Old.File, f.New.File)
	if f.Old.File.Facts.OuterHash != f.New.File.Facts.OuterHash {
		q.seed("", head.own(loaded), head.own(started))
	}
	q.seedShifted(f.Old.File, f.New.File)
}

// sameBuild reports whether a file is where it was, and is compared well enough to go by its symbols.
func sameBuild(old, now compare.Side) bool {
	a, b := old.File.Facts, now.File.Facts
	return old.Path == now.Path && a.Constraint == b.Constraint && a.Module == b.Module && (old.Entry.Flags|now.Entry.Flags)&(store.Flawed|store.Degraded) == 0
}

func (q *query) seedFile(f *snapshot.File) {
	for n := range f.Symbols() {
		q.seed("", of(used, n), of(typed, n))
	}
	q.seed("", on(loaded, f.Path), on(started, f.Path))
}

func (q changeSeeder) seedSymbols(head *reader) {
	for n := range head.f.Symbols() {
		s := q.c.To(n.Target())
		if s != nil && s.Change == "" && !s.Displaced {
			continue
		}
		q.seed("", of(used, n), of(typed, n))
		if n.Def().IsType() {
			q.seed("", of(exists, n))
		} else if owner, ok := head.ownerOf(n); ok && !n.Def().Kind.IsCallable() {
			q.seed("", about(typed, owner))
		}
		if head.eager[n.Index] && (!n.Def().Kind.IsCallable() || s == nil || s.Change != compare.Modified) {
			q.seed("", head.own(loaded))
		}
	}
}

// seedLost handles what a file no longer has. Its users' links changed, so they are seeds
// already. What is left is the code that ran it with no link.
func (q changeSeeder) seedLost(f *compare.File) {
	base := newReader(q.model, f.Old.File)
	atLoad := false
	for n := range f.Old.File.Symbols() {
		if s := q.c.From(n.Target()); s != nil && !s.Displaced {
			atLoad = atLoad || s.Change != "" && !n.Def().Kind.IsCallable() && base.eager[n.Index] || base.isRegistered(n.Def()) && s.New.File != nil && !base.isRegistered(s.New.Def())
			continue
		}
		note := n.QualifiedName() + ", which is gone"
		q.seed(note, on(memberNamed, n.Name()), on(globalNamed, n.Name()))
		if owner, ok := base.ownerOf(n); ok {
			q.seed(note, about(exists, owner), about(typed, owner))
		}
		isHook := (base.isSetUp() || n.Def().IsType() && len(n.Def().Bases) > 0 && base.lang.Testing.Discovers) && n.Def().Container == facts.NoDef
		atLoad = atLoad || isHook || base.eager[n.Index] || base.lang.onLoad.has(n.Name()) || base.isRegistered(n.Def())
	}
	if f.Old.Path != f.New.Path {
		q.seedRemovedFile(base)
	} else if atLoad {
		q.seed("", base.own(loaded))
	}
}

func (q changeSeeder) seedRemovedFile(base *reader) {
	name, folder := base.f.Path, snapshot.FolderOf(base.f.Path)
	note := name + " is gone"
	q.seed(note, on(spelt, moduleName(name)), on(spelt, path.Base(name)), on(speltInTest, stemOf(name)), on(openedBelow, folder))
	switch {
	case base.f.Module() != name && base.f.Entry.Is(store.Test):
		q.seed(note, on(testsBeside, folder))
	case base.f.Module() != name:
		q.seed(note, on(loaded, folder))
	case base.lang.setUp.has(path.Base(name)) || base.lang.leading.has(path.Base(name)):
		q.seed(note, on(testsBelow, folder), on(loadedBelow, folder))
	case len(q.c.Base.Users(name)) == 0 && base.isDiscovered && !base.declaresTests():
		q.seed(note, base.projectTests())
	}
}

// places gives each definition whose value or layout may follow from its order a hash of those before it.
func places(f *snapshot.File) map[resolve.Target]uint64 {
	before, sofar := map[resolve.Target]uint64{}, map[facts.DefID]uint64{}
	for n := range f.Symbols() {
		if d := n.Def(); isOrdered(d) {
			before[n.Target()] = sofar[d.Container]
			sofar[d.Container] = xxh3.HashStringSeed(d.Signature+d.Name, sofar[d.Container])
		}
	}
	return before
}

func isOrdered(d *facts.Def) bool {
	return d.Kind == facts.Constant || d.Is(facts.Variant) || d.Kind == facts.Field && !d.Is(facts.Assigned)
}

// seedShifted seeds the fields and the counted constants that now come after others than they did.
func (q *query) seedShifted(old, now *snapshot.File) {
	before, after, counter := places(old), places(now), now.Traits().Testing.Counter
	for n := range now.Symbols() {
		d := n.Def()
		hasOwnValue := d.Container == facts.NoDef && strings.Contains(d.Signature, "=") && (counter == "" || !strings.Contains(d.Signature, counter))
		if t := n.Target(); before[t] != after[t] && !hasOwnValue {
			q.seed("", of(used, n))
		}
	}
}

// seedRelinked seeds the code whose references, or imports, no longer lead where they did.
func (q changeSeeder) seedRelinked(old, now *snapshot.File) {
	if old == nil || now == nil {
		return
	}
	before := linksByUser(old)
	after := linksByUser(now)
	for _, n := range append(slices.Collect(now.Symbols()), now.Node(facts.NoDef)) {
		if key := n.Target().Def; sameOutcomes(before[key], after[key]) {
			continue
		} else if n.Def() == nil {
			q.seed("", on(loaded, now.Path), on(started, now.Path))
		} else {
			q.seed(q.lostFrom(before[key]), of(used, n), of(typed, n))
		}
	}
}

// lostFrom names something that references led to at the base, and that the change took away.
func (q changeSeeder) lostFrom(outcomes []outcome) string {
	var names []string
	for _, o := range outcomes {
		if q.c.Lost(o.target) {
			names = append(names, q.c.From(o.target).Old.QualifiedName())
		}
	}
	if len(names) == 0 {
		return ""
	}
	return slices.Min(names)
}

// An outcome is a name, the import that brings it or the files that an import leads to, and where it led.
type outcome struct {
	name, through string
	status        resolve.Status
	target        resolve.Target
}

// sameOutcomes compares two lists as sets. Nearly all are the same lists, which is quicker to see.
func sameOutcomes(a, b []outcome) bool {
	set := func(list []outcome) map[outcome]bool {
		members := make(map[outcome]bool, len(list))
		for _, o := range list {
			members[o] = true
		}
		return members
	}
	return slices.Equal(a, b) || maps.Equal(set(a), set(b))
}

// linksByUser returns where the references and imports in each definition lead. The key 0 is the file's own.
func linksByUser(f *snapshot.File) map[facts.DefKey][]outcome {
	byDef, aliases := make([][]outcome, 1+len(f.Facts.Defs)), map[string]string{}
	testing := f.Traits().Testing
	add := func(from facts.DefID, o outcome) { byDef[1+from] = append(byDef[1+from], o) }
	for i, l := range f.Links().Imports {
		imp := &f.Facts.Imports[i]
		aliases[imp.Alias] = imp.Specifier + " " + imp.Name
		// Importing the standard library for its names has no effect of its own.
		isStandard := l.Reason == resolve.ReasonBuiltin || l.Status == resolve.External && testing.IsStandard != nil && testing.IsStandard(imp.Specifier)
		if isNamed := imp.Alias != "" && imp.Alias != "_"; !isNamed || !isStandard && imp.Flags&facts.TypeOnly == 0 {
			add(imp.From, outcome{name: imp.Specifier, through: strings.Join(l.Paths, " "), status: l.Status})
		}
	}
	for i, l := range f.Links().Refs {
		ref := &f.Facts.Refs[i]
		if ref.Kind == facts.RefImport && l.Status != resolve.Unresolved {
			continue
		}
		name := f.Facts.Names[ref.Name]
		if len(l.Targets) == 0 {
			add(ref.From, outcome{name: name, through: aliases[name], status: l.Status})
		}
		for _, t := range l.Targets {
			add(ref.From, outcome{name, aliases[name], l.Status, t})
		}
	}
	all := make(map[facts.DefKey][]outcome, len(byDef))
	for i, list := range byDef {
		if key := f.Node(facts.DefID(i - 1)).Target().Def; all[key] == nil {
			all[key] = list
		} else {
			all[key] = append(all[key], list...)
		}
	}
	return all
}
