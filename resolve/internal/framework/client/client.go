// Package client finds requests for URLs, made by HTTP clients, by test clients and through thin wrappers of them.
package client

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
	"example.com/graph/resolve/internal/rules"
)

// Topic is that of the calls that may be requests, by the function that they are in.
const Topic = "request"

// Framework is every client.
var Framework = framework.Framework{
	Name: "client", Languages: "javascript typescript tsx vue svelte python ruby php go java kotlin csharp",
	Patterns: []framework.Pattern{{At: framework.AnyCall, Fits: mayRequest, Topic: Topic, Use: use, Provide: func(s framework.Site) []framework.Binding {
		return []framework.Binding{{Key: s.Subject().ID()}}
	}}},
}

const (
	// packages are those of the clients.
	packages = `fetch window.fetch globalThis.fetch $fetch useFetch axios vue.axios ky got ofetch node-fetch cross-fetch superagent superagent-promise
		supertest @angular/common/http jquery requests httpx aiohttp django.test rest_framework.test fastapi.testclient starlette.testclient
		Illuminate.Foundation.Testing Illuminate.Support.Facades.Http net/http.Get net/http.Post net/http.NewRequest net/http.NewRequestWithContext
		net/http.Client net/http/httptest org.springframework.test org.springframework.boot.test org.springframework.web.client HttpClient System.Net.Http`
	// senders take the method as an option or an argument.
	senders = "fetch $fetch useFetch ofetch axios ky got request ajax open json call NewRequest NewRequestWithContext"
	// suffixes follow a method in the name of a call, as in getJson or PostAsJsonAsync.
	suffixes = "json async asjsonasync fromjsonasync stringasync forobject forentity"
)

// verbOf returns the method that the name of a call spells, or "".
func verbOf(name string) string {
	for _, verb := range [...]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"} {
		if n := len(verb); len(name) >= n && name[0]&^' ' == verb[0] && strings.EqualFold(name[:n], verb) && (len(name) == n || rules.Listed(suffixes, strings.ToLower(name[n:]))) {
			return verb
		}
	}
	if name == "del" {
		return "DELETE"
	}
	return ""
}

// mayRequest picks the calls that have a path in their first arguments and, where wrappers are followed, those that a client's name has.
func mayRequest(f *facts.File, name string, call *facts.Expr) bool {
	args := f.Operands(call)
	if len(args) == 0 {
		return false
	}
	switch f.Language {
	case "ruby", "php", "go", "java", "kotlin", "csharp", "python":
		return slices.ContainsFunc(args[:min(len(args), 3)], func(id facts.ExprID) bool { return hasSlash(f, id, 0) }) && (verbOf(name) != "" || rules.Listed(senders, name))
	}
	switch name {
	case "fetch", "$fetch", "axios", "request", "query", "update", "send":
		return true
	}
	return verbOf(name) != "" || strings.HasSuffix(name, "Fetch") || strings.HasSuffix(name, "Request") ||
		hasSlash(f, args[0], 0) || len(args) > 1 && hasSlash(f, args[1], 0)
}

func hasSlash(f *facts.File, id facts.ExprID, depth int) bool {
	switch e := &f.Exprs[id]; {
	case depth > 3:
	case e.Op == facts.Text:
		return strings.Contains(f.Names[e.Name], "/") && !strings.HasPrefix(f.Names[e.Name], ".")
	case e.Op == facts.Local:
		return hasSlash(f, e.Y, depth+1)
	case e.Op == facts.Named:
		return (f.Names[e.Name] == "url" || f.Names[e.Name] == "path") && hasSlash(f, e.X, depth+1)
	case e.Op == facts.Joined || e.Op == facts.Choice || e.Op == facts.Listing && depth == 0:
		return slices.ContainsFunc(f.Operands(e), func(part facts.ExprID) bool { return hasSlash(f, part, depth+1) })
	}
	return false
}

// isClient reports whether a call is a client's. A test is often handed one whose origin cannot be seen.
func isClient(s framework.Site) bool {
	callee, receiver := s.Call().Callee(), s.Receiver()
	if verbOf(s.Name()) == "" && !rules.Listed(senders, s.Name()) && receiver.Known() {
		return false
	} else if d := callee.Def(); d != nil && d.Kind.IsCallable() {
		return false
	} else if callee.From(packages) && (receiver.Known() || !callee.Found() || len(route.Calls(callee)) > 0) || callee.Local() == "fetch" {
		return !rules.Listed("headers params searchParams data Header", receiver.Name())
	}
	if verbOf(s.Name()) != "" && strings.HasPrefix(s.Arg(0, "").Field("url").Text(), "/") { // as clients that are generated from OpenAPI do
		return true
	}
	if made := receiver.Assigned(); made.Callee().Name() == "inject" && route.Arg(made, 0, "").From(packages) {
		return true
	}
	implicit := strings.HasSuffix(s.Path(), ".rb") && (!receiver.Known() || receiver.Name() == "this") || strings.HasSuffix(s.Path(), ".php") && receiver.From(packages)
	return route.InTest(s.Path()) && verbOf(s.Name()) != "" && (implicit || strings.HasSuffix(strings.ToLower(receiver.Name()), "client"))
}

func use(s framework.Site) {
	requests := At(s)
	if len(requests) == 0 {
		return
	}
	var handlers []framework.Value
	isServed := false
	for _, request := range requests {
		served := request.Served(Routes(s))
		isServed = isServed || len(served) > 0
		if best := nearest(s.Path(), served); best != nil {
			handlers = append(handlers, best.Target())
		}
	}
	if isServed && !slices.ContainsFunc(handlers, framework.Value.Found) { // by a redirect or a dependency, so nothing is missing
		return
	}
	for _, arg := range s.Args() {
		if key := framework.First(route.Arg(arg, -1, "url path"), arg); len(route.Verb(key.Text())) == 0 && (key.Text() != "" || hasParts(key)) {
			s.Link(key, framework.Optional, handlers...)
			return
		}
	}
}

func hasParts(v framework.Value) bool {
	parts, _ := framework.First(v.Assigned(), v).Parts()
	return len(parts) > 0
}

// nearest chooses, among equal routes of several applications, that which is nearest to a file. It is nil if none is.
func nearest(from string, routes []*route.Route) (best *route.Route) {
	most := -1
	for _, r := range routes {
		if n := rules.Shared(from, r.Site.Path()); r.Pattern != routes[0].Pattern || r.Method != routes[0].Method || n < most {
			continue
		} else if n > most {
			best, most = r, n
		} else if best != nil && best.Site.Path() != r.Site.Path() && !best.SharesHandler(r) {
			best = nil
		}
	}
	return best
}
