package client

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
)

// A Table spares a request the matching of every route.
type Table struct {
	routes []*route.Route
	// byWord has each route's position under the rarest segment that a URL must have to fit it, or else under "".
	byWord map[string][]int
}

// Routes returns the table of a project's routes.
func Routes(p framework.Project) *Table {
	t, _ := p.Once("route table", func() any {
		t, counts := &Table{route.All(p), map[string][]int{}}, map[string]int{}
		for _, r := range t.routes {
			for _, word := range requiredWords(r) {
				counts[word]++
			}
		}
		for i, r := range t.routes {
			rarest := ""
			if words := requiredWords(r); len(words) > 0 {
				rarest = slices.MinFunc(words, func(a, b string) int { return counts[a] - counts[b] })
			}
			t.byWord[rarest] = append(t.byWord[rarest], i)
		}
		return t
	}).(*Table)
	return t
}

func requiredWords(r *route.Route) []string {
	return slices.DeleteFunc(strings.Split(strings.ToLower(r.Pattern), "/"), func(segment string) bool {
		return segment == "" || strings.ContainsAny(segment, "{}") || base().MatchString(segment)
	})
}

// near returns, in order, the routes that may fit a URL.
func (t *Table) near(url []string) (routes []*route.Route) {
	positions := slices.Clone(t.byWord[""])
	for _, segment := range url {
		word := strings.ToLower(segment)
		positions = slices.Concat(positions, t.byWord[word], t.byWord[strings.TrimSuffix(word, path.Ext(word))])
	}
	slices.Sort(positions)
	for _, i := range slices.Compact(positions) {
		routes = append(routes, t.routes[i])
	}
	return routes
}
