//go:build linux || darwin

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// bodyStart matches a function's head and the indentation of its first statement.
var bodyStart = regexp.MustCompile(`(?m)^(?:[ \t]*(?:func|def|fn|pub fn|export function|function|public) .*\).*[{:]|\w.*\)\n\{)\n([ \t]+)\w`)

// withCall adds a call to the start of the first function in a text, and reports whether there is one.
func withCall(text string) (string, bool) {
	m := bodyStart.FindStringSubmatchIndex(text)
	if m == nil {
		return text, false
	}
	return text[:m[3]] + "edited();\n" + text[m[2]:], true
}

// commitEdits makes the nth branch off HEAD in a bare clone. Its one commit edits a function in files spread evenly over the corpus.
func commitEdits(r *result, clone string, n int) (branch string, err error) {
	branch = fmt.Sprint("edit", n)
	var stream strings.Builder
	fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter Script <script@example.com> 1700000000 +0000\ndata 4\nEdit\nfrom HEAD^0\n", branch)
	edited := map[string]bool{}
	for edit := range r.edits {
		start := (edit**repeats + n) * len(r.files) / (r.edits * *repeats)
		for _, file := range slices.Concat(r.files[start:], r.files[:start]) {
			content, err := os.ReadFile(filepath.Join(r.dir, file))
			if err != nil {
				return "", err
			}
			if text, ok := withCall(string(content)); ok && !edited[file] {
				fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", file, len(text), text)
				edited[file] = true
				break
			}
		}
	}
	if len(edited) < r.edits {
		return "", fmt.Errorf("found only %d files with a function to edit", len(edited))
	}
	cmd := exec.Command("git", "-C", clone, "fast-import", "--quiet")
	cmd.Stdin, cmd.Stderr = strings.NewReader(stream.String()), os.Stderr
	return branch, cmd.Run()
}
