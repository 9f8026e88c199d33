package render

import (
	"fmt"
	"slices"

	"example.com/graph/graph"
)

// A picture shows, from left to right, changed symbols, the files that use them, and the tests that reach them.
type picture struct {
	Width, Height int
	Columns       []*column
	Curves        []curve
}

type column struct {
	Title string
	X     int
	Boxes []*box
	left  map[string]bool // what did not fit
}

type box struct {
	X, Y, Width, Height int
	Label, Title, Class string
	key                 string
}

type curve struct{ Path, Class string }

const (
	boxWidth, boxHeight = 270, 26
	columnGap, rowGap   = 90, 8
	titleHeight         = 28
	maxBoxes, maxLabel  = 14, 34
)

// box returns the column's box for a key, adding it if there is room.
func (c *column) box(key, label, class string) *box {
	if i := slices.IndexFunc(c.Boxes, func(b *box) bool { return b.key == key }); i >= 0 {
		return c.Boxes[i]
	} else if len(c.Boxes) == maxBoxes {
		c.left[key] = true
		return nil
	}
	b := &box{c.X, c.nextY(), boxWidth, boxHeight, label, label, class, key}
	if runes := []rune(visible(label)); len(runes) > maxLabel {
		b.Label = "…" + string(runes[len(runes)-maxLabel+1:])
	}
	c.Boxes = append(c.Boxes, b)
	return b
}

func (c *column) nextY() int { return titleHeight + len(c.Boxes)*(boxHeight+rowGap) }

func (p *picture) connect(from, to *box, class string) {
	if from == nil || to == nil {
		return
	}
	x1, y1, x2, y2 := from.X+boxWidth, from.Y+boxHeight/2, to.X, to.Y+boxHeight/2
	c := curve{fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x1, y1, x1+columnGap/2, y1, x2-columnGap/2, y2, x2, y2), class}
	if !slices.Contains(p.Curves, c) {
		p.Curves = append(p.Curves, c)
	}
}

// draw returns nil if no symbol changed.
func draw(r *graph.Review) *picture {
	if len(r.Symbols) == 0 {
		return nil
	}
	p := &picture{Width: 3*boxWidth + 2*columnGap + 2}
	for i, title := range []string{"Changed", "Used in", "Tested by"} {
		p.Columns = append(p.Columns, &column{Title: title, X: 1 + i*(boxWidth+columnGap), left: map[string]bool{}})
	}
	changed, users, tests := p.Columns[0], p.Columns[1], p.Columns[2]
	isTest := map[string]bool{}
	for _, t := range r.Tests {
		isTest[t.Path] = true
	}
	symbols, boxes := ByImpact(r.Symbols), map[[2]string]*box{}
	if i := slices.IndexFunc(symbols, func(s graph.ChangedSymbol) bool { return s.Test && len(s.Callers) == 0 }); i > 0 {
		symbols = symbols[:i] // changed tests show on the right
	}
	for _, broken := range []bool{true, false} { // what broke has the first claim on the room
		class := map[bool]string{true: "broken"}[broken]
		for _, s := range symbols {
			from := changed.box(s.Path+"#"+s.QualifiedName, s.QualifiedName, s.Change)
			boxes[[2]string{s.Path, s.QualifiedName}] = from
			for _, c := range s.Callers {
				switch {
				case from == nil || c.Broken != broken:
				case isTest[c.Path] && !broken:
					p.connect(from, tests.box(c.Path, c.Path, "test"), "test")
				default:
					p.connect(from, users.box(c.Path, c.Path, class), class)
				}
			}
		}
	}
	for _, t := range r.Tests {
		to := tests.box(t.Path, t.Path, "test")
		if n := len(t.Chain); n > 0 {
			from := boxes[[2]string{t.Chain[n-1].Path, t.Chain[n-1].Name}]
			if i := slices.IndexFunc(users.Boxes, func(b *box) bool { return n > 1 && b.key == t.Chain[n-2].Path }); i >= 0 {
				from = users.Boxes[i]
			}
			p.connect(from, to, "test")
		}
	}
	for _, c := range p.Columns {
		if len(c.left) > 0 {
			c.Boxes = append(c.Boxes, &box{X: c.X, Y: c.nextY(), Label: fmt.Sprintf("and %d more", len(c.left)), Class: "more"})
		} else if len(c.Boxes) == 0 {
			c.Boxes = append(c.Boxes, &box{X: c.X, Y: c.nextY(), Label: "none found", Class: "more"})
		}
		p.Height = max(p.Height, c.nextY())
	}
	return p
}
