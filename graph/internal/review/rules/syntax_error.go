package rules

import (
	"bytes"
	"cmp"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/review/breakage"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

var syntaxError = Rule{
	Rule: report.Rule{
		ID: "syntax-error", Severity: report.Error,
		Summary: "A conflict marker, or a syntax error that the change brings in",
		Help:    "Resolve the conflict, or mend the syntax. If the code is valid, the grammar is at fault: please report it.",
	},
	Breaks: true, Run: findSyntaxErrors,
}

func findSyntaxErrors(c *Change, out *Output) {
	for _, changed := range c.ScopedFiles {
		now := c.Head.File(changed.New.Path)
		if now == nil || len(now.Problems) == 0 {
			continue
		}
		old := cmp.Or(c.Base.File(changed.Old.Path), &facts.File{})
		f := report.Finding{Path: changed.New.Path}
		// Whether the file is test data does not depend on where in it the fault is.
		doubt := resolve.Unsure(f.Path, &facts.File{Language: now.Language, Constraint: now.Constraint}, facts.Pos{})
		for _, kind := range [...]facts.ProblemKind{facts.Conflict, facts.Invalid, facts.Syntax} {
			p := firstProblem(now, kind)
			if p == nil {
				continue
			} else if firstProblem(old, kind) != nil {
				break
			}
			f.Line, f.Message = max(int(p.Line), 1), p.Message
			if edited := firstDifference(c.texts(changed)); kind == facts.Syntax && edited > f.Line && edited <= int(p.EndLine) {
				f.Line = edited // the parser may give up on all that is around it
			} else if kind == facts.Conflict {
				f.Message = "this is an unresolved merge conflict"
			}
			if file := changed.New.File; kind == facts.Syntax && file != nil && breakage.IsForeign(file) {
				doubt = cmp.Or(doubt, "this file is generated, vendored or test data")
			}
			if kind != facts.Syntax || losesBracket(c, changed) {
				out.ReportUnless(doubt, f)
			} else if doubt == "" && !mayBeOurGrammar(c, changed) {
				out.ReportUnless("it may be valid syntax that our grammar lacks", f)
			}
			break
		}
	}
}

func firstProblem(f *facts.File, kind facts.ProblemKind) *facts.Problem {
	if i := slices.IndexFunc(f.Problems, func(p facts.Problem) bool { return p.Kind == kind }); i >= 0 {
		return &f.Problems[i]
	}
	return nil
}

// losesBracket reports whether a file's brackets paired up at the base and no longer do. New syntax
// that a grammar lacks leaves them paired; an #if may open one on each side.
func losesBracket(c *Change, f *compare.File) bool {
	old, now := c.texts(f)
	paired := func(text []byte) bool {
		count := func(bracket string) int { return bytes.Count(text, []byte(bracket)) }
		return count("(") == count(")") && count("[") == count("]") && count("{") == count("}")
	}
	return f.Old.File != nil && f.New.File != nil && !f.New.File.Traits().IncludesText && !bytes.Contains(now, []byte("#if")) && paired(old) && !paired(now)
}

// mayBeOurGrammar reports whether the base has so many files that do not parse that one more is no news.
// Such a file is still listed as not assessed.
func mayBeOurGrammar(c *Change, f *compare.File) bool {
	const share = 50
	counts := c.Base.Counts()
	return f.New.File == nil || counts[snapshot.CountFlawed]*share > counts[snapshot.CountFiles]
}
