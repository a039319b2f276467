package search

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// A stop that is on no route is left out, or loose until the step under way has decided.
const (
	leftOut = -1
	loose   = -2
)

// state is a plan whose routes are legal, though required stops may be missing. Changes can be undone.
type state struct {
	*model
	// routes has an idle one for each kind of vehicle that has any to spare.
	routes  []*route
	routeOf []int32 // by stop
	tally

	// Since the last commit or undo, the routes in replaced have been set aside, and the stops in moves have moved.
	replaced []*route
	touched  []bool // by route
	moves    []move
	before   tally
	spare    []*route
}

// tally sums up a plan.
type tally struct {
	// driving is the energy of all routes, and penalties are those of the stops that are left out.
	driving, penalties cost.Cost
	// latest is the latest finish, with its vehicle's lag. It is kept only for vrp.Longest.
	latest vrp.Time
}

// move says where a stop was.
type move struct{ stop, from int32 }

// newState has every stop loose.
func newState(m *model) state {
	return state{model: m, routeOf: slices.Repeat([]int32{loose}, len(m.Stops))}
}

// addRoute returns a route with no calls but the terminals, which is not yet rebuilt.
func (s *state) addRoute(v *vehicle) *route {
	r := &route{vehicle: v, index: int32(len(s.routes)), load: make([]int64, s.Kinds)}
	r.calls = []call{{node: s.terminal, place: v.Start}, {node: s.terminal, place: v.End}}
	s.routes, s.touched = append(s.routes, r), append(s.touched, false)
	v.routes++
	return r
}

// provide sees to it that a kind of vehicle has an idle route, if it can.
func (s *state) provide(v *vehicle) {
	if v.routes < v.Count && !slices.ContainsFunc(s.routes, func(r *route) bool { return r.vehicle == v && r.idle() }) {
		s.rebuild(s.addRoute(v))
	}
}

// touch returns a route that may be changed, and must be reviewed before it is read.
func (s *state) touch(index int32) *route {
	old := s.routes[index]
	if s.touched[index] {
		return old
	}
	if len(s.spare) == 0 {
		s.spare = append(s.spare, &route{load: make([]int64, s.Kinds)})
	}
	r := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	r.vehicle, r.index, r.stops, r.cost, r.service = old.vehicle, index, old.stops, old.cost, old.service
	r.calls = append(r.calls[:0], old.calls...)
	copy(r.load, old.load)
	s.routes[index], s.touched[index], s.replaced = r, true, append(s.replaced, old)
	s.work += int64(20 + len(r.calls)/4)
	return r
}

func (s *state) assign(stop, to int32) {
	s.moves = append(s.moves, move{stop, s.routeOf[stop]})
	s.routeOf[stop] = to
}

// retally brings the tally up to date with the touched routes.
func (s *state) retally() {
	s.driving = s.before.driving
	for _, old := range s.replaced {
		s.driving += s.routes[old.index].energy() - old.energy()
	}
	if s.Objective == vrp.Longest {
		s.latest = 0
		for _, r := range s.routes {
			s.noteFinish(r)
		}
	}
}

func (s *state) noteFinish(r *route) {
	if s.Objective == vrp.Longest && !r.idle() {
		s.latest = max(s.latest, r.finish+r.vehicle.lag)
	}
}

func (s *state) commit() {
	for _, old := range s.replaced {
		s.touched[old.index] = false
	}
	s.spare = append(s.spare, s.replaced...)
	s.replaced, s.moves, s.before = s.replaced[:0], s.moves[:0], s.tally
}

func (s *state) undo() {
	for i, old := range s.replaced {
		s.replaced[i], s.routes[old.index] = s.routes[old.index], old
	}
	for i := len(s.moves) - 1; i >= 0; i-- {
		s.routeOf[s.moves[i].stop] = s.moves[i].from
	}
	s.tally = s.before
	s.commit()
}

// worth is the objective.
func (s *state) worth() cost.Cost {
	if s.Objective == vrp.Longest {
		return cost.Cost(s.latest) + s.penalties
	}
	return s.driving + s.penalties
}

// load adds a legal plan's routes.
func (s *state) load(plan vrp.Plan) {
	for _, given := range plan {
		r := s.addRoute(&s.vehicles[given.Vehicle])
		end := r.end()
		r.calls = r.calls[:1]
		for _, c := range given.Calls {
			if c.AtDepot() {
				c.Node = s.firstDepot + ^c.Node
			} else {
				s.routeOf[c.Node] = r.index
			}
			r.calls = append(r.calls, call{node: c.Node, place: c.Place})
		}
		r.calls = append(r.calls, end)
		s.rebuild(r)
		s.before.driving += r.energy()
	}
}

// export appends a route's calls in the problem's terms.
func (s *state) export(calls []vrp.Call, r *route) []vrp.Call {
	for _, c := range r.calls[1 : len(r.calls)-1] {
		if !s.isStop(c.node) {
			c.node = ^(c.node - s.firstDepot)
		}
		calls = append(calls, vrp.Call{Node: c.node, Place: c.place})
	}
	return calls
}

// snapshot is a plan whose memory is used again.
type snapshot struct {
	plan  vrp.Plan
	calls []vrp.Call
}

func (p *snapshot) take(s *state) {
	p.plan, p.calls = p.plan[:0], p.calls[:0]
	for _, r := range s.routes {
		if !r.idle() {
			first := len(p.calls)
			p.calls = s.export(p.calls, r)
			p.plan = append(p.plan, vrp.Route{Vehicle: r.vehicle.index, Calls: p.calls[first:]})
		}
	}
	s.work += int64(2 * len(p.calls))
}

func (p *snapshot) clone() vrp.Plan {
	plan := make(vrp.Plan, len(p.plan))
	for i, r := range p.plan {
		plan[i] = vrp.Route{Vehicle: r.Vehicle, Calls: slices.Clone(r.Calls)}
	}
	return plan
}
