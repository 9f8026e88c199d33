package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) diagnosticsCommand() *cli.Command {
	const example = "Example:\n  graph diagnostics status --json"
	return &cli.Command{
		Name:        "diagnostics",
		Usage:       "check that graph works on this machine",
		Description: example,
		Commands: []*cli.Command{{
			Name:        "status",
			Usage:       "try every grammar, SQLite, full-text search and the cache",
			Description: "It needs no repository, and exits 1 if a check fails.\n\n" + example,
			Before:      refuseAt,
			Action: func(ctx context.Context, cmd *cli.Command) error {
				if _, err := args(cmd, 0, 0); err != nil {
					return err
				}
				d, err := graph.Diagnose(ctx, a.dir, a.options(cmd))
				if err != nil {
					return err
				}
				return a.answerDiagnostics(cmd, d)
			},
		}},
	}
}

func (a *app) answerDiagnostics(cmd *cli.Command, d *graph.Diagnostics) error {
	err := a.answer(cmd, d, func(p *printer) {
		row := func(name string, ok bool, detail, fault string) {
			switch {
			case !ok:
				p.line("%-6s %s: %s", p.red("FAILED"), name, fault)
			case detail != "":
				p.line("%-6s %s: %s", p.green("ok"), name, detail)
			default:
				p.line("%-6s %s", p.green("ok"), name)
			}
		}
		p.line("Engine: %s", d.Engine)
		for _, g := range d.Grammars {
			row("grammar "+g.Language, g.OK, "", g.Error)
		}
		for _, c := range d.Checks {
			row(c.Name, c.OK, c.Detail, c.Error)
		}
	})
	if err == nil && !d.OK {
		return errFailed
	}
	return err
}
