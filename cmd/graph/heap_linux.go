package main

import (
	"runtime/debug"
	"syscall"
)

// preferHugePages asks the kernel to back the heap's next half gigabyte by pages of 2 MB.
// Faulting in small pages is a quarter of a review's time.
//
// Go has no setting for this, but the advice stays with the addresses: a block that is advised
// and dropped is where the heap goes on after the next collection. Untouched, it takes no memory.
func preferHugePages() {
	const size = 512 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection that began now would keep the block
	if hasRoom(2 * size) {
		_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without them works as before
	}
}

// hasRoom reports whether that much can be mapped. An allocation that cannot be ends the program.
func hasRoom(size int) bool {
	probe, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(probe) == nil
}
