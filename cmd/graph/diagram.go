package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) diagramCommand(name, tool, example string, draw func(*printer, *graph.Diagram)) *cli.Command {
	return &cli.Command{
		Name:      name,
		Usage:     "a diagram for " + tool,
		ArgsUsage: "[TARGET]",
		Description: "It draws the files of the repository or of a folder, the files around a file, or the calls around a symbol.\n" +
			"Too many files are drawn as their folders.\n\nExample:\n  " + example,
		Flags: []cli.Flag{numberFlag("depth", 1, "go at most `N` edges from a file or symbol"), numberFlag("limit", 60, "draw at most `N` nodes")},
		Action: a.ask(0, 1, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, targets []string) error {
			o := graph.DiagramOptions{At: cmd.String("at"), Target: append(targets, "")[0], Depth: cmd.Int("depth"), Limit: cmd.Int("limit")}
			return show(a, cmd, draw)(g.Diagram(ctx, o))
		}),
	}
}

// numberNodes gives each node a name that needs no quoting.
func numberNodes(d *graph.Diagram) map[string]string {
	names := map[string]string{}
	for i, n := range d.Nodes {
		names[n.ID] = fmt.Sprint("n", i)
	}
	return names
}

// nodeLabel joins a node's name and, for a symbol, its place.
func nodeLabel(n graph.DiagramNode, quote func(string) string, lineBreak string) string {
	if n.Name == n.Path {
		return quote(escape(n.Name))
	}
	return quote(escape(n.Name)) + lineBreak + quote(escape(sites(n.Path, []int{n.Line})))
}

func isPlain(e graph.DiagramEdge) bool { return e.Kind == "calls" || e.Kind == "depends" }

func printDot(p *printer, d *graph.Diagram) {
	names, quote := numberNodes(d), strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
	p.line("digraph {\n  rankdir=LR\n  node [shape=box]")
	for _, n := range d.Nodes {
		p.line(`  %s [label="%s"%s]`, names[n.ID], nodeLabel(n, quote, `\n`), when(n.ID == d.Focus, ", penwidth=3"))
	}
	for _, e := range d.Edges {
		p.line("  %s -> %s%s", names[e.Source], names[e.Target], when(!isPlain(e), ` [style=dashed, label="`+e.Kind+`"]`))
	}
	for _, c := range d.Cut {
		p.line("  // cut %s: %s", c.List, c.Reason)
	}
	p.line("}")
}

// mermaidText writes as entities all that Mermaid could take for its own syntax, HTML or Markdown.
func mermaidText(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("./:_- ", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return strings.ReplaceAll(b.String(), "__", "#95;#95;")
}

func printMermaid(p *printer, d *graph.Diagram) {
	const maxEdges = 500 // Mermaid draws nothing if there are more
	names := numberNodes(d)
	p.line("flowchart LR")
	for _, n := range d.Nodes {
		p.line(`  %s["%s"]`, names[n.ID], nodeLabel(n, mermaidText, "<br>"))
	}
	edges := d.Edges
	if len(edges) > maxEdges {
		edges = slices.SortedStableFunc(slices.Values(edges), func(a, b graph.DiagramEdge) int { return b.Weight - a.Weight })[:maxEdges]
		p.line("  %%%% cut edges: the heaviest %d of %d are drawn", maxEdges, len(d.Edges))
	}
	for _, e := range edges {
		p.line("  %s %s %s", names[e.Source], cmp.Or(when(isPlain(e), "-->"), "-. "+e.Kind+" .->"), names[e.Target])
	}
	if d.Focus != "" {
		p.line("  style %s stroke-width:3px", names[d.Focus])
	}
	for _, c := range d.Cut {
		p.line("  %%%% cut %s: %s", c.List, mermaidText(c.Reason))
	}
}
