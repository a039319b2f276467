package batch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

// The clock stands still in these tests while any goroutine can run, so a wait for the timer shows.
func TestAPipeIsAnsweredLineByLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jobs, send := io.Pipe()
		results, out := io.Pipe()
		ctx, interrupt := context.WithCancel(t.Context())
		ended, b := make(chan error), batchOn(t, 1, "S.*")
		go func() { ended <- b.Run(ctx, "jobs", jobs, out) }()
		lines, began := bufio.NewReader(results), time.Now()
		for id := range 5 {
			fmt.Fprintf(send, "{\"id\":%d}\n", id)
			if line, _ := lines.ReadString('\n'); !strings.HasPrefix(line, fmt.Sprintf(`{"id":%d,"status":"optimal"`, id)) {
				t.Fatalf("job %d: %q", id, line)
			}
		}
		if time.Since(began) > 0 {
			t.Error("an answer waited for the timer")
		}
		interrupt()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("stopping with the pipe open gives %v", err)
		}
		send.Close()
	})
}

func TestAFileIsWrittenInLargePiecesOfWholeLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs = 3 * mostWaiting
		writes, lines := 0, 0
		err := batchOn(t, 1, "S.*").Run(t.Context(), "jobs", strings.NewReader(strings.Repeat("{}\n", jobs)),
			writerFunc(func(p []byte) (int, error) {
				writes, lines = writes+1, lines+len(parseReplies(t, string(p)))
				return len(p), nil
			}))
		if err != nil || lines != jobs || writes > jobs/100 {
			t.Errorf("%d lines in %d writes, and %v", lines, writes, err)
		}
	})
}

// endless yields one job for ever.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("{}\n", len(p)/3)), nil }

func TestStoppingLeavesWholeLines(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var out strings.Builder
	b := batchOn(t, 4, "S.*", "*.*")
	err := b.Run(ctx, "jobs", endless{}, writerFunc(func(p []byte) (int, error) {
		interrupt()
		return out.Write(p)
	}))
	if lines := len(parseReplies(t, out.String())); !errors.Is(err, context.Canceled) || lines == 0 ||
		lines != b.Tally().Jobs {
		t.Errorf("%d lines for %d jobs, and %v", lines, b.Tally().Jobs, err)
	}
}

func TestAFailedWriteEndsTheRun(t *testing.T) {
	err := batchOn(t, 4, "S.*").Run(t.Context(), "jobs", endless{},
		writerFunc(func([]byte) (int, error) { return 0, io.ErrShortWrite }))
	if _, told := errors.AsType[*WriteError](err); !told || !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}

func openOutbox(tickets int) (*outbox, *strings.Builder) {
	var o outbox
	var out strings.Builder
	o.open(&out, func() {})
	for range tickets {
		o.issue()
	}
	return &o, &out
}

func TestAFinishedResultOutlivesAnAbandonedJobBeforeIt(t *testing.T) {
	o, out := openOutbox(4)
	for _, ticket := range []int{3, 2, 1, 0} {
		o.deliver(ticket, answer{text: fmt.Appendln(nil, ticket), abandoned: ticket%2 == 1})
	}
	if err := o.close(); err != nil || out.String() != "0\n1\n2\n" {
		t.Errorf("got %q and %v", out, err)
	}
}

func TestASlowJobHoldsBackNeitherEarlierResultsNorUnboundedLaterOnes(t *testing.T) {
	for _, size := range []int{1, mostWaitingBytes / 4} {
		synctest.Test(t, func(t *testing.T) {
			o, out := openOutbox(2)
			o.deliver(0, answer{text: []byte("first\n")})
			delivered, text := 0, make([]byte, size)
			go func() {
				for ticket, ok := o.issue(); ok; ticket, ok = o.issue() {
					o.deliver(ticket, answer{text: text, abandoned: true})
					delivered++
				}
			}()
			time.Sleep(writeDelay)
			synctest.Wait()
			if want := min(mostWaiting-1, mostWaitingBytes/size+1); out.String() != "first\n" || delivered != want {
				t.Errorf("%q is written, and %d results wait, not %d", out, delivered, want)
			}
			o.deliver(1, answer{text: text, abandoned: true})
			_ = o.close() // a Builder never fails
		})
	}
}
