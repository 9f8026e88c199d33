// Package grammarswasm embeds the tree-sitter grammars as compressed WASM
// modules, with their manifest and licences. `make grammars` rebuilds them.
//
// It is data only: it knows nothing of how a module is run or what a tree means.
package grammarswasm

import (
	"embed"
	"encoding/json"
	"io/fs"
)

//go:embed *.wasm.zst
var modules embed.FS

//go:embed licences
var licences embed.FS

//go:embed manifest.json
var manifest []byte

// Manifest says what the modules were built from.
type Manifest struct {
	Zig      string    `json:"zig"` // version of the C toolchain
	Runtime  Package   `json:"runtime"`
	Grammars []Package `json:"grammars"` // sorted by name
}

// Package pins the npm package that holds one grammar, or the runtime.
type Package struct {
	Name      string `json:"name"`
	Package   string `json:"package"`
	Version   string `json:"version"`
	Integrity string `json:"integrity"`        // of the package's archive, in npm's notation
	Licence   string `json:"licence"`          // SPDX identifier
	Source    string `json:"source"`           // folder of the C sources within the package
	Digest    string `json:"digest,omitempty"` // SHA-256 of the uncompressed module, in hex
}

// Modules holds NAME.wasm.zst for each grammar.
func Modules() fs.FS { return modules }

// Licences holds licences/NAME.txt for each grammar and for each library
// linked into the modules.
func Licences() fs.FS { return licences }

// ReadManifest decodes the embedded manifest.
func ReadManifest() Manifest {
	var m Manifest
	if err := json.Unmarshal(manifest, &m); err != nil {
		panic("grammarswasm: the embedded manifest is not JSON: " + err.Error())
	}
	return m
}
