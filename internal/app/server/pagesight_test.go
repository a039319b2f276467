package server

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// sightTests show that what matters can be seen, and is in the user's words.
func sightTests() []func(*tab) {
	return []func(*tab){
		reasonIsInSight, playingFollowsTheWalker, maskIsEasyToFind, messagesNameStops, serveAfterMakesNoCycle,
		listHasEveryStop, doorsAndKeysAreExplained, depotAtTheStartIsSeen,
	}
}

func reasonIsInSight(p *tab) {
	p.click("#stop-list li:nth-child(12) button")
	p.fill("[name=x]", "0")
	p.mentions("#reason", "wall")
	p.mentions("#why", "wall")
}

func playingFollowsTheWalker(p *tab) {
	p.open("long.txt", "S"+strings.Repeat(".", 58)+"*\n")
	p.proves(59, "Start|*1")
	p.eventually(`import("./page/camera.js").then(({ zoom, toScreen, inView }) => {
		zoom(6, toScreen([0, 0]));
		const hidden = !inView(toScreen([50, 0]), 0), slider = document.querySelector("#timeline");
		slider.value = 50;
		slider.dispatchEvent(new Event("input"));
		return String([hidden, inView(toScreen([50, 0]), 0)]);
	})`, "true,true")
}

func maskIsEasyToFind(p *tab) {
	p.mentions("[data-tool=keepout]", "Mask")
	p.click("[data-tool=keepout]")
	p.mentions("[name=keepout]:enabled", "Open a file…")
	p.choose("[name=keepout]", "hall")
	p.shows("#legend", "keep-out zone")
}

func messagesNameStops(p *tab) {
	p.open("job.json", `{"rows": ["S.."], "stops": [[1, 0], {"name": "stops[0].at", "at": [2, 0]}]}`)
	p.proves(2, "Start|1|stops[0].at")
	p.click("#stop-list li:nth-child(3) button")
	p.fill("[name=x]", "9")
	p.mentions("#reason", "Stop “stops[0].at”, position: ")
	p.open("job.json", `{"rows": ["S.."], "stops": [[1, 0], [9, 0]]}`)
	p.mentions("#notice p", "job.json: stop 2, position: ")
}

func serveAfterMakesNoCycle(p *tab) {
	p.open("line.txt", "S123*\n")
	p.proves(4, "Start|1|2|3|*1")
	p.click("#stop-list li:nth-child(2) button")
	p.shows("[name=after] option", "Any stop, or none|*1")
}

func listHasEveryStop(p *tab) {
	p.open("line.txt", "S"+strings.Repeat("*", 450)+"\n")
	p.shows("#cost, #status", "450|Proven shortest")
	p.eventually(`{ const list = document.querySelector("#stop-list"); list.scrollTop = 1e6; String(list.children.length > 300) }`, "true")
	p.act(chromedp.Focus(chromedp.CSS("#stop-list li:first-child button")), chromedp.KeyEvent(kb.End))
	p.mentions("#stop-list :focus .name", "*450")
}

func doorsAndKeysAreExplained(p *tab) {
	p.open("puzzle.txt", "bA@.a\n")
	p.proves(6, "Start|a|b")
	p.shows("#legend li", "door|its key: the stop of that colour")
	p.eventually(`import("./page/camera.js").then(({ toScreen }) => {
		const [x, y] = toScreen([4, 0]), [r, g, b] = canvas.getContext("2d").getImageData(x - 10, y, 1, 1).data;
		return String(legend.querySelector(".round").style.background === "rgb(" + [r, g, b].join(", ") + ")");
	})`, "true")
	p.hover(4, 0)
	p.shows("#readout", "a, a key · 4, 0")
	p.hover(1, 0)
	p.shows("#readout", "door, opened by a · 1, 0")
}

func depotAtTheStartIsSeen(p *tab) {
	p.open("job.json", `{"rows": ["...", ".S*", "..."], "capacity": 1, "depots": [{"name": "Dock", "at": [1, 1]}]}`)
	p.shows("#cost", "1")
	p.eventually(`Promise.all([import("./page/camera.js"), import("./page/palette.js")]).then(([{ toScreen }, palette]) => {
		const [x, y] = toScreen([1, 1]), { data } = canvas.getContext("2d").getImageData(x + 32, y - 21, 1, 1);
		return String(String(data.slice(0, 3)) === String(palette.channelsOf(palette.DEPOT)));
	})`, "true")
	x, y := p.at(1, 1)
	p.act(chromedp.MouseClickXY(x+21, y-21))
	p.shows("#stop-list [aria-current=true] .name", "Dock")
	p.clickCell(1, 1)
	p.shows("#stop-list [aria-current=true] .name", "Start")
}

func phoneShowsWhatWentWrong(p *tab) {
	p.open("job.json", `{"rows": ["S*#*"], "skip_unreachable": true}`)
	p.mentions("#reason", `"*2" at 3,0 cannot be reached`)
	p.kill()
	p.click("#tab-download")
	p.click("[data-format=png]")
	p.eventually(`String(scrollY > 0)`, "true")
	p.mentions("#notice", "The server does not answer")
}
