package resolve

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
)

// originFinder says where something from outside the repository comes from, as a dotted path:
// "django.urls.path", or "flask.Flask().route" for a member of what a call made. A name that no
// import explains, as in Ruby, is its own origin.
type originFinder struct{ *solver }

const maxOriginSteps = 24

var dots = strings.NewReplacer(`\`, ".", "::", ".")

// of returns the origins that an expression may have.
func (r originFinder) of(u *unit, id facts.ExprID, depth int) []string {
	if id == 0 || depth > maxOriginSteps {
		return nil
	}
	switch e := &u.Exprs[id]; e.Op {
	case facts.Name, facts.Member, facts.DefRef:
		if m := r.exprs.denote(u, id); len(m.found) > 0 && !m.found[0].builtin {
			return r.ofSymbol(m.found[0].symbol, depth+1)
		}
		return r.ofName(u, e, depth)
	case facts.ImportRef:
		if m := r.exprs.denote(u, id); len(m.found) > 0 && !m.found[0].builtin {
			return r.ofSymbol(m.found[0].symbol, depth+1)
		}
		return r.ofImport(u, e.N)
	case facts.Call, facts.New:
		return suffixed(r.of(u, e.X, depth+1), "()")
	case facts.Local:
		if e.X != 0 {
			return r.of(u, e.X, depth+1)
		}
		return r.of(u, e.Y, depth+1)
	case facts.Self, facts.Super:
		return r.ofBases(r.types.selfOf(symbol{u, facts.DefID(e.N)}))
	case facts.Union, facts.FirstOf:
		if e.Len > 0 {
			return r.of(u, u.Operands(e)[0], depth+1)
		}
	case facts.Apply, facts.Instance, facts.TypeOf, facts.Narrow, facts.Item, facts.Named, facts.ParamOf, facts.Expected:
		return r.of(u, e.X, depth+1)
	}
	return nil
}

// ofName is of for a name that the repository does not define.
func (r originFinder) ofName(u *unit, e *facts.Expr, depth int) []string {
	name := u.Names[e.Name]
	switch {
	case e.Op == facts.Member && u.Exprs[e.X].Op == facts.Root:
		return []string{name}
	case e.Op == facts.Member:
		if v := r.types.concrete(r.exprs.eval(u, e.X)); v.isOurs() && v.lang.Reopens && v.def().Kind == facts.Module && isCapitalised(name) {
			// A patch that opens module ActiveRecord again does not make ActiveRecord::Base ours.
			return suffixed(slices.Concat(r.ofBases(v), []string{v.QualifiedName(v.id)}), "."+name)
		} else if v.isOurs() {
			return suffixed(r.ofBases(v), "."+name)
		}
		return suffixed(r.of(u, e.X, depth+1), "."+name)
	case e.Op != facts.Name:
		return nil
	}
	for i := range r.named(u, name).imports() {
		return r.ofImport(u, i)
	}
	origins := []string{name}
	r.touch(u, wildcardsName)
	for _, i := range u.wildcards {
		origins = append(origins, dots.Replace(u.Imports[i].Specifier)+"."+name)
	}
	return origins
}

func (r originFinder) ofImport(u *unit, i int32) []string {
	imp := &u.Imports[i]
	origin := dots.Replace(imp.Specifier)
	if imp.Flags&facts.BindsRoot != 0 {
		origin = imp.Alias
	} else if imp.Name != "" && imp.Name != "default" && !strings.HasSuffix(origin, "."+imp.Name) {
		origin += "." + imp.Name
	}
	return []string{origin}
}

// ofSymbol returns the origins of a definition's type or value.
func (r originFinder) ofSymbol(s symbol, depth int) []string {
	switch d := r.read(s); {
	case d.IsType() && d.Kind != facts.TypeAlias:
		return r.ofBases(r.types.selfOf(s))
	case d.Type != 0:
		return r.of(s.unit, d.Type, depth)
	default:
		r.touch(s.unit, valuePrefix+surfaceName(d))
		return r.of(s.unit, d.Init, depth)
	}
}

// ofBases returns the origins of the outside types that an object's type descends from.
func (r originFinder) ofBases(v *value) []string {
	if !v.isOurs() {
		return nil
	}
	return ask(&r.memo, question{topic: askOrigins, unit: v.unit, id: int32(v.id)}, func() (origins []string) {
		for _, block := range slices.Concat(r.types.parts(v.symbol), r.members.attached(v.lang, v, "")) {
			for _, base := range r.read(block).Bases {
				origins = append(origins, r.of(block.unit, base, 0)...)
			}
		}
		slices.Sort(origins)
		return slices.Compact(origins)
	})
}

func suffixed(origins []string, suffix string) []string {
	out := make([]string, len(origins))
	for i, origin := range origins {
		out[i] = origin + suffix
	}
	return out
}

// isUnder reports whether an origin is in one of some packages.
func isUnder(origins []string, packages string) bool {
	for _, origin := range origins {
		for name := range strings.FieldsSeq(packages) {
			if rest, ok := strings.CutPrefix(origin, name); ok && (rest == "" || strings.ContainsRune("./(", rune(rest[0]))) {
				return true
			}
		}
	}
	return false
}

// belongs reports whether something with these origins, in a file, is a framework's.
func (r originFinder) belongs(u *unit, origins []string, f *framework.Framework) bool {
	return isUnder(origins, f.Packages) || isUnder(origins, f.Globals) && framework.Root(r.project(), u.Path, f.Markers) != ""
}
