package route

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// A normal pattern writes a parameter as {name}, one that may be left out as {name?}, and one
// that takes any number of segments as {*name}.

var (
	braced = rules.Lazy(`\{(\*{0,2})(\w*)(\.\.\.|\?)?(?:[:=]((?:[^{}]|\{[^{}]*\})*))?\}`) // {id:int}, {rest...}
	angled = rules.Lazy(`<(?:(\w+)(?:\([^)]*\))?:)?(\w+)>`)                               // <int:id>
	marked = rules.Lazy(`(^|[/.(~@-])([:*])(\w*)(?:\([^/)]+\))?(\??)`)                    // :id, *rest
	hidden = strings.NewReplacer("{*", "{", "?}", "}")
)

// Normal returns the normal form of a pattern in the syntax of any framework.
func Normal(pattern string) string {
	pattern = rewrite(braced, "{", strings.ReplaceAll(pattern, "{$}", ""), func(m []string) string {
		return parameter(m[2], m[1] != "" || m[3] == "..." || rules.Listed("path .* .+", m[4]), m[3] == "?" || strings.HasSuffix(m[4], "?"))
	})
	pattern = rewrite(angled, "<", pattern, func(m []string) string { return parameter(m[2], m[1] == "path", false) })
	pattern = rewrite(marked, ":*", pattern, func(m []string) string { return m[1] + parameter(m[3], m[2] == "*", m[4] != "") })
	segments := split(pattern)
	for i, segment := range segments {
		if segments[i] = strings.ReplaceAll(segment, framework.Hole, "{}"); segment == framework.Hole {
			segments[i] = "{*}" // what is computed may have any length
		}
	}
	return "/" + strings.Join(segments, "/")
}

// rewrite replaces the matches of a pattern. Each has one of some signs, which are much quicker to look for.
func rewrite(re rules.Regexp, signs, text string, with func(groups []string) string) string {
	if !strings.ContainsAny(text, signs) {
		return text
	}
	return re().ReplaceAllStringFunc(text, func(match string) string { return with(re().FindStringSubmatch(match)) })
}

func parameter(name string, rest, optional bool) string {
	if rest {
		return "{*" + cmp.Or(name, "rest") + "}"
	} else if optional {
		return "{" + name + "?}"
	}
	return "{" + name + "}"
}

// Show returns a normal pattern as outputs write it.
func Show(pattern string) string { return hidden.Replace(pattern) }

func split(url string) []string {
	return strings.FieldsFunc(url, func(c rune) bool { return c == '/' })
}

// Segments returns those of a URL's path, and its host if it has one.
func Segments(url string) (host string, segments []string) {
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		url = url[:end]
	}
	segments = split(url)
	if len(segments) > 1 && strings.HasSuffix(segments[0], ":") && strings.Contains(url, "://") {
		return segments[1], segments[2:]
	}
	return "", segments
}

// Match returns the routes that serve a URL, the most exact first. An empty method is any.
func Match(routes []*Route, method, url string) []*Route {
	_, segments := Segments(url)
	return MatchSegments(routes, method, segments, func(all []string) []string { return all })
}

// MatchSegments is Match for the part of each pattern that trim leaves.
func MatchSegments(routes []*Route, method string, url []string, trim func([]string) []string) (found []*Route) {
	plain := slices.Clone(url)
	if last := len(url) - 1; last >= 0 {
		plain[last] = strings.TrimSuffix(url[last], path.Ext(url[last]))
	}
	for _, r := range routes {
		if (method == "" || method == Any || r.Method == method || r.Method == Any || method == "HEAD" && r.Method == "GET") &&
			(Fits(trim(r.segments), url) || r.Formats && Fits(trim(r.segments), plain)) {
			found = append(found, r)
		}
	}
	slices.SortStableFunc(found, func(a, b *Route) int {
		return cmp.Or(slices.CompareFunc(a.segments, b.segments, func(x, y string) int { return looseness(x) - looseness(y) }), a.unlike(method)-b.unlike(method))
	})
	return found
}

func (r *Route) unlike(method string) int {
	if r.Method == method {
		return 0
	}
	return 1
}

// IsCatchAll reports whether a route takes every URL below some folder, and that has at most one segment.
func (r *Route) IsCatchAll() bool {
	n := len(r.segments)
	return n > 0 && n <= 2 && strings.HasPrefix(r.segments[n-1], "{*")
}

func looseness(segment string) int {
	switch {
	case strings.HasPrefix(segment, "{*"):
		return 3
	case strings.HasPrefix(segment, "{") && strings.HasSuffix(segment, "}"):
		return 2
	case strings.Contains(segment, "{"):
		return 1
	}
	return 0
}

// Fits reports whether a pattern takes a URL. A parameter in the URL fits only one in the pattern.
func Fits(pattern, url []string) bool {
	if len(url) > 62 {
		return false
	}
	reached := uint64(1) // a bit for each number of segments that may have been taken
	for _, want := range pattern {
		var next uint64
		if strings.HasPrefix(want, "{*") {
			next = -(reached & -reached)
		} else if strings.HasSuffix(want, "?}") {
			next = reached
		}
		for i, got := range url {
			if reached&(1<<i) != 0 && fitsSegment(want, got) {
				next |= 2 << i
			}
		}
		if reached = next; reached == 0 {
			return false
		}
	}
	return reached&(1<<len(url)) != 0
}

func fitsSegment(want, got string) bool {
	open := strings.IndexByte(want, '{')
	if open < 0 {
		return strings.EqualFold(want, got) // as in ASP.NET Core and Express
	}
	before, after := want[:open], want[max(strings.LastIndexByte(want, '}'), open)+1:]
	least := len(before) + len(after)
	if !strings.Contains(want, "{}") { // which may be empty
		least++
	}
	return len(got) >= least && strings.HasPrefix(got, before) && strings.HasSuffix(got, after)
}
