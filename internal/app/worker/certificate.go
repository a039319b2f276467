package worker

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/base/atomicfile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// certificatePath refuses a stream, which could be the one that the calls travel on.
func (c *call) certificatePath() (string, error) {
	path, err := c.Folder.resolve(c.Certificate)
	if err == nil && atomicfile.IsStream(path) {
		err = textio.Errorf(path, 0, "a certificate must be a regular file")
	}
	return path, err
}

// admitCertificate refuses, before the search, a file that cannot or must not be written.
func (c *call) admitCertificate() error {
	if c.Certificate == "" {
		return nil
	}
	path, err := c.certificatePath()
	if err != nil {
		return err
	} else if err := atomicfile.Check(path); err != nil {
		return textio.Errorf(path, 0, "the certificate cannot be written: %v", err)
	}
	old, _ := os.Stat(path)
	if slices.ContainsFunc(c.inputs, func(input stamp) bool { return os.SameFile(old, input.info) }) {
		return textio.Errorf(path, 0, "the certificate would replace an input file")
	}
	return nil
}

func (c *call) writeCertificate(result gridtour.Result) error {
	if c.Certificate == "" {
		return nil
	} else if !result.HasRoute() {
		c.warn("a certificate is for the lower bound of a route, so none is written")
		return nil
	}
	path, err := c.certificatePath()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, result.WriteCertificate)
}

func (c *call) checkCertificate(ctx context.Context, problem gridtour.Problem, result gridtour.Result) error {
	path, err := c.certificatePath()
	if err != nil {
		return err
	}
	file, err := textio.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	switch err := gridtour.CheckCertificate(ctx, problem, result, textio.Plain(file)); {
	case is[*fs.PathError](err):
		return textio.Unreadable(path, err)
	case is[*gridtour.FaultError](err):
		return fmt.Errorf("%s: %w", c.Certificate, err)
	default:
		return err
	}
}
