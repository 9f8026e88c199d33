// Package jvm holds the package rules that Java, Kotlin and Scala share. It knows nothing of syntax trees.
package jvm

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

const family = "jvm"

// Java is the language.
var Java = rules.Language{
	Names: "java", Family: family, Prelude: javaPrelude + libraryPrelude, IsTest: isTest,
	Projects: projects,
	API: rules.API{Internal: func(_ *rules.Description, file rules.Source) bool {
		return slices.Contains(strings.Split(file.Module, "."), "internal")
	}},
	Modules: rules.Modules{Space: func(file rules.Source) string { return file.Module }, Publish: publish, Import: importName},
	Lookup:  rules.Lookup{Prefer: prefer, Sees: sees, Namespaces: true, Ambient: true, TypesApart: true, CallsApart: true},
	Members: rules.Members{Root: "Object", Synonym: synonym, StrictStatics: true},
	Calls:   rules.Calls{Overloads: rules.ByType, Converts: javaConversions, SingleMethodLambdas: true, TypesNotCalled: true},
	Checks:  javaChecks,
	Traits:  rules.Traits{Testing: testRules, Compiled: true, FolderWide: true, Synthesized: "annotationType", BuildRoots: "settings.gradle settings.gradle.kts"},
}

func isTest(file rules.Source) bool {
	for folder := range strings.SplitSeq(path.Dir(file.Path), "/") {
		if folder == "main" {
			return false
		}
		if folder == "test" || folder == "tests" || folder == "testFixtures" || strings.HasSuffix(folder, "Test") {
			return true
		}
	}
	stem := rules.Stem(file.Path)
	return strings.HasSuffix(stem, "Test") || strings.HasSuffix(stem, "Tests") || strings.HasSuffix(stem, "IT")
}

func filesOf(pkg string) rules.Name { return rules.Name{Topic: "jvm files", Value: pkg} }

func hasPackage(pkg string) rules.Name {
	return rules.Name{Topic: "jvm package", Value: pkg, Presence: true}
}

func publish(file rules.Source) []rules.Name {
	return []rules.Name{filesOf(file.Module), hasPackage(file.Module)}
}

// prefer ranks classes of one name: those of the asker's own project, then the nearest, then those that are not tests.
func prefer(p rules.Project, from rules.Source, candidate string) int {
	rank := 2 * rules.Shared(from.Path, candidate)
	if p.Owner(family, path.Dir(from.Path)) == p.Owner(family, path.Dir(candidate)) {
		rank += 1 << 16
	}
	if !isTest(rules.Source{Path: candidate}) {
		rank++
	}
	return rank
}

// importName finds the package that an import starts with. What follows it are nested types.
func importName(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	names := strings.Split(imp.Specifier, ".")
	names = names[:len(names)-1]
	for n := len(names); n > 0; n-- {
		pkg := strings.Join(names[:n], ".")
		if p.Any(hasPackage(pkg)) {
			m := rules.Module{Kind: rules.Space, Space: pkg, Members: names[n:]}
			// A top-level function may have overloads anywhere in its package.
			if (imp.Flags&facts.Wildcard != 0 || imp.Name != "" && imp.Name[0] >= 'a') && n == len(names) {
				m.Folders = folders(p, from, pkg)
			}
			return m
		}
		if name := names[n-1]; name == "" || name[0] >= 'a' { // a package that is not here, not a class in one
			break
		}
	}
	if len(names) > 0 && rules.Listed("java javax kotlin", names[0]) {
		return rules.Module{Kind: rules.Standard}
	}
	return rules.Module{Kind: rules.External}
}

// folders returns where a package is, as the asker's project sees it.
func folders(p rules.Project, from rules.Source, pkg string) (dirs []string) {
	files := p.Files(filesOf(pkg))
	if !isTest(from) && slices.ContainsFunc(files, func(file string) bool { return !isTest(rules.Source{Path: file}) }) {
		files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return isTest(rules.Source{Path: file}) })
	}
	for _, file := range files {
		dirs = append(dirs, path.Dir(file)+"/")
	}
	slices.Sort(dirs)
	dirs = slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return !p.Visible(from, path.Join(dir, "_")) })
	if own := slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool { return p.Owner(family, path.Clean(dir)) != p.Owner(family, path.Dir(from.Path)) }); len(own) > 0 {
		return own
	}
	return dirs
}
