package breakage

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// The doubts here ask whether something that the graph cannot see now supplies a name.

// maxIncludes bounds the headers that are followed from one file.
const maxIncludes = 1000

// neverIncluded asks whether a file never saw a declaration of what was lost. It
// then meant the system's symbol of that name all along.
func (r *doubter) neverIncluded(f *suspect, was snapshot.Node) string {
	if !f.Traits().IncludesText {
		return ""
	}
	seen := r.included[f.Path]
	if seen == nil {
		queue := []*snapshot.File{f.File, f.old}
		seen = map[string]bool{f.Path: true, cmp.Or(f.old, f.File).Path: true}
		for i := 0; i < len(queue) && i < maxIncludes; i++ {
			if queue[i] == nil {
				continue
			}
			for _, l := range queue[i].Links().Imports {
				for _, header := range l.Paths {
					if !seen[header] {
						seen[header], queue = true, append(queue, r.Base.Open(header))
					}
				}
			}
		}
		r.included[f.Path] = seen
	}
	for n := range r.Base.Named(was.Name()) {
		if seen[n.File.Path] && !n.Def().Is(facts.Conditional) {
			return ""
		}
	}
	return "this file included no certain declaration of it, so it may mean the system's"
}

// unread asks whether a symbol may be in a part of the change that could not be read.
func (r *doubter) unread(was snapshot.Node) string {
	for _, f := range r.Files {
		e := f.New.Entry
		if e == nil || !e.Is(store.Flawed|store.Degraded) && (e.State != store.Skipped || e.Language == "") {
			continue
		}
		own, near := f.Old.Path == was.File.Path, path.Dir(f.New.Path) == path.Dir(was.File.Path)
		if f.New.File == nil && near && resolve.TraitsOf(e.Language).NeedsNoImport() {
			return f.New.Path + " was skipped, and may have it"
		} else if f.New.File != nil && (own || near) && r.mayHide(f, was.Name(), own) {
			return f.New.Path + " did not fully parse, and may have it"
		}
	}
	return ""
}

// mayHide reports whether a name is in the part of a file that did not parse. A
// new syntax error in a symbol's own file may have upset everything after it.
func (r *doubter) mayHide(f *compare.File, name string, own bool) bool {
	now := f.New.File.Facts
	if own && len(now.Problems) > len(f.Old.File.Facts.Problems) {
		return true
	}
	return slices.ContainsFunc(compare.UnparsedLines(now, r.linesOf(f.New.Path)), func(line string) bool { return strings.Contains(line, name) })
}

// generated asks whether a removed file is now a product of the build.
func (r *doubter) generated(name string) string {
	trimmed := strings.TrimSuffix(name, "/")
	return when(!r.StillThere(name) && r.isIgnored(trimmed, trimmed != name), fmt.Sprintf("git ignores %s, so the build may generate it", trimmed))
}

// nowGenerated asks whether the change has an annotation write what it removed.
func (r *doubter) nowGenerated(f *suspect, was snapshot.Node) string {
	if !f.Traits().Compiled {
		return ""
	}
	for _, c := range r.Files {
		if e := c.New.Entry; c.New.File != nil && e.Language != f.Entry.Language && sameFamily(e.Language, f.Entry.Language) &&
			mentions(r.linesOf(c.New.Path), `"`+was.Name()+`"`) {
			return c.New.Path + " may be compiled under that name" // by Kotlin's @JvmName
		}
	}
	// C#'s [ObservableProperty] writes a property into another part of a partial class.
	if outer := was.File.Node(was.Def().Container); outer.Def() != nil {
		now, ok := r.Successor(outer.Target())
		return when(ok && now.Def().Is(facts.Open) && now.Def().Kind.IsType() && slices.ContainsFunc(r.Symbols, func(s *compare.Symbol) bool {
			return s.New.File != nil && s.New.File.Path == now.File.Path && len(s.New.Def().Annotations) > 0 &&
				(s.Old.File == nil || !slices.Equal(s.Old.Def().Annotations, s.New.Def().Annotations))
		}), "a generator may now write it")
	}
	return ""
}

// otherBuild asks whether a file is built apart from another, so that it may use a release of it, as examples often do.
func (r *doubter) otherBuild(f *suspect, other string) string {
	rootOf := func(file string, in *snapshot.Snapshot) string {
		for dir := path.Dir(file); ; dir = path.Dir(dir) {
			if slices.ContainsFunc(strings.Fields(f.Traits().BuildRoots), func(name string) bool { return in.Exists(path.Join(dir, name)) }) {
				return dir
			} else if dir == "." {
				return ""
			}
		}
	}
	own, theirs := rootOf(f.Path, r.Head), cmp.Or(rootOf(other, r.Base), rootOf(other, r.Head))
	return when(own != "" && theirs != "" && own != theirs && own != rootOf(other, r.Head), "this file is in another build, which may use an earlier release")
}

func (r *doubter) isIgnored(name string, isFolder bool) bool {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		file := path.Join(dir, ".gitignore")
		ignore, ok := r.ignores[file]
		if !ok {
			content, _ := r.Head.Source(file) // most folders have none
			ignore = gitpin.ParseIgnore(file, content)
			r.ignores[file] = ignore
		}
		if ignore.Match(strings.TrimPrefix(name, dir+"/"), isFolder) != "" {
			return true
		} else if dir == "." {
			return false
		}
	}
}

// newImport asks whether the change brings in outside names wholesale, in the
// file that uses a symbol or in the one that had it.
func (r *doubter) newImport(f *suspect, was snapshot.Node) string {
	for _, c := range []*compare.File{r.FileTo(f.Path), r.FileFrom(was.File.Path)} {
		if c == nil || c.New.File == nil || c.New.Path != f.Path && resolve.TraitsOf(f.Facts.Language).NeedsNoImport() {
			continue
		}
		for i, imp := range c.New.File.Facts.Imports {
			wholesale := imp.Flags&facts.Wildcard != 0 || imp.Alias == "" && imp.Name == ""
			had := c.Old.File == nil || slices.ContainsFunc(c.Old.File.Facts.Imports, func(old facts.Import) bool { return old.Specifier == imp.Specifier })
			if status := c.New.File.Links().Imports[i].Status; wholesale && !had && (status == resolve.External || status == resolve.Unresolved) {
				return fmt.Sprintf("the new import of %s may bring it", imp.Specifier)
			}
		}
	}
	return ""
}

// droppedShim asks whether a removed symbol only hid a library's. A file that stops importing it, and
// goes on using its name, may have that from an import which it had all along, as unawaited from dart:async.
func (r *doubter) droppedShim(f *suspect, was snapshot.Node) string {
	importsIt := func(file *snapshot.File) bool {
		return slices.ContainsFunc(file.Links().Imports, func(l resolve.ImportLink) bool { return slices.Contains(l.Paths, was.File.Path) })
	}
	if s := r.From(was.Target()); s == nil || s.New.File != nil || f.old == nil || !importsIt(f.old) || importsIt(f.File) {
		return ""
	}
	for i, imp := range f.Facts.Imports {
		if f.edited && imp.Flags&facts.Wildcard != 0 && f.Links().Imports[i].Status == resolve.External {
			return fmt.Sprintf("the import of %s may bring it", imp.Specifier)
		}
	}
	return ""
}

// newDependency asks whether a file's project may have gained a dependency.
func (r *doubter) newDependency(f *suspect) string {
	for _, c := range r.Files {
		dir, name := path.Split(c.New.Path)
		if c.New.Entry == nil || !strings.HasPrefix(f.Path, dir) {
			continue
		}
		if resolve.ListsDependencies(name, f.Facts.Language) {
			return c.New.Path + " changed, and a dependency may supply it"
		}
	}
	return ""
}

// pasted asks whether a macro of the file that lost a name may make it, as "opt_##name" makes opt_size.
func (r *doubter) pasted(f *suspect, was snapshot.Node) string {
	if !f.Traits().IncludesText {
		return ""
	}
	return when(slices.ContainsFunc(r.linesOf(was.File.Path), func(line string) bool {
		before, _, pastes := strings.Cut(line, "##")
		before = strings.TrimRight(before, " \t")
		start := before[strings.LastIndexAny(before, " \t(,&*")+1:]
		return pastes && len(start) > 1 && strings.HasPrefix(was.Name(), start)
	}), "a macro may put the name together")
}
