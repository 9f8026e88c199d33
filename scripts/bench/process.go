//go:build linux || darwin

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A cost is what one process used. Times are in seconds, and peak in resident bytes.
type cost struct{ cpu, wall, peak float64 }

// timed runs a program, whose output is dropped.
func timed(dir string, env []string, input, program string, args ...string) (cost, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = dir, append(os.Environ(), env...), strings.NewReader(input), &stderr
	began := time.Now()
	if err := cmd.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	wall, state := time.Since(began), cmd.ProcessState
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "linux" {
		peak *= 1024
	}
	return cost{(state.UserTime() + state.SystemTime()).Seconds(), wall.Seconds(), peak}, nil
}

// median returns the one of n runs whose wall time is in the middle.
func median(n int, run func(i int) (cost, error)) (_ cost, err error) {
	costs := make([]cost, n)
	for i := range costs {
		if costs[i], err = run(i); err != nil {
			return cost{}, err
		}
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
	return costs[n/2], nil
}

func folderSize(dir string) (bytes float64, err error) {
	err = filepath.WalkDir(dir, func(_ string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		info, err := e.Info()
		if err == nil {
			bytes += float64(info.Size())
		}
		return err
	})
	return bytes, err
}
