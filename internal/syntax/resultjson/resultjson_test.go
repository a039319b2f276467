package resultjson

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestObject(t *testing.T) {
	o := NewObject(0)
	o.Text("text", "[")
	o.Cells("none", nil)
	o.Cells("cells", []grid.Cell{{X: 1, Y: 2}, {X: 3, Y: 4}})
	o.Points("points", []grid.Point{{X: 0.5, Y: -2}})
	Objects(o, "items", []int{1, 2}, func(i *int) { o.Whole("i", *i); o.Number("half", float64(*i)/2) })
	const want = `{"text":"[","none":[],"cells":[[1,2],[3,4]],"points":[[0.5,-2]],"items":[{"i":1,"half":0.5},{"i":2,"half":1}]}`
	if got := string(o.Close()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestTextIsEscapedAsTheStandardLibraryDoes(t *testing.T) {
	for b := range 256 {
		text := "a" + string([]byte{byte(b)})
		if want, _ := json.Marshal(text); string(AppendText(nil, text)) != string(want) {
			t.Errorf("%q: got %s", text, AppendText(nil, text))
		}
	}
}

func TestNumbersAreExactWithNoExponent(t *testing.T) {
	for _, value := range []float64{0, -3, 1e-9, math.Sqrt2, 1 << 53, 1e25} {
		text := string(AppendNumber(nil, value))
		if back, err := strconv.ParseFloat(text, 64); back != value || err != nil || strings.Contains(text, "e") {
			t.Errorf("%v: got %s", value, text)
		}
	}
}

func TestNumbersMatchStrconv(t *testing.T) {
	oracle.Trials(t, 5000, func(random *rand.Rand) {
		scale := math.Pow10(random.IntN(9))
		value := math.Round(random.Float64()*math.Pow10(random.IntN(12))*scale) / scale
		if got, want := string(AppendNumber([]byte("10"), value)), "10"+strconv.FormatFloat(value, 'f', -1, 64); got != want {
			t.Errorf("%s, not %s", got, want)
		}
	})
}
