package cli

// addGroundFlags adds the flags for poses and for the kinds of ground that only a route has.
func (p *problemFlags) addGroundFlags() {
	flags, s := p.command.Flags(), &p.spec
	flags.BoolVar(&s.AnyAngle, "any-angle", false, "take the shortest line of straight segments, at any angle")
	flags.BoolVar(&s.AnyStart, "any-start", false, "in place of a start, begin at whichever stop is best")
	flags.Var(optionalNumber("DEGREES", &s.Heading), "heading", "how the traveller faces at the start: 0 is right, 90 up")
	flags.Var(optionalNumber("DEGREES", &s.EndHeading), "end-heading", "how the traveller faces at the end")
}

func optionalNumber(shape string, to **float64) parsed {
	return parsed{shape, func(text string) error {
		value, err := parseNumber(text)
		*to = &value
		return err
	}}
}
