// Package ruby holds Ruby's rules for require and for open classes. It knows nothing of syntax trees.
package ruby

import (
	"path"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Language is Ruby.
var Language = rules.Language{
	Names: "ruby", Family: "ruby", Prelude: prelude, IsTest: isTest,
	Projects: projects,
	API: rules.API{Internal: func(d *rules.Description, file rules.Source) bool {
		return !rules.Inside(path.Join(d.Folder, "lib"), file.Path)
	}},
	Modules: rules.Modules{
		Space: rules.OneSpace, Import: require,
		Publish: func(file rules.Source) []rules.Name { return []rules.Name{rules.BaseName(file.Path)} },
	},
	Lookup: rules.Lookup{
		Sees:   func(rules.Project, rules.Source, rules.Source, *facts.Def) bool { return true },
		Prefer: prefer, Ambient: true, LastWins: true,
	},
	Members: rules.Members{
		Root: "Object", Linearize: rules.SharedLast, Protocols: map[string]string{"$index": "[]", "$call": "call"},
		Attaches: true, Reopens: true, MixesIn: true, StaticApart: true, StrictStatics: true, OpenTypes: true,
	},
	Calls:  rules.Calls{Constructors: []string{"initialize"}, TypesNotCalled: true, KeywordsMakeHash: true},
	Checks: checks,
	Traits: rules.Traits{
		Testing: testRules, Reflection: "send public_send __send__ define_method instance_methods", CyclesHurt: true, ExtendsOutside: true, ProjectWide: true,
		Dispatch:      `\b((public_send|send|__send__|try|method|respond_to\?)\(\s*([^:'"\s]|:?"[^"]*#\{)|(public_send|send) +(:?"[^"]*#\{|[@\w.]+ *[,\n])|(instance|public|private)_methods)|\.methods\b`,
		Introspection: `\b(const_get|constants|(safe_)?constantize)\b`,
		Enumerators:   "subclasses descendants inherited constantize safe_constantize", Inert: "Object Comparable Singleton Exception *Error",
	},
}

func isTest(file rules.Source) bool {
	stem := rules.Stem(file.Path)
	return rules.InFolder(file.Path, "test", "tests", "spec", "features") || strings.HasSuffix(stem, "_test") || strings.HasSuffix(stem, "_spec")
}

// prefer ranks a method's definitions: what a test or another project patches in does not count.
func prefer(_ rules.Project, from rules.Source, candidate string) int {
	if isTest(rules.Source{Path: candidate}) {
		return rules.Shared(from.Path, candidate)
	}
	return 1000 + rules.Shared(from.Path, candidate)
}

func require(p rules.Project, from rules.Source, imp *facts.Import) rules.Module {
	file, dir := strings.TrimSuffix(imp.Specifier, ".rb")+".rb", path.Dir(from.Path)
	if imp.Flags&facts.ByPath != 0 || strings.HasPrefix(file, ".") {
		return rules.First(p, rules.Join(dir, file), rules.Join(file))
	}
	for above := range rules.Ancestors(dir) {
		if m := rules.First(p, rules.Join(above, "lib", file), rules.Join(above, "spec", file), rules.Join(above, "test", file)); m.Kind == rules.File && m.Path != from.Path {
			return m
		}
	}
	// A bare name deep in a library, such as json, is some other gem's.
	for _, suffix := range []string{"lib/" + file, file} {
		if m := rules.BySuffix(p, from.Path, suffix); m.Kind != rules.Missing && m.Path != from.Path && strings.Contains(suffix, "/") &&
			(m.Kind != rules.File || p.Visible(from, m.Path)) {
			return m
		}
	}
	return rules.Module{Kind: rules.External}
}

const prelude = `
type Object { dup, clone, freeze, itself, presence(_?) Self; tap(fn(Self)) Self; then<R>(fn(Self) R) R
	to_s, inspect(_?) String; puts, print, p, warn, raise, fail, loop, lambda, proc, format, sprintf, sleep, rand, catch, throw, block_given?, binding<T>(_...) T
	nil?, respond_to?, frozen?, hash, eql?, equal?, object_id, send, public_send, method, instance_variable_get, instance_variable_set<T>(_...) T }
final String, Hash, $atom { }
type Array<T> { $elem, $index: T; first, last, pop, shift, sample, fetch(_...) T; find, detect, min_by, max_by(fn(T)) T
	each, reverse_each, select, filter, reject, sort_by, each_with_index(fn(T)) Self; compact, uniq, reverse, sort, flatten, to_a(_...) Self
	any?, all?, none?, count, sum, group_by, flat_map(_?, fn(T)?); map, collect, filter_map<R>(fn(T) R) Array<R> }
`
