package resolve

import (
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// binder matches the keys that a file uses with those who provide them. It runs when the file's
// references are linked, and reads through the same memo, so its lookups are recorded with theirs.
// It is also the framework.Project.
type binder struct{ project }

// bind links the keys that a file uses.
func (b binder) bind(u *unit, links *Links) {
	for _, p := range catalogOf(u.File).using.placesOf(u.Source) {
		if b.recognises(u, p) {
			p.Use(&bindingSite{b, p, u, links})
		}
		b.r.tooDeep = false
	}
}

func (u *unit) providers() []place {
	if u.fitting == nil {
		u.fitting = new(catalogOf(u.File).providing.placesOf(u.Source))
	}
	return *u.fitting
}

// providersWith returns the providers that have a string in their arguments.
func (u *unit) providersWith(text string) []place {
	if u.fittingByText == nil && len(u.providers()) > 0 {
		u.fittingByText = map[string][]place{}
		for _, p := range u.providers() {
			for _, text := range p.texts(u.File) {
				u.fittingByText[text] = append(u.fittingByText[text], p)
			}
		}
	}
	return u.fittingByText[text]
}

// recognises reports whether the name at a place is the framework's.
func (b binder) recognises(u *unit, p place) bool {
	if p.At != framework.Call && p.At != framework.Annotation {
		return true
	} else if p.In != "" {
		return framework.Root(b.project, u.Path, p.of.Markers) != ""
	}
	return b.r.origins.belongs(u, b.r.origins.of(u, u.Exprs[p.expr].X, 0), p.of)
}

func (b binder) Provided(topic string) []framework.Binding { return b.ProvidedWith(topic, "") }

func (b binder) ProvidedWith(topic, text string) []framework.Binding {
	return ask(&b.r.memo, question{topic: askProvided, name: topic + "\x00" + text}, func() (all []framework.Binding) {
		for _, path := range b.r.publishers(topicKey(topic, text)) {
			all = append(all, b.ProvidedIn(topic, path)...)
		}
		return slices.Clip(all)
	})
}

func (b binder) ProvidedIn(topic, path string) []framework.Binding {
	u := b.r.unit(path)
	if u == nil {
		return nil
	}
	return ask(&b.r.memo, question{topic: askProvided, unit: u, name: topic}, func() []framework.Binding {
		b.r.touch(u, providesPrefix+topic)
		return b.provide(u, topic, u.providers())
	})
}

func (b binder) ProvidedAt(topic, text string, paths ...string) (all []framework.Binding) {
	if len(paths) == 0 {
		paths = b.r.publishers(topicKey(topic, text))
	}
	for _, path := range paths {
		if u := b.r.unit(path); u != nil {
			b.r.touch(u, writesPrefix+text)
			if places := u.providersWith(text); len(places) > 0 {
				q := question{topic: askProvided, unit: u, name: topic + "\x00" + text}
				all = append(all, ask(&b.r.memo, q, func() []framework.Binding { return b.provide(u, topic, places) })...)
			}
		}
	}
	return all
}

// provide returns what some places of a file offer under a topic.
func (b binder) provide(u *unit, topic string, places []place) (all []framework.Binding) {
	for _, p := range places {
		if p.Topic != topic || !b.recognises(u, p) {
			continue
		}
		site := &bindingSite{binder: b, place: p, u: u}
		for _, binding := range p.Provide(site) {
			binding.Site, binding.Target = site, cmp.Or(binding.Target, b.nothing())
			all = append(all, binding)
		}
	}
	return slices.Clip(all)
}

// providers digests what a file's places provide, for surface.
func (s *surveyor) providers() {
	var blocks blockList
	for _, p := range catalogOf(s.f).providing.placesIn(s.f) {
		s.text(p.of.Name, p.name)
		if s.exprs(p.expr); p.subject != facts.NoDef {
			s.number(uint64(s.f.Key(p.subject)))
		}
		for outer, ok := p, p.Nests; ok; {
			if outer, ok = blocks.around(s.f, outer); ok {
				s.exprs(outer.expr)
			}
		}
		names := []string{providesPrefix + p.Topic}
		for _, text := range p.texts(s.f) {
			names = append(names, writesPrefix+text)
		}
		s.file(names...)
	}
}

func (b binder) File(path string) framework.Value {
	return b.meant(b.r.modules.open(nil, rules.Module{Kind: rules.File, Path: path}, ""))
}

func (b binder) Lookup(path, name string) framework.Value {
	if u := b.r.unit(path); u != nil && name != "" {
		return b.meant(b.r.names.lookup(u, 0, name, wantAny))
	}
	return b.nothing()
}

func (b binder) Import(path, specifier string) framework.Value {
	if u := b.r.unit(path); u != nil && u.lang.Import != nil && specifier != "" {
		return b.meant(b.r.modules.open(u, u.lang.Import(b.project, u.Source, &facts.Import{Specifier: specifier}), ""))
	}
	return b.nothing()
}

func (b binder) Variable(path, name string) framework.Value {
	if u := b.r.unit(path); u != nil {
		return b.meant(b.r.made.global(u, name))
	}
	return b.nothing()
}

func (b binder) Make(language, typ string, args ...framework.Value) framework.Value {
	return b.valued(b.r.types.builtinObject(languageNamed(language), typ, valuesOf(args)...))
}

func (b binder) Either(values ...framework.Value) framework.Value {
	return b.valued(join(valuesOf(values)...))
}

func (s *bindingSite) Link(key framework.Value, need framework.Need, targets ...framework.Value) {
	i := s.refOf(key.(handle))
	if i < 0 || s.r.tooDeep {
		return
	}
	link := Link{Status: Resolved, Rule: byBinding}
	if s.At == framework.Style {
		link.Edge, link.Rule = Styles, bySelector
	}
	link.Targets = make([]Target, 0, len(targets))
	for _, target := range targets {
		if target != nil {
			link.Targets = append(link.Targets, target.(handle).targets()...)
		}
	}
	if link.Targets = slices.Compact(link.Targets); len(link.Targets) > 0 {
		s.links.Refs[i] = link
	} else if s.links.Refs[i].Status != Resolved {
		reason := s.miss(need)
		s.links.Refs[i] = Link{Status: reasonTable[reason].status, Edge: link.Edge, Reason: reason}
	}
}

func (s *bindingSite) LinkCall(key framework.Value, need framework.Need, method framework.Value) {
	s.Link(key, need, method)
	if i := s.refOf(key.(handle)); i >= 0 && s.links.Refs[i].Status == Resolved {
		s.links.Refs[i].Edge = Calls
	}
}

func (s *bindingSite) AlsoCalls(target framework.Value) {
	i := slices.IndexFunc(s.u.Refs, func(ref facts.Ref) bool { return ref.Expr == s.expr && ref.Pos == s.pos })
	if i < 0 || s.r.tooDeep {
		return
	}
	switch link, targets := &s.links.Refs[i], target.(handle).targets(); {
	case link.Status == Resolved:
		link.Targets = slices.Concat(link.Targets, targets)
	case len(targets) > 0:
		*link = Link{Status: Resolved, Edge: Calls, Rule: byBinding, Targets: targets}
	case !link.Reason.Certain():
		*link = Link{Edge: Calls, Reason: ReasonUnmatched}
	}
}

func (s *bindingSite) Implement(target framework.Value) {
	if targets := target.(handle).targets(); len(targets) > 0 && !s.r.tooDeep {
		s.links.Overrides = append(s.links.Overrides, Override{s.subject, targets[0]})
	}
}

// refOf returns the reference that a key makes, or -1. Equal strings are one expression, so it is the first after the site.
func (s *bindingSite) refOf(key handle) int {
	if s.links == nil || key.u != s.u {
		return -1
	}
	refs := s.u.Refs
	first, _ := slices.BinarySearchFunc(refs, s.pos, func(ref facts.Ref, at facts.Pos) int { return 1 - 2*prefer(ref.Pos.Before(at)) })
	id := cmp.Or(s.u.leadingText(key.id, 0), key.id)
	const reach = 1000 // references; a key that is a constant has none of its own to find
	for i := first; i < min(len(refs), first+reach); i++ {
		if refs[i].Expr == id && (refs[i].Kind == facts.RefText || refs[i].Kind == facts.RefStyle) {
			return i
		}
	}
	for i := first - 1; i >= max(0, first-reach) && s.u.Exprs[key.id].Op == facts.Local; i-- { // it was written earlier
		if refs[i].Expr == id && refs[i].Kind == facts.RefText {
			return i
		}
	}
	return -1
}

// leadingText returns the first string in one that is put together, which stands for it, or 0.
func (u *unit) leadingText(id facts.ExprID, depth int) facts.ExprID {
	switch e := &u.Exprs[id]; {
	case depth > maxWrappers:
	case e.Op == facts.Text && e.Name != 0:
		return id
	case e.Op == facts.Local:
		return u.leadingText(e.Y, depth+1)
	case e.Op == facts.Joined || e.Op == facts.Choice:
		for _, part := range u.Operands(e) {
			if text := u.leadingText(part, depth+3); text != 0 {
				return text
			}
		}
	}
	return 0
}

// miss says why a key found nothing.
func (s *bindingSite) miss(need framework.Need) Reason {
	switch need {
	case framework.Optional:
		return ReasonUnmatched
	case framework.Required:
		return ReasonUnbound
	}
	m := s.Receiver().(handle).meaning()
	if !m.val.is(module) || m.val.unit == nil {
		return m.reason
	} else if need == framework.Computed {
		return cmp.Or(m.val.incomplete(), ReasonDynamic)
	}
	return cmp.Or(m.val.incomplete(), ReasonNoExport)
}
