package graph

import (
	"context"
	"errors"
	"os"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/graph/extract"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/workspace"
	"example.com/graph/wasmgrammar"
)

// Diagnostics says whether this build works on this machine.
type Diagnostics struct {
	// OK is true if every grammar and every check is.
	OK bool `json:"ok"`
	// Engine is "compiler", or "interpreter" where grammars cannot be compiled.
	Engine   string         `json:"engine"`
	Grammars []GrammarCheck `json:"grammars"`
	Checks   []Check        `json:"checks"`
}

// GrammarCheck is the outcome of loading a grammar and extracting a tiny file with it.
type GrammarCheck struct {
	Language string `json:"language"`
	OK       bool   `json:"ok"`
	Error    string `json:"error"`
}

// Check is the outcome of trying one other part: "sqlite", "fts5" or "cache".
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail,omitempty"`
	Error  string `json:"error"`
}

// Diagnose tries every part that depends on the machine. It needs no project,
// and looks at dir only to keep compiled code out of one. Its error is the context's.
func Diagnose(ctx context.Context, dir string, o Options) (*Diagnostics, error) {
	grammars := o.grammars()
	if ws, err := workspace.Open(dir, workspace.Options{Grammars: grammars}); err == nil {
		grammars = ws.Grammars
		_ = ws.Close() // nothing was read through it
	}
	host := wasmgrammar.NewHost(grammars)
	names := wasmgrammar.Grammars()
	d := &Diagnostics{OK: true, Grammars: make([]GrammarCheck, len(names))}
	var group errgroup.Group
	if o.Jobs <= 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
	group.SetLimit(o.Jobs)
	for i, name := range names {
		group.Go(func() error {
			parser := host.NewParser()
			err := errors.Join(extract.New(parser, extract.DefaultSettings()).Check(ctx, name), parser.Close())
			d.Grammars[i] = GrammarCheck{name, err == nil, message(err)}
			return ctx.Err()
		})
	}
	err := group.Wait()
	d.Engine = host.Engine()
	if err := errors.Join(err, host.Close()); err != nil {
		return nil, err
	}
	version, errSQLite := store.CheckSQLite()
	errText := store.CheckFullText()
	cache, errCache := checkCache(grammars.CacheDir)
	d.Checks = []Check{
		{"sqlite", errSQLite == nil, version, message(errSQLite)},
		{"fts5", errText == nil, "", message(errText)},
		{"cache", errCache == nil, cache, message(errCache)},
	}
	for _, c := range d.Checks {
		d.OK = d.OK && c.OK
	}
	for _, c := range d.Grammars {
		d.OK = d.OK && c.OK
	}
	return d, nil
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// checkCache fails for a cache that takes files and cannot keep them. Having none only costs time.
func checkCache(dir string) (detail string, err error) {
	const slower = ", so grammars are compiled on every run"
	if dir == "" {
		return "no cache folder outside the project" + slower, nil
	}
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return dir + " is not writable" + slower, nil
	}
	_, err = probe.Write(make([]byte, 4096))
	return dir, errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}
