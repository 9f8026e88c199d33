package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"example.com/graph/cmd/graph/internal/render"
	"example.com/graph/graph"
)

func (a *app) reviewCommand() *cli.Command {
	return &cli.Command{
		Name:      "review",
		Usage:     "say what a change touches and what it breaks",
		ArgsUsage: "[REV] [-- PATH...]",
		Description: describeRules() + "Examples:\n" +
			"  graph review                                    the last commit\n" +
			"  graph review --worktree                         uncommitted work\n" +
			"  graph review --base origin/main --fail-on error a branch, as its pull request shows it",
		Flags: append(rangeFlags(),
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print `FORMAT`: " + strings.Join(reviewFormats, ", "), Validator: among(reviewFormats)},
			&cli.StringFlag{Name: "output", Usage: "write to `FILE`", DefaultText: "stdout", TakesFile: true, Validator: notEmpty},
			&cli.StringFlag{Name: "fail-on", Usage: "exit 1 on a finding of `SEVERITY` or worse: " + strings.Join(severities, ", "), Validator: among(severities)},
			&cli.BoolFlag{Name: "fail-on-unassessed", Usage: "exit 1 if a changed source file was skipped, degraded or in a language that graph does not read"},
			&cli.StringFlag{Name: "lines-at", Usage: "give findings the lines that they have in `REV`, such as HEAD^2 of a merge", Validator: notEmpty},
			&cli.StringFlag{Name: "editor", Value: "vscode", Usage: "link the html page to `EDITOR`: " + strings.Join(render.Editors(), ", "), Validator: among(render.Editors())},
		),
		Action: a.query(0, anyNumber, a.review),
	}
}

// rangeFlags are the ways to name a change.
func rangeFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "base", Usage: "compare with the merge base of `REV` and the head", DefaultText: "the head's first parent", Validator: notEmpty},
		&cli.StringFlag{Name: "head", Usage: "review `REV`", DefaultText: "HEAD", Validator: notEmpty},
		&cli.BoolFlag{Name: "no-merge-base", Usage: "compare with --base itself"},
		&cli.BoolFlag{Name: "worktree", Usage: "review uncommitted work, by default against HEAD"},
		&cli.BoolFlag{Name: "staged", Usage: "review what is staged, by default against HEAD"},
	}
}

func describeRules() string {
	text := "Rules:\n"
	for _, rule := range graph.Rules() {
		text += fmt.Sprintf("  %-23s %-8s %s\n", rule.ID, rule.Severity, rule.Summary)
	}
	return text + "\n"
}

const anyNumber = 1 << 30

var (
	reviewFormats = []string{"text", "json", "markdown", "sarif", "github", "gitlab", "html"}
	severities    = []string{"error", "warning", "note"}
)

func among(choices []string) func(string) error {
	return func(s string) error {
		if !slices.Contains(choices, s) {
			return errors.New("it must be one of " + strings.Join(choices, ", "))
		}
		return nil
	}
}

// splitPaths parts the revisions from the paths after "--", which the flag parser has dropped.
func (a *app) splitPaths(cmd *cli.Command, g *graph.Graph, list []string, most int) (revisions, paths []string, err error) {
	count := 0
	if i := slices.Index(a.argv, "--"); i >= 0 {
		count = min(len(a.argv)-i-1, len(list))
	}
	revisions = list[:len(list)-count]
	if len(revisions) > most {
		return nil, nil, misuse(cmd, "unexpected argument %q; paths go after --", revisions[most])
	} else if slices.Contains(list, "") {
		return nil, nil, misuse(cmd, "an argument is empty")
	}
	for _, typed := range list[len(revisions):] {
		paths = append(paths, a.path(g, typed))
	}
	return revisions, paths, nil
}

func (a *app) reviewRange(cmd *cli.Command, g *graph.Graph, list []string) (r graph.Range, err error) {
	heads, paths, err := a.splitPaths(cmd, g, list, 1)
	if err != nil {
		return r, err
	}
	r = graph.Range{Base: cmd.String("base"), NoMergeBase: cmd.Bool("no-merge-base"), Worktree: cmd.Bool("worktree"), Staged: cmd.Bool("staged"), Paths: paths}
	heads = slices.DeleteFunc(slices.Concat(heads, []string{cmd.String("head"), cmd.String("at")}), func(s string) bool { return s == "" })
	switch {
	case len(heads) > 1 || len(heads) == 1 && (r.Worktree || r.Staged) || r.Worktree && r.Staged:
		return r, misuse(cmd, "name the head once: as REV, --head, --at, --worktree or --staged")
	case r.NoMergeBase && r.Base == "":
		return r, misuse(cmd, "--no-merge-base needs --base")
	case len(heads) == 1 && strings.Contains(heads[0], ".."):
		return r, misuse(cmd, "give the range %s as --base and --head", heads[0])
	case len(heads) == 1:
		r.Head = heads[0]
	}
	return r, nil
}

func (a *app) review(ctx context.Context, cmd *cli.Command, g *graph.Graph, list []string) error {
	format := cmd.String("format")
	if cmd.Bool("json") && cmd.IsSet("format") && format != "json" {
		return misuse(cmd, "--json contradicts --format %s", format)
	} else if cmd.Bool("json") {
		format = "json"
	}
	r, err := a.reviewRange(cmd, g, list)
	if err != nil {
		return err
	}
	if format == "html" && cmd.IsSet("lines-at") {
		return misuse(cmd, "the html page shows the head's own lines, so it does not take --lines-at")
	}
	review, err := g.Review(ctx, graph.ReviewOptions{Range: r, Patch: format == "html", LinesAt: cmd.String("lines-at")})
	if err != nil {
		return err
	}
	if err := a.write(cmd, func(p *printer) error { return a.formatReview(p, review, format, cmd.String("editor")) }); err != nil {
		return err
	}
	return gate(review, cmd.String("fail-on"), cmd.Bool("fail-on-unassessed"))
}

func (a *app) formatReview(p *printer, review *graph.Review, format, editor string) (err error) {
	switch format {
	case "text":
		printReview(p, review)
	case "json":
		err = p.json(review, "  ")
	case "sarif":
		err = p.json(render.SARIF(review, readBuildInfo().Version), "  ")
	case "markdown":
		render.Markdown(p.out, review)
	case "github":
		render.Annotations(p.out, review)
	case "gitlab":
		a.stderr.notice(render.Synopsis(review)) // the format has no place for it
		err = p.json(render.CodeQuality(review), "  ")
	case "html":
		err = render.HTML(p.out, review, editor)
	}
	return err
}

func gate(r *graph.Review, severity string, unassessed bool) error {
	failing, counts := 0, []int{r.Summary.Errors, r.Summary.Warnings, r.Summary.Notes}
	for _, n := range counts[:slices.Index(severities, severity)+1] {
		failing += n
	}
	switch {
	case failing > 0:
		return failure(fmt.Sprintf("failed on %s (--fail-on %s)", count(failing, "finding"), severity))
	case unassessed && r.Summary.NotAssessed > 0:
		return failure(fmt.Sprintf("failed on %s not assessed (--fail-on-unassessed)", count(r.Summary.NotAssessed, "file")))
	}
	return nil
}
