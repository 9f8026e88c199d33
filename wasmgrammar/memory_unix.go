//go:build linux || darwin

package wasmgrammar

import (
	"context"
	"syscall"

	"github.com/tetratelabs/wazero/experimental"
)

// withLazyMemory backs an instance by a mapping as large as its cap. Pages cost
// nothing until touched, growing copies nothing, and closing gives all of it
// back at once; memory on Go's heap does none of that.
func withLazyMemory(ctx context.Context) context.Context {
	return experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(func(_, limit uint64) experimental.LinearMemory {
		pages, err := syscall.Mmap(-1, 0, int(limit), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON|syscall.MAP_NORESERVE)
		preferHugePages(pages)
		return &lazyMemory{bytes: pages, mapped: err == nil}
	}))
}

// lazyMemory falls back to Go's heap where address space is limited.
type lazyMemory struct {
	bytes  []byte
	mapped bool
}

func (m *lazyMemory) Reallocate(size uint64) []byte {
	if missing := int(size) - len(m.bytes); missing > 0 {
		m.bytes = append(m.bytes, make([]byte, missing)...)
	}
	return m.bytes[:size]
}

func (m *lazyMemory) Free() {
	if m.mapped {
		_ = syscall.Munmap(m.bytes) // fails only for a range that is not mapped
	}
	*m = lazyMemory{}
}
