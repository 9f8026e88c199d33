package store

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"

	"example.com/graph/graph/internal/fulltext"
)

// A document has two columns of words.
type document struct {
	version uint64
	columns [2][]string
}

func randomDocument(random *rand.Rand) (d document) {
	d.version = random.Uint64()
	for i := range d.columns {
		for range random.IntN(40) {
			d.columns[i] = append(d.columns[i], fmt.Sprint("w", random.IntN(1+random.IntN(9000))))
		}
	}
	return d
}

func termSource(step int, documents map[string]document) TextSource {
	from := TextSource{Header: &Header{Policy: uint64(step)}, Jobs: 3, Progress: func(int, int) {}}
	for _, path := range slices.Sorted(maps.Keys(documents)) {
		from.Files = append(from.Files, fulltext.File{Path: path, Sum: documents[path].version})
	}
	from.NewFiller = func(b *fulltext.Builder) fulltext.Filler {
		return func(path string) ([]byte, error) {
			for i, column := range documents[path].columns {
				b.Start(fulltext.Column(i))
				for _, word := range column {
					b.Add(b.Term([]byte(word)))
				}
			}
			b.EndRow()
			return fmt.Append(nil, documents[path].version), nil
		}
	}
	return from
}

func scoresByFTS5(t *testing.T, documents map[string]document, queries []string) (scores []map[string]float64) {
	c := must(openConn(inMemoryPath, sqlite3.OPEN_CREATE))
	defer func() { check(t, c.close()) }()
	check(t, fts5.Register(c.db))
	check(t, c.script(`CREATE VIRTUAL TABLE t USING fts5(path UNINDEXED, a, b); BEGIN`))
	for path, d := range documents {
		check(t, c.exec(`INSERT INTO t VALUES (?, ?, ?)`, path, strings.Join(d.columns[0], " "), strings.Join(d.columns[1], " ")))
	}
	for _, query := range queries {
		found := map[string]float64{}
		check(t, c.query(`SELECT path, -bm25(t, 0, 1, 2) FROM t WHERE t MATCH ?`, func(s *sqlite3.Stmt) { found[s.ColumnText(0)] = s.ColumnFloat(1) }, query))
		scores = append(scores, found)
	}
	return scores
}

func scoresByTerms(t *testing.T, x *fulltext.Index, documents map[string]document, query string) map[string]float64 {
	weights, scores := map[*fulltext.File]uint32{}, map[string]float64{}
	term, isPrefix := strings.CutSuffix(query, "*")
	check(t, x.Find(term, isPrefix, func(p fulltext.Posting) {
		f, _ := x.Locate(p.Row)
		weights[f] += p.Count * uint32(1+p.Column)
	}))
	for f, weight := range weights {
		scores[f.Path] += x.Score(len(weights), float64(weight), f.Size)
		if note := must(x.Note(f)); string(note) != fmt.Sprint(documents[f.Path].version) {
			t.Fatalf("%s has the note %q", f.Path, note)
		}
	}
	return scores
}

func TestTermsScoreAsFTS5DoesThroughAnyHistory(t *testing.T) {
	random, documents := rand.New(rand.NewPCG(3, 3)), map[string]document{}
	lock := must(must(Open(t.TempDir())).Lock(t.Context(), func() {}))
	defer func() { check(t, lock.Release()) }()
	queries := []string{"w0", "w7", "w512", "w1*", "w89*", "w*", "absent", "zz*"}
	for step, edits := range []int{600, 1, 1, 1, 2, 1, 30, 1, 1, 1, 1, 700, 0, 3} {
		for range edits {
			if path := fmt.Sprint("f", random.IntN(600)); random.IntN(4) == 0 {
				delete(documents, path)
			} else {
				documents[path] = randomDocument(random)
			}
		}
		text := must(lock.MirrorText(t.Context(), FileTerms, termSource(step, documents)))
		x := must(text.Terms())
		for i, want := range scoresByFTS5(t, documents, queries) {
			got := scoresByTerms(t, x, documents, queries[i])
			if !maps.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*b }) {
				t.Fatalf("at step %d, %s finds %d files and FTS5 %d, or their scores differ", step, queries[i], len(got), len(want))
			}
		}
		if segments := must(termSegments(text.conn)); len(segments) > 7 {
			t.Errorf("at step %d there are %d segments", step, len(segments))
		}
		check(t, text.Close())
	}
}
