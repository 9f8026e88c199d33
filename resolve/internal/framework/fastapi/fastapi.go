// Package fastapi holds FastAPI's routes.
package fastapi

import (
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
)

// Framework is FastAPI.
var Framework = framework.Framework{
	Name: "fastapi", Languages: "python", Packages: "fastapi",
	Patterns: []framework.Pattern{
		{At: framework.Annotation, Names: "get post put patch delete head options api_route websocket", Fits: route.IsNoMock, Topic: route.Topic, Provide: func(s framework.Site) []framework.Binding {
			return provide(s, s.Subject())
		}},
		{At: framework.Call, Names: "add_api_route", Topic: route.Topic, Provide: func(s framework.Site) []framework.Binding {
			return provide(s, route.Handler(s.Arg(1, "endpoint")))
		}},
		route.Mount("include_router", func(s framework.Site) (string, []framework.Value) {
			return route.Path(s.Arg(-1, "prefix")), []framework.Value{s.Arg(0, "router")}
		}),
		route.Mount("mount", func(s framework.Site) (string, []framework.Value) {
			return route.Path(s.Arg(0, "path")), []framework.Value{s.Arg(1, "app")}
		}),
	},
}

var router = route.Router{Option: "prefix"}

func provide(s framework.Site, handler framework.Value) []framework.Binding {
	methods := append(route.Verb(s.Name()), route.Methods(s.Arg(-1, "methods"))...)
	if len(methods) == 0 {
		methods = []string{"GET"}
	}
	return route.New(s, methods, route.Under(router.Prefixes(s), route.Path(s.Arg(0, "path"))), handler)
}
