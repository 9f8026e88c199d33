package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) initCommand() *cli.Command {
	return &cli.Command{
		Name:        "init",
		Usage:       "mark a project, write a commented .graph.toml, and index it",
		Description: "A git repository needs no init. An existing .graph.toml is kept.\n\nExample:\n  graph -C ~/src/app init",
		Before:      refuseAt,
		Action: func(ctx context.Context, cmd *cli.Command) error {
			if _, err := args(cmd, 0, 0); err != nil {
				return err
			}
			path, created, err := graph.Init(a.dir)
			if err != nil {
				return err
			}
			return a.withGraph(cmd, func(g *graph.Graph) error {
				result, err := g.Index(ctx, graph.IndexOptions{})
				if err != nil {
					return err
				}
				answer := struct {
					Config  string `json:"config"`
					Created bool   `json:"created"`
					*graph.IndexResult
				}{path, created, result}
				return a.answer(cmd, answer, func(p *printer) {
					if created {
						p.line("Wrote %s", path)
					} else {
						p.line("Kept %s", path)
					}
					printIndexed(p, result)
				})
			})
		},
	}
}
