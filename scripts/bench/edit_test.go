//go:build linux || darwin

package main

import "testing"

func TestWithCall(t *testing.T) {
	for text, want := range map[string]string{
		"func f() int {\n\treturn 1\n}\n":             "func f() int {\n\tedited();\n\treturn 1\n}\n",
		"class A:\n  def f(self):\n    pass\n":        "class A:\n  def f(self):\n    edited();\n    pass\n",
		"static int f(void)\n{\n\treturn 1;\n}\n":     "static int f(void)\n{\n\tedited();\n\treturn 1;\n}\n",
		"struct s {\n\tint n;\n};\nint f(void);\n// ": "",
	} {
		if got, ok := withCall(text); ok != (want != "") || ok && got != want {
			t.Errorf("withCall(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func TestPercentile(t *testing.T) {
	var runs []cost
	for i := range 100 {
		runs = append(runs, cost{wall: float64(100 - i)})
	}
	if got := [...]float64{percentile(runs, 95).wall, percentile(runs[:3], 50).wall, percentile(runs[:1], 50).wall}; got != [...]float64{95, 99, 100} {
		t.Errorf("got %v", got)
	}
}
