package relevance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/graph/gitpin"
	"example.com/graph/graph/internal/fulltext"
	"example.com/graph/graph/internal/snapshot"
	"example.com/graph/graph/internal/store"
	"example.com/graph/graph/internal/words"
)

// Activity is what git knows of the work on a tree. The zero value is nothing.
type Activity struct {
	// History is the latest commits, the newest first.
	History []gitpin.Touch
	// Edited holds the paths that have uncommitted changes.
	Edited []string
}

// File is a file that a task may need.
type File struct {
	Path    string
	Score   float64
	Reasons []string

	found [fieldCount][]*term
	// keywords is its score by the task's words alone, from 0 to 1.
	keywords float64
	// lines are those that the task points to, by a quotation or a URL.
	lines []int
	// lent is the most that one neighbour has given it, and lender says which.
	lent   float64
	lender string
}

// Ranking is the files for one task, the best first.
type Ranking struct {
	Files []*File

	s      *snapshot.Snapshot
	index  *fulltext.Index
	stems  words.Stemmer
	terms  []*term
	masks  map[string]uint64 // the terms that each identifier has
	named  []string          // the task's identifiers, as written
	byPath map[string]*File
}

// These bound the work, whatever the size of the repository.
const (
	maxMatches    = 2500 // of one term in one field; a commoner one tells nothing
	maxCandidates = 150  // by keywords
	maxOpened     = 30   // whose symbols are read
	maxSeeds      = 8    // from which the graph is followed
	maxDependents = 12   // of one seed; a hub's many users are not all wanted
)

var fieldWeights = [fieldCount]float64{
	fieldFile: 1.35, fieldFolders: 1.7, fieldNames: 0.15, fieldBody: 0.37, fieldText: 0.68,
}

// The weights of the other signals, beside a best score of 1. scripts/contextbench measures a change to them.
const (
	coverBonus   = 0.19
	symbolBonus  = 0.2
	definerBonus = 0.4
	depthPenalty = 0.01
	testFactor   = 0.97
	testBonus    = 0.2
	hubBonus     = 0.02
	likeBonus    = 0.72
	heatBonus    = 0.6
	latestBonus  = 0.47

	// These are shares of a seed's pull.
	testShare      = 0.18
	userShare      = 0.08
	usedShare      = 0.1
	companionShare = 0.21
)

// Rank scores the files of a snapshot for a task: each by itself, and then by its ties to the best. Products
// are rounded with float64 before they are added, as some processors would otherwise fuse the two and get other bits.
func Rank(ctx context.Context, s *snapshot.Snapshot, index *fulltext.Index, task string, activity Activity) (*Ranking, error) {
	r := &Ranking{s: s, index: index, stems: words.Stemmer{}, masks: map[string]uint64{}, named: slices.Collect(words.Identifiers(task)), byPath: map[string]*File{}}
	r.terms = parseTask(task, r.stems)
	if err := r.matchKeywords(); err != nil {
		return nil, err
	}
	r.normalise()
	for _, f := range r.Files {
		f.keywords = f.Score
	}
	r.matchSymbols()
	r.weighPlaces()
	r.matchPaths(task)
	r.matchURLs(task)
	if err := r.matchQuotes(ctx, task); err != nil {
		return nil, err
	}
	commits := r.telling(activity.History)
	r.recall(commits)
	r.weighActivity(commits, activity.Edited)
	r.normalise()
	seeds := r.seeds()
	r.accompany(seeds, commits)
	r.spread(seeds)
	r.normalise()
	return r, nil
}

// A seed is one of the best files. Its pull on its neighbours falls steeply with its score.
type seed struct {
	*File
	pull float64
}

func (r *Ranking) seeds() (seeds []seed) {
	for _, f := range r.best(maxSeeds) {
		square := float64(f.Score * f.Score)
		seeds = append(seeds, seed{f, square * square})
	}
	return seeds
}

func (r *Ranking) file(name string) *File {
	f := r.byPath[name]
	if f == nil {
		f = &File{Path: name}
		r.byPath[name], r.Files = f, append(r.Files, f)
	}
	return f
}

// normalise drops the generated files, sorts the rest, and scales the best score to 1.
func (r *Ranking) normalise() {
	r.Files = slices.DeleteFunc(r.Files, func(f *File) bool { return r.isIndexed(f.Path) && r.s.Entry(f.Path).Is(store.Generated) })
	slices.SortFunc(r.Files, func(a, b *File) int { return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Path, b.Path)) })
	for _, f := range slices.Backward(r.Files) {
		f.Score /= r.Files[0].Score
	}
}

func (r *Ranking) best(n int) []*File { return slices.Clone(r.Files[:min(len(r.Files), n)]) }

func (r *Ranking) isTest(name string) bool { return r.s.Entry(name).Is(store.Test) }

func (r *Ranking) isIndexed(name string) bool {
	e := r.s.Entry(name)
	return e != nil && e.State == store.Indexed
}

func (r *Ranking) matchKeywords() error {
	total, found := float64(r.s.Counts()[snapshot.CountFiles]), map[*fulltext.File]*File{}
	for _, t := range r.terms {
		holders, err := r.holders(t.stem)
		if err != nil {
			return err
		}
		for field := range fieldCount {
			scores := holders[field]
			if len(scores) == 0 {
				continue
			}
			rarity := math.Log(1 + (total-float64(len(scores))+0.5)/(float64(len(scores))+0.5))
			if t.rarity == 0 || rarity < t.rarity {
				t.rarity = rarity
			}
			// BM25's own rarity is nil for a term in half the files, as any may be in a small project.
			own := max(1e-6, math.Log((total-float64(len(scores))+0.5)/(float64(len(scores))+0.5)))
			for file, score := range scores {
				frequency := 1.0 // a path is not the less telling for the length of its file
				if field >= fieldNames {
					frequency = score / own
				}
				f := cmp.Or(found[file], &File{})
				f.Score += float64(t.weight * fieldWeights[field] * rarity * frequency)
				found[file], f.found[field] = f, append(f.found[field], t)
			}
		}
	}
	files := slices.SortedFunc(maps.Keys(found), func(a, b *fulltext.File) int {
		return cmp.Or(cmp.Compare(found[b].Score, found[a].Score), fulltext.Compare(a, b))
	})
	for _, file := range files[:min(len(files), maxCandidates)] {
		f := found[file]
		f.Path, f.Reasons = file.Path, keywordReasons(f)
		r.byPath[f.Path], r.Files = f, append(r.Files, f)
	}
	return nil
}

func keywordReasons(f *File) (reasons []string) {
	const shown = 4
	said := map[*term]bool{}
	for i, terms := range [][]*term{slices.Concat(f.found[fieldFile], f.found[fieldFolders]), f.found[fieldNames], slices.Concat(f.found[fieldBody], f.found[fieldText])} {
		slices.SortStableFunc(terms, func(a, b *term) int { return cmp.Compare(b.weight*b.rarity, a.weight*a.rarity) })
		var list []string
		for _, t := range terms {
			if !said[t] && len(list) < shown && (t.weight > actionWeight || len(said) == 0) {
				said[t], list = true, append(list, t.word)
			}
		}
		if list != nil {
			reasons = append(reasons, [...]string{"path has ", "names have ", "mentions "}[i]+strings.Join(list, ", "))
		}
	}
	return reasons
}

// matchSymbols favours a file that has many of the words, one in which one name has several of them, and one that defines a name as it is written.
func (r *Ranking) matchSymbols() {
	whole := r.weigh(math.MaxUint64)
	for _, f := range r.Files {
		var has uint64
		for _, t := range slices.Concat(f.found[:]...) {
			has |= 1 << slices.Index(r.terms, t)
		}
		f.Score += float64(coverBonus * r.weigh(has) / whole)
	}
	for _, f := range r.best(maxOpened) {
		best := 0.0
		for n := range r.s.Open(f.Path).Symbols() {
			best = max(best, r.overlap(n.QualifiedName()))
		}
		f.Score += float64(symbolBonus * best / whole)
	}
	const maxDefiners = 5
	for _, name := range slices.Compact(slices.Sorted(slices.Values(r.named[:min(len(r.named), maxTerms)]))) {
		if len(words.Split(name)) < 2 {
			continue
		}
		definers := r.s.Definers(name)
		for i := 0; i < len(definers) && len(definers) <= maxDefiners; i++ {
			f := r.file(definers[i])
			f.Score += definerBonus / float64(len(definers))
			f.Reasons = append([]string{"defines " + name}, f.Reasons...)
		}
	}
}

// matchPaths favours the files that the task names outright.
func (r *Ranking) matchPaths(task string) {
	const maxNamesakes = 3
	for _, word := range strings.FieldsFunc(task, func(c rune) bool { return strings.ContainsRune(" \t\n\r`'\",;:()[]<>#", c) }) {
		if word = strings.TrimPrefix(strings.TrimRight(word, ".!?"), "./"); path.Ext(word) == "" {
			continue
		}
		paths := slices.DeleteFunc(r.s.Definers(path.Base(word)), func(p string) bool { return !strings.HasSuffix("/"+p, "/"+word) })
		for i := 0; i < len(paths) && len(paths) <= maxNamesakes; i++ {
			f := r.file(paths[i])
			f.Score, f.Reasons = f.Score+1, append([]string{"named in the task"}, f.Reasons...)
		}
	}
}

// weighPlaces favours hubs and shallow paths, and production code unless the task is about tests.
func (r *Ranking) weighPlaces() {
	const hub = 10
	for i, f := range r.Files {
		f.Score /= 1 + float64(depthPenalty*float64(strings.Count(f.Path, "/")))
		if r.isTest(f.Path) && r.aboutTests() {
			f.Score += testBonus
		} else if r.isTest(f.Path) {
			f.Score *= testFactor
		} else if i < 2*maxOpened {
			users := len(r.s.DependentPaths(f.Path))
			if f.Score *= 1 + float64(hubBonus*math.Log1p(float64(min(users, 5*hub)))); users >= hub {
				f.Reasons = append(f.Reasons, fmt.Sprintf("%d files use it", users))
			}
		}
	}
}

// spread passes a part of the best files' scores to their neighbours, and most to a file's own test or subject.
func (r *Ranking) spread(seeds []seed) {
	gains := map[*File]float64{}
	var pairs [][2]*File // a test and its subject
	lend := func(from seed, name string, share float64, relation string) {
		f, gain := r.file(name), float64(from.pull*share)
		if gains[f] += gain; gain > f.lent {
			f.lent, f.lender = gain, relation+" "+from.Path
		}
	}
	for _, seed := range seeds {
		users := r.s.Users(seed.Path)
		slices.SortStableFunc(users, func(a, b string) int { return cmp.Compare(r.scoreOf(b), r.scoreOf(a)) })
		for i, name := range users {
			if r.isTest(name) && subject(name) == subject(seed.Path) {
				lend(seed, name, testShare, "tests")
				pairs = append(pairs, [2]*File{r.file(name), seed.File})
			} else if i < maxDependents {
				lend(seed, name, userShare/math.Sqrt(float64(len(users))), "uses")
			}
		}
		used := r.s.Dependencies(r.s.Open(seed.Path))
		for _, d := range used {
			if r.isTest(seed.Path) && subject(d.Path) == subject(seed.Path) {
				lend(seed, d.Path, testShare, "tested by")
				pairs = append(pairs, [2]*File{seed.File, r.file(d.Path)})
			} else {
				lend(seed, d.Path, usedShare*float64(d.References+1)/float64(d.References+3)/math.Sqrt(float64(len(used))), "used by")
			}
		}
	}
	for f, gain := range gains {
		if f.Score += gain; f.lent >= f.Score/10 || f.Reasons == nil {
			f.Reasons = append(f.Reasons, f.lender)
		}
	}
	if !r.aboutTests() {
		// A test has the words of its subject and more, but is read after it.
		for _, pair := range pairs {
			if test, tested := pair[0], pair[1]; test.Score >= tested.Score && test.Score < 1.5*tested.Score {
				tested.Score = test.Score * 1.01
			}
		}
	}
}

func (r *Ranking) scoreOf(name string) float64 {
	if f := r.byPath[name]; f != nil {
		return f.Score
	}
	return 0
}

// subject is a file's base name without what marks it as a test or, if that only stands for its folder, the folder's.
func subject(name string) string {
	base := path.Base(name)
	own := strings.Join(slices.DeleteFunc(words.Split(strings.TrimSuffix(base, path.Ext(base))), func(word string) bool {
		return word == "test" || word == "tests" || word == "spec"
	}), " ")
	if slices.Contains([]string{"", "index", "init", "mod"}, own) && path.Dir(name) != "." {
		return subject(path.Dir(name))
	}
	return own
}
