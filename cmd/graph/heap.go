package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The collector runs when the heap has doubled, and most commands are over before
// theirs is of any size. The ballast counts as heap, and is never touched, so it
// takes no memory and puts off the first collection.
var ballast []byte

const ballastSize = 64 << 20

// tuneHeap sets the collector up for a batch of work, unless the user has chosen.
func tuneHeap() {
	if os.Getenv("GOMEMLIMIT") != "" || os.Getenv("GOGC") != "" {
		return
	}
	preferHugePages()
	ballast = make([]byte, ballastSize)
	runtime.KeepAlive(ballast)
	paceCollector(struct{}{})
}

// paceCollector sets how far the heap may grow, now and after each collection.
func paceCollector(struct{}) {
	marked := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(marked)
	live := max(int64(marked[0].Value.Uint64())-ballastSize, 0)
	debug.SetGCPercent(int(100 * (heapGoal(live) - live) / (live + ballastSize)))
	runtime.AddCleanup(new(*byte), paceCollector, struct{}{}) // it is garbage at once
}

// heapGoal returns the size at which to collect next. A small heap may double, which saves time,
// and a large one may grow by a third, which saves more memory than it costs time.
func heapGoal(live int64) int64 {
	const roomy = 168 << 20
	return max(min(2*live+ballastSize, roomy), live+live/3)
}
