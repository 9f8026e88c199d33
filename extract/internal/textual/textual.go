// Package textual finds definitions and imports by patterns, for files that no
// grammar parses. It knows nothing of syntax trees, paths or other files.
package textual

import (
	"bytes"

	"example.com/graph/extract/facts"
)

// Language is one that is read by patterns. Its lists are separated by spaces.
type Language struct {
	Name, Files, Interpreters string
}

// Languages are those that have patterns.
var Languages []Language

// Extract returns what patterns find in a file.
func Extract(language string, text []byte) *facts.File {
	return &facts.File{Language: language, Flags: facts.Textual, Lines: bytes.Count(text, []byte("\n"))}
}
