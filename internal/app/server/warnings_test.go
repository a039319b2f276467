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

func TestAnUploadIsReadAndNamedWithItsNotation(t *testing.T) {
	s := start(t, nil)
	const form = "--b\r\nContent-Disposition: form-data; name=file; filename=m.csv\r\n\r\n0,1,0\r\n--b--\r\n"
	for query, want := range map[string]string{"walls=1&free=0": `"free":2`, "walls=0&free=1": `"free":1`} {
		request := s.request(http.MethodPost, "/v1/maps?"+query, form)
		request.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		s.do(request).expect(t, http.StatusOK, want)
	}
}
