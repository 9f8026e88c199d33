package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// understandsEscapes reports whether a stream is a terminal that can move its cursor and show colour.
func understandsEscapes(stream any) bool { return isTerminal(stream) && os.Getenv("TERM") != "dumb" }

// console is the standard error stream: notices, and on a terminal a progress bar.
type console struct {
	out      io.Writer
	animated bool

	mu    sync.Mutex
	next  time.Time // when the bar may be drawn again
	drawn bool
}

const (
	barDelay    = 200 * time.Millisecond // quick work shows no bar
	barInterval = 80 * time.Millisecond
	barWidth    = 24
	eraseLine   = "\r\x1b[K"
)

func newConsole(out io.Writer) *console {
	return &console{out: out, animated: understandsEscapes(out), next: time.Now().Add(barDelay)}
}

// write erases the bar, if it is there, and writes text.
func (c *console) write(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.drawn {
		text, c.drawn = eraseLine+text, false
	}
	if text != "" {
		_, _ = io.WriteString(c.out, text) // there is nowhere left to report a failure
	}
}

func (c *console) clear() { c.write("") }

// notice prints a message. Every line is marked, so that text from a
// repository cannot pass for a command to a CI runner.
func (c *console) notice(message string) {
	lines := strings.Split(message, "\n")
	for i := range lines {
		lines[i] = escape(lines[i])
	}
	c.write("graph: " + strings.Join(lines, "\ngraph:   ") + "\n")
}

func (c *console) progress(stage string, done, total int) {
	if !c.animated {
		return
	} else if done == total {
		c.clear()
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := time.Now(); now.After(c.next) {
		c.next, c.drawn = now.Add(barInterval), true
		full := barWidth * done / total
		_, _ = fmt.Fprintf(c.out, "%s%s [%s%s] %d/%d", eraseLine, stage, strings.Repeat("=", full), strings.Repeat(" ", barWidth-full), done, total)
	}
}
