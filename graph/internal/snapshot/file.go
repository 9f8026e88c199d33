package snapshot

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"iter"
	"strconv"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// File is an indexed source file. The same file may be given as different
// pointers, so compare paths, or the Targets of nodes.
type File struct {
	Path  string
	Entry *store.Entry
	Facts *facts.File
	// Links returns the links of Facts.Refs and Facts.Imports, reading them on first use.
	Links func() *resolve.Links

	keys     func() map[facts.DefKey]facts.DefID
	ids      func() map[string]facts.DefID
	incoming refsByTarget
}

// Open returns an indexed source file, or nil.
func (s *Snapshot) Open(path string) *File {
	if f, ok := s.files.get(path); ok {
		return f
	}
	e := s.Entry(path)
	if e == nil || e.State != store.Indexed {
		return nil
	}
	f := &File{Path: path, Entry: e, Facts: s.FactsOf(e)}
	if f.Facts == nil {
		return nil
	}
	f.Links = sync.OnceValue(func() *resolve.Links { return s.readLinks(f) })
	f.keys = sync.OnceValue(func() map[facts.DefKey]facts.DefID {
		keys := make(map[facts.DefKey]facts.DefID, len(f.Facts.Defs))
		for id := facts.DefID(len(f.Facts.Defs)) - 1; id >= 0; id-- {
			keys[f.Facts.Key(id)] = id
		}
		return keys
	})
	f.ids = sync.OnceValue(func() map[string]facts.DefID {
		ids := map[string]facts.DefID{FileID(path): facts.NoDef}
		for n := range f.Symbols() {
			ids[n.ID()] = n.Index
		}
		return ids
	})
	s.files.put(path, f, 512+400*len(f.Facts.Defs)+120*len(f.Facts.Refs)+40*len(f.Facts.Exprs))
	return f
}

func (s *Snapshot) readLinks(f *File) (links *resolve.Links) {
	err := s.Store.Links(f.Entry.Links, func(data []byte) (err error) {
		links, err = resolve.DecodeLinks(data)
		if err == nil && (len(links.Refs) != len(f.Facts.Refs) || len(links.Imports) != len(f.Facts.Imports)) {
			err = errors.New("links do not fit their facts")
		}
		return asDamage(err)
	})
	if s.ok(err) {
		return links
	}
	return &resolve.Links{Refs: make([]resolve.Link, len(f.Facts.Refs)), Imports: make([]resolve.ImportLink, len(f.Facts.Imports))}
}

// Files yields the indexed source files below a folder, written as for List.
func (s *Snapshot) Files(dir string) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for path, e := range s.Walk(dir) {
			if e.State != store.Indexed {
				continue
			} else if f := s.Open(path); f == nil || !yield(f) {
				return
			}
		}
	}
}

// Traits returns those of the file's language.
func (f *File) Traits() resolve.Traits { return resolve.TraitsOf(f.Facts.Language) }

// Module returns what the file is loaded as: itself, or its folder.
func (f *File) Module() string { return resolve.ModuleOf(f.Path, f.Facts) }

// Loads returns the modules that are loaded with the file, which may be nil, each with the line of its import.
func (f *File) Loads() map[string]int {
	if f == nil || !f.Traits().CyclesHurt {
		return nil
	}
	return resolve.Loads(f.Path, f.Facts, f.Links())
}

// Symbols yields the file's definitions that are not hidden, containers first.
func (f *File) Symbols() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := range f.Facts.Defs {
			if !f.Facts.Defs[i].Is(facts.Hidden) && !yield(Node{f, facts.DefID(i)}) {
				return
			}
		}
	}
}

// Node returns a definition as a node. For a hidden one that is the nearest
// symbol around it, and for facts.NoDef the file itself.
func (f *File) Node(id facts.DefID) Node {
	for id != facts.NoDef && f.Facts.Defs[id].Is(facts.Hidden) {
		id = f.Facts.Defs[id].Container
	}
	return Node{f, id}
}

// Around returns the innermost symbol that spans a line, else the file.
func (f *File) Around(line int) Node {
	around := f.Node(facts.NoDef)
	for n := range f.Symbols() {
		if d := n.Def(); int(d.Start.Line) <= line && line <= int(d.End.Line) && (around.Def() == nil || !d.Start.Before(around.Def().Start)) {
			around = n
		}
	}
	return around
}

// Node is a symbol, or a whole file if Index is facts.NoDef.
type Node struct {
	File  *File
	Index facts.DefID
}

// Def returns the symbol's definition, or nil for a file.
func (n Node) Def() *facts.Def {
	if n.Index == facts.NoDef {
		return nil
	}
	return &n.File.Facts.Defs[n.Index]
}

// Kind returns the symbol's kind, or "file".
func (n Node) Kind() string {
	if d := n.Def(); d != nil {
		return d.Kind.String()
	}
	return "file"
}

// Name returns the symbol's name, or the file's base name.
func (n Node) Name() string {
	if d := n.Def(); d != nil {
		return d.Name
	}
	return n.File.Entry.Name
}

// QualifiedName returns the symbol's name after those of its containers, or the file's path.
func (n Node) QualifiedName() string {
	if n.Index == facts.NoDef {
		return n.File.Path
	}
	return n.File.Facts.QualifiedName(n.Index)
}

// Line returns the line of the symbol's name, or 1 for a file.
func (n Node) Line() int {
	if d := n.Def(); d != nil {
		return int(d.Pos.Line)
	}
	return 1
}

// IsTest reports whether the node is in a test file, or in test code of another file.
func (n Node) IsTest() bool {
	for id := n.Index; id != facts.NoDef; id = n.File.Facts.Defs[id].Container {
		if n.File.Facts.Defs[id].Is(facts.Test) {
			return true
		}
	}
	return n.File.Entry.Is(store.Test)
}

// Target returns the node's identity, which holds across snapshots.
func (n Node) Target() resolve.Target {
	if n.Index == facts.NoDef {
		return resolve.Target{Path: n.File.Path}
	}
	return resolve.Target{Path: n.File.Path, Def: n.File.Facts.Key(n.Index)}
}

// Resolve returns the node that a target names, if this snapshot has it.
func (s *Snapshot) Resolve(t resolve.Target) (Node, bool) {
	f := s.Open(t.Path)
	if f == nil || t.Def == 0 {
		return Node{f, facts.NoDef}, f != nil
	}
	id, ok := f.keys()[t.Def]
	return Node{f, id}, ok
}

// The hash in an id is eight digits that find the file, then twelve that find the node in it.
const pathDigits, hashDigits = 8, 20

func hashID(kind, path string, within uint64) string {
	var sum [12]byte
	binary.BigEndian.PutUint32(sum[:], uint32(pathKey(path)>>32))
	binary.BigEndian.PutUint64(sum[4:], xxh3.HashStringSeed(path, within))
	return kind + ":" + hex.EncodeToString(sum[:hashDigits/2])
}

// FileID returns the node id of a file.
func FileID(path string) string { return "file:" + path }

// ID returns the node's id: file:PATH or KIND:HASH.
func (n Node) ID() string {
	if n.Index == facts.NoDef {
		return FileID(n.File.Path)
	}
	return hashID(n.Kind(), n.File.Path, uint64(n.File.Facts.Key(n.Index)))
}

// ImportID returns the node id of one of the file's imports. Imports of one specifier share it.
func (f *File) ImportID(index int) string {
	return hashID("import", f.Path, xxh3.HashString(f.Facts.Imports[index].Specifier))
}

// Holders yields the files that may hold the node with an id: nearly always one, or none.
func (s *Snapshot) Holders(id string) iter.Seq[*File] {
	kind, hash, _ := strings.Cut(id, ":")
	var paths []string
	if kind == "file" {
		paths = []string{hash}
	} else if len(hash) == hashDigits {
		if prefix, err := strconv.ParseUint(hash[:pathDigits], 16, 32); err == nil {
			paths = s.posted(store.Names, prefix<<32)
		}
	}
	return s.filter(paths, func(*File) bool { return true })
}

// Node returns the file or symbol that has an id.
func (s *Snapshot) Node(id string) (Node, bool) {
	for f := range s.Holders(id) {
		if index, ok := f.ids()[id]; ok {
			return Node{f, index}, true
		}
	}
	return Node{}, false
}
