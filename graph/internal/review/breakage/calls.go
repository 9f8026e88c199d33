package breakage

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// callCheck finds a file's calls that the change left with the wrong arguments.
type callCheck struct {
	*search
	f *suspect
}

// check reports a call whose arguments do not fit, if the change is why.
func (r callCheck) check(use snapshot.Use) {
	l := use.Link()
	if len(l.Targets) == 0 || r.f.failedAlike(use) {
		return
	}
	was, worked := r.f.formerTarget(use)
	if worked {
		if s := r.From(was.Target()); s != nil && s.New.File == nil && !was.Def().Is(facts.Constructor) && r.hasNamesake(was, l) {
			referenceCheck(r).dangling(use, was)
			return
		}
	} else if r.f.edited {
		worked = slices.ContainsFunc(r.f.earlier(use), func(l *resolve.Link) bool { return l.Status == resolve.Resolved && !l.Mismatch })
	}
	target := l.Targets[0]
	if l.Mismatch {
		target = l.Targets[len(l.Targets)-1]
	}
	now, ok := r.Head.Resolve(target)
	if !ok || now.Def() == nil {
		return
	}
	s := r.To(target)
	reshaped := s != nil && s.Old.File != nil && !sameParams(s.Old.Def(), now.Def())
	displaced := worked && (was.File != nil || s != nil && s.Old.File == nil) // another function takes the call now
	if !reshaped && !displaced || !r.counts(r.f, now.File.Path) {
		return
	}
	var doubt string
	if !reshaped && was.File != nil {
		doubt = r.doubts.unread(was) // what took the call before may still be there
	}
	r.mismatch(use, now, cmp.Or(doubt, r.doubts.otherBuild(r.f, now.File.Path)))
}

// checkOverloadOutside reports a call that no known overload takes any more, in a type
// whose outside base may have one that does. It says whether this is such a call.
func (r callCheck) checkOverloadOutside(use snapshot.Use) bool {
	var links []*resolve.Link
	if r.f.edited {
		links = r.f.earlier(use)
	} else {
		links = append(links, &r.f.before().Refs[use.Index])
	}
	for _, l := range links {
		if l.Status != resolve.Resolved {
			continue
		} else if s := r.From(l.Targets[0]); s != nil && !s.Displaced && !sameParams(s.Old.Def(), s.New.Def()) {
			if r.counts(r.f, s.Old.File.Path) {
				r.mismatch(use, s.New, "a base type from outside the repository may have an overload that does")
			}
			return true
		}
	}
	return false
}

// hasNamesake reports whether a call still finds an overload of a removed function.
func (r callCheck) hasNamesake(was snapshot.Node, l *resolve.Link) bool {
	now, ok := r.Head.Resolve(l.Targets[0])
	return ok && now.QualifiedName() == was.QualifiedName() && now.File.Path == was.File.Path
}

func (r callCheck) mismatch(use snapshot.Use, callee snapshot.Node, doubt string) {
	r.out.broken[site{r.f.Path, use.Index}] = true
	r.out.Calls = append(r.out.Calls, Call{use, callee, cmp.Or(doubt, r.doubts.ofCall(r.f, use, callee))})
}

func sameParams(old, now *facts.Def) bool {
	return old.Flags&facts.Static == now.Flags&facts.Static &&
		slices.EqualFunc(old.Params, now.Params, func(a, b facts.Param) bool { return a.Name == b.Name && a.Flags == b.Flags })
}
