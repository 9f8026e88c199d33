// Package relevance finds the files, and the symbols in them, that a task in plain
// words is likely to need, and gives its reasons. It knows nothing of SQL or of output formats.
package relevance

import (
	"slices"
	"strings"

	"example.com/graph/graph/internal/words"
)

// A term is a stem to look for.
type term struct {
	stem string
	// word is what the task, or the list of synonyms, has for it.
	word   string
	weight float64
	// rarity is its inverse document frequency, once the files have been asked.
	rarity float64
}

const (
	maxTerms      = 48 // a set of them is a uint64
	synonymWeight = 0.4
	partWeight    = 0.6 // of one word of an identifier
	// A word that says what to do tells little of where.
	actionWeight = 0.2
)

const actions = `add allow avoid better bug change chore clean cleanup correct ensure feat feature fix handle implement improve
	instead issue make minor missing need new perf please prevent properly refactor remove rename support update use using work wrong`

// synonyms holds words that code uses for one another, a group to a line.
const synonyms = `argument arg parameter param
	authentication auth login credential
	authorization auth permission
	certificate cert
	command cmd cli
	configuration config setting option
	connection conn
	context ctx
	create new make
	database db
	delete remove
	directory dir folder
	document doc
	environment env
	error err exception
	function func
	identifier id
	initialize init setup
	length len size
	log logger
	maximum max
	message msg
	minimum min
	request req
	response resp res
	string str
	temporary temp tmp
	timeout deadline
	utility util helper
	validate verify check`

func parseTask(task string, stems words.Stemmer) (terms []*term) {
	add := func(word, stem string, weight float64) {
		if i := slices.IndexFunc(terms, func(t *term) bool { return t.stem == stem }); i < 0 && len(terms) < maxTerms {
			terms = append(terms, &term{stem: stem, word: word, weight: weight})
		}
	}
	weak := stems.AppendTerms(nil, actions)
	for identifier := range words.Identifiers(task) {
		if strings.Trim(identifier, "0123456789") == "" && len(identifier) != 3 { // three digits may be a status code
			continue
		}
		parts := words.Split(identifier)
		if len(parts) > 1 {
			parts = append([]string{strings.Join(parts, "")}, parts...)
		}
		for i, part := range parts {
			word := part
			if i == 0 && len(parts) > 1 {
				word = identifier
			}
			for _, stem := range stems.Terms(part) {
				weight := 1.0
				if slices.Contains(weak, stem) {
					weight = actionWeight
				} else if i > 0 {
					weight = partWeight
				}
				add(word, stem, weight)
			}
		}
	}
	for _, t := range slices.Clone(terms) {
		for group := range strings.Lines(synonyms) {
			if t.weight > actionWeight && slices.Contains(stems.AppendTerms(nil, group), t.stem) {
				for _, word := range strings.Fields(group) {
					for _, stem := range stems.Terms(word) {
						add(word, stem, synonymWeight*t.weight)
					}
				}
			}
		}
	}
	return terms
}

func (r *Ranking) aboutTests() bool {
	return slices.ContainsFunc(r.terms, func(t *term) bool { return t.stem == "test" })
}

// overlap weighs the task's terms that a text has.
func (r *Ranking) overlap(text string) float64 {
	if !r.mayHaveTerm(text) {
		return 0
	}
	var set uint64
	for identifier := range words.Identifiers(text) {
		mask, known := r.masks[identifier]
		if !known {
			mask = r.termsOf(identifier)
			r.masks[identifier] = mask
		}
		set |= mask
	}
	return r.weigh(set)
}

// mayHaveTerm rules most texts out by how the terms start, as stemming is slow and changes only a word's end.
func (r *Ranking) mayHaveTerm(text string) bool {
	plain := strings.ReplaceAll(strings.ToLower(text), "_", "")
	return slices.ContainsFunc(r.terms, func(t *term) bool {
		return strings.Contains(plain, t.stem[:min(len(t.stem), max(2, len(t.stem)-2))])
	})
}

// termsOf returns the set of the task's terms that an identifier has.
func (r *Ranking) termsOf(identifier string) (set uint64) {
	if !r.mayHaveTerm(identifier) {
		return 0
	}
	for i, t := range r.terms {
		if slices.Contains(r.stems.Terms(identifier), t.stem) {
			set |= 1 << i
		}
	}
	return set
}

func (r *Ranking) weigh(set uint64) (sum float64) {
	for i := 0; set != 0 && i < len(r.terms); i, set = i+1, set>>1 {
		if set&1 != 0 {
			sum += float64(r.terms[i].weight * r.terms[i].rarity)
		}
	}
	return sum
}
