package main

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

// usage is what one whole process took.
type usage struct {
	CPU, Wall, PeakMB float64
	out               []byte
}

// measureCommand makes this program run and measure another. A child's peak memory starts
// at its parent's size, so the parent must be a fresh, small process.
const measureCommand = "-measure"

func measureChild(words []string) {
	// A signal to both processes is for the child alone.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGTERM)
	child := exec.Command(words[0], words[1:]...)
	child.Stdin, child.Stdout = os.Stdin, os.Stdout
	var complaint bytes.Buffer
	child.Stderr = &complaint
	began := time.Now()
	if err := child.Run(); err != nil {
		log.Fatal(err, ": ", complaint.String())
	}
	state := child.ProcessState
	u := usage{
		CPU: (state.UserTime() + state.SystemTime()).Seconds(), Wall: time.Since(began).Seconds(), PeakMB: peakMB(state),
	}
	check(json.NewEncoder(os.Stderr).Encode(u))
}

func peakMB(state *os.ProcessState) float64 {
	size := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		size /= 1024
	}
	return size
}

// run measures a command, whose Go runtime may use the given number of cores. input may be empty.
func (b *bench) run(cores int, input string, words ...string) usage {
	command := exec.Command(b.measurer, append([]string{measureCommand}, words...)...)
	command.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cores))
	if input != "" {
		file := must(os.Open(input))
		defer file.Close()
		command.Stdin = file
	}
	out := must(os.Create(filepath.Join(b.scratch, "out")))
	defer out.Close()
	var report bytes.Buffer
	command.Stdout, command.Stderr = out, &report
	if command.Run() != nil {
		log.Panic(words, ": ", report.String())
	}
	u := parseUsage(report.Bytes())
	u.out = must(os.ReadFile(out.Name()))
	return u
}

func parseUsage(report []byte) (u usage) {
	check(json.Unmarshal(report, &u))
	return u
}

// typical runs commands in turn, and returns each one's median times.
func typical(rounds int, commands ...func() usage) []usage {
	cpus := make([][]float64, len(commands))
	walls := make([][]float64, len(commands))
	results := make([]usage, len(commands))
	for range rounds {
		for i, command := range commands {
			results[i] = command()
			cpus[i] = append(cpus[i], results[i].CPU)
			walls[i] = append(walls[i], results[i].Wall)
		}
	}
	for i := range results {
		results[i].CPU, results[i].Wall = median(cpus[i]), median(walls[i])
	}
	return results
}

func (b *bench) build(name, folder string, compiler string, arguments ...string) string {
	program := filepath.Join(b.scratch, name)
	command := exec.Command(compiler, append([]string{arguments[0], "-o", program}, arguments[1:]...)...)
	command.Dir, command.Env, command.Stderr = folder, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(command.Run())
	return program
}

func (b *bench) goBuild(name, folder, source string) string {
	return b.build(name, folder, "go", "build", source)
}

// seconds is the median time of some calls in this process.
func seconds(rounds int, call func()) float64 {
	var taken []float64
	for range rounds {
		began := time.Now()
		call()
		taken = append(taken, time.Since(began).Seconds())
	}
	return median(taken)
}
