package resolve

import (
	"math"
	"slices"
)

// memo remembers answers together with the lookups that produced them, so that
// reusing an answer records those lookups again.
//
// What was asked earlier must not change an answer. An answer that met a cycle
// depends on where the cycle was entered, so it is kept only for the file being
// linked, whose order of questions is fixed; one found inside a cycle that is
// still open is kept only until the cycle closes. An answer counts its full
// height against maxHeight, whether it is computed or reused.
type memo struct {
	entries  entryList
	answers  answerTable
	log      depLog // the dependencies of finished entries
	deps     []dep  // those of the entries being computed
	partial  []int32
	keys     []Key
	seen     keySet
	serial   uint32 // counts the files linked
	depth    int32
	searches int32 // for a member, that are under way
	progress
	tooDeep bool // the current reference is abandoned
}

// progress is what the entry being computed has used so far.
type progress struct {
	height int32
	low    int32 // the least depth of an open entry
	cyclic bool
}

// maxHeight bounds the chain of questions behind one reference.
const maxHeight = 3000

type state uint8

const (
	stale state = iota
	open
	done
	abandoned
)

type entry struct {
	answer any
	deps   run
	progress
	state          state
	serial, listed uint32
}

// A dep is a lookup, or another entry.
type dep struct {
	key   Key
	entry int32
	unit  int32 // the file that the key is about, if it is about one
}

// A question is the key of an answer that no expression or definition has a slot for.
type question struct {
	unit  *unit
	name  string
	id    int32
	topic uint8
	want  want
}

// The topics of questions.
const (
	askExport = iota
	askImport
	askModule
	askName
	askMembers
	askParts
	askAncestors
	askList
	askUnbuilt
	askOffers
	askHook
	askOwner
	askObject
	askProvided
	askOrigins
	askMade
	askGlobal
	askOverloads
)

// recall returns a remembered answer. In a cycle, or too deep, the answer is nil.
func (m *memo) recall(id int32) (answer any, ok bool) {
	e := m.entries.at(id)
	switch {
	case m.tooDeep:
		return nil, true
	case e.state == open:
		m.low, m.cyclic = min(m.low, e.low), true
		return nil, true
	case e.state == stale || e.cyclic && e.serial != m.serial:
		m.tooDeep = m.depth >= maxHeight
		return nil, m.tooDeep
	}
	m.use(id)
	if e.state == abandoned || m.depth+e.height > maxHeight {
		m.tooDeep = true
		return nil, true
	}
	return e.answer, true
}

func (m *memo) use(id int32) {
	e := m.entries.at(id)
	if e.deps.len != 0 {
		m.deps = append(m.deps, dep{entry: id})
	}
	m.progress = progress{max(m.height, e.height), min(m.low, e.low), m.cyclic || e.cyclic}
}

// A task is an entry being computed.
type task struct {
	id            int32
	deps, partial int
	outer         progress
}

func (m *memo) begin() task {
	t := task{m.entries.len, len(m.deps), len(m.partial), m.progress}
	e := m.entries.add()
	e.state, e.low = open, m.depth
	m.progress = progress{low: math.MaxInt32}
	m.depth++
	return t
}

func (m *memo) end(t task, answer any) {
	m.depth--
	e := m.entries.at(t.id)
	e.answer, e.deps, e.progress, e.state, e.serial = answer, m.log.add(slices.Compact(m.deps[t.deps:])), m.progress, done, m.serial
	e.height++
	if e.low < m.depth {
		m.partial = append(m.partial, t.id)
	} else {
		for _, id := range m.partial[t.partial:] {
			m.entries.at(id).state = stale
		}
		m.partial, e.low = m.partial[:t.partial], math.MaxInt32
	}
	if m.tooDeep && m.depth == 0 {
		e.state, e.cyclic = abandoned, true
	} else if m.tooDeep {
		e.state = stale
	}
	m.deps, m.progress = m.deps[:t.deps], t.outer
	m.use(t.id)
}

// remember returns the answer in a slot, computing it if need be. In a cycle it
// returns the zero value. It is done with the slot before it computes.
func remember[T any](m *memo, slot *int32, compute func() T) T {
	if answer, ok := m.recall(*slot); ok {
		known, _ := answer.(T)
		return known
	}
	t := m.begin()
	*slot = t.id
	answer := compute()
	m.end(t, answer)
	return answer
}

// ask is remember for a question.
func ask[T any](m *memo, q question, compute func() T) T {
	return remember(m, m.answers.slot(q), compute)
}

// reset forgets every answer, and keeps the memory.
func (m *memo) reset() {
	m.entries.reset()
	m.entries.add() // entry 0 is stale for ever
	clear(m.answers.slots)
	*m = memo{
		serial: m.serial, entries: m.entries, answers: answerTable{slots: m.answers.slots}, log: depLog{blocks: m.log.blocks},
		deps: m.deps[:0], keys: m.keys, seen: m.seen,
	}
}

// lookups lists the keys behind everything asked since the file was started.
// Those about the file itself are left out, as a changed file is always re-linked.
func (m *memo) lookups(own *unit) []Key {
	keys := m.keys[:0]
	for len(m.deps) > 0 {
		d := m.deps[len(m.deps)-1]
		m.deps = m.deps[:len(m.deps)-1]
		if d.entry == 0 {
			if d.unit != own.serial {
				keys = append(keys, d.key)
			}
		} else if e := m.entries.at(d.entry); e.listed != m.serial {
			e.listed = m.serial
			m.deps = append(m.deps, m.log.at(e.deps)...)
		}
	}
	m.keys = m.seen.distinct(keys)
	slices.Sort(m.keys)
	return slices.Clone(slices.Compact(m.keys))
}
