package gitpin

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func summary(changes []Change) (list []string) {
	for _, c := range changes {
		list = append(list, c.Old.Path+">"+c.New.Path)
	}
	return list
}

func TestDiffAndLookup(t *testing.T) {
	f := project(t)
	f.git("rm", "-qr", "a0", "b/deep")
	check(os.Chmod(f.path("run.sh"), 0o644))
	f.commit("change", "a0/now-a-folder", "1", "b/deep", "now a file", "a.b", "edited")
	r, old, tree := f.open(), f.id("HEAD~^{tree}"), f.id("HEAD^{tree}")

	e, ok, err := r.Lookup(tree, "a/b/c.txt")
	equal(t, "entry", []any{e, ok, err}, []any{Entry{Path: "a/b/c.txt", ID: HashBlob([]byte("2"))}, true, nil})
	for _, path := range []string{"", "a/", "a/none", "a.b/x", "../a", "a/../a.b"} {
		_, ok, err := r.Lookup(tree, path)
		equal(t, path, []any{ok, err}, []any{false, nil})
	}
	equal(t, "pruned", len(must(r.List(tree, func(dir string) bool { return dir != "a" }))), 5)

	shared := f.id("HEAD:odd").String() // a diff must not need it
	check(os.Remove(f.path(".git/objects/" + shared[:2] + "/" + shared[2:])))
	equal(t, "diff", summary(must(r.Diff(old, tree))), []string{"a.b>a.b", "a0>", ">a0/now-a-folder", ">b/deep", "b/deep/y.txt>", "run.sh>run.sh"})
	_, err = r.List(tree, nil)
	failsWith(t, err, "is missing")
	equal(t, "git's empty tree", len(must(r.Tree(must(ParseOID("4b825dc642cb6eb9a060e54bf8d69288fbee4904"))))), 0)
}

func TestUnusualTrees(t *testing.T) {
	f := newRepo(t)
	blob := must(ParseOID(f.pipe("x", "hash-object", "-w", "--stdin")))
	file := func(name string) string { return "100664 " + name + "\x00" + string(blob[:]) }
	dir := func(name string, id OID) string { return "40000 " + name + "\x00" + string(id[:]) }
	tree := func(entries ...string) OID {
		return must(ParseOID(f.pipe(strings.Join(entries, ""), "hash-object", "-w", "--stdin", "--literally", "-t", "tree")))
	}
	r, inner := f.open(), tree(file("f"))
	odd := tree(file("z"), dir("..", inner), dir(".GIT", inner), file("."), file("/etc/x"), file("a/b"), file(""),
		dir("z", inner), file("z.c"), file("z"), file("git~1"), file("\xff"))
	equal(t, "paths", summary(must(r.Diff(OID{}, odd))), []string{">git~1", ">z", ">z.c", ">\xff"})

	_, err := r.Tree(tree(file("cut")[:20]))
	is(t, err, ErrCorrupt)

	wide := inner
	for range 8 {
		var entries []string
		for i := range 20 {
			entries = append(entries, dir(fmt.Sprint(i, strings.Repeat("n", 4000)), wide))
		}
		wide = tree(entries...)
	}
	d := differ{repo: r, emit: func(Change) {}, spent: maxListing - 1<<20}
	failsWith(t, d.trees(OID{}, wide, "", 0), "too many paths")

	f.pipe("commit refs/heads/deep\ncommitter C <c@example.com> 1 +0000\ndata 0\n"+
		"M 644 "+blob.String()+" "+strings.Repeat("d/", maxDepth+5)+"f\nM 644 "+blob.String()+" "+strings.Repeat("e/", maxDepth)+"f\n", "fast-import", "--quiet")
	list := must(r.List(f.id("deep^{tree}"), nil))
	equal(t, "kinds", []Kind{list[0].Kind, list[1].Kind}, []Kind{Dir, Regular})
}

func TestDetectRenames(t *testing.T) {
	content := map[OID]string{}
	entry := func(path, text string) Entry {
		content[HashBlob([]byte(text))] = text
		return Entry{Path: path, ID: HashBlob([]byte(text))}
	}
	reads := 0
	read := func(e Entry) ([]byte, error) {
		if reads++; strings.Contains(e.Path, "huge") {
			return nil, ErrTooLarge
		}
		return []byte(content[e.ID]), nil
	}
	move := func(from, old, to, new string) []Change {
		return []Change{{Old: entry(from, old)}, {New: entry(to, new)}}
	}
	twins := slices.Concat(move("x/one", "same", "z/one", "same"), move("x/two", "same", "y/two", "same"))
	equal(t, "equal ids", summary(must(DetectRenames(twins, read))), []string{"x/two>y/two", "x/one>z/one"})
	equal(t, "reads", reads, 0)

	changes := slices.Concat(
		move("a/edited.go", lines("a", 20), "b/edited.go", lines("a", 24)),
		move("c-old", lines("c", 20), "c-new", strings.ReplaceAll(lines("c", 20), "\n", "\r\n\t")),
		move("d/main.go", lines("d", 20), "e/main.go", lines("other", 20)),
		move("empty1", "", "empty2", ""),
		move("huge1", lines("h", 20), "huge2", lines("h", 21)),
		[]Change{{New: entry("b/worse.go", lines("a", 30))}, {entry("kept", "1"), entry("kept", "2")}})
	want := []string{"a/edited.go>b/edited.go", ">b/worse.go", "c-old>c-new", "d/main.go>", ">e/main.go", "empty1>", ">empty2", "huge1>", ">huge2", "kept>kept"}
	equal(t, "renames", summary(must(DetectRenames(changes, read))), want)
	slices.Reverse(changes)
	equal(t, "renames in another order", summary(must(DetectRenames(changes, read))), want)
	broken := errors.New("unreadable")
	_, err := DetectRenames(changes, func(Entry) ([]byte, error) { return nil, broken })
	is(t, err, broken)

	var folder, unrelated []Change
	for i := range 300 {
		name := fmt.Sprint("part", i)
		folder = append(folder, move("old/"+name+"/index.ts", lines(name, 9), "new/"+name+"/index.ts", lines(name, 10))...)
		unrelated = append(unrelated, move("old"+name, lines(name, 9), "new"+name, lines(name, 10))...)
	}
	equal(t, "a moved folder", len(must(DetectRenames(folder, read))), 300)
	reads = 0
	equal(t, "past the bound", []int{len(must(DetectRenames(unrelated, read))), reads}, []int{600, 0})
}
