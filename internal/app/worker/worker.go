// Package worker is the process behind the Python package. It answers calls from its standard input, any number at
// once, and keeps maps loaded between them. The protocol is private: both ends ship in one wheel.
//
// Each message is a [header] and then its body. A call gets any warnings and progress, and then one outcome.
package worker

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// header is big-endian. The caller chooses each call's number.
type header struct {
	Call  uint64
	Kind  kind
	Bytes uint64
}

// kind says what a message is. python/src/gridtour/_process.py has the same list.
type kind byte

// What the caller sends.
const (
	begin kind = 'b' // a [request] in JSON
	stop  kind = 's' // ends the call's search as its time limit would
)

// What comes before an outcome. Progress may also come just after it.
const (
	warning  kind = 'w'
	progress kind = 'p'
)

// The outcomes. All but the first hold a message.
const (
	answer         kind = 'a'
	badInput       kind = 'i'
	failedCheck    kind = 'c'
	timedOut       kind = 't'
	unknownPlanner kind = 'u'
	failure        kind = 'f'
)

type worker struct {
	shelf
	// running has each call's cancel function, by number.
	running sync.Map
	sending sync.Mutex
	out     *bufio.Writer
}

// Run answers calls until in ends. It then stops those that remain, and does not wait for them.
func Run(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w := &worker{shelf: newShelf(), out: bufio.NewWriter(out)}
	for in := bufio.NewReader(in); ; {
		h, body, err := receive(in, begin, stop)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return textio.Errorf("standard input", 0, "%v; this command is only for the Python package", err)
		}
		if h.Kind == begin {
			w.begin(ctx, h.Call, body)
		} else if cancel, found := w.running.Load(h.Call); found {
			cancel.(context.CancelFunc)()
		}
	}
}

func (w *worker) begin(ctx context.Context, number uint64, body []byte) {
	ctx, cancel := context.WithCancel(ctx)
	w.running.Store(number, cancel)
	go func() {
		defer w.running.Delete(number)
		defer cancel()
		c := call{shelf: w.shelf, send: func(k kind, body []byte) { w.send(number, k, body) }}
		if reply, err := c.run(ctx, body); err != nil {
			c.send(outcomeOf(err), []byte(err.Error()))
		} else {
			c.send(answer, reply)
		}
	}()
}

// receive reads a message of one of some kinds. It sets no memory aside for bytes that have not come.
func receive(in io.Reader, kinds ...kind) (h header, body []byte, err error) {
	if err := binary.Read(in, binary.BigEndian, &h); err != nil {
		return h, nil, err
	} else if !slices.Contains(kinds, h.Kind) {
		return h, nil, fmt.Errorf("no message is of the kind %q", h.Kind)
	}
	body, err = io.ReadAll(io.LimitReader(in, int64(h.Bytes)))
	if err == nil && uint64(len(body)) < h.Bytes {
		err = io.ErrUnexpectedEOF
	}
	return h, body, err
}

// send drops errors: they mean that the caller is gone, which ends the input too.
func (w *worker) send(number uint64, k kind, body []byte) {
	w.sending.Lock()
	defer w.sending.Unlock()
	_ = binary.Write(w.out, binary.BigEndian, header{number, k, uint64(len(body))})
	_, _ = w.out.Write(body)
	_ = w.out.Flush()
}

func outcomeOf(err error) kind {
	switch {
	case is[*gridtour.FaultError](err):
		return failedCheck
	case is[*textio.Error](err), is[*gridtour.InputError](err):
		return badInput
	case errors.Is(err, context.DeadlineExceeded):
		return timedOut
	case errors.Is(err, errUnknownPlanner):
		return unknownPlanner
	}
	return failure
}

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}
