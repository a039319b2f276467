package opening

import (
	"bufio"
	"bytes"
	"encoding/json"
	"testing"

	"github.com/gridtour/gridtour/mapfile"
)

func FuzzOpen(f *testing.F) {
	f.Add("a.json", `{"map": "b.txt", "keepout": "b.txt", "vehicles": [{"name": 7, "end": null}]}`, "b.txt", "S~*\n")
	f.Add("a.json", `{"floors": [{"rows": ["S."]}, {"rows": [".."]}]}`, "b.csv", "x,y,floor,closes\n1,0,1,9:00\n")
	f.Add("a.yaml", "image: b.pgm\nresolution: 1\norigin: [0, 0, 0]\n", "b.pgm", "P2 2 1 255 254 0")
	f.Fuzz(func(t *testing.T, firstName, first, secondName, second string) {
		files := []File{{firstName, []byte(first)}, {secondName, []byte(second)}}
		options := Options{MaxCells: 1 << 12, MaxUnpacked: 1 << 16, Admit: func(*mapfile.Map) error { return nil }}
		documents, _, _ := Open(t.Context(), files, options)
		for _, document := range documents {
			var text bytes.Buffer
			w := bufio.NewWriter(&text)
			if err := document.Write(w); err != nil || w.Flush() != nil || !json.Valid(text.Bytes()) {
				t.Errorf("%v in %s", err, text.Bytes())
			}
		}
	})
}
