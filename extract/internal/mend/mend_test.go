package mend

import "testing"

func TestUsing(t *testing.T) {
	respell := Using(
		Fix{At: "in|is", After: `\d`, With: "X"},
		Fix{At: "lazy", Before: `= `, After: `(\([^)]*\))`},
	)
	for source, want := range map[string]string{
		"":                 "",
		"in1 is2 in bin3":  "Xn1 Xs2 in bin3",
		"a = lazy(b\nc) d": "a =       \n   d",
		"lazy(b) = lazy":   "lazy(b) = lazy",
	} {
		src := []byte(source)
		if got := string(respell(src)); got != want || string(src) != source {
			t.Errorf("%q became %q and left %q, want %q", source, got, src, want)
		}
	}
}
