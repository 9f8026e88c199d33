package store

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ncruces/go-sqlite3"
	"github.com/zeebo/xxh3"

	"example.com/graph/graph/internal/fulltext"
)

const (
	symbolTables = `CREATE TABLE text_files(slot INTEGER PRIMARY KEY, sum INTEGER)`

	// A symbol's row has as its id its file's slot, then its TextRow.Index in this many bits.
	indexBits = 24
)

// TextRow is one symbol. Words has the words of its name, split for searching.
type TextRow struct {
	Index                                          int
	ID, Name, QualifiedName, Doc, Signature, Words string
}

// A slotted file has a range of row ids.
type slotted struct {
	fulltext.File
	slot int64
}

// assignSlots numbers files by their paths alone, so that the order of rows does
// not depend on history. It returns them in that order, which FTS5 inserts fastest.
func assignSlots(files []fulltext.File) (list []slotted) {
	for _, f := range files {
		hash := xxh3.HashString(f.Path)
		f.Sum ^= hash
		list = append(list, slotted{f, int64(hash >> 36)})
	}
	slices.SortFunc(list, func(a, b slotted) int { return cmp.Or(cmp.Compare(a.slot, b.slot), cmp.Compare(a.Path, b.Path)) })
	for i := 1; i < len(list); i++ {
		list[i].slot = max(list[i].slot, list[i-1].slot+1)
	}
	return list
}

// mirrorSymbols brings nodes_fts up to date.
func mirrorSymbols(ctx context.Context, c *conn, from TextSource) error {
	err := c.script(`CREATE VIRTUAL TABLE IF NOT EXISTS nodes_fts USING fts5(id UNINDEXED, name, qualified_name, docstring, signature, words)`)
	if err != nil {
		return err
	}
	missing, err := removeStaleSymbols(ctx, c, assignSlots(from.Files))
	unsaved := 0
	for i := 0; i < len(missing) && err == nil; i++ {
		from.Progress(i+1, len(missing))
		var size int
		size, err = addSymbols(c, missing[i], from)
		if unsaved += size; err == nil && unsaved > batchSize {
			unsaved, err = 0, c.script(`COMMIT; BEGIN IMMEDIATE`)
		}
		err = cmp.Or(err, ctx.Err())
	}
	return err
}

// removeStaleSymbols deletes the rows of the files that are not wanted, and returns the wanted ones that have none.
func removeStaleSymbols(ctx context.Context, c *conn, wanted []slotted) (missing []slotted, err error) {
	stale := map[int64]uint64{}
	if err := c.query(`SELECT slot, sum FROM text_files`, func(s *sqlite3.Stmt) { stale[s.ColumnInt64(0)] = uint64(s.ColumnInt64(1)) }); err != nil {
		return nil, err
	}
	for _, f := range wanted {
		if sum, ok := stale[f.slot]; ok && sum == f.Sum {
			delete(stale, f.slot)
		} else {
			missing = append(missing, f)
		}
	}
	for _, slot := range slices.Sorted(maps.Keys(stale)) {
		err := cmp.Or(ctx.Err(), c.exec(`DELETE FROM text_files WHERE slot = ?`, slot),
			c.exec(`DELETE FROM nodes_fts WHERE rowid BETWEEN ? AND ?`, slot<<indexBits, (slot+1)<<indexBits-1))
		if err != nil {
			return nil, err
		}
	}
	return missing, nil
}

func addSymbols(c *conn, f slotted, from TextSource) (size int, err error) {
	rows, err := from.Rows(f.Path)
	if err != nil {
		return 0, err
	}
	for r := range rows {
		if r.Index >= 1<<indexBits {
			break // more symbols than the largest file allowed can hold
		}
		size += 100 + 2*(len(r.Doc)+len(r.Signature)+3*len(r.Name))
		if err := c.exec(`INSERT INTO nodes_fts(rowid, id, name, qualified_name, docstring, signature, words) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			f.slot<<indexBits|int64(r.Index), r.ID, r.Name, r.QualifiedName, r.Doc, r.Signature, r.Words); err != nil {
			return 0, err
		}
	}
	return size, c.exec(`INSERT INTO text_files VALUES (?, ?)`, f.slot, int64(f.Sum))
}
