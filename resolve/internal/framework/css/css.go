// Package css binds an element's classes and id to the rules that style it.
package css

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// Framework is CSS.
var Framework = framework.Framework{
	Name: "css", Languages: "html css scss less javascript typescript tsx vue svelte astro",
	Patterns: []framework.Pattern{{At: framework.Style, Use: use}},
	Publish:  publish,
}

const (
	maxSheets    = 64  // the style sheets read for one selector
	maxSelectors = 256 // the rules that one use is linked to
)

func selector(name string) rules.Name { return rules.Name{Topic: "selector", Value: name} }

func publish(file rules.Source) (names []rules.Name) {
	for i := range file.Defs {
		if d := &file.Defs[i]; d.Kind == facts.Selector && d.Visibility == facts.Public {
			names = append(names, selector(d.Name))
		}
	}
	return names
}

// use links to every rule that names the selector, in each sheet that applies. A class
// that no rule names is no fault, unless it is taken from a CSS module.
func use(s framework.Site) {
	if s.Receiver().Known() {
		useModule(s, s.Receiver())
		return
	}
	// A page uses a few classes many times over.
	targets := s.Once("selectors\x00"+s.Path()+"\x00"+s.Name(), func() any {
		found := selectors(nil, s.File(s.Path()), s.Name(), true)
		for _, sheet := range sheetsFor(s, s.Name()) {
			found = selectors(found, s.File(sheet), s.Name(), false)
		}
		return found
	}).([]framework.Value)
	if len(targets) > 0 {
		s.Link(s.Arg(0, ""), framework.Optional, targets...)
	}
}

// selectors adds a file's rules for a selector.
func selectors(targets []framework.Value, file framework.Value, name string, scoped bool) []framework.Value {
	for _, rule := range file.Defs(name) {
		if d := rule.Def(); d.Kind == facts.Selector && (scoped || d.Visibility == facts.Public) && len(targets) < maxSelectors {
			targets = append(targets, rule)
		}
	}
	return targets
}

func useModule(s framework.Site, sheet framework.Value) {
	targets := selectors(nil, sheet, s.Name(), true)
	if len(targets) == 0 { // bundlers also export .a-b as aB
		targets = selectors(nil, sheet, kebabCase(s.Name()), true)
	}
	need := framework.Exported
	if file := sheet.Path(); file != "" && (s.Header(file).Language != "css" || len(s.Imported(file)) > 0) {
		need = framework.Computed
	}
	s.Link(s.Arg(0, ""), need, targets...)
}

func kebabCase(name string) string {
	var b strings.Builder
	for _, c := range name {
		if unicode.IsUpper(c) {
			b.WriteByte('-')
		}
		b.WriteRune(unicode.ToLower(c))
	}
	return b.String()
}

// sheetsFor returns the other files whose rules for a selector apply to a file.
// For a page those are the sheets that it loads, if it loads any. A component may be
// shown on any page, so it gets the sheets that it imports and the nearest of the rest.
func sheetsFor(s framework.Site, name string) []string {
	sheets := slices.DeleteFunc(slices.Clone(s.Files(selector(name))), func(file string) bool {
		return file == s.Path() || strings.Contains(path.Base(file), ".module.")
	})
	if len(sheets) == 0 {
		return nil
	}
	isPage := s.Header(s.Path()).Language == "html"
	loaded := loadedSheets(s, s.Path(), isPage)
	if isPage && len(loaded) > 0 {
		return slices.DeleteFunc(sheets, func(file string) bool { return !slices.Contains(loaded, file) })
	}
	home := func(file string) string { return rules.Nearest(s, path.Dir(file), "package.json") }
	isStranger := func(file string) bool { return !slices.Contains(loaded, file) && home(file) != home(s.Path()) }
	if near := slices.DeleteFunc(slices.Clone(sheets), isStranger); len(near) > 0 {
		sheets = near
	}
	slices.SortStableFunc(sheets, func(a, b string) int { return rules.Shared(s.Path(), b) - rules.Shared(s.Path(), a) })
	return sheets[:min(len(sheets), maxSheets)]
}

// loadedSheets returns the style sheets that a file imports, directly, through other
// sheets, or, if it is a page, through the scripts that it names.
func loadedSheets(p rules.Project, from string, isPage bool) []string {
	isSheet := func(file string) bool { return rules.Listed(".css .scss .less", path.Ext(file)) }
	return p.Once("sheets\x00"+from, func() any {
		var sheets []string
		add := func(file string) {
			for _, imported := range p.Imported(file) {
				if isSheet(imported) && !slices.Contains(sheets, imported) && len(sheets) < maxSelectors {
					sheets = append(sheets, imported)
				}
			}
		}
		add(from)
		if isPage {
			for _, script := range p.Imported(from) {
				add(script)
			}
		}
		for i := 0; i < len(sheets); i++ {
			add(sheets[i])
		}
		return sheets
	}).([]string)
}
