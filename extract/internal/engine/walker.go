package engine

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/wasmgrammar"
)

// maxDepth bounds the nesting of syntax that is walked. Long chains of
// operators nest as deep as they are long, so it is far above any real block depth.
const maxDepth = 4000

// Walker extracts files, one at a time, reusing its buffers.
type Walker struct {
	// File is the facts being built. Handlers set its Module, Constraint, Flags and
	// Settings; the engine fills in the rest.
	File *facts.File
	// Options holds the caller's settings, for the handlers that have any.
	Options any
	// State is the language's own, and is nil at the start of each file.
	State any

	parser *wasmgrammar.Parser
	tables map[*Language]*table
	ctx    context.Context
	src    string
	trees  []*tree
	lang   *Language // of the tree being walked
	depth  int
	inType bool
	last   Node // the latest that was walked

	names    nameTable
	nameList []string
	exprs    []facts.Expr
	refOf    []int32 // for each expression, 1 + the index of its reference
	lists    []ID
	operands []ID
	refs     []facts.Ref   // Pos.Column holds a byte offset until the file is finished
	claims   []facts.Claim // and so does theirs
	defs     []*Def
	defCount int
	untyped  []untypedParam
	imports  []facts.Import
	once     map[scopedName]*Def

	scopes   []scope
	open     []openScope
	frames   []frame
	uses     []use
	bindings []span // by name, while a scope is being closed
	flow
	compactor
	lines    []uint32
	comments []span
	spare    []int32
	values   []ID
	owned    []bool
}

type span struct{ start, end uint32 }

// NewWalker returns a walker that parses with p.
func NewWalker(p *wasmgrammar.Parser) *Walker {
	return &Walker{
		parser: p, tables: map[*Language]*table{},
		names: make(nameTable, minNameSlots), once: map[scopedName]*Def{},
	}
}

// Extract returns the facts of src, which is UTF-8 with LF line ends. The error
// is the parser's.
func (w *Walker) Extract(ctx context.Context, lang *Language, src []byte) (*facts.File, error) {
	w.reset(ctx, lang, src)
	t, err := w.parse(lang, src, 0, lang.Embeds)
	if err != nil {
		return nil, err
	}
	t.parents = w.spare[:0]
	w.pushScope(facts.NoDef)
	w.frames = append(w.frames, frame{open: 1})
	t.root(w, Node{t, 0})
	w.popScope()
	w.inferParameters()
	w.finish()
	w.spare = t.parents
	return w.File, ctx.Err()
}

func (w *Walker) reset(ctx context.Context, lang *Language, src []byte) {
	w.File, w.State, w.ctx, w.src, w.lang = &facts.File{Language: lang.Name}, nil, ctx, string(src), lang
	w.depth, w.inType, w.defCount, w.last = 0, false, 0, Node{}
	// Clearing costs a map's capacity, which one huge file would raise for good.
	if len(w.once) > 1024 {
		w.once = map[scopedName]*Def{}
	}
	w.names = w.names[:minNameSlots]
	clear(w.names)
	clear(w.once)
	w.nameList, w.exprs, w.refOf = append(w.nameList[:0], ""), append(w.exprs[:0], facts.Expr{}), append(w.refOf[:0], 0)
	w.trees, w.lists, w.operands, w.refs, w.imports = w.trees[:0], w.lists[:0], w.operands[:0], w.refs[:0], nil
	w.scopes, w.open, w.frames, w.uses = w.scopes[:0], w.open[:0], w.frames[:0], w.uses[:0]
	w.flow = flow{narrows: w.narrows[:0], guards: w.guards[:0], branch: unconditional}
	w.claims = w.claims[:0]
	w.untyped = w.untyped[:0]
	w.indexLines()
}

// parse parses src, which stands at offset in the file. A tree that must
// outlive the next parse is kept as a copy.
func (w *Walker) parse(lang *Language, src []byte, offset uint32, keep bool) (*tree, error) {
	if lang.Prepare != nil {
		src = lang.Prepare(w, src)
	}
	if lang.Preamble != "" {
		src = append([]byte(lang.Preamble), src...)
	}
	parsed, err := w.parser.Parse(w.ctx, lang.Grammar, src)
	if err == nil && parsed.HasError && lang.Mend != nil {
		if mended := lang.Mend(src); !bytes.Equal(mended, src) {
			parsed, err = w.parser.Parse(w.ctx, lang.Grammar, mended)
		}
	}
	if err != nil {
		return nil, err
	}
	if w.tables[lang] == nil {
		w.tables[lang] = compile(lang, parsed.Language)
	}
	t := &tree{table: w.tables[lang], nodes: parsed.Nodes, src: w.src, broken: parsed.HasError, loose: lang.Loose}
	if skip := uint32(len(lang.Preamble)); keep || skip > 0 {
		t.nodes = slices.Clone(t.nodes)
		for i := range t.nodes {
			t.nodes[i].Start = max(t.nodes[i].Start, skip) - skip + offset
			t.nodes[i].End = max(t.nodes[i].End, skip) - skip + offset
		}
	}
	if len(w.trees) == 0 {
		w.values = zeroed(w.values, len(t.nodes))
		t.values = w.values
	} else {
		t.values = make([]ID, len(t.nodes))
	}
	w.trees = append(w.trees, t)
	return t, nil
}

// Embed parses the file's bytes from start to end as another language, and
// passes the root to walk. Its names are bound in the current scope.
func (w *Walker) Embed(lang *Language, start, end uint32, walk Handler) ID {
	t, err := w.parse(lang, []byte(w.src[start:end]), start, true)
	if err != nil {
		if errors.Is(err, wasmgrammar.ErrLoad) {
			w.File.Flags |= facts.Transient
		}
		w.Problem(facts.Degraded, start, end, "embedded "+lang.Name+" was not parsed: "+err.Error())
		return 0
	}
	outer := w.lang
	w.lang = lang
	id := walk(w, Node{t, 0})
	w.lang = outer
	return id
}

// EmbedLoosely is Embed for text that only may be in that language, so that a
// syntax error in it is no problem.
func (w *Walker) EmbedLoosely(lang *Language, start, end uint32, walk Handler) ID {
	return w.Embed(lang, start, end, func(w *Walker, n Node) ID {
		n.t.loose = true
		return walk(w, n)
	})
}

// Language returns the language of the tree being walked.
func (w *Walker) Language() *Language { return w.lang }

// Source returns the file's text.
func (w *Walker) Source() string { return w.src }

// Problem records that the bytes from start to end were not fully read.
func (w *Walker) Problem(kind facts.ProblemKind, start, end uint32, message string) {
	const maxProblems = 20
	p := facts.Problem{Kind: kind, Line: w.position(start).Line, EndLine: w.position(end).Line, Message: message}
	problems := w.File.Problems
	if n := len(problems); n > 0 && problems[n-1].Kind == kind && (n >= maxProblems || problems[n-1].EndLine == p.Line) {
		problems[n-1].Line, problems[n-1].EndLine = min(problems[n-1].Line, p.Line), max(problems[n-1].EndLine, p.EndLine)
		return
	}
	w.File.Problems = append(problems, p)
}

// Expr walks a node by its handler and returns its value.
func (w *Walker) Expr(n Node) ID {
	if n.t == nil {
		return 0
	}
	raw := &n.t.nodes[n.i]
	handler := n.t.handlers[raw.Symbol]
	if handler == nil && raw.Size == 1 || raw.Flags&wasmgrammar.FlagMissing != 0 {
		return 0
	}
	if !w.Descend(n) {
		return 0
	}
	var id ID
	switch {
	case handler == nil:
		w.Walk(n)
	case w.expected.node == n && raw.Size > 1:
		expected := w.expected
		id = handler(w, n)
		w.giveContext(id, expected)
	default:
		id = handler(w, n)
	}
	if len(w.narrows) > 0 {
		id = w.Narrowed(n, id)
	}
	w.Ascend()
	n.t.values[n.i], w.last = id, n
	return id
}

// Descend counts one level of nesting, and reports whether it may be entered.
// A handler that recurses by itself calls it, and then Ascend.
func (w *Walker) Descend(n Node) bool {
	if w.depth >= maxDepth {
		w.Problem(facts.Degraded, n.Start(), n.End(), "nested more than 4000 levels deep; the inner part was not read")
		return false
	}
	w.depth++
	return true
}

// Ascend leaves the level that Descend entered.
func (w *Walker) Ascend() { w.depth-- }

// Walk walks a node's children and returns the value of the last.
func (w *Walker) Walk(n Node) (last ID) {
	for i, end := n.span(); i < end; i = n.t.after(i) {
		if n.t.named(i) {
			last = w.Expr(Node{n.t, i})
		}
	}
	return last
}

// Type walks a node that stands where only a type can.
func (w *Walker) Type(n Node) ID { return w.in(true, n) }

// Value walks a node that is a value even if it stands inside a type.
func (w *Walker) Value(n Node) ID { return w.in(false, n) }

// Quietly walks again, as a type, a node that was walked as a value, and records no references.
func (w *Walker) Quietly(n Node) ID { return w.Unreferenced(func() ID { return w.Type(n) }) }

// Unreferenced builds an expression, and drops the references recorded meanwhile.
func (w *Walker) Unreferenced(build func() ID) ID {
	refs, claims, exprs := len(w.refs), len(w.claims), len(w.exprs)
	id := build()
	w.refs, w.claims = w.refs[:refs], w.claims[:claims]
	clear(w.refOf[exprs:])
	return id
}

// InMain walks a block that runs only when the file is started as a program.
func (w *Walker) InMain(walk func()) {
	refs, imports := len(w.refs), len(w.imports)
	w.File.Flags |= facts.Script
	walk()
	for i := refs; i < len(w.refs); i++ {
		w.refs[i].InMain = true
	}
	for i := imports; i < len(w.imports); i++ {
		w.imports[i].Flags |= facts.InMain
	}
}

// InType reports whether a type is being walked.
func (w *Walker) InType() bool { return w.inType }

func (w *Walker) in(inType bool, n Node) ID {
	outer := w.inType
	w.inType = inType
	id := w.Expr(n)
	w.inType = outer
	return id
}

// Import records an import at a node, and returns what it brings.
func (w *Walker) Import(imp facts.Import, at Node) ID { return w.ImportAt(imp, at.Start()) }

// ImportAt is Import for one that has no node of its own.
func (w *Walker) ImportAt(imp facts.Import, offset uint32) ID {
	imp.Scope, imp.From, imp.Pos = w.scope(), w.from(), w.position(offset)
	if w.InFunction() {
		imp.Flags |= facts.Deferred
	}
	if imp.Flags&facts.Unbound == 0 {
		w.hideOuter(imp.Scope, imp.Alias)
	}
	w.scopes[imp.Scope].kept = true
	w.imports = append(w.imports, imp)
	return w.Add(facts.Expr{Op: facts.ImportRef, N: int32(len(w.imports) - 1)})
}

// Imported returns the first import so far that binds a name, or nil.
func (w *Walker) Imported(alias string) *facts.Import {
	if i := slices.IndexFunc(w.imports, func(imp facts.Import) bool { return imp.Alias == alias }); i >= 0 {
		return &w.imports[i]
	}
	return nil
}

// ImportName records the import of the member that a node names, and a
// reference to that member.
func (w *Walker) ImportName(imp facts.Import, at, name Node) ID {
	imp.Name = name.Text()
	id := w.Import(imp, at)
	w.Refer(facts.RefImport, id, imp.Name, name.Start())
	return id
}
