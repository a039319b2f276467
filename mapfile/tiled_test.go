package mapfile

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gridtour/gridtour"
)

// tmx is a map of 4x3 tiles of 10x10 pixels. Its attributes may be replaced.
func tmx(body string, replacements ...string) string {
	head := `<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">`
	return "<?xml version=\"1.0\"?>\n" + strings.NewReplacer(replacements...).Replace(head) + "\n" + body + "</map>"
}

func tmj(fields string) string {
	return `{"width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "type": "map", ` + fields + "}"
}

// tileLayer has one tile, at a column of the top row.
func tileLayer(name string, column, gid int) string {
	gids := slices.Repeat([]string{"0"}, 12)
	gids[column] = fmt.Sprint(gid)
	return fmt.Sprintf(`<layer name=%q><data encoding="csv">%s</data></layer>`, name, strings.Join(gids, ","))
}

func withFiles(files map[string]string) Options {
	return Options{ReadFile: func(name string) ([]byte, error) {
		if content, known := files[name]; known {
			return []byte(content), nil
		}
		return nil, fmt.Errorf("%s: %w", name, os.ErrNotExist)
	}}
}

func compressed(compression string, data []byte) []byte {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1))
	default:
		return data
	}
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

func packedTiles(compression string, gids []uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, gids)
	return base64.StdEncoding.EncodeToString(compressed(compression, data))
}

func TestEveryEncodingOfTilesGivesTheSameCells(t *testing.T) {
	const width, height = 70, 31 // more than a buffer holds
	random, want, elements := rand.New(rand.NewPCG(1, 1)), "", ""
	gids := make([]uint32, width*height)
	for i := range gids {
		id := random.Uint32N(3)
		gids[i] = id | random.Uint32N(16)<<28
		want += ".#"[min(id, 1):][:1]
		elements += strings.Replace(fmt.Sprintf(`<tile gid="%d"/>`, gids[i]), ` gid="0"`, "", 1)
	}
	list := strings.ReplaceAll(fmt.Sprint(gids), " ", ",\r\n")
	inXML := func(data string) string {
		return tmx(`<layer name="walls" visible="0">`+data+`</data></layer>`, `"4"`, `"70"`, `"3"`, `"31"`)
	}
	inJSON := func(data string) string {
		return `{"layers": [{"data": ` + data + `, "name": "walls", "type": "tilelayer"}], ` +
			`"width": 70, "height": 31, "tilewidth": 8, "tileheight": 8}`
	}
	files := []string{inXML("<data>" + elements), inXML(`<data encoding="csv">` + strings.Trim(list, "[]")), inJSON(list)}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		data := packedTiles(compression, gids)
		files = append(files, inXML(fmt.Sprintf("<data encoding='base64' compression=%q>\n  %s\n ", compression, data)),
			inJSON(fmt.Sprintf(`%q, "encoding": "base64", "compression": %q`, data, compression)))
	}
	for _, file := range files {
		if m := parse(t, "m", file, Options{}); strings.ReplaceAll(drawn(m), "/", "") != want || m.Format != Tiled {
			t.Errorf("%.200q: got %s", file, drawn(m))
		}
	}
}

const collidingTile = `<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>`

var tiledFiles = map[string]string{
	"sets/my set.tsx": `<tileset tilewidth="20" tileheight="10">` + collidingTile + `</tileset>`,
	"set.tsj":         `{"type": "tileset", "tiles": [{"id": 1, "properties": [{"name": "collides", "value": true}]}]}`,
	"sets/crate.tx":   `<template><tileset firstgid="1" source="my set.tsx"/><object gid="2"/></template>`,
	"slab.tj":         `{"type": "template", "object": {"type": "wall", "width": 20, "height": 20}}`,
}

func collisions(objects string) string {
	return `<objectgroup name="Collisions">` + objects + `</objectgroup>`
}

var tiledWalls = []struct{ file, layers, want, warning string }{
	{tmx(tileLayer("OuterWall", 0, 1) + tileLayer("wallpaper", 1, 1) + tileLayer("walls_2", 2, 1) + tileLayer("no collision", 3, 1)), "", "#.#./..../....", ""},
	{tmx(tileLayer("walls", 0, 1) + tileLayer("Trees", 1, 1) + tileLayer("rocks", 2, 1)), "trees,rocks", ".##./..../....", ""},
	{tmx(`<group name="walls" offsetx="10"><group offsety="20">` + tileLayer("a", 1, 1) + `</group></group>`), "", "..../..../..#.", ""},
	{tmx(`<group name="g" offsetx="12">` + tileLayer("a", 1, 1) + `</group>`), "g", "..#./..../....", "rounded to whole tiles"},
	{tmx(tileLayer("Ground", 0, 1)), "", "..../..../....", `has no walls; name the layers that hold them with --wall-layer, or wall_layers; its layers are "Ground"`},

	{tmx(`<tileset firstgid="5" source="sets/my set.tsx"/><tileset firstgid="1">` + strings.Replace(collidingTile, "true", "false", 1) + `</tileset>` +
		tileLayer("a", 0, 2) + tileLayer("b", 1, 6|1<<30) + tileLayer("c", 2, 5)), "", ".#../..../....", ""},
	{tmx(`<tileset firstgid="1" source="set.tsj"/>` + tileLayer("a", 0, 2) + tileLayer("b", 1, 1)), "", "#.../..../....", ""},
	{tmx(`<tileset firstgid="1" source="set.tsj"/>` + tileLayer("a", 0, 2) + tileLayer("b", 1, 1)), "b", ".#../..../....", ""},
	{tmx(`<tileset firstgid="1" source="lost.tsx"/>` + tileLayer("walls", 0, 2)), "", "#.../..../....", "lost.tsx"},
	{tmx(`<tileset firstgid="1" source="lost.tsx"/>` + tileLayer("walls", 0, 2)), "walls", "#.../..../....", ""},
	{tmx(`<tileset firstgid="1"><tile id="0"><objectgroup><object/></objectgroup></tile></tileset>` + tileLayer("a", 0, 1)), "", "..../..../....", "collision shapes"},
	{tmj(`"tilesets": [{"firstgid": 1, "tiles": {}, "tileproperties": {"2": {"collides": true}}}],
		"layers": [{"type": "group", "layers": [{"type": "imagelayer"}, {"type": "tilelayer", "data": [3,1,0,0, 0,0,0,0, 0,0,0,3]}]}]`), "", "#.../..../...#", ""},

	{tmx(collisions(`<object x="10" y="0" width="20.001" height="11"/>`)), "", ".##./.##./....", ""},
	{tmx(collisions(`<object x="30" y="0" width="30" height="10" rotation="90"/>`)), "", "..#./..#./..#.", ""},
	{tmx(collisions(`<object gid="2147483649" x="10" y="20" width="20" height="10"/>`)), "", "..../.##./....", ""},
	{tmx(`<tileset firstgid="1" objectalignment="topright"/>` + collisions(`<object gid="1" x="10" y="20"/>`)), "", "..../..../#...", ""},
	{tmx(collisions(`<object width="80" height="80"><ellipse/></object>`)), "", ".###/####/####", ""},
	{tmx(collisions(`<object width="400" height="80"><capsule/></object>`)), "", ".###/####/####", ""},
	{tmx(collisions(`<object x="10"><polygon points="0,0 30,0 30,30"/></object><object width="40" height="30"><text>a</text></object>`)), "", ".###/..##/...#", ""},
	{tmj(`"layers": [{"type": "objectgroup", "name": "walls", "objects": [{"x": 5, "y": 5, "ellipse": false, "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 20}]}]}]`), "", "##../.##./..#.", ""},
	{tmx(`<objectgroup><object class="Collision" width="9" height="9"/><object type="door" x="10" width="9" height="9"/></objectgroup>`), "", "#.../..../....", ""},
	{tmx(collisions(`<object width="9" height="9"/><object x="10" width="9" height="9"><properties><property name="collides" value="false"/></properties></object>`)), "", "#.../..../....", ""},
	{tmx(`<objectgroup><object template="sets/crate.tx" x="20" y="10"/><object template="slab.tj" y="10" width="10"/></objectgroup>`), "", "..##/#.../#...", ""},
	{tmx(`<objectgroup><object template="lost.tx"/></objectgroup>`), "", "..../..../....", "could be a stop or a wall"},
	{tmx(`<objectgroup name="walls" offsetx="10" offsety="5"><object y="10" width="20" height="10"/></objectgroup>`, "orthogonal", "isometric", `tilewidth="10"`, `tilewidth="20"`), "", "..../.##./....", ""},
	{tmx(`<group name="walls" offsetx="5" offsety="10">`+tileLayer("a", 0, 1)+`</group>`, `"orthogonal"`, `"oblique" skewx="5"`), "", "..../#.../....", ""},

	{tmx(`<layer name="walls"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,7</chunk><chunk x="2" y="0" width="1" height="1">7</chunk></data></layer>`+
		collisions(`<object x="-20" width="10" height="10"/>`), "<map", `<map infinite="1"`), "", ".#.../#...#", "Tiled calls -2,-1"},
	{tmj(`"infinite": true, "layers": [{"type": "tilelayer", "chunks": []}, {"type": "tilelayer", "name": "walls", "encoding": "base64", "compression": "zstd", "chunks": [` +
		`{"x": 0, "y": 0, "width": 2, "height": 1, "data": "` + packedTiles("zstd", []uint32{0, 1}) + `"},` +
		`{"x": 0, "y": 1, "width": 2, "height": 1, "data": "` + packedTiles("zstd", []uint32{1, 0}) + `"}]}]`), "", ".#/#.", ""},
}

func TestTiledWalls(t *testing.T) {
	for _, c := range tiledWalls {
		options := withFiles(tiledFiles)
		options.WallLayers = strings.FieldsFunc(c.layers, func(r rune) bool { return r == ',' })
		m := parse(t, "m", c.file, options)
		warnings := strings.Join(m.Warnings, "\n")
		if drawn(m) != c.want || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s\ngot %s, %q; want %s, %q", c.file, drawn(m), warnings, c.want, c.warning)
		}
	}
}

func TestTiledPoints(t *testing.T) {
	m := parse(t, "m.tmx", tmx(tileLayer("walls", 3, 1)+`<objectgroup offsety="10">
		<object name="Hero" type="start" x="9.9" y="-0.1"><point/></object>
		<object name="coin 2" x="10" y="0"><point/></object>
		<object name="coin" x="20" y="0"><point/></object>
		<object name="coin" x="30" y="0"/>
		<object name="End" x="30" y="10"><point/></object>
		<object name="start" x="0" y="10"><point/></object>
		<object name="far" x="40" y="0"><point/></object>
		<object name="zone" width="10" height="10"/><object><point/></object>
		</objectgroup>`), Options{})
	got := []string{m.Start.String(), m.End.String()}
	for _, stop := range m.Stops {
		got = append(got, fmt.Sprintf("%s=%v", stop.Name, stop.At))
	}
	if strings.Join(got, " ") != "0,0 3,2 coin 2=1,1 coin=2,1 coin 3=3,1 start=0,2" || len(m.Warnings) != 2 ||
		!strings.Contains(m.Warnings[1], `line 10: the point "far" is outside`) {
		t.Errorf("got %s, %q", got, m.Warnings)
	}
}

func TestBadTiledMaps(t *testing.T) {
	walls := func(attributes, data string) string {
		return tmx(`<layer name="walls"><data ` + attributes + ">" + data + "</data></layer>")
	}
	const inZlib, inZstd = `encoding="base64" compression="zlib"`, `encoding="base64" compression="zstd"`
	whole, _ := base64.StdEncoding.DecodeString(packedTiles("zlib", make([]uint32, 12)))
	whole[len(whole)-1]++
	hugeWindow := base64.StdEncoding.EncodeToString([]byte("\x28\xB5\x2F\xFD\x00\xA0\x01\x00\x00"))
	for _, c := range [][2]string{
		{tmx("", "orthogonal", "hexagonal"), `line 2: the orientation "hexagonal"`},
		{tmj(`"orientation": "staggered"`), `"staggered"`},
		{tmx("", `"orthogonal"`, `"oblique" skewx="10" skewy="10"`), "flatten"},
		{tmx("", ` tilewidth="10"`, ""), "tilewidth is missing"},
		{tmx("", `"4"`, `"2.5"`), "width should be a whole number"},
		{tmx("", `"4"`, `"2000000"`), "too large"},
		{tmx("<layer>"), "line 3: this is not valid XML"},
		{tmx("")[:40], "not valid XML"},
		{"<html></html>", "not a Tiled file"},
		{tiledFiles["sets/my set.tsx"], "a Tiled tileset, not a map"},
		{tmj(`"layers": [{"name": "walls"}]`), "layers[0]: the layer's type should be"},
		{walls(`encoding="csv"`, "1,2,3"), `line 3: layer "walls": the data has 3 tiles, but 4x3 needs 12`},
		{walls(`encoding="csv"`, "1,-2"), `"-2" is not a tile's number`},
		{walls(`encoding="hex"`, "00"), `"hex" is not csv or base64`},
		{walls(`encoding="base64" compression="lzma"`, ""), `"lzma" is not`},
		{walls(`encoding="base64"`, "AAAAAAA="), "cut short"},
		{walls(inZlib, base64.StdEncoding.EncodeToString(whole)), "damaged"},
		{walls(inZlib, packedTiles("zlib", make([]uint32, 1<<18))), "more than the 12 tiles"},
		{walls(inZstd, hugeWindow), "the limit is 32 MiB"},
		{tmx(strings.Repeat("<layer/>", 3), `"4"`, `"8000"`, `"3"`, `"8000"`), "too many tiles"},
		{tmx(strings.Repeat("<group>", 70) + strings.Repeat("</group>", 70)), "nested too deeply"},
		{tmj(`"layers": [` + strings.Repeat(`{"layers": [`, 70) + strings.Repeat("]}", 70) + "]"), "nested too deeply"},
		{tmx(collisions(strings.Repeat("<object/>", 500_000))), "the limit is 4000000 values"},
		{tmx(collisions(`<object template="lost.tx"/>`)), "line 3: template: lost.tx"},
		{tmx(collisions(`<object x="NaN" width="1" height="1"/>`)), `x should be a number`},
		{tmx(collisions(`<object><polygon points="0,0 1"/></object>`)), `should be x,y, not "1"`},
	} {
		refused(t, "m.tmx", c[0], withFiles(tiledFiles), c[1])
	}
	_, err := Parse("m.tmx", []byte(tmx(tileLayer("Trees", 0, 1))), Options{WallLayers: []string{"tree"}})
	if fault, ok := errors.AsType[*gridtour.InputError](err); !ok || fault.Field != "wall_layers" ||
		!strings.Contains(fault.Cause, `its layers are "Trees"`) {
		t.Errorf("an unknown layer gave %v", err)
	}
}
