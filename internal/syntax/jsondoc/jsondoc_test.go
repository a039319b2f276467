package jsondoc

import (
	"fmt"
	"strings"
	"testing"
)

// walk reads an object whose keys say the types of their values.
func walk(text string) (values []string, err error) {
	r := New("f", 10, []byte(text))
	var field func(key []byte)
	field = func(key []byte) {
		switch string(key) {
		case "text":
			values = append(values, r.Text())
		case "bool":
			values = append(values, fmt.Sprint(r.Bool()))
		case "pair":
			values = append(values, fmt.Sprint(Pair(r, "two numbers", r.Whole)))
		case "list":
			r.List(2, func(int) { r.Object(field) })
		default:
			values = append(values, fmt.Sprint(r.Line()), string(r.Raw()))
		}
	}
	r.Object(field)
	return values, r.Err()
}

func TestValues(t *testing.T) {
	values, err := walk("{\"te\\u0078t\": \"a\\\"é\", \"bool\": null,\r\n\"list\": [{\"bool\": true}, {\"pair\": [4.0, -1e2]}],\r\"raw\": [\"]\", {}],\n\"last\":1}")
	if got := strings.Join(values, "|"); got != `a"é|true|[4 -100]|12|["]", {}]|13|1` || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestFaultsNameTheLineAndTheField(t *testing.T) {
	for text, want := range map[string]string{
		" ":                                   "line 10: there is no JSON here",
		"{\n\"text\": 'a'}":                   "line 11: this is not valid JSON",
		"[]":                                  "expected an object in { }, not []",
		"{\"list\": [{},\n{\"bool\": 1}]}":    "line 11: list[1].bool: expected true or false, not 1",
		`{"text": "a", "text": "b"}`:          "text: the field is given twice",
		`{"list": [{}, {}, {}]}`:              "list: the list is too long: the limit is 2",
		`{"pair": [1, 2, 3]}`:                 "pair: expected two numbers, but the list has 3 items",
		`{"pair": [1.5, 2]}`:                  "pair[0]: expected a whole number",
		`{"pair": [1, 1e999]}`:                "pair[1]: expected a number",
		`{"a":` + strings.Repeat("[", 20_000): "exceeded max depth",
	} {
		if _, err := walk(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v; want %q", text, err, want)
		}
	}
}
