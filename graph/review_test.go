package graph

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/graph/graph/internal/testrepo"
)

// TestReviewCases runs testdata/review. An archive's plain files are the base. Each
// "case NAME" holds what the review must say, and is followed by its change:
// "write PATH", "edit PATH" (lines of "old => new"), "move FROM TO", "link PATH TARGET" and "remove PATH".
//
// Every error and warning must be listed, by a prefix of its line. The other sorts
// of line (note, cause, symbol, caller, test, related, file, unread, unchecked, ignore, owner) are checked if the case has any.
func TestReviewCases(t *testing.T) {
	runChanges(t, "review", func(t *testing.T, g *opened, want txtar.File) {
		checkReview(t, want, must(g.Review(t.Context(), ReviewOptions{})))
	})
}

// runChanges commits each case of the archives in a folder of testdata, and checks it.
func runChanges(t *testing.T, folder string, check func(*testing.T, *opened, txtar.File)) {
	for _, name := range must(filepath.Glob("testdata/" + folder + "/*.txtar")) {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			files, repo := must(txtar.ParseFile(name)).Files, testrepo.New(t)
			isCase := func(f txtar.File) bool { return strings.HasPrefix(f.Name, "case ") }
			first := slices.IndexFunc(files, isCase)
			for _, f := range files[:first] {
				repo.Write(f.Name, string(f.Data))
			}
			base, g := repo.Commit(), openAt(t, repo.Dir, Options{IndexDir: t.TempDir()})
			for files = files[first:]; len(files) > 0; {
				end := 1 + slices.IndexFunc(append(slices.Clone(files[1:]), files[0]), isCase)
				repo.Git("reset", "-q", "--hard", base)
				for _, step := range files[1:end] {
					applyStep(t, repo, step)
				}
				repo.Commit()
				check(t, g, files[0])
				files = files[end:]
			}
		})
	}
}

func applyStep(t *testing.T, repo *testrepo.Repo, step txtar.File) {
	switch words := strings.Fields(step.Name); words[0] {
	case "write":
		repo.Write(words[1], string(step.Data))
	case "remove":
		repo.Remove(words[1])
	case "link":
		if err := os.Symlink(words[2], filepath.Join(repo.Dir, words[1])); err != nil {
			t.Skip(err)
		}
	case "move":
		repo.Write(words[2], string(must(os.ReadFile(filepath.Join(repo.Dir, words[1])))))
		repo.Remove(words[1])
	case "edit":
		for line := range strings.Lines(string(step.Data)) {
			old, now, _ := strings.Cut(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), `\n`, "\n"), " =>")
			replaceIn(t, repo, words[1], old, strings.TrimPrefix(now, " "))
		}
	default:
		t.Fatalf("unknown step %q", step.Name)
	}
}

func reviewLines(r *Review) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, f := range r.Findings {
		add("%s %s %s:%d %s", f.Severity, f.Rule, f.Path, f.Line, f.Message)
	}
	for _, f := range r.Findings {
		if f.Severity != "note" {
			add("cause %s:%d %s:%d", f.Path, f.Line, f.Cause.Path, f.Cause.Line)
		}
	}
	for _, s := range r.Symbols {
		add("symbol %s %s %s %s%s", s.Change, s.Path, s.QualifiedName, s.OldPath, s.OldName)
	}
	for _, s := range r.Symbols {
		for _, c := range s.Callers {
			add("caller %s %s:%d %s %s", s.Name, c.Path, c.Line, c.Name, c.Via)
		}
	}
	for _, test := range r.Tests {
		add("test %s %s", test.Path, test.Why)
	}
	for _, f := range r.Related {
		add("related %s %s", f.Path, f.Why)
	}
	for _, f := range r.Files {
		if f.FanIn.Count != nil {
			add("file %s %s %s %d", f.Status, f.Path, f.FanIn.Method, *f.FanIn.Count)
		} else {
			add("file %s %s %s", f.Status, f.Path, f.FanIn.Method)
		}
	}
	for _, n := range r.NotAssessed {
		add("unread %s %s", n.Path, n.Reason)
	}
	add("unchecked %s", r.NotChecked)
	for _, c := range r.NewIgnores {
		add("ignore %s:%d %s (%s) %s", c.Path, c.Line, c.Rule, c.Reason, cmp.Or(c.NoEffect, "silences"))
	}
	for _, o := range r.Owners {
		add("owner %s %v", o.Owner, o.Paths)
	}
	return lines
}

func claimsBreakage(id string) bool {
	return slices.ContainsFunc(Rules(), func(rule Rule) bool { return rule.ID == id && rule.Severity == "error" })
}

func checkReview(t *testing.T, c txtar.File, r *Review) {
	t.Helper()
	sortOf := func(line string) string { return strings.TrimSuffix(strings.Fields(line)[0], ":") }
	var want []string
	checked := []string{"error", "warning"}
	for line := range strings.Lines(string(c.Data)) {
		if checked = append(checked, sortOf(line)); !strings.HasSuffix(line, ": none\n") {
			want = append(want, strings.TrimSpace(line))
		}
		// Without its message, a warning could be given for the wrong reason and still pass.
		if words := strings.Fields(line); words[0] == "warning" && (len(words) < 6 || claimsBreakage(words[1]) && !strings.Contains(line, "; not an error, as ")) {
			t.Errorf("%s: give the reason of %s", c.Name, line)
		}
	}
	got := slices.DeleteFunc(reviewLines(r), func(line string) bool { return !slices.Contains(checked, sortOf(line)) })
	if !slices.EqualFunc(got, want, func(g, w string) bool {
		rest, ok := strings.CutPrefix(g, w)
		return ok && (rest == "" || strings.ContainsAny(rest[:1], " ,:"))
	}) {
		t.Errorf("%s\ngot:\n%s\nwant:\n%s", c.Name, strings.Join(got, "\n"), c.Data)
	}
}

func TestHugeReviewIsBounded(t *testing.T) {
	t.Parallel()
	const files = 2100
	repo := testrepo.New(t)
	write := func(name, value string) {
		repo.Write("hub.py", "def "+name+"(): pass\n")
		for i := range files {
			repo.Write(fmt.Sprintf("p%d/m%d.py", i%30, i), fmt.Sprintf("import hub\ndef f%d(): return hub.old(), %s\n", i, value))
		}
		repo.Commit()
	}
	write("old", "1")
	write("new", "2")
	r := must(openAt(t, repo.Dir, Options{}).Review(t.Context(), ReviewOptions{Patch: true}))
	if s := r.Summary; s.Files != files+1 || s.Symbols != files+1 || s.Errors != files {
		t.Errorf("summary %+v does not count everything", s)
	}
	if len(r.Files) != 1000 || len(r.Symbols) != 2000 || len(r.Findings) != 2000 || r.Findings[1999].Severity != "error" {
		t.Errorf("listed %d files, %d symbols and %d findings", len(r.Files), len(r.Symbols), len(r.Findings))
	}
	if hub := r.Symbols[0]; hub.Name != "new" || len(hub.Callers) != 100 || !hub.MoreCallers {
		t.Errorf("the cause of the errors is listed as %s with %d callers", hub.Name, len(hub.Callers))
	}
	var cut []string
	for _, c := range r.Cut {
		cut = append(cut, c.List)
	}
	for _, list := range []string{"files", "symbols", "callers", "related", "findings"} {
		if !slices.Contains(cut, list) {
			t.Errorf("cut is %v, without %s", cut, list)
		}
	}
	if shown := len(r.Patch.Files); shown != files+1 || r.Patch.Omitted != 0 {
		t.Errorf("the patch shows %d files and omits %d", shown, r.Patch.Omitted)
	}
}

// BenchmarkReview reviews HEAD of -repo from a cold start of everything but the index.
func BenchmarkReview(b *testing.B) {
	dir := benchGraph(b).ws.IndexDir
	review := func() {
		g := must(Open(*benchRepo, Options{IndexDir: dir, CacheDir: sharedCache}))
		must(g.Review(b.Context(), ReviewOptions{}))
		if err := g.Close(); err != nil {
			b.Fatal(err)
		}
	}
	review()
	for b.Loop() {
		review()
	}
}
