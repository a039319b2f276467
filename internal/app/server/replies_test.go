package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/mapfile"
)

func (s *running) replyBytes() int {
	synctest.Wait()
	s.replies.mutex.Lock()
	defer s.replies.mutex.Unlock()
	return s.replies.used
}

func TestLargeRepliesShareABudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const budget = 32 << 10
		s := startInMemory(t, func(c *Config) { c.Limits.ReplyMemory = budget })
		long := `{"map":"field","start":[0,0],"ordered":true,"stops":[` + strings.Repeat("[199,199],[0,0],", 20) + `[0,0]]}`
		chequered := strings.Repeat(strings.Repeat(".#", 150)+"\n"+strings.Repeat("#.", 150)+"\n", 150)
		requests := map[string]string{
			"/v1/solve":             long,
			"/v1/solve?stream=true": long,
			"/v1/export?format=png": `{"problem":` + long + `,"result":` + s.post("/v1/solve", long).body + `}`,
			"/v1/cells":             `{"map":"` + s.uploaded("chequered.txt", chequered) + `"}`,
		}
		for slowRoute, slowBody := range requests {
			unread, err := s.client.Do(s.request(http.MethodPost, slowRoute, slowBody))
			must(t, err)
			held := s.replyBytes()
			if unread.StatusCode != http.StatusOK || held == 0 || int64(held) < unread.ContentLength {
				t.Fatalf("%s alone: %s with %d bytes, and %d held", slowRoute, unread.Status, unread.ContentLength, held)
			}
			for route, body := range requests {
				s.post(route, body).expect(t, http.StatusServiceUnavailable, "32KiB (--max-reply-memory)")
			}
			if s.replyBytes() != held {
				t.Errorf("%s: refusals changed what is held from %d to %d", slowRoute, held, s.replyBytes())
			}
			_, err = io.CopyN(io.Discard, unread.Body, 100)
			must(t, err)
			unread.Body.Close()
			if s.replyBytes() != 0 {
				t.Errorf("%s: %d bytes are held for a client that left", slowRoute, s.replyBytes())
			}
		}
	})
}

func TestSmallRepliesPassAFullBudget(t *testing.T) {
	s := start(t, nil)
	large := replyShare{budget: s.replies}
	must(t, large.take(2*s.limits.ReplyMemory))
	s.post("/v1/solve", hallProblem).expect(t, http.StatusOK, "optimal")
	s.post("/v1/cells", hallProblem).expect(t, http.StatusOK, "runs")
	s.call(http.MethodGet, "/v1/maps", "").expect(t, http.StatusOK, "hall")
}

func TestAStreamLeavesOutRoutesThatHaveNoRoom(t *testing.T) {
	s := start(t, func(c *Config) { c.Limits.ReplyMemory = 1 << 20 })
	large := replyShare{budget: s.replies}
	must(t, large.take(s.limits.ReplyMemory))
	lines := s.post("/v1/solve?stream=true&time_limit=500ms", scattered(300, 1)).body
	if strings.Contains(lines, `"path"`) || !strings.Contains(lines, "--max-reply-memory") {
		t.Errorf("got %.300s", lines)
	}
}

func TestARouteIsRefusedWhileItIsDrawn(t *testing.T) {
	floor, err := mapfile.FromRows([]string{"S" + strings.Repeat(".", 999) + "*"}, mapfile.Options{})
	must(t, err)
	problem, err := floor.Problem(nil)
	must(t, err)
	budget := &replyBudget{limit: 1 << 20, used: 1 << 20}
	for _, problem.FewestTurns = range []bool{false, true} {
		share, drawn := replyShare{budget: budget}, false
		_, err := share.routeJSON(t.Context(), func(ctx context.Context) (gridtour.Result, error) {
			result, err := gridtour.Solve(ctx, problem, gridtour.Options{})
			drawn = result.HasRoute()
			return result, err
		})
		if drawn || err == nil || refusalOf(err).Status != http.StatusServiceUnavailable || share.held != 0 {
			t.Errorf("fewest turns %v: drawn %v, %d bytes held, %v", problem.FewestTurns, drawn, share.held, err)
		}
	}
}

func TestAClientThatKeepsUpInBurstsGetsItsWholeReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const burst = 1 << 20
		s := startInMemory(t, nil)
		long := `{"map":"field","start":[0,0],"ordered":true,"stops":[` + strings.Repeat("[199,199],[0,0],", 500) + `[0,0]]}`
		response, err := s.client.Do(s.request(http.MethodPost, "/v1/solve", long))
		must(t, err)
		defer response.Body.Close()
		bursts := 0
		for ; err == nil; bursts++ {
			_, err = io.CopyN(io.Discard, response.Body, burst)
			time.Sleep(burst / slowestRate * time.Second)
		}
		if !errors.Is(err, io.EOF) || bursts < 3 {
			t.Errorf("%v after %d bursts", err, bursts)
		}
	})
}
