package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) indexCommand() *cli.Command {
	return &cli.Command{
		Name:        "index",
		Usage:       "bring the index up to date",
		Description: "Every query does this by itself, so it only does the work early.\n\nExample:\n  graph index --at origin/main",
		Flags:       []cli.Flag{&cli.BoolFlag{Name: "force", Usage: "discard the index, and parse every file again"}},
		Action: a.query(0, 0, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, _ []string) error {
			result, err := g.Index(ctx, graph.IndexOptions{At: cmd.String("at"), Force: cmd.Bool("force")})
			if err != nil {
				return err
			}
			return a.answer(cmd, result, func(p *printer) { printIndexed(p, result) })
		}),
	}
}

func printIndexed(p *printer, r *graph.IndexResult) {
	p.line("Indexed %s: %d parsed, %d reused, %d linked", p.bold(count(r.Files, "file")), r.Parsed, r.Reused, r.Linked)
	if r.Skipped+r.Fallback > 0 {
		p.line("%d skipped and %d read by a fallback; `graph status` says why", r.Skipped, r.Fallback)
	}
}
