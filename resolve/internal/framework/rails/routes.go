package rails

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
	"example.com/graph/resolve/internal/rules"
)

// Routes are Rails', and those that Devise adds for a controller of the repository.
var Routes = framework.Framework{
	Name: "rails routes", Languages: "ruby", Markers: markers,
	Patterns: []framework.Pattern{{
		At: framework.Call, Names: "get post put patch delete options match root resources resource devise_for", In: "/config/routes",
		Fits: route.Takes(1), Nests: true, Topic: route.Topic, Provide: provideRoutes, Use: useRoutes,
	}, {
		At: framework.Call, Names: "resources resource concerns", In: "/config/routes", Nests: true, Topic: concerned, Provide: provideConcerns,
	}},
}

// A routeScope is what the blocks around a route give it.
type routeScope struct {
	path, module, controller string
	// In a resource, path is that of what is nested in it.
	member, collection string
	// shallow is the path without the resources, where members leave those out.
	outside string
	shallow bool
}

const concerned = "rails concern" // by the name of each routing concern that a site uses

func provideConcerns(s framework.Site) (all []framework.Binding) {
	names := []framework.Value{s.Arg(-1, "concerns")}
	if s.Name() == "concerns" {
		names = s.Args()
	}
	for _, list := range names {
		for _, name := range framework.Strings(list) {
			all = append(all, framework.Binding{Key: name.Text()})
		}
	}
	return all
}

// scopesAround returns a site's scope or, in a concern, that of each place which uses it. Concerns nest only to a depth.
func scopesAround(s framework.Site, depth int) (all []routeScope) {
	const most = 32
	outer := s.Around()
	if outer == nil {
		return []routeScope{{}}
	}
	blocks := []framework.Site{outer}
	if outer.Name() == "concern" {
		blocks, depth = nil, depth-1
		for _, b := range s.ProvidedIn(concerned, s.Path()) {
			if b.Key == outer.Arg(0, "").Text() && depth >= 0 && len(blocks) < most {
				blocks = append(blocks, b.Site)
			}
		}
	}
	for _, block := range blocks {
		for _, c := range scopesAround(block, depth) {
			all = append(all, c.enter(block))
		}
	}
	return all[:min(len(all), most)]
}

func (c routeScope) enter(outer framework.Site) routeScope {
	first, option := outer.Arg(0, "").Text(), func(name string) string { return outer.Arg(-1, name).Text() }
	switch outer.Name() {
	case "namespace":
		c = c.below(cmp.Or(option("path"), first), cmp.Or(option("module"), first))
	case "scope":
		c = c.below(cmp.Or(option("path"), first), option("module"))
		c.controller = cmp.Or(option("controller"), c.controller)
	case "controller":
		c.controller = first
	case "resources", "resource":
		c = c.resource(outer, first)
	case "member":
		c.path = c.member
	case "collection":
		c.path = c.collection
	case "shallow":
		c.shallow = true
	}
	return c
}

func (c routeScope) below(url, module string) routeScope {
	c.path, c.outside, c.module = c.path+"/"+url, c.outside+"/"+url, path.Join(c.module, module)
	return c
}

func (c routeScope) resource(s framework.Site, name string) routeScope {
	url, param := cmp.Or(s.Arg(-1, "path").Text(), name), cmp.Or(s.Arg(-1, "param").Text(), "id")
	c.collection, c.module = c.path+"/"+url, path.Join(c.module, s.Arg(-1, "module").Text())
	c.shallow = c.shallow || s.Arg(-1, "shallow").Text() == "true"
	if c.member, c.path = c.collection, c.collection; s.Name() == "resource" {
		name = pluralOf(name)
	} else {
		if c.shallow {
			c.member = c.outside + "/" + url
		}
		c.member, c.path = c.member+"/:"+param, c.member+"/:"+route.Singular(name)+"_"+param
	}
	c.controller = cmp.Or(s.Arg(-1, "controller").Text(), name)
	return c
}

func pluralOf(name string) string {
	switch stem := strings.TrimSuffix(name, "y"); {
	case stem != name && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiou"):
		return stem + "ies"
	case strings.HasSuffix(name, "ss") || strings.HasSuffix(name, "us") || strings.HasSuffix(name, "ch") || strings.HasSuffix(name, "sh") || strings.HasSuffix(name, "x"):
		return name + "es"
	}
	return strings.TrimSuffix(name, "s") + "s"
}

func (c routeScope) action(s framework.Site, controller, name string) func() framework.Value {
	if !strings.HasPrefix(controller, "/") {
		controller = path.Join(c.module, controller)
	}
	return func() framework.Value { return findAction(s, controller, name) }
}

func findAction(s framework.Site, controller, name string) framework.Value {
	file := path.Join(framework.Root(s, s.Path(), markers), "app/controllers", controller+"_controller.rb")
	if class := route.Class(s, file, framework.Camel(path.Base(controller))+"Controller"); class.Found() {
		return route.Action(class, name)
	}
	return append(s.File(file).Defs(name), s.Either())[0] // an acronym may be spelled otherwise
}

// hashed returns the pair in get "/a" => "b#c".
func hashed(s framework.Site) framework.Value {
	if items := s.Call().Items(); items[0].Key() != "" && !rules.Listed("to action controller", items[0].Key()) {
		return items[0]
	}
	return s.Either()
}

func useRoutes(s framework.Site) {
	route.Link(s, framework.First(s.Arg(-1, "to"), hashed(s), s.Arg(0, "")), provideRoutes(s))
}

func provideRoutes(s framework.Site) (all []framework.Binding) {
	for _, c := range scopesAround(s, 2) {
		all = append(all, c.routes(s)...)
	}
	for _, b := range all {
		b.Data.(*route.Route).Formats = true
	}
	return all
}

func (c routeScope) routes(s framework.Site) (all []framework.Binding) {
	switch s.Name() {
	case "resources", "resource":
		for _, name := range s.Args() {
			if name.Text() != "" {
				all = append(all, c.resource(s, name.Text()).actions(s)...)
			}
		}
		return all
	case "devise_for":
		return c.devise(s)
	}
	url, to := cmp.Or(hashed(s).Key(), route.Path(s.Arg(0, ""))), framework.First(s.Arg(-1, "to"), hashed(s))
	methods := append(route.Verb(s.Name()), route.Methods(s.Arg(-1, "via"))...)
	if s.Name() == "root" {
		url, methods, to = "", []string{"GET"}, framework.First(to, s.Arg(0, ""))
	}
	switch s.Arg(-1, "on").Text() {
	case "member":
		c.path = c.member
	case "collection":
		c.path = c.collection
	}
	controller, action, named := strings.Cut(to.Text(), "#")
	if !named {
		action = cmp.Or(s.Arg(-1, "action").Text(), to.Text(), strings.ReplaceAll(path.Base(url), "-", "_"))
		controller = cmp.Or(s.Arg(-1, "controller").Text(), c.controller, strings.TrimPrefix(path.Dir(url), "/"))
	}
	handler := func() framework.Value { return s.Either() }
	if !to.Known() || to.Text() != "" { // else it is a redirect, or a Rack application
		handler = c.action(s, controller, action)
	}
	return route.Deferred(s, methods, withOptions(c.path+"/"+cmp.Or(s.Arg(-1, "path").Text(), url)), handler)
}

var optionalPart = rules.Lazy(`\(([^()]*)\)`)

// withOptions returns a path without the parts in parentheses, and with them.
func withOptions(url string) []string {
	url = strings.ReplaceAll(url, "(.:format)", "")
	if !strings.ContainsAny(url, "()") {
		return []string{url}
	}
	short := url
	for range 4 {
		short = optionalPart().ReplaceAllString(short, "")
	}
	return slices.Compact([]string{short, strings.NewReplacer("(", "", ")", "").Replace(url)})
}

var restActions = []struct {
	name, methods, suffix string
	member                bool
}{
	{"index", "GET", "", false}, {"create", "POST", "", false}, {"new", "GET", "/new", false}, {"show", "GET", "", true},
	{"edit", "GET", "/edit", true}, {"update", "PATCH PUT", "", true}, {"destroy", "DELETE", "", true},
}

func (c routeScope) actions(s framework.Site) (all []framework.Binding) {
	only, except := framework.Strings(s.Arg(-1, "only")), framework.Strings(s.Arg(-1, "except"))
	if len(only) == 0 && slices.ContainsFunc(s.Call().Items(), func(arg framework.Value) bool { return arg.Key() == "only" }) {
		return nil
	}
	for _, a := range restActions {
		url := c.collection
		if a.member {
			url = c.member
		}
		if route.Allows(only, except, a.name) && (a.name != "index" || s.Name() == "resources") {
			all = append(all, route.Deferred(s, strings.Fields(a.methods), withOptions(url+a.suffix), c.action(s, c.controller, a.name))...)
		}
	}
	return all
}

var deviseActions = []struct{ controller, action, method, path string }{
	{"sessions", "new", "GET", "sign_in"}, {"sessions", "create", "POST", "sign_in"}, {"sessions", "destroy", "DELETE", "sign_out"},
	{"registrations", "new", "GET", "sign_up"}, {"registrations", "create", "POST", ""}, {"registrations", "update", "PUT", ""},
}

func (c routeScope) devise(s framework.Site) (all []framework.Binding) {
	for _, a := range deviseActions {
		if controller := s.Arg(-1, "controllers").Field(a.controller).Text(); controller != "" {
			url := path.Join(c.path, cmp.Or(s.Arg(-1, "path").Text(), s.Arg(0, "").Text()), cmp.Or(s.Arg(-1, "path_names").Field(a.path).Text(), a.path))
			all = append(all, route.Deferred(s, []string{a.method}, []string{url}, c.action(s, controller, a.action))...)
		}
	}
	return all
}
