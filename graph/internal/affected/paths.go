package affected

import (
	"iter"
	"path"
	"slices"
	"strings"

	"example.com/graph/graph/internal/snapshot"
)

// What the names of folders and files say, in any language.
var (
	testFolders = wordsOf("test tests testing spec specs __tests__ e2e Tests")
	dataFolders = wordsOf("testdata test[-_]data* testData TestData fixtures __fixtures__ _fixture* *snapshots* golden* cassettes")
	docFolders  = wordsOf("doc docs documentation")
	// No test loads what is in these, unless it says so.
	asideFolders = wordsOf("doc docs documentation example* _example* sample* demo* bench* scripts tools bin")
	docFiles     = wordsOf(`*.md *.markdown *.rst *.adoc README* LICEN[CS]E* COPYING* NOTICE* AUTHORS* CHANGE[SL]* CONTRIBUTORS* CITATION*
		CODEOWNERS FUNDING.* .mailmap .gitignore .editorconfig .git-blame-ignore-revs`)
)

const root = "./"

// foldersAbove yields a file's folder and those around it, the innermost first.
func foldersAbove(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := snapshot.FolderOf(name); yield(folder) && folder != root; {
			folder = parentOf(folder)
		}
	}
}

func parentOf(folder string) string { return snapshot.FolderOf(strings.TrimSuffix(folder, "/")) }

// outermost returns the outermost folder around a file that has one of some names, or "".
func outermost(name string, names words) (found string) {
	for folder := range foldersAbove(name) {
		if names.has(path.Base(folder)) {
			found = folder
		}
	}
	return found
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// moduleName is how a string that names a module ends, whether it is written with dots or slashes.
func moduleName(name string) string { return path.Base(path.Dir(name)) + "." + stemOf(name) }

// spellings returns the parts of a string that may name a file or a folder. A dotted name
// also gives the module that its last part may be in.
func spellings(text, from string) (parts []string) {
	if !strings.ContainsAny(text, `./\:#`) {
		return []string{text}
	}
	if strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../") {
		parts = append(parts, moduleName(path.Join(path.Dir(from), text)))
	}
	parts = append(parts, strings.FieldsFunc(text, func(c rune) bool { return c == '/' || c == '\\' })...)
	names := strings.FieldsFunc(text, func(c rune) bool { return c == '.' || c == '/' || c == '\\' || c == ':' || c == '#' })
	for i := max(1, len(names)-2); i < len(names); i++ {
		parts = append(parts, names[i-1]+"."+names[i])
	}
	return slices.Compact(parts)
}

// A place is what the folders around a file say of it.
type place struct{ isData, isAside, amongTests bool }

func (m *model) placeOf(name string) place {
	folder := path.Dir(name)
	p, known := m.places[folder]
	if !known {
		p = place{outermost(name, dataFolders) != "", outermost(name, asideFolders) != "", outermost(name, testFolders) != ""}
		m.places[folder] = p
	}
	return p
}
