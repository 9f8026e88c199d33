package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// typeCheck finds a value that is given where a plainly unrelated type is declared.
type typeCheck struct{ *inspection }

// check compares the value of an expression with what a place wants.
func (r typeCheck) check(at Site, id facts.ExprID, wanted typed) {
	if wanted.value == nil || !wanted.isOurs() && r.group(wanted.value) == "" {
		return
	}
	if pending, ok := r.pending(id); ok && (wanted.builtin || wanted.def().Kind == facts.Class || wanted.def().Kind == facts.Struct) {
		r.report(r.rejects().Awaiting, Diagnostic{Code: NotAwaited, Site: at, Subject: pending.def().Name}, pending)
		return
	}
	given := r.declared.of(r.u, id, 0)
	switch {
	case given.value == nil || sameType(given.value, wanted.value):
	case r.u.lang.Structural && given.isOurs() && wanted.isOurs() && wanted.def().Kind == facts.Interface:
		promiseCheck(r).checkShape(at, given.value, wanted.value)
	case r.unrelated(given.value, wanted.value):
		subject := cmp.Or(wanted.by, given.by, wanted.symbol)
		r.report(r.rejects().Types, Diagnostic{
			Code: UnrelatedType, Site: at, Subject: subject.def().Name,
			Detail: fmt.Sprintf("%s is given where %s is declared", typeName(given.value), typeName(wanted.value)),
		}, wanted.by, given.by, given.symbol)
	}
}

// group returns the group of a built-in type that converts only within it, or "".
func (r typeCheck) group(v *value) string {
	for _, line := range r.u.lang.Plain {
		if v.builtin && rules.Listed(line, v.def().Name) {
			return line
		}
	}
	return ""
}

func (r typeCheck) unrelated(given, wanted *value) bool {
	lang := r.u.lang
	from, to := r.group(given), r.group(wanted)
	isNominal := func(v *value) bool {
		return v.isOurs() && v.lang == lang && (v.def().Kind == facts.Class || v.def().Kind == facts.Struct || v.def().Kind == facts.Enum && !lang.ErasesTypes)
	}
	switch {
	case from != "" && to != "":
		return from != to
	case lang.Structural && from == "" && to == "" && (typeName(given) == "" || typeName(wanted) == ""):
		return false // a struct with no name suits any with the same fields
	case lang.UserConversions || given.isOurs() && r.members.ofWrapped(r.u, given, "$self", wantValue, 0) != nil:
		return false
	case isNominal(given) && to != "":
		return len(given.def().Bases) == 0 // TypeScript's class may extend Array
	case lang.ErasesTypes: // its types match by their shape
		return false
	case from != "":
		return isNominal(wanted)
	}
	if !isNominal(given) || !isNominal(wanted) && (!wanted.isOurs() || wanted.def().Kind != facts.Interface) || typeName(given) == typeName(wanted) {
		return false
	}
	// Each platform may have its own version of a type, as with Kotlin's expect and actual.
	if wanted.lang != lang || slices.ContainsFunc(r.types.ancestors(given), func(a *value) bool { return a.is(union) || typeName(a) == typeName(wanted) }) {
		return false
	}
	// A base where its subtype is wanted may have been narrowed in a way that the facts lack.
	return r.types.distance(given, wanted) < 0 && r.types.distance(wanted, given) < 0 && !slices.Contains(r.types.ancestors(given), nil)
}

// pending returns the async function whose result an expression is, if that was not awaited.
func (r *inspection) pending(id facts.ExprID) (symbol, bool) {
	for range maxWrappers {
		if e := &r.u.Exprs[id]; e.Op == facts.Local && e.X == 0 {
			id = e.Y
		}
	}
	e := &r.u.Exprs[id]
	if e.Op != facts.Call || r.rejects().Awaiting == rules.Unchecked {
		return symbol{}, false
	}
	s, ok := r.callees.of(r.u, id).sole()
	return s, ok && s.def().Is(facts.Async) && !s.def().Is(facts.Wrapped|facts.Property) && r.declared.hasReceiver(r.u, &r.u.Exprs[callee(r.u, e)], 0)
}
