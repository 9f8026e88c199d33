package manifest

import (
	"errors"
	"strings"
)

// goModule reads go.mod and go.work. It passes over what it does not know, so
// that a newer Go's directives do no harm.
func goModule(text []byte, s *settings) error {
	lists := map[string][]string{}
	block := ""
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "//")
		words := strings.Fields(strings.NewReplacer(`"`, "", "`", "", "(", " ( ").Replace(line))
		if len(words) == 0 {
			continue
		}
		verb := block
		if block == "" {
			verb, words = words[0], words[1:]
		}
		switch last := len(words) - 1; {
		case last < 0:
		case words[last] == "(":
			block = verb
		case words[0] == ")":
			block = ""
		case verb == "replace" && last >= 2 && words[last-1] == "=>" && strings.HasPrefix(words[last], "."):
			s.add("replace "+words[0], words[last])
		default:
			lists[verb] = append(lists[verb], words[0])
		}
	}
	for _, verb := range []string{"module", "require", "use"} {
		s.add(verb, lists[verb]...)
	}
	if len(lists["module"])+len(lists["use"])+len(lists["go"]) == 0 && strings.TrimSpace(string(text)) != "" {
		return errors.New("it has no module or use directive")
	}
	return nil
}
