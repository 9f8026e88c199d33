package wasmgrammar

import (
	"encoding/binary"
	"slices"
	"testing"
)

var (
	smallLanguage = &Language{Symbols: []string{"a", "b", "c"}, Fields: []string{"", "f"}}
	smallTree     = []Node{
		{Symbol: 0, Start: 1, End: 10, Size: 4},
		{Symbol: 1, Field: 1, Flags: FlagNamed, Start: 2, End: 5, Size: 2},
		{Symbol: 2, Start: 3, End: 5, Size: 1},
		{Symbol: 2, Start: 6, End: 9, Size: 1},
	}
)

func encodeNodes(t testing.TB, nodes []Node) []byte {
	raw, err := binary.Append(nil, binary.LittleEndian, nodes)
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

func TestDecodeRefusesMalformedTrees(t *testing.T) {
	var d treeDecoder
	if got, err := d.decode(encodeNodes(t, smallTree), smallLanguage, 10); err != nil || !slices.Equal(got, smallTree) {
		t.Fatalf("a sound tree gave %v, %v", got, err)
	}
	for name, damage := range map[string]func(n []Node){
		"unknown symbol":          func(n []Node) { n[3].Symbol = 3 },
		"unknown field":           func(n []Node) { n[3].Field = 2 },
		"empty subtree":           func(n []Node) { n[2].Size = 0 },
		"subtree past its parent": func(n []Node) { n[2].Size = 2 },
		"two roots":               func(n []Node) { n[0].Size = 3 },
		"range past the source":   func(n []Node) { n[0].End = 11 },
		"range past its parent":   func(n []Node) { n[2].End = 6 },
		"range before its parent": func(n []Node) { n[2].Start = 1 },
		"range backwards":         func(n []Node) { n[3].End = 5 },
	} {
		nodes := slices.Clone(smallTree)
		damage(nodes)
		if _, err := d.decode(encodeNodes(t, nodes), smallLanguage, 10); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

// FuzzDecode walks whatever is accepted as a caller would.
func FuzzDecode(f *testing.F) {
	f.Add(encodeNodes(f, smallTree), uint16(10))
	f.Add([]byte{}, uint16(0))
	f.Fuzz(func(t *testing.T, raw []byte, sourceLen uint16) {
		nodes, err := new(treeDecoder).decode(raw, smallLanguage, uint32(sourceLen))
		if err != nil {
			return
		}
		for i, n := range nodes {
			_, _ = smallLanguage.Symbols[n.Symbol], smallLanguage.Fields[n.Field]
			child := i + 1
			for ; child < i+int(n.Size); child += int(nodes[child].Size) {
				if c := nodes[child]; c.Size == 0 || c.Start < n.Start || c.End > n.End {
					t.Fatalf("node %d, %+v, is not within %+v", child, c, n)
				}
			}
			if child != i+int(n.Size) || n.Start > n.End || n.End > uint32(sourceLen) {
				t.Fatalf("node %d is malformed: %+v", i, n)
			}
		}
	})
}
