package javascript

import (
	"path"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// isAsset reports whether a bundler makes a module's exports, which its text then does not show.
func isAsset(specifier string) bool {
	file, _, query := strings.Cut(specifier, "?")
	switch path.Ext(file) {
	case ".css", ".scss", ".less", ".json", ".html", ".graphql", ".gql", ".sql":
		return true
	}
	return query
}

// importAsset binds the names that an import takes from an asset. Those of a style sheet are its classes.
func importAsset(w *Walker, imp facts.Import, source, clause Node) {
	sheet, c := w.Import(imp, source), contextOf(w)
	if ending := path.Ext(imp.Specifier); ending != ".css" && ending != ".scss" && ending != ".less" || !w.Settings().CSSModules {
		sheet = 0
	}
	for n := range clause.Descendants() {
		switch {
		case !n.Is("identifier"):
		case !n.Parent().Is("import_specifier"):
			c.sheets[n.Text()] = sheet
			w.LocalFrom(n.Text(), 0, 0, 0)
		default:
			if n.Role() == "name" && sheet != 0 && n.Text() != "default" {
				w.Style(sheet, "."+n.Text(), n.Start())
			}
			if !n.Next().Ok() {
				w.LocalFrom(n.Text(), 0, 0, 0)
			}
		}
	}
}

// BindSheet makes the members of a name the classes of a style sheet.
func BindSheet(w *Walker, name string, sheet ID) { contextOf(w).sheets[name] = sheet }

// moduleClass records a member of an imported style sheet, and reports whether object is one.
func moduleClass(w *Walker, object, name Node) bool {
	sheets := contextOf(w).sheets
	if len(sheets) == 0 || !object.Is("identifier") || sheets[object.Text()] == 0 || !name.Is("property_identifier", "string") {
		return false
	}
	w.Style(sheets[object.Text()], "."+Unquote(name), name.Start())
	return true
}

func memberExpression(w *Walker, n Node) ID {
	object, name := n.Field("object"), n.Field("property")
	if moduleClass(w, object, name) {
		return 0
	}
	return w.Member(w.Expr(object), name)
}

// Classes records the classes, or the ids, that an expression spells out: in its
// strings, in either branch of a condition, in a list, or as the keys of an object.
func Classes(w *Walker, sigil string, n Node) {
	if !n.Ok() || !w.Descend(n) {
		return
	}
	defer w.Ascend()
	switch n.Type() {
	case "string", "template_string":
		if text := n.Text(); len(text) > 2 {
			w.Styles(sigil, text[1:len(text)-1], n.Start()+1)
		}
		for part := range n.Children() {
			if before := w.Source()[part.Start()-1]; part.Is("template_substitution") && (before <= ' ' || before == '`') {
				Classes(w, sigil, part.Child(0))
			}
		}
	case "property_identifier", "shorthand_property_identifier":
		w.Style(0, sigil+n.Text(), n.Start())
	case "pair":
		Classes(w, sigil, n.Field("key"))
	case "ternary_expression":
		Classes(w, sigil, n.Field("consequence"))
		Classes(w, sigil, n.Field("alternative"))
	case "binary_expression":
		if n.Has("&&", "||", "??") {
			Classes(w, sigil, n.Field("right"))
		}
	case "call_expression":
		if n.Field("function").Is("identifier") { // such as clsx
			Classes(w, sigil, n.Field("arguments"))
		}
	case "array", "object", "arguments", "parenthesized_expression", "jsx_expression":
		for part := range n.Children() {
			Classes(w, sigil, part)
		}
	}
}

// domQuery records the classes and ids that a call of the DOM names.
func domQuery(w *Walker, function, args Node) {
	first := args.Child(0)
	if !first.Is("string") {
		return
	}
	switch function.Field("property").Text() {
	case "getElementById":
		Classes(w, "#", first)
	case "getElementsByClassName":
		Classes(w, ".", first)
	case "add", "remove", "toggle", "contains", "replace":
		if function.Field("object").Field("property").Text() == "classList" {
			Classes(w, ".", args)
		}
	case "querySelector", "querySelectorAll", "closest":
		text, _, _ := strings.Cut(first.Text(), "[")
		for at := 0; at < len(text); at++ {
			if text[at] == '.' || text[at] == '#' {
				size := strings.IndexAny(text[at+1:]+" ", " .#>+~,:)'\"")
				w.Style(0, text[at:at+1+size], first.Start()+uint32(at))
			}
		}
	}
}

// element is a JSX tag. One that starts with a capital, or has a dot, calls its component.
func element(w *Walker, n Node) ID {
	name := n.Field("name")
	var props ID
	if text := name.Text(); name.Is("member_expression") || name.Is("identifier") && text != "" && (text[0] < 'a' || text[0] > 'z') {
		a := w.Begin(facts.Call, w.Expr(name))
		a.Value(0)
		props = w.Nth(facts.Expected, w.Flag(a.End(), facts.Inexact), 0)
	}
	w.Type(n.Field("type_arguments"))
	id := ""
	for attribute := range n.Fields("attribute") {
		key, value := attribute.Child(0).Text(), attribute.Child(1)
		if value.Child(0).Is("arrow_function") {
			w.Expecting(value.Child(0), w.Via(props, key))
		} else {
			w.Expr(attribute)
		}
		switch key {
		case "class", "className":
			Classes(w, ".", value)
		case "id":
			if Classes(w, "#", value); value.Is("string") {
				id = Unquote(value)
			}
		}
	}
	var text strings.Builder
	if w.Settings().TextNodes && n.Is("jsx_opening_element") {
		for part := range n.Parent().Children() {
			if part.Is("jsx_text") {
				text.WriteString(part.Text() + " ")
			}
		}
	}
	w.Element(n, name, id, "", text.String())
	return 0
}
