package review

import (
	"fmt"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

func (r *reviewer) checkImport(f *suspect, i int) {
	imp, l := &f.Facts.Imports[i], &f.Links().Imports[i]
	failed := l.Status == resolve.Unresolved || l.Status == resolve.External && l.Reason != resolve.ReasonBuiltin
	if !failed || l.Reason == resolve.ReasonTooDeep || l.Reason == resolve.ReasonCycle || imp.Flags&facts.Optional != 0 {
		return
	}
	was := r.formerPath(f, i)
	if was == "" || !r.inScope(f, was) && !slices.ContainsFunc(r.files, func(c *compare.File) bool { return snapshot.FolderOf(c.Old.Path) == was }) {
		return
	}
	if why := r.Head.Why(was); l.Reason == resolve.ReasonUnread && why != "" || why != "" && !r.Head.Exists(was) {
		r.unread[was] = "skipped: " + why
		return
	}
	specifier := imp.Specifier
	if imp.Name != "" && !strings.HasSuffix(specifier, imp.Name) && is(f.Facts.Language, folderWide) {
		specifier += "." + imp.Name
	}
	r.brokenImport(f, imp.Pos, specifier, was, l.Reason)
}

// checkSubmodule reports a module that is taken by name from a package that is still there.
func (r *reviewer) checkSubmodule(f *suspect, use snapshot.Use, was string) {
	if use.Ref().Kind != facts.RefImport || r.stillThere(was) || r.Head.Why(was) != "" || !r.inScope(f, was) {
		return
	}
	for i, imp := range f.Facts.Imports {
		if imp.Name == nameOf(use) && f.Links().Imports[i].Status == resolve.Resolved {
			r.brokenImport(f, use.Ref().Pos, imp.Name, was, use.Link().Reason)
			return
		}
	}
}

func (r *reviewer) brokenImport(f *suspect, at facts.Pos, specifier, was string, reason resolve.Reason) {
	finding := report.Finding{Rule: "broken-import", Path: f.Path, Line: int(at.Line), Symbol: specifier}
	finding.Message = fmt.Sprintf("the import of %s no longer resolves: %s", specifier, r.fateOfPath(was, &finding))
	r.addUnless(r.doubtImport(f, at, was, reason), finding)
}

// formerPath returns the file or folder that an import had, or would have had, at the base.
func (r *reviewer) formerPath(f *suspect, i int) string {
	first := func(l *resolve.ImportLink) string {
		if l.Status != resolve.Resolved {
			return ""
		}
		return l.Paths[0]
	}
	if !f.edited {
		return first(&f.before().Imports[i])
	}
	if imp := &f.Facts.Imports[i]; f.old != nil {
		for j, old := range f.old.Facts.Imports {
			if old.Specifier == imp.Specifier && old.Name == imp.Name {
				return first(&f.old.Links().Imports[j])
			}
		}
	}
	if !slices.ContainsFunc(r.Files, func(c *compare.File) bool { return c.Old.Entry != nil && c.Old.Path != c.New.Path }) {
		return ""
	}
	return first(&f.before().Imports[i])
}

// fateOfPath words what became of a file or a folder.
func (r *reviewer) fateOfPath(was string, finding *report.Finding) string {
	folder := strings.HasSuffix(was, "/")
	for _, c := range r.Files {
		moved := c.Status() == compare.Renamed && (c.Old.Path == was || folder && c.Old.File != nil && snapshot.FolderOf(c.Old.Path) == was)
		if !moved {
			continue
		} else if finding.NewPath = c.New.Path; folder {
			finding.NewPath = snapshot.FolderOf(c.New.Path)
		}
		finding.Change = compare.Moved
		return fmt.Sprintf("%s was moved to %s", was, finding.NewPath)
	}
	if r.stillThere(was) {
		finding.Change = "unreachable"
		return was + " is still there, but this no longer leads to it"
	}
	finding.Change = compare.Removed
	return was + " was removed"
}

// stillThere reports whether the head has a file, or source files in a folder.
func (r *reviewer) stillThere(name string) bool {
	if !strings.HasSuffix(name, "/") {
		return r.Head.Exists(name)
	}
	for _, e := range r.Head.List(name) {
		if !e.IsDir() && e.Language != "" {
			return true
		}
	}
	return false
}
