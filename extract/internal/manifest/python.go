package manifest

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/internal/lazy"
)

var (
	distribution = lazy.Regexp(`^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#,\\])`)
	separators   = lazy.Regexp(`[-_.]+`)
)

// distributions returns the names in requirements such as "Flask_Login>=1", normalised as PEP 503 says.
func distributions(requirements ...string) (names []string) {
	for _, requirement := range requirements {
		if m := distribution().FindStringSubmatch(requirement); m != nil {
			names = append(names, separators().ReplaceAllString(strings.ToLower(m[1]), "-"))
		}
	}
	return names
}

func pyproject(text []byte, s *settings) error {
	root, err := parseTOML(text)
	tool := root["tool"]
	pythonEntries(text, s)
	s.add("name", distributions(append(pluck(root, "project", "name"), pluck(tool, "poetry", "name")...)...)...)
	// PyPI refuses an upload that has a classifier of this kind.
	private := slices.ContainsFunc(pluck(root, "project", "classifiers"), func(c string) bool { return strings.HasPrefix(c, "Private ::") })
	s.publishedIf(root["build-system"] != nil && !private && (root["project"] != nil || pluck(tool, "poetry", "name") != nil))
	pythonDependencies(root, s)
	for _, key := range []string{
		"setuptools packages find where", "setuptools package-dir ", "poetry packages from", "maturin python-source",
		"pytest ini_options pythonpath", "pytest pythonpath", "pyright extraPaths", "pdm build package-dir",
		"uv build-backend module-root", "hatch build sources", "hatch build targets wheel sources",
	} {
		s.add("roots", pluck(tool, strings.Split(key, " ")...)...)
	}
	// Hatch ships each of its packages under the last name of its path.
	for _, folder := range append(pluck(tool, "hatch", "build", "packages"), pluck(tool, "hatch", "build", "targets", "wheel", "packages")...) {
		s.add("roots", path.Dir(path.Clean(folder)))
	}
	for name, folder := range entries(tool, "setuptools", "package-dir") {
		if name != "" {
			s.add("package "+name, pluck(folder)...)
		}
	}
	return err
}

func pythonDependencies(root map[string]any, s *settings) {
	tool := root["tool"]
	listed := slices.Concat(pluck(root, "project", "dependencies"), pluck(tool, "uv", "dev-dependencies"))
	for _, keys := range []string{"project optional-dependencies", "dependency-groups", "tool pdm dev-dependencies"} {
		for _, group := range entries(root, strings.Fields(keys)...) {
			listed = append(listed, pluck(group)...)
		}
	}
	var tables []any
	for key, value := range entries(tool, "poetry") {
		if key == "dependencies" || key == "dev-dependencies" {
			tables = append(tables, value)
		}
	}
	for _, group := range entries(tool, "poetry", "group") {
		for _, table := range entries(group) {
			tables = append(tables, table)
		}
	}
	for _, table := range tables {
		for name, source := range entries(table) {
			listed = append(listed, name)
			s.add("needs", pluck(source, "path")...)
		}
	}
	for _, source := range entries(tool, "uv", "sources") {
		s.add("needs", pluck(source, "path")...)
	}
	s.add("requires", distributions(listed...)...)
	if slices.Contains(pluck(root, "project", "dynamic"), "dependencies") {
		s.add("computed", "its dependencies are dynamic")
	}
}

// requirements reads pip's list.
func requirements(text []byte, s *settings) error {
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "--editable"), "-e"))
		if _, egg, ok := strings.Cut(line, "#egg="); ok {
			s.add("requires", distributions(egg)...)
		} else if strings.HasPrefix(line, "-r") || strings.HasPrefix(line, "--requirement") {
			s.add("lists more", "true")
		} else if strings.HasPrefix(line, ".") {
			folder, _, _ := strings.Cut(strings.Fields(line)[0], "[")
			s.add("needs", folder)
		} else {
			s.add("requires", distributions(line)...)
		}
	}
	return nil
}

var (
	setupName   = lazy.Regexp(`(?m)(?:^|[\s(,])name\s*=\s*["']?([\w.-]+)["']?\s*(?:[,)]|$)`)
	setupRoot   = lazy.Regexp(`package_dir\s*=\s*(?:\{\s*(?:""|'')\s*:\s*["']|=\s*)([\w./-]+)`)
	setupListed = lazy.Regexp(`(?m)["']([^"'\n]+)["']|^[ \t]+([\w.-]+[^"'\n]*)$`)
)

// setup reads setup.py and setup.cfg. Whatever looks like a requirement is taken for one.
func setup(text []byte, s *settings) error {
	if names := distributions(matches(setupName(), text)...); len(names) > 0 {
		s.add("name", names[0])
		s.publishedIf(!bytes.Contains(text, []byte("Private ::")))
	}
	s.add("roots", matches(setupRoot(), text)...)
	pythonEntries(text, s)
	s.add("optional", distributions(matches(setupListed(), text)...)...)
	return nil
}
