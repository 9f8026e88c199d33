//go:build !unix

package splice

import (
	"io/fs"
	"os"
)

func keepOwner(*os.File, fs.FileInfo) {}
