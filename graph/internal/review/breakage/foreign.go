package breakage

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
)

// The folders of other people's code, of tests' inputs, and of tests, in lower case.
var (
	vendorFolders  = strings.Fields("vendored _vendor third_party third-party thirdparty 3rdparty bower_components node_modules")
	fixtureFolders = strings.Fields("fixture fixtures __fixture__ test-fixtures test_fixtures __testfixtures__ testdata test-data test_data")
	testFolders    = strings.Fields("test tests __tests__ spec")
	// sampleFolders hold inputs only below a folder of tests.
	sampleFolders = strings.Fields("samples inputs snapshots __snapshots__ baselines expected golden")
)

// IsForeign reports whether a file is no code that the project writes and builds: it is generated, minified,
// bundled, vendored or a test's input. Such a file may count on what the repository lacks, or be broken on
// purpose, so only a change that breaks it is reported, and not what is wrong with it as it arrives.
func IsForeign(f *snapshot.File) bool {
	inTests := false
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(f.Path)), "/") {
		if slices.Contains(vendorFolders, folder) || slices.Contains(fixtureFolders, folder) || inTests && slices.Contains(sampleFolders, folder) {
			return true
		}
		inTests = inTests || slices.Contains(testFolders, folder)
	}
	name := path.Base(f.Path)
	return f.Entry.Is(store.Generated) || strings.Contains(name, ".bundle.") || strings.Contains(name, ".fixture.")
}
