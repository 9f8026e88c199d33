package graph

import (
	"context"

	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/workspace"
)

// IndexOptions say what to index.
type IndexOptions struct {
	At string
	// Force discards the index first, and parses every file again.
	Force bool
}

// IndexResult counts source files. Manifests are read too, but not counted.
type IndexResult struct {
	// Commit is the commit indexed, or empty for the working tree.
	Commit string `json:"commit,omitempty"`
	// Files is the number in the snapshot. Each was either Parsed or Reused.
	Files  int `json:"files"`
	Parsed int `json:"parsed"`
	Reused int `json:"reused"`
	// Linked is the number whose references had to be resolved.
	Linked int `json:"linked"`
	// Skipped counts what Status lists as skipped. A whole folder counts once.
	Skipped int `json:"skipped"`
	// Fallback is the number that were read by a weaker method, or only in part.
	Fallback int `json:"fallback"`
	// GrammarsLoaded is the number of grammars loaded since Open.
	GrammarsLoaded int `json:"grammars_loaded"`
}

// Index brings the index up to date. Queries do so by themselves, so it serves
// only to do the work early, or to see how much there was.
func (g *Graph) Index(ctx context.Context, o IndexOptions) (*IndexResult, error) {
	v, err := g.ws.Pin(ctx, o.At)
	if err == nil && o.Force {
		err = g.ws.Reset(ctx)
	}
	if err != nil {
		return nil, err
	}
	return g.indexVersion(ctx, v)
}

func (g *Graph) indexVersion(ctx context.Context, v *workspace.Version) (result *IndexResult, err error) {
	err = g.ws.Read(ctx, func(s []*snapshot.Snapshot) error {
		counts := s[0].Counts()
		result = &IndexResult{
			Commit: commitOf(v), Files: counts[snapshot.CountFiles], Skipped: counts[snapshot.CountSkipped], Fallback: counts[snapshot.CountDegraded],
			Parsed: v.Work.Parsed, Reused: counts[snapshot.CountFiles] - v.Work.Parsed, Linked: v.Work.Linked,
			GrammarsLoaded: len(g.ws.Host.Loaded()),
		}
		return nil
	}, v)
	return result, err
}

func commitOf(v *workspace.Version) string {
	if v.Commit.ID.IsZero() {
		return ""
	}
	return v.Commit.ID.String()
}

// GCResult says what GC dropped, and what room the index took on disk.
type GCResult struct {
	Snapshots   int   `json:"snapshots_dropped"`
	Facts       int   `json:"facts_dropped"`
	BytesBefore int64 `json:"bytes_before"`
	BytesAfter  int64 `json:"bytes_after"`
}

// GC drops every snapshot but the newest and that of HEAD, with the facts that
// only they used. The index bounds itself without it.
func (g *Graph) GC(ctx context.Context) (*GCResult, error) {
	index, err := g.ws.Store()
	if err != nil {
		return nil, err
	}
	before := index.Size()
	dropped, err := g.ws.Collect(ctx)
	if err != nil {
		return nil, err
	}
	return &GCResult{dropped.Snapshots, dropped.Facts, before, index.Size()}, nil
}
