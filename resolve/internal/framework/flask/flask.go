// Package flask holds Flask's routes.
package flask

import (
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
)

// Framework is Flask.
var Framework = framework.Framework{
	Name: "flask", Languages: "python", Packages: "flask quart",
	Patterns: []framework.Pattern{
		{At: framework.Annotation, Names: "route get post put patch delete", Fits: route.IsNoMock, Topic: route.Topic, Provide: func(s framework.Site) []framework.Binding {
			return provide(s, s.Subject())
		}},
		{At: framework.Call, Names: "add_url_rule", Topic: route.Topic, Provide: provideRule},
		route.Mount("register_blueprint", func(s framework.Site) (string, []framework.Value) {
			return route.Path(s.Arg(-1, "url_prefix")), []framework.Value{s.Arg(0, "blueprint")}
		}),
	},
}

var router = route.Router{Option: "url_prefix", Replaces: true}

func paths(s framework.Site) []string {
	return route.Under(router.Prefixes(s), route.Path(s.Arg(0, "rule")))
}

func provide(s framework.Site, handler framework.Value) []framework.Binding {
	methods := append(route.Verb(s.Name()), route.Methods(s.Arg(-1, "methods"))...)
	if len(methods) == 0 {
		methods = []string{"GET"}
	}
	return route.New(s, methods, paths(s), handler)
}

func provideRule(s framework.Site) (all []framework.Binding) {
	view := s.Arg(2, "view_func")
	calls := route.Calls(view)
	if len(calls) == 0 || calls[0].Callee().Name() != "as_view" {
		return provide(s, route.Handler(view))
	}
	class := calls[0].Receiver()
	for verb := range strings.FieldsSeq(route.Verbs) {
		if method := class.Object().Method(strings.ToLower(verb)); method.Found() {
			all = append(all, route.New(s, []string{verb}, paths(s), method)...)
		}
	}
	if all == nil {
		return provide(s, route.Action(class, "dispatch_request"))
	}
	return all
}
