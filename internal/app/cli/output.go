package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/base/atomicfile"
)

// format is one way to write a command's result.
type format struct {
	name string
	// extensions are those of files that may hold it. A file gets the first format that lists its extension.
	extensions []string
}

// outputFlags are --format and -o.
type outputFlags struct {
	command *cobra.Command
	formats []format
	format  string
	paths   []string
}

// output is a file, or standard output where path is empty, and its format.
type output struct {
	path, format string
	// vehicle is the index of the one that a Nav2 file is for.
	vehicle int
}

// addOutputFlags takes the default format first.
func addOutputFlags(command *cobra.Command, formats ...format) *outputFlags {
	o := &outputFlags{command: command, formats: formats}
	command.Flags().StringVar(&o.format, "format", formats[0].name,
		"the output's `FORMAT`: "+strings.Join(o.names(), ", "))
	command.Flags().StringArrayVarP(&o.paths, "output", "o", nil,
		"write to `FILE`, in the format of its extension; repeat for more")
	completeFrom(command, "format", o.names()...)
	return o
}

func (o *outputFlags) names() (names []string) {
	for _, f := range o.formats {
		names = append(names, f.name)
	}
	return names
}

// plan checks the flags before any work is done. A file whose extension fits --format, or
// says nothing, gets that format. Standard output gets it if no file does, and otherwise
// the summary, if that is not empty and no -o names standard output. A stream needs no extension.
func (o *outputFlags) plan(inputs []string, summary string) (outputs []output, err error) {
	names := strings.Join(o.names(), ", ")
	asked, given := slices.Index(o.names(), strings.ToLower(o.format)), o.command.Flags().Changed("format")
	if asked < 0 {
		return nil, exitWith(exitBadInput, "--format: %q is not one of %s", o.format, names)
	}
	printed, sentToStdout := o.formats[asked].name, ""
	if len(o.paths) > 0 && !given {
		printed = summary
	}
	for _, path := range o.paths {
		if path == "-" {
			sentToStdout = o.formats[asked].name
			continue
		}
		fits := func(f format) bool { return slices.Contains(f.extensions, strings.ToLower(filepath.Ext(path))) }
		i := slices.IndexFunc(o.formats, fits)
		if given && (i < 0 || fits(o.formats[asked])) || i < 0 && atomicfile.IsStream(path) {
			i, printed = asked, summary
		} else if i < 0 {
			return nil, exitWith(exitBadInput,
				"-o %s: the extension does not tell the format; add --format with one of %s", path, names)
		}
		if err := checkDestination("-o", path, inputs); err != nil {
			return nil, err
		}
		if leadsTo(path, o.command.OutOrStdout()) {
			sentToStdout = o.formats[i].name
		} else {
			outputs = append(outputs, output{path: path, format: o.formats[i].name})
		}
	}
	printed = cmp.Or(sentToStdout, printed)
	if _, _, onTerminal := terminalSize(o.command.OutOrStdout()); onTerminal && (printed == "png" || printed == "xlsx") {
		return nil, exitWith(exitBadInput, "--format %s: a terminal cannot show that; add -o FILE.%[1]s", printed)
	} else if printed != "" {
		outputs = append(outputs, output{format: printed})
	}
	return outputs, nil
}

// leadsTo reports whether path is a name for the stream.
func leadsTo(path string, stream io.Writer) bool {
	file, isFile := stream.(*os.File)
	if !isFile {
		return false
	}
	open, _ := file.Stat()
	named, _ := os.Stat(path)
	return os.SameFile(open, named)
}

// checkDestination must come before any file is written: it also has signals remove unfinished files.
func checkDestination(flag, path string, inputs []string) error {
	watchSignals()
	if err := atomicfile.Check(path); err != nil {
		return exitWith(exitBadInput, "%s %s: %v", flag, path, withoutPath(err))
	}
	old, _ := os.Stat(path)
	for _, input := range inputs {
		read, _ := os.Stat(input)
		if input == "-" {
			read, _ = os.Stdin.Stat()
		}
		if old != nil && read != nil && read.Mode().IsRegular() && os.SameFile(old, read) {
			return exitWith(exitBadInput, "%s %s: that would replace an input file", flag, path)
		}
	}
	return nil
}

// write tries every output, whichever of them fail. Standard output is last, as a closed pipe there ends the process.
func (c *console) write(outputs []output, fill func(io.Writer, output) error) error {
	var files, printed []output
	for _, o := range outputs {
		if o.path == "" {
			printed = append(printed, o)
		} else {
			files = append(files, o)
		}
	}
	var failures []error
	for _, o := range append(files, printed...) {
		filled := func(w io.Writer) error { return fill(w, o) }
		var err error
		name := o.path
		if name == "" {
			name, err = "standard output", atomicfile.Buffered(c.out, filled)
		} else {
			err = atomicfile.Write(name, filled)
		}
		if err != nil {
			failures = append(failures, unwritable(name, err))
		}
	}
	return errors.Join(failures...)
}

func unwritable(name string, err error) error {
	return fmt.Errorf("cannot write %s: %w", name, withoutPath(err))
}

// withoutPath is for a message that names the file as the user did.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
