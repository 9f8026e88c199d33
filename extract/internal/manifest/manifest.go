// Package manifest reads, from a project's manifests, the settings that decide
// where imports point. It knows nothing of paths or other files.
package manifest

import (
	"bytes"
	"slices"

	"example.com/graph/extract/facts"
)

// Format is one kind of manifest.
type Format struct {
	// Name is the Language of its facts.
	Name string
	// Files are its base names or endings, separated by spaces.
	Files string
	read  func(text []byte, s *settings) error
}

// AnyJSON is the provisional language of a JSON file, which may be a tsconfig by any name.
const AnyJSON = "json"

// Formats are the manifests that are read.
var Formats = []Format{
	{"go.mod", "go.mod", goModule},
	{"go.work", "go.work", goModule},
	{"package.json", "package.json", npmPackage},
	{"workspace", "pnpm-workspace.yaml lerna.json", npmWorkspace},
	{"tsconfig", "tsconfig.json jsconfig.json", tsconfig},
	{AnyJSON, ".json", tsconfig},
	{"pyproject.toml", "pyproject.toml", pyproject},
	{"composer.json", "composer.json", composer},
	{"pubspec.yaml", "pubspec.yaml", pubspec},
	{"csproj", ".csproj", csharpProject},
	{"Cargo.toml", "Cargo.toml", cargo},
}

type settings []facts.Setting

// add appends values to a key, if there are any.
func (s *settings) add(key string, values ...string) {
	values = slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "" })
	if len(values) == 0 {
		return
	}
	if n := len(*s); n > 0 && (*s)[n-1].Key == key {
		(*s)[n-1].Values = append((*s)[n-1].Values, values...)
		return
	}
	*s = append(*s, facts.Setting{Key: key, Values: values})
}

// Read returns a manifest's facts, and reports whether the language is a manifest's.
func Read(language string, text []byte) (*facts.File, bool) {
	i := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == language })
	if i < 0 {
		return nil, false
	}
	const maxConfig = 128 << 10
	if language == AnyJSON && (len(text) > maxConfig || !bytes.Contains(text, []byte(`"compilerOptions"`)) && !bytes.Contains(text, []byte(`"extends"`))) {
		return &facts.File{}, true
	}
	var s settings
	err := Formats[i].read(text, &s)
	if language == AnyJSON {
		if language = "tsconfig"; err != nil || len(s) == 0 {
			return &facts.File{}, true
		}
	}
	f := &facts.File{Language: language, Flags: facts.Manifest, Lines: bytes.Count(text, []byte("\n")), Settings: s}
	if err != nil {
		f.Problems = []facts.Problem{{Kind: facts.Degraded, Message: "not a valid " + language + ", so imports that rely on it are unresolved: " + err.Error()}}
	}
	return f, true
}
