package review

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

// An error claims that the build or the program breaks. Each function here gives
// the reason for which that claim cannot be made, or "" if there is none.

func (r *reviewer) doubtReference(f *suspect, use snapshot.Use, was snapshot.Node, lost bool) string {
	l, d := use.Link(), was.Def()
	if doubt := firstOf(r.doubtSite(f, use.Ref().Pos), r.doubtCompiled(use), r.doubtUnread(was), r.doubtGenerated(was.File.Path)); doubt != "" {
		return doubt
	}
	switch {
	case use.Ref().Kind == facts.RefStyle:
		return "a missing style breaks no build"
	case maskedLoss(l.Reason) != "":
		return maskedLoss(l.Reason)
	case l.Reason == resolve.ReasonUnread && becameAlias(f, was):
		return "the name now stands for something that could not be followed"
	case l.Reason == resolve.ReasonNoModule && r.importsUnknown(f, was.Name()):
		return "it now comes from a module that the repository never had, which the build may supply"
	case l.Reason == resolve.ReasonDynamic:
		return "it may be generated, or added at run time"
	case l.Reason == resolve.ReasonExternalWildcard && is(f.Facts.Language, namesClash):
		return firstOf(r.doubtNewImport(f, was), r.doubtManifest(f)) // the old imports cannot have had it
	case l.Reason == resolve.ReasonExternalWildcard:
		return "a wildcard import from outside the repository may bring it"
	case l.Reason == resolve.ReasonExternalBase && !cannotBeInherited(was):
		return "a base type from outside the repository may have it"
	case l.Reason == resolve.ReasonUnread && !is(f.Facts.Language, compiled):
		return "it may be in a file that was skipped or did not fully parse"
	case l.Reason == resolve.ReasonNoMember && (!lost || !is(f.Facts.Language, compiled) && r.stillDefined(was)):
		return "the receiver may be of another type, which has it"
	case l.Reason != resolve.ReasonAmbient:
		return ""
	case d.Is(facts.Conditional) || was.File.Facts.Constraint != "":
		return "only some builds had it, and it may come from outside the repository"
	}
	return firstOf(r.doubtIncluded(f, was), r.doubtNewImport(f, was), r.doubtManifest(f))
}

// maskedLoss is the doubt about a reference that was never searched for in the repository.
func maskedLoss(reason resolve.Reason) string {
	switch reason {
	case resolve.ReasonBuiltin, resolve.ReasonDependency:
		return "the receiver seems to be from outside the repository, and may have it"
	case resolve.ReasonReceiver:
		return "the receiver's type is no longer known"
	}
	return ""
}

// maxIncludes bounds the headers that are followed from one file.
const maxIncludes = 1000

// doubtIncluded asks whether a file never saw a declaration of what was lost. It
// then meant the system's symbol of that name all along.
func (r *reviewer) doubtIncluded(f *suspect, was snapshot.Node) string {
	if !is(f.Facts.Language, includesText) {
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

func firstOf(doubts ...string) string {
	if i := slices.IndexFunc(doubts, func(d string) bool { return d != "" }); i >= 0 {
		return doubts[i]
	}
	return ""
}

// importsUnknown reports whether a file takes a name from a module that the base lacks too.
func (r *reviewer) importsUnknown(f *suspect, name string) bool {
	for i, l := range f.Links().Imports {
		if imp := &f.Facts.Imports[i]; (imp.Alias == name || imp.Name == name) && l.Reason == resolve.ReasonNoModule && r.formerPath(f, i) == "" {
			return true
		}
	}
	return false
}

// becameAlias reports whether a file that defined a symbol now has its name as an alias.
func becameAlias(f *suspect, was snapshot.Node) bool {
	return f.old != nil && f.old.Path == was.File.Path &&
		slices.ContainsFunc(f.Facts.Defs, func(d facts.Def) bool { return d.Is(facts.Alias) && !d.Is(facts.ExportOnly) && d.Name == was.Name() })
}

// cannotBeInherited reports whether the base shows that no outside type has a
// member: a compiler would not have let it be so narrow if one did.
func cannotBeInherited(was snapshot.Node) bool {
	d := was.Def()
	return is(was.File.Facts.Language, compiled) && d.Visibility >= facts.Package && !d.Is(facts.Override)
}

// stillDefined reports whether a member lives on in some type, such as a subclass.
func (r *reviewer) stillDefined(was snapshot.Node) bool {
	if s := r.From(was.Target()); s.New.File != nil && s.New.Name() == was.Name() {
		return true
	}
	if is(was.File.Facts.Language, erasesTypes) {
		return false // its checker goes by the declared type
	}
	for below := range r.Base.Overriders(was.Target()) {
		if now, ok := r.Successor(below.Target()); ok && now.Name() == was.Name() {
			return true
		}
	}
	return slices.ContainsFunc(r.Symbols, func(s *compare.Symbol) bool {
		return s.Change == compare.Added && s.New.Name() == was.Name() && s.New.Def().Container != facts.NoDef
	})
}

// doubtUnread asks whether a symbol may be in a part of the change that could not be read.
func (r *reviewer) doubtUnread(was snapshot.Node) string {
	for _, f := range r.Files {
		e := f.New.Entry
		if e == nil || !e.Is(store.Flawed|store.Degraded) && (e.State != store.Skipped || e.Language == "") {
			continue
		}
		own, near := f.Old.Path == was.File.Path, path.Dir(f.New.Path) == path.Dir(was.File.Path)
		if f.New.File == nil && near && is(e.Language, folderWide|projectWide) {
			return f.New.Path + " was skipped, and may have it"
		} else if f.New.File != nil && (own || near) && r.mayHide(f, was.Name(), own) {
			return f.New.Path + " did not fully parse, and may have it"
		}
	}
	return ""
}

// mayHide reports whether a name is in the part of a file that did not parse. A
// new syntax error in a symbol's own file may have upset everything after it.
func (r *reviewer) mayHide(f *compare.File, name string, own bool) bool {
	now := f.New.File.Facts
	if own && len(now.Problems) > len(f.Old.File.Facts.Problems) {
		return true
	}
	return slices.ContainsFunc(unparsed(now, r.linesOf(f.New.Path)), func(line string) bool { return strings.Contains(line, name) })
}

// doubtGenerated asks whether a removed file is now a product of the build.
func (r *reviewer) doubtGenerated(name string) string {
	if r.stillThere(name) {
		return ""
	}
	folder, name := strings.HasSuffix(name, "/"), strings.TrimSuffix(name, "/")
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		file := path.Join(dir, ".gitignore")
		rules, ok := r.ignores[file]
		if !ok {
			content, _ := r.Head.Source(file) // most folders have none
			rules = gitpin.ParseIgnore(file, content)
			r.ignores[file] = rules
		}
		if rules.Match(strings.TrimPrefix(name, dir+"/"), folder) != "" {
			return fmt.Sprintf("git ignores %s, so the build may generate it", name)
		} else if dir == "." {
			return ""
		}
	}
}

// doubtNewImport asks whether the change brings in outside names wholesale, in the
// file that uses a symbol or in the one that had it.
func (r *reviewer) doubtNewImport(f *suspect, was snapshot.Node) string {
	for _, c := range []*compare.File{r.FileTo(f.Path), r.FileFrom(was.File.Path)} {
		if c == nil || c.New.File == nil || c.New.Path != f.Path && is(f.Facts.Language, folderWide|projectWide) {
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

// doubtManifest asks whether a file's project may have gained a dependency.
func (r *reviewer) doubtManifest(f *suspect) string {
	for _, c := range r.Files {
		dir, name := path.Split(c.New.Path)
		if c.New.Entry == nil || !strings.HasPrefix(f.Path, dir) {
			continue
		}
		if listsDependencies(name, f.Facts.Language) {
			return c.New.Path + " changed, and a dependency may supply it"
		}
	}
	return ""
}

func (r *reviewer) doubtImport(f *suspect, at facts.Pos, was string, reason resolve.Reason) string {
	doubt := firstOf(r.doubtSite(f, at), r.doubtGenerated(was))
	switch {
	case doubt != "" || reason.Certain():
		return doubt
	case reason != resolve.ReasonDependency && reason != resolve.ReasonAmbient:
		return reason.String()
	case r.stillThere(was) && !is(f.Facts.Language, compiled):
		return "the program may find it by a search path of its own"
	}
	return r.doubtManifest(f)
}

func (r *reviewer) doubtArity(f *suspect, use snapshot.Use, target snapshot.Node) string {
	d := target.Def()
	switch {
	case slices.ContainsFunc(target.File.Facts.Problems, func(p facts.Problem) bool { return p.Line <= d.Pos.Line && d.Start.Line <= p.EndLine }):
		return "its declaration did not fully parse"
	case d.Is(facts.Conditional) || strings.Contains(d.Signature, "#if"):
		return "only some builds have that declaration"
	}
	return firstOf(r.doubtSite(f, use.Ref().Pos), r.doubtCompiled(use))
}
