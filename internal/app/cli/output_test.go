//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func writeOutputInputs(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"map.txt": "S.*\n.#.\n", "jobs.jsonl": "{}\n", "bins.csv": "bin,x,y\nA,1,1\n", "orders.csv": "order,bin\n1,A\n",
		"log.txt": "kept\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryCommandAddsToALogAndRefusesAReadOnlyFile(t *testing.T) {
	for _, line := range []string{
		"solve map.txt --format json", "matrix map.txt --format json", "info map.txt --format json",
		"batch map.txt --jobs jobs.jsonl", "picks map.txt --bins bins.csv --orders orders.csv --cart 1 --format json",
	} {
		t.Run(strings.Fields(line)[0], func(t *testing.T) {
			writeOutputInputs(t)
			script := fmt.Sprintf(`set -e; gridtour %[1]s > once; cat log.txt once once > wanted
				gridtour %[1]s -o /dev/stdout >> log.txt; gridtour %[1]s -o /dev/fd/7 7>> log.txt
				chmod a-w log.txt; gridtour %[1]s -o log.txt || echo "exit $?"; cmp log.txt wanted`, line)
			said, err := exec.Command("sh", "-c", script).CombinedOutput()
			if err != nil || !strings.Contains(string(said), "-o log.txt: the file is read-only\nexit 2") {
				t.Errorf("%v: %s", err, said)
			}
		})
	}
}

func TestFilesAreKeptWhenStandardOutputFails(t *testing.T) {
	writeOutputInputs(t)
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	command := exec.Command("gridtour", "solve", "map.txt", "-o", "-", "-o", "route.json")
	command.Stdout = writer
	err = command.Run()
	if route, _ := os.ReadFile("route.json"); err == nil || !strings.Contains(string(route), "optimal") {
		t.Errorf("got %v and the file %q", err, route)
	}
}

func TestASignalThatEndsTheProcessLeavesNoTemporaryFile(t *testing.T) {
	for _, sent := range [][]os.Signal{{os.Interrupt, os.Interrupt}, {syscall.SIGTERM, syscall.SIGTERM}} {
		writeOutputInputs(t)
		command := exec.Command("stall")
		_, _ = command.StdinPipe() // open until the command ends
		said, _ := command.StdoutPipe()
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		for _, s := range sent {
			var stage string
			_, err := fmt.Fscanln(said, &stage)
			if unfinished, _ := filepath.Glob(".gridtour-*"); err != nil || len(unfinished) != 1 {
				t.Errorf("at %q: %v, with the temporary files %v", stage, err, unfinished)
			}
			_ = command.Process.Signal(s)
		}
		err := command.Wait()
		left, _ := filepath.Glob(".gridtour-*")
		if log, _ := os.ReadFile("log.txt"); err == nil || len(left) > 0 || string(log) != "kept\n" {
			t.Errorf("%v: ended with %v, and left %v and the log %q", sent, err, left, log)
		}
	}
}

func TestAStreamTakesTheDefaultFormat(t *testing.T) {
	writeOutputInputs(t)
	const script = `set -e; gridtour matrix map.txt -o - > once; cat log.txt once once > wanted
		gridtour matrix map.txt -o /dev/stdout >> log.txt; gridtour matrix map.txt -o /dev/fd/7 7>> log.txt
		gridtour solve map.txt -o /dev/null; cmp log.txt wanted`
	said, err := exec.Command("sh", "-c", script).CombinedOutput()
	if err != nil {
		t.Errorf("%v: %s", err, said)
	}
}

func TestNoOutputReplacesAFileThatIsReadIndirectly(t *testing.T) {
	for line, input := range map[string]string{
		"picks map.txt --bins bins.csv --orders - -o orders.csv < orders.csv": "orders.csv",
		"solve map.txt --stops - -o bins.csv < bins.csv":                      "bins.csv",
		"solve - -o map.txt < map.txt":                                        "map.txt",
	} {
		writeOutputInputs(t)
		script := fmt.Sprintf(`cp %[2]s wanted; gridtour %[1]s; echo "exit $?"; cmp %[2]s wanted`, line, input)
		said, err := exec.Command("sh", "-c", script).CombinedOutput()
		if err != nil || !strings.Contains(string(said), "would replace an input file\nexit 2") {
			t.Errorf("%s: %v: %s", line, err, said)
		}
	}
}
