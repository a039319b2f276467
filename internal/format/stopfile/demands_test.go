package stopfile

import (
	"fmt"
	"strings"
	"testing"
)

func demandsOf(list List) string {
	var stops []string
	for _, s := range list.Stops {
		text := fmt.Sprint(s.Load, s.Service, s.Window, s.Vehicles)
		if s.Penalty != nil {
			text += fmt.Sprint(" ", *s.Penalty)
		}
		stops = append(stops, text)
	}
	return strings.Join(stops, "; ")
}

func TestLoadsAndTimesAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"x,y,load,service,window,penalty,vehicles\n1,2,3,4,5-6,0,a; b\n1,2,,,,,\n":                                "[3] 4 &{5 6} [a b] 0; [0] 0 <nil> []",
		"x;y;Load (kg);load_litres;load id\n1;2;1,5;2;77\n":                                                       "[1.5 2] 0 <nil> []",
		"x,y,Service (min),opens,closes\n1,2,5,2:30 PM,\n1,2,0:01,,15:00\n":                                       "[] 300 &{52200 +Inf} []; [] 60 &{0 54000} []",
		"x,y,time window\n1,2,8:00 – 9:00\n1,2,-9:00\n":                                                           "[] 0 &{28800 32400} []; [] 0 &{0 32400} []",
		"x,y,window\n1,2,\"[5,60]\"\n1,2,1.5..2\n1,2,3 to 4\n":                                                    "[] 0 &{5 60} []; [] 0 &{1.5 2} []; [] 0 &{3 4} []",
		"x,y,service\n1,2,express\n":                                                                              "[] 0 <nil> []",
		"- {x: 1, y: 2, load: [3, 4], window: ['8:00', '9:00'], vehicles: [a, b]}":                                "[3 4] 0 &{28800 32400} [a b]",
		"order,name,x,y,step,cost,skipped,vehicle,depot,time,aboard\n1,a,1,2,3,3,,A,,3,5\n2,d,0,0,6,6,,A,0,6,0\n": "[] 0 <nil> []",
	} {
		list, err := Parse("stops", []byte(text), Columns{})
		if got := demandsOf(list); err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
	list, err := Parse("stops", []byte("x,y,litres,kg\n1,2,3,4\n"), Columns{Loads: "kg,litres"})
	if got := demandsOf(list); err != nil || got != "[4 3] 0 <nil> []" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestDoubtfulTimesAreNotGuessed(t *testing.T) {
	for text, want := range map[string]string{
		"x,y,closes\n1,2,14:30\n1,2,14.45\n":     `line 3: closes is "14.45", but other times are on a clock`,
		"x,y,closes\n1,2,14:75\n":                `line 2: closes: "14:75" is not a time`,
		"x,y,window\n1,2,2:00-3:00 PM\n":         "write AM or PM after both",
		"x,y,window\n1,2,60\n":                   "not two times",
		"x,y,window,closes\n1,2,0-5,6\n":         "both give the window",
		"x,y,load\n1,2,3 kg\n":                   "not a number",
		"x,y,service,closes\n1,2,5,14:30\n":      "the service is read in seconds",
		"x,y,service (min),closes\n1,2,5,1000\n": "read as they stand",
	} {
		list, err := Parse("stops", []byte(text), Columns{})
		if got := fmt.Sprint(err, list.Warnings); !strings.Contains(got, want) {
			t.Errorf("%q: got %s; want %s", text, got, want)
		}
	}
}
