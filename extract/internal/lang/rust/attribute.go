package rust

import (
	"iter"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
	"example.com/graph/extract/internal/lazy"
)

// attributes returns the attributes before an item, without their brackets, and the first of them.
func attributes(n Node) (all []string, first Node) {
	for before := n.Prev(); before.Is("attribute_item") && len(all) < 32; before = before.Prev() {
		all, first = append(all, before.Child(0).Text()), before
	}
	slices.Reverse(all)
	return all, first
}

// flagsOf gives what an item's attributes say of it.
func flagsOf(attributes []string) (flags facts.DefFlags) {
	for _, attribute := range attributes {
		name, args, _ := strings.Cut(attribute, "(")
		switch {
		case name == "test" || name == "bench" || strings.HasSuffix(name, "::test") || attribute == "cfg(test)" || strings.HasPrefix(attribute, "cfg(all(test"):
			flags |= facts.Test
		case name == "cfg" && !enabled(strings.ReplaceAll(args, " ", "")):
			flags |= facts.Conditional
		}
	}
	return flags
}

// enabled decides a cfg for 64-bit Linux with every feature on, the same on every machine.
func enabled(cfg string) bool {
	value, _ := evaluate(cfg, 0)
	return value
}

func evaluate(cfg string, depth int) (value bool, rest string) {
	end := strings.IndexAny(cfg, "(),")
	if end < 0 || depth > 16 {
		return true, ""
	}
	word, rest := cfg[:end], cfg[end:]
	if rest[0] != '(' {
		return strings.HasPrefix(word, "feature=") || strings.Contains(` unix test debug_assertions target_os="linux" target_family="unix" `+
			`target_arch="x86_64" target_pointer_width="64" target_endian="little" `, " "+word+" "), rest
	}
	value = word != "any"
	for len(rest) > 1 && rest[0] != ')' && rest[1] != ')' {
		var part bool
		if part, rest = evaluate(rest[1:], depth+1); word == "any" {
			value = value || part
		} else {
			value = value && part
		}
	}
	return value != (word == "not"), strings.TrimPrefix(strings.TrimPrefix(rest, ","), ")")
}

// applied yields the name and arguments of each attribute that some build applies, so those in a cfg_attr too.
func applied(attributes []string) iter.Seq2[string, string] {
	const maxAttributes = 64
	return func(yield func(name, args string) bool) {
		queue := slices.Clip(attributes)
		for i := 0; i < min(len(queue), maxAttributes); i++ {
			name, args := queue[i], ""
			if end := strings.IndexAny(name, "(= \n"); end >= 0 {
				name, args = name[:end], strings.TrimSuffix(name[end+1:], ")")
			}
			if name == "cfg_attr" {
				queue = append(queue, items(args)[1:]...)
			} else if name != "" && !yield(name, args) {
				return
			}
		}
	}
}

// items splits a list at the commas that are outside parentheses and strings.
func items(list string) (all []string) {
	start, depth, quoted := 0, 0, false
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			all, start = append(all, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return append(all, strings.TrimSpace(list[start:]))
}

// derived returns the last name of each trait that an item derives.
func derived(attributes []string) (traits []string) {
	for name, args := range applied(attributes) {
		if name != "derive" {
			continue
		}
		for _, path := range items(args) {
			if path != "" {
				traits = append(traits, path[strings.LastIndexByte(path, ':')+1:])
			}
		}
	}
	return traits
}

const (
	// plainDerives add only the members that the prelude has.
	plainDerives = " Debug Clone Copy PartialEq Eq PartialOrd Ord Hash Default Serialize Deserialize "
	// plainAttributes add no member and no item. A tool's are listed by its name.
	plainAttributes = " allow warn deny forbid expect cfg doc derive repr must_use deprecated non_exhaustive macro_use path link link_name unsafe" +
		" stable unstable no_implicit_prelude rustfmt clippy diagnostic rust_analyzer coverage serde async_trait "
)

// isExpanded reports whether a derive or an attribute macro may add to an item, or write others beside it.
func isExpanded(attributes []string) bool {
	for name := range applied(attributes) {
		if first, _, _ := strings.Cut(name, "::"); !strings.Contains(plainAttributes, " "+first+" ") {
			return true
		}
	}
	return slices.ContainsFunc(derived(attributes), func(trait string) bool { return !strings.Contains(plainDerives, " "+trait+" ") })
}

// mayBlock reports whether an attribute may make an async function an ordinary one, as #[tokio::main] does.
func mayBlock(attributes []string) bool {
	for name := range applied(attributes) {
		if !strings.HasSuffix(name, "instrument") && !strings.Contains(plainAttributes+"inline cold track_caller ", " "+name+" ") {
			return true
		}
	}
	return false
}

var quotedFile = lazy.Regexp(`= *"[\w./-]+\.[a-z]+"`)

// namesFile reports whether a derive is given a file, such as a grammar or a schema, from which to write items.
func namesFile(attributes []string) bool {
	return slices.ContainsFunc(attributes, quotedFile().MatchString)
}
