package graph_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"example.com/graph/graph"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	err = os.CopyFS(dir, fstest.MapFS{
		"app.py":   {Data: []byte("from greet import hello\n\nhello()\n")},
		"greet.py": {Data: []byte("def hello():\n    pass\n")},
	})
	if err != nil {
		log.Fatal(err)
	}

	g, err := graph.Open(dir, graph.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = g.Close() }()

	// An empty revision is the working tree. The index is built on first use.
	for call, err := range g.Calls(context.Background(), "") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s:%d calls %s at %s:%d\n", call.Path, call.Line, call.Name, call.TargetPath, call.TargetLine)
	}
	// Output: app.py:3 calls hello at greet.py:1
}
