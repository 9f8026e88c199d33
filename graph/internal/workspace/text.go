package workspace

import (
	"context"

	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/views"
)

// Text opens a full-text index of a snapshot, bringing it up to date first if
// need be. Call it within Read, which mends damage, and close what it returns.
func (w *Workspace) Text(ctx context.Context, x *store.TextIndex, s *snapshot.Snapshot) (text *store.Text, err error) {
	index, err := w.Store()
	if err != nil {
		return nil, err
	}
	if text, err = index.Text(x, s.Header); text != nil || err != nil {
		return text, err
	}
	from, err := views.Text(s)
	if err != nil {
		return nil, err
	}
	from.Progress = func(done, total int) { w.Progress("indexing text", done, total) }
	err = w.locked(ctx, index, func(lock *store.Lock) (err error) {
		text, err = lock.MirrorText(ctx, x, from)
		return err
	})
	return text, err
}
