package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// server is a gridtour serve process of this run's own, on loopback.
type server struct {
	process *exec.Cmd
	report  bytes.Buffer
	url     string
	client  *http.Client
}

func (b *bench) startServer(words ...string) *server {
	probe := must(net.Listen("tcp", "127.0.0.1:0"))
	address := probe.Addr().String()
	check(probe.Close())
	s := &server{
		url:    "http://" + address,
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}, Timeout: time.Minute},
	}
	s.process = exec.Command(b.measurer,
		slices.Concat([]string{measureCommand, b.gridtour, "serve", "--addr", address}, words)...)
	s.process.SysProcAttr, s.process.Stderr = &syscall.SysProcAttr{Setpgid: true}, &s.report
	check(s.process.Start())
	for range 100 {
		time.Sleep(50 * time.Millisecond)
		if reply, err := s.client.Get(s.url + "/healthz"); err == nil {
			check(reply.Body.Close())
			break
		}
	}
	return s
}

func (s *server) call(method, route, body string) (int, []byte) {
	request := must(http.NewRequest(method, s.url+route, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	reply, err := s.client.Do(request)
	check(err)
	defer reply.Body.Close()
	return reply.StatusCode, must(io.ReadAll(reply.Body))
}

func (s *server) stop() usage {
	check(syscall.Kill(-s.process.Process.Pid, syscall.SIGTERM))
	check(s.process.Wait())
	return parseUsage(s.report.Bytes())
}

// serve sends batch's jobs over HTTP, from clients that share the machine's cores with the server.
func (b *bench) serve() {
	const count, solves, waiting = 30000, 2, 8
	path, jobs := b.pickJobs(count)
	batch := b.run(2, b.write("jobs.jsonl", strings.Join(jobs, "\n")), b.gridtour, "batch", path, "--jobs", "-")
	want := bytes.Split(batch.out, []byte("\n"))
	header("clients", "answers a second", "of batch's rate", "refused with 503", "median /healthz", "slowest /healthz",
		"peak memory")
	for _, clients := range []int{solves + waiting, 10 * (solves + waiting)} {
		s := b.startServer("--max-solves", fmt.Sprint(solves), "--max-waiting", fmt.Sprint(waiting), "--log-level",
			"error", path)
		var next, refused atomic.Int64
		var group sync.WaitGroup
		began := time.Now()
		for range clients {
			group.Go(func() {
				for i := next.Add(1) - 1; i < count; i = next.Add(1) - 1 {
					status, answer := s.call(http.MethodPost, "/v1/solve", `{"map":"depot",`+jobs[i][1:])
					if status == http.StatusServiceUnavailable {
						refused.Add(1)
					} else {
						require(status == http.StatusOK && bytes.HasSuffix(want[i], bytes.TrimSpace(answer)[1:]),
							"the server's answer is not batch's")
					}
				}
			})
		}
		var checks []float64
		for ; next.Load() < count; time.Sleep(20 * time.Millisecond) {
			checks = append(checks, seconds(1, func() {
				status, _ := s.call(http.MethodGet, "/healthz", "")
				require(status == http.StatusOK, "/healthz fails")
			}))
		}
		group.Wait()
		rate := float64(count-refused.Load()) / time.Since(began).Seconds()
		row(fmt.Sprint(clients), figure(rate), figure(rate/(count/batch.Wall)), fmt.Sprint(refused.Load()),
			duration(median(checks)), duration(slices.Max(checks)), megabytes(s.stop().PeakMB))
	}
}
