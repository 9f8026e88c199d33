package resolve

import (
	"slices"

	"example.com/graph/extract/facts"
)

// A candidate is a definition, with the type arguments of what it was reached through.
type candidate struct {
	symbol
	env *env
}

// A meaning is what a name denotes: definitions, or else a value such as a
// module. Meanings are immutable.
type meaning struct {
	// found holds one definition, or the overloads of one function. With a reason
	// it holds the candidates, or what may not be used.
	found  []candidate
	val    *value
	rule   Rule
	reason Reason
	getter bool // a synonym: a function that is read, or a field that is called
	made   bool // by a framework: val is what reading or calling it gives, and its arguments are not checked
	bound  bool // reached through an object, which a call passes as the receiver

	// For a call:
	signature   *candidate // the overload that gives the result, if it is not the target
	constructor *candidate
	mismatch    bool
}

var failures = func() (all [len(reasonTable)]meaning) {
	for i, r := range reasonTable {
		all[i].reason = Reason(i)
		if r.status == External {
			all[i].val = opaque
		}
	}
	return all
}()

func failure(reason Reason) *meaning { return &failures[reason] }

// hit reports whether a search can stop at this meaning.
func (m *meaning) hit() bool {
	return m != nil && (m.reason == ReasonNone || m.reason == ReasonSeveral || m.reason == ReasonDependency || m.reason == ReasonBuiltin)
}

func (m *meaning) by(rule Rule) *meaning {
	if m == nil || m.rule == rule || m.rule == byTwin || len(m.found) == 0 {
		return m
	}
	changed := *m
	changed.rule = rule
	return &changed
}

// withArity picks, from types of one name, the one with that many type parameters.
func (m *meaning) withArity(n int) *meaning {
	if len(m.found) == 0 || m.reason != ReasonNone || !m.found[0].def().IsType() {
		return m
	}
	i := slices.IndexFunc(m.found, func(c candidate) bool { return len(c.def().TypeParams) == n })
	if first := m.found[0]; i < 0 && first.lang.TypesByArity && !first.builtin {
		return &meaning{val: &value{kind: outside, name: first.def().Name}, reason: ReasonAmbient} // it is a namesake from further off
	} else if len(m.found) == 1 {
		return m
	}
	i, chosen := max(i, 0), *m
	chosen.found = m.found[i : i+1]
	return &chosen
}

// orCycle replaces the nil that a question in a cycle gets.
func (m *meaning) orCycle() *meaning {
	if m == nil {
		return failure(ReasonCycle)
	}
	return m
}

func outsideMeaning(name string) *meaning {
	return &meaning{val: &value{kind: outside, name: name}, reason: ReasonDependency}
}

// standardMeaning is that of a name in the standard library that the prelude
// lacks. By convention a capital starts a type's name, and no module's.
func standardMeaning(name string) *meaning {
	if isCapitalised(name) {
		return &meaning{val: &value{kind: outside, name: name}, reason: ReasonBuiltin}
	}
	return &meaning{val: &value{kind: standard, name: name}, reason: ReasonBuiltin}
}

func isCapitalised(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }

// want is the sort of definition that a place in the code needs.
type want uint8

const (
	wantValue want = iota
	wantType
	wantCall
	wantMacro
	wantAny
	wantConstructor
)

func wantOf(e *facts.Expr) want {
	switch {
	case e.Flags&facts.AsMacro != 0:
		return wantMacro
	case e.Flags&facts.AsType != 0:
		return wantType
	case e.Flags&facts.AsCallee != 0:
		return wantCall
	}
	return wantValue
}

// fit says how well a definition suits a place: 0 not at all, 2 best.
func (l *language) fit(d *facts.Def, w want) int {
	isType := d.IsType() || d.Kind == facts.Module
	either := func(best, allowed bool) int {
		switch {
		case best:
			return 2
		case allowed:
			return 1
		}
		return 0
	}
	switch {
	case w == wantConstructor:
		return either(d.Is(facts.Constructor), false)
	case d.Kind == facts.Extension || d.Kind >= facts.Selector || d.Is(facts.Constructor) && len(l.Constructors) == 0:
		return 0
	case w == wantMacro:
		return either(d.Kind == facts.Macro, d.Is(facts.Alias))
	case w == wantAny || d.Is(facts.Alias) && d.Kind != facts.TypeAlias:
		return 2
	case w == wantType:
		return either(isType, !l.TypesApart || d.Is(facts.Variant) || d.Kind == facts.Macro && !l.CallsApart || d.Kind == facts.Component)
	case isType && w == wantCall && (l.TypesNotCalled || l.ErasesTypes && d.Kind == facts.TypeAlias):
		return 0
	case isType:
		return either(!l.TypesApart, true)
	case w == wantCall:
		return either(isFunction(d) && (d.Kind != facts.Macro || !l.CallsApart) || d.Is(facts.Variant|facts.Accessor) || !l.CallsApart, d.Kind != facts.Field && d.Kind != facts.Macro || d.Is(facts.Invocable))
	}
	return either(!isFunction(d) || !l.CallsApart, d.Kind == facts.Function)
}
