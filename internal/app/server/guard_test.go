package server

import (
	"net/http"
	"strings"
	"testing"
)

func TestOtherSitesCannotDriveTheServer(t *testing.T) {
	s := start(t, func(c *Config) { c.Hosts = []string{"Routes.example:8080"} })
	for _, c := range []struct {
		host, header, value string
		status              int
	}{
		{"localhost:8080", "", "", 200},
		{"[::1]:8080", "", "", 200},
		{"192.0.2.7", "", "", 200},
		{"routes.EXAMPLE.:443", "", "", 200},
		{"localhost:8080", "Sec-Fetch-Site", "same-origin", 200},
		{"localhost:8080", "Origin", "http://localhost:8080", 200},
		{"localhost:8080", "Sec-Fetch-Site", "cross-site", 403},
		{"localhost:8080", "Sec-Fetch-Site", "same-site", 403},
		{"localhost:8080", "Origin", "http://localhost:9000", 403},
		{"localhost:8080", "Origin", "null", 403},
		// A site that has pointed its name at the server is, to the browser, the same origin.
		{"rebound.example:8080", "Sec-Fetch-Site", "same-origin", 403},
		{"localhost.rebound.example", "", "", 403},
		{"127.0.0.1.rebound.example", "", "", 403},
	} {
		request := s.request(http.MethodPost, "/v1/solve", `{"map": "hall"}`)
		request.Host = c.host
		if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		if r := s.do(request); r.status != c.status {
			t.Errorf("%+v: got %d %s", c, r.status, r.body)
		}
	}
}

func TestAnUnknownHostGetsOnlyTheHealthCheck(t *testing.T) {
	strict, open := start(t, nil), start(t, func(c *Config) { c.Hosts = []string{"*"} })
	get := func(s *running, route string) reply {
		request := s.request(http.MethodGet, route, "")
		request.Host = "other.example"
		return s.do(request)
	}
	get(strict, "/healthz").expect(t, http.StatusOK, "ok")
	for _, route := range []string{"/", "/openapi.json", "/v1/maps"} {
		get(strict, route).expect(t, http.StatusForbidden, "--allow-host")
		get(open, route).expect(t, http.StatusOK, "")
	}
}

func TestEveryReplyHasItsTypeAndPolicy(t *testing.T) {
	s := start(t, nil)
	for _, c := range []struct {
		method, route       string
		status              int
		contentType, policy string
	}{
		{"GET", "/", 200, htmlType, pagePolicy},
		{"GET", "/page/main.js", 200, "text/javascript; charset=utf-8", dataPolicy},
		{"GET", "/page/base.css", 200, "text/css; charset=utf-8", dataPolicy},
		{"GET", "/page/jsconfig.json", 404, problemType, dataPolicy},
		{"GET", "/v2/solve", 404, problemType, dataPolicy},
		{"GET", "/v1/solve", 405, problemType, dataPolicy},
	} {
		r := s.call(c.method, c.route, "")
		if r.status != c.status || r.header.Get("Content-Type") != c.contentType ||
			r.header.Get("Content-Security-Policy") != c.policy ||
			r.header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%+v: got %d %v", c, r.status, r.header)
		}
	}
	if allowed := s.call(http.MethodPut, "/v1/maps", "").header.Get("Allow"); allowed != "GET, HEAD, POST" {
		t.Errorf("Allow is %q", allowed)
	}
}

func TestTheLogHasOneShortLineForEachRequest(t *testing.T) {
	s := start(t, nil)
	s.call(http.MethodGet, "/healthz", "")
	s.post("/v1/solve", `{"map": "hall"}`)
	s.call(http.MethodGet, "/%0Aforged%1B"+strings.Repeat("x", 5000), "")
	must(t, s.stop())
	lines := strings.Split(s.logged.String(), "\n")
	type line struct {
		Path, Map, Result string
		Status, Stops     int
	}
	if got, want := decode[line](t, lines[0]), (line{"/v1/solve", "hall", "optimal", 200, 2}); got != want {
		t.Errorf("the first line is %+v, not %+v", got, want)
	}
	if got := decode[line](t, lines[1]); !strings.HasPrefix(got.Path, "/\nforged\x1b") || len(lines[1]) > 1000 {
		t.Errorf("the second line is %s", lines[1])
	}
}
