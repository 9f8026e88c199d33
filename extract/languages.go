package extract

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/lang/c"
	"example.com/graph/extract/internal/lang/csharp"
	"example.com/graph/extract/internal/lang/dart"
	"example.com/graph/extract/internal/lang/elixir"
	"example.com/graph/extract/internal/lang/golang"
	"example.com/graph/extract/internal/lang/java"
	"example.com/graph/extract/internal/lang/javascript"
	"example.com/graph/extract/internal/lang/kotlin"
	"example.com/graph/extract/internal/lang/php"
	"example.com/graph/extract/internal/lang/python"
	"example.com/graph/extract/internal/lang/ruby"
	"example.com/graph/extract/internal/lang/rust"
	"example.com/graph/extract/internal/lang/swift"
	"example.com/graph/extract/internal/lang/zig"
	"example.com/graph/extract/internal/manifest"
	"example.com/graph/extract/internal/textual"
)

// A language is one that has a grammar. Its files are known by their ending, by
// their whole name, or by the interpreter on their first line; each is a list
// separated by spaces.
type language struct {
	*engine.Language
	files, interpreters string
}

var registry = append([]language{
	{&c.C, ".c", ""},
	{&c.CPP, ".cc .cpp .cxx .c++", ""},
	{&java.Java, ".java", ""},
	{&rust.Rust, ".rs", ""},
	{&csharp.CSharp, ".cs", ""},
	{&dart.Dart, ".dart", "dart"},
	{&elixir.Elixir, ".ex .exs", "elixir"},
	{&kotlin.Kotlin, ".kt .kts", "kotlin"},
	{&php.PHP, ".php .phtml", "php"},
	{&ruby.Ruby, ".rb .rake .gemspec .ru Rakefile Gemfile", "ruby"},
	{&swift.Swift, ".swift", "swift"},
	{&zig.Zig, ".zig", ""},
	{&golang.Go, ".go", ""},
	{&javascript.JavaScript, ".js .jsx .mjs .cjs", "node nodejs bun"},
	{&javascript.TypeScript, ".ts .mts .cts", "deno ts-node tsx"},
	{&javascript.TSX, ".tsx", ""},
	{&python.Python, ".py .pyi .pyw", "python pypy uv"},
}, frontend...)

// script is the provisional language of a file with no ending.
const script = "script"

// The provisional languages of headers: one that may be C or C++, and one that is C++.
const cHeader, cppHeader = "c-header", "cpp-header"

// grammarFor returns how to parse text in a language, or nil if it has no grammar.
func grammarFor(language string, text []byte) *engine.Language {
	switch {
	case language == cppHeader || language == cHeader && c.IsCPP(text):
		return &c.CPPHeader
	case language == cHeader:
		return &c.CHeader
	}
	return known().byName[language]
}

type index struct {
	byName                map[string]*engine.Language
	byFile, byInterpreter map[string]string
}

var known = sync.OnceValue(func() index {
	x := index{map[string]*engine.Language{}, map[string]string{}, map[string]string{}}
	add := func(name, files, interpreters string) {
		for file := range strings.FieldsSeq(files) {
			x.byFile[file] = name
		}
		for interpreter := range strings.FieldsSeq(interpreters) {
			x.byInterpreter[interpreter] = name
		}
	}
	for _, l := range textual.Languages {
		add(l.Name, l.Files, l.Interpreters)
	}
	for _, l := range registry {
		x.byName[l.Name] = l.Language
		add(l.Name, l.files, l.interpreters)
	}
	add(cHeader, ".h", "")
	add(cppHeader, ".hh .hpp .hxx .h++ .ipp .inl .tpp", "")
	for _, m := range manifest.Formats {
		add(m.Name, m.Files, "")
	}
	return x
})

// Detect returns the language to extract a file as, by its name alone, or ""
// if the file is neither source nor a manifest. For a file that is a component,
// a colon and the component's name follow, since its facts depend on that too.
func Detect(name string) string {
	base := path.Base(name)
	if language, ok := known().byFile[base]; ok && base[0] != '.' {
		return language
	}
	ending := path.Ext(base)
	if ending == "" {
		return script
	}
	language := known().byFile[strings.ToLower(ending)]
	if language == "vue" || language == "svelte" {
		return language + ":" + strings.TrimSuffix(base, ending)
	}
	return language
}

// Provisional reports whether a file that Detect gave this language may well
// turn out not to be source, so that failing to read it loses nothing.
func Provisional(language string) bool { return language == script || language == manifest.AnyJSON }

// Languages returns the sorted names of the source languages.
func Languages() []string {
	var names []string
	for _, l := range registry {
		names = append(names, l.Name)
	}
	for _, l := range textual.Languages {
		names = append(names, l.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// byShebang returns the language of the interpreter that a script's first line names.
func byShebang(text []byte) string {
	line, _, _ := bytes.Cut(text[:min(len(text), 256)], []byte("\n"))
	command, ok := strings.CutPrefix(string(line), "#!")
	if !ok {
		return ""
	}
	for word := range strings.FieldsSeq(command) {
		if word = path.Base(word); word != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return known().byInterpreter[strings.TrimRight(word, "0123456789.")]
		}
	}
	return ""
}
