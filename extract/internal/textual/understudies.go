package textual

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/graph/extract/facts"
)

var (
	scriptDefs = []def{
		of(facts.Function, `function\b~\*?~NAME|(?:(?:const|let|var) |(?:module\.)?exports\.)NAME~(?::[^=]+)?=~(?:async~)?(?:function\b|(?:\([^()]*\)[^=]*|\w+~)=>)`),
		of(facts.Class, `class NAME`), of(facts.Interface, `interface NAME`), of(facts.Enum, `(?:const )?enum NAME`), of(facts.TypeAlias, `type NAME~[=<]`),
		of(facts.Module, `namespace NAME`), of(facts.Constant, `const NAME`), of(facts.Variable, `(?:let|var) NAME`), of(facts.Method, `\*?#?NAME\??~(?:<.*>)?\(`),
	}
	scriptImports = []dependency{byModule(`from~PATH`), byModule(`import~\(?~PATH`), byModule(`require\(~PATH`)}
	sheetImports  = []dependency{byPath(`@import (?:url\()?PATH`)}
	pageImports   = []dependency{byPath(`<script [^>]*\bsrc=PATH`), byPath(`<link [^>]*\bhref=["'](?P<name>[^"']+\.css)["']`)}

	cDefs = []def{
		of(facts.Macro, `#~define NAME`), {kind: facts.Module, pattern: `namespace NAME[^=;]*$`, flags: facts.Namespace},
		of(facts.Struct, `(?:typedef )?(?:struct|union) NAME~(?:[{:]|$)`), of(facts.Class, `class (?:[A-Z_]+ )?NAME~(?:[{:]|final|$)`),
		of(facts.Enum, `(?:typedef )?enum (?:class )?NAME~(?:[{:]|$)`), of(facts.TypeAlias, `typedef [^(]*[\s*]NAME~;|typedef [^(]*\(~\*~NAME|using NAME~=`),
		of(facts.Function, typed+`|(?:(?P<owner>\w+)::)?(?P<name>\w*[a-z]\w*)\([^;]*$`),
	}
	cImports = []dependency{byPath(`^#~include~PATH`), {pattern: `^#~include~<(?P<name>[^>]+)>`, flags: facts.ByPath | facts.System}}

	jvmImports = []dependency{
		{pattern: `^import (?:static )?(?P<name>[\w.]+\.\*)`, flags: facts.Wildcard},
		{pattern: `^import (?:static )?` + dotted + `(?: as (?P<alias>\w+))?`, shape: takeLast},
	}
)

func script(name string) Language {
	return Language{
		Name: name, lexis: likeJS, defs: scriptDefs, imports: scriptImports,
		modifiers: "export default declare async abstract public private protected static readonly override get set",
	}
}

func markup(name string) Language {
	l := script(name)
	l.lexis = lexis{comments: "//", blocks: "<!-- --> /* */", quotes: `"'`}
	l.imports = slices.Concat(pageImports, sheetImports, scriptImports)
	return l
}

func cFamily(name string) Language {
	return Language{
		Name: name, lexis: likeC, defs: cDefs, imports: cImports, modifiers: "static inline extern virtual explicit constexpr template<.*>",
		visibility: func(before, _ string) facts.Visibility {
			if strings.HasPrefix(before, "static ") && name == "c" && !strings.Contains(before, "inline") {
				return facts.FileOnly
			}
			return facts.Public
		},
	}
}

// takeLast makes an import take, and bind, the last name of its specifier.
func takeLast(imp *facts.Import) {
	if imp.Name = imp.Specifier[strings.LastIndexAny(imp.Specifier, `.\`)+1:]; imp.Alias == "" {
		imp.Alias = imp.Name
	}
}

func goImport(imp *facts.Import) {
	switch imp.Alias {
	case "":
		imp.Alias, imp.Flags = path.Base(imp.Specifier), facts.GuessedAlias
	case ".":
		imp.Alias, imp.Flags = "", facts.Wildcard
	case "_":
		imp.Alias = ""
	}
}

func pythonImport(imp *facts.Import) {
	if root, _, dotted := strings.Cut(imp.Specifier, "."); imp.Alias == "" {
		if imp.Alias = root; dotted {
			imp.Flags |= facts.BindsRoot
		}
	}
}

// understudies stand in for the grammars.
var understudies = []Language{
	script("javascript"), script("typescript"), script("tsx"), markup("html"), markup("vue"), markup("svelte"), cFamily("c"), cFamily("cpp"),
	{Name: "css", lexis: lexis{blocks: "/* */", quotes: `"'`}, sheet: true, imports: sheetImports},
	{
		Name: "go", lexis: likeJS, module: `package NAME`,
		defs: []def{
			of(facts.Function, `func~(?:\((?:\w+ )?\*?(?P<owner>\w+)[^)]*\)~)?NAME~[(\[]`), of(facts.Struct, `type NAME(?:\[.*\])? struct\b`),
			of(facts.Interface, `type NAME(?:\[.*\])? interface\b`), of(facts.TypeAlias, `type NAME`), of(facts.Constant, `const NAME`), of(facts.Variable, `var NAME`),
			{kind: facts.Constant, pattern: `NAME`, within: "const ("}, {kind: facts.Variable, pattern: `NAME`, within: "var ("},
			{kind: facts.TypeAlias, pattern: `NAME`, within: "type ("}, of(facts.Method, `NAME\(`), of(facts.Field, `NAME[\s,]`),
		},
		imports: []dependency{
			{pattern: `^import (?:(?P<alias>[\w.]+) )?PATH`, shape: goImport}, {pattern: `^(?:(?P<alias>[\w.]+) )?PATH`, within: "import", shape: goImport},
		},
		visibility: func(_, name string) facts.Visibility {
			if first, _ := utf8.DecodeRuneInString(name); unicode.IsUpper(first) {
				return facts.Public
			}
			return facts.Package
		},
	},
	{
		Name: "python", lexis: likeHash, modifiers: "async",
		defs: []def{of(facts.Function, `def NAME`), of(facts.Class, `class NAME`), of(facts.Variable, `NAME~(?::[^=]+)?=[^=]`)},
		imports: []dependency{
			{pattern: `^from (?P<name>[\w.]+) import\b[\s(]*(?P<members>[\w\s,*]*)`, flags: facts.Reexport},
			{pattern: `^import ` + dotted + `(?: as (?P<alias>\w+))?`, flags: facts.Reexport, shape: pythonImport},
		},
	},
	{
		Name: "java", lexis: likeC, module: `package ` + dotted, imports: jvmImports,
		modifiers: `public private protected static final abstract sealed non-sealed synchronized native default volatile transient @\w+ <.*?>`,
		defs: []def{
			of(facts.Class, `(?:class|record) NAME`), of(facts.Interface, `@?interface NAME`), of(facts.Enum, `enum NAME`),
			of(facts.Method, typed), of(facts.Field, `[\w.]+(?:<.*>)?[\[\]]* NAME~[=;]`),
		},
	},
	{
		Name: "kotlin", lexis: likeC, module: `package ` + dotted, imports: jvmImports,
		modifiers: `public private protected internal open final abstract sealed data inner value annotation override suspend inline operator infix const lateinit companion expect actual @\w+`,
		defs: []def{
			of(facts.Enum, `enum class NAME`), of(facts.Class, `(?:class|object) NAME`), of(facts.Interface, `(?:fun )?interface NAME`), of(facts.TypeAlias, `typealias NAME`),
			of(facts.Function, `fun (?:<.*?>~)?(?:[\w.<>?]+\.)?NAME~\(`), of(facts.Variable, `va[lr] NAME`),
		},
	},
	{
		Name: "rust", lexis: likeC, joins: "where", modifiers: `pub(?:\([^)]*\))? async unsafe default extern(?:\s"\w+")?`,
		defs: []def{
			of(facts.Function, `(?:const )?(?:unsafe )?fn NAME`), of(facts.Struct, `(?:struct|union) NAME`), of(facts.Enum, `enum NAME`), of(facts.Trait, `trait NAME`),
			of(facts.TypeAlias, `type NAME`), of(facts.Constant, `(?:const|static) (?:mut )?NAME`), of(facts.Module, `mod NAME~\{`), of(facts.Macro, `macro_rules!~NAME`),
			of(facts.Extension, `impl\b.* for &?(?:\w+::)*NAME|impl(?:<.*?>)? (?:\w+::)*NAME`),
		},
		imports: []dependency{{
			pattern: `^(?:pub(?:\([^)]*\))? )?mod NAME~;`, flags: facts.Part | facts.Reexport, shape: func(imp *facts.Import) { imp.Alias = imp.Specifier },
		}},
	},
	{
		Name: "csharp", lexis: likeC, joins: "where",
		imports:   []dependency{{pattern: `^(?:global )?using ` + dotted + `~;`, flags: facts.Wildcard}},
		modifiers: "public private protected internal static sealed abstract partial virtual override async readonly const unsafe extern required",
		defs: []def{
			{kind: facts.Module, pattern: `namespace ` + dotted, flags: facts.Namespace},
			of(facts.Struct, `(?:record )?struct NAME`), {kind: facts.Class, pattern: `(?:record class|class|record) NAME`, flags: facts.Open},
			of(facts.Interface, `interface NAME`), of(facts.Enum, `enum NAME`), of(facts.Method, typed), of(facts.Field, `[\w.]+(?:<.*>)?[\[\]?]* NAME~(?:[={;]|$)`),
		},
	},
	{
		Name: "swift", lexis: likeC, modifiers: `public private fileprivate internal open final static override mutating indirect convenience required lazy weak @\w+`,
		defs: []def{
			of(facts.Function, `(?:class )?func NAME|(?P<name>init)\b`), of(facts.Variable, `(?:class )?(?:let|var) NAME`), of(facts.Class, `(?:class|actor) NAME`),
			of(facts.Struct, `struct NAME`), of(facts.Enum, `enum NAME`), of(facts.Interface, `protocol NAME`), of(facts.Extension, `extension NAME`), of(facts.TypeAlias, `typealias NAME`),
		},
		imports: []dependency{{pattern: `^(?:@\w+ )?import NAME`, flags: facts.Wildcard}},
	},
	{
		Name: "ruby", lexis: lexis{comments: "#", blocks: "=begin =end", quotes: `"'`, heredocs: true}, joins: "end rescue ensure else", modifiers: "private protected",
		defs: []def{
			of(facts.Module, `module (?:\w+::)*NAME`), of(facts.Class, `class (?:\w+::)*NAME`), of(facts.Function, `def (?:self\.)?(?P<name>\w+[?!=]?)`),
			of(facts.Constant, `(?P<name>[A-Z]\w*)~=[^=]`),
		},
		imports: []dependency{byPath(`^require_relative~\(?PATH`), byModule(`^require~\(?PATH`)},
	},
	{
		Name: "php", lexis: lexis{comments: "// #", blocks: "/* */", quotes: `"'`, heredocs: true}, module: `(?:<\?php )?namespace (?P<name>[\w\\]+)`,
		modifiers: `<\?php public private protected static final abstract readonly`,
		defs: []def{
			of(facts.Class, `class NAME`), of(facts.Interface, `interface NAME`), of(facts.Trait, `trait NAME`), of(facts.Enum, `enum NAME`),
			of(facts.Function, `function &?NAME`), of(facts.Constant, `const NAME`),
		},
		imports: []dependency{
			{pattern: `^use (?:function |const )?\\?(?P<name>\w+(?:\\\w+)+)(?: as (?P<alias>\w+))?~;`, shape: takeLast},
			byPath(`^(?:require|include)(?:_once)?[\s(]*PATH`),
			{pattern: `^(?:require|include)(?:_once)?[\s(]*__DIR__~\.~PATH`, flags: facts.ByPath, shape: func(imp *facts.Import) { imp.Specifier = "." + imp.Specifier }},
		},
	},
	{
		Name: "dart", lexis: lexis{comments: "//", blocks: "/* */", quotes: `"'`, long: `""" """ ''' '''`}, modifiers: "abstract sealed base interface final static external factory",
		defs: []def{
			of(facts.Class, `(?:mixin )?class NAME`), of(facts.Trait, `mixin NAME`), of(facts.Enum, `enum NAME`), of(facts.Extension, `extension .*\bon NAME`),
			of(facts.TypeAlias, `typedef NAME`), of(facts.Function, typed+`|\S+ get NAME`), of(facts.Variable, `\S+ NAME~[=;]`),
		},
		imports: []dependency{
			{pattern: `^import PATH as (?P<alias>\w+)`}, {pattern: `^import PATH`, flags: facts.Wildcard},
			{pattern: `^export PATH`, flags: facts.Wildcard | facts.Reexport | facts.Unbound}, {pattern: `^part PATH`, flags: facts.Wildcard | facts.Reexport | facts.Part},
		},
	},
	{
		Name: "elixir", lexis: likeHash, joins: "end rescue catch after else", clauses: true,
		defs: []def{
			of(facts.Module, `(?:defmodule|defprotocol) `+dotted), of(facts.Function, `(?:defp?|defdelegate) (?P<name>\w+[?!]?)`), of(facts.Macro, `(?:defmacrop?|defguardp?) (?P<name>\w+[?!]?)`),
		},
		imports: []dependency{{pattern: `^(?:alias|import|use|require) ` + dotted, byName: true}},
	},
	{
		Name: "zig", lexis: lexis{comments: `// \\`, quotes: `"`, chars: true}, modifiers: "pub export extern inline",
		defs: []def{
			of(facts.Function, `fn NAME`), of(facts.Struct, `const NAME~=~(?:packed |extern )?(?:struct|union|opaque)\b`), of(facts.Enum, `const NAME~=~enum\b`),
			of(facts.Constant, `const NAME`), of(facts.Variable, `var NAME`),
		},
		imports: []dependency{byPath(`@import\(PATH`)},
	},
}
