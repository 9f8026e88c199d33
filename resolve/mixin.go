package resolve

import "example.com/graph/extract/facts"

// Ruby's "include M" stands inside the class that it gives a base. Looking M up as any other
// constant would ask for that class's ancestors while they are being found.

// mixin finds the first name of such a path in Ruby's order: in the types around it, in the bases written before it, at the top.
func (r nameFinder) mixin(u *unit, e *facts.Expr, w want) *meaning {
	name := u.Names[e.Name]
	for scope := facts.ScopeID(e.N); scope > 0; scope = u.Scopes[scope].Parent {
		if owner := u.Scopes[scope].Owner; owner != facts.NoDef {
			if m := r.members.own(u, r.types.selfOf(symbol{u, owner}), name, w); m != nil {
				return m
			}
		}
	}
	for _, base := range r.exprs.typesOf(u, u.Operands(&u.Exprs[e.Y])) {
		if base = r.types.concrete(base); base.is(object) {
			if m := r.members.inherited(new(search), u, base, base, r.types.ancestors(base), name, w); m != nil {
				return m
			}
		}
	}
	return r.lookup(u, 0, name, w)
}

// own finds a member that a type itself declares. It returns nil if there is none.
func (r memberFinder) own(from *unit, v *value, name string, w want) *meaning {
	if v = r.types.concrete(v); !v.is(object) {
		return nil
	}
	return r.inherited(new(search), from, v, v, []*value{v}, name, w)
}
