package routefile

import (
	"context"
	"errors"
	"io/fs"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// CheckCertificate is [gridtour.CheckCertificate] for the evidence in a file, in any usual encoding.
func CheckCertificate(ctx context.Context, problem gridtour.Problem, result gridtour.Result, path string) error {
	file, err := textio.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	err = gridtour.CheckCertificate(ctx, problem, result, textio.Plain(file))
	if _, unread := errors.AsType[*fs.PathError](err); unread {
		return textio.Unreadable(path, err)
	}
	return err
}
