package gitpin

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"time"
)

// A record is a format tag, the digest of the conversion settings, the entries
// in path order, and a CRC-32. An entry is its path (the length shared with the
// one before, the length of the rest, the rest), a stamp and an id.
const (
	recordTag = "scan1"
	stampSize = 8
)

// stamp condenses what must be the same for a file to be taken as unchanged.
func (f *found) stamp() uint64 {
	h := uint64(f.Kind)
	for _, v := range [...]int64{f.Size, f.ModTime.UnixNano(), f.changed} {
		h = (h ^ uint64(v)) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return h
}

// settled reports whether any later write must give the file a later time. A
// write in the same tick of the file system's clock would not, so a file that
// new is left out of the record, and hashed again.
func (f *found) settled(scanStart time.Time) bool {
	tick := 50 * time.Millisecond
	last := max(f.ModTime.UnixNano(), f.changed)
	if last%int64(time.Second) == 0 {
		tick = 2 * time.Second // as on FAT
	}
	return last < scanStart.Add(-tick).UnixNano()
}

func writeRecord(files []*found, settings OID, scanStart time.Time) []byte {
	b := append([]byte(recordTag), settings[:]...)
	previous := ""
	for _, f := range files {
		if f.ID.IsZero() || !f.settled(scanStart) {
			continue
		}
		shared := 0
		for shared < min(len(previous), len(f.Path)) && previous[shared] == f.Path[shared] {
			shared++
		}
		b = binary.AppendUvarint(b, uint64(shared))
		b = append(binary.AppendUvarint(b, uint64(len(f.Path)-shared)), f.Path[shared:]...)
		b = append(binary.LittleEndian.AppendUint64(b, f.stamp()), f.ID[:]...)
		previous = f.Path
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// recordReader steps through a record, alongside the sorted files of a walk.
type recordReader struct {
	rest  []byte
	path  []byte
	stamp uint64
	id    OID
}

func readRecord(b []byte, settings OID) *recordReader {
	end := len(b) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(b[:end]) != binary.LittleEndian.Uint32(b[end:]) {
		return &recordReader{}
	}
	if entries, ok := bytes.CutPrefix(b[:end], append([]byte(recordTag), settings[:]...)); ok {
		return &recordReader{rest: entries}
	}
	return &recordReader{}
}

// find returns the id of a file that is unchanged, or the zero OID.
func (r *recordReader) find(f *found) OID {
	for string(r.path) < f.Path {
		if !r.next() {
			return OID{}
		}
	}
	if string(r.path) != f.Path || r.stamp != f.stamp() {
		return OID{}
	}
	return r.id
}

func (r *recordReader) next() bool {
	shared, n := binary.Uvarint(r.rest)
	if n <= 0 || shared > uint64(len(r.path)) {
		return false
	}
	length, m := binary.Uvarint(r.rest[n:])
	if m <= 0 {
		return false
	}
	b := r.rest[n+m:]
	if room := len(b) - stampSize - len(r.id); room < 0 || length > uint64(room) {
		return false
	}
	r.path, b = append(r.path[:shared], b[:length]...), b[length:]
	r.stamp, r.id = binary.LittleEndian.Uint64(b), OID(b[stampSize:])
	r.rest = b[stampSize+len(r.id):]
	return true
}
