package views

import (
	"iter"
	"strings"

	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/words"
)

// TextRows returns the rows of nodes_fts. Changing what it gives for the same facts needs a new store.Format.
func TextRows(s *snapshot.Snapshot) func(path string) (iter.Seq[store.TextRow], error) {
	return func(path string) (iter.Seq[store.TextRow], error) {
		f := s.Open(path)
		return func(yield func(store.TextRow) bool) {
			for n := range f.Symbols() {
				d := n.Def()
				if !yield(store.TextRow{
					Index: int(n.Index), ID: n.ID(), Name: d.Name, QualifiedName: n.QualifiedName(),
					Doc: d.Doc, Signature: d.Signature, Words: strings.Join(words.Split(d.Name), " "),
				}) {
					return
				}
			}
		}, s.Err()
	}
}
