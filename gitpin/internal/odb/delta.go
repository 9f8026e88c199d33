package odb

import "encoding/binary"

// delta is a list of instructions that builds an object from a base.
type delta struct {
	baseSize, size uint64
	ops            []byte
}

var errBadDelta = corrupt("a delta does not fit its base")

func parseDelta(b []byte) (d delta, err error) {
	for _, field := range []*uint64{&d.baseSize, &d.size} {
		v, n := binary.Uvarint(b)
		if n <= 0 {
			return d, errBadDelta
		}
		*field, b = v, b[n:]
	}
	d.ops = b
	return d, nil
}

func (d delta) apply(base []byte) ([]byte, error) {
	if d.baseSize != uint64(len(base)) {
		return nil, errBadDelta
	}
	// The claimed size is not trusted with an allocation: only a delta that
	// repeats parts of its base outgrows this one.
	out := make([]byte, 0, min(d.size, uint64(len(base)+len(d.ops))))
	for ops := d.ops; len(ops) > 0; {
		op := ops[0]
		ops = ops[1:]
		var piece []byte
		switch {
		case op&0x80 != 0:
			var fields uint64 // four bytes of offset, then three of length
			for i := range 7 {
				if op&(1<<i) == 0 {
					continue
				}
				if len(ops) == 0 {
					return nil, errBadDelta
				}
				fields, ops = fields|uint64(ops[0])<<(8*i), ops[1:]
			}
			from, n := fields&0xffffffff, fields>>32
			if n == 0 {
				n = 1 << 16
			}
			if from+n > uint64(len(base)) {
				return nil, errBadDelta
			}
			piece = base[from : from+n]
		case op != 0 && int(op) <= len(ops):
			piece, ops = ops[:op], ops[op:]
		default:
			return nil, errBadDelta
		}
		if uint64(len(out)+len(piece)) > d.size {
			return nil, errBadDelta
		}
		out = append(out, piece...)
	}
	if uint64(len(out)) != d.size {
		return nil, errBadDelta
	}
	return out, nil
}
