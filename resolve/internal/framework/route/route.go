// Package route is what all web frameworks share: the table of routes, the syntax of their
// patterns, and routers that are grouped, mounted and handed to functions. It names no framework.
package route

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// Topic is that of the bindings whose Data is a Route.
const Topic = "route"

// Any is the method of a route that serves them all.
const Any = "*"

// Verbs are the methods of HTTP.
const Verbs = "GET POST PUT PATCH DELETE HEAD OPTIONS"

// Route is one method of one pattern.
type Route struct {
	Method, Pattern string
	// Handler is found on demand, so that a request depends on its own and not on every one.
	Handler func() framework.Value
	Site    framework.Site
	// Formats means that a URL may end in one, as in /posts.json.
	Formats  bool
	segments []string
}

// Target returns what a request leads to: the handler or, if that has no name, what is around it.
func (r *Route) Target() framework.Value {
	if handler := r.Handler(); handler.Line() == 0 {
		return handler
	}
	return r.Site.Subject()
}

// SharesHandler reports whether two routes have one handler, or neither has any that is known.
func (r *Route) SharesHandler(other *Route) bool { return r.Handler().ID() == other.Handler().ID() }

// New returns a route for each method and path. With no methods it serves any.
func New(s framework.Site, methods, paths []string, handler framework.Value) []framework.Binding {
	return Deferred(s, methods, paths, func() framework.Value { return handler })
}

// Deferred is New for a handler that has to be looked for in other files.
func Deferred(s framework.Site, methods, paths []string, handler func() framework.Value) (all []framework.Binding) {
	if len(methods) == 0 {
		methods = []string{Any}
	}
	for _, p := range paths {
		pattern := Normal(p)
		for _, method := range methods {
			all = append(all, framework.Binding{Data: &Route{method, pattern, handler, s, false, split(pattern)}})
		}
	}
	return all
}

// All returns every route, in the order of paths and lines.
func All(p framework.Project) []*Route {
	all, _ := p.Once(Topic, func() any {
		var routes []*Route
		seen := map[string][]*Route{}
		for _, b := range p.Provided(Topic) {
			r := b.Data.(*Route)
			key := r.Method + r.Pattern + " " + r.Site.Path()
			if alike := seen[key]; !slices.ContainsFunc(alike[max(0, len(alike)-maxPaths):], r.SharesHandler) {
				seen[key], routes = append(alike, r), append(routes, r)
			}
		}
		return routes
	}).([]*Route)
	return all
}

// Verb returns the method that a name such as get, HttpGet, MapGet, GetMapping or MethodGet spells, as a list of one or none.
func Verb(name string) []string {
	name = strings.ToUpper(name)
	for _, affix := range [...]string{"HTTP", "MAP", "METHOD"} {
		name = strings.TrimPrefix(name, affix)
	}
	if name = strings.TrimSuffix(name, "MAPPING"); name != "" && rules.Listed(Verbs, name) {
		return []string{name}
	}
	return nil
}

// Methods returns those that a string, a constant or a list of them spells.
func Methods(v framework.Value) (methods []string) {
	for _, item := range append(v.Items(), v) {
		methods = append(methods, Verb(cmp.Or(item.Text(), item.Name()))...)
	}
	return methods
}

// Paths returns the strings that a value is or lists. What is left out is the empty path, and what is computed a Hole.
func Paths(v framework.Value) (paths []string) {
	if !v.Callee().Known() {
		for _, item := range v.Items() {
			paths = append(paths, Path(item))
		}
	}
	if len(paths) == 0 {
		return []string{Path(v)}
	}
	return paths
}

// Path is Paths for a value that is no list.
func Path(v framework.Value) string {
	if text := v.Text(); text != "" || !v.Known() || v.IsText() || v.Assigned().IsText() || v.Line() > 0 {
		return text
	}
	return framework.Hole
}

// maxPaths bounds the ways in which one route is reached.
const maxPaths = 16

// Under returns each path below each prefix.
func Under(prefixes []string, paths ...string) (all []string) {
	for _, prefix := range prefixes {
		for _, p := range paths {
			if joined := prefix + "/" + p; len(all) < maxPaths && !slices.Contains(all, joined) {
				all = append(all, joined)
			}
		}
	}
	return all
}

// Handler returns the function in an argument, through the calls that wrap it.
func Handler(v framework.Value) framework.Value {
	inner := v
	for range 6 {
		callee := inner.Callee()
		if inner.Line() > 0 || inner.Found() && (!callee.Known() || inner.Assigned().Known()) {
			return inner
		} else if inner.Local() != "" {
			inner = inner.Assigned()
		} else if args := inner.Items(); callee.Name() == "bind" || inner.Name() == "ServeHTTP" {
			inner = inner.Receiver()
		} else if i := slices.IndexFunc(args, isCode); i >= 0 && !callee.Found() {
			inner = args[i]
		} else if len(args) > 0 && (!callee.Found() || isCode(args[len(args)-1])) {
			inner = args[len(args)-1]
		} else if callee.Found() {
			return callee
		}
	}
	return v
}

func isCode(v framework.Value) bool {
	d := v.Def()
	return v.Line() > 0 || d != nil && d.Kind.IsCallable() || v.Callee().Known()
}

// Last returns the last argument that has no name.
func Last(s framework.Site) framework.Value { return s.Arg(len(s.Args())-1, "") }

// Annotation returns a definition's annotations that have one of some names.
func Annotation(of framework.Value, names string) []framework.Value {
	return slices.DeleteFunc(of.Annotations(), func(a framework.Value) bool { return !rules.Listed(names, a.Callee().Name()) })
}

// Arg returns the argument of a call that has one of some names, or else that place.
func Arg(call framework.Value, place int, names string) framework.Value {
	for name := range strings.FieldsSeq(names) {
		if arg := call.Field(name); arg.Known() {
			return arg
		}
	}
	if args := call.Items(); place >= 0 && place < len(args) && args[place].Key() == "" {
		return args[place]
	}
	return call.Field("")
}

// Given returns what a call passes for the parameter at an index of its function.
func Given(s framework.Site, params []facts.Param, index int) framework.Value {
	if params[0].Flags&facts.Receiver == 0 || s.Receiver().IsType() {
		return s.Arg(index, params[index].Name)
	} else if index == 0 {
		return s.Receiver()
	}
	return s.Arg(index-1, params[index].Name)
}

// Takes returns a Fits for the calls that have at least some arguments.
func Takes(least uint32) func(*facts.File, string, *facts.Expr) bool {
	return func(_ *facts.File, _ string, call *facts.Expr) bool { return call.Len >= least }
}

// IsNoMock is a Fits that tells Python's @app.patch("/users") from a test's @patch("shop.users.save").
func IsNoMock(f *facts.File, name string, call *facts.Expr) bool {
	if name != "patch" || call.Len == 0 {
		return true
	}
	first := &f.Exprs[f.Operands(call)[0]]
	return first.Op != facts.Text || strings.Contains(f.Names[first.Name], "/") || !strings.Contains(f.Names[first.Name], ".")
}

// Class returns the type of a name in the file at a path.
func Class(p framework.Project, file, name string) framework.Value {
	return append(p.File(file).Defs(name), p.Either())[0]
}

// Action returns the repository's method of a class, or else the class, which inherits it.
func Action(class framework.Value, name string) framework.Value {
	if method := class.Object().Method(name); method.Found() {
		return method
	}
	return class
}

// Link makes a key an edge to the handlers of some routes. Actions are often inherited or implied, so none is required.
func Link(s framework.Site, key framework.Value, routes []framework.Binding) {
	var handlers []framework.Value
	for _, b := range routes {
		handler := b.Data.(*Route).Handler()
		if d := handler.Def(); d != nil && d.Kind.IsCallable() {
			handlers = append(handlers, handler)
		}
	}
	if len(routes) > 0 {
		s.Link(key, framework.Optional, handlers...)
	}
}

// Allows reports whether a resource has an action, by its only and except lists.
func Allows(only, except []framework.Value, action string) bool {
	names := func(v framework.Value) bool { return v.Text() == action }
	return (len(only) == 0 || slices.ContainsFunc(only, names)) && !slices.ContainsFunc(except, names)
}

// Singular undoes a regular plural.
func Singular(name string) string {
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(name, "s")
}
