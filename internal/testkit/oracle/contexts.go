package oracle

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/threshold"
)

// Thresholds returns a context in which every size threshold is drawn so that inputs with up to a dozen
// stops fall on either side of it.
func Thresholds(ctx context.Context, random *rand.Rand) context.Context {
	const never = 1 << 30
	size := func() int { return Pick(random, 0, 0, 3, 6, never) }
	work := func() int64 { return Pick[int64](random, 0, 0, 3000, 1e5, never) }
	return threshold.With(ctx, func(s *threshold.Set) {
		s.Distance = threshold.Distance{
			FewestTiled: size(), NodesPerTile: 1 + random.IntN(8), NodesPerPart: 1 + random.IntN(8),
			PairHeadStart: Pick[int64](random, -never, 0, never), FewPairs: size(),
			FewestDissected: size(), SearchShare: Pick[int64](random, 0, 0, 1), SurveyPasses: random.IntN(2),
			MostSurveyed: Pick(random, 0, never, never), AimedPasses: s.AimedPasses,
			LoopsPerWord: size(), MostRoomLoops: size(),
		}
		s.Dissection = threshold.Dissection{
			MostInLeaf: Pick(random, 0, 9, 40), LeastShared: Pick(random, 0, never), PivotsAtOnce: Pick(random, 1, 3, 32),
			MostLoose: Pick(random, 0, never), MostFrontBytes: Pick(random, 0, 50_000, 200_000, never, never),
			StepsPerPoll: Pick(random, 0, never), NarrowestLanes: random.IntN(2) == 0,
		}
		s.Plan = threshold.Plan{
			MostDirected: size(),
			MostStored:   size(), FewestOnDemand: size(), MostMatrixWork: Pick[int64](random, 0, never, never),
			QuickMatrixWork: work(),
			LazyShare:       Pick[int64](random, 0, 4), MostChoices: size(), FewChoices: size(), ChoicesEach: random.IntN(3),
			MostClusters: Pick(random, 0, 9, never, never), MostFirstClusters: size(), FarStops: 2 + random.IntN(4),
			PocketWorkEach: Pick[int64](random, 0, never), MostScanned: size(), PlacesPerLeg: Pick(random, 1, never),
			MostSweptAsStops: size(), MostShapingWork: Pick(random, 100, 1000.0), FewestAlongCurve: size(), MostInserted: size(),
		}
		s.Tour = threshold.Tour{
			MostForSmallSubsets: Pick(random, 0, 0, 0, 13), MostSubsetWork: Pick[int64](random, 0, 0, 0, 1e6),
			FirstSubsetWork: work(), LastSubsetWork: work(),
			MostDense: size(), FewestForAscent: size(), MostInPocket: 2 + random.IntN(3), MostOutside: size(),
			MostInRings: Pick(random, 0, never, never), FewestRelaxed: size(), MostRelaxedExactly: size(),
			MostRelaxedWork: work(), FewestForTolls: size(), FewestPatched: size(), PatchSize: 1 + random.IntN(12),
			FewestSearchedFirst: size(), FewestJoinedBySearch: size(),
			ReserveEach: Pick(random, 0, 1, 30), MostWaiting: Pick(random, 0, 2, never), MostForCombs: size(),
			PricingBatch: Pick(random, 1, 5, never), MostImbalance: Pick(random, 0.0, 1, 1),
			MostSnapshotBytes: Pick[int64](random, 0, 50_000, never),
			MostMeetingLabels: Pick(random, 0, 20, never), FirstMeetingWork: work(),
			MostInsertionEntries: Pick(random, 0, 3000, never), FirstInsertionWork: work(),
			NoLocalSearch: random.IntN(2) == 0, MostEvidence: never,
		}
		s.Carts = threshold.Carts{FirstListedCarts: Pick(random, 1, 4, 1000), MostListedCarts: Pick(random, 1, 9, never)}
		s.FleetProof = threshold.FleetProof{
			FewestPerLongTrip: size(), MostForArcs: Pick(random, 0, never, never), MostArcs: never,
			MostTrackingArcs: Pick(random, 0, 60, never), NearArcs: 1 + random.IntN(3),
			FirstNeighbours: Pick(random, 1, 2, 8), MostLabels: 1e5, MostListed: Pick(random, 150, 100_000),
			FewestForOneResource: size(), ThoroughArcs: Pick(random, 0, never),
			FewestForEntropy: size(), MostWaitingNodes: Pick(random, 0, 2, never), FirstHorizonWork: 1 + work(),
		}
	})
}

// Polls is a context that counts the calls of its Err, and ends at a given one.
type Polls struct {
	context.Context
	cancel context.CancelFunc
	last   int64
	count  atomic.Int64
}

// StopAt returns a context that is cancelled once it has been polled the given number of times.
func StopAt(ctx context.Context, polls int64) *Polls {
	p := &Polls{last: polls}
	p.Context, p.cancel = context.WithCancel(ctx)
	return p
}

// Err counts a poll.
func (p *Polls) Err() error {
	if p.count.Add(1) > p.last {
		p.cancel()
	}
	return p.Context.Err()
}

// Count is the number of polls so far.
func (p *Polls) Count() int64 { return p.count.Load() }
