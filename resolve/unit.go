package resolve

import (
	"iter"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// A unit is a file as one resolver holds it. Another file may read it only by
// name, through named or touch, or through the expressions of a definition that
// it reached so: those are what surface digests.
type unit struct {
	rules.Source
	lang    *language
	space   string
	seed    Key
	header  Key    // of headerName
	serial  int32  // negative for a prelude
	builtin bool   // a prelude
	wanted  uint32 // memo.serial when it was last asked for, other than to link it

	names           []nameSlot // open-addressed by the name's key
	nextDef         []int32
	nextImp         []int32
	wildcards       []int32
	wildcardsByWord map[string][]int32 // of a barrel
	byKey           map[facts.DefKey]facts.DefID
	exprSlots       []int32 // two memo slots for each expression: its meaning and its value
	defSlots        []int32 // one for each definition's value
	targets         []Target
	fitting         *[]place
	fittingByText   map[string][]place
	blocks          blockList
}

func (u *unit) weight() int { return 2*len(u.Exprs) + 6*len(u.Defs) }

type nameSlot struct {
	check uint32 // the top half of the key
	first int32  // 1 + a definition's index, or minus 1 + an import's; 0 in a free slot
}

// find returns the slot that has a name, or the free one where it would be.
func (u *unit) find(key Key, name string) *nameSlot {
	for i := key; ; i++ {
		s := &u.names[i&Key(len(u.names)-1)]
		if s.first == 0 || s.check == uint32(key>>32) &&
			(s.first > 0 && u.Defs[s.first-1].Name == name || s.first < 0 && u.Imports[-s.first-1].Alias == name) {
			return s
		}
	}
}

// prepend puts a binding at the head of its name's chain, and returns the old head.
func (u *unit) prepend(name string, binding int32) (next int32) {
	key := u.seed.with(name)
	s := u.find(key, name)
	next, *s = s.first, nameSlot{uint32(key >> 32), binding}
	return next
}

func (u *unit) index() {
	u.names = make([]nameSlot, tableSize(len(u.Defs)+len(u.Imports)))
	u.nextDef, u.nextImp = make([]int32, len(u.Defs)), make([]int32, len(u.Imports))
	for i := int32(len(u.Imports)) - 1; i >= 0; i-- {
		if alias := u.Imports[i].Alias; alias != "" {
			u.nextImp[i] = u.prepend(alias, -i-1)
		}
	}
	for i := int32(len(u.Defs)) - 1; i >= 0; i-- {
		u.nextDef[i] = u.prepend(u.Defs[i].Name, i+1)
	}
	for i := range u.Imports {
		if u.Imports[i].Flags&facts.Wildcard != 0 {
			u.wildcards = append(u.wildcards, int32(i))
		}
	}
}

// bindings is the chain of a file's definitions, then imports, that bind one name.
type bindings struct {
	u     *unit
	first int32
}

func (b bindings) defs() iter.Seq[symbol] {
	return func(yield func(symbol) bool) {
		for i := b.first; i > 0 && yield(symbol{b.u, facts.DefID(i - 1)}); i = b.u.nextDef[i-1] {
		}
	}
}

// in returns the definitions that one scope binds, but for those with a flag. A member that is
// declared outside its type, as a Go method is, binds nothing there.
func (b bindings) in(scope facts.ScopeID, w want, except facts.DefFlags) (own []candidate) {
	for c := range b.defs() {
		if d := c.def(); d.Scope == scope && !d.Is(except) && (d.For == 0 || w == wantAny) {
			own = append(own, candidate{symbol: c})
		}
	}
	return own
}

func (b bindings) imports() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		i := b.first
		for i > 0 {
			i = b.u.nextDef[i-1]
		}
		for ; i < 0 && yield(-i-1); i = b.u.nextImp[-i-1] {
		}
	}
}

func (u *unit) slot(id facts.ExprID, which int) *int32 {
	if u.exprSlots == nil {
		u.exprSlots = make([]int32, 2*len(u.Exprs))
	}
	return &u.exprSlots[2*int(id)+which]
}

// withKey returns the definition that has a key.
func (u *unit) withKey(key facts.DefKey) (symbol, bool) {
	if u.byKey == nil {
		u.byKey = make(map[facts.DefKey]facts.DefID, len(u.Defs))
		for id := facts.DefID(len(u.Defs)) - 1; id >= 0; id-- {
			u.byKey[u.Key(id)] = id
		}
	}
	id, ok := u.byKey[key]
	return symbol{u, id}, ok
}

// incomplete says why a name that the file lacks may be there all the same.
func (u *unit) incomplete() Reason {
	switch {
	case u.Flags&facts.DynamicNames != 0:
		return ReasonDynamic
	case u.Flags&facts.Textual != 0 || len(u.Problems) > 0:
		return ReasonUnread
	}
	return ReasonNone
}

// A symbol is a definition in a file.
type symbol struct {
	*unit
	id facts.DefID
}

func (s symbol) def() *facts.Def { return &s.Defs[s.id] }

// container returns the definition whose member s is, if it is one.
func (s symbol) container() (symbol, bool) {
	owner := s.Scopes[s.def().Scope].Owner
	return symbol{s.unit, owner}, owner != facts.NoDef
}

// target returns the symbol as a list of one target, or none if it cannot be one.
func (s symbol) target() []Target {
	if s.builtin || s.def().Is(facts.Hidden) {
		return nil
	}
	if s.targets == nil {
		s.targets = make([]Target, len(s.Defs))
	}
	if s.targets[s.id].Path == "" {
		s.targets[s.id] = Target{s.Path, s.Key(s.id)}
	}
	return s.targets[s.id : s.id+1 : s.id+1]
}

// isFunction reports whether calling a definition runs its own code.
func isFunction(d *facts.Def) bool { return d.Kind.IsCallable() && !d.Is(facts.Property) }
