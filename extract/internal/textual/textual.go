// Package textual finds definitions and imports by patterns, for files that no
// grammar parses. It knows nothing of syntax trees, paths or other files.
//
// Each line is matched once, with its comments and strings blanked, so the time
// is linear. A definition reaches as far as its brackets or its indentation do.
package textual

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/graph/extract/facts"
)

// Language is one that is read by patterns. Its lists are separated by spaces.
type Language struct {
	Name, Files, Interpreters string

	lexis
	// modifiers may stand, in any number, before a definition.
	modifiers string
	module    string // the pattern of the clause that names the file's package
	defs      []def
	imports   []dependency
	// joins are the words that continue a definition at its own indentation.
	joins string
	// terminator, if set, ends a definition: until then it goes on however it is indented.
	terminator string
	// typeEnd, if set, is the line that ends a type whose members are not indented.
	typeEnd string
	// clauses makes one definition of consecutive ones that have the same name.
	clauses bool
	// sheet means that the text has CSS rules.
	sheet bool
	// visibility gives that of a definition, from its name and what stands before it.
	visibility func(before, name string) facts.Visibility
}

// A def is the pattern of a definition, matched at the start of a line. In a
// pattern, NAME is an identifier, a space is some white space and ~ is any.
// The group "name" is the definition's, and "owner" is the type that it extends.
type def struct {
	kind    facts.Kind
	pattern string
	flags   facts.DefFlags
	// within is how the last line outside all brackets must start.
	within string
}

// A dependency is the pattern of an import, matched anywhere in a line. The
// group "name" is its specifier, "alias" what it binds, and "members" what it takes.
// PATH is a specifier in quotes.
type dependency struct {
	pattern string
	flags   facts.ImportFlags
	within  string
	// byName means that the module is looked up as any other name is.
	byName bool
	// shape completes the import as the language's grammar would have.
	shape func(*facts.Import)
}

// compiled is a language with its patterns, parallel to its tables.
type compiled struct {
	*Language
	moduleClause     *regexp.Regexp
	defines, depends []*regexp.Regexp
}

var notation = strings.NewReplacer(
	"NAME", `(?P<name>[\pL_$][\pL\pN_$]*)`, "PATH", `["'](?P<name>[^"']+)["']`, " ", `\s+`, `\~`, "~", "~", `\s*`,
)

func compile(l *Language) *compiled {
	c, start := &compiled{Language: l}, "^"
	if l.modifiers != "" {
		start = `^(?:(?:` + strings.Join(strings.Fields(l.modifiers), "|") + `) )*`
	}
	if l.module != "" {
		c.moduleClause = regexp.MustCompile(notation.Replace("^" + l.module))
	}
	for _, d := range l.defs {
		c.defines = append(c.defines, regexp.MustCompile(notation.Replace(start+"(?:"+d.pattern+")")))
	}
	for _, d := range l.imports {
		c.depends = append(c.depends, regexp.MustCompile(notation.Replace(d.pattern)))
	}
	return c
}

var byName = sync.OnceValue(func() map[string]func() *compiled {
	all := map[string]func() *compiled{}
	for _, l := range slices.Concat(Languages, understudies) {
		all[l.Name] = sync.OnceValue(func() *compiled { return compile(&l) })
	}
	return all
})

// Extract returns what patterns find in a file. Of a language that has none, that is its identifiers.
func Extract(language string, text []byte) *facts.File {
	lang := &compiled{Language: &Language{}}
	if get := byName()[language]; get != nil {
		lang = get()
	}
	s := newScanner(lang, language, text)
	s.scan()
	if lang.sheet {
		s.selectors()
	}
	s.finish()
	return s.file
}
