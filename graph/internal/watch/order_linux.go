package watch

import "golang.org/x/sys/unix"

// Ordered says whether this system queues all events in the order in which they happened.
const Ordered = true

// reportsInOrder is true of local file systems. A shared one does not report what other machines write.
func reportsInOrder(dir string) bool {
	const zfs = 0x2fc12fc1
	var info unix.Statfs_t
	if unix.Statfs(dir, &info) != nil {
		return true // it is gone
	}
	switch uint32(info.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfs:
		return true
	}
	return false
}
