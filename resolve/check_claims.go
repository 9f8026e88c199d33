package resolve

import (
	"fmt"
	"slices"

	"example.com/graph/extract/facts"
)

// claimCheck holds the claims in a file's facts to the declarations that they are about.
type claimCheck struct{ *inspection }

func (r claimCheck) check(i int) {
	c, at := &r.u.Claims[i], Site{AtClaim, i}
	switch c.Kind {
	case facts.Fits:
		if !r.u.sharesNull(c.X, c.Y) {
			typeCheck(r).check(at, c.X, r.declared.of(r.u, c.Y, 0))
		}
	case facts.Yields:
		r.checkYields(at, c)
	case facts.Returns:
		if s := (symbol{r.u, facts.DefID(r.u.Exprs[c.X].N)}); r.u.Exprs[c.X].Op == facts.DefRef {
			r.compareCounts(at, s, r.resultCount(s), int(c.N), "%s is declared, and %d returned")
		}
	case facts.Fills, facts.Sets:
		r.checkLiteral(at, c)
	case facts.Covers:
		r.checkCovers(at, c)
	case facts.Discards:
		if s, ok := r.pending(c.X); ok {
			r.report(r.rejects().Awaiting, Diagnostic{Code: NotAwaited, Site: at, Subject: s.def().Name, Doubt: "the call only does nothing"}, s)
		}
	}
}

func (r claimCheck) checkYields(at Site, c *facts.Claim) {
	m := r.callees.of(r.u, c.X)
	s, ok := m.sole()
	if ok && isFunction(s.def()) && m.signature == nil && !s.def().Is(facts.Wrapped|facts.Async) && s.Flags&facts.Textual == 0 &&
		r.declared.hasReceiver(r.u, &r.u.Exprs[callee(r.u, &r.u.Exprs[c.X])], 0) {
		r.compareCounts(at, s, r.resultCount(s), int(c.N), "%s is returned, and %d taken")
	}
}

func (r claimCheck) compareCounts(at Site, s symbol, has, claimed int, format string) {
	if has >= 0 && has != claimed {
		detail := fmt.Sprintf(format, pick(has == 1, "1 value", fmt.Sprintf("a list of %d values", has)), claimed)
		r.report(r.rejects().Results, Diagnostic{Code: ResultCount, Site: at, Subject: s.def().Name, Detail: detail}, s)
	}
}

// resultCount returns how many values a function returns, or -1 if that is not known.
func (r claimCheck) resultCount(s symbol) int {
	d := s.def()
	count := func(id facts.ExprID) int {
		e := &s.Exprs[id]
		if e.Op != facts.Tuple || slices.ContainsFunc(s.Operands(e), func(part facts.ExprID) bool { return s.Exprs[part].Op == facts.Splat }) {
			return -1
		}
		return int(e.Len)
	}
	switch {
	case s.incomplete() == ReasonUnread:
		return -1
	case count(d.Type) >= 0:
		return count(d.Type)
	case s.lang.MultipleResults:
		return prefer(d.Type != 0)
	case d.Type != 0 || d.Kind == facts.Method: // a subclass may return something else
		return -1
	}
	r.touch(s.unit, valuePrefix+surfaceName(d))
	if e := &s.Exprs[d.Init]; e.Op == facts.Union {
		returns := s.Operands(e)
		return pick(slices.ContainsFunc(returns, func(id facts.ExprID) bool { return count(id) != count(returns[0]) }), -1, count(returns[0]))
	}
	return count(d.Init)
}

// listed returns the names that a claim lists.
func (r claimCheck) listed(c *facts.Claim) (names []string) {
	for _, id := range r.u.Operands(&r.u.Exprs[c.Y]) {
		names = append(names, r.u.Names[r.u.Exprs[id].Name])
	}
	return names
}

func (r claimCheck) checkCovers(at Site, c *facts.Claim) {
	enum := r.types.concrete(r.exprs.eval(r.u, c.X))
	if !enum.isOurs() || enum.def().Kind != facts.Enum || enum.incomplete() == ReasonUnread {
		return
	}
	variants := slices.DeleteFunc(slices.Clone(r.types.fields(enum.symbol)), func(s symbol) bool { return !s.def().Is(facts.Variant) })
	handled := r.listed(c)
	for _, name := range handled {
		if !slices.ContainsFunc(variants, func(s symbol) bool { return s.def().Name == name }) {
			return // it binds a name, which takes the rest
		}
	}
	for _, s := range variants {
		if d := s.def(); !slices.Contains(handled, d.Name) && !d.Is(facts.Conditional|facts.Omissible) && d.Name != "_" && !s.mayBeEmpty() {
			r.report(r.rejects().Variants, Diagnostic{Code: MissingVariant, Site: at, Subject: d.Name, Detail: typeName(enum)}, s)
		}
	}
}

// mayBeEmpty reports whether a variant holds a type parameter. Given Swift's Never, it has no values to match.
func (s symbol) mayBeEmpty() bool {
	return slices.ContainsFunc(s.def().Params, func(p facts.Param) bool { return s.Exprs[p.Type].Op == facts.TypeParam })
}
