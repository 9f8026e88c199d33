package store

import (
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/ncruces/go-sqlite3/vfs"
)

// go-sqlite3 0.38 panics when it checkpoints a database that has checksums
// after another connection has written to it: it releases a memory map that
// such a database does not have. This file system offers SQLite no maps.
const unmappedVFS = "graph-unmapped"

func init() { vfs.Register(unmappedVFS, unmapped{vfs.Find("os").(vfs.VFSFilename)}) }

type unmapped struct{ vfs.VFSFilename }

// unmappedFile is all of the system's file but vfs.FileMemoryMapper.
type unmappedFile interface {
	vfs.FileLockState
	vfs.FileHasMoved
	vfs.FileSizeHint
	vfs.FilePersistWAL
	vfs.FilePowersafeOverwrite
	vfs.FileSharedMemory
}

func (u unmapped) OpenFilename(name *vfs.Filename, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	file, flags, err := u.VFSFilename.OpenFilename(name, flags)
	if err != nil {
		return nil, flags, err
	}
	whole, ok := file.(unmappedFile)
	if !ok {
		return nil, flags, errors.Join(errors.ErrUnsupported, file.Close())
	}
	return struct{ unmappedFile }{whole}, flags, nil
}

// uri names a database by its absolute path, which may hold a # or a ?.
func uri(path string) string {
	if path == inMemoryPath {
		return path
	}
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "vfs=" + unmappedVFS}
	return u.String()
}
