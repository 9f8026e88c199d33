package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers says which top-level folders each one may import.
var layers = map[string]string{
	"gitpin":        "",
	"grammars-wasm": "",
	"wasmgrammar":   "grammars-wasm",
	"extract":       "wasmgrammar",
	"resolve":       "extract/facts",
	"graph":         "gitpin wasmgrammar extract resolve",
	"cmd":           "graph",
}

// homes says where each dependency may be imported.
var homes = map[string]string{
	"github.com/ncruces/go-sqlite3": "graph/internal/store",
	"github.com/tetratelabs/wazero": "wasmgrammar",
	"github.com/go-git":             "gitpin",
	"github.com/urfave/cli":         "cmd",
	"os/exec":                       "scripts",
	"net":                           "scripts",
}

func under(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func TestImportsPointOneWay(t *testing.T) {
	const module = "example.com/graph/"
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		from := strings.TrimPrefix(fields[0], module)
		top, _, _ := strings.Cut(from, "/")
		if top == "scripts" || strings.HasSuffix(from, "/testrepo") {
			continue
		}
		allowed, known := layers[top]
		if !known {
			t.Errorf("%s is in no layer", from)
		}
		for _, imported := range fields[1:] {
			own, internal := strings.CutPrefix(imported, module)
			if internal && !slices.ContainsFunc(append(strings.Fields(allowed), top), func(folder string) bool { return under(own, folder) }) {
				t.Errorf("%s imports %s", from, own)
			}
			for dependency, home := range homes {
				if under(imported, dependency) && imported != "net/url" && !under(from, home) {
					t.Errorf("%s imports %s, which belongs in %s", from, imported, home)
				}
			}
		}
	}
}
