package server

import (
	"net/http"
	"strings"
	"testing"
)

func TestWallsAndFreeGoWithRows(t *testing.T) {
	s := start(t, nil)
	const fields = `"walls": "1", "free": "0", "start": [0, 0], "end": [2, 0]}`
	s.post("/v1/solve", `{"rows": ["010", "000"], `+fields).expect(t, http.StatusOK, `"cost":4`)
	s.post("/v1/solve", `{"map": "hall", `+fields).expect(t, http.StatusBadRequest, "go with rows")
	s.post("/v1/solve", `{"rows": ["S"], "walls": "1", "free": "1"}`).expect(t, http.StatusBadRequest, "in both")
}

func TestWarningsAreHeaders(t *testing.T) {
	r := start(t, nil).post("/v1/solve", `{"rows": ["S"], "keepout": "field", "costs": {"é": 2}}`)
	warnings := r.header.Values(warningHeader)
	if len(warnings) != 2 || !strings.Contains(warnings[0], `\u00e9`) ||
		!strings.Contains(warnings[1], "field blocks nothing") {
		t.Errorf("got %q with %s", warnings, r.body)
	}
}
