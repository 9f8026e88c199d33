// Package lazy puts off work that most runs never need.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a pattern that is compiled on first use. Compiling them all would slow every command's start by a millisecond.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
