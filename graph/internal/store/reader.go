package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/ncruces/go-sqlite3"
)

// Reader sees the index as it was when it was opened, whatever writers do
// later. It never waits for them. It is safe for concurrent use.
type Reader struct {
	*conn
	store *Store
	// Epoch differs between one database and the next, whose ids mean other things.
	Epoch int64

	folders  records[[]Entry]
	paths    records[string]
	segments func() ([]*segment, error)
}

// Read opens a Reader. Its error is fs.ErrNotExist if nothing has been written yet.
func (s *Store) Read() (*Reader, error) { return s.begin(`BEGIN`) }

func (s *Store) begin(sql string) (*Reader, error) {
	c, err := s.connect(databaseFile)
	if err != nil {
		return nil, err
	}
	r := &Reader{conn: c, store: s}
	r.segments = sync.OnceValues(r.listSegments)
	if err = c.script(sql); err == nil {
		r.Epoch, err = c.number(`SELECT value FROM meta WHERE name = 'epoch'`)
	}
	if err != nil {
		return nil, errors.Join(err, c.close())
	}
	return r, nil
}

// Close ends the reading. Until then the write-ahead log cannot be cut back.
func (r *Reader) Close() error { return r.close() }

// Header describes a snapshot.
type Header struct {
	ID   uint32   `json:"-"`
	Tree [20]byte // the git tree that it was built from
	// Policy sums the configuration, ignore rules and extractors; Resolver is the resolver's digest.
	Policy, Resolver uint64
	Root             uint32 // the root folder's record, or 0 if it is empty
	Transient        bool   // it holds a Transient entry, so it is only a base for others
	Built            time.Time
	Counts           map[string]int
}

func (h *Header) key() []byte {
	key, _ := json.Marshal([]any{h.Policy, h.Resolver}) // numbers always marshal
	return append(key, h.Tree[:]...)
}

// Snapshots lists the stored snapshots, newest first.
func (r *Reader) Snapshots() ([]*Header, error) {
	return r.headers(`SELECT id, data FROM snapshots ORDER BY id DESC`)
}

// Find returns the snapshot with the Tree, Policy and Resolver of want, or nil.
func (r *Reader) Find(want *Header) (*Header, error) {
	found, err := r.headers(`SELECT id, data FROM snapshots WHERE key = ?`, want.key())
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

func (r *Reader) headers(sql string, args ...any) (list []*Header, err error) {
	sound := true
	err = r.query(sql, func(s *sqlite3.Stmt) {
		h := &Header{ID: uint32(s.ColumnInt64(0))}
		data, err := unseal(s.ColumnRawBlob(1), "snapshots")
		sound = sound && err == nil && json.Unmarshal(data, h) == nil
		list = append(list, h)
	}, args...)
	if err == nil && !sound {
		err = damaged("snapshots")
	}
	if err != nil {
		return nil, err
	}
	return list, nil
}

func (r *Reader) blob(sql string, id uint32) (data []byte, err error) {
	err = r.query(sql, func(s *sqlite3.Stmt) { data = s.ColumnBlob(0, nil) }, id)
	return data, err
}

// Folder returns a folder's entries, which the caller must not change. Folder 0 is empty.
func (r *Reader) Folder(id uint32) ([]Entry, error) {
	if id == 0 {
		return nil, nil
	} else if entries, ok := r.folders.get(id); ok {
		return entries, nil
	}
	data, err := r.blob(`SELECT data FROM folders WHERE id = ?`, id)
	if err == nil {
		data, err = unseal(data, "folders")
	}
	if err != nil {
		return nil, err
	}
	entries, ok := decodeFolder(id, data)
	if !ok {
		return nil, damaged("folders")
	}
	r.folders.put(id, entries)
	return entries, nil
}

// FindFacts returns the id of the facts stored under a key, or 0, and the size of their source.
func (r *Reader) FindFacts(key []byte) (id uint32, size int, err error) {
	err = r.query(`SELECT id, size FROM facts WHERE key = ?`, func(s *sqlite3.Stmt) { id, size = uint32(s.ColumnInt64(0)), s.ColumnInt(1) }, key)
	return id, size, err
}

// Facts calls use with a record of facts as it was given, which use must not keep.
func (r *Reader) Facts(id uint32, use func(data []byte) error) error {
	return r.record(`SELECT data FROM facts WHERE id = ?`, id, "facts", use)
}

// Links is Facts for a record of links.
func (r *Reader) Links(doc uint32, use func(data []byte) error) error {
	return r.record(`SELECT data FROM links WHERE id = ?`, doc, "links", use)
}

func (r *Reader) record(sql string, id uint32, purpose string, use func(data []byte) error) error {
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	b.packed = b.packed[:0]
	if err := r.query(sql, func(s *sqlite3.Stmt) { b.packed = s.ColumnBlob(0, b.packed) }, id); err != nil {
		return err
	}
	data, err := b.unpack(purpose)
	if err != nil {
		return err
	}
	return use(data)
}

// pathRun is how many paths are read at once. Documents that share a key are
// often neighbours, and a further row costs a small part of a further query.
const pathRun = 32

// Path returns a document's path, or "" if it has been collected.
func (r *Reader) Path(doc uint32) (string, error) {
	if path, ok := r.paths.get(doc); ok {
		return path, nil
	}
	var found string
	var damage error
	first := doc - doc%pathRun
	err := r.query(`SELECT id, path FROM docs WHERE id BETWEEN ? AND ?`, func(s *sqlite3.Stmt) {
		data, err := unseal(s.ColumnRawBlob(1), "paths")
		if id := uint32(s.ColumnInt64(0)); id == doc {
			found, damage = string(data), err
		} else if err == nil {
			r.paths.put(id, string(data))
		}
	}, first, first+pathRun-1)
	if err = cmp.Or(err, damage); err == nil {
		r.paths.put(doc, found)
	}
	return found, err
}

// records holds what has been read, by id.
type records[T any] struct {
	mu   sync.Mutex
	byID map[uint32]T
}

func (r *records[T]) get(id uint32) (T, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, ok := r.byID[id]
	return value, ok
}

func (r *records[T]) put(id uint32, value T) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byID == nil {
		r.byID = map[uint32]T{}
	}
	r.byID[id] = value
}
