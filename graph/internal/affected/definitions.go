package affected

import (
	"cmp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// readDefinitions says how each definition may be used with no reference that resolves to it.
func (r *reader) readDefinitions() {
	first, hasTwins := make(map[string]facts.DefID, len(r.keys)), !resolve.InEveryBuild(r.f.Path, r.f.Facts)
	for n := range r.f.Symbols() {
		d, self := n.Def(), r.at(used, n.Index)
		r.leads(self, r.own(loaded))
		if d.IsType() {
			r.readType(n)
		}
		if owner, ok := r.ownerOf(n); ok {
			r.readMember(n, owner)
		} else {
			r.readFree(n)
		}
		if hasTwins || r.standsForNamesakes(n) {
			r.leads(self, on(memberNamed, d.Name), on(globalNamed, d.Name))
		}
		// A getter and its setter, or overloads, are not always told apart.
		name := n.QualifiedName()
		if other, ok := first[name]; !ok {
			first[name] = n.Index
		} else if !r.lang.onLoad.has(d.Name) && d.Name != "_" {
			r.leads(self, r.at(used, other))
			r.leads(r.at(used, other), self)
		}
	}
	for _, o := range r.f.Links().Overrides {
		if owner, ok := r.ownerOf(r.f.Node(o.Def)); ok {
			r.leadsIf(about(used, o.Target), about(exists, owner), r.at(used, o.Def))
		} else {
			r.leads(about(used, o.Target), r.at(used, o.Def))
		}
	}
}

// ownerOf returns the type of the repository that a definition is a member of.
func (r *reader) ownerOf(n snapshot.Node) (resolve.Target, bool) {
	d := n.Def()
	if d == nil {
		return resolve.Target{}, false
	}
	outer, extended := r.f.Node(d.Container), d.For
	if c := outer.Def(); c != nil && c.IsType() && outer.Index == d.Container {
		return resolve.Target{Path: r.f.Path, Def: r.keys[outer.Index]}, true
	} else if d.Container != facts.NoDef && extended == 0 {
		extended = r.f.Facts.Defs[d.Container].For
	}
	if extended == 0 || d.Kind == facts.Extension {
		return resolve.Target{}, false
	} else if l := r.linkOf(extended); l != nil && l.Status == resolve.Resolved {
		return l.Targets[0], true
	}
	return resolve.Target{}, false
}

// standsForNamesakes reports whether a use of a definition may run another of the same name: one
// that implements it without saying so, or its twin in another build.
func (r *reader) standsForNamesakes(n snapshot.Node) bool {
	d, outer := n.Def(), r.f.Node(n.Def().Container).Def()
	isPromise := outer != nil && (outer.Kind == facts.Interface || outer.Kind == facts.TypeAlias || r.structural[d.Container])
	return isPromise || d.Is(facts.Prototype|facts.Abstract|facts.Conditional)
}

// isRegistered reports whether a definition has an annotation by which a framework may find it.
func (r *reader) isRegistered(d *facts.Def) bool {
	return !d.Is(facts.Test) && slices.ContainsFunc(d.Annotations, func(text string) bool {
		name, _, _ := strings.Cut(strings.Trim(text, "@#[]"), "(")
		return !r.lang.passive.has(lastName(name)) && !r.lang.passive.has(name)
	})
}

func (r *reader) readType(n snapshot.Node) {
	self, methods := r.at(used, n.Index), r.at(anyMethod, n.Index)
	r.leads(self, r.at(exists, n.Index))
	// The repository's own decorator calls methods as any of its code does.
	isOwn := func(applied facts.ExprID) bool {
		l := cmp.Or(r.linkOf(applied), r.linkOf(r.f.Facts.Exprs[applied].X))
		return l != nil && l.Status == resolve.Resolved && !r.lang.Compiled
	}
	if d := n.Def(); r.isRegistered(d) && (len(d.Applied) != 1 || !isOwn(d.Applied[0])) {
		r.leads(self, methods)
	}
}

// readBase joins a type to its base, whose code may call its methods.
func (r *reader) readBase(n snapshot.Node, ref *facts.Ref, l *resolve.Link) {
	t := n.Target()
	switch isBlock := n.Def().Kind == facts.Extension; {
	case isBlock && l.Status == resolve.Resolved: // its methods are overrides, as any others
	case isBlock:
		r.readConformance(n)
	case l.Status == resolve.Resolved:
		base := l.Targets[0]
		r.leads(about(exists, t), about(exists, base))
		r.leads(about(anyMethod, t), about(anyMethod, base))
		r.leadsIf(about(anyMethod, base), about(exists, t), about(anyMethod, t))
	case r.lang.passive.has(r.f.Facts.Names[ref.Name]):
	default:
		r.leads(about(used, t), about(anyMethod, t))
		if l.Reason != resolve.ReasonBuiltin && r.lang.Testing.Discovers && r.isDiscovered && !r.isLocal(n) {
			r.foundByFramework(t)
		}
	}
}

// foundByFramework allows for a framework that makes objects of its own subtypes, as an ORM does.
func (r *reader) foundByFramework(t resolve.Target) {
	r.leads(r.findable(), about(exists, t))
	r.unlessUsed = append(r.unlessUsed, fallback{cause: r.findable(), effect: about(used, t)})
}

// readConformance handles a block that makes a type implement something from outside, where its callers are too.
func (r *reader) readConformance(block snapshot.Node) {
	for n := range r.f.Symbols() {
		if n.Def().Container != block.Index {
			continue
		} else if owner, ok := r.ownerOf(n); ok {
			r.leads(about(exists, owner), r.at(used, n.Index))
		} else {
			r.leads(r.projectTests(), r.at(used, n.Index))
		}
	}
}

func (r *reader) readMember(n snapshot.Node, owner resolve.Target) {
	d, self, object := n.Def(), r.at(used, n.Index), about(exists, owner)
	r.leadsIf(on(memberNamed, d.Name), object, self)
	r.leads(r.at(bound, n.Index), object)
	switch {
	case !d.Kind.IsCallable():
		r.leads(object, self)
	case r.isRegistered(d):
		r.leads(object, self)
		r.readRegistered(object)
	case d.Is(facts.Constructor|facts.Property) || r.lang.protocols.has(d.Name) || !startsLikeName(d.Name):
		r.leads(object, self)
	default:
		r.readMethod(n, owner)
	}
	if d.IsType() && r.isRegistered(d) {
		r.readRegistered(self)
	}
}

// startsLikeName is false for an operator, a destructor and the like, which no name calls.
func startsLikeName(name string) bool {
	return name != "" && !strings.HasPrefix(name, "operator") && !strings.ContainsAny(name[:1], "~[<>=+-*/%&|^!")
}

// readMethod handles a method that is called by its name.
func (r *reader) readMethod(n snapshot.Node, owner resolve.Target) {
	d, self, object := n.Def(), r.at(used, n.Index), about(exists, owner)
	r.leads(about(anyMethod, owner), self)
	if d.Visibility >= facts.Package && r.lang.Compiled {
		return
	}
	r.leadsIf(on(anyMember, ""), object, self)
	if r.lang.hooks.has(d.Name) {
		r.leadsIf(object, on(callsOutside, ""), self)
	} else {
		r.unlessUsed = append(r.unlessUsed, fallback{object, self, on(memberNamed, d.Name)})
	}
}

// readFree handles what is no member of one of the repository's types.
func (r *reader) readFree(n snapshot.Node) {
	d, self, outer := n.Def(), r.at(used, n.Index), r.f.Node(n.Def().Container)
	if c := outer.Def(); c != nil && c.Kind != facts.Module && c.Kind != facts.Extension {
		r.leads(r.at(used, outer.Index), self) // whatever makes a closure or an object may hand it on
		if r.eager[outer.Index] && !c.Kind.IsCallable() {
			r.leads(r.own(loaded), self)
		}
		return
	}
	r.leads(r.own(opened), self)
	r.leadsIf(on(globalNamed, d.Name), r.findable(), self)
	if d.Kind == facts.Method || d.Container != facts.NoDef || d.Owner != "" {
		r.leadsIf(on(memberNamed, d.Name), r.findable(), self)
	}
	isAnonymous := d.Container != facts.NoDef && outer.Def() == nil && r.f.Facts.Defs[d.Container].Kind != facts.Extension
	switch {
	case r.lang.onLoad.has(d.Name) || isAnonymous || d.Kind >= facts.Selector || !r.lang.Compiled && (d.Owner != "" || d.Is(facts.Assigned)):
		r.leads(r.own(loaded), self)
	case r.isRegistered(d):
		r.readRegistered(self)
	case strings.EqualFold(d.Name, "main"):
		r.leads(r.own(started), self)
	}
}

// readRegistered lets a framework use what is annotated, as soon as it can know of it.
func (r *reader) readRegistered(effect event) {
	if r.lang.Compiled && r.isDiscovered {
		r.leads(r.projectTests(), effect)
	}
	r.leads(r.own(loaded), effect)
}

// isLocal reports whether a definition is in a function, so that it is not there until that runs.
func (r *reader) isLocal(n snapshot.Node) bool {
	outer := r.f.Node(n.Def().Container).Def()
	return outer != nil && outer.Kind.IsCallable()
}
