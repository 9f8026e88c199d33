package manifest

import (
	"strings"

	"example.com/graph/extract/internal/lazy"
)

// The code that a manifest names: "entry" has files that must be there, "script file" those that a
// command mentions, and "entry LANGUAGE" definitions, as module:name.

var (
	scriptFile  = lazy.Regexp(`^[\w./-]+\.(?:[cm]?[jt]sx?|sh|py|rb)$`)
	pythonEntry = lazy.Regexp(`(?m)=\s*["']?([A-Za-z_][\w.]*:[A-Za-z_][\w.]*)\s*(?:["'\[]|$)`)
)

func npmEntries(root node, s *settings) {
	s.add("entry", root.get("main").strings()...)
	s.add("entry", root.get("bin").strings()...)
	for _, file := range root.get("bin").members() {
		s.add("entry", file.strings()...)
	}
	for _, command := range root.get("scripts").members() {
		for word := range strings.FieldsSeq(strings.Join(command.strings(), " ")) {
			if scriptFile().MatchString(word) {
				s.add("script file", word)
			}
		}
	}
}

// pythonEntries finds "name = module:function", as each of Python's manifests writes an entry point.
func pythonEntries(text []byte, s *settings) { s.add("entry python", matches(pythonEntry(), text)...) }
