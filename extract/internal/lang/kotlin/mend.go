package kotlin

import (
	"bytes"

	. "example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/mend"
)

const (
	lineStart  = `\n[ \t]*`
	annotation = `\w+(?:\([^()\n]*\))?`
	visible    = `(?:(?:public|internal|protected|private)\s+)`
)

var respell = mend.Using(
	// Names that the grammar takes for keywords.
	mend.Fix{At: "in|is|as", After: `[0-9_]`, With: "X"},
	mend.Fix{At: "open", After: `[ \t]*[^\w\s@/]`, With: "X"},
	mend.Fix{At: "get", Before: lineStart, After: `\([^)\s]|\(\)\s*[.?]|[.\[]`, With: "X"},
	mend.Fix{At: "set", Before: lineStart, After: ` ?[-+*/]?=|[.\[]|\(\w*[,(."]|\(\w+\) *(?://|\r?\n)`, With: "X"},
	// Annotations that it joins to the line before.
	mend.Fix{At: "@", Before: lineStart, After: `(` + annotation + `)\s+` + visible + `?set\(\w+\) [{=]`},
	mend.Fix{At: "@", Before: `class \w+(?:<.*>)?\s*` + lineStart, After: `(` + annotation + `)\s+(?:@` + annotation + `\s+)*` + visible + `constructor\(`},
	// At the top of a file it may take "@A const val X = 1" for an assignment to an annotated infix call.
	mend.Fix{At: "@", Before: `^|\n`, After: `(` + annotation + `)\s+(?:const|public|internal|private) va[lr] \w+ =`},
	// Guards and context parameters.
	mend.Fix{At: "if", Before: lineStart + `!?is [\w.<>*]+ `, After: ` .*->`, With: ", "},
	mend.Fix{At: "context", Before: `^|` + lineStart, After: `(\([\w\s:,.<>*?]+\))\s+(?:@?\w+\s+)*(?:fun|val|var) `},
)

// mendRare has the fixes that could harm code which parses.
var mendRare = mend.Using(
	mend.Fix{At: "where|inline|data|value|inner|operator|infix|external|sealed|final|const|annotation|expect|actual", Before: lineStart, After: ` [-+*/]?= |\??\.\w`, With: "X"},
	mend.Fix{At: "get", Before: `[})] `, After: ` \(?\w`, With: "X"}, // as an infix call
	mend.Fix{At: "if", Before: lineStart + `else `, After: `( [^{\n]*?)->`},
	mend.Fix{At: "if", Before: lineStart + `(?:null|[A-Z][\w.]*|!?in .*) `, After: ` .*->`, With: ", "},
	mend.Fix{At: "context", Before: `[:=(<,] ?(?:suspend )?`, After: `(\([\w, .<>*?]+\)) [\w(]`},
	mend.Fix{At: "field", Before: `\bval [^=\n]*` + lineStart, After: `(:[^=\n]*)? ?=`},            // an explicit backing field
	mend.Fix{At: "@", Before: lineStart, After: `(\w+\([^@]*?\n\s*\))\s+` + visible + `?[gs]et\b`}, // an accessor's annotation of several lines
	mend.Fix{At: "actual", After: ` constructor\(`},
	mend.Fix{At: "enum|dynamic", After: ` ?[,):=.\n+<>]`, With: "X"},
	mend.Fix{At: "get|set", Before: lineStart, After: ` \{`, With: "X"},
	mend.Fix{At: "suspend", After: ` \(\(`},
	mend.Fix{At: `"""""`, Before: `[^"(\s]`, After: `[^"]`, With: "__"}, // a raw string that ends in two quotes
	mend.Fix{At: "@all:", With: "@get"},
	mend.Fix{At: "suspend", After: ` ?\{`, With: "X"},
	mend.Fix{At: "; private set|; internal set|; protected set", After: ` *[}\n]`},
	mend.Fix{At: "\n", Before: `\n[^/\n]*[\w)]`, After: `[ \t]*(?:\|\||&&) `, With: " "},
)

var joinConstructors = mend.Using(
	mend.Fix{At: "\n", Before: `\bclass \w+(?:<.*>)?\r?(?:\s+@` + annotation + `\r?)*`, After: `\s*(?:@` + annotation + `\s+)*` + visible + `?(?:actual )?constructor\(`, With: " "},
)

// withJoinedConstructors moves a primary constructor up to its class's name, below which ktfmt writes it.
// The fix tries every line, so it is shown only the text from a class to a constructor soon after it.
func withJoinedConstructors(src []byte) []byte {
	const keyword, reach = "constructor(", 300
	for end, isCopy := 0, false; ; {
		i := bytes.Index(src[end:], []byte(keyword))
		if i < 0 {
			return src
		}
		end += i + len(keyword)
		start := max(0, end-reach)
		if class := bytes.LastIndex(src[start:end], []byte("class ")); class >= 0 {
			if !isCopy {
				src, isCopy = bytes.Clone(src), true
			}
			copy(src[start+class:end], joinConstructors(src[start+class:end]))
		}
	}
}

// withSingleDollars respells each string that has a prefix of dollar signs, as $$"${text} $${code}" does.
// In it, only as many signs as the prefix has start an expression.
func withSingleDollars(src []byte) []byte {
	if !bytes.Contains(src, []byte(`$$"`)) {
		return src
	}
	src = bytes.Clone(src)
	for i := 0; i < len(src); i++ {
		prefix := dollars(src[i:])
		if prefix > 1 && i > 0 && bytes.IndexByte([]byte(" \t\n(=,["), src[i-1]) >= 0 && bytes.HasPrefix(src[i+prefix:], []byte(`"`)) && !inString(src[:i]) {
			Blank(src[i : i+prefix])
			i += prefix + respellString(src[i+prefix:], prefix) - 1
		} else if prefix > 0 {
			i += prefix - 1
		}
	}
	return src
}

func dollars(text []byte) int { return len(text) - len(bytes.TrimLeft(text, "$")) }

// inString reports whether some text ends inside a string that opened on its last line.
func inString(text []byte) bool {
	const longestLine = 400
	text = text[max(0, len(text)-longestLine):]
	line := text[bytes.LastIndexByte(text, '\n')+1:]
	return (bytes.Count(line, []byte(`"`))-bytes.Count(line, []byte(`\"`)))%2 == 1
}

// respellString leaves one dollar sign of each run that starts an expression, and none of the others.
// It returns the length of the string, which starts the text.
func respellString(text []byte, prefix int) int {
	quote := []byte(`"`)
	if bytes.HasPrefix(text, []byte(`"""`)) {
		quote = []byte(`"""`)
	}
	for i, depth := len(quote), 0; i < len(text); i++ {
		switch c, run := text[i], dollars(text[i:]); {
		case depth > 0 && c == '{':
			depth++
		case depth > 0 && c == '}':
			depth--
		case depth > 0:
		case bytes.HasPrefix(text[i:], quote):
			return i + len(quote)
		case len(quote) == 1 && c == '\n':
			return i
		case len(quote) == 1 && c == '\\':
			i++
		case run > 0:
			copy(text[i:], bytes.Repeat([]byte("_"), run))
			if i += run - 1; run >= prefix {
				if text[i] = '$'; bytes.HasPrefix(text[i:], []byte("${")) {
					i, depth = i+1, 1
				}
			}
		}
	}
	return len(text)
}
