package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

const hostile = "a\x1b[2J\u009b\u202e\x7f\r\n\tb é"

func TestTextCannotSteerTheTerminal(t *testing.T) {
	var out bytes.Buffer
	p := newApp(nil, &out, nil).printer()
	p.line("%s|%-3s|%d", hostile+"\xff", p.red("x"), 1)
	p.colour = true
	p.line("%-5s|", p.red("\a"))
	want := `a\x1b[2J\u009b\u202e\x7f\r\n` + "\tb é" + `\xff|x  |1` + "\n\x1b[31m\\a   \x1b[0m|\n"
	if err := p.flush(); err != nil || out.String() != want {
		t.Errorf("got %q (%v), want %q", &out, err, want)
	}
}

func TestJSONCannotSteerTheTerminal(t *testing.T) {
	var out bytes.Buffer
	var back string
	p := newApp(nil, &out, nil).printer()
	if err := errors.Join(p.json(hostile, ""), p.flush(), json.Unmarshal(out.Bytes(), &back)); err != nil || back != hostile {
		t.Errorf("%q came back as %q (%v)", hostile, back, err)
	}
	if strings.ContainsFunc(strings.TrimSpace(out.String()), isControl) {
		t.Errorf("control characters in %q", &out)
	}
}

func TestProgressBarGivesWayToNotices(t *testing.T) {
	var out bytes.Buffer
	c := newConsole(&out)
	c.next = time.Time{}
	if c.progress("parsing", 1, 4); out.Len() > 0 {
		t.Errorf("a bar was drawn off a terminal: %q", &out)
	}
	c.animated = true
	c.progress("parsing", 1, 4)
	c.notice("one\n::two\x1b")
	c.clear()
	if want := eraseLine + "parsing [======                  ] 1/4" + eraseLine + "graph: one\ngraph:   ::two\\x1b\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestFailedDiagnosticIsAFailure(t *testing.T) {
	var out bytes.Buffer
	err := newApp(nil, &out, nil).answerDiagnostics(&cli.Command{}, &graph.Diagnostics{Grammars: []graph.GrammarCheck{{Language: "go", Error: "would not load"}}})
	if !errors.Is(err, errFailed) || !strings.Contains(out.String(), "FAILED grammar go: would not load") {
		t.Errorf("got %v with %q", err, &out)
	}
}
