package resolve

import (
	"iter"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Ruby's types may be opened again in any file, and every file of a library opens its outer modules. One
// opening, the home, stands for the type. Where there are many, a lookup depends on which is
// the home and not on the list of them. Otherwise each new file would link all the others again.

// fewOpenings is how many files may open a type and still all be read.
const fewOpenings = 8

// homeKey is that of the question which of a key's publishers is the home.
func homeKey(key Key) Key { return key.with("\x00home") }

// rivalKey is published beside a key by what has a type's name and is no opening, such as a constant.
func rivalKey(key Key) Key { return key.with("\x00rival") }

func isOpening(d *facts.Def) bool { return d.Is(facts.Open) && d.IsType() }

// remoteness ranks the files that open a type: the one named after it is its home, or else the shortest path.
func remoteness(path, name string) int {
	const stranger = 1 << 16
	isScript := !strings.Contains(path[strings.LastIndexByte(path, '/')+1:], ".") // bin/tool only adds to what lib/tool.rb defines
	return len(path) + stranger*prefer(isScript || !strings.EqualFold(strings.ReplaceAll(rules.Stem(path), "_", ""), name))
}

func closest(paths []string, name string) string {
	return slices.MinFunc(paths, func(a, b string) int { return remoteness(a, name) - remoteness(b, name) })
}

// homeAmong returns the home among the files that open a type, or "" if they are few.
func homeAmong(paths []string, name string) string {
	if len(paths) <= fewOpenings {
		return ""
	}
	return closest(paths, name)
}

// commonHome returns the one file that need be read of the many that publish a key, or "" if the caller must read all.
func (r *reader) commonHome(lang *language, key Key, name string) string {
	if !lang.Reopens || !isCapitalised(name) {
		return ""
	}
	home, ok := r.homes[key]
	if !ok {
		home = homeAmong(r.unrecordedPublishers(key), name)
		r.homes[key] = home
	}
	if home == "" || r.isPublished(rivalKey(key)) {
		return ""
	}
	r.deps = append(r.deps, dep{key: homeKey(key)})
	return home
}

// movedHomes returns the homeKey of each type that a file opens, if its home differs between two snapshots.
func movedHomes(before, after View, path string, f *facts.File, changed func(Key) bool) (keys []Key) {
	if f == nil || !languageOf(f).Reopens {
		return nil
	}
	u := publisher(path, f)
	for i := range f.Defs {
		name := f.Defs[i].Name
		for key := range (symbol{u, facts.DefID(i)}).nameKeys() {
			if changed(key) && homeAmong(before.Publishers(key, 0), name) != homeAmong(after.Publishers(key, 0), name) {
				keys = append(keys, homeKey(key))
			}
		}
	}
	return keys
}

// nameKeys yields the keys under which a definition is found by its name.
func (s symbol) nameKeys() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		if key, ok := s.attachedKey(); ok && !yield(key) {
			return
		}
		if space, ok := s.sharedSpace(); ok {
			yield(spaceKey(s.lang.seed, space, s.def().Name))
		}
	}
}

// openers returns the files to read for a type of a shared namespace: its home, if that is in the asker's project, or else all.
func (r typeFinder) openers(from *unit, space, name string) []string {
	key := spaceKey(from.lang.seed, space, name)
	if home := r.commonHome(from.lang, key, name); home != "" && r.projects.same(from, home) {
		return []string{home}
	}
	return r.publishers(key)
}

// home returns, of the files that open a type, the one in its program that stands for it. A large
// framework opens its module in thousands, so the likeliest is tried before all are.
func (r typeFinder) home(s symbol, space string) []string {
	name := s.def().Name
	key := spaceKey(s.lang.seed, space, name)
	if likeliest := r.commonHome(s.lang, key, name); likeliest != "" && len(r.projects.joinedTo(s.unit, []string{likeliest})) > 0 {
		return []string{likeliest}
	}
	paths := r.projects.joinedTo(s.unit, r.publishers(key))
	if len(paths) == 0 {
		return nil
	}
	return []string{closest(paths, name)}
}

// declaredOnce is declared, but of a type that many files open inside t it gives only the home's openings.
// If there is an asker, the home must be in its project.
func (r memberFinder) declaredOnce(asker *unit, lang *language, t *value, name string) []symbol {
	if !lang.Reopens || !t.isOurs() {
		return r.declared(lang, t, name)
	}
	key := attachedKey(lang, t.space, t.def().Name, name)
	if home := r.commonHome(lang, key, name); home != "" && (asker == nil || r.projects.same(asker, home)) {
		// It may be of another type that has t's simple name.
		if found := r.attachedIn(nil, home, key, lang, t, name); len(found) > 0 {
			return found
		}
	}
	return r.declared(lang, t, name)
}
