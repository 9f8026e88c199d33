package main

import (
	"cmp"
	"runtime/debug"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

// A release sets these with -ldflags -X. Otherwise they come from what the Go tool recorded.
var version, commit string

type buildInfo struct {
	Version     string `json:"version"`
	Commit      string `json:"commit"`
	IndexFormat int    `json:"index_format"`
}

func readBuildInfo() buildInfo {
	var module, revision string
	if info, ok := debug.ReadBuildInfo(); ok {
		if info.Main.Version != "(devel)" {
			module = info.Main.Version
		}
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				revision = s.Value
			}
		}
	}
	return buildInfo{cmp.Or(version, module, "devel"), cmp.Or(commit, revision, "unknown"), graph.IndexFormat}
}

func (a *app) printVersion(cmd *cli.Command) error {
	info := readBuildInfo()
	return a.answer(cmd, info, func(p *printer) {
		p.line("graph %s (commit %.12s, index format %d)", info.Version, info.Commit, info.IndexFormat)
	})
}
