package template

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/lazy"
)

// The languages of templates differ in their operators, and agree on what matters here: names,
// members, calls, strings and filters. So one reader takes those, and passes over all else.

var (
	identifier = lazy.Regexp(`^[\pL_$][\pL\d_$]*`)
	keywords   = strings.Fields("and or not in is if else as of let var new with only true false True False None null nil this await track")
)

// code reads the expressions between two offsets of a file.
type code struct {
	w       *engine.Walker
	at, end int
	depth   int
}

func (c *code) rest() string { return c.w.Source()[c.at:c.end] }

func (c *code) skipSpace() { c.at = c.end - len(strings.TrimLeft(c.rest(), " \t\n")) }

// take passes over one of some marks, if it comes next.
func (c *code) take(marks ...string) bool {
	for _, mark := range marks {
		if strings.HasPrefix(c.rest(), mark) {
			c.at += len(mark)
			return true
		}
	}
	return false
}

// word reads a name, if one comes next.
func (c *code) word() (name string, offset uint32) {
	name, offset = identifier().FindString(c.rest()), uint32(c.at)
	c.at += len(name)
	return name, offset
}

// list reads values up to a closing bracket, or the end. One that follows "name=" or "name:" has that name.
func (c *code) list() (values []engine.ID) {
	const maxDepth = 50
	if c.depth++; c.depth > maxDepth {
		c.at = c.end
	}
	for label := ""; c.at < c.end && !c.take(")", "]", "}"); {
		start := c.at
		if name, _ := c.word(); name != "" && !strings.HasPrefix(c.rest(), "==") && c.take("=", ": ", " = ") {
			label = name
			continue
		}
		c.at = start
		if id := c.value(); id != 0 && label != "" {
			values, label = append(values, c.named(label, id)), ""
		} else if id != 0 {
			values = append(values, id)
		}
		c.at = max(c.at, start+1)
	}
	c.depth--
	return values
}

func (c *code) named(name string, value engine.ID) engine.ID {
	return c.w.Add(facts.Expr{Op: facts.Named, Name: c.w.Intern(name), X: value})
}

// value reads an operand with its members, calls and filters. It returns zero for anything else.
func (c *code) value() engine.ID {
	id := c.operand()
	for id != 0 {
		switch start := c.at; {
		case c.take(".", "?.", "!."):
			if name, offset := c.word(); name != "" {
				id = c.w.Flag(c.w.MemberAt(id, name, offset), facts.Templated)
			} else {
				id = c.element(id) // Django's "rows.0"
				c.at = c.end - len(strings.TrimLeft(c.rest(), "0123456789"))
			}
		case c.take("("):
			id = c.call(id, c.list())
		case c.take("["):
			c.list()
			id = c.element(id)
		case !c.take("||", " ||") && c.take("|", " |"):
			c.skipSpace()
			name, offset := c.word()
			id = c.call(c.function("|", name, offset), []engine.ID{id})
		default:
			c.at = start
			return id
		}
	}
	return 0
}

func (c *code) operand() engine.ID {
	switch rest := c.rest(); {
	case rest == "":
		return 0
	case c.take(`"`, "'"):
		text, _, _ := strings.Cut(c.rest(), rest[:1])
		id := c.w.TextAt(text, uint32(c.at), 0)
		c.at = min(c.at+len(text)+1, c.end)
		return id
	case c.take("(", "[", "{", "${", "*{"):
		items := c.list()
		if len(items) == 1 && rest[0] != '[' && rest[0] != '{' {
			return items[0]
		}
		return c.w.List(facts.Listing, 0, items...)
	case rest[0] == '.': // Go's dot, which is also the start of its first member
		dot := c.w.Supplied(".", uint32(c.at))
		if !identifier().MatchString(rest[1:]) {
			c.at++
		}
		return dot
	case rest[0] >= '0' && rest[0] <= '9':
		c.at = c.end - len(strings.TrimLeft(rest, "0123456789.abcdefghijklmnopqrstuvwxyz"))
		return 0
	}
	name, offset := c.word()
	if name == "" || slices.Contains(keywords, name) {
		c.take(".")
		return 0
	}
	return c.function("", name, offset)
}

// function records a use of a name that the template is given. Filters and tags have a sigil, as they are apart from variables.
func (c *code) function(sigil, name string, offset uint32) engine.ID {
	id := c.w.Supplied(sigil+name, offset)
	c.w.Refer(facts.RefUse, id, name, offset)
	return id
}

func (c *code) call(callee engine.ID, args []engine.ID) engine.ID {
	a := c.w.Begin(facts.Call, callee)
	for _, arg := range args {
		a.Value(arg)
	}
	return c.w.Flag(a.End(), facts.Inexact)
}

func (c *code) element(of engine.ID) engine.ID {
	return c.w.Flag(c.w.Via(of, "$elem"), facts.Templated)
}

// first reads all that is left, and returns its first value.
func (c *code) first() (id engine.ID) {
	for c.at < c.end {
		if values := c.list(); id == 0 && len(values) > 0 {
			id = values[0]
		}
	}
	return id
}
