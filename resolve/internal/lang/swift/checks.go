package swift

import (
	"slices"
	"strings"
	"unicode"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

var checks = rules.Checks{
	Rejects: rules.Rejects{
		Variants:        rules.Proven,
		Implementations: rules.Likely, Overrides: rules.Likely, Members: rules.Likely, Duplicates: rules.Likely,
		// Any imported module may overload a function, and the compiler writes initialisers.
		Arguments: rules.Possible, Types: rules.Possible,
	},
	UserConversions: true, Matches: sameLabels, Clashes: rules.SameSignature, Guards: rules.Preprocessed,
	Plain:       []string{"String", "Bool", "Int Double"},
	Excluded:    func(file rules.Source) bool { return strings.Contains(file.Path, ".docc/") }, // the listings of a tutorial
	ChecksArity: true, DependencyLists: "Package.swift Podfile",
}

func sameLabels(wanted, method *facts.Def) bool {
	isOperator := !unicode.IsLetter(rune(wanted.Name[0]))
	return slices.EqualFunc(wanted.Params, method.Params, func(p, q facts.Param) bool { return isOperator || p.Name == q.Name })
}
