// Package watch says whether anything in some folders has changed. It may say so
// wrongly, and never the reverse. It knows nothing of git, of rules or of the index.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Watcher watches the entries of folders. It is safe for concurrent use.
type Watcher struct {
	// Changed has a value waiting whenever something has changed since it was last read.
	Changed <-chan struct{}

	events   *fsnotify.Watcher
	relevant func(path string) bool
	changed  chan struct{}
	count    atomic.Uint64
	fault    atomic.Pointer[error]
	// inexact means that some folder's changes may come late, or not at all.
	inexact atomic.Bool
	markers sync.Map // from a marker's path to the channel that its event closes
	done    chan struct{}
}

// New returns a watcher of no folders yet. It disregards the paths that relevant rejects.
func New(relevant func(path string) bool) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watching for changes: %w", err)
	}
	changed := make(chan struct{}, 1)
	w := &Watcher{Changed: changed, changed: changed, events: events, relevant: relevant, done: make(chan struct{})}
	go w.listen()
	return w, nil
}

func (w *Watcher) listen() {
	defer close(w.done)
	for {
		select {
		case e, open := <-w.events.Events:
			if !open {
				return
			} else if seen, ok := w.markers.LoadAndDelete(e.Name); ok {
				close(seen.(chan struct{}))
			} else if w.relevant(e.Name) {
				w.note()
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			w.note() // events were lost
		}
	}
}

func (w *Watcher) note() {
	w.count.Add(1)
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

// Add watches a folder. Call it before reading the folder, and again at each reading, as it may have been replaced.
func (w *Watcher) Add(dir string) {
	err := w.events.Add(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) { // its parent's watch tells when that changes
		err = fmt.Errorf("cannot watch %s: %w", dir, err)
		w.fault.CompareAndSwap(nil, &err)
	} else if err == nil && !reportsInOrder(dir) {
		w.inexact.Store(true)
	}
}

// Err returns why some folder is not watched, or nil.
func (w *Watcher) Err() error {
	if err := w.fault.Load(); err != nil {
		return *err
	}
	return nil
}

// markerWait is how long a marker's event may take before it counts as lost.
const markerWait = 250 * time.Millisecond

// Count returns a number that grows with every change made before the call, or false
// if that cannot be known. Events lag, so it makes a file at marker, a path that relevant
// rejects, and waits for that one's event: all earlier events are queued before it.
func (w *Watcher) Count(ctx context.Context, marker string) (uint64, bool) {
	if w.Add(filepath.Dir(marker)); w.inexact.Load() || w.Err() != nil {
		return 0, false
	}
	seen := make(chan struct{})
	w.markers.Store(marker, seen)
	defer w.markers.Delete(marker)
	file, err := os.OpenFile(marker, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil || errors.Join(file.Close(), os.Remove(marker)) != nil {
		return 0, false
	}
	select {
	case <-seen:
		return w.count.Load(), true
	case <-time.After(markerWait):
	case <-ctx.Done():
	}
	return 0, false
}

// Close ends the watching.
func (w *Watcher) Close() error {
	err := w.events.Close()
	<-w.done
	return err
}
