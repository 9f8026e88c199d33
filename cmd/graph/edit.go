package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v3"

	"example.com/graph/cmd/graph/internal/render"
	"example.com/graph/graph"
)

func (a *app) editCommand() *cli.Command {
	return &cli.Command{
		Name:      "edit",
		Usage:     "replace one symbol's source, and report what that breaks",
		ArgsUsage: "TARGET",
		Description: "It replaces what `graph source TARGET` prints with its standard input. It exits 1, and writes\n" +
			"nothing, if the file has changed meanwhile or would no longer parse.\n\n" +
			"Example:\n  graph edit Cart.Total --from total.go --dry-run",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "from", Usage: "read the new source from `FILE`", TakesFile: true, Validator: notEmpty},
			&cli.BoolFlag{Name: "dry-run", Usage: "check and report, but write nothing"},
			&cli.StringFlag{Name: "expect", Usage: "refuse unless the file still has the content_hash `HASH`, which source --json gives", Validator: notEmpty},
		},
		Before: refuseAt,
		Action: a.ask(1, 1, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, targets []string) error {
			text, err := a.replacement(cmd)
			if err != nil {
				return fmt.Errorf("reading the new source: %w", err)
			}
			r, err := g.Edit(ctx, targets[0], string(text), graph.EditOptions{DryRun: cmd.Bool("dry-run"), Expect: cmd.String("expect")})
			if errors.Is(err, graph.ErrRefused) {
				return failure(err.Error())
			}
			return show(a, cmd, printEdit)(r, err)
		}),
	}
}

func (a *app) replacement(cmd *cli.Command) ([]byte, error) {
	switch from := cmd.String("from"); {
	case filepath.IsAbs(from):
		return os.ReadFile(from)
	case from != "" && from != "-":
		return os.ReadFile(filepath.Join(a.dir, from))
	case isTerminal(a.stdin):
		a.stderr.notice("type the new source, and end it with Ctrl+D")
	}
	return io.ReadAll(a.stdin)
}

func printEdit(p *printer, r *graph.EditResult) {
	verb := cmp.Or(when(!r.Changed, "Unchanged:"), when(r.Written, "Replaced"), "Would replace")
	p.line("%s %s %s  %s:%d", verb, r.Target.Kind, p.bold(r.Target.Name), r.Target.Path, r.Target.Line)
	for _, s := range r.Symbols {
		printSymbol(p, s, "")
	}
	if r.Changed {
		printHeading(p, "Broken references", len(r.Broken))
	}
	for _, group := range render.Groups(r.Broken) {
		p.line("  %s: %s", group[0].Severity, group[0].Message)
		for _, f := range group {
			p.line("    %s:%d", f.Path, f.Line)
		}
	}
	printCuts(p, r.Cut)
}
