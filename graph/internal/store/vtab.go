package store

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"
)

// Table is a read-only SQL table whose rows come from Go.
type Table struct {
	Name    string
	Columns []string // each a name and a type
	All     iter.Seq[Row]
	// Indexes are in order of preference. Each may yield too many rows, never too few.
	Indexes []Index
}

// Index finds the rows that have a value in a text column.
type Index struct {
	Column string
	Rows   int64 // about how many it yields
	Find   func(value string) iter.Seq[Row]
}

// Row gives a column's value by its position: nil, a string, an int or a float64.
// Past the last column it gives an int64 that is the row's own, however it was found.
type Row func(column int) any

type virtualTable struct {
	Table
	fault func() error
}

func (t *virtualTable) register(db *sqlite3.Conn) error {
	//nolint:staticcheck // the generic method that replaces it needs a later Go
	return sqlite3.CreateModule(db, t.Name, nil, func(db *sqlite3.Conn, _, _, _ string, _ ...string) (*virtualTable, error) {
		return t, db.DeclareVTab("CREATE TABLE x(" + strings.Join(t.Columns, ", ") + ")")
	})
}

// BestIndex numbers a plan by its index, from 1. Plan 0 is a scan.
func (t *virtualTable) BestIndex(info *sqlite3.IndexInfo) error {
	const scanRows = 1e6
	info.IdxStr, info.EstimatedCost, info.EstimatedRows = "scan", scanRows, scanRows
	for n, index := range t.Indexes {
		column := slices.Index(t.Columns, index.Column+" TEXT")
		for i, c := range info.Constraint {
			if c.Usable && c.Column == column && c.Op == sqlite3.INDEX_CONSTRAINT_EQ && info.Collation(i) == "BINARY" {
				info.ConstraintUsage[i].ArgvIndex = 1
				info.IdxNum, info.IdxStr = n+1, "by "+index.Column
				info.EstimatedCost, info.EstimatedRows = float64(10+index.Rows), index.Rows
				return nil
			}
		}
	}
	return nil
}

func (t *virtualTable) Open() (sqlite3.VTabCursor, error) {
	return &cursor{table: t, stop: func() {}}, nil
}

type cursor struct {
	table *virtualTable
	next  func() (Row, bool)
	stop  func()
	row   Row // nil at the end
}

func (c *cursor) Filter(plan int, _ string, args ...sqlite3.Value) error {
	rows := c.table.All
	if plan > 0 {
		rows = c.table.Indexes[plan-1].Find(args[0].Text())
	}
	c.stop()
	c.next, c.stop = iter.Pull(rows)
	return c.Next()
}

func (c *cursor) Next() error {
	c.row, _ = c.next()
	return c.table.fault()
}

func (c *cursor) EOF() bool { return c.row == nil }

func (c *cursor) Close() error {
	c.stop()
	return nil
}

func (c *cursor) RowID() (int64, error) { return c.row(len(c.table.Columns)).(int64), nil }

func (c *cursor) Column(result sqlite3.Context, column int) error {
	switch v := c.row(column).(type) {
	case nil:
		result.ResultNull()
	case string:
		result.ResultText(v)
	case int:
		result.ResultInt(v)
	case float64:
		result.ResultFloat(v)
	default:
		return fmt.Errorf("a column of %s holds a %T", c.table.Name, v)
	}
	return nil
}
