package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// projectFinder says which project a file is in, and which others it sees.
type projectFinder struct{ *solver }

// projectFamilies has one language of each family that has projects, in the order of their families.
var projectFamilies = sync.OnceValue(func() (families []*language) {
	for _, l := range slices.Concat(registry...) {
		if l.Manifests != "" && !slices.ContainsFunc(families, func(f *language) bool { return f.Family == l.Family }) {
			families = append(families, languageNamed(strings.Fields(l.Names)[0]))
		}
	}
	slices.SortFunc(families, func(a, b *language) int { return strings.Compare(a.Family, b.Family) })
	return families
})

// familyNamed returns the rules for a family's projects, or nil if it has none.
func familyNamed(family string) *language {
	if i := slices.IndexFunc(projectFamilies(), func(l *language) bool { return l.Family == family }); i >= 0 {
		return projectFamilies()[i]
	}
	return nil
}

// manifestRank returns a file's place in a language's Manifests, or -1.
func manifestRank(l *language, file string) int {
	base, rank := path.Base(file), 0
	for pattern := range strings.FieldsSeq(l.Manifests) {
		if pattern == base || pattern[0] == '*' && strings.HasSuffix(base, pattern[1:]) {
			return rank
		}
		rank++
	}
	return -1
}

var everyManifest = rules.Name{Topic: "manifests"}

// leaving is published by the files in a folder that import, by its path, a file outside it.
func leaving(family, dir string) rules.Name { return rules.Name{Topic: "leaves " + family, Value: dir} }

// projectNames returns what a file publishes for projects to be found and joined.
func projectNames(u *unit) (names []rules.Name) {
	dir := path.Dir(u.Path)
	for _, l := range projectFamilies() {
		if manifestRank(l, u.Path) < 0 {
			continue
		}
		names = append(names, everyManifest, rules.ManifestsIn(l.Family, dir))
		aliases := u.Setting("name")
		if l.Aliases != nil {
			aliases = slices.Concat(aliases, l.Aliases(u.Source))
		}
		for _, alias := range aliases {
			names = append(names, rules.ProjectNamed(l.Family, alias))
		}
	}
	for i := 0; u.lang.Isolated && i < len(u.Imports); i++ {
		if imp := &u.Imports[i]; strings.Contains(imp.Specifier, "../") && imp.Flags&facts.Optional == 0 {
			for left, target := dir, rules.Join(dir, imp.Specifier); target != "" && !rules.Inside(left, target); left = path.Dir(left) {
				names = append(names, leaving(u.lang.Family, left))
			}
		}
	}
	return names
}

// owner returns the folder of the project that a folder is in, or "".
func (r projectFinder) owner(l *language, dir string) string {
	at := slices.IndexFunc(projectFamilies(), func(other *language) bool { return l != nil && other.seed == l.seed })
	if at < 0 {
		return ""
	}
	// Every lookup of a global name asks this, so the question is put without building a key.
	return ask(&r.memo, question{topic: askOwner, name: dir, id: int32(at)}, func() string {
		own := ""
		if len(r.project().Files(rules.ManifestsIn(l.Family, dir))) > 0 {
			own = dir
		}
		if dir == "." || dir == "/" || own != "" && !l.Outermost {
			return own
		}
		return cmp.Or(r.owner(l, path.Dir(dir)), own)
	})
}

// describe returns the project that has its manifests in a folder.
func (r projectFinder) describe(l *language, folder string) *rules.Description {
	p := r.project()
	return p.Once("project\x00"+l.Family+"\x00"+folder, func() any {
		d := &rules.Description{Family: l.Family, Folder: folder, Manifests: slices.Clone(p.Files(rules.ManifestsIn(l.Family, folder)))}
		slices.SortStableFunc(d.Manifests, func(a, b string) int { return manifestRank(l, a) - manifestRank(l, b) })
		d.Name = cmp.Or(rules.Value(d.Setting(p, "name")), path.Base(folder))
		if l.Describe != nil && len(d.Manifests) > 0 {
			l.Describe(p, d)
		}
		for _, file := range p.Files(leaving(l.Family, folder)) {
			r.needImported(d, file)
		}
		slices.Sort(d.Needs)
		d.Needs = slices.DeleteFunc(slices.Compact(d.Needs), func(need string) bool { return need == folder })
		return d
	}).(*rules.Description)
}

// needImported adds the projects that a file reaches into by a relative path. The import is
// not resolved, since that may itself ask what the project sees.
func (r projectFinder) needImported(d *rules.Description, file string) {
	u := r.unit(file)
	if u == nil {
		return
	}
	r.touch(u, importsName)
	for i := range u.Imports {
		if target := rules.Join(path.Dir(file), u.Imports[i].Specifier); target != "" && !rules.Inside(d.Folder, target) {
			d.Need(r.project(), path.Dir(target))
		}
	}
}

// sees reports whether one project may use another. The search is breadth first and stops
// early, so that a file's links depend on few manifests.
func (r projectFinder) sees(l *language, from, to string) bool {
	return from == to || r.project().Once("sees\x00"+l.Family+"\x00"+from+"\x00"+to, func() any {
		seen := map[string]bool{from: true}
		for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
			d := r.describe(l, queue[0])
			if rules.Inside(d.Open, to) || slices.Contains(d.Needs, to) {
				return true
			}
			for _, need := range d.Needs {
				if !seen[need] {
					seen[need], queue = true, append(queue, need)
				}
			}
		}
		return false
	}).(bool)
}

// visible reports whether code in a file may use another file. What is in no project may
// be part of any, so it sees everything and everything sees it.
func (r projectFinder) visible(from rules.Source, l *language, to string) bool {
	if !l.Isolated {
		return true
	}
	fromDir, toDir := dirOf(from.Path), dirOf(to)
	if fromDir == toDir {
		return true
	}
	own := r.owner(l, fromDir)
	if own == "" {
		return true
	}
	other := r.owner(l, toDir)
	return other == "" || r.sees(l, own, other) || l.AlsoSees != nil && l.AlsoSees(r.project(), from, to)
}

// same reports whether two files are in one project, or both in none.
func (r projectFinder) same(u *unit, other string) bool {
	return r.owner(u.lang, dirOf(u.Path)) == r.owner(u.lang, dirOf(other))
}

// dirOf is path.Dir for a path that is clean already.
func dirOf(file string) string { return cmp.Or(file[:max(0, strings.LastIndexByte(file, '/'))], ".") }

// seenFrom keeps the first files, up to a limit, that code in a file may use.
func (r projectFinder) seenFrom(from *unit, files []string, limit int) []string {
	return keepFiles(files, limit, func(file string) bool { return from.builtin || r.visible(from.Source, from.lang, file) })
}

// joinedTo keeps the files that can be in one program with a file: either sees the other.
func (r projectFinder) joinedTo(u *unit, files []string) []string {
	if u.builtin {
		return files
	}
	return keepFiles(files, len(files), func(file string) bool {
		if r.visible(u.Source, u.lang, file) {
			return true
		}
		other := r.unit(file)
		return other != nil && r.visible(other.Source, u.lang, u.Path)
	})
}

// keepFiles filters a shared list until it has enough, and copies it only if it must.
func keepFiles(files []string, limit int, keep func(string) bool) []string {
	kept, copied := files[:0], false
	for i := 0; i < len(files) && len(kept) < limit; i++ {
		switch {
		case !keep(files[i]):
			kept, copied = slices.Clip(kept), true
		case copied:
			kept = append(kept, files[i])
		default:
			kept = files[:i+1]
		}
	}
	return kept
}
