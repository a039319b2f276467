package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync/atomic"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/base/lru"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// problemName stands for a file's in messages about a problem that is in none.
const problemName = "problem"

// shelf keeps the maps and the planners that were used last.
type shelf struct {
	maps     *lru.Cache[mapKey, *watched[jsonapi.Map]]
	planners *lru.Cache[string, *planner]
}

func newShelf() shelf {
	const most = 16
	return shelf{lru.New[mapKey, *watched[jsonapi.Map]](most), lru.New[string, *planner](most)}
}

type mapKey struct {
	folder        folder
	name, options string
}

// loadMap reads the map or the mask that a field names.
func (s shelf) loadMap(
	f folder, field problemspec.Field, name string, options mapfile.Options,
) (*jsonapi.Map, []stamp, error) {
	key := mapKey{f, name, fmt.Sprintf("%#v", options)}
	kept := s.maps.Get(key, func() *watched[jsonapi.Map] { return new(watched[jsonapi.Map]) })
	return kept.get(f, func(read problemspec.Files) (*jsonapi.Map, error) {
		floor, err := read.LoadMap(name, options)
		if is[*gridtour.InputError](err) {
			return nil, err
		} else if err != nil {
			return nil, &problemspec.FileError{Field: field, Err: err}
		}
		return jsonapi.NewMap(name, floor, nil), nil
	})
}

// definition is what a planner is made from: the path of a command's INPUT, or else a problem.
type definition struct {
	Folder  folder
	Input   string
	Problem json.RawMessage
	// Files, if not nil, stand in for the disk. They come with a planner that was pickled.
	Files map[string][]byte
}

type planner struct {
	definition atomic.Pointer[definition]
	watched[base]
}

// base is a planner's map, and the fields that lie under each of its problems.
type base struct {
	problemspec.Input
	shared *jsonapi.Map
}

// errUnknownPlanner asks for the call again, with the definition. That can be large, so calls first go without.
var errUnknownPlanner = errors.New("the planner is not loaded")

// loadPlanner takes a nil definition if one has been given under the key before.
func (s shelf) loadPlanner(key string, d *definition) (*base, []stamp, error) {
	p := s.planners.Get(key, func() *planner { return new(planner) })
	p.definition.CompareAndSwap(nil, d)
	if d = p.definition.Load(); d == nil {
		return nil, nil, errUnknownPlanner
	}
	return p.get(d.Folder, d.load)
}

func (d *definition) load(read problemspec.Files) (_ *base, err error) {
	if d.Files != nil {
		read = d.readOwn
	}
	in := problemspec.Input{Name: problemName, Files: read}
	if d.Problem != nil {
		in.Spec, err = parseProblem(d.Problem)
	} else if data, unread := read(d.Input); unread != nil {
		return nil, unread
	} else {
		in.Name = d.Input
		err = in.Read(d.Input, data)
	}
	if err == nil {
		err = in.LoadMaps()
	}
	if err != nil {
		return nil, blameFile(&in, problemspec.Spec{}, err)
	}
	return &base{in, jsonapi.NewMap("", in.Floor, nil)}, nil
}

func (d *definition) readOwn(name string) ([]byte, error) {
	if data, found := d.Files[name]; found {
		return data, nil
	}
	return nil, textio.Unreadable(name, fs.ErrNotExist)
}
