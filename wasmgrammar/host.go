// Package wasmgrammar runs tree-sitter grammars as WASM modules: bytes in, a
// flat syntax tree out. docs/grammars.md describes the modules.
//
// It knows nothing of git, of what a tree's nodes mean, or of SQL.
package wasmgrammar

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"

	grammarswasm "example.com/graph/grammars-wasm"
)

// The ways in which Parse fails, for errors.Is.
var (
	// ErrLoad means that a grammar's module would not load. The machine is the
	// cause and not the source, so the outcome must not be cached.
	ErrLoad = errors.New("grammar would not load")
	// ErrBudget means that the source took more counted work than its size allows.
	ErrBudget = errors.New("parse budget spent")
	// ErrTrap means that the module trapped on the source, or reached its memory cap.
	ErrTrap = errors.New("parser trapped")
)

var manifest = sync.OnceValue(grammarswasm.ReadManifest)

// Grammars returns the names of the grammars, sorted.
func Grammars() []string {
	var names []string
	for _, g := range manifest().Grammars {
		names = append(names, g.Name)
	}
	return names
}

// Digest identifies the build of a grammar's embedded module, without loading
// it. It is empty for an unknown grammar.
func Digest(grammar string) string {
	for _, g := range manifest().Grammars {
		if g.Name == grammar {
			return g.Digest
		}
	}
	return ""
}

// Options configures a Host.
type Options struct {
	// CacheDir keeps compiled code between runs; empty means no cache. Its
	// content is executed, so it must never lie inside a repository.
	CacheDir string
	// Modules holds NAME.wasm.zst for each grammar; nil means the embedded ones.
	Modules fs.FS
}

// Host loads grammars on first use and shares their compiled code among its
// Parsers. It is safe for concurrent use.
type Host struct {
	options Options
	mu      sync.Mutex
	modules map[string]*module // nil once closed
}

// module is one grammar's code, or the reason why it would not load.
type module struct {
	once     sync.Once
	loaded   atomic.Bool
	err      error
	code     *code
	language *Language
	// spare is the instance that described the language, until a Parser takes it.
	spare atomic.Pointer[instance]
}

// NewHost returns a Host. It loads nothing.
func NewHost(options Options) *Host {
	if options.Modules == nil {
		options.Modules = grammarswasm.Modules()
	}
	return &Host{options: options, modules: map[string]*module{}}
}

// Close frees the compiled code and every instance. No Parse may be running.
func (h *Host) Close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	var err error
	for _, m := range h.modules {
		if m.loaded.Load() {
			err = errors.Join(err, m.code.close())
		}
	}
	h.modules = nil
	return err
}

// Loaded returns the names of the grammars loaded so far, sorted.
func (h *Host) Loaded() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var names []string
	for name, m := range h.modules {
		if m.loaded.Load() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Engine returns "compiler", or "interpreter" on a machine where modules cannot
// be compiled to native code.
func (h *Host) Engine() string {
	if canCompile() {
		return "compiler"
	}
	return "interpreter"
}

// module returns a loaded grammar. Different grammars load in parallel.
func (h *Host) module(name string) (*module, error) {
	h.mu.Lock()
	if h.modules == nil {
		h.mu.Unlock()
		return nil, errors.New("the host is closed")
	}
	m := h.modules[name]
	if m == nil {
		m = &module{}
		h.modules[name] = m
	}
	h.mu.Unlock()
	m.once.Do(func() { m.err = m.load(name, h.options) })
	return m, m.err
}

func (m *module) load(name string, options Options) error {
	if Digest(name) == "" {
		return errors.New("no such grammar")
	}
	binary, err := readModule(options.Modules, name)
	if err != nil {
		return err
	}
	if m.code, err = compile(binary, cacheFor(options.CacheDir, name)); err != nil {
		return err
	}
	first, err := m.code.instantiate(context.Background())
	if err == nil {
		m.language, err = first.describe(name)
	}
	if err != nil {
		return errors.Join(err, m.code.close())
	}
	m.spare.Store(first)
	m.loaded.Store(true)
	return nil
}

func readModule(modules fs.FS, name string) ([]byte, error) {
	packed, err := fs.ReadFile(modules, name+".wasm.zst")
	if err != nil {
		return nil, err
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(memoryCap))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	binary, err := decoder.DecodeAll(packed, nil)
	if err != nil {
		return nil, fmt.Errorf("its module is damaged: %w", err)
	}
	return binary, nil
}
