package resolve

import (
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// A pattern is one of a framework's.
type pattern struct {
	*framework.Pattern
	of *framework.Framework
}

// A catalog is what the frameworks say of one language, arranged for looking up.
type catalog struct {
	code, rendering []*framework.Framework
	// Publishing a file needs only the patterns that provide, and linking it only those that use.
	providing, using, typing patternTable
}

// A patternTable finds patterns by their sort of place, and then by name.
type patternTable [framework.File + 1]map[string][]pattern

func (t *patternTable) add(p pattern) {
	if t[p.At] == nil {
		t[p.At] = map[string][]pattern{}
	}
	names := strings.Fields(p.Names)
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		t[p.At][name] = append(t[p.At][name], p)
	}
}

var catalogs = sync.OnceValue(func() map[string]*catalog {
	all := map[string]*catalog{"": {}}
	for _, f := range frameworks {
		for _, language := range slices.Compact(slices.Sorted(strings.FieldsSeq(f.Languages + " " + f.Templates))) {
			if all[language] == nil {
				all[language] = &catalog{}
			}
			all[language].add(f, rules.Listed(f.Languages, language), rules.Listed(f.Templates, language))
		}
	}
	return all
})

func (c *catalog) add(f *framework.Framework, isCode, isTemplate bool) {
	if isCode {
		c.code = append(c.code, f)
	}
	if isTemplate {
		c.rendering = append(c.rendering, f)
	}
	for i := range f.Patterns {
		p := pattern{&f.Patterns[i], f}
		if p.At == framework.Tag && !isTemplate || p.At != framework.Tag && !isCode {
			continue
		}
		if p.Provide != nil {
			c.providing.add(p)
		}
		if p.Use != nil {
			c.using.add(p)
		}
		if p.Result != nil {
			c.typing.add(p)
		}
	}
}

func catalogOf(f *facts.File) *catalog {
	if c := catalogs()[f.Language]; c != nil {
		return c
	}
	return catalogs()[""]
}

// A place is where a pattern fits by its name. Only links can tell whether it is the framework's.
type place struct {
	pattern
	name    string
	expr    facts.ExprID // the call, or else the one argument
	subject facts.DefID
	pos     facts.Pos
}

// placesIn lists the places of a table's patterns in a file. They depend on nothing but its facts.
func (t *patternTable) placesIn(f *facts.File) []place {
	s := placeSearch{f: f}
	anyCall, style, implied, method := t[framework.AnyCall][""], t[framework.Style][""], t[framework.Implied][""], t[framework.Method][""]
	for i := range f.Refs {
		ref := &f.Refs[i]
		e, name := &f.Exprs[ref.Expr], f.Names[ref.Name]
		switch {
		case ref.Kind.IsCall() && f.Exprs[e.X].Flags&facts.Templated != 0:
			s.add(t.named(framework.Tag, name), name, ref.Expr, ref.From, ref.Pos)
		case ref.Kind.IsCall():
			s.add(t.named(framework.Call, name), name, ref.Expr, ref.From, ref.Pos)
			s.add(anyCall, name, ref.Expr, ref.From, ref.Pos)
			if t[framework.FileCall] != nil {
				s.add(t.named(framework.FileCall, path.Ext(firstText(f, e))), name, ref.Expr, ref.From, ref.Pos)
			}
		case ref.Kind == facts.RefStyle:
			s.add(style, name, ref.Expr, ref.From, ref.Pos)
		case e.Flags&facts.Implied != 0:
			s.add(implied, name, ref.Expr, ref.From, ref.Pos)
		}
	}
	for i := range f.Defs {
		d, subject := &f.Defs[i], facts.DefID(i)
		for _, id := range d.Applied {
			name := f.Names[f.Exprs[f.Exprs[id].X].Name]
			s.add(t.named(framework.Annotation, name), name, id, subject, d.Start)
		}
		if d.Kind == facts.Method && len(d.Params) > 0 {
			s.add(method, d.Name, 0, subject, d.Pos)
		}
		if d.Init != 0 && !d.Kind.IsCallable() {
			s.add(t.named(framework.Constant, d.Name), d.Name, d.Init, subject, d.Pos)
		}
	}
	return s.found
}

func (t *patternTable) named(at framework.Place, name string) []pattern {
	if name == "" {
		return nil
	}
	return t[at][name]
}

type placeSearch struct {
	f     *facts.File
	found []place
}

// add adds a place for each of some patterns that fits there.
func (s *placeSearch) add(patterns []pattern, name string, expr facts.ExprID, subject facts.DefID, pos facts.Pos) {
	for _, p := range patterns {
		if p.Fits == nil || p.Fits(s.f, name, &s.f.Exprs[expr]) {
			s.found = append(s.found, place{p, name, expr, subject, pos})
		}
	}
}

// allows reports whether a pattern may fit in the file at a path.
func (p pattern) allows(file string) bool {
	for part := range strings.FieldsSeq(p.In) {
		if strings.Contains("/"+file, part) {
			return true
		}
	}
	return p.In == ""
}

// placesOf is placesIn with what a file's path takes away and adds.
func (t *patternTable) placesOf(file rules.Source) []place {
	found := slices.DeleteFunc(t.placesIn(file.File), func(p place) bool { return !p.allows(file.Path) })
	for _, p := range t[framework.File][""] {
		if len(file.Exprs) > 0 && p.Path(file.Path) {
			found = append(found, place{pattern: p, subject: facts.NoDef, pos: facts.Pos{Line: 1}})
		}
	}
	return found
}

// firstText returns the first string among a call's arguments.
func firstText(f *facts.File, call *facts.Expr) string {
	for _, id := range f.Operands(call) {
		if f.Exprs[id].Op == facts.Named {
			id = f.Exprs[id].X
		}
		if e := &f.Exprs[id]; e.Op == facts.Text {
			return f.Names[e.Name]
		}
	}
	return ""
}

func topicKey(topic, text string) Key { return Key(4).with(topic).with(text) }

// publishBindings adds the keys under which a file is found as a possible provider.
func publishBindings(file rules.Source, add func(key Key, presence bool)) {
	c := catalogOf(file.File)
	for _, f := range slices.Concat(c.code, c.rendering) {
		if f.Publish != nil {
			for _, name := range f.Publish(file) {
				add(hookKey(name), name.Presence)
			}
		}
	}
	for _, p := range c.providing.placesOf(file) {
		add(topicKey(p.Topic, ""), false)
		for _, text := range p.texts(file.File) {
			add(topicKey(p.Topic, text), false)
		}
	}
}

// texts returns the distinct strings by which a place can be found.
func (p place) texts(f *facts.File) (all []string) {
	if p.Fits == nil && p.expr != 0 {
		eachText(f, p.expr, 0, func(text string) { all = append(all, text) })
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// eachText visits the strings that are written in a call's arguments.
func eachText(f *facts.File, id facts.ExprID, depth int, visit func(string)) {
	switch e := &f.Exprs[id]; {
	case depth > maxWrappers:
	case e.Op == facts.Text:
		visit(f.Names[e.Name])
	case e.Op == facts.Named || e.Op == facts.Splat:
		eachText(f, e.X, depth+1, visit)
	case depth == 0 || e.Op == facts.Listing:
		for _, operand := range f.Operands(e) {
			eachText(f, operand, depth+1, visit)
		}
	}
}

// A bindingSite is a place as a framework sees it.
type bindingSite struct {
	binder
	place
	u     *unit
	links *Links // nil while it provides
}

func (s *bindingSite) Path() string              { return s.u.Path }
func (s *bindingSite) Pos() facts.Pos            { return s.pos }
func (s *bindingSite) Name() string              { return s.name }
func (s *bindingSite) Call() framework.Value     { return s.written(s.u, s.expr) }
func (s *bindingSite) Receiver() framework.Value { return s.Call().Receiver() }
func (s *bindingSite) Subject() framework.Value  { return s.defined(symbol{s.u, s.subject}) }

func (s *bindingSite) Class() framework.Value {
	for id := s.subject; id != facts.NoDef; id = s.u.Defs[id].Container {
		if s.u.Defs[id].IsType() {
			return s.defined(symbol{s.u, id})
		}
	}
	return s.nothing()
}

func (s *bindingSite) Args() []framework.Value {
	switch s.At {
	case framework.File, framework.Method:
		return nil
	case framework.Constant, framework.Style, framework.Implied:
		return []framework.Value{s.Call()}
	}
	return slices.DeleteFunc(s.Call().Items(), func(arg framework.Value) bool { return arg.Key() != "" })
}

func (s *bindingSite) Arg(place int, name string) framework.Value {
	if named := s.Call().Field(name); named.Known() {
		return named
	}
	if args := s.Args(); place >= 0 && place < len(args) {
		return args[place]
	}
	return s.nothing()
}
