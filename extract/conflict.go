package extract

import (
	"bytes"

	"example.com/graph/extract/facts"
)

// withoutConflicts blanks git's conflict markers and all but our side of each
// conflict, keeping every line in place. It returns the problem, if there was one.
func withoutConflicts(text []byte) ([]byte, *facts.Problem) {
	const start, base, middle, end = "<<<<<<< ", "||||||| ", "=======\n", ">>>>>>> "
	if !bytes.Contains(text, []byte("\n"+end)) {
		return text, nil
	}
	var problem *facts.Problem
	out, inside, theirs := make([]byte, 0, len(text)), false, false
	number, opened := uint32(0), uint32(0)
	for line := range bytes.Lines(text) {
		number++
		marker := true
		switch {
		case bytes.HasPrefix(line, []byte(start)):
			inside, opened = true, number
		case inside && (bytes.HasPrefix(line, []byte(base)) || string(line) == middle):
			theirs = true
		case theirs && bytes.HasPrefix(line, []byte(end)):
			if inside, theirs = false, false; problem == nil {
				problem = &facts.Problem{Kind: facts.Degraded, Line: opened, Message: "unresolved merge conflict: only our side was read"}
			}
			problem.EndLine = number
		default:
			marker = false
		}
		if marker || theirs {
			line = line[len(bytes.TrimSuffix(line, []byte("\n"))):]
		}
		out = append(out, line...)
	}
	if problem == nil || inside {
		return text, nil
	}
	return out, problem
}
