package store

import (
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/klauspost/compress/s2"
	"github.com/zeebo/xxh3"
)

// seal appends a checksum of the data and of what it is meant to be.
func seal(data []byte, purpose string) []byte {
	return binary.LittleEndian.AppendUint32(data, checksum(data, purpose))
}

func checksum(data []byte, purpose string) uint32 {
	return uint32(xxh3.Hash(data) ^ xxh3.HashString(purpose))
}

func unseal(record []byte, purpose string) ([]byte, error) {
	end := len(record) - 4
	if end < 0 || binary.LittleEndian.Uint32(record[end:]) != checksum(record[:end], purpose) {
		return nil, damaged(purpose)
	}
	return record[:end], nil
}

func damaged(what string) error { return fmt.Errorf("%w (a record of %s is wrong)", ErrDamaged, what) }

// A buffer is room for a record on its way in or out. A build moves the whole index through these several times.
type buffer struct{ packed, plain []byte }

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// pack compresses and seals a record. zstd would make it a sixth smaller, for a twentieth more time in a build.
func (b *buffer) pack(data []byte, purpose string) []byte {
	b.packed = seal(s2.EncodeSnappy(b.packed[:cap(b.packed)], data), purpose)
	return b.packed
}

// unpack returns what was packed.
func (b *buffer) unpack(purpose string) ([]byte, error) {
	packed, err := unseal(b.packed, purpose)
	if err != nil {
		return nil, err
	}
	if b.plain, err = s2.Decode(b.plain[:cap(b.plain)], packed); err != nil {
		return nil, damaged(purpose)
	}
	return b.plain, nil
}
