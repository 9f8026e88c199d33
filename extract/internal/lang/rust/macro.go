package rust

import (
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/lazy"
)

func macroDefinition(w *Walker, n Node) ID {
	d := define(w, facts.Macro, n.Field("name"), n)
	d.Visibility, d.Flags, d.Body = facts.Public, d.Flags|facts.Wrapped, n.Find("{", "(", "[")
	noteModules(w, n.Text())
	return 0
}

// declaredModule matches "mod a;", and the macro that declares each file of a folder.
var declaredModule = lazy.Regexp(`\bmod (\$?\w+) ?;|^automod::`)

// noteModules records the files that a macro may make modules of. A star stands for any.
func noteModules(w *Walker, text string) {
	if !strings.Contains(text, "mod") {
		return
	}
	for _, m := range declaredModule().FindAllStringSubmatch(text, -1) {
		if m[1] == "" || m[1][0] == '$' {
			m[1] = "*"
		}
		w.File.Settings = append(w.File.Settings, facts.Setting{Key: "may declare " + m[1], Values: m[1:]})
	}
}

// holdsItems matches the start of a macro's input that is ordinary items, as in cfg_x! { ... }.
var holdsItems = lazy.Regexp(`^\{\s*(?://.*\n\s*|#\[.*\]\s*)*(?:pub(?:\([\w: ]+\))? +)?(?:unsafe +|async +)?(?:mod|use|fn|impl|trait|enum|struct|const|type)\b`)

var anyItem = lazy.Regexp(`\b(?:mod|fn|impl|trait|enum|struct|const|type|macro_rules)\b|! *[{(]`)

// importsForItself reports whether a macro's input is imports and then a notation of its own. They are
// then for a module that the macro writes, in which super means something else.
func importsForItself(text string) bool {
	_, rest, _ := strings.Cut(text, "use super::")
	return strings.HasSuffix(strings.TrimSpace(strings.TrimSuffix(rest, "}")), "}") && !anyItem().MatchString(text)
}

// declaredStatic matches a static that a macro in a function declares, as thread_local! and lazy_static! do.
var declaredStatic = lazy.Regexp(`static (?:ref |mut )?(\w+) ?:`)

func macroInvocation(w *Walker, n Node) ID {
	name, input := n.Field("macro"), n.Find("token_tree")
	macro := w.Value(name)
	w.Flag(w.Call(w.Flag(macro, facts.AsMacro), Node{}), facts.Inexact)
	switch text := input.Text(); {
	case w.InFunction() || w.Current() != nil && w.Current().Kind >= facts.Constant && w.Current().Kind <= facts.Variable:
		for _, m := range declaredStatic().FindAllStringSubmatch(text, -1) {
			w.LocalFrom(m[1], n.Start(), 0, 0)
		}
		first := tokens(w, input)
		if w.HeadName(macro) == "vec" {
			return w.Literal("Vec", first)
		} else if w.HeadName(macro) == "format" {
			return w.Literal("String")
		}
	case len(text) > 2 && holdsItems().MatchString(text) && !importsForItself(text):
		w.EmbedLoosely(w.Language(), input.Start()+1, input.End()-1, Last)
		fallthrough
	default:
		noteModules(w, n.Text())
		if w.File.Flags |= facts.DynamicNames; w.InTypeBody() {
			w.Owner().Flags |= facts.Dynamic
		}
	}
	return 0
}

// tokens finds the paths, members and calls in a macro's input, which the
// grammar leaves unparsed, and returns the value of the first.
func tokens(w *Walker, tree Node) (first ID) {
	if !w.Descend(tree) {
		return 0
	}
	defer w.Ascend()
	var value ID
	var before string // the previous token, if it joins or hides the next
	named, open := false, true
	for token := range tree.All() {
		kind, wasNamed := token.Type(), named
		named = false
		switch {
		case kind == "identifier" && (before == "." || before == "::"):
			if before == "::" {
				w.Flag(value, facts.AsType)
			}
			value, named = w.Mark(w.Member(value, token), facts.RefMaybe), true
		case (kind == "identifier" || kind == "self") && !hidesName(before):
			value, named = w.Mark(name(w, token), facts.RefMaybe), true
		case kind == "crate" || kind == "super":
			value = moduleAt(w, token)
		case kind == "token_tree":
			tokens(w, token)
			if before == "!" || token.Text()[0] != '(' || !wasNamed {
				value = 0
			} else {
				value = w.Flag(w.Call(value, Node{}), facts.Inexact)
			}
		case kind == "?":
			value = w.Via(value, "$try")
		case kind != "." && kind != "::":
			if open && (kind == "," || kind == ";" || token.End() == tree.End()) {
				first, open = value, false
			}
			value = 0
		}
		before = kind
	}
	return first
}

// hidesName reports whether the name after a token is declared there, or is no name of the code around.
func hidesName(token string) bool {
	switch token {
	case "fn", "let", "struct", "enum", "trait", "type", "mod", "'", "#", "$":
		return true
	}
	return false
}
