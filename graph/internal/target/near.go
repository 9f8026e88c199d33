package target

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/words"
)

const maxNear = 5

// Near returns what a target that names nothing may have meant. It looks each likely
// spelling up, as a full-text index would have to be built for the sake of a typo.
func Near(s *snapshot.Snapshot, text string) (near []snapshot.Node) {
	name, _, _ := SplitPosition(text)
	if _, member := splitMember(s, name); member != "" {
		name = member
	} else if near = nearFiles(s, name); len(near) > 0 {
		return near
	}
	name = dotted(name)
	dot := strings.LastIndexByte(name, '.')
	for spelling := range spellings(name[dot+1:]) {
		if len(s.Definers(spelling)) == 0 {
			continue
		}
		found := Qualified(s, name[:dot+1]+spelling)
		if len(found) == 0 {
			for n := range s.Named(spelling) {
				if found = append(found, n); len(found) == 4*maxNear {
					break
				}
			}
		}
		if near = append(near, narrow(found)...); len(near) >= maxNear {
			return near[:maxNear]
		}
	}
	return near
}

// spellings yields a name, the same words in other conventions, and then what is one slip away.
func spellings(name string) iter.Seq[string] {
	const shortest, longest = 4, 48
	parts, titled := words.Split(name), ""
	for _, part := range parts {
		titled += withCase(part, 0)
	}
	snake := strings.Join(parts, "_")
	list := []string{name, titled, withCase(titled, 0), snake, strings.ToUpper(snake), "_" + name}
	runes := []rune(name)
	for i := 0; i < len(runes) && len(runes) <= longest; i++ {
		list = append(list, withCase(name, i))
	}
	for i := 0; i <= len(runes) && len(runes) >= shortest && len(runes) <= longest; i++ {
		before, after, rest := string(runes[:i]), string(runes[i:]), string(runes[min(i+1, len(runes)):])
		if list = append(list, before+rest); i+1 < len(runes) {
			list = append(list, before+string(runes[i+1])+string(runes[i])+string(runes[i+2:]))
		}
		for _, c := range "abcdefghijklmnopqrstuvwxyz_" {
			if i < len(runes) && unicode.IsUpper(runes[i]) && (i == 0 || !unicode.IsLower(runes[i-1])) {
				c = unicode.ToUpper(c)
			}
			list = append(list, before+string(c)+after, before+string(c)+rest)
		}
	}
	return func(yield func(string) bool) {
		seen := map[string]bool{"": true}
		for _, spelling := range list {
			if !seen[spelling] && !yield(spelling) {
				return
			}
			seen[spelling] = true
		}
	}
}

// withCase turns the case of one letter.
func withCase(name string, at int) string {
	runes := []rune(name)
	if at >= len(runes) {
		return name
	} else if unicode.IsUpper(runes[at]) {
		runes[at] = unicode.ToLower(runes[at])
	} else {
		runes[at] = unicode.ToUpper(runes[at])
	}
	return string(runes)
}

// nearFiles returns the files beside a path whose names are spelled nearly so, and those elsewhere with its base name.
func nearFiles(s *snapshot.Snapshot, name string) (near []snapshot.Node) {
	const slack = 2
	dir, base := path.Split(name)
	var paths []string
	for _, e := range s.List(dir) {
		if path.Ext(base) != "" && len(e.Name)+slack >= len(base) && words.Distance(e.Name, base) <= slack {
			paths = append(paths, dir+e.Name)
		}
	}
	for _, p := range append(paths, slices.DeleteFunc(s.Definers(base), func(p string) bool { return path.Base(p) != base })...) {
		if f := s.Open(p); f != nil {
			if near = append(near, f.Node(facts.NoDef)); len(near) == maxNear {
				break
			}
		}
	}
	return near
}
