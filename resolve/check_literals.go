package resolve

import (
	"fmt"
	"slices"
	"sort"

	"example.com/graph/extract/facts"
)

// checkLiteral holds a struct or object literal to its type's fields.
func (r claimCheck) checkLiteral(at Site, c *facts.Claim) {
	t := r.literalType(c.X)
	if t.unit == nil || t.builtin || t.incomplete() == ReasonUnread || t.lang.Family != r.u.lang.Family {
		return
	}
	switch d := t.def(); {
	case d.Is(facts.Variant):
		r.checkVariant(at, c, t)
	case c.Y == 0:
		if count := len(r.types.fields(t)); d.Kind == facts.Struct && count != int(c.N) {
			detail := fmt.Sprintf("the literal has %d values by position, and must have %d", c.N, count)
			r.report(r.rejects().Fields, Diagnostic{Code: ResultCount, Site: at, Subject: d.Name, Detail: detail}, append(slices.Clone(r.types.fields(t)), t)...)
		}
	case d.Kind == facts.Struct:
		r.checkFields(at, c, t, pick(d.Is(facts.Omissible), nil, r.types.fields(t)))
	case r.u.lang.ErasesTypes && d.Kind != facts.Class && d.Kind != facts.Enum:
		r.checkFields(at, c, t, promiseCheck(r).required(t, nil))
	}
}

// literalType returns the type, or the variant, that a literal like a value is of.
func (r claimCheck) literalType(like facts.ExprID) symbol {
	e := &r.u.Exprs[like]
	if e.Op == facts.Instance && r.u.Exprs[e.X].Op == facts.Member {
		if s, ok := r.exprs.denote(r.u, e.X).sole(); ok && s.def().Is(facts.Variant) {
			return s
		}
	}
	var v *value
	switch {
	case e.Op == facts.Expected:
		v = r.parameterType(e)
	case r.u.lang.ErasesTypes:
		v = r.declared.of(r.u, like, 0).value
	default: // a literal names its type, or is an element of one that does
		v = r.types.concrete(r.exprs.eval(r.u, like))
	}
	if !v.is(object) {
		return symbol{}
	}
	return v.symbol
}

// parameterType returns the stated type of the parameter that an argument is for.
func (r claimCheck) parameterType(argument *facts.Expr) *value {
	call, m := &r.u.Exprs[argument.X], r.callees.of(r.u, argument.X)
	s, ok := m.sole()
	if m.constructor != nil {
		s = m.constructor.symbol
	}
	at := siteOf(r.u, call)
	if !ok || m.signature != nil || !isFunction(s.def()) || !at.checks(candidate{symbol: s}) || s.def().Is(facts.Prototype) && s.def().Overload > 0 ||
		!r.declared.hasReceiver(r.u, &r.u.Exprs[callee(r.u, call)], 0) {
		return nil
	}
	params, _, _ := at.assign(s.def(), m.bound)
	if n := int(argument.N); n >= 0 && n < len(params) && params[n] >= 0 {
		return r.declared.named(s.unit, s.def().Params[params[n]].Type)
	}
	return nil
}

func (r claimCheck) checkFields(at Site, c *facts.Claim, t symbol, required []symbol) {
	given, self := r.listed(c), &value{symbol: t}
	for _, name := range given {
		if !nameCheck(r).hasNamesake(self, name) && (t.def().Kind == facts.Struct && !r.mayBePromoted(self, name) || r.mayHave(self, name) == "" && len(r.types.abstractMembers(t)) > 0) {
			r.report(r.rejects().Fields, Diagnostic{Code: NoSuchMember, Site: r.siteOfKey(at, c, name), Subject: name, Detail: t.def().Name}, t)
		}
	}
	for _, field := range required {
		if d := field.def(); c.Kind == facts.Fills && !slices.Contains(given, d.Name) && !d.Is(facts.Conditional|facts.Omissible) {
			r.report(r.rejects().Fields, Diagnostic{Code: MissingField, Site: at, Subject: d.Name, Detail: t.def().Name}, field)
		}
	}
}

// mayBePromoted reports whether a literal's key may be a field of an embedded struct from outside.
func (r claimCheck) mayBePromoted(self *value, name string) bool {
	promotes := r.u.lang.PromotesKeys
	return promotes != nil && isCapitalised(name) && r.mayHave(self, name) != "" && promotes(r.project(), r.u.Path)
}

// checkVariant is checkFields for Rust's "Shape::Circle { radius }", whose fields are its parameters.
func (r claimCheck) checkVariant(at Site, c *facts.Claim, variant symbol) {
	given, d := r.listed(c), variant.def()
	if slices.ContainsFunc(d.Params, func(p facts.Param) bool { return p.Name == "" }) {
		return
	}
	for _, name := range given {
		if !slices.ContainsFunc(d.Params, func(p facts.Param) bool { return p.Name == name }) {
			r.report(r.rejects().Fields, Diagnostic{Code: NoSuchMember, Site: r.siteOfKey(at, c, name), Subject: name, Detail: d.Name}, variant)
		}
	}
	for _, p := range d.Params {
		if c.Kind == facts.Fills && !slices.Contains(given, p.Name) && p.Flags&facts.Default == 0 {
			r.report(r.rejects().Fields, Diagnostic{Code: MissingField, Site: at, Subject: p.Name, Detail: d.Name}, variant)
		}
	}
}

// siteOfKey returns the reference that a literal's key is, or else the literal.
func (r claimCheck) siteOfKey(literal Site, c *facts.Claim, name string) Site {
	const reach = 500
	refs := r.u.Refs
	first := sort.Search(len(refs), func(i int) bool { return !refs[i].Pos.Before(c.Pos) })
	for i := first; i < min(len(refs), first+reach) && refs[i].From == c.From; i++ {
		if refs[i].Kind == facts.RefMaybe && r.u.Names[refs[i].Name] == name && r.links.Refs[i].Status == Inert {
			return Site{AtRef, i}
		}
	}
	return literal
}
