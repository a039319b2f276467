package server

import (
	"cmp"
	"embed"
	"net/http"
	"path"
)

//go:embed page/*.html page/*.css page/*.js page/*.svg
var pageFiles embed.FS

//go:embed openapi.json
var description string

const warehousePath = "/warehouse"

func serveWarehouse(x *exchange) error {
	x.r.SetPathValue("file", "warehouse.html")
	return servePage(x)
}

// servePage does not ask package mime for types, which reads the system's tables and may call a script plain text.
func servePage(x *exchange) error {
	name := cmp.Or(x.r.PathValue("file"), "index.html")
	content, err := pageFiles.ReadFile("page/" + name)
	if err != nil {
		return noSuchRoute(x)
	}
	types := map[string]string{
		".html": htmlType, ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
		".svg": "image/svg+xml",
	}
	x.send(http.StatusOK, types[path.Ext(name)], content)
	return nil
}

func serveDescription(x *exchange) error {
	x.send(http.StatusOK, jsonType, []byte(description))
	return nil
}
