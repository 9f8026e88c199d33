package workspace

import (
	"context"
	"encoding/binary"

	"example.com/graph/graph/internal/fulltext"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
)

// Text opens a full-text index of a snapshot, bringing it up to date first if need be, with the
// Rows or the NewFiller of from. Call it within Read, which mends damage, and close what it returns.
func (w *Workspace) Text(ctx context.Context, x *store.TextIndex, s *snapshot.Snapshot, from store.TextSource) (text *store.Text, err error) {
	index, err := w.Store()
	if err != nil {
		return nil, err
	}
	if text, err = index.Text(x, s.Header); text != nil || err != nil {
		return text, err
	}
	for path, e := range s.Walk("") {
		if e.State == store.Indexed {
			from.Files = append(from.Files, fulltext.File{Path: path, Sum: e.FactsSum ^ binary.LittleEndian.Uint64(e.Blob[:])})
		}
	}
	if err := s.Err(); err != nil {
		return nil, err
	}
	from.Header, from.Jobs = s.Header, w.Jobs
	from.Progress = func(done, total int) { w.Progress("indexing text", done, total) }
	err = w.locked(ctx, index, func(lock *store.Lock) (err error) {
		text, err = lock.MirrorText(ctx, x, from)
		return err
	})
	return text, err
}
