package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/gridtour/gridtour/internal/format/problemspec"
)

var loadedDescription struct {
	once sync.Once
	*openapi3.T
	err error
}

func described() (*openapi3.T, error) {
	d := &loadedDescription
	d.once.Do(func() { d.T, d.err = openapi3.NewLoader().LoadFromData([]byte(description)) })
	return d.T, d.err
}

// conforms checks a reply's status, headers, type and body. A request outside the description may only be
// refused, or be for the page's files.
func conforms(request *http.Request, r reply) error {
	api, err := described()
	if err != nil {
		return err
	}
	path := request.URL.Path
	if strings.HasPrefix(path, "/v1/maps/") {
		path = "/v1/maps/{name}"
	}
	item := api.Paths.Value(path)
	if item == nil || item.GetOperation(request.Method) == nil {
		if strings.HasPrefix(path, "/page/") && r.status == http.StatusOK {
			return nil
		}
		return fits(api.Components.Schemas["Error"], r.body)
	}
	response := item.GetOperation(request.Method).Responses.Status(r.status)
	if response == nil {
		return errors.New("the status is not described")
	}
	for name, header := range response.Value.Headers {
		if !header.Value.Required && r.header.Get(name) == "" {
			continue
		}
		if err := fits(header.Value.Schema, r.header.Get(name)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	contentType := r.header.Get("Content-Type")
	switch content := response.Value.Content.Get(contentType); {
	case content == nil && r.body != "":
		return fmt.Errorf("the type %s is not described", contentType)
	case content != nil && strings.HasSuffix(contentType, "json"):
		for line := range strings.Lines(r.body) {
			if contentType != linesType {
				return fits(content.Schema, r.body)
			} else if err := fits(content.Schema, line); err != nil {
				return err
			}
		}
	}
	return nil
}

func fits(schema *openapi3.SchemaRef, text string) error {
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return err
	}
	return schema.Value.VisitJSON(value)
}

func TestTheDescriptionIsValidAndComplete(t *testing.T) {
	api, err := openapi3.NewLoader().LoadFromData([]byte(start(t, nil).call(http.MethodGet, "/openapi.json", "").body))
	must(t, err)
	must(t, api.Validate(t.Context()))
	same := func(what string, described, actual []string) {
		t.Helper()
		slices.Sort(described)
		slices.Sort(actual)
		if !slices.Equal(described, actual) {
			t.Errorf("the described %s are\n%q, but the real ones\n%q", what, described, actual)
		}
	}

	var describedRoutes, routes []string
	for path, item := range api.Paths.Map() {
		for method := range item.Operations() {
			describedRoutes = append(describedRoutes, method+" "+path)
		}
	}
	for path, methods := range new(Server).routes() {
		for method := range methods {
			if !strings.HasPrefix(path, "/page/") {
				routes = append(routes, method+" "+strings.TrimSuffix(path, "{$}"))
			}
		}
	}
	same("routes", describedRoutes, routes)
	same("fields of a problem", slices.Collect(maps.Keys(api.Components.Schemas["Problem"].Value.Properties)),
		slices.Clone(problemspec.Names[:]))

	var parameters, formats []string
	for _, parameter := range api.Paths.Value("/v1/solve").Post.Parameters {
		parameters = append(parameters, parameter.Value.Name)
	}
	same("parameters of a solve", parameters, solveParameters())
	for _, format := range api.Paths.Value("/v1/export").Post.Parameters[0].Value.Schema.Value.Enum {
		formats = append(formats, fmt.Sprint(format))
	}
	same("formats", formats, slices.Collect(maps.Keys(exportFormats())))
}

func TestAProblemWithEveryFieldFitsTheDescriptionAndSolves(t *testing.T) {
	s := start(t, nil)
	api, err := described()
	must(t, err)
	example, err := json.Marshal(api.Paths.Value("/v1/solve").Post.RequestBody.Value.Content.Get(jsonType).Example)
	must(t, err)
	s.post("/v1/solve", string(example)).expect(t, http.StatusOK, `"optimal"`)

	problem := `{"map": "hall", "keepout": "field", "start": [3, 0], "end": [6, 2], "return": false, "ordered": false, "any_order": true,
		"stops": [[0, 2], {"name": "a", "at": [3, 1], "within": 1}, {"name": "b", "any_of": [[6, 0], [5, 0]]}], "before": [["b", "a"]],
		"moves": 8, "corners": "cut", "diagonal_cost": 1.5, "costs": {"~": 3}, "fewest_turns": true, "skip_unreachable": true,
		"radius": 0.5, "unknown": "free", "snap": 1}`
	must(t, fits(api.Components.Schemas["Problem"], problem))
	s.post("/v1/solve", problem).expect(t, http.StatusOK, `"snapped":[{"what":"start"`)
}

func TestAFleetFitsTheDescriptionAndIsExportedWhole(t *testing.T) {
	s := start(t, nil)
	api, err := described()
	must(t, err)
	problem := `{"rows": ["S......"], "return": true, "capacity": [2, 2], "range": 50, "max_cost": 99, "window": ["8:00", null],
		"speed": 2, "fixed_cost": 1, "objective": "total", "vehicles": [{"name": "cart", "count": 2, "return": true}],
		"depots": [{"name": "dock", "at": [4, 0], "service": "0:01"}], "shipments": [{"from": "a", "to": "b", "load": [0, 0]}],
		"stops": [{"name": "a", "at": [3, 0], "load": [2, 1], "service": 5, "window": [0, "9:00"], "vehicles": ["cart-2"]},
			{"name": "b", "at": [5, 0], "load": [2, 1], "penalty": 100}]}`
	must(t, fits(api.Components.Schemas["Problem"], problem))
	solved := s.post("/v1/solve", problem)
	solved.expect(t, http.StatusOK, `{"depot":0,"name":"dock"`)
	both := `{"problem": ` + problem + `, "result": ` + solved.body + `}`
	s.post("/v1/export?format=csv", both).expect(t, http.StatusOK, "2,dock,4,0,4,4,,cart-2,0,28807,0,0")
	s.post("/v1/export?format=svg", both).expect(t, http.StatusOK, "vehicle cart-2")
	s.post("/v1/export?format=nav2-goal", both).expect(t, http.StatusBadRequest, "one vehicle's route")
	s.post("/v1/export?format=nav2-goal&vehicle=van", both).expect(t, http.StatusBadRequest, "none is named")
	s.post("/v1/export?format=svg&vehicle=cart-2", both).expect(t, http.StatusBadRequest, "shows them all")
}
