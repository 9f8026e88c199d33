// Package grammarsrc fetches the pinned packages that hold the grammars' C
// sources, and keeps them and what is compiled from them in the user's cache
// folder.
//
// It does not know how the sources are compiled, nor which registry npm uses.
package grammarsrc

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	grammarswasm "example.com/graph/grammars-wasm"
)

// Cached returns the cache folder for the given inputs, calling fill to make
// its content if it is not there. The folder appears whole or not at all.
func Cached(label string, inputs []string, fill func(dir string) error) (string, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	root = filepath.Join(root, "graph-grammar-build")
	key := sha256.Sum256([]byte(strings.Join(inputs, "\x00")))
	dir := filepath.Join(root, fmt.Sprintf("%s-%x", label, key[:8]))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if err := os.MkdirAll(root, 0o755); err != nil {
		return "", err
	}
	tmp, err := os.MkdirTemp(root, "partial-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(tmp) }()
	if err := fill(tmp); err != nil {
		return "", fmt.Errorf("%s: %w", label, err)
	}
	if err := os.Rename(tmp, dir); err != nil {
		if _, lost := os.Stat(dir); lost != nil { // otherwise another process got there first
			return "", err
		}
	}
	return dir, nil
}

// Run runs a program in dir and returns its standard output.
func Run(dir, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, &stderr)
	}
	return out, nil
}

// Unpack returns the folder that holds the package's content, fetching it
// with npm and checking its integrity hash on first use.
func Unpack(p grammarswasm.Package) (string, error) {
	return Cached(path.Base(p.Package), []string{p.Integrity}, func(dir string) error {
		name, err := Run(dir, "npm", "pack", "--silent", "--ignore-scripts", p.Package+"@"+p.Version)
		if err != nil {
			return err
		}
		file := filepath.Join(dir, strings.TrimSpace(string(name)))
		archive, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		sum := sha512.Sum512(archive)
		if got := "sha512-" + base64.StdEncoding.EncodeToString(sum[:]); got != p.Integrity {
			return fmt.Errorf("%s@%s has the integrity hash %s, but the manifest pins %s", p.Package, p.Version, got, p.Integrity)
		}
		return errors.Join(untar(archive, dir), os.Remove(file))
	})
}

func untar(archive []byte, dir string) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	for entries := tar.NewReader(unzipped); ; {
		h, err := entries.Next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		_, name, _ := strings.Cut(h.Name, "/")
		if h.Typeflag != tar.TypeReg || !filepath.IsLocal(name) || strings.HasPrefix(name, "prebuilds/") {
			continue
		}
		data, err := io.ReadAll(entries)
		if err != nil {
			return err
		}
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, 0o644)); err != nil {
			return err
		}
	}
}

var entryPoint = regexp.MustCompile(`TSLanguage \*(tree_sitter_\w+)\(void\)`)

// ReadParser returns the parser.c in src, and the name of the function by which
// it gives its language.
func ReadParser(src string) (text []byte, entry string, err error) {
	if text, err = os.ReadFile(filepath.Join(src, "parser.c")); err != nil {
		return nil, "", err
	}
	m := entryPoint.FindSubmatch(text[max(0, len(text)-16<<10):])
	if m == nil {
		return nil, "", fmt.Errorf("%s/parser.c defines no tree_sitter_NAME function", src)
	}
	return text, string(m[1]), nil
}

// Scanner returns the source files of the external scanner in src, if there is one.
func Scanner(src string) []string {
	file := filepath.Join(src, "scanner.c")
	if _, err := os.Stat(file); err != nil {
		return nil
	}
	return []string{file}
}
