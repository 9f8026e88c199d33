package resolve

import (
	"path"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// EntryPoint is code that a manifest names, such as a command's function or a script's file.
type EntryPoint struct {
	Text string // as written
	// Target is zero if it is not found. Missing then means that it cannot be anywhere else.
	Target  Target
	Missing bool
}

// EntryPoints returns what a manifest names. A manifest has no links, so this is computed when asked.
func (r *Resolver) EntryPoints(manifest string) (all []EntryPoint) {
	u := r.start(manifest)
	if u == nil {
		return nil
	}
	for _, setting := range u.Settings {
		language, isDefinition := strings.CutPrefix(setting.Key, "entry ")
		if !isDefinition && setting.Key != "entry" && setting.Key != "script file" {
			continue
		}
		for _, text := range setting.Values {
			e := EntryPoint{Text: text}
			if file := rules.Join(path.Dir(manifest), text); isDefinition {
				e.Target, e.Missing = r.entryDefinition(u, languageNamed(language), text)
			} else if r.view.Exists(file) {
				e.Target.Path = file // one that is not there may be built
			}
			all = append(all, e)
		}
	}
	return all
}

// entryDefinition finds module:name.member.
func (r *Resolver) entryDefinition(u *unit, lang *language, text string) (target Target, missing bool) {
	specifier, names, _ := strings.Cut(text, ":")
	m := r.modules.open(u, lang.Import(r.project(), u.Source, &facts.Import{Specifier: specifier}), "")
	for name := range strings.SplitSeq(names, ".") {
		if v := r.exprs.valueOf(m); r.homeOf(v) != nil {
			m = r.members.find(r.homeOf(v), v, name, wantValue)
		} else {
			return Target{}, m.reason.Certain()
		}
	}
	if targets := r.bindings.meant(m).(handle).targets(); len(targets) > 0 {
		return targets[0], false
	}
	return Target{}, m.reason.Certain()
}
