import { byId, type Child, count, el, fill, link } from "./dom";
import type { Drawing } from "./drawing";
import type { Graph } from "./graph";
import type { Report } from "./report";
import { go, nothingSelected } from "./view";

/** The controls over the graph, and the sentence that says what it shows. */
export class Toolbar {
  private readonly orders = { terraform: byId("terraform", HTMLInputElement), safe: byId("safe", HTMLInputElement) };
  private readonly fold = byId("fold", HTMLSelectElement);
  private readonly stage = byId("stage", HTMLSelectElement);

  constructor(report: Report, graph: Graph) {
    for (const [order, radio] of Object.entries(this.orders)) {
      radio.addEventListener("change", () => go({ order, stage: undefined, from: undefined, to: undefined }));
    }
    this.orders.safe.disabled = !report.safe;

    // A finding keeps its operations out of their folds, which is not what someone who folds wants.
    this.fold.addEventListener("change", () =>
      go({ ...nothingSelected, fold: this.fold.value, toggled: undefined, finding: "" }),
    );
    if (!report.groups.some((group) => group.level === "stack")) this.fold.querySelector("[value=stack]")?.remove();

    const stages = report.stages.length;
    const goToStage = (n: number) => go({ ...nothingSelected, order: "safe", stage: n ? String(n) : undefined });
    const stepBy = (steps: number) => () => goToStage((this.stage.selectedIndex + steps + stages + 1) % (stages + 1));
    for (let n = 1; n <= stages; n++) this.stage.add(new Option(`Stage ${n} of ${stages}`));
    this.stage.addEventListener("change", stepBy(0));
    byId("stages", HTMLElement).hidden = stages < 2;

    const presses = {
      "previous-stage": stepBy(-1),
      "next-stage": stepBy(1),
      "zoom-in": () => graph.zoom(1),
      "zoom-out": () => graph.zoom(-1),
      fit: () => graph.fit(),
    };
    for (const [id, press] of Object.entries(presses)) byId(id, HTMLButtonElement).addEventListener("click", press);
  }

  show(drawing: Drawing): void {
    this.orders[drawing.order].checked = true;
    this.fold.value = drawing.fold;
    this.stage.selectedIndex = drawing.stage ?? 0;
    fill(byId("caption", HTMLElement), ...caption(drawing));
  }
}

function caption({ report, order, failing }: Drawing): Child[] {
  const plain = el("code", "", "terraform apply");
  if (report.operations.length === 0) return ["The plan has no operations to draw."];
  if (order === "safe") {
    const stages = report.stages.length > 1 ? `, in ${count(report.stages.length, "stage")}` : "";
    const what = report.withoutRekeys ? "re-keys objects in the state, and runs what is left" : "runs the plan";
    return [el("code", "", "tfunwind apply"), ` ${what} in this order, from left to right${stages}.`];
  }
  if (report.verdict === "clear") return ["A plain ", plain, " runs the plan in this order, from left to right."];
  const places = failing.size > 1 ? `at ${count(failing.size, "operation")}, marked ✖` : "at the ✖";
  return [
    "A plain ",
    plain,
    ` runs from left to right, and goes wrong${failing.size ? ` ${places}` : ""}. `,
    report.safe
      ? link({ order: "safe" }, "See the safe order")
      : "No order can keep all the arrows, so the plan must change.",
  ];
}
