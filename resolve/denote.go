package resolve

import "example.com/graph/extract/facts"

// denote returns what an expression names, if it names anything.
func (r evaluator) denote(u *unit, id facts.ExprID) *meaning {
	if id == 0 {
		return failure(ReasonReceiver)
	}
	e := &u.Exprs[id]
	switch e.Op {
	case facts.ImportRef:
		return r.modules.imported(u, e.N, wantAny)
	case facts.Name, facts.Member:
		return remember(&r.memo, u.slot(id, 0), func() *meaning { return r.denoteName(u, e, wantOf(e)) }).orCycle()
	}
	return r.denoteAs(u, id, wantValue)
}

// denoteAs is denote for a place that wants something other than the expression's own does.
func (r evaluator) denoteAs(u *unit, id facts.ExprID, w want) *meaning {
	for range maxWrappers {
		if id == 0 {
			break
		}
		switch e := &u.Exprs[id]; {
		case e.Op == facts.Name || e.Op == facts.Member:
			if wantOf(e) == w {
				return r.denote(u, id)
			}
			return ask(&r.memo, question{topic: askName, unit: u, id: int32(id), want: w}, func() *meaning {
				return r.denoteName(u, e, w)
			}).orCycle()
		case e.Op == facts.ImportRef:
			return r.modules.imported(u, e.N, w)
		case e.Op == facts.DefRef:
			s := symbol{u, facts.DefID(e.N)}
			r.read(s)
			return &meaning{found: []candidate{{symbol: s}}, rule: byScope}
		case e.Op == facts.Local && e.Flags&facts.Transparent != 0:
			id = e.Y
		default:
			return &meaning{val: r.eval(u, id)}
		}
	}
	return &meaning{}
}

func (r evaluator) denoteName(u *unit, e *facts.Expr, w want) *meaning {
	if e.Flags&facts.Templated != 0 {
		return r.made.templated(u, e)
	}
	return r.made.name(u, e, w, r.denoteDeclared(u, e, w))
}

// denoteDeclared is denoteName by the rules of the language alone.
func (r evaluator) denoteDeclared(u *unit, e *facts.Expr, w want) *meaning {
	name := u.Names[e.Name]
	switch {
	case name == "":
		return failure(ReasonUndefined)
	case e.Op == facts.Name && e.Flags&facts.Unbuilt != 0:
		return r.names.inAnyBuild(u, r.names.lookup(u, facts.ScopeID(e.N), name, w), name)
	case e.Op == facts.Name && e.Flags&facts.AsMixin != 0:
		return r.names.mixin(u, e, w)
	case e.Op == facts.Name:
		return r.names.lookup(u, facts.ScopeID(e.N), name, w).withArity(int(e.Len))
	case e.X == 0:
		return failure(ReasonReceiver)
	}
	x := &u.Exprs[e.X]
	if x.Op == facts.Super {
		return r.members.ofSuper(symbol{u, facts.DefID(x.N)}, name, w)
	}
	v := r.eval(u, e.X)
	// For "a.b", that a's module is missing says more than that a's type is not known.
	if v == nil && (x.Op == facts.Name || x.Op == facts.ImportRef) {
		if m := r.denote(u, e.X); m.reason == ReasonUnread || m.reason == ReasonNoModule {
			return m
		}
	}
	if e.Flags&facts.Indirect != 0 {
		return r.members.behindArrow(u, v, name, w)
	}
	if e.Flags&facts.AsMixin != 0 {
		if m := r.members.own(u, v, name, w); m != nil {
			return m
		}
	}
	m := r.modules.orMainExport(r.members.find(u, v, name, w), w).withArity(int(e.Len))
	// What Ruby defines at the top level is a method of every object.
	if u.lang.Reopens && !m.hit() && (x.Op == facts.Self || x.Op == facts.TypeOf && u.Exprs[x.X].Op == facts.Self) {
		if global := r.names.inSpace(u, "", name, w, nil); global.hit() {
			return global
		}
	}
	if x.Op == facts.Self || x.Op == facts.Local && x.Y != 0 && u.Exprs[x.Y].Op == facts.Self {
		return m.by(bySelf)
	}
	return m
}
