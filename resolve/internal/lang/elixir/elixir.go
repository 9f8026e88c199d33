// Package elixir holds Elixir's rules: every module has one global name, and a
// function is known by its name and arity. It knows nothing of syntax trees.
package elixir

import (
	"strings"

	"example.com/graph/resolve/internal/rules"
)

// Language is Elixir.
var Language = rules.Language{
	Family: "elixir", Prelude: prelude, Overloads: rules.ByArity,
	Space: func(rules.Source) string { return "" },
	Prefer: func(_ rules.Project, from rules.Source, candidate string) int {
		return rules.Shared(from.Path, candidate)
	},
	IsTest: func(file rules.Source) bool {
		return strings.HasSuffix(file.Path, "_test.exs") || rules.InFolder(file.Path, "test")
	},
	Ambient: true, TypesApart: true, ChecksArity: true,
}

// The prelude names what Kernel imports everywhere, and that a module may also define with another arity.
const prelude = `
names abs apply binary_part byte_size div elem exit get_in hd inspect length map_size max min node not put_elem put_in raise rem reraise
names round self send spawn struct struct! throw tl to_charlist to_string trunc tuple_size update_in then tap if unless case cond for with try receive
`
