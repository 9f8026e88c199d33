//go:build !linux

package watch

// Ordered says whether this system queues all events in the order in which they happened.
const Ordered = false

func reportsInOrder(string) bool { return false }
