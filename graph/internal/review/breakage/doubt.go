package breakage

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// A doubter has the doubts that come from the change; the resolver has those about the code.
//
// An error claims that the build or the program breaks. Each method gives
// the reason for which that claim cannot be made, or "" if there is none.
type doubter struct {
	*compare.Comparison
	// What has been read, by path.
	lines    map[string][]string
	ignores  map[string]*gitpin.Ignore
	included map[string]map[string]bool
	samples  map[string][]snapshot.Node // by name
}

func newDoubter(c *compare.Comparison) *doubter {
	return &doubter{c, map[string][]string{}, map[string]*gitpin.Ignore{}, map[string]map[string]bool{}, map[string][]snapshot.Node{}}
}

func (r *doubter) ofReference(f *suspect, use snapshot.Use, was snapshot.Node, lost bool) string {
	if doubt := cmp.Or(r.ofSite(f, use.Ref().Pos), r.neverUsed(use.From()), r.unread(was), r.generated(was.File.Path), r.otherBuild(f, was.File.Path)); doubt != "" {
		return doubt
	}
	if use.Ref().Kind == facts.RefStyle {
		return "a missing style breaks no build"
	} else if slices.Contains(strings.Fields(f.Traits().Synthesized), was.Name()) {
		return "the compiler may now write it"
	} else if doubt := cmp.Or(onlyReopened(was), onlyImported(f, use)); doubt != "" {
		return doubt
	}
	if s := r.From(was.Target()); f.before().Refs[use.Index].Rule.IsBinding() && (s == nil || s.New.File == nil || s.New.Name() == was.Name()) {
		return "the framework may supply it" // as it does a helper that the repository only overrode
	}
	return cmp.Or(r.ofReason(f, use.Link().Reason, was, lost), r.ofNamesake(use, was), r.nowGenerated(f, was), when(use.Link().Inferred, resolve.DoubtInferred))
}

// ofReason asks whether something unseen may now supply what a reference lost.
func (r *doubter) ofReason(f *suspect, reason resolve.Reason, was snapshot.Node, lost bool) string {
	switch traits := f.Traits(); reason {
	case resolve.ReasonUnread:
		return cmp.Or(when(becameAlias(f, was), "the name now stands for something that could not be followed"),
			when(!traits.Compiled, "it may be in a file that was skipped or did not fully parse"))
	case resolve.ReasonNoModule:
		return when(r.importsUnknown(f, was.Name()), "it now comes from a module that the repository never had, which the build may supply")
	case resolve.ReasonUnplaced:
		return when(traits.SourceEndings != "", "it now comes from a module that the build may write")
	case resolve.ReasonDynamic:
		return "it may be generated, or added at run time"
	case resolve.ReasonExternalWildcard:
		if traits.NamesClash {
			return cmp.Or(r.newImport(f, was), r.newDependency(f)) // the old imports cannot have had it
		}
		return "a wildcard import from outside the repository may bring it"
	case resolve.ReasonExternalBase:
		return when(!cannotBeInherited(was) || r.gainedBase(was), "a base type from outside the repository may have it")
	case resolve.ReasonNoMember:
		return when(!lost || !traits.Compiled && r.stillDefined(was), "the receiver may be of another type, which has it")
	case resolve.ReasonAmbient:
		if was.Def().Is(facts.Conditional) || was.File.Facts.Constraint != "" {
			return "only some builds had it, and it may come from outside the repository"
		}
		return cmp.Or(r.neverIncluded(f, was), r.pasted(f, was), r.newImport(f, was), r.newDependency(f), r.droppedShim(f, was))
	}
	return maskedLoss(reason)
}

func when(holds bool, doubt string) string {
	if holds {
		return doubt
	}
	return ""
}

// maskedLoss is the doubt about a reference that was never searched for in the repository.
func maskedLoss(reason resolve.Reason) string {
	switch reason {
	case resolve.ReasonBuiltin, resolve.ReasonDependency, resolve.ReasonPassedThrough, resolve.ReasonOutsideType:
		return "the receiver seems to be from outside the repository, and may have it"
	case resolve.ReasonReceiver:
		return "the receiver's type is no longer known"
	}
	return ""
}

// importsUnknown reports whether a file takes a name from a module that the base lacks too.
func (r *doubter) importsUnknown(f *suspect, name string) bool {
	for i, l := range f.Links().Imports {
		if imp := &f.Facts.Imports[i]; (imp.Alias == name || imp.Name == name) && l.Reason == resolve.ReasonNoModule && f.formerPath(i) == "" {
			return true
		}
	}
	return false
}

// onlyReopened asks whether a lost module was a dependency's, to which a file only added, as Ruby's "module Jekyll" may.
func onlyReopened(was snapshot.Node) string {
	d, traits := was.Def(), was.File.Traits()
	isHome := strings.Contains(strings.ReplaceAll(strings.ToLower(was.File.Path), "_", ""), strings.ToLower(d.Name))
	return when(d.Kind == facts.Module && d.Is(facts.Open) && !traits.Compiled && !traits.ErasesTypes && !isHome, "the module may be a dependency's, which was only opened here")
}

// onlyImported asks whether a file imports a name and never uses it, where a build then lets it be missing.
func onlyImported(f *suspect, use snapshot.Use) string {
	if traits := f.Traits(); !traits.DropsUnusedImports || traits.ErasesTypes || use.Ref().Kind != facts.RefImport {
		return ""
	}
	i := slices.IndexFunc(f.Facts.Imports, func(imp facts.Import) bool { return imp.Name == use.Name() && imp.Flags&facts.Reexport == 0 })
	return unusedImport(f, i)
}

func unusedImport(f *suspect, i int) string {
	return when(i >= 0 && !slices.ContainsFunc(f.Facts.Refs, func(ref facts.Ref) bool {
		return ref.Kind != facts.RefImport && f.Facts.MayName(&ref, f.Facts.Imports[i].Alias)
	}), "nothing here uses it, and most builds then drop the import")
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
	isExtension := d.For != 0 && was.File.Traits().ExtendsOutside // it hid nothing of its receiver's
	return was.File.Traits().Compiled && d.Visibility >= facts.Package && !d.Is(facts.Override) && !isExtension
}

// gainedBase reports whether the change may have given a member's type another base, of which the base shows nothing.
func (r *doubter) gainedBase(was snapshot.Node) bool {
	outer := was.File.Node(was.Def().Container)
	return outer.Def() != nil && slices.ContainsFunc(r.Symbols, func(s *compare.Symbol) bool {
		return (s.Change == compare.Added || s.Change == compare.Signature) && s.New.Name() == outer.Name() && len(s.New.Def().Bases) > 0
	})
}

// stillDefined reports whether a member lives on in some type, such as a subclass.
func (r *doubter) stillDefined(was snapshot.Node) bool {
	if s := r.From(was.Target()); s.New.File != nil && s.New.Name() == was.Name() {
		return true
	}
	if was.File.Traits().ErasesTypes {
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

func (r *doubter) ofImport(f *suspect, at facts.Pos, was string, reason resolve.Reason) string {
	doubt := cmp.Or(r.ofSite(f, at), r.generated(was), r.otherBuild(f, was))
	if f.Traits().DropsUnusedImports && f.Traits().Testing.Autoloads { // such an import loads nothing
		doubt = cmp.Or(doubt, unusedImport(f, slices.IndexFunc(f.Facts.Imports, func(imp facts.Import) bool { return imp.Pos == at })))
	}
	switch {
	case doubt == "" && isFlawed(r.Head.Entry(was)) && f.Traits().Compiled:
		return was + " did not fully parse, and may have it"
	case doubt != "" || reason.Certain():
		return doubt
	case reason != resolve.ReasonDependency && reason != resolve.ReasonAmbient:
		return reason.String()
	case r.StillThere(was) && !f.Traits().Compiled:
		return "the program may find it by a search path of its own"
	}
	return r.newDependency(f)
}

func (r *doubter) ofCall(f *suspect, use snapshot.Use, target snapshot.Node) string {
	d := target.Def()
	switch {
	case slices.ContainsFunc(target.File.Facts.Problems, func(p facts.Problem) bool { return p.Line <= d.Pos.Line && d.Start.Line <= p.EndLine }):
		return "its declaration did not fully parse"
	case d.Is(facts.Conditional) || strings.Contains(d.Signature, "#if"):
		return "only some builds have that declaration"
	}
	return cmp.Or(r.ofSite(f, use.Ref().Pos), r.neverUsed(use.From()), r.otherOverload(use, target), when(use.Link().Inferred, resolve.DoubtInferred))
}

func (r *doubter) ofFault(f *suspect, fault *Fault) string {
	doubt := cmp.Or(r.ofSite(f, fault.Pos), r.neverUsed(fault.In), r.ofOperand(f, fault))
	if fault.Site.Kind == resolve.AtClaim { // a checker may blame the literal's first field, which is then what is silenced
		return cmp.Or(doubt, r.ofSite(f, facts.Pos{Line: fault.Pos.Line + 2}))
	}
	if len(fault.Targets) > 0 {
		doubt = cmp.Or(doubt, r.otherBuild(f, fault.Targets[0].Path))
	}
	if fault.Code == resolve.BadArguments && fault.Cause.File != nil {
		return cmp.Or(doubt, r.otherOverload(snapshot.Use{File: f.File, Index: fault.Site.Index}, fault.Cause))
	}
	return doubt
}

// ofOperand asks ofSite of the lines on which TypeScript would report a fault of a literal or
// a call that is spread over several: that of the key, or that of an argument.
func (r *doubter) ofOperand(f *suspect, fault *Fault) string {
	isKey := fault.Site.Kind == resolve.AtClaim && fault.Code == resolve.NoSuchMember
	if !f.Traits().ErasesTypes || !isKey && fault.Code != resolve.BadArguments && fault.Code != resolve.UnrelatedType {
		return ""
	}
	lines, first := r.linesOf(f.Path), int(fault.Pos.Line)
	indent := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " \t")) }
	for i := first; first > 0 && i < len(lines) && (lines[i] == "" || indent(i) > indent(first-1)); i++ {
		if indent(i) == indent(first) && (!isKey || strings.Contains(lines[i], fault.Subject)) {
			if doubt := r.ofSite(f, facts.Pos{Line: uint32(i + 1)}); doubt != "" {
				return doubt
			}
		}
	}
	return ""
}

// ofSite asks whether the code at a place is built at all, was read rightly, and is meant to work.
func (r *doubter) ofSite(f *suspect, at facts.Pos) string {
	if doubt := resolve.Unsure(f.Path, f.Facts, at); doubt != "" {
		return doubt
	} else if resolve.ExpectsFailure(f.Facts, func() []string { return r.linesOf(f.Path) }, int(at.Line)) {
		return "the code here expects it to fail, or checks first"
	} else if all := f.Links().Diagnostics; len(all) > 0 && all[0].Doubt == resolve.DoubtUndeclared {
		return resolve.DoubtUndeclared
	}
	return ""
}

// neverUsed asks whether a lazy compiler never looks at the code around a reference.
func (r *doubter) neverUsed(around snapshot.Node) string {
	if !around.File.Traits().Lazy {
		return ""
	}
	const maxSymbols = 50
	queue := []snapshot.Node{around}
	for i := 0; i < len(queue); i++ {
		n := queue[i]
		if d := n.Def(); d == nil || n.IsTest() || d.Visibility == facts.Public && d.Kind.IsCallable() && len(r.Head.ImporterPaths(n.File.Path)) == 0 {
			return "" // it may be an entry point
		}
		for user := range r.Head.Uses(n.Name()) {
			if len(queue) == maxSymbols {
				return ""
			} else if from := user.From(); !slices.ContainsFunc(queue, func(q snapshot.Node) bool { return q.Target() == from.Target() }) {
				queue = append(queue, from)
			}
		}
	}
	return "nothing in the repository uses the code around it, so it may never be compiled"
}

// linesOf returns the lines of a file of the head.
func (r *doubter) linesOf(name string) []string {
	if r.lines[name] == nil {
		r.lines[name] = r.Head.Lines(name)
	}
	return r.lines[name]
}
