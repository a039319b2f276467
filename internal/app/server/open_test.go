package server

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// maskPGM closes the second cell of the depot's top row.
const maskPGM = "P2 4 3 255  254 0 254 254  254 254 254 254  254 254 254 254"

// zipped takes each file's name and then its content.
func zipped(t *testing.T, files ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		file, err := archive.Create(files[i])
		must(t, err)
		fmt.Fprint(file, files[i+1])
	}
	must(t, archive.Close())
	return packed.String()
}

func TestOpenReadsFilesAsTheCommandDoes(t *testing.T) {
	s := start(t, nil)
	const twins = `{"map": "floor/depot.yaml", "keepout": "mask/depot.yaml", "start": [-0.75, 1.25]}`
	folder := []string{
		"job.json", twins, "floor/depot.yaml", depotYAML, "floor/depot.pgm", depotPGM,
		"mask/depot.yaml", depotYAML, "mask/depot.pgm", maskPGM,
	}
	for _, c := range []struct {
		files []string
		want  string
	}{
		{[]string{"a.txt", "S2.1E\n"}, `"problem":{"before":[["1","2"]],"end":[4,0],"moves":4,"start":[0,0],"stops":[{"name":"2"`},
		{[]string{"a.txt", "..~\n"}, `"problem":{"costs":{"~":1},"moves":4,"stops":[]},"warnings":["the map's character '~'`},
		{[]string{"a.json", `{"rows": ["@aA"], "keys": true, "heading": 90, "size": null}`}, `{"doors":[{"key":"a","cells":[[2,0]]}],"heading":90,"moves"`},
		{[]string{"a.json", `{"floors": [{"rows": ["S."]}, {"name": "up", "rows": [".*"]}]}`}, `"stops":[{"name":"*1","at":[1,0,1]}]`},
		{[]string{"b.csv", "name,x,y,closes\nbin,1,0,14:30\n", "a.txt", "S.*\n"}, `"stops":[{"name":"bin","at":[1,0],"window":[null,"14:30"]}]`},
		{[]string{"a.json", `{"rows": ["S*"]}`, "notes.md", "# Notes\n\nSee.\n"}, `"not opened: notes.md`},
		{[]string{"set.tsx", levelTSX, "level.tmx", levelTMX}, `{"documents":[{"name":"level"`},
		{[]string{"f/a.json", `{"rows": ["S*"]}`, "f/b.csv", "x,y\n0,0\n"}, `"not opened: f/b.csv lists stops`},
		{[]string{"a.json", `{"rows": ["S."], "stops": [[1, 0]]}`, "b.csv", "x,y\n0,0\n"}, `"b.csv replaces the stops of a.json"`},
		{folder, `{"terrain":".","keepout":true}`},
		{[]string{"all.zip", zipped(t, folder...)}, `{"terrain":".","keepout":true}`},
	} {
		s.postFiles("/v1/open", c.files...).expect(t, http.StatusOK, c.want)
	}
	for _, c := range []struct {
		files         []string
		want, missing string
	}{
		{[]string{"depot.yaml", depotYAML}, "depot.yaml also needs depot.pgm", "depot.pgm"},
		{[]string{"job.json", twins, "depot.yaml", depotYAML, "depot.pgm", depotPGM}, "job.json also needs", "mask/depot.yaml"},
		{[]string{"a.txt", "S.\n", "b.csv", "x,y\n1,0\n7,0\n"}, "b.csv, line 3: ", ""},
		{[]string{"b.csv", "x,y\n1,0\n"}, "a stop list needs a map", ""},
		{[]string{"a.json", `{"rows": ["S*"]}`, "b.csv", "x,y\n1,zero\n"}, "Nor is it a stop list: b.csv, line 2", ""},
		{[]string{"a.json", `{"rows": ["S*"], "moves": 5}`}, "a.json: moves", ""},
	} {
		refused := s.postFiles("/v1/open", c.files...).expect(t, http.StatusBadRequest, c.want)
		if missing := decode[refusal](t, refused.body).Missing; missing != c.missing {
			t.Errorf("%q is missing, want %q", missing, c.missing)
		}
	}
}

func TestOpenKeepsToTheLimits(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Cells, c.Limits.Stops, c.Limits.Body = 20, 2, 2000 })
	s.postFiles("/v1/open", "a.txt", blankText(5)).expect(t, http.StatusRequestEntityTooLarge, "--max-cells")
	s.postFiles("/v1/open", "a.zip", zipped(t, "a.json", `{"map": "a.txt"}`, "a.txt", blankText(5))).
		expect(t, http.StatusRequestEntityTooLarge, "--max-cells")
	s.postFiles("/v1/open", "a.txt", "S***\n").expect(t, http.StatusRequestEntityTooLarge, "--max-stops")
	s.postFiles("/v1/open", "a.zip", zipped(t, "a.txt", strings.Repeat("\n", 9000))).
		expect(t, http.StatusBadRequest, "8000 bytes unpacked")
}

func TestAContentNameFindsOnlyItsOwnCells(t *testing.T) {
	s := start(t, nil)
	name := s.store.find("hall").contentName()
	s.post("/v1/open?map=hall", "").expect(t, http.StatusOK, `"loaded_as":"`+name+`"`)
	s.post("/v1/solve", `{"map": "`+name+`"}`).expect(t, http.StatusOK, `"cost":10`)
	s.post("/v1/solve", `{"map": "`+strings.Replace(name, "hall", "field", 1)+`"}`).expect(t, http.StatusNotFound, "")
}
