//go:build !linux && !darwin

package wasmgrammar

import "context"

// withLazyMemory leaves an instance's memory on Go's heap.
func withLazyMemory(ctx context.Context) context.Context { return ctx }
