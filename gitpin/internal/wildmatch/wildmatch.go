// Package wildmatch matches slash-separated paths against git's glob patterns,
// byte by byte and in polynomial time. It must not know about files or rules.
package wildmatch

import "strings"

// Pattern is a glob, split at its slashes.
type Pattern []string

const anyDepth = "**"

// Compile prepares a glob. A malformed one matches nothing.
func Compile(glob string) Pattern {
	var p Pattern
	add := func(part string) {
		if len(part) > 2 && strings.Trim(part, "*") == "" {
			part = anyDepth
		}
		p = append(p, part)
	}
	start := 0
	for i := 0; i < len(glob); i++ {
		switch glob[i] {
		case '[':
			n, _ := class(glob[i:], 0)
			if n == 0 {
				return nil
			}
			i += n - 1
		case '\\':
			if i++; i == len(glob) {
				return nil
			}
			if glob[i] == '/' {
				add(glob[start : i-1])
				start = i + 1
			}
		case '/':
			add(glob[start:i])
			start = i + 1
		}
	}
	add(glob[start:])
	if p[len(p)-1] == anyDepth {
		p = append(p, "*") // what is inside a folder, and not the folder
	}
	return p
}

// Match reports whether the whole of path matches.
func (p Pattern) Match(path string) bool {
	// Only the last "**" ever needs to take more: it can absorb whatever an
	// earlier one could.
	retryPart, retryAt := -1, 0
	for part, at := 0, 0; ; {
		if at > len(path) {
			return part == len(p)
		}
		if part < len(p) && p[part] == anyDepth {
			part++
			retryPart, retryAt = part, at
			continue
		}
		if name := nameAt(path, at); part < len(p) && matchName(p[part], name) {
			part, at = part+1, at+len(name)+1
			continue
		}
		if retryPart < 0 {
			return false
		}
		retryAt += len(nameAt(path, retryAt)) + 1
		part, at = retryPart, retryAt
	}
}

func nameAt(path string, at int) string {
	name, _, _ := strings.Cut(path[at:], "/")
	return name
}

// matchName is Match one level down: "*" over bytes as "**" is over names.
func matchName(glob, name string) bool {
	retryGlob, retryName := -1, 0
	g := 0
	for n := 0; n < len(name); {
		width, ok := 1, false
		if g < len(glob) {
			switch glob[g] {
			case '*':
				g++
				retryGlob, retryName = g, n
				continue
			case '?':
				ok = true
			case '[':
				width, ok = class(glob[g:], name[n])
			case '\\':
				width, ok = 2, glob[g+1] == name[n]
			default:
				ok = glob[g] == name[n]
			}
		}
		switch {
		case ok:
			g, n = g+width, n+1
		case retryGlob < 0:
			return false
		default:
			retryName++
			g, n = retryGlob, retryName
		}
	}
	return strings.TrimLeft(glob[g:], "*") == ""
}

// namedClasses holds pairs of inclusive bounds.
var namedClasses = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "  \t\t", "cntrl": "\x00\x1f\x7f\x7f",
	"digit": "09", "graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~",
	"space": "  \t\n\r\r", "upper": "AZ", "xdigit": "09AFaf",
}

// class matches c against the bracket expression that starts glob, and returns
// its length: 0 if it is malformed.
func class(glob string, c byte) (length int, match bool) {
	i := 1
	negated := i < len(glob) && (glob[i] == '!' || glob[i] == '^')
	if negated {
		i++
	}
	literal := func() byte {
		if glob[i] == '\\' && i+1 < len(glob) {
			i++
		}
		i++
		return glob[i-1]
	}
	for first := i; i < len(glob); {
		if glob[i] == ']' && i > first {
			return i + 1, match != negated
		}
		if rest, ok := strings.CutPrefix(glob[i:], "[:"); ok {
			inner, _, closed := strings.Cut(rest, "]")
			if name, named := strings.CutSuffix(inner, ":"); closed && named {
				bounds, known := namedClasses[name]
				if !known {
					return 0, false
				}
				for ; bounds != ""; bounds = bounds[2:] {
					match = match || bounds[0] <= c && c <= bounds[1]
				}
				i += len("[:") + len(inner) + len("]")
				continue
			}
		}
		low := literal()
		match = match || c == low
		if i+1 < len(glob) && glob[i] == '-' && glob[i+1] != ']' {
			i++
			high := literal()
			match = match || low <= c && c <= high
		}
	}
	return 0, false
}
