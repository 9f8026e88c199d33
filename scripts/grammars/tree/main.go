// Tree prints a file's syntax tree, with fields and the text of its tokens:
//
//	go run ./scripts/grammars/tree GRAMMAR FILE
//
// A FILE of "-" is standard input. It knows nothing of what the nodes mean.
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/graph/wasmgrammar"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: tree GRAMMAR FILE\ngrammars:", strings.Join(wasmgrammar.Grammars(), " "))
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "tree:", err)
		os.Exit(1)
	}
}

func run(grammar, file string) (err error) {
	var src []byte
	if file == "-" {
		src, err = io.ReadAll(os.Stdin)
	} else {
		src, err = os.ReadFile(file)
	}
	if err != nil {
		return err
	}
	var options wasmgrammar.Options
	if dir, err := os.UserCacheDir(); err == nil {
		options.CacheDir = filepath.Join(dir, "graph-grammar-build", "native-code")
	}
	tree, err := wasmgrammar.NewHost(options).NewParser().Parse(context.Background(), grammar, src)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	var ends []int // of the open ancestors
	for i, n := range tree.Nodes {
		for len(ends) > 0 && ends[len(ends)-1] == i {
			ends = ends[:len(ends)-1]
		}
		_, _ = fmt.Fprintln(out, strings.Repeat("  ", len(ends))+describe(n, tree.Language, src)) // Flush reports a failure
		ends = append(ends, i+int(n.Size))
	}
	return out.Flush()
}

func describe(n wasmgrammar.Node, lang *wasmgrammar.Language, src []byte) string {
	text := lang.Symbols[n.Symbol]
	if n.Flags&wasmgrammar.FlagNamed == 0 {
		text = fmt.Sprintf("%q", text)
	} else if n.Size == 1 {
		text += fmt.Sprintf(" %.80q", src[n.Start:n.End])
	}
	if n.Flags&wasmgrammar.FlagMissing != 0 {
		text = "MISSING " + text
	}
	if n.Field != 0 {
		text = lang.Fields[n.Field] + ": " + text
	}
	return text
}
