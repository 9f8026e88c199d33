package breakage

import (
	"fmt"
	"iter"
	"slices"

	"example.com/graph/extract"
	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// The doubts here ask whether code means another definition of a name than the one that the resolver took.

const doubtUnnamedReceiver = "the receiver of the lambda or extension around it may have it"

// namesakes yields the head's definitions of a name that a file's language could use.
func (r *doubter) namesakes(from *snapshot.File, name string) iter.Seq[snapshot.Node] {
	return func(yield func(snapshot.Node) bool) {
		for _, n := range r.samplesOf(name) {
			if sameFamily(n.File.Facts.Language, from.Facts.Language) && (n.Def().Visibility != facts.FileOnly || n.File.Path == from.Path) && !yield(n) {
				return
			}
		}
	}
}

// A likeness is all that the doubts here ask of a namesake, other than whether it is the callee itself.
type likeness struct {
	language, path, class, params              string
	kind                                       facts.Kind
	flags                                      facts.DefFlags
	isMember, isNewHere, isTest, isInExtension bool
}

func (r *doubter) likenessOf(n snapshot.Node) likeness {
	d := n.Def()
	l := likeness{
		language: n.File.Facts.Language, kind: d.Kind, flags: d.Flags,
		isMember: isMember(n), isNewHere: r.isNewHere(n), isTest: n.IsTest(), isInExtension: inExtension(n),
	}
	if d.Visibility == facts.FileOnly || isFlawed(n.File.Entry) {
		l.path = n.File.Path
	}
	if inBlock(n) {
		l.class = className(n)
	}
	for _, p := range d.Params {
		l.params += fmt.Sprintln(p.Name, p.Flags)
	}
	return l
}

// samplesOf returns the head's definitions of a name, but of those that are alike only two with different
// qualified names. A method that a thousand types have would otherwise be searched for each of a thousand uses.
func (r *doubter) samplesOf(name string) []snapshot.Node {
	samples, known := r.samples[name]
	if known {
		return samples
	}
	taken := map[likeness][]string{}
	for n := range r.Head.Named(name) {
		if l := r.likenessOf(n); len(taken[l]) < 2 && !slices.Contains(taken[l], n.QualifiedName()) {
			taken[l], samples = append(taken[l], n.QualifiedName()), append(samples, n)
		}
	}
	r.samples[name] = samples
	return samples
}

// isNewHere reports whether the change put a definition where it is.
func (r *doubter) isNewHere(n snapshot.Node) bool {
	s := r.To(n.Target())
	return s != nil && (s.Change == compare.Added || s.Change == compare.Moved || (s.Old.Def().For == 0) != (n.Def().For == 0))
}

func sameFamily(a, b string) bool { return extract.TraitsOf(a).Family == extract.TraitsOf(b).Family }

func isFlawed(e *store.Entry) bool { return e != nil && e.Is(store.Flawed) }

func isMember(n snapshot.Node) bool {
	outer := n.File.Node(n.Def().Container).Def()
	return n.Def().For != 0 || outer != nil && (outer.Kind.IsType() || outer.Kind == facts.Extension)
}

// className returns the name of the nearest class around a definition, or "".
func className(n snapshot.Node) string {
	for n = n.File.Node(n.Def().Container); n.Def() != nil; n = n.File.Node(n.Def().Container) {
		if n.Def().Kind == facts.Class {
			return n.Name()
		}
	}
	return ""
}

// inBlock reports whether a definition is a member of an extension block, which is no Node if it has no name.
func inBlock(n snapshot.Node) bool {
	f := n.File.Facts
	owner := f.Scopes[n.Def().Scope].Owner
	return owner != facts.NoDef && f.Defs[owner].Kind == facts.Extension
}

// inExtension reports whether code is in something that adds to a type which is declared elsewhere.
func inExtension(n snapshot.Node) bool {
	for ; n.Def() != nil; n = n.File.Node(n.Def().Container) {
		if n.Def().For != 0 || inBlock(n) {
			return true
		}
	}
	return false
}

// ofNamesake asks whether a reference that finds nothing means a definition that the head does have.
func (r *doubter) ofNamesake(use snapshot.Use, was snapshot.Node) string {
	traits, reason := use.File.Traits(), use.Link().Reason
	if !traits.Compiled || reason == resolve.ReasonPrivate {
		return when(reason == resolve.ReasonPrivate && use.Name() != was.Name() && isMember(was) && r.From(was.Target()) == nil,
			"it is still there, under the name that another language gives it")
	}
	for n := range r.namesakes(use.File, was.Name()) {
		isNewHere := r.isNewHere(n)
		switch {
		// A syntax error may put a definition in the wrong scope, or cut a search short.
		case isFlawed(n.File.Entry) && (isNewHere || n.File.Path == was.File.Path) || isFlawed(was.File.Entry) && isNewHere:
			return n.File.Path + " has that name, and a file did not fully parse"
		case reason == resolve.ReasonUnread && isMember(n) == isMember(was):
			return n.File.Path + " has that name, and a file did not fully parse"
		case inBlock(n) && className(n) != "" && className(n) == className(was): // as in C#'s "extension(Box box) { }"
			return "it is now in an extension block of the same class"
		case isMember(n) && isMember(was) && !n.IsTest() && resolve.HasUnnamedReceiver(use.File.Facts, use.Ref()):
			return doubtUnnamedReceiver
		case traits.Narrows && isMember(n) && (isMember(was) && isNewHere && (reason == resolve.ReasonNoMember || inExtension(n)) || !isMember(was) && inExtension(use.From())):
			return "the receiver may be of a narrower type, which has it"
		}
	}
	return ""
}

// otherOverload asks whether a call that its callee rejects may be meant for an overload that the resolver missed.
func (r *doubter) otherOverload(use snapshot.Use, callee snapshot.Node) string {
	if !resolve.HasOpenOverloads(use.File.Facts) {
		return ""
	} else if isFlawed(callee.File.Entry) && !isMember(callee) {
		return callee.File.Path + " did not fully parse, and may have an overload that does"
	}
	for n := range r.namesakes(use.File, use.Name()) {
		if n.Def().Kind == facts.Class && callee.Def().Kind == facts.Function && !isMember(callee) {
			return "it may mean a constructor in " + n.File.Path
		}
		// Only a function or an extension can be added from elsewhere, and only an extension to a method.
		mayBeAdded := inExtension(n) || resolve.HasUnnamedReceiver(use.File.Facts, use.Ref()) ||
			!isMember(n) && (!isMember(callee) || callee.Def().Is(facts.Constructor))
		if mayBeAdded && n.Target() != callee.Target() && !n.Def().Is(facts.Prototype) && n.QualifiedName() != callee.QualifiedName() &&
			resolve.Accepts(use.File.Facts, use.Ref(), n.Def()) {
			return "it may mean the one in " + n.File.Path
		}
	}
	return ""
}

// mayMeanAnother reports whether some definition would answer a complaint about a member or a call. Where a
// check is only likely to be right, it is the receiver's type that the resolver gets wrong.
func (r *doubter) mayMeanAnother(f *suspect, fault *Fault) bool {
	if fault.Proof != resolve.Likely || fault.Site.Kind != resolve.AtRef {
		return false
	}
	for n := range r.namesakes(f.File, fault.Subject) {
		if fault.Code == resolve.NoSuchMember && isMember(n) && f.Traits().Narrows ||
			fault.Code == resolve.BadArguments && resolve.Accepts(f.Facts, &f.Facts.Refs[fault.Site.Index], n.Def()) {
			return true
		}
	}
	return false
}
