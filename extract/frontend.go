package extract

import (
	"fmt"
	"slices"

	"example.com/graph/extract/facts"
	"example.com/graph/extract/internal/lang/markup"
	"example.com/graph/extract/internal/textual"
)

// frontend are the languages of markup and style sheets.
var frontend = []language{
	{&markup.CSS, ".css", ""},
	{&markup.HTML, ".html .htm", ""},
	{&markup.Svelte, ".svelte", ""},
	{&markup.Vue, ".vue", ""},
}

func isSheet(language string) bool {
	return language == "css" || language == "scss" || language == "less"
}

func isSheetOrMarkup(language string) bool {
	return isSheet(language) || language == "html" || language == "vue" || language == "svelte"
}

// oversized returns the facts of markup or a style sheet that is too large to read in full, or else nil.
func (e *Extractor) oversized(language string, text []byte) *facts.File {
	switch s := &e.settings; {
	case isSheetOrMarkup(language) && len(text) > s.MaxFrontendFileSize:
		return skipped(fmt.Sprintf("larger than %d bytes (frontend.max_frontend_file_size)", s.MaxFrontendFileSize))
	case isSheet(language) && len(text) > s.GeneratedCSSThreshold:
		return skipped(fmt.Sprintf("taken for generated: larger than %d bytes (frontend.generated_css_threshold)", s.GeneratedCSSThreshold))
	}
	return nil
}

// byPatterns reads a file without a grammar.
func (e *Extractor) byPatterns(language string, text []byte) *facts.File {
	f := textual.Extract(language, text)
	if i := slices.IndexFunc(f.Defs, func(d facts.Def) bool { return d.Kind == facts.Selector }); i >= 0 && !slices.Contains(e.settings.FrontendLanguages, "css") {
		f.Defs = f.Defs[:i] // selectors come last
	}
	return f
}
