package store

import (
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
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

// The options are constants that the library accepts, so neither constructor can fail.
var (
	compressors = sync.Pool{New: func() any {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<18), zstd.WithAllLitEntropyCompression(true))
		return e
	}}
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(1<<30))
		return d
	})
)

// pack compresses and seals a record.
func pack(data []byte, purpose string) []byte {
	e := compressors.Get().(*zstd.Encoder)
	defer compressors.Put(e)
	return seal(e.EncodeAll(data, make([]byte, 0, len(data)*2/3+32)), purpose)
}

func unpack(record []byte, purpose string) ([]byte, error) {
	packed, err := unseal(record, purpose)
	if err != nil {
		return nil, err
	}
	data, err := decompressor().DecodeAll(packed, nil)
	if err != nil {
		return nil, damaged(purpose)
	}
	return data, nil
}
