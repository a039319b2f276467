package jsonapi

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// parseJob reads a problem without a map. It returns the id, where that can be read, even with an error.
func parseJob(file string, line int, text []byte) (id []byte, spec problemspec.Spec, err error) {
	if !utf8.Valid(text) {
		if text, err = textio.Decode(file, text); err != nil {
			return nil, spec, textio.Errorf(file, line, "this line is not text")
		}
	}
	if trimmed := bytes.TrimSpace(text); bytes.HasPrefix(trimmed, []byte("[")) || string(trimmed) == "{" {
		return nil, spec, textio.Errorf(file, line,
			"each job must be one whole object in { } on a line of its own, with no list around the jobs")
	}
	r := jsondoc.New(file, line, text)
	r.Object(func(key []byte) {
		switch string(key) {
		case "id":
			id = r.Raw()
			if !isID(id) {
				r.Fail("expected text in quotes or a number, not %.40s", id)
			}
		case "map", "rows", "floors":
			r.Fail("a job cannot have a map of its own: every job runs on the batch's map")
		case "walls", "free", "wall_layers", "keys":
			r.Fail("the map is read once for all jobs: give this as a flag, or in the batch's problem file")
		default:
			spec.ReadField(r, key)
		}
	})
	if r.Err() != nil {
		id = salvageID(text)
	}
	return id, spec, r.Err()
}

// isID tells a string or a number from other JSON values.
func isID(value []byte) bool {
	return len(value) > 0 && (value[0] == '"' || value[0] == '-' || value[0] >= '0' && value[0] <= '9')
}

// salvageID finds a bad job's id, if the syntax holds as far as that.
func salvageID(text []byte) []byte {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		var value json.RawMessage
		key, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			break
		}
		// A number that the line ends in may have lost digits.
		if key == "id" && isID(value) && (value[0] == '"' || decoder.InputOffset() < int64(len(text))) {
			return value
		}
	}
	return nil
}
