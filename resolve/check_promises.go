package resolve

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// promiseCheck holds a declaration to what it promises: a type to the members that its bases
// require, an override to what it overrides, and a body to its prototype.
type promiseCheck struct{ *inspection }

func (r promiseCheck) check(i int) {
	s, lang := symbol{r.u, facts.DefID(i)}, r.u.lang
	d := s.def()
	switch {
	case d.Is(facts.Override) && r.rejects().Overrides != rules.Unchecked:
		r.checkOverride(s)
	case lang.DeclaresFirst && isFunction(d) && d.Kind != facts.Macro && !d.Is(facts.Prototype|facts.Abstract|facts.Wrapped|facts.Conditional):
		r.checkPrototype(s)
	case len(d.Bases) == 0 || r.rejects().Implementations == rules.Unchecked || lang.Structural || lang.ImplementsWhenMade:
	case lang.ImplementsInBlock:
		if d.Kind == facts.Extension {
			r.checkBlock(s)
		}
	case d.Kind == facts.Class || d.Kind == facts.Struct || d.Kind == facts.Enum || d.Kind == facts.Extension:
		r.checkType(s)
	}
}

// required lists the members that a type and its bases leave to others. It follows only the bases that are
// named outright, as "extends Partial<Options>" requires nothing.
func (r promiseCheck) required(t symbol, seen []symbol) (members []symbol) {
	if t.builtin || slices.Contains(seen, t) || len(seen) > maxWrappers {
		return nil
	}
	for _, part := range r.types.parts(t) {
		for _, m := range r.types.abstractMembers(part) {
			d := m.def()
			if !d.Is(facts.Omissible|facts.Hidden|facts.Conditional) && !d.Kind.IsType() && d.Name[0] != '[' && r.members.ofRoot(r.u, nil, d.Name, wantAny) == nil {
				members = append(members, m)
			}
		}
		if r.read(part).Is(facts.Omissible) {
			continue // a delegate supplies what its bases require
		}
		for _, m := range r.inheritedBy(part, append(seen, t)) {
			if !slices.Contains(members, m) && len(members) < maxRequired {
				members = append(members, m)
			}
		}
	}
	return members
}

// maxRequired bounds the inherited members that one type is held to.
const maxRequired = 500

// inheritedBy is required for the bases that one declaration names.
func (r promiseCheck) inheritedBy(part symbol, seen []symbol) (members []symbol) {
	for _, id := range r.read(part).Bases {
		if e := &part.Exprs[id]; e.Op == facts.TypeOf && part.Exprs[e.X].Op == facts.New { // Java's "new Store() { }"
			id = part.Exprs[e.X].X
		}
		if base := r.declared.named(part.unit, id); base != nil && base.lang == part.lang {
			members = append(members, r.required(base.symbol, seen)...)
		}
	}
	return members
}

func (r promiseCheck) checkType(s symbol) {
	self := r.types.selfOf(s)
	if !self.isOurs() || self.def().Kind == facts.Interface || r.isAbstract(self.symbol) {
		return
	}
	trust := r.rejects().Implementations
	if self.def().Is(facts.Open) {
		trust = rules.Possible // another part may have it
	}
	var missing []string
	for _, wanted := range r.inheritedBy(s, nil) {
		if name := wanted.def().Name; !slices.Contains(missing, name) && !r.implements(self, wanted) && !r.blockHas(s, wanted) {
			missing = append(missing, name)
			r.report(trust, Diagnostic{
				Code: MissingImplementation, Site: Site{AtDef, int(s.id)}, Subject: name, Detail: typeName(self), Doubt: r.maySupply(self, name),
			}, wanted)
		}
	}
}

// isAbstract reports whether a type need not have what its bases require. A TypeScript class
// gets the members of an interface of its name.
func (r promiseCheck) isAbstract(t symbol) bool {
	for other := range r.named(t.unit, surfaceName(t.def())).defs() {
		if other.def().Kind == facts.Interface && other.def().Scope == t.def().Scope && t.lang.ErasesTypes {
			return true
		}
	}
	return slices.ContainsFunc(r.types.parts(t), func(part symbol) bool { return r.read(part).Is(facts.Abstract) })
}

// implements reports whether a type has, or inherits, a member that stands for an abstract one.
func (r promiseCheck) implements(self *value, wanted symbol) bool {
	for _, ancestor := range r.types.ancestors(self) {
		for _, m := range r.members.declared(r.u.lang, ancestor, wanted.def().Name) {
			if !m.def().Is(facts.Abstract) && r.matches(wanted, m) {
				return true
			}
		}
	}
	return false
}

// blockHas reports whether an extension's own body has a member that stands for an abstract one. The type
// does not show it if the extension names the type by an alias.
func (r promiseCheck) blockHas(block, wanted symbol) bool {
	own := r.named(r.u, wanted.def().Name).in(block.def().Members, wantAny, 0)
	return block.def().Kind == facts.Extension && slices.ContainsFunc(own, func(c candidate) bool { return r.matches(wanted, c.symbol) })
}

// matches reports whether one member may implement or override another of its name.
func (r promiseCheck) matches(wanted, m symbol) bool {
	a, b, lang := wanted.def(), m.def(), r.u.lang
	switch {
	case m.builtin || wanted.builtin || m.lang != wanted.lang || lang.Matches == nil || a.Is(facts.Wrapped) && lang.Overloads != rules.ByType:
		return true
	case !isFunction(a) || !isFunction(b):
		return !lang.CallsApart || isFunction(a) == isFunction(b) || b.Is(facts.Accessor|facts.Variant)
	case a.Is(facts.Prototype) && a.Overload > 0 || len(a.Params) == 1 && a.Is(facts.Prototype) && b.Is(facts.Prototype):
		return true // one of several signatures
	case !lang.Matches(a, b):
		return false
	}
	for i := range min(len(a.Params), len(b.Params)) {
		if (a.Params[i].Flags|b.Params[i].Flags)&facts.NamedOnly != 0 {
			break // these may come in any order
		}
		x, y := r.declared.named(wanted.unit, a.Params[i].Type), r.declared.named(m.unit, b.Params[i].Type)
		if x != nil && y != nil && !sameType(x, y) && typeCheck(r).unrelated(x, y) {
			return false
		}
	}
	return true
}

// maySupply says why a type may have a member that the facts lack. An interface from outside brings it no code.
func (r promiseCheck) maySupply(self *value, name string) string {
	for _, ancestor := range r.types.ancestors(self) {
		if !ancestor.isOurs() {
			continue
		} else if ancestor.lang != self.lang {
			return "a base type in another language may have it under another name"
		} else if doubt := r.mayDeclare(ancestor.symbol); doubt != "" && ancestor.def().Kind != facts.Interface {
			return doubt
		}
		for _, part := range r.types.parts(ancestor.symbol) {
			for _, id := range r.read(part).Bases {
				if base := r.types.concrete(r.exprs.typeOf(part.unit, id)); !base.isOurs() && !part.isInterface(id) && r.mayAdd(base, name) != "" {
					return doubtOutsideBase
				}
			}
		}
	}
	return ""
}

func (u *unit) isInterface(base facts.ExprID) bool {
	e := &u.Exprs[base]
	if e.Op == facts.Apply {
		e = &u.Exprs[e.X]
	}
	return e.Flags&facts.AsInterface != 0
}

// checkMade finds the making of an object whose class leaves a method abstract.
func (r promiseCheck) checkMade(at Site, t symbol) {
	self := &value{symbol: t}
	ancestors := r.types.ancestors(self)
	// Python enforces abstract methods only below ABC.
	if !r.u.lang.Compiled && !slices.ContainsFunc(ancestors, func(a *value) bool { return a.isOurs() && r.read(a.symbol).Is(facts.Abstract) }) {
		return
	}
	for _, wanted := range r.required(t, nil) {
		if name := wanted.def().Name; name[0] != '~' && !r.implements(self, wanted) {
			r.report(r.rejects().Implementations, Diagnostic{
				Code: MissingImplementation, Site: at, Subject: name, Detail: t.def().Name, Doubt: r.maySupply(self, name),
			}, wanted)
		}
	}
}

// checkBlock holds Rust's "impl Trait for Type" to the trait's own members.
func (r promiseCheck) checkBlock(block symbol) {
	d := block.def()
	trait := r.declared.named(r.u, d.Bases[0])
	if !trait.isOurs() || trait.def().Kind != facts.Trait || r.mayDeclare(trait.symbol) != "" || r.mayDeclare(block) != "" || strings.Contains(d.Signature, "!") {
		return
	}
	for _, wanted := range r.types.abstractMembers(trait.symbol) {
		if !wanted.def().Is(facts.Conditional|facts.Omissible) && !r.blockHas(block, wanted) {
			r.report(r.rejects().Implementations, Diagnostic{
				Code: MissingImplementation, Site: Site{AtDef, int(block.id)}, Subject: wanted.def().Name, Detail: d.Name,
			}, wanted)
		}
	}
	for id := block.id + 1; int(id) < len(r.u.Defs) && r.u.Defs[id].Container >= block.id; id++ {
		if m := (symbol{r.u, id}); m.def().Scope == d.Members && !m.def().Is(facts.Hidden|facts.Conditional) {
			r.checkOverridden(m, []*value{trait}, "")
		}
	}
}

// checkShape holds a value that is used as an interface to the interface's methods, as Go does.
func (r promiseCheck) checkShape(at Site, given, wanted *value) {
	for _, method := range r.required(wanted.symbol, nil) {
		name := method.def().Name
		m := r.members.find(method.unit, given, name, wantCall)
		var own symbol
		if len(m.found) > 0 {
			own = m.found[0].symbol
		}
		switch {
		case m.reason == ReasonNoMember:
		case m.reason != ReasonNone || own.unit == nil || own.builtin || !isFunction(own.def()):
			continue
		case r.matches(method, own) && claimCheck(r).resultCount(own) == claimCheck(r).resultCount(method), own.incomplete() != ReasonNone || method.incomplete() != ReasonNone:
			continue
		}
		r.report(r.rejects().Implementations, Diagnostic{Code: MissingImplementation, Site: at, Subject: name, Detail: typeName(given)}, method, own)
	}
}
