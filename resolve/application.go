package resolve

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// This file says what a language or a framework uses with no reference. It is computed when asked, and no link depends on it.

// applicationOf returns the framework whose application a file is part of, or nil. A script of
// the front end is not, if it is in a package of its own, which may be published.
func (r *Resolver) applicationOf(u *unit) *framework.Framework {
	for _, f := range frameworks {
		isFrontEnd := rules.Listed(f.Application.FrontEnd, u.lang.Family)
		if f.Application.Hooks == nil || !isFrontEnd && !rules.Listed(f.Languages, u.Language) {
			continue
		}
		root := framework.Root(r.project(), u.Path, f.Markers)
		if p, ok := r.ProjectOf(u.Path); root != "" && (!isFrontEnd || !ok || rules.Inside(p.Folder, root)) {
			return f
		}
	}
	return nil
}

// conventionsOf returns what a file's framework says of its own language, or nil.
func (r *Resolver) conventionsOf(u *unit) *framework.Application {
	if f := r.applicationOf(u); f != nil && rules.Listed(f.Languages, u.Language) {
		return &f.Application
	}
	return nil
}

// InApplication reports whether a file is part of a framework's application, whose exported names no other program uses.
func (r *Resolver) InApplication(file string) bool {
	u := r.start(file)
	return u != nil && r.applicationOf(u) != nil
}

// UsedByConvention reports whether the language or a framework may use a definition for its name, its place or an annotation.
func (r *Resolver) UsedByConvention(file string, id facts.DefID) bool {
	u := r.start(file)
	if u == nil {
		return false
	}
	d, conventions := &u.Defs[id], u.lang.Testing
	isActive := func(annotation string) bool {
		return !fitsAny(conventions.Passive, annotation[strings.LastIndexByte(annotation, '.')+1:])
	}
	if slices.ContainsFunc(d.Annotations, isActive) || d.Kind == facts.Method && fitsAny(conventions.Protocols, d.Name) {
		return true
	}
	app := r.conventionsOf(u)
	return app != nil && (fitsAny(app.Names, d.Name) ||
		slices.ContainsFunc(strings.Split(file, "/"), func(part string) bool { return fitsAny(app.Places, part) }))
}

// ShortName returns the name by which a framework's users call a method, where that is not its own.
func (r *Resolver) ShortName(file, method string) string {
	if u := r.start(file); u != nil {
		if app := r.conventionsOf(u); app != nil && app.Shortened != nil {
			if parts := app.Shortened().FindStringSubmatch(method); parts != nil {
				return strings.Join(parts[1:], "")
			}
		}
	}
	return ""
}

// Outsiders is what the bases of a type that are outside the repository may do with a method.
type Outsiders uint8

// The answers of OutsidersOf.
const (
	NoOutsiders      Outsiders = iota // it has no such base, or only one that calls nothing, as an exception's
	OutsidersIgnore                   // they are a framework's models, and call nothing of that name
	OutsidersMayCall                  // nothing is known of them
)

// OutsidersOf says whether the bases of a type, at any remove, may call a method of some name.
func (r *Resolver) OutsidersOf(file string, class facts.DefID, method string) Outsiders {
	u := r.start(file)
	if u == nil || !u.Defs[class].IsType() {
		return OutsidersMayCall
	}
	answer, app := NoOutsiders, r.conventionsOf(u)
	for _, origin := range r.outsideBases(symbol{u, class}) {
		switch {
		case fitsAny(u.lang.Inert, origin):
		case app != nil && isUnder([]string{origin}, app.Models) && !app.Hooks().MatchString(method):
			answer = OutsidersIgnore
		default:
			return OutsidersMayCall
		}
	}
	return answer
}

// MayBeDiscovered reports whether a dependency may find a class by its base, or is where the class comes from.
func (r *Resolver) MayBeDiscovered(file string, class facts.DefID) bool {
	u := r.start(file)
	if u == nil {
		return true
	}
	app := r.conventionsOf(u)
	return slices.ContainsFunc(r.outsideBases(symbol{u, class}), func(origin string) bool {
		return !fitsAny(u.lang.Inert, origin) && (app == nil || !isUnder([]string{origin}, app.Undiscovered))
	})
}

// outsideBases returns the origins of a type's bases. Where classes can be opened again, one that has no
// base, and is not in a file of its name, may be a patch of a dependency's, and so counts as its own origin.
func (r *Resolver) outsideBases(class symbol) []string {
	self := r.types.selfOf(class)
	origins := r.origins.ofBases(self)
	if !class.lang.Reopens || !self.isOurs() {
		return origins
	}
	for _, v := range r.types.ancestors(self) {
		if !v.isOurs() || v.def().Kind != facts.Class || len(r.origins.ofBases(v)) > 0 || len(r.types.bases(v.symbol)) > 0 {
			continue
		}
		if stem, _, _ := strings.Cut(path.Base(v.Path), "."); !strings.EqualFold(framework.Camel(stem), v.def().Name) {
			origins = append(slices.Clip(origins), v.QualifiedName(v.id))
		}
	}
	return origins
}

// fitsAny reports whether a word fits one of a list of patterns, in which a star stands for any text.
func fitsAny(patterns, word string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if ok, _ := path.Match(pattern, word); ok { // the patterns are well formed
			return true
		}
	}
	return false
}
