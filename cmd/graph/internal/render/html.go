package render

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/graph/graph"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// editors maps each editor to its link, in which the page fills in {path} and {line}.
var editors = map[string]string{
	"vscode": "vscode://file{path}:{line}",
	"cursor": "cursor://file{path}:{line}",
	"zed":    "zed://file{path}:{line}",
	"idea":   "idea://open?file={path}&line={line}",
}

// Editors returns the editors that a page can link to.
func Editors() []string { return slices.Sorted(maps.Keys(editors)) }

type page struct {
	*graph.Review
	Groups  [][]graph.Finding
	Picture *picture
	Diffs   []diff
	Data    *inspectorData
	Policy  string
	Style   template.CSS
	Script  template.JS
}

type diff struct {
	graph.ChangedFile
	Note string
	Rows template.HTML
}

// HTML writes a review, which must have its Patch, as one page that needs no
// network. Its links to files open in one of the Editors.
func HTML(w io.Writer, r *graph.Review, editor string) error {
	digest := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	p := &page{
		Review: r, Groups: Groups(r.Findings), Picture: draw(r), Data: newInspectorData(),
		Policy: "default-src 'none'; style-src " + digest(pageStyle) + "; script-src " + digest(pageScript),
		Style:  template.CSS(pageStyle), Script: template.JS(pageScript),
	}
	p.Data.Editor = editors[editor]
	anchors := p.layOutDiffs()
	t, err := template.New("page").Funcs(template.FuncMap{
		"verdict": Verdict, "extent": Extent, "span": Span, "byImpact": ByImpact, "byFanIn": ByFanIn,
		"filePath": FilePath, "fanIn": FanIn, "former": Former, "callers": Callers, "text": visible, "encoded": encodePath,
		"anchor": func(path string, line int) string { return anchors[place{path, line}] },
		"place":  func(path string, line int) any { return place{path, line} },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

type place struct {
	Path string
	Line int
}

// layOutDiffs fills Diffs, and returns the id of each row of the head that a finding or a symbol is on.
func (p *page) layOutDiffs() map[place]string {
	findings, wanted, anchors := map[place][]graph.Finding{}, map[place]bool{}, map[place]string{}
	for _, f := range p.Findings {
		at := place{f.Path, f.Line}
		findings[at], wanted[at] = append(findings[at], f), true
	}
	for _, s := range p.Symbols {
		at := place{s.Path, s.Line}
		wanted[at] = wanted[at] || s.Change != "removed"
	}
	for _, file := range p.Patch.Files {
		var b bytes.Buffer
		for i, hunk := range file.Hunks {
			if i > 0 {
				b.WriteString(`<div class="gap"></div>`)
			}
			for _, row := range hunk {
				at, class, id := place{file.Path, row.NewLine}, "row", ""
				if row.NewLine == 0 {
					class = "row del"
				} else if row.OldLine == 0 {
					class = "row add"
				}
				if wanted[at] {
					anchors[at] = fmt.Sprintf("L%d", len(anchors))
					id = ` id="` + anchors[at] + `"`
				}
				fmt.Fprintf(&b, `<div class="%s"%s data-old="%.d" data-new="%.d"><code>`, class, id, row.OldLine, row.NewLine)
				for _, t := range row.Tokens {
					p.writeToken(&b, t.Text, t.Class, t.Inspection)
				}
				b.WriteString("</code></div>")
				for _, f := range findings[at] {
					fmt.Fprintf(&b, `<p class="inline %s">%s: %s</p>`, f.Severity, f.Severity, html.EscapeString(visible(f.Message)))
				}
			}
		}
		p.Diffs = append(p.Diffs, diff{file.File, file.Note, template.HTML(b.String())})
	}
	return anchors
}

func (p *page) writeToken(b *bytes.Buffer, text, class string, inspection *graph.Inspection) {
	switch text = html.EscapeString(visible(text)); {
	case inspection != nil:
		fmt.Fprintf(b, `<span data-i="%d">%s</span>`, p.Data.add(inspection), text)
	case class != "" && strings.TrimSpace(text) != "":
		fmt.Fprintf(b, `<span class="%s">%s</span>`, class, text)
	default:
		b.WriteString(text)
	}
}

// inspectorData is what the page's script reads. Everything is stored once, and referred to by index.
type inspectorData struct {
	Editor      string   `json:"editor"`
	Strings     []string `json:"strings"`
	Inspections [][4]int `json:"inspections"` // the four sections of each
	// A section is its certainty, basis, reason, whether it is cut, and then each place's path, line, label and text.
	Sections [][]int `json:"sections"`

	strings     map[string]int
	inspections map[*graph.Inspection]int
	sections    map[*graph.InspectionSection]int
	size        int // of Strings
}

func newInspectorData() *inspectorData {
	return &inspectorData{
		Strings: []string{""}, strings: map[string]int{"": 0},
		inspections: map[*graph.Inspection]int{}, sections: map[*graph.InspectionSection]int{},
	}
}

// intern returns the index of an item in a list, to which it adds what build gives on first sight.
func intern[K comparable, V any](index map[K]int, list *[]V, key K, build func() V) int {
	if _, ok := index[key]; !ok {
		item := build()
		index[key], *list = len(*list), append(*list, item)
	}
	return index[key]
}

func (d *inspectorData) text(s string) int {
	return intern(d.strings, &d.Strings, s, func() string {
		d.size += len(s)
		return visible(s)
	})
}

func (d *inspectorData) add(in *graph.Inspection) int {
	return intern(d.inspections, &d.Inspections, in, func() [4]int {
		return [4]int{d.section(in.Declarations), d.section(in.References), d.section(in.Occurrences), d.section(in.Neighbours)}
	})
}

// maxQuoted bounds the bytes of source that a page quotes. Later places have only their path and line.
const maxQuoted = 3 << 20

func (d *inspectorData) section(s *graph.InspectionSection) int {
	return intern(d.sections, &d.Sections, s, func() []int {
		flat := []int{d.text(s.Certainty), d.text(s.Basis), d.text(s.Reason), 0}
		if s.More {
			flat[3] = 1
		}
		for _, p := range s.Places {
			label, quote := strings.TrimSpace(p.Kind+" "+p.Name), p.Text
			if p.Kind == "file" {
				label = ""
			} else if p.Relation != "" {
				label += " (" + p.Relation + ")"
			}
			if d.size > maxQuoted && p.Kind == "" {
				quote = ""
			}
			flat = append(flat, d.text(p.Path), p.Line, d.text(label), d.text(quote))
		}
		return flat
	})
}
