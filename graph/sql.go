package graph

import (
	"context"
	"iter"

	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/views"
)

// Row is one row of the answer to an SQL query.
type Row struct {
	// Columns is shared by all rows.
	Columns []string
	// Values holds nil, int64, float64, string and []byte.
	Values []any
}

// SQL runs one read-only query over the tables nodes, edges, files,
// unresolved_refs and nodes_fts, which docs/sql.md describes. The query cannot
// write, attach or load anything, and stops when ctx is done. An error ends the sequence.
func (g *Graph) SQL(ctx context.Context, at, query string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		given, stopped := 0, false
		v, err := g.ws.Pin(ctx, at)
		if err != nil {
			yield(Row{}, err)
			return
		}
		err = g.ws.Read(ctx, func(s []*snapshot.Snapshot) (err error) {
			// If the index has been rebuilt on the way, the first rows have been given already.
			n := 0
			q := store.Select{SQL: query, Tables: views.Tables(ctx, s[0], v.Commit.Time), Fault: s[0].Err}
			q.Yield = func(columns []string, values []any) bool {
				if n++; n > given && !stopped {
					given, stopped = n, !yield(Row{columns, values}, nil)
				}
				return !stopped
			}
			if store.NeedsText(query) {
				if q.Text, err = g.ws.Text(ctx, store.SymbolTable, s[0], store.TextSource{Rows: views.TextRows(s[0])}); err != nil {
					return err
				}
				defer func() { _ = q.Text.Close() }() // it has only been read since it was opened
			}
			return q.Run(ctx)
		}, v)
		if err != nil && !stopped {
			yield(Row{}, err)
		}
	}
}
