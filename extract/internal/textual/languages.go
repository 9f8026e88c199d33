package textual

import "example.com/graph/extract/facts"

var (
	likeC     = lexis{comments: "//", blocks: "/* */", quotes: `"`, long: `""" """`, chars: true}
	likeJS    = lexis{comments: "//", blocks: "/* */", quotes: `"'`, long: "` `"}
	likeShell = lexis{comments: "#", quotes: `"'`, heredocs: true, uncounted: "()[]"}
	likeHash  = lexis{comments: "#", quotes: `"'`, long: `""" """ ''' '''`}
	likeML    = lexis{comments: "//", blocks: "(* *)", quotes: `"`, long: `""" """`, chars: true}
	likeLisp  = lexis{comments: ";", quotes: `"`}
)

const (
	dotted  = `(?P<name>[\pL_][\pL\pN_.]*[\pL\pN_]|\pL)`
	dashed  = `(?P<name>[\pL_][\w.:-]*)`
	primed  = `(?P<name>[a-z_][\w']*)`
	lispy   = `(?:\^\S+ )*(?P<name>[^\s()\[\]]+)`
	sqlName = `(?:if not exists )?(?:[\w"\x60\[\]]+\.)?["\x60\[]?(?P<name>[\w$]+)`
	// typed is a function that starts with its result's type.
	typed = `[\w.:$]+(?:<.*>)?[\w\s\[\]?*&]*[\s*&](?:(?P<owner>\w+)::)?NAME~(?:<[\w\s,]*>)?\(`
)

func of(kind facts.Kind, pattern string) def { return def{kind: kind, pattern: pattern} }

func byPath(pattern string) dependency { return dependency{pattern: pattern, flags: facts.ByPath} }

func byModule(pattern string) dependency { return dependency{pattern: pattern} }

// Languages are those that have only patterns.
var Languages = []Language{
	{
		Name: "scala", Files: ".scala .sc .sbt", Interpreters: "scala", lexis: likeC, joins: "end", module: `package ` + dotted + `;?$`,
		modifiers: `private(?:\[\w+\])? protected(?:\[\w+\])? final sealed abstract implicit lazy override case inline opaque open @\w+`,
		defs: []def{
			of(facts.Class, `(?:class|object) NAME`), of(facts.Trait, `trait NAME`), of(facts.Enum, `enum NAME`), of(facts.TypeAlias, `type NAME`),
			of(facts.Function, `def NAME`), of(facts.Variable, `(?:val|var|given) NAME`),
		},
		imports: []dependency{byModule(`^import ` + dotted)},
	},
	{
		Name: "groovy", Files: ".groovy .gradle .gvy Jenkinsfile", Interpreters: "groovy", module: `package ` + dotted,
		lexis:     lexis{comments: "//", blocks: "/* */", quotes: `"'`, long: `""" """ ''' '''`},
		modifiers: `public private protected static final abstract @\w+`,
		defs: []def{
			of(facts.Class, `class NAME`), of(facts.Interface, `interface NAME`), of(facts.Trait, `trait NAME`), of(facts.Enum, `enum NAME`),
			of(facts.Function, `task NAME|tasks\.register\(PATH|def NAME~\(|`+typed+`[^"']*\{$`), of(facts.Variable, `def NAME`),
		},
		imports: []dependency{byModule(`^import (?:static )?` + dotted), byPath(`apply~\(?from~:~PATH`)},
	},
	{
		Name: "lua", Files: ".lua", Interpreters: "lua luajit", joins: "end", modifiers: "local",
		lexis: lexis{comments: "--", blocks: "--[[ ]] --[=[ ]=]", quotes: `"'`, long: "[[ ]] [=[ ]=]"},
		defs: []def{
			of(facts.Function, `function (?:(?P<owner>[\w.]+)[.:])?NAME|(?:(?P<owner>[\w.]+)\.)?NAME~=~function\b`),
			of(facts.Variable, `local NAME~=`),
		},
		imports: []dependency{byModule(`require~\(?~PATH`), byPath(`dofile~\(?~PATH`)},
	},
	{
		Name: "shell", Files: ".sh .bash .zsh .ksh .bats", Interpreters: "sh bash zsh ksh dash ash bats", lexis: likeShell,
		defs: []def{
			of(facts.Function, `function `+dashed+`|`+dashed+`~\(~\)|@test "(?P<name>[^"]+)"`),
			of(facts.Variable, `(?:export |readonly |declare -\w+ )?(?P<name>[A-Z][A-Z0-9_]*)=`),
		},
		imports: []dependency{byPath(`(?:^|&& |; )(?:source|\.) "?(?P<name>(?:\$\(.*\)"?)?[^\s;"']*(?:"/[^\s;"']+)?)`)},
	},
	{
		Name: "fish", Files: ".fish", Interpreters: "fish", lexis: likeShell, joins: "end",
		defs: []def{of(facts.Function, `function `+dashed)}, imports: []dependency{byPath(`^source (?P<name>\S+)`)},
	},
	{
		Name: "powershell", Files: ".ps1 .psm1", Interpreters: "pwsh", lexis: lexis{comments: "#", blocks: "<# #>", quotes: `"'`, long: `@" "@ @' '@`},
		defs: []def{of(facts.Function, `(?i:function|filter) `+dashed), of(facts.Class, `(?i:class) NAME`), of(facts.Enum, `(?i:enum) NAME`)},
		imports: []dependency{
			byPath(`^(?:\.|(?i:Import-Module)) ["']?(?P<name>[^\s"']+\.ps[md]?1)`), byModule(`^(?i:Import-Module|using module) ` + dashed),
		},
	},
	{
		Name: "sql", Files: ".sql .ddl .psql", lexis: lexis{comments: "--", blocks: "/* */", quotes: "'"},
		terminator: ";", joins: "begin end declare exception return $$ $body$ language",
		defs: []def{
			of(facts.Struct, `(?i:create (?:\w+ ){0,3}?(?:table|view) `+sqlName+`)`), of(facts.TypeAlias, `(?i:create (?:type|domain) `+sqlName+`)`),
			of(facts.Function, `(?i:create (?:\w+ ){0,3}?(?:function|procedure|trigger) `+sqlName+`)`),
			of(facts.Variable, `(?i:create (?:unique )?(?:index|sequence) (?:concurrently )?`+sqlName+`)`),
		},
		imports: []dependency{byPath(`^(?:\\ir?|\.read|(?i:source)) (?P<name>[^\s;]+\.sql)`)},
	},
	{
		Name: "protobuf", Files: ".proto", lexis: likeJS, module: `package ` + dotted, modifiers: "optional required repeated",
		defs: []def{
			of(facts.Struct, `message NAME`), of(facts.Enum, `enum NAME`), of(facts.Interface, `service NAME`), of(facts.Function, `rpc NAME`),
			of(facts.Field, `(?:map<.*>~|[\w.]+ )?NAME~=~\d`),
		},
		imports: []dependency{byPath(`^import (?:public |weak )?PATH`)},
	},
	{
		Name: "thrift", Files: ".thrift", lexis: likeJS,
		defs: []def{
			of(facts.Struct, `(?:struct|union|exception) NAME`), of(facts.Enum, `enum NAME`), of(facts.Interface, `service NAME`), of(facts.Method, typed),
		},
		imports: []dependency{byPath(`^include PATH`)},
	},
	{
		Name: "graphql", Files: ".graphql .graphqls .gql", lexis: lexis{comments: "#", quotes: `"`, long: `""" """`}, modifiers: "extend",
		defs: []def{
			of(facts.Field, `NAME~[:(]`), of(facts.Struct, `(?:type|input) NAME`), of(facts.Interface, `interface NAME`), of(facts.Enum, `enum NAME`),
			of(facts.TypeAlias, `(?:union|scalar) NAME`), of(facts.Function, `(?:query|mutation|subscription|fragment) NAME`),
		},
	},
	{
		Name: "haskell", Files: ".hs", Interpreters: "runghc runhaskell", clauses: true, module: `module ` + dotted,
		lexis: lexis{comments: "--", blocks: "{- -}", quotes: `"`, chars: true},
		defs: []def{
			of(facts.Struct, `(?:data|newtype) (?:family )?NAME`), of(facts.TypeAlias, `type (?:family )?NAME`), of(facts.Trait, `class (?:.*=>~)?NAME`),
			of(facts.Extension, `instance (?:.*=>~)?[\w.]+ \(?NAME`), of(facts.Function, primed+`(?:~::|[^=]*\s=(?:\s|$))`),
		},
		imports: []dependency{byModule(`^import (?:qualified )?` + dotted)},
	},
	{
		Name: "elm", Files: ".elm", clauses: true, module: `(?:port )?module ` + dotted, lexis: lexis{comments: "--", blocks: "{- -}", quotes: `"`, long: `""" """`, chars: true},
		defs:    []def{of(facts.TypeAlias, `type (?:alias )?NAME`), of(facts.Function, primed+`(?:~:|[^=]*=)`)},
		imports: []dependency{byModule(`^import ` + dotted)},
	},
	{
		Name: "ocaml", Files: ".ml .mli", Interpreters: "ocaml", lexis: lexis{blocks: "(* *)", quotes: `"`, chars: true}, joins: "end",
		defs: []def{
			of(facts.Module, `module (?:type |rec )?NAME`), of(facts.TypeAlias, `type (?:'\w+ |\(.*?\) )?`+primed), of(facts.Class, `(?:class|exception) NAME`),
			of(facts.Function, `(?:let|and|val|external) (?:rec )?`+primed),
		},
		imports: []dependency{byModule(`^(?:open!?|include) ` + dotted)},
	},
	{
		Name: "fsharp", Files: ".fs .fsi .fsx", lexis: likeML, module: `(?:namespace|module) ` + dotted + `$`, modifiers: "static",
		defs: []def{
			of(facts.Module, `module NAME~=`), of(facts.Class, `(?:type|exception) (?:private |internal )?NAME`),
			of(facts.Function, `(?:let|member|override|abstract) (?:(?:rec|inline|private|internal|mutable|member) )*(?:\w+\.)?NAME`),
		},
		imports: []dependency{byModule(`^open ` + dotted), byPath(`^#load PATH`)},
	},
	{
		Name: "perl", Files: ".pl .pm .t", Interpreters: "perl", lexis: lexis{comments: "#", blocks: "=pod =cut =head1 =cut =head2 =cut", quotes: `"'`, heredocs: true, uncounted: "()[]"},
		module: `package (?P<name>[\w:]+)`, defs: []def{of(facts.Function, `sub NAME`), of(facts.Constant, `use constant NAME`)},
		imports: []dependency{byModule(`^(?:use|require) (?P<name>[A-Z][\w:]*)`), byPath(`^(?:require|do) PATH`)},
	},
	{
		Name: "r", Files: ".r", Interpreters: "Rscript", lexis: likeHash,
		defs: []def{
			of(facts.Function, `(?P<name>[\w.]+)~(?:<-|=)~(?:function\b|\\\()`), of(facts.Class, `(?:[\w.]+~<-~)?(?:setClass|setRefClass|R6Class)\(PATH`),
			of(facts.Variable, `(?P<name>[\w.]+)~<-`),
		},
		imports: []dependency{byPath(`source\(PATH`), byModule(`^(?:library|require)\(["']?` + dotted)},
	},
	{
		Name: "julia", Files: ".jl", Interpreters: "julia", lexis: lexis{comments: "#", blocks: "#= =#", quotes: `"`, long: `""" """`, chars: true},
		joins: "end", modifiers: `mutable @[\w.]+`,
		defs: []def{
			of(facts.Module, `module NAME`), of(facts.Struct, `struct NAME`), of(facts.Interface, `abstract type NAME`), of(facts.Macro, `macro NAME`),
			of(facts.Function, `function (?:\w+\.)*(?P<name>[\pL_][\pL\pN_!]*)|(?P<name>[\pL_][\pL\pN_!]*)\([^=]*\)~=[^=]`), of(facts.Constant, `const NAME`),
		},
		imports: []dependency{byPath(`include\(PATH`), byModule(`^(?:using|import) ` + dotted)},
	},
	{
		Name: "objc", Files: ".m .mm", lexis: likeC, typeEnd: "@end", modifiers: "static inline extern",
		defs: []def{
			of(facts.Class, `@(?:interface|implementation) NAME`), of(facts.Interface, `@protocol NAME[^;]*$`), of(facts.Macro, `#~define NAME`),
			of(facts.Function, `[-+]~\(.*?\)~NAME|`+typed),
		},
		imports: []dependency{byPath(`^#~(?:import|include)~PATH`), byModule(`^#~(?:import|include)~<(?P<name>[^>]+)>`)},
	},
	{
		Name: "erlang", Files: ".erl .hrl .escript", Interpreters: "escript", lexis: lexis{comments: "%", quotes: `"'`}, clauses: true, module: `-module\(NAME`,
		defs: []def{
			of(facts.Constant, `-record\(~NAME`), of(facts.Macro, `-define\(~NAME`), of(facts.TypeAlias, `-(?:type|opaque) NAME`), of(facts.Function, `(?P<name>[a-z]\w*)\(`),
		},
		imports: []dependency{byPath(`^-include(?:_lib)?\(PATH`), byModule(`^-(?:import|behaviou?r)\(NAME`)},
	},
	{
		Name: "clojure", Files: ".clj .cljs .cljc", Interpreters: "bb clojure", lexis: likeLisp, module: `\(ns ` + lispy,
		defs: []def{
			of(facts.Function, `\((?:defn-?|defmulti|deftest) `+lispy), of(facts.Macro, `\(defmacro `+lispy), of(facts.Struct, `\((?:defrecord|deftype) `+lispy),
			of(facts.Interface, `\(defprotocol `+lispy), of(facts.Variable, `\((?:def|defonce) `+lispy),
		},
		imports: []dependency{{pattern: `\[(?P<name>[a-z][\w-]*(?:\.[\w-]+)+)[\s\]]`}},
	},
	{
		Name: "lisp", Files: ".lisp .el .scm .rkt", Interpreters: "sbcl guile racket", lexis: likeLisp,
		defs: []def{
			of(facts.Function, `\((?:(?:cl-)?defun |defmethod |defgeneric |define \()`+lispy), of(facts.Macro, `\((?:defmacro |define-syntax )`+lispy),
			of(facts.Variable, `\((?:defvar|defparameter|defconst|defcustom|define) `+lispy), of(facts.Struct, `\((?:defclass|defstruct|struct) `+lispy),
		},
		imports: []dependency{byPath(`\((?:load|require) "(?P<name>[^"]+)"`), byModule(`\(require '(?P<name>[\w-]+)`)},
	},
	{
		Name: "terraform", Files: ".tf .hcl", lexis: lexis{comments: "# //", blocks: "/* */", quotes: `"`, heredocs: true},
		defs: []def{
			of(facts.Constant, `(?:resource|data) "(?P<owner>[^"]+)" PATH|(?:module|output|provider) PATH`), of(facts.Variable, `variable PATH`),
			{kind: facts.Variable, pattern: `NAME~=`, within: "locals"},
		},
		imports: []dependency{{pattern: `^source~=~PATH`, within: "module"}},
	},
	{
		Name: "solidity", Files: ".sol", lexis: likeJS, modifiers: "abstract",
		defs: []def{
			of(facts.Class, `(?:contract|library) NAME`), of(facts.Interface, `interface NAME`), of(facts.Struct, `struct NAME`), of(facts.Enum, `enum NAME`),
			of(facts.Function, `(?:function|modifier|event|error) NAME|(?P<name>constructor)~\(`),
		},
		imports: []dependency{byPath(`^(?:import|\})(?:[^"']*from)?~PATH`)},
	},
	{
		Name: "nim", Files: ".nim .nims", lexis: lexis{comments: "#", blocks: "#[ ]#", quotes: `"`, long: `""" """`, chars: true},
		defs: []def{
			of(facts.Function, `(?:proc|func|method|iterator|converter) NAME`), of(facts.Macro, `(?:macro|template) NAME`),
			of(facts.Struct, `(?:type )?NAME\*?(?:\[.*\])?~=~(?:ref )?(?:object|enum|tuple)\b`), of(facts.Constant, `(?:const|let|var) NAME`),
		},
		imports: []dependency{byModule(`^(?:import|include|from) (?P<name>[\w./]*\w)`)},
	},
	{
		Name: "scss", Files: ".scss", lexis: sheetLexis, sheet: true,
		defs:    []def{of(facts.Macro, `@mixin (?P<name>[\w-]+)`), of(facts.Function, `@function (?P<name>[\w-]+)`), of(facts.Variable, `(?P<name>\$[\w-]+)~:`)},
		imports: []dependency{byPath(`@(?:use|forward|import) (?:url\()?PATH`)},
	},
	{
		Name: "less", Files: ".less", lexis: sheetLexis, sheet: true,
		defs:    []def{of(facts.Macro, `(?P<name>\.[\w-]+)~\(.*\{`), of(facts.Variable, `(?P<name>@[\w-]+)~:`)},
		imports: []dependency{byPath(`@import (?:\(.*?\)~)?(?:url\()?PATH`)},
	},
	{
		Name: "make", Files: ".mk Makefile makefile GNUmakefile", Interpreters: "make", lexis: lexis{comments: "#", uncounted: "()[]{}"}, modifiers: "export override",
		defs:    []def{of(facts.Variable, `NAME~[:?]*=`), of(facts.Function, `(?P<name>[\w%][\w%./-]*)[\w\s%./-]*:(?:[^=]|$)`), of(facts.Macro, `define NAME`)},
		imports: []dependency{byPath(`^include (?P<name>\S+)`), {pattern: `^[-s]include (?P<name>\S+)`, flags: facts.ByPath | facts.Optional}},
	},
	{
		Name: "cmake", Files: ".cmake CMakeLists.txt", lexis: lexis{comments: "#", blocks: "#[[ ]]", quotes: `"`}, joins: "endfunction endmacro",
		defs: []def{
			of(facts.Function, `(?i:function)~\(~NAME`), of(facts.Macro, `(?i:macro)~\(~NAME`), of(facts.Variable, `(?i:option)~\(~NAME`),
			of(facts.Constant, `(?i:add_(?:library|executable|custom_target))~\(~`+dashed),
		},
		imports: []dependency{byModule(`^(?i:include|add_subdirectory)~\(~"?(?P<name>[^\s")]+)`)},
	},
	{
		Name: "starlark", Files: ".bzl .bazel .star", lexis: likeHash,
		defs: []def{of(facts.Function, `def NAME`), of(facts.Variable, `NAME~=[^=]`)}, imports: []dependency{byModule(`^load\(PATH`)},
	},
}
