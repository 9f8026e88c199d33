// Package snapshot is the read-only view of one indexed tree, on which every
// query is built. It knows nothing of SQL, of how snapshots are built, or of terminals.
//
// Its methods are safe for concurrent use, and answer in path order whatever the
// index's history. Most return no error: if the store fails they answer as if
// nothing were there, and Err reports the fault. What they return is shared, and
// must not be changed.
package snapshot

import (
	"fmt"
	"iter"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/graph/extract"
	"example.com/graph/extract/facts"
	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/selection"
	"example.com/graph/graph/internal/source"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// Snapshot is one tree with its facts and links.
type Snapshot struct {
	Header *store.Header
	Policy *selection.Policy
	Tree   source.Tree
	Store  *store.Reader

	facts     *Decoded
	files     cache[string, *File]
	docs      cache[uint32, document]
	lists     cache[familyKey, []string]
	lines     cache[string, []string]
	manifests sync.Map // from a folder to the paths of its manifests
	err       atomic.Pointer[error]
}

var _ resolve.View = (*Snapshot)(nil)

// Decoded facts take about this many times their encoded size.
const (
	decodedRatio = 6
	factsBudget  = 256 << 20
	filesBudget  = 128 << 20
	pathsBudget  = 16 << 20
)

// Decoded holds decoded facts by their Entry.FactsSum, so that snapshots can share them.
type Decoded struct{ cache[uint64, *facts.File] }

// NewDecoded returns an empty Decoded.
func NewDecoded() *Decoded { return &Decoded{cache[uint64, *facts.File]{budget: factsBudget}} }

// Ration lowers the budget for a build of that many files, until restore is called. A build
// reads most facts just once more, so it gains only from those that many files ask for.
func (d *Decoded) Ration(files int) (restore func()) {
	d.setBudget(min(max(files*(4<<10), 48<<20), factsBudget))
	return func() { d.setBudget(factsBudget) }
}

// New returns the view of a stored snapshot, which was built from tree under a policy.
func New(r *store.Reader, h *store.Header, tree source.Tree, policy *selection.Policy, decoded *Decoded) *Snapshot {
	s := &Snapshot{Header: h, Policy: policy, Tree: tree, Store: r, facts: decoded}
	s.files.budget, s.docs.budget, s.lists.budget, s.lines.budget = filesBudget, pathsBudget, pathsBudget, pathsBudget
	return s
}

// Err returns the first fault met, after which no answer is to be trusted.
func (s *Snapshot) Err() error {
	if err := s.err.Load(); err != nil {
		return *err
	}
	return nil
}

// ok notes a fault, and reports whether there was none.
func (s *Snapshot) ok(err error) bool {
	if err != nil {
		fault := err
		s.err.CompareAndSwap(nil, &fault)
	}
	return err == nil
}

func (s *Snapshot) entries(folder uint32) []store.Entry {
	entries, err := s.Store.Folder(folder)
	s.ok(err)
	return entries
}

// descend follows a path as far as it goes, and returns the last entry found and what is left.
func (s *Snapshot) descend(name string) (last *store.Entry, rest string) {
	for folder := s.Header.Root; name != ""; folder = last.Folder {
		end := strings.IndexByte(name, '/') + 1
		if end == 0 {
			end = len(name)
		}
		e := store.Find(s.entries(folder), name[:end])
		if e == nil {
			break
		}
		last, name = e, name[end:]
	}
	return last, name
}

// Entry returns the entry of a file, or of a folder written with its final slash, or nil.
func (s *Snapshot) Entry(name string) *store.Entry {
	if e, rest := s.descend(name); rest == "" {
		return e
	}
	return nil
}

// List returns the entries of a folder, written with its final slash. The root is "" or "./".
func (s *Snapshot) List(dir string) []store.Entry {
	if dir == "" || dir == "./" {
		return s.entries(s.Header.Root)
	} else if e := s.Entry(dir); e != nil {
		return s.entries(e.Folder)
	}
	return nil
}

// Walk yields every file below a folder, indexed or not, and every skipped folder.
func (s *Snapshot) Walk(dir string) iter.Seq2[string, *store.Entry] {
	return func(yield func(string, *store.Entry) bool) { s.walk(strings.TrimPrefix(dir, "./"), s.List(dir), yield) }
}

func (s *Snapshot) walk(dir string, entries []store.Entry, yield func(string, *store.Entry) bool) bool {
	for i := range entries {
		e := &entries[i]
		if e.State == store.Folder && !s.walk(dir+e.Name, s.entries(e.Folder), yield) || e.State != store.Folder && !yield(dir+e.Name, e) {
			return false
		}
	}
	return true
}

// Why returns the reason that a file is not indexed. It is "" for an indexed
// file, and for a path that the tree does not have and the policy would not leave out.
func (s *Snapshot) Why(name string) string {
	e, rest := s.descend(name)
	switch {
	case e != nil && e.State == store.Skipped && rest != "":
		return fmt.Sprintf("in %s: %s", strings.TrimSuffix(name, rest), e.Reason)
	case e == nil || rest != "":
		for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
			if e := s.Entry(dir); e != nil && e.Is(store.Irregular) {
				return fmt.Sprintf("in %s: %s", dir, e.Reason)
			}
		}
		return s.Policy.Hidden(strings.TrimSuffix(name, "/"), strings.HasSuffix(name, "/"))
	case e.State == store.Other:
		return selection.NotSource
	case e.State == store.Manifest:
		return "a manifest, read only to resolve imports"
	case e.State == store.Skipped:
		return e.Reason
	}
	return ""
}

// Exists reports whether the tree has that regular file, indexed or not.
func (s *Snapshot) Exists(name string) bool { return IsFile(s.Entry(name)) }

// Readable reports whether a query may show a file's text: it is regular, and neither skipped nor excluded.
func (s *Snapshot) Readable(name string) bool {
	e := s.Entry(name)
	return IsFile(e) && e.State != store.Skipped && s.Policy.Excluded(name, false) == ""
}

// IsFile reports whether an entry, which may be nil, is a regular file.
func IsFile(e *store.Entry) bool { return e != nil && !e.IsDir() && !e.Is(store.Irregular) }

// File returns the facts of a source file or a manifest, or nil.
func (s *Snapshot) File(name string) *facts.File { return s.FactsOf(s.Entry(name)) }

// FactsOf returns the facts that an entry refers to, or nil if it is nil or has none.
func (s *Snapshot) FactsOf(e *store.Entry) *facts.File {
	f, size := s.readFacts(e)
	if size > 0 {
		s.Remember(e.FactsSum, f, size)
	}
	return f
}

// Skim is File for a caller that reads every file once. It keeps nothing.
func (s *Snapshot) Skim(name string) *facts.File {
	f, _ := s.readFacts(s.Entry(name))
	return f
}

// readFacts also returns the size of the record, if it had to decode one.
func (s *Snapshot) readFacts(e *store.Entry) (f *facts.File, size int) {
	if e == nil || e.Facts == 0 {
		return nil, 0
	} else if held, ok := s.facts.get(e.FactsSum); ok {
		return held, 0
	}
	err := s.Store.Facts(e.Facts, func(data []byte) (err error) {
		f, err = facts.Decode(data)
		size = len(data)
		return asDamage(err)
	})
	if !s.ok(err) {
		return nil, 0
	}
	return f, size
}

func asDamage(err error) error {
	if err != nil {
		return fmt.Errorf("%w (%v)", store.ErrDamaged, err)
	}
	return nil
}

// Remember spares FactsOf the decoding of facts that the caller has at hand.
func (s *Snapshot) Remember(sum uint64, f *facts.File, encodedSize int) {
	s.facts.put(sum, f, encodedSize*decodedRatio)
}

// Raw returns a file's bytes as git stores them.
func (s *Snapshot) Raw(name string) ([]byte, error) {
	e := s.Entry(name)
	if !IsFile(e) {
		return nil, fmt.Errorf("%s: no such file", name)
	}
	return s.Tree.NewReader()(name, gitpin.OID(e.Blob), int64(s.Policy.Config.Index.MaxFileSize))
}

// Source returns a file's text as positions count it: UTF-8 with LF line endings.
func (s *Snapshot) Source(name string) ([]byte, error) {
	content, err := s.Raw(name)
	if err != nil {
		return nil, err
	}
	text, _, ok := extract.DecodeText(content)
	if !ok {
		return nil, fmt.Errorf("%s is a binary file", name)
	}
	return text, nil
}

// Lines returns the lines of a file's Source, or none if it cannot be read. The slice is shared: do not change it.
func (s *Snapshot) Lines(name string) []string {
	if lines, ok := s.lines.get(name); ok {
		return lines
	}
	text, err := s.Source(name)
	if err != nil {
		return nil
	}
	lines := strings.Split(string(text), "\n")
	s.lines.put(name, lines, len(text)+16*len(lines))
	return lines
}
