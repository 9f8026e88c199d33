package resolve

import (
	"slices"

	"example.com/graph/extract/facts"
)

// A site is one call.
type site struct {
	*unit
	args    []facts.ExprID
	inexact bool
	call    *facts.Expr
}

func siteOf(u *unit, e *facts.Expr) site {
	return site{u, u.Operands(e), e.Flags&facts.Inexact != 0, e}
}

// name returns what a call calls, without its type arguments.
func (at site) name() *facts.Expr { return &at.Exprs[callee(at.unit, at.call)] }

// A pairing matches a call's arguments with a function's parameters, from left to right.
type pairing struct {
	at     site
	params []facts.Param
	given  []bool // for each parameter
	next   int    // the parameter that the next argument with no name is for
	// open means that the call may have arguments that it does not show, as f(*args) does.
	open     bool
	rejected bool
	madeHash bool // the named arguments have been passed, as one
}

// assign gives, for each argument, the index of its parameter or -1. It reports
// whether the parameters accept the arguments, and whether they do so without
// a default or a variadic parameter.
func (at site) assign(d *facts.Def, bound bool) (params []int, fits, plain bool) {
	p := pairing{at: at, params: d.Params, given: make([]bool, len(d.Params)), open: at.inexact}
	if at.suppliesReceiver(d, bound) {
		p.given[0], p.next = true, 1
	}
	params = make([]int, len(at.args))
	for i, id := range at.args {
		if i == 0 && !bound && d.Kind == facts.Method && at.lang.AttachesLocally && at.name().Op == facts.Member {
			params[i] = -1 // the receiver, in Go's "T.Close(t)"
			continue
		}
		if at.lang.KeywordsMakeHash {
			p.leaveForRequired(at.args[i:])
		}
		if params[i] = p.place(&at.Exprs[id]); params[i] >= 0 {
			p.given[params[i]] = true
		}
	}
	fits, plain = !p.rejected, true
	for i, param := range d.Params {
		optional := param.Flags&(facts.Default|facts.Variadic|facts.Keywords) != 0
		fits = fits && (p.given[i] || optional || p.open)
		plain = plain && param.Flags&facts.Variadic == 0 && p.given[i]
	}
	return params, fits, plain
}

// suppliesReceiver reports whether a call passes the first parameter without writing it, as
// Python's "a.f()" passes self and "A.make()" passes a class method's cls.
func (at site) suppliesReceiver(d *facts.Def, bound bool) bool {
	if len(d.Params) == 0 || d.Params[0].Flags&facts.Receiver == 0 {
		return false
	}
	if d.For != 0 && d.Is(facts.Static) && at.name().Op == facts.Name {
		return false // a C# extension method, called as the static method that it is
	}
	// Zig takes both "a.f()" and "A.f(a)", and only the count tells which this is.
	return bound || d.Is(facts.EitherSide) && len(at.args) < len(d.Params) || d.Is(facts.Static|facts.Constructor) && d.For == 0
}

// leaveForRequired passes over optional parameters while the required ones after them need all
// the arguments that are left, as count does in Ruby's "def list(*names, count)".
func (p *pairing) leaveForRequired(args []facts.ExprID) {
	isRequired := func(param facts.Param) bool { return param.Flags == 0 && param.Type == 0 }
	for p.next < len(p.params) && p.has(p.next, facts.Default|facts.Variadic) && slices.ContainsFunc(p.params[p.next:], isRequired) {
		spare := 0
		for _, id := range args {
			e := &p.at.Exprs[id]
			spare += prefer(e.Op != facts.Splat && e.Op != facts.Named && (e.Op != facts.Lambda || e.Flags&facts.Late == 0))
		}
		for _, param := range p.params[p.next:] {
			spare -= prefer(isRequired(param))
		}
		if spare > 0 {
			return
		}
		p.next++
	}
}

// place returns the parameter that an argument is for, or -1.
func (p *pairing) place(arg *facts.Expr) int {
	switch {
	case arg.Op == facts.Splat && arg.Name != 0 && p.at.lang.KeywordsMakeHash:
		return p.byKeyword(p.at.Names[arg.Name])
	case arg.Op == facts.Splat:
		p.open, p.next = true, len(p.params)
		return -1
	case arg.Op == facts.Named:
		return p.byName(p.at.Names[arg.Name])
	case arg.Op == facts.Lambda && arg.Flags&facts.Late != 0:
		last := p.forTrailingLambda()
		if p.at.lang.Reopens && (last < 0 || p.params[last].Type == 0) {
			return -1 // any Ruby method takes a block: "each { }" passes no argument
		} else if last >= 0 {
			return last
		}
	}
	return p.byPosition()
}

// byKeyword places one of the pairs in Ruby's "f(a: 1, b: 2)", which are one hash to a method with no keywords.
func (p *pairing) byKeyword(name string) int {
	needsMore := p.next < len(p.params) && p.params[p.next].Flags == 0
	switch {
	case p.madeHash:
		return -1
	case needsMore || !slices.ContainsFunc(p.params, func(param facts.Param) bool { return param.Flags&(facts.NamedOnly|facts.Keywords) != 0 }):
		p.madeHash = true
		return p.byPosition()
	}
	return p.byName(name)
}

func (p *pairing) has(i int, flags facts.ParamFlags) bool { return p.params[i].Flags&flags != 0 }

func (p *pairing) byName(name string) int {
	i := slices.IndexFunc(p.params, func(param facts.Param) bool { return param.Name == name && param.Flags&facts.Keywords == 0 })
	if i < 0 {
		absorbed := slices.ContainsFunc(p.params, func(param facts.Param) bool { return param.Flags&facts.Keywords != 0 })
		p.rejected = p.rejected || !absorbed
	} else if p.has(i, facts.Labelled) || i == p.next {
		// Arguments with no name may follow, as in Swift's "f(items: a, b)" for a variadic items.
		p.next = i + prefer(!p.has(i, facts.Variadic) || !p.has(i, facts.Labelled))
	}
	return i
}

// forTrailingLambda returns the last free parameter, past any with defaults, as Kotlin's
// "retry(3) { }" needs. Swift gives it to the first one that must be given.
func (p *pairing) forTrailingLambda() int {
	last := len(p.params) - 1
	for last >= 0 && p.given[last] {
		last--
	}
	hasLabels := slices.ContainsFunc(p.params, func(param facts.Param) bool { return param.Flags&facts.Labelled != 0 })
	for i := last; hasLabels && i >= p.next; i-- {
		if !p.given[i] && !p.has(i, facts.Default|facts.Variadic) {
			last = i
		}
	}
	return last
}

func (p *pairing) byPosition() int {
	// Swift passes over a labelled parameter that has a default: "f(a: Int = 0, _ b: Int)" takes "f(1)".
	for p.next < len(p.params) && p.has(p.next, facts.Labelled) && !p.given[p.next] && p.has(p.next, facts.Default) {
		p.next++
	}
	i := p.next
	if i >= len(p.params) || p.has(i, facts.NamedOnly|facts.Keywords) || p.has(i, facts.Labelled) && !p.given[i] {
		p.rejected = p.rejected || !p.open
		return -1
	}
	if !p.has(i, facts.Variadic) {
		p.next++
	}
	return i
}
