package resolve

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Key is the hash of a question about a snapshot: who publishes a name, or what
// one file says of a name.
type Key uint64

func (k Key) with(s string) Key { return Key(xxh3.HashStringSeed(s, uint64(k))) }

// What can be asked of a file, besides the names in it. No identifier starts with a zero byte.
const (
	existsName     = "\x00exists"
	headerName     = "\x00header"
	wildcardsName  = "\x00wildcards"
	importsName    = "\x00imports"
	anonymousName  = "\x00anonymous"
	valuePrefix    = "\x00=" // before a name: the value that it is given
	membersPrefix  = "\x00{" // before a type's name: the list of its abstract members
	providesPrefix = "\x00>" // before a topic: what the file provides under it
	writesPrefix   = "\x00'" // before a string: what the file provides where that is an argument
	partsPrefix    = "\x00(" // before a type's name: the list of its fields and variants
	anyType        = "\x00any"
)

// functionType is the prelude type that has the members of every function.
const functionType = "$function"

func fileSeed(path string) Key     { return Key(1).with(path) }
func familySeed(family string) Key { return Key(2).with(family) }
func hookKey(n rules.Name) Key     { return Key(3).with(n.Topic).with(n.Value) }

func spaceKey(family Key, space, name string) Key   { return family.with(space).with(name) }
func namespaceKey(family Key, namespace string) Key { return (family + 1).with(namespace) }
func methodKey(family Key, name string) Key         { return (family + 2).with(name) }

// attachedKey is that of the members, declared outside it, of the types with a
// simple name. With no member name, it is that of the blocks that give them bases,
// or, where interfaces are structural, of the files that give them methods.
func attachedKey(lang *language, space, typ, member string) Key {
	if !lang.AttachesLocally {
		space = ""
	}
	return (lang.seed + 3).with(space).with(typ).with(member)
}

func surfaceName(d *facts.Def) string {
	if d.Name == "" {
		return anonymousName
	}
	return d.Name
}

func joinSpace(outer, name string) string {
	if outer == "" || name == "" {
		return outer + name
	}
	return outer + "." + name
}

func outerSpace(space string) string { return space[:max(0, strings.LastIndexByte(space, '.'))] }

// spaceAt returns the shared namespace that a scope is, if it is one.
func (u *unit) spaceAt(scope facts.ScopeID) (string, bool) {
	if scope == 0 {
		return u.space, u.lang.Space != nil
	}
	owner := u.Scopes[scope].Owner
	if owner == facts.NoDef || !u.Defs[owner].Is(facts.Namespace) || u.Defs[owner].Scope >= scope {
		return "", false
	}
	outer, ok := u.spaceAt(u.Defs[owner].Scope)
	return joinSpace(outer, u.Defs[owner].Name), ok
}

// extended returns the type that a member is attached to from outside, if it is.
func (s symbol) extended() facts.ExprID {
	if d := s.def(); d.For != 0 {
		return d.For
	}
	if c, ok := s.container(); ok && c.def().Kind == facts.Extension {
		return c.def().For
	}
	return 0
}

// simpleName returns the last name in a type expression.
func (u *unit) simpleName(id facts.ExprID) string {
	e := &u.Exprs[id]
	if e.Op == facts.Apply {
		e = &u.Exprs[e.X]
	}
	switch e.Op {
	case facts.TypeParam:
		return anyType
	case facts.FuncType:
		return functionType
	case facts.DefRef:
		return u.Defs[e.N].Name
	}
	return u.Names[e.Name]
}

// attachedKey returns the key under which an attached member or block is published.
func (s symbol) attachedKey() (Key, bool) {
	d, typ := s.def(), s.extended()
	switch {
	case typ == 0 || !s.lang.Attaches:
		return 0, false
	case d.Kind == facts.Extension:
		return attachedKey(s.lang, s.space, s.simpleName(typ), ""), len(d.Bases) > 0
	}
	return attachedKey(s.lang, s.space, s.simpleName(typ), d.Name), d.Name != ""
}

// sharedSpace returns the namespace in which other files find a definition.
func (s symbol) sharedSpace() (string, bool) {
	d := s.def()
	if d.Name == "" || d.Visibility == facts.FileOnly || d.Kind == facts.Extension || d.For != 0 && d.Kind == facts.Method {
		return "", false
	}
	return s.spaceAt(d.Scope)
}

// publisher returns a file as far as its keys need it.
func publisher(path string, f *facts.File) *unit {
	u := &unit{Source: rules.Source{Path: path, File: f}, lang: languageOf(f)}
	u.space = u.lang.spaceOf(u.Source)
	return u
}

// publish calls add with each key that a file publishes.
func publish(path string, f *facts.File, add func(key Key, presence bool)) {
	if f == nil {
		return
	}
	u := publisher(path, f)
	namespace := func(space string) {
		for ; space != ""; space = outerSpace(space) {
			add(namespaceKey(u.lang.seed, space), true)
		}
	}
	if u.lang.Namespaces {
		namespace(u.space)
	}
	for _, name := range projectNames(u) {
		add(hookKey(name), false)
	}
	publishBindings(u.Source, add)
	publishBound(u, add)
	if u.lang.Publish != nil {
		for _, name := range u.lang.Publish(u.Source) {
			add(hookKey(name), name.Presence)
		}
	}
	for i := range f.Defs {
		s, d := symbol{u, facts.DefID(i)}, &f.Defs[i]
		if key, ok := s.attachedKey(); ok {
			add(key, false)
		}
		if space, ok := s.sharedSpace(); ok && d.Is(facts.Namespace) {
			namespace(joinSpace(space, d.Name))
		} else if ok {
			add(spaceKey(u.lang.seed, space, d.Name), false)
			if u.lang.ignoresCase(d) {
				add(spaceKey(u.lang.seed, space, foldedName(d.Name)), false)
			}
		}
		if u.lang.Reopens && isCapitalised(d.Name) && !isOpening(d) {
			for key := range s.nameKeys() {
				add(rivalKey(key), true)
			}
		}
		if u.lang.Structural && d.Kind == facts.Method {
			add(methodKey(u.lang.seed, d.Name), false)
			add(attachedKey(u.lang, u.space, d.Owner, ""), false)
		}
	}
}

// Published returns the sorted keys under which other files can find a file.
// They depend on nothing but its path and facts.
func Published(path string, f *facts.File) []Key {
	var keys []Key
	publish(path, f, func(key Key, _ bool) { keys = append(keys, key) })
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Stale returns the sorted keys whose answers differ between two snapshots,
// given every path that was added, removed or changed. Those paths must be
// linked again, and so must each file whose Lookups hold one of the keys.
func Stale(before, after View, paths []string) []Key {
	var keys []Key
	for _, path := range paths {
		seed, old, now := fileSeed(path), before.File(path), after.File(path)
		if before.Exists(path) != after.Exists(path) {
			keys = append(keys, seed.with(existsName))
		}
		// Whoever read a file read its header, so one that came or went needs no more.
		if (old == nil) != (now == nil) {
			keys = append(keys, seed.with(headerName))
		} else if old != nil {
			differing(surface(old), surface(now), func(name string, _ uint64) { keys = append(keys, seed.with(name)) })
		}
		published := [2]map[Key]bool{{}, {}}
		for i, f := range [...]*facts.File{old, now} {
			publish(path, f, func(key Key, presence bool) { published[i][key] = presence })
		}
		differing(published[0], published[1], func(key Key, presence bool) {
			if !presence || len(before.Publishers(key, 1)) != len(after.Publishers(key, 1)) {
				keys = append(keys, key)
			}
		})
		for i, f := range [...]*facts.File{old, now} {
			keys = append(keys, movedHomes(before, after, path, f, func(key Key) bool {
				_, inOther := published[1-i][key]
				return !inOther
			})...)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func differing[K, V comparable](a, b map[K]V, report func(K, V)) {
	for key, value := range a {
		if other, ok := b[key]; !ok || other != value {
			report(key, value)
		}
	}
	for key, value := range b {
		if _, ok := a[key]; !ok {
			report(key, value)
		}
	}
}
