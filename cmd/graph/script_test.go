package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"graph": main}) }

// testEnv shuts out the machine's git configuration, and shares one cache of
// compiled grammars, in the folder that testscript makes for the commands.
func testEnv() []string {
	bin, _ := exec.LookPath("graph")
	return []string{
		"XDG_CACHE_HOME=" + filepath.Join(filepath.Dir(bin), "cache"), "GORACE=atexit_sleep_ms=0",
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_TEMPLATE_DIR=",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_AUTHOR_DATE=2020-01-01T00:00:00Z",
		"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com", "GIT_COMMITTER_DATE=2020-01-01T00:00:00Z",
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/script",
		Setup: func(env *testscript.Env) error {
			bin, err := exec.LookPath("graph")
			env.Vars = append(append(env.Vars, testEnv()...), "GRAPH="+bin)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"commit": scriptCommit, "exits": scriptExits},
	})
}

// commit [SUBJECT] commits everything in the current folder, which it makes a repository if need be.
func scriptCommit(ts *testscript.TestScript, _ bool, subject []string) {
	if _, err := os.Stat(ts.MkAbs(".git")); err != nil {
		ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
	}
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "-c", "maintenance.auto=false", "commit", "-q", "--allow-empty", "-m", append(subject, "Change")[0]))
}

// exits STATUS PROGRAM ARGS... runs a program, which must end with that status.
func scriptExits(ts *testscript.TestScript, _ bool, argv []string) {
	if got := strconv.Itoa(exitStatus(ts.Exec(argv[1], argv[2:]...))); got != argv[0] {
		ts.Fatalf("exit status %s, want %s", got, argv[0])
	}
}

// exitStatus is -1 for a process that was killed, or never ran.
func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}
