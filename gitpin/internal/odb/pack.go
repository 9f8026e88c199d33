package odb

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sort"

	"github.com/go-git/go-git/v5/plumbing"
)

const (
	idSize     = len(ID{})
	fanoutSize = 256 * 4
	packHeader = 12
)

// pack is a mapped pack and its index. Lookups search the index where it lies,
// so opening costs the same whatever the number of objects.
type pack struct {
	name        string // without its extension
	index, data []byte
	count       int

	// Version 1 interleaves ids and offsets; version 2 has a table of each.
	fanout, ids, offsets, largeOffsets []byte
	idStride, offsetStride             int
}

func openPack(name string) (*pack, error) {
	p := &pack{name: name}
	var err error
	if p.index, err = mapFile(name + ".idx"); err == nil {
		p.data, err = mapFile(name + ".pack")
	}
	if err == nil && !p.layOut() {
		err = corrupt("%s.pack or its index is cut short or overwritten", name)
	}
	if err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

// layOut finds the index's tables, and reports whether the two files fit together.
func (p *pack) layOut() bool {
	body, v2 := bytes.CutPrefix(p.index, []byte("\xfftOc\x00\x00\x00\x02"))
	if len(body) < fanoutSize+2*idSize || len(p.data) < packHeader+idSize {
		return false
	}
	body, trailer := body[:len(body)-2*idSize], body[len(body)-2*idSize:]
	p.fanout, body = body[:fanoutSize], body[fanoutSize:]
	count := int64(binary.BigEndian.Uint32(p.fanout[fanoutSize-4:]))
	p.count = int(count)
	switch {
	case v2 && int64(len(body)) >= count*28:
		p.ids, p.offsets, p.largeOffsets = body, body[p.count*24:], body[p.count*28:]
		p.idStride, p.offsetStride = idSize, 4
	case !v2 && int64(len(body)) == count*24:
		p.ids, p.offsets = body[min(4, len(body)):], body
		p.idStride, p.offsetStride = 24, 24
	default:
		return false
	}
	return bytes.HasPrefix(p.data, []byte("PACK")) && bytes.HasSuffix(p.data, trailer[:idSize])
}

func (p *pack) close() (err error) {
	for _, mapped := range [][]byte{p.index, p.data} {
		if len(mapped) > 0 {
			err = errors.Join(err, unmap(mapped))
		}
	}
	return err
}

func (p *pack) id(i int) ID { return ID(p.ids[i*p.idStride:]) }

// search returns the position of the first id that is not less than id.
func (p *pack) search(id ID) int {
	upTo := func(first int) int {
		if first < 0 {
			return 0
		}
		return int(min(binary.BigEndian.Uint32(p.fanout[4*first:]), uint32(p.count)))
	}
	low, high := upTo(int(id[0])-1), upTo(int(id[0]))
	return low + sort.Search(max(high-low, 0), func(i int) bool {
		return bytes.Compare(p.ids[(low+i)*p.idStride:][:idSize], id[:]) >= 0
	})
}

// find returns the offset of an object. A damaged index may give any offset.
func (p *pack) find(id ID) (offset uint64, ok bool) {
	i := p.search(id)
	if i >= p.count || p.id(i) != id {
		return 0, false
	}
	const large = 1 << 31
	offset = uint64(binary.BigEndian.Uint32(p.offsets[i*p.offsetStride:]))
	if offset >= large && (offset-large+1)*8 <= uint64(len(p.largeOffsets)) {
		offset = binary.BigEndian.Uint64(p.largeOffsets[(offset-large)*8:])
	}
	return offset, true
}

// packEntry is one object as a pack stores it.
type packEntry struct {
	typ    plumbing.ObjectType
	size   uint64 // inflated; for a delta, that of its instructions
	base   uint64 // offset of a delta's base
	stream []byte // from the zlib header to the end of the pack
}

func (p *pack) entry(offset uint64) (e packEntry, err error) {
	bad := func() (packEntry, error) { return e, corrupt("no object at offset %d of %s.pack", offset, p.name) }
	// The pack's trailer leaves room for the longest header.
	if offset < packHeader || offset >= uint64(len(p.data)-idSize) {
		return bad()
	}
	first, b := p.data[offset], p.data[offset+1:]
	e.typ, e.size = plumbing.ObjectType(first>>4&7), uint64(first&15)
	if first&0x80 != 0 {
		high, n := binary.Uvarint(b)
		if n <= 0 || high>>56 != 0 {
			return bad()
		}
		e.size, b = e.size|high<<4, b[n:]
	}
	switch e.typ {
	case plumbing.CommitObject, plumbing.TreeObject, plumbing.BlobObject, plumbing.TagObject:
	case plumbing.OFSDeltaObject:
		distance, n := Varint(b)
		if n == 0 || distance == 0 || distance > offset {
			return bad()
		}
		e.base, b = offset-distance, b[n:]
	case plumbing.REFDeltaObject:
		if len(b) < idSize {
			return bad()
		}
		// Git completes a thin pack before it keeps it, so the base is here.
		base, ok := p.find(ID(b))
		if !ok {
			return bad()
		}
		e.base, b = base, b[idSize:]
	default:
		return bad()
	}
	e.stream = b
	return e, nil
}

// Varint decodes git's offset encoding, and returns the number of bytes that it
// took: 0 if b holds none.
func Varint(b []byte) (value uint64, n int) {
	for i, c := range b[:min(len(b), 9)] {
		value = value<<7 | uint64(c&0x7f)
		if c&0x80 == 0 {
			return value, i + 1
		}
		value++
	}
	return 0, 0
}

func mapFile(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil || info.Size() == 0 {
		return nil, err
	}
	data, err := mmap(f, int(info.Size()))
	if err != nil {
		return nil, fmt.Errorf("mapping %s: %w", name, err)
	}
	return data, nil
}

// catchFault turns a fault in mapped memory, as when a pack is truncated under
// us, into an error. Defer the function that it returns.
func catchFault(err *error) func() {
	previous := debug.SetPanicOnFault(true)
	return func() {
		debug.SetPanicOnFault(previous)
		switch v := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			*err = corrupt("a pack became unreadable while it was open")
		default:
			panic(v)
		}
	}
}
