package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/graph/graph/internal/selection"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/workspace"
)

// Status sums up a snapshot.
type Status struct {
	// Commit is empty for the working tree.
	Commit string `json:"commit,omitempty"`
	Files  int    `json:"files"`
	// Languages counts files, and Kinds symbols.
	Languages map[string]int `json:"languages"`
	Kinds     map[string]int `json:"kinds"`
	// References and Imports count by outcome: resolved, ambiguous, external and unresolved.
	References map[string]int `json:"references"`
	Imports    map[string]int `json:"imports"`
	// Skipped lists the source files, links and folders that were left out. Ignored paths are not listed.
	Skipped []PathReason `json:"skipped"`
	// Degraded lists the files that were read by a weaker method, or only in part.
	Degraded []PathReason `json:"degraded"`
	// SyntaxErrors lists the files of which a part did not parse.
	SyntaxErrors []PathReason `json:"syntax_errors"`
	IndexDir     string       `json:"index_dir"`
	IndexBytes   int64        `json:"index_bytes"`
}

// PathReason is a file, or a folder with its final slash, and why it is listed.
type PathReason struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Status counts what is indexed, and lists what is not.
func (g *Graph) Status(ctx context.Context, at string) (status *Status, err error) {
	index, err := g.ws.Store()
	if err != nil {
		return nil, err
	}
	v, err := g.ws.Pin(ctx, at)
	if err != nil {
		return nil, err
	}
	err = g.ws.Read(ctx, func(s []*snapshot.Snapshot) error {
		counts := s[0].Counts()
		status = &Status{
			Commit: commitOf(v), Files: counts[snapshot.CountFiles],
			Languages: counts.Group(snapshot.ByLanguage), Kinds: counts.Group(snapshot.ByKind),
			References: counts.Group(snapshot.ByRefOutcome), Imports: counts.Group(snapshot.ByImportOutcome),
			Skipped: []PathReason{}, Degraded: []PathReason{}, SyntaxErrors: []PathReason{},
			IndexDir: index.Dir(), IndexBytes: index.Size(),
		}
		for name, e := range s[0].Walk("") {
			switch {
			case e.State == store.Skipped:
				status.Skipped = append(status.Skipped, PathReason{name, e.Reason})
			case e.Is(store.Degraded):
				status.Degraded = append(status.Degraded, PathReason{name, e.Reason})
			case e.Is(store.Flawed):
				status.SyntaxErrors = append(status.SyntaxErrors, PathReason{name, e.Reason})
			}
		}
		return nil
	}, v)
	return status, err
}

// PathStatus says why a file or folder is or is not indexed.
type PathStatus struct {
	Path    string `json:"path"`
	Indexed bool   `json:"indexed"`
	// Reason says why it is not indexed, or why an indexed file may be incomplete.
	Reason   string `json:"reason,omitempty"`
	Language string `json:"language,omitempty"`
	Test     bool   `json:"test,omitempty"`
	// Files and Symbols count what is indexed at or below the path.
	Files   int `json:"files"`
	Symbols int `json:"symbols"`
}

// ErrNoPath means that the tree asked about has no such file or folder.
var ErrNoPath = errors.New("no such file or folder")

// PathStatus explains one path. Its error is ErrNoPath if there is no such path.
func (g *Graph) PathStatus(ctx context.Context, at, name string) (status *PathStatus, err error) {
	if name = path.Clean(name); !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%s is outside the root", name)
	}
	v, err := g.ws.Pin(ctx, at)
	if err != nil {
		return nil, err
	}
	err = g.ws.Read(ctx, func(all []*snapshot.Snapshot) (err error) {
		s := all[0]
		if e := s.Entry(name); e != nil {
			status = &PathStatus{
				Path: name, Indexed: e.State == store.Indexed, Reason: cmp.Or(s.Why(name), e.Reason),
				Language: e.Language, Test: e.Is(store.Test), Symbols: int(e.Symbols),
			}
			if status.Indexed {
				status.Files = 1
			} else if e.State == store.Manifest && e.Reason != "" {
				status.Reason += "; " + e.Reason
			}
		} else if name == "." || s.Entry(name+"/") != nil {
			status = folderStatus(s, name+"/")
		} else {
			status = &PathStatus{Path: name}
			status.Reason, err = g.whyAbsent(s, v, name)
		}
		return err
	}, v)
	return status, err
}

const noSource = "it holds no source file that is indexed"

func folderStatus(s *snapshot.Snapshot, dir string) *PathStatus {
	status := &PathStatus{Path: dir}
	for _, e := range s.Walk(dir) {
		if e.State == store.Indexed {
			status.Indexed, status.Files, status.Symbols = true, status.Files+1, status.Symbols+int(e.Symbols)
		}
	}
	if !status.Indexed {
		status.Reason = cmp.Or(s.Why(dir), noSource)
	}
	return status
}

// whyAbsent explains a path that the snapshot does not list.
func (g *Graph) whyAbsent(s *snapshot.Snapshot, v *workspace.Version, name string) (string, error) {
	reason := cmp.Or(s.Why(name), s.Why(name+"/"))
	if !v.IsWorktree() || reason != "" {
		return reason, notFound(name, reason == "")
	} else if first, _, _ := strings.Cut(name, "/"); first == ".git" {
		return "git's own folder", nil
	}
	rule, err := g.ws.Folder.Ignored(name)
	if rule != "" || err != nil {
		return selection.IgnoredBy(rule), err
	}
	info, err := os.Lstat(filepath.Join(g.ws.Root, name))
	if err == nil && info.IsDir() {
		return noSource, nil
	}
	return "not a regular file", notFound(name, err != nil)
}

func notFound(name string, missing bool) error {
	if missing {
		return fmt.Errorf("%s: %w", name, ErrNoPath)
	}
	return nil
}
