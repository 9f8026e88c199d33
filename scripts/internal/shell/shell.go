// Package shell runs other programs for the scripts. It knows nothing of what they are for.
package shell

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Dir is the folder in which programs run. The empty one is the current folder.
type Dir string

// Run returns a program's standard output without the space around it. Leading
// words of the form NAME=VALUE are added to its environment.
func (d Dir) Run(words ...string) (string, error) {
	env := os.Environ()
	for ; strings.Contains(words[0], "="); words = words[1:] {
		env = append(env, words[0])
	}
	var stderr bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = string(d), env, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}

// Git runs git with none of the machine's configuration, and no work in the background.
func (d Dir) Git(args ...string) (string, error) {
	return d.Run(append([]string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "git",
		"-c", "user.name=Script", "-c", "user.email=script@example.com", "-c", "maintenance.auto=false", "-c", "gc.auto=0",
	}, args...)...)
}

// Commit commits every file in the folder, making it a repository if it is not one.
func (d Dir) Commit() error {
	for _, args := range [][]string{{"init", "-q", "-b", "main"}, {"add", "-A", "-f"}, {"commit", "-q", "-m", "Change"}} {
		if _, err := d.Git(args...); err != nil {
			return err
		}
	}
	return nil
}
