package resolve

import (
	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/lang/textual"
	"example.com/graph/resolve/internal/rules"
)

// frontend gives the rules of markup, style sheets and the files that are read by patterns.
func frontend() map[string]*rules.Language { return textual.Languages() }

// linkStyle links a reference to a selector, and reports whether it is one.
func (r *Resolver) linkStyle(_ *unit, ref *facts.Ref) (Link, bool) {
	return Link{Status: Inert}, ref.Kind == facts.RefStyle
}
