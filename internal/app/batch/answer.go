package batch

import (
	"slices"

	"github.com/gridtour/gridtour/internal/syntax/resultjson"
)

// answer is a job's result line.
type answer struct {
	text []byte
	// fault is the message of a bad job.
	fault string
	// abandoned says that the run was stopped before the job had a route.
	abandoned bool
}

func errorAnswer(id []byte, err error) answer {
	object := resultjson.NewObject(128)
	object.Text("status", "error")
	object.Text("error", err.Error())
	return answer{text: withID(id, object.Close()), fault: err.Error()}
}

// withID makes a line of a JSON object that has fields, with the id as its first.
func withID(id, object []byte) []byte {
	if id == nil {
		id = []byte("null")
	}
	return slices.Concat([]byte(`{"id":`), id, []byte(","), object[1:], []byte("\n"))
}
