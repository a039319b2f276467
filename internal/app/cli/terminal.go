package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// terminalSize returns false if w is no terminal.
func terminalSize(w io.Writer) (columns, rows int, ok bool) {
	file, isFile := w.(*os.File)
	if !isFile {
		return 0, 0, false
	}
	columns, rows, err := term.GetSize(int(file.Fd()))
	return columns, rows, err == nil && columns > 0
}

// takesColour follows no-color.org.
func takesColour(w io.Writer) bool {
	_, _, isTerminal := terminalSize(w)
	return isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// showProgress keeps a line on standard error up to date, once a run has lasted a while and
// if that is a terminal. Another goroutine calls status. finish wipes the line.
func (c *console) showProgress(status func() string) (finish func()) {
	const quiet, period = 700 * time.Millisecond, 200 * time.Millisecond
	columns, _, isTerminal := terminalSize(c.err)
	if !isTerminal {
		return func() {}
	}
	began, done := time.Now(), make(chan struct{})
	var shower sync.WaitGroup
	shower.Go(func() {
		for wait, width := quiet, 0; ; wait = period {
			select {
			case <-time.After(wait):
				line := fmt.Sprintf("%.1fs  %s", time.Since(began).Seconds(), status())
				width = min(max(width, len(line)), columns-3) // a terminal shows Ctrl-C as two characters
				fmt.Fprintf(c.err, "\r%-*.*s", width, width, line)
			case <-done:
				if width > 0 {
					fmt.Fprintf(c.err, "\r%*s\r", width+2, "")
				}
				return
			}
		}
	})
	return func() {
		close(done)
		shower.Wait()
	}
}
