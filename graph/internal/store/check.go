package store

import (
	"errors"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"
)

// CheckSQLite runs a query in a database in memory, and returns SQLite's version.
func CheckSQLite() (version string, err error) {
	err = inMemory(func(c *conn) error {
		return c.query(`SELECT sqlite_version()`, func(s *sqlite3.Stmt) { version = s.ColumnText(0) })
	})
	return version, err
}

// CheckFullText indexes a text in memory and searches it.
func CheckFullText() error {
	return inMemory(func(c *conn) error {
		if err := fts5.Register(c.db); err != nil {
			return err
		}
		if err := c.script(`CREATE VIRTUAL TABLE t USING fts5(text); INSERT INTO t VALUES ('a needle'), ('hay')`); err != nil {
			return err
		}
		n, err := c.number(`SELECT count(*) FROM t WHERE t MATCH 'needle'`)
		if err == nil && n != 1 {
			err = errors.New("a search gave the wrong rows")
		}
		return err
	})
}

func inMemory(use func(*conn) error) error {
	c, err := openConn(inMemoryPath, sqlite3.OPEN_CREATE)
	if err != nil {
		return err
	}
	return errors.Join(use(c), c.close())
}
