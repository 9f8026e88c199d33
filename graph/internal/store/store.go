// Package store keeps the index in SQLite, and holds all the SQL there is.
// Facts and links are opaque records to it: it knows nothing of languages,
// trees or terminals.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/ncruces/go-sqlite3"
)

// Format numbers the layout of the index. Any other is rebuilt.
const Format = 3

// The names are ones that nothing else would have, as GRAPH_DIR may be a folder that holds other things.
const (
	databaseFile = "graph-index.db"
	lockFile     = "graph-index.lock"
	scanFile     = "graph-index.scan"
)

// Ids are never reused, so a posting or a cache that outlives its record finds nothing.
const schema = `
CREATE TABLE meta(name TEXT PRIMARY KEY, value INTEGER) WITHOUT ROWID;
CREATE TABLE snapshots(id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, data BLOB);
CREATE TABLE folders(id INTEGER PRIMARY KEY AUTOINCREMENT, data BLOB);
CREATE TABLE facts(id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB UNIQUE, size INTEGER, data BLOB);
CREATE TABLE docs(id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB);
CREATE TABLE links(id INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE segments(id INTEGER PRIMARY KEY AUTOINCREMENT, family INTEGER, size INTEGER);
CREATE TABLE postings(id INTEGER PRIMARY KEY, data BLOB);
`

// Store is an index's folder. Many goroutines and processes may use it at once.
type Store struct {
	dir string
	// mark is the folder's .gitignore, or nil. It is written once, so it tells this folder from a later one.
	mark fs.FileInfo
}

// Open returns the index in dir, an absolute path, making the folder if need be.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, unwritable(dir, err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, unwritable(dir, err)
	}
	ours, ignored := true, false
	for _, e := range entries {
		own := isOwn(e.Name())
		if own && !e.Type().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file, so the index is not trusted; delete it, or set GRAPH_DIR to another folder",
				filepath.Join(dir, e.Name()))
		}
		ours, ignored = ours && own, ignored || e.Name() == ".gitignore"
	}
	s := &Store{dir: dir}
	// A folder that holds anything else is the user's, and must stay visible to git.
	if ours && !ignored {
		if err := s.replace(".gitignore", []byte("*\n")); err != nil && !errors.Is(err, fs.ErrNotExist) { // else a collection swept it away
			return nil, unwritable(dir, err)
		}
	}
	s.mark, _ = os.Lstat(s.path(".gitignore"))
	return s, nil
}

// Intact reports whether the folder is known to be the one that was opened.
func (s *Store) Intact() bool {
	now, err := os.Lstat(s.path(".gitignore"))
	return err == nil && os.SameFile(s.mark, now) && s.mark.ModTime().Equal(now.ModTime())
}

// Removed reports whether the folder is known to be gone, or to be another.
func (s *Store) Removed() bool {
	_, err := os.Stat(s.dir)
	return errors.Is(err, fs.ErrNotExist) || s.mark != nil && !s.Intact()
}

func isOwn(name string) bool {
	return name == lockFile || name == scanFile || name == journalFile || name == ".gitignore" || isDatabase(name) || isTemporary(name)
}

func isDatabase(name string) bool { return belongsTo(databaseFile, name) || isText(name) }

func isText(name string) bool {
	return belongsTo(SymbolTerms.file, name) || belongsTo(FileTerms.file, name) || belongsTo(SymbolTable.file, name)
}

// belongsTo reports whether a file is a database, or one that SQLite keeps beside it.
func belongsTo(database, name string) bool {
	suffix, ok := strings.CutPrefix(name, database)
	return ok && (suffix == "" || suffix == "-wal" || suffix == "-shm" || suffix == "-journal")
}

const temporaryPrefix = "graph-tmp-"

func isTemporary(name string) bool { return strings.HasPrefix(name, temporaryPrefix) }

// Dir returns the index's folder.
func (s *Store) Dir() string { return s.dir }

func (s *Store) path(name string) string { return filepath.Join(s.dir, name) }

// Owns reports whether an absolute path is that of one of the index's own files.
func (s *Store) Owns(path string) bool {
	return filepath.Dir(path) == s.dir && isOwn(filepath.Base(path)) && filepath.Base(path) != ".gitignore"
}

// Temporary returns a new path in the index's folder. A file left there is swept away in time.
func (s *Store) Temporary() string {
	return s.path(fmt.Sprintf("%s%x", temporaryPrefix, rand.Uint64()))
}

// replace writes a file so that no reader sees a part of it.
func (s *Store) replace(name string, data []byte) error {
	temp := s.Temporary()
	err := os.WriteFile(temp, data, 0o666)
	if err == nil {
		err = os.Rename(temp, s.path(name))
	}
	if err != nil {
		_ = os.Remove(temp) // it may never have been made
	}
	return err
}

// Size returns the bytes that the index takes on disk.
func (s *Store) Size() (total int64) {
	entries, _ := os.ReadDir(s.dir) // what cannot be listed takes no room that can be told
	for _, e := range entries {
		if info, err := e.Info(); err == nil && isOwn(e.Name()) {
			total += info.Size()
		}
	}
	return total
}

// Scan returns what SaveScan last saved for that root, or nil. The record is
// a file of its own so that a reader can renew it without being a writer.
func (s *Store) Scan(root string) []byte {
	data, _ := os.ReadFile(s.path(scanFile)) // without it, files are hashed again
	record, _ := unseal(data, root)
	return record
}

// SaveScan keeps the record of a working folder's files.
func (s *Store) SaveScan(root string, record []byte) error {
	return s.replace(scanFile, seal(record[:len(record):len(record)], root))
}

// A Lock is the right to write. The system releases it if the process dies.
type Lock struct {
	*Store
	file *flock.Flock
}

// Lock waits for its turn to write. It calls waiting first if it has to wait.
func (s *Store) Lock(ctx context.Context, waiting func()) (*Lock, error) {
	file := flock.New(s.path(lockFile), flock.SetPermissions(0o666))
	locked, err := file.TryLock()
	if err == nil && !locked {
		waiting()
		_, err = file.TryLockContext(ctx, 10*time.Millisecond)
	}
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, lockError(s.dir, err)
	}
	return &Lock{s, file}, nil
}

// Release gives up the right to write.
func (l *Lock) Release() error { return l.file.Unlock() }

// Identity tells one database file from another that has replaced it.
type Identity struct{ info fs.FileInfo }

// Identity returns that of the present database file.
func (s *Store) Identity() Identity {
	info, _ := os.Stat(s.path(databaseFile)) // nil if there is none
	return Identity{info}
}

// Discard deletes the database, unless it has been replaced since it had that
// identity, and reports whether it did. Open readers keep what they have.
func (l *Lock) Discard(seen Identity) (bool, error) {
	if now := l.Identity(); now.info == nil || seen.info != nil && !os.SameFile(now.info, seen.info) {
		return false, nil
	}
	return true, l.remove(isDatabase)
}

func (s *Store) remove(match func(name string) bool) error {
	entries, err := os.ReadDir(s.dir)
	for _, e := range entries {
		if match(e.Name()) {
			if failed := os.Remove(s.path(e.Name())); !errors.Is(failed, fs.ErrNotExist) {
				err = errors.Join(err, failed)
			}
		}
	}
	if err != nil {
		return unwritable(s.dir, err)
	}
	return nil
}

// create makes a database aside and moves it into place, so that whoever finds the file finds it whole.
func (s *Store) create(name, tables string) error {
	temp := s.Temporary()
	isTemp := func(file string) bool { return belongsTo(filepath.Base(temp), file) }
	c, err := openConn(temp, sqlite3.OPEN_CREATE)
	if err != nil {
		return err
	}
	err = c.script(`PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA temp_store = MEMORY`)
	if err == nil {
		err = c.explain(c.db.EnableChecksums("main"))
	}
	if err == nil {
		err = c.script(fmt.Sprintf(`BEGIN; %s; PRAGMA user_version = %d; COMMIT; PRAGMA journal_mode = WAL`, tables, Format))
	}
	if err = errors.Join(err, c.close()); err == nil {
		// A log left by an earlier database would be replayed into this one.
		err = s.remove(func(file string) bool { return belongsTo(name, file) })
	}
	if err == nil {
		err = os.Rename(temp, s.path(name))
	}
	return errors.Join(err, s.remove(isTemp))
}

// connect opens a database of the index and checks its format. Its error is
// fs.ErrNotExist if there is none, or if it is being replaced.
func (s *Store) connect(name string) (c *conn, err error) {
	before, err := os.Stat(s.path(name))
	if err != nil {
		return nil, err
	}
	defer func() {
		// A database and its log are opened by name, and might then not belong together.
		if after, failed := os.Stat(s.path(name)); failed != nil || !os.SameFile(before, after) {
			if c != nil {
				_ = c.close() // it wrote nothing
			}
			c, err = nil, fs.ErrNotExist
		}
	}()
	if c, err = openConn(s.path(name), 0); err != nil {
		return nil, err
	}
	format, err := c.number(`PRAGMA user_version`)
	if err == nil && format == 0 {
		err = fmt.Errorf("%w (it is empty)", ErrDamaged)
	} else if err == nil && format != Format {
		err = fmt.Errorf("%w (%d, and this version of graph uses %d)", ErrFormat, format, Format)
	}
	if err != nil {
		_ = c.close() // the first fault is the one to act on
		return nil, err
	}
	return c, nil
}
