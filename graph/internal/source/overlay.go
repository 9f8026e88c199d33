package source

import (
	"slices"

	"example.com/graph/gitpin"
)

// overlay is a scan in which one file has other content.
type overlay struct {
	*Worktree
	path    string
	content []byte
}

// With returns the tree as it would be if one of its files had other content.
func (w *Worktree) With(path string, content []byte) Tree {
	changed := &Worktree{folder: w.folder, files: slices.Clone(w.files), folders: map[gitpin.OID][]gitpin.Entry{}}
	f := changed.File(path)
	f.ID, f.Size = gitpin.HashBlob(content), int64(len(content))
	changed.root, _ = changed.hashFolder(changed.files, "")
	return overlay{changed, path, content}
}

func (o overlay) NewReader() Reader {
	read := o.Worktree.NewReader()
	return func(path string, id gitpin.OID, maxSize int64) ([]byte, error) {
		if path != o.path {
			return read(path, id, maxSize)
		} else if int64(len(o.content)) > maxSize {
			return nil, gitpin.ErrTooLarge
		}
		return slices.Clone(o.content), nil
	}
}
