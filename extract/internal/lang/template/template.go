// Package template extracts the code in text templates: Django, Jinja, Twig, Go, Angular,
// Thymeleaf and Razor. It reads the text itself, and knows nothing of paths or other files.
package template

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/lazy"
)

// A scanner reads one template's tags in order, and keeps the locals of the blocks that are open.
type scanner struct {
	w      *engine.Walker
	blocks []block
}

type block struct {
	tag    string
	locals []engine.ID // each Named
}

// maxBlocks bounds the blocks that are open at once. The locals of further ones go to the innermost.
const maxBlocks = 32

// maxTag bounds the search for the end of a tag, in bytes.
const maxTag = 5000

var opening = lazy.Regexp(`^(?:\{[{%#]|\[\[\$|\s(?:th:[\w-]+|\[[\w.@()-]+\]|\([\w.@-]+\)|\*\w+)="|@(?:if|else if|for|switch|case) \()`)

// nextMark finds the first opening. The pattern is tried only where one may start, as it is far
// too slow to run over every byte of a project's generated pages.
func nextMark(text string) (mark string, end int) {
	for i := 0; i+1 < len(text); i++ {
		switch c, next := text[i], text[i+1]; {
		case c == '{' || c == '@' || c == '[' && next == '[':
		case c <= ' ' && (next == '[' || next == '(' || next == '*' || next == 't' && strings.HasPrefix(text[i+1:], "th:")):
		default:
			continue
		}
		if mark = opening().FindString(text[i:min(i+maxTag, len(text))]); mark != "" {
			return mark, i + len(mark)
		}
	}
	return "", len(text)
}

// Scan reads the tags and the bound attributes between two offsets of a file.
func Scan(w *engine.Walker, start, end uint32) {
	s := &scanner{w: w}
	s.open("")
	for at, text := int(start), w.Source()[:end]; ; {
		mark, size := nextMark(text[at:])
		if mark == "" {
			break
		}
		closing := closingOf(mark)
		at += size
		inner, _, closed := strings.Cut(text[at:min(at+maxTag, len(text))], closing)
		if closed && (mark != "{#" || !strings.Contains(inner, "}")) {
			at += s.read(mark, &code{w: w, at: at, end: at + len(inner)}, text[at:])
		}
	}
	for range s.blocks {
		w.Pop()
	}
}

func closingOf(mark string) string {
	switch {
	case mark == "{{":
		return "}}"
	case mark[0] == '{':
		return mark[1:] + "}"
	case mark[0] == '[':
		return "]]"
	case mark[0] == '@':
		return "{"
	}
	return `"`
}

// read reads the code that follows a mark, and returns how much of the text it has dealt with.
func (s *scanner) read(mark string, c *code, text string) int {
	size := c.end - c.at
	if mark[0] == '{' {
		c.take("-", "~", "+") // these trim the space around a tag
	}
	switch c.skipSpace(); {
	case mark == "{#":
	case mark == "{%":
		if name := identifier().FindString(c.rest()); name == "comment" || name == "verbatim" || name == "raw" {
			if end := strings.Index(text, "end"+name); end >= 0 {
				return end
			}
			return len(text)
		}
		s.statement(c)
	case mark == "{{":
		s.action(c)
	case strings.HasPrefix(mark[1:], "th:"):
		s.thymeleaf(mark, c)
	default:
		s.angular(c)
	}
	return size
}

func (s *scanner) open(tag string) {
	if len(s.blocks) < maxBlocks {
		s.w.Push()
		s.blocks = append(s.blocks, block{tag: tag})
	}
}

func (s *scanner) close(tag string) {
	if last := len(s.blocks) - 1; last > 0 && s.blocks[last].tag == tag {
		s.w.Pop()
		s.blocks = s.blocks[:last]
	}
}

// declare gives a name a value from the end of some code on.
func (s *scanner) declare(c *code, name string, value engine.ID) {
	const maxLocals = 16 // that one block hands to what it includes
	s.w.LocalFrom(name, uint32(c.end), 0, value)
	if b := &s.blocks[len(s.blocks)-1]; len(b.locals) < maxLocals {
		b.locals = append(b.locals, c.named(name, value))
	}
}

var (
	loop  = lazy.Regexp(`^\s*(?:let |var )?(?:(\$?\w+)\s*,\s*)?(\$?\w+)\s+(?:in|of|:=|:)\s`)
	alias = lazy.Regexp(`\sas\s+(\w+)\s*(?:[-;)]\s*)?$`)
)

// loop reads "x in xs", and reports whether the code is that.
func (s *scanner) loop(c *code) bool {
	m := loop().FindStringSubmatch(c.rest())
	if m == nil {
		return false
	}
	c.at += len(m[0])
	element := c.element(c.first())
	if m[1] != "" { // which of the two is the element differs among the languages
		s.declare(c, m[1], 0)
		element = 0
	}
	s.declare(c, m[2], element)
	return true
}

// aliased takes a final "as name" off some code, and returns the name.
func aliased(c *code) string {
	m := alias().FindStringSubmatch(c.rest())
	if m == nil {
		return ""
	}
	c.end -= len(m[0])
	return m[1]
}

// statement reads a tag of Django, Jinja or Twig.
func (s *scanner) statement(c *code) {
	tag, offset := c.word()
	as := aliased(c)
	var value engine.ID
	switch tag {
	case "for":
		s.open(tag)
		s.loop(c)
	case "with", "set":
		if tag == "with" {
			s.open(tag)
		}
		for _, id := range c.list() {
			if e := *s.w.At(id); e.Op == facts.Named {
				s.declare(c, s.w.HeadName(id), e.X)
			} else {
				value = id
			}
		}
	case "if", "elif", "elseif", "macro":
		c.first()
	case "", "else", "empty", "block", "load":
	default:
		if inner, ok := strings.CutPrefix(tag, "end"); ok {
			s.close(inner)
			break
		}
		args := c.list()
		for i := len(s.blocks) - 1; i >= 0 && tag == "include"; i-- {
			args = append(args, s.blocks[i].locals...)
		}
		value = c.call(c.function("%", tag, offset), args)
	}
	if as != "" {
		s.declare(c, as, value)
	}
}

// action reads what is between double braces: an expression, or one of Go's actions.
func (s *scanner) action(c *code) {
	start := c.at
	switch word, offset := c.word(); {
	case strings.HasPrefix(c.rest(), "/*"):
	case word == "end":
		s.close("go")
	case !slices.Contains([]string{"if", "range", "with", "define", "block", "template"}, word) || !c.take(" "):
		c.at = start
		c.first()
	case word == "template":
		c.call(c.function("%", word, offset), c.list())
	default:
		s.open("go")
		if word == "range" && s.loop(c) {
			s.declare(c, ".", 0)
		} else if value := c.first(); word == "range" {
			s.declare(c, ".", c.element(value))
		} else if word == "with" {
			s.declare(c, ".", value)
		}
	}
}

// angular reads a bound attribute, or the head of a block.
func (s *scanner) angular(c *code) {
	if as := aliased(c); !s.loop(c) {
		if value := c.first(); as != "" {
			s.declare(c, as, value)
		}
	}
}

var fragment = lazy.Regexp(`^(?:~\{)?\s*([\w/-]+)\s*(?:::|\}|$)`)

// thymeleaf reads an attribute, in which only what is in ${...} or *{...} is code.
func (s *scanner) thymeleaf(mark string, c *code) {
	switch name := mark[len(" th:") : len(mark)-len(`="`)]; name {
	case "each":
		if s.loop(c) {
			return
		}
	case "insert", "replace", "include":
		if m := fragment().FindStringSubmatchIndex(c.rest()); m != nil {
			offset := uint32(c.at + m[2])
			c.call(c.function("%", "fragment", uint32(c.at)), []engine.ID{s.w.TextAt(c.rest()[m[2]:m[3]], offset, 0)})
		}
	}
	for c.at < c.end {
		if c.take("${", "*{") {
			c.list()
		} else {
			c.at++
		}
	}
}
