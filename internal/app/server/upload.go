package server

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
	"github.com/gridtour/gridtour/mapfile"
)

// formFile is an uploaded file.
type formFile struct {
	name string
	data []byte
}

// wallLayerParameter is the only one that may repeat.
const wallLayerParameter = "wall_layer"

// mostFormFiles has room for a Tiled map's tilesets and templates.
const mostFormFiles = 256

func (s *Server) uploadMap(x *exchange) error {
	query, err := x.query("walls", "free", "sheet", wallLayerParameter)
	if err != nil {
		return err
	}
	options := mapfile.Options{MaxCells: s.limits.Cells, Walls: query.Get("walls"), Free: query.Get("free")}
	options.Sheets, options.WallLayers = query["sheet"], query[wallLayerParameter]
	m, err := withSlot(x.r.Context(), s.limiter, func(int) (*loadedMap, error) {
		files, err := readForm(x.r.Header.Get("Content-Type"), x.body)
		if err != nil {
			return nil, err
		}
		name := uploadName(files, options)
		if known := s.store.find(name); known != nil {
			return known, nil
		}
		floor, err := parseUpload(files, options)
		if err != nil {
			return nil, err
		}
		if err := workbook.CheckRead("sheet", options.Sheets, floor.Sheet); err != nil {
			return nil, err
		}
		m := newLoadedMap(name, floor)
		m.Uploaded = true
		return m, s.store.add(m)
	})
	if err != nil {
		return err
	}
	x.mapName = m.Name
	return sendJSON(x, http.StatusOK, m)
}

// readParts returns a form's files, of which there must be some, with their folders, and any of the given fields
// with no name. It works in memory, where net/http's form would spill to disk.
func readParts(contentType string, body []byte, wanted string, fields ...string) (parts []formFile, err error) {
	kind, parameters, _ := mime.ParseMediaType(contentType)
	if kind != "multipart/form-data" {
		return nil, refuse(http.StatusBadRequest, "the request is not a form; %s", wanted)
	}
	form := multipart.NewReader(bytes.NewReader(body), parameters["boundary"])
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that is cut short
			break
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "the form cannot be read: %s", clipped(err.Error()))
		}
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if disposition["filename"] == "" && !slices.Contains(fields, part.FormName()) {
			return nil, refuse(http.StatusBadRequest, "the form's field %s has no file name; %s",
				textio.Excerpt(part.FormName()), wanted)
		}
		if len(parts) == mostFormFiles {
			return nil, refuse(http.StatusBadRequest, "the form has too many files: the limit is %d", mostFormFiles)
		}
		parts = append(parts, formFile{disposition["filename"], data})
	}
	if !slices.ContainsFunc(parts, func(part formFile) bool { return part.name != "" }) {
		return nil, refuse(http.StatusBadRequest, "the form has no file; %s", wanted)
	}
	return parts, nil
}

// readForm returns a map and then the files that it names, all without their folders.
func readForm(contentType string, body []byte) ([]formFile, error) {
	const wanted = "send one map's files as multipart/form-data: one file, a ROS map's YAML and its image, " +
		"or a Tiled map and its tilesets"
	files, err := readParts(contentType, body, wanted)
	for i := range files {
		files[i].name = baseName(files[i].name)
	}
	switch {
	case err != nil:
		return nil, err
	case len(files) == 1 || len(files) == 2 && isYAML(files[0].name) && !isYAML(files[1].name):
		return files, nil
	case len(files) == 2 && isYAML(files[1].name) && !isYAML(files[0].name):
		return []formFile{files[1], files[0]}, nil
	}
	if others := slices.DeleteFunc(slices.Clone(files), isTiledPart); len(others) == 1 {
		return append(others, slices.DeleteFunc(files, func(f formFile) bool { return !isTiledPart(f) })...), nil
	}
	return nil, refuse(http.StatusBadRequest, "the form has files of more than one map; %s", wanted)
}

func isYAML(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}

// isTiledPart holds for a tileset or a template. Either may be called .json, as a map may.
func isTiledPart(file formFile) bool {
	extension := strings.ToLower(path.Ext(file.name))
	has := func(key string) bool { return jsondoc.HasKey(file.data, key) }
	return slices.Contains([]string{".tsx", ".tsj", ".tx", ".tj"}, extension) ||
		extension == ".json" && !has("layers") && (has("tilewidth") || has("object"))
}

// baseName takes either system's separators.
func baseName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }

// parseUpload looks for the files that a map names only in the form, by their names without folders.
func parseUpload(files []formFile, options mapfile.Options) (*mapfile.Map, error) {
	options.ReadFile = func(name string) ([]byte, error) {
		for _, file := range files[1:] {
			if file.name == baseName(name) {
				return file.data, nil
			}
		}
		return nil, textio.Errorf(clipped(baseName(name)), 0,
			"the form has no file of this name; upload it together with the map that names it")
	}
	return mapfile.Parse(files[0].name, files[0].data, options)
}

// uploadName is the first file's stem and a digest of the files. The same upload thus has
// the same name on every replica, and no upload can replace another.
func uploadName(files []formFile, options mapfile.Options) string {
	const longestStem = 40
	digest := sha256.New()
	for _, file := range files {
		fmt.Fprintf(digest, "%q %d\n", file.name, len(file.data))
		digest.Write(file.data)
	}
	if options.Walls+options.Free != "" {
		fmt.Fprintf(digest, "walls %q free %q\n", options.Walls, options.Free)
	}
	for _, sheet := range options.Sheets {
		fmt.Fprintf(digest, "sheet %q\n", sheet)
	}
	for _, layer := range options.WallLayers {
		fmt.Fprintf(digest, "wall layer %q\n", layer)
	}
	stem := []rune(strings.TrimSuffix(files[0].name, path.Ext(files[0].name)))
	stem = stem[:min(len(stem), longestStem)]
	for i, r := range stem {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' {
			stem[i] = '_'
		}
	}
	return fmt.Sprintf("%s-%x", cmp.Or(string(stem), "map"), digest.Sum(nil)[:10])
}
