// Package opening reads files from memory as the solve command reads its INPUT and --stops. It gives each problem in
// a form that an editor can hold: fields that leave nothing to what a map draws, and cells with the masks laid on.
package opening

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/stopfile"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// Options bound the work.
type Options struct {
	MaxCells int
	// MaxUnpacked is the most bytes in an archive's files.
	MaxUnpacked int
	// Admit sees each map once it is read. Its error ends the work.
	Admit func(*mapfile.Map) error
}

// Open returns a document for each file that no other names, problems first. A stop list among the files replaces the
// stops of the first document or, if there is none, is returned.
func Open(ctx context.Context, files []File, options Options) (documents []*Document, stops *StopList, err error) {
	o := opener{folder{files: slices.Clone(files), readAs: map[int]string{}}, options}
	for i := range o.files {
		o.files[i].Path = clean(o.files[i].Path)
	}
	slices.SortStableFunc(o.files, func(a, b File) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	var inputs []*problemspec.Input
	var sources []File
	var passedOver []string
	for i, file := range o.files {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		} else if o.readAs[i] != "" {
			continue
		}
		in, list, err := o.identify(file)
		// A problem's folder may hold anything, but a list that was chosen with it is meant for it.
		bystander := len(inputs) > 0 && inputs[0].Text != nil && (strings.Contains(file.Path, "/") || !mayList(file))
		switch {
		case bystander && err != nil && rankOf(file) != problemRank:
			passedOver = append(passedOver, "not opened: "+err.Error())
		case bystander && list != nil && strings.Contains(file.Path, "/"):
			passedOver = append(passedOver, "not opened: "+file.Path+" lists stops; open it alone to use them")
		case err != nil:
			return nil, nil, err
		case list != nil && stops != nil:
			return nil, nil, textio.Errorf(file.Path, 0, "%s lists stops too; open one list at a time", stops.file.Path)
		case list != nil:
			stops = list
		default:
			if err := options.Admit(in.Floor); err != nil {
				return nil, nil, err
			}
			inputs, sources = append(inputs, in), append(sources, file)
		}
	}
	for i, in := range inputs {
		if stops != nil {
			if in.Spec.Has(problemspec.Stops) {
				passedOver = append(passedOver, stops.file.Path+" replaces the stops of "+in.Name)
			}
			if in, err = o.loadWith(sources[i], stops, in.Spec.Clock); err != nil {
				return nil, nil, err
			}
		}
		document, err := newDocument(path.Base(sources[i].Path), in)
		if err != nil {
			return nil, nil, blame(err, in.Name, stops)
		}
		document.Warnings = append(document.Warnings, passedOver...)
		documents, stops, passedOver = append(documents, document), nil, nil
	}
	return documents, stops, nil
}

// The ranks put a file before those that it may name.
const (
	problemRank = iota
	namerRank
	plainRank
)

func rankOf(file File) int {
	has := func(key string) bool { return jsondoc.HasKey(file.Data, key) }
	switch extension := strings.ToLower(path.Ext(file.Path)); {
	case problemspec.IsArchive(file.Data):
		return problemRank
	case problemspec.IsProblem(file.Path, file.Data):
		if spec, _ := problemspec.Parse(file.Path, file.Data); has("map") || has("rows") || has("floors") ||
			spec.Has(problemspec.Map|problemspec.Rows|problemspec.Floors) {
			return problemRank
		}
	case slices.Contains([]string{".yaml", ".yml", ".tmx", ".tmj"}, extension), extension == ".json" && has("layers"):
		return namerRank
	}
	return plainRank
}

// mayList holds for a file that is named as stop lists are.
func mayList(file File) bool {
	extension := strings.ToLower(path.Ext(file.Path))
	return slices.Contains([]string{".csv", ".tsv", ".xlsx", ".json", ".yaml", ".yml"}, extension)
}

type opener struct {
	folder
	Options
}

// identify reads a file as a problem, a map or a stop list. A table that could be either of those is a stop list.
func (o *opener) identify(file File) (*problemspec.Input, *StopList, error) {
	in, err := o.load(file, problemspec.Spec{})
	if err == nil && in.Text == nil && in.CheckCosts() != nil {
		in = cmp.Or(o.asPuzzle(file), in)
	}
	_, missing := errors.AsType[*MissingError](err)
	_, tooLarge := errors.AsType[*mapfile.TooLargeError](err)
	tabular := []mapfile.Format{mapfile.Text, mapfile.CSV, mapfile.XLSX}
	if missing || tooLarge || rankOf(file) == problemRank || err == nil && !slices.Contains(tabular, in.Floor.Format) ||
		err != nil && regexp.MustCompile(`\b(image|resolution)"?\s*:|\b(tilewidth|pixelSize)\b`).Match(file.Data) {
		return in, nil, err
	}
	list, listErr := ReadStops(file)
	switch {
	case listErr == nil:
		return nil, list, nil
	case err != nil && mayList(file):
		return nil, nil, fmt.Errorf("%w. Nor is it a stop list: %w", err, listErr)
	}
	return in, nil, err
}

// asPuzzle reads a map as --keys does. It returns nil unless that finds doors, and a meaning for every character.
func (o *opener) asPuzzle(file File) *problemspec.Input {
	in, err := o.load(file, problemspec.Spec{Given: problemspec.Keys, Keys: true})
	if err != nil || len(in.Floor.Doors) == 0 || !bytes.Contains(file.Data, []byte("@")) {
		return nil
	} else if _, err := in.Problem(); err != nil {
		return nil
	}
	in.Warnings = append(in.Warnings, file.Path+" is read as a puzzle: small letters are keys, and capitals their doors")
	return in
}

func (o *opener) load(file File, overrides problemspec.Spec) (*problemspec.Input, error) {
	if problemspec.IsArchive(file.Data) {
		archive, err := problemspec.OpenArchive(file.Path, file.Data)
		if err == nil && archive.Bytes > o.MaxUnpacked {
			return nil, textio.Errorf(file.Path, 0, "the archive is too large: the limit is %d bytes unpacked", o.MaxUnpacked)
		}
	}
	overrides.MaxCells, o.missing = o.MaxCells, ""
	in := &problemspec.Input{Name: file.Path, Files: o.read, Overrides: overrides}
	err := in.Read(file.Path, file.Data)
	if err == nil {
		err = in.LoadMaps()
	}
	if err != nil && o.missing != "" {
		return nil, &MissingError{Path: o.missing, Main: file.Path}
	} else if overrides.Has(problemspec.Stops) {
		return in, err
	}
	return in, blame(err, in.Name, nil)
}

func (o *opener) loadWith(file File, stops *StopList, clock bool) (*problemspec.Input, error) {
	list, err := stops.parse(clock)
	if err != nil {
		return nil, err
	}
	in, err := o.load(file, specOf(list))
	if err != nil {
		return nil, blame(err, file.Path, stops)
	}
	warnings, err := review(list, in.Floor.Grid)
	in.Warnings = append(in.Warnings, warnings...)
	return in, err
}

// blame puts the file before an error about a field: the stop list and its line, if the fault is in one of its stops.
func blame(err error, name string, stops *StopList) error {
	if fault, ok := errors.AsType[*gridtour.InputError](err); ok {
		if line := stops.lineOf(fault); line > 0 {
			return textio.Errorf(stops.file.Path, line, "%s", fault.Cause)
		}
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

func specOf(list stopfile.List) problemspec.Spec {
	spec := problemspec.Spec{Given: problemspec.Stops, Levels: list.Levels, Clock: list.Clock}
	spec.Stops = list.Stops
	return spec
}
