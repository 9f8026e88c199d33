package resolve

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
)

// surface digests, for each name that can be asked of a file, all that another
// file can learn by asking. Positions, comments and code whose value no
// definition takes are left out, which is why editing a body re-links one file.
func surface(f *facts.File) map[string]uint64 {
	s := &surveyor{f: f, digests: map[string]uint64{}, order: make([]uint32, len(f.Exprs)), scopes: scopeDigests(f)}
	s.text(f.Language, f.Module, f.Constraint)
	s.number(uint64(f.Flags), uint64(min(len(f.Problems), 1)))
	for _, setting := range f.Settings {
		s.text(setting.Key)
		s.text(setting.Values...)
	}
	s.file(headerName)
	for i := range f.Defs {
		s.def(facts.DefID(i))
	}
	for i := range f.Imports {
		imp := &f.Imports[i]
		s.describeImport(imp)
		names := []string{importsName, imp.Alias}
		if imp.Flags&facts.Wildcard != 0 {
			names[1] = wildcardsName
		}
		s.file(names...)
	}
	s.providers()
	return s.digests
}

type surveyor struct {
	f       *facts.File
	digests map[string]uint64
	scopes  []uint64
	buf     []byte
	queue   []facts.ExprID // the expressions that the description mentions
	order   []uint32       // 1 + each one's place in the queue
}

// scopeDigests identifies each scope by its owners, and not by its number.
func scopeDigests(f *facts.File) []uint64 {
	digests, seen := make([]uint64, len(f.Scopes)), map[Key]Key{}
	for i := 1; i < len(f.Scopes); i++ {
		scope := f.Scopes[i]
		key := Key(digests[max(scope.Parent, 0)]).with("block")
		if scope.Owner != facts.NoDef {
			key = (key + Key(f.Key(scope.Owner)) + Key(f.Defs[scope.Owner].Flags)).with("members")
		}
		digests[i] = uint64((key + seen[key]).with(""))
		seen[key]++
	}
	return digests
}

func (s *surveyor) number(values ...uint64) {
	for _, v := range values {
		s.buf = binary.AppendUvarint(s.buf, v)
	}
}

func (s *surveyor) text(values ...string) {
	s.number(uint64(len(values)))
	for _, v := range values {
		s.buf = append(append(s.buf, v...), 0)
	}
}

// exprs mentions expressions by the order in which they were first met.
func (s *surveyor) exprs(ids ...facts.ExprID) {
	s.number(uint64(len(ids)))
	for _, id := range ids {
		if id == 0 {
			s.number(0)
			continue
		}
		if s.order[id] == 0 {
			s.queue = append(s.queue, id)
			s.order[id] = uint32(len(s.queue))
		}
		s.number(uint64(s.order[id]))
	}
}

// file completes the description, and adds it to the digests of the names.
func (s *surveyor) file(names ...string) {
	for i := 0; i < len(s.queue); i++ {
		e := &s.f.Exprs[s.queue[i]]
		s.number(uint64(e.Op), uint64(e.Flags))
		s.text(s.f.Names[e.Name])
		s.exprs(e.X, e.Y)
		s.exprs(s.f.Operands(e)...)
		switch e.Op {
		case facts.Name:
			s.number(s.scopes[e.N])
		case facts.Self, facts.Super, facts.DefRef:
			s.number(uint64(s.f.Key(facts.DefID(e.N))))
		case facts.Lambda: // its N is a position
		case facts.ImportRef:
			s.describeImport(&s.f.Imports[e.N])
		default:
			s.number(uint64(e.N))
		}
	}
	for _, name := range names {
		s.digests[name] = xxh3.HashSeed(s.buf, s.digests[name])
	}
	for _, id := range s.queue {
		s.order[id] = 0
	}
	s.buf, s.queue = s.buf[:0], s.queue[:0]
}

func (s *surveyor) describeImport(imp *facts.Import) {
	s.text(imp.Specifier, imp.Name, imp.Alias)
	s.text(imp.Only...)
	s.text(imp.Except...)
	s.number(uint64(imp.Flags), s.scopes[imp.Scope])
	s.exprs(imp.Via)
}

func (s *surveyor) def(id facts.DefID) {
	d := &s.f.Defs[id]
	key := uint64(s.f.Key(id))
	s.number(key, uint64(d.Visibility), uint64(d.Flags), s.scopes[d.Scope], s.scopes[d.Members], uint64(len(d.Params)))
	s.exprs(d.TypeParams...)
	s.exprs(d.Bases...)
	s.exprs(d.Type, d.For)
	for _, p := range d.Params {
		s.text(p.Name)
		s.number(uint64(p.Flags))
		s.exprs(p.Type)
	}
	if d.Is(facts.Alias) {
		s.exprs(d.Init)
	}
	if s.file(surfaceName(d)); isBlanket(s.f, d) {
		s.number(key)
		s.file(anyType)
	}
	if languageOf(s.f).ignoresCase(d) {
		s.text(d.Name)
		s.file(foldedName(d.Name))
	}
	s.number(key)
	s.exprs(d.TypeParams...)
	s.exprs(d.Init)
	s.exprs(d.Applied...)
	s.file(valuePrefix + surfaceName(d))
	if owner := s.f.Scopes[d.Scope].Owner; owner != facts.NoDef && d.Is(facts.Abstract) {
		s.number(key)
		s.file(membersPrefix + surfaceName(&s.f.Defs[owner]))
	}
	if owner := s.f.Scopes[d.Scope].Owner; owner != facts.NoDef && isPart(d) {
		s.number(key)
		s.file(partsPrefix + surfaceName(&s.f.Defs[owner]))
	}
}
