package gridtour

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// roster is a valid problem's vehicles and shipments, with defaults filled in and names resolved.
type roster struct {
	// members has one for each vehicle, with counts expanded, or else the lone traveller.
	members []member
	lone    bool
	kinds   int
	// allowed lists, in ascending order, the members that may serve each stop. Nil means all.
	allowed [][]int32
	// shipped has the stops of each shipment.
	shipped [][2]int32
}

// member is one vehicle. A limit that is not set is infinite.
type member struct {
	name string
	terminals
	capacity                         Load
	reach, maxCost, speed, fixedCost float64
	window                           Window
}

// terminals are where a vehicle starts and ends.
type terminals struct {
	start, end      grid.Point
	hasEnd, returns bool
}

func orElse[T any](set *T, otherwise T) T {
	if set != nil {
		return *set
	}
	return otherwise
}

func always() Window { return Window{0, math.Inf(1)} }

func (p *Problem) depotName(depot int) string {
	return valid.DepotName(p.Depots[depot].Name, depot)
}

// member lays a vehicle over the problem's defaults.
func (p *Problem) member(v *Vehicle, kinds int) member {
	end, returns := p.End, p.Return
	if v.End != nil || v.Return != nil {
		end, returns = v.End, orElse(v.Return, false)
	}
	m := member{
		terminals: terminals{orElse(v.Start, p.Start), orElse(end, grid.Point{}), end != nil, returns},
		capacity:  slices.Repeat(Load{math.Inf(1)}, kinds),
		reach:     orElse(cmp.Or(v.Range, p.Range), math.Inf(1)),
		maxCost:   orElse(cmp.Or(v.MaxCost, p.MaxCost), math.Inf(1)),
		speed:     cmp.Or(v.Speed, p.Speed, 1),
		fixedCost: orElse(cmp.Or(v.FixedCost, p.FixedCost), 0),
		window:    orElse(cmp.Or(v.Window, p.Window), always()),
	}
	copy(m.capacity, p.Capacity)
	copy(m.capacity, v.Capacity)
	return m
}

// roster checks the fields of a fleet. It returns nil if the problem has none.
func (p *Problem) roster() (*roster, error) {
	if !p.isFleet() {
		return nil, nil
	}
	kinds, fault := p.validateFleet()
	if fault != nil {
		return nil, asError(fault)
	}
	r := &roster{lone: len(p.Vehicles) == 0, kinds: kinds}
	named, fault := r.enlist(p)
	if fault != nil {
		return nil, asError(fault)
	}
	return r, asError(cmp.Or(r.resolveStops(p, named), r.resolveShipments(p)))
}

// enlist returns the members that each name stands for: one, or all of a vehicle with a count.
func (r *roster) enlist(p *Problem) (map[string][]int32, *valid.Fault) {
	vehicles, named := p.Vehicles, map[string][]int32{}
	if r.lone {
		vehicles = []Vehicle{{}}
	}
	for i := range vehicles {
		v := &vehicles[i]
		m, group := p.member(v, r.kinds), []int32(nil)
		claim := func(name string, members []int32) *valid.Fault {
			if named[name] != nil {
				return valid.Faultf("name", "two vehicles are named %q", name).InItem("vehicles", i)
			}
			named[name] = members
			return nil
		}
		for k := range max(v.Count, 1) {
			m.name = valid.VehicleName(v.Name, v.Count, k, len(r.members))
			group = append(group, int32(len(r.members)))
			r.members = append(r.members, m)
			if fault := claim(m.name, group[k:k+1]); fault != nil {
				return nil, fault
			}
		}
		if v.Name != "" && v.Count > 1 {
			if fault := claim(v.Name, group); fault != nil {
				return nil, fault
			}
		}
	}
	return named, nil
}

func (r *roster) resolveStops(p *Problem, named map[string][]int32) *valid.Fault {
	r.allowed = make([][]int32, len(p.Stops))
	total := 0
	for i := range p.Stops {
		for _, name := range p.Stops[i].Vehicles {
			if named[name] == nil {
				return valid.Faultf("vehicles", "stop %q: no vehicle is named %q", p.stopName(i), name).InItem("stops", i)
			}
			total += len(named[name])
			if total > mostPermissions {
				return valid.Faultf("vehicles", "with stop %q the stops name more than %d vehicles in all, which is the limit",
					p.stopName(i), mostPermissions).InItem("stops", i)
			}
			r.allowed[i] = append(r.allowed[i], named[name]...)
		}
		slices.Sort(r.allowed[i])
		r.allowed[i] = slices.Compact(r.allowed[i])
	}
	return nil
}

func (r *roster) resolveShipments(p *Problem) *valid.Fault {
	if len(p.Shipments) == 0 {
		return nil
	}
	fields := p.fields()
	numbers, fault := fields.Names()
	if fault != nil {
		return fault
	}
	for i, s := range p.Shipments {
		from, knownFrom := numbers[s.From]
		to, knownTo := numbers[s.To]
		switch {
		case !knownFrom:
			return valid.Faultf("from", "no stop is named %q", s.From).InItem("shipments", i)
		case !knownTo:
			return valid.Faultf("to", "no stop is named %q", s.To).InItem("shipments", i)
		case from == to:
			return valid.Faultf("to", "a shipment cannot go from stop %q to itself", s.To).InItem("shipments", i)
		}
		r.shipped = append(r.shipped, [2]int32{int32(from), int32(to)})
	}
	return nil
}

func (r *roster) allows(stop, member int) bool {
	_, listed := slices.BinarySearch(r.allowed[stop], int32(member))
	return listed || r.allowed[stop] == nil
}
