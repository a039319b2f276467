package table

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var nameXY = Layout{Called("name", "label"), Called("x"), Called("y")}

// listed reads a table as "line:name x y" for each row.
func listed(text string) (string, error) {
	t, err := Parse("t.csv", []byte(text), nameXY)
	if err != nil {
		return "", err
	}
	columns, err := t.Need(nameXY)
	if err != nil {
		return "", err
	}
	var rows []string
	for _, row := range t.Rows {
		x, err := t.Number(row, columns[1], "x")
		if err != nil {
			return "", err
		}
		y, err := t.Number(row, columns[2], "y")
		if err != nil {
			return "", err
		}
		rows = append(rows, fmt.Sprintf("%d:%s %v %v", row.Line, row.Text(columns[0]), x, y))
	}
	return strings.Join(rows, "|"), nil
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for text, want := range map[string]string{
		"```csv\nname,x,y\na,１．５,2\n```":                        "3:a 1.5 2",
		"name,x,y\na,1.5,2":                                     "2:a 1.5 2",
		"\uFEFFY;X;Name\r\n2;1,5;a\r\n":                         "2:a 1.5 2",
		"name\tx\ty\r\xE9\t1\t2\r":                              "2:é 1 2",
		"name | x | y\n a | 1 | 2\n":                            "2:a 1 2",
		"name  x  y\n\"a b\"  1  2 \n":                          "2:a b 1 2",
		"# name x y z\na 1 2 3\n":                               "2:a 1 2",
		"sep=:\nname:x:y\na,b:1:2\n":                            "3:a,b 1 2",
		"Stops, Monday;;\n;;\nname;x;y\n\na;1;2\n;;\n":          "5:a 1 2",
		"name,x,y\n \"a, \"\"b\"\"\r\nc\" ,1,2\nd,3,4\n":        "2:a, \"b\"\nc 1 2|4:d 3 4",
		"name,x,y\n\"Big\" shelf,1,2\n5\" pipe,3,4\n":           "2:\"Big\" shelf 1 2|3:5\" pipe 3 4",
		"# Label,X (m),Y [m]\n# a remark\n#1,1,2\n":             "3:#1 1 2",
		"label,name,x,y\nb,=\"007\",1,2,,\n":                    "2:007 1 2",
		"name,x,y\na,1,2\n\uFEFFname,x,y\nb,3,4\n":              "2:a 1 2|4:b 3 4",
		"name,x,y\na,\"1,5\",\u22122e1\n":                       "2:a 1.5 -20",
		"name;x;y\na;1,234;1\n":                                 "2:a 1.234 1",
		"name,x,y\na,1.234,1\n":                                 "2:a 1.234 1",
		"name;x;y\na;1.234;0.5\n":                               "2:a 1.234 0.5",
		"name,x,y\na,\"1,234\",\"1,234.5\"\n":                   "2:a 1234 1234.5",
		"name;x;y\na;1.234,5;1\u00A0234\nb;1'234.5;1.234.567\n": "2:a 1234.5 1234|3:b 1234.5 1.234567e+06",
	} {
		if got, err := listed(text); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRefusalsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "t.csv: the table is empty",
		"PK\x03\x04\x00":                   "save the sheet as CSV",
		"\xD0\xCF\x11\xE0":                 "save the sheet as CSV",
		"Title\nname,x,z\na,1,2\n":         `line 2: no column is called "y"; this row has "name", "x", "z"`,
		"name,x,y,X\na,1,2,3\n":            `line 1: columns 2 and 4 are both called "x"`,
		"name,x,y\na,1,5,2,5\n":            "line 2: the row has 5 fields, but the header on line 1 has 3",
		"name,x,y,\na,1,5,2,\n":            "line 2: the row has 4 fields",
		"name,x,y\n\"a,1,2\nb,3,4\n":       "line 2: a field opens with",
		"name,x,y\n\"a,1,2\n\"b\",3,4\n":   "line 2: a field opens with",
		"name x y z\n1 2 3\n":              "line 2: the row has 3 fields",
		"name,x,y\na,1\n":                  "line 2: y is missing",
		"name,x,y\na,NaN,1\n":              `line 2: x is "NaN", which is not a number`,
		"name,x,y\na,1e999,1\n":            "not a number",
		"name,x,y\na,1_0,1\n":              "not a number",
		"name,x,y\na,1 2,1\n":              "not a number",
		"name\tx\ty\na\t1,234\t1\n":        "could mean 1.234 or 1234",
		"name;x;y\na;1.234;1,5\n":          "could mean 1.234 or 1234",
		strings.Repeat("a,", MaxColumns+1): "too many columns",
		strings.Repeat(strings.Repeat(",", 4095)+"\n", MaxFields/4096+1): "too many fields",
	} {
		if _, err := listed(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v; want %q", text, err, want)
		}
	}
}

func TestEveryColumnIsKeptAsRead(t *testing.T) {
	got, err := Parse("t.csv", []byte(",Order No.,Coord\n0,17 ,\"[19.5, 21.0]\"\n"), Layout{Called("order_no")})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got.Header.Cells, []string{"", "Order No.", "Coord"}) ||
		!slices.Equal(got.Rows[0].Cells, []string{"0", "17 ", "[19.5, 21.0]"}) {
		t.Errorf("got %v", got)
	}
}

func TestSeparatorWithNoHeader(t *testing.T) {
	for text, want := range map[string]byte{
		"1,2\n3,4": ',', "1,5;2,5\n3,5;4,5": ';', "1, 2\n3, 4": ',', "1 2\n3 4": ' ', "a;b,1,2\nc,3,4": ',',
		"1\t2,5": '\t', "1": ',', "sep=;\n1,2": ';',
	} {
		if got, err := Parse("t.csv", []byte(text)); err != nil || got.Separator != want || got.HasHeader() {
			t.Errorf("%q: got %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"name,x,y\na,1,2\n", "sep=;\r\nT;;\r\nname;x (m);y\r\n\"a\"\"\n\";1.234,5;2", "x y name\n1 2 \"a b\"", "1\t2\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := listed(text); err != nil && !strings.HasPrefix(err.Error(), "t.csv") {
			t.Errorf("the error %q does not name the file", err)
		}
		// Whatever a cell holds, it comes back from a well-formed file.
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\r\uFEFF") {
			return
		}
		var file bytes.Buffer
		if err := csv.NewWriter(&file).WriteAll([][]string{{"name", "x", "y"}, {text, "1", "2"}}); err != nil {
			t.Fatal(err)
		}
		got, err := Parse("t.csv", file.Bytes(), nameXY)
		if err != nil || len(got.Rows) != 1 || !slices.Equal(got.Rows[0].Cells, []string{text, "1", "2"}) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestRowsAboveTheHeaderMustBeTitles(t *testing.T) {
	for above, isData := range map[string]bool{
		"SO-17,B12": true, "Export 2024,Page 1": false, "Orders,today": false, "SO-17": false,
	} {
		_, err := Parse("t.csv", []byte(above+"\norder,bin\nSO-2,A1"), Layout{Called("order"), Called("bin")})
		if (err != nil) != isData {
			t.Errorf("%q: got %v", above, err)
		}
	}
}
