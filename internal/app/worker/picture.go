package worker

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"

	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// draw answers with SVG. It refuses once a file has changed: the route may still be legal, but its proof is not of
// that map.
func (c *call) draw(context.Context) ([]byte, error) {
	scene, err := c.checkedScene()
	for i, input := range c.inputs {
		if i >= len(c.Sums) || c.Sums[i] != hex.EncodeToString(input.sum[:]) {
			return nil, textio.Errorf(input.name, 0, "the file has changed since the problem was solved; solve it again")
		}
	}
	if err != nil {
		return nil, err
	}
	var picture bytes.Buffer
	err = render.SVG(&picture, scene)
	return picture.Bytes(), err
}

// withSums puts a line before a result: the [request.Sums] with which to draw it.
func (c *call) withSums(result []byte) ([]byte, error) {
	sums := make([]string, len(c.inputs))
	for i, input := range c.inputs {
		sums[i] = hex.EncodeToString(input.sum[:])
	}
	line, err := json.Marshal(sums)
	return append(append(line, '\n'), result...), err
}
