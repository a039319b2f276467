package certificate

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Refusal says why a file proves nothing.
type Refusal struct {
	// Line counts from 1.
	Line  int
	Cause string
}

func (r *Refusal) Error() string { return fmt.Sprintf("line %d: %s", r.Line, r.Cause) }

// halt is a panic that only catch recovers from.
type halt struct{ error }

func refuse(format string, args ...any) { panic(halt{&Refusal{Cause: fmt.Sprintf(format, args...)}}) }

func poll(ctx context.Context) {
	if err := ctx.Err(); err != nil {
		panic(halt{err})
	}
}

// between returns a number from least to most.
func between(number, least, most int64, what string) int64 {
	if number < least || number > most {
		refuse("%s is %d, and must be from %d to %d", what, number, least, most)
	}
	return number
}

// index returns a number that indexes a list of some length.
func index(number int64, length int, what string) int {
	return int(between(number, 0, int64(length)-1, what))
}

const (
	longestLine = 16 << 20
	anyCount    = -1
)

// reader takes lines of a word and whole numbers.
type reader struct {
	ctx     context.Context
	scanner *bufio.Scanner
	file    *io.LimitedReader
	number  int
	// ahead is the fields of a line that has been looked at but not taken.
	ahead []string
}

func newReader(ctx context.Context, file io.Reader) *reader {
	in := &reader{ctx: ctx, file: &io.LimitedReader{R: file, N: MostBytes + 1}}
	in.scanner = bufio.NewScanner(in.file)
	in.scanner.Buffer(nil, longestLine)
	return in
}

// catch, when deferred, turns a halt into an error.
func (in *reader) catch(err *error) {
	caught := recover()
	if h, ok := caught.(halt); ok {
		if refusal, refused := errors.AsType[*Refusal](h.error); refused {
			refusal.Line = max(in.number, 1)
		}
		*err = h.error
	} else if caught != nil {
		panic(caught)
	}
}

// next returns the word of the next line that is not blank, or "" if there is none.
func (in *reader) next() string {
	for len(in.ahead) == 0 {
		poll(in.ctx)
		more := in.scanner.Scan()
		switch err := in.scanner.Err(); {
		case in.file.N == 0:
			refuse("the file is too large: the limit is %d MiB", MostBytes>>20)
		case errors.Is(err, bufio.ErrTooLong):
			in.number++
			refuse("the line is too long: the limit is %d MiB", longestLine>>20)
		case err != nil:
			panic(halt{err})
		case !more:
			return ""
		}
		in.number++
		in.ahead = strings.Fields(strings.TrimPrefix(in.scanner.Text(), "\ufeff"))
	}
	return in.ahead[0]
}

// line takes the next line, which must have a given word and count of numbers.
func (in *reader) line(word string, count int) []int64 {
	if found := in.next(); found == "" {
		refuse("the file ends where %q should follow", word)
	} else if found != word {
		refuse("%.40q stands where %q should", found, word)
	}
	numbers := make([]int64, len(in.ahead)-1)
	if count != anyCount && len(numbers) != count {
		refuse("%q takes %d numbers, not %d", word, count, len(numbers))
	}
	for i, field := range in.ahead[1:] {
		var err error
		if numbers[i], err = strconv.ParseInt(field, 10, 64); err != nil {
			refuse("%.40q is not a whole number of 64 bits", field)
		}
	}
	in.ahead = nil
	return numbers
}

// list takes a line with at least some numbers.
func (in *reader) list(word string, least int) []int64 {
	numbers := in.line(word, anyCount)
	if len(numbers) < least {
		refuse("%q takes at least %d numbers, not %d", word, least, len(numbers))
	}
	return numbers
}

func (in *reader) finish() {
	if in.next() != "" {
		refuse("the file goes on after its end")
	}
}
