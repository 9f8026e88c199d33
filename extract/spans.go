package extract

import (
	"bytes"
	"context"

	"example.com/graph/extract/facts"
	"example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/lazy"
)

// Span is a run of bytes that the syntax tree gives one class.
type Span struct {
	Start, End int
	Class      string // comment, string, number, keyword or identifier
}

var classNames = [...]string{
	engine.CommentClass: "comment", engine.StringClass: "string", engine.NumberClass: "number",
	engine.KeywordClass: "keyword", engine.NameClass: "identifier",
}

var anyWord = lazy.Regexp(`[\pL_][\pL\pN_]*`)

// Spans parses a text from DecodeText as Extract would, and returns its comments, strings,
// numbers, keywords and identifiers in order. With no syntax tree, each word is an identifier.
func (e *Extractor) Spans(ctx context.Context, language string, text []byte) (spans []Span) {
	f, classes := e.read(ctx, language, text), make([]engine.Class, len(text))
	name := func(start, end int) {
		for i := start; i < end; i++ {
			classes[i] = engine.NameClass
		}
	}
	if !e.walker.Paint(f, classes) {
		for _, word := range anyWord().FindAllIndex(text, -1) {
			name(word[0], word[1])
		}
	}
	eachName(f, text, name)
	for start, end := 0, 0; start < len(text); start = end {
		for end < len(text) && classes[end] == classes[start] {
			end++
		}
		if classes[start] != engine.PlainClass {
			spans = append(spans, Span{start, end, classNames[classes[start]]})
		}
	}
	return spans
}

// eachName visits the definitions and references that are written at their place. Some are
// no identifier to the grammar, such as a class in an attribute or a name in a macro.
func eachName(f *facts.File, text []byte, visit func(start, end int)) {
	starts := []int{0}
	for line := range bytes.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	at := func(pos facts.Pos, name string) {
		if pos.Line == 0 || int(pos.Line) >= len(starts) {
			return
		} else if start := starts[pos.Line-1] + int(pos.Column); start <= len(text) && bytes.HasPrefix(text[start:], []byte(name)) {
			visit(start, start+len(name))
		}
	}
	for i := range f.Defs {
		if d := &f.Defs[i]; !d.Is(facts.Hidden) && d.Kind != facts.Element {
			at(d.Pos, d.Name)
		}
	}
	for _, ref := range f.Refs {
		if ref.Kind != facts.RefText {
			at(ref.Pos, f.Names[ref.Name])
		}
	}
}
