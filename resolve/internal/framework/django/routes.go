package django

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
	"example.com/graph/resolve/internal/rules"
)

// Routes are those of Django and of its REST framework.
var Routes = framework.Framework{
	Name: "django routes", Languages: "python", Packages: "django.urls django.conf.urls rest_framework",
	Patterns: []framework.Pattern{
		{At: framework.Call, Names: "path re_path url", Fits: route.Takes(2), Topic: route.Topic, Provide: provideRoute},
		{At: framework.Call, Names: "register", Fits: route.Takes(2), Topic: route.Topic, Provide: provideViewSet},
		{At: framework.Annotation, Names: "action", Topic: extraActions, Provide: func(s framework.Site) []framework.Binding {
			return []framework.Binding{{Key: s.Class().ID()}}
		}},
		route.Mount("path re_path url", included),
	},
}

const extraActions = "django action"

var router route.Router

// actions are those of the REST framework, with a part of the name of each class that has them.
var actions = []struct{ name, method, classes string }{
	{"list", "GET", "ListModelMixin ListAPIView ListCreateAPIView ModelViewSet ReadOnlyModelViewSet"},
	{"create", "POST", "CreateModelMixin CreateAPIView ListCreateAPIView ModelViewSet"},
	{"retrieve", "GET", "RetrieveModelMixin RetrieveAPIView RetrieveUpdateAPIView RetrieveDestroyAPIView RetrieveUpdateDestroyAPIView ModelViewSet ReadOnlyModelViewSet"},
	{"update", "PUT", updaters},
	{"partial_update", "PATCH", updaters},
	{"destroy", "DELETE", "DestroyModelMixin DestroyAPIView RetrieveDestroyAPIView RetrieveUpdateDestroyAPIView ModelViewSet"},
}

const updaters = "UpdateModelMixin UpdateAPIView RetrieveUpdateAPIView RetrieveUpdateDestroyAPIView ModelViewSet"

func extends(class framework.Value, names string) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool {
		return class.From("rest_framework.generics." + name + " rest_framework.mixins." + name + " rest_framework.viewsets." + name)
	})
}

var (
	group   = rules.Lazy(`\((?:\?P<(\w+)>)?(?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\??`)
	anchors = strings.NewReplacer("^", "", "$", "", "/?", "/", `\Z`, "", `\`, "")
)

func pathOf(s framework.Site) string {
	text := route.Path(s.Arg(0, "route"))
	if s.Name() == "path" {
		return text
	}
	return anchors.Replace(group().ReplaceAllStringFunc(text, func(g string) string {
		name := group().FindStringSubmatch(g)[1]
		if strings.HasSuffix(g, "?") && name == "" {
			return ""
		} else if strings.HasSuffix(g, ".*)") || strings.HasSuffix(g, ".+)") {
			name = "*" + name
		}
		return "{" + name + "}"
	}))
}

// included returns what an include stands for: a module, a list of patterns or a router.
func included(s framework.Site) (prefix string, routers []framework.Value) {
	view := s.Arg(1, "view")
	if view.Callee().Name() != "include" {
		return "", nil
	}
	const most = 500
	for queue := []framework.Value{route.Arg(view, 0, "")}; len(queue) > 0 && len(routers) < most; queue = queue[1:] {
		switch v := queue[0]; {
		case v.Text() != "":
			routers = append(routers, s.Import(s.Path(), v.Text()))
		case v.Name() == "urls" && !v.Found():
			routers = append(routers, v.Receiver())
		default:
			if routers = append(routers, v); !v.Callee().Known() {
				queue = append(queue, v.Items()...)
			}
		}
	}
	return pathOf(s), routers
}

func provideRoute(s framework.Site) (all []framework.Binding) {
	view := s.Arg(1, "view")
	if view.Callee().Name() == "include" || view.Name() == "urls" {
		return nil
	}
	paths := route.Under(router.Prefixes(s), pathOf(s))
	for i := 0; i < 3 && view.Callee().Name() != "as_view" && view.Callee().Known() && len(view.Items()) > 0; i++ {
		view = view.Items()[0] // login_required(view)
	}
	if view.Callee().Name() != "as_view" {
		return route.New(s, allowed(view), paths, route.Handler(view))
	}
	class := view.Callee().Receiver()
	for verb := range strings.FieldsSeq(route.Verbs) {
		name := strings.ToLower(verb)
		if mapped := route.Arg(view, 0, "actions").Field(name).Text(); mapped != "" {
			all = append(all, route.New(s, []string{verb}, paths, route.Action(class, mapped))...)
		} else if method := class.Object().Method(name); method.Found() {
			all = append(all, route.New(s, []string{verb}, paths, method)...)
		} else {
			for _, a := range actions {
				if a.method == verb && extends(class, a.classes) && len(view.Items()) == 0 {
					all = append(all, route.New(s, []string{verb}, paths, route.Action(class, a.name))...)
				}
			}
		}
	}
	if all == nil || class.From("django.views.generic django.contrib") && !class.From("django.views.generic.View django.views.generic.base.View") {
		all = append(all, route.New(s, nil, paths, class)...)
	}
	return all
}

// allowed returns the methods to which a function's decorators limit it.
func allowed(view framework.Value) (methods []string) {
	for _, a := range route.Annotation(view, "api_view require_http_methods require_GET require_POST") {
		methods = append(route.Verb(strings.TrimPrefix(a.Callee().Name(), "require_")), route.Methods(route.Arg(a, 0, ""))...)
	}
	return methods
}

func provideViewSet(s framework.Site) (all []framework.Binding) {
	class := s.Arg(1, "viewset")
	list := route.Under(router.Prefixes(s), pathOf(s))
	lookup := cmp.Or(class.Member("lookup_url_kwarg").Text(), class.Member("lookup_field").Text(), "pk")
	detail := route.Under(list, "{"+lookup+"}")
	for i, a := range actions {
		paths := list
		if i >= 2 {
			paths = detail
		}
		if class.Object().Method(a.name).Found() || extends(class, a.classes) {
			all = append(all, route.New(s, []string{a.method}, paths, route.Action(class, a.name))...)
		}
	}
	for _, owner := range class.Object().Ancestors() {
		for _, b := range s.ProvidedIn(extraActions, owner.Path()) {
			if b.Key != owner.ID() {
				continue
			}
			paths, methods, handler := list, route.Methods(b.Site.Arg(-1, "methods")), b.Site.Subject()
			if b.Site.Arg(-1, "detail").Text() == "true" {
				paths = detail
			}
			if methods == nil {
				methods = []string{"GET"}
			}
			all = append(all, route.New(s, methods, route.Under(paths, cmp.Or(b.Site.Arg(-1, "url_path").Text(), handler.Name())), handler)...)
		}
	}
	return all
}
