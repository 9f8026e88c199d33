//go:build linux || darwin

package main

import (
	"fmt"
	"os"
	"strings"

	"example.com/graph/scripts/internal/shell"
)

// A project is a public repository, whose last commits before head are reviewed.
type project struct {
	name, path, head string
	// isRuby holds it to the target for a slow review. Open classes make an edit there reach furthest.
	isRuby bool
}

var projects = []project{
	{"caddy", "caddyserver/caddy", "0cf03d32f7d99cf160d5375e8a40fbe3d910d515", false},
	{"vue", "vuejs/core", "e2bede96134f757aad5c5b33ac9be055022dbfc8", false},
	{"pytest", "pytest-dev/pytest", "df87db7b0462fb764ef73fa00561adf8ad047572", false},
	{"jsoup", "jhy/jsoup", "46b620860af930eedc193a705eaf7cea5aec89a6", false},
	{"rubocop", "rubocop/rubocop", "3a42c622171794510e03999c8d55129b73c5dc8f", true},
	{"rubygems.org", "rubygems/rubygems.org", "3c8ea0d4cbe85bd2a2bb5d22486247656a3dfb6c", true},
	{"lobsters", "lobsters/lobsters", "57268d762e1c2c95b7a8e64ee8deb259cddd8cc0", true},
}

const replayed = 100 // commits

// A history is what is measured of a project.
type history struct {
	project
	cold, coldReview costs
	reviews          [subjects][]cost
}

// clone returns the project's bare repository in the user's cache folder.
func (p project) clone() (string, error) {
	dir, err := cachePath(p.name + ".git")
	if _, missing := os.Stat(dir); missing != nil && err == nil {
		_, err = shell.Dir("").Run("git", "clone", "-q", "--bare", "https://github.com/"+p.path, dir)
	}
	return dir, err
}

// replay reviews a project's commits in order, so that each one's parent is indexed.
func (b *bench) replay(p project) error {
	dir, err := p.clone()
	if err != nil {
		say("%s is passed over: %v", p.name, err)
		return nil
	}
	list, err := shell.Dir(dir).Git("rev-list", "--first-parent", "--reverse", fmt.Sprint("-", replayed+1), p.head)
	if err != nil {
		return err
	}
	commits, h := strings.Fields(list), &history{project: p}
	if h.coldReview, err = b.command(*repeats, newMachine, dir, "review", commits[1]); err != nil {
		return err
	}
	if h.cold, err = b.command(*repeats, noIndex, dir, "index", "--at", commits[0]); err != nil {
		return err
	}
	if h.reviews, err = b.inTurn(len(commits)-1, func(s *subject, i int) (cost, error) { return s.run(dir, "review", commits[i+1]) }); err != nil {
		return err
	}
	b.histories = append(b.histories, h)
	return nil
}

// mean returns a subject's mean review. Its peak is the greatest.
func (h *history) mean(subject int) (mean cost) {
	n := float64(len(h.reviews[subject]))
	for _, c := range h.reviews[subject] {
		mean = cost{mean.cpu + c.cpu/n, mean.wall + c.wall/n, max(mean.peak, c.peak)}
	}
	return mean
}
