package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

func (a *app) sqlCommand() *cli.Command {
	return &cli.Command{
		Name:      "sql",
		Usage:     "run a read-only SQL query over the graph",
		ArgsUsage: "QUERY",
		Description: `It prints tab-separated rows under a header, or with --json an array of objects.

Tables:
  nodes(id, kind, name, qualified_name, file_path, language, start_line, end_line, signature, docstring, updated_at)
  edges(source, target, kind, line, confidence, resolved_by)
  files(path, language, content_hash, node_count, modified_at, indexed_at)
  unresolved_refs(from_node_id, name, kind, file_path, line, reason)
  nodes_fts(id, name, qualified_name, docstring, signature, words)

Example:
  graph sql "SELECT kind, count(*) FROM nodes GROUP BY kind"`,
		Action: a.query(1, 1, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, query []string) error {
			p, print, first := a.printer(), printTabbed, true
			if cmd.Bool("json") {
				print = printObject
			}
			for row, err := range g.SQL(ctx, cmd.String("at"), query[0]) {
				if err == nil {
					err = print(p, row, first)
				}
				if first = false; err != nil {
					return cmp.Or(err, p.flush())
				}
			}
			if cmd.Bool("json") && first {
				p.line("[]")
			} else if cmd.Bool("json") {
				p.line("]")
			}
			return p.flush()
		}),
	}
}

func printTabbed(p *printer, row graph.Row, first bool) error {
	join := func(cells []string) string {
		for i := range cells {
			cells[i] = strings.ReplaceAll(cells[i], "\t", `\t`)
		}
		return strings.Join(cells, "\t")
	}
	if first {
		p.line("%s", p.bold(join(slices.Clone(row.Columns))))
	}
	cells := make([]string, len(row.Values))
	for i, v := range row.Values {
		if blob, ok := v.([]byte); ok {
			cells[i] = fmt.Sprintf("x'%x'", blob)
		} else if v != nil {
			cells[i] = fmt.Sprint(v)
		}
	}
	p.line("%s", join(cells))
	_, err := p.out.Write(nil) // an endless query must notice that its reader has gone
	return writeError(err)
}

func printObject(p *printer, row graph.Row, first bool) error {
	opening := byte(',')
	if first {
		opening = '['
	}
	return cmp.Or(writeError(p.out.WriteByte(opening)), p.json(object(row), ""))
}

// object is a row as a JSON object in the order of its columns. A repeated name gets a number.
type object graph.Row

func (o object) MarshalJSON() ([]byte, error) {
	var buf bytes.Buffer
	encoder, seen, before := json.NewEncoder(&buf), map[string]int{}, "{"
	encoder.SetEscapeHTML(false)
	for i, name := range o.Columns {
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s:%d", name, seen[name])
		}
		value := o.Values[i]
		if f, ok := value.(float64); ok && math.IsInf(f, 0) {
			value = fmt.Sprint(f)
		}
		for _, part := range []any{name, value} {
			buf.WriteString(before)
			if err := encoder.Encode(part); err != nil {
				return nil, err
			}
			before = ":"
		}
		before = ","
	}
	return append(buf.Bytes(), '}'), nil
}
