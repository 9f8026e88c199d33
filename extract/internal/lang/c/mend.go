package c

import (
	"bytes"
	"regexp"

	"example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/lazy"
	"example.com/graph/extract/internal/mend"
)

// respell is for a file that did not parse, in which a word in capitals is that much more likely a macro.
func respell(src []byte) []byte {
	if src = fixes(src); !bytes.Contains(src, []byte("::")) && !bytes.Contains(src, []byte("template")) {
		return src // the places are C++'s, and slow to look for
	}
	for _, place := range macroPlaces {
		for _, m := range place().FindAllSubmatchIndex(src, -1) {
			engine.Blank(src[m[2]:m[3]])
		}
	}
	return src
}

const (
	macroName      = `[A-Z][A-Z0-9]*_[A-Z0-9_]+`
	specifierWords = `(?:(?:const|static|inline|extern|explicit|constexpr|virtual)\s+)*`
)

// macroPlaces match, in their first group, a macro that the grammar has no place for.
var macroPlaces = []func() *regexp.Regexp{
	// API const std::string& name(
	lazy.Regexp(`(?m)^[ \t]*` + specifierWords + `(` + macroName + `)\s+` + specifierWords + `\w+(?:::\w+)+(?:<.*>)?[\s&*]+\w`),
	// API ~Name(), EXPORT template <typename T>, if CONSTEXPR (a)
	lazy.Regexp(`(?m)(?:^[ \t]*|> )(` + macroName + `)\s+(?:~|(?:template|constexpr|inline|operator \w|(?:void|auto|bool) operator))`),
	lazy.Regexp(`\bif (` + macroName + `) \(`),
	// INLINE Name(int a) : b(a) {
	lazy.Regexp(`(` + macroName + `)\s+` + specifierWords + `\w+\([^;{}]*\)\s*(?:noexcept\s*)?:\s*\w+(?:<.*>)?[({]`),
	// template <typename T, ENABLE_IF(condition)>
	lazy.Regexp(`\btemplate ?<[^;{}()]*(,\s*` + macroName + `\([^;{}]*?\))>\s`),
}

var fixes = mend.Using(
	// CUDA.
	mend.Fix{At: "<<<", After: `([^;]*?>>>)\s*\(`},
	mend.Fix{At: "__global__|__device__|__host__|__shared__|__constant__|__managed__|__forceinline__|__stdcall|__cdecl"},
	// C23 and C++23.
	mend.Fix{At: "typeof|typeof_unqual", After: `(\([\w*.> -]+\))[\s*]+\w`, With: "X"},
	mend.Fix{At: "auto", Before: `[;{]\s*`, After: ` \w+ =`, With: "X"},
	mend.Fix{At: "unsigned|signed|long", Before: `\benum \w+ ?: `, After: ` (?:char|short|int|long)\b`},
	mend.Fix{At: "consteval", Before: `\bif !?`, With: "(1)      "},
	mend.Fix{At: "static", Before: `[\])] `, After: `\s*(?:\{|->|noexcept)`},
	// A pointer to a member, as a variable.
	mend.Fix{At: "::*", Before: `\(\w+`, After: `\w+\)\(`, With: "___"},
	// A macro that stands for a type, or annotates an array.
	mend.Fix{At: "g_autoptr|g_auto|g_autolist", After: `(\(\w+\)) `, With: "X"},
	mend.Fix{At: "] ", Before: `\w \w+\[[\w:]*`, After: `([A-Z_]+\([\w.>-]*\));`, With: "]"},
	mend.Fix{At: "__declspec", After: `(\(align\(\w+\)\))`},
	// The macros of test frameworks, which take types and statements.
	mend.Fix{At: "MOCK_METHOD", Before: `[;{}:\n][ \t]*`, After: `(\([^;]*;)`},
	mend.Fix{At: "throw", Before: `[A-Z]\(\s*`, After: ` `},
	mend.Fix{At: "typename", Before: `\busing `},
	mend.Fix{At: "->*", After: `\(`, With: " + "},
	// A format that ends in a macro, as "%" PRIu64 does, before a line's end.
	mend.Fix{At: "PRI", Before: `" `, After: `([diouxX]\w+)`},
	// A macro that stands for whole statements or definitions, and so has no semicolon.
	mend.Fix{At: ")\n", Before: `(?:[;{}]\s*\n|\);)[ \t]*[A-Z][A-Z0-9_]*\([\w, ]*`, After: `\s*(?:[A-Z][A-Z0-9_]*\(|[#}]|$)`, With: ");"},
	mend.Fix{At: "enum|class|default|new|delete|template", Before: `\bTEST\w*\(\w+, `, After: `\)`, With: "X"},
	// Structured exceptions.
	mend.Fix{At: "__try|__finally", After: `\s*\{`},
	mend.Fix{At: "__except", After: `\s*\(`, With: "if      "},
)
