package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	grammarswasm "example.com/graph/grammars-wasm"
	"example.com/graph/scripts/internal/grammarsrc"
)

const (
	moduleDir  = "scripts/grammars/module"
	grammarDir = "scripts/grammars/pergrammar"
)

var (
	target       = []string{"cc", "--target=wasm32-wasi", "-mbulk-memory", "-O3", "-g0", "-fno-sanitize=undefined"}
	compileFlags = slices.Concat(target, []string{"-DNDEBUG", "-fno-strict-aliasing", "-fno-stack-protector", "-fomit-frame-pointer", "-c"})
	// zig puts the stack first in memory, so its overflow is a trap and not corruption.
	linkFlags = slices.Concat(target, []string{"-mexec-model=reactor", "-s", "-Wl,-z,stack-size=262144"})
)

// toolchain compiles and links modules, caching each object by its inputs.
type toolchain struct {
	zig, version string
	root         string            // the repository
	shim         string            // the object that all modules share
	licences     map[string]string // files of the libraries linked in, by name
}

func newToolchain(m grammarswasm.Manifest) (*toolchain, error) {
	t := &toolchain{zig: cmp.Or(os.Getenv("ZIG"), "zig"), version: m.Zig}
	env, err := grammarsrc.Run("", t.zig, "env")
	lib := regexp.MustCompile(`lib_dir = "(.*)"`).FindSubmatch(env)
	if err != nil || lib == nil || !strings.Contains(string(env), `version = "`+m.Zig+`"`) {
		return nil, fmt.Errorf("zig %s is needed, on PATH or in $ZIG (conda-forge has it as zig=%[1]s)", m.Zig)
	}
	if t.root, err = os.Getwd(); err != nil {
		return nil, err
	}
	pkg, err := grammarsrc.Unpack(m.Runtime)
	if err != nil {
		return nil, err
	}
	src := filepath.Join(pkg, m.Runtime.Source)
	t.licences = map[string]string{
		m.Runtime.Name: filepath.Join(pkg, "LICENSE"),
		"icu":          filepath.Join(src, "src/unicode/LICENSE"),
		"musl":         filepath.Join(string(lib[1]), "libc/musl/COPYRIGHT"),
		"wasi-libc":    filepath.Join(string(lib[1]), "libc/wasi/LICENSE-MIT"),
	}
	t.shim, err = t.object("shim", m.Runtime, moduleDir+"/*", func(dir string) error {
		return t.compile(dir, filepath.Join(t.root, moduleDir, "module.c"), "-Wall", "-Wno-unused", "-I"+src+"/src", "-I"+src+"/include")
	})
	return t, err
}

// object returns the path of an object, which fill makes from a package and
// from those of our own sources that match the pattern.
func (t *toolchain) object(label string, p grammarswasm.Package, pattern string, fill func(dir string) error) (string, error) {
	inputs := slices.Concat([]string{t.version, p.Integrity, p.Source}, compileFlags)
	files, _ := filepath.Glob(pattern)
	if len(files) == 0 {
		return "", fmt.Errorf("nothing matches %s: run this from the repository's root", pattern)
	}
	for _, file := range append(files, moduleDir+"/sealed.h") {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		inputs = append(inputs, string(text))
	}
	dir, err := grammarsrc.Cached(label, inputs, fill)
	return filepath.Join(dir, "out.o"), err
}

func (t *toolchain) compile(dir, file string, flags ...string) error {
	sealed := []string{"-include", filepath.Join(t.root, moduleDir, "sealed.h"), file, "-o", "out.o"}
	_, err := grammarsrc.Run(dir, t.zig, slices.Concat(compileFlags, flags, sealed)...)
	return err
}

// module links the module of the grammar whose C sources are in src.
func (t *toolchain) module(g grammarswasm.Package, src string) ([]byte, error) {
	tables, err := t.object(g.Name+"-tables", g, grammarDir+"/lexer_*", func(dir string) error { return t.tables(dir, src) })
	if err != nil {
		return nil, err
	}
	objects := []string{t.shim, tables}
	if grammarsrc.Scanner(src) != nil {
		scanner, err := t.object(g.Name+"-scanner", g, grammarDir+"/scanner.c", func(dir string) error {
			return t.compile(dir, filepath.Join(t.root, grammarDir, "scanner.c"), "-w", "-I"+src)
		})
		if err != nil {
			return nil, err
		}
		objects = append(objects, scanner)
	}
	dir, err := os.MkdirTemp("", "grammar-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if _, err := grammarsrc.Run(dir, t.zig, slices.Concat(linkFlags, objects, []string{"-o", "module.wasm"})...); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "module.wasm"))
}

// tables compiles a parser.c with its lexer functions replaced by the tables
// that lexer_probe.c derives from them.
func (t *toolchain) tables(dir, src string) error {
	parser, err := os.ReadFile(filepath.Join(src, "parser.c"))
	if err != nil {
		return err
	}
	entry, err := grammarsrc.EntryPoint(parser)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "boundaries.h"), boundaries(parser), 0o644); err != nil {
		return err
	}
	flags := []string{"-w", "-I" + src, "-I.", "-DENTRY_POINT=" + entry}
	native := []string{"cc", "-O0", "-g0", "-fno-sanitize=undefined", filepath.Join(t.root, grammarDir, "lexer_probe.c"), "-o", "probe"}
	native = append(native, grammarsrc.Scanner(src)...) // never called, but parser.c refers to it
	if _, err := grammarsrc.Run(dir, t.zig, append(native, flags...)...); err != nil {
		return err
	}
	automaton, err := grammarsrc.Run(dir, filepath.Join(dir, "probe"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "automaton.h"), automaton, 0o644); err != nil {
		return err
	}
	return t.compile(dir, filepath.Join(t.root, grammarDir, "lexer_tables.c"), flags...)
}

var number = regexp.MustCompile(`\b(0x[0-9a-fA-F]+|[0-9]{3,7})\b`)

// boundaries lists, as a C initialiser, the code points above ASCII at which a
// generated lexer may change its mind. It only compares with literals, so those
// are the numbers that it mentions and their successors.
func boundaries(parser []byte) []byte {
	lexer, _, _ := strings.Cut(string(parser), " ts_lex_modes[")
	points := map[int64]bool{0x80: true}
	for _, literal := range number.FindAllString(lexer, -1) {
		if n, err := strconv.ParseInt(literal, 0, 32); err == nil && n >= 0x80 && n <= 0x10FFFF {
			points[n], points[n+1] = true, true
		}
	}
	var out []byte
	for _, n := range slices.Sorted(maps.Keys(points)) {
		out = fmt.Appendf(out, "%d,\n", n)
	}
	return out
}
