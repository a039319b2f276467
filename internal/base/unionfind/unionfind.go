// Package unionfind keeps disjoint sets of small integers.
package unionfind

// Sets holds each element's parent.
type Sets []int32

// Reset makes each of count elements a set of its own, reusing the memory.
func (s *Sets) Reset(count int) {
	*s = (*s)[:0]
	for i := range int32(count) {
		*s = append(*s, i)
	}
}

// New returns count sets of one element each.
func New(count int) Sets {
	s := make(Sets, 0, count)
	s.Reset(count)
	return s
}

// Find returns the element that stands for i's set.
func (s Sets) Find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join merges a's set into b's, and reports whether they were apart.
func (s Sets) Join(a, b int32) bool {
	a, b = s.Find(a), s.Find(b)
	s[a] = b
	return a != b
}
