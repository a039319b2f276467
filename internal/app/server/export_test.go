package server

import (
	"strings"
	"testing"
)

func TestExport(t *testing.T) {
	s := start(t, nil)
	hall := `{"map": "hall", "skip_unreachable": true, "stops": [{"name": "<script>", "at": [6, 0]}, {"name": "b", "at": [3, 0]}]}`
	depot := `{"map": "` + s.uploaded("depot.yaml", depotYAML, "depot.pgm", depotPGM) +
		`", "start": [-0.75, 1.25], "stops": [[0.75, 0.25]]}`
	solved := func(problem string) string {
		return `{"problem": ` + problem + `, "result": ` + s.post("/v1/solve", problem).body + `}`
	}
	for _, c := range []struct {
		format, body string
		status       int
		words        string
	}{
		{"svg", solved(hall), 200, "&lt;script&gt;"},
		{"png", solved(hall), 200, "\x89PNG"},
		{"csv", solved(hall), 200, `,b,3,0,,,"stop ""b"" at 3,0 is on a wall`},
		{"nav2-waypoints", solved(depot), 200, "pose: [0.75, 0.25, 0.0]"},
		{"nav2-goal", solved(depot), 200, "{poses: ["},
		{"nav2-path", solved(depot), 200, "x: -0.75, y: 1.25"},
		{"nav2-goal", solved(hall), 400, "this map is in cells"},
		{"gif", solved(hall), 400, `format: "gif" is not one of csv,`},
		{"svg", strings.Replace(solved(hall), `"path":[[0,0],`, `"path":[[0,0],[3,0],`, 1), 400, "result: "},
		{"svg", solved(`{"rows": ["S#*"]}`), 400, "no route"},
		{"svg", `{"problem": ` + hall + `}`, 400, "give both problem and result"},
		{"svg", `{"problem": {"moves": "four"}, "result": {}}`, 400, "problem.moves"},
		{"svg", strings.Replace(solved(hall), "hall", "attic", 1), 404, "attic"},
	} {
		s.post("/v1/export?format="+c.format, c.body).expect(t, c.status, c.words)
	}
}
