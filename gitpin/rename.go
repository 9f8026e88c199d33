package gitpin

import (
	"bytes"
	"cmp"
	"errors"
	"hash/fnv"
	"path"
	"slices"
	"strings"
)

const (
	// minSimilarity is the share of the larger file that a rename keeps, as in git.
	minSimilarity = 0.5
	// maxPairs bounds the comparisons in one group of candidates.
	maxPairs = 200 * 200
	// maxChunk ends a piece of a long line, so that one edit does not spoil it all.
	maxChunk = 64
)

// DetectRenames joins the removal and the addition of a Regular file into one
// change, and returns all changes sorted by path. It pairs equal ids, then files
// that are at least half alike: those with the same base name first, then any. A
// group that needs over 40,000 comparisons is left unpaired, as is an empty file,
// and an edited one for which read gives [ErrTooLarge]. Each file is read at most
// once.
func DetectRenames(changes []Change, read func(Entry) ([]byte, error)) ([]Change, error) {
	m := renamer{read: read}
	var removed, added []*candidate
	sorted := func(changes []Change) []Change {
		slices.SortStableFunc(changes, func(a, b Change) int { return strings.Compare(a.path(), b.path()) })
		return changes
	}
	movable := func(e Entry) bool { return e.Kind == Regular && e.ID != emptyBlob && !e.ID.IsZero() }
	for _, c := range sorted(slices.Clone(changes)) {
		switch {
		case c.New.Path == "" && movable(c.Old):
			removed = append(removed, &candidate{Entry: c.Old})
		case c.Old.Path == "" && movable(c.New):
			added = append(added, &candidate{Entry: c.New})
		default:
			m.result = append(m.result, c)
		}
	}
	rounds := []struct {
		key       func(Entry) string
		identical bool
	}{
		{func(e Entry) string { return string(e.ID[:]) + lastNames(e.Path, 2) }, true},
		{func(e Entry) string { return string(e.ID[:]) + path.Base(e.Path) }, true},
		{func(e Entry) string { return string(e.ID[:]) }, true},
		{func(e Entry) string { return path.Base(e.Path) }, false},
		// Names such as index.ts can be too common for the round above.
		{func(e Entry) string { return lastNames(e.Path, 2) }, false},
		{func(Entry) string { return "" }, false},
	}
	for _, round := range rounds {
		sources, targets := groupBy(removed, round.key), groupBy(added, round.key)
		for _, c := range removed { // not the map, so that reads and errors come in a fixed order
			key := round.key(c.Entry)
			from, to := sources[key], targets[key]
			delete(sources, key)
			if round.identical {
				for i := range min(len(from), len(to)) {
					m.join(from[i], to[i])
				}
			} else if err := m.joinSimilar(from, to); err != nil {
				return nil, err
			}
		}
		paired := func(c *candidate) bool { return c.paired }
		removed, added = slices.DeleteFunc(removed, paired), slices.DeleteFunc(added, paired)
	}
	for _, c := range removed {
		m.result = append(m.result, Change{Old: c.Entry})
	}
	for _, c := range added {
		m.result = append(m.result, Change{New: c.Entry})
	}
	return sorted(m.result), nil
}

// lastNames returns the last n names of a path.
func lastNames(path string, n int) string {
	names := strings.Split(path, "/")
	return strings.Join(names[max(len(names)-n, 0):], "/")
}

func groupBy(candidates []*candidate, key func(Entry) string) map[string][]*candidate {
	groups := map[string][]*candidate{}
	for _, c := range candidates {
		k := key(c.Entry)
		groups[k] = append(groups[k], c)
	}
	return groups
}

type candidate struct {
	Entry
	paired, loaded bool
	chunks         []uint64 // sorted; each a hash, with the chunk's length in its low byte
	size           int      // of all chunks
}

type renamer struct {
	read   func(Entry) ([]byte, error)
	result []Change
}

func (m *renamer) join(from, to *candidate) {
	from.paired, to.paired, from.chunks, to.chunks = true, true, nil, nil
	m.result = append(m.result, Change{from.Entry, to.Entry})
}

// joinSimilar pairs the most similar files first.
func (m *renamer) joinSimilar(sources, targets []*candidate) error {
	if n := len(sources) * len(targets); n == 0 || n > maxPairs {
		return nil
	}
	for _, c := range slices.Concat(sources, targets) {
		if c.loaded {
			continue
		}
		content, err := m.read(c.Entry)
		if err != nil && !errors.Is(err, ErrTooLarge) {
			return err
		}
		c.load(content)
	}
	type pair struct {
		from, to *candidate
		score    float64
	}
	var pairs []pair
	for _, from := range sources {
		for _, to := range targets {
			if score := similarity(from, to); score >= minSimilarity {
				pairs = append(pairs, pair{from, to, score})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	for _, p := range pairs {
		if !p.from.paired && !p.to.paired {
			m.join(p.from, p.to)
		}
	}
	return nil
}

// load cuts content into chunks. Indentation and line endings do not count, as
// moved code is often indented anew.
func (c *candidate) load(content []byte) {
	h := fnv.New64a()
	for line := range bytes.Lines(content) {
		for chunk := range slices.Chunk(bytes.TrimSpace(line), maxChunk) {
			h.Reset()
			_, _ = h.Write(chunk)
			c.chunks = append(c.chunks, h.Sum64()<<8|uint64(len(chunk)))
			c.size += len(chunk)
		}
	}
	slices.Sort(c.chunks)
	c.loaded = true
}

// similarity is the share of the larger file's bytes that both files have.
func similarity(a, b *candidate) float64 {
	larger := float64(max(a.size, b.size))
	if larger == 0 || float64(min(a.size, b.size)) < minSimilarity*larger {
		return 0
	}
	shared := 0
	for x, y := a.chunks, b.chunks; len(x) > 0 && len(y) > 0; {
		switch {
		case x[0] < y[0]:
			x = x[1:]
		case x[0] > y[0]:
			y = y[1:]
		default:
			shared += int(x[0] & 0xff)
			x, y = x[1:], y[1:]
		}
	}
	return float64(shared) / larger
}
