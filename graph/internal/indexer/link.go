package indexer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/postings"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// overlay is the resolver's view of the snapshot being built: the base, with the edits laid over it.
type overlay struct {
	base      *snapshot.Snapshot
	changed   map[string]*edit // the files that came or went, or whose facts changed
	docs      map[uint32]string
	published *postings.Table
}

func (o *overlay) entry(path string) *store.Entry {
	if e, ok := o.changed[path]; ok {
		return e.new
	}
	return o.base.Entry(path)
}

func (o *overlay) Exists(path string) bool      { return snapshot.IsFile(o.entry(path)) }
func (o *overlay) File(path string) *facts.File { return o.base.FactsOf(o.entry(path)) }

func (o *overlay) Publishers(key resolve.Key, limit int) []string {
	return snapshot.FirstPaths(func(yield func(string) bool) {
		for _, p := range o.published.Find(uint64(key)) {
			if !yield(o.docs[p.Doc]) {
				return
			}
		}
		for path := range o.base.Posted(store.Published, uint64(key)) {
			if o.changed[path] == nil && !yield(path) {
				return
			}
		}
	}, limit)
}

func docOf(e *store.Entry) uint32 {
	if e == nil {
		return 0
	}
	return e.Doc
}

// link gives links to the files that have none yet, and renews those that the edits have made stale.
func (b *build) link(ctx context.Context) error {
	published := postings.Sort(b.published)
	b.published = nil
	view := &overlay{b.base, map[string]*edit{}, map[uint32]string{}, postings.NewTable(published)}
	var paths []string
	var todo []*edit
	for _, e := range b.edits {
		if docOf(e.old) == docOf(e.new) && snapshot.IsFile(e.old) == snapshot.IsFile(e.new) {
			continue
		}
		view.changed[e.path], view.docs[docOf(e.new)], paths = e, e.path, append(paths, e.path)
		if e.new != nil && e.new.State == store.Indexed {
			todo = append(todo, e)
		}
	}
	if b.base.Header.Root != 0 && len(paths) > 0 {
		slices.Sort(paths)
		stale := b.stale(view, paths)
		todo, b.edits = append(todo, stale...), append(b.edits, stale...)
	}
	// Backwards, as the facts extracted last are the ones still decoded.
	slices.SortFunc(todo, func(a, b *edit) int { return strings.Compare(b.path, a.path) })
	b.work.Linked = len(todo)

	// These postings are complete, and writing them can overlap with linking.
	written := make(chan error, 1)
	go func() { written <- cmp.Or(b.w.AddSegment(store.Published, published), b.w.Flush(store.Names)) }()
	// Neighbours share imports, so long runs keep a resolver's memo useful. For a few files,
	// a second resolver would mostly repeat the first one's work.
	run := min(max(len(todo)/(16*b.Jobs), 24), 128)
	err := b.parallel(ctx, "linking", len(todo), run, func(counts snapshot.Counts) worker {
		return &linker{build: b, todo: todo, counts: counts, resolver: resolve.New(view)}
	})
	return cmp.Or(err, <-written)
}

// stale returns an edit for each unchanged file that asked something whose answer may have changed.
func (b *build) stale(view *overlay, changed []string) (edits []*edit) {
	seen := map[string]bool{}
	for _, key := range resolve.Stale(b.base, view, changed) {
		for path := range b.base.Posted(store.Lookups, uint64(key)) {
			if view.changed[path] == nil && !seen[path] {
				old := b.base.Entry(path)
				seen[path], edits = true, append(edits, &edit{path: path, old: old, new: new(*old)})
			}
		}
	}
	return edits
}

type linker struct {
	*build
	todo     []*edit
	counts   snapshot.Counts
	resolver *resolve.Resolver
	buf      []byte
	keys     []uint64
}

func (*linker) close() error { return nil }

func (l *linker) do(_ context.Context, item int) (err error) {
	e := l.todo[item]
	f := l.base.FactsOf(e.new)
	if f == nil {
		return l.base.Err()
	}
	links := l.resolver.Link(e.path)
	l.buf, l.keys = links.Encode(l.buf[:0]), l.keys[:0]
	sum, lookups := xxh3.Hash(l.buf), uint64(0)
	for _, key := range links.Lookups {
		l.keys, lookups = append(l.keys, uint64(key)), lookups+uint64(key)
	}
	doc := e.new.Doc
	if e.new.Links != 0 {
		if sum == e.new.LinksSum && lookups == e.new.LookupsSum {
			return nil
		}
		if old := l.base.Open(e.path); old != nil {
			l.counts.AddLinks(-1, f.Language, old.Links())
		}
		if doc, err = l.w.AddDoc(e.path); err != nil {
			return err
		}
	}
	e.new.Links, e.new.LinksSum, e.new.LookupsSum = doc, sum, lookups
	l.counts.AddLinks(1, f.Language, links)
	if err := cmp.Or(l.w.AddLinks(doc, l.buf), l.w.Post(store.Lookups, doc, l.keys)); err != nil {
		return err
	}
	l.keys = snapshot.EdgeKeys(l.keys[:0], e.path, f, links)
	return l.w.Post(store.Edges, doc, l.keys)
}
