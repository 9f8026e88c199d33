// Package patch lays out a change's lines, coloured and with each identifier
// inspected. It knows nothing of rules or of HTML.
package patch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/inspect"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
)

// The bounds of a patch.
const (
	maxFiles    = 300
	maxRows     = 12000
	maxFileRows = 2000
	maxTokens   = 400     // that are shown of a row
	maxLine     = 2000    // and their bytes
	maxPlaces   = 150_000 // that the inspections list
)

// Build returns the patch of some files of a comparison. Those named in first come before the others.
func Build(ctx context.Context, c *compare.Comparison, files []*compare.File, first map[string]bool) (*report.Patch, error) {
	rank := func(f *compare.File) int {
		return slices.Index([]bool{first[f.Path()], f.Old.File != nil || f.New.File != nil, true}, true)
	}
	files = slices.SortedStableFunc(slices.Values(files), func(a, b *compare.File) int { return rank(a) - rank(b) })
	p, rows := &report.Patch{}, 0
	for i, f := range files {
		if i == maxFiles || rows >= maxRows {
			p.Omitted = len(files) - i
			break
		}
		fp, err := layOut(c, f)
		if err != nil {
			return nil, err
		}
		for _, hunk := range fp.Hunks {
			rows += len(hunk)
		}
		p.Files = append(p.Files, fp)
	}
	base, head := inspect.New(c.Base), inspect.New(c.Head)
	beyond := inspect.Unavailable("", "the page has reached its size limit; `graph symbol` answers for any name")
	for _, context := range []bool{false, true} { // changed rows have the first claim on the limit
		for i, fp := range p.Files {
			for _, row := range slices.Concat(fp.Hunks...) {
				if err := ctx.Err(); err != nil {
					return nil, err
				} else if context != (row.OldLine != 0 && row.NewLine != 0) {
					continue
				}
				inspector, path, at := head, files[i].New.Path, facts.Pos{Line: uint32(row.NewLine)}
				if row.NewLine == 0 {
					inspector, path, at.Line = base, files[i].Old.Path, uint32(row.OldLine)
				}
				for j := range row.Tokens {
					t := &row.Tokens[j]
					if t.Class == identifier && base.Places()+head.Places() > maxPlaces {
						t.Inspection = beyond
					} else if t.Class == identifier {
						t.Inspection = inspector.At(path, at, t.Text)
					}
					at.Column += uint32(len(t.Text))
				}
			}
		}
	}
	return p, nil
}

func layOut(c *compare.Comparison, f *compare.File) (report.FilePatch, error) {
	fp := report.FilePatch{File: f.Describe()}
	old, oldErr := text(c.Base, f.Old)
	now, newErr := text(c.Head, f.New)
	if err := errors.Join(oldErr, newErr); errors.Is(err, gitpin.ErrChanged) {
		return fp, err
	} else if err != nil {
		fp.Note = "Not shown: the file is binary, too large or not a regular file."
		return fp, nil
	}
	if fp.Hunks = hunks(old, now); len(fp.Hunks) == 0 {
		fp.Note = "No line differs."
		return fp, nil
	}
	oldLines, newLines := tokens(f.Old, old), tokens(f.New, now)
	room := maxFileRows
	for i, hunk := range fp.Hunks {
		if len(hunk) > room {
			fp.Hunks, fp.Note = append(fp.Hunks[:i], hunk[:room]), fmt.Sprintf("Cut after %d lines.", maxFileRows)
			break
		}
		room -= len(hunk)
	}
	for _, hunk := range fp.Hunks {
		for i, row := range hunk {
			if row.NewLine != 0 {
				hunk[i].Tokens = shortened(newLines[row.NewLine-1])
			} else {
				hunk[i].Tokens = shortened(oldLines[row.OldLine-1])
			}
		}
	}
	return fp, nil
}

func text(s *snapshot.Snapshot, side compare.Side) ([]byte, error) {
	if side.Entry == nil {
		return nil, nil
	}
	return s.Source(side.Path)
}

func tokens(side compare.Side, text []byte) [][]report.Token {
	if side.File != nil {
		return tokenize(side.Entry.Language, string(text))
	}
	var lines [][]report.Token
	for line := range strings.SplitSeq(string(text), "\n") {
		lines = append(lines, []report.Token{{Text: line}})
	}
	return lines
}

// shortened cuts a very long line, such as one of minified code.
func shortened(line []report.Token) []report.Token {
	size := 0
	for i, t := range line {
		if i == maxTokens || size+len(t.Text) > maxLine {
			return append(line[:i:i], report.Token{Text: strings.ToValidUTF8(t.Text[:min(len(t.Text), maxLine-size)], "") + " … (line cut)"})
		}
		size += len(t.Text)
	}
	return line
}
