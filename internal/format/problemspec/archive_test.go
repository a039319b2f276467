package problemspec

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/mapfile"
)

// zipped takes each file's name and then its content.
func zipped(t testing.TB, files ...string) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		file, err := w.Create(files[i])
		if err == nil {
			_, err = io.WriteString(file, files[i+1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestAnArchiveFindsItsMainFile(t *testing.T) {
	for want, files := range map[string][]string{
		"a.zip/site/p.json":                {"site/", "", "site/p.json", "", "__MACOSX/site/._p.json", "", "m.yaml", ""},
		"a.zip/m.YAML":                     {"m.pgm", "", "m.YAML", ""},
		"a.zip/maps/m.txt":                 {`maps\m.txt`, ""},
		"could mean any of a.json, b.json": {"b.json", "", "a.json", "", "m.txt", ""},
		"holds no problem":                 {"empty/", ""},
		"leads out of the archive":         {"../p.json", ""},
		"two files called":                 {"p.json", "", "./p.json", ""},
	} {
		a, err := OpenArchive("a.zip", zipped(t, files...))
		if err == nil && a.Main != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %+v, %v", files, a, err)
		}
	}
	if IsArchive(zipped(t, "[Content_Types].xml", "")) {
		t.Error("a workbook is taken for an archive")
	}
}

func TestPathsStayInsideAnArchive(t *testing.T) {
	const header = "image: /elsewhere/m.pgm\nresolution: 1\norigin: [0, 0, 0]\n"
	a, err := OpenArchive("a.zip", zipped(t, "jobs/p.json", "", "maps/m.yaml", header, "maps/m.pgm", "P2 2 1 1 1 1"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := Files(a.ReadFile).LoadMap(Beside(a.Main, `..\maps\m.yaml`), mapfile.Options{})
	if err != nil || m.Grid.Width() != 2 {
		t.Errorf("got %v, %v", m, err)
	}
	refusals := map[string]string{"../../m.txt": "leads out", "/m.txt": "leads out", "m.txt": "no such file"}
	for path, want := range refusals {
		if _, err := a.ReadFile(Beside(a.Main, path)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestAnArchivesSizesAreLimitedAndChecked(t *testing.T) {
	refusals := map[uint64]string{1<<30 + 1: "limit is 1024 MiB", 641 << 20: "limit is 640 MiB", 1: "cannot be read"}
	for size, want := range refusals {
		var data bytes.Buffer
		w := zip.NewWriter(&data)
		file, _ := w.CreateRaw(&zip.FileHeader{Name: "m.txt", CompressedSize64: 3, UncompressedSize64: size})
		if _, err := io.WriteString(file, "S.*"); err != nil || w.Close() != nil {
			t.Fatal("the archive cannot be written")
		}
		a, err := OpenArchive("a.zip", data.Bytes())
		if err == nil {
			_, err = a.ReadFile(a.Main)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a declared size of %d: got %v", size, err)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(zipped(f, "p.json", "{}", "maps/m.txt", "S.*"))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := OpenArchive("a.zip", data)
		if err == nil {
			_, err = a.ReadFile(a.Main)
		}
		if err != nil && !strings.HasPrefix(err.Error(), "a.zip") {
			t.Errorf("the error %v names no file", err)
		}
	})
}
