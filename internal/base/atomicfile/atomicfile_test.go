package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writing(text string, fault error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, fault)
	}
}

func TestAFailureLeavesTheOldFileAlone(t *testing.T) {
	folder, fault := t.TempDir(), errors.New("fault")
	path := filepath.Join(folder, "f")
	if err := Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	err := Write(path, writing(strings.Repeat("new", 1<<16), fault))
	content, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(folder); !errors.Is(err, fault) || string(content) != "old" || len(entries) != 1 {
		t.Errorf("got %v, %.10q and the files %v", err, content, entries)
	}
}

func TestLinksAndPermissionsAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege, and permissions differ")
	}
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link),
		Write(link, writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); string(content) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("got %q with mode %v", content, info.Mode())
	}
}

func TestBufferedTellsOfAWriteThatFillIgnored(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	err := Buffered(writer, func(w io.Writer) error { _, _ = io.WriteString(w, "text"); return nil })
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
