package store

import (
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/ncruces/go-sqlite3"

	"example.com/graph/graph/internal/postings"
)

// Family is a set of postings with a key space of its own.
type Family int

// The families. Only Published keeps whole keys: the others keep the top 32
// bits, so they may name a document too many.
const (
	Published Family = iota // what a file offers to the resolver, by Entry.Doc
	Names                   // the identifiers that it mentions and defines, by Entry.Doc
	Lookups                 // what the resolver asked while linking it, by Entry.Links
	Edges                   // what its links point to, by Entry.Links
	families  = iota
)

func (f Family) lowBits() byte {
	if f == Published {
		return 0
	}
	return 32
}

func (f Family) cut(key uint64) uint64 { return key >> f.lowBits() << f.lowBits() }

const (
	// A writer holds at most this many postings of a family in memory.
	maxPending = 2 << 20
	// A segment this small is quicker to read whole than to search again and again.
	smallSegment = 16 << 10
	// Publish merges no more than this, so that its cost follows the change.
	maxQuickMerge = 256 << 10
)

// A segment is an immutable sorted run of postings. Its chunks are the rows of
// the postings table whose ids are the segment's id, then the chunk's last prefix.
type segment struct {
	id     int64
	family Family
	size   int
	table  func() (*postings.Table, error)
}

func (r *Reader) listSegments() (list []*segment, err error) {
	err = r.query(`SELECT id, family, size FROM segments ORDER BY id`, func(row *sqlite3.Stmt) {
		s := &segment{id: row.ColumnInt64(0), family: Family(row.ColumnInt(1)), size: row.ColumnInt(2)}
		s.table = sync.OnceValues(func() (*postings.Table, error) {
			all, err := r.scan(nil, s, 0, math.MaxUint64)
			return postings.NewTable(all), err
		})
		list = append(list, s)
	})
	return list, err
}

// scan appends a segment's postings with keys from first to last.
func (r *Reader) scan(into []postings.Posting, s *segment, first, last uint64) ([]postings.Posting, error) {
	sound := true
	row := func(row *sqlite3.Stmt) {
		chunk, err := unseal(row.ColumnRawBlob(0), "postings")
		var ok bool
		into, ok = postings.Unpack(into, chunk, first, last)
		sound = sound && ok && err == nil
	}
	from, to := s.id<<32|int64(postings.Prefix(first)), s.id<<32|int64(postings.Prefix(last))
	var err error
	if from < to {
		err = r.query(`SELECT data FROM postings WHERE id >= ? AND id < ?`, row, from, to)
	}
	if err == nil {
		err = r.query(`SELECT data FROM postings WHERE id BETWEEN ? AND ? LIMIT 1`, row, to, s.id<<32|math.MaxUint32)
	}
	if err == nil && !sound {
		err = damaged("postings")
	}
	return into, err
}

// Postings returns the documents that have a key, in any snapshot.
func (r *Reader) Postings(family Family, key uint64) (found []postings.Posting, err error) {
	segments, err := r.segments()
	key = family.cut(key)
	for _, s := range segments {
		if err != nil || s.family != family {
			continue
		}
		if s.size > smallSegment {
			found, err = r.scan(found, s, key, key)
			continue
		}
		var table *postings.Table
		table, err = s.table()
		found = append(found, table.Find(key)...)
	}
	return found, err
}

// Post records that a document has the keys, in any family but Published.
func (w *Writer) Post(family Family, doc uint32, keys []uint64) error {
	p := &w.pending[family]
	p.Lock()
	p.Add(doc, keys)
	full := p.Len() >= maxPending
	p.Unlock()
	if full {
		return w.Flush(family)
	}
	return nil
}

// Flush writes a family's pending postings as a segment.
func (w *Writer) Flush(family Family) error {
	p := &w.pending[family]
	p.Lock()
	taken := p.Buffer
	p.Buffer = postings.Buffer{}
	p.Unlock()
	return w.addRuns(family, taken.Len(), taken.Drain())
}

// AddSegment stores postings that are already sorted.
func (w *Writer) AddSegment(family Family, sorted []postings.Posting) error {
	return w.addRuns(family, len(sorted), slices.Values([][]postings.Posting{sorted}))
}

// addRuns stores a segment of about that size.
func (w *Writer) addRuns(family Family, size int, runs iter.Seq[[]postings.Posting]) error {
	if size == 0 {
		return nil
	}
	id, err := w.insert(`INSERT INTO segments(family, size) VALUES (?, ?)`, int(family), size)
	if err != nil {
		return err
	}
	for run := range runs {
		if err := w.addChunks(id, family, run); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) addChunks(segment uint32, family Family, sorted []postings.Posting) error {
	for prefix, chunk := range postings.Pack(sorted, family.lowBits()) {
		if _, err := w.add(len(chunk), `INSERT INTO postings VALUES (?, ?)`, int64(segment)<<32|int64(prefix), seal(chunk, "postings")); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) segmentsOf(family Family) ([]*segment, error) {
	all, err := w.listSegments()
	return slices.DeleteFunc(all, func(s *segment) bool { return s.family != family }), err
}

// mergeNewest joins the newest segments of like size, which keeps their number
// logarithmic in the number of builds.
func (w *Writer) mergeNewest(family Family) error {
	list, err := w.segmentsOf(family)
	if len(list) < 2 || err != nil {
		return err
	}
	from := len(list) - 1
	for size := list[from].size; from > 0 && list[from-1].size <= 2*size && size+list[from-1].size <= maxQuickMerge; from-- {
		size += list[from-1].size
	}
	if from == len(list)-1 {
		return nil
	}
	return w.merge(family, list[from:], nil)
}

// merge replaces segments by one, a range of keys at a time to bound memory,
// and leaves out the documents that are not live, unless that is nil. If it is
// cut short some postings are there twice, which readers allow for.
func (w *Writer) merge(family Family, old []*segment, live map[uint32]bool) error {
	total := 0
	for _, s := range old {
		total += s.size
	}
	id, err := w.insert(`INSERT INTO segments(family, size) VALUES (?, ?)`, int(family), total)
	if err != nil {
		return err
	}
	kept, parts := 0, uint64(total/maxPending+1)
	for part := range parts {
		first, last := part<<32/parts<<32, (part+1)<<32/parts<<32-1
		var list []postings.Posting
		for _, s := range old {
			if list, err = w.scan(list, s, first, last); err != nil {
				return err
			}
		}
		if live != nil {
			list = slices.DeleteFunc(list, func(p postings.Posting) bool { return !live[p.Doc] })
		}
		list = postings.Sort(list)
		if err := w.addChunks(id, family, list); err != nil {
			return err
		}
		kept += len(list)
	}
	for _, s := range old {
		if err := w.exec(`DELETE FROM segments WHERE id = ?`, s.id); err != nil {
			return err
		}
		if err := w.exec(`DELETE FROM postings WHERE id BETWEEN ? AND ?`, s.id<<32, s.id<<32|math.MaxUint32); err != nil {
			return err
		}
	}
	return w.exec(`UPDATE segments SET size = ? WHERE id = ?`, kept, id)
}
