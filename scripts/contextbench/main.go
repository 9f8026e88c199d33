// Contextbench measures `graph context` on a repository's own history, beside plain
// BM25 over file text. A commit's subject is the task, asked at its parent, and the
// source files that it changed are the answer. It knows only the public library.
//
//	go run ./scripts/contextbench [-commits 100] REPOSITORY...
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"example.com/graph/gitpin"
	"example.com/graph/graph"
)

const (
	top = 10
	// maxChanged leaves out the commits whose answer could not fit in the top.
	maxChanged = top
)

func main() {
	commits := flag.Int("commits", 100, "the number of commits to ask about")
	show := flag.Bool("show", false, "print each task, with the files that were missed")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() == 0 || *commits < 1 {
		log.Fatal("usage: contextbench [-commits N] [-show] REPOSITORY...")
	}
	fmt.Printf("mean recall in the top %d\nrepository\thead\tcommits\tBM25\tBM25, split\tcontext --no-git\tcontext\n", top)
	for _, dir := range flag.Args() {
		if err := measure(context.Background(), dir, *commits, *show); err != nil {
			log.Fatalf("%s: %v", dir, err)
		}
	}
}

// A task is one commit's question and answer.
type task struct {
	commit gitpin.Commit
	files  map[string]gitpin.OID // all that are indexed at its parent
	answer []string
}

func measure(ctx context.Context, dir string, commits int, show bool) (err error) {
	repo, err := gitpin.Open(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, repo.Close()) }()
	index, err := os.MkdirTemp("", "contextbench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(index)) }()
	g, err := graph.Open(dir, graph.Options{IndexDir: index})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, g.Close()) }()
	head, err := repo.Resolve("HEAD")
	if err != nil {
		return err
	}
	rankers := []func(task) ([]string, error){
		newBM25(repo, plainWords).rank, newBM25(repo, splitWords).rank, contextRanker(ctx, g, true), contextRanker(ctx, g, false),
	}
	sums, asked := make([]float64, len(rankers)), 0
	for c, err := range newestFirst(repo, head) {
		if err != nil {
			return err
		}
		t, err := newTask(ctx, repo, g, c)
		if err != nil {
			return err
		} else if len(t.answer) == 0 || len(t.answer) > maxChanged {
			continue
		}
		var missed []string
		for i, rank := range rankers {
			ranked, err := rank(t)
			if err != nil {
				return fmt.Errorf("commit %s: %w", c.ID.Short(), err)
			}
			missed = slices.DeleteFunc(slices.Clone(t.answer), func(p string) bool { return slices.Contains(ranked[:min(len(ranked), top)], p) })
			sums[i] += 1 - float64(len(missed))/float64(len(t.answer))
		}
		if show {
			fmt.Printf("%s %q: missed %d of %d %q\n", c.ID.Short(), c.Subject, len(missed), len(t.answer), missed)
		}
		if asked++; asked == commits {
			break
		}
	}
	if asked == 0 {
		return errors.New("no commit changes a source file that its parent has")
	}
	fmt.Printf("%s\t%s\t%d", dir, head.ID.Short(), asked)
	for _, sum := range sums {
		fmt.Printf("\t%.3f", sum/float64(asked))
	}
	fmt.Println()
	return nil
}

func contextRanker(ctx context.Context, g *graph.Graph, noGit bool) func(task) ([]string, error) {
	return func(t task) (paths []string, err error) {
		r, err := g.Context(ctx, t.commit.Subject, graph.ContextOptions{At: t.commit.Parents[0].String(), NoGit: noGit})
		for i := 0; err == nil && i < len(r.Files); i++ {
			paths = append(paths, r.Files[i].Path)
		}
		return paths, err
	}
}

// newTask gives no answer for a merge, a root, or a commit with no subject.
func newTask(ctx context.Context, repo *gitpin.Repo, g *graph.Graph, c gitpin.Commit) (task, error) {
	t := task{commit: c, files: map[string]gitpin.OID{}}
	if len(c.Parents) != 1 || c.Subject == "" {
		return t, nil
	}
	parent, err := repo.Commit(c.Parents[0])
	if err != nil {
		return t, err
	}
	changes, err := repo.Diff(parent.Tree, c.Tree)
	if err != nil {
		return t, err
	}
	for row, err := range g.SQL(ctx, parent.ID.String(), "SELECT path, content_hash FROM files") {
		if err == nil {
			t.files[row.Values[0].(string)], err = gitpin.ParseOID(row.Values[1].(string))
		}
		if err != nil {
			return t, err
		}
	}
	for _, change := range changes {
		if _, indexed := t.files[change.Old.Path]; indexed {
			t.answer = append(t.answer, change.Old.Path)
		}
	}
	return t, nil
}

// newestFirst yields a commit and all its ancestors, by their times.
func newestFirst(repo *gitpin.Repo, head gitpin.Commit) func(yield func(gitpin.Commit, error) bool) {
	return func(yield func(gitpin.Commit, error) bool) {
		queue, seen := []gitpin.Commit{head}, map[gitpin.OID]bool{}
		for len(queue) > 0 && yield(queue[0], nil) {
			parents := queue[0].Parents
			queue = queue[1:]
			for _, id := range parents {
				if seen[id] {
					continue
				}
				parent, err := repo.Commit(id)
				if err != nil {
					yield(parent, err)
					return
				}
				seen[id], queue = true, append(queue, parent)
			}
			slices.SortStableFunc(queue, func(a, b gitpin.Commit) int { return b.Time.Compare(a.Time) })
		}
	}
}
