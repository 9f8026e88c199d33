package javascript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// maxConfigs bounds the files read for one project's extends and references.
const maxConfigs = 64

// A tsconfig is a project's settings, with what it extends applied. Its paths are from the root.
type tsconfig struct {
	path     string
	baseURL  string
	paths    []facts.Setting
	pathsDir string
	rootDirs []string
	include  []string // nil takes the whole folder
	exclude  []string
	suffixes []string

	rootDir, outDir    string
	module, resolution string
}

// configFor returns the project that a file belongs to: the nearest one, or
// the first of its references that includes the file.
func configFor(p rules.Project, file string) *tsconfig {
	projects := p.Once("ts projects\x00"+path.Dir(file), func() any {
		queue := []string{rules.Nearest(p, path.Dir(file), "tsconfig.json", "jsconfig.json")}
		var projects []*tsconfig
		for i := 0; i < len(queue) && i < maxConfigs; i++ {
			projects = append(projects, load(p, queue[i]))
			for _, reference := range rules.Setting(p, queue[i], "references") {
				other := rules.Join(path.Dir(queue[i]), reference)
				if !strings.HasSuffix(other, ".json") {
					other = path.Join(other, "tsconfig.json")
				}
				if !slices.Contains(queue, other) {
					queue = append(queue, other)
				}
			}
		}
		return projects
	}).([]*tsconfig)
	for _, project := range projects {
		if len(projects) > 1 && project.includes(file) {
			return project
		}
	}
	return projects[0]
}

func load(p rules.Project, file string) *tsconfig {
	return p.Once("tsconfig\x00"+file, func() any {
		c := &tsconfig{path: file}
		c.read(p, file, map[string]bool{})
		return c
	}).(*tsconfig)
}

func (c *tsconfig) read(p rules.Project, file string, seen map[string]bool) {
	if file == "" || seen[file] || len(seen) >= maxConfigs || p.Header(file) == nil {
		return
	}
	seen[file] = true
	f, dir := p.Header(file), path.Dir(file)
	for _, base := range f.Setting("extends") {
		c.read(p, extended(p, dir, base), seen)
	}
	rooted := func(key string) []string {
		values := []string{}
		for _, value := range f.Setting(key) {
			if rest, ok := strings.CutPrefix(value, "${configDir}"); ok {
				values = append(values, rules.Join(path.Dir(c.path), rest))
			} else {
				values = append(values, rules.Join(dir, value))
			}
		}
		return values
	}
	for _, setting := range f.Settings {
		switch setting.Key {
		case "baseUrl":
			c.baseURL = rules.Value(rooted("baseUrl"))
		case "rootDirs":
			c.rootDirs = rooted("rootDirs")
		case "rootDir":
			c.rootDir = rules.Value(rooted("rootDir"))
		case "outDir":
			c.outDir = rules.Value(rooted("outDir"))
		case "module":
			c.module = strings.ToLower(rules.Value(setting.Values))
		case "moduleResolution":
			c.resolution = strings.ToLower(rules.Value(setting.Values))
		case "moduleSuffixes":
			c.suffixes = setting.Values
		case "include":
			c.include = rooted("include")
		case "exclude":
			c.exclude = rooted("exclude")
		case "paths":
			c.paths, c.pathsDir = f.Settings, dir
		}
	}
}

// ignoresExports reports whether TypeScript finds packages as Node 10 did.
func (c *tsconfig) ignoresExports() bool {
	return rules.Listed("node node10 classic", c.resolution) || c.resolution == "" && c.module == "commonjs"
}

func extended(p rules.Project, dir, base string) string {
	target := rules.Join(dir, base)
	if !strings.HasPrefix(base, ".") {
		manifest, subpath := workspacePackage(p, rules.Nearest(p, dir, "package.json"), base)
		if manifest == "" {
			return ""
		}
		target = rules.Join(path.Dir(manifest), subpath)
	}
	return rules.First(p, target, target+".json", path.Join(target, "tsconfig.json")).Path
}

func (c *tsconfig) includes(file string) bool {
	matches := func(glob string) bool {
		ok, _ := doublestar.Match(glob, file)
		below, _ := doublestar.Match(glob+"/**", file) // "packages/*/src" names folders
		_, under := rules.Under(glob, file)
		return ok || below || under
	}
	if c.include == nil {
		return matches(path.Dir(c.path)) && !slices.ContainsFunc(c.exclude, matches)
	}
	return slices.ContainsFunc(c.include, matches) && !slices.ContainsFunc(c.exclude, matches)
}

// aliased lists where paths and baseUrl would put a module. It also reports
// whether a pattern claims the specifier for the repository.
func (c *tsconfig) aliased(specifier string) (targets []string, claimed bool) {
	found, pattern := substitute(c.paths, "paths ", specifier)
	for _, target := range found {
		if rest, ok := strings.CutPrefix(target, "${configDir}"); ok {
			targets = append(targets, rules.Join(path.Dir(c.path), rest))
		} else {
			targets = append(targets, rules.Join(cmp.Or(c.baseURL, c.pathsDir), target))
		}
	}
	// A pattern that maps a scope's names to packages, as packages/*/src does, leaves the scope's other packages be.
	namesPackages := slices.ContainsFunc(c.paths, func(s facts.Setting) bool {
		return s.Key == "paths "+pattern && strings.Contains(rules.Value(s.Values), "*/")
	})
	claimed = len(targets) > 0 && pattern != "*" && !namesPackages && !slices.ContainsFunc(targets, func(t string) bool { return t == "" || rules.InFolder(t, "node_modules") })
	if c.baseURL != "" {
		targets = append(targets, rules.Join(c.baseURL, specifier))
	}
	return targets, claimed
}

// substitute finds the pattern in a table that fits a specifier best (itself, or
// else the one with the longest text before its star) and fills in its targets.
func substitute(settings []facts.Setting, table, specifier string) (targets []string, pattern string) {
	longest := -1
	for _, setting := range settings {
		key, ok := strings.CutPrefix(setting.Key, table)
		if !ok {
			continue
		}
		if key == specifier {
			return setting.Values, key
		}
		before, after, starred := strings.Cut(key, "*")
		// Of two with the same text before the star, Node takes the longer.
		if starred && (len(before) > longest || len(before) == longest && len(key) > len(pattern) && table != "paths ") && len(specifier) >= len(key)-1 && strings.HasPrefix(specifier, before) && strings.HasSuffix(specifier, after) {
			longest, targets, pattern = len(before), nil, key
			for _, target := range setting.Values {
				targets = append(targets, strings.ReplaceAll(target, "*", specifier[len(before):len(specifier)-len(after)]))
			}
		}
	}
	return targets, pattern
}
