package server

import (
	"bufio"
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
)

func TestSolve(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Stops, c.Limits.Cells, c.Limits.Body = 3, 20, 200 })
	for _, c := range []struct {
		query, body string
		status      int
		words       string
	}{
		{"", `{"map": "hall"}`, 200, `{"status":"optimal","cost":10,`},
		{"?time_limit=0&gap=0.5&seed=7&threads=1&stream=false", `{"map": "hall", "return": true}`, 200, `"cost":20,`},
		{"?stream=true", `{"rows": ["S.*"]}`, 200, `{"result":{"status":"optimal","cost":2,`},
		{"", `{"rows": ["S#*"]}`, 200, `"status":"infeasible"`},
		{"", `{"rows": ["S#*"], "skip_unreachable": true}`, 200, "walls shut it off"},
		{
			"?time_limit=1ns", `{"map": "field", "start": [0, 0], "stops": [[9, 9], [99, 199], [199, 5]]}`, 200,
			`"status":"feasible"`,
		},

		{"", "", 400, "there is no JSON here"},
		{"", "{\n\"map\": }", 400, "request, line 2: this is not valid JSON"},
		{"", `{}`, 400, "map: the problem has no map"},
		{"", `{"map": "hall", "radious": 1}`, 400, `did you mean "radius"?`},
		{"", `{"rows": ["S?*"]}`, 400, "rows, line 1, column 2"},
		{"?stream=true", `{"map": "hall", "stops": [[70, 0]]}`, 400, "stops[0].at"},
		{"?time_limit=2", `{"map": "hall"}`, 400, `time_limit: "2" is not a time`},
		{"?time_limit=-1s", `{"map": "hall"}`, 400, "time_limit"},
		{"?time_limit=2h", `{"map": "hall"}`, 400, "--max-time"},
		{"?gap=NaN", `{"map": "hall"}`, 400, "gap: NaN"},
		{"?seed=-1", `{"map": "hall"}`, 400, "seed"},
		{"?threads=-1", `{"map": "hall"}`, 400, "threads"},
		{"?stream=yes", `{"map": "hall"}`, 400, "stream"},
		{"?timelimit=1s", `{"map": "hall"}`, 400, `"timelimit": unknown parameter`},
		{"?seed=1&seed=2", `{"map": "hall"}`, 400, "given twice"},
		{"?seed=%zz", `{"map": "hall"}`, 400, "query"},

		{"", `{"map": "attic"}`, 404, `map: no map is named "attic"`},
		{"", `{"map": "hall", "keepout": "attic"}`, 404, `keepout: no map is named "attic"`},
		{"", `{"rows": ["S****"]}`, 413, "--max-stops"},
		{"", `{"rows": ["S......", ".......", "......*"]}`, 413, "--max-cells"},
		{"", `{"map": "hall"}` + strings.Repeat(" ", 185), 200, "optimal"},
		{"", `{"map": "hall"}` + strings.Repeat(" ", 186), 413, "200B (--max-body)"},
	} {
		s.post("/v1/solve"+c.query, c.body).expect(t, c.status, c.words)
	}
}

func TestTenTimesTheLimitGetsRightAnswersOr503(t *testing.T) {
	const solves, rounds = 2, 10
	s := start(t, func(c *Config) { c.Limits.Solves, c.Limits.Waiting = solves, 4 })
	var clients sync.WaitGroup
	for client := range uint64(10 * solves) {
		body := scattered(10, client)
		want, err := gridtour.Solve(t.Context(), s.onField(body), gridtour.Options{})
		must(t, err)
		clients.Go(func() {
			for answered := 0; answered < rounds && !t.Failed(); {
				if r := s.post("/v1/solve", body); r.status != http.StatusServiceUnavailable {
					r.expect(t, http.StatusOK, fmt.Sprintf(`{"status":"optimal","cost":%v,`, want.Cost))
					answered++
				}
			}
		})
	}
	clients.Wait()
	must(t, s.stop())
	if l := s.limiter; l.held.Load() != 0 || l.heldBytes.Load() != 0 || len(l.slots) != 0 {
		t.Errorf("the limiter still holds %d requests, %d bytes and %d slots", l.held.Load(), l.heldBytes.Load(), len(l.slots))
	}
}

func (s *running) onField(body string) gridtour.Problem {
	spec, err := problemspec.Parse("test", []byte(body))
	must(s.t, err)
	problem, err := spec.On(s.store.given["field"].floor)
	must(s.t, err)
	return problem
}

type event struct {
	Progress *struct {
		Cost       float64
		LowerBound float64 `json:"lower_bound"`
	}
	Route, Result *gridtour.Result
}

// longSearch streams a search that only its client or the server's stopping will end. It returns once a route has come.
func (s *running) longSearch() (events []event, next func() (event, bool), leave func() error) {
	t := s.t
	request := s.request(http.MethodPost, "/v1/solve?stream=true&time_limit=0", scattered(1500, 1))
	response, err := s.client.Do(request) //nolint:bodyclose // the caller leaves
	must(t, err)
	lines := bufio.NewReader(response.Body)
	next = func() (event, bool) {
		line, err := lines.ReadString('\n')
		if err != nil {
			return event{}, false
		}
		must(t, conforms(request, reply{response.StatusCode, response.Header, line}))
		return decode[event](t, line), true
	}
	for len(events) == 0 || events[len(events)-1].Route == nil {
		e, more := next()
		if !more {
			t.Fatal("the stream ended with no route")
		}
		events = append(events, e)
	}
	return events, next, response.Body.Close
}

func TestStoppingEndsAStreamWithItsBestRoute(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.Drain = 0 })
	events, next, leave := s.longSearch()
	defer func() { must(t, leave()) }()
	s.drain()
	for e, more := next(); more; e, more = next() {
		events = append(events, e)
	}
	problem, final := s.onField(scattered(1500, 1)), events[len(events)-1].Result
	if final == nil || final.Status != gridtour.Feasible || events[0].Progress == nil {
		t.Fatalf("the stream must go from progress to a feasible result, not from %+v to %+v", events[0], final)
	}
	must(t, gridtour.Check(problem, *final))
	cost, bound := math.Inf(1), 0.0
	for _, e := range events {
		if e.Route != nil {
			must(t, gridtour.Check(problem, *e.Route))
		} else if p := e.Progress; p != nil {
			if p.Cost > cost || p.LowerBound < bound || p.LowerBound > final.Cost {
				t.Errorf("%+v follows cost %v and bound %v, and the result costs %v", *p, cost, bound, final.Cost)
			}
			cost, bound = p.Cost, p.LowerBound
		}
	}
}

func TestAClientThatLeavesEndsItsSearch(t *testing.T) {
	s := start(t, func(c *Config) {
		c.Limits.Solves, c.Limits.Waiting, c.Limits.Time, c.Limits.Drain = 1, 0, 1<<50, 1<<50
	})
	_, _, leave := s.longSearch()
	s.post("/v1/solve", `{"map": "hall"}`).expect(t, http.StatusServiceUnavailable, "--max-solves")
	s.call(http.MethodGet, "/healthz", "").expect(t, http.StatusOK, "ok")
	must(t, leave())
	// Nothing else would end the search, and draining waits for it.
	must(t, s.stop())
	if !strings.Contains(s.logged.String(), `"status":499`) {
		t.Errorf("the log does not say that the client left:\n%s", s.logged)
	}
}

func TestASearchThatOutgrowsItsMemoryIsEnded(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.SolveMemory = 1 << 20 })
	// One corridor winds through 20,000 cells, and the route would walk it 5,000 times.
	lane, wall := strings.Repeat(".", 200)+"\n", strings.Repeat("#", 199)
	name := s.uploaded("winding.txt", strings.Repeat(lane+wall+".\n"+lane+"."+wall+"\n", 50))
	problem := `{"map": "` + name + `", "start": [0, 0], "ordered": true, "stops": [` +
		strings.Repeat("[0,199],[0,0],", 2500) + `[0,0]]}`
	s.post("/v1/solve?time_limit=0", problem).expect(t, http.StatusServiceUnavailable, "1MiB (--max-solve-memory)")
}
