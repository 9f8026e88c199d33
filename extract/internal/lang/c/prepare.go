package c

import (
	"bytes"
	"slices"
	"strings"

	. "example.com/graph/extract/internal/engine"
)

// The grammars know nothing of a project's macros, and one that stands for an
// attribute or a loop makes a syntax error of everything around it. So before
// parsing, such macros are blanked, and so are the directives of conditionals.
// Every other byte keeps its place.

// A word is an identifier in a run of them, such as "static EXPORT int name".
type word struct {
	start, end int
	class      class
	afterStar  bool
}

type class uint8

const (
	identifier class = iota
	qualifier        // may stand anywhere in a declaration
	primitive        // is a type
	tag              // is followed by a type's name
	statement        // ends a run
)

var classes = func() map[string]class {
	m := map[string]class{}
	for c, words := range map[class]string{
		qualifier: "static extern inline const volatile register restrict typedef virtual explicit constexpr consteval constinit mutable friend " +
			"thread_local _Thread_local _Atomic _Noreturn noreturn __inline __inline__ __restrict __restrict__ __extension__ __thread __forceinline typename",
		primitive: "void char short int long float double signed unsigned bool _Bool auto wchar_t",
		tag:       "struct union enum class",
		statement: "return else case goto sizeof new delete throw do if while for switch using namespace operator public private protected template " +
			"co_return co_await co_yield and or not override final noexcept requires concept asm __asm__ __asm __attribute__ __declspec typeof __typeof__ decltype default try",
	} {
		for w := range strings.FieldsSeq(words) {
			m[w] = c
		}
	}
	return m
}()

type scanner struct {
	src   []byte
	cpp   bool
	run   []word
	star  bool
	last  byte // the last byte that is not space, a comment or in a directive
	depth int  // of braces and parentheses
	// scoping is set between a keyword such as namespace and the brace that it opens.
	scoping bool
	inBody  bool   // of a function or an initializer
	calls   uint64 // for each depth, whether it is inside a call's parentheses
	conditionals
}

func prepare(w *Walker, src []byte) []byte {
	s := &scanner{src: slices.Clone(src), cpp: w.Language().Name == "cpp", last: ';'}
	for i := 0; i < len(s.src); {
		i = s.step(i)
	}
	w.State = &context{inactive: s.inactive, displaced: s.displaced}
	return s.src
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= '0' && c <= '9' || c >= 0x80 || c == '$'
}

func (s *scanner) at(i int) byte {
	if i < len(s.src) {
		return s.src[i]
	}
	return 0
}

func (s *scanner) blank(start, end int) {
	for i := start; i < end; i++ {
		if s.src[i] != '\n' {
			s.src[i] = ' '
		}
	}
}

// past returns the index after the next delimiter from i on.
func (s *scanner) past(i int, delimiter string) int {
	if n := bytes.Index(s.src[min(i, len(s.src)):], []byte(delimiter)); n >= 0 {
		return i + n + len(delimiter)
	}
	return len(s.src)
}

func (s *scanner) skipSpace(i int) int {
	for i < len(s.src) && s.src[i] <= ' ' {
		i++
	}
	return i
}

// skipLiteral returns the index after a string or character, which ends with its line at the latest.
func (s *scanner) skipLiteral(i int) int {
	quote := s.src[i]
	for i++; i < len(s.src) && s.src[i] != quote && s.src[i] != '\n'; i++ {
		if s.src[i] == '\\' {
			i++
		}
	}
	return min(i+1, len(s.src))
}

// skipParens returns the index after the parentheses that open at i, or 0 if they run on.
func (s *scanner) skipParens(i int) int {
	const longest = 1000
	for depth, end := 0, min(i+longest, len(s.src)); i < end; i++ {
		switch s.src[i] {
		case '(':
			depth++
		case '"', '\'':
			i = s.skipLiteral(i) - 1
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

func (s *scanner) step(i int) int {
	switch c := s.src[i]; {
	case c <= ' ':
		return i + 1
	case isWordByte(c):
		return s.word(i)
	case c == '/' && s.at(i+1) == '*':
		return s.past(i+2, "*/")
	case c == '/' && s.at(i+1) == '/':
		return s.past(i, "\n")
	case (c == '*' || c == '&') && len(s.run) > 0:
		s.star, s.last = true, c
		return i + 1
	default:
		// What is inside a namespace, a class or extern "C" is as good as outermost.
		transparent := c == '{' && s.depth == 0 && s.cpp && s.last != ')' && s.last != '=' && s.scoping
		called := c == '(' && len(s.run) > 0 && !s.star && s.run[len(s.run)-1].class == identifier
		if (c == ',' || c == ')') && s.calls>>s.depth&1 != 0 {
			s.typeArgument(i)
		}
		s.endRun(c, s.at(i+1))
		s.scoping = s.scoping && c != '{' && c != ';' && c != '('
		switch c {
		case '#':
			return s.directive(i)
		case '"', '\'':
			s.last = c
			return s.skipLiteral(i)
		case '{', '(':
			if s.depth == 0 {
				s.inBody = c == '{' && (s.last == ')' || s.last == '=')
			}
			if !transparent {
				s.depth++
			}
			if s.calls &^= 1 << s.depth; called && s.inBody {
				s.calls |= 1 << s.depth
			}
		case '}', ')':
			s.depth = max(s.depth-1, 0)
		}
		s.last = c
		return i + 1
	}
}

func isUpper(name []byte) bool {
	return len(name) > 1 && !bytes.ContainsFunc(name, func(r rune) bool { return r >= 'a' && r <= 'z' })
}

func (s *scanner) word(start int) int {
	end := start
	for end < len(s.src) && (isWordByte(s.src[end]) || s.src[start] <= '9' && s.src[end] == '\'') {
		end++
	}
	name, next := s.src[start:end], s.skipSpace(end)
	class, reserved := identifier, len(name) > 2 && name[0] == '_' && name[1] == '_'
	if c := name[0]; c >= 'a' || c == '_' {
		class = classes[string(name)]
		s.scoping = s.scoping || class != identifier && slices.Contains([]string{"namespace", "class", "struct", "extern"}, string(name))
	}
	fresh := s.last == ';' || s.last == '}' || s.last == '{'
	switch {
	case s.cpp && s.at(end) == '"' && name[len(name)-1] == 'R': // a raw string
		open := s.past(end, "(")
		s.run, s.last = s.run[:0], '"'
		return s.past(open, ")"+string(s.src[end+1:max(end+1, min(open-1, end+17))])+`"`)
	case class == statement || name[0] <= '9':
		s.endRun('(', 0)
		s.last = 'a'
		return end
	case class != identifier:
	case s.at(next) == '(':
		if after := s.invocation(start, next, name, reserved, fresh); after != 0 {
			return after
		}
	case s.last == ')' && (reserved || isUpper(name)) && strings.IndexByte(";{=_", s.at(next)) >= 0 && s.src[start-1] == ' ' && s.depth == 0,
		s.last == '}' && reserved && s.src[start-1] == ' ' && (s.at(next) == ';' || isWordByte(s.at(next))),
		s.last == ']' && reserved,
		fresh && s.at(end) == '\n' && isUpper(name) && bytes.IndexByte(name, '_') >= 0 && (s.at(end+1) == '\n' || s.at(next) == '#' || s.at(next) == '/' || next == len(s.src) || s.cpp && isWordByte(s.at(next)) && s.depth == 0):
		s.blank(start, end)
		return end
	}
	s.run, s.star, s.last = append(s.run, word{start, end, class, s.star}), false, 'a'
	return end
}

// invocation deals with a macro that takes arguments and is no expression. It
// returns where to go on from, or 0 if this is an ordinary name.
func (s *scanner) invocation(start, open int, name []byte, reserved, fresh bool) int {
	loop := s.depth > 0 && len(s.run) == 0 && (bytes.Contains(name, []byte("each")) || bytes.Contains(name, []byte("EACH")))
	if !loop && !reserved && (s.depth > 0 || !isUpper(name)) {
		return 0
	}
	end := s.skipParens(open)
	if end == 0 {
		return 0
	}
	next := s.skipSpace(end)
	following := s.at(next)
	wordEnd := next
	for isWordByte(s.at(wordEnd)) {
		wordEnd++
	}
	keyword := classes[string(s.src[next:wordEnd])]
	switch {
	case loop && (following == '{' || isWordByte(following) || following == '/' && next > end+1):
		s.terminate(end, next)
	case loop:
	case s.last == ')' && s.depth == 0 || reserved && (s.last == '}' && s.src[start-1] == ' ' || s.last == ']'),
		reserved && len(s.run) > 1 && following != '{' && s.run[len(s.run)-1].class == identifier && s.declared() && (following != ';' || s.depth > 0),
		wordEnd > next && s.depth == 0 && (keyword == primitive || keyword == tag || keyword == qualifier || reserved) && (reserved || len(s.run) > 0 || !bytes.Contains(s.src[end:next], []byte("\n"))):
		s.blank(start, end)
		return end
	case fresh && s.depth == 0 && s.at(end) == '\n' && following != '{' && (s.at(end+1) == '\n' || s.at(s.skipSpace(wordEnd)) != '(' || isUpper(s.src[next:wordEnd])):
		s.blank(start, end) // a whole declaration, with no semicolon
		return end
	}
	return 0
}

// terminate puts a semicolon in the space between two offsets, if there is room.
func (s *scanner) terminate(start, end int) {
	if i := bytes.IndexAny(s.src[start:end], " \t"); i >= 0 {
		s.src[start+i] = ';'
	}
}

// typeArgument reduces a macro's argument that is a type, which ends at end, to its last word.
func (s *scanner) typeArgument(end int) {
	if len(s.run) == 0 || !s.star && (s.run[0].class == identifier || len(s.run) == 1) {
		return
	}
	before := bytes.TrimRight(s.src[:s.run[0].start], " \t\n")
	if last := s.run[len(s.run)-1]; !last.afterStar && (bytes.HasSuffix(before, []byte(",")) || bytes.HasSuffix(before, []byte("("))) {
		s.blank(s.run[0].start, last.start)
		s.blank(last.end, end)
		s.run = s.run[:0]
	}
}

// declared reports whether the run already has a type and a name.
func (s *scanner) declared() bool {
	names, typed := s.names()
	return len(names) > 1 || typed && len(names) > 0
}

// names returns the run's identifiers, and whether keywords give it a type besides.
func (s *scanner) names() (names []word, typed bool) {
	for i := 0; i < len(s.run); i++ {
		switch w := s.run[i]; w.class {
		case identifier:
			names = append(names, w)
		case tag:
			if typed = true; i+1 < len(s.run) && s.run[i+1].class == identifier {
				i++
			}
		case primitive:
			typed = true
		}
	}
	return names, typed
}

// macroLike rates how much a word looks like a macro that stands for an attribute.
func (s *scanner) macroLike(w word) int {
	name := s.src[w.start:w.end]
	switch {
	case bytes.HasSuffix(name, []byte("_t")) || name[len(name)-1] <= '9':
		return 0
	case bytes.HasPrefix(name, []byte("__")):
		return 2
	case isUpper(name):
		return 1
	}
	return 0
}

// endRun blanks the words that a run has beyond one type and one name. c is the byte that ends it.
func (s *scanner) endRun(c, after byte) {
	run := s.run
	defer func() { s.run, s.star = s.run[:0], false }()
	const longest = 16
	if len(run) < 2 || len(run) > longest || run[1].afterStar && run[0].class == identifier && (len(run) == 2 || run[2].afterStar) {
		return
	}
	if n := len(run); n >= 3 && run[n-3].class == tag && run[n-2].class == identifier && !run[n-1].afterStar && s.macroLike(run[n-2]) > 0 &&
		(c == '{' || c == ':' && after != ':' || s.cpp && c == '(' && s.at(s.skipSpace(run[n-1].end)) == 'f') {
		s.blank(run[n-2].start, run[n-2].end) // class EXPORT Name {
		return
	}
	names, typed := s.names()
	room := 2
	if typed {
		room--
	}
	if s.star || c == '<' && s.cpp && len(names) > 0 && s.macroLike(names[0]) > 0 {
		room-- // the run ends before any name
	}
	for len(names) > max(room, 0) {
		victim, most := -1, -1
		for i, w := range names {
			rating := 2 * s.macroLike(w)
			if i == len(names)-1 && !s.star {
				if c == '(' || c == '<' || c == ':' {
					continue
				}
				rating--
			}
			if w.afterStar && i < len(names)-1 {
				rating += 8
			}
			if rating > most {
				victim, most = i, rating
			}
		}
		if victim < 0 {
			return
		}
		s.blank(names[victim].start, names[victim].end)
		names = slices.Delete(names, victim, victim+1)
	}
}
