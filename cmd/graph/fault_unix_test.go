//go:build unix

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// A chain is a Python project in a repository. Each module calls the one before.
type chain struct {
	t   *testing.T
	dir string
}

const chainLength = 40

func newChain(t *testing.T) chain {
	t.Parallel()
	c := chain{t, t.TempDir()}
	c.write(0)
	c.run("git", "init", "-q")
	c.commit()
	return c
}

// write gives every module the content of a generation.
func (c chain) write(generation int) {
	for i := range chainLength {
		text := fmt.Sprintf("from m%[1]d import f%[3]d_%[1]d\n\ndef f%[3]d_%[2]d():\n    return f%[3]d_%[1]d()\n", max(i-1, 0), i, generation)
		if err := os.WriteFile(filepath.Join(c.dir, fmt.Sprintf("m%d.py", i)), []byte(text), 0o666); err != nil {
			c.t.Fatal(err)
		}
	}
}

func (c chain) commit() {
	c.run("git", "add", "-A")
	c.run("git", "commit", "-qm", "Change")
}

func (c chain) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.t.Context(), name, args...)
	cmd.Dir, cmd.Env = c.dir, append(append(os.Environ(), testEnv()...), "GRAPH_DIR=")
	return cmd
}

// run returns the output of a command that must succeed, and have no warning but that it waited.
func (c chain) run(name string, args ...string) string {
	cmd := c.command(name, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	for line := range strings.Lines(stderr.String()) {
		if name != "git" && !strings.Contains(line, "waiting for another") {
			err = fmt.Errorf("a warning (%v)", err)
		}
	}
	if err != nil {
		c.t.Errorf("%s %q: %v\n%s", name, args, err, &stderr)
	}
	return string(out)
}

// clean returns the calls as a build from nothing gives them.
func (c chain) clean(at ...string) string {
	return c.run("env", append([]string{"GRAPH_DIR=" + c.t.TempDir(), "graph", "export", "calls"}, at...)...)
}

func (c chain) requireClean() {
	c.t.Helper()
	if got, want := c.run("graph", "export", "calls"), c.clean(); got != want || strings.Count(want, `"resolved":true`) < chainLength-1 {
		c.t.Fatalf("got:\n%s\nwant:\n%s", got, want)
	}
}

func (c chain) requireHeadWhole() {
	c.t.Helper()
	if out := c.run("graph", "index", "--at", "HEAD"); !strings.Contains(out, " 0 parsed") || !strings.Contains(out, " 0 linked") {
		c.t.Fatalf("the last snapshot was lost: %s", out)
	}
}

func (c chain) start(cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		c.t.Fatal(err)
	}
}

func TestKilledAtRandomMoments(t *testing.T) {
	c := newChain(t)
	c.run("graph", "index")
	c.write(1)
	began := time.Now()
	c.run("graph", "index")
	// The clock only spreads the kills over a run. Wherever they fall, the outcome must be the same.
	span, random := time.Since(began), rand.New(rand.NewPCG(1, 2))
	for round, kills := 0, 0; kills < 100; round++ {
		c.write(2 + round/2)
		cmd := c.command("graph", [][]string{{"index"}, {"index"}, {"index"}, {"gc"}, {"sql", "SELECT * FROM nodes_fts"}}[round%5]...)
		c.start(cmd)
		time.Sleep(time.Duration(random.Int64N(int64(span) + 1)))
		_ = cmd.Process.Kill() // it may have finished
		switch status := exitStatus(cmd.Wait()); status {
		case -1:
			kills++
			span += span / 50
		case 0:
			span -= span / 8
		default:
			t.Fatalf("round %d: exit status %d", round, status)
		}
		if round == 0 {
			c.requireHeadWhole()
		} else if round%10 == 0 {
			c.requireClean()
		}
	}
	c.requireClean()
	if got := c.run("graph", "sql", "SELECT count(*) n FROM nodes_fts"); got != fmt.Sprintf("n\n%d\n", chainLength) {
		t.Errorf("the full-text index has %q", got)
	}
}

func TestInterrupt(t *testing.T) {
	c := newChain(t)
	const endless = `WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 30000`
	cmd := c.command("graph", "sql", endless)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, _ := cmd.StdoutPipe()
	c.start(cmd)
	if _, err := bufio.NewReader(out).ReadString('\n'); err != nil {
		t.Fatal(err, &stderr)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, out)
	if status := exitStatus(cmd.Wait()); status != exitInterrupted || stderr.Len() > 0 {
		t.Errorf("exit status %d, with %q", status, &stderr)
	}
	c.requireHeadWhole()
}

func TestClosedPipeIsSilent(t *testing.T) {
	c := newChain(t)
	for _, args := range [][]string{
		{"export", "calls"}, {"status"}, {"--help"}, {"sql", `WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT i FROM n`},
	} {
		r, w, err := os.Pipe()
		if err != nil || r.Close() != nil {
			t.Fatal(err)
		}
		var stderr bytes.Buffer
		cmd := c.command("graph", args...)
		cmd.Stdout, cmd.Stderr = w, &stderr
		if err := errors.Join(cmd.Run(), w.Close()); err != nil || stderr.Len() > 0 {
			t.Errorf("%q: %v, with %q", args, err, &stderr)
		}
	}
}

// A limit on the size of files makes writes fail as a full disk does, and needs no privilege.
func TestFullDisk(t *testing.T) {
	c := newChain(t)
	failures := 0
	for generation, blocks := range []int{0, 8, 64, 72, 96, 128, 192} {
		if generation == 2 {
			c.run("graph", "index", "--at", "HEAD")
		}
		c.write(generation + 1)
		out, err := c.command("sh", "-c", fmt.Sprintf("ulimit -f %d; exec graph index", blocks)).CombinedOutput()
		if err != nil {
			if failures++; exitStatus(err) != exitError || !bytes.Contains(out, []byte("GRAPH_DIR")) {
				t.Errorf("with %d blocks: %v\n%s", blocks, err, out)
			}
		}
		if generation >= 2 {
			c.requireHeadWhole()
			c.requireClean()
		}
	}
	if failures < 4 {
		t.Errorf("only %d runs met the limit", failures)
	}
}

func TestEightProcessesAtOnce(t *testing.T) {
	c := newChain(t)
	for generation := range 3 {
		c.write(generation + 1)
		c.commit()
	}
	var revs, want []string
	for i := range 4 {
		revs = append(revs, fmt.Sprintf("--at=HEAD~%d", i))
		want = append(want, c.clean(revs[i]))
	}
	var all sync.WaitGroup
	for process := range 8 {
		all.Go(func() {
			for round := range 4 {
				i := (process + round) % 4
				if got := c.run("graph", "export", "calls", revs[i]); got != want[i] {
					t.Errorf("%s gave:\n%s", revs[i], got)
				}
				c.run("graph", [][]string{{"index"}, {"gc"}, {"sql", revs[i], "SELECT * FROM nodes_fts"}, {"index", "--force"}}[i]...)
			}
		})
	}
	all.Wait()
	c.requireClean()
}
