package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	grammarswasm "example.com/graph/grammars-wasm"
	"example.com/graph/scripts/internal/shell"
)

const noticesFile = "NOTICES"

const preface = `The graph binary holds the software named below, under the terms that follow each name.
"go run ./scripts/dist -notices" writes this file.
`

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_]\w+)?(\.txt|\.md)?$`)

func isLicence(e fs.DirEntry) bool { return !e.IsDir() && licenceName.MatchString(e.Name()) }

func writeNotices(root shell.Dir) error {
	text, err := notices(root)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(string(root), noticesFile), text, 0o666)
}

// notices gives each distinct text once, under the names of all that it covers.
func notices(root shell.Dir) ([]byte, error) {
	texts, err := goLicences(root)
	if err != nil {
		return nil, err
	}
	files, err := fs.Glob(grammarswasm.Licences(), "licences/*.txt")
	if err != nil {
		return nil, err
	}
	grammars := grammarswasm.ReadManifest().Grammars
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".txt")
		title := name + ", in the grammar modules"
		if i := slices.IndexFunc(grammars, func(g grammarswasm.Package) bool { return g.Name == name }); i >= 0 {
			title = fmt.Sprintf("%s, the %s grammar", grammars[i].Package, name)
		}
		if texts[title], err = fs.ReadFile(grammarswasm.Licences(), file); err != nil {
			return nil, err
		}
	}
	var order []string
	covered := map[string][]string{}
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		text := strings.Trim(strings.ReplaceAll(string(texts[title]), "\r\n", "\n"), "\n")
		if covered[text] == nil {
			order = append(order, text)
		}
		covered[text] = append(covered[text], title)
	}
	out, rule := []byte(preface), strings.Repeat("=", 80)
	for _, text := range order {
		out = fmt.Appendf(out, "\n%s\n%s\n%s\n\n%s\n", rule, strings.Join(covered[text], "\n"), rule, text)
	}
	return out, nil
}

// goLicences returns, by title, the licence files of Go, and those at or above each package that some target links.
func goLicences(root shell.Dir) (map[string][]byte, error) {
	goroot, err := root.Run("go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	folders := map[string]string{"Go": goroot}
	required := map[string]bool{"Go": true}
	for _, t := range targets {
		const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{$.ImportPath}}\t{{$.Dir}}{{end}}{{end}}"
		list, err := t.goTool(root, "list", "-deps", "-f", format, mainPackage)
		if err != nil {
			return nil, err
		}
		for line := range strings.SplitSeq(list, "\n") {
			fields := strings.Split(line, "\t")
			module := fields[0]
			for pkg, dir := fields[1], fields[2]; len(pkg) >= len(module); pkg, dir = path.Dir(pkg), filepath.Dir(dir) {
				folders[pkg] = dir
			}
			required[module] = true
		}
	}
	texts := map[string][]byte{}
	for name, dir := range folders {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !isLicence(e) })
		if len(entries) == 0 && required[name] {
			return nil, fmt.Errorf("%s has no licence file in %s, so it cannot be shipped", name, dir)
		}
		for _, e := range entries {
			if texts[fmt.Sprintf("%s (%s)", name, e.Name())], err = os.ReadFile(filepath.Join(dir, e.Name())); err != nil {
				return nil, err
			}
		}
	}
	return texts, nil
}
