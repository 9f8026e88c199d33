package words

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPHeader2": "parse http header2", "__snake_case__": "snake case", "MAX_SIZE": "max size",
		"a.b::c<D>": "a b c d", "ÜberGröße": "über größe", "+=": "",
	} {
		if got := strings.Join(Split(text), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
