package table

import (
	"slices"
	"strings"
	"unicode"
)

// Names are what one column may be called, the likeliest first. Only letters and digits count, in
// any case, and a heading may end in a remark in brackets: "Order No. (web)" matches "order_no".
type Names []string

// Join gives each name followed by each of some others.
func (names Names) Join(others ...string) (joined Names) {
	for _, name := range names {
		for _, other := range others {
			joined = append(joined, name+" "+other)
		}
	}
	return joined
}

// Column says how to find one column among a row of headings.
type Column struct {
	// name and flag are for messages. flag may be empty.
	name, flag string
	ranks      map[string]int
	endings    Names
	given      bool
}

// Called is a column with some usual names.
func Called(names ...string) Column {
	c := Column{name: strings.TrimSpace(names[0]), ranks: make(map[string]int, len(names))}
	for rank, name := range slices.Backward(names) {
		c.ranks[fold(name)] = rank
	}
	delete(c.ranks, "")
	return c
}

// OrEndingIn falls back on headings whose last word is one of some, such as id in parcel_id.
func (c Column) OrEndingIn(words ...string) Column {
	c.endings = words
	return c
}

// NamedBy puts the heading that a flag gives, unless that is empty, in place of the usual ones.
func (c Column) NamedBy(flag, heading string) Column {
	if heading != "" {
		c = Called(heading)
		c.given = true
	}
	c.flag = flag
	return c
}

// Matches reports whether a heading is one that the column may have.
func (c Column) Matches(heading string) bool { return c.among([]string{heading}) != nil }

// among lists the headings that fit best.
func (c Column) among(headings []string) (found []int) {
	best := 0
	for i, heading := range headings {
		switch rank, fits := c.rank(heading); {
		case !fits:
		case found == nil || rank < best:
			found, best = []int{i}, rank
		case rank == best:
			found = append(found, i)
		}
	}
	return found
}

func (c Column) rank(heading string) (rank int, fits bool) {
	const longestHeading, byEnding = 200, 1 << 20
	if heading == "" || len(heading) > longestHeading {
		return 0, false
	}
	bare, within := remark(heading)
	if fold(bare) == "point" && within != "" && strings.Trim(within, "0123456789e") == "" {
		return 0, false // POINT(1 2) is a value
	}
	for inexact, text := range [...]string{heading, bare} {
		if rank, usual := c.ranks[fold(text)]; usual {
			return 2*rank + inexact, true
		}
	}
	return byEnding, c.endings != nil && slices.Contains(c.endings, lastWord(bare))
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isWordPart(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// lastWord gives "id" for "Parcel ID", "parcel_id" and "parcelId".
func lastWord(heading string) string {
	begin, previous := 0, ' '
	for i, r := range heading {
		if isWordPart(r) && !isWordPart(previous) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			begin = i
		}
		previous = r
	}
	return fold(heading[begin:])
}

// remark cuts a heading before the brackets at its end, and returns what they hold: "x (m)" gives "x " and "m".
func remark(heading string) (name, within string) {
	heading = strings.TrimSpace(heading)
	if open := strings.LastIndexAny(heading, "(["); open > 0 && strings.ContainsAny(heading[len(heading)-1:], ")]") {
		return heading[:open], fold(heading[open:])
	}
	return heading, ""
}
