// Graph tells you what a commit touches and what it breaks.
//
// The command holds flags and rendering. It knows nothing of SQL or of syntax trees.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	tuneHeap()
	// A write to a closed pipe then fails, and the index is closed in good order.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, func() {
		stop()
		// Work that cannot be interrupted, such as a blocked write, is safe to abandon.
		time.Sleep(time.Second)
		os.Exit(exitInterrupted)
	})
	os.Exit(newApp(os.Stdin, os.Stdout, os.Stderr).run(ctx, os.Args))
}
