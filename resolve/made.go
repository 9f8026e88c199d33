package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// madeFinder finds what frameworks make and no code declares: their own types, the members that
// they give to a class, and the names that they give to a template.
type madeFinder struct{ *solver }

// frameworksFor returns the frameworks for some languages, and their preludes.
func frameworksFor(languages string) (found []*framework.Framework, preludes string) {
	for _, f := range frameworks {
		if slices.ContainsFunc(strings.Fields(f.Languages), func(name string) bool { return rules.Listed(languages, name) }) {
			found, preludes = append(found, f), preludes+"\n"+f.Prelude
		}
	}
	return found, preludes
}

// frameworkNames returns, for each name that a framework declares in a prelude, the frameworks that do.
func frameworkNames(prelude *facts.File) map[string][]*framework.Framework {
	names := map[string][]*framework.Framework{}
	for _, f := range frameworks {
		for i := range prelude.Defs {
			if name, ok := strings.CutPrefix(prelude.Defs[i].Name, f.Name+"/"); ok {
				names[name] = append(names[name], f)
			}
		}
	}
	return names
}

// isFrameworks reports whether a prelude's definition is a framework's, and not the language's.
func (s symbol) isFrameworks() bool {
	if !s.builtin {
		return false
	}
	if owner, ok := s.container(); ok {
		s = owner
	}
	return strings.IndexByte(s.def().Name, '/') > 0
}

// name returns what a Name or a Member means, given what the language's own rules made of it.
func (r madeFinder) name(u *unit, e *facts.Expr, w want, usual *meaning) *meaning {
	if usual.reason != ReasonDependency && usual.reason != ReasonAmbient || usual.made {
		return usual
	}
	name := u.Names[e.Name]
	for _, f := range u.lang.declaring()[name] {
		// A method of some outside object is not the function of that name: only a path leads to one.
		origins := slices.DeleteFunc(r.origins.ofName(u, e, 0), func(origin string) bool { return strings.Contains(origin, "(") })
		if r.origins.belongs(u, origins, f) {
			return r.names.builtin(u.lang, f.Name+"/"+name, w)
		}
	}
	if e.Op == facts.Name && usual.reason == ReasonAmbient && w == wantCall && len(catalogOf(u.File).rendering) > 0 {
		if m := r.global(u, name); m != nil {
			return m
		}
	}
	return usual
}

// global returns what a framework gives a template under a name, or nil.
func (r madeFinder) global(u *unit, name string) *meaning {
	return ask(&r.memo, question{topic: askGlobal, unit: u, name: name}, func() *meaning {
		for _, f := range catalogOf(u.File).rendering {
			if f.Global != nil {
				if m := madeMeaning(f.Global(r.bindings, u.Path, name)); m != nil {
					return m
				}
			}
		}
		return nil
	})
}

// result returns what a framework says that a call of one of its functions returns, or nil.
func (r madeFinder) result(u *unit, call facts.ExprID, function symbol) *value {
	_, name, _ := strings.Cut(function.def().Name, "/")
	patterns := catalogOf(u.File).typing.named(framework.Call, name)
	if len(patterns) == 0 {
		return nil
	}
	site := &bindingSite{binder: r.bindings, u: u, place: place{pattern: patterns[0], name: name, expr: call, subject: facts.NoDef}}
	return patterns[0].Result(site).(handle).value()
}

// madeMeaning returns a framework's answer as a meaning whose calls are not checked, or nil.
func madeMeaning(v framework.Value) *meaning {
	if v == nil {
		return nil
	}
	if h := v.(handle); h.m != nil && h.m.made {
		return h.m
	} else if !h.Known() {
		return nil
	}
	return v.Giving(v.Result()).(handle).m
}

// templated returns what a name or a member means in a template. A template calls what it reads.
func (r madeFinder) templated(u *unit, e *facts.Expr) *meaning {
	if e.Op == facts.Name {
		return cmp.Or(r.global(u, u.Names[e.Name]), failure(ReasonTemplate))
	}
	of, hidden := r.bindings.written(u, e.X), failure(ReasonTemplate)
	for _, spelling := range facts.Spellings(u.Names[e.Name]) {
		for _, find := range [...]func(string) framework.Value{of.Member, of.Method} {
			m := madeMeaning(find(spelling))
			if m != nil && (len(m.found) == 0 || m.found[0].def().Visibility == facts.Public) {
				return m
			} else if m != nil && !hidden.made {
				hidden = m // a private field is read through its getter, which may be generated
			}
		}
	}
	return hidden
}

// member returns a member that a framework gives to v, or nil.
func (r madeFinder) member(v *value, name string, w want) *meaning {
	if !v.is(object) || w != wantValue && w != wantCall || name[0] == '$' || v.builtin && !v.isFrameworks() {
		return nil
	}
	answer := func() *meaning {
		for _, f := range v.lang.frameworks {
			if f.Member != nil {
				made := f.Member(r.bindings, r.bindings.valued(v), name, w == wantCall)
				if h, ok := made.(handle); ok && h.m != nil && len(h.m.found) > 0 && h.m.found[0].builtin {
					return h.m // a prelude's signature types the call's lambdas
				} else if m := madeMeaning(made); m != nil {
					return m
				}
			}
		}
		return nil
	}
	if v.builtin { // the answer depends on its arguments, which bound how deep this goes
		return answer()
	}
	return ask(&r.memo, question{topic: askMade, unit: v.unit, id: int32(v.id)<<2 | int32(v.level), name: name, want: w}, answer)
}
