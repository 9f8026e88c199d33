package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) healthCommand() *cli.Command {
	return &cli.Command{
		Name:        "health",
		Usage:       "list complex functions, import cycles, hubs and unreferenced symbols",
		ArgsUsage:   "[FOLDER]",
		Description: "Test code is left out.\n\nExample:\n  graph health src/server --limit 5",
		Flags:       []cli.Flag{numberFlag("limit", 20, "list at most `N` of each")},
		Action: a.ask(0, 1, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, folders []string) error {
			o := graph.HealthOptions{At: cmd.String("at"), Folder: append(folders, "")[0], Limit: cmd.Int("limit")}
			return show(a, cmd, printHealth)(g.Health(ctx, o))
		}),
	}
}

func printHealth(p *printer, h *graph.Health) {
	p.line("%s and %s, without tests", count(h.Files, "file"), count(h.Functions, "function"))
	list := func(title, name string, listed int, item func(int)) {
		printHeading(p, title, h.Totals[name])
		for i := range listed {
			item(i)
		}
		printRest(p, h.Totals[name]-listed, "")
	}
	list(fmt.Sprintf("Functions with over %d branches", h.MaxComplexity), "complex", len(h.Complex), func(i int) {
		p.line("  %4d  %s  %s:%d", h.Complex[i].Branches, h.Complex[i].Name, h.Complex[i].Path, h.Complex[i].Line)
	})
	list("Import cycles", "cycles", len(h.Cycles), func(i int) {
		c := h.Cycles[i]
		p.line("  %s%s", strings.Join(c.Chain, " → "), aside(p, when(len(c.Modules) >= len(c.Chain), fmt.Sprintf("in a tangle of %d", len(c.Modules)))))
	})
	list("Hubs, by the files that use them", "hubs", len(h.Hubs), func(i int) { p.line("  %4d  %s", h.Hubs[i].Dependents, h.Hubs[i].Path) })
	list("Symbols with no reference", "unreferenced", len(h.Unreferenced), func(i int) {
		l := h.Unreferenced[i]
		p.line("  %s %s  %s:%d", l.Kind, l.Name, l.Path, l.Line)
	})
	printSpared(p, h.Spared)
	if len(h.NotAssessed) > 0 {
		list("Not assessed", "not_assessed", len(h.NotAssessed), func(i int) { p.line("  %s: %s", h.NotAssessed[i].Path, p.dim(h.NotAssessed[i].Reason)) })
	}
}

func printSpared(p *printer, spared []graph.Spared) {
	total := 0
	for _, s := range spared {
		total += s.Symbols
	}
	if total > 0 {
		printHeading(p, "Symbols left off that list for a doubt", total)
	}
	for _, s := range spared {
		p.line("  %4d  %s", s.Symbols, s.Reason)
	}
}
