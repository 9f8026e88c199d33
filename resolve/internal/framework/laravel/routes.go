package laravel

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
)

// Routes are Laravel's.
var Routes = framework.Framework{
	Name: "laravel routes", Languages: "php", Markers: "artisan", Globals: "Route base_path",
	Packages: "Illuminate.Support.Facades.Route Illuminate.Routing.Router Illuminate.Foundation.Application",
	Patterns: []framework.Pattern{
		{At: framework.Call, Names: "get post put patch delete options any match view redirect resource apiResource", Fits: mayAddRoute, Nests: true, Topic: route.Topic, Provide: provideRoutes, Use: useRoutes},
		{At: framework.Call, Names: "group withRouting base_path", Nests: true, Topic: routeFiles, Provide: provideRouteFiles},
		{At: framework.Call, Names: "only except", Fits: narrowsResource, Topic: narrowed, Provide: func(s framework.Site) []framework.Binding {
			return []framework.Binding{{Key: route.Calls(s.Call())[len(route.Calls(s.Call()))-1].ID()}, {Key: s.Receiver().ID()}}
		}},
	},
}

const (
	routeFiles = "laravel route file" // by its path below the root
	narrowed   = "laravel resource"   // by the call that declares it
)

// mayAddRoute passes over a controller's view() and a test's $this->asAdmin()->put(), whose files every request would depend on.
func mayAddRoute(f *facts.File, _ string, call *facts.Expr) bool {
	member := &f.Exprs[call.X]
	for steps := 0; steps < 8 && member.Op == facts.Member && f.Exprs[member.X].Op == facts.Call; steps++ {
		member = &f.Exprs[f.Exprs[member.X].X]
	}
	isOwn := f.Exprs[member.X].Op == facts.Self && !strings.Contains(strings.ToLower(f.Names[member.Name]), "route")
	return call.Len >= 2 && f.Exprs[call.X].Op == facts.Member && !isOwn
}

func narrowsResource(f *facts.File, _ string, call *facts.Expr) bool {
	return f.Exprs[f.Exprs[call.X].X].Op == facts.Call
}

// A group is what the calls around a route give it.
type group struct {
	prefix, namespace string
	controller        framework.Value
}

func (g group) within(call framework.Value) group {
	for _, link := range slices.Backward(route.Calls(call)) {
		arg := route.Arg(link, 0, "")
		option := func(name string) framework.Value {
			if link.Callee().Name() == name {
				return arg
			} else if link.Callee().Name() == "group" && !arg.Callee().Known() {
				return arg.Field(name)
			}
			return arg.Field("")
		}
		g.prefix += "/" + route.Path(option("prefix"))
		g.namespace += `\` + option("namespace").Text()
		g.controller = framework.First(option("controller"), g.controller)
	}
	return g
}

func groupAt(s framework.Site, outermost group) group {
	if outer := s.Around(); outer != nil {
		outermost = groupAt(outer, outermost)
	}
	return outermost.within(s.Call())
}

func provideRouteFiles(s framework.Site) (all []framework.Binding) {
	if outer := s.Around(); s.Name() == "base_path" && (outer == nil || outer.Name() != "group") { // else a group requires the file
		return nil
	}
	for _, arg := range s.Call().Items() {
		file := cmp.Or(arg.Text(), route.Arg(arg, 0, "").Text())
		if _, name, ok := strings.Cut(file, "routes/"); ok {
			g := groupAt(s, group{controller: s.Either()})
			if arg.Key() == "api" {
				g.prefix = cmp.Or(s.Arg(-1, "apiPrefix").Text(), "api")
			}
			all = append(all, framework.Binding{Key: path.Join(framework.Root(s, s.Path(), "artisan"), "routes", name), Data: g})
		}
	}
	return all
}

func useRoutes(s framework.Site) {
	if key := route.Last(s); key.IsText() && s.Name() != "view" && s.Name() != "redirect" {
		route.Link(s, key, provideRoutes(s))
	} else if strings.HasSuffix(s.Name(), "esource") {
		route.Link(s, s.Arg(0, ""), provideRoutes(s))
	}
}

func provideRoutes(s framework.Site) []framework.Binding {
	g := group{controller: s.Either()}
	for _, b := range s.Provided(routeFiles) {
		if b.Key == s.Path() {
			g = b.Data.(group)
			break
		}
	}
	g = groupAt(s, g)
	methods, at := route.Verb(s.Name()), 0
	switch s.Name() {
	case "resource", "apiResource":
		return g.resource(s)
	case "match":
		methods, at = route.Methods(s.Arg(0, "methods")), 1
	case "view":
		methods = []string{"GET"}
	}
	return route.Deferred(s, methods, []string{g.prefix + "/" + route.Path(s.Arg(at, "uri"))}, func() framework.Value { return g.handler(s, s.Arg(at+1, "action")) })
}

func (g group) handler(s framework.Site, action framework.Value) framework.Value {
	action = framework.First(action.Field("uses"), action)
	class, method, named := strings.Cut(action.Text(), "@")
	switch pair := action.Items(); {
	case s.Name() == "view" || s.Name() == "redirect":
		return s.Either()
	case len(pair) == 2:
		return route.Action(pair[0], pair[1].Text())
	case named:
		return route.Action(g.class(s, class), method)
	case class != "" && g.controller.Known():
		return route.Action(g.controller, class)
	case class != "":
		return route.Action(g.class(s, class), "__invoke")
	case action.IsType():
		return route.Action(action, "__invoke")
	}
	return action
}

// class finds a controller that a string names, in the file where the autoloader would.
func (g group) class(s framework.Site, name string) framework.Value {
	full := path.Clean(strings.ReplaceAll(g.namespace+`\`+name, `\`, "/"))
	file := path.Join("app/Http/Controllers", full)
	if i := strings.LastIndex(full, "/App/"); i >= 0 {
		file = "app" + full[i+len("/App"):]
	}
	return route.Class(s, path.Join(framework.Root(s, s.Path(), "artisan"), file+".php"), path.Base(full))
}

var resourceActions = []struct{ name, methods, path string }{
	{"index", "GET", ""}, {"create", "GET", "create"}, {"store", "POST", ""}, {"show", "GET", "{}"},
	{"edit", "GET", "{}/edit"}, {"update", "PUT PATCH", "{}"}, {"destroy", "DELETE", "{}"},
}

func (g group) resource(s framework.Site) (all []framework.Binding) {
	class := s.Arg(1, "controller")
	if name := class.Text(); name != "" {
		class = g.class(s, name)
	}
	url, id := g.prefix, ""
	for name := range strings.SplitSeq(s.Arg(0, "name").Text(), ".") {
		url, id = url+"/"+id+"/"+name, "{"+strings.ReplaceAll(route.Singular(path.Base(name)), "-", "_")+"}"
	}
	limits := map[string][]framework.Value{"only": framework.Strings(s.Arg(2, "").Field("only")), "except": framework.Strings(s.Arg(2, "").Field("except"))}
	for _, b := range s.ProvidedIn(narrowed, s.Path()) {
		for _, arg := range b.Site.Args() {
			if b.Key == s.Call().ID() {
				limits[b.Site.Name()] = append(limits[b.Site.Name()], framework.Strings(arg)...)
			}
		}
	}
	for _, a := range resourceActions {
		if route.Allows(limits["only"], limits["except"], a.name) && (s.Name() == "resource" || a.name != "create" && a.name != "edit") {
			action := func() framework.Value { return route.Action(class, a.name) }
			all = append(all, route.Deferred(s, strings.Fields(a.methods), []string{url + "/" + strings.ReplaceAll(a.path, "{}", id)}, action)...)
		}
	}
	return all
}
