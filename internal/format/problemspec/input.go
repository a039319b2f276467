//go:build !rowsonly

package problemspec

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/tiled"
	"github.com/gridtour/gridtour/internal/syntax/valetudo"
	"github.com/gridtour/gridtour/mapfile"
)

// Input is a problem file, a map or an archive, with the files that it names. Set Name, Files and
// any Overrides, call [Input.Read] unless the overrides give the map, and then call [Input.LoadMaps].
type Input struct {
	// Name is the main file's, for messages.
	Name  string
	Files Files
	// Overrides are the fields that beat the file's, as flags do. Their paths never lead into an archive.
	Overrides Spec

	// Text is the problem file's content, and nil if the main file is a map.
	Text  []byte
	Spec  Spec
	Floor *mapfile.Map
	// Warnings are about the map, the masks, and the fields that miss them.
	Warnings []string
	archive  *Archive
}

// FileError is a failure to read the file that a field names.
type FileError struct {
	Field Field
	Err   error
}

func (e *FileError) Error() string { return e.Field.Name() + ": " + e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// Read takes the main file's content. It sets Spec for a problem, and Floor for a map.
func (in *Input) Read(path string, data []byte) (err error) {
	if IsArchive(data) {
		if in.archive, err = OpenArchive(in.Name, data); err != nil {
			return err
		}
		path = in.archive.Main
		in.Name = path
		if data, err = in.archive.ReadFile(path); err != nil {
			return err
		}
	}
	switch {
	case IsProblem(path, data):
		in.Text = data
		in.Spec, err = Parse(in.Name, data)
		in.Spec.MapName = Beside(path, in.Spec.MapName)
		for i, mask := range in.Spec.Masks {
			in.Spec.Masks[i].Name = Beside(path, mask.Name)
		}
		for i := range in.Spec.Floors {
			floor := &in.Spec.Floors[i]
			floor.MapName = Beside(path, floor.MapName)
			for kind, name := range floor.Masks {
				floor.Masks[kind] = Beside(path, name)
			}
		}
		return err
	case in.Overrides.Has(Map | Rows):
		return textio.Errorf(in.Name, 0, "this is a map already; give either it, or --map or --rows")
	}
	in.Floor, err = in.filesFor(Map).ParseMap(in.Name, data, in.Overrides.MapOptions())
	return err
}

// IsProblem tells a problem from a map, which may be JSON too, or YAML that begins with a brace.
func IsProblem(path string, data []byte) bool {
	extension := strings.ToLower(filepath.Ext(path))
	if extension != ".json" && !Looks(data) || slices.Contains([]string{".yaml", ".yml", ".tmj"}, extension) {
		return false
	}
	text, _ := textio.Decode(path, data) // either reader reports a fault
	return !tiled.Is(text) && !valetudo.Is(text) && !valetudo.IsPacked(data)
}

// LoadMaps lays the overrides over Spec, loads the map and the masks, and sets Warnings.
func (in *Input) LoadMaps() (err error) {
	in.Spec = in.Overrides.Over(in.Spec)
	switch {
	case in.Floor != nil:
	case in.Spec.Has(Floors):
		in.Floor, err = in.Spec.LoadFloors(in.Spec.MapOptions(), func(field Field, path string) (*mapfile.Map, error) {
			return in.filesFor(field).LoadMap(path, in.Spec.MapOptions())
		})
		err = in.locateRows(err)
	case in.Spec.Has(Rows):
		in.Floor, err = mapfile.FromRows(in.Spec.Rows, in.Spec.MapOptions())
		err = in.locateRows(err)
	case in.Spec.MapName == "":
		err = textio.Errorf(in.Name, 0, "map: the problem has no map; give a file as map, or a text map as rows")
	default:
		in.Floor, err = in.loadMap(Map, in.Spec.MapName)
	}
	if err == nil && !in.Spec.Has(Floors) {
		err = in.Spec.Place(in.Floor.Grid)
	}
	if err != nil {
		return err
	}
	err = in.Spec.LoadMasks(func(field Field, path string) (Mask, error) {
		m, err := in.loadMap(field, path)
		return Mask{path, m}, err
	})
	if err != nil {
		return err
	}
	in.Warnings = slices.Concat(in.Floor.Warnings, in.Spec.Warnings(in.Floor))
	for i, mask := range in.Spec.Masks {
		in.Warnings = append(in.Warnings, MaskKinds[i].Warnings(mask, in.Floor.Grid)...)
	}
	return nil
}

func (in *Input) filesFor(field Field) Files {
	if in.archive == nil || in.Overrides.Has(field) {
		return in.Files
	}
	return in.archive.ReadFile
}

func (in *Input) loadMap(field Field, path string) (*mapfile.Map, error) {
	m, err := in.filesFor(field).LoadMap(path, in.Spec.MapOptions())
	if _, ofField := errors.AsType[*gridtour.InputError](err); err == nil || ofField {
		return m, err
	}
	return nil, &FileError{field, err}
}

// Problem lays Spec over what the map draws.
func (in *Input) Problem() (gridtour.Problem, error) {
	problem, err := in.Spec.On(in.Floor)
	return problem, in.locateRows(err)
}

// CheckCosts is [mapfile.Map.CheckCosts] with the prices of Spec.
func (in *Input) CheckCosts() error { return in.locateRows(in.Floor.CheckCosts(in.Spec.Priced())) }

// locateRows adds the file's name to an error from the map, if the map is that file's rows.
func (in *Input) locateRows(err error) error {
	if _, inMap := errors.AsType[*mapfile.Error](err); inMap && in.Spec.Has(Rows|Floors) && !in.Overrides.Has(Rows) {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	return err
}
