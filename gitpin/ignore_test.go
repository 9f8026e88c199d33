package gitpin

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var ignoreCases = []string{
	"[!a]", "[^a]", "[[:digit:]]", "\ufeffa", "ex/\n!ex/keep", "ex/*\n!ex/keep", "**/a/b", "n/**/x/q", "*\n!*/", "*\n!d", "x/**", "x/**/",
	"*.log\r\n!keep.log\r\n", "/a", "a/", "d/a", "\\#h\n\\!b", "#h", "sp\\ ", "a  ", "[a-c]", "[]]", "[a-]", "[c-a]", "[a", "a\\", "[[:nope:]]", "[[:a]",
	"?", "??", "**", "***/b", "m/**b", "m/*/a", "m[/]a", "m\\/a", "/", "!", "//a", "/*\n!/m\n/m/*\n!/m/a", "**/**/q", "A",
}

func ignoredByGit(f fixture, paths []string) map[string]string {
	out, _ := f.try(strings.Join(paths, "\x00"), "check-ignore", "-vnz", "--stdin") // fails if none is ignored
	rules := map[string]string{}
	for fields := range slices.Chunk(strings.Split(strings.TrimSuffix(out, "\x00"), "\x00"), 4) {
		if rules[fields[3]] = ""; fields[0] != "" && fields[2][0] != '!' {
			rules[fields[3]] = strings.Join(fields[:3], ":")
		}
	}
	return rules
}

func TestIgnoreAgreesWithCheckIgnore(t *testing.T) {
	f := newRepo(t)
	paths := []string{"a", "b", "1", "]", "-", "[a", "#h", "!b", "sp ", "é", "x/f", "x/y/f", "d/x", "d/a", "ex/keep", "ex/drop",
		"m/a/a/b", "m/a/b", "m/b", "n/x/p/x/q", "n/x/q", "a.log", "d/keep.log"}
	for _, path := range paths {
		f.write(path, "")
	}
	cases := slices.Clone(ignoreCases)
	rng := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		var b strings.Builder
		for range 3 {
			b.WriteString([]string{"", "", "!", "/"}[rng.IntN(4)])
			for n := rng.IntN(3); n >= 0; n-- {
				b.WriteString([]string{"a", "b", "m", "x", "*", "**", "?", "[a-m]", "*.log", "e*"}[rng.IntN(10)])
				if n > 0 || rng.IntN(4) == 0 {
					b.WriteString("/")
				}
			}
			b.WriteString("\n")
		}
		cases = append(cases, b.String())
	}
	folder := f.folder()
	for i, rules := range cases {
		nested, exclude := "", ""
		if i >= len(ignoreCases) {
			nested, exclude = cases[i-1], cases[i-2]
		}
		f.write(".gitignore", rules, "m/.gitignore", nested, ".git/info/exclude", exclude)
		want, kept := ignoredByGit(f, paths), scannedPaths(t, folder)
		equal(t, "answers from git", len(want), len(paths))
		for _, path := range paths {
			what := rules + " on " + path
			equal(t, what, must(folder.Ignored(path)), want[path])
			equal(t, "scan with "+what, slices.Contains(kept, path), want[path] == "")
			if nested == "" {
				equal(t, "matcher with "+what, ParseIgnore(".gitignore", []byte(rules)).Match(path, false), want[path])
			}
		}
	}
}

func TestIgnoreAndTrackedFiles(t *testing.T) {
	f := newRepo(t)
	f.commit("root", "gen/deep/tracked", "", "kept.log", "")
	f.write(".gitignore", "gen/\n*.log\n", "gen/deep/new", "", "gen/.gitignore", "!*", "new.log", "", "own.tmp", "", ".git/mine", "*.tmp")
	f.git("config", "core.excludesFile", f.path(".git/mine"))
	folder := f.folder()
	equal(t, "git's rules", scannedPaths(t, folder), []string{".gitignore", "gen/deep/tracked", "kept.log"})
	equal(t, "tracked", must(folder.Ignored("kept.log")), "")
	equal(t, "untracked", must(folder.Ignored("gen/deep/new")), ".gitignore:1:gen/")

	f.write(".aiignore", ".*\ngen\n")
	equal(t, ".aiignore", scannedPaths(t, folder), []string{"kept.log", "new.log", "own.tmp"})
	equal(t, "tracked", must(folder.Ignored("gen/deep/tracked")), ".aiignore:2:gen")
	f.write(".aiignore", "")
	equal(t, "files with an empty .aiignore", len(scannedPaths(t, folder)), 8)
}

func FuzzIgnore(f *testing.F) {
	for _, rules := range ignoreCases {
		f.Add(rules, "m/a/b")
	}
	f.Add(strings.Repeat("*a", 99)+"[b]\n"+strings.Repeat("**/a/", 99)+"[b]", strings.Repeat("a/", 200)+strings.Repeat("a", 200))
	f.Fuzz(func(t *testing.T, rules, path string) {
		ig := ParseIgnore("rules", []byte(rules))
		if ig.Match(path, true) != "" && ig.Match(path+"/below", false) == "" {
			t.Error("a file in an ignored folder is kept")
		}
		parseAttributes([]byte(rules))
	})
}
