package server

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/site"
)

func blankPNG(t *testing.T, side int) string {
	picture := image.NewGray(image.Rect(0, 0, side, side))
	copy(picture.Pix, bytes.Repeat([]byte{255}, len(picture.Pix)))
	var file strings.Builder
	must(t, png.Encode(&file, picture))
	return file.String()
}

const levelTMX = `<map width="3" height="2" tilewidth="1" tileheight="1"><tileset firstgid="1" source="../set.tsx"/>
<layer name="a"><data encoding="csv">0,1,0,0,0,0</data></layer>
<objectgroup name="b"><object name="start"/><object name="gem" x="2"/></objectgroup></map>`

const levelTSX = `<tileset><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>`

func TestUploadOfATiledMap(t *testing.T) {
	s := start(t, nil)
	s.upload("set.tsx", levelTSX, "level.tmx", levelTMX).expect(t, http.StatusOK, `"occupied":1`)
	s.upload("level.tmx", levelTMX).expect(t, http.StatusOK, "set.tsx: the form has no file of this name")
	named := s.request(http.MethodPost, "/v1/maps?wall_layer=a&wall_layer=b",
		"--b\r\nContent-Disposition: form-data; name=file; filename=level.tmx\r\n\r\n"+levelTMX+"\r\n--b--")
	named.Header.Set("Content-Type", "multipart/form-data; boundary=b")
	s.do(named).expect(t, http.StatusOK, `"wall_layers":["a","b"]`)
	s.post("/v1/solve", `{"map": "hall", "wall_layers": ["a"]}`).expect(t, http.StatusBadRequest, "wall_layers")
	s.post("/v1/solve", `{"map": "hall", "keys": true}`).expect(t, http.StatusBadRequest, "lines as rows")
}

func TestUpload(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Cells = 100 })
	for _, c := range []struct {
		files  []string
		status int
		words  string
	}{
		{[]string{"floor.txt", "S~*E\n"}, 200, `"format":"text"`},
		{[]string{"plan.csv", "S,,*\n,#,\n"}, 200, `"format":"csv"`},
		{[]string{"arena.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n"}, 200, `"format":"movingai"`},
		{[]string{"bare.png", blankPNG(t, 10)}, 200, `"format":"image"`},
		{[]string{"depot.pgm", depotPGM, "depot.yaml", depotYAML}, 200, `"units":"metres","resolution":0.5`},
		{
			[]string{
				"turned.yaml", strings.NewReplacer("image: ", `image: maps\`, "0, 0]", "0, 1]").Replace(depotYAML), "depot.pgm",
				depotPGM,
			}, 200, `"warnings":["turned.yaml: `,
		},
		{[]string{`..\../<b> c.txt`, "S*\n"}, 200, `"name":"_b__c-`},

		{nil, 400, "the form has no file"},
		{[]string{"", "S*\n"}, 400, "has no file name"},
		{[]string{"a.txt", "S*\n", "b.txt", "S*\n"}, 400, "more than one map"},
		{[]string{"depot.yaml", depotYAML, "depot.pgm", depotPGM, "b.txt", "S*\n"}, 400, "more than one map"},
		{[]string{"depot.yaml", depotYAML, "other.pgm", depotPGM}, 400, "depot.pgm: the form has no file of this name"},
		{[]string{"ragged.txt", "S..\n.\n..*\n"}, 400, "ragged.txt, line 2"},
		{[]string{"wide.png", blankPNG(t, 11)}, 413, "--max-cells"},
		{[]string{"depot.yaml", depotYAML, "depot.pgm", blankPNG(t, 11)}, 413, "--max-cells"},
	} {
		s.upload(c.files...).expect(t, c.status, c.words)
	}
	s.post("/v1/maps", "S*\n").expect(t, http.StatusBadRequest, "multipart/form-data")
	cut := s.request(http.MethodPost, "/v1/maps",
		"--b\r\nContent-Disposition: form-data; name=file; filename=a.txt\r\n\r\nS*")
	cut.Header.Set("Content-Type", "multipart/form-data; boundary=b")
	s.do(cut).expect(t, http.StatusBadRequest, "the form cannot be read")
}

func TestAnUploadIsNamedByItsContentUntilDeleted(t *testing.T) {
	s, replica := start(t, nil), start(t, nil)
	name := s.uploaded("hall.txt", "S.*\n")
	if again, elsewhere, other := s.uploaded("hall.txt", "S.*\n"), replica.uploaded("hall.txt",
		"S.*\n"), replica.uploaded("hall.txt", "S*.\n"); again != name || elsewhere != name || other == name {
		t.Errorf("%s became %s again and %s on a replica, and another map %s", name, again, elsewhere, other)
	}
	listed := decode[struct{ Maps []loadedMap }](t, s.call(http.MethodGet, "/v1/maps", "").body).Maps
	if len(listed) != 3 || listed[1].Name != "hall" || listed[1].Uploaded || listed[2].Name != name ||
		!listed[2].Uploaded {
		t.Errorf("the list is %+v", listed)
	}
	s.post("/v1/solve", `{"map": "`+name+`"}`).expect(t, http.StatusOK, `"cost":2,`)
	s.call(http.MethodDelete, "/v1/maps/"+name, "").expect(t, http.StatusNoContent, "")
	s.call(http.MethodDelete, "/v1/maps/"+name, "").expect(t, http.StatusNotFound, name)
	s.post("/v1/solve", `{"map": "`+name+`"}`).expect(t, http.StatusNotFound, name)
	s.call(http.MethodDelete, "/v1/maps/hall", "").expect(t, http.StatusBadRequest, "only uploaded maps")
}

func TestNoRequestReadsAFile(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	must(t, os.WriteFile("secret.txt", []byte(hallText), 0o600))
	must(t, os.WriteFile("depot.pgm", []byte(depotPGM), 0o600))
	s := start(t, nil)
	for _, prefix := range []string{"", "./", filepath.ToSlash(folder) + "/"} {
		for _, route := range []string{"/v1/solve", "/v1/cells"} {
			s.post(route, `{"map": "`+prefix+`secret.txt"}`).expect(t, http.StatusNotFound, "never a path")
			s.post(route, `{"map": "hall", "keepout": "`+prefix+`secret.txt"}`).expect(t, http.StatusNotFound, "never a path")
		}
		s.upload("depot.yaml", strings.Replace(depotYAML, "depot.pgm", prefix+"depot.pgm", 1)).expect(t,
			http.StatusBadRequest, "the form has no file of this name")
	}
	s.call(http.MethodGet, "/page/..%2Fsecret.txt", "").expect(t, http.StatusNotFound, "no such route")
}

func TestCells(t *testing.T) {
	s := start(t, nil)
	s.post("/v1/cells", `{"rows": ["S2#", "~1E"], "keepout": "`+s.uploaded("mask.txt", "...\n#..\n")+`"}`).expect(t,
		http.StatusOK,
		`{"runs":[0,2,1,1,2,1,0,2],"kinds":[{"terrain":"."},{"terrain":"#","blocked_by":"wall"},{"terrain":"~","blocked_by":"keepout"}],"width":3,"height":2,`+
			`"drawn":{"start":[0,0],"end":[2,1],"stops":[{"name":"2","at":[1,0]},{"name":"1","at":[1,1]}],"before":[["1","2"]]}}`)
	depot := s.uploaded("depot.yaml", depotYAML, "depot.pgm", depotPGM)
	s.post("/v1/cells", `{"map": "`+depot+`", "radius": 0.5}`).expect(t, http.StatusOK,
		`{"runs":[0,3,1,1,2,1,0,3,3,1,2,1,0,2],"kinds":[{"terrain":"."},{"terrain":"unknown","blocked_by":"unknown"},{"terrain":".","blocked_by":"radius"},`)
	s.post("/v1/cells", `{"map": "`+depot+`", "unknown": "free"}`).expect(t, http.StatusOK, `{"terrain":"unknown"}`)
	s.post("/v1/cells", `{"map": "`+depot+`", "keepout": "hall"}`).expect(t, http.StatusBadRequest, "keepout: ")
	s.post("/v1/cells", `{"rows": ["S..", "..."], "size": 2}`).expect(t, http.StatusOK,
		`{"runs":[0,2,1,4],"kinds":[{"terrain":"."},{"terrain":".","blocked_by":"size"}]`)
	for obstacle := clearance.Wall; obstacle < clearance.Obstacles; obstacle++ {
		if text, _ := (cellKind{grid.Floor, obstacle}).MarshalJSON(); !bytes.Contains(text, []byte("blocked_by")) {
			t.Errorf("obstacle %d has no name", obstacle)
		}
	}
	s.post("/v1/cells", `{"map": "hall", "radius": -1}`).expect(t, http.StatusBadRequest, "radius: ")
}

func TestOnlyAStaleUploadGivesWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startInMemory(t, func(c *Config) { c.Limits.MapMemory = 40 << 10 })
		first, second := s.uploaded("first.txt", hallText), s.uploaded("second.txt", hallText)
		s.upload("large.txt", blankText(600)).expect(t, http.StatusRequestEntityTooLarge, "--max-map-memory")

		time.Sleep(staleAfter - time.Minute)
		s.post("/v1/solve", `{"map": "`+first+`"}`).expect(t, http.StatusOK, "optimal")
		full := s.upload("third.txt", hallText).expect(t, http.StatusServiceUnavailable, "--max-map-memory")
		if wait := full.header.Get("Retry-After"); wait != "61" {
			t.Errorf("Retry-After is %s, where the second map is stale in a minute", wait)
		}
		time.Sleep(time.Minute)
		s.uploaded("third.txt", hallText)
		s.post("/v1/solve", `{"map": "`+first+`"}`).expect(t, http.StatusOK, "optimal")
		s.post("/v1/solve", `{"map": "`+second+`"}`).expect(t, http.StatusNotFound, second)
	})
}

func TestUploadsPlannersStayWithinTheBudget(t *testing.T) {
	hall := start(t, nil).store.given["hall"]
	s := start(t, func(c *Config) { c.Limits.MapMemory = 6*hall.bytes() + 2*hall.plannerBytes })
	solve := func(name, more string) *loadedMap {
		s.post("/v1/solve", `{"map": "`+name+`"`+more+`}`).expect(t, http.StatusOK, "optimal")
		return s.store.find(name)
	}
	var names []string
	for i := range 4 {
		names = append(names, s.uploaded(fmt.Sprint(i, ".txt"), hallText))
		if solve(names[i], "").planner == nil || s.store.mapBytes+s.store.plannerBytes > s.store.budget {
			t.Fatalf("with %d maps, the last must have a planner within the budget: %+v", i+1, s.store)
		}
	}
	if s.store.find(names[0]).planner != nil {
		t.Error("the oldest planner is kept")
	}
	kept := s.store.find(names[3]).planner
	first := (*site.Handle)(kept).Cache().Site(site.Ground{Rules: grid.Rules{Moves: 4}})
	stillHeld := func() bool { return (*site.Handle)(kept).Cache().Site(first.Ground) == first }
	if solve(names[3], `, "return": true`).planner != kept || !stillHeld() {
		t.Error("the same rules must share a planner and its indexes")
	}
	if solve(names[3], `, "moves": 8`).planner != kept || stillHeld() {
		t.Error("a planner must keep the indexes for one set of rules only")
	}
	names = append(names, s.uploaded("large.txt", blankText(100)))
	if solve(names[4], `, "start": [0, 0], "stops": [[99, 99]]`).planner != nil {
		t.Error("a planner larger than the budget is kept")
	}
	for _, name := range names {
		s.call(http.MethodDelete, "/v1/maps/"+name, "")
	}
	if s.store.mapBytes != 0 || s.store.plannerBytes != 0 {
		t.Errorf("with no uploads, %d and %d bytes are still counted", s.store.mapBytes, s.store.plannerBytes)
	}
}
