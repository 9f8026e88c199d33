package review

import (
	"path"
	"slices"
	"strings"
)

// traits are what the rules need to know of a language.
type traits uint16

const (
	// compiled: every name is checked before the program runs, against declared types.
	compiled traits = 1 << iota
	// cyclesHurt: an import cycle is rejected, or leaves a module half loaded.
	cyclesHurt
	// folderWide: the files of a folder see each other with no import.
	folderWide
	// projectWide: files anywhere see each other with no import of a file.
	projectWide
	// erasesTypes: an import that brings only types is gone at run time.
	erasesTypes
	// namesClash: a wildcard import may not bring a name that is already in scope.
	namesClash
	// includesText: a file sees only what its includes declare, though all names share one space.
	includesText
	// lazy: the compiler checks only the declarations that something uses.
	lazy
	// extendsOutside: code can add members to a type from outside the repository.
	extendsOutside
)

var languageTraits = map[string]traits{
	"c":          compiled | cyclesHurt | includesText,
	"cpp":        compiled | cyclesHurt | includesText,
	"csharp":     compiled | extendsOutside | projectWide,
	"dart":       compiled | extendsOutside,
	"elixir":     projectWide,
	"go":         compiled | cyclesHurt | folderWide | namesClash,
	"java":       compiled | folderWide,
	"javascript": cyclesHurt,
	"kotlin":     compiled | extendsOutside | folderWide,
	"php":        folderWide,
	"python":     cyclesHurt,
	"ruby":       cyclesHurt | extendsOutside | projectWide,
	"rust":       compiled,
	"svelte":     cyclesHurt | erasesTypes,
	"swift":      compiled | extendsOutside | projectWide,
	"tsx":        cyclesHurt | erasesTypes,
	"typescript": cyclesHurt | erasesTypes,
	"vue":        cyclesHurt | erasesTypes,
	"zig":        compiled | lazy,
}

func is(language string, t traits) bool { return languageTraits[language]&t != 0 }

// dependencyLists pairs languages with the files in which their projects name dependencies.
var dependencyLists = [][2]string{
	{"c cpp", "CMakeLists.txt meson.build configure.ac Makefile conanfile.* vcpkg.json"},
	{"csharp", "*.csproj Directory.*.props"},
	{"dart", "pubspec.yaml"},
	{"elixir", "mix.exs"},
	{"go", "go.mod go.work"},
	{"java kotlin", "pom.xml *.gradle *.gradle.kts *.versions.toml"},
	{"javascript typescript tsx vue svelte", "package.json pnpm-workspace.yaml"},
	{"php", "composer.json"},
	{"python", "pyproject.toml requirements*.txt setup.py setup.cfg Pipfile"},
	{"ruby", "Gemfile *.gemspec"},
	{"rust", "Cargo.toml"},
	{"swift", "Package.swift Podfile"},
	{"zig", "build.zig build.zig.zon"},
}

// listsDependencies reports whether a file of that name can give a language's code a dependency.
func listsDependencies(name, language string) bool {
	matches := func(pattern string) bool {
		ok, _ := path.Match(pattern, name) // the patterns are well formed
		return ok
	}
	return name == ".gitmodules" || slices.ContainsFunc(dependencyLists, func(list [2]string) bool {
		return slices.Contains(strings.Fields(list[0]), language) && slices.ContainsFunc(strings.Fields(list[1]), matches)
	})
}
