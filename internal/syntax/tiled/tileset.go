package tiled

import (
	"cmp"
	"slices"
	"sort"
)

// idBits masks the flags off a tile's number: its flips, and a hexagonal map's rotation.
const idBits = 1<<28 - 1

// Tile is what a tileset says of one tile.
type Tile struct {
	// Collides is the tile's property. Decided says that it has one, true or false.
	Collides, Decided bool
	// Shaped says that it has shapes from Tiled's collision editor.
	Shaped bool
}

type tileset struct {
	first int
	// source is empty if the tileset could not be read.
	source *element
	tiles  map[int]Tile
}

func (m *Map) readTilesets(root *element) {
	for _, e := range root.children {
		if e.kind == "tileset" && m.err == nil {
			m.tilesets = append(m.tilesets, m.readTileset(e, ""))
		}
	}
	slices.SortStableFunc(m.tilesets, func(a, b tileset) int { return a.first - b.first })
}

// readTileset takes the folder, relative to the map, of the file that has the element.
func (m *Map) readTileset(e *element, folder string) tileset {
	first := m.whole(e, "firstgid", 1, required)
	if name := e.text("source"); name != "" {
		file, err := m.follow(e, folder+name, "tileset")
		m.MissingTileset = cmp.Or(m.MissingTileset, err)
		e = cmp.Or(file, new(element))
	}
	set := tileset{first, e, map[int]Tile{}}
	for _, tile := range e.children {
		if tile.kind == "tile" && m.spend(tile, 1+len(tile.children)) {
			set.tiles[m.whole(tile, "id", 0, required)] = Tile{
				tile.flag("collides"), tile.text("collides") != "", len(tile.child("objectgroup").children) > 0,
			}
		}
	}
	return set
}

// tilesetOf returns the one with the highest first number that is not above a tile's.
func tilesetOf(sets []tileset, id int) tileset {
	if after := sort.Search(len(sets), func(i int) bool { return sets[i].first > id }); after > 0 {
		return sets[after-1]
	}
	return tileset{source: new(element)}
}

// Tile looks up a number that [Map.Tiles] gave.
func (m *Map) Tile(id int) Tile {
	set := tilesetOf(m.tilesets, id)
	return set.tiles[id-set.first]
}

// DescribesTiles reports whether any tile collides or is shaped.
func (m *Map) DescribesTiles() bool {
	for _, set := range m.tilesets {
		for _, tile := range set.tiles {
			if tile.Collides || tile.Shaped {
				return true
			}
		}
	}
	return false
}
