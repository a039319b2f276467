package textio

import "testing"

func TestInertFieldsAreRestored(t *testing.T) {
	for _, c := range [][2]string{{"@a", "'@a"}, {" +a", "' +a"}, {"-1.5", "-1.5"}, {"a=b", "a=b"}, {"'a", "'a"}} {
		field, want := c[0], c[1]
		if got := Inert(field); got != want || Restore(got) != field {
			t.Errorf("%q: got %q, restored as %q", field, got, Restore(got))
		}
	}
}
