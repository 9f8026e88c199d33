package affected

import (
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/resolve"
)

// An event is something that may happen while a test file runs.
type event struct {
	kind kind
	// subject is a path, a folder with its final slash, or a name, as kind says.
	subject string
	def     facts.DefKey
}

type kind uint8

// The kinds of event.
const (
	testRuns       kind = iota // the runner is given the file
	testsBeside                // it is given a file of the folder
	testsBelow                 // it is given a file in or below the folder
	testsOfProject             // it is given a file that may use the project of that manifest

	used      // the definition's code runs, or its value is taken
	typed     // the definition is named as a type
	exists    // there is an object of the type
	anyMethod // any method of the type may be called

	loaded      // the file's or the package's outermost code runs
	loadedBelow // some file in or below the folder is loaded
	opened      // any definition of the file may be used
	openedBelow // any file in or below the folder may be opened
	started     // the file runs as a program
	dataRead    // the content of the file, or of the folder's files, is read

	memberNamed  // a member of that name is used, of an object whose type is not known
	globalNamed  // the name is used, and what it means is not known
	spelt        // a string has that part of a path
	speltInTest  // such a string is in test code
	anyMember    // a member is called by a computed name
	evaluates    // code that is made at run time runs
	startsOthers // test code starts a program
	callsOutside // code of a dependency runs
	needsRuntime // code runs that a compiler has rewritten to call a runtime
	bound        // a framework calls the method, on an object that it makes
)

func about(k kind, t resolve.Target) event { return event{k, t.Path, t.Def} }
func of(k kind, n snapshot.Node) event     { return about(k, n.Target()) }
func on(k kind, subject string) event      { return event{kind: k, subject: subject} }

// An id stands for an event of a flow.
type id int32

// always is the condition of a cause that has none.
const always id = -1

// A cause brings an event about, in the tests in which its condition happens too.
type cause struct{ event, condition id }

// flow says what may lead to what. It is flat lists, as a repository of a few hundred files
// makes a hundred thousand causes, and a review can spare only milliseconds for them.
type flow struct {
	slots  []slot // open-addressed by the event's hash, and at most half full
	events []event
	causes lists[cause] // by the id of their effect
	// last is the latest cause's event. A definition's references come one after another.
	last id
	// recent has the events of the definitions that were met lately. A file uses the same few again and again.
	recent [1024]id
}

func (e event) hash() uint64 {
	const odd = 0x9e3779b97f4a7c15
	return (xxh3.HashString(e.subject)+uint64(e.kind))*odd + uint64(e.def) | 1
}

// A slot knows an event by its hash, which is far cheaper to compare. It is free if that is zero.
type slot struct {
	hash uint64
	id   id
}

// reserve makes room for more events, as growing by steps costs more than filling.
func (f *flow) reserve(n int) {
	old := f.slots
	f.slots, f.events = make([]slot, 2<<bits.Len(uint(len(f.events)+n))), slices.Grow(f.events, n)
	for _, s := range old {
		if s.hash != 0 {
			*f.slot(s.hash) = s
		}
	}
	f.causes.reserve(n, 3*n)
}

func (f *flow) slot(hash uint64) *slot {
	for i := hash >> 32; ; i++ {
		if s := &f.slots[i&uint64(len(f.slots)-1)]; s.hash == hash || s.hash == 0 {
			return s
		}
	}
}

func (f *flow) id(e event) id {
	if e.def == 0 {
		return f.find(e)
	}
	recent := &f.recent[(uint64(e.def)+uint64(e.kind))%uint64(len(f.recent))]
	if int(*recent) >= len(f.events) || f.events[*recent] != e {
		*recent = f.find(e)
	}
	return *recent
}

// find is id by the table, to which it adds what is new.
func (f *flow) find(e event) id {
	if 2*len(f.events) >= len(f.slots) {
		f.reserve(max(len(f.events)/2, 4000))
	}
	hash := e.hash()
	s := f.slot(hash)
	if s.hash == 0 {
		*s, f.events = slot{hash, id(len(f.events))}, append(f.events, e)
	}
	return s.id
}

// known returns an event's id, if it has one.
func (f *flow) known(e event) (id, bool) {
	if f.slots == nil {
		return 0, false
	}
	s := f.slot(e.hash())
	return s.id, s.hash != 0
}

// causeID is id for an event that is likely to be the one before.
func (f *flow) causeID(e event) id {
	if len(f.events) == 0 || f.events[f.last] != e {
		f.last = f.id(e)
	}
	return f.last
}

func (f *flow) add(c cause, effect id) {
	// A function that uses a name twice does so close together.
	if last, ok := f.causes.last(effect); c.event != effect && (!ok || last != c) {
		f.causes.add(effect, c)
	}
}

// leads records that one event may bring others about.
func (f *flow) leads(from event, effects ...event) {
	c := cause{f.causeID(from), always}
	for _, e := range effects {
		f.add(c, f.id(e))
	}
}

// leadsIf is leads, for the tests in which a condition happens too.
func (f *flow) leadsIf(from, condition, effect event) {
	f.add(cause{f.id(from), f.id(condition)}, f.id(effect))
}

// happens reports whether anything leads to an event.
func (f *flow) happens(e event) bool {
	known, ok := f.known(e)
	if ok {
		_, ok = f.causes.last(known)
	}
	return ok
}
