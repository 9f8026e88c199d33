package review

import (
	"fmt"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// checkArity reports a call whose arguments do not fit, if the change is why.
func (r *reviewer) checkArity(f *suspect, use snapshot.Use) {
	l := use.Link()
	if len(l.Targets) == 0 || r.failedAlike(f, use) {
		return
	}
	was, worked := r.formerTarget(f, use)
	if worked {
		if s := r.From(was.Target()); s != nil && s.New.File == nil && !was.Def().Is(facts.Constructor) && r.hasNamesake(was, l) {
			r.dangling(f, use, was)
			return
		}
	} else if f.edited {
		worked = slices.ContainsFunc(r.earlier(f, use), func(l *resolve.Link) bool { return l.Status == resolve.Resolved && !l.Mismatch })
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
	if !reshaped && !displaced || !r.inScope(f, now.File.Path) {
		return
	}
	r.mismatch(f, use, now, "")
}

// checkOverloadOutside reports a call that no known overload takes any more, in a type
// whose outside base may have one that does. It says whether this is such a call.
func (r *reviewer) checkOverloadOutside(f *suspect, use snapshot.Use) bool {
	var links []*resolve.Link
	if f.edited {
		links = r.earlier(f, use)
	} else {
		links = append(links, &f.before().Refs[use.Index])
	}
	for _, l := range links {
		if l.Status != resolve.Resolved {
			continue
		} else if s := r.From(l.Targets[0]); s != nil && !s.Displaced && !sameParams(s.Old.Def(), s.New.Def()) {
			if r.inScope(f, s.Old.File.Path) {
				r.mismatch(f, use, s.New, "a base type from outside the repository may have an overload that does")
			}
			return true
		}
	}
	return false
}

func (r *reviewer) mismatch(f *suspect, use snapshot.Use, now snapshot.Node, doubt string) {
	name := now.Name()
	if outer := now.File.Node(now.Def().Container); now.Def().Is(facts.Constructor) && outer.Def() != nil {
		name = outer.Name()
	}
	r.broken[site{f.Path, use.Index}] = true
	r.addUnless(firstOf(doubt, r.doubtArity(f, use, now)), report.Finding{
		Rule: "arity-mismatch", Path: f.Path, Line: int(use.Ref().Pos.Line), Symbol: name, Change: compare.Signature,
		Message: fmt.Sprintf("%s no longer accepts this call with %s: it is now %s (%s:%d)", now.QualifiedName(),
			plural(int(f.Facts.Exprs[use.Ref().Expr].Len), "argument"), now.Def().Signature, now.File.Path, now.Line()),
	})
}

// hasNamesake reports whether a call still finds an overload of a removed function.
func (r *reviewer) hasNamesake(was snapshot.Node, l *resolve.Link) bool {
	now, ok := r.Head.Resolve(l.Targets[0])
	return ok && now.QualifiedName() == was.QualifiedName() && now.File.Path == was.File.Path
}

func sameParams(old, now *facts.Def) bool {
	return old.Flags&facts.Static == now.Flags&facts.Static &&
		slices.EqualFunc(old.Params, now.Params, func(a, b facts.Param) bool { return a.Name == b.Name && a.Flags == b.Flags })
}
