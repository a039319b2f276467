package clocktime

import "testing"

func TestSeconds(t *testing.T) {
	for text, want := range map[string]float64{
		"14:30": 52200, " 0:05 ": 300, "08:00:15": 28815, "26:00": 93600, "0:00:01.5": 1.5,
		"2:30 PM": 52200, "12:10am": 600, "12:00:00\u202fPM": 43200,
	} {
		if got, err := Seconds(text); got != want || err != nil {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "14", "14:3", "14:60", "-1:00", "1:00:61", "1:2:3:4", "13:00 pm", "1:00:1e1", "a:00", "2024-01-01 14:30",
	} {
		if got, err := Seconds(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func FuzzSeconds(f *testing.F) {
	f.Add("2:30:15.5 PM")
	f.Fuzz(func(t *testing.T, text string) {
		if seconds, err := Seconds(text); err == nil && !(seconds >= 0 && seconds < 1<<32) {
			t.Errorf("%q: got %v", text, seconds)
		}
	})
}
