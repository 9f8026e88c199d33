package gitpin

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// refs looks up refs for one revision.
type refs struct {
	repo       *Repo
	packed     []byte
	packedInfo fs.FileInfo
}

// validRefName follows git check-ref-format, which also keeps a name from
// leading out of the git folder.
func validRefName(name string) bool {
	if strings.ContainsAny(name, " ~^:?*[\\\x7f") || strings.Contains(name, "..") || strings.Contains(name, "@{") ||
		strings.HasSuffix(name, ".") || strings.HasPrefix(name, "-") || strings.ContainsFunc(name, func(c rune) bool { return c < ' ' }) {
		return false
	}
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || part[0] == '.' || strings.HasSuffix(part, ".lock") {
			return false
		}
	}
	return true
}

// isRootRef reports whether name is like HEAD or FETCH_HEAD, which lie directly
// in the git folder beside files that are not refs.
func isRootRef(name string) bool {
	return strings.HasSuffix(name, "HEAD") && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
}

// expand finds a ref by its short name, in git's order. It returns the zero OID
// if there is none.
func (rs *refs) expand(name string) (OID, error) {
	for _, form := range []string{"%s", "refs/%s", "refs/tags/%s", "refs/heads/%s", "refs/remotes/%s", "refs/remotes/%s/HEAD"} {
		if _, id, err := rs.follow(fmt.Sprintf(form, name)); err != nil || !id.IsZero() {
			return id, err
		}
	}
	return OID{}, nil
}

// follow returns the ref at which symbolic refs from name end, and its value.
func (rs *refs) follow(name string) (string, OID, error) {
	const maxLinks = 5
	for range maxLinks + 1 {
		if !validRefName(name) || !isRootRef(name) && !strings.HasPrefix(name, "refs/") {
			return name, OID{}, nil
		}
		value, found, err := rs.read(name)
		if err != nil || !found {
			return name, OID{}, err
		}
		if target, symbolic := strings.CutPrefix(value, "ref:"); symbolic {
			name = strings.TrimSpace(target)
			continue
		}
		// FETCH_HEAD has more after the id, or is empty after a failed fetch.
		id, err := ParseOID(value[:min(len(value), hexSize)])
		if err != nil && name != "FETCH_HEAD" {
			return name, id, fmt.Errorf("%w: ref %s holds no object id; check it with `git fsck`", ErrCorrupt, name)
		}
		return name, id, nil
	}
	return name, OID{}, fmt.Errorf("%w: symbolic ref %s leads to itself", ErrCorrupt, name)
}

func (rs *refs) read(name string) (value string, found bool, err error) {
	dir := rs.repo.commonDir
	if isRootRef(name) || strings.HasPrefix(name, "refs/bisect/") || strings.HasPrefix(name, "refs/worktree/") || strings.HasPrefix(name, "refs/rewritten/") {
		dir = rs.repo.GitDir
	}
	file := filepath.Join(dir, filepath.FromSlash(name))
	if info, err := os.Stat(file); errors.Is(err, fs.ErrPermission) {
		return "", false, err
	} else if err == nil && info.Mode().IsRegular() {
		if data, err := os.ReadFile(file); !errors.Is(err, fs.ErrNotExist) {
			return string(data), true, err
		}
	}
	// Git may have just moved the ref into packed-refs, so an earlier copy of
	// that file serves only while it is still the same file.
	file = filepath.Join(rs.repo.commonDir, "packed-refs")
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	} else if err != nil {
		return "", false, err
	}
	if !os.SameFile(info, rs.packedInfo) {
		if rs.packed, err = os.ReadFile(file); err != nil {
			return "", false, err
		}
		rs.packedInfo = info
	}
	if at := bytes.Index(rs.packed, []byte(" "+name+"\n")); at >= hexSize {
		return string(rs.packed[at-hexSize : at]), true, nil
	}
	return "", false, nil
}

// upstream returns the name of the ref that a branch, or HEAD's, tracks.
func (rs *refs) upstream(branch string) (string, error) {
	if branch == "HEAD" {
		name, _, err := rs.follow("HEAD")
		if err != nil {
			return "", err
		}
		branch = strings.TrimPrefix(name, "refs/heads/")
	}
	config := rs.repo.config
	remote, merge := config.Get("branch."+branch+".remote"), config.Get("branch."+branch+".merge")
	if remote == "." {
		return merge, nil
	}
	for _, spec := range config["remote."+remote+".fetch"] {
		from, to, _ := strings.Cut(strings.TrimPrefix(spec, "+"), ":")
		prefix, suffix, glob := strings.Cut(from, "*")
		rest, starts := strings.CutPrefix(merge, prefix)
		middle, ends := strings.CutSuffix(rest, suffix)
		if to != "" && starts && ends && (glob || middle == "") {
			return strings.Replace(to, "*", middle, 1), nil
		}
	}
	return "", fmt.Errorf("%q has no upstream branch; name the remote branch instead", branch)
}
