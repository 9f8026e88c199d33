package route

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// Mounts is the topic of the routers that are mounted.
const Mounts = "route mount"

const handed = "route handed" // by the function that is given a router

// Router describes a framework whose routes are added to objects. Its lists are separated by spaces.
type Router struct {
	// Groups are the calls that give a router with their first argument as a further prefix.
	Groups string
	// Option is the named argument by which a new router gets a prefix.
	Option string
	// Replaces means that a mount's prefix stands in place of the router's own.
	Replaces bool
}

// Mount returns the pattern of the calls that put routers below a prefix. parts gives those of a call.
func Mount(names string, parts func(s framework.Site) (prefix string, routers []framework.Value)) framework.Pattern {
	return framework.Pattern{At: framework.Call, Names: names, Fits: Takes(1), Nests: true, Topic: Mounts, Provide: func(s framework.Site) []framework.Binding {
		prefix, routers := parts(s)
		return Mounted(s, prefix, routers...)
	}}
}

// Mounted returns the bindings that put routers below a prefix.
func Mounted(s framework.Site, prefix string, routers ...framework.Value) (all []framework.Binding) {
	for _, router := range routers {
		for v := range chain(router) {
			all = append(all, framework.Binding{Key: keyOf(s, v), Data: prefix})
			if callee := v.Callee(); callee.Found() && !callee.IsType() {
				all = append(all, framework.Binding{Key: callee.ID(), Data: prefix})
			}
		}
	}
	return all
}

// Handing returns the pattern of the calls that give a function a router: one that comes from a call, or is of a type, with one of some names.
func Handing(names ...string) framework.Pattern {
	return framework.Pattern{At: framework.AnyCall, Nests: true, Topic: handed,
		Fits: func(f *facts.File, _ string, call *facts.Expr) bool { return hands(f, call, names) },
		Provide: func(s framework.Site) []framework.Binding {
			// An extension of a dependency's type is not linked, as that type may have such a method itself.
			return []framework.Binding{{Key: cmp.Or(s.Call().Callee().ID(), "."+s.Name())}}
		},
	}
}

const maxChain = 200

// hands reports whether a call's receiver, or one of its arguments, comes from something with one of some names.
func hands(f *facts.File, call *facts.Expr, names []string) bool {
	fits := func(id facts.ExprID) bool { return comesFrom(f, id, names) }
	return f.Exprs[call.X].Op == facts.Member && fits(f.Exprs[call.X].X) || slices.ContainsFunc(f.Operands(call), fits)
}

func comesFrom(f *facts.File, id facts.ExprID, names []string) bool {
	for range 32 {
		e := &f.Exprs[id]
		if id = e.X; e.Op == facts.Local && id == 0 {
			id = e.Y
		} else if (e.Op == facts.Member || e.Op == facts.Name) && slices.Contains(names, f.Names[e.Name]) {
			return true
		} else if id == 0 || e.Op == facts.Expected {
			break
		}
	}
	return false
}

// chain yields a value and all that it was made from: what it was assigned, or called on.
func chain(v framework.Value) func(yield func(framework.Value) bool) {
	return func(yield func(framework.Value) bool) {
		for i := 0; i < maxChain && v.Known() && yield(v); i++ {
			if assigned := v.Assigned(); assigned.Known() {
				v = assigned
			} else if receiver := v.Receiver(); v.Callee().Known() && !isModule(receiver) {
				v = receiver
			} else {
				return
			}
		}
	}
}

func isModule(v framework.Value) bool { return v.Found() && v.Def() == nil }

// Calls returns the calls in a chain, the last first.
func Calls(v framework.Value) (calls []framework.Value) {
	for link := range chain(v) {
		if !link.Assigned().Known() && link.Callee().Known() {
			calls = append(calls, link)
		}
	}
	return calls
}

func keyOf(s framework.Site, v framework.Value) string {
	if name := v.Local(); name != "" {
		return s.Subject().ID() + " " + name
	}
	return v.ID()
}

func indexed(p framework.Project, topic, key string) []framework.Binding {
	index, _ := p.Once(topic, func() any {
		byKey := map[string][]framework.Binding{}
		for _, b := range p.Provided(topic) {
			if b.Key != "" {
				byKey[b.Key] = append(byKey[b.Key], b)
			}
		}
		return byKey
	}).(map[string][]framework.Binding)
	return index[key]
}

// Prefixes returns all that comes before the path of a route which a site adds.
func (r Router) Prefixes(s framework.Site) []string {
	budget := 64 // routers may be mounted in each other
	return search{r, &budget}.prefixes(s, s.Call())
}

// PrefixesOf is Prefixes for what is mounted by its name, as a function with an attribute is.
func (r Router) PrefixesOf(s framework.Site, v framework.Value) []string {
	budget := 64
	return search{r, &budget}.prefixes(s, v)
}

type search struct {
	Router
	budget *int
}

func (r search) prefixes(s framework.Site, router framework.Value) []string {
	if *r.budget--; *r.budget < 0 {
		return nil
	}
	var own, root string
	var mounted []framework.Binding
	first := true
	for v := range chain(router) {
		isCall := !v.Assigned().Known() && v.Callee().Known()
		if len(mounted) == 0 && (first || !isCall) { // equal calls are one, so a bare Router() tells nothing
			mounted = indexed(s, Mounts, keyOf(s, v))
		}
		if first, root = false, cmp.Or(v.Local(), root); isCall && rules.Listed(r.Groups, v.Callee().Name()) {
			own = Path(Arg(v, 0, "")) + "/" + own
		} else if option := v.Field(r.Option); isCall && option.Known() && !v.Receiver().Callee().Known() && v.ID() != s.Call().ID() {
			own = Path(option) + "/" + own
		}
	}
	if len(mounted) > 0 {
		return r.below(mounted, own)
	} else if outer := s.Around(); outer != nil && root != "" && rules.Listed(r.Groups, outer.Name()) {
		return Under(r.prefixes(outer, outer.Call()), own)
	} else if given := r.given(s, root); len(given) > 0 {
		return Under(given, own)
	}
	for _, holder := range []framework.Value{s.Subject(), s.File(s.Path())} {
		if all := r.below(indexed(s, Mounts, holder.ID()), own); len(all) > 0 && s.Subject().ID() != router.ID() {
			return all
		}
	}
	return []string{own}
}

func (r search) below(mounted []framework.Binding, own string) (all []string) {
	for _, m := range mounted {
		prefix := m.Data.(string)
		if !r.Replaces || prefix == "" {
			prefix += "/" + own
		}
		all = append(all, Under(r.prefixes(m.Site, m.Site.Call()), prefix)...)
	}
	return all
}

// given returns the prefixes of the routers that a function's callers pass as a parameter. Those of tests count last.
func (r search) given(s framework.Site, name string) (all []string) {
	d := s.Subject().Def()
	if d == nil || name == "" {
		return nil
	}
	index := slices.IndexFunc(d.Params, func(p facts.Param) bool { return p.Name == name })
	if index < 0 {
		return nil
	}
	callers := indexed(s, handed, s.Subject().ID())
	if len(callers) == 0 && d.Params[index].Flags&facts.Receiver != 0 {
		callers = indexed(s, handed, "."+d.Name)
	}
	if product := slices.DeleteFunc(slices.Clone(callers), func(b framework.Binding) bool { return InTest(b.Site.Path()) }); len(product) > 0 {
		callers = product
	}
	for _, b := range callers {
		all = append(all, r.prefixes(b.Site, Given(b.Site, d.Params, index))...)
	}
	return all
}

var testPath = rules.Lazy(`(?i)(^|[/._-])(tests?|spec|e2e)[/._-]`)

// InTest reports whether a path looks like a test's.
func InTest(file string) bool { return testPath().MatchString(file) }
