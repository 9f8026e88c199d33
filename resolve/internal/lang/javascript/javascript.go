// Package javascript holds the module rules of JavaScript and TypeScript. It
// knows nothing of syntax trees.
package javascript

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// JavaScript is the language with no checks before it runs.
var JavaScript = rules.Language{
	Names: "javascript package.json", Family: "js", Prelude: prelude, IsTest: isTest,
	Projects: projects,
	API:      api,
	Modules: rules.Modules{
		Publish: publish, Import: Import, MainExport: "export=", FieldsPerInstance: true,
		LiveImports: true, Declarations: declarations,
		Offers: func(_ rules.Source, name string) bool { return name != "default" },
	},
	Lookup: rules.Lookup{Elsewhere: Global},
	Members: rules.Members{
		Root: "Object", StaticApart: true, OpenTypes: true,
		Protocols: map[string]string{"$elem": "[Symbol.iterator] $elem|[Symbol.asyncIterator] $elem"},
	},
	Calls:  rules.Calls{Overloads: rules.Signatures, Constructors: []string{"constructor"}},
	Checks: checks,
	Traits: rules.Traits{
		DropsUnusedImports: true, Testing: testRules, Reflection: "$index", SourceEndings: ".ts .tsx", UnlistedGlobals: true, CyclesHurt: true,
		Dispatch:      `\bthis\[[^'"\d]|\w\[[^'"\d\]][^\]\n]*\]\(|\bgetOwnPropertyNames\(`,
		Introspection: `\b((window|globalThis|self)\[[^'"\d]|eval\()`, Inert: "*Error",
	},
}

// TypeScript is JavaScript whose compiler checks members and arguments.
var TypeScript = func() rules.Language {
	l := JavaScript
	l.Names, l.OpenTypes, l.Checks, l.TypesApart, l.ErasesTypes = "typescript tsx", false, typedChecks(), true, true
	return l
}()

func isTest(file rules.Source) bool {
	stem := rules.Stem(file.Path)
	for _, mark := range []string{"test", "spec", "cy", "e2e", "test-d"} {
		if stem == mark || strings.HasSuffix(stem, "."+mark) || strings.HasSuffix(stem, "-"+mark) || strings.HasSuffix(stem, "_"+mark) {
			return true
		}
	}
	return rules.InFolder(file.Path, "test", "tests", "spec", "__tests__", "__mocks__", "e2e", "cypress")
}

func publish(file rules.Source) []rules.Name {
	if name := rules.Value(file.Setting("name")); name != "" && file.Language == "package.json" {
		return []rules.Name{packageNamed(name)}
	}
	return globals(file)
}

// A request is an import, with what decides where it leads.
type request struct {
	dir    string
	config *tsconfig
	// form is the condition that the import meets in a package's exports: "import" or "require".
	form string
	// typed means that TypeScript reads the importer; byNode, that Node loads it with no bundler.
	typed, byNode bool
}

// Import finds a module as Node, TypeScript and the bundlers do.
func Import(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	specifier, _, _ := strings.Cut(imp.Specifier, "?")
	ending := path.Ext(from.Path)
	r := request{dir: path.Dir(from.Path), config: configFor(p, from.Path), form: "import", typed: from.Language != "javascript"}
	if imp.Flags&facts.Required != 0 || ending == ".cts" && imp.Flags&facts.Deferred == 0 {
		r.form = "require"
	}
	r.byNode = r.form == "require" || ending == ".mjs" || ending == ".cjs"
	key := "js import\x00" + r.dir + "\x00" + r.config.path + "\x00" + specifier + "\x00" + r.form + strconv.FormatBool(r.typed) + strconv.FormatBool(r.byNode)
	return p.Once(key, func() any { return r.find(p, specifier) }).(rules.Module)
}

func (r request) find(p rules.Project, specifier string) rules.Module {
	if strings.HasSuffix(strings.TrimSuffix(specifier, ".js"), "/$types") || strings.HasPrefix(specifier, "./+types/") {
		return rules.Module{Kind: rules.Unknown} // SvelteKit and React Router generate these
	}
	if specifier == "." || specifier == ".." || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../") {
		return r.relative(p, rules.Join(r.dir, specifier), strings.HasSuffix(specifier, "/") || strings.HasSuffix(specifier, "."))
	}
	if specifier == "" || strings.Contains(specifier, ":") || specifier[0] == '/' {
		return rules.Module{Kind: rules.External}
	}
	targets, claimed := r.config.aliased(specifier)
	manifest := rules.Nearest(p, r.dir, "package.json")
	conventional, isConvention := byConvention(p, path.Dir(manifest), specifier)
	for _, target := range append(targets, conventional...) {
		if m := r.moduleAt(p, target, false); m.Kind != rules.Missing && (claimed || !yieldsToPackage(p, manifest, specifier, m.Path)) {
			return m
		}
	}
	switch {
	case isConvention:
		return rules.Module{}
	case specifier[0] == '#':
		m, refused := r.mapped(p, manifest, "imports ", specifier)
		if m.Kind == rules.Missing && !claimed && (!hasTable(p, manifest, "imports ") || refused && nuxtConfig(p, r.dir) != "") {
			return rules.Module{Kind: rules.Unknown} // a bundler's alias, as Nuxt's #imports is
		}
		return m
	}
	if m := r.inWorkspace(p, manifest, specifier); m.Kind != rules.External || !claimed {
		return m
	}
	return rules.Module{}
}

// yieldsToPackage reports whether a script that baseUrl finds only shares its name with a dependency.
// TypeScript tries JavaScript files last, after node_modules.
func yieldsToPackage(p rules.Project, manifest, specifier, file string) bool {
	return rules.Stem(file) == specifier && !rules.Listed(".ts .tsx", path.Ext(file)) && slices.Contains(rules.Setting(p, manifest, "requires"), specifier)
}

var declarationEndings = map[string]string{".js": ".d.ts", ".jsx": ".d.ts", ".mjs": ".d.mts", ".cjs": ".d.cts"}

// declarations finds a script's declaration file: the one beside it, or else its package's, if it is that package's main file.
func declarations(p rules.Project, file string) rules.Module {
	ending := declarationEndings[path.Ext(file)]
	if ending == "" {
		return rules.Module{}
	} else if m := rules.First(p, strings.TrimSuffix(file, path.Ext(file))+ending); m.Kind != rules.Missing {
		return m
	}
	manifest := rules.Nearest(p, path.Dir(file), "package.json")
	dir, entries := path.Dir(manifest), rules.Setting(p, manifest, "main")
	types := slices.IndexFunc(entries, func(entry string) bool { return strings.HasSuffix(entry, ".d.ts") })
	if types < 0 || !slices.ContainsFunc(entries, func(entry string) bool { return built(p, dir, entry).Path == file }) {
		return rules.Module{}
	}
	return rules.First(p, rules.Join(dir, entries[types]))
}

// byConvention lists where a framework's aliases would put a module of the package in root,
// and reports whether no package can have such a name.
func byConvention(p rules.Project, root, specifier string) (targets []string, claimed bool) {
	if config := rules.First(p, path.Join(root, "svelte.config.js"), path.Join(root, "svelte.config.ts"), path.Join(root, "svelte.config.mjs")); config.Path != "" {
		if f := p.Header(config.Path); f != nil {
			found, _ := substitute(f.Settings, "paths ", specifier)
			for _, target := range found {
				targets = append(targets, rules.Join(root, target))
			}
		}
	}
	alias, rest, nested := strings.Cut(specifier, "/")
	folders := map[string][]string{"@": {"src", ".", "app"}, "~": {"src", "app", "."}, "@@": {"."}, "~~": {"."}, "$lib": {"src/lib"}}[alias]
	for _, folder := range folders {
		targets = append(targets, rules.Join(root, folder, rest))
	}
	return targets, folders != nil && nested
}

func (r request) relative(p rules.Project, target string, folder bool) rules.Module {
	if target == "" {
		return rules.Module{Kind: rules.External}
	}
	m := r.moduleAt(p, target, folder)
	for _, root := range r.config.rootDirs {
		if rest, ok := rules.Under(root, target); ok {
			for _, other := range r.config.rootDirs {
				if m.Kind == rules.Missing {
					m = r.moduleAt(p, rules.Join(other, rest), folder)
				}
			}
		}
	}
	if m.Kind == rules.Missing && rules.InFolder(target+"/", "node_modules") {
		return rules.Module{Kind: rules.External}
	}
	if m.Kind == rules.Missing && rules.InFolder(target+"/", "dist", ".next", ".nuxt", ".svelte-kit", "__generated__") {
		// A test of a package's output means the source that it is compiled from.
		if root, rest, ok := strings.Cut("./"+target, "/dist/"); ok && p.Exists(path.Join(root, "package.json")) {
			if m = built(p, path.Clean(root), "dist/"+rest); m.Kind != rules.Missing {
				return m
			}
		}
		return rules.Module{Kind: rules.Unknown}
	}
	return m
}

var (
	endings = []string{".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".vue", ".svelte", ".json"}
	// sources are the files that a compiled file's name may stand for.
	sources = map[string][]string{
		".js": {".ts", ".tsx", ".js", ".jsx", ".d.ts"}, ".jsx": {".tsx", ".jsx"}, ".mjs": {".mts", ".mjs", ".d.mts"}, ".cjs": {".cts", ".cjs", ".d.cts"},
	}
)

func withEnding(p rules.Project, base string, endings []string) rules.Module {
	for _, ending := range endings {
		if p.Exists(base + ending) {
			return rules.Module{Kind: rules.File, Path: base + ending}
		}
	}
	return rules.Module{}
}

func fileAt(p rules.Project, target string) rules.Module {
	if ending := path.Ext(target); ending != "" {
		m := withEnding(p, strings.TrimSuffix(target, ending), sources[ending])
		if m.Kind == rules.Missing {
			m = rules.First(p, target)
		}
		if m.Kind != rules.Missing {
			return m
		}
	}
	return withEnding(p, target, endings)
}

// moduleAt finds the module at a path, with the suffixes that the project may add to its name.
func (r request) moduleAt(p rules.Project, target string, folder bool) rules.Module {
	if target == "" {
		return rules.Module{}
	}
	suffixed := func(suffixes []string) rules.Module {
		bases := []string{target, path.Join(target, "index")}
		if folder {
			bases = bases[1:]
		} else if sources[path.Ext(target)] != nil {
			bases[0] = strings.TrimSuffix(target, path.Ext(target))
		}
		for _, base := range bases {
			for _, suffix := range suffixes {
				if m := withEnding(p, base+strings.TrimSuffix(suffix, "."), endings); m.Kind != rules.Missing {
					return m
				}
			}
		}
		return rules.Module{}
	}
	m := suffixed(r.config.suffixes)
	if m.Kind == rules.Missing {
		m = r.plainAt(p, target, folder)
	}
	// Metro takes haptics.ios.js or haptics.android.js for "./haptics".
	if m.Kind == rules.Missing && usesMetro(p, r.dir) {
		m = suffixed([]string{".native", ".ios", ".android", ".web"})
	}
	return m
}

func usesMetro(p rules.Project, dir string) bool {
	for above := range rules.Ancestors(dir) {
		if slices.ContainsFunc(rules.Setting(p, path.Join(above, "package.json"), "requires"), func(name string) bool {
			return name == "expo" || strings.HasPrefix(name, "react-native")
		}) {
			return true
		}
	}
	return false
}

// plainAt infers a path's ending, or the index of the folder that it names.
func (r request) plainAt(p rules.Project, target string, folder bool) rules.Module {
	if !folder && target != "." {
		if m := fileAt(p, target); m.Kind != rules.Missing {
			return m
		}
	}
	if manifest := path.Join(target, "package.json"); p.Exists(manifest) {
		entries := rules.Setting(p, manifest, "main")
		if r.byNode { // which reads main, and never module
			entries = slices.Concat(rules.Setting(p, manifest, "node main"), entries)
		}
		for _, entry := range entries {
			if m := built(p, target, entry); m.Kind != rules.Missing {
				return m
			}
		}
	}
	return withEnding(p, path.Join(target, "index"), endings)
}
