package resolve

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
)

// anyArity is the name of a lambda whose number of parameters is not known.
const anyArity = "*"

// withReceiver is the name of a lambda whose last argument is its receiver.
const withReceiver = "this"

// callResult returns the value of a call.
func (r *Resolver) callResult(u *unit, id facts.ExprID) *value {
	e := &u.Exprs[id]
	c := r.invocation(u, id)
	if c.result == nil || !c.result.generic {
		return c.result
	}
	return withoutUnbound(r.infer(siteOf(u, e), c, int(e.Len)).apply(c.result))
}

// An invocation is the signature that a call goes by.
type invocation struct {
	candidate        // the function, if a declared one is called
	fn        *value // or else the lambda
	bound     bool
	result    *value // before the arguments have decided its variables
}

func (r *Resolver) invocation(u *unit, id facts.ExprID) (c invocation) {
	e := &u.Exprs[id]
	at, m := siteOf(u, e), r.call(u, id)
	if len(m.found) > 0 && (m.getter || m.found[0].def().Is(facts.Accessor)) {
		return invocation{result: r.valueOf(m)}
	}
	if len(m.found) == 0 || m.reason != ReasonNone || !isFunction(m.found[0].def()) && !m.found[0].def().Is(facts.Variant) {
		v := r.concreteCallee(u, e, m)
		switch {
		case v == nil:
			return c
		case v.kind == outside || v.kind == standard:
			c.result = opaque
			if name := v.name; e.Op == facts.New || isCapitalised(name) && !u.lang.Conversions {
				c.result = (&value{kind: outside, name: name}).with(v.args, nil)
			}
			return c
		case (v.kind == object || v.kind == variable) && (v.level > 0 || e.Op == facts.New):
			return r.construction(at, v.shift(-1), m)
		case v.kind == object:
			if m = r.member(u, v, "$call", wantCall); len(m.found) > 0 && m.hit() && isFunction(m.found[0].def()) {
				break
			}
			fallthrough
		case v.kind != function:
			if c.fn = r.asFunction(u, v); c.fn != nil {
				c.result = r.resultOf(c.fn)
			}
			return c
		default:
			m = v.meaning
		}
		if m = r.overload(at, m); len(m.found) == 0 {
			return c
		}
	}
	c.candidate, c.bound = *cmp.Or(m.signature, &m.found[0]), m.bound
	if e.Op == facts.New && !c.def().Is(facts.Constructor) && c.def().Members != 0 {
		c.result = &value{symbol: c.symbol} // a function used as a class
	} else {
		c.result = r.defValue(c.symbol)
	}
	if x := &u.Exprs[e.X]; x.Op == facts.Apply {
		c.env = r.bindAll(c.env, c.symbol, r.typesOf(u, u.Operands(x)))
	}
	return c
}

// concreteCallee returns the value that a call calls, when that is no declared function.
func (r *Resolver) concreteCallee(u *unit, e *facts.Expr, m *meaning) *value {
	if m.reason == ReasonSeveral && len(m.found) > 0 && isFunction(m.found[0].def()) {
		// Twins and overloads nearly always agree on their result.
		return &value{kind: function, meaning: &meaning{found: m.found[:1], bound: m.bound}}
	}
	v := r.eval(u, e.X)
	if v.is(module) {
		v = r.valueOf(r.whole(&meaning{val: v}, wantCall))
	}
	if v.is(union) {
		return v.args[0]
	}
	if v.is(variable) && v.level == 0 {
		return r.concrete(v)
	}
	return v
}

// construction returns the invocation of a type, of which made is an object.
func (r *Resolver) construction(at site, made *value, m *meaning) invocation {
	c := invocation{result: made, bound: true}
	if !made.is(object) || at.lang.Conversions {
		return c
	}
	switch {
	case m.constructor != nil:
		c.candidate = *cmp.Or(m.signature, m.constructor)
	case len(made.def().Params) > 0:
		c.symbol = made.symbol
	default:
		if constructor := r.constructor(at, made); constructor != nil && constructor.reason == ReasonNone {
			c.candidate = *cmp.Or(constructor.signature, &constructor.found[0])
		}
	}
	if c.env = r.typeEnv(made, c.env); len(made.args) == 0 && c.unit != nil {
		c.result = r.selfOf(made.symbol)
	}
	return c
}

// paramTypes returns, for each of a call's arguments, the type of its parameter.
func (r *Resolver) paramTypes(at site, c invocation) []*value {
	types := make([]*value, len(at.args))
	if c.unit == nil {
		if c.fn != nil {
			copy(types, c.fn.args)
		}
		return types
	}
	params, _, _ := at.assign(c.def(), c.bound)
	for i, p := range params {
		if p >= 0 {
			types[i] = r.typeOf(c.unit, c.def().Params[p].Type)
		}
	}
	return types
}

// infer binds a signature's variables from a call's arguments. A lambda's
// parameters come from this very inference, so only those before an index count.
func (r *Resolver) infer(at site, c invocation, before int) *env {
	e := c.env
	for i, pattern := range r.paramTypes(at, c) {
		if pattern != nil && pattern.generic && (i < before || !at.needsContext(i)) {
			e = r.unify(e, pattern, r.eval(at.unit, at.args[i]), 0)
		}
	}
	return e
}

// needsContext reports whether an argument's value may depend on its parameter's type.
func (at site) needsContext(i int) bool {
	e := &at.Exprs[at.args[i]]
	if e.Op == facts.Named {
		e = &at.Exprs[e.X]
	}
	return e.Op == facts.Lambda || e.Op == facts.Call && e.Y != 0 || e.Op == facts.Expected || e.Op == facts.Member && at.Exprs[e.X].Op == facts.TypeOf
}

// expected returns a value like the one that a call expects as an argument.
func (r *Resolver) expected(u *unit, call facts.ExprID, n int) *value {
	at, c := siteOf(u, &u.Exprs[call]), r.invocation(u, call)
	if n < 0 || n >= len(at.args) {
		return nil
	}
	t := r.paramTypes(at, c)[n]
	if t == nil || !t.generic {
		return t
	}
	e := r.infer(at, c, n)
	if like := u.Exprs[call].Y; like != 0 && c.result != nil && c.result.generic {
		e = r.unifyWithContext(e, c.result, r.eval(u, like))
	}
	return e.apply(t)
}

// unifyWithContext binds a result's variables from what is expected of it.
func (r *Resolver) unifyWithContext(e *env, result, expected *value) *env {
	if expected.is(lambda) && result.is(object) {
		result = r.asFunction(result.unit, result)
	} else if seen := r.as(result, expected); seen != nil {
		result = seen
	}
	return r.unify(e, result, expected, 0)
}

// paramOf returns a parameter of a function: of the one expected of a lambda,
// or of the constructor that a pattern takes apart.
func (r *Resolver) paramOf(u *unit, e *facts.Expr) *value {
	v, n := r.eval(u, e.X), int(e.N)
	var s symbol
	if v.is(function) {
		s = v.meaning.found[0].symbol
	} else if v.is(object) && v.level > 0 {
		s = v.symbol
	}
	if name := u.Names[e.Name]; name != "" && s.unit != nil {
		if n = slices.IndexFunc(s.def().Params, func(p facts.Param) bool { return p.Name == name }); n < 0 && v.is(object) {
			return r.valueOf(r.member(u, cmp.Or(r.as(r.eval(u, e.Y), v), v.shift(-1)), name, wantValue))
		}
	}
	fn := r.asFunction(u, v)
	if fn != nil && fn.name == withReceiver {
		if n == len(fn.args)-1 {
			return nil
		} else if n < 0 {
			n = len(fn.args) - 1
		}
	}
	if fn == nil || n < 0 || n >= len(fn.args) {
		if v.is(outside) && len(v.args) == 0 && e.Y != 0 {
			return opaque
		}
		return nil
	}
	if param := fn.args[n]; e.Y != 0 && param != nil && param.generic {
		return withoutUnbound(r.unify(nil, fn.result, r.eval(u, e.Y), 0).apply(param))
	}
	return fn.args[n]
}

// asFunction returns a value as a lambda, if it can be called.
func (r *Resolver) asFunction(from *unit, v *value) *value {
	for range maxWrappers {
		switch v = r.concrete(v); {
		case v == nil || v.kind == lambda:
			return v
		case v.kind == union || v.kind == both:
			for _, part := range v.args {
				if fn := r.asFunction(from, part); fn != nil {
					return fn
				}
			}
			return nil
		case v.kind == function:
			c := v.meaning.found[0]
			return c.env.apply(r.lambdaOf(c.symbol, v.meaning.bound, r.defValue(c.symbol)))
		case v.kind != object:
			return nil
		case v.level > 0:
			return r.lambdaOf(v.symbol, true, r.selfOf(v.symbol))
		}
		next := r.valueOf(r.member(from, v, "$call", wantCall))
		if next == nil {
			next = r.impliedFunction(from, v)
		}
		v = next
	}
	return nil
}

// impliedFunction returns the function that an object's type is: its underlying
// function type, or its one abstract method.
func (r *Resolver) impliedFunction(from *unit, v *value) *value {
	for _, ancestor := range r.ancestors(v) {
		if ancestor.is(lambda) {
			return r.typeEnv(v, nil).apply(ancestor)
		}
		if ancestor.is(object) && from.lang.SingleMethodLambdas && ancestor.def().Kind == facts.Interface {
			if methods := r.instantiate(from, r.abstractMethods(ancestor.symbol), v, v, ancestor); len(methods) == 1 {
				return &value{kind: function, meaning: &meaning{found: methods, bound: true}}
			}
		}
	}
	return nil
}

// abstractMethods lists the methods that a type itself declares and leaves to subtypes.
func (r *Resolver) abstractMethods(t symbol) []symbol {
	return ask(&r.memo, question{topic: askAbstract, unit: t.unit, id: int32(t.id)}, func() (methods []symbol) {
		d := r.read(t)
		r.touch(t.unit, membersPrefix+surfaceName(d))
		for id := t.id + 1; int(id) < len(t.Defs) && t.Defs[id].Container >= t.id; id++ {
			if m := (symbol{t.unit, id}); m.def().Scope == d.Members && m.def().Is(facts.Abstract) && m.def().Kind == facts.Method {
				r.read(m)
				methods = append(methods, m)
			}
		}
		return methods
	})
}

func (r *Resolver) lambdaOf(s symbol, bound bool, result *value) *value {
	params := s.def().Params
	if bound && len(params) > 0 && params[0].Flags&facts.Receiver != 0 {
		params = params[1:]
	}
	args := make([]*value, len(params))
	for i, p := range params {
		args[i] = r.typeOf(s.unit, p.Type)
	}
	return (&value{kind: lambda, symbol: symbol{s.unit, facts.NoDef}}).with(args, result)
}

// resultOf returns what a lambda returns.
func (r *Resolver) resultOf(fn *value) *value {
	if fn == nil {
		return nil
	}
	if fn.result != nil {
		return fn.result
	}
	return r.eval(fn.unit, fn.expr)
}
