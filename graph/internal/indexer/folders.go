package indexer

import (
	"maps"
	"slices"
	"strings"

	"example.com/graph/graph/internal/store"
)

// split parts a path, which may end in a slash, into its folder and its name.
func split(path string) (dir, name string) {
	at := strings.LastIndexByte(path[:len(path)-1], '/') + 1
	return path[:at], path[at:]
}

// writeFolders stores the folders that the edits change, and those above them, and returns the root's entry.
func (b *build) writeFolders() (root store.Entry, err error) {
	// A nil entry is a removal.
	changes := map[string]map[string]*store.Entry{"": {}}
	var touch func(dir string) map[string]*store.Entry
	touch = func(dir string) map[string]*store.Entry {
		if changes[dir] == nil {
			changes[dir] = map[string]*store.Entry{}
			parent, _ := split(dir)
			touch(parent)
		}
		return changes[dir]
	}
	for dir := range b.trees {
		touch(dir)
	}
	for _, e := range b.edits {
		dir, name := split(e.path)
		touch(dir)[name] = e.new
	}
	// In reverse order a folder comes before its parent.
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(changes))) {
		entry, err := b.writeFolder(dir, changes[dir])
		if err != nil || dir == "" {
			return entry, err
		}
		parent, name := split(dir)
		if entry.Name = name; entry.Folder != 0 {
			changes[parent][name] = &entry
		} else if changes[parent][name] == nil { // else it is now a skipped folder
			changes[parent][name] = nil
		}
	}
	return root, nil
}

// writeFolder returns the entry of a folder after the changes. Its record is 0 if it is empty.
func (b *build) writeFolder(dir string, changes map[string]*store.Entry) (entry store.Entry, err error) {
	entry = store.Entry{State: store.Folder, Folder: b.base.Header.Root}
	if dir != "" {
		entry.Folder = 0
		if old := b.base.Entry(dir); old != nil {
			entry.Folder, entry.Blob = old.Folder, old.Blob
		}
	}
	if id, entered := b.trees[dir]; entered {
		entry.Blob = id
	}
	before, err := b.w.Folder(entry.Folder)
	if err != nil {
		return entry, err
	}
	entries := make([]store.Entry, 0, len(before)+len(changes))
	for _, e := range before {
		if _, changed := changes[e.Name]; !changed {
			entries = append(entries, e)
		}
	}
	for _, e := range changes {
		if e != nil {
			entries = append(entries, *e)
		}
	}
	store.SortEntries(entries)
	for i := range entries {
		entry.Flags |= entries[i].Flags & store.Transient
	}
	if len(entries) == 0 {
		entry.Folder = 0
	} else if !slices.Equal(entries, before) {
		entry.Folder, err = b.w.AddFolder(entries)
	}
	return entry, err
}
