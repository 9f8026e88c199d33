package template

import (
	"slices"
	"strings"

	"example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/lazy"
)

// razor reads what follows each @ of a Razor page: an expression, the head of a statement, or a block.
func razor(w *engine.Walker, _ engine.Node) engine.ID {
	s, c := &scanner{w: w}, &code{w: w, end: len(w.Source())}
	s.open("")
	for {
		next := strings.IndexByte(c.rest(), '@')
		if next < 0 {
			break
		}
		c.at += next + 1
		if c.take("*") {
			comment, _, _ := strings.Cut(c.rest(), "*@")
			c.at = min(c.at+len(comment)+len("*@"), c.end)
		} else if isAddress := c.at > 1 && identifier().MatchString(w.Source()[c.at-2:c.at-1]); !c.take("@") && !isAddress {
			s.transition(c)
		}
	}
	for _, m := range handler().FindAllStringSubmatchIndex(w.Source(), -1) {
		(&code{w: w, at: m[2], end: m[3]}).value()
	}
	w.Pop()
	return 0
}

func (s *scanner) transition(c *code) {
	start := c.at
	word, offset := c.word()
	line, _, _ := strings.Cut(c.rest()[:min(len(c.rest()), maxLine)], "\n")
	head := &code{w: s.w, at: c.at, end: c.at + len(line)}
	switch {
	case word == "model":
		name := strings.TrimSpace(line)
		s.declare(head, "Model", s.w.Supplied("model "+name, offset))
	case word == "foreach" && head.take(" (", "(") && s.loop(head):
		c.at = head.end
	case word == "code" || word == "functions" || word == "await" || slices.Contains(statements, word):
		c.skipSpace()
		c.value()
	case slices.Contains(directives, word):
	default:
		c.at = start
		c.value()
	}
}

const maxLine = 1000

// handler is an attribute whose value is code with no @ of its own, as in @onclick="Save" or OnClose="Reload".
var handler = lazy.Regexp(`\s(?:@[\w:-]+|On[A-Z]\w*)="([A-Za-z_][^"@\n]*)"`)

var (
	statements = strings.Fields("if for foreach while switch lock")
	directives = strings.Fields("page using namespace inject inherits implements layout section addTagHelper attribute media keyframes import")
)
