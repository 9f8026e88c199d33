package manifest

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/extract/internal/lazy"
)

// scripts are the manifests that are programs, and so source files too. None is ever run:
// patterns take what is written plainly, and note where more may be computed.
var scripts = []Format{
	{"gradle", "build.gradle build.gradle.kts", gradleBuild},
	{"gradle settings", "settings.gradle settings.gradle.kts", gradleSettings},
	{"bundler", "Gemfile .gemspec", bundler},
	{"swiftpm", "Package.swift", swiftPackage},
	{"mix", "mix.exs", mix},
	{"setuptools", "setup.py", setup},
	{"make", "Makefile makefile GNUmakefile CMakeLists.txt", makefile},
	{"sveltekit", "svelte.config.js svelte.config.mjs svelte.config.ts", svelteKit},
}

var scriptsByFile = func() map[string]string {
	byFile := map[string]string{}
	for _, format := range scripts {
		for file := range strings.FieldsSeq(format.Files) {
			byFile[file] = format.Name
		}
	}
	return byFile
}()

// Script returns the kind of manifest that a source file also is, by its base name, or "".
func Script(base string) string {
	if kind, ok := scriptsByFile[base]; ok {
		return kind
	}
	return scriptsByFile[path.Ext(base)]
}

// ReadScript returns the settings of a source file of a kind that Script gave.
func ReadScript(kind string, text []byte) []facts.Setting {
	var s settings
	if i := slices.IndexFunc(scripts, func(f Format) bool { return f.Name == kind }); i >= 0 {
		_ = scripts[i].read(commentLine().ReplaceAll(text, nil), &s) // patterns do not fail
	}
	return s
}

var commentLine = lazy.Regexp(`(?m)^[ \t]*(#|//).*`)

// matches returns what the groups of a pattern take, in all of a text.
func matches(pattern *regexp.Regexp, text []byte) (found []string) {
	for _, match := range pattern.FindAllSubmatch(text, -1) {
		for _, group := range match[1:] {
			if len(group) > 0 {
				found = append(found, string(group))
			}
		}
	}
	return found
}

// computedIf notes a reason if a text has a pattern.
func (s *settings) computedIf(pattern *regexp.Regexp, text []byte, reason string) {
	if pattern.Match(text) {
		s.add("computed", reason)
	}
}

var (
	gradleProject     = lazy.Regexp(`\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"'$]+)["']`)
	gradleAccessor    = lazy.Regexp(`\bprojects\.([\w.]+)`)
	gradleCoordinates = lazy.Regexp(`["']([\w.-]+:[\w.-]+)(?::[^"'\n]*)?["']`)
	gradleNamed       = lazy.Regexp(`\bgroup\s*[:=][^\n]*\bname\s*[:=]\s*["']([\w.-]+)["']`)
	gradleComputed    = lazy.Regexp(`\bproject\s*\(\s*(?:path\s*[:=]\s*)?(?:["'][^"'\n]*(?:\$|["']\s*\+)|[\w.]+\s*[()+.,\[])|\bproject\s+["']|` +
		`\bapply\s*\(?\s*from\b|\bsrcDirs?\b.*(?:\.\.|root|project\()|\b(?:sub|all)projects\s*[.)]|\b(?:findProject|childProjects|rootProject\s*(?:\)|\n))`)
	gradleShared   = lazy.Regexp(`\b(?:subprojects|allprojects|configure)\b|(?m)^\s*project\s*\(.*\)\s*\{`)
	gradleCatalog  = lazy.Regexp(`(?m)^\s*\w*(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?)[ (]+(?:[a-oq-zA-Z]|group\b)`)
	gradleName     = lazy.Regexp(`\brootProject\.name\s*=\s*["']([^"'$]+)["']`)
	gradleIncluded = lazy.Regexp(`\bincludeBuild\s*\(?\s*["']([^"'$]+)["']`)
	gradleMoved    = lazy.Regexp(`\bprojectDir\b|\.name\s*=[^=]|\bincludeFlat\b`)
	gradleOutside  = lazy.Regexp(`\.\./|["']\.\.["']|\bincludeFlat\b|\bparentFile\b|\bincludeBuild\s*\(\s*\w`)
)

func gradleBuild(text []byte, s *settings) error {
	s.publishedIf(bytes.Contains(text, []byte("maven-publish")) || bytes.Contains(text, []byte("maven.publish")))
	s.add("projects", matches(gradleProject(), text)...)
	s.add("accessors", matches(gradleAccessor(), text)...)
	for _, coordinates := range matches(gradleCoordinates(), text) {
		_, artifact, _ := strings.Cut(coordinates, ":")
		s.add("requires", artifact)
		s.add("coordinates", coordinates)
	}
	s.add("requires", matches(gradleNamed(), text)...)
	if gradleComputed().Match(text) {
		s.add("computes projects", "true")
	}
	if gradleCatalog().Match(text) {
		s.add("lists more", "true")
	}
	if gradleShared().Match(text) {
		s.add("configures others", "true")
	}
	return nil
}

func gradleSettings(text []byte, s *settings) error {
	s.add("name", matches(gradleName(), text)...)
	s.add("included builds", matches(gradleIncluded(), text)...)
	if gradleMoved().Match(gradleName().ReplaceAll(text, nil)) {
		s.add("moves projects", "true")
	}
	s.computedIf(gradleOutside(), text, "it includes projects from outside its folder")
	return nil
}

var (
	gemName     = lazy.Regexp(`\.name\s*=\s*(?:["']|%q[{<(])([\w.-]+)["'}>)]|Specification\.new[ (]+["']([\w.-]+)["']`)
	gemRequired = lazy.Regexp(`\b(?:gem|add_(?:runtime_|development_)?dependency)[ (]+(?:["']|%q[{<(])([\w.-]+)["'}>)]`)
	gemPath     = lazy.Regexp(`(?:\bpath:|:path\s*=>|(?m:^\s*path\b))[ (]*["']([^"'#]+)["']`)
	gemComputed = lazy.Regexp(`\b(?:eval_gemfile|eval|instance_eval)\b|(?:(?m:^\s*gem)|add_(?:runtime_|development_)?dependency)[ (]+(?:[\w@*]|"[^"\n]*#\{)`)
)

func bundler(text []byte, s *settings) error {
	s.add("name", matches(gemName(), text)...)
	s.publishedIf(gemName().Match(text))
	s.add("requires", matches(gemRequired(), text)...)
	s.add("needs", matches(gemPath(), text)...)
	s.computedIf(gemComputed(), text, "code names its gems")
	return nil
}

var (
	swiftName     = lazy.Regexp(`\bPackage\s*\(\s*name:\s*"([^"]+)"`)
	swiftPath     = lazy.Regexp(`\.package\s*\((?:\s*name:\s*"[^"]*",)?\s*path:\s*"([^"\\]+)"`)
	swiftURL      = lazy.Regexp(`\burl:\s*"[^"]*/([^"/]+?)(?:\.git)?/?"`)
	swiftComputed = lazy.Regexp(`\.package\s*\([^)]*\b(?:path|url):\s*(?:[^"\s]|"[^"]*(?:\\\(|"\s*\+))`)
)

func swiftPackage(text []byte, s *settings) error {
	s.add("name", matches(swiftName(), text)...)
	s.publishedIf(bytes.Contains(text, []byte(".library(")))
	s.add("needs", matches(swiftPath(), text)...)
	s.add("requires", matches(swiftURL(), text)...)
	s.computedIf(swiftComputed(), text, "code names its packages")
	return nil
}

var (
	mixName     = lazy.Regexp(`\bapp:\s*:(\w+)|@app\s+:(\w+)`)
	mixRequired = lazy.Regexp(`\{\s*:(\w+)\s*,`)
	mixPath     = lazy.Regexp(`\bpath:\s*"([^"#]+)"|"(\.\./[^"#]+)"`)
	mixUmbrella = lazy.Regexp(`\bapps_path:\s*"([^"#]+)"`)
	mixComputed = lazy.Regexp(`\bCode\.(?:eval|require)_\w+|\bpath:\s*(?:[^"\s]|"[^"]*#\{)|\{\s*[a-z]\w*\s*,\s*(?:"|in_umbrella|path)`)
)

func mix(text []byte, s *settings) error {
	s.add("name", matches(mixName(), text)...)
	s.publishedIf(bytes.Contains(text, []byte("package:")))
	s.add("requires", matches(mixRequired(), text)...)
	s.add("needs", matches(mixPath(), text)...)
	s.add("apps", matches(mixUmbrella(), text)...)
	s.computedIf(mixComputed(), text, "code names its dependencies")
	return nil
}

var (
	makeOutside  = lazy.Regexp(`(?:^|[^.])(\.\.(?:/[\w.+-]+)*)`)
	makeLibrary  = lazy.Regexp(`\s-l([\w+-]+)|(?i:find_package)\s*\(\s*([\w+-]+)`)
	makeName     = lazy.Regexp(`(?im)^\s*project\s*\(\s*"?([\w.+-]+)`)
	makeEllipsis = lazy.Regexp(`\.{3,}`)
)

// makefile reads what a Makefile or CMakeLists.txt says of other folders and libraries.
func makefile(text []byte, s *settings) error {
	s.add("name", matches(makeName(), text)...)
	s.add("requires", slices.Compact(slices.Sorted(slices.Values(matches(makeLibrary(), text))))...)
	s.add("mentions", slices.Compact(slices.Sorted(slices.Values(matches(makeOutside(), makeEllipsis().ReplaceAll(text, nil)))))...)
	return nil
}

var (
	kitAliases = lazy.Regexp(`\balias\s*:\s*\{([^}]*)\}`)
	kitAlias   = lazy.Regexp(`["']?([\w$@~#/*.-]+)["']?\s*:\s*(?:[\w.]+\(\s*)?["']([^"']+)["']`)
	kitLib     = lazy.Regexp(`\bfiles\s*:\s*\{[^}]*\blib\s*:\s*["']([^"']+)["']`)
)

// svelteKit writes kit.alias as the paths of the tsconfig that SvelteKit generates from it.
func svelteKit(text []byte, s *settings) error {
	aliases := append([]string{"$lib"}, append(matches(kitLib(), text), "src/lib")[0])
	aliases = append(aliases, matches(kitAlias(), []byte(strings.Join(matches(kitAliases(), text), ",")))...)
	for pair := range slices.Chunk(aliases, 2) {
		s.add("paths "+pair[0], pair[1])
		if !strings.HasSuffix(pair[0], "*") {
			s.add("paths "+pair[0]+"/*", pair[1]+"/*")
		}
	}
	return nil
}
