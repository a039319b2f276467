package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/clocktime"
)

// addFleetFlags adds the flags for loads, time and vehicles.
func (p *problemFlags) addFleetFlags() {
	flags, s := p.command.Flags(), &p.spec
	flags.Var(parsed{"N", p.setVehicles}, "vehicles", "share the stops among this many equal vehicles")
	flags.Var(parsed{"N[,N]", p.setCapacity}, "capacity", "the most that a vehicle holds, of each kind of load")
	flags.Var(optionalNumber("COST", &s.Range), "range", "the most cost between calls at a depot: a battery")
	flags.Var(parsed{"[NAME=]X,Y[+TIME]", p.addDepot}, "depot",
		"where a vehicle may unload and recharge, and how long that takes; repeat for more")
	flags.Var(optionalNumber("COST", &s.MaxCost), "max-cost", "the most cost for a vehicle's whole route")
	flags.Var(parsed{"COST", p.setSpeed}, "speed", "the cost covered in one unit of time (default 1)")
	flags.Var(parsed{"TIME,TIME", p.setWindow}, "window",
		"when vehicles leave, and by when they finish. A time such as 14:30 stands for seconds")
	flags.Var(optionalNumber("COST", &s.FixedCost), "fixed-cost", "what it costs to use a vehicle at all")
	flags.Var(parsed{"A,B[=LOAD]", p.addShipment}, "shipment",
		"one vehicle carries a load from the stop named A to B; repeat for more")
	flags.StringVar((*string)(&s.Objective), "objective", "",
		"`total|longest`: minimise all costs, or the latest finish (default total)")
	completeFrom(p.command, "objective", string(gridtour.Total), string(gridtour.Longest))
}

func (p *problemFlags) setVehicles(text string) error {
	count, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || count < 1 {
		return errors.New("give a count of 1 or more; a problem file can list vehicles that differ")
	}
	p.spec.Vehicles = []gridtour.Vehicle{{Count: count}}
	return nil
}

func parseLoad(text string) (load gridtour.Load, _ error) {
	for part := range strings.SplitSeq(strings.Trim(text, " []"), ",") {
		amount, err := parseNumber(part)
		if err != nil {
			return nil, err
		}
		load = append(load, amount)
	}
	return load, nil
}

func (p *problemFlags) setCapacity(text string) (err error) {
	p.spec.Capacity, err = parseLoad(text)
	return err
}

func (p *problemFlags) setSpeed(text string) (err error) {
	p.spec.Speed, err = parseNumber(text)
	return err
}

// parseTime gives a default for empty text.
func (p *problemFlags) parseTime(text string, absent float64) (float64, error) {
	if clocktime.Is(text) {
		p.spec.Clock = true
		return clocktime.Seconds(text)
	} else if strings.TrimSpace(text) == "" {
		return absent, nil
	}
	value, err := parseNumber(text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number, or a time such as 14:30", text)
	}
	return value, nil
}

func (p *problemFlags) setWindow(text string) (err error) {
	first, second, paired := strings.Cut(strings.Trim(text, " []"), ",")
	if !paired {
		return errors.New("give two times, as in 0,600 or 8:00,16:30; either may be left empty")
	}
	w := &gridtour.Window{}
	p.spec.Window = w
	if w.Opens, err = p.parseTime(first, 0); err != nil {
		return err
	}
	w.Closes, err = p.parseTime(second, math.Inf(1))
	return err
}

func (p *problemFlags) addDepot(text string) (err error) {
	var depot gridtour.Depot
	if i := strings.LastIndexByte(text, '='); i >= 0 {
		depot.Name, text = text[:i], text[i+1:]
	}
	// A plus after a digit is no sign of a coordinate or an exponent.
	if i := strings.LastIndexByte(text, '+'); i > 0 && strings.ContainsAny(text[i-1:i], "0123456789") {
		if depot.Service, err = p.parseTime(text[i+1:], 0); err != nil {
			return err
		}
		text = text[:i]
	}
	depot.At, err = p.position(text, problemspec.Depots, len(p.spec.Depots), 0)
	p.spec.Depots = append(p.spec.Depots, depot)
	return err
}

func (p *problemFlags) addShipment(text string) (err error) {
	var shipment gridtour.Shipment
	if i := strings.LastIndexByte(text, '='); i >= 0 {
		if shipment.Load, err = parseLoad(text[i+1:]); err != nil {
			return err
		}
		text = text[:i]
	}
	names := strings.Split(text, ",")
	if len(names) != 2 {
		return errors.New("give two stops' names and any load, as in a,b=2")
	}
	shipment.From, shipment.To = strings.TrimSpace(names[0]), strings.TrimSpace(names[1])
	p.spec.Shipments = append(p.spec.Shipments, shipment)
	return nil
}
