//go:build !linux && !darwin

package gitpin

import "io/fs"

// changeTime is 0 where the time of a file's last change of any kind is unknown.
func changeTime(fs.FileInfo) int64 { return 0 }
