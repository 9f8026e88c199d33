package store

import (
	"cmp"
	"context"
	"math"
	"sync"

	"github.com/ncruces/go-sqlite3"
	"golang.org/x/sync/errgroup"

	"example.com/graph/graph/internal/fulltext"
)

// A note's id is its segment's, then its file's first row.
const termTables = `
CREATE TABLE term_segments(id INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE term_chunks(segment INTEGER, last TEXT, data BLOB, UNIQUE (segment, last));
CREATE TABLE term_notes(id INTEGER PRIMARY KEY, data BLOB)`

// Terms returns SymbolTerms or FileTerms, which is good until the Text is closed.
func (t *Text) Terms() (*fulltext.Index, error) {
	segments, err := termSegments(t.conn)
	return fulltext.NewIndex(termStorage{t.conn}, segments), err
}

func termSegments(c *conn) (segments []*fulltext.Segment, err error) {
	err = c.query(`SELECT id, data FROM term_segments ORDER BY id`, func(s *sqlite3.Stmt) {
		segments = append(segments, fulltext.DecodeSegment(s.ColumnInt64(0), s.ColumnRawBlob(1)))
	})
	return segments, err
}

type termStorage struct{ *conn }

func (t termStorage) Chunks(segment int64, from string, each func(data []byte) bool) error {
	for more := true; more; {
		more = false
		err := t.query(`SELECT last, data FROM term_chunks WHERE segment = ? AND last >= ? ORDER BY last LIMIT 1`, func(s *sqlite3.Stmt) {
			from, more = s.ColumnText(0)+"\x01", each(s.ColumnRawBlob(1)) // no term has a zero byte
		}, segment, from)
		if err != nil {
			return err
		}
	}
	return nil
}

func (t termStorage) Note(segment int64, first uint32) (note []byte, err error) {
	err = t.query(`SELECT data FROM term_notes WHERE id = ?`, func(s *sqlite3.Stmt) { note = s.ColumnBlob(0, nil) }, segment<<32|int64(first))
	return note, err
}

// mirrorTerms brings the segments up to date.
func mirrorTerms(ctx context.Context, c *conn, from TextSource) error {
	segments, err := termSegments(c)
	if err != nil {
		return err
	}
	update := fulltext.Plan(segments, from.Files)
	for _, s := range update.Shrunk {
		err = cmp.Or(err, c.exec(`UPDATE term_segments SET data = ? WHERE id = ?`, s.Encode(), s.ID))
	}
	for _, s := range update.Dropped {
		err = cmp.Or(err, c.exec(`DELETE FROM term_segments WHERE id = ?`, s.ID), c.exec(`DELETE FROM term_chunks WHERE segment = ?`, s.ID),
			c.exec(`DELETE FROM term_notes WHERE id BETWEEN ? AND ?`, s.ID<<32, s.ID<<32|math.MaxUint32))
	}
	if err != nil {
		return err
	}
	// Every lookup reads every segment, and each worker holds one in memory.
	const filesPerWorker, maxWorkers = 64, 8
	w := &termWriter{conn: c, from: from, todo: update.Missing}
	group, ctx := errgroup.WithContext(ctx)
	for range min(from.Jobs, maxWorkers, (len(w.todo)+filesPerWorker-1)/filesPerWorker) {
		group.Go(func() (err error) {
			for more := true; more && err == nil; {
				more, err = w.writeSegment(ctx)
			}
			return err
		})
	}
	return group.Wait()
}

// termWriter shares some files out among the workers that make segments.
type termWriter struct {
	conn *conn
	from TextSource
	todo []fulltext.File

	taking sync.Mutex
	taken  int
	// saving keeps a commit from falling within another worker's segment.
	saving sync.Mutex
	failed error // after which nothing is written, as a part of a segment may be there
}

func (w *termWriter) take() (f fulltext.File, ok bool) {
	w.taking.Lock()
	defer w.taking.Unlock()
	if w.taken == len(w.todo) {
		return f, false
	}
	w.taken++
	w.from.Progress(w.taken, len(w.todo))
	return w.todo[w.taken-1], true
}

// writeSegment fills a segment and stores it. It reports whether files may be left.
func (w *termWriter) writeSegment(ctx context.Context) (more bool, err error) {
	b := fulltext.NewBuilder()
	fill := w.from.NewFiller(b)
	var notes []note
	for !b.Full() {
		f, ok := w.take()
		if !ok {
			break
		}
		data, err := fill(f.Path)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return false, err
		}
		if f = b.EndFile(f.Path, f.Sum); len(data) > 0 {
			notes = append(notes, note{f.First, data})
		}
	}
	if len(b.Segment().Files) == 0 {
		return false, nil
	}
	return b.Full(), w.save(b.Segment(), b.Chunks(), notes)
}

type note struct {
	first uint32
	data  []byte
}

func (w *termWriter) save(s *fulltext.Segment, chunks []fulltext.Chunk, notes []note) error {
	w.saving.Lock()
	defer w.saving.Unlock()
	if w.failed != nil {
		return w.failed
	}
	id, err := w.conn.insert(`INSERT INTO term_segments(data) VALUES (?)`, s.Encode())
	for i := 0; i < len(chunks) && err == nil; i++ {
		err = w.conn.exec(`INSERT INTO term_chunks VALUES (?, ?, ?)`, id, chunks[i].Last, chunks[i].Data)
	}
	for i := 0; i < len(notes) && err == nil; i++ {
		err = w.conn.exec(`INSERT INTO term_notes VALUES (?, ?)`, int64(id)<<32|int64(notes[i].first), notes[i].data)
	}
	if err == nil {
		err = w.conn.script(`COMMIT; BEGIN IMMEDIATE`)
	}
	w.failed = err
	return err
}
