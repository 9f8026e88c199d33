// Package lines finds the lines of a snapshot's text files, source or not, that have
// some words. It reads the files themselves, and knows nothing of edges or of output formats.
package lines

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/graph/extract"
	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/words"
)

// Hit is a line that matches.
type Hit struct {
	Path string
	Line int
	// Text is the line without its indentation or, of a long one, the part around the match.
	Text string
	// Share is 1 for a line that has the query as written. It is less for one that has only most of its words.
	Share float64
}

// Result is what a search found.
type Result struct {
	// Hits has the best first. It holds lines with only most of the words if none has the query as written.
	Hits []Hit
	// Total counts the hits, as each file gives only so many.
	Total int
	// Unread holds the files that are too large, or could not be read.
	Unread []string
}

// Paths returns the files that may be searched and that keep accepts.
func Paths(s *snapshot.Snapshot, keep func(path string) bool) (paths []string) {
	for path, e := range s.Walk("") {
		if (s.Readable(path) || e.Reason == s.Policy.TooLarge()) && keep(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// Find looks for a query, whatever its case, and takes at most perFile lines of each file.
func Find(ctx context.Context, s *snapshot.Snapshot, paths []string, query string, perFile int) (*Result, error) {
	q, found := newQuery(query), make([]fileHits, len(paths))
	unread, err := Each(ctx, s, paths, func(i int, text string) { found[i] = q.search(paths[i], text, perFile) })
	r := &Result{Unread: unread}
	literal := slices.ContainsFunc(found, func(f fileHits) bool { return f.literal })
	for _, f := range found {
		if f.literal == literal {
			r.Hits, r.Total = append(r.Hits, f.hits...), r.Total+f.total
		}
	}
	slices.SortStableFunc(r.Hits, func(a, b Hit) int {
		if a.Share != b.Share {
			return int(1e6 * (b.Share - a.Share))
		}
		return Standing(s.Entry(a.Path)) - Standing(s.Entry(b.Path))
	})
	return r, err
}

// Standing orders files: production code, then what is not code, then tests, then what is generated.
func Standing(e *store.Entry) int {
	switch {
	case e.Is(store.Generated):
		return 3
	case e.Is(store.Test):
		return 2
	case e.State != store.Indexed:
		return 1
	}
	return 0
}

// Each calls use, from several goroutines, with the index and the text of each file that is not binary.
func Each(ctx context.Context, s *snapshot.Snapshot, paths []string, use func(i int, text string)) (unread []string, err error) {
	var group errgroup.Group
	workers, failed := runtime.GOMAXPROCS(0), make([]bool, len(paths))
	for first := range workers {
		group.Go(func() error {
			read := s.Tree.NewReader()
			for i := first; i < len(paths) && ctx.Err() == nil; i += workers {
				content, err := read(paths[i], gitpin.OID(s.Entry(paths[i]).Blob), int64(s.Policy.Config.Index.MaxFileSize))
				if errors.Is(err, gitpin.ErrChanged) {
					return err // the caller's caller scans again
				} else if failed[i] = err != nil; failed[i] {
					continue
				}
				if text, _, ok := extract.DecodeText(content); ok {
					use(i, string(text))
				}
			}
			return ctx.Err()
		})
	}
	err = group.Wait()
	for i, path := range paths {
		if failed[i] {
			unread = append(unread, path)
		}
	}
	return unread, err
}

type query struct {
	literal string
	words   []string
	// least is how many of the words a line must have. A message's other words may be values put into it.
	least int
}

func newQuery(text string) query {
	const maxWords, fewest = 24, 3
	q := query{literal: strings.ToLower(strings.TrimSpace(text))}
	for word := range words.Identifiers(q.literal) {
		if !slices.Contains(q.words, word) && len(q.words) < maxWords {
			q.words = append(q.words, word)
		}
	}
	q.least = max(min(len(q.words), fewest), (3*len(q.words)+4)/5)
	return q
}

type fileHits struct {
	hits    []Hit
	total   int
	literal bool
}

func (q query) search(path, text string, limit int) (f fileHits) {
	lower := strings.ToLower(text)
	if f.literal = q.literal != "" && strings.Contains(lower, q.literal); !f.literal && (len(q.words) < 2 || q.count(lower) < q.least) {
		return f
	}
	original := strings.Split(text, "\n")
	for i, line := range strings.Split(lower, "\n") {
		at, share := strings.Index(line, q.literal), 1.0
		if !f.literal && len(line) <= maxProse {
			if n := q.count(line); n >= q.least {
				at, share = 0, float64(n)/float64(len(q.words)+1)
			}
		}
		if at < 0 {
			continue
		} else if f.total++; len(f.hits) < limit || !f.literal {
			f.hits = append(f.hits, Hit{path, i + 1, Around(original[i], at), share})
		}
	}
	return f
}

// maxProse is the length past which a line has many words by chance.
const maxProse = 400

func (q query) count(text string) (n int) {
	for _, word := range q.words {
		for range words.Whole(text, word) {
			n++
			break
		}
	}
	return n
}

// Around returns a line without its indentation or, of a long one, the part around an offset.
func Around(line string, at int) string {
	const lead, width = 60, 180
	if trimmed := strings.TrimSpace(line); len(trimmed) <= width {
		return strings.Clone(trimmed) // or it would keep the whole file alive
	}
	start := max(0, min(at-lead, len(line)-width))
	text := strings.TrimSpace(strings.ToValidUTF8(line[start:start+width], ""))
	if start > 0 {
		text = "…" + text
	}
	if start+width < len(line) {
		text += "…"
	}
	return text
}
