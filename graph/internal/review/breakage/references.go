package breakage

import (
	"cmp"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// referenceCheck finds a file's uses of what the change took away.
type referenceCheck struct {
	*search
	f *suspect
}

// foundNothing reports whether a search for the name itself was made, and failed in a way
// that is no diagnostic, since something unseen may have it. Only the base can say more.
func foundNothing(use snapshot.Use) bool {
	l := use.Link()
	if use.Ref().Kind == facts.RefStyle {
		return len(l.Targets) == 0
	}
	switch l.Reason {
	case resolve.ReasonDynamic, resolve.ReasonUnread, resolve.ReasonAmbient, resolve.ReasonExternalBase, resolve.ReasonExternalWildcard:
		return true
	}
	return false
}

func (r referenceCheck) check(use snapshot.Use) {
	switch was, ok := r.f.formerTarget(use); {
	case !ok || resolve.Tolerates(r.f.Facts, use.Ref()) || r.f.failedAlike(use):
	case was.Def() != nil:
		r.dangling(use, was)
	default:
		importCheck(r).checkSubmodule(use, was.File.Path)
	}
}

// checkMasked reports a use of a lost symbol whose receiver now hides the loss:
// an outside type that it extended, or a value that another loss left unknown.
// Only a rename counts in the second case, or every method of a removed type would.
func (r referenceCheck) checkMasked(use snapshot.Use) {
	was, ok := r.f.formerTarget(use)
	if !ok || was.Def() == nil || !r.Lost(was.Target()) || resolve.Tolerates(r.f.Facts, use.Ref()) || r.f.failedAlike(use) {
		return
	}
	d, now := was.Def(), r.From(was.Target()).New
	extends := d.For != 0 || d.Container != facts.NoDef && was.File.Facts.Defs[d.Container].Kind == facts.Extension
	renamed := now.File != nil && now.Name() != was.Name()
	if renamed || extends && use.Link().Reason != resolve.ReasonReceiver && was.File.Traits().ExtendsOutside {
		r.dangling(use, was)
	}
}

func (r referenceCheck) dangling(use snapshot.Use, was snapshot.Node) {
	r.f.explained[use.Name()] = true
	changed, s, l := r.FileFrom(was.File.Path), r.From(was.Target()), use.Link()
	if changed != nil && changed.Opaque || !r.counts(r.f, was.File.Path) {
		return
	}
	if s != nil && s.Unread {
		r.out.Unread[changed.New.Path] = "read in part: " + changed.New.Entry.Reason
		return
	}
	lost := r.Lost(was.Target()) || s != nil && s.New.File.Path != was.File.Path
	if !lost && !l.Reason.Certain() && (l.Reason == resolve.ReasonUnread || was.Def().Container != facts.NoDef) {
		return // nothing happened to it, and nothing shows that it cannot be reached
	}
	r.out.stranded[was.Target()], r.out.broken[site{r.f.Path, use.Index}] = append(r.out.stranded[was.Target()], use), true
	r.out.References = append(r.out.References, Reference{use, was, r.doubts.ofReference(r.f, use, was, lost)})
}

// isOfType reports whether an import brings a type's static members, which that type may inherit from any other.
func isOfType(specifier string) bool {
	parts := strings.Split(specifier, ".")
	return len(parts) > 1 && strings.IndexFunc(parts[len(parts)-2], unicode.IsUpper) == 0
}

// checkDroppedImports finds the uses of a name whose import the change deleted. Where that came
// from outside the repository, only the base shows that the name needs one.
func (r referenceCheck) checkDroppedImports() {
	if !r.f.edited || r.f.old == nil || !r.scope.Has(r.f.Path) || r.f.Entry.Is(store.Flawed) { // the import may be in what did not parse
		return
	}
	dropped, imported := map[string]*facts.Import{}, map[string]bool{}
	for i := range r.f.old.Facts.Imports {
		imported[r.f.old.Facts.Imports[i].Specifier] = true
		if imp := &r.f.old.Facts.Imports[i]; resolve.NeedsImport(r.f.Path, r.f.Facts, imp) {
			dropped[imp.Alias] = imp
		}
	}
	for _, imp := range r.f.Facts.Imports {
		delete(dropped, imp.Alias)
		if imp.Flags&facts.Wildcard != 0 {
			maps.DeleteFunc(dropped, func(_ string, old *facts.Import) bool {
				return !imported[imp.Specifier] || strings.HasPrefix(old.Specifier, strings.TrimSuffix(imp.Specifier, "*")) || isOfType(old.Specifier) && isOfType(imp.Specifier)
			})
		}
	}
	for i := 0; len(dropped) > 0 && i < len(r.f.Facts.Refs); i++ {
		use := snapshot.Use{File: r.f.File, Index: i}
		imp, reason := dropped[use.Name()], use.Link().Reason
		isLost := reason == resolve.ReasonUndefined || reason == resolve.ReasonAmbient || reason == resolve.ReasonBuiltin
		if imp == nil || !isLost || r.out.Broken(use) || r.f.Facts.Text(use.Ref().Expr) != use.Name() {
			continue
		} else if r.isPassedOn(r.f.File, use.Name(), map[string]bool{}) {
			delete(dropped, use.Name())
			continue
		}
		doubt := r.doubts.ofSite(r.f, use.Ref().Pos)
		if initial, _ := utf8.DecodeRuneInString(use.Name()); !unicode.IsUpper(initial) && resolve.HasUnnamedReceiver(r.f.Facts, use.Ref()) {
			doubt = cmp.Or(doubt, doubtUnnamedReceiver)
		}
		r.out.broken[site{r.f.Path, i}] = true
		r.out.Faults = append(r.out.Faults, Fault{File: r.f.File, Pos: use.Ref().Pos, In: use.From(), Diagnostic: resolve.Diagnostic{
			Code: resolve.UndefinedName, Site: resolve.Site{Index: i}, Subject: use.Name(), Detail: imp.Specifier, Doubt: doubt,
		}})
	}
}

// isPassedOn reports whether a wildcard import leads to a file that offers on its own import of a name, as Rust's "use super::*" may.
func (r referenceCheck) isPassedOn(f *snapshot.File, name string, seen map[string]bool) bool {
	seen[f.Path] = true
	for i, imp := range f.Facts.Imports {
		if imp.Alias == name && imp.Flags&facts.Reexport != 0 {
			return true
		}
		if paths := f.Links().Imports[i].Paths; imp.Flags&facts.Wildcard != 0 && len(paths) == 1 && !seen[paths[0]] {
			if from := r.Head.Open(paths[0]); from != nil && r.isPassedOn(from, name, seen) {
				return true
			}
		}
	}
	return false
}
