package server

import (
	"strings"

	"github.com/chromedp/chromedp"
)

// workTests show that nothing of the user's is lost.
func workTests() []func(*tab) {
	return []func(*tab){
		workOutlastsAReload, undoOutlastsSwitchingMaps, keptRouteOutlastsARename, bestRouteOutlastsTheServer,
		savedArchiveOpensAgain, secondTabOverwritesNothing,
	}
}

func workOutlastsAReload(p *tab) {
	p.openRing()
	p.clickCell(4, 0)
	p.click("[data-tool=wall]")
	p.clickCell(2, 0)
	p.proves(12, "Start|Stop 1")
	p.reload()
	p.proves(12, "Start|Stop 1")
	p.click("#undo")
	p.proves(4, "Start|Stop 1")
	p.shows(`#download a[target=_blank]`, "HTTP API")
	p.storesAre("gridtour maps /", "floors,works")
}

// storesAre holds a database to the names under which users have their work.
func (p *tab) storesAre(database, want string) {
	p.t.Helper()
	p.eventually(`new Promise((resolve) => (indexedDB.open("`+database+`").onsuccess = ({ target: { result } }) => {
		resolve([...result.objectStoreNames].join());
		result.close();
	}))`, want)
}

func undoOutlastsSwitchingMaps(p *tab) {
	p.click("#clear")
	p.choose("#maps", "hall")
	p.proves(10, "Start|*2|*1")
	p.choose("#maps", "Warehouse")
	p.click("#undo:enabled")
	p.shows("#cost, #status", "312|Proven shortest")
}

// searchLong opens a problem that no search proves while a test runs, and waits for a route.
func (p *tab) searchLong() {
	p.choose("[name=time_limit]", "The server’s longest")
	p.open("many.json", strings.Replace(scattered(1500, 1), "field", "field.txt", 1), "field.txt", blankText(200))
	p.eventually(`String(!halt.hidden && /^1,500 stops/.test(facts.textContent))`, "true")
}

func keptRouteOutlastsARename(p *tab) {
	p.searchLong()
	p.click("#halt")
	p.shows("#status", "Best found")
	kept := evaluate[string](p, `cost.textContent`) + "|Best found"
	p.click("#stop-list li:nth-child(2) button")
	p.fill("[name=title]", "Renamed")
	p.shows("#cost, #status, #stop-list li:nth-child(2) .name", kept+"|Renamed")
	p.reload()
	p.shows("#cost, #status, #stop-list li:nth-child(2) .name", kept+"|Renamed")
}

func bestRouteOutlastsTheServer(p *tab) {
	p.searchLong()
	p.kill()
	p.mentions("#reason", "This is the best route so far")
	p.mentions("#facts", "1,500 stops")
	best := evaluate[string](p, `cost.textContent.replace(",", "")`)
	p.revive(hallText)
	p.shows("#status, #reason", "Searching…|")
	p.eventually(`String(Number(cost.textContent.replace(",", "")) <= `+best+`)`, "true")
}

func savedArchiveOpensAgain(p *tab) {
	p.open("job.json", `{"map": "depot.yaml", `+crossing+`}`, "depot.yaml", depotYAML, "depot.pgm", depotPGM)
	p.proves(1, "Start|1")
	p.click("[data-tool=keepout]")
	p.clickCell(1, 0)
	p.click("[data-tool=slow]")
	p.drag(1, 1, 1, 2)
	p.shows("#cost, #status", "3.5|Proven shortest")
	p.open("job.zip", string(p.download("problem")))
	p.shows("#maps :checked, #cost, #status, #warnings ul", "job (2)|3.5|Proven shortest|")
}

func secondTabOverwritesNothing(p *tab) {
	// The browser's database is all that tabs share, so a save of the same work stands for the other tab.
	p.act(chromedp.Evaluate[chromedp.Void](`Promise.all([import("./page/storage.js"), import("./page/state.js")])
		.then(([{ saveWork }, { state }]) => saveWork({ id: "example:Warehouse", title: "Warehouse", revision: 0 }, state))`,
		chromedp.EvalAwaitPromise))
	p.click("#clear")
	p.mentions("#notice p", "goes on as Warehouse (2)")
	p.reload()
	p.shows("#maps :checked, #status", "Warehouse (2)|No stops yet")
	p.choose("#maps", "Warehouse")
	p.shows("#cost", "312")
}
