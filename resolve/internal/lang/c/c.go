// Package c holds the rules of C and C++ for includes and linkage. It knows nothing of syntax trees.
package c

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// C has one namespace for the whole program.
var C = rules.Language{
	Names: "c", Family: "c", Prelude: libraryPrelude + "final int { }", IsTest: isTest,
	Projects: projects,
	Modules:  rules.Modules{Space: rules.OneSpace, Publish: publish, Import: include},
	Lookup: rules.Lookup{
		Reaches: reaches, Excludes: excludes, Prefer: prefer, Ambient: true, TypesApart: true,
		Sees: func(_ rules.Project, _, _ rules.Source, def *facts.Def) bool { return def.Visibility != facts.FileOnly },
	},
	Checks: checks,
	Traits: rules.Traits{Compiled: true, CyclesHurt: true, IncludesText: true},
}

// CPP adds namespaces, overloads and members that are defined outside their class.
var CPP = func() rules.Language {
	l := C
	l.Prelude, l.Overloads, l.Namespaces, l.SeesOuterSpaces, l.Attaches = libraryPrelude+cppPrelude, rules.ByType, true, true, true
	l.Names, l.Copies, l.Arrows = "cpp", true, true
	l.Protocols = map[string]string{"$deref": "operator->", "$index": "operator[]", "$call": "operator()"}
	l.Converts = map[string]string{
		"int": "long double float char bool", "long": "int double float char bool", "char": "int long double float bool",
		"bool": "int long char double float", "double": "float long int bool", "float": "double long int bool", "$text": "string string_view bool",
	}
	l.Global = func(_ rules.Project, _ rules.Source, name string) rules.Module {
		if name == "std" {
			return rules.Module{Kind: rules.Standard}
		}
		return rules.Module{}
	}
	return l
}()

const cppPrelude = `
final int, long, char, bool, float, double, $text { }
type string, string_view { c_str, data() $text; substr(_...) Self; size, length() long }
type unique_ptr, shared_ptr, optional, reference_wrapper<T> { $deref: T; get, value, release() T }
type istream, ostream
type iostream : istream, ostream
type ifstream, istringstream : istream
type ofstream, ostringstream : ostream
type fstream, stringstream : iostream
type weak_ptr<T> { lock() shared_ptr<T> }
type pair<A, B> { first: A; second: B }
type $iterator<T> { $deref: T }
type $array<T> { $deref, $elem, $index: T }
type vector, deque, list, array, span, set, unordered_set, queue, stack, initializer_list<T> { $elem, $index: T
	at, front, back, top, data, emplace_back(_...) T; begin, end, rbegin, cbegin, find(_?) $iterator<T>; size() long }
type map, unordered_map, multimap<K, V> { $elem: pair<K, V>; $index: V; at(_) V; begin, end, find, lower_bound(_?) $iterator<pair<K, V>>; size() long }
alias function<F> = F
func make_unique, make_shared<T>(_...) unique_ptr<T>
func move, forward, ref, cref, min, max<T>(T, _?) T
`

func isTest(file rules.Source) bool {
	stem := strings.ToLower(rules.Stem(file.Path))
	return rules.InFolder(file.Path, "test", "tests", "testing", "unittests", "selftests") || strings.HasPrefix(stem, "test_") ||
		strings.HasSuffix(stem, "_test") || strings.HasSuffix(stem, "-test") || strings.HasSuffix(stem, "_unittest")
}

func include(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	if imp.Flags&facts.ByPath == 0 {
		return namedModule(p, from, imp.Specifier)
	}
	dir, name := path.Dir(from.Path), imp.Specifier
	if imp.Flags&facts.System == 0 {
		if m := rules.First(p, rules.Join(dir, name)); m.Kind == rules.File && m.Path != from.Path {
			return m
		}
	}
	m := p.Once("c include\x00"+dir+"\x00"+name, func() any {
		for _, root := range includeFolders(p, dir) {
			if m := rules.First(p, rules.Join(root, name)); m.Kind == rules.File {
				return m
			}
		}
		return bySuffix(p, dir+"/", path.Clean(name))
	}).(rules.Module)
	// <string.h> is the system's unless an include folder has it.
	if m.Kind == rules.Missing || m.Path == from.Path ||
		!strings.Contains(name, "/") && imp.Flags&facts.System != 0 && (path.Base(path.Dir(m.Path)) != "include" && isSystemHeader(name)) {
		return rules.Module{Kind: rules.External}
	}
	return m
}

func moduleNamed(name string) rules.Name { return rules.Name{Topic: "c++ module", Value: name} }

// namedModule finds the unit that declares a module, or a partition of one.
func namedModule(p rules.Project, from rules.Source, name string) rules.Module {
	switch files := rules.Closest(from.Path, p.Files(moduleNamed(name))); len(files) {
	case 0:
		return rules.Module{Kind: rules.External}
	case 1:
		return rules.Module{Kind: rules.File, Path: files[0]}
	}
	return rules.Module{Kind: rules.Ambiguous}
}

func isSystemHeader(name string) bool {
	return path.Ext(name) == "" || rules.Listed(systemHeaders, rules.Stem(name))
}

// includeFolders lists the include folders at and above dir, nearest first.
func includeFolders(p rules.Project, dir string) []string {
	return p.Once("c folders\x00"+dir, func() any {
		var folders []string
		for above := range rules.Ancestors(dir) {
			if folder := path.Join(above, "include"); p.Any(hasInclude(folder)) {
				folders = append(folders, folder)
			}
		}
		return folders
	}).([]string)
}

func hasInclude(folder string) rules.Name {
	return rules.Name{Topic: "c include", Value: folder, Presence: true}
}

func publish(file rules.Source) []rules.Name {
	names := []rules.Name{rules.BaseName(file.Path)}
	if file.Module != "" {
		names = append(names, moduleNamed(file.Module))
	}
	for dir := range rules.Ancestors(path.Dir(file.Path)) {
		if path.Base(dir) == "include" {
			names = append(names, hasInclude(dir))
		}
	}
	return names
}

func bySuffix(p rules.Project, from, suffix string) rules.Module {
	var best []string
	most := 0
	for _, file := range p.Files(rules.BaseName(suffix)) {
		if file != suffix && !strings.HasSuffix(file, "/"+suffix) {
			continue
		}
		if n := nearness(from, file); best == nil || n > most {
			best, most = []string{file}, n
		} else if n == most {
			best = append(best, file)
		}
	}
	switch len(best) {
	case 0:
		return rules.Module{}
	case 1:
		return rules.Module{Kind: rules.File, Path: best[0]}
	}
	return rules.Module{Kind: rules.Ambiguous}
}

// platform says whether a path is for the platform that every machine assumes
// (above 0), for another (-1), or for none. Its first folders, which it shares with the asker, do not count.
func platform(file string, shared int) int {
	file = strings.TrimSuffix(file, path.Ext(file))
	result := 0
	for start, end := 0, 0; end <= len(file); end++ {
		if end < len(file) && file[end] != '/' && file[end] != '_' && file[end] != '-' {
			continue
		}
		if shared <= 0 {
			switch file[start:end] {
			case "win", "win32", "win64", "w32", "windows", "msvc", "mingw", "cygwin", "darwin", "macos", "mac", "osx", "ios",
				"freebsd", "openbsd", "netbsd", "solaris", "aix", "os2", "vms", "os390", "zos", "ibmi", "sunos", "haiku", "hurd", "qnx", "bsd", "dragonfly",
				"alpha", "arc", "arm", "arm64", "aarch64", "csky", "hexagon", "ia64", "loongarch", "m68k", "microblaze", "mips", "nios2",
				"openrisc", "parisc", "powerpc", "ppc", "riscv", "s390", "sh", "sparc", "um", "xtensa":
				return -1
			case "linux":
				result = 2
			case "x86", "amd64", "unix", "posix":
				result = max(result, 1)
			}
		}
		if start = end + 1; end < len(file) && file[end] == '/' {
			shared--
		}
	}
	return result
}

// nearness ranks a file by its place alone.
func nearness(from, file string) int {
	shared := rules.Shared(from, file)
	rest, built := file, platform(file, shared)
	for range shared {
		_, rest, _ = strings.Cut(rest, "/")
	}
	rank := 8*shared + 2*built
	switch {
	case built < 0:
		rank -= 64
	case strings.HasPrefix(rest, "include/"):
		rank++
	case rules.InFolder(rest, "test", "tests", "tools", "examples", "samples", "scripts"):
		rank -= 4
	}
	return rank
}

// maxIncluded bounds the headers that are followed from one file, nearest first.
const maxIncluded = 40

// An inclusion is the headers that a file includes, directly or through others.
type inclusion struct {
	files []string
	// umbrella is the header of very many includes at which the search ended, or "". They count too,
	// but are not listed, as each file that includes it would then depend on them all.
	umbrella string
}

func included(p rules.Project, file string) inclusion {
	return p.Once("c included\x00"+file, func() any {
		files, seen := []string{file}, map[string]bool{file: true}
		for i := 0; i < len(files) && len(files) < maxIncluded; i++ {
			if i > 0 && p.ImportCount(files[i]) > maxIncluded*3/2 { // some will be the system's
				return inclusion{files, files[i]}
			}
			for _, header := range p.Imported(files[i]) {
				if !seen[header] {
					seen[header], files = true, append(files, header)
				}
			}
		}
		return inclusion{files: files}
	}).(inclusion)
}

func includes(p rules.Project, file, header string) bool {
	in := included(p, file)
	return slices.Contains(in.files, header) || in.umbrella != "" && slices.Contains(p.ImportedAs(in.umbrella, path.Base(header)), header)
}

func isHeader(file string) bool { return !rules.Listed(".c .cc .cpp .cxx .c++ .C .cu", path.Ext(file)) }

func prefer(p rules.Project, from rules.Source, candidate string) int {
	rank := 2 * nearness(from.Path, candidate)
	switch {
	case !isHeader(candidate):
		return rank + 3
	case includes(p, from.Path, candidate):
		return 1 << 16
	}
	return rank
}

// excludes reports whether a file is another platform's, and is not included all the same.
func excludes(p rules.Project, from rules.Source, file string) bool {
	return isForeign(from.Path, file) && (!isHeader(file) || !includes(p, from.Path, file))
}

func isForeign(from, file string) bool {
	return platform(file, rules.Shared(from, file)) < 0 && platform(from, 0) >= 0
}

// reaches reports whether a definition is part of the same build as a file. The
// includes are not followed to their end, so that is assumed, except for another
// platform's code and for a namesake of something in the C library.
func reaches(p rules.Project, from, to rules.Source, def *facts.Def) bool {
	if isForeign(from.Path, to.Path) {
		return !excludes(p, from, to.Path)
	}
	if !libraryNames()[def.Name] || def.Kind == facts.Method || def.Kind == facts.Field || def.Scope != 0 {
		return true
	}
	if def.Is(facts.Conditional) || platform(to.Path, rules.Shared(from.Path, to.Path)) < 0 {
		return false
	}
	return !isHeader(to.Path) && (!isTest(to) || isTest(from)) || rules.InFolder(to.Path, "include") || includes(p, from.Path, to.Path)
}
