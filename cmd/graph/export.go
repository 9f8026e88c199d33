package main

import (
	"cmp"
	"context"
	"iter"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) exportCommand() *cli.Command {
	return &cli.Command{
		Name:        "export",
		Usage:       "print the graph for other tools",
		Description: "Example:\n  graph export calls --at HEAD > calls.jsonl",
		Commands: []*cli.Command{
			rowsCommand(a, "symbols", "every definition", (*graph.Graph).Symbols),
			rowsCommand(a, "imports", "every import, once for each target", (*graph.Graph).Imports),
			rowsCommand(a, "calls", "every call site, resolved or not", (*graph.Graph).Calls),
		},
	}
}

// rowsCommand makes an export in JSON Lines.
func rowsCommand[T any](a *app, name, what string, rows func(*graph.Graph, context.Context, string) iter.Seq2[T, error]) *cli.Command {
	return &cli.Command{
		Name:        name,
		Usage:       what + ", as sorted JSON Lines",
		Description: "Example:\n  graph export " + name + " > " + name + ".jsonl",
		Action: a.query(0, 0, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, _ []string) error {
			p := a.printer()
			for row, err := range rows(g, ctx, cmd.String("at")) {
				if err == nil {
					err = p.json(row, "")
				}
				if err != nil {
					return cmp.Or(err, p.flush())
				}
			}
			return p.flush()
		}),
	}
}
