// @ts-check
// Starts the page. Each part watches the state in state.js and changes it; none calls on another to redraw.

import { find, notify, onClick, report } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { startInspector } from "./inspector.js";
import { startKeyboard } from "./keyboard.js";
import { startLegend } from "./legend.js";
import { startMapForm } from "./mapform.js";
import { startMenu } from "./menu.js";
import { startPicker } from "./picker.js";
import { startPlayer } from "./player.js";
import { startPointer } from "./pointer.js";
import { startPresses } from "./presses.js";
import { startRules } from "./rules.js";
import { startScene } from "./scene.js";
import { startShading } from "./shading.js";
import { startSolver } from "./solver.js";
import { state, watch } from "./state.js";
import { startStopList } from "./stoplist.js";
import { startSummary } from "./summary.js";
import { startTools } from "./tools.js";

function startTabs() {
  const tabs = [...find("#tabs", HTMLElement).querySelectorAll("button")];
  const choose = (/** @type {HTMLButtonElement} */ chosen) => {
    for (const tab of tabs) {
      Object.assign(tab, { ariaSelected: String(tab === chosen), tabIndex: tab === chosen ? 0 : -1 });
      find(`#${tab.getAttribute("aria-controls")}`, HTMLElement).hidden = tab !== chosen;
    }
  };
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => choose(tab));
    tab.addEventListener("keydown", ({ key }) => {
      const next = tabs.at((index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)) % tabs.length);
      if (!next || next === tab) return;
      choose(next);
      next.focus();
    });
  });
  choose(tabs[0]);
  watch(["selected"], () => state.selected && choose(tabs[0]));
  watch(["tool"], () => state.tool === "keepout" && choose(find("#tab-map", HTMLButtonElement)));
}

startSolver();
startShading();
startPresses();
startTabs();
startScene();
startTools();
startPointer();
startKeyboard();
startLegend();
startPlayer();
startSummary();
startInspector();
startStopList();
startRules();
startMapForm();
startDownloads();
startPicker();
startMenu().catch(report);
onClick("#notice > :last-child", () => notify(""));
