package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// statusClientLeft is for the log only. The number is nginx's.
const statusClientLeft = 499

// refusal is an error as RFC 9457 writes it.
type refusal struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Missing is the path of a file that the request's files name and lack.
	Missing string `json:"missing,omitempty"`
	// retrySeconds applies to a 503. Zero means 1.
	retrySeconds int
}

func (r *refusal) Error() string { return r.Detail }

func refuse(status int, format string, args ...any) *refusal {
	return &refusal{Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// refusalOf sorts errors as the command's exit codes do, and keeps the cause of an internal one for the log.
func refusalOf(err error) *refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r
	}
	if _, ok := errors.AsType[*mapfile.TooLargeError](err); ok {
		return refuse(http.StatusRequestEntityTooLarge, "%v (--max-cells)", err)
	}
	_, inFile := errors.AsType[*textio.Error](err)
	if _, inProblem := errors.AsType[*gridtour.InputError](err); inFile || inProblem {
		return refuse(http.StatusBadRequest, "%v", err)
	}
	return refuse(http.StatusInternalServerError, "the server failed; its log has the cause")
}

// interruption says why a request's context has ended. The server gives a refusal as the cause when it ends one.
func interruption(ctx context.Context) *refusal {
	if cause, ok := errors.AsType[*refusal](context.Cause(ctx)); ok {
		return cause
	}
	return refuse(statusClientLeft, "the client left")
}

func (r *refusal) marshal() []byte {
	text, _ := json.Marshal(r) // strings and a number always encode
	return text
}

// refuse replies with an error. If a reply has begun, it can only be a stream, which gets a last line.
func (x *exchange) refuse(err error) {
	r := refusalOf(err)
	switch {
	case r.Status == statusClientLeft:
		// A client that only closed its sending half must not take silence for success.
		if x.status == 0 {
			x.send(http.StatusBadRequest, problemType,
				refuse(http.StatusBadRequest, "the connection was closed before the reply").marshal())
		}
		x.status = r.Status
	case x.status != 0:
		_ = x.sendLine("error", r.marshal()) // there is nobody else to tell
	default:
		if r.Status == http.StatusServiceUnavailable {
			x.w.Header().Set("Retry-After", strconv.Itoa(cmp.Or(r.retrySeconds, 1)))
		}
		x.send(r.Status, problemType, append(r.marshal(), '\n'))
	}
}
