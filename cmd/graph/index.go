package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) indexCommand() *cli.Command {
	return &cli.Command{
		Name:        "index",
		Usage:       "bring the index up to date",
		Description: "Every query does this by itself, so it only does the work early.\n\nExample:\n  graph index --at origin/main",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "force", Usage: "discard the index, and parse every file again"},
			&cli.BoolFlag{Name: "watch", Usage: "go on, and index the working tree after each change"},
		},
		Action: a.query(0, 0, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, _ []string) error {
			if cmd.Bool("watch") {
				return a.watch(ctx, cmd, g)
			}
			result, err := g.Index(ctx, graph.IndexOptions{At: cmd.String("at"), Force: cmd.Bool("force")})
			if err != nil {
				return err
			}
			return a.answer(cmd, result, func(p *printer) { printIndexed(p, result) })
		}),
	}
}

// watch prints a line for each new state of the working tree.
func (a *app) watch(ctx context.Context, cmd *cli.Command, g *graph.Graph) error {
	if cmd.String("at") != "" || cmd.Bool("force") {
		return misuse(cmd, "--watch does not go with --at or --force")
	} else if g.Root() == "" {
		return errors.New("a bare repository has no working tree to watch")
	}
	p := a.printer()
	for result, err := range g.Watch(ctx) {
		switch {
		case err != nil:
			a.stderr.notice(err.Error())
		case cmd.Bool("json"):
			_ = p.json(result, "") // flush reports it
		default:
			printIndexed(p, result)
		}
		if err := p.flush(); err != nil {
			return err
		}
	}
	return cmp.Or(ctx.Err(), errors.New("stopped watching"))
}

func printIndexed(p *printer, r *graph.IndexResult) {
	p.line("Indexed %s: %d parsed, %d reused, %d linked", p.bold(count(r.Files, "file")), r.Parsed, r.Reused, r.Linked)
	if r.Skipped+r.Fallback > 0 {
		p.line("%d skipped and %d read by a fallback; `graph status` says why", r.Skipped, r.Fallback)
	}
}
