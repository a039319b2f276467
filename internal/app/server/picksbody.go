package server

import (
	"bytes"
	"cmp"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"github.com/gridtour/gridtour/internal/app/jsonpicks"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// parsePicks takes JSON, or a form of files with the other fields as JSON in its part settings.
func parsePicks(contentType string, body []byte) (job *jsonpicks.Job, err error) {
	job = new(jsonpicks.Job)
	if kind, parameters, _ := mime.ParseMediaType(contentType); kind == "multipart/form-data" {
		if body, err = readPicksForm(job, multipart.NewReader(bytes.NewReader(body), parameters["boundary"])); err != nil {
			return nil, err
		}
	}
	return job, job.Parse(requestName, body)
}

func readPicksForm(job *jsonpicks.Job, form *multipart.Reader) (settings []byte, err error) {
	var other picking.File
	parts := map[string]*picking.File{
		"bins": &job.Sources.Bins, "orders": &job.Sources.Orders, "map": &job.Floor, "settings": &other,
	}
	for {
		part, err := form.NextPart()
		if err == io.EOF && other.Name == "" { //nolint:errorlint // a wrapped EOF is a form that is cut short
			return []byte("{}"), nil
		} else if err == io.EOF { //nolint:errorlint // likewise
			return other.Data, nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "the form cannot be read: %s", clipped(err.Error()))
		}
		file := parts[part.FormName()]
		if file == nil || file.Name != "" {
			return nil, refuse(http.StatusBadRequest, "the form's part %s is unknown or given twice; "+
				"send the files orders, bins and map, and the other fields as JSON in settings", textio.Excerpt(part.FormName()))
		}
		*file = picking.File{Name: cmp.Or(clipped(baseName(part.FileName())), part.FormName()), Data: data}
	}
}
