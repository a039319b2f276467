package server

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/gridtour/gridtour/internal/app/opening"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// unpackedPerBody is how much larger than the largest body an archive's files may be.
const unpackedPerBody = 4

// open replies with what some files or a loaded map hold. It keeps nothing.
func (s *Server) open(x *exchange) error {
	query, err := x.query("map", "as")
	if err != nil {
		return err
	}
	if as := query.Get("as"); as != "" && as != "stops" && as != "speed_mask" {
		return refuse(http.StatusBadRequest, "as: %s is not stops or speed_mask", textio.Excerpt(as))
	}
	reply, err := withSlot(x.r.Context(), s.limiter, func(int) ([][]byte, error) {
		documents, stops, err := s.readOpened(x, query)
		if missing, ok := errors.AsType[*opening.MissingError](err); ok {
			lacking := refuse(http.StatusBadRequest, "%s", clipped(missing.Error()))
			lacking.Missing = missing.Path
			return nil, lacking
		} else if err != nil && x.r.Context().Err() != nil {
			return nil, interruption(x.r.Context())
		} else if err != nil {
			return nil, err
		}
		reply := replyBuffer{reservation: reservation{share: &x.reply}}
		buffered := bufio.NewWriterSize(&reply, cellsBuffer)
		written := writeOpened(buffered, documents, stops)
		err = cmp.Or(buffered.Flush(), written)
		return reply.pieces, err
	})
	if err == nil {
		x.send(http.StatusOK, jsonType, reply...)
	}
	return err
}

func (s *Server) readOpened(x *exchange, query url.Values) ([]*opening.Document, *opening.Stops, error) {
	if query.Has("map") {
		document, err := s.openLoaded(query.Get("map"))
		return []*opening.Document{document}, nil, err
	}
	files, problem, err := readFolder(x)
	if err != nil {
		return nil, nil, err
	}
	var documents []*opening.Document
	var list *opening.StopList
	switch {
	case query.Get("as") != "stops":
		documents, list, err = opening.Open(x.r.Context(), files, opening.Options{
			MaxCells: s.limits.Cells, MaxUnpacked: min(s.limits.Body, 1<<28) * unpackedPerBody,
			Admit: func(m *mapfile.Map) error { return x.reply.take(floorBytes(m)) },
		})
	case len(files) > 1:
		err = refuse(http.StatusBadRequest, "open one stop list at a time")
	default:
		list, err = opening.ReadStops(files[0])
	}
	for _, document := range documents {
		err = cmp.Or(err, s.checkStops(document.Stops()))
		if query.Get("as") == "speed_mask" {
			document.AsSpeedMask()
		}
	}
	if err != nil || list == nil {
		return documents, nil, err
	}
	stops, err := s.openStops(list, problem)
	return nil, stops, err
}

func (s *Server) openLoaded(name string) (*opening.Document, error) {
	m := s.store.find(name)
	if m == nil {
		return nil, unknownMap("map", name)
	}
	document, err := opening.OfMap(m.Name, m.floor)
	if err != nil {
		return nil, err
	}
	document.LoadedAs = m.contentName()
	return document, s.checkStops(document.Stops())
}

func (s *Server) openStops(list *opening.StopList, problem []byte) (*opening.Stops, error) {
	if problem == nil {
		return nil, refuse(http.StatusBadRequest, "a stop list needs a map; send one with it, or the field problem")
	}
	spec, err := problemspec.Parse("problem", problem)
	if err != nil {
		return nil, err
	}
	stops, err := list.On(&s.service, spec)
	if err != nil {
		return nil, err
	}
	return stops, s.checkStops(len(stops.Stops))
}

// readFolder returns a form's files, and its field problem or nil.
func readFolder(x *exchange) (files []opening.File, problem []byte, err error) {
	const wanted = "send a problem, maps, a ZIP archive or a stop list as multipart/form-data"
	parts, err := readParts(x.r.Header.Get("Content-Type"), x.body, wanted, "problem")
	for _, part := range parts {
		if part.name == "" {
			problem = part.data
		} else {
			files = append(files, opening.File{Path: part.name, Data: part.data})
		}
	}
	return files, problem, err
}

func writeOpened(w *bufio.Writer, documents []*opening.Document, stops *opening.Stops) error {
	fmt.Fprint(w, `{"documents":[`)
	for i, document := range documents {
		if i > 0 {
			fmt.Fprint(w, ",")
		}
		if err := document.Write(w); err != nil {
			return err
		}
	}
	fmt.Fprint(w, "]")
	if stops != nil {
		text, err := json.Marshal(stops)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, `,"stop_list":%s`, text)
	}
	_, err := fmt.Fprint(w, "}\n")
	return err
}
