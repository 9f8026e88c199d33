package store

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/graph/graph/internal/postings"
)

// batchSize is how many bytes are written between commits. It bounds the
// write-ahead log, and the parsing that an interruption wastes.
const batchSize = 8 << 20

// Writer adds records, and reads what it has added. Nothing refers to them until
// Publish, so a writer may die at any moment. It is safe for concurrent use.
type Writer struct {
	*Reader
	unsaved atomic.Int64
	pending [families]struct {
		sync.Mutex
		postings.Buffer
	}
}

// Write opens a Writer, and makes the database if there is none.
func (l *Lock) Write() (*Writer, error) {
	if l.Identity().info == nil {
		if err := l.create(databaseFile, schema+fmt.Sprintf(`INSERT INTO meta VALUES ('epoch', %d), ('dead', 0)`, rand.Int64())); err != nil {
			return nil, err
		}
	}
	r, err := l.begin(`BEGIN IMMEDIATE`)
	if err != nil {
		return nil, err
	}
	return &Writer{Reader: r}, nil
}

// wrote commits once a batch is full.
func (w *Writer) wrote(bytes int) error {
	if n := w.unsaved.Add(int64(bytes)); n < batchSize || !w.unsaved.CompareAndSwap(n, 0) {
		return nil
	}
	return w.Save()
}

// Save commits the records so far.
func (w *Writer) Save() error { return w.script(`COMMIT; BEGIN IMMEDIATE`) }

func (w *Writer) add(size int, sql string, args ...any) (uint32, error) {
	id, err := w.insert(sql, args...)
	if err == nil {
		err = w.wrote(size)
	}
	return id, err
}

// AddFacts stores facts under a key, or, if that is nil, where FindFacts will not find them.
func (w *Writer) AddFacts(key []byte, sourceSize int, data []byte) (uint32, error) {
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	record := b.pack(data, "facts")
	if key == nil {
		return w.add(len(record), `INSERT INTO facts(data) VALUES (?)`, record)
	}
	return w.add(len(record), `INSERT INTO facts(key, size, data) VALUES (?, ?, ?)`, key, sourceSize, record)
}

// AddDoc returns a new document number for a path.
func (w *Writer) AddDoc(path string) (uint32, error) {
	return w.add(len(path), `INSERT INTO docs(path) VALUES (?)`, seal([]byte(path), "paths"))
}

// AddLinks stores a document's links.
func (w *Writer) AddLinks(doc uint32, data []byte) error {
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	record := b.pack(data, "links")
	_, err := w.add(len(record), `INSERT INTO links VALUES (?, ?)`, doc, record)
	return err
}

// AddFolder stores sorted entries.
func (w *Writer) AddFolder(entries []Entry) (uint32, error) {
	record := seal(encodeFolder(entries), "folders")
	return w.add(len(record), `INSERT INTO folders(data) VALUES (?)`, record)
}

// Publish makes a snapshot visible, with all that was added for it.
func (w *Writer) Publish(h *Header) error {
	var flushes errgroup.Group // sorting is most of a flush, and needs no connection
	for family := range Family(families) {
		flushes.Go(func() error { return w.Flush(family) })
	}
	if err := flushes.Wait(); err != nil {
		return err
	}
	for family := range Family(families) {
		if err := w.mergeNewest(family); err != nil {
			return err
		}
	}
	data, err := json.Marshal(h)
	if err != nil {
		return err
	}
	if h.ID, err = w.insert(`INSERT OR REPLACE INTO snapshots(key, data) VALUES (?, ?)`, h.key(), seal(data, "snapshots")); err != nil {
		return err
	}
	return w.Save()
}
