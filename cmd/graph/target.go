package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v3"

	"example.com/graph/graph"
)

const targetHelp = "TARGET is a path, path:line, path#Name, Name, Type.method or a node id.\n\n"

// target turns the path in a target that the user typed into one from the root.
func (a *app) target(g *graph.Graph, typed string) string {
	end := len(typed)
	if i := strings.IndexAny(typed[min(2, end):], ":#"); i >= 0 { // past the letter of a drive
		end = i + min(2, end)
	}
	if !strings.ContainsAny(typed[:end], `./\`) || strings.Contains(typed, `\`) && !exists(typed[:end]) {
		return typed
	}
	return a.path(g, typed[:end]) + typed[end:]
}

// ask makes the Action of a command whose arguments are targets. A target that
// names nothing is a failure, and one that names several things an error.
func (a *app) ask(least, most int, run func(context.Context, *cli.Command, *graph.Graph, []string) error) cli.ActionFunc {
	return a.query(least, most, func(ctx context.Context, cmd *cli.Command, g *graph.Graph, typed []string) error {
		targets := make([]string, len(typed))
		for i := range typed {
			targets[i] = a.target(g, typed[i])
		}
		err := run(ctx, cmd, g, targets)
		bad, ok := errors.AsType[*graph.TargetError](err)
		if !ok {
			return err
		} else if failed := a.answer(cmd, bad, func(*printer) {}); failed != nil {
			return failed
		} else if bad.Ambiguous {
			return err
		}
		return failure(err.Error())
	})
}

// show prints a query's answer, if it has one.
func show[T any](a *app, cmd *cli.Command, text func(*printer, *T)) func(*T, error) error {
	return func(value *T, err error) error {
		if err != nil {
			return err
		}
		return a.answer(cmd, value, func(p *printer) { text(p, value) })
	}
}

func numberFlag(name string, value int, usage string) cli.Flag {
	return &cli.IntFlag{Name: name, Value: value, Usage: usage, Validator: positive}
}

func printLocation(p *printer, l graph.Location) {
	if l.Kind == "file" {
		p.line("%s", p.bold(l.Path))
	} else {
		p.line("%s %s  %s:%d", l.Kind, p.bold(l.Name), l.Path, l.Line)
	}
}

func printHeading(p *printer, title string, n int) { p.line("\n%s (%d)", p.bold(title), n) }

func printCuts(p *printer, cuts []graph.Cut) {
	for _, c := range cuts {
		p.line("%s %s: %s", p.yellow("cut"), c.List, c.Reason)
	}
}

// sites writes a path with the first few of some lines.
func sites(path string, lines []int) string {
	const shown = 5
	numbers := make([]string, min(len(lines), shown))
	for i := range numbers {
		numbers[i] = strconv.Itoa(lines[i])
	}
	if len(lines) > shown {
		numbers = append(numbers, fmt.Sprintf("+%d", len(lines)-shown))
	}
	return path + ":" + strings.Join(numbers, ",")
}

// aside sets what is not empty apart from the text before it.
func aside(p *printer, notes ...string) styled {
	var kept []string
	for _, note := range notes {
		if note != "" {
			kept = append(kept, note)
		}
	}
	if kept == nil {
		return styled{}
	}
	return p.dim("  (" + strings.Join(kept, ", ") + ")")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// brief puts a text on one line, of at most width characters.
func brief(text string, width int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return string(runes)
}
