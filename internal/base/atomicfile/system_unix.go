//go:build unix

package atomicfile

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

func checkAccess(path string) error { return unix.Access(path, unix.W_OK) }

// checkDescriptor takes only those that the process inherited. Its own, such as the runtime's, close on exec.
func checkDescriptor(descriptor int) error {
	flags, err := unix.FcntlInt(uintptr(descriptor), unix.F_GETFD, 0)
	if err != nil || flags&unix.FD_CLOEXEC != 0 {
		return fmt.Errorf("descriptor %d is not open", descriptor)
	}
	status, err := unix.FcntlInt(uintptr(descriptor), unix.F_GETFL, 0)
	if err != nil || status&unix.O_ACCMODE == unix.O_RDONLY {
		return fmt.Errorf("descriptor %d is not open for writing", descriptor)
	}
	return nil
}

func copyDescriptor(descriptor int, name string) (*os.File, error) {
	copied, err := unix.FcntlInt(uintptr(descriptor), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), name), nil
}
