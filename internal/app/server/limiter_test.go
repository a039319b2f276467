package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// pipes is a listener whose connections are in memory, so that tests can run on a fake clock.
type pipes struct {
	accepted chan net.Conn
	closed   chan struct{}
	once     sync.Once
}

func (p *pipes) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 80} }

func (p *pipes) Close() error {
	p.once.Do(func() { close(p.closed) })
	return nil
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case connection := <-p.accepted:
		return connection, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case p.accepted <- far:
		return near, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func startInMemory(t *testing.T, adjust func(*Config)) *running {
	listener := &pipes{accepted: make(chan net.Conn), closed: make(chan struct{})}
	return startOn(t, listener, &http.Transport{DialContext: listener.dial}, adjust)
}

// begin sends a solve's header and some of its body on a connection of its own, and waits until the server has
// done what it can.
func (s *running) begin(length int, sent string) net.Conn {
	connection, err := s.client.Transport.(*http.Transport).DialContext(s.t.Context(), "", "")
	must(s.t, err)
	s.t.Cleanup(func() { connection.Close() })
	fmt.Fprintf(connection,
		"POST /v1/solve HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s", length, sent)
	synctest.Wait()
	return connection
}

func expectRest(t *testing.T, connection net.Conn, words string) {
	t.Helper()
	if text, _ := io.ReadAll(connection); !strings.Contains(string(text), words) {
		t.Errorf("got %.300q, want %q", text, words)
	}
}

const hallProblem = `{"map": "hall"}`

func TestSlowClientsHoldNoTurnAndAreCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startInMemory(t, func(c *Config) { c.Limits.Solves, c.Limits.Waiting = 1, 2 })
		sender := s.begin(100, "{")
		s.post("/v1/solve", hallProblem).expect(t, http.StatusOK, "optimal")
		expectRest(t, sender, "408 Request Timeout")

		long := `{"map":"field","start":[0,0],"ordered":true,"stops":[` + strings.Repeat("[199,199],[0,0],", 20) + `[0,0]]}`
		s.begin(len(long), long)
		if s.limiter.held.Load() != 1 || len(s.limiter.slots) != 0 {
			t.Errorf("a client that does not read its reply is %d held and has %d slots", s.limiter.held.Load(), len(s.limiter.slots))
		}
		time.Sleep(2 * gracePeriod)
		synctest.Wait()
		if s.limiter.held.Load() != 0 {
			t.Error("a client that does not read its reply is held for good")
		}
	})
}

func TestRequestsWaitBrieflyForATurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startInMemory(t, func(c *Config) { c.Limits.Solves = 1 })
		s.limiter.slots <- struct{}{}
		s.post("/v1/solve", hallProblem).expect(t, http.StatusServiceUnavailable, "busy")
		s.upload("a.txt", hallText).expect(t, http.StatusServiceUnavailable, "busy")
		time.AfterFunc(longestWait/2, func() { <-s.limiter.slots })
		s.post("/v1/solve", hallProblem).expect(t, http.StatusOK, "optimal")
	})
}

func TestLargeBodiesShareABudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const largest = 1 << 20
		s := startInMemory(t, func(c *Config) { c.Limits.Body = largest })
		large := hallProblem + strings.Repeat(" ", largest-len(hallProblem))
		var held []net.Conn
		for range largestBodies {
			held = append(held, s.begin(largest, large[:largest-1]))
		}
		s.post("/v1/solve", large[:largest/8]).expect(t, http.StatusServiceUnavailable, "other large requests")
		s.post("/v1/solve", hallProblem).expect(t, http.StatusOK, "optimal")
		fmt.Fprint(held[0], " ")
		expectRest(t, held[0], "optimal")
		s.post("/v1/solve", large).expect(t, http.StatusOK, "optimal")

		unsized := s.request(http.MethodPost, "/v1/solve", large+" ")
		unsized.ContentLength = -1
		s.do(unsized).expect(t, http.StatusRequestEntityTooLarge, "--max-body")
	})
}

func TestDrainingAnswersRequestsThatHaveBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := startInMemory(t, func(c *Config) { c.Limits.Solves, c.Limits.Drain = 1, longestWait/2 })
		prompt, late := s.begin(len(hallProblem), "{"), s.begin(len(hallProblem), "{")
		s.drain()
		synctest.Wait()
		fmt.Fprint(prompt, hallProblem[1:])
		expectRest(t, prompt, "optimal")
		s.limiter.slots <- struct{}{}
		fmt.Fprint(late, hallProblem[1:])
		expectRest(t, late, `"status":503,"detail":"the server is stopping"`)
	})
}
