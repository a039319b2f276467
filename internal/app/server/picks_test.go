package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/internal/app/jsonpicks"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

const hallPicks = `{"map": "hall", "bins": "bin,x,y\n007,3,0\nB,3,1\n", "orders": "order;bin;kg\n<b>;007;1\n2;B;2\n"`

func TestPicks(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Stops = 2 })
	s.post("/v1/picks", hallPicks+"}").expect(t, http.StatusOK, `"total_cost":10,`)
	s.post("/v1/picks", hallPicks+`, "cart_limit": {"kg": 3}, "pickers": 2}`).expect(t, http.StatusOK, `"total_cost":6,`)
	s.post("/v1/picks", hallPicks+`, "cart": 2, "end": [3, 2]}`).expect(t, http.StatusOK, `"total_cost":5,`)
	s.post("/v1/picks", hallPicks+`, "only": {"kg": 2}}`).expect(t, http.StatusOK, `"total_cost":6,`)
	s.post("/v1/picks?format=csv", hallPicks+"}").expect(t, http.StatusOK, "<b>,007,1,1,1")
	s.post("/v1/picks?format=excel-csv", hallPicks+"}").expect(t, http.StatusOK, `<b>;"=""007""";1;1;1`)
	s.post("/v1/picks?format=html", hallPicks+"}").expect(t, http.StatusOK, "<td>&lt;b&gt;<")
	s.post("/v1/picks?format=xlsx", hallPicks+"}").expect(t, http.StatusOK, "xl/workbook.xml")

	s.post("/v1/picks", hallPicks+`, "start": [3, 0]}`).expect(t, http.StatusOK, `"status":"infeasible"`)
	s.post("/v1/picks?format=xlsx", hallPicks+`, "start": [3, 0]}`).expect(t, http.StatusUnprocessableEntity, "the start")
	s.post("/v1/picks?format=pdf", hallPicks+"}").expect(t, http.StatusBadRequest, "is not one of")
	s.post("/v1/picks?time_limit=1h", hallPicks+"}").expect(t, http.StatusBadRequest, "--max-time")
	s.post("/v1/picks", hallPicks+`, "cart": 0}`).expect(t, http.StatusBadRequest, "cart: 0 is not 1 or more")
	s.post("/v1/picks", hallPicks+`, "stops": []}`).expect(t, http.StatusBadRequest, "stops: unknown field")
	s.post("/v1/picks", `{"map": "hall"}`).expect(t, http.StatusBadRequest, "orders: give")
	s.post("/v1/picks", strings.Replace(hallPicks, "hall", "hall.txt", 1)+"}").expect(t, http.StatusNotFound, "hall.txt")
	s.post("/v1/picks", strings.Replace(hallPicks, `2;B`, `2;B;1\n3;B`, 1)+"}").
		expect(t, http.StatusRequestEntityTooLarge, "--max-stops")
}

func TestPicksDrawTheFloorWithinTheLimitOnCells(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Cells = 2000 })
	body := `{"orders": [{"order": 1, "bin": "A", "position": [0, 0]}, {"bin": "B", "order": 1, "position": [3, 1]}]`
	r := s.post("/v1/picks", body+"}").expect(t, http.StatusOK, `"orders":["1"]`)
	if !strings.Contains(r.header.Get(warningHeader), "the floor is drawn") {
		t.Errorf("the warnings are %q", r.header.Values(warningHeader))
	}
	s.post("/v1/picks", body+`, "start": [500, 500]}`).expect(t, http.StatusBadRequest, "the limit is 2000")
}

func TestPicksFromAForm(t *testing.T) {
	s := start(t, nil)
	var book bytes.Buffer
	must(t, workbook.Write(&book,
		workbook.Page{Title: "Plan", Rows: [][]string{{"S", ".", "."}, {"#", "#", "A-1"}}},
		workbook.Page{Title: "Mon", Rows: [][]string{{"order", "bin"}, {"m", "A-1"}}},
		workbook.Page{Title: "Tue", Rows: [][]string{{"order", "bin"}, {"t", "A-1"}}}))
	post := func(field, value string) reply {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		for _, name := range []string{"map", "orders"} {
			part, err := form.CreateFormFile(name, "day.xlsx")
			must(t, err)
			fmt.Fprint(part, book.String())
		}
		must(t, form.WriteField(field, value))
		must(t, form.Close())
		request := s.request(http.MethodPost, "/v1/picks", body.String())
		request.Header.Set("Content-Type", form.FormDataContentType())
		return s.do(request)
	}
	post("settings", `{"sheet": "Tue"}`).expect(t, http.StatusOK, `"orders":["t"],"bins":["A-1"],"cells":[[2,0]]`)
	post("settings", `{}`).expect(t, http.StatusBadRequest, "could both be meant")
	post("cart", "2").expect(t, http.StatusBadRequest, "as JSON in settings")
}

func TestMatrix(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Stops, c.Limits.SolveMemory = 9000, 400<<20 })
	walled := `{"rows": ["S.*#*"]}`
	s.post("/v1/matrix", walled).expect(t, http.StatusOK, "[0,2,null],\n[2,0,null]")
	s.post("/v1/matrix?format=csv", walled).expect(t, http.StatusOK, "start,0,2,unreachable")
	s.post("/v1/matrix?format=tsplib", walled).expect(t, http.StatusUnprocessableEntity, "no_path_cost")
	s.post("/v1/matrix?format=vroom&no_path_cost=99&scale=10", walled).expect(t, http.StatusOK, "[0,20,99]")
	s.post("/v1/matrix?format=tsplib&scale=1e30", `{"map": "hall"}`).expect(t, http.StatusBadRequest, "scale")
	s.post("/v1/matrix?scale=10", walled).expect(t, http.StatusBadRequest, "apply only")
	s.post("/v1/matrix?time_limit=1ns", scattered(50, 1)).expect(t, http.StatusOK, `"timeout"`)
	s.post("/v1/matrix", `{"map": "nowhere"}`).expect(t, http.StatusNotFound, "nowhere")
	s.post("/v1/matrix", scattered(8000, 1)).expect(t, http.StatusRequestEntityTooLarge, "--max-solve-memory")
	s.post("/v1/matrix", scattered(9001, 1)).expect(t, http.StatusRequestEntityTooLarge, "--max-stops")
}

func TestPicksAndMatrixAreDescribed(t *testing.T) {
	s := start(t, nil)
	api, err := described()
	must(t, err)
	fields := jsonpicks.Fields()
	if got := slices.Sorted(maps.Keys(api.Components.Schemas["Picks"].Value.Properties)); !slices.Equal(got, fields) {
		t.Errorf("the described fields are\n%q, but the real ones\n%q", got, fields)
	}
	for route, parameters := range map[string][]string{"/v1/picks": picksParameters(), "/v1/matrix": matrixParameters()} {
		operation := api.Paths.Value(route).Post
		for i, name := range parameters {
			if len(operation.Parameters) != len(parameters) || operation.Parameters[i].Value.Name != name {
				t.Errorf("%s: %s is not described in its place", route, name)
			}
		}
		example, err := json.Marshal(operation.RequestBody.Value.Content.Get(jsonType).Example)
		must(t, err)
		for _, format := range operation.Parameters[0].Value.Schema.Value.Enum {
			s.post(fmt.Sprint(route, "?format=", format), string(example)).expect(t, http.StatusOK, "")
		}
	}
}
