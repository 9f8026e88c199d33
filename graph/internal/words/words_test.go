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

func TestTerms(t *testing.T) {
	if got, want := strings.Join(Stemmer{}.AppendTerms(nil, "the retryUploads, parsing a ϒϒx"), " "), "retri upload retryupload pars ϒ ϒx ϒϒx"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDistance(t *testing.T) {
	for other, want := range map[string]int{"größe": 0, "grße": 1, "grööße": 1, "große": 1, "gröeß": 1, "rgöeß": 2, "": 5} {
		if got := Distance("größe", other); got != want {
			t.Errorf("to %q: got %d, want %d", other, got, want)
		}
	}
}
