package resolve

import (
	"iter"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// A unit is a file as one resolver holds it. Another file may read it only by
// name, through named or touch, or through the expressions of a definition that
// it reached so: those are what surface digests.
type unit struct {
	rules.Source
	lang    *language
	space   string
	seed    Key
	header  Key    // of headerName
	serial  int32  // negative for a prelude
	builtin bool   // a prelude
	wanted  uint32 // memo.serial when it was last asked for, other than to link it

	names     []nameSlot // open-addressed by the name's key
	nextDef   []int32
	nextImp   []int32
	wildcards []int32
	exprSlots []int32 // two memo slots for each expression: its meaning and its value
	defSlots  []int32 // one for each definition's value
	targets   []Target
}

// unit returns a file, or nil if it has no facts.
func (r *Resolver) unit(path string) *unit {
	u, ok := r.units[path]
	if !ok {
		if f := r.view.File(path); f != nil {
			u = &unit{Source: rules.Source{Path: path, File: f}, lang: languageOf(f), seed: fileSeed(path), serial: r.made + 1}
			u.space, u.header = u.lang.spaceOf(u.Source), u.seed.with(headerName)
			r.made, r.weight = u.serial, r.weight+u.weight()
		}
		r.units[path] = u
		r.weight++
	}
	if u == nil {
		r.deps = append(r.deps, dep{key: fileSeed(path).with(headerName)})
	} else {
		if path != r.current {
			u.wanted = r.serial
		}
		r.deps = append(r.deps, dep{key: u.header, unit: u.serial})
	}
	return u
}

func (u *unit) weight() int { return 2*len(u.Exprs) + 6*len(u.Defs) }

func (r *Resolver) prelude(lang *language) *unit {
	u := r.preludes[lang]
	if u == nil {
		u = &unit{Source: rules.Source{File: lang.prelude()}, lang: lang, builtin: true, serial: int32(-1 - len(r.preludes))}
		r.preludes[lang] = u
	}
	return u
}

// touch records that what a file says of a name was read, and returns the key of that.
func (r *Resolver) touch(u *unit, name string) Key {
	key := u.seed.with(name)
	if !u.builtin {
		r.deps = append(r.deps, dep{key: key, unit: u.serial})
	}
	return key
}

type nameSlot struct {
	check uint32 // the top half of the key
	first int32  // 1 + a definition's index, or minus 1 + an import's; 0 in a free slot
}

// find returns the slot that has a name, or the free one where it would be.
func (u *unit) find(key Key, name string) *nameSlot {
	for i := key; ; i++ {
		s := &u.names[i&Key(len(u.names)-1)]
		if s.first == 0 || s.check == uint32(key>>32) &&
			(s.first > 0 && u.Defs[s.first-1].Name == name || s.first < 0 && u.Imports[-s.first-1].Alias == name) {
			return s
		}
	}
}

// prepend puts a binding at the head of its name's chain, and returns the old head.
func (u *unit) prepend(name string, binding int32) (next int32) {
	key := u.seed.with(name)
	s := u.find(key, name)
	next, *s = s.first, nameSlot{uint32(key >> 32), binding}
	return next
}

func (u *unit) index() {
	u.names = make([]nameSlot, tableSize(len(u.Defs)+len(u.Imports)))
	u.nextDef, u.nextImp = make([]int32, len(u.Defs)), make([]int32, len(u.Imports))
	for i := int32(len(u.Imports)) - 1; i >= 0; i-- {
		if alias := u.Imports[i].Alias; alias != "" {
			u.nextImp[i] = u.prepend(alias, -i-1)
		}
	}
	for i := int32(len(u.Defs)) - 1; i >= 0; i-- {
		u.nextDef[i] = u.prepend(u.Defs[i].Name, i+1)
	}
	for i := range u.Imports {
		if u.Imports[i].Flags&facts.Wildcard != 0 {
			u.wildcards = append(u.wildcards, int32(i))
		}
	}
}

// bindings is the chain of a file's definitions, then imports, that bind one name.
type bindings struct {
	u     *unit
	first int32
}

func (r *Resolver) named(u *unit, name string) bindings {
	if u.names == nil {
		u.index()
	}
	return bindings{u, u.find(r.touch(u, name), name).first}
}

func (b bindings) defs() iter.Seq[symbol] {
	return func(yield func(symbol) bool) {
		for i := b.first; i > 0 && yield(symbol{b.u, facts.DefID(i - 1)}); i = b.u.nextDef[i-1] {
		}
	}
}

func (b bindings) imports() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		i := b.first
		for i > 0 {
			i = b.u.nextDef[i-1]
		}
		for ; i < 0 && yield(-i-1); i = b.u.nextImp[-i-1] {
		}
	}
}

func (u *unit) slot(id facts.ExprID, which int) *int32 {
	if u.exprSlots == nil {
		u.exprSlots = make([]int32, 2*len(u.Exprs))
	}
	return &u.exprSlots[2*int(id)+which]
}

// incomplete says why a name that the file lacks may be there all the same.
func (u *unit) incomplete() Reason {
	switch {
	case u.Flags&facts.DynamicNames != 0:
		return ReasonDynamic
	case u.Flags&facts.Textual != 0 || len(u.Problems) > 0:
		return ReasonUnread
	}
	return ReasonNone
}

// A symbol is a definition in a file.
type symbol struct {
	*unit
	id facts.DefID
}

func (s symbol) def() *facts.Def { return &s.Defs[s.id] }

// read returns a definition that was reached other than by its name.
func (r *Resolver) read(s symbol) *facts.Def {
	d := s.def()
	r.touch(s.unit, surfaceName(d))
	return d
}

// container returns the definition whose member s is, if it is one.
func (s symbol) container() (symbol, bool) {
	owner := s.Scopes[s.def().Scope].Owner
	return symbol{s.unit, owner}, owner != facts.NoDef
}

// target returns the symbol as a list of one target, or none if it cannot be one.
func (s symbol) target() []Target {
	if s.builtin || s.def().Is(facts.Hidden) {
		return nil
	}
	if s.targets == nil {
		s.targets = make([]Target, len(s.Defs))
	}
	if s.targets[s.id].Path == "" {
		s.targets[s.id] = Target{s.Path, s.Key(s.id)}
	}
	return s.targets[s.id : s.id+1 : s.id+1]
}

// isFunction reports whether calling a definition runs its own code.
func isFunction(d *facts.Def) bool { return d.Kind.IsCallable() && !d.Is(facts.Property) }

func (r *Resolver) publishers(key Key) []string {
	r.deps = append(r.deps, dep{key: key})
	list, ok := r.lists[key]
	if !ok {
		list = r.view.Publishers(key, 0)
		r.lists[key] = list
		r.weight += 1 + len(list)/4
	}
	return list
}

func (r *Resolver) isPublished(key Key) bool {
	r.deps = append(r.deps, dep{key: key})
	found, ok := r.present[key]
	if !ok {
		found = len(r.view.Publishers(key, 1)) > 0
		r.present[key] = found
		r.weight++
	}
	return found
}

// project is the resolver as hooks see it.
type project struct{ r *Resolver }

func (p project) Exists(path string) bool {
	key := fileSeed(path).with(existsName)
	p.r.deps = append(p.r.deps, dep{key: key})
	found, ok := p.r.present[key]
	if !ok {
		found = p.r.view.Exists(path)
		p.r.present[key] = found
	}
	return found
}

func (p project) Header(path string) *facts.File {
	if u := p.r.unit(path); u != nil {
		return u.File
	}
	return nil
}

func (p project) Imported(path string) []string {
	return ask(&p.r.memo, question{topic: askHook, name: path, id: 1}, func() (paths []string) {
		if u := p.r.unit(path); u != nil {
			p.r.touch(u, importsName)
			for i := range u.Imports {
				if imp := &u.Imports[i]; imp.Flags&facts.Optional == 0 && imp.Via == 0 {
					paths = append(paths, p.r.module(u, int32(i)).paths...)
				}
			}
		}
		return paths
	})
}

func (p project) Files(name rules.Name) []string { return p.r.publishers(hookKey(name)) }
func (p project) Any(name rules.Name) bool       { return p.r.isPublished(hookKey(name)) }

func (p project) HasNamespace(family, namespace string) bool {
	return p.r.isPublished(namespaceKey(familySeed(family), namespace))
}

func (p project) Once(key string, compute func() any) any {
	// Hooks form no cycles, and must get an answer even when the reference is abandoned.
	if answer := ask(&p.r.memo, question{topic: askHook, name: key}, compute); answer != nil {
		return answer
	}
	return compute()
}
