import { details } from "./details";
import { byId, fill } from "./dom";
import { Drafter } from "./drawing";
import { FindingList } from "./findings";
import { Graph } from "./graph";
import type { Report } from "./report";
import { startSearch } from "./search";
import { Toolbar } from "./toolbar";
import { currentView, go, nothingSelected } from "./view";

const report: Report = JSON.parse(byId("report", HTMLScriptElement).text);
const container = byId("graph", HTMLElement);
const panel = byId("details", HTMLElement);
const legend = [...panel.childNodes];
byId("explorer", HTMLElement).hidden = false;

const drafter = new Drafter(report);
const first = drafter.draft(currentView());
const findings = new FindingList(byId("findings", HTMLElement), report);
const graph = new Graph(container, first);
const toolbar = new Toolbar(report, graph);
startSearch(report, container);

function show(drawing: typeof first): void {
  toolbar.show(drawing);
  findings.show(drawing.finding, currentView().finding !== undefined);
  const selected = details(drawing);
  fill(panel, ...(selected.length > 0 ? selected : legend));
  panel.scrollTop = 0;
  graph.show(drawing);
  // On a narrow screen, the link that chose an operation may be far above the graph.
  if (currentView().op) container.scrollIntoView({ block: "nearest" });
}

show(first);
addEventListener("hashchange", () => show(drafter.draft(currentView())));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.defaultPrevented) go({ ...nothingSelected, finding: "", stage: undefined });
});
