package graph

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/zeebo/xxh3"

	"example.com/graph/graph/internal/testrepo"
	"example.com/graph/wasmgrammar"
)

var (
	historySeed  = flag.Uint64("seed", 1, "seed of the random edit histories")
	historySteps = flag.Int("steps", 4, "length of each edit history")
)

// A history edits a project at random, knowing nothing of its languages.
type history struct {
	*rand.Rand
	files    map[string]string
	original map[string]string
	log      []string
}

func pick[T any](h *history, list []T) T { return list[h.IntN(len(list))] }

func (h *history) anyOf(files map[string]string) string {
	return pick(h, slices.Sorted(maps.Keys(files)))
}

var word = regexp.MustCompile(`[A-Za-z_]\w*`)

// anyWord returns a word of the project, so that an edit may well make a name mean something else.
func (h *history) anyWord() string {
	name := h.anyOf(h.original)
	return pick(h, append(word.FindAllString(name+" "+h.original[name], -1), "Fresh"))
}

func (h *history) anyPlace(name string) string {
	dir, base := path.Dir(h.anyOf(h.original)), path.Base(name)
	if h.IntN(3) == 0 {
		dir = path.Join(dir, h.anyWord())
	}
	if h.IntN(2) == 0 {
		base = h.anyWord() + path.Ext(name)
	}
	return path.Join(dir, base)
}

func (h *history) edit() {
	name := h.anyOf(h.original)
	if len(h.files) > 0 {
		name = h.anyOf(h.files)
	}
	text := h.files[name]
	words, lines := word.FindAllStringIndex(text+" x", -1), strings.SplitAfter(text, "\n")
	at, line, other, place := pick(h, words), h.IntN(len(lines)), h.anyWord(), h.anyPlace(name)
	chosen := (text + " x")[at[0]:at[1]]
	note := func(format string, args ...any) { h.log = append(h.log, name+": "+fmt.Sprintf(format, args...)) }
	switch h.IntN(14) {
	case 0, 1, 2:
		note("rename %s to %s", chosen, other)
		h.files[name] = regexp.MustCompile(`\b`+chosen+`\b`).ReplaceAllLiteralString(text, other)
	case 3, 4:
		note("replace %s at byte %d by %s", chosen, at[0], other)
		h.files[name] = text[:min(at[0], len(text))] + other + text[min(at[1], len(text)):]
	case 5:
		note("delete line %d", line+1)
		h.files[name] = strings.Join(slices.Delete(lines, line, line+1), "")
	case 6:
		note("add a line before line %d", line+1)
		h.files[name] = strings.Join(slices.Insert(lines, line, pick(h, []string{"\n", lines[line]})), "")
	case 7:
		note("delete")
		delete(h.files, name)
	case 8:
		note("move to %s", place)
		delete(h.files, name)
		h.files[place] = text
	case 9:
		note("copy to %s", place)
		h.files[place] = text
	case 10:
		note("move its folder to %s", other)
		for _, old := range slices.Sorted(maps.Keys(h.files)) {
			if rest, ok := strings.CutPrefix(old, path.Dir(name)+"/"); ok {
				content := h.files[old]
				delete(h.files, old)
				h.files[other+"/"+rest] = content
			}
		}
	case 11:
		h.configure(name)
		note("configure %q, ignore %q", h.files[".graph.toml"], h.files[".aiignore"])
	case 12:
		name = h.anyOf(h.original)
		note("restore")
		h.files[name] = h.original[name]
	case 13:
		note("restore everything")
		h.files = maps.Clone(h.original)
	}
}

func (h *history) configure(name string) {
	plain := regexp.MustCompile(`[^\w./-]`).ReplaceAllString(name, "?")
	if h.IntN(4) == 0 {
		h.files[".aiignore"] = "/" + plain + "\n"
		return
	}
	h.files[".graph.toml"] = "[index]\n" + pick(h, []string{
		fmt.Sprintf("exclude = [%q]", plain),
		fmt.Sprintf("exclude = [%q]", path.Dir(plain)+"/"),
		fmt.Sprintf("max_file_size = %d", len(h.files[name])+1),
		fmt.Sprintf("languages = { %q = 'javascript' }", plain),
		"include_tests = false",
		"disabled_languages = ['python', 'tsx']",
		"",
	})
}

// step makes a few edits, and writes them to the repository.
func (h *history) step(r *testrepo.Repo) {
	before := maps.Clone(h.files)
	for range 1 + h.IntN(2) {
		// The settings are only ever replaced whole, so that they stay valid.
		settings, had := h.files[".graph.toml"]
		delete(h.files, ".graph.toml")
		h.edit()
		if _, has := h.files[".graph.toml"]; had && !has && h.IntN(3) > 0 {
			h.files[".graph.toml"] = settings
		}
	}
	for name := range maps.Clone(h.files) {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			delete(h.files, dir) // a folder has taken the file's name
		}
	}
	for name := range before {
		if _, kept := h.files[name]; !kept {
			r.Remove(name)
			for dir := path.Dir(name); dir != "." && os.Remove(filepath.Join(r.Dir, dir)) == nil; {
				dir = path.Dir(dir)
			}
		}
	}
	for name, text := range h.files {
		if old, had := before[name]; !had || old != text {
			r.Write(name, text)
		}
	}
}

// projects returns the sample project and every project of the resolver's tests.
func projects(t *testing.T) []string {
	list := []string{"testdata/shop.txtar"}
	err := filepath.WalkDir("../resolve/testdata", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".txtar") {
			list = append(list, name)
		}
		return err
	})
	if err != nil || len(list) == 1 {
		t.Fatalf("found none of the resolver's projects: %v", err)
	}
	return list
}

// Try other histories with: go test ./graph -run Incremental -seed N -steps N
func TestIncrementalEqualsFullBuild(t *testing.T) {
	host := wasmgrammar.NewHost(wasmgrammar.Options{CacheDir: sharedCache})
	t.Cleanup(func() { _ = host.Close() })
	open := func(t *testing.T, dir string) *opened {
		g := openAt(t, dir, Options{IndexDir: t.TempDir()})
		own := g.ws.Host
		g.ws.Host = host
		t.Cleanup(func() { g.ws.Host = own })
		return g
	}
	for i, project := range projects(t) {
		t.Run(strings.TrimSuffix(filepath.Base(project), ".txtar"), func(t *testing.T) {
			t.Parallel()
			h := &history{Rand: rand.New(rand.NewPCG(*historySeed, xxh3.HashString(filepath.Base(project)))), files: map[string]string{}}
			r := testrepo.New(t)
			for _, f := range must(txtar.ParseFile(project)).Files {
				h.files[f.Name] = string(f.Data)
				r.Write(f.Name, string(f.Data))
			}
			h.original = maps.Clone(h.files)
			incremental, full := open(t, r.Dir), open(t, r.Dir)
			incremental.index(t, "")
			steps := *historySteps
			if i == 0 {
				steps *= 20 // long enough for postings to be merged and snapshots to be dropped
			}
			for range steps {
				h.step(r)
				at := ""
				if h.IntN(4) == 0 {
					r.Git("add", "--force", ".")
					at = r.Commit()
				}
				incremental.ws.Jobs, full.ws.Jobs = 1+h.IntN(4), 1+h.IntN(4)
				if _, err := full.Index(t.Context(), IndexOptions{Force: true}); err != nil {
					t.Fatalf("%v, after:\n%s", err, strings.Join(h.log, "\n"))
				}
				requireSame(t, "after\n"+strings.Join(h.log, "\n"), incremental.dump(t, at), full.dump(t, ""))
			}
			if len(incremental.notices) > 0 {
				t.Errorf("the index was not built incrementally: %q", incremental.notices)
			}
		})
	}
}
