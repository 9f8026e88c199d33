package gitpin

import (
	"errors"
	"fmt"

	"github.com/go-git/go-git/v5/plumbing"

	"example.com/graph/gitpin/internal/odb"
)

// A Reader reads blobs for one goroutine. It keeps up to 16 MB of delta bases,
// and needs no closing.
type Reader struct {
	repo    *Repo
	objects *odb.Reader
}

// NewReader returns a reader for one worker.
func (r *Repo) NewReader() *Reader { return &Reader{r, r.store.NewReader()} }

// Blob returns a blob's content, which the caller owns. One of over maxSize
// bytes gives [ErrTooLarge] without being inflated. A maxSize of 0 means 1 GiB.
func (rd *Reader) Blob(id OID, maxSize int64) ([]byte, error) {
	return rd.content(plumbing.BlobObject, id, maxSize)
}

// content reads a tree or a blob.
func (rd *Reader) content(want plumbing.ObjectType, id OID, maxSize int64) ([]byte, error) {
	typ, data, err := rd.object(id, maxSize)
	switch {
	case errors.Is(err, odb.ErrMissing) && id == odb.Hash(want, nil):
		return nil, nil // git need not store the empty tree
	case errors.Is(err, odb.ErrMissing):
		return nil, rd.repo.missingContent(want.String(), id)
	case err == nil && typ != want:
		return nil, fmt.Errorf("object %s is a %s, not a %s", id.Short(), typ, want)
	}
	return data, err
}

func (rd *Reader) object(id OID, maxSize int64) (plumbing.ObjectType, []byte, error) {
	typ, data, err := rd.objects.Read(id, maxSize)
	if errors.Is(err, ErrCorrupt) {
		err = fmt.Errorf("reading object %s: %w; check it with `git fsck`, or clone again", id, err)
	} else if err != nil {
		err = fmt.Errorf("reading object %s: %w", id.Short(), err)
	}
	return typ, data, err
}

// maxMetadata bounds a commit, a tag or one tree.
const maxMetadata = 256 << 20

func (r *Repo) object(id OID) (plumbing.ObjectType, []byte, error) {
	rd := r.readers.Get().(*Reader)
	defer r.readers.Put(rd)
	return rd.object(id, maxMetadata)
}

func (r *Repo) content(want plumbing.ObjectType, id OID, maxSize int64) ([]byte, error) {
	rd := r.readers.Get().(*Reader)
	defer r.readers.Put(rd)
	return rd.content(want, id, maxSize)
}
