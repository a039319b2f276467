package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gridtour/gridtour/internal/base/atomicfile"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"gridtour": func() { os.Exit(Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
		"stall":    stall,
	})
}

// stall stands for a command that is still writing after its search was interrupted.
func stall() {
	_ = checkDestination("-o", "log.txt", nil)
	ctx, stop := interruptible(context.Background())
	defer stop()
	_ = atomicfile.Write("log.txt", func(io.Writer) error {
		fmt.Println("writing")
		<-ctx.Done()
		fmt.Println("interrupted")
		_, err := io.ReadAll(os.Stdin)
		return err
	})
}

// TestScripts runs the command lines in testdata. "exits N ARGS" runs gridtour and requires that exit code.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:   "testdata",
		Setup: func(env *testscript.Env) error { env.Setenv("EXAMPLES", examples); return nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			if err := ts.Exec("gridtour", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
				ts.Fatalf("wanted exit status %s, got %v", strconv.Quote(args[0]), err)
			}
		}},
	})
}
