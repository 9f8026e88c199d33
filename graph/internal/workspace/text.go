package workspace

import (
	"context"

	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/views"
)

// Text opens the full-text index of a snapshot, bringing it up to date first if
// need be. Call it within Read, which mends damage, and close what it returns.
func (w *Workspace) Text(ctx context.Context, s *snapshot.Snapshot) (text *store.Text, err error) {
	index, err := w.Store()
	if err != nil {
		return nil, err
	}
	if text, err = index.Text(s.Header); text != nil || err != nil {
		return text, err
	}
	from, err := views.Text(s)
	if err != nil {
		return nil, err
	}
	err = w.locked(ctx, index, func(lock *store.Lock) (err error) {
		text, err = lock.MirrorText(ctx, from)
		return err
	})
	return text, err
}
