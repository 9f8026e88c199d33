package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/relevance"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/source"
	"example.com/graph/graph/internal/store"
)

// ContextOptions bound the context for a task.
type ContextOptions struct {
	At string
	// Budget is the most tokens that the files may cost, at four bytes a token. The default is 12,000.
	Budget int
	// MaxFiles is by default 25.
	MaxFiles int
	// NoGit disregards recent commits and uncommitted changes.
	NoGit bool
	// Source asks for each excerpt's Text. It counts against the budget either way.
	Source bool
}

// TaskContext is the code that a task is likely to need.
type TaskContext struct {
	// Files has the best first.
	Files  []ContextFile `json:"files"`
	Tokens int           `json:"tokens"`
	Budget int           `json:"budget"`
	Cut    []Cut         `json:"cut"`
}

// ContextFile is a file, with the parts of it that matter.
type ContextFile struct {
	Path string `json:"path"`
	// Score is 1 for the best file.
	Score    float64   `json:"score"`
	Tokens   int       `json:"tokens"`
	Why      string    `json:"why"`
	Excerpts []Excerpt `json:"excerpts"`
}

// Excerpt is the lines of a symbol, or of a whole file.
type Excerpt struct {
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	// Partial means that only a part of the symbol fitted, as a rule its start.
	Partial bool   `json:"partial,omitempty"`
	Text    string `json:"text,omitempty"`
	// SymbolLines are the first and last line of the whole symbol, if it is Partial.
	SymbolLines [2]int `json:"symbol_lines,omitzero"`
}

// Context finds the files and symbols that a task, in plain words, is likely to need.
func (g *Graph) Context(ctx context.Context, task string, o ContextOptions) (*TaskContext, error) {
	if strings.TrimSpace(task) == "" {
		return nil, errors.New("the task is empty; describe it in a few words")
	}
	return ask(ctx, g, o.At, func(s *snapshot.Snapshot) (*TaskContext, error) {
		text, err := g.ws.Text(ctx, store.FileTerms, s, store.TextSource{NewFiller: relevance.Fillers(s)})
		if err != nil {
			return nil, err
		}
		defer func() { _ = text.Close() }() // it has only been read since it was opened
		index, err := text.Terms()
		if err != nil {
			return nil, err
		}
		ranking, err := relevance.Rank(ctx, s, index, task, g.activity(s.Tree, o))
		if err != nil {
			return nil, err
		}
		r := &TaskContext{Files: []ContextFile{}, Budget: orDefault(o.Budget, 12000), Cut: []Cut{}}
		chosen, omitted, err := ranking.Select(r.Budget, orDefault(o.MaxFiles, 25))
		for _, sel := range chosen {
			r.Files, r.Tokens = append(r.Files, newContextFile(sel, o.Source)), r.Tokens+sel.Tokens
		}
		if omitted > 0 {
			r.Cut = append(r.Cut, Cut{List: "files", Reason: fmt.Sprintf("%d weaker matches did not fit; raise the budget or the limit of files", omitted)})
		}
		return r, err
	})
}

func newContextFile(sel relevance.Selection, withSource bool) ContextFile {
	f := ContextFile{Path: sel.Path, Score: math.Round(1000*sel.Score) / 1000, Tokens: sel.Tokens, Why: sel.Why(), Excerpts: []Excerpt{}}
	for _, e := range sel.Excerpts {
		if !withSource {
			e.Text = ""
		}
		excerpt := Excerpt{Name: e.QualifiedName(), Kind: e.Kind(), StartLine: e.First, EndLine: e.Last, Partial: e.Partial, Text: e.Text}
		if d := e.Def(); d != nil && e.Partial {
			excerpt.SymbolLines = [2]int{int(d.Start.Line), int(d.End.Line)}
		}
		f.Excerpts = append(f.Excerpts, excerpt)
	}
	return f
}

// historyLength is the number of commits that count as recent.
const historyLength = 1000

// activity reads what git knows of the work on a tree. It only ranks, so what cannot be read is left out.
func (g *Graph) activity(tree source.Tree, o ContextOptions) (a relevance.Activity) {
	if o.NoGit || g.ws.Repo == nil {
		return a
	}
	head, err := g.ws.Revision(cmp.Or(o.At, "HEAD"))
	if err == nil {
		a.History, err = g.ws.Repo.Recent(head.ID, historyLength)
	}
	if err == nil {
		a.Edited, err = source.Edited(source.Commit(g.ws.Repo, head.Tree), tree)
	}
	if err != nil && !errors.Is(err, gitpin.ErrNoCommits) {
		g.ws.Notice("ranking without all of git's history: " + err.Error())
	}
	return a
}
