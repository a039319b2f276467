package worker

import (
	"context"
	"fmt"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/routefile"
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
	err = routefile.CheckCertificate(ctx, problem, result, path)
	if is[*gridtour.FaultError](err) {
		return fmt.Errorf("%s: %w", c.Certificate, err)
	}
	return err
}
