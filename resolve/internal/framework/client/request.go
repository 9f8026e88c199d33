package client

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/framework/route"
	"example.com/graph/resolve/internal/rules"
)

// Request is one method and URL that a call may ask for.
type Request struct {
	Method   string
	host     string
	segments []string
}

// Pattern returns its path, with {} or {name} for what is computed.
func (r Request) Pattern() string { return "/" + strings.Join(r.segments, "/") }

// Asks reports whether it may be for a URL. An empty method is any.
func (r Request) Asks(method, url string) bool {
	_, segments := route.Segments(url)
	return (method == "" || method == r.Method) && route.Fits(withoutBase(r.segments), withoutBase(segments))
}

var (
	base      = rules.Lazy(`^(api|v\d+)$`)
	baseName  = rules.Lazy(`(?i:base|api|host|root|origin|server|endpoint|prefix|backend)|URL`)
	localHost = rules.Lazy(`^(localhost|127\.0\.0\.1|test|testserver|\{\w*\})(:.*)?$`)
	hole      = rules.Lazy("[\x00\x01](\\w*)\x02")
	lastHoles = rules.Lazy(`([^/{}=.-])(\{\w*\})+$`)
)

// withoutBase drops a leading /api/v1, which a client's settings or a proxy often add or remove.
func withoutBase(segments []string) []string {
	for len(segments) > 0 && base().MatchString(segments[0]) {
		segments = segments[1:]
	}
	return segments
}

// Served returns the routes that may serve it, the best first. A fallback for all URLs does not count.
func (r Request) Served(table *Table) []*route.Route {
	if r.host != "" && !localHost().MatchString(r.host) {
		return nil
	}
	routes := table.near(r.segments)
	found := slices.DeleteFunc(route.MatchSegments(routes, r.Method, r.segments, func(all []string) []string { return all }), (*route.Route).IsCatchAll)
	if len(found) == 0 && len(withoutBase(r.segments)) > 0 {
		found = slices.DeleteFunc(route.MatchSegments(routes, r.Method, withoutBase(r.segments), withoutBase), (*route.Route).IsCatchAll)
	}
	return found
}

// At returns the requests that a call makes. A call in a wrapper makes none: the wrapper's callers do.
func At(s framework.Site) (all []Request) {
	for _, sent := range (&frame{site: s, budget: new(2000)}).sends() {
		host, segments := sent.path()
		if len(segments) > 0 && strings.HasPrefix(segments[0], "{") && !strings.HasPrefix(sent.url, "/") {
			if !baseName().MatchString(segments[0]) { // it may hold any part of a path
				host = "unknown"
			} else if segments[0] = segments[0][strings.LastIndexByte(segments[0], '}')+1:]; segments[0] == "" {
				segments = segments[1:]
			}
		}
		r := Request{sent.method, host, segments}
		isKnown := sent.url == "/" || slices.ContainsFunc(segments, isLiteral)
		if isKnown && !sent.isOpen() && !slices.ContainsFunc(all, func(o Request) bool { return o.Method == r.Method && o.Pattern() == r.Pattern() }) {
			all = append(all, r)
		}
	}
	return all
}

// In a URL, a name between one of the first two and the last stands for what is not known.
const (
	computed  = "\x00"
	parameter = "\x01" // of the function that the call is in
	end       = "\x02"
	baseEnd   = "\x03" // follows a base URL that a constant holds
)

type sending struct{ method, url string }

func (s sending) path() (host string, segments []string) {
	url, _, _ := strings.Cut(hole().ReplaceAllString(strings.ReplaceAll(s.url, baseEnd, ""), "{$1}"), "?")
	return route.Segments(lastHoles().ReplaceAllString(url, "$1")) // what follows a word is a query
}

func isLiteral(segment string) bool { return !strings.HasPrefix(segment, "{") }

// isOpen reports whether the path is left to a parameter, so that the call is a wrapper's.
func (s sending) isOpen() bool {
	s.url = s.url[strings.LastIndex(s.url, baseEnd)+1:]
	_, segments := s.path()
	return strings.Contains(s.url, parameter) && !slices.ContainsFunc(segments, func(part string) bool { return isLiteral(part) && !base().MatchString(part) })
}

// A frame is a call, with the call of the function that it is in, if that is being followed.
type frame struct {
	site   framework.Site
	caller *frame
	depth  int
	budget *int
}

// A term is a value, in the frame where it is written.
type term struct {
	framework.Value
	in *frame
}

const maxWrappers = 3

func (f *frame) sends() (all []sending) {
	if *f.budget--; *f.budget < 0 {
		return nil
	} else if isClient(f.site) {
		return f.direct()
	}
	callee := f.site.Call().Callee()
	if d := callee.Def(); d == nil || len(d.Params) == 0 || f.depth >= maxWrappers {
		return nil
	}
	id := callee.ID()
	for _, b := range f.site.ProvidedIn(Topic, callee.Path()) {
		if b.Key == id && slices.ContainsFunc((&frame{b.Site, nil, f.depth + 1, f.budget}).sends(), sending.isOpen) {
			all = append(all, (&frame{b.Site, f, f.depth + 1, f.budget}).sends()...)
		}
	}
	return all
}

// args returns a call's arguments. A wrapper may pass on all of its own.
func (f *frame) args() (all []term) {
	args := f.site.Args()
	if d := f.site.Subject().Def(); f.caller != nil && len(args) == 1 && d != nil && len(d.Params) == 1 && d.Params[0].Flags&facts.Variadic != 0 {
		return f.caller.args()
	}
	for _, arg := range args {
		all = append(all, term{arg, f})
	}
	return all
}

func (f *frame) direct() (all []sending) {
	args := f.args()
	methods := []string{verbOf(f.site.Name())}
	for range 2 {
		args = append(args, term{f.site.Either(), f})
	}
	if f.site.Name() == "NewRequestWithContext" {
		args = append(args[1:], args[len(args)-1])
	}
	url := args[0]
	if field := url.field("url"); field.Known() {
		url, methods = field, args[0].field("method").methods(cmp.Or(methods[0], "GET"))
	} else if named := url.methods(""); methods[0] == "" && args[1].Known() && (named[0] != route.Any || url.Local() == "method") {
		url, methods = args[1], named
	} else if methods[0] == "" {
		methods = f.option(args[1])
	}
	for _, text := range url.texts(0) {
		for _, method := range methods {
			all = append(all, sending{method, text})
		}
	}
	return all
}

// option returns the methods in a call's options. Where those cannot be read, a wrapper is taken to pass on its caller's.
func (f *frame) option(options term) []string {
	method := options.field("method")
	for outer := f.caller; outer != nil && !method.Known() && options.Known(); outer = outer.caller {
		for _, arg := range outer.args() {
			if field := arg.field("method"); field.Known() {
				method = field
			}
		}
	}
	return method.methods("GET")
}

// given returns what a caller passed for a parameter, or for a field that is taken from one.
func (t term) given() (value term, isParameter bool) {
	name, d := t.Local(), t.in.site.Subject().Def()
	if name == "" || d == nil {
		return t, false
	}
	index := slices.IndexFunc(d.Params, func(p facts.Param) bool { return p.Name == name })
	field := index < 0
	if field && t.Assigned().Text() == "" && !t.Assigned().Callee().Known() && !hasParts(t.Value) {
		index = slices.IndexFunc(d.Params, func(p facts.Param) bool { return p.Name == "" })
	}
	if index < 0 || t.in.caller == nil {
		return t, index >= 0
	}
	value = term{route.Given(t.in.caller.site, d.Params, index), t.in.caller}
	if field {
		value = value.field(name)
	}
	return value, true
}

func (t term) field(name string) term {
	if given, ok := t.given(); ok && given.in != t.in {
		return given.field(name)
	} else if t.Callee().Known() {
		return term{t.Field(""), t.in}
	}
	return term{t.Field(name), t.in}
}

func (t term) methods(missing string) (all []string) {
	if !t.Known() && missing != "" {
		return []string{missing}
	}
	for _, text := range t.texts(0) {
		all = append(all, route.Verb(strings.Trim(text, computed+end+baseEnd))...)
	}
	if len(all) == 0 {
		return []string{route.Any}
	}
	return all
}

const maxTexts = 8

// texts returns the strings that a value may be.
func (t term) texts(depth int) (all []string) {
	unknown := []string{computed + strings.Trim(t.label(), "$#?!") + end}
	if *t.in.budget--; *t.in.budget < 0 || depth > 12 {
		return unknown
	} else if t.IsText() {
		return []string{t.Text()}
	}
	if given, ok := t.given(); ok && given.in == t.in {
		return []string{parameter + unknown[0][1:]}
	} else if ok && !given.Known() && t.Assigned().Known() { // left to its default
		return []string{""}
	} else if ok {
		return given.texts(depth + 1)
	}
	parts, choice := t.Parts()
	if assigned := t.Assigned(); assigned.IsText() || assigned.Text() != "" || hasParts(assigned) {
		texts := term{assigned, t.in}.texts(depth + 1)
		if t.Local() == "" && baseName().MatchString(t.Name()) {
			return product(texts, []string{baseEnd})
		}
		return texts
	} else if len(parts) == 0 {
		return unknown
	} else if !choice {
		all = []string{""}
	}
	for _, part := range parts {
		texts := term{part, t.in}.texts(depth + 1)
		if !choice {
			texts, all = product(all, texts), nil
		}
		all = append(all, texts...)
		all = all[:min(len(all), maxTexts)]
	}
	return all
}

// label returns the name to show for a part that is computed.
func (t term) label() string {
	if function := t.Callee().Name(); t.Local() == "" && baseName().MatchString(function) {
		return function
	} else if t.Local() == "" && strings.HasPrefix(function, "encode") {
		return route.Arg(t.Value, 0, "").Name()
	}
	return cmp.Or(t.Local(), t.Name())
}

func product(starts, ends []string) (all []string) {
	const maxLength = 1000
	for _, start := range starts {
		for _, end := range ends {
			if len(start) < maxLength {
				all = append(all, start+end)
			}
		}
	}
	return all
}
