package review

// traits are what the rules need to know of a language.
type traits uint8

const (
	// compiled: every name is checked before the program runs, against declared types.
	compiled traits = 1 << iota
	// cyclesHurt: an import cycle is rejected, or leaves a module half loaded.
	cyclesHurt
	// folderWide: the files of a folder see each other with no import.
	folderWide
	// projectWide: files anywhere see each other with no import of a file.
	projectWide
	// erasesTypes: an import that brings only types is gone at run time.
	erasesTypes
	// namesClash: a wildcard import may not bring a name that is already in scope.
	namesClash
	// includesText: a file sees only what its includes declare, though all names share one space.
	includesText
)

var languageTraits = map[string]traits{
	"c":          compiled | cyclesHurt | includesText,
	"cpp":        compiled | cyclesHurt | includesText,
	"csharp":     compiled | projectWide,
	"dart":       compiled,
	"elixir":     projectWide,
	"go":         compiled | cyclesHurt | folderWide | namesClash,
	"java":       compiled | folderWide,
	"javascript": cyclesHurt,
	"kotlin":     compiled | folderWide,
	"php":        folderWide,
	"python":     cyclesHurt,
	"ruby":       cyclesHurt | projectWide,
	"rust":       compiled,
	"svelte":     cyclesHurt | erasesTypes,
	"swift":      compiled | projectWide,
	"tsx":        cyclesHurt | erasesTypes,
	"typescript": cyclesHurt | erasesTypes,
	"vue":        cyclesHurt | erasesTypes,
	"zig":        compiled,
}

func is(language string, t traits) bool { return languageTraits[language]&t != 0 }
