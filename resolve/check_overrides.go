package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

func (r promiseCheck) checkOverride(m symbol) {
	owner, ok := m.container()
	d := m.def()
	if !ok || d.IsType() || r.members.ofRoot(r.u, nil, d.Name, wantAny) != nil || d.Name[0] == '~' || strings.HasPrefix(d.Name, "__") ||
		rules.Listed(r.u.lang.Synthesized, d.Name) {
		return
	}
	self := r.types.selfOf(owner)
	// A Java record may mark the accessor of one of its fields.
	if !self.isOurs() || self.def().Is(facts.Dynamic) && len(self.def().Bases) == 0 || d.Is(facts.Static) && r.u.lang.OuterOverloads || self.def().Is(facts.Record) && len(d.Params) == 0 && !r.u.lang.Attaches {
		return
	}
	doubt := pick(len(r.u.Problems) > 0, doubtUnread, "")
	bases := r.types.ancestors(self)[1:]
	for _, base := range bases {
		if base.isOurs() && base.lang != self.lang {
			return // it may spell the member otherwise
		}
		doubt = cmp.Or(doubt, r.mayAdd(base, d.Name))
	}
	if doubt == "" && r.u.lang.OverrideIsAdvice {
		doubt = "only a linter minds"
	}
	r.checkOverridden(m, bases, cmp.Or(doubt, pick(self.def().Is(facts.Dynamic|facts.Open), doubtGenerated, "")))
}

// checkOverridden reports a member that none of some bases has a match for.
func (r promiseCheck) checkOverridden(m symbol, bases []*value, doubt string) {
	detail := "no base type has it"
	var namesakes []symbol
	for _, base := range bases {
		for _, above := range r.members.declared(r.u.lang, base, m.def().Name) {
			switch namesakes = append(namesakes, above); {
			case !r.matches(above, m):
				detail = "its parameters are not those of the base's"
			case above.def().Is(facts.Final) && !above.builtin:
				detail = "the base's cannot be overridden"
			default:
				return
			}
		}
	}
	// The type that the member is in may have lost a base, or a base the member.
	owner, _ := m.container()
	r.report(r.rejects().Overrides, Diagnostic{
		Code: OverridesNothing, Site: Site{AtDef, int(m.id)}, Subject: m.def().Name, Detail: detail, Doubt: doubt,
	}, append(namesakes, owner)...)
}

// checkPrototype holds a C function to the prototypes that its file includes, and a C++ method to its class.
func (r promiseCheck) checkPrototype(body symbol) {
	d := body.def()
	var declarations []symbol
	if d.For != 0 {
		if owner := r.exprs.typeOf(r.u, d.For); owner.isOurs() && len(owner.def().TypeParams) == 0 && r.mayDeclare(owner.symbol) == "" {
			declarations = r.members.declared(r.u.lang, owner, d.Name)
		}
	} else if r.u.lang.Overloads == rules.NoOverloads && d.Scope == 0 {
		for _, path := range append([]string{r.u.Path}, r.project().Imported(r.u.Path)...) {
			if u := r.unit(path); u != nil && u.incomplete() == ReasonNone {
				declarations = slices.AppendSeq(declarations, r.named(u, d.Name).defs())
			}
		}
	}
	declarations = slices.DeleteFunc(slices.Clone(declarations), func(s symbol) bool {
		return !isFunction(s.def()) || !s.def().Is(facts.Prototype|facts.Abstract) || s.def().For != 0
	})
	agrees := func(s symbol) bool { return s.def().Is(facts.Wrapped|facts.Conditional) || rules.SameCount(s.def(), d) }
	if len(declarations) > 0 && !slices.ContainsFunc(declarations, agrees) {
		r.report(r.rejects().Arguments, Diagnostic{Code: Redeclared, Site: Site{AtDef, int(body.id)}, Subject: d.Name}, declarations[0], body)
	}
}
