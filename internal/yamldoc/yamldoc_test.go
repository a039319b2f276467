package yamldoc

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/gridtour/gridtour/internal/oracle"
)

// flow writes a node on one line.
func flow(n Node) string {
	var items []string
	for _, item := range n.Items {
		if n.Kind == Mapping {
			items = append(items, strconv.Quote(item.Key)+": "+flow(item))
		} else {
			items = append(items, flow(item))
		}
	}
	return [...]string{"~", strconv.Quote(n.Text), "[" + strings.Join(items, ", ") + "]", "{" + strings.Join(items, ", ") + "}"}[n.Kind]
}

func parsed(text string) (string, error) {
	f := Parse("f.yaml", []byte(text))
	return flow(Node{Kind: List, Items: f.Documents}), f.Err()
}

var forms = map[string]string{
	"# c\n":                                    ``,
	"a: 1 # c\r\nb : x#y z\r\nc:\r\n":          `{"a": "1", "b": "x#y z", "c": ~}`,
	"%YAML 1.2\n---\n  a: C:\\m.pgm\n...\n":    `{"a": "C:\\m.pgm"}`,
	"a:\n- 1\n- - 2\n  - 3\n-\n- b: 4\n  c: 5": `{"a": ["1", ["2", "3"], ~, {"b": "4", "c": "5"}]}`,
	"a:\n- 1\nb:\n    - -2\n":                  `{"a": ["1"], "b": ["-2"]}`,
	"a: [1, # c\n  {b: 2, c:[3]},\n]":          `{"a": ["1", {"b": "2", "c": ["3"]}]}`,
	`{"a":1,"b":{}}`:                           `{"a": "1", "b": {}}`,
	`- 'it''s'` + "\n" + `- "\u00e9\e\"\/"`:    `["it's", "é\x1b\"/"]`,
	"a: one\n  two\nb: \"x\n  y\"":             `{"a": "one two", "b": "x y"}`,
	"a: |\n  x: 1\n  y\nb: >-\n  p\n  q\nc: 1": `{"a": "x: 1\ny", "b": "p q", "c": "1"}`,
	"a: &p\n  x: 1\nb: *p\nc: !!float 2":       `{"a": {"x": "1"}, "b": {"x": "1"}, "c": "2"}`,
	"a: &p\n- 1\nb: [*p, &q 2, *q]":            `{"a": ["1"], "b": [["1"], "2", "2"]}`,
	"a: 1\n---\na: 2\n---\n":                   `{"a": "1"}, {"a": "2"}`,
}

func TestForms(t *testing.T) {
	for text, want := range forms {
		if got, err := parsed(text); got != "["+want+"]" || err != nil {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	bomb := []byte("a0: &a0 [x, x]\n")
	for i := range 40 {
		bomb = fmt.Appendf(bomb, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		"a: 1\n  b: 2":               `line 2: "b: 2" is out of place`,
		"a:\n    b: 1\n  c: 2":       `line 3: "c: 2" is out of place`,
		"a: 1\nb:2":                  `line 2: "b:2" is out of place`,
		"a: b: c":                    "line 1",
		"a: 1\n- b":                  "line 2",
		"a:\n\tb: 1":                 "line 2: the line is indented with a tab",
		"a:\u00A01":                  "line 1: the line has a no-break space",
		"a: [1, 2\nb: 3":             "line 1: expected a comma or ]",
		"a: {x:1}":                   "a space after the colon",
		"a: 'x\nb: 1":                "line 1: the quote ' is never closed",
		`a: "C:\maps"`:               "use single quotes",
		"a: *b":                      "has no anchor",
		"a: &a [*a]":                 "has no anchor",
		"<<: {a: 1}":                 "merge key",
		string(bomb):                 "too many values",
		strings.Repeat("[", 100000):  "nest too deep",
		strings.Repeat("- ", 100000): "nest too deep",
		strings.Repeat("! ", 100000): "nest too deep",
	} {
		if _, err := parsed(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v; want %q", text, err, want)
		}
	}
}

// randomValue returns a value for another library to write, and the node that it should be read as.
func randomValue(random *rand.Rand, depth int) (any, Node) {
	if depth == 0 {
		text := oracle.Pick(random, "a", "a b", "-1.5", "a: b", "# c", "it's", `"`, "é", "[x]", "a,b", "*p", "", " a", "null", `a\b`)
		return text, Node{Kind: Scalar, Text: text}
	}
	n, list, mapping := Node{Kind: oracle.Pick(random, List, Mapping)}, []any{}, yaml.MapSlice{}
	for i := range random.IntN(4) {
		value, item := randomValue(random, random.IntN(depth))
		item.Key = oracle.Pick(random, "k", "a key", "k: ") + strconv.Itoa(i)
		n.Items, list, mapping = append(n.Items, item), append(list, value), append(mapping, yaml.MapItem{Key: item.Key, Value: value})
	}
	if n.Kind == List {
		return list, n
	}
	return mapping, n
}

func TestReadsWhatAnotherLibraryWrites(t *testing.T) {
	oracle.Trials(t, 500, func(random *rand.Rand) {
		value, want := randomValue(random, 5)
		text, err := yaml.MarshalWithOptions(value, yaml.Flow(random.IntN(3) == 0), yaml.IndentSequence(random.IntN(2) == 0))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := parsed(string(text)); got != "["+flow(want)+"]" {
			t.Errorf("%s\ngot %s, %v\nwant %s", text, got, err, flow(want))
		}
	})
}

func FuzzParse(f *testing.F) {
	for text := range forms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := parsed(text)
		if err != nil || strings.Count(first, "[")+strings.Count(first, "{") > MaxDepth/2 {
			return
		}
		if again, err := parsed(first); again != "["+first+"]" {
			t.Errorf("%s is read back as %s, %v", first, again, err)
		}
	})
}
