package gitpin

import (
	"encoding/hex"
	"fmt"

	"github.com/go-git/go-git/v5/plumbing"

	"example.com/graph/gitpin/internal/odb"
)

// OID is the SHA-1 id of a git object. As a tree, the zero OID is the empty tree.
type OID [20]byte

const hexSize = 2 * len(OID{})

// ParseOID reads an id of 40 hex digits.
func ParseOID(s string) (OID, error) {
	var id OID
	if len(s) == hexSize {
		if _, err := hex.Decode(id[:], []byte(s)); err == nil {
			return id, nil
		}
	}
	return OID{}, fmt.Errorf("%q is not an object id of %d hex digits", s, hexSize)
}

// HashBlob returns the id that git gives to a blob with this content.
func HashBlob(content []byte) OID { return odb.Hash(plumbing.BlobObject, content) }

// String returns the id's 40 hex digits.
func (id OID) String() string { return hex.EncodeToString(id[:]) }

// Short returns the first 12 hex digits, for display.
func (id OID) Short() string { return hex.EncodeToString(id[:6]) }

// IsZero reports whether id is the zero OID.
func (id OID) IsZero() bool { return id == OID{} }
