package server

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/format/mapinfo"
	"github.com/gridtour/gridtour/mapfile"
)

// loadedMap is a map that requests can name. Its JSON form is what the API says of it.
type loadedMap struct {
	Name     string       `json:"name"`
	Uploaded bool         `json:"uploaded"`
	Info     mapinfo.Info `json:"info"`
	floor    *mapfile.Map
	// plannerBytes is what the store counts for the planner while there is one.
	plannerBytes int
	// contentName is a name that no map with other cells has, on this server or on any other.
	contentName func() string
	// served is set once the map is in the store.
	served *jsonapi.Map

	// These are an upload's. The store's mutex guards them, and planner may be nil.
	planner  *gridtour.Planner
	lastUsed time.Time
}

func newLoadedMap(name string, floor *mapfile.Map) *loadedMap {
	return &loadedMap{
		Name: name, Info: mapinfo.Describe(floor, gridtour.Problem{}), floor: floor,
		plannerBytes: estimatePlanner(floor.Grid),
		contentName:  sync.OnceValue(func() string { return name + digestMark + digestOf(floor) }),
	}
}

// digestMark parts a map's name from its digest. No file's name has one.
const digestMark = "/"

// digestOf covers all of a map that bears on a problem which gives its own start and stops.
func digestOf(floor *mapfile.Map) string {
	digest, r := sha256.New(), (*raster.Raster)(floor.Grid)
	fmt.Fprintln(digest, floor.Grid.Width(), floor.Grid.Height(), r.Frame(), r.Symbols(), floor.End)
	_ = binary.Write(digest, binary.LittleEndian, r.Open().Words) // a hash takes any write
	_ = binary.Write(digest, binary.LittleEndian, r.Kinds())
	return fmt.Sprintf("%x", digest.Sum(nil)[:10])
}

// bytes is the memory that the map takes without a planner.
func (m *loadedMap) bytes() int { return floorBytes(m.floor) }

func floorBytes(floor *mapfile.Map) int {
	const overhead, perStop = 16 << 10, 96
	bytes := overhead + perStop*len(floor.Stops)
	for _, r := range [...]*raster.Raster{(*raster.Raster)(floor.Grid), (*raster.Raster)(floor.SpeedMask)} {
		if r != nil {
			bytes += 8*len(r.Open().Words) + len(r.Kinds())
		}
	}
	return bytes
}

// staleAfter is how long an upload must lie unused before another may take its place.
const staleAfter = 10 * time.Minute

// store holds the maps. Those given at the start stay, outside the budget.
type store struct {
	given  map[string]*loadedMap
	budget int

	mutex   sync.Mutex
	uploads map[string]*loadedMap
	// mapBytes and plannerBytes together never pass the budget.
	mapBytes, plannerBytes int
}

func newStore(given map[string]*mapfile.Map, budget int) *store {
	s := &store{given: map[string]*loadedMap{}, uploads: map[string]*loadedMap{}, budget: budget}
	for name, floor := range given {
		m := newLoadedMap(name, floor)
		m.served = jsonapi.NewMap(name, floor, nil)
		s.given[name] = m
	}
	return s
}

// find returns nil if no map has the name, or that content name.
func (s *store) find(name string) *loadedMap {
	if plain, _, byContent := strings.Cut(name, digestMark); byContent {
		if m := s.find(plain); m != nil && m.contentName() == name {
			return m
		}
	}
	if m := s.given[name]; m != nil {
		return m
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	m := s.uploads[name]
	if m != nil {
		m.lastUsed = time.Now()
	}
	return m
}

func (s *store) list() []*loadedMap {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	all := make([]*loadedMap, 0, len(s.given)+len(s.uploads))
	all = slices.AppendSeq(slices.AppendSeq(all, maps.Values(s.given)), maps.Values(s.uploads))
	slices.SortFunc(all, func(a, b *loadedMap) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// add keeps an upload, unless one of its name, and so of its content, is kept already.
// It drops stale uploads if that makes room, and planners as needed.
func (s *store) add(m *loadedMap) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.uploads[m.Name] != nil {
		return nil
	}
	if m.bytes() > s.budget {
		return refuse(http.StatusRequestEntityTooLarge,
			"the map needs %s, and the limit for all uploaded maps is %s (--max-map-memory)", Size(m.bytes()), Size(s.budget))
	}
	var displaced []*loadedMap
	if lacking := s.mapBytes + m.bytes() - s.budget; lacking > 0 {
		for oldest := s.byLastUse(); lacking > 0; oldest = oldest[1:] {
			if wait := staleAfter - time.Since(oldest[0].lastUsed); wait > 0 {
				full := refuse(http.StatusServiceUnavailable,
					"uploaded maps fill their limit of %s (--max-map-memory); delete one, "+
						"or try again once one has lain unused for %v", Size(s.budget), staleAfter)
				full.retrySeconds = int(wait/time.Second) + 1
				return full
			}
			displaced, lacking = append(displaced, oldest[0]), lacking-oldest[0].bytes()
		}
	}
	for _, old := range displaced {
		s.forget(old)
	}
	m.served = jsonapi.NewMap(m.Name, m.floor, func() *gridtour.Planner { return s.plannerFor(m) })
	m.lastUsed = time.Now()
	s.uploads[m.Name], s.mapBytes = m, s.mapBytes+m.bytes()
	s.evictPlanners(0)
	return nil
}

// remove reports whether there was such an upload. Requests that are using it go on.
func (s *store) remove(name string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	m := s.uploads[name]
	if m != nil {
		s.forget(m)
	}
	return m != nil
}

func (s *store) forget(m *loadedMap) {
	s.dropPlanner(m)
	delete(s.uploads, m.Name)
	s.mapBytes -= m.bytes()
}

// byLastUse lists the uploads, the longest unused first.
func (s *store) byLastUse() []*loadedMap {
	return slices.SortedFunc(maps.Values(s.uploads), func(a, b *loadedMap) int { return a.lastUsed.Compare(b.lastUsed) })
}
