package server

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// editTests show that an edit hits what it is aimed at.
func editTests() []func(*tab) {
	return []func(*tab){
		eraseTakesOnlyWalls, doubleClickRemovesNothing, strokeKeepsItsBrush, firstClickAfterTypingCounts,
		deleteTakesTheFocusedStop,
	}
}

func eraseTakesOnlyWalls(p *tab) {
	p.open("job.json", `{"rows": ["S~#>.#"], "costs": {"~": 2}, "stops": [[5, 0]]}`)
	p.shows("#status", "No route")
	p.click("[data-tool=erase]")
	p.drag(1, 0, 4, 0)
	p.clickCell(5, 0)
	p.holds(".~.>..")
	p.proves(6, "Start|1")
	p.clickCell(5, 0)
	p.shows("#stop-list .name", "Start")
}

func doubleClickRemovesNothing(p *tab) {
	names := evaluate[string](p, `[...document.querySelectorAll("#stop-list .name")].map((name) => name.textContent).join("|")`)
	p.click("#stop-list li:nth-child(2) button")
	x, y := p.centre("#remove")
	p.act(chromedp.KeyEvent(kb.Escape), chromedp.MouseClickXY(x, y))
	p.mentions("#remove", "Remove")
	p.act(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.proves(312, names)
}

func strokeKeepsItsBrush(p *tab) {
	p.openRing()
	p.act(chromedp.Focus(chromedp.CSS("[data-tool=erase]")),
		chromedp.KeyEvent("\t"+kb.ArrowUp+"w "+kb.ArrowRight+"s"+kb.ArrowDown+kb.ArrowLeft+"x"+kb.ArrowLeft))
	p.holds("...##.. .#####. .......")
}

func firstClickAfterTypingCounts(p *tab) {
	typeIn := func(selector, text string) {
		p.act(chromedp.Focus(chromedp.CSS(selector)), chromedp.Evaluate[chromedp.Void](`document.activeElement.select()`),
			chromedp.KeyEvent(text))
	}
	p.open("line.txt", "S.*.*\n")
	p.proves(4, "Start|*1|*2")
	p.click("#stop-list li:nth-child(2) button")
	typeIn("[name=title]", "near")
	p.act(chromedp.MouseClickXY(p.centre("#stop-list li:nth-child(3) button")))
	p.shows("#stop-list [aria-current=true] .name", "*2")
	typeIn("[name=x]", "3")
	p.clickCell(1, 0)
	p.proves(3, "Start|Stop 3|near|*2")

	p.click("#tab-rules")
	typeIn("[name=turn_cost]", "1")
	if result := string(p.download("json")); !strings.Contains(result, `"cost":3`) {
		p.t.Errorf("the result is %s", result)
	}
}

func deleteTakesTheFocusedStop(p *tab) {
	p.open("line.txt", "S***\n")
	p.proves(3, "Start|*1|*2|*3")
	p.click("#stop-list li:nth-child(2) button")
	p.act(chromedp.KeyEvent(kb.ArrowDown + kb.Delete))
	p.proves(3, "Start|*1|*3")
	p.shows("#stop-list :focus .name", "*3")
}
