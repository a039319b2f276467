package server

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// origins are the sites whose pages may call the API, by the Fetch standard's CORS protocol.
type origins []string

// ParseOrigin returns a site's origin as browsers send it: in lower case, with no default port and no final slash.
func ParseOrigin(text string) (string, error) {
	address, err := url.Parse(strings.TrimSuffix(strings.ToLower(text), "/"))
	switch {
	case strings.Contains(text, "*"):
		return "", errors.New("there are no wildcards; name each site, such as https://example.com")
	case err != nil || address.Scheme == "" || address.Hostname() == "":
		return "", errors.New("give a scheme and a host, such as https://example.com or http://localhost:5173")
	case address.User != nil || address.Path != "" || strings.ContainsAny(text, "?#"):
		return "", errors.New("an origin is only a scheme, a host and a port, such as " +
			address.Scheme + "://" + address.Host)
	case strings.ContainsFunc(address.Host, func(r rune) bool { return r > unicode.MaxASCII }):
		return "", errors.New("give the host in its ASCII form, with xn--, as browsers send it")
	}
	origin := address.Scheme + "://" + strings.TrimSuffix(address.Host, ":"+address.Port())
	if address.Port() == "" {
		return origin, nil
	}
	port, err := strconv.ParseUint(address.Port(), 10, 16)
	if err != nil || port == 0 {
		return "", errors.New("a port is from 1 to 65535")
	} else if address.Scheme == "http" && port == 80 || address.Scheme == "https" && port == 443 {
		return origin, nil
	}
	return origin + ":" + strconv.FormatUint(port, 10), nil
}

func (o origins) allow(r *http.Request) bool {
	return len(o) > 0 && slices.Contains(o, r.Header.Get("Origin"))
}

// share lets the page that sent a request read the reply, and reports whether its site is allowed.
func (o origins) share(reply http.Header, r *http.Request) bool {
	if len(o) > 0 {
		reply.Add("Vary", "Origin")
	}
	if !o.allow(r) {
		return false
	}
	reply.Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
	reply.Set("Access-Control-Expose-Headers", warningHeader+", Retry-After, Allow")
	return true
}

func isPreflight(r *http.Request) bool {
	return r.Method == http.MethodOptions && r.Header.Get("Access-Control-Request-Method") != ""
}

// permit answers a preflight. It allows any method and header on any route, since a page learns nothing
// from a failed preflight, but can read the 404 or 405 of the request itself.
func (x *exchange) permit() {
	header := x.w.Header()
	header.Set("Access-Control-Allow-Methods", x.r.Header.Get("Access-Control-Request-Method"))
	if asked := x.r.Header.Get("Access-Control-Request-Headers"); asked != "" {
		header.Set("Access-Control-Allow-Headers", asked)
	}
	header.Set("Access-Control-Max-Age", "600")
	header.Add("Vary", "Access-Control-Request-Method, Access-Control-Request-Headers")
	x.status = http.StatusNoContent
	x.w.WriteHeader(x.status)
}
