package relevance

import (
	"math"
	"slices"
	"strings"

	"example.com/graph/gitpin"
)

// maxTouched is the size of a commit past which it is a sweep, and says nothing of any one file.
const maxTouched = 20

// sources returns the indexed files of a commit, if it says anything of them.
func (r *Ranking) sources(t gitpin.Touch) (paths []string) {
	if len(t.Commit.Parents) == 0 { // the first commit has every file
		return nil
	}
	for _, name := range t.Paths {
		if !r.isIndexed(name) {
			continue
		} else if paths = append(paths, name); len(paths) > maxTouched {
			return nil
		}
	}
	return paths
}

// recall favours the files of the recent commits whose subjects are most like the task.
func (r *Ranking) recall(a Activity) {
	whole := r.weigh(math.MaxUint64)
	likeness, subjects := map[string]float64{}, map[string]string{}
	for age, t := range a.History {
		like := r.overlap(t.Commit.Subject) / whole
		if !(like >= minLikeness) { // also if no term is known
			continue
		}
		paths := r.touched[age]
		for _, name := range paths {
			if share := like / math.Pow(float64(len(paths)), 0.25); share > likeness[name] {
				likeness[name], subjects[name] = share, t.Commit.ID.Short()[:7]
			}
		}
	}
	for name, like := range likeness {
		f := r.file(name)
		f.Score += float64(likeBonus * like)
		f.Reasons = append(f.Reasons, "changed by the similar commit "+subjects[name])
	}
}

// accompany favours the files that recent commits changed together with the best ones.
func (r *Ranking) accompany(a Activity) {
	gains, partner := map[string]float64{}, map[string]string{}
	for _, seed := range r.best(maxSeeds) {
		together, commits := map[string]int{}, 0
		for age, t := range a.History {
			if slices.Contains(t.Paths, seed.Path) {
				commits++
				for _, name := range r.touched[age] {
					together[name]++
				}
			}
		}
		for name, n := range together {
			if gain := float64(seed.Score*seed.Score) * companionShare * float64(n) / float64(commits+1); name != seed.Path && gain > gains[name] {
				gains[name], partner[name] = gain, seed.Path
			}
		}
	}
	for name, gain := range gains {
		f := r.file(name)
		if f.Score += gain; gain >= f.Score/10 {
			f.Reasons = append(f.Reasons, "changes with "+partner[name])
		}
	}
}

// weighActivity favours the files that have changed lately, and most of all those being edited.
func (r *Ranking) weighActivity(a Activity) {
	const halfLife, recent, edited = 40, 10, 0.25
	heat, latest := map[string]float64{}, map[string]int{}
	for age, paths := range slices.Backward(r.touched) {
		for _, name := range paths {
			heat[name] += math.Exp2(-float64(age) / halfLife)
			latest[name] = age
		}
	}
	for name, h := range heat {
		// A file that changes all the time may be needed though no word leads to it.
		if r.byPath[name] == nil && (h < 1 || len(r.Files) == 0) {
			continue
		}
		f, warmth := r.file(name), h/(h+1)
		if f.Score += float64(warmth * (float64(heatBonus*f.Score) + heatShare)); latest[name] < recent || f.Reasons == nil {
			f.Reasons = append(f.Reasons, "changed lately")
		}
	}
	for _, name := range a.Edited {
		if r.isIndexed(name) && (r.byPath[name] != nil || len(a.Edited) <= maxTouched && len(r.Files) > 0) {
			f := r.file(name)
			f.Score, f.Reasons = f.Score+edited, append(f.Reasons, "has uncommitted changes")
		}
	}
}

// Why gives a file's reasons on one line.
func (f *File) Why() string { return strings.Join(f.Reasons, "; ") }
