package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) outlineCommand() *cli.Command {
	return &cli.Command{
		Name:        "outline",
		Usage:       "list a file's symbols, imports, dependencies and dependents",
		ArgsUsage:   "PATH",
		Description: "Example:\n  graph outline ledger/cart.go",
		Action: a.ask(1, 1, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, paths []string) error {
			return show(a, cmd, printOutline)(g.Outline(ctx, cmd.String("at"), paths[0]))
		}),
	}
}

func printOutline(p *printer, o *graph.Outline) {
	p.line("%s  %s%s, %s", p.bold(o.Path), o.Language, when(o.Test, " test"), count(o.Lines, "line"))
	if o.Incomplete != "" {
		p.line("%s: %s", p.yellow("may be incomplete"), o.Incomplete)
	}
	printHeading(p, "Symbols", len(o.Symbols))
	var around []graph.Symbol
	for _, s := range o.Symbols {
		for n := len(around); n > 0 && (s.Line > around[n-1].EndLine || !strings.HasPrefix(s.QualifiedName, around[n-1].QualifiedName+".")); n-- {
			around = around[:n-1]
		}
		span := fmt.Sprint(s.StartLine) + when(s.EndLine > s.StartLine, fmt.Sprint("-", s.EndLine))
		p.line("  %-10s %s%s", p.dim(span), strings.Repeat("  ", len(around)), brief(declaration(s), 160))
		around = append(around, s)
	}
	printHeading(p, "Imports", len(o.Imports))
	for _, imp := range o.Imports {
		p.line("  %-10s %s  %s", p.dim(fmt.Sprint(imp.Line)), imp.Specifier,
			p.dim(cmp.Or(imp.TargetPath, imp.Status+when(imp.Status != "external" && imp.Reason != "", ": "+imp.Reason))))
	}
	printPaths(p, "Dependencies", o.Dependencies)
	printPaths(p, "Dependents", o.Dependents)
}

// declaration is a symbol's signature or, if that would not show what it is, its kind and name.
func declaration(s graph.Symbol) string {
	if s.Signature == s.Name || !strings.Contains(s.Signature, s.Name) {
		return s.Kind + " " + s.Name
	}
	return s.Signature
}

func printPaths(p *printer, title string, paths []string) {
	const shown = 40
	printHeading(p, title, len(paths))
	for _, path := range paths[:min(len(paths), shown)] {
		p.line("  %s", path)
	}
	printRest(p, len(paths)-shown, "")
}

func (a *app) sourceCommand() *cli.Command {
	return &cli.Command{
		Name:        "source",
		Usage:       "print the source of a symbol or a file",
		ArgsUsage:   "TARGET",
		Description: targetHelp + "Example:\n  graph source Cart.Total --at v1.2.0",
		Action: a.ask(1, 1, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, targets []string) error {
			return show(a, cmd, func(p *printer, s *graph.Source) {
				if isTerminal(a.stdout) {
					printText(p, s.Text)
				} else { // a pipe gets the exact text, as it may lead to `edit`
					_, _ = p.out.WriteString(strings.TrimSuffix(s.Text, "\n") + "\n")
				}
			})(g.Source(ctx, cmd.String("at"), targets[0]))
		}),
	}
}

func printText(p *printer, text string) {
	for line := range strings.Lines(text) {
		p.line("%s", strings.TrimSuffix(line, "\n"))
	}
}

func (a *app) relatedCommand() *cli.Command {
	return &cli.Command{
		Name:        "related",
		Usage:       "rank the files that lie near some files, in both directions",
		ArgsUsage:   "PATH...",
		Description: "Example:\n  graph related ledger/cart.go --hops 1",
		Flags:       []cli.Flag{numberFlag("hops", 2, "go at most `N` files away, from 1 to 3"), numberFlag("limit", 40, "list at most `N` files")},
		Action: a.ask(1, anyNumber, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, paths []string) error {
			o := graph.RelatedOptions{At: cmd.String("at"), Hops: cmd.Int("hops"), Limit: cmd.Int("limit")}
			return show(a, cmd, printRelated)(g.Related(ctx, paths, o))
		}),
	}
}

func printRelated(p *printer, r *graph.RelatedFiles) {
	for _, f := range r.Files {
		p.line("%.3f  %s%s", f.Score, f.Path, aside(p, f.Why))
	}
	if len(r.Files) == 0 {
		p.line("%s", p.dim("no resolved reference or import leads to or from another file"))
	}
	printCuts(p, r.Cut)
}
