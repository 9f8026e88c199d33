// Package words splits identifiers and prose into the terms that searches match.
// It knows nothing of symbols, snapshots or SQL. Changing what Split or a Stemmer
// gives needs a new store.Format.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// Split splits camelCase, snake_case and any punctuation into lower-case words:
// parseHTTPHeader2 gives parse, http and header2.
func Split(text string) (words []string) {
	for word := range Parts(text) {
		words = append(words, strings.ToLower(word))
	}
	return words
}

// Parts yields the words of Split as they are written.
func Parts(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range Runs(text) {
			start, afterUpper := 0, false
			for i, r := range field {
				isUpper := unicode.IsUpper(r)
				if isUpper && i > 0 && (!afterUpper || startsLower(field[i+utf8.RuneLen(r):])) {
					if !yield(field[start:i]) {
						return
					}
					start = i
				}
				afterUpper = isUpper
			}
			if !yield(field[start:]) {
				return
			}
		}
	}
}

func startsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

// Runs yields each run of letters and numbers.
func Runs(text string) iter.Seq[string] { return inWord.fields(text) }

// Identifiers yields each run of letters, numbers and underscores.
func Identifiers(text string) iter.Seq[string] { return inIdentifier.fields(text) }

// An alphabet says which ASCII characters belong to a word. Nearly all source is ASCII, and a table is several times quicker to ask.
type alphabet [utf8.RuneSelf]bool

var inWord, inIdentifier = alphabetWith(""), alphabetWith("_")

func alphabetWith(others string) *alphabet {
	var a alphabet
	for c := range rune(len(a)) {
		a[c] = isWord(c) || strings.ContainsRune(others, c)
	}
	return &a
}

// skip returns the first offset from at whose character is not in the alphabet or, if inside is false, is.
func (a *alphabet) skip(text string, at int, inside bool) int {
	for at < len(text) {
		if c := text[at]; c < utf8.RuneSelf {
			if a[c] != inside {
				break
			}
			at++
		} else if r, size := utf8.DecodeRuneInString(text[at:]); isWord(r) == inside {
			at += size
		} else {
			break
		}
	}
	return at
}

// fields yields each run of the alphabet's characters.
func (a *alphabet) fields(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := a.skip(text, 0, false); start < len(text); {
			end := a.skip(text, start, true)
			if !yield(text[start:end]) {
				return
			}
			start = a.skip(text, end, false)
		}
	}
}

// AppendFolded appends a word in lower case, and without the accents of its Latin letters.
func AppendFolded(folded []byte, word string) []byte {
	for _, r := range word {
		if r >= utf8.RuneSelf {
			if plain := norm.NFD.String(string(r)); plain[0] < utf8.RuneSelf {
				r = rune(plain[0])
			}
		}
		folded = utf8.AppendRune(folded, unicode.ToLower(r))
	}
	return folded
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// InName reports whether a character can be part of a name in source code.
func InName(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Whole yields each offset at which a name stands in a text, and not as a part of a longer one.
func Whole(text, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; name != ""; at += len(name) {
			i := strings.Index(text[at:], name)
			if i < 0 {
				return
			}
			at += i
			before, _ := utf8.DecodeLastRuneInString(text[:at])
			after, _ := utf8.DecodeRuneInString(text[at+len(name):])
			if (before == '$' || !InName(before)) && !InName(after) && !yield(at) {
				return
			}
		}
	}
}

// Stemmer remembers the terms of each identifier. It is not safe for concurrent use.
type Stemmer map[string][]string

// maxWord bounds a term. Anything longer is data, not a word.
const maxWord = 64

// Terms returns the Stem of each of an identifier's Keywords that has one. The slice is shared.
func (s Stemmer) Terms(identifier string) []string {
	terms, ok := s[identifier]
	if !ok {
		for word := range Keywords(identifier) {
			if stem := Stem(string(word)); stem != "" {
				terms = append(terms, stem)
			}
		}
		s[identifier] = terms
	}
	return terms
}

// Keywords yields each word of an identifier in lower case and then, if it has several, all run together. Each is valid until the next.
func Keywords(identifier string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		whole, start := make([]byte, 0, maxWord), 0
		for part := range Parts(identifier) {
			start = len(whole)
			for _, r := range part {
				whole = utf8.AppendRune(whole, unicode.ToLower(r))
			}
			if !yield(whole[start:]) {
				return
			}
		}
		if start > 0 {
			yield(whole)
		}
	}
}

// Stem returns the term for a lower-case word, or "" if it is too common, too short or too long to have one.
func Stem(word string) string {
	switch {
	case len(word) <= 1 || len(word) > maxWord || english.IsStopWord(word):
		return ""
	case word[len(word)-1] <= '9': // stemming is slow, and only changes endings of letters
		return word
	}
	return english.Stem(word, true)
}

// AppendTerms appends the terms of every identifier and word in a text.
func (s Stemmer) AppendTerms(terms []string, text string) []string {
	for identifier := range Identifiers(text) {
		terms = append(terms, s.Terms(identifier)...)
	}
	return terms
}

// Distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func Distance(a, b string) int {
	x, y := []rune(a), []rune(b)
	cells := make([]int, 3*(len(y)+1))
	older, above, row := cells[:len(y)+1], cells[len(y)+1:2*len(y)+2], cells[2*len(y)+2:]
	for j := range row {
		row[j] = j
	}
	for i := range x {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range y {
			cost := above[j]
			if x[i] != y[j] {
				cost = 1 + min(above[j], above[j+1], row[j])
			}
			if i > 0 && j > 0 && x[i] == y[j-1] && x[i-1] == y[j] {
				cost = min(cost, older[j-1]+1)
			}
			row[j+1] = cost
		}
	}
	return row[len(y)]
}
