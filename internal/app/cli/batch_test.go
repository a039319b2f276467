package cli

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// inFolderWith makes a scratch folder with some files the current one.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// commandCase is a command line, its exit code, and something that it prints on either stream.
type commandCase struct {
	args string
	code int
	want string
}

func (c commandCase) check(t *testing.T, stdin string) {
	t.Helper()
	var output strings.Builder
	if code := Run(strings.Fields(c.args), strings.NewReader(stdin), &output, &output); code != c.code ||
		!strings.Contains(output.String(), c.want) {
		t.Errorf("%s: exit %d with\n%s\nwant %d with %q", c.args, code, &output, c.code, c.want)
	}
}

func TestBatchCommand(t *testing.T) {
	inFolderWith(t, map[string]string{
		"floor.txt": "S..#.", "problem.json": `{"map": "floor.txt", "return": true}`,
		"good.jsonl": `{"id":1,"stops":[[2,0]]}` + "\n" + `{"id":2,"stops":[[4,0]]}`, "bad.jsonl": "{}\n{broken\n{}",
	})
	for _, c := range []commandCase{
		{"batch floor.txt --jobs good.jsonl", 0, `{"id":2,"status":"infeasible"`},
		{"batch problem.json --jobs good.jsonl --format json", 0, `"cost":4,"lower_bound"`},
		{"batch problem.json --jobs - --start 1,0 --no-path", 0, `"cost":1}],"skipped":[]}`},
		{"batch floor.txt --jobs bad.jsonl", 2, "1 of 3 jobs could not be run; the first: bad.jsonl, line 2"},
		{"batch floor.txt", 2, "--jobs is missing"},
		{"batch - --jobs -", 2, "cannot both be standard input"},
		{"batch floor.txt --jobs absent -o good.jsonl", 2, "absent: cannot be read"},
		{"batch floor.txt --jobs good.jsonl -o good.jsonl", 2, "would replace the jobs file"},
		{"batch floor.txt --jobs good.jsonl -o floor.txt", 2, "would replace an input file"},
		{"batch floor.txt --jobs good.jsonl --moves 5", 2, "--moves: 5 is not 4 or 8"},
		{"batch floor.txt --jobs good.jsonl --threads -1", 2, "--threads"},
		{"batch floor.txt --jobs good.jsonl -o out.jsonl", 0, ""},
	} {
		c.check(t, `{"stops":[[2,0]]}`)
	}
	if out, _ := os.ReadFile("out.jsonl"); strings.Count(string(out), "\n") != 2 {
		t.Errorf("-o wrote %q", out)
	}
}

// TestAsBatchProcess is no test: it is the command, for the tests that need a process.
func TestAsBatchProcess(*testing.T) {
	if flag.Arg(0) == "batch" {
		os.Exit(Run(flag.Args(), os.Stdin, os.Stdout, os.Stderr))
	}
}

func batchProcess(t *testing.T, args string) []string {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return append([]string{self, "-test.run=TestAsBatchProcess", "batch"}, strings.Fields(args)...)
}

func TestBatchUnderGNUParallel(t *testing.T) {
	if version, _ := exec.Command("parallel", "--version").Output(); !strings.Contains(string(version), "GNU parallel") {
		t.Skip("GNU parallel is not installed")
	}
	const count = 300
	random := rand.New(rand.NewPCG(1, 1))
	g := oracle.Map(random, 30, 20, "")
	var jobs, whole strings.Builder
	for id := range count {
		cells := oracle.FreeCells(random, g, 7)
		stops, _ := json.Marshal(cells[1:])
		fmt.Fprintf(&jobs, `{"id":%d,"start":[%v],"skip_unreachable":true,"stops":%s}`+"\n", id, cells[0], stops)
	}
	inFolderWith(t, map[string]string{"floor.txt": oracle.Rows(g)})
	Run(strings.Fields("batch floor.txt --jobs -"), strings.NewReader(jobs.String()), &whole, t.Output())
	spread := exec.Command("parallel", slices.Concat(strings.Fields("--pipe --keep-order --quote --jobs 2 -N 70"),
		batchProcess(t, "floor.txt --jobs - --threads 1"))...)
	spread.Stdin, spread.Stderr, spread.Env = strings.NewReader(jobs.String()), t.Output(), append(os.Environ(),
		"PARALLEL_HOME="+t.TempDir())
	pieces, err := spread.Output()
	costs := func(lines string) (costs []string) {
		for line := range strings.Lines(lines) {
			head, _, _ := strings.Cut(line, `,"lower_bound"`)
			costs = append(costs, head)
		}
		return costs
	}
	if got, want := costs(string(pieces)), costs(whole.String()); err != nil || len(want) != count ||
		!slices.Equal(got, want) {
		t.Errorf("got %v and\n%v\nwant\n%v", err, got, want)
	}
}

func TestBatchKeepsItsResultsOnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	inFolderWith(t, map[string]string{"floor.txt": "S.*"})
	words := batchProcess(t, "floor.txt --jobs - -o out.jsonl")
	child := exec.CommandContext(t.Context(), words[0], words[1:]...)
	jobs, _ := child.StdinPipe()
	messages, _ := child.StderrPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	// This is far more than a pipe and the reader hold, so some jobs are done once it is sent.
	fmt.Fprint(jobs, strings.Repeat("{}"+strings.Repeat(" ", 1000)+"\n", 4000))
	if err := child.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	message, _ := bufio.NewReader(messages).ReadString('\n')
	_ = child.Wait() // the exit code is checked below
	out, _ := os.ReadFile("out.jsonl")
	lines := strings.Count(string(out), "\n")
	if child.ProcessState.ExitCode() != exitTimeout || !strings.HasSuffix(string(out), "}\n") ||
		!strings.Contains(message, fmt.Sprintf("stopped after %d jobs", lines)) {
		t.Errorf("%v with %q and %d lines", child.ProcessState, message, lines)
	}
}
