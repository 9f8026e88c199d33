package patch

import (
	"bytes"
	"fmt"

	"github.com/rogpeppe/go-internal/diff"

	"example.com/graph/graph/internal/report"
)

// hunks compares two texts by line, with three lines of context. The rows have no tokens.
// The library's anchored diff takes O(n log n) time on any input.
func hunks(old, now []byte) (list [][]report.Row) {
	oldLine, newLine := 0, 0
	for line := range bytes.Lines(diff.Diff("", terminated(old), "", terminated(now))) {
		var row report.Row
		switch {
		case line[0] == '@':
			next, oldCount, newCount := oldLine, 0, 0
			_, _ = fmt.Sscanf(string(line), "@@ -%d,%d +%d,%d @@", &oldLine, &oldCount, &newLine, &newCount) // it wrote them so
			if list == nil || oldLine != next {
				list = append(list, nil)
			}
			continue
		case list == nil: // the header
			continue
		}
		if line[0] != '+' {
			row.OldLine, oldLine = oldLine, oldLine+1
		}
		if line[0] != '-' {
			row.NewLine, newLine = newLine, newLine+1
		}
		list[len(list)-1] = append(list[len(list)-1], row)
	}
	return list
}

func terminated(text []byte) []byte {
	if len(text) == 0 || text[len(text)-1] == '\n' {
		return text
	}
	return append(text[:len(text):len(text)], '\n')
}

// LineMap returns a function that takes a line of one text to the same line of
// another. For a line that the other lacks it gives the nearest before it, and false.
func LineMap(from, to []byte) func(line int) (int, bool) {
	list := hunks(from, to)
	return func(line int) (int, bool) {
		lastFrom, lastTo := 0, 0
		for _, hunk := range list {
			for _, row := range hunk {
				switch {
				case row.OldLine > line:
					return lastTo + line - lastFrom, true
				case row.OldLine == line && row.NewLine == 0:
					return max(lastTo, 1), false
				case row.OldLine == line:
					return row.NewLine, true
				case row.OldLine != 0 && row.NewLine != 0:
					lastFrom, lastTo = row.OldLine, row.NewLine
				case row.OldLine != 0:
					lastFrom = row.OldLine
				default:
					lastTo = row.NewLine
				}
			}
		}
		return lastTo + line - lastFrom, true
	}
}
