// Works out, from the report and the reader's choices, all that the page shows. It touches no element.
import { type Fold, isFold, openGroups } from "./folding";
import { assignRows } from "./layout";
import { type Demand, demandsOf, farEnd, Network } from "./network";
import { at, type Edge, type Finding, type OrderName, type Report, stopsTraffic } from "./report";
import { type Arrow, type Box, compose, isJunction, type Scene } from "./scene";
import type { View } from "./view";

export interface Drawing {
  report: Report;
  order: OrderName;
  network: Network;
  fold: Fold;
  toggled: Set<number>;
  scene: Scene;
  /** The operations at which this order goes wrong, each with its gravest finding. */
  failing: Map<number, Finding>;
  demands: Demand[];
  finding: Finding | undefined;
  stage: number | undefined;
  box: Box | undefined;
  edge: Edge | undefined;
  /** What stands out. Where no box does, nothing is dimmed. */
  lit: Set<Box | Arrow>;
}

/** With no finding chosen, the demands of this many errors are drawn. */
const errorsTraced = 8;

/** How many of the chosen finding's operations are taken out of their folds. */
const pulledOut = { deadlock: 12, other: 4 };

export class Drafter {
  private readonly terraform: Network;
  private readonly safe: Network | undefined;
  private readonly needs: Network | undefined;
  private readonly indexes: Map<string | undefined, number>;
  private readonly errors: Finding[];

  constructor(private readonly report: Report) {
    this.terraform = new Network(report, report.terraform);
    this.safe = report.safe && new Network(report, report.safe);
    this.needs = report.withoutRekeys ? new Network(report, report.withoutRekeys) : this.safe;
    this.indexes = new Map(report.operations.map((operation, i) => [operation.id, i]));
    this.errors = report.findings.filter((finding) => finding.severity === "error");
  }

  /** A choice that names nothing in this report, as a link to an older page may, counts as not made. */
  draft(view: View): Drawing {
    const { report } = this;
    const wantsSafe = view.order === "safe" || (view.order !== "terraform" && report.verdict === "clear");
    const network = (wantsSafe && this.safe) || this.terraform;
    const order = network === this.safe ? "safe" : "terraform";
    const finding =
      view.finding === undefined ? report.findings[0] : report.findings.find((f) => f.key === view.finding);
    const stage = order === "safe" && report.stages[Number(view.stage) - 1] ? Number(view.stage) : undefined;

    const fold = isFold(view.fold) ? view.fold : "auto";
    const toggled = new Set(view.toggled?.split(".").map(Number));
    const open = openGroups(network, fold);
    for (const group of toggled) {
      if (!open.delete(group)) open.add(group);
    }

    const errors = order === "terraform" ? this.errors : [];
    const traced = errors.length <= errorsTraced ? errors : errors.filter((error) => error === finding);
    const demands = traced.flatMap((error) => demandsOf(error, this.terraform, this.needs));
    const operation = this.indexes.get(view.op);
    const path = pathOf(finding, network);
    const apart = new Set([
      ...path.slice(0, finding?.deadlock ? pulledOut.deadlock : pulledOut.other),
      operation ?? -1,
    ]);
    const scene = compose(network, open, apart, demands);
    const involved = path.map((member) => at(scene.boxOf, member));
    const isHidden = involved.some((box) => box.pulledOut || box.group !== undefined);
    assignRows(scene, new Set([...(isHidden ? involved : []), ...scene.boxes.filter((box) => box.pulledOut)]));

    const [from, to] = [this.indexes.get(view.from), this.indexes.get(view.to)];
    const candidates =
      from === undefined || to === undefined
        ? []
        : [...demands.map((demand) => demand.edge), ...network.neighbours(to, "before")];
    const edge = candidates.find((candidate) => candidate[0] === from && candidate[1] === to);
    const box = scene.boxOf[operation ?? this.indexes.get(view.box) ?? -1];
    const failing = new Map<number, Finding>();
    for (const error of errors.toSorted((a, b) => +stopsTraffic(b) - +stopsTraffic(a))) {
      if (error.failsAt !== undefined) failing.set(error.failsAt, error);
    }
    const drawing = {
      report,
      order,
      network,
      fold,
      toggled,
      scene,
      failing,
      demands,
      finding,
      stage,
      box,
      edge,
    } as const;
    return { ...drawing, lit: light(drawing) };
  }
}

/** A finding's operations, unless this order runs none of them. */
function pathOf(finding: Finding | undefined, network: Network): number[] {
  return finding?.operations.some((operation) => network.column(operation) > 0) ? finding.operations : [];
}

function light({ report, network, scene, finding, stage, box, edge }: Omit<Drawing, "lit">): Set<Box | Arrow> {
  let operations = pathOf(finding, network);
  if (edge) {
    operations = [edge[0], edge[1]];
  } else if (box) {
    const first = at(box.members, 0);
    const sides = box.group === undefined ? (["before", "after"] as const) : [];
    operations = [first, ...sides.flatMap((side) => network.neighbours(first, side).map((e) => farEnd(e, side)))];
  } else if (stage) {
    operations = report.operations.flatMap((operation, i) => (operation.stage === stage ? i : []));
  }
  const lit = new Set<Box | Arrow>(operations.map((operation) => at(scene.boxOf, operation)));
  for (const { from, to } of scene.arrows) {
    if (from === box || to === box) lit.add(from).add(to);
  }
  const fed = new Set(scene.arrows.flatMap(({ from, to }) => (lit.has(from) && isJunction(to) ? to : [])));
  for (const { from, to } of scene.arrows) {
    if (fed.has(from) && lit.has(to)) lit.add(from);
  }
  for (const arrow of scene.arrows) {
    if (lit.has(arrow.from) && lit.has(arrow.to)) lit.add(arrow);
  }
  return lit;
}

/** The change of view that folds an open group, or opens a folded one. */
export function toggle(drawing: Drawing, group: number): View {
  const toggled = new Set(drawing.toggled);
  if (!toggled.delete(group)) toggled.add(group);
  return { toggled: [...toggled].join(".") || undefined };
}
