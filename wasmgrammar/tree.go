package wasmgrammar

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Tree is a syntax tree as a flat array. It holds tree-sitter's visible nodes,
// named and anonymous, in pre-order; Nodes[0] is the root.
type Tree struct {
	Nodes    []Node
	Language *Language
	HasError bool // the source has a syntax error
	Lean     bool // the lean driver made all of the tree, without the stock runtime
}

// Node is one node of a Tree. The first child of node i is i+1 if its Size is
// above 1, and its next sibling is i+Size if that lies within its parent.
type Node struct {
	Symbol     uint16 // index of Language.Symbols, with aliases applied
	Field      uint8  // index of Language.Fields; 0 if the node fills no field
	Flags      uint8
	Start, End uint32 // byte range in the source, within that of the parent
	Size       uint32 // nodes in the subtree, this one included
}

// The bits of Node.Flags.
const (
	FlagNamed   = 1 << iota // a rule of the grammar, not a literal token
	FlagError               // holds text that did not parse
	FlagMissing             // an empty token that error recovery supplied
	FlagExtra               // may appear anywhere, as a comment does
)

// Language names a grammar's symbols and fields. It must not be modified.
//
// Several symbols may share a name. Nodes carry just one of them for each pair
// of name and namedness. The last symbol is ERROR, and Fields[0] is empty.
type Language struct {
	Name    string
	Symbols []string
	Named   []bool // by symbol
	Fields  []string
}

// decodeLanguage reads what a module's describe function returns.
func decodeLanguage(name string, raw []byte) (*Language, error) {
	lang := &Language{Name: name}
	for entry := range strings.SplitSeq(strings.TrimSuffix(string(raw), "\x00"), "\x00") {
		switch {
		case entry == "":
			return nil, errors.New("its list of symbols is malformed")
		case entry[0] == 'f':
			lang.Fields = append(lang.Fields, entry[1:])
		default:
			lang.Symbols = append(lang.Symbols, entry[1:])
			lang.Named = append(lang.Named, entry[0] == 'n')
		}
	}
	return lang, nil
}

const nodeBytes = 16

// treeDecoder copies trees out of a module, reusing its buffers. A scanner is C
// code fed with untrusted text, so nothing that a module wrote is believed.
type treeDecoder struct {
	nodes []Node
	open  []bounds
}

// bounds is where a subtree ends, in the array and in the source.
type bounds struct{ index, offset uint32 }

// decode returns nodes that keep every promise in Node's documentation.
func (d *treeDecoder) decode(raw []byte, lang *Language, sourceLen uint32) ([]Node, error) {
	count := len(raw) / nodeBytes
	if count == 0 || binary.LittleEndian.Uint32(raw[12:]) != uint32(count) {
		return nil, errors.New("the tree has no single root")
	}
	d.nodes = slices.Grow(d.nodes[:0], count)[:count]
	nodes, open := d.nodes, d.open[:0]
	parent, start := bounds{uint32(count), sourceLen}, uint32(0)
	symbols, fields := len(lang.Symbols), len(lang.Fields)
	for i := range nodes {
		b := (*[nodeBytes]byte)(raw[i*nodeBytes:])
		n := &nodes[i]
		n.Symbol, n.Field, n.Flags = binary.LittleEndian.Uint16(b[0:]), b[2], b[3]
		n.Start, n.End = binary.LittleEndian.Uint32(b[4:]), binary.LittleEndian.Uint32(b[8:])
		n.Size = binary.LittleEndian.Uint32(b[12:])
		for parent.index == uint32(i) {
			parent, open = open[len(open)-1], open[:len(open)-1]
		}
		if int(n.Symbol) >= symbols || int(n.Field) >= fields || n.Size-1 >= parent.index-uint32(i) ||
			n.Start < start || n.Start > n.End || n.End > parent.offset {
			return nil, fmt.Errorf("node %d of the tree is malformed: %+v", i, *n)
		}
		start = n.Start
		if n.Size > 1 {
			open = append(open, parent)
			parent = bounds{uint32(i) + n.Size, n.End}
		}
	}
	d.open = open
	return nodes, nil
}
