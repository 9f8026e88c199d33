package javascript

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/graph/extract/facts"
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

func (r request) inWorkspace(p rules.Project, own, specifier string) rules.Module {
	manifest, subpath := workspacePackage(p, own, specifier)
	if manifest == "" {
		return rules.Module{Kind: rules.External}
	}
	dir := path.Dir(manifest)
	m, refused := r.mapped(p, manifest, "exports ", subpath)
	if !refused || r.typed && r.config.ignoresExports() {
		for _, folder := range []string{".", "src"} {
			if m.Kind == rules.Missing {
				m = r.moduleAt(p, rules.Join(dir, folder, subpath), subpath == ".")
			}
		}
		if m.Kind == rules.Missing {
			m = built(p, dir, subpath)
		}
	}
	// A package may depend on a namesake, or link to a folder that a build fills.
	if m.Kind == rules.Missing && (manifest == own || subpath == "." && !isMember(p, manifest)) {
		return rules.Module{Kind: rules.External}
	}
	return m
}

// mapped looks a specifier up in a manifest's exports or imports. It also reports whether
// the manifest has that table and keeps the specifier out of it.
func (r request) mapped(p rules.Project, manifest, table, specifier string) (m rules.Module, refused bool) {
	if manifest == "" || p.Header(manifest) == nil {
		return m, false
	}
	targets, _ := substitute(p.Header(manifest).Settings, table, specifier)
	refused = hasTable(p, manifest, table)
	// The first target whose conditions are met wins. The others may still lead to its source.
	targets = slices.Clone(targets)
	slices.SortStableFunc(targets, func(a, b string) int { return r.unmet(a) - r.unmet(b) })
	for _, target := range targets {
		_, target, _ = strings.Cut(target, "|")
		switch refused = refused && target == ""; {
		case target == "":
		case table == "imports " && target[0] != '.' && target[0] != '#':
			return r.inWorkspace(p, manifest, target), false
		default:
			if m = built(p, path.Dir(manifest), target); m.Kind != rules.Missing {
				return m, false
			}
		}
	}
	return m, refused
}

func hasTable(p rules.Project, manifest, table string) bool {
	if manifest == "" || p.Header(manifest) == nil {
		return false
	}
	return slices.ContainsFunc(p.Header(manifest).Settings, func(s facts.Setting) bool { return strings.HasPrefix(s.Key, table) })
}

// isEntry reports whether a specifier is a package of the workspace, or a subpath that its exports list by name.
func isEntry(p rules.Project, specifier string) bool {
	manifest, subpath := workspacePackage(p, "", specifier)
	return manifest != "" && (subpath == "." || slices.ContainsFunc(rules.Setting(p, manifest, "exports "+subpath), func(target string) bool {
		return !strings.HasSuffix(target, "|")
	}))
}

// unmet counts a target's conditions that do not hold on Node. One of a project's own,
// such as "source", is taken to be set.
func (r request) unmet(target string) (n int) {
	conditions, _, _ := strings.Cut(target, "|")
	for condition := range strings.FieldsSeq(conditions) {
		switch {
		case condition == "import" || condition == "require":
			if condition != r.form {
				n += 2
			}
		case condition == "types" && !r.typed, condition == "module" && r.byNode,
			rules.Listed("browser deno bun worker workerd edge-light electron react-native react-server", condition):
			n++
		}
	}
	return n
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
		candidates = append([]string{"src/" + rest}, append(candidates, rest, "src/lib/"+rest)...) // the last is SvelteKit's
	}
	if config := load(p, path.Join(dir, "tsconfig.json")); config.outDir != "" && config.rootDir != "" {
		if rest, ok := rules.Under(config.outDir, rules.Join(dir, stem)); ok {
			if m := withEnding(p, path.Join(config.rootDir, rest), endings); m.Kind != rules.Missing {
				return m
			}
		}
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
