package resolve

import (
	"example.com/graph/resolve/internal/framework/client"
	"example.com/graph/resolve/internal/framework/route"
)

// Route is a URL that the repository serves, or a request for one.
type Route struct {
	Method, Pattern string
	Path            string
	Line            int
	// Handler is what serves it, if that is known. For an anonymous function it is what is around
	// that, and InlineAt is the function's line.
	Handler  Target
	InlineAt int
}

// Routes lists the routes and the requests, in the order of paths and lines. With a URL it lists the routes
// that match, the best first, and the requests that lead to the best. An empty method is any.
func (r *Resolver) Routes(method, url string) (routes, requests []Route) {
	r.start("")
	table := route.All(r.bindings)
	wanted := table
	if url != "" {
		wanted = route.Match(table, method, url)
	}
	for _, found := range wanted {
		routes = append(routes, describeRoute(found))
	}
	for _, b := range r.bindings.Provided(client.Topic) {
		r.tooDeep = false
		for _, request := range client.At(b.Site) {
			served := request.Served(client.Routes(r.bindings))
			if url != "" && !request.Asks(method, url) && (len(wanted) == 0 || len(served) == 0 || served[0].Pattern != wanted[0].Pattern || method != "" && served[0] != wanted[0]) {
				continue
			}
			described := Route{Method: request.Method, Pattern: request.Pattern(), Path: b.Site.Path(), Line: int(b.Site.Pos().Line)}
			if len(served) > 0 {
				to := describeRoute(served[0])
				described.Handler, described.InlineAt = to.Handler, to.InlineAt
			}
			requests = append(requests, described)
		}
	}
	return routes, requests
}

// DeclaredRoutes lists only the routes, in the order of paths and lines.
func (r *Resolver) DeclaredRoutes() (routes []Route) {
	r.start("")
	for _, found := range route.All(r.bindings) {
		routes = append(routes, describeRoute(found))
	}
	return routes
}

// RouteFor returns the route that would serve a URL, if any does.
func (r *Resolver) RouteFor(method, url string) (Route, bool) {
	r.start("")
	if found := route.Match(route.All(r.bindings), method, url); len(found) > 0 {
		return describeRoute(found[0]), true
	}
	return Route{}, false
}

func describeRoute(r *route.Route) Route {
	out := Route{Method: r.Method, Pattern: route.Show(r.Pattern), Path: r.Site.Path(), Line: int(r.Site.Pos().Line), InlineAt: r.Handler().Line()}
	if targets := r.Target().(handle).targets(); len(targets) > 0 {
		out.Handler = targets[0]
	}
	return out
}

// ByBinding is the rule that leads from a route to its handler.
const ByBinding = byBinding
