package problemspec

import (
	"fmt"
	"maps"
	"math"
	"unicode/utf8"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// SetCost prices one character. A whole price goes in the rules' Costs, and any other in their Prices.
func (s *Spec) SetCost(symbol string, price float64) error {
	r, size := utf8.DecodeRuneInString(symbol)
	if size == 0 || size != len(symbol) {
		return fmt.Errorf("%s is not one character", textio.Excerpt(symbol))
	}
	terrain := grid.Terrain(r)
	delete(s.Rules.Costs, terrain)
	delete(s.Rules.Prices, terrain)
	if price == math.Trunc(price) && math.Abs(price) <= math.MaxInt32 {
		s.Rules.Costs = with(s.Rules.Costs, terrain, int(price))
	} else {
		s.Rules.Prices = with(s.Rules.Prices, terrain, price)
	}
	return nil
}

func with[P int | float64](prices map[grid.Terrain]P, terrain grid.Terrain, price P) map[grid.Terrain]P {
	if prices == nil {
		prices = map[grid.Terrain]P{}
	}
	prices[terrain] = price
	return prices
}

// pricesOver takes each character's price from top, or else from base.
func pricesOver(top, base grid.Rules) (map[grid.Terrain]int, map[grid.Terrain]float64) {
	if len(base.Costs)+len(base.Prices) == 0 {
		return top.Costs, top.Prices
	} else if len(top.Costs)+len(top.Prices) == 0 {
		return base.Costs, base.Prices
	}
	costs, prices := maps.Clone(base.Costs), maps.Clone(base.Prices)
	for terrain, cost := range top.Costs {
		costs = with(costs, terrain, cost)
		delete(prices, terrain)
	}
	for terrain, price := range top.Prices {
		prices = with(prices, terrain, price)
		delete(costs, terrain)
	}
	return costs, prices
}

// Priced has a key for each terrain with a price of either kind, as a map's check of its characters needs.
func (s *Spec) Priced() map[grid.Terrain]int {
	if len(s.Rules.Prices) == 0 {
		return s.Rules.Costs
	}
	priced := maps.Clone(s.Rules.Costs)
	for terrain := range s.Rules.Prices {
		priced = with(priced, terrain, 1)
	}
	return priced
}
