package cli

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func writeServedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"yard.pgm": "P2 4 2 255  254 0 254 254  254 254 254 205", "yard.txt": "S*\n", "ragged.txt": "S..\n.\n..*\n",
		"yard.yaml": "image: yard.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestServeGivesTheBytesOfSolveAndStopsOnSIGTERM(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	writeServedFiles(t)
	folder, _ := os.Getwd()
	logged, log := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		defer log.Close()
		exited <- Run([]string{
			"serve", "--addr", "127.0.0.1:0", "--log-format", "json", "--max-body", "0.5KiB", filepath.Join(folder, "yard.yaml"),
		}, nil, io.Discard, log)
	}()
	var announced struct{ URL string }
	for lines := bufio.NewScanner(logged); announced.URL == ""; {
		if !lines.Scan() || json.Unmarshal(lines.Bytes(), &announced) != nil {
			t.Fatalf("the log has no address, but %q", lines.Text())
		}
	}
	go func() { _, _ = io.Copy(io.Discard, logged) }()
	call := func(method, route, body string) string {
		request, _ := http.NewRequest(method, announced.URL+route, strings.NewReader(body))
		reply, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer reply.Body.Close()
		text, _ := io.ReadAll(reply.Body)
		return string(text)
	}

	const fields = `"start": [0.25, 0.75], "return": true, "stops": [{"name": "<é>", "at": [1.75, 0.75]}]}`
	result := call(http.MethodPost, "v1/solve?threads=1", `{"map": "yard", `+fields)
	for _, format := range []string{"json", "csv", "svg", "png", "nav2-waypoints"} {
		got, want := result, new(strings.Builder)
		if format != "json" {
			got = call(http.MethodPost, "v1/export?format="+format,
				`{"result": `+result+`, "problem": {"map": "yard", `+fields+`}`)
		}
		code := Run([]string{"solve", "-", "--threads", "1", "--format", format},
			strings.NewReader(`{"map": "yard.yaml", `+fields), want, io.Discard)
		if code != 0 || got != want.String() {
			t.Errorf("%s: the server gives\n%.300q\nand solve, with exit %d,\n%.300q", format, got, code, want)
		}
	}
	if maps := call(http.MethodGet, "v1/maps", ""); !strings.Contains(maps, `"warnings":["yard.yaml: `) {
		t.Errorf("a map's warnings must name its file without folders: %s", maps)
	}
	if refusal := call(http.MethodPost, "v1/solve", strings.Repeat(" ", 513)); !strings.Contains(refusal,
		"512B (--max-body)") {
		t.Errorf("--max-body has no effect: %s", refusal)
	}

	self, _ := os.FindProcess(os.Getpid())
	if err := self.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if code := <-exited; code != 0 {
		t.Errorf("exit %d after SIGTERM", code)
	}
}

func TestServeRefusesBadUsage(t *testing.T) {
	writeServedFiles(t)
	for args, want := range map[string]string{
		"yard.yaml yard.txt":         `would both be named "yard"`,
		"ragged.txt":                 "ragged.txt, line 2",
		"absent.txt":                 "absent.txt: cannot be read",
		"--addr 8080":                "HOST:PORT",
		"--addr :70000":              "HOST:PORT",
		"--max-body 3MB":             "such as 64MiB",
		"--max-body 0":               "such as 64MiB",
		"--allow-origin app.example": "a scheme and a host",
		"--max-solves 0":             "from 1 to",
		"--max-time 0":               "a positive time",
		"--log-format xml":           "text or json",
		"--log-level chatter":        "debug, info, warn or error",
	} {
		var output strings.Builder
		if code := Run(strings.Fields("serve --addr 127.0.0.1:0 "+args), nil, &output, &output); code != exitBadInput ||
			!strings.Contains(output.String(), want) {
			t.Errorf("%s: exit %d with %q, want %d with %q", args, code, &output, exitBadInput, want)
		}
	}
}
