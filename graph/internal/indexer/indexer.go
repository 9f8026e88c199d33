// Package indexer builds a tree's snapshot from the nearest stored one: it
// extracts the blobs it has not seen, and links the files whose lookups now
// answer differently. A full build starts from the empty snapshot, so there is
// one code path. It knows nothing of SQL, flags or terminals.
package indexer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"example.com/graph/extract"
	"example.com/graph/graph/internal/postings"
	"example.com/graph/graph/internal/selection"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/source"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
	"example.com/graph/wasmgrammar"
)

// Options say what to index, and with what.
type Options struct {
	Tree    source.Tree
	Policy  *selection.Policy
	Host    *wasmgrammar.Host
	Jobs    int
	Decoded *snapshot.Decoded
	// Progress is told of each file done in the stages "parsing" and "linking", one call at a time.
	Progress func(stage string, done, total int)
}

// Work counts the source files that a build had to parse and to link.
type Work struct{ Parsed, Linked int }

// Identify returns the fields by which the store finds the snapshot of a tree under a policy.
func Identify(tree source.Tree, policy *selection.Policy) *store.Header {
	recipe := fmt.Appendf(nil, "%d %s", selection.Version, policy.Fingerprint())
	for _, language := range extract.Languages() {
		recipe = fmt.Appendf(recipe, " %x", extract.Digest(language, policy.Config.Frontend))
	}
	return &store.Header{Tree: tree.Root(), Policy: xxh3.Hash(recipe), Resolver: resolve.Digest()}
}

type build struct {
	Options
	*plan
	w *store.Writer

	mu        sync.Mutex
	counts    snapshot.Counts
	published []postings.Posting
	work      Work
}

// Build makes and publishes the snapshot that h, from Identify, names, and fills in the rest of h.
func Build(ctx context.Context, w *store.Writer, h *store.Header, o Options) (Work, error) {
	p, err := nearestPlan(ctx, w.Reader, h, o)
	if err != nil {
		return Work{}, err
	}
	b := &build{Options: o, plan: p, w: w, counts: snapshot.Counts{}}
	maps.Copy(b.counts, p.base.Counts())
	defer o.Decoded.Ration(b.counts[snapshot.CountFiles] + len(p.edits))()
	if err = b.extract(ctx); err == nil {
		err = b.link(ctx)
	}
	if fault := p.base.Err(); fault != nil {
		return Work{}, fault
	} else if err != nil {
		_ = w.Save() // what has been parsed serves the next run, if it can be kept
		return Work{}, err
	}
	root, err := b.writeFolders()
	if err != nil {
		return Work{}, err
	}
	h.Root, h.Transient, h.Counts, h.Built = root.Folder, root.Is(store.Transient), b.counts, time.Now()
	return b.work, w.Publish(h)
}

// A worker does items of a stage by number, and is closed after its last.
type worker interface {
	do(ctx context.Context, item int) error
	close() error
}

// parallel hands out n items in runs of neighbours, and adds up what the workers counted.
func (b *build) parallel(ctx context.Context, stage string, n, run int, start func(snapshot.Counts) worker) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	done := 0
	for range min(b.Jobs, (n+run-1)/run) {
		group.Go(func() (err error) {
			counts := snapshot.Counts{}
			w := start(counts)
			for err == nil {
				end := int(next.Add(int64(run)))
				if end-run >= n {
					break
				}
				for i := end - run; i < min(end, n) && err == nil; i++ {
					if err = ctx.Err(); err == nil {
						err = w.do(ctx, i)
					}
					b.mu.Lock()
					done++
					b.Progress(stage, done, n)
					b.mu.Unlock()
				}
			}
			b.mu.Lock()
			defer b.mu.Unlock()
			for key, n := range counts {
				b.counts.Add(key, n)
			}
			return cmp.Or(err, w.close())
		})
	}
	return group.Wait()
}
