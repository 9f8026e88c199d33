package textual

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"example.com/graph/extract/facts"
	"example.com/graph/extract/internal/engine"
)

const (
	maxLine    = 1000 // the bytes of a line that patterns see
	maxHead    = 2000 // the bytes in which a definition's body is looked for
	maxNesting = 64
)

type scanner struct {
	lang             *compiled
	file             *facts.File
	text, code, bare string // whole, without comments, and without strings either
	lines            []int  // the offset of each
	names            map[string]facts.NameID

	open   []extent
	depth  int    // of brackets
	opener string // the last line that started outside all brackets
	last   string // the last line with code on it
}

// An extent is a definition whose end has not been reached.
type extent struct {
	id            facts.DefID
	indent, depth int
	name, body    int // offsets
}

func newScanner(lang *compiled, language string, text []byte) *scanner {
	s := &scanner{lang: lang, text: string(text), names: map[string]facts.NameID{"": 0}, file: &facts.File{
		Language: language, Flags: facts.Textual,
		Names: []string{""}, Scopes: []facts.Scope{{Parent: -1, Owner: facts.NoDef}}, Exprs: []facts.Expr{{}},
	}}
	s.code, s.bare = lang.mask(text)
	offset := 0
	for line := range strings.Lines(s.text) {
		s.lines, offset = append(s.lines, offset), offset+len(line)
	}
	s.file.Lines = len(s.lines)
	return s
}

func (s *scanner) position(offset int) facts.Pos {
	line, exact := slices.BinarySearch(s.lines, offset)
	if exact {
		line++
	}
	return facts.Pos{Line: uint32(line), Column: uint32(offset - s.lines[line-1])}
}

func (s *scanner) scan() {
	for _, lineStart := range s.lines {
		whole := s.code[lineStart : lineStart+lineLength(s.code[lineStart:])]
		start := lineStart + len(whole) - len(strings.TrimLeft(whole, " \t"))
		end := lineStart + len(strings.TrimRight(whole, " \t"))
		if start >= end {
			continue
		}
		line := s.bare[start:end]
		if s.code[start] == line[0] { // and not the inside of a long string
			s.close(line, start-lineStart)
			if s.depth == 0 {
				s.opener = line
			}
			s.define(start, min(end, start+maxLine), start-lineStart)
			s.depend(start, min(end, start+maxLine))
		}
		s.consume(start, end)
		s.last = line
	}
}

// close ends the definitions that a line is not part of.
func (s *scanner) close(line string, indent int) {
	for len(s.open) > 0 {
		e := &s.open[len(s.open)-1]
		word := strings.ToLower(line[:max(1, identifierLength(line))])
		if s.lang.typeEnd != "" && s.file.Defs[e.id].Members != 0 && s.last != s.lang.typeEnd {
			return
		}
		if s.depth > e.depth || s.depth == e.depth && (indent > e.indent ||
			indent == e.indent && (word == "{" || slices.Contains(strings.Fields(s.lang.joins), word)) ||
			strings.HasSuffix(s.last, `\`) || !strings.HasSuffix(s.last, s.lang.terminator) && !s.startsDefinition(line)) {
			return
		}
		s.open = s.open[:len(s.open)-1]
	}
}

func (s *scanner) startsDefinition(line string) bool {
	line = line[:min(len(line), maxLine)]
	return slices.ContainsFunc(s.lang.defines, func(re *regexp.Regexp) bool { return re.MatchString(line) })
}

// consume gives a line to the definitions around it.
func (s *scanner) consume(start, end int) {
	for i := start; i < end; i++ {
		switch c := s.bare[i]; c {
		case '(', '[', '{', ')', ']', '}':
			if strings.IndexByte(s.lang.uncounted, c) >= 0 {
				continue
			}
			if c == '(' || c == '[' || c == '{' {
				s.depth++
			} else if s.depth > 0 {
				s.depth--
			}
		}
	}
	if len(s.open) == 0 {
		return
	}
	at := s.position(end - 1)
	at.Column++
	for _, e := range s.open {
		s.file.Defs[e.id].End = at
	}
	e := s.open[len(s.open)-1]
	d := &s.file.Defs[e.id]
	body := min(max(e.body, start), end)
	if e.name >= start && e.name+len(d.Name) <= body {
		d.SignatureHash, start = fold(d.SignatureHash, s.code[start:e.name]), e.name+len(d.Name)
	}
	d.SignatureHash, d.BodyHash = fold(d.SignatureHash, s.code[start:body]), fold(d.BodyHash, s.code[body:end])
}

// fold adds a text's tokens to a hash.
func fold(hash uint32, text string) uint32 {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimLeft(text, " \t\n") {
		size := max(1, identifierLength(text))
		hash, text = uint32(xxh3.HashStringSeed(text[:size], uint64(hash))), text[size:]
	}
	return hash
}

func identifierLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c < 0x80 && c != '_' && c != '$' && (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') {
			return i
		}
	}
	return len(text)
}

// group returns what a named group matched, and where in the line.
func group(re *regexp.Regexp, match []int, line, name string) (string, int) {
	for i, other := range re.SubexpNames() {
		if other == name && match[2*i] >= 0 {
			return line[match[2*i]:match[2*i+1]], match[2*i]
		}
	}
	return "", 0
}

// statements are the words that a pattern for "type name(" would take for a name or a type.
var statements = strings.Fields("if else for foreach while switch catch return throw new sizeof using lock await case typeof do")

func (s *scanner) define(start, end, indent int) {
	line := s.code[start:end]
	if re := s.lang.moduleClause; re != nil && s.file.Module == "" {
		if match := re.FindStringSubmatchIndex(line); match != nil {
			name, _ := group(re, match, line, "name")
			s.file.Module = strings.ReplaceAll(name, `\`, ".")
			return
		}
	}
	container, depth := facts.NoDef, 0
	if n := len(s.open); n > 0 {
		container, depth = s.open[n-1].id, s.open[n-1].depth+1
		if s.file.Defs[container].Members == 0 || n >= maxNesting {
			return // what a function or a value declares is local
		}
	}
	inType := container != facts.NoDef && s.file.Defs[container].Kind != facts.Module
	for i, re := range s.lang.defines {
		rule := &s.lang.defs[i]
		local := s.depth > depth && rule.within == "" && rule.kind != facts.Function && rule.kind != facts.Macro && !rule.kind.IsType()
		if local || !inType && (rule.kind == facts.Method || rule.kind == facts.Field) || !s.isWithin(rule.within) {
			continue
		}
		match := re.FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		name, at := group(re, match, line, "name")
		owner, _ := group(re, match, line, "owner")
		if first := line[:identifierLength(line)]; name == "" || slices.Contains(statements, first) || name == first && name == "function" {
			continue
		}
		d := facts.Def{Kind: rule.kind, Flags: rule.flags, Name: name, Owner: owner, Container: container}
		switch {
		case d.Kind == facts.Function && (inType || owner != ""):
			d.Kind = facts.Method
		case d.Kind == facts.Variable && inType:
			d.Kind = facts.Field
		}
		if d.Visibility = byKeyword(line[:at], name); s.lang.visibility != nil {
			d.Visibility = s.lang.visibility(line[:at], name)
		}
		if inType && slices.Contains(strings.Fields(line[:at]), "static") {
			d.Flags |= facts.Static
		}
		s.begin(d, start, extent{indent: indent, depth: s.depth, name: start + at})
		return
	}
}

func (s *scanner) isWithin(opener string) bool {
	return opener == "" || s.depth == 1 && strings.HasPrefix(s.opener, opener)
}

func byKeyword(before, _ string) facts.Visibility {
	for word := range strings.FieldsSeq(before) {
		switch word {
		case "private", "defp", "defmacrop", "local", "fileprivate":
			return facts.Private
		case "protected":
			return facts.Protected
		}
	}
	return facts.Public
}

// begin opens a definition that starts at an offset.
func (s *scanner) begin(d facts.Def, start int, e extent) {
	f := s.file
	if n := len(f.Defs) - 1; s.lang.clauses && n >= 0 && f.Defs[n].Name == d.Name && f.Defs[n].Kind == d.Kind && f.Defs[n].Container == d.Container {
		e.id = facts.DefID(n)
		s.open = append(s.open, e)
		return
	}
	e.id, e.body = facts.DefID(len(f.Defs)), s.bodyStart(e.name+len(d.Name))
	d.Pos, d.Start, d.Signature = s.position(e.name), s.position(start), engine.Signature(s.code[start:e.body])
	d.Doc = s.comment(int(d.Start.Line) - 1)
	if d.Container != facts.NoDef {
		d.Scope = f.Defs[d.Container].Members
	}
	switch {
	case d.Kind.IsCallable():
		// Its parameters are not known, so no call can be wrong.
		if d.Params = []facts.Param{{Flags: facts.Variadic}, {Flags: facts.Keywords}}; strings.HasPrefix(s.bare[e.body:], ";") {
			d.Flags |= facts.Prototype
		}
	case d.Kind.IsType() && d.Kind != facts.TypeAlias || d.Kind == facts.Module || d.Kind == facts.Extension:
		d.Members = facts.ScopeID(len(f.Scopes))
		f.Scopes = append(f.Scopes, facts.Scope{Parent: d.Scope, Owner: e.id})
	}
	typ := d.Owner
	if d.Kind == facts.Extension {
		typ = d.Name
	}
	if typ != "" {
		d.For = facts.ExprID(len(f.Exprs))
		f.Exprs = append(f.Exprs, facts.Expr{Op: facts.Name, Flags: facts.AsType, Name: s.intern(typ)})
	}
	f.Defs, s.open = append(f.Defs, d), append(s.open, e)
}

// bodyStart finds where the head of a definition ends, from the end of its name.
func (s *scanner) bodyStart(from int) int {
	depth, limit := 0, min(len(s.bare), from+maxHead)
	for i := from; i < limit; i++ {
		switch s.bare[i] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '{', '=', ';', '\n':
			if depth <= 0 {
				return i
			}
		}
	}
	return from + lineLength(s.bare[from:limit])
}

// comment returns the lines of comment that stand directly above the line with that index.
func (s *scanner) comment(line int) string {
	first := line
	for ; first > 0; first-- {
		start, end := s.lines[first-1], s.lines[first]
		if strings.TrimSpace(s.code[start:end]) != "" || strings.TrimSpace(s.text[start:end]) == "" || strings.HasPrefix(s.text[start:], "#!") {
			break
		}
	}
	var doc strings.Builder
	for text := range strings.Lines(s.text[s.lines[first]:s.lines[line]]) {
		doc.WriteString(strings.TrimLeft(strings.TrimSuffix(strings.TrimSpace(text), "*/"), "/*#-;%|!") + "\n")
	}
	return engine.Docstring(doc.String())
}

func (s *scanner) depend(start, end int) {
	line := s.code[start:end]
	for i, re := range s.lang.depends {
		rule := &s.lang.imports[i]
		if !s.isWithin(rule.within) {
			continue
		}
		found := false
		for _, match := range re.FindAllStringSubmatchIndex(line, -1) {
			at := start + match[0]
			if s.bare[at] != s.code[at] || at > start && identifierLength(s.code[at-1:at+1]) == 2 {
				continue // in a string, or the end of a longer word
			}
			imp := facts.Import{Flags: rule.flags, From: facts.NoDef}
			imp.Specifier, at = group(re, match, line, "name")
			imp.Alias, _ = group(re, match, line, "alias")
			imp.Pos, found = s.position(start+at), true
			if n := len(s.open); n > 0 {
				imp.From = s.open[n-1].id
			}
			members, _ := group(re, match, line, "members")
			s.addImport(imp, members, rule.shape)
		}
		if found {
			return
		}
	}
}

// addImport records an import of each member in a list such as "a, b as c", or of the module if there is none.
func (s *scanner) addImport(imp facts.Import, members string, shape func(*facts.Import)) {
	for member := range strings.SplitSeq(strings.Trim(members, " ,"), ",") {
		one := imp
		if words := strings.Fields(member); len(words) == 1 && words[0] == "*" {
			one.Flags |= facts.Wildcard
		} else if len(words) > 0 {
			one.Name, one.Alias = words[0], words[len(words)-1]
		}
		if shape != nil {
			shape(&one)
		}
		s.file.Imports = append(s.file.Imports, one)
	}
}

func (s *scanner) intern(name string) facts.NameID {
	id, ok := s.names[name]
	if !ok {
		id = facts.NameID(len(s.file.Names))
		s.names[name], s.file.Names = id, append(s.file.Names, name)
	}
	return id
}

// finish numbers the overloads and lists the identifiers. Those in strings count,
// as a shell or a template expands them.
func (s *scanner) finish() {
	f, seen := s.file, map[facts.DefKey]uint32{}
	for i := range f.Defs {
		key := f.Key(facts.DefID(i))
		f.Defs[i].Overload = seen[key]
		seen[key]++
		s.intern(f.Defs[i].Name)
	}
	for rest := s.code; rest != ""; {
		size := identifierLength(rest)
		if word := strings.TrimLeft(rest[:size], "$"); word != "" && word[0] > '9' && size <= maxLine {
			s.intern(word)
		}
		rest = rest[max(size, 1):]
	}
}
