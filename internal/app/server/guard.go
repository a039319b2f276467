package server

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// guard keeps other sites' pages from driving the server through their visitor's browser.
type guard struct {
	hosts   []string
	origins origins
	forgery http.CrossOriginProtection
}

// check lets any health check through, since load balancers call it by names of their own.
func (g *guard) check(r *http.Request) error {
	if r.URL.Path == healthPath {
		return nil
	}
	if host := hostName(r.Host); !g.knows(host) {
		return refuse(http.StatusForbidden,
			"the server does not answer to the name %s; start it with --allow-host to add one", textio.Excerpt(host))
	}
	if !g.origins.allow(r) && (isPreflight(r) || g.forgery.Check(r) != nil) {
		return refuse(http.StatusForbidden,
			"the request comes from another site's page; start the server with --allow-origin to let that site in")
	}
	return nil
}

// knows reports whether a name is safe from DNS rebinding, by which a site points its own
// name at this server and so becomes its origin. No site controls localhost or an IP address.
func (g *guard) knows(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return true
	}
	return slices.ContainsFunc(g.hosts, func(allowed string) bool { return allowed == "*" || hostName(allowed) == host })
}

// hostName drops the port, an IPv6 address's brackets, a final dot and the case.
func hostName(authority string) string {
	if host, _, err := net.SplitHostPort(authority); err == nil {
		authority = host
	}
	return strings.ToLower(strings.TrimSuffix(strings.Trim(authority, "[]"), "."))
}

// The page may load and call only its own origin, may not be framed, and may not turn text into markup.
const (
	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
	// The warehouse view also shows the files of a plan: a picture, and sheets that have their own style and no script.
	warehousePolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; " +
		"img-src 'self' blob: data:; frame-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; " +
		"frame-ancestors 'none'; require-trusted-types-for 'script'"
	dataPolicy = "default-src 'none'; frame-ancestors 'none'"
)

// setSafeHeaders shares one allocation among the values, as every reply needs them.
func setSafeHeaders(header http.Header, contentType, path string) {
	values := []string{contentType, dataPolicy, "nosniff", "same-origin", "no-store"}
	if contentType == htmlType && path == warehousePath {
		values[1] = warehousePolicy
	} else if contentType == htmlType {
		values[1] = pagePolicy
	}
	for i, name := range [...]string{
		"Content-Type", "Content-Security-Policy", "X-Content-Type-Options", "Cross-Origin-Resource-Policy", "Cache-Control",
	} {
		header[name] = values[i : i+1 : i+1]
	}
}
