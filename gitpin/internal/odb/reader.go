package odb

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/klauspost/compress/flate"
)

const (
	// maxChain is well past git's deepest chain (4,095), and ends a cycle.
	maxChain = 10000
	// maxRatio is the most that deflate can expand, which bounds what a damaged
	// size can make us allocate.
	maxRatio = 1032
)

// Reader reads objects for one goroutine.
type Reader struct {
	store    *Store
	inflater io.ReadCloser
	mapped   bytes.Reader
	file     *bufio.Reader
	bases    baseCache
}

// NewReader returns a reader with its own inflater and cache.
func (s *Store) NewReader() *Reader { return &Reader{store: s} }

// Read returns an object that hashes to id, in bytes that the caller owns. One
// of over limit bytes is refused before it is inflated.
func (r *Reader) Read(id ID, limit int64) (plumbing.ObjectType, []byte, error) {
	if limit <= 0 || limit > MaxSize {
		limit = MaxSize
	}
	o, err := r.find(id, uint64(limit))
	if errors.Is(err, ErrMissing) {
		var unopened error
		if unopened, err = r.store.refresh(); err == nil {
			o, err = r.find(id, uint64(limit))
		}
		if unopened != nil && errors.Is(err, ErrMissing) {
			err = unopened
		}
	}
	// The id covers the index, the header and every delta, which zlib's own
	// checksum does not; so that one is skipped.
	if err == nil && Hash(o.typ, o.data) != id {
		err = corrupt("the content does not match the id")
	}
	if err != nil {
		return plumbing.InvalidObject, nil, err
	}
	return o.typ, o.data, nil
}

func (r *Reader) find(id ID, limit uint64) (o object, err error) {
	s := r.store
	s.mu.RLock()
	defer s.mu.RUnlock()
	defer catchFault(&err)()
	for _, p := range s.packs {
		if offset, ok := p.find(id); ok {
			return r.packed(location{p, offset}, limit)
		}
	}
	name := hex.EncodeToString(id[:])
	for _, dir := range s.dirs {
		if o, err = r.loose(filepath.Join(dir, name[:2], name[2:]), limit); !errors.Is(err, fs.ErrNotExist) {
			return o, err
		}
	}
	return o, ErrMissing
}

func (r *Reader) packed(at location, limit uint64) (object, error) {
	type link struct {
		at location
		delta
	}
	var chain []link
	var pending uint64 // bytes of instructions in chain
	o, cached := r.bases.get(at)
	if cached {
		if err := checkSize(uint64(len(o.data)), limit); err != nil {
			return o, err
		}
		o.data = bytes.Clone(o.data)
	}
	for ; !cached; o, cached = r.bases.get(at) {
		e, err := at.pack.entry(at.offset)
		if err != nil {
			return o, err
		}
		if !e.typ.IsDelta() {
			o = object{at: at, typ: e.typ}
			if o.data, err = r.inflateEntry(e, limit); err != nil {
				return o, err
			}
			break
		}
		// An instruction of at most 8 bytes yields at least one.
		raw, err := r.inflateEntry(e, min(8*limit+32, MaxSize))
		if err != nil {
			return o, err
		}
		d, err := parseDelta(raw)
		if err == nil {
			err = checkSize(d.size, limit)
		}
		if err != nil {
			return o, err
		}
		if pending += e.size; len(chain) == maxChain || pending > MaxSize {
			return o, corrupt("a chain of deltas does not end")
		}
		chain = append(chain, link{at, d})
		at.offset, limit = e.base, MaxSize // a small object may have a large base
	}
	for _, l := range slices.Backward(chain) {
		r.bases.put(o)
		data, err := l.apply(o.data)
		if err != nil {
			return o, err
		}
		o.at, o.data = l.at, data
	}
	return o, nil
}

func (r *Reader) inflateEntry(e packEntry, limit uint64) ([]byte, error) {
	r.mapped.Reset(e.stream)
	if err := r.start(&r.mapped); err != nil {
		return nil, err
	}
	return r.inflate(e.size, uint64(len(e.stream)), limit)
}

func (r *Reader) loose(name string, limit uint64) (o object, err error) {
	f, err := os.Open(name)
	if err != nil {
		return o, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return o, err
	}
	if r.file == nil {
		r.file = bufio.NewReaderSize(nil, 32<<10)
	}
	r.file.Reset(f)
	if err := r.start(r.file); err != nil {
		return o, err
	}
	var header [32]byte
	for n := range header {
		if _, err := io.ReadFull(r.inflater, header[n:n+1]); err != nil {
			break
		}
		if header[n] != 0 {
			continue
		}
		typ, digits, _ := strings.Cut(string(header[:n]), " ")
		size, sizeErr := strconv.ParseUint(digits, 10, 63)
		if o.typ, err = plumbing.ParseObjectType(typ); err != nil || sizeErr != nil {
			break
		}
		o.data, err = r.inflate(size, uint64(info.Size()), limit)
		return o, err
	}
	return o, corrupt("%s has no object header", name)
}

// start points the inflater at a zlib stream.
func (r *Reader) start(src flate.Reader) error {
	for range 2 { // zlib's header
		if _, err := src.ReadByte(); err != nil {
			return corrupt("an object is cut short")
		}
	}
	if r.inflater == nil {
		r.inflater = flate.NewReader(src)
		return nil
	}
	return r.inflater.(flate.Resetter).Reset(src, nil)
}

func (r *Reader) inflate(size, compressed, limit uint64) ([]byte, error) {
	if size/maxRatio > compressed {
		return nil, corrupt("an object claims an impossible size")
	}
	if err := checkSize(size, limit); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(r.inflater, data); err != nil {
		return nil, corrupt("inflating: %v", err)
	}
	return data, nil
}

func checkSize(size, limit uint64) error {
	if size > limit {
		return fmt.Errorf("%w: %d bytes", ErrTooLarge, size)
	}
	return nil
}
