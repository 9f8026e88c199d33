package javascript

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/graph/resolve/internal/rules"
)

func packageNamed(name string) rules.Name { return rules.Name{Topic: "npm package", Value: name} }

// workspacePackage finds the package whose name is the longest start of a
// specifier, and returns its manifest and the rest as "." or "./path".
func workspacePackage(p rules.Project, own, specifier string) (manifest, subpath string) {
	for name := specifier; name != "." && name != "/"; name = path.Dir(name) {
		manifests := slices.DeleteFunc(slices.Clone(p.Files(packageNamed(name))), func(manifest string) bool {
			return manifest != own && !isMember(p, manifest) && !slices.Contains(rules.Setting(p, own, "linked"), name)
		})
		if manifests = rules.Closest(own, manifests); len(manifests) > 0 {
			return manifests[0], "." + specifier[len(name):]
		}
	}
	return "", ""
}

// isMember reports whether a workspace lists a package.
func isMember(p rules.Project, manifest string) bool {
	dir := path.Dir(manifest)
	for root := range rules.Ancestors(dir) {
		rest, _ := rules.Under(root, dir)
		for _, name := range []string{"package.json", "pnpm-workspace.yaml", "lerna.json"} {
			member := false
			for _, glob := range rules.Setting(p, path.Join(root, name), "workspaces") {
				pattern, negated := strings.CutPrefix(glob, "!")
				if ok, _ := doublestar.Match(path.Clean(pattern), rest); ok {
					member = !negated
				}
			}
			if member {
				return true
			}
		}
	}
	return false
}

func inWorkspace(p rules.Project, own, specifier string) rules.Module {
	manifest, subpath := workspacePackage(p, own, specifier)
	if manifest == "" {
		return rules.Module{Kind: rules.External}
	}
	dir := path.Dir(manifest)
	m := mapped(p, manifest, "exports ", subpath)
	for _, folder := range []string{".", "src"} {
		if m.Kind == rules.Missing {
			m = moduleAt(p, rules.Join(dir, folder, subpath), subpath == ".")
		}
	}
	if m.Kind == rules.Missing {
		m = built(p, dir, subpath)
	}
	if m.Kind == rules.Missing && manifest == own { // a package may depend on a namesake
		return rules.Module{Kind: rules.External}
	}
	return m
}

// mapped looks a specifier up in a manifest's exports or imports.
func mapped(p rules.Project, manifest, table, specifier string) rules.Module {
	if manifest == "" || p.Header(manifest) == nil {
		return rules.Module{}
	}
	targets, _ := substitute(p.Header(manifest).Settings, table, specifier)
	for _, target := range targets {
		if m := built(p, path.Dir(manifest), target); m.Kind != rules.Missing {
			return m
		}
	}
	return rules.Module{}
}

// built finds a package's file, or else the source that a file in its output
// folder is compiled from, since that folder is seldom committed.
func built(p rules.Project, dir, entry string) rules.Module {
	entry = path.Clean(entry)
	candidates := []string{entry}
	stem := strings.TrimSuffix(strings.TrimSuffix(entry, path.Ext(entry)), ".d")
	for rest, ok := stem, true; ok; {
		var first string
		if first, rest, ok = strings.Cut(rest, "/"); !rules.Listed("dist lib build out esm cjs es types umd", first) || !ok {
			break
		}
		candidates = append([]string{"src/" + rest}, append(candidates, rest)...)
	}
	for _, candidate := range candidates {
		if target := rules.Join(dir, candidate); target != "" {
			if m := fileAt(p, target); m.Kind != rules.Missing {
				return m
			}
			if m := withEnding(p, path.Join(target, "index"), endings); m.Kind != rules.Missing {
				return m
			}
		}
	}
	return rules.Module{}
}
