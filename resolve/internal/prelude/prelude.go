// Package prelude reads the notation in which each language declares the parts
// of its standard library that carry types, and gives them as ordinary facts.
// It knows nothing of any repository.
//
//	names Object Error                  known to be standard, and nothing more
//	type List, ArrayList<E> : Iterable<E> { $elem: E; get, remove(int) E
//		map<R>(fn(E) R) List<R>; static of<T>(T...) List<T> }
//	final String { }                    a type that nothing extends, or whose members are all listed
//	alias Optional<T> = T
//	func min, max<T>(T, T?) T           ? has a default, ... is variadic
//	var out: Stream
//
// A type is a name with arguments, fn(A, B) R, fn<Receiver>(A), (A, B), A | B, typeof T, Self,
// or _ for one that is unknown. A declaration ends at a line's end or a semicolon.
package prelude

import (
	"fmt"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
)

// Final marks, in a prelude, a type that is declared final.
const Final = facts.Override

type parser struct {
	f      *facts.File
	tokens []string
	at     int
	names  map[string]facts.NameID
	params map[string]facts.ExprID
	owner  facts.DefID
}

// Parse returns the facts of a prelude. A prelude is part of the program, so a
// fault in one is a panic, which the tests provoke for every language.
func Parse(text string) *facts.File {
	p := &parser{
		f:      &facts.File{Names: []string{""}, Exprs: []facts.Expr{{}}, Scopes: []facts.Scope{{Parent: -1, Owner: facts.NoDef}}},
		tokens: tokenize(text), names: map[string]facts.NameID{"": 0}, params: map[string]facts.ExprID{}, owner: facts.NoDef,
	}
	for p.at < len(p.tokens) {
		switch keyword := p.next(); keyword {
		case ";":
		case "names":
			for !p.take(";") {
				p.define(p.next(), facts.Def{Kind: facts.Class})
			}
		case "type", "final", "alias", "func", "var":
			p.declarations(keyword, 0)
		default:
			p.fail("a declaration")
		}
	}
	return p.f
}

func tokenize(text string) (tokens []string) {
	const punctuation = "<>(){},;:|=?\n"
	for i := 0; i < len(text); {
		n := 1
		switch c := text[i]; {
		case c == '\n':
			tokens = append(tokens, ";")
		case c == ' ' || c == '\t':
		case strings.HasPrefix(text[i:], "..."):
			tokens, n = append(tokens, "..."), 3
		default:
			if n = strings.IndexAny(text[i:], punctuation+" \t."); n < 0 {
				n = len(text) - i
			}
			// A name may end in a question mark, where no type could stand.
			if rest := text[i+n:]; n > 0 && c != '_' && c >= 'a' && (strings.HasPrefix(rest, "?,") || strings.HasPrefix(rest, "?(")) && !inParentheses(tokens) {
				n++
			}
			n = max(n, 1)
			tokens = append(tokens, text[i:i+n])
		}
		i += n
	}
	return append(tokens, ";")
}

func inParentheses(tokens []string) bool {
	depth := 0
	for i := len(tokens) - 1; i >= 0 && tokens[i] != ";"; i-- {
		switch tokens[i] {
		case "(":
			depth++
		case ")":
			depth--
		}
	}
	return depth > 0
}

func (p *parser) fail(wanted string) {
	panic(fmt.Sprintf("prelude: expected %s after %q", wanted, p.tokens[max(0, p.at-8):p.at]))
}

func (p *parser) next() string {
	if p.at == len(p.tokens) {
		p.fail("more")
	}
	p.at++
	return p.tokens[p.at-1]
}

func (p *parser) sees(tokens ...string) bool {
	return p.at < len(p.tokens) && slices.Contains(tokens, p.tokens[p.at])
}

func (p *parser) take(token string) bool {
	if !p.sees(token) {
		return false
	}
	p.at++
	return true
}

// list reads items separated by commas, up to a closing token.
func (p *parser) list(closer string, item func()) {
	for !p.take(closer) {
		if item(); !p.take(",") && !p.sees(closer) {
			p.fail(closer)
		}
	}
}

func (p *parser) add(op facts.Op, name string, x facts.ExprID, operands ...facts.ExprID) facts.ExprID {
	id, ok := p.names[name]
	if !ok {
		id = facts.NameID(len(p.f.Names))
		p.names[name], p.f.Names = id, append(p.f.Names, name)
	}
	p.f.Exprs = append(p.f.Exprs, facts.Expr{Op: op, Name: id, X: x, List: uint32(len(p.f.Lists)), Len: uint32(len(operands))})
	p.f.Lists = append(p.f.Lists, operands...)
	return facts.ExprID(len(p.f.Exprs) - 1)
}

func (p *parser) define(name string, d facts.Def) facts.DefID {
	d.Name, d.Container = name, p.owner
	if p.owner != facts.NoDef {
		d.Scope = p.f.Defs[p.owner].Members
	}
	p.f.Defs = append(p.f.Defs, d)
	return facts.DefID(len(p.f.Defs) - 1)
}

// declarations reads one declaration for each of its names.
func (p *parser) declarations(keyword string, flags facts.DefFlags) {
	names := []string{p.next()}
	for p.take(",") {
		names = append(names, p.next())
	}
	start := p.at
	for i, name := range names {
		if i > 0 && p.owner != facts.NoDef {
			p.define(name, p.f.Defs[len(p.f.Defs)-1])
			continue
		}
		p.at = start
		p.declaration(keyword, name, facts.Def{Flags: flags})
	}
}

func (p *parser) declaration(keyword, name string, d facts.Def) {
	var own []string
	if p.take("<") {
		p.list(">", func() {
			param := p.next()
			p.params[param], own = p.add(facts.TypeParam, param, 0), append(own, param)
			d.TypeParams = append(d.TypeParams, p.params[param])
		})
	}
	switch {
	case keyword == "type" || keyword == "final":
		p.class(name, d, keyword == "final")
	case keyword == "alias" && p.take("="):
		d.Kind, d.Type = facts.TypeAlias, p.typ()
		p.define(name, d)
	case p.take(":"):
		d.Kind, d.Type = facts.Field, p.typ()
		p.define(name, d)
	case p.take("("):
		p.list(")", func() {
			param := facts.Param{}
			if p.at+1 < len(p.tokens) && p.tokens[p.at+1] == ":" {
				param.Name, _ = p.next(), p.next()
			}
			if param.Type = p.typ(); p.take("?") {
				param.Flags = facts.Default
			} else if p.take("...") {
				param.Flags = facts.Variadic
			}
			d.Params = append(d.Params, param)
		})
		if name == "new" && p.owner != facts.NoDef && !d.Is(facts.Static) {
			d.Flags |= facts.Constructor
		}
		d.Kind, d.Type = facts.Method, p.result()
		p.define(name, d)
	default:
		p.fail("a type or parameters")
	}
	for _, param := range own {
		delete(p.params, param)
	}
}

func (p *parser) class(name string, d facts.Def, final bool) {
	if final {
		d.Flags |= Final
	}
	for more := p.take(":"); more; more = p.take(",") {
		d.Bases = append(d.Bases, p.typ())
	}
	d.Kind, d.Members = facts.Class, facts.ScopeID(len(p.f.Scopes))
	id := p.define(name, d)
	p.f.Scopes = append(p.f.Scopes, facts.Scope{Owner: id})
	if !p.take("{") {
		return
	}
	for p.owner = id; !p.take("}"); {
		if p.take("static") {
			p.declarations("", facts.Static)
		} else if !p.take(";") {
			p.declarations("", 0)
		}
	}
	p.owner = facts.NoDef
}

func (p *parser) result() facts.ExprID {
	if p.sees(";", "}", ",", ")", ">", "?", "|", "...") {
		return 0
	}
	return p.typ()
}

func (p *parser) types(closer string) (ids []facts.ExprID) {
	p.list(closer, func() { ids = append(ids, p.typ()) })
	return ids
}

func (p *parser) typ() facts.ExprID {
	var id facts.ExprID
	switch name := p.next(); name {
	case "_":
	case "(":
		id = p.add(facts.Tuple, "", 0, p.types(")")...)
	case "typeof":
		id = p.add(facts.TypeOf, "", p.typ())
	case "fn":
		var receiver []facts.ExprID
		if p.take("<") {
			receiver = p.types(">")
		}
		p.take("(")
		params := p.types(")")
		if id = p.add(facts.FuncType, "", p.result(), params...); len(receiver) > 0 {
			p.f.Exprs[id].Y = receiver[0]
		}
	case "Self":
		self := p.add(facts.Self, name, 0)
		p.f.Exprs[self].N, p.f.Exprs[self].Flags = int32(p.owner), facts.Late
		id = p.add(facts.TypeOf, "", self)
	default:
		if id = p.params[name]; id == 0 {
			id = p.add(facts.Builtin, name, 0)
		}
		if p.take("<") {
			id = p.add(facts.Apply, "", id, p.types(">")...)
		}
	}
	if p.take("|") {
		id = p.add(facts.Union, "", 0, id, p.typ())
	}
	return id
}
