package render

import (
	"bufio"
	"fmt"
	"strings"

	"example.com/graph/graph"
)

// The runner also obeys "##[command]" anywhere in a line.
var (
	dataEscaper     = strings.NewReplacer("%", "%25", "##[", "## [")
	propertyEscaper = strings.NewReplacer("%", "%25", "##[", "## [", ":", "%3A", ",", "%2C")
)

// Annotations writes a review as GitHub Actions workflow commands. The writer keeps any error.
func Annotations(w *bufio.Writer, r *graph.Review) {
	annotate := func(level, path string, line int, title, message string) {
		place := ""
		if path != "" {
			place = fmt.Sprintf("file=%s,line=%d,", propertyEscaper.Replace(visible(path)), line)
		}
		_, _ = fmt.Fprintf(w, "::%s %stitle=%s::%s\n", level, place, propertyEscaper.Replace(title), dataEscaper.Replace(visible(message)))
	}
	// GitHub shows only the first few of each level, so the totals go first.
	summary := Verdict(r) + ". " + Extent(r) + "."
	for _, c := range r.Cut {
		summary += " Cut " + c.List + ": " + c.Reason + "."
	}
	annotate("notice", "", 0, "graph review", summary)
	for _, f := range r.Findings {
		annotate(strings.Replace(f.Severity, "note", "notice", 1), f.Path, f.Line, f.Rule, f.Message)
	}
	for _, n := range r.NotAssessed {
		annotate("notice", n.Path, 1, "not assessed", n.Reason)
	}
}
