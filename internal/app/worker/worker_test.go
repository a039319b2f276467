package worker

import (
	"bytes"
	"encoding/binary"
	"io"
	"strings"
	"testing"
)

// The tests in python/tests drive every action through the real caller.

func message(number uint64, k kind, body string) []byte {
	head, _ := binary.Append(nil, binary.BigEndian, header{number, k, uint64(len(body))})
	return append(head, body...)
}

func TestCallsAtOnceGetTheirOwnOutcomes(t *testing.T) {
	const planner = `"planner": "p", "definition": {"problem": {"rows": ["S.."]}}`
	calls := []struct {
		request string
		kind    kind
		holds   string
	}{
		{`{"action": "solve", "problem": {"rows": ["S.*"]}}`, answer, `"cost":2,`},
		{`{"action": "solve", "problem": {"stops": [[1, 0]]}, ` + planner + `}`, answer, `"cost":1,`},
		{`{"action": "matrix", "problem": {"stops": [[2, 0]]}, ` + planner + `}`, answer, `[0,2]`},
		{`{"action": "solve", "problem": {}, "planner": "other"}`, unknownPlanner, "not loaded"},
		{`{"action": "solve", "problem": {"rows": ["S?"]}}`, badInput, "column 2"},
		{`{"action": "fly"}`, failure, "no action"},
	}
	in, toWorker := io.Pipe()
	fromWorker, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Run(t.Context(), in, out) }()
	for number, c := range calls {
		if _, err := toWorker.Write(message(uint64(number), begin, c.request)); err != nil {
			t.Fatal(err)
		}
	}
	for range calls {
		h, body, err := receive(fromWorker, answer, badInput, unknownPlanner, failure)
		if err != nil {
			t.Fatal(err)
		} else if c := calls[h.Call]; h.Kind != c.kind || !strings.Contains(string(body), c.holds) {
			t.Errorf("%s got %c %s", c.request, h.Kind, body)
		}
	}
	toWorker.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestOtherInputIsRefused(t *testing.T) {
	err := Run(t.Context(), strings.NewReader(`{"rows": ["S.*", "..*"]}`), io.Discard)
	if err == nil || !strings.Contains(err.Error(), "only for the Python package") {
		t.Errorf("the error is %v", err)
	}
}

func FuzzReceive(f *testing.F) {
	f.Add(message(7, begin, "{}"))
	f.Add(message(7, begin, "{}")[:18])
	f.Fuzz(func(t *testing.T, data []byte) {
		h, body, err := receive(bytes.NewReader(data), begin, stop)
		if err == nil && !bytes.HasPrefix(data, message(h.Call, h.Kind, string(body))) {
			t.Errorf("%q was read as %v %q", data, h, body)
		}
	})
}
