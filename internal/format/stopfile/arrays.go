package stopfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/yamldoc"
)

// arrays are two fields that list the x and the y of every stop, such as waypoints_x and waypoints_y.
type arrays struct {
	x, y yamldoc.Node
	// prefix and suffix are what the keys have around the letter.
	prefix, suffix string
}

func isArray(n yamldoc.Node) bool {
	return n.Key != "" && n.Kind == yamldoc.List && len(n.Items) > 0 && n.Items[0].Kind == yamldoc.Scalar
}

// findArrays gives the pair whose keys are headings for x and y, or else each pair that differs in that letter.
func (r *poseReader) findArrays(n yamldoc.Node) (pairs []arrays) {
	if len(r.position) < 2 {
		return nil
	}
	x, y, byKey := -1, -1, map[string]int{}
	for i, item := range n.Items {
		if !isArray(item) {
			continue
		}
		byKey[strings.ToLower(item.Key)] = i
		if x < 0 && r.position[0].Matches(item.Key) {
			x = i
		} else if y < 0 && r.position[1].Matches(item.Key) {
			y = i
		}
	}
	if x >= 0 && y >= 0 {
		prefix, suffix, _ := cutAtX(n.Items[x].Key)
		return []arrays{{n.Items[x], n.Items[y], prefix, suffix}}
	}
	for _, item := range n.Items {
		if prefix, suffix, found := cutAtX(item.Key); found && isArray(item) {
			if y, paired := byKey[strings.ToLower(prefix+"y"+suffix)]; paired {
				pairs = append(pairs, arrays{item, n.Items[y], prefix, suffix})
			}
		}
	}
	return pairs
}

// cutAtX cuts a key around an x or xs that is a word of its own, as in goal_x, goalX and x_list.
func cutAtX(key string) (prefix, suffix string, found bool) {
	previous := '_'
	for i, letter := range key {
		if letter == 'x' && !unicode.IsLetter(previous) || letter == 'X' && !unicode.IsUpper(previous) {
			rest := strings.TrimPrefix(key[i+1:], "s")
			if strings.IndexFunc(rest, unicode.IsLower) != 0 {
				return key[:i], key[i+1:], true
			}
		}
		previous = letter
	}
	return "", "", false
}

// readArrays makes a column of each array as long as the pair, and a row of each index.
func (r *poseReader) readArrays(n yamldoc.Node, pairs []arrays) {
	pair := pairs[0]
	if len(pairs) > 1 {
		r.Fail(n, "the x could be in %s or in %s; name the lists that are meant with --x-column and --y-column",
			textio.Excerpt(pair.x.Key), textio.Excerpt(pairs[1].x.Key))
	}
	var columns []yamldoc.Node
	for _, item := range n.Items {
		switch {
		case len(item.Items) == len(pair.x.Items) && r.couldBeNamedPose(item, pair):
			r.Fail(item, "%s could be a named pose, or a column beside %s; for columns, give --x-column and "+
				"--y-column, and for poses, write each as {x: 1, y: 2}",
				textio.Excerpt(item.Key), textio.Excerpt(pair.x.Key))
		case item.Kind == yamldoc.List && len(item.Items) == len(pair.x.Items):
			item.Key = r.arrayHeading(item.Key, pair)
			columns = append(columns, item)
		case isArray(item) && (strings.HasPrefix(item.Key, pair.prefix) || item.Key == pair.y.Key):
			r.Fail(item, "%s lists %d values, but %s lists %d; each list needs one for every stop",
				textio.Excerpt(item.Key), len(item.Items), textio.Excerpt(pair.x.Key), len(pair.x.Items))
		case isFrame(item):
			r.checkFrame(item)
		default:
			r.notes.warnOfField(int(item.Line), item.Key)
		}
	}
	for i := 0; i < len(pair.x.Items) && r.beginRow(pair.x.Items[i]); i++ {
		for _, column := range columns {
			r.set(column.Key, column.Items[i])
		}
	}
}

// couldBeNamedPose holds for home in {home: [0, 0], shelf_x: [1, 2], shelf_y: [3, 4]}.
func (r *poseReader) couldBeNamedPose(n yamldoc.Node, pair arrays) bool {
	shares := strings.HasPrefix(n.Key, pair.prefix)
	return isArray(n) && len(n.Items) <= 3 && r.isStop(n) && !shares && !r.position[0].Matches(pair.x.Key) &&
		n.Key != pair.y.Key
}

// arrayHeading drops what a key shares with the pair's, unless a flag names it or that part may be a unit.
func (r *poseReader) arrayHeading(key string, pair arrays) string {
	if r.given.names(key) || r.position[0].Matches(key) || r.position[1].Matches(key) {
		return key
	}
	key = strings.TrimPrefix(key, pair.prefix)
	plurals := []string{"s", "list", "array", "values", "vals", "coords", "coordinates", "positions", "points"}
	if slices.Contains(plurals, strings.ToLower(strings.TrimLeft(pair.suffix, "_-. "))) {
		key = strings.TrimSuffix(key, pair.suffix)
	}
	if slices.Contains([]string{"names", "ids", "yaws", "thetas", "headings"}, strings.ToLower(key)) {
		key = key[:len(key)-1]
	}
	return key
}
