package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// singleFile is a flag that would otherwise drop its first file without a word.
type singleFile struct{ pflag.Value }

func (f singleFile) Set(path string) error {
	if f.String() != "" {
		return fmt.Errorf("it takes one file, and has %s already", f.String())
	}
	return f.Value.Set(path)
}

func refuseSecondFiles(command *cobra.Command) {
	command.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Value.Type() == "string" && strings.Contains(f.Usage, "`FILE`") {
			f.Value = singleFile{f.Value}
		}
	})
}

// plainFlagError says in plain words that a flag's value is no number.
func plainFlagError(_ *cobra.Command, err error) error {
	fault, ok := errors.AsType[*strconv.NumError](err)
	invalid, ofFlag := errors.AsType[*pflag.InvalidValueError](err)
	if !ok || !ofFlag {
		return err
	}
	cause := map[string]string{
		"ParseFloat": "write a plain number, such as 0.25", "ParseBool": "write true or false",
	}[fault.Func]
	if cause == "" {
		cause = "write a whole number in range"
	}
	return fmt.Errorf("invalid argument %q for %q flag: %s", invalid.GetValue(), "--"+invalid.GetFlag().Name, cause)
}
