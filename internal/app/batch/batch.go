// Package batch answers a stream of jobs on one map: a line in, a line out, in the same order.
//
// Each worker reads its own next line, so no job passes between goroutines, and memory
// is that of the jobs being solved and of a bounded window of results that wait their turn.
package batch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"strconv"
	"sync"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/base/lru"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// Batch is what a run's jobs share. It serves one call of [Batch.Run].
type Batch struct {
	Floor *mapfile.Map
	// Defaults lie under each job's fields. Their masks are loaded.
	Defaults problemspec.Spec
	// Options apply to each job, except that Threads is how many jobs run at once.
	Options gridtour.Options
	// NoPath leaves path and waypoints out of the results.
	NoPath bool
	// Resolve turns a path that a job gives into one to open.
	Resolve func(path string) string
	// Warn, if set, is given each warning about the jobs once. Calls do not overlap, and none follows Run's return.
	Warn func(warning string)

	// longestLine, if set, overrides the limit on a line's bytes. It is for tests.
	longestLine int
	service     jsonapi.Service
	masks       *maskCache
	warnings    warningLog
	outbox      outbox
}

// Tally counts the result lines so far.
type Tally struct {
	Jobs, Bad int
	// FirstFault is the message of the first bad job.
	FirstFault string
}

// Tally may be called from any goroutine, during the run or after it.
func (b *Batch) Tally() Tally { return b.outbox.count() }

// Run writes a line to out for each job of the named input: JSON Lines or a Moving AI scenario.
// Every write holds whole lines. A bad job is no error; input that cannot be read is, and so is a failed write.
//
// If ctx ends first, the lines written are those of the first jobs, with none missing, and
// the error is ctx's. A goroutine that is blocked on reading in then outlives the call.
func (b *Batch) Run(ctx context.Context, name string, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	b.masks = lru.New[string, lazyMask](mostMasks)
	b.service = jsonapi.Service{
		Floor: jsonapi.NewMap("", b.Floor, nil), Defaults: b.Defaults, FindMask: b.findMask, NoPath: b.NoPath,
	}
	b.warnings.tellTo(b.Warn)
	defer b.warnings.tellTo(nil)
	b.outbox.open(out, stop)
	jobs := newSource(name, in, cmp.Or(b.longestLine, textio.ListBytes), &b.outbox)
	var workers sync.WaitGroup
	for range cmp.Or(b.Options.Threads, runtime.GOMAXPROCS(0)) {
		workers.Go(func() { b.work(ctx, jobs) })
	}
	ended := make(chan struct{})
	go func() {
		workers.Wait()
		close(ended)
	}()
	select {
	case <-ctx.Done():
	case <-ended:
	}
	if err := cmp.Or(b.outbox.close(), ctx.Err()); err != nil {
		return err
	}
	if errors.Is(jobs.err, io.EOF) {
		return nil
	}
	return jobs.err
}

func (b *Batch) work(ctx context.Context, jobs *source) {
	request := jsonapi.Request{Options: b.Options, Warn: b.warnings.add}
	request.Options.Threads = 1
	var line jobLine
	for ctx.Err() == nil && jobs.next(&line) {
		request.Name, request.Line = line.file, line.number
		reply, err := b.solve(ctx, request, &line)
		if err != nil {
			b.outbox.deliver(line.ticket, errorAnswer(reply.ID, err))
			continue
		}
		abandoned := reply.Status == gridtour.Timeout && ctx.Err() != nil
		b.outbox.deliver(line.ticket, answer{text: withID(reply.ID, reply.JSON), abandoned: abandoned})
	}
}

func (b *Batch) solve(ctx context.Context, request jsonapi.Request, line *jobLine) (reply jsonapi.Reply, err error) {
	if line.fault != nil {
		return reply, line.fault
	}
	if line.dialect != bareScenario && line.dialect != versionedScenario {
		return b.service.Solve(ctx, request, line.text)
	}
	spec, err := line.parseScenarioRow(b.Floor.Grid)
	if err == nil {
		reply, err = b.service.SolveSpec(ctx, request, spec)
	}
	// A row's id is its number, from 1.
	reply.ID = strconv.AppendInt(nil, int64(line.ticket)+1, 10)
	return reply, err
}
