package gridtour

// clash is two fields that cannot go together.
type clash struct {
	field, other string
	holds        bool
}

// refuseClashes holds the one table of the combinations that are not supported. docs/problems.md repeats it.
func (p *Problem) refuseClashes() error {
	for _, c := range [...]clash{
		{"any_start", "loads, time or vehicles", p.AnyStart && p.isFleet()},
	} {
		if c.holds {
			return inputError(c.field, "it cannot be combined with %s", c.other)
		}
	}
	return nil
}

// matrixField names a field whose ground has no way to its costs but a whole matrix, or is empty.
func (p *Problem) matrixField() string {
	if p.AnyStart && !p.Return {
		return "any_start"
	}
	return ""
}
