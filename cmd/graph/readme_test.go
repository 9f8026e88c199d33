package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestReadmeCommandsAreScripted(t *testing.T) {
	script := readText(t, "../../testdata/script/readme.txtar")
	commands := regexp.MustCompile(`(?m)^(graph .*?) +#`).FindAllStringSubmatch(readText(t, "../../README.md"), -1)
	if len(commands) == 0 {
		t.Fatal("the README shows no command")
	}
	for _, command := range commands {
		if !strings.Contains(script, strings.ReplaceAll(command[1], `"`, "'")+"\n") {
			t.Errorf("readme.txtar does not run: %s", command[1])
		}
	}
}

func TestDocumentLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]+)?\)`).FindAllStringSubmatch(readText(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
