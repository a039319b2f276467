package cli

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAnArchiveIsAnInput(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := w.AddFS(fstest.MapFS{
		"room.json": {Data: []byte(`{"map": "room.txt", "keepout": "mask.pgm"}`)},
		"room.txt":  {Data: []byte("S.*\n...\n")},
		"mask.pgm":  {Data: []byte("P2 3 2 1  1 0 1  1 1 1")},
	})
	if err != nil || w.Close() != nil {
		t.Fatal("the archive cannot be written", err)
	}
	var out, messages strings.Builder
	code := Run([]string{"solve", "-", "--format", "json"}, &archive, &out, &messages)
	if code != 0 || !strings.Contains(out.String(), `"optimal","cost":4,`) || messages.Len() > 0 {
		t.Errorf("exit %d: %s%s", code, &out, &messages)
	}
}
