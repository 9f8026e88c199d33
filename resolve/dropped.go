package resolve

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Dropped is an import of a dependency that its project listed before, and no longer does.
type Dropped struct {
	Import     int // in the file's Imports
	Dependency string
	Manifest   string // where it was listed
	// Doubt says why something else may supply it. With none, nothing does.
	Doubt string
}

// DropsDependency reports whether a manifest's new facts lack a dependency that its old ones have.
func DropsDependency(old, now *facts.File) bool {
	return old != nil && now != nil && slices.ContainsFunc([]string{"requires", "coordinates"}, func(key string) bool {
		return slices.ContainsFunc(old.Setting(key), func(name string) bool { return !slices.Contains(now.Setting(key), name) })
	})
}

// listing is the dependencies that a project's code may use.
type listing struct {
	project  *rules.Description
	names    []string
	manifest map[string]string // by name
	partial  bool              // more are named where they cannot be read
}

func (r projectFinder) listing(l *language, dir string) *listing {
	p, folder := r.project(), cmp.Or(r.owner(l, dir), ".")
	return p.Once("listing\x00"+l.Family+"\x00"+folder, func() any {
		d := r.describe(l, folder)
		found := &listing{project: d, manifest: map[string]string{}, partial: l.Isolated && d.Open != "" && d.Open != folder}
		for _, file := range r.lists(l, d) {
			found.partial = found.partial || rules.Setting(p, file, "computed") != nil || rules.Setting(p, file, "lists more") != nil
			for _, name := range slices.Concat(rules.Setting(p, file, cmp.Or(l.Key, "requires")), rules.Setting(p, file, "optional")) {
				if found.manifest[name] == "" {
					found.names, found.manifest[name] = append(found.names, name), file
				}
			}
		}
		return found
	}).(*listing)
}

func (r projectFinder) lists(l *language, d *rules.Description) (files []string) {
	if l.Lists != nil {
		return l.Lists(r.project(), d)
	}
	for _, dir := range append(slices.Collect(rules.Ancestors(d.Folder)), d.Needs...) {
		files = append(files, r.project().Files(rules.ManifestsIn(l.Family, dir))...)
	}
	return files
}

// Dropped returns a file's imports of the dependencies that its project lists in an earlier
// snapshot, and not in this one. It calls read for the text of a lock file.
func (r *Resolver) Dropped(before *Resolver, file string, read func(path string) []byte) (found []Dropped) {
	u := r.start(file)
	if u == nil || u.lang.Supplies == nil {
		return nil
	}
	before.start("")
	was, now := before.projects.listing(u.lang, path.Dir(file)), r.projects.listing(u.lang, path.Dir(file))
	if now.partial || was.project.Folder != now.project.Folder {
		return nil
	}
	for i := range u.Imports {
		supplies := func(name string) bool { return u.lang.Supplies(name, u.Imports[i].Specifier) }
		at := slices.IndexFunc(was.names, supplies)
		if at < 0 || u.Imports[i].Flags&facts.Optional != 0 || slices.ContainsFunc(now.names, supplies) {
			continue
		}
		name := was.names[at]
		found = append(found, Dropped{i, name, was.manifest[name], r.projects.stillSupplied(u, was, now, name, read)})
	}
	return found
}

// Supplied reports whether a file's project lists a dependency that is sure to have what an import names.
func (r *Resolver) Supplied(file, specifier string) bool {
	u := r.start(file)
	return u != nil && u.lang.Exact &&
		slices.ContainsFunc(r.projects.listing(u.lang, path.Dir(file)).names, func(name string) bool { return u.lang.Supplies(name, specifier) })
}

// stillSupplied says why a file may get a dependency that its project no longer lists, or returns "".
func (r projectFinder) stillSupplied(u *unit, was, now *listing, name string, read func(string) []byte) string {
	l, p := u.lang, r.project()
	inProject, _ := rules.Under(now.project.Folder, u.Path)
	if rules.InFolder(inProject, "testdata", "fixtures", "__fixtures__", "template", "templates", "example", "examples", "docs") {
		return "the file may not be built with this manifest"
	}
	if i := slices.IndexFunc(now.names, func(other string) bool { return was.manifest[other] == "" }); i >= 0 && !l.Exact {
		return "the new dependency " + now.names[i] + " may supply it"
	}
	if l.Doubt != nil {
		return l.Doubt(p, now.project)
	}
	lock := rules.Nearest(p, now.project.Folder, strings.Fields(l.Locks)...)
	if lock == "" {
		return "another dependency may bring it, and there is no lock file to tell"
	}
	if text := read(lock); len(text) == 0 || mentions(text, name) {
		return lock + " may still have it, for another package"
	}
	return ""
}

// mentions reports whether a text has a package's name as a whole word, whatever its case and separators.
func mentions(text []byte, name string) bool {
	last := rules.Squashed(path.Base(name))
	for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'@/:,()[]{}=`, r) }) {
		if len(word) >= len(last) && rules.Squashed(string(word)) == last {
			return true
		}
	}
	return false
}
