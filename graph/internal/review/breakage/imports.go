package breakage

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// importCheck finds a file's imports that the change left leading nowhere.
type importCheck struct {
	*search
	f *suspect
}

func (r importCheck) check(i int) {
	imp, l := &r.f.Facts.Imports[i], &r.f.Links().Imports[i]
	failed := l.Status == resolve.Unresolved || l.Status == resolve.External && l.Reason != resolve.ReasonBuiltin
	if !failed || l.Reason == resolve.ReasonTooDeep || l.Reason == resolve.ReasonCycle || imp.Flags&facts.Optional != 0 {
		return
	}
	was := r.f.formerPath(i)
	if was == "" || !r.counts(r.f, was) && !slices.ContainsFunc(r.scope.Files(r.Comparison), func(c *compare.File) bool { return snapshot.FolderOf(c.Old.Path) == was }) {
		return
	}
	r.f.explained[imp.Specifier] = true
	if why := r.Head.Why(was); l.Reason == resolve.ReasonUnread && why != "" || why != "" && !r.Head.Exists(was) {
		r.out.Unread[was] = "skipped: " + why
		return
	}
	if l.Reason == resolve.ReasonDependency && r.StillThere(was) && resolve.New(r.Head).Supplied(r.f.Path, imp.Specifier) {
		return // a manifest now takes a release of it
	}
	specifier := imp.Specifier
	if imp.Name != "" && !strings.HasSuffix(specifier, imp.Name) && r.f.Traits().FolderWide {
		specifier += "." + imp.Name
	}
	r.brokenImport(imp.Pos, specifier, was, l.Reason)
}

// checkSubmodule reports a module that is taken by name from a package that is still there.
func (r importCheck) checkSubmodule(use snapshot.Use, was string) {
	if use.Ref().Kind != facts.RefImport || r.StillThere(was) || r.Head.Why(was) != "" || !r.counts(r.f, was) {
		return
	}
	for i, imp := range r.f.Facts.Imports {
		if imp.Name == use.Name() && r.f.Links().Imports[i].Status == resolve.Resolved {
			r.brokenImport(use.Ref().Pos, imp.Name, was, use.Link().Reason)
			return
		}
	}
}

func (r importCheck) brokenImport(at facts.Pos, specifier, was string, reason resolve.Reason) {
	r.f.explained[specifier] = true
	r.out.Imports = append(r.out.Imports, Import{r.f.File, at, specifier, was, r.doubts.ofImport(r.f, at, was, reason)})
}
