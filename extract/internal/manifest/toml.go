package manifest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

func parseTOML(text []byte) (root map[string]any, err error) {
	if err := tooDeep(text); err != nil {
		return nil, err
	}
	err = toml.Unmarshal(text, &root)
	if located := (*toml.DecodeError)(nil); errors.As(err, &located) {
		line, _ := located.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	return root, err
}

// pluck returns the strings at a path of keys, going into every element of a list.
func pluck(value any, keys ...string) (found []string) {
	switch v := value.(type) {
	case string:
		if len(keys) == 0 {
			return []string{v}
		}
	case []any:
		for _, element := range v {
			found = append(found, pluck(element, keys...)...)
		}
	case map[string]any:
		if len(keys) > 0 {
			return pluck(v[keys[0]], keys[1:]...)
		}
	}
	return found
}

func pyproject(text []byte, s *settings) error {
	root, err := parseTOML(text)
	for _, key := range []string{
		"setuptools packages find where", "setuptools package-dir ", "poetry packages from", "maturin python-source",
		"pytest ini_options pythonpath", "pyright extraPaths", "pdm build package-dir",
	} {
		s.add("roots", pluck(root["tool"], strings.Split(key, " ")...)...)
	}
	return err
}

func cargo(text []byte, s *settings) error {
	root, err := parseTOML(text)
	names := append(pluck(root, "lib", "name"), pluck(root, "package", "name")...)
	for _, name := range slices.Compact(names) {
		s.add("crate", strings.ReplaceAll(name, "-", "_"))
	}
	if table, _ := root["package"].(map[string]any); table["edition"] != nil && table["edition"] != "2015" {
		s.add("edition", "2018 or later")
	}
	s.add("lib", pluck(root, "lib", "path")...)
	tables := []any{root, root["workspace"]}
	targets, _ := root["target"].(map[string]any)
	for _, target := range slices.Sorted(maps.Keys(targets)) {
		tables = append(tables, targets[target])
	}
	var all []string
	for _, table := range tables {
		sections, _ := table.(map[string]any)
		for _, section := range []string{"dependencies", "dev-dependencies", "build-dependencies"} {
			dependencies, _ := sections[section].(map[string]any)
			for _, name := range slices.Sorted(maps.Keys(dependencies)) {
				all = append(all, strings.ReplaceAll(name, "-", "_"))
				s.add("path "+all[len(all)-1], pluck(dependencies[name], "path")...)
			}
		}
	}
	s.add("dependencies", all...)
	return err
}
