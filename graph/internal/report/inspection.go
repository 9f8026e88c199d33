package report

// Inspection is what is known of one name. Inspections may share their sections.
type Inspection struct {
	Name         string   `json:"name"`
	Declarations *Section `json:"declarations"`
	References   *Section `json:"references"`
	Occurrences  *Section `json:"occurrences"`
	Neighbours   *Section `json:"neighbours"`
}

// Section is one list of an inspection, with how far to trust it.
type Section struct {
	Certainty string `json:"certainty"`       // exact, guess or unavailable
	Basis     string `json:"basis,omitempty"` // structural or textual, unless it is unavailable
	// Reason says why it is a guess, or unavailable.
	Reason string  `json:"reason,omitempty"`
	Places []Place `json:"places"`
	// More means that the list is cut.
	More bool `json:"more"`
}

// Place is a line that an inspection points to.
type Place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Name and Kind are those of the symbol that is declared there or, for a reference, that lies around it.
	Name string `json:"name,omitempty"`
	Kind string `json:"kind,omitempty"`
	// Relation says how a neighbour stands to the symbol.
	Relation string `json:"relation,omitempty"`
	// Text is the signature of a symbol, or the start of the line.
	Text string `json:"text"`
}

// Patch is the changed lines, with what each identifier in them means.
type Patch struct {
	Files []FilePatch
	// Omitted counts the changed files that are not in Files, to keep the patch small.
	Omitted int
}

// FilePatch is the changed lines of one file.
type FilePatch struct {
	File
	Hunks [][]Row
	// Note says why there are no hunks, or not all of them.
	Note string
}

// Row is one line. An added one has no OldLine, and a deleted one no NewLine.
type Row struct {
	OldLine, NewLine int
	Tokens           []Token
}

// Token is a piece of a line.
type Token struct {
	Text  string
	Class string // comment, string, number, keyword, identifier, or empty
	// Inspection is that of an identifier: at the base in a deleted row, and otherwise at the head.
	Inspection *Inspection
}
