package yamldoc

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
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
	return [...]string{
		"~", strconv.Quote(n.Text), "[" + strings.Join(items, ", ") + "]", "{" + strings.Join(items, ", ") + "}",
	}[n.Kind]
}

func parsed(text string) (string, error) {
	f := Parse("f.yaml", []byte(text))
	return flow(Node{Kind: List, Items: f.Documents}), f.Err()
}

var forms = map[string]string{
	`["a\/b\\/", "\ud83d\ude00"]`:              `["a/b\\/", "😀"]`,
	"# c\n":                                    ``,
	"a: 1 # c\r\nb : x#y z\r\nc:\r\n":          `{"a": "1", "b": "x#y z", "c": ~}`,
	"%YAML 1.2\n---\n  a: C:\\m.pgm\n...\n":    `{"a": "C:\\m.pgm"}`,
	"a:\n- 1\n- - 2\n  - 3\n-\n- b: 4\n  c: 5": `{"a": ["1", ["2", "3"], ~, {"b": "4", "c": "5"}]}`,
	"a:\n- 1\nb:\n    - -2\n":                  `{"a": ["1"], "b": ["-2"]}`,
	"a: [1, # c\n  {b: 2, c: [3]},\n]":         `{"a": ["1", {"b": "2", "c": ["3"]}]}`,
	`{"a":1,"b":{}}`:                           `{"a": "1", "b": {}}`,
	`- 'it''s'` + "\n" + `- "\u00e9\e\"/"`:     `["it's", "é\x1b\"/"]`,
	"a: one\n  two\nb: \"x\n  y\"":             `{"a": "one two", "b": "x y"}`,
	"a: |\n  x: 1\n  y\nb: >-\n  p\n  q\nc: 1": `{"a": "x: 1\ny\n", "b": "p q", "c": "1"}`,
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
		"a: 1\n  b: 2":                         "line 2",
		"a: 1\nb:2\nc: 3":                      "line 2",
		"a:\n\tb: 1":                           "line 2: the line is indented with a tab",
		"a: 1\nb:\u00A01\nc: 2":                "line 2: the line has a no-break space",
		"a:\n\u00A0\u00A0b: 1":                 "line 2: the line has a no-break space",
		"a: {x:1}":                             "a space after the colon",
		"a: 1\nb: 'x\nc: 1":                    "line 2",
		"a: \"\\n\"\n" + `b: "C:\Users\m.pgm"`: "line 2: in double quotes a backslash",
		"a: *b":                                "unknown anchor",
		"a: &a [*a]":                           "ends before it",
		"<<: {a: 1}":                           "merge key",
		"[a]: 1":                               "a key must be text",
		string(bomb):                           "too many values",
		strings.Repeat("1,", MaxValues+1):      "too many values",
		strings.Repeat("[", 100000):            "max depth",
		strings.Repeat("- ", MaxDepth+1):       "nest too deep",
	} {
		if _, err := parsed(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v; want %q", text, err, want)
		}
	}
}

func TestARepeatedKeyIsRefused(t *testing.T) {
	f := Parse("f.yaml", []byte("a: 1\nb: 2\na: 3"))
	f.Field(f.Documents[0], "a")
	if got := fmt.Sprint(f.Err()); got != "f.yaml, line 3: a is given twice" {
		t.Errorf("got %s", got)
	}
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
