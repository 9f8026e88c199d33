package resolve

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
)

// Links are encoded as three tables, each entry once: paths, outcomes with their
// targets, and then an outcome's number for each reference.

func (l *Link) head() uint32 {
	head := uint32(l.Status) | uint32(l.Edge)<<3 | uint32(l.Rule)<<6 | uint32(l.Reason)<<10
	if l.Mismatch {
		head |= 1 << 15
	}
	if l.Inferred {
		head |= 1 << 16
	}
	return head
}

func appendInt(buf []byte, n int) []byte { return binary.AppendUvarint(buf, uint64(n)) }

func appendText(buf []byte, s string) []byte { return append(appendInt(buf, len(s)), s...) }

// Encode appends the binary form of the links, without their Lookups, to buf.
// Only the same build of the resolver is sure to decode it.
func (l *Links) Encode(buf []byte) []byte {
	var paths []string
	pathIDs, last := map[string]int{}, 0
	path := func(buf []byte, p string) []byte {
		if len(paths) > 0 && paths[last] == p { // as it mostly is
			return appendInt(buf, last)
		}
		var ok bool
		if last, ok = pathIDs[p]; !ok {
			last, paths = len(paths), append(paths, p)
			pathIDs[p] = last
		}
		return appendInt(buf, last)
	}
	target := func(buf []byte, t Target) []byte {
		return binary.LittleEndian.AppendUint64(path(buf, t.Path), uint64(t.Def))
	}

	var table, scratch []byte
	body := appendInt(make([]byte, 0, len(l.Refs)+64), len(l.Refs))
	ids := make(map[uint64]int, len(l.Refs)/4) // by the hash of the outcome
	for i := range l.Refs {
		link := &l.Refs[i]
		scratch = scratch[:0]
		for _, t := range link.Targets {
			scratch = target(scratch, t)
		}
		// Zero stands for the next new outcome, so first uses compress to nothing.
		hash := xxh3.Hash(scratch) + scramble(uint64(link.head()))
		id := ids[hash]
		if body = appendInt(body, id); id == 0 {
			ids[hash] = len(ids) + 1
			table = append(appendInt(appendInt(table, int(link.head())), len(link.Targets)), scratch...)
		}
	}
	body = appendInt(body, len(l.Imports))
	for _, imp := range l.Imports {
		body = appendInt(append(body, byte(imp.Status), byte(imp.Reason)), len(imp.Paths))
		for _, p := range imp.Paths {
			body = path(body, p)
		}
	}
	body = appendInt(body, len(l.Overrides))
	for _, o := range l.Overrides {
		body = target(appendInt(body, int(o.Def)), o.Target)
	}
	body = appendInt(body, len(l.Diagnostics))
	for _, d := range l.Diagnostics {
		body = appendInt(append(body, byte(d.Code), byte(d.Site.Kind)), d.Site.Index)
		body = appendInt(append(appendText(appendText(appendText(body, d.Subject), d.Detail), d.Doubt), byte(d.Proof)), len(d.Targets))
		for _, t := range d.Targets {
			body = target(body, t)
		}
	}

	joined := strings.Join(paths, "\x00")
	buf = appendText(buf, joined)
	return append(append(appendInt(buf, len(ids)), table...), body...)
}

type linkReader struct {
	data    []byte
	paths   []string
	targets []Target // those of all the links, to spare an allocation for each
	bad     bool
}

func (r *linkReader) below(limit int) int {
	v, n := binary.Uvarint(r.data)
	if n <= 0 || v >= uint64(limit) {
		r.data, r.bad = nil, true
		return 0
	}
	r.data = r.data[n:]
	return int(v)
}

func (r *linkReader) count() int   { return r.below(len(r.data)) }
func (r *linkReader) path() string { return r.paths[r.below(len(r.paths))] }

func (r *linkReader) text() (s string) {
	n := min(r.count(), len(r.data))
	s, r.data = string(r.data[:n]), r.data[n:]
	return s
}

func (r *linkReader) diagnostic() Diagnostic {
	d := Diagnostic{
		Code: Code(r.below(int(codeCount))), Site: Site{SiteKind(r.below(int(siteKindCount))), r.below(1 << 31)},
		Subject: r.text(), Detail: r.text(), Doubt: r.text(), Proof: Proof(r.below(int(proofCount))),
	}
	for range r.count() {
		d.Targets = append(d.Targets, r.target())
	}
	return d
}

func (r *linkReader) target() Target {
	t := Target{Path: r.path()}
	if len(r.data) < 8 {
		r.data, r.bad = nil, true
		return t
	}
	t.Def, r.data = facts.DefKey(binary.LittleEndian.Uint64(r.data)), r.data[8:]
	return t
}

func (r *linkReader) link() Link {
	head := r.below(1 << 17)
	l := Link{Status: Status(head & 7), Edge: Edge(head >> 3 & 7), Rule: Rule(head >> 6 & 15), Reason: Reason(head >> 10 & 31), Mismatch: head>>15&1 != 0, Inferred: head>>16 != 0}
	start := len(r.targets)
	for range r.count() {
		r.targets = append(r.targets, r.target())
	}
	if end := len(r.targets); end > start {
		l.Targets = r.targets[start:end:end]
	}
	if int(l.Status) >= len(statusNames) || int(l.Edge) >= len(edgeNames) || int(l.Rule) >= len(ruleTable) ||
		int(l.Reason) >= len(reasonTable) || l.Status == Resolved && len(l.Targets) == 0 {
		r.bad = true
	}
	return l
}

// DecodeLinks reads what Encode wrote. The result shares no memory with data.
func DecodeLinks(data []byte) (*Links, error) {
	r := &linkReader{data: data}
	r.paths = strings.Split(r.text(), "\x00")
	table := make([]Link, r.count())
	r.targets = make([]Target, 0, len(table))
	for i := range table {
		table[i] = r.link()
	}
	l := &Links{Refs: make([]Link, r.count())}
	next := 0
	for i := range l.Refs {
		id := r.below(next + 1)
		if id == 0 {
			next++
			id = next
		}
		if id > len(table) {
			r.bad = true
			break
		}
		l.Refs[i] = table[id-1]
	}
	l.Imports = make([]ImportLink, r.count())
	for i := range l.Imports {
		imp := &l.Imports[i]
		imp.Status, imp.Reason = Status(r.below(len(statusNames))), Reason(r.below(len(reasonTable)))
		for range r.count() {
			imp.Paths = append(imp.Paths, r.path())
		}
	}
	for range r.count() {
		l.Overrides = append(l.Overrides, Override{facts.DefID(r.below(1 << 31)), r.target()})
	}
	for range r.count() {
		l.Diagnostics = append(l.Diagnostics, r.diagnostic())
	}
	if r.bad || len(r.data) > 0 {
		return nil, errors.New("damaged links")
	}
	return l, nil
}
