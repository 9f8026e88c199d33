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

// paramOf returns a parameter of a function: of the one expected of a lambda,
// or of the constructor that a pattern takes apart.
func (r resultFinder) paramOf(u *unit, e *facts.Expr) *value {
	v, n := r.exprs.eval(u, e.X), int(e.N)
	var s symbol
	if v.is(function) {
		s = v.meaning.found[0].symbol
	} else if v.is(object) && v.level > 0 {
		s = v.symbol
	}
	if name := u.Names[e.Name]; name != "" && s.unit != nil {
		if n = slices.IndexFunc(s.def().Params, func(p facts.Param) bool { return p.Name == name }); n < 0 && v.is(object) {
			return r.exprs.valueOf(r.members.find(u, cmp.Or(r.types.as(r.exprs.eval(u, e.Y), v), v.shift(-1)), name, wantValue))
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
		return withoutUnbound(r.types.unify(nil, fn.result, r.exprs.eval(u, e.Y), 0).apply(param))
	}
	return fn.args[n]
}

// asFunction returns a value as a lambda, if it can be called.
func (r resultFinder) asFunction(from *unit, v *value) *value {
	for range maxWrappers {
		switch v = r.types.concrete(v); {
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
			return c.env.apply(r.lambdaOf(c.symbol, v.meaning.bound, r.exprs.defValue(c.symbol)))
		case v.kind != object:
			return nil
		case v.level > 0:
			return r.lambdaOf(v.symbol, true, r.types.selfOf(v.symbol))
		case v.builtin && v.def().Name == functionType && len(v.args) == 1: // an extension that calls it would ask this again
			v = v.args[0]
			continue
		}
		next := r.exprs.valueOf(r.members.find(from, v, "$call", wantCall))
		if next == nil || from.lang.SingleMethodLambdas && v.isOurs() && v.def().Kind == facts.Interface && len(r.types.abstractMethods(v.symbol)) == 1 {
			next = r.impliedFunction(from, v)
		}
		v = next
	}
	return nil
}

// impliedFunction returns the function that an object's type is: its underlying
// function type, or its one abstract method.
func (r resultFinder) impliedFunction(from *unit, v *value) *value {
	ancestors := r.types.ancestors(v)
	for i, ancestor := range ancestors {
		if ancestor.is(lambda) {
			return r.types.env(v, nil).apply(ancestor)
		}
		if ancestor.is(object) && from.lang.SingleMethodLambdas && ancestor.def().Kind == facts.Interface {
			methods := r.members.instantiate(from, r.types.abstractMethods(ancestor.symbol), v, v, ancestor)
			if len(methods) == 1 && !r.givesBody(ancestors[:i], methods[0].symbol) {
				return &value{kind: function, meaning: &meaning{found: methods, bound: true}}
			}
		}
	}
	return nil
}

// givesBody reports whether one of some interfaces has a default method for an abstract one.
func (r resultFinder) givesBody(interfaces []*value, abstract symbol) bool {
	return slices.ContainsFunc(interfaces, func(t *value) bool {
		return slices.ContainsFunc(r.members.declared(abstract.lang, t, abstract.def().Name), func(s symbol) bool {
			return s.def().Is(facts.Override) && !s.def().Is(facts.Abstract) && len(s.def().Params) == len(abstract.def().Params)
		})
	})
}

func (r resultFinder) lambdaOf(s symbol, bound bool, result *value) *value {
	params := s.def().Params
	if bound && len(params) > 0 && params[0].Flags&facts.Receiver != 0 {
		params = params[1:]
	}
	args := make([]*value, len(params))
	for i, p := range params {
		args[i] = r.exprs.typeOf(s.unit, p.Type)
	}
	return (&value{kind: lambda, symbol: symbol{s.unit, facts.NoDef}}).with(args, result)
}

// ofLambda returns what a lambda returns.
func (r resultFinder) ofLambda(fn *value) *value {
	if fn == nil {
		return nil
	}
	if fn.result != nil {
		return fn.result
	}
	return r.exprs.eval(fn.unit, fn.expr)
}
