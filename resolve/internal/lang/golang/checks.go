package golang

import (
	"go/version"
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

var checks = rules.Checks{
	Rejects: rules.Rejects{
		Names: rules.Proven, Members: rules.Proven, Exports: rules.Proven, Modules: rules.Proven, Arguments: rules.Proven,
		Implementations: rules.Proven, Types: rules.Proven, Results: rules.Proven, Fields: rules.Proven, Duplicates: rules.Proven,
	},
	Matches: rules.SameCount, Clashes: clashes, BuiltTogether: builtTogether, Unbuilt: unbuilt,
	Plain:       []string{"string", "bool", "$slice", "$map", "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr byte rune float32 float64"},
	NeedsImport: func(rules.Source, *facts.Import) bool { return true },
	ChecksArity: true, DependencyLists: "go.mod go.work",
	Excluded: excluded, PromotesKeys: promotesKeys, Vendor: "vendor",
}

// excluded reports whether the go command passes over a file, as it does all below _examples.
func excluded(file rules.Source) bool {
	forOldRelease := strings.HasPrefix(file.Constraint, "!go1.") && !strings.Contains(file.Constraint, "||")
	return forOldRelease || rules.Listed(file.Constraint, "ignore") || strings.Contains("/"+file.Path, "/_") || strings.Contains("/"+file.Path, "/.")
}

func promotesKeys(p rules.Project, file string) bool {
	release := rules.Value(rules.Setting(p, rules.Nearest(p, path.Dir(file), "go.mod"), "go"))
	return version.Compare("go"+release, "go1.27") >= 0
}

func clashes(a, _ *facts.Def) bool { return a.Name != "init" || a.Kind != facts.Function }

// mainSystems are those that code is held to. A package may well not build on the others.
var mainSystems = []platform{{system: "linux", architecture: "amd64"}, {system: "darwin", architecture: "arm64"}, {system: "windows", architecture: "amd64"}}

func builtTogether(a, b rules.Source) (platform string, together bool) {
	for i, system := range mainSystems {
		if system.builds(a) && system.builds(b) && !excluded(a) && !excluded(b) {
			if i > 0 {
				platform = system.system
			}
			return platform, true
		}
	}
	return "", false
}

// unbuilt names a system that builds a file and none of the definers. The package must have
// a file that is meant for that system, or it may simply not support it.
func unbuilt(p rules.Project, from rules.Source, definers []rules.Source) string {
	for _, system := range mainSystems {
		if slices.ContainsFunc(definers, system.builds) || !system.builds(from) || !slices.ContainsFunc(definers, isForSomeSystems) {
			continue
		}
		for _, file := range p.Files(filesIn(path.Dir(from.Path))) {
			if sibling := (rules.Source{Path: file, File: p.Header(file)}); sibling.File != nil && isForSomeSystems(sibling) && system.builds(sibling) {
				return system.system
			}
		}
	}
	return ""
}

func isForSomeSystems(file rules.Source) bool {
	built := 0
	for _, system := range mainSystems {
		if system.builds(file) {
			built++
		}
	}
	return built > 0 && built < len(mainSystems)
}
