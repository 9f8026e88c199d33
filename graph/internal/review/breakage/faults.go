package breakage

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/graph/extract"
	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/words"
	"example.com/graph/resolve"
)

// faultCheck finds a file's diagnostics that are new, and weighs each.
//
// One in code that stood before, and that disagrees with a declaration that the change edited,
// has the base for its proof. Any other has only the proof that the resolver gives it.
type faultCheck struct {
	*search
	f *suspect
}

// isOfName reports whether a code says that something is not there. Where the base had that
// thing, the links say more than the diagnostic does.
func isOfName(code resolve.Code) bool { return code <= resolve.MissingModule }

func (r faultCheck) check() {
	diagnostics := r.f.Links().Diagnostics
	imported := map[string]bool{}
	for i := range diagnostics {
		d := &diagnostics[i]
		if d.Site.Kind == resolve.AtRef && r.out.broken[site{r.f.Path, d.Site.Index}] || isOfName(d.Code) && (r.f.explained[d.Subject] || imported[d.Subject]) {
			continue
		}
		if d.Site.Kind == resolve.AtRef && d.Code == resolve.MissingModule {
			continue
		}
		// As a compiler does, say it at the import and not at each use.
		imported[d.Subject] = imported[d.Subject] || isOfName(d.Code) && (d.Site.Kind == resolve.AtImport || d.Site.Kind == resolve.AtRef && r.f.Facts.Refs[d.Site.Index].Kind == facts.RefImport)
		r.weigh(d)
	}
}

func (r faultCheck) weigh(d *resolve.Diagnostic) {
	pos, from := d.Site.In(r.f.Facts)
	fault := Fault{Diagnostic: *d, File: r.f.File, Pos: pos, In: r.f.Node(from)}
	if r.past.had(r.f, &fault) || !r.inOneBranch(&fault) {
		return
	}
	cause, isCaused := r.causeOf(&fault)
	if fault.Cause = cause; !r.scope.Has(r.f.Path) && (cause.File == nil || !r.scope.Has(cause.File.Path)) {
		return
	}
	if isCaused {
		fault.Doubt = cmp.Or(d.Doubt, r.doubts.ofFault(r.f, &fault))
	} else if r.past.hadElsewhere(d) {
		return
	} else if !r.standsAlone(&fault) {
		r.out.Unsure++
		return
	}
	if d.Site.Kind == resolve.AtRef {
		r.out.broken[site{r.f.Path, d.Site.Index}] = true
	}
	r.out.Faults = append(r.out.Faults, fault)
}

// inOneBranch is false for two definitions of a name that an #if keeps apart.
func (r faultCheck) inOneBranch(fault *Fault) bool {
	if fault.Code != resolve.Duplicate || len(fault.Targets) == 0 || fault.Targets[0].Path != r.f.Path {
		return true
	}
	first, ok := r.Head.Resolve(fault.Targets[0])
	return ok && resolve.InOneBranch(r.f.Facts, func() []string { return r.doubts.linesOf(r.f.Path) }, first.Line(), int(fault.Pos.Line))
}

// causeOf returns the changed declaration behind a fault, if the head has it, and reports
// whether the change broke code that stood before.
func (r faultCheck) causeOf(fault *Fault) (cause snapshot.Node, isCaused bool) {
	for _, t := range fault.Targets {
		if s := r.To(t); s != nil && s.Change != "" && (s.Change != compare.Modified || fault.Code == resolve.NotAwaited || fault.Code == resolve.ResultCount) {
			cause = s.New
			break
		}
	}
	switch {
	case fault.Code == resolve.Duplicate:
		return cause, false
	case fault.Code == resolve.NoSuchMember && fault.Site.Kind == resolve.AtClaim, fault.Code == resolve.MissingImplementation, fault.Code == resolve.OverridesNothing:
		isCaused = cause.File != nil || r.past.lostNames()[fault.Subject]
	case fault.Code == resolve.BadArguments && resolve.HasOpenOverloads(r.f.Facts):
		// A new overload takes no call from a library's function of the same name.
		isCaused = cause.File != nil && r.To(cause.Target()).Change != compare.Added
	case !isOfName(fault.Code):
		isCaused = cause.File != nil
	}
	// A twin is left behind by an edit that renames the call as well.
	return cause, isCaused && (fault.Code == resolve.NotInBuild && r.past.wasRenamed(cause) || r.past.stood(r.f, fault))
}

// standsAlone reports whether a fault in new code is worth reporting, and gives it its doubt.
func (r faultCheck) standsAlone(fault *Fault) bool {
	if fault.Doubt != "" || IsForeign(r.f.File) || !r.past.trusts(r.f, &fault.Diagnostic) && !r.lacksImport(fault) || r.doubts.ofFault(r.f, fault) != "" || r.doubts.mayMeanAnother(r.f, fault) {
		return false
	}
	switch fault.Code {
	case resolve.UndefinedName:
		fault.Doubt = when(r.mayBeUnlisted(fault), "the platform, or a dependency's types, may declare it")
	case resolve.Duplicate:
		fault.Doubt = when(fault.Detail != "", "only the build for "+fault.Detail+" has both")
		return r.f.edited // of two files, the one that gained the definition reports it
	case resolve.NotInBuild:
		fault.Doubt = "this code may not be meant for " + fault.Detail
		return true
	}
	return !isOfName(fault.Code) || !r.doubts.mayBeGenerated(r.f, fault) && !r.doubts.mayBeBound(r.f, fault) && !r.doubts.mayBeAdded(r.f, fault)
}

// lacksImport reports whether a name that may have been the platform's is one that the repository
// offers, so that it is the import that is missing.
func (r faultCheck) lacksImport(fault *Fault) bool {
	if fault.Code != resolve.UndefinedName || fault.Proof != resolve.Likely || r.past.misreads(r.f, &fault.Diagnostic) {
		return false
	}
	family := extract.TraitsOf(r.f.Facts.Language).Family
	for n := range r.Head.Named(fault.Subject) {
		if d := n.Def(); d.Scope == 0 && d.Visibility == facts.Public && !n.IsTest() && extract.TraitsOf(n.File.Facts.Language).Family == family {
			return r.Base.Counts()[snapshot.CountFiles] > 0
		}
	}
	return false
}

// mayBeUnlisted reports whether an undefined name may be one of the thousands of classes and types that need no
// import. One that the repository offers, or that another file imports, is taken to lack its import, and one
// that is nearly a name of the file to be a slip.
func (r faultCheck) mayBeUnlisted(fault *Fault) bool {
	name := fault.Subject
	if !r.f.Traits().UnlistedGlobals || name[0] >= 'a' || strings.ToUpper(name) == name || r.lacksImport(fault) || r.isSlip(name) || !r.hasDependencies() {
		return false
	}
	for use := range r.Head.Uses(name) {
		if use.Ref().Kind == facts.RefImport {
			return false
		}
	}
	return true
}

func (r faultCheck) isSlip(name string) bool {
	isNear := func(known string) bool { return len(name) > 4 && words.Distance(name, known) == 1 }
	return slices.ContainsFunc(r.f.Facts.Defs, func(d facts.Def) bool { return isNear(d.Name) }) ||
		slices.ContainsFunc(r.f.Facts.Imports, func(imp facts.Import) bool { return isNear(imp.Alias) })
}

// hasDependencies reports whether a manifest above the file lists a dependency, whose types may declare more.
func (r faultCheck) hasDependencies() bool {
	for dir := range upFrom(path.Dir(r.f.Path)) {
		for _, e := range r.Head.List(dir + "/") {
			if resolve.ListsDependencies(e.Name, r.f.Facts.Language) && mentions(r.doubts.linesOf(path.Join(dir, e.Name)), "ependencies") {
				return true
			}
		}
	}
	return false
}
