// Package laravel holds Laravel's container, Eloquent's models, callables and Blade's views.
package laravel

import (
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// Framework is Laravel.
var Framework = framework.Framework{
	Name: "laravel", Languages: "php", Templates: "php", Packages: "Illuminate", Markers: "artisan",
	Globals: "app resolve view action App Route View Gate Event " + directives,
	Prelude: prelude, Application: application, Member: member, Global: global,
	Patterns: []framework.Pattern{
		{At: framework.Call, Names: "app", Result: func(s framework.Site) framework.Value {
			if len(s.Args()) > 0 {
				return s.Either()
			}
			return s.Make("php", "laravel/Container")
		}},
		{At: framework.Call, Names: "get post put patch delete options any match fallback action define listen", Use: useCallables},
		{At: framework.Call, Names: toOne + " " + toMany, Topic: relations, Provide: provideRelation},
		{At: framework.Call, Names: "view markdown " + directives, Topic: contexts, Provide: provideContext, Use: useView},
	},
}

const (
	directives = "include includeIf extends component each"
	toOne      = "belongsTo hasOne morphOne hasOneThrough"
	toMany     = "hasMany belongsToMany morphMany morphToMany morphedByMany hasManyThrough"
	models     = "Illuminate.Database.Eloquent Illuminate.Foundation.Auth"

	finders = "find findOrFail first firstOrFail firstWhere firstOrCreate firstOrNew updateOrCreate create forceCreate make sole"
	queries = `query newQuery where orWhere whereIn whereNotIn whereNull whereNotNull whereHas whereRaw has with withCount withTrashed
		onlyTrashed scopes select orderBy orderByDesc latest oldest take limit skip offset join leftJoin groupBy distinct`
	lists = "all get paginate cursor findMany"

	relations = "laravel relation"     // by its method's name
	contexts  = "laravel view context" // by the view's dotted name
)

var prelude = `
func laravel/app, laravel/resolve<T>(typeof T?, _...) T
type laravel/Container, laravel/Application, laravel/App { make, makeWith, get<T>(typeof T, _...) T }
type laravel/Collection<T> { $elem, $index: T; first, last, find, firstWhere, pop, shift(_...) T; each, filter, reject, sortBy, sortByDesc(fn(T)?) Self
	values, where, unique, reverse, take(_...) Self; all() array<T>; map<R>(fn(T) R) laravel/Collection<R> }
type laravel/Builder<T> { ` + listed(finders) + "(_...) T; " + listed(queries) + "(_...) Self; " + listed(lists) + "(_...) laravel/Collection<T> }\n"

func listed(names string) string { return strings.Join(strings.Fields(names), ", ") }

// useCallables links each [Controller::class, 'method'] among the arguments.
func useCallables(s framework.Site) {
	for _, arg := range s.Args() {
		if pair := arg.Items(); len(pair) == 2 && pair[0].IsType() && pair[1].Text() != "" && !arg.Callee().Known() {
			s.Link(pair[1], framework.Required, pair[0].Object().Method(pair[1].Text()))
		}
	}
}

// provideRelation offers the method around a relation as a property.
func provideRelation(s framework.Site) []framework.Binding {
	result := s.Arg(0, "related").Object()
	if rules.Listed(toMany, s.Name()) {
		result = s.Make("php", "laravel/Collection", result)
	}
	return []framework.Binding{{Key: s.Subject().Name(), Target: s.Subject().Giving(result)}}
}

func member(p framework.Project, of framework.Value, name string, called bool) framework.Value {
	if model := of.TypeArg("laravel/Builder"); model.Known() && called {
		return scope(p, model, name)
	} else if !of.From(models) || isAccessor(name) {
		return nil
	}
	if called && rules.Listed(finders+" "+queries+" "+lists, name) {
		return p.Make("php", "laravel/Builder", of.Object()).Method(name)
	} else if called {
		return scope(p, of, name)
	}
	for _, class := range of.Ancestors() {
		for _, b := range p.ProvidedIn(relations, class.Path()) {
			if b.Key == name {
				return b.Target
			}
		}
	}
	return of.Object().Method("get" + framework.Camel(name) + "Attribute")
}

// isAccessor reports whether a name is one that member itself looks for.
func isAccessor(name string) bool {
	return strings.HasSuffix(name, "Attribute") || strings.HasPrefix(name, "scope") && name != "scopes"
}

// scope finds the method scopeActive for a call of active.
func scope(p framework.Project, model framework.Value, name string) framework.Value {
	if method := model.Object().Method("scope" + framework.Camel(name)); method.Found() {
		return method.Giving(p.Make("php", "laravel/Builder", model.Object()))
	}
	return nil
}

const viewFolder, viewEnding = "resources/views/", ".blade.php"

func useView(s framework.Site) {
	key := s.Arg(0, "view")
	name := key.Text()
	if name == "" || strings.ContainsAny(name, ":/"+framework.Hole) { // a package's view, or a URL
		return
	}
	need, file := framework.Required, rules.Join(framework.Root(s, s.Path(), "artisan"), viewFolder, strings.ReplaceAll(name, ".", "/"))
	if s.Name() == "includeIf" {
		need = framework.Optional
	}
	s.Link(key, need, s.File(file+viewEnding), s.File(file+".php"))
}

func provideContext(s framework.Site) []framework.Binding {
	return []framework.Binding{{Key: s.Arg(0, "view").Text(), Data: framework.Context(func(name string) framework.Value {
		if given := s.Arg(1, "data").Field(name[1:]); given.Known() {
			return given
		}
		return s.Variable(s.Path(), name) // an included view has its parent's
	})}}
}

func global(p framework.Project, from, name string) framework.Value {
	_, view, ok := strings.Cut(from, viewFolder)
	if !ok || name[0] != '$' {
		return nil
	}
	key := strings.ReplaceAll(strings.TrimSuffix(view, viewEnding), "/", ".")
	return framework.Supplied(p, p.ProvidedWith(contexts, key), key, name)
}
