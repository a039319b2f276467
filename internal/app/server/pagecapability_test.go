package server

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/problemfile"
)

func capabilityTests() []func(*tab) {
	return []func(*tab){
		fleetIsPlanned, anyAngleIsPlanned, floorsAreAddedAndLinked, floorIsCovered, slowGroundAndArrowsAreDrawn,
		stopListIsOpened, eachFloorHasItsMasks, puzzleIsOpened, everyExampleMeansWhatItDoesToTheCommand,
	}
}

func fleetIsPlanned(p *tab) {
	p.open("line.txt", "*..S..*\n")
	p.shows("#cost, #status", "9|Proven shortest")
	p.click("#tab-fleet")
	p.fill("[name=vehicles]", "2")
	p.choose("[name=objective]", "Earliest finish")
	p.shows("#cost, #status, #stop-list .vehicle", "3|Proven best|Vehicle 1|Vehicle 2")
	p.eventually(`import("./page/camera.js").then(({ toScreen }) => String(new Set([0, 6].map((column) => {
		const [x, y] = toScreen([column, 0]);
		return String(canvas.getContext("2d").getImageData(x - 10, y, 1, 1).data);
	})).size))`, "2")

	p.fill("#fleet [name=window]", "8:00")
	p.fill("[name=capacity]", "5")
	p.clickCell(0, 0)
	p.fill("[name=load]", "4")
	p.fill("#inspector [name=window]", "8:30")
	p.shows("#cost, #stop-list [aria-current=true] .notes", "8:30|at 8:30 · 4 aboard")
	p.fill("[name=load]", "6")
	p.mentions("#reason", "capacity")
	p.click("#undo")
	p.click("[data-tool=depot]")
	p.clickCell(4, 0)
	p.shows("#status, #stop-list [aria-current=true] .name", "Proven best|Depot 1")
}

func anyAngleIsPlanned(p *tab) {
	p.open("room.json", `{"rows": ["S....", ".....", ".....", "....*"], "fewest_turns": true}`)
	p.proves(7, "Start|*1")
	p.choose("[name=moves]", "Any angle")
	p.proves(5, "Start|*1")
	p.choose("[name=moves]", "4, no diagonals")
	p.shows("#cost, #facts", "7|1 stop · 1 turn")
	p.open("mud.json", `{"rows": ["S~*"], "costs": {"~": 2}}`)
	p.proves(3, "Start|*1")
	p.choose("[name=moves]", "Any angle")
	p.mentions("#reason", "cannot be combined with slow ground")
}

func puzzleIsOpened(p *tab) {
	p.open("puzzle.txt", "bA@.a\n")
	p.proves(6, "Start|a|b")
	p.mentions("#warnings", "read as a puzzle")
}

func floorsAreAddedAndLinked(p *tab) {
	p.openRing()
	p.click("#tab-map")
	p.click("#add-floor")
	p.clickCell(1, 0)
	p.clickCell(9+1, 0)
	p.clickCell(9+4, 0)
	p.proves(1+5+3, "Start|Stop 1|Link 1")
	p.open("both.json", string(p.download("problem")))
	p.shows("#maps :checked, #cost, #stop-list .where", "both|9|Floor 0: 0, 0|Floor 1: 4, 0|Floor 0: 1, 0")
}

func floorIsCovered(p *tab) {
	p.open("room.txt", "S..\n..*\n")
	p.proves(3, "Start|*1")
	p.click("#tab-rules")
	p.fill("[name=cover]", "1")
	p.proves(5, "Start")
	p.mentions("#facts", "100% covered")
	p.click("#undo")
	p.proves(3, "Start|*1")

	p.open("job.json", `{"map": "home.json", "cover": 1, "cover_area": "Bath", "moves": 4}`, "home.json", homeJSON)
	p.shows("#cost, #status, #warnings ul", "2|Proven shortest|")
}

func slowGroundAndArrowsAreDrawn(p *tab) {
	p.openRing()
	p.clickCell(4, 0)
	p.click("[data-tool=slow]")
	p.drag(2, 0, 2, 1)
	p.proves(7, "Start|Stop 1")
	p.click("#tab-map")
	p.fill("#costs input", "2")
	p.proves(5, "Start|Stop 1")
	p.click("[data-tool=arrow]")
	p.drag(3, 0, 1, 0)
	p.holds(".<~<... .#####. .......")
	p.proves(12, "Start|Stop 1")
	p.click("[data-tool=slow]")
	p.drag(2, 0, 3, 0)
	p.holds(".<.<... .#####. .......")

	p.open("scaled.txt", "gridtour scale: cell 0.5 m / top left -2 30\nS.*\n...\n")
	p.proves(1, "Start|*1")
	p.click("[data-tool=arrow]")
	p.drag(1, 0, 0, 0)
	p.proves(2, "Start|*1")
}

func stopListIsOpened(p *tab) {
	p.openRing()
	p.open("picks.csv", "name;x;y\nbolts;6;0\nnuts;2;0\n")
	p.proves(6, "Start|nuts|bolts")
	p.click("#open-stops")
	p.open("far.csv", "x,y\n1,0\n40,0\n")
	p.mentions("#notice p", "far.csv, line 3: ")

	p.open("two.json", `{"floors": [{"rows": ["S."]}, {"name": "up", "rows": [".."]}],
		"links": [{"from": [0, 0, 0], "to": [0, 0, 1], "cost": 3}]}`)
	p.shows("#stop-list .name", "Start|Link 1")
	p.open("rounds.csv", "name,x,y,floor\nward,1,0,up\n")
	p.proves(4, "Start|ward|Link 1")
}

func eachFloorHasItsMasks(p *tab) {
	p.open("two.json", `{"floors": [{"map": "depot.yaml"}, {"map": "depot.yaml", "keepout": "wet.yaml"}], "moves": 4,
		"links": [{"from": [-0.75, 1.25, 0], "to": [-0.75, 1.25, 1], "cost": 3}], "vehicles": 2,
		"start": [0.25, 1.25, 0], "stops": [[0.25, 1.25, 1]]}`, "depot.yaml", depotYAML, "depot.pgm", depotPGM,
		"wet.yaml", strings.Replace(depotYAML, "depot", "wet", 1), "wet.pgm", maskPGM)
	p.proves(1+3+2, "Start|1|Link 1")
	p.click("#tab-map")
	p.choose("[name=speed_mask]", "Open a file…")
	p.open("slow.yaml", strings.Replace(depotYAML, "depot", "slow", 1)+"mode: raw\n",
		"slow.pgm", "P2 4 3 255  50 50 0 0  50 50 0 0  0 0 0 0")
	p.proves(2+3+2, "Start|1|Link 1")
	if saved := p.download("nav2-waypoints"); !bytes.Contains(saved, []byte("-waypoints.yaml")) {
		p.t.Errorf("a fleet's waypoints must be an archive of a file for each vehicle: %q", saved)
	}
}

// The page's route must pass the check against the files as the command reads them, and where it is proven,
// cost what the library's does.
func everyExampleMeansWhatItDoesToTheCommand(p *tab) {
	const examples = "../../../examples/"
	problems, err := filepath.Glob(examples + "*/*.json")
	must(p.t, err)
	maps, err := filepath.Glob(examples + "robot/[ok]*")
	must(p.t, err)
	maps = append(maps, examples+"museum.txt", examples+"warehouse/floor.txt")
	for _, file := range append(problems, examples+"game/dungeon.tmx") {
		problem, _, err := problemfile.Load(file)
		must(p.t, err)
		text, err := os.ReadFile(file)
		must(p.t, err)
		if len(problem.Stops) == 0 {
			continue
		}
		chosen := []string{file}
		if strings.HasSuffix(file, ".tmx") {
			chosen = append(chosen, examples+"game/dungeon.tsx")
		} else if bytes.Contains(text, []byte(`"map"`)) {
			chosen = append(chosen, maps...)
		}
		for i := range chosen {
			chosen[i], err = filepath.Abs(chosen[i])
			must(p.t, err)
		}
		before := evaluate[int](p, `import("./page/state.js").then(({ state }) => state.openings)`)
		p.act(chromedp.SetUploadFiles(chromedp.CSS("#files"), chosen))
		p.eventually(fmt.Sprintf(`import("./page/state.js").then(({ state }) =>
			(state.openings > %d ? state.search.state + state.search.reason : notice.textContent + %q))`, before, file), "optimal")
		shown, err := routefile.ParseResult(file,
			[]byte(evaluate[string](p, `import("./page/state.js").then(({ state }) => JSON.stringify(state.search.route))`)), problem.Grid)
		must(p.t, err)
		want, err := gridtour.Solve(p.t.Context(), problem, gridtour.Options{})
		must(p.t, err)
		if err := gridtour.Check(problem, shown); err != nil || fmt.Sprintf("%.4f", shown.Cost-want.Cost+1) != "1.0000" {
			p.t.Errorf("%s: the page's route costs %v, and the library's %v; the check says %v", file, shown.Cost, want.Cost, err)
		}
	}
}
