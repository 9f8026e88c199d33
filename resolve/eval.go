package resolve

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// evaluator says what an expression names, and what is known of its value.
type evaluator struct{ *solver }

// typeOf returns an object of the type that an expression spells.
func (r evaluator) typeOf(u *unit, id facts.ExprID) *value {
	v := r.eval(u, id)
	if v.is(function) && u.Exprs[id].Op != facts.TypeOf {
		if s := v.meaning.found[0].symbol; s.def().Members != 0 && s.def().For == 0 {
			return &value{symbol: s} // a JavaScript function with a prototype is a class
		}
	}
	return v.shift(-1)
}

func (r evaluator) typesOf(u *unit, ids []facts.ExprID) []*value {
	out := make([]*value, len(ids))
	for i, id := range ids {
		out[i] = r.typeOf(u, id)
	}
	return out
}

func (r evaluator) evalAll(u *unit, ids []facts.ExprID) []*value {
	out := make([]*value, len(ids))
	for i, id := range ids {
		out[i] = r.eval(u, id)
	}
	return out
}

// eval returns what is known of an expression's value.
func (r evaluator) eval(u *unit, id facts.ExprID) *value {
	if id == 0 {
		return nil
	}
	return remember(&r.memo, u.slot(id, 1), func() *value { return r.compute(u, id) })
}

func (r evaluator) compute(u *unit, id facts.ExprID) *value {
	e := &u.Exprs[id]
	switch e.Op {
	case facts.Name, facts.Member, facts.DefRef:
		return r.valueOf(r.denote(u, id))
	case facts.ImportRef:
		return r.valueOf(r.modules.imported(u, e.N, wantValue))
	case facts.Local:
		return r.local(u, e)
	case facts.Call, facts.New:
		return r.results.of(u, id)
	case facts.Apply:
		return r.apply(u, e)
	case facts.Instance:
		return r.typeOf(u, e.X)
	case facts.TypeOf:
		return r.eval(u, e.X).shift(1)
	case facts.Builtin:
		name := u.Names[e.Name]
		return r.valueOf(cmp.Or(r.names.builtin(u.lang, name, wantType), outsideMeaning(name)))
	case facts.Self:
		self := r.types.selfOf(symbol{u, facts.DefID(e.N)})
		if e.Flags&facts.Late == 0 || !self.is(object) {
			return self
		}
		return &value{kind: variable, generic: true, result: self}
	case facts.Super:
		if bases := r.types.bases(symbol{u, facts.DefID(e.N)}); len(bases) > 0 {
			return bases[0]
		}
	case facts.Lambda, facts.FuncType:
		return r.lambda(u, e)
	case facts.FirstOf:
		return r.firstOf(u, u.Operands(e))
	case facts.Inferred:
		return r.agreed(u, u.Operands(e))
	case facts.Widest:
		return r.widest(u, r.evalAll(u, u.Operands(e)))
	case facts.Tuple:
		return compound(tuple, r.evalAll(u, u.Operands(e)))
	case facts.Union:
		return join(r.evalAll(u, u.Operands(e))...)
	case facts.Both:
		if parts := slices.DeleteFunc(r.evalAll(u, u.Operands(e)), func(v *value) bool { return v == nil }); len(parts) > 1 {
			return compound(both, parts)
		} else if len(parts) == 1 {
			return parts[0]
		}
	case facts.Item:
		return r.item(u, r.eval(u, e.X), int(e.N))
	case facts.Narrow:
		return r.types.narrow(r.eval(u, e.X), r.typeOf(u, e.Y), e.Flags&facts.Negated != 0)
	case facts.TypeParam:
		return &value{kind: variable, level: 1, generic: true, symbol: symbol{u, facts.NoDef}, expr: id}
	case facts.Expected:
		return r.results.expected(u, e.X, int(e.N))
	case facts.ParamOf:
		return r.results.paramOf(u, e)
	case facts.Named, facts.Text, facts.Joined, facts.Choice, facts.Listing:
		return r.eval(u, e.X)
	case facts.Nil:
		return nullValue
	case facts.Root:
		if u.lang.Space == nil {
			return &value{kind: module, symbol: symbol{u, facts.NoDef}}
		}
		return &value{kind: module}
	}
	return nil
}

func (r evaluator) lambda(u *unit, e *facts.Expr) *value {
	v, args := &value{kind: lambda, symbol: symbol{u, facts.NoDef}}, r.typesOf(u, u.Operands(e))
	switch {
	case e.Op == facts.Lambda:
		if v.expr = e.Y; e.Flags&facts.Inexact != 0 {
			v.name = anyArity
		}
	case e.Y != 0:
		v.name, args = withReceiver, append(args, r.typeOf(u, e.Y))
	}
	return v.with(args, r.typeOf(u, e.X))
}

// firstOf returns the first value that is known in full, or else in part.
func (r evaluator) firstOf(u *unit, ids []facts.ExprID) (partial *value) {
	for _, id := range ids {
		v := r.eval(u, id)
		if v != nil && v.kind != outside && v.kind != null && (!v.builtinGeneric() || len(v.args) > 0 && !v.args[0].isUnbound()) && !v.isUnbound() {
			return v
		}
		if partial == nil || partial.kind != object && v.is(object) {
			partial = v
		}
	}
	return partial
}

// agreed returns the value that all of some expressions have, leaving aside those that have none.
// One from outside the repository is dropped: it would make a guess that a call is external.
func (r evaluator) agreed(u *unit, ids []facts.ExprID) (agreed *value) {
	for _, id := range ids {
		switch v := r.types.concrete(r.eval(u, id)); {
		case v.is(null):
		case !mentionsOurs(v) || v.is(lambda) || agreed != nil && !agreed.equal(v):
			return nil
		default:
			agreed = v
		}
	}
	return agreed
}

// widest returns the type of arithmetic on some operands. Text absorbs anything.
func (r evaluator) widest(u *unit, operands []*value) (result *value) {
	converts := func(v *value) string {
		if !v.is(object) || !v.builtin {
			return ""
		}
		return u.lang.Converts[v.def().Name]
	}
	for i, v := range operands {
		switch {
		case isFinal(v) && converts(v) == "":
			return v
		case i == 0:
			result = v
		case converts(v) == "" || converts(result) == "":
			result = nil
		case rules.Listed(converts(result), v.def().Name):
			result = v
		}
	}
	return result
}

// local returns a local's value: that of its declared type, or else of what was assigned.
func (r evaluator) local(u *unit, e *facts.Expr) *value {
	if e.X == 0 {
		return r.eval(u, e.Y)
	}
	declared := r.typeOf(u, e.X)
	if e.Flags&facts.Refined != 0 || declared.is(union) {
		// What was assigned says more, unless it says less: a bare container, or nothing.
		if v := r.eval(u, e.Y); declared != nil && v.is(object) && !v.builtin && !sameType(v, declared) {
			return v
		}
	}
	return declared
}

// item returns one of the values that "a, b = v" takes from v.
func (r evaluator) item(u *unit, v *value, n int) *value {
	switch v = r.types.concrete(v); {
	case v.is(tuple):
		if n < 0 {
			n += len(v.args)
		}
		if n >= 0 && n < len(v.args) {
			return v.args[n]
		}
		return nil
	case v.is(union):
		return join(mapValues(v.args, func(v *value) *value { return r.item(u, v, n) })...)
	case v.is(outside) && len(v.args) == 0:
		return opaque
	case u.lang.MultipleResults && n == 0:
		return v
	case u.lang.MultipleResults:
		return nil
	}
	if v.isOurs() { // Rust's tuple structs have fields named 0 and 1
		if field := r.members.find(u, v, strconv.Itoa(n), wantValue); len(field.found) > 0 {
			return r.valueOf(field)
		}
	}
	return r.valueOf(r.members.find(u, v, "$index", wantValue))
}

// apply gives a generic its type arguments, or indexes a value where the syntax is the same,
// as Python's "list[User]" and "users[0]" are.
func (r evaluator) apply(u *unit, e *facts.Expr) *value {
	v := r.eval(u, e.X)
	if op := u.Exprs[e.X].Op; op == facts.Name || op == facts.Member || op == facts.Builtin {
		m := r.denote(u, e.X)
		if op == facts.Builtin {
			m = r.names.builtin(u.lang, u.Names[u.Exprs[e.X].Name], wantType)
		}
		if m != nil && len(m.found) > 0 && m.found[0].def().Kind == facts.TypeAlias && m.found[0].def().Type != 0 {
			alias, args := m.found[0].symbol, r.typesOf(u, u.Operands(e))
			if v == nil { // an alias of the prelude for its own parameter, which is not yet bound
				v = r.defValue(alias)
			}
			return withoutUnbound(r.types.bindAll(nil, alias, args).apply(v))
		}
	}
	switch {
	case v == nil:
		return nil
	case v.kind == function:
		return v
	case v.kind == object && v.level > 0 || (v.kind == outside || v.kind == standard) && v.name != "" && isTypePlace(u, e):
		generic := *v
		if v.kind == standard {
			generic.kind = outside
		}
		return generic.with(r.typesOf(u, u.Operands(e)), nil)
	}
	return r.valueOf(r.members.find(u, v, "$index", wantValue))
}

func isTypePlace(u *unit, e *facts.Expr) bool {
	x := &u.Exprs[e.X]
	return x.Flags&facts.AsType != 0 || x.Op == facts.Builtin
}

// withoutUnbound drops the parameters of the prelude that got no argument.
func withoutUnbound(v *value) *value {
	switch {
	case v.isUnbound():
		return nil
	case v.is(union):
		return join(slices.DeleteFunc(slices.Clone(v.args), (*value).isUnbound)...)
	}
	return v
}

// valueOf returns the value of what a name means.
func (r evaluator) valueOf(m *meaning) *value {
	switch {
	case len(m.found) == 0 || m.made:
		return m.val
	case m.reason == ReasonSeveral:
		values := make([]*value, min(len(m.found), maxCandidates))
		for i := range values {
			values[i] = r.valueOf(&meaning{found: m.found[i : i+1], bound: m.bound})
		}
		return join(values...)
	case m.reason != ReasonNone:
		return nil
	}
	c := m.found[0]
	if d := c.def(); isFunction(d) && !m.getter || d.Is(facts.Variant) && len(d.Params) > 0 {
		return &value{kind: function, meaning: m}
	}
	return withoutUnbound(c.env.apply(r.defValue(c.symbol)))
}

// defValue returns a definition's value; that of a function is its result.
func (r evaluator) defValue(s symbol) *value {
	if s.defSlots == nil {
		s.defSlots = make([]int32, len(s.Defs))
	}
	return remember(&r.memo, &s.defSlots[s.id], func() *value {
		switch d := s.def(); {
		case d.Is(facts.Namespace):
			space, _ := s.spaceAt(d.Members)
			return &value{kind: module, name: space}
		case d.Kind == facts.Module && !d.IsType():
			return &value{kind: module, symbol: s}
		case d.Kind == facts.TypeAlias && d.Type != 0:
			return r.eval(s.unit, d.Type)
		case d.IsType():
			return &value{level: 1, symbol: r.types.parts(s)[0]}
		case d.Type != 0:
			return r.typeOf(s.unit, d.Type)
		case d.Is(facts.Variant):
			if owner, ok := s.container(); ok { // a syntax error may have lost the enum
				return r.types.selfOf(owner)
			}
			return nil
		default:
			r.touch(s.unit, valuePrefix+surfaceName(d))
			v := r.eval(s.unit, d.Init)
			if v == nil && s.builtin && len(d.TypeParams) == 0 {
				return opaque
			}
			return v
		}
	})
}
