package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"mime/multipart"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/gridtour/gridtour/mapfile"
)

const (
	hallText = "S..#..*\n...#...\n*......\n"
	// depotYAML and depotPGM are a room of 2 m by 1.5 m, with one wall cell and one unknown.
	depotYAML = "image: depot.pgm\nresolution: 0.5\norigin: [-1, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
	depotPGM  = "P2 4 3 255  254 254 254 205  254 254 254 254  0 254 254 254"
)

// running is a server of the maps hall and field.
type running struct {
	*Server
	t      *testing.T
	url    string
	client *http.Client
	logged *logBuffer
	// drain tells the server to stop. stop also waits for that, and returns what Serve did.
	drain func()
	stop  func() error
}

type logBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// start serves on a loopback port until the test ends. adjust may be nil.
func start(t *testing.T, adjust func(*Config)) *running {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	return startOn(t, listener, &http.Transport{}, adjust)
}

func startOn(t *testing.T, listener net.Listener, transport *http.Transport, adjust func(*Config)) *running {
	t.Helper()
	return startWith(t, listener, transport, adjust, hallText)
}

func startWith(
	t *testing.T, listener net.Listener, transport *http.Transport, adjust func(*Config), hall string,
) *running {
	t.Helper()
	s := &running{
		t: t, url: "http://" + listener.Addr().String(), client: &http.Client{Transport: transport}, logged: new(logBuffer),
	}
	config := Config{Limits: DefaultLimits(), Log: slog.New(slog.NewJSONHandler(s.logged, nil))}
	if adjust != nil {
		adjust(&config)
	}
	given := map[string]*mapfile.Map{}
	for name, text := range map[string]string{"hall": hall, "field": blankText(200)} {
		m, err := mapfile.Parse(name+".txt", []byte(text), mapfile.Options{})
		must(t, err)
		given[name] = m
	}
	s.Server = New(config, given)
	ctx, cancel := context.WithCancel(context.Background())
	s.drain = cancel
	served := make(chan error, 1)
	go func() { served <- s.Serve(ctx, listener) }()
	s.stop = sync.OnceValue(func() error {
		transport.CloseIdleConnections()
		cancel()
		return <-served
	})
	t.Cleanup(func() { must(t, s.stop()) })
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func blankText(side int) string { return strings.Repeat(strings.Repeat(".", side)+"\n", side) }

// scattered is a round trip on the map field. With thousands of stops, no search proves it while a test runs.
func scattered(stops int, seed uint64) string {
	random, places := rand.New(rand.NewPCG(seed, 0)), make([]string, stops)
	for i := range places {
		places[i] = fmt.Sprintf("[%d,%d]", random.IntN(200), random.IntN(200))
	}
	return `{"map":"field","moves":8,"start":[0,0],"return":true,"stops":[` + strings.Join(places, ",") + "]}"
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (s *running) request(method, route, body string) *http.Request {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+route, strings.NewReader(body))
	must(s.t, err)
	return request
}

// do holds every reply to the OpenAPI description. Any goroutine may call it.
func (s *running) do(request *http.Request) reply {
	s.t.Helper()
	response, err := s.client.Do(request)
	if err != nil {
		s.t.Error(err)
		return reply{}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	r := reply{response.StatusCode, response.Header, string(body)}
	if err == nil {
		err = conforms(request, r)
	}
	if err != nil {
		s.t.Errorf("%s %s: %d %.200s: %v", request.Method, request.URL.Path, r.status, r.body, err)
	}
	return r
}

func (s *running) call(method, route, body string) reply {
	s.t.Helper()
	return s.do(s.request(method, route, body))
}

func (s *running) post(route, body string) reply {
	s.t.Helper()
	return s.call(http.MethodPost, route, body)
}

// upload takes each file's name and then its content.
func (s *running) upload(files ...string) reply {
	s.t.Helper()
	return s.postFiles("/v1/maps", files...)
}

func (s *running) postFiles(route string, files ...string) reply {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(files); i += 2 {
		part, err := form.CreateFormFile("file", files[i])
		must(s.t, err)
		fmt.Fprint(part, files[i+1])
	}
	must(s.t, form.Close())
	request := s.request(http.MethodPost, route, body.String())
	request.Header.Set("Content-Type", form.FormDataContentType())
	return s.do(request)
}

// uploaded returns the map's name.
func (s *running) uploaded(files ...string) string {
	s.t.Helper()
	return decode[loadedMap](s.t, s.upload(files...).expect(s.t, http.StatusOK, "").body).Name
}

// expect looks for the words in an error's detail, and otherwise in the body.
func (r reply) expect(t *testing.T, status int, words string) reply {
	t.Helper()
	text := r.body
	if r.header.Get("Content-Type") == problemType {
		text = decode[refusal](t, r.body).Detail
	}
	if r.status != status || !strings.Contains(text, words) {
		t.Errorf("got %d %.300s\nwant %d with %s", r.status, text, status, words)
	}
	return r
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Errorf("%v in %.200s", err, text)
	}
	return value
}
