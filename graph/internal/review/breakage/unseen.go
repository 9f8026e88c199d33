package breakage

import (
	"cmp"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/graph/extract"
	"example.com/graph/extract/facts"
	"example.com/graph/graph/internal/compare"
	"example.com/graph/graph/internal/store"
	"example.com/graph/resolve"
)

// The doubts here are about a name that the base did not have either, so that nothing shows
// where it was meant to come from.

// mayBeBound reports whether a file's text has a name in a place that its facts do not account
// for: a binding of a kind that they lack, a macro's input, or a string, as in "'size' in node".
func (r *doubter) mayBeBound(f *suspect, fault *Fault) bool {
	if f.Traits().Compiled && f.Traits().FolderWide { // its extractor knows every way to bind a name
		return false
	}
	pattern := `\b` + regexp.QuoteMeta(fault.Subject) + `\b`
	if fault.Code == resolve.NoSuchMember {
		pattern = `["']` + pattern + `["']`
	} else if fault.Code != resolve.UndefinedName {
		return false
	}
	if fault.Code == resolve.UndefinedName && f.Traits().UnlistedGlobals && r.mayBeDefined(f, fault.Subject) {
		return true
	}
	used := map[int]bool{}
	for use := range r.Head.UsesIn([]string{f.Path}, fault.Subject) {
		// An assignment creates a global in JavaScript.
		used[int(use.Ref().Pos.Line)] = use.Ref().Kind != facts.RefWrite
	}
	word := regexp.MustCompile(pattern)
	for i, line := range r.linesOf(f.Path) {
		if !used[i+1] && strings.Contains(line, fault.Subject) && word.MatchString(line) && !isCommentLine(line, f) {
			return true
		}
	}
	return false
}

// mayBeDefined reports whether a file asks if its host has a name, or a tool's settings have the name
// for a key, as those of a bundler do the constants that it defines.
func (r *doubter) mayBeDefined(f *suspect, name string) bool {
	if mentions(r.linesOf(f.Path), "typeof "+name+" ") {
		return true
	} else if name[0] >= 'a' { // too like a setting's own name
		return false
	}
	key := regexp.MustCompile(`(^|[\s{,'"])` + regexp.QuoteMeta(name) + `['"]?\s*:`)
	for dir := range upFrom(path.Dir(f.Path)) {
		for _, folder := range [...]string{dir, path.Join(dir, "config")} {
			for _, e := range r.Head.List(folder + "/") {
				if !e.IsDir() && strings.Contains(e.Name, ".config.") && slices.ContainsFunc(r.linesOf(path.Join(folder, e.Name)), key.MatchString) {
					return true
				}
			}
		}
	}
	return false
}

// upFrom yields a folder and each one above it, the root last.
func upFrom(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := folder; yield(dir) && dir != "."; {
			dir = path.Dir(dir)
		}
	}
}

func isCommentLine(line string, f *suspect) bool {
	line = strings.TrimSpace(line)
	marks := extract.TraitsOf(f.Facts.Language).CommentMarks
	return slices.ContainsFunc(strings.Fields(marks+" *"), func(mark string) bool { return strings.HasPrefix(line, mark) })
}

// mayBeAdded reports whether code elsewhere may give a type a member that it lacks.
func (r *doubter) mayBeAdded(f *suspect, fault *Fault) bool {
	traits := f.Traits()
	if isDynamic := !traits.Compiled && !traits.ErasesTypes; isDynamic && (r.isAssigned(fault) || r.isOfMixin(fault)) {
		return true
	} else if fault.Code != resolve.NoSuchMember || traits.Compiled && traits.FolderWide && !traits.ExtendsOutside {
		return false
	}
	for n := range r.Head.Named(fault.Subject) {
		outer := n.File.Node(n.Def().Container).Def()
		switch {
		case outer == nil || outer.Kind.IsCallable():
		case traits.ErasesTypes && (outer.Name == fault.Detail || outer.Name == "Object"): // another declaration of the interface adds to it
			return true
		case traits.Compiled && (outer.Kind == facts.Trait || outer.Kind == facts.Interface || n.Def().For != 0): // an extension that was not followed
			return true
		case outer.Kind == facts.Extension && outer.Name != fault.Detail && r.isAlias(outer.Name): // it may name the type so
			return true
		case !traits.Compiled && !traits.ErasesTypes && len(outer.Bases) > 0: // a value may be of a subclass, and a mixin uses its users' members
			return true
		}
	}
	return false
}

// isAssigned reports whether an assignment may create the member that an object or a module lacks.
func (r *doubter) isAssigned(fault *Fault) bool {
	if fault.Code != resolve.NoSuchMember && fault.Code != resolve.MissingExport {
		return false
	}
	for use := range r.Head.Uses(fault.Subject) {
		if use.Ref().Kind != facts.RefWrite {
			continue
		}
		text := use.File.Facts.Text(use.Ref().Expr)
		isOwnField := strings.HasPrefix(text, "self.") || strings.HasPrefix(text, "this.")
		if fault.Code == resolve.NoSuchMember || text != fault.Subject && !isOwnField {
			return true
		}
	}
	return false
}

func (r *doubter) isAlias(name string) bool {
	for n := range r.Head.Named(name) {
		if n.Def().Kind == facts.TypeAlias && n.Def().Container == facts.NoDef {
			return true
		}
	}
	return false
}

// isOfMixin reports whether a type that lacks a member is meant to be combined with other bases, which may have it.
func (r *doubter) isOfMixin(fault *Fault) bool {
	if fault.Code != resolve.NoSuchMember {
		return false
	}
	for use := range r.Head.Uses(fault.Detail) {
		if d := use.From().Def(); use.Ref().Kind == facts.RefExtends && d != nil && len(d.Bases) > 1 {
			return true
		}
	}
	return strings.HasSuffix(fault.Detail, "Mixin")
}

// mayBeGenerated reports whether a build step may supply a name or a module. What is generated
// and not committed is ignored by git, and is described by a schema or named in a manifest.
func (r *doubter) mayBeGenerated(f *suspect, fault *Fault) bool {
	if fault.Code == resolve.MissingModule {
		return r.mayBeBuilt(f, fault.Subject)
	}
	if fault.Proof == resolve.Likely && len(fault.Targets) == 0 && r.mayBeNamedByOtherLanguage(f, fault.Subject) {
		return true
	}
	folder := path.Dir(f.Path)
	if len(fault.Targets) > 0 {
		folder = path.Dir(fault.Targets[0].Path)
	} else if fault.Site.Kind == resolve.AtRef {
		folder = cmp.Or(importedFolder(f, fault.Site.Index), folder)
	}
	if fault.Code == resolve.MissingExport && !f.Traits().Compiled && r.mayBeBuiltAt(path.Join(folder, fault.Subject), f) {
		return true // Python's "from . import _version" may be of a module
	}
	return f.Traits().NeedsNoImport() && (r.ignoresSource(folder, f.Path) || r.hasUnread(folder, f, fault.Subject)) || r.isDescribed(f, fault)
}

// maxSiblings bounds the files of another language that are searched for a name.
const maxSiblings = 2000

// mayBeNamedByOtherLanguage reports whether a file of another language in the same family may be compiled under
// a name. Java knows the functions of Kotlin's Text.kt as TextKt, or by the name that an annotation quotes.
func (r *doubter) mayBeNamedByOtherLanguage(f *suspect, name string) bool {
	if !f.Traits().Compiled {
		return false
	}
	read := 0
	for file, e := range r.Head.Walk("") {
		if e.State != store.Indexed || e.Language == f.Entry.Language || !sameFamily(e.Language, f.Entry.Language) {
			continue
		}
		if read++; read > maxSiblings || strings.EqualFold(strings.ReplaceAll(e.Name, ".", ""), name) || mentions(r.Head.Lines(file), `"`+name+`"`) {
			return true
		}
	}
	return false
}

// importedFolder returns the package that a qualified reference is looked up in, or "".
func importedFolder(f *suspect, ref int) string {
	root, _, _ := strings.Cut(f.Facts.Text(f.Facts.Refs[ref].Expr), ".")
	for i, imp := range f.Facts.Imports {
		if paths := f.Links().Imports[i].Paths; imp.Alias == root && len(paths) > 0 {
			return path.Dir(paths[0])
		}
	}
	return ""
}

// hasUnread reports whether a folder has a source file that was skipped, or that may hide a name where it did not parse.
func (r *doubter) hasUnread(folder string, f *suspect, name string) bool {
	return slices.ContainsFunc(r.Head.List(folder+"/"), func(e store.Entry) bool {
		if e.IsDir() || e.Language != f.Entry.Language {
			return false
		}
		return e.State == store.Skipped || e.Is(store.Flawed|store.Degraded) && mentions(r.linesOf(path.Join(folder, e.Name)), name) && path.Join(folder, e.Name) != f.Path
	})
}

func mentions(lines []string, name string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, name) })
}

// ignoresSource reports whether git ignores some source files of a folder, as "*.pb.go" makes it.
func (r *doubter) ignoresSource(folder, like string) bool {
	for dir := range upFrom(folder) {
		for _, line := range r.linesOf(path.Join(dir, ".gitignore")) {
			pattern := path.Base(strings.TrimSpace(line))
			if strings.HasSuffix(pattern, "*") && strings.Contains(pattern, "gen") {
				pattern += path.Ext(like)
			}
			if example := strings.ReplaceAll(pattern, "*", "x"); path.Ext(example) == path.Ext(like) && r.isIgnored(path.Join(folder, example), false) {
				return true
			}
		}
	}
	return false
}

// mayBeBuilt reports whether a module that is not in the tree may be a product of the build. Where the
// specifier would lead is the resolver's to know, so each end of it is tried below each folder above the file.
func (r *doubter) mayBeBuilt(f *suspect, specifier string) bool {
	specifier, _, _ = strings.Cut(specifier, "?")
	if !strings.Contains(specifier, "/") && path.Ext(specifier) != path.Ext(f.Path) {
		specifier = strings.ReplaceAll(specifier, ".", "/")
	}
	parts := strings.FieldsFunc(specifier, func(c rune) bool { return c == '/' || c == ':' })
	parts = slices.DeleteFunc(parts, func(part string) bool { return strings.Trim(part, ".") == "" })
	if slices.ContainsFunc(parts, func(part string) bool {
		return strings.Contains(part, "generated") || part == "gen" || strings.HasSuffix(part, ".gen")
	}) {
		return true
	}
	// Generators for compiled languages mark what they write, as in user.g.dart and user.pb.h.
	if f.Traits().Compiled && len(parts) > 0 && strings.Count(parts[len(parts)-1], ".") > 1 {
		return true
	}
	// Rust's "mod dist;" leads into a folder that is skipped for its name.
	for _, dir := range []string{path.Dir(f.Path), strings.TrimSuffix(f.Path, path.Ext(f.Path))} {
		if f.Traits().Compiled && r.Head.Why(path.Join(dir, specifier, path.Base(f.Path))) != "" {
			return true
		}
	}
	for dir := path.Dir(f.Path); len(parts) > 0; dir = path.Dir(dir) {
		for i := range parts {
			if r.mayBeBuiltAt(path.Join(dir, path.Join(parts[i:]...)), f) {
				return true
			}
		}
		if r.manifestNames(dir, f, parts[len(parts)-1]) {
			return true
		} else if dir == "." {
			break
		}
	}
	return len(parts) == 0
}

func (r *doubter) mayBeBuiltAt(place string, f *suspect) bool {
	if r.isIgnored(place, true) || r.isIgnored(place+path.Ext(f.Path), false) || r.Head.Why(place+path.Ext(f.Path)) != "" ||
		f.Traits().FolderWide && r.ignoresSource(place, f.Path) {
		return true
	}
	// A link is not followed, and a module may be written in another dialect than the file that imports it.
	for _, ending := range strings.Fields(f.Traits().SourceEndings) {
		for _, name := range [...]string{place + ending, strings.TrimSuffix(place, path.Ext(place)) + ending} {
			if r.isIgnored(name, false) || r.isLink(name) {
				return true
			}
		}
	}
	if r.isLink(place) {
		return true
	}
	// A file of that stem, such as parser.pyx or schema.proto, may be compiled into the module.
	stem, _, _ := strings.Cut(path.Base(place), ".")
	return slices.ContainsFunc(r.Head.List(path.Dir(place)+"/"), func(e store.Entry) bool {
		own, _, _ := strings.Cut(e.Name, ".")
		return own != "" && strings.HasPrefix(stem, own) && !e.IsDir() && path.Ext(e.Name) != path.Ext(f.Path) && (own == stem || e.Language != "") && r.isSchema(path.Join(path.Dir(place), e.Name), f)
	})
}

func (r *doubter) isLink(name string) bool {
	e := r.Head.Entry(name)
	return e != nil && e.Is(store.Irregular)
}

// isSchema reports whether code may be generated from a file: it is not parsed, or is of another family of languages.
func (r *doubter) isSchema(name string, f *suspect) bool {
	e := r.Head.Entry(name)
	return e != nil && !e.IsDir() && extract.TraitsOf(e.Language).Family != extract.TraitsOf(f.Entry.Language).Family
}

// manifestNames reports whether a folder's manifest mentions a module, as one that builds an extension does.
func (r *doubter) manifestNames(dir string, f *suspect, module string) bool {
	word := regexp.MustCompile(`[./]` + regexp.QuoteMeta(module) + `["'.]`)
	return slices.ContainsFunc(r.Head.List(dir+"/"), func(e store.Entry) bool {
		return !e.IsDir() && resolve.ListsDependencies(e.Name, f.Facts.Language) && slices.ContainsFunc(r.linesOf(path.Join(dir, e.Name)), word.MatchString)
	})
}

// isDescribed reports whether a schema defines a name, or whether the name is made from that of an annotated
// type, as an annotation processor makes UserBuilder from User.
func (r *doubter) isDescribed(f *suspect, fault *Fault) bool {
	for n := range r.Head.Named(fault.Subject) {
		if n.File.Facts.Flags&facts.Textual != 0 {
			return true
		}
	}
	if fault.Proof == resolve.Proven {
		return false
	}
	for _, c := range r.Files {
		if c.New.Entry != nil && resolve.ListsDependencies(path.Base(c.New.Path), f.Facts.Language) {
			return true
		}
	}
	return slices.ContainsFunc(r.Symbols, func(s *compare.Symbol) bool {
		n := s.Node()
		return n.Def().Kind.IsType() && len(n.Def().Annotations) > 0 && n.Name() != fault.Subject && strings.Contains(fault.Subject, n.Name())
	})
}
