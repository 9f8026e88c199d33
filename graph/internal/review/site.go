package review

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
)

// sourceLines returns a file's lines, or none if it cannot be read.
func sourceLines(s *snapshot.Snapshot, name string) []string {
	text, err := s.Source(name)
	if err != nil {
		return nil
	}
	return strings.Split(string(text), "\n")
}

// linesOf is sourceLines at the head, remembered.
func (r *reviewer) linesOf(name string) []string {
	if r.lines[name] == nil {
		r.lines[name] = sourceLines(r.Head, name)
	}
	return r.lines[name]
}

// unparsed returns the lines that a file's problems span.
func unparsed(f *facts.File, lines []string) (part []string) {
	for _, p := range f.Problems {
		if p.Line == 0 {
			return lines
		}
		part = append(part, lines[min(int(p.Line)-1, len(lines)):min(int(max(p.Line, p.EndLine)), len(lines))]...)
	}
	return part
}

// doubtSite asks whether the code at a place is built at all, was read rightly, and is meant to work.
func (r *reviewer) doubtSite(f *suspect, at facts.Pos) string {
	for folder := range strings.SplitSeq(path.Dir(f.Path), "/") {
		if slices.Contains([]string{"testdata", "fixtures", "__fixtures__"}, folder) {
			return "this file is test data"
		}
	}
	switch {
	case f.Facts.Constraint == "ignore":
		return "this file is left out of the build"
	case f.Facts.Flags&facts.Textual != 0:
		return "this file was read by patterns, not parsed"
	case slices.ContainsFunc(f.Facts.Problems, func(p facts.Problem) bool { return p.Line <= at.Line && at.Line <= p.EndLine }):
		return "this line did not parse"
	case !is(f.Facts.Language, compiled) && expectsFailure(r.linesOf(f.Path), int(at.Line)-1):
		return "the code here expects it to fail, or checks first"
	}
	return ""
}

// doubtCompiled asks whether a lazy compiler never looks at the code around a reference.
func (r *reviewer) doubtCompiled(use snapshot.Use) string {
	if !is(use.File.Facts.Language, lazy) {
		return ""
	}
	const maxSymbols = 50
	queue := []snapshot.Node{use.From()}
	for i := 0; i < len(queue); i++ {
		n := queue[i]
		if d := n.Def(); d == nil || n.IsTest() || d.Visibility == facts.Public && d.Kind.IsCallable() && len(r.Head.ImporterPaths(n.File.Path)) == 0 {
			return "" // it may be an entry point
		}
		for user := range r.Head.Uses(n.Name()) {
			if len(queue) == maxSymbols {
				return ""
			} else if from := user.From(); !slices.ContainsFunc(queue, func(q snapshot.Node) bool { return q.Target() == from.Target() }) {
				queue = append(queue, from)
			}
		}
	}
	return "nothing in the repository uses the code around it, so it may never be compiled"
}

var (
	silencesNextLine = regexp.MustCompile(`@ts-(expect-error|ignore)\b`)
	silencesOwnLine  = regexp.MustCompile(`#\s*(type|pyright): ?ignore\b`)
	guardsBlock      = regexp.MustCompile(`\b(raises|assertRaises\w*|assert_raises|suppress|hasattr|function_exists|method_exists|class_exists)\b[( ]|\b(respond_to|defined)\?`)
	catchesFault     = regexp.MustCompile(`^\s*(except|rescue)\b.*\b(AttributeError|NameError|TypeError|NoMethodError|ArgumentError)\b`)
)

// expectsFailure reports whether a line, counted from 0, is silenced, or lies directly in a
// block that guards it. Facts hold neither comments nor such blocks, so it goes by the text.
func expectsFailure(lines []string, at int) bool {
	if at >= len(lines) {
		return false
	} else if silencesOwnLine.MatchString(lines[at]) || guardsBlock.MatchString(lines[at]) || at > 0 && silencesNextLine.MatchString(lines[at-1]) {
		return true
	}
	const reach = 10
	if slices.ContainsFunc(lines[:min(at, reach)], func(line string) bool { return strings.Contains(line, "@ts-nocheck") }) {
		return true
	}
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	edge := func(step int) string { // the line that opens or ends the block
		for i := at + step; i >= max(0, at-reach) && i < min(len(lines), at+reach); i += step {
			if strings.TrimSpace(lines[i]) != "" && indent(lines[i]) < indent(lines[at]) {
				return lines[i]
			}
		}
		return ""
	}
	return guardsBlock.MatchString(edge(-1)) || catchesFault.MatchString(edge(1))
}
