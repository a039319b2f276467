package worker

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

func (c *call) admitCertificate() error {
	if c.Certificate == "" {
		return nil
	}
	return c.admitOutput("certificate", c.Certificate)
}

func (c *call) writeCertificate(result gridtour.Result) error {
	if c.Certificate == "" {
		return nil
	} else if !result.HasRoute() {
		c.warn("a certificate is for the lower bound of a route, so none is written")
		return nil
	}
	return c.writeOutput("certificate", c.Certificate, result.WriteCertificate)
}

func (c *call) checkCertificate(ctx context.Context, problem gridtour.Problem, result gridtour.Result) error {
	path, err := c.regularPath("certificate", c.Certificate)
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
