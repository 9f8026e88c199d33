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
			a.scipCommand(),
			a.diagramCommand("dot", "Graphviz", "graph export dot | dot -Tsvg > graph.svg", printDot),
			a.diagramCommand("mermaid", "Mermaid", "graph export mermaid Cart.Total --depth 2", printMermaid),
		},
	}
}

func (a *app) scipCommand() *cli.Command {
	return &cli.Command{
		Name:      "scip",
		Usage:     "definitions and resolved references, as a SCIP index",
		ArgsUsage: "[TARGET]",
		Description: "A TARGET keeps only a folder's files, or a file with its dependencies and dependents.\n\n" +
			"Example:\n  graph export scip --at HEAD > index.scip",
		Action: a.ask(0, 1, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, targets []string) error {
			if cmd.Bool("json") {
				return misuse(cmd, "SCIP is a binary format, so it does not take --json")
			} else if isTerminal(a.stdout) {
				return misuse(cmd, "SCIP is a binary format; send it to a file")
			}
			p := a.printer()
			return cmp.Or(g.WriteSCIP(ctx, p.out, cmd.String("at"), append(targets, "")[0]), p.flush())
		}),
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
