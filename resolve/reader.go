package resolve

import (
	"cmp"
	"maps"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// A reader gives the snapshot's files to the rest of the resolver, and records every
// lookup in the memo.
type reader struct {
	view     View
	units    map[string]*unit
	preludes map[*language]*unit
	lists    map[Key][]string
	present  map[Key]bool
	homes    map[Key]string
	weight   int    // of the facts held
	made     int32  // counts the units
	current  string // the file being linked
	memo
}

// maxWeight bounds what a resolver holds between files, at about 100 MB.
const maxWeight = 1_300_000

// forget drops every answer, and keeps only the files that others wanted last:
// the next files will want them too, and to read them again costs most.
func (r *reader) forget() {
	held := slices.DeleteFunc(slices.Collect(maps.Values(r.units)), func(u *unit) bool { return u == nil || u.wanted == 0 })
	slices.SortFunc(held, func(a, b *unit) int { return cmp.Compare(b.wanted, a.wanted) })
	r.units, r.preludes, r.weight = map[string]*unit{}, map[*language]*unit{}, 0
	for _, u := range held {
		if r.weight+u.weight() < maxWeight*2/3 {
			u.exprSlots, u.defSlots = nil, nil
			r.units[u.Path], r.weight = u, r.weight+u.weight()+1
		}
	}
	r.lists, r.present, r.homes = map[Key][]string{}, map[Key]bool{}, map[Key]string{}
	r.reset()
}

// start begins a question about a file, and returns the file if it has facts.
func (r *reader) start(path string) *unit {
	if r.weight+int(r.entries.len) > maxWeight {
		r.forget()
	}
	r.serial++
	r.deps, r.tooDeep, r.current = r.deps[:0], false, path
	return r.unit(path)
}

// unit returns a file, or nil if it has no facts.
func (r *reader) unit(path string) *unit {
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

func (r *reader) prelude(lang *language) *unit {
	u := r.preludes[lang]
	if u == nil {
		u = &unit{Source: rules.Source{File: lang.prelude()}, lang: lang, builtin: true, serial: int32(-1 - len(r.preludes))}
		r.preludes[lang] = u
	}
	return u
}

// touch records that what a file says of a name was read, and returns the key of that.
func (r *reader) touch(u *unit, name string) Key {
	key := u.seed.with(name)
	if !u.builtin {
		r.deps = append(r.deps, dep{key: key, unit: u.serial})
	}
	return key
}

func (r *reader) named(u *unit, name string) bindings {
	if u.names == nil {
		u.index()
	}
	return bindings{u, u.find(r.touch(u, name), name).first}
}

// read returns a definition that was reached other than by its name.
func (r *reader) read(s symbol) *facts.Def {
	d := s.def()
	r.touch(s.unit, surfaceName(d))
	return d
}

func (r *reader) publishers(key Key) []string {
	r.deps = append(r.deps, dep{key: key})
	return r.unrecordedPublishers(key)
}

// unrecordedPublishers is for a caller that records what it takes from the list.
func (r *reader) unrecordedPublishers(key Key) []string {
	list, ok := r.lists[key]
	if !ok {
		list = r.view.Publishers(key, 0)
		r.lists[key] = list
		r.weight += 1 + len(list)/4
	}
	return list
}

func (r *reader) isPublished(key Key) bool {
	r.deps = append(r.deps, dep{key: key})
	found, ok := r.present[key]
	if !ok {
		found = len(r.view.Publishers(key, 1)) > 0
		r.present[key] = found
		r.weight++
	}
	return found
}
