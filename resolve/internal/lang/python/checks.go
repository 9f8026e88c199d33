package python

import (
	"path"
	"regexp"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

var checks = rules.Checks{
	Rejects: rules.Rejects{
		Names: rules.Proven, Members: rules.Proven, Exports: rules.Proven, Modules: rules.Proven, Arguments: rules.Proven,
		Implementations: rules.Proven, Awaiting: rules.Proven,
		Overrides: rules.Possible, Results: rules.Possible,
	},
	ImplicitConstructor: true, ImplementsWhenMade: true, OverrideIsAdvice: true, Lacks: rules.LacksUnlisted(standardMembers),
	Pending: "close send throw cr_await cr_code cr_frame cr_origin cr_running cr_suspended",
	NeedsImport: func(_ rules.Source, imp *facts.Import) bool {
		// The prelude describes these modules' names, which are still not built in.
		return rules.Listed(typedModules, imp.Specifier) && imp.Specifier != "builtins"
	},
	MayBeGlobal: func(file rules.Source, name string) bool { return name == "tags" && path.Base(file.Path) == "conf.py" }, // Sphinx gives it
	Excluded:    func(file rules.Source) bool { return strings.HasSuffix(file.Path, ".pyi") },                             // a stub never runs
	ChecksArity: true, DependencyLists: "pyproject.toml requirements*.txt setup.py setup.cfg Pipfile",
	Guards: &rules.Guards{
		OwnLine: regexp.MustCompile(`#\s*((type|pyright): ?ignore|noqa:.*F821)\b`),
		Opens:   regexp.MustCompile(`\b(raises|assertRaises\w*|assert_raises|suppress|hasattr)\b[( ]`),
		Closes:  regexp.MustCompile(`^\s*except\b.*\b(AttributeError|NameError|TypeError)\b`),
	},
}

// standardMembers lists what the commonest standard bases have, besides the names in double underscores.
func standardMembers(base string) (string, bool) {
	const enum = "name value _name_ _value_ _missing_ _member_map_ _member_names_ _value2member_map_ _generate_next_value_ _sort_order_ _add_alias_ _add_value_alias_ "
	switch base {
	case "Enum", "Flag":
		return enum, true
	case "IntEnum", "IntFlag":
		return enum + "as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag is_integer numerator real to_bytes", true
	case "NamedTuple":
		return "count index _asdict _field_defaults _fields _make _replace", true
	case "Exception", "BaseException", "ValueError", "TypeError", "KeyError", "RuntimeError", "LookupError", "Warning", "UserWarning", "DeprecationWarning":
		return "args add_note with_traceback", true
	}
	return "", false
}
