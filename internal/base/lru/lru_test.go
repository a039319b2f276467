package lru

import "testing"

func TestTheLeastRecentlyUsedGivesWay(t *testing.T) {
	for capacity, want := range map[int]string{1: "abacab", 2: "abcb", 3: "abc"} {
		c, created := New[rune, string](capacity), ""
		for _, key := range "abaacab" {
			value := c.Get(key, func() string {
				created += string(key)
				return string(key)
			})
			if value != string(key) {
				t.Errorf("%c has the value %s", key, value)
			}
		}
		if created != want {
			t.Errorf("capacity %d: created %s; want %s", capacity, created, want)
		}
	}
}
