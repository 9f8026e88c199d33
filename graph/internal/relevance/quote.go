package relevance

import (
	"cmp"
	"context"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/graph/graph/internal/fulltext"
	"example.com/graph/graph/internal/lines"
	"example.com/graph/graph/internal/words"
	"example.com/graph/resolve"
)

const (
	// quoteBonus outweighs the best score by words, as a task that quotes something is about that.
	quoteBonus = 1.5
	// The words of a URL favour the file of its route already, and the handler must come before that.
	handlerBonus, routeBonus = 2, 0.2
	maxQuotes                = 4
	// maxHolders is the number of files past which a quotation, or a key, tells nothing.
	maxHolders = 8
)

// point favours a file for one of its lines, which is 0 if it is not known.
func (r *Ranking) point(name string, line int, score float64, reason string) {
	if !r.isIndexed(name) {
		return
	} else if r.isTest(name) {
		score /= 3
	}
	f := r.file(name)
	if !slices.Contains(f.Reasons, reason) {
		f.Score, f.Reasons = f.Score+score, append([]string{reason}, f.Reasons...)
	}
	if line > 0 {
		f.lines = append(f.lines, line)
	}
}

// matchURLs favours the handler of each URL in the task, and the file that declares its route.
func (r *Ranking) matchURLs(task string) {
	urls := regexp.MustCompile("(?:^|[\\s\"'`(])(?:(GET|POST|PUT|PATCH|DELETE) +)?(?:https?://[^\\s/]+)?(/[^\\s\"'`)]+)")
	literalWord, resolver := regexp.MustCompile(`/[^{/*]`), resolve.New(r.s)
	for _, parts := range urls.FindAllStringSubmatch(task, maxQuotes) {
		routes, _ := resolver.Routes(parts[1], strings.TrimRight(parts[2], ".,:;!?"))
		if len(routes) == 0 || !literalWord.MatchString(routes[0].Pattern) { // anything fits a pattern of parameters alone
			continue
		}
		route := routes[0]
		if n, ok := r.s.Resolve(route.Handler); ok {
			r.point(n.File.Path, cmp.Or(route.InlineAt, n.Line()), handlerBonus, "serves "+route.Pattern)
		}
		if route.Path != route.Handler.Path {
			r.point(route.Path, route.Line, routeBonus, "declares "+route.Pattern)
		}
	}
}

// quotations returns what a task has in quotes, if that is several words.
func quotations(task string) (found []string) {
	pattern := regexp.MustCompile("\"([^\"\n]+)\"|“([^”\n]+)”|`([^`\n]+)`|(?:^|\\W)'([^\n]+?)'(?:\\W|$)")
	for _, parts := range pattern.FindAllStringSubmatch(task, -1) {
		if text := strings.TrimRight(cmp.Or(parts[1:]...), ".,"); len(strings.Fields(text)) > 1 && len(found) < maxQuotes {
			found = append(found, text)
		}
	}
	return found
}

// matchQuotes favours the files that have a message which the task quotes. Of the source files
// it reads only those that the task's words have found, as one with the message has those.
func (r *Ranking) matchQuotes(ctx context.Context, task string) error {
	const perFile = 2
	for _, quote := range quotations(task) {
		paths := lines.Paths(r.s, func(name string) bool { return r.byPath[name] != nil || !r.isIndexed(name) })
		found, err := lines.Find(ctx, r.s, paths, quote, perFile)
		if err != nil {
			return err
		}
		hits := slices.DeleteFunc(slices.Clone(found.Hits), func(h lines.Hit) bool { return h.Share < found.Hits[0].Share })
		holders := map[string]bool{}
		for _, h := range hits {
			if r.isIndexed(h.Path) && !r.isTest(h.Path) {
				holders[h.Path] = true
			}
		}
		for _, h := range hits[:min(len(hits), perFile*maxHolders)] {
			if len(holders) <= maxHolders {
				r.point(h.Path, h.Line, quoteBonus*h.Share/math.Sqrt(float64(max(1, len(holders)))), "has the quoted text")
			}
			if err := r.followKey(h); err != nil {
				return err
			}
		}
	}
	return nil
}

// followKey goes from a message in a table of translations, as in card_declined: "…", to the code that has its key.
func (r *Ranking) followKey(h lines.Hit) error {
	parts := regexp.MustCompile(`^["']?(?:[\w-]+\.)*(\w+)["']?\s*(?::|=>?)`).FindStringSubmatch(h.Text)
	if parts == nil || len(words.Split(parts[1])) < 2 || len(r.stems.Terms(parts[1])) == 0 {
		return nil
	}
	key, terms := parts[1], r.stems.Terms(parts[1])
	holders, err := r.holders(terms[len(terms)-1])
	if err != nil || len(holders[fieldText]) > maxCandidates {
		return err
	}
	var users []lines.Hit
	for _, file := range slices.SortedFunc(maps.Keys(holders[fieldText]), fulltext.Compare) {
		if name := file.Path; path.Base(name) == path.Base(h.Path) {
			continue // the same table, in another language
		} else if at := slices.IndexFunc(r.s.Lines(name), func(line string) bool { return strings.Contains(line, key) }); at >= 0 {
			users = append(users, lines.Hit{Path: name, Line: at + 1})
		}
	}
	for i := 0; i < len(users) && len(users) <= maxHolders; i++ {
		r.point(users[i].Path, users[i].Line, quoteBonus/math.Sqrt(float64(len(users))), "has "+key+", the key of the quoted text")
	}
	return nil
}
