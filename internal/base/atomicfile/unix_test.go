//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	if content, err := os.ReadFile(path); string(content) != want {
		t.Errorf("%s holds %q (%v), want %q", path, content, err, want)
	}
}

// inherited opens a file as a shell does for its child.
func inherited(t *testing.T, path string, flags int) int {
	descriptor, err := unix.Open(path, flags, 0o600)
	must(t, err)
	t.Cleanup(func() { unix.Close(descriptor) })
	return descriptor
}

func TestADescriptorIsWrittenThroughAtItsPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	names := []string{"/dev/fd/%d"}
	if runtime.GOOS == "linux" {
		names = append(names, "/proc/self/fd/%d", "/proc/thread-self/fd/%d")
	}
	for i, name := range names {
		log := fmt.Sprint("log", i)
		descriptor := inherited(t, log, unix.O_WRONLY|unix.O_CREAT)
		path, link := fmt.Sprintf(name, descriptor), fmt.Sprint("link", i)
		_, first := unix.Write(descriptor, []byte("1"))
		must(t, first, os.Symlink(path, link), Check(path), Write(path, writing("2", nil)), Write(link, writing("3", nil)))
		_, last := unix.Write(descriptor, []byte("4"))
		must(t, last)
		holds(t, log, "1234")
	}
}

func TestAPipeIsWrittenThroughAndNotOpenedByTheCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, unix.Mkfifo("pipe", 0o600), Check("pipe"))
	reader, err := os.OpenFile("pipe", os.O_RDONLY|unix.O_NONBLOCK, 0)
	must(t, err, Write("pipe", writing("text", nil)))
	defer reader.Close()
	if text, _ := io.ReadAll(reader); string(text) != "text" {
		t.Errorf("the pipe gave %q", text)
	}
}

func TestDanglingLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/down", 0o700), os.Symlink("deep/down", "short"))
	must(t, os.Symlink("short/second", "first"), os.Symlink("../target", "short/second"))
	must(t, Check("first"), Write("first", writing("new", nil)))
	holds(t, "deep/target", "new")
	must(t, Write("short/../beside", writing("new", nil)))
	holds(t, "deep/beside", "new")
}

func TestWhatMayNotBeWrittenIsRefusedAndKept(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("locked", []byte("old"), 0o444), os.Mkdir("shut", 0o555))
	must(t, os.Symlink("locked", "to-locked"), os.Symlink("loop", "loop"), os.Symlink("absent/f", "astray"))
	private, err := os.Create("private")
	must(t, err)
	defer private.Close()
	causes := map[string]string{
		"locked": "read-only", "to-locked": "read-only", "shut": "is a folder", "loop": "the limit is 40",
		"absent/f": "no folder absent", "astray": "no folder absent", "locked/f": "not a directory",
		fmt.Sprint("/dev/fd/", inherited(t, "locked", unix.O_RDONLY)): "not open for writing",
		fmt.Sprint("/dev/fd/", private.Fd()):                          "not open",
	}
	if os.Getuid() != 0 {
		causes["shut/f"] = "no file can be made in the folder shut"
	}
	for path, cause := range causes {
		for _, err := range []error{Check(path), Write(path, writing("new", nil))} {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want %q", path, err, cause)
			}
		}
	}
	holds(t, "locked", "old")
}

func TestTheCheckLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Check("new"))
	if entries, _ := os.ReadDir("."); len(entries) > 0 {
		t.Errorf("it left %v", entries)
	}
}
