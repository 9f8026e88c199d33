package health

import (
	"regexp"
	"sync"

	"example.com/graph/graph/internal/snapshot"
)

// computing says which of its language's Dispatch and Introspection a file has.
type computing struct{ dispatches, introspects bool }

// dispatchers knows which files use a definition by a computed name. It is safe for concurrent use.
type dispatchers struct {
	s               *snapshot.Snapshot
	files, patterns sync.Map
}

func (d *dispatchers) of(file string) computing {
	if known, ok := d.files.Load(file); ok {
		return known.(computing)
	}
	var found computing
	if f := d.s.Open(file); f != nil {
		text, err := d.s.Source(file)
		found = computing{err != nil || d.match(f.Traits().Dispatch, text), err != nil || d.match(f.Traits().Introspection, text)}
	}
	d.files.Store(file, found)
	return found
}

func (d *dispatchers) match(pattern string, text []byte) bool {
	compiled, ok := d.patterns.Load(pattern)
	if !ok {
		compiled = regexp.MustCompile(pattern)
		d.patterns.Store(pattern, compiled)
	}
	return pattern != "" && compiled.(*regexp.Regexp).Match(text)
}
