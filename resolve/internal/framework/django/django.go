// Package django holds Django's models, URL names and dotted paths. Its templates are in package templates.
package django

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// Framework is Django.
var Framework = framework.Framework{
	Name: "django", Languages: "python", Templates: "html template", Packages: "django", Markers: "manage.py",
	Prelude: prelude, Application: application, Member: member,
	Patterns: []framework.Pattern{
		{At: framework.Call, Names: "ForeignKey OneToOneField ManyToManyField", Topic: relations, Provide: provideRelation, Result: related},
		{At: framework.Call, Names: "path re_path url", Topic: urlNames, Provide: provideURLName},
		{At: framework.Call, Names: "reverse reverse_lazy redirect resolve_url", Use: useURLName},
		{At: framework.Tag, Names: "url", Use: useURLName},
		{At: framework.Call, Names: "include import_string", Use: useDottedPaths},
		{At: framework.Constant, Names: settings, Use: useDottedPaths},
	},
}

const (
	relations = "django relation" // by the name that the other model gets
	urlNames  = "django url name"

	// settings are those that hold dotted paths.
	settings = `MIDDLEWARE INSTALLED_APPS AUTHENTICATION_BACKENDS TEMPLATES ROOT_URLCONF WSGI_APPLICATION ASGI_APPLICATION
		LOGGING REST_FRAMEWORK AUTH_PASSWORD_VALIDATORS PASSWORD_HASHERS EMAIL_BACKEND STORAGES DATABASE_ROUTERS TEST_RUNNER
		CSRF_FAILURE_VIEW handler400 handler403 handler404 handler500`
)

const prelude = `
type django/Model { static objects, _default_manager, _base_manager: django/Manager<Self> }
type django/AbstractUser, django/AbstractBaseUser : django/Model
type django/QuerySet<T> { $elem, $index: T; get, first, last, earliest, latest, create(_...) T; get_or_create, update_or_create(_...) (T, _)
	all, filter, exclude, order_by, annotate, alias, distinct, reverse, none, only, defer, using, union, iterator(_...) Self
	select_related, prefetch_related, select_for_update, get_queryset(_...) Self }
type django/Manager<T> : django/QuerySet<T>
func django/get_object_or_404<T>(typeof T | django/QuerySet<T>, _...) T
func django/get_list_or_404<T>(typeof T, _...) list<T>
func django/ForeignKey, django/OneToOneField<T>(typeof T, _...) T
func django/ManyToManyField<T>(typeof T, _...) django/Manager<T>
`

// related returns an object of the model that a relation names, as a class or as "app.Model".
func related(s framework.Site) framework.Value {
	to := s.Arg(0, "to")
	app, name, dotted := strings.Cut(to.Text(), ".")
	switch {
	case dotted:
		sibling := s.Lookup(rules.Join(path.Dir(s.Path()), "..", app, "models.py"), name)
		return framework.First(s.Import(s.Path(), app+".models").Member(name), sibling).Object()
	case app != "":
		return s.Lookup(s.Path(), app).Object()
	}
	return to.Object()
}

// provideRelation offers the way back along a relation. Its Data is the model that gets it.
func provideRelation(s framework.Site) []framework.Binding {
	name, result := strings.ToLower(s.Class().Name()), s.Class().Object()
	if s.Name() != "OneToOneField" {
		name, result = name+"_set", s.Make("python", "django/Manager", result)
	}
	return []framework.Binding{{Key: cmp.Or(s.Arg(-1, "related_name").Text(), name), Target: s.Subject().Giving(result), Data: related(s).Type()}}
}

func member(p framework.Project, of framework.Value, name string, _ bool) framework.Value {
	if !of.From("django.db django.contrib.auth") {
		return nil
	}
	for _, b := range p.Provided(relations) {
		if b.Key == name && slices.ContainsFunc(of.Ancestors(), func(t framework.Value) bool { return framework.Same(t, b.Data.(framework.Value)) }) {
			return b.Target
		}
	}
	return nil
}

func provideURLName(s framework.Site) []framework.Binding {
	view := s.Arg(1, "view")
	if view.Callee().Name() == "as_view" {
		view = view.Receiver()
	}
	return []framework.Binding{{Key: s.Arg(3, "name").Text(), Target: view}}
}

// useURLName links a URL's name to its view. A namespace is nearly always named as its app's folder is.
func useURLName(s framework.Site) {
	key := s.Arg(0, "viewname")
	parts := strings.Split(key.Text(), ":")
	name := parts[len(parts)-1]
	if name == "" || strings.ContainsAny(name, "/"+framework.Hole) {
		return
	}
	named := s.ProvidedWith(urlNames, name)
	if len(parts) > 1 {
		named = slices.DeleteFunc(slices.Clone(named), func(b framework.Binding) bool {
			namespace := parts[len(parts)-2]
			return !rules.InFolder(b.Site.Path(), namespace) && s.Lookup(b.Site.Path(), "app_name").Text() != namespace
		})
	}
	s.Link(key, framework.Optional, framework.Closest(s.Path(), name, named))
}

func useDottedPaths(s framework.Site) {
	for _, key := range framework.Strings(s.Arg(0, "")) {
		text := key.Text()
		dot := strings.LastIndexByte(text, '.')
		if dot <= 0 || strings.ContainsAny(text, "/:") {
			continue
		}
		module, name := s.Import(s.Path(), text[:dot]), text[dot+1:]
		target := framework.First(module.Member(name), s.Import(s.Path(), text))
		// What is known and is not found is a dependency's, though a module of ours may pass it on.
		if target.Found() || !target.Known() && !s.Lookup(module.Path(), name).Known() {
			s.Link(key, framework.Required, target)
		}
	}
}
