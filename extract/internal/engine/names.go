package engine

import (
	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
)

// nameTable finds a name's id in Walker.nameList. Every identifier of every file
// goes through it, and it takes half the time of a map.
type nameTable []nameSlot

type nameSlot struct {
	hash uint32
	id   facts.NameID // zero if the slot is free
}

const minNameSlots = 2048

// Intern returns the id of an identifier.
func (w *Walker) Intern(name string) facts.NameID {
	if name == "" {
		return 0
	}
	hash := uint32(xxh3.HashString(name))
	for i := hash; ; i++ {
		s := &w.names[i&uint32(len(w.names)-1)]
		if s.id == 0 {
			id := facts.NameID(len(w.nameList))
			*s, w.nameList = nameSlot{hash, id}, append(w.nameList, name)
			if 2*len(w.nameList) > len(w.names) {
				w.names = w.names.doubled()
			}
			return id
		} else if s.hash == hash && w.nameList[s.id] == name {
			return s.id
		}
	}
}

func (t nameTable) doubled() nameTable {
	wider := make(nameTable, 2*len(t))
	for _, s := range t {
		if s.id == 0 {
			continue
		}
		i, mask := s.hash, uint32(len(wider)-1)
		for wider[i&mask].id != 0 {
			i++
		}
		wider[i&mask] = s
	}
	return wider
}
