package server

import (
	"slices"
	"strconv"

	"github.com/gridtour/gridtour/internal/format/problemspec"
)

// warningHeader carries what the command line writes to standard error, so that a result's bytes are the same in both.
const warningHeader = "Gridtour-Warning"

// maskReview is the warnings about a mask on one map. A mask's name stands for its content.
type maskReview struct {
	mask     string
	warnings []string
}

// warn adds a header for each warning about a problem's map, prices and mask.
func (s *Server) warn(x *exchange, spec *problemspec.Spec, m *loadedMap) {
	for _, warning := range slices.Concat(m.floor.Warnings, spec.Warnings(m.floor), s.maskWarnings(spec.MaskName, m)) {
		x.w.Header().Add(warningHeader, strconv.QuoteToASCII(clipped(warning)))
	}
}

func (s *Server) maskWarnings(name string, m *loadedMap) []string {
	if last := m.lastMask.Load(); last != nil && last.mask == name {
		return last.warnings
	}
	mask := s.store.find(name)
	if mask == nil {
		return nil
	}
	review := &maskReview{name, problemspec.MaskWarnings(name, mask.floor, m.floor.Grid)}
	m.lastMask.Store(review)
	return review.warnings
}
