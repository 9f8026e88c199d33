package rails

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

const (
	helpers  = "rails helper method"
	contexts = "rails view context" // by the view's name as it is written
)

func isHelper(file string) bool { return strings.Contains("/"+file, "/app/helpers/") }

func helperNamed(name string) rules.Name {
	return rules.Name{Topic: "rails helper", Value: name}
}

func publishHelpers(file rules.Source) (names []rules.Name) {
	for i := 0; i < len(file.Defs) && isHelper(file.Path); i++ {
		if d := &file.Defs[i]; d.Kind == facts.Method && !d.Is(facts.Static) {
			names = append(names, helperNamed(d.Name))
		}
	}
	return names
}

func provideHelpers(s framework.Site) (made []framework.Binding) {
	for _, arg := range s.Args() {
		made = append(made, framework.Binding{Key: arg.Text(), Target: s.Class().Object().Method(arg.Text())})
	}
	return made
}

// helper returns the method that every view has under a name, or nil.
func helper(p framework.Project, from, name string) framework.Value {
	if files := rules.Closest(from, p.Files(helperNamed(name))); len(files) == 1 {
		return p.File(files[0]).Defs(name)[0]
	}
	return framework.Closest(from, name, p.ProvidedAt(helpers, name))
}

// split takes a view's or a controller's path apart: "shop/app", and the folder of its views, "admin/users".
func split(file string) (app, folder string, ok bool) {
	for _, kind := range []string{"views", "controllers", "mailers"} {
		if root, rest, ok := strings.Cut("/"+file, "/app/"+kind+"/"); ok && kind == "views" {
			return rules.Join("."+root, "app"), path.Dir(rest), true
		} else if ok {
			return rules.Join("."+root, "app"), strings.TrimSuffix(strings.TrimSuffix(rest, ".rb"), "_controller"), true
		}
	}
	return "", "", false
}

func isView(file string) bool { return strings.Contains("/"+file, "/app/views/") }

// views returns the files of a view in each format. A name with no folder is beside the file that writes it.
func views(s framework.Site, name string, partial bool) (found []framework.Value) {
	app, folder, ok := split(s.Path())
	dir, base := path.Split(strings.TrimPrefix(name, "/"))
	if partial {
		base = "_" + base
	}
	for _, ending := range []string{".html.erb", ".text.erb", ".erb", ".js.erb", ".turbo_stream.erb", ".json.jbuilder", ".rss.builder", ".xml.builder", ""} {
		if file := rules.Join(app, "views", cmp.Or(dir, folder), base+ending); ok && s.Exists(file) {
			found = append(found, s.File(file))
		}
	}
	return found
}

// rendered returns the name of what a call renders, and whether that is a partial.
func rendered(s framework.Site) (key framework.Value, partial bool) {
	if key = s.Arg(-1, "partial"); key.Known() {
		return key, true
	}
	return framework.First(s.Arg(0, "template"), s.Arg(-1, "action")), isView(s.Path()) && !s.Arg(-1, "template").Known()
}

// useRendered needs no view, as it may be in a format that is not read, or inherited from another controller.
func useRendered(s framework.Site) {
	if key, partial := rendered(s); key.Text() != "" && !strings.Contains(key.Text(), framework.Hole) {
		s.Link(key, framework.Optional, views(s, key.Text(), partial)...)
	}
}

func useOwnView(s framework.Site) {
	if found := views(s, s.Name(), false); len(found) > 0 {
		s.Link(s.Arg(0, ""), framework.Optional, found...)
	}
}

func provideContext(s framework.Site) []framework.Binding {
	key, _ := rendered(s)
	name := key.Text()
	if _, folder, _ := split(s.Path()); !strings.Contains(name, "/") {
		name = folder + "/" + name
	}
	return []framework.Binding{{Key: name, Data: framework.Context(func(variable string) framework.Value {
		switch rows := s.Arg(-1, "collection"); {
		case variable[0] == '@' && isView(s.Path()):
			return s.Variable(s.Path(), variable)
		case variable[0] == '@':
			return s.Class().Object().Member(variable)
		case rows.Known() && variable == cmp.Or(s.Arg(-1, "as").Text(), path.Base(name)):
			return rows.Member("$elem")
		}
		return framework.First(s.Arg(-1, "locals").Field(variable), s.Arg(-1, variable))
	})}}
}

// global gives a view its controller's instance variables, its locals and the helpers.
func global(p framework.Project, from, name string) framework.Value {
	app, folder, _ := split(from)
	if !isView(from) {
		return nil
	}
	if name[0] == '@' {
		for _, file := range []string{"controllers/" + folder + "_controller", "mailers/" + folder, "controllers/application_controller"} {
			for _, class := range p.File(path.Join(app, file+".rb")).Defs(framework.Camel(path.Base(file))) {
				if v := p.Either(class.Object().Member(name)); v.Known() {
					return v
				}
			}
		}
	}
	base, _, _ := strings.Cut(strings.TrimPrefix(path.Base(from), "_"), ".")
	key := folder + "/" + base
	if v := framework.Supplied(p, slices.Concat(p.ProvidedAt(contexts, key), p.ProvidedAt(contexts, base)), key, name); v.Known() {
		return v
	}
	return helper(p, from, name)
}
