package store

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"iter"

	"github.com/ncruces/go-sqlite3/ext/fts5"
	"github.com/zeebo/xxh3"

	"example.com/graph/graph/internal/fulltext"
)

// TextIndex is one of the full-text indexes. Each is a database of its own, made on
// first use, so that indexing and review never pay for it. It mirrors exactly one
// snapshot, so its statistics are that snapshot's, and moves to another by the files that differ.
type TextIndex struct {
	file, tables string
	// mirror may commit on the way, but leaves a transaction open.
	mirror func(ctx context.Context, c *conn, from TextSource) error
}

// The indexes: of symbols and of files by their terms, and the table that SQL queries search.
var (
	SymbolTerms = &TextIndex{"graph-symbols.db", termTables, mirrorTerms}
	FileTerms   = &TextIndex{"graph-terms.db", termTables, mirrorTerms}
	SymbolTable = &TextIndex{"graph-text.db", symbolTables, mirrorSymbols}
)

const stateTable = `CREATE TABLE text_state(snapshot INTEGER); INSERT INTO text_state VALUES (0);`

// Text reads the full-text index as it was when it was opened.
type Text struct{ *conn }

// Close ends the reading.
func (t *Text) Close() error { return t.close() }

func (h *Header) textState() int64 { return int64(xxh3.Hash(h.key()) | 1) }

func (s *Store) connectText(x *TextIndex) (*conn, error) {
	c, err := s.connect(x.file)
	if err != nil {
		return nil, err
	} else if x != SymbolTable {
		return c, nil
	} else if err := fts5.Register(c.db); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

// Text opens the full-text index if it mirrors that snapshot, and otherwise returns nil.
func (s *Store) Text(x *TextIndex, h *Header) (*Text, error) {
	if h.Transient {
		return nil, nil
	}
	c, err := s.connectText(x)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	t, state, err := beginText(c)
	if err != nil || state != h.textState() {
		return nil, cmp.Or(err, c.close())
	}
	return t, nil
}

func beginText(c *conn) (t *Text, state int64, err error) {
	if err = c.script(`BEGIN`); err == nil {
		state, err = c.number(`SELECT snapshot FROM text_state`)
	}
	return &Text{c}, state, err
}

// TextSource is the content of a snapshot, for a full-text index.
type TextSource struct {
	Header *Header
	Files  []fulltext.File
	// Rows is for SymbolTable, and NewFiller for the others, which run up to Jobs fillers at once.
	Rows      func(path string) (iter.Seq[TextRow], error)
	NewFiller func(*fulltext.Builder) fulltext.Filler
	Jobs      int
	// Progress is told of each file done, one call at a time.
	Progress func(done, total int)
}

// MirrorText makes the full-text index mirror a snapshot, and opens it.
func (l *Lock) MirrorText(ctx context.Context, x *TextIndex, from TextSource) (t *Text, err error) {
	c, err := l.connectText(x)
	if errors.Is(err, fs.ErrNotExist) {
		if err = l.create(x.file, stateTable+x.tables); err == nil {
			c, err = l.connectText(x)
		}
	}
	if err != nil {
		return nil, err
	}
	if err = mirror(ctx, c, x, from); err == nil {
		t, _, err = beginText(c)
	}
	if err != nil {
		return nil, cmp.Or(err, c.close())
	}
	return t, nil
}

func mirror(ctx context.Context, c *conn, x *TextIndex, from TextSource) error {
	// The state names no snapshot until the end, as batches are committed on the way.
	if err := c.script(`BEGIN IMMEDIATE; UPDATE text_state SET snapshot = 0`); err != nil {
		return err
	} else if err := x.mirror(ctx, c, from); err != nil {
		return err
	}
	if !from.Header.Transient {
		if err := c.exec(`UPDATE text_state SET snapshot = ?`, from.Header.textState()); err != nil {
			return err
		}
	}
	return c.script(`COMMIT`)
}
