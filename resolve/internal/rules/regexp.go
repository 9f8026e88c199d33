package rules

import (
	"regexp"
	"sync"
)

// A Regexp is compiled when it is first used, so that no command pays for every framework's.
type Regexp func() *regexp.Regexp

// Lazy returns a pattern as a Regexp.
func Lazy(pattern string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
