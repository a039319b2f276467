package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/picking"
)

// addCartFlags adds the flags that describe carts, stock and pickers.
func (f *picksFlags) addCartFlags(command *cobra.Command) {
	flags, s := command.Flags(), &f.settings
	flags.IntVar(&f.cart, "cart", 0,
		"let up to `N` orders share a trip (default 1, or any number with --cart-limit)")
	flags.Var(parsed{"COLUMN=N", f.addLimit}, "cart-limit",
		"the most of a column of the orders, summed over a cart's lines, as in kg=80 or kg*qty=80; repeat for more")
	flags.StringVar(&s.QuantityColumn, "quantity-column", "",
		"the `HEADING` of the orders file's quantities, if it is not a usual one")
	flags.StringVar(&f.sources.Columns.Item, "item-column", "",
		"pick each line from the best bin that has its item under this `HEADING`")
	flags.Var(optionalPoint(&s.End), "end", "where trips end, such as a packing station (default: at the start)")
	flags.Var(parsed{"N", func(text string) (err error) {
		if s.Pickers, err = strconv.Atoi(strings.TrimSpace(text)); err != nil || s.Pickers < 1 {
			return errors.New("give a count of 1 or more")
		}
		return nil
	}}, "pickers", "share the trips among this many pickers, and give their times")
	flags.Var(parsed{"SPEED", func(text string) (err error) {
		if s.Speed, err = parseNumber(text); err != nil || s.Speed <= 0 {
			return errors.New("give a number above 0, such as 1.2")
		}
		return nil
	}}, "walk-speed", "metres walked in a second, or cells if their size is unknown (default 1)")
	flags.Var(secondsFlag(&s.PickTime), "pick-time", "the time to pick one line, such as 12s")
	flags.Var(secondsFlag(&s.TripTime), "trip-time", "the time to prepare and unload a cart, such as 2m")
	flags.StringVar(&s.ShiftStart, "shift-start", "",
		"the `TIME` at which picking starts, such as 8:00 or '2026-03-02 8:00'")
	flags.StringVar(&s.DueColumn, "due-column", "", "the `HEADING` of the times by which orders are due")
}

// secondsFlag takes a plain number as seconds.
func secondsFlag(seconds *float64) parsed {
	return parsed{"DURATION", func(text string) (err error) {
		if duration, err := time.ParseDuration(text); err == nil {
			*seconds = duration.Seconds()
			return nil
		}
		if *seconds, err = parseNumber(text); err != nil {
			return errors.New("give a time such as 12s or 1m30s")
		}
		return nil
	}}
}

func (f *picksFlags) addLimit(text string) error {
	i := strings.LastIndexByte(text, '=')
	most, err := parseNumber(text[i+1:])
	if i < 0 || err != nil {
		return errors.New("give a column of the orders and a number, as in units=20")
	}
	f.settings.Limits = append(f.settings.Limits, picking.Limit{Column: strings.TrimSpace(text[:i]), Most: most})
	return nil
}

// blame names the flag behind a fault in the settings.
func (f *picksFlags) blame(err error) error {
	fields := []string{"cart_limit", "end", "pickers", "walk_speed", "pick_time", "trip_time", "shift_start"}
	if bad, ok := errors.AsType[*gridtour.InputError](err); ok && slices.Contains(fields, bad.Field) {
		return exitWith(exitBadInput, "--%s: %s", strings.ReplaceAll(bad.Field, "_", "-"), bad.Cause)
	}
	return err
}
