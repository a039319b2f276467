package batch

import (
	"io"
	"sync"
	"time"
)

const (
	// Bounds on the answers that wait for an earlier job's.
	mostWaiting      = 4096
	mostWaitingBytes = 32 << 20
	// Lines are written once they are this many bytes or this old, and at once if the input has run dry.
	writeBytes = 64 << 10
	writeDelay = 20 * time.Millisecond
)

// WriteError is a failure to write the results.
type WriteError struct{ Err error }

func (e *WriteError) Error() string { return e.Err.Error() }
func (e *WriteError) Unwrap() error { return e.Err }

// outbox takes answers in any order, and writes them in the order of their tickets.
type outbox struct {
	mutex   sync.Mutex
	changed sync.Cond
	out     io.Writer
	// failed is called after a failed write.
	failed func()
	err    error

	// The tickets from tally.Jobs up to issued each have a slot in waiting.
	issued, working int
	waiting         []answer
	waitingBytes    int
	tally           Tally

	unwritten []byte
	timer     *time.Timer
	// awaitingInput says that a read for the next job is under way.
	awaitingInput, closed bool
}

func (o *outbox) open(out io.Writer, failed func()) {
	o.changed.L, o.out, o.failed, o.waiting = &o.mutex, out, failed, make([]answer, mostWaiting)
	o.timer = time.AfterFunc(writeDelay, func() {
		o.mutex.Lock()
		defer o.mutex.Unlock()
		o.write()
	})
}

func (o *outbox) count() Tally {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.tally
}

// issue waits for room, and returns the ticket with which one answer must be delivered, or false once closed.
func (o *outbox) issue() (ticket int, ok bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.awaitingInput = false
	for !o.closed && (o.issued-o.tally.Jobs == mostWaiting || o.waitingBytes > mostWaitingBytes) {
		o.changed.Wait()
	}
	if o.closed {
		return 0, false
	}
	o.issued, o.working = o.issued+1, o.working+1
	return o.issued - 1, true
}

// awaitInput says that the next job may be long in coming: its sender may be waiting for these answers.
func (o *outbox) awaitInput() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.awaitingInput = true
	if o.working == 0 {
		o.write()
	}
}

func (o *outbox) deliver(ticket int, a answer) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	*o.slot(ticket), o.waitingBytes, o.working = a, o.waitingBytes+len(a.text), o.working-1
	for next := o.slot(o.tally.Jobs); next.text != nil && !next.abandoned; next = o.slot(o.tally.Jobs) {
		o.release()
	}
	if o.awaitingInput && o.working == 0 {
		o.write()
	}
	o.changed.Broadcast()
}

func (o *outbox) slot(ticket int) *answer { return &o.waiting[ticket%mostWaiting] }

// release moves the first waiting answer to the output.
func (o *outbox) release() {
	a := o.slot(o.tally.Jobs)
	o.tally.Jobs++
	if a.fault != "" {
		o.tally.Bad++
		if o.tally.Bad == 1 {
			o.tally.FirstFault = a.fault
		}
	}
	if len(o.unwritten) == 0 {
		o.timer.Reset(writeDelay)
	}
	o.unwritten = append(o.unwritten, a.text...)
	o.waitingBytes -= len(a.text)
	*a = (answer{})
	if len(o.unwritten) >= writeBytes {
		o.write()
	}
}

func (o *outbox) write() {
	if len(o.unwritten) > 0 && o.err == nil {
		if _, err := o.out.Write(o.unwritten); err != nil {
			o.err = &WriteError{err}
			o.failed()
		}
	}
	o.unwritten = o.unwritten[:0]
}

// close waits for the answers that are due and writes them. An abandoned job keeps its line only if a finished
// one follows it.
func (o *outbox) close() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.closed = true
	for o.changed.Broadcast(); o.working > 0; {
		o.changed.Wait()
	}
	end := o.issued
	for end > o.tally.Jobs && o.slot(end-1).abandoned {
		end--
	}
	for o.tally.Jobs < end {
		o.release()
	}
	o.timer.Stop()
	o.write()
	return o.err
}
