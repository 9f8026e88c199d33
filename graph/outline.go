package graph

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/inspect"
	"example.com/graph/graph/internal/related"
	"example.com/graph/graph/internal/report"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/splice"
	"example.com/graph/graph/internal/store"
)

// Outline is what a file defines, and where it stands among the others.
type Outline struct {
	Path     string `json:"path"`
	Language string `json:"language"`
	Lines    int    `json:"lines"`
	Test     bool   `json:"test,omitempty"`
	// Incomplete says why the file was not read in full, if it was not.
	Incomplete string   `json:"incomplete,omitempty"`
	Symbols    []Symbol `json:"symbols"`
	Imports    []Import `json:"imports"`
	// Dependencies are the files that it refers into or imports by name, and Dependents those that do so to it.
	Dependencies []string `json:"dependencies"`
	Dependents   []string `json:"dependents"`
}

// Outline describes a file.
func (g *Graph) Outline(ctx context.Context, at, path string) (*Outline, error) {
	return askAbout(ctx, g, at, path, func(s *snapshot.Snapshot, n snapshot.Node) (*Outline, error) {
		f := n.File
		o := &Outline{
			Path: f.Path, Language: f.Entry.Language, Lines: f.Facts.Lines, Test: f.Entry.Is(store.Test), Incomplete: f.Entry.Reason,
			Symbols: symbolRows(s, f), Imports: append([]Import{}, importRows(s, f)...),
			Dependencies: []string{}, Dependents: append([]string{}, s.Users(f.Path)...),
		}
		for _, d := range s.Dependencies(f) {
			o.Dependencies = append(o.Dependencies, d.Path)
		}
		return o, nil
	})
}

// Source is the text of a symbol or a file, as UTF-8 with LF line ends.
type Source struct {
	Location
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Language  string `json:"language"`
	// ContentHash is the git blob id of the whole file, for [EditOptions.Expect].
	ContentHash string `json:"content_hash"`
	Doc         string `json:"doc,omitempty"`
	// Text is what [Graph.Edit] replaces. It lacks a doc comment that stands before the declaration.
	Text string `json:"text"`
}

// Source returns a target's source.
func (g *Graph) Source(ctx context.Context, at, target string) (*Source, error) {
	return askAbout(ctx, g, at, target, func(s *snapshot.Snapshot, n snapshot.Node) (*Source, error) {
		text, err := s.Source(n.File.Path)
		if err != nil {
			return nil, err
		}
		src := &Source{Location: locate(n), StartLine: 1, Language: n.File.Entry.Language, ContentHash: gitpin.OID(n.File.Entry.Blob).String()}
		if d := n.Def(); d != nil {
			start, end := splice.Span(text, d)
			text, src.StartLine, src.Doc = text[start:end], int(d.Start.Line), d.Doc
		}
		src.Text, src.EndLine = string(text), src.StartLine+bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n"))
		return src, nil
	})
}

// InspectOptions say how far to look for a name.
type InspectOptions struct {
	At string
	// AllFiles has every source file read for textual occurrences. By default a file
	// that has the name only in comments or strings is passed over.
	AllFiles bool
}

// Inspect returns a target's declarations, references, textual occurrences and neighbours.
func (g *Graph) Inspect(ctx context.Context, target string, o InspectOptions) (*Inspection, error) {
	return askAbout(ctx, g, o.At, target, func(s *snapshot.Snapshot, n snapshot.Node) (*Inspection, error) {
		in := inspect.New(s)
		in.Exhaustive = o.AllFiles
		return in.Node(n), nil
	})
}

// RelatedOptions bound a search for related files.
type RelatedOptions struct {
	At string
	// Hops is from 1 to 3, by default 2.
	Hops int
	// Limit is the most files to give, by default 40.
	Limit int
}

// RelatedFile is a file that lies near others, with its score and the reason for it.
type RelatedFile = report.Related

// RelatedFiles is the files that lie near some others, the nearest first.
type RelatedFiles struct {
	Files []RelatedFile `json:"files"`
	Cut   []Cut         `json:"cut"`
}

// Related ranks the files around some paths, in both directions, by the weight of
// the edges between them. Any target stands for its file.
func (g *Graph) Related(ctx context.Context, paths []string, o RelatedOptions) (*RelatedFiles, error) {
	if o.Hops < 0 || o.Hops > 3 {
		return nil, fmt.Errorf("hops must be from 1 to 3, not %d", o.Hops)
	} else if len(paths) == 0 {
		return nil, errors.New("name at least one file")
	}
	return ask(ctx, g, o.At, func(s *snapshot.Snapshot) (*RelatedFiles, error) {
		var seeds []related.Seed
		for _, path := range paths {
			n, err := find(s, path)
			if err != nil {
				return nil, err
			} else if !slices.ContainsFunc(seeds, func(seed related.Seed) bool { return seed.Path == n.File.Path }) {
				seeds = append(seeds, related.Seed{Path: n.File.Path})
			}
		}
		files, found := related.Rank(s, seeds, cmp.Or(o.Hops, 2), orDefault(o.Limit, 40), func(string) bool { return false })
		r := &RelatedFiles{Files: files, Cut: []Cut{}}
		if found > len(files) {
			r.Cut = append(r.Cut, Cut{List: "files", Reason: fmt.Sprintf("the best %d of the %d found are listed", len(files), found)})
		}
		return r, nil
	})
}
