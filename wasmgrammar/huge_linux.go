package wasmgrammar

import "syscall"

// preferHugePages spares the faults of a grammar's tables, which are megabytes and written at once.
func preferHugePages(memory []byte) {
	_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) // a kernel without them works as before
}
