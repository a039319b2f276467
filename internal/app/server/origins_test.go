package server

import (
	"net/http"
	"strings"
	"testing"
)

const friend = "https://app.example"

func TestAnOriginIsSpeltAsBrowsersSendIt(t *testing.T) {
	for text, want := range map[string]string{
		"HTTPS://App.Example/":    friend,
		"https://app.example:443": friend,
		"https://app.example:":    friend,
		"http://app.example:443":  "http://app.example:443",
		"http://[::1]:080":        "http://[::1]",
		"http://localhost:5173":   "http://localhost:5173",
		"tauri://localhost":       "tauri://localhost",
	} {
		if got, err := ParseOrigin(text); got != want || err != nil {
			t.Errorf("%s: got %q and %v, want %s", text, got, err, want)
		}
	}
}

func TestAMalformedOriginIsRefused(t *testing.T) {
	for words, texts := range map[string][]string{
		"no wildcards":        {"*", "https://*.example"},
		"a scheme and a host": {"", "null", "app.example", "localhost:5173", "//app.example", "file:///a", "http://a b"},
		"such as " + friend:   {friend + "/app", friend + "?", friend + "#top", "https://me@app.example"},
		"xn--":                {"https://bücher.example"},
		"from 1 to 65535":     {friend + ":0", friend + ":65536"},
	} {
		for _, text := range texts {
			if _, err := ParseOrigin(text); err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("%q: got %v, want %s", text, err, words)
			}
		}
	}
}

func (s *running) requestFrom(origin, method, route, body string) *http.Request {
	request := s.request(method, route, body)
	request.Header.Set("Origin", origin)
	request.Header.Set("Sec-Fetch-Site", "cross-site")
	return request
}

func TestOnlyAnAllowedSiteReadsRepliesAndErrors(t *testing.T) {
	s := start(t, func(c *Config) { c.Origins = []string{"http://localhost:5173", friend} })
	for _, c := range []struct {
		origin, method, route, body string
		status                      int
	}{
		{friend, "POST", "/v1/solve", `{"map": "hall"}`, 200},
		{friend, "POST", "/v1/solve?stream=true", `{"map": "hall"}`, 200},
		{friend, "POST", "/v1/solve", `{`, 400},
		{friend, "GET", "/v2/solve", "", 404},
		{friend, "GET", "/healthz", "", 200},
		{friend + ":8443", "POST", "/v1/solve", `{"map": "hall"}`, 403},
		{"http://app.example", "POST", "/v1/solve", `{"map": "hall"}`, 403},
		{"null", "POST", "/v1/solve", `{"map": "hall"}`, 403},
		{"https://other.example", "GET", "/v1/maps", "", 200},
	} {
		r := s.do(s.requestFrom(c.origin, c.method, c.route, c.body))
		reader, exposed := "", ""
		if c.origin == friend {
			reader, exposed = friend, "Gridtour-Warning, Retry-After, Allow"
		}
		if r.status != c.status || r.header.Get("Access-Control-Allow-Origin") != reader ||
			r.header.Get("Access-Control-Expose-Headers") != exposed || r.header.Get("Vary") != "Origin" {
			t.Errorf("%+v: got %d %v", c, r.status, r.header)
		}
	}
}

func TestOnlyAnAllowedSitePassesAPreflight(t *testing.T) {
	s := start(t, func(c *Config) { c.Origins = []string{friend} })
	preflight := func(origin, host string) (int, http.Header) {
		request := s.requestFrom(origin, http.MethodOptions, "/v1/maps/hall", "")
		request.Host = host
		request.Header.Set("Access-Control-Request-Method", "DELETE")
		request.Header.Set("Access-Control-Request-Headers", "content-type")
		response, err := s.client.Do(request)
		must(t, err)
		defer response.Body.Close()
		return response.StatusCode, response.Header
	}
	if status, header := preflight(friend, "localhost"); status != http.StatusNoContent ||
		header.Get("Access-Control-Allow-Origin") != friend || header.Get("Access-Control-Allow-Methods") != "DELETE" ||
		header.Get("Access-Control-Allow-Headers") != "content-type" {
		t.Errorf("the allowed site got %d %v", status, header)
	}
	if status, header := preflight("https://other.example", "localhost"); status != http.StatusForbidden ||
		header.Get("Access-Control-Allow-Origin") != "" {
		t.Errorf("another site got %d %v", status, header)
	}
	if status, _ := preflight(friend, "unknown.example"); status != http.StatusForbidden {
		t.Errorf("an unknown host got %d", status)
	}
}
