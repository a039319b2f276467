package server

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// ringText has corridors one cell wide, so that each shortest route is the only one.
const ringText = "S......\n.#####.\n.......\n"

func TestPage(t *testing.T) {
	browser := launchChromium(t)
	run := func(tests []func(*tab), width, height int64, options ...chromedp.EmulateViewportOption) {
		for _, test := range tests {
			name := path.Ext(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name())[1:]
			t.Run(name, func(t *testing.T) { test(openTab(t, browser, width, height, options...)) })
		}
	}
	run(slices.Concat([]func(*tab){
		examplesAreSolved, pointerPlansARoute, keyboardPlansARoute, namesStayText, robotMapIsEditedAndSaved,
		badFilesAreExplained, vacuumMapIsEditedAndSaved, gameMapIsOpenedWithItsTileset,
		warehouseViewTurnsSpreadsheetsIntoSheets,
	}, proofTests(), workTests(), editTests(), sightTests(), capabilityTests(), dropTests()), 1200, 800)
	run([]func(*tab){phonePlansARoute, phoneShowsWhatWentWrong}, 360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch)
}

func examplesAreSolved(p *tab) {
	p.shows("#cost, #gap", "312|Gap 0%")
	p.choose("#maps", "Courier")
	p.shows("#cost, #status", "155|Proven shortest")
	p.choose("#maps", "Office robot")
	p.shows("#stop-list small", `Stop "Store room" at -7.475,-3.125 cannot be reached from the start: every way there is too narrow for the radius (0.25 m)`)
	p.click("#tab-rules")
	p.fill("[name=radius]", "0.1")
	p.shows("#status, #stop-list small", "Proven shortest")

	p.choose("#maps", "Three carts")
	p.mentions("#facts", "vehicles")
	p.choose("#maps", "Two floors")
	p.shows("#clock, #status", "100% of the way|Proven shortest")
	p.choose("#maps", "Lawn mower")
	p.mentions("#facts", "% covered")

	p.choose("#maps", "hall")
	p.proves(10, "Start|*2|*1")

	p.choose("#maps", "City, 2000²")
	p.eventually(`{ if (!halt.hidden) halt.click(); String(/^400 stops/.test(facts.textContent) && summary.dataset.state !== "searching") }`, "true")
}

func pointerPlansARoute(p *tab) {
	p.openRing()
	p.clickCell(6, 1)
	p.clickCell(3, 0)
	p.act(chromedp.KeyEvent(kb.Escape))
	p.proves(7, "Start|Stop 2|Stop 1")
	p.draws("ooooooo .#####o .......")

	p.drag(3, 0, 2, 2)
	p.proves(9, "Start|Stop 2|Stop 1")
	p.act(chromedp.KeyEvent(kb.Escape))
	p.draws("o...... o#####o ooooooo")

	p.click("[data-tool=wall]")
	p.drag(4, 0, 4, 2)
	p.proves(4, "Start|Stop 1|Stop 2")
	p.shows("#stop-list small", `Stop "Stop 1" at 6,1 cannot be reached from the start: walls shut it off`)
	p.draws("o...#.. o#####o ooo.#..")
	p.click("#undo")
	p.proves(9, "Start|Stop 2|Stop 1")

	p.click("[data-tool=erase]")
	p.clickCell(2, 1)
	p.clickCell(6, 1, chromedp.ButtonRight)
	p.click("[data-tool=end]")
	p.clickCell(2, 0)
	p.proves(6, "Start|Stop 2|End")
	p.act(chromedp.Evaluate[chromedp.Void](`window.told = []; new MutationObserver(() => told.push(clock.textContent)).observe(clock, { childList: true })`))
	p.click("#play")
	p.eventually(`told.at(0) ?? ""`, "step 0 of 6")
	// The clock skips the two seconds that the walk takes.
	p.act(chromedp.Evaluate[chromedp.Void](`performance.now = () => Performance.prototype.now.call(performance) + 2000; 0`))
	p.eventually(`told.at(0) + ", " + told.at(-1)`, "step 0 of 6, 6 steps")
}

func keyboardPlansARoute(p *tab) {
	p.openRing()
	// The cursor begins in the middle, on the wall.
	p.act(chromedp.Focus(chromedp.CSS("[data-tool=erase]")), chromedp.KeyEvent("\t"+kb.ArrowDown+"\r"))
	p.proves(5, "Start|Stop 1")
	p.act(chromedp.KeyEvent(" " + kb.ArrowRight + " "))
	p.proves(6, "Start|Stop 1")
	p.act(chromedp.KeyEvent(kb.ArrowLeft + "w\r"))
	p.proves(10, "Start|Stop 1")
	p.shows("#readout", "wall · 3, 2")
	p.act(chromedp.KeyEvent("n" + kb.Delete))
	p.shows("#stop-list .name", "Start")
	p.act(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
	p.proves(10, "Start|Stop 1")
}

func namesStayText(p *tab) {
	const markup = `<img src=x onerror="document.title='ran'">`
	p.openRing()
	p.clickCell(2, 0)
	p.fill("[name=title]", "<script>")
	p.clickCell(5, 1)
	p.fill("[name=title]", markup)
	p.proves(2, "Start|"+markup+"|<script>")
	p.choose("[name=after]", "<script>")
	p.eventually(`String(document.querySelector("#stop-list small").textContent.includes("<img src=x"))`, "true")
	p.eventually(`document.title + " " + document.querySelectorAll("script, img").length`, "ring · gridtour 2")
	if svg := string(p.download("svg")); strings.Contains(svg, "<script") || !strings.Contains(svg, "&lt;script&gt;") {
		p.t.Errorf("the picture must show the name as text:\n%s", svg)
	}
	p.post("/v1/solve", string(p.download("problem"))).expect(p.t, http.StatusOK, string(p.download("json")))
}

func robotMapIsEditedAndSaved(p *tab) {
	t := p.t
	p.open("depot.yaml", depotYAML, "depot.pgm", depotPGM, "errand.json",
		`{"map": "maps/depot.yaml", "moves": 4, "start": [-0.75, 1.25], "stops": [[0.25, 1.25]]}`)
	p.proves(1, "Start|1")
	p.click("[data-tool=wall]")
	p.clickCell(1, 0)
	p.proves(2, "Start|1")

	// The page sends its map again to a server that has lost it.
	for _, m := range p.store.list() {
		p.store.remove(m.Name)
	}
	if waypoints := p.download("nav2-waypoints"); !bytes.Contains(waypoints, []byte("pose: [0.25, 1.25, 0.0]")) {
		t.Errorf("the waypoints are\n%s", waypoints)
	}

	saved := p.download("problem")
	archive, err := zip.NewReader(bytes.NewReader(saved), int64(len(saved)))
	must(t, err)
	read := func(name string) string {
		content, err := fs.ReadFile(archive, name)
		must(t, err)
		return string(content)
	}
	name := p.uploaded("errand.yaml", read("errand.yaml"), "errand.pgm", read("errand.pgm"))
	p.post("/v1/solve", strings.Replace(read("errand.json"), "errand.yaml", name, 1)).expect(t, http.StatusOK,
		string(p.download("json")))
	if info := p.store.find(name).Info; info.Occupied != 2 || info.Unknown != 1 {
		t.Errorf("the saved map must have its wall, the drawn one and its unknown cell: %+v", info)
	}
}

const homeJSON = `{"pixelSize": 100, "entities": [{"type": "charger_location", "points": [50, 50]}], "layers": [
	{"type": "floor", "compressedPixels": [0,0,2, 0,1,3]},
	{"type": "segment", "metaData": {"name": "Bath"}, "pixels": [2, 0]}]}`

func vacuumMapIsEditedAndSaved(p *tab) {
	p.open("home.json", homeJSON)
	p.proves(2, "Start|Bath")
	p.click("[data-tool=wall]")
	p.clickCell(1, 0)
	p.proves(4, "Start|Bath")
	if goals := p.download("valetudo-goals"); !bytes.Contains(goals, []byte(`{"x":250,"y":50}`)) {
		p.t.Errorf("the goals are\n%s", goals)
	}
}

func gameMapIsOpenedWithItsTileset(p *tab) {
	p.open("set.tsx", levelTSX, "level.tmx", levelTMX)
	p.proves(4, "Start|gem")
}

func badFilesAreExplained(p *tab) {
	for _, c := range [][3]string{
		{"depot.yaml", depotYAML, "depot.yaml also needs depot.pgm."},
		{"errand.json", `{"rows": ["S*"], "stop": []}`, `errand.json, line 1: stop: unknown field; did you mean "stops"?`},
	} {
		p.open(c[0], c[1])
		p.shows("#notice p", c[2])
	}
	p.shows("#cost", "312")

	// A drawn end must not outlast its marker.
	p.open("line.txt", "S.*.E\n")
	p.proves(4, "Start|*1|End")
	p.choose("[name=finish]", "At the last stop")
	p.proves(2, "Start|*1")
}

func phonePlansARoute(p *tab) {
	p.openRing()
	p.act(chromedp.TapXY(p.at(6, 1)))
	p.proves(7, "Start|Stop 1")
	p.act(chromedp.TapXY(p.centre("#undo")))
	p.shows("#status", "No stops yet")
	p.mentions("#redo:enabled", "")
	p.act(chromedp.TapXY(p.centre("#redo")))
	p.proves(7, "Start|Stop 1")
	p.eventually(`[...document.querySelectorAll("button, select, input, canvas")]
		.filter((control) => control.getBoundingClientRect().right > 360).map((control) => control.outerHTML).join()`, "")
}
