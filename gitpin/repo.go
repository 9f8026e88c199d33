package gitpin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/graph/gitpin/internal/gitconfig"
	"example.com/graph/gitpin/internal/odb"
)

// Repo is an open repository. It is safe for concurrent use, and sees commits
// and packs that are added while it is open.
type Repo struct {
	// Root is the top of the work tree, with symlinks resolved, or "" in a bare repository.
	Root string
	// GitDir is the git folder: in a linked worktree, that worktree's own.
	GitDir string

	commonDir string // what linked worktrees share: objects, most refs, config
	config    gitconfig.Config
	store     *odb.Store
	readers   sync.Pool // of *Reader, for commits and trees

	mu     sync.Mutex
	pinned []OID // the last few commits handed out, to word the cure for missing content
}

// Open opens the repository that encloses dir, or fails with [ErrNotRepository].
// Git's environment variables, such as GIT_DIR, play no part.
func Open(dir string) (*Repo, error) {
	start, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		gitDir, err := gitDirOf(dir)
		switch {
		case err != nil:
			return nil, err
		case gitDir != "":
			return open(dir, gitDir)
		case filepath.Base(dir) != ".git" && isGitDir(dir): // the parent will claim a ".git"
			return open("", dir)
		case dir == filepath.Dir(dir):
			return nil, fmt.Errorf("%s: %w", start, ErrNotRepository)
		}
	}
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// gitDirOf returns the git folder of the work tree whose top is dir, or "".
func gitDirOf(dir string) (string, error) {
	dotGit := filepath.Join(dir, ".git")
	info, err := os.Stat(dotGit)
	switch {
	case err == nil && info.IsDir() && isGitDir(dotGit):
		return dotGit, nil
	case err == nil && info.IsDir():
		if _, err := os.ReadDir(dotGit); errors.Is(err, fs.ErrPermission) {
			return "", err
		}
		return "", nil
	case err != nil || !info.Mode().IsRegular():
		return "", nil
	}
	data, err := os.ReadFile(dotGit)
	if err != nil {
		return "", err
	}
	target, ok := strings.CutPrefix(string(data), "gitdir: ")
	if !ok {
		return "", fmt.Errorf("%s is a file with no \"gitdir:\" line; remove it or clone again", dotGit)
	}
	if target = relativeTo(dir, target); !isGitDir(target) {
		return "", fmt.Errorf("%s points to %q, which is not a git folder; make that folder available, or run `git worktree repair` in the main work tree", dotGit, target)
	}
	return target, nil
}

// relativeTo resolves a path, as git writes one in a file, against dir.
func relativeTo(dir, path string) string {
	if path = strings.TrimRight(path, "\r\n"); !filepath.IsAbs(path) {
		// Not Join, which would cancel ".." against a symlink in dir.
		path = dir + string(filepath.Separator) + path
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}

func commonDirOf(gitDir string) string {
	if data, err := os.ReadFile(filepath.Join(gitDir, "commondir")); err == nil {
		return relativeTo(gitDir, string(data))
	}
	return gitDir
}

func isGitDir(dir string) bool {
	if head, err := os.Lstat(filepath.Join(dir, "HEAD")); err != nil || head.IsDir() {
		return false
	}
	objects, err := os.Stat(filepath.Join(commonDirOf(dir), "objects"))
	if err != nil || !objects.IsDir() {
		return false
	}
	head, err := os.ReadFile(filepath.Join(dir, "HEAD"))
	if err != nil {
		return false
	}
	_, err = ParseOID(string(head[:min(len(head), hexSize)]))
	return err == nil || strings.HasPrefix(string(head), "ref:")
}

func open(root, gitDir string) (*Repo, error) {
	r := &Repo{Root: root, GitDir: gitDir, commonDir: commonDirOf(gitDir), config: gitconfig.Config{}}
	if err := r.config.Load(filepath.Join(r.commonDir, "config"), gitDir); err != nil {
		return nil, err
	}
	if format := r.config.Get("extensions.objectformat"); format != "" && format != "sha1" {
		name := strings.Replace(strings.ToUpper(format), "SHA", "SHA-", 1)
		return nil, fmt.Errorf("%s: %s repositories (extensions.objectFormat = %s) are not supported, only SHA-1", gitDir, name, format)
	}
	if format := r.config.Get("extensions.refstorage"); format != "" && format != "files" {
		return nil, fmt.Errorf("%s: %s repositories (extensions.refStorage) are not supported; run: git refs migrate --ref-format=files", gitDir, format)
	}
	if r.config.Bool("extensions.worktreeconfig") {
		if err := r.config.Load(filepath.Join(gitDir, "config.worktree"), gitDir); err != nil {
			return nil, err
		}
	}
	// These two settings describe the main work tree, not a linked one. A git
	// folder that was not found through a ".git" may have been committed by
	// anyone, and does not get to name a work tree.
	if root != "" && gitDir == r.commonDir {
		if r.config.Bool("core.bare") {
			r.Root = ""
		} else if tree := r.config.Get("core.worktree"); tree != "" {
			r.Root = relativeTo(gitDir, tree)
		}
	}
	r.store = odb.New(filepath.Join(r.commonDir, "objects"))
	r.readers.New = func() any { return r.NewReader() }
	return r, nil
}

// Bare reports whether the repository has no work tree.
func (r *Repo) Bare() bool { return r.Root == "" }

// Close releases the packs. Later reads fail.
func (r *Repo) Close() error { return r.store.Close() }
