package gitpin

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"example.com/graph/gitpin/internal/odb"
)

// Commit is a commit as it is stored.
type Commit struct {
	ID, Tree OID
	// Parents is empty only for a true root. A shallow clone may lack them, and
	// reading one then gives a [FetchError].
	Parents []OID
	// Time is the committer's, in UTC.
	Time time.Time
	// Subject is the message's first paragraph, on one line.
	Subject string
}

// Commit reads a commit by its id.
func (r *Repo) Commit(id OID) (Commit, error) { return r.pin(r.commitOrCure(id, 0)) }

// commitOrCure reads a commit from which the caller means to go back by further more.
func (r *Repo) commitOrCure(id OID, further int) (Commit, error) {
	c, err := r.commit(id)
	if errors.Is(err, odb.ErrMissing) {
		return c, r.missingCommit(id, further)
	}
	return c, err
}

func (r *Repo) commit(id OID) (Commit, error) {
	typ, data, err := r.object(id)
	if err != nil {
		return Commit{}, err
	}
	if typ != plumbing.CommitObject {
		return Commit{}, fmt.Errorf("object %s is a %s, not a commit", id.Short(), typ)
	}
	return parseCommit(id, data)
}

// pin notes that a commit is being handed out, so its content may be asked for.
func (r *Repo) pin(c Commit, err error) (Commit, error) {
	const keep = 4
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil {
		r.pinned = append(slices.DeleteFunc(r.pinned, func(id OID) bool { return id == c.ID }), c.ID)
		r.pinned = r.pinned[max(len(r.pinned)-keep, 0):]
	}
	return c, err
}

func parseCommit(id OID, data []byte) (Commit, error) {
	c := Commit{ID: id, Time: time.Unix(0, 0).UTC()}
	header, message, _ := strings.Cut(string(data), "\n\n")
	var err error
	for line := range strings.SplitSeq(header, "\n") {
		switch key, value, _ := strings.Cut(line, " "); {
		case c.Tree.IsZero():
			if c.Tree, err = ParseOID(value); key != "tree" {
				err = ErrCorrupt
			}
		case key == "parent":
			var parent OID
			parent, err = ParseOID(value)
			c.Parents = append(c.Parents, parent)
		case key == "committer":
			// Old histories hold malformed dates, which git reads as 1970.
			date, _, _ := strings.Cut(strings.TrimSpace(value[strings.LastIndexByte(value, '>')+1:]), " ")
			if seconds, err := strconv.ParseInt(date, 10, 48); err == nil {
				c.Time = time.Unix(seconds, 0).UTC()
			}
		}
		if err != nil {
			return Commit{}, fmt.Errorf("%w: commit %s has a malformed header", ErrCorrupt, id)
		}
	}
	var subject []string
	for line := range strings.Lines(message) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			subject = append(subject, line)
		} else if subject != nil {
			break
		}
	}
	c.Subject = strings.Clone(strings.Join(subject, " "))
	return c, nil
}

// Touch is a commit with the paths in which it differs from its first parent.
type Touch struct {
	Commit Commit
	Paths  []string
}

// History returns up to n commits along the first parents from head, newest
// first. It ends early, with no error, where a shallow or partial clone does.
func (r *Repo) History(head OID, n int) ([]Touch, error) {
	c, err := r.commitOrCure(head, 0)
	if err != nil {
		return nil, err
	}
	var history []Touch
	for len(history) < n && !c.ID.IsZero() {
		var parent Commit
		var changes []Change
		if len(c.Parents) > 0 {
			parent, err = r.commitOrCure(c.Parents[0], 0)
		}
		if err == nil {
			changes, err = r.Diff(parent.Tree, c.Tree)
		}
		if cut := new(FetchError); errors.As(err, &cut) {
			break
		} else if err != nil {
			return nil, err
		}
		paths := make([]string, len(changes))
		for i, change := range changes {
			paths[i] = change.path()
		}
		history, c = append(history, Touch{c, paths}), parent
	}
	return history, nil
}
