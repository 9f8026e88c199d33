package rails

import (
	"cmp"
	"strings"

	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

const (
	members      = "rails member"        // what a macro adds to its class. Data makes it, on demand
	classMethods = "rails class methods" // a concern that has some

	finders = "find find_by find_by! first first! last last! second take take! sole create create! find_or_create_by find_or_create_by! find_or_initialize_by first_or_create first_or_initialize build"
	queries = "all where not or and order reorder limit offset joins left_joins left_outer_joins includes preload eager_load references group having distinct merge none unscoped unscope lock readonly rewhere select"
	loops   = "find_each"
)

var prelude = "type rails/Relation<T> : Array<T> { " + listed(finders) + "(_...) T; " + listed(queries) + "(_...) Self; " + loops + "(fn(T)) Self }\n"

func listed(names string) string { return strings.Join(strings.Fields(names), ", ") }

func relation(p framework.Project, model framework.Value) framework.Value {
	return p.Make("ruby", "rails/Relation", model.Object())
}

// maker gives a member of the object or class that it is asked of.
type maker func(of framework.Value) framework.Value

func provideMembers(s framework.Site) (made []framework.Binding) {
	for _, arg := range s.Args() {
		name := arg.Text()
		if name == "" {
			continue
		}
		made = append(made, framework.Binding{Key: name, Data: maker(func(of framework.Value) framework.Value { return macro(s, name, of) })})
	}
	return made
}

func macro(s framework.Site, name string, of framework.Value) framework.Value {
	declared := s.Either()
	switch s.Name() {
	case "scope":
		return declared.Giving(relation(s, of))
	case "delegate":
		to := s.Arg(-1, "to").Text()
		if s.Arg(-1, "prefix").Known() || to == name {
			return nil
		}
		return framework.First(of.Method(to).Result(), of.Member(to)).Method(name)
	case "belongs_to", "has_one":
		return declared.Giving(model(s, name).Object())
	}
	return declared.Giving(relation(s, model(s, singular(name))))
}

// model returns the class of an association.
func model(s framework.Site, name string) framework.Value {
	name = framework.Camel(cmp.Or(s.Arg(-1, "source").Text(), name))
	if s.Call().Field("polymorphic").Known() {
		return s.Either()
	}
	parts := strings.Split(strings.TrimPrefix(cmp.Or(s.Arg(-1, "class_name").Text(), name), "::"), "::")
	class := framework.First(s.Class().Owner().Member(parts[0]), s.Lookup(s.Path(), parts[0]))
	for _, part := range parts[1:] {
		class = class.Member(part)
	}
	if !class.Found() {
		return s.Either()
	}
	return class
}

// singular undoes the regular plurals. A wrong guess names no class, and so makes no edge.
func singular(name string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"sses", "ss"}, {"uses", "us"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"}, {"people", "person"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok {
			return stem + ending[1]
		}
	}
	return name
}

func member(p framework.Project, of framework.Value, name string, _ bool) framework.Value {
	if rows := of.TypeArg("rails/Relation"); rows.Known() {
		return rows.Type().Method(name) // a relation has its model's scopes and class methods
	}
	for _, class := range of.Ancestors() {
		if v := declaredIn(p, class, of, name); v != nil {
			return v
		}
	}
	switch isQuery := rules.Listed(finders+" "+queries+" "+loops, name); {
	case of.IsType() && isQuery && of.From("ActiveRecord"):
		return relation(p, of).Method(name)
	case of.IsType() && (name == "perform_later" || name == "perform_now") && of.From("ActiveJob"):
		return of.Object().Method("perform")
	case of.IsType() && of.From("ActionMailer") && of.Object().Method(name).Found():
		return of.Object().Method(name).Giving(p.Either())
	case name == "reload" && of.From("ActiveRecord"):
		return p.Either().Giving(of)
	case !of.IsType() && isHelper(of.Type().Path()):
		return helper(p, of.Type().Path(), name) // all helpers are mixed into one view
	}
	return nil
}

// declaredIn returns the member that one of an object's ancestors gives it by a macro or as a concern, or nil.
func declaredIn(p framework.Project, class, of framework.Value, name string) framework.Value {
	for _, b := range p.ProvidedAt(members, name, class.Path()) {
		if b.Key == name && framework.Same(b.Site.Class(), class) {
			return b.Data.(maker)(of)
		}
	}
	if !of.IsType() || name == "class_methods" { // which is asked about while those are being found
		return nil
	}
	for _, b := range p.ProvidedIn(classMethods, class.Path()) {
		if framework.Same(b.Site.Class(), class) && class.Object().Method(name).Found() {
			return class.Object().Method(name)
		}
	}
	for _, module := range class.Defs("ClassMethods") {
		if !framework.Same(of, module) && module.Object().Method(name).Found() {
			return module.Object().Method(name)
		}
	}
	return nil
}
