package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) gcCommand() *cli.Command {
	return &cli.Command{
		Name:        "gc",
		Usage:       "drop old snapshots and the facts that only they used",
		Description: "It keeps the newest snapshot and that of HEAD. Run it before saving the index in a CI cache.\n\nExample:\n  graph gc",
		Before:      refuseAt,
		Action: a.query(0, 0, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, _ []string) error {
			r, err := g.GC(ctx)
			if err != nil {
				return err
			}
			return a.answer(cmd, r, func(p *printer) {
				p.line("Dropped %s and the facts of %s: %s, now %s",
					count(r.Snapshots, "snapshot"), count(r.Facts, "file"), byteSize(r.BytesBefore), byteSize(r.BytesAfter))
			})
		}),
	}
}
