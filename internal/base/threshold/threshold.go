// Package threshold holds every size at which the planner changes method. They travel in the
// context, so that a test can send a small input down each path that only large ones take.
// No threshold may change an optimum.
package threshold

import "context"

// Set is one value for each threshold. Work is in about nanoseconds, counted and never timed.
type Set struct {
	Distance
	Dissection
	Plan
	Tour
	Keyed
	Fleet
	FleetProof
	Carts
}

// Distance chooses among the methods that find costs on a grid.
type Distance struct {
	// FewestTiled is the count of corners from which sweeps go tile by tile, with about NodesPerTile in each.
	FewestTiled, NodesPerTile int
	// NodesPerPart is how many corners one goroutine scans at a time.
	NodesPerPart int
	// PairHeadStart is the work that single searches get before sweeps may take over a matrix.
	PairHeadStart int64
	// FewPairs is how many single searches are quicker than one search over cells.
	FewPairs int
	// FewestDissected is the fewest rows of a matrix for which dissection is tried. A search from each is taken instead
	// if that would be no more than SearchShare times the work.
	FewestDissected int
	SearchShare     int64
	// Landmarks are placed once single searches have expanded SurveyPasses times the map's spots, if it has no more
	// than MostSurveyed.
	SurveyPasses, MostSurveyed int
	// A single search gives way to one in all directions once it has expanded AimedPasses times the map's spots.
	AimedPasses int
	// The walk over bridges gives up past LoopsPerWord loops for each 64 cells, or MostRoomLoops in one room.
	LoopsPerWord, MostRoomLoops int
}

// Dissection shapes the elimination of a grid's cells.
type Dissection struct {
	// MostInLeaf is the most cells of a box that is not cut, and LeastShared the fewest whose halves get a goroutine each.
	MostInLeaf, LeastShared int
	// PivotsAtOnce is how many cells are eliminated in one pass over a front.
	PivotsAtOnce int
	// MostLoose is how many entries a finished front, and all it was made from, may take before it is moved down.
	MostLoose int
	// MostFrontBytes bounds the memory of all fronts. The sources go through in parts if that helps.
	MostFrontBytes int
	// StepsPerPoll is the work between looks at the context.
	StepsPerPoll int
	// NarrowestLanes tries entries that are unlikely to hold the costs.
	NarrowestLanes bool
}

// Plan chooses how costs reach the solver.
type Plan struct {
	// MostStored is the most places for which a matrix is stored by choice, and MostMatrixWork the most
	// work that it may take. Fewer than FewestOnDemand places always get one. Past both
	// QuickMatrixWork and LazyShare times their own work, costs on demand give a first route before it.
	// Directed costs on demand give only a weak bound, so they are stored for up to MostDirected places at any work.
	MostStored, FewestOnDemand, MostDirected   int
	MostMatrixWork, QuickMatrixWork, LazyShare int64
	// Stops are regions if they have more than MostChoices places in all, or more than both FewChoices
	// in all and ChoicesEach on average.
	MostChoices, FewChoices, ChoicesEach int
	// MostClusters bounds the parts into which regions are split. Up to MostFirstClusters are made at the outset.
	MostClusters, MostFirstClusters int
	// MostInserted is the most places of regions that get a matrix, for the search by insertion.
	MostInserted int
	// FarStops is how many far-apart regions give a bound of their own.
	FarStops int
	// PlacesPerLeg is how many rows of a matrix are as much work as choosing the places for one leg of an order.
	PlacesPerLeg int
	// PocketWorkEach is the work that each place is likely to save where pockets are known.
	PocketWorkEach int64
	// MostScanned is the most places that are told apart without a hash table.
	MostScanned int
	// FewestAlongCurve is the count of stops from which their places are numbered along a space-filling curve.
	FewestAlongCurve int
	// MostSweptAsStops is the most cells that are covered as so many stops, where the tool is one cell wide.
	MostSweptAsStops int
	// MostShapingWork is the most that one annealing of a sweep spends on each turn.
	MostShapingWork float64
}

// Tour chooses among the methods that order stops.
type Tour struct {
	// MostForSmallSubsets and MostSubsetWork are where branch and cut overtakes each dynamic program.
	MostForSmallSubsets int
	MostSubsetWork      int64
	// FirstSubsetWork is the work after which branch and cut with rules first lets the dynamic program try.
	FirstSubsetWork int64
	// LastSubsetWork is what the dynamic program may take once local search has stalled, with no other proof to come.
	LastSubsetWork int64
	// MostDense is the most nodes whose edges' costs are copied out of a matrix.
	MostDense int
	// FewestForAscent is the count of nodes from which 1-trees give the first good bound.
	FewestForAscent int
	// FewestForTolls is the count of nodes from which a 1-tree is checked by a search over the map, not pair by pair.
	FewestForTolls int
	// From FewestPatched nodes, local search takes on a patch of about PatchSize at a time.
	FewestPatched, PatchSize int
	// FewestSearchedFirst is the count of nodes from which branch and cut waits until local search has stalled.
	FewestSearchedFirst int
	// FewestJoinedBySearch is the count of nodes from which a first cycle's paths are joined along sparse edges.
	FewestJoinedBySearch int
	// MostInPocket is the most members of a pocket that is solved alone, up to 16. MostOutside is the
	// most places, once pockets are folded, for which a matrix is asked.
	MostInPocket, MostOutside int
	// MostInRings is the most places for which branch and cut with rules is worth its memory.
	MostInRings int
	// MostInsertionEntries bounds the memory of the search by insertion, and FirstInsertionWork is its head start.
	MostInsertionEntries int
	FirstInsertionWork   int64
	// MostMeetingLabels bounds the memory of the dynamic program from both ends, and FirstMeetingWork is its head start.
	// It waits for a thorough cutting of the root unless it looks like finishing within 15 times that.
	MostMeetingLabels int
	FirstMeetingWork  int64
	// FewestRelaxed is the fewest stops for which the problem without its rules is solved first. Up to
	// MostRelaxedExactly it is solved to the optimum, and always within MostRelaxedWork.
	FewestRelaxed, MostRelaxedExactly int
	MostRelaxedWork                   int64
	// ReserveEach is how many edges for each node the first branch-and-cut tree may draw on.
	ReserveEach int
	// MostWaiting is the count of waiting nodes from which the tree is searched depth first.
	MostWaiting int
	// MostSnapshotBytes is the room for the LPs that waiting nodes start from.
	MostSnapshotBytes int64
	// MostEvidence is about how many numbers of 16 bytes a certificate's tree may have before its search ends.
	MostEvidence int
	// MostForCombs bounds the comb search, whose memory grows with the square of the nodes.
	MostForCombs int
	// PricingBatch is how many edges are priced at a time.
	PricingBatch int
	// MostImbalance is the share of a route's cost that may be lost in making directed costs symmetric, for a start.
	MostImbalance float64
	// NoLocalSearch leaves branch and cut to find the best route itself, from a poor one.
	NoLocalSearch bool
}

// Keyed chooses among the methods that order stops among doors.
type Keyed struct {
	// MostKeyedInSets is the most stops for the layered search, unless they have penalties. From a width of
	// FirstRelaxedWidth on, the tour with every door open follows each round of it.
	MostKeyedInSets, FirstRelaxedWidth int
}

// Fleet chooses among the methods that plan for vehicles.
type Fleet struct {
	// MostExactWork is the work that dynamic programming may take before the search and the proof go on without it.
	MostExactWork int64
	// StopsPerPart is about how many stops the first annealings take on at a time.
	StopsPerPart int
}

// FleetProof chooses among the methods that bound plans for vehicles.
type FleetProof struct {
	// FewestPerLongTrip is the mean count of stops in a trip from which tours and arcs give bounds too. The model of
	// arcs takes up to MostForArcs stops.
	FewestPerLongTrip, MostForArcs int
	// MostArcs bounds the arcs of all pricing graphs. Shipments are tracked in them up to MostTrackingArcs.
	MostArcs, MostTrackingArcs int
	// NearArcs is how many arcs out of each vertex the quickest pricing tries. The next tries three times as
	// many, or ThoroughArcs in all if that is more.
	NearArcs, ThoroughArcs int
	// FirstNeighbours is the size of an ng-route's neighbourhoods before they grow.
	FirstNeighbours int
	// MostLabels bounds the labels of one pricing, and MostListed those of one listing of routes.
	MostLabels, MostListed int
	// FewestForEntropy is the count of stops from which an ascent precedes the linear program.
	FewestForEntropy int
	// FewestForOneResource is the count of stops from which trips are first priced under one limit alone.
	FewestForOneResource int
	// MostWaitingNodes is the count of waiting nodes from which the tree is searched depth first.
	MostWaitingNodes int
	// FirstHorizonWork is the work that the first attempt on a finishing time may take.
	FirstHorizonWork int64
}

// Carts shapes the proof of a grouping of orders.
type Carts struct {
	// FirstListedCarts is how many of the likeliest carts are searched first, and MostListedCarts how many at last.
	FirstListedCarts, MostListedCarts int
}

var usual = Set{
	Distance{
		FewestTiled: 30_000, NodesPerTile: 8000, NodesPerPart: 2048, PairHeadStart: 20e3, FewPairs: 25,
		FewestDissected: 6, SearchShare: 1, SurveyPasses: 4, MostSurveyed: 5e6, AimedPasses: 2,
		LoopsPerWord: 1, MostRoomLoops: 256,
	},
	Dissection{
		MostInLeaf: 24, LeastShared: 1 << 14, PivotsAtOnce: 32, MostLoose: 1 << 14, MostFrontBytes: 520 << 20,
		StepsPerPoll: 1 << 23,
	},
	Plan{
		MostDirected: 5200,
		MostStored:   2000, FewestOnDemand: 60, MostMatrixWork: 3e9, QuickMatrixWork: 3e8, LazyShare: 8,
		MostChoices: 4096, FewChoices: 240, ChoicesEach: 6,
		MostClusters: 2500, MostFirstClusters: 150, FarStops: 10, PlacesPerLeg: 4,
		MostInserted:   4096,
		PocketWorkEach: 40e3, MostScanned: 32, MostSweptAsStops: 50_000, MostShapingWork: 1e6,
		FewestAlongCurve: 150,
	},
	Tour{
		MostForSmallSubsets: 13, MostSubsetWork: 1e6, FirstSubsetWork: 8e6, LastSubsetWork: 4e9,
		MostDense: 3000, FewestForAscent: 1500, MostInPocket: 9, MostOutside: 2000,
		FewestForTolls: 4000, FewestPatched: 4000, PatchSize: 1000, FewestSearchedFirst: 20_000, FewestJoinedBySearch: 4000,
		MostInRings: 1000, FewestRelaxed: 30, MostRelaxedExactly: 300, MostRelaxedWork: 4e9,
		MostMeetingLabels: 15e6, FirstMeetingWork: 2e7,
		MostInsertionEntries: 48 << 20, FirstInsertionWork: 2e7,
		ReserveEach: 30, MostWaiting: 50_000, MostForCombs: 20_000, PricingBatch: 1 << 17, MostImbalance: 0.03,
		MostSnapshotBytes: 64 << 20,
		MostEvidence:      16 << 20,
	},
	Keyed{MostKeyedInSets: 64, FirstRelaxedWidth: 4096},
	Fleet{MostExactWork: 1e8, StopsPerPart: 100},
	FleetProof{
		FewestPerLongTrip: 16, MostForArcs: 400, MostArcs: 3e6, MostTrackingArcs: 1e6, NearArcs: 10,
		ThoroughArcs:    12_000,
		FirstNeighbours: 5, MostLabels: 1e6, MostListed: 1e6, FewestForEntropy: 25, MostWaitingNodes: 1000,
		FewestForOneResource: 300, FirstHorizonWork: 2e9,
	},
	Carts{FirstListedCarts: 3000, MostListedCarts: 200_000},
}

type key struct{}

// Of returns the thresholds in force, which must not be changed.
func Of(ctx context.Context) *Set {
	if set, ok := ctx.Value(key{}).(*Set); ok {
		return set
	}
	return &usual
}

// With returns a context in which some thresholds are changed.
func With(ctx context.Context, change func(*Set)) context.Context {
	set := *Of(ctx)
	change(&set)
	return context.WithValue(ctx, key{}, &set)
}
