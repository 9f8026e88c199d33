// Package gitindex reads git's index file in every form: versions 2 to 4, with
// or without a checksum, sparse and split. It must not know about objects or
// the working folder.
package gitindex

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"example.com/graph/gitpin/internal/odb"
)

// Entry is one tracked path. In a sparse index, a folder that is left out is
// one entry whose Path ends with a slash.
type Entry struct {
	Path         string
	ID           odb.ID
	Mode         filemode.FileMode
	Size         uint32 // the low bits
	Modified     int64  // nanoseconds since 1970
	Changed      int64
	SkipWorktree bool
	// Unsettled says that ID need not be that of the file with this size and
	// time: the path is in conflict, only meant to be added, or was written in
	// the same instant as the index.
	Unsettled bool
}

var (
	be           = binary.BigEndian
	errMalformed = errors.New("it is cut short or overwritten")
)

// Read returns the entries of the index in gitDir, sorted by path, one for each
// path. A repository with no index has none.
func Read(gitDir string) ([]Entry, error) {
	name := filepath.Join(gitDir, "index")
	f, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(f, data); err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	entries, link, err := parse(data)
	if err == nil && link != nil {
		entries, err = unsplit(entries, link, func(id odb.ID) ([]byte, error) {
			return os.ReadFile(filepath.Join(gitDir, fmt.Sprintf("sharedindex.%x", id)))
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%w: cannot read %s: %v; remove it and run `git reset`", odb.ErrCorrupt, name, err)
	}
	written := info.ModTime().UnixNano()
	for i := range entries {
		if entries[i].Modified >= written {
			entries[i].Unsettled = true
		}
	}
	byPath := func(a, b Entry) int { return strings.Compare(a.Path, b.Path) }
	if !slices.IsSortedFunc(entries, byPath) {
		slices.SortStableFunc(entries, byPath)
	}
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Path == b.Path }), nil
}

const (
	headerSize = 12
	fixedSize  = 62 // of an entry, up to and with its flags
	maxPath    = 1 << 16
)

// parse decodes one index file. link is its split-index extension, if any.
func parse(data []byte) (entries []Entry, link []byte, err error) {
	if len(data) < headerSize+sha1.Size || string(data[:4]) != "DIRC" {
		return nil, nil, errMalformed
	}
	data, sum := data[:len(data)-sha1.Size], odb.ID(data[len(data)-sha1.Size:])
	if sum != (odb.ID{}) && sum != sha1.Sum(data) { // index.skipHash writes zeros
		return nil, nil, errMalformed
	}
	version, count, b := be.Uint32(data[4:]), be.Uint32(data[8:]), data[headerSize:]
	if version < 2 || version > 4 {
		return nil, nil, fmt.Errorf("version %d is not supported", version)
	}
	if uint64(count) > uint64(len(b)/fixedSize) {
		return nil, nil, errMalformed
	}
	entries = make([]Entry, count)
	previous := ""
	for i := range entries {
		n := entries[i].decode(b, version, previous)
		if n == 0 {
			return nil, nil, errMalformed
		}
		b, previous = b[n:], entries[i].Path
	}
	for len(b) > 0 {
		if len(b) < 8 || uint64(be.Uint32(b[4:])) > uint64(len(b)-8) {
			return nil, nil, errMalformed
		}
		name, body := string(b[:4]), b[8:][:be.Uint32(b[4:])]
		if optional := 'A' <= name[0] && name[0] <= 'Z'; name == "link" {
			link = body
		} else if !optional && name != "sdir" {
			return nil, nil, fmt.Errorf("extension %q is not supported", name)
		}
		b = b[8+len(body):]
	}
	return entries, link, nil
}

// decode reads the entry that starts b, and returns its length: 0 if it is malformed.
func (e *Entry) decode(b []byte, version uint32, previous string) int {
	const extended, stage, skipWorktree, intentToAdd = 0x4000, 0x3000, 0x4000, 0x2000
	if len(b) < fixedSize+2 {
		return 0
	}
	nanos := func(b []byte) int64 { return int64(be.Uint32(b))*1e9 + int64(be.Uint32(b[4:])) }
	e.Changed, e.Modified = nanos(b), nanos(b[8:])
	e.Mode, e.Size, e.ID = filemode.FileMode(be.Uint32(b[24:])), be.Uint32(b[36:]), odb.ID(b[40:])
	flags, n := be.Uint16(b[60:]), fixedSize
	e.Unsettled = flags&stage != 0
	if flags&extended != 0 {
		more := be.Uint16(b[n:])
		e.SkipWorktree, e.Unsettled = more&skipWorktree != 0, e.Unsettled || more&intentToAdd != 0
		n += 2
	}
	prefix := ""
	if version == 4 {
		drop, width := odb.Varint(b[n:])
		if width == 0 || drop > uint64(len(previous)) {
			return 0
		}
		prefix, n = previous[:len(previous)-int(drop)], n+width
	}
	length := bytes.IndexByte(b[n:], 0)
	if length < 0 || len(prefix)+length > maxPath {
		return 0
	}
	e.Path = prefix + string(b[n:n+length])
	if n += length + 1; version < 4 {
		n = (n + 7) &^ 7
	}
	if n > len(b) {
		return 0
	}
	return n
}
