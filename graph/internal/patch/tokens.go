package patch

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/words"
)

const identifier = "identifier"

// A syntax is as much of a language as colouring needs. Each field is a list separated by spaces.
type syntax struct {
	lineComments string
	blockComment string // the opening and the closing
	longQuotes   string // that may span lines
	keywords     string
}

const (
	common = "if else for while do switch case default break continue return try catch finally throw true false null const static enum "
	script = common + "function var let class extends implements interface type import export from as new this super async await yield " +
		"typeof instanceof in of void delete undefined public private protected readonly abstract namespace declare"
	native = common + "struct union typedef extern inline void int char long short unsigned signed float double bool sizeof goto volatile " +
		"class namespace template typename using public private protected virtual override new delete this auto nullptr include define ifdef ifndef endif"
	managed = common + "class interface extends implements package import using namespace public private protected internal abstract final " +
		"override virtual sealed new this super void int long boolean bool double float char byte var throws instanceof is in as async await record "
	ending = "if else elsif unless case when do end def true false nil and or not rescue in "
)

var syntaxes = map[string]syntax{
	"go": {"//", "/* */", "`", "if else for range switch select case default break continue return goto func type struct interface map chan " +
		"package import const var go defer fallthrough true false nil"},
	"javascript": {"//", "/* */", "`", script},
	"typescript": {"//", "/* */", "`", script},
	"tsx":        {"//", "/* */", "`", script},
	"vue":        {"//", "/* */", "`", script},
	"svelte":     {"//", "/* */", "`", script},
	"python": {"#", "", `""" '''`, "if elif else for while break continue return try except finally raise with as def class import from lambda " +
		"pass yield async await in is not and or global nonlocal assert del True False None"},
	"c":      {"//", "/* */", "", native},
	"cpp":    {"//", "/* */", "", native},
	"java":   {"//", "/* */", `"""`, managed},
	"csharp": {"//", "/* */", `"""`, managed + "struct foreach string readonly partial base"},
	"kotlin": {"//", "/* */", `"""`, managed + "fun val when object companion suspend"},
	"dart":   {"//", "/* */", `""" '''`, managed + "mixin with late required factory"},
	"swift":  {"//", "/* */", `"""`, managed + "func let struct protocol extension guard init self nil"},
	"php":    {"//", "/* */", "", managed + "function use trait foreach echo fn"},
	"rust":   {"//", "/* */", `"`, common + "fn let mut pub use mod struct trait impl match loop in as where self Self crate super type dyn async await move ref unsafe"},
	"zig":    {"//", "", "", common + "fn var pub struct union defer errdefer comptime and or orelse undefined test"},
	"ruby":   {"#", "", "", ending + "class module self return yield begin ensure while require"},
	"elixir": {"#", "", `"""`, ending + "defp defmodule defmacro defstruct fn alias import use require with"},
	"css":    {"", "/* */", "", ""},
	"html":   {"", "<!-- -->", "", ""},
}

// tokenize splits a text into lines of tokens. Joined, a line's tokens are the line.
func tokenize(language, text string) [][]report.Token {
	s, known := syntaxes[language]
	lex := lexer{strings.Fields(s.lineComments), strings.Fields(s.blockComment), strings.Fields(s.longQuotes), strings.Fields(s.keywords), known}
	lines := [][]report.Token{nil}
	for text != "" {
		class, size := lex.next(text)
		for i, part := range strings.Split(text[:size], "\n") {
			if i > 0 {
				lines = append(lines, nil)
			}
			if line := &lines[len(lines)-1]; part != "" {
				*line = append(*line, report.Token{Text: part, Class: class})
			}
		}
		text = text[size:]
	}
	return lines
}

type lexer struct {
	lineComments, blockComment, longQuotes, keywords []string
	quotes                                           bool
}

// next returns the class and the size of the first token.
func (l *lexer) next(text string) (class string, size int) {
	until := func(i int) int { // the end of the text for what was not found
		if i < 0 {
			return len(text)
		}
		return i
	}
	starts := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case words.InName(r):
		size = until(strings.IndexFunc(text, func(r rune) bool { return !words.InName(r) }))
		if unicode.IsDigit(r) {
			return "number", size
		} else if slices.Contains(l.keywords, text[:size]) {
			return "keyword", size
		}
		return identifier, size
	case unicode.IsSpace(r):
		return "", until(strings.IndexFunc(text, func(r rune) bool { return !unicode.IsSpace(r) }))
	case slices.ContainsFunc(l.lineComments, starts):
		return "comment", until(strings.IndexByte(text, '\n'))
	case len(l.blockComment) == 2 && starts(l.blockComment[0]):
		open, closing := l.blockComment[0], l.blockComment[1]
		if i := strings.Index(text[len(open):], closing); i >= 0 {
			return "comment", len(open) + i + len(closing)
		}
		return "comment", len(text)
	}
	if i := slices.IndexFunc(l.longQuotes, starts); i >= 0 {
		return "string", until(closed(text, l.longQuotes[i]))
	} else if l.quotes && (r == '"' || r == '\'') {
		// A quote with no partner nearby is an apostrophe or a lifetime.
		const maxString = 1000
		line, _, _ := strings.Cut(text[:min(len(text), maxString)], "\n")
		lifetime := r == '\'' && slices.Contains(l.longQuotes, `"`)
		if end := closed(line, text[:1]); end >= 0 && (!lifetime || utf8.RuneCountInString(line[:end]) == 3 || line[1] == '\\') {
			return "string", end
		}
	}
	return "", size
}

// closed returns the end of a string that a quote opens, or -1.
func closed(text, quote string) int {
	for i := len(quote); i < len(text); i++ {
		if strings.HasPrefix(text[i:], quote) {
			return i + len(quote)
		} else if text[i] == '\\' && quote != "`" {
			i++
		}
	}
	return -1
}
