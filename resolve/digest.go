package resolve

import (
	"embed"
	"sync"

	"example.com/graph/extract/facts"
)

//go:embed *.go internal
var code embed.FS

var digest = sync.OnceValue(func() uint64 { return facts.CodeDigest(code) })

// Digest identifies the resolver. It is a hash of the package's own source, so
// links stored under it are never those of other code.
func Digest() uint64 { return digest() }
