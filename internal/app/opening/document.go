package opening

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// Document is a problem, or a map with what it draws. [Document.Write] adds its floors to these fields.
type Document struct {
	// Name is the main file's, without its extension.
	Name string `json:"name"`
	// IsMap says that no problem file came with the map.
	IsMap bool `json:"is_map"`
	// Problem has no field about maps, masks or their notation. It may lack a start.
	Problem  map[string]any `json:"problem"`
	Warnings []string       `json:"warnings,omitempty"`
	// LoadedAs, if set, names the map in a problem for as long as a server has these cells under that name.
	LoadedAs string `json:"loaded_as,omitempty"`

	input *problemspec.Input
}

// OfMap is the document of a map that is read already.
func OfMap(name string, m *mapfile.Map) (*Document, error) {
	d, err := newDocument("", &problemspec.Input{Name: name, Floor: m, Warnings: m.Warnings})
	if err == nil {
		d.Name = name
	}
	return d, err
}

// Stops counts the problem's.
func (d *Document) Stops() int {
	stops, _ := d.Problem["stops"].([]stop)
	return len(stops)
}

// AsSpeedMask has the floor slowed by its own file's values.
func (d *Document) AsSpeedMask() { d.input.Spec.SpeedMask = d.input.Floor.SpeedMask }

func newDocument(name string, in *problemspec.Input) (*Document, error) {
	d := &Document{Name: strings.TrimSuffix(name, path.Ext(name)), IsMap: in.Text == nil, input: in}
	d.Warnings = append(d.Warnings, in.Warnings...)
	priced := d.priceStrangers()
	problem, err := in.Problem()
	if err == nil {
		err = problem.Validate()
	}
	if fault, ok := errors.AsType[*gridtour.InputError](err); ok && fault.Field == "start" && math.IsNaN(problem.Start.X) {
		err = nil // an editor can ask for one
	}
	if err != nil {
		return nil, err
	}
	if d.Problem, err = givenFields(in); err != nil {
		return nil, err
	}
	if priced {
		costs := map[string]float64{}
		for terrain := range in.Spec.Priced() {
			costs[string(terrain)] = problem.Rules.Price(terrain)
		}
		d.Problem["costs"] = costs
	}
	d.setPlaces(&problem)
	return d, nil
}

// priceStrangers takes characters that mean nothing for plain floor, with a warning, where the command would stop.
func (d *Document) priceStrangers() (priced bool) {
	in := d.input
	if in.CheckCosts() == nil {
		return false
	}
	for _, symbol := range (*raster.Raster)(in.Floor.Grid).Symbols()[1:] {
		terrain := grid.Terrain(symbol)
		dx, dy := terrain.Arrow()
		if _, known := in.Spec.Priced()[terrain]; !known && dx == dy && terrain != grid.Unknown {
			_ = in.Spec.SetCost(string(symbol), 1) // it is one character
			d.Warnings = append(d.Warnings, fmt.Sprintf("the map's character %q has no cost, and is taken to cost 1", symbol))
			priced = true
		}
	}
	return priced
}

// givenFields are a problem file's as they were written, but for those that its floors' cells replace.
func givenFields(in *problemspec.Input) (map[string]any, error) {
	const ofMaps = problemspec.Map | problemspec.Rows | problemspec.Floors | problemspec.KeepOut | problemspec.SpeedMask |
		problemspec.Walls | problemspec.Free | problemspec.WallLayers | problemspec.Keys | problemspec.AnyOrder
	fields := map[string]any{}
	if in.Text == nil {
		return fields, nil
	}
	text, err := textio.Decode(in.Name, in.Text)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return nil, textio.Errorf(in.Name, 0, "%v", err)
	}
	dropNulls(fields)
	maps.DeleteFunc(fields, func(name string, _ any) bool { return problemspec.Named(name)&ofMaps != 0 })
	return fields, nil
}

// dropNulls removes the fields that count as left out.
func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, field any) bool {
			dropNulls(field)
			return field == nil
		})
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	}
}

// setPlaces writes, each in one form, the fields that a map may draw and those that name stops.
func (d *Document) setPlaces(p *gridtour.Problem) {
	n := notation{p.Grid, d.input.Spec.Clock}
	d.Problem["moves"], d.Problem["stops"] = cmp.Or(p.Rules.Moves, 4), n.stops(p.Stops)
	if !math.IsNaN(p.Start.X) && !p.AnyStart {
		d.Problem["start"] = n.position(p.Start)
	}
	if p.End != nil {
		d.Problem["end"] = n.position(*p.End)
	}
	setList(d.Problem, "before", p.Before)
	setList(d.Problem, "doors", each(p.Doors, n.door))
	setList(d.Problem, "depots", each(p.Depots, n.depot))
	setList(d.Problem, "shipments", each(p.Shipments, func(s gridtour.Shipment) shipment { return shipment(s) }))
}

func setList[T any](fields map[string]any, name string, list []T) {
	if len(list) > 0 {
		fields[name] = list
	}
}
