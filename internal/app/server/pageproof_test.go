package server

import "strings"

// proofTests show that a proof is for the problem on the screen.
func proofTests() []func(*tab) {
	return []func(*tab){
		problemNeverLandsOnANamesake, maskNamedLikeItsMapCounts, wallsDrawnOnAMaskCount, restartedServerSolvesWhatIsShown,
		warningsAreShown, walledInStartIsNoSuccess, editEndsTheProofAtOnce, refusedValueLeavesItsField,
	}
}

// crossing goes along the top of the depot, for 1 m, or for 2 m around the cell of maskPGM.
const crossing = `"moves": 4, "start": [-0.75, 1.25], "stops": [[0.25, 1.25]]`

func problemNeverLandsOnANamesake(p *tab) {
	p.open("hall.txt", "S*\n")
	p.proves(1, "Start|*1")
	p.open("errand.json", `{"map": "hall.txt"}`)
	p.shows("#notice p, #remedy", "errand.json also needs hall.txt.|Add hall.txt…")
	p.click("#remedy")
	p.open("hall.txt", "S...*\n")
	p.shows("#maps :checked, #cost", "errand|4")

	p.open("chore.json", `{"map": "hall.txt", "return": true}`)
	p.shows("#notice p", "chore.json also needs hall.txt.")
	p.open("hall.txt", "S..*\n")
	p.shows("#maps :checked, #cost", "chore|6")
}

func maskNamedLikeItsMapCounts(p *tab) {
	p.open("job.json", `{"map": "floor/depot.yaml", "keepout": "mask/depot.yaml", `+crossing+`}`,
		"depot.yaml", depotYAML, "depot.pgm", depotPGM)
	p.shows("#notice p", "job.json also needs mask/depot.yaml.")
	p.click("#remedy")
	p.open("depot.yaml", depotYAML, "depot.pgm", maskPGM)
	p.proves(2, "Start|1")

	p.choose("[name=keepout]", "None")
	p.proves(1, "Start|1")
	p.click("[data-tool=keepout]")
	p.choose("[name=keepout]", "Open a file…")
	p.open("depot.yaml", depotYAML, "depot.pgm", maskPGM)
	p.proves(2, "Start|1")
}

func wallsDrawnOnAMaskCount(p *tab) {
	p.open("ring.txt", strings.Replace(ringText, "......", "...*..", 1), "zones.txt", ".......\n.......\n......#\n")
	p.proves(4, "Start|*1")
	p.choose("[name=keepout]", "zones")
	p.shows("#legend", "keep-out zone")
	p.choose("#maps", "zones")
	p.shows("#status", "No start yet")
	p.click("[data-tool=erase]")
	p.clickCell(6, 2)
	p.click("[data-tool=wall]")
	p.clickCell(2, 0)
	p.choose("#maps", "ring")
	p.proves(12, "Start|*1")

	p.click("[data-tool=keepout]")
	p.clickCell(2, 0)
	p.proves(4, "Start|*1")
}

func restartedServerSolvesWhatIsShown(p *tab) {
	p.choose("#maps", "hall")
	p.proves(10, "Start|*2|*1")
	p.kill()
	p.revive(strings.Replace(hallText, "*......", "*..#...", 1))
	p.choose("[name=finish]", "Back at the start")
	p.proves(20, "Start|*2|*1")
	p.mentions("#notice p", "The server now has another map called hall")
	p.reload()
	p.proves(20, "Start|*2|*1")
	p.click("#remedy")
	p.shows("#facts", "1 stop · 1 left out · 1 turn")
}

func warningsAreShown(p *tab) {
	p.open("job.json", `{"map": "depot.yaml", "keepout": "far.yaml", `+crossing+`}`,
		"depot.yaml", depotYAML, "depot.pgm", depotPGM, "far.yaml", strings.Replace(depotYAML, "-1, 0", "50, 50", 1))
	p.mentions("#warnings", "far.yaml does not overlap the map")
	p.open("grey.yaml", strings.Replace(depotYAML, "0.196", "0.25", 1), "depot.pgm", depotPGM)
	p.mentions("#warnings", "usually means unknown into floor")
	p.open("mud.txt", "S~*\n")
	p.mentions("#warnings", "'~' has no cost")
	p.open("job.json", `{"rows": ["S.#"], "stops": [{"name": "shelf", "at": [2, 0]}], "snap": 1, "costs": {"é": 2}}`)
	p.mentions("#warnings", `Stop "shelf" cannot be used at 2, 0, and was moved to 1, 0`)
	p.click("#dismiss")
	p.mentions("#warnings", `Ground costs: no open cell of the map is drawn with "é"`)
}

func walledInStartIsNoSuccess(p *tab) {
	p.open("cell.txt", "S#**\n")
	p.shows("#cost, #status", "–|No stop served")
	p.mentions("#reason", "cannot be reached from the start")
}

func editEndsTheProofAtOnce(p *tab) {
	p.eventually(`import("./page/state.js").then(({ editProblem }) => [8, 4, 8].map((moves) => {
		editProblem({ moves });
		return document.querySelector("#status").textContent;
	}).join())`, "Searching…,Searching…,Searching…")
}

func refusedValueLeavesItsField(p *tab) {
	p.click("#tab-fleet")
	p.fill("[name=capacity]", "8")
	for name, typed := range map[string]string{"capacity": "4,5", "vehicles": "0"} {
		p.fill("#fleet [name="+name+"]", typed)
		p.mentions("#notice p", "“"+typed+"” was not taken.")
		p.eventually(`fleet.capacity.value + "|" + fleet.vehicles.value`, "8|")
	}
}
