package textual

import (
	"strings"
	"testing"
)

// BenchmarkExtract includes text that would make a careless scanner quadratic.
func BenchmarkExtract(b *testing.B) {
	for name, c := range map[string][2]string{
		"scala":    {"scala", samples["scala"][0]},
		"java":     {"java", samples["java"][0]},
		"one line": {"javascript", "function f(){g('a')};"},
		"unclosed": {"cpp", "class A {\nint f(\n"},
		"comments": {"shell", "# a\n"},
		"nested":   {"scss", ".a{&-b{"},
	} {
		text := []byte(strings.Repeat(c[1], 1<<20/len(c[1])))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Extract(c[0], text)
			}
		})
	}
}
