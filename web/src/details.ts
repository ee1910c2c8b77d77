// The panel under the graph, which says in words what is selected.
import { button, type Child, code, copyButton, count, el, link, pagedList, prose } from "./dom";
import { type Drawing, toggle } from "./drawing";
import { selectFinding } from "./findings";
import { actionName, address, groupName } from "./labels";
import { farEnd, type Side } from "./network";
import { at, type Edge, type Operation, type Report } from "./report";
import type { Box } from "./scene";
import { go, nothingSelected } from "./view";

const title = (operation: Operation) => code(`${actionName(operation.action)} ${address(operation)}`);

export function operationLink(report: Report, index: number): HTMLAnchorElement {
  const operation = at(report.operations, index);
  return link({ ...nothingSelected, op: operation.id }, title(operation), operation.tag && ` (${operation.tag})`);
}

/** Nothing, if nothing is selected. */
export function details(drawing: Drawing): Child[] {
  const { edge, box, stage } = drawing;
  if (edge) return edgeDetails(drawing, edge);
  if (box?.group !== undefined) return groupDetails(drawing, box, box.group);
  if (box) return operationDetails(drawing, at(box.members, 0));
  return stage ? stageDetails(drawing, stage) : [];
}

function heading(name: Child, ...actions: Child[]): HTMLElement {
  const copy = copyButton("Copy link", () => location.href);
  return el("div", "heading", el("h3", "", name), ...actions, copy);
}

function because(report: Report, edge: Edge): string {
  return at(report.reasons, edge[2]).text || "Terraform orders them so";
}

function edgeDetails({ report, demands, order, network, scene }: Drawing, edge: Edge): Child[] {
  const isUnmet = demands.some((demand) => demand.edge === edge && !demand.met);
  let origin = "The engine keeps this order by itself.";
  if (network.isInferred(edge) && order === "safe") origin = "tfunwind found this, and the safe order keeps it.";
  if (at(report.reasons, edge[2]).kind === "possible") origin = "This is advice, and no stage enforces it.";
  if (isUnmet) origin = "Terraform's order does not ensure this.";
  const isFolded = [edge[0], edge[1]].some((end) => at(scene.boxOf, end).group !== undefined);
  return [
    heading("Why this arrow exists"),
    el(
      "p",
      "",
      operationLink(report, edge[0]),
      isUnmet ? " must come before " : " runs before ",
      operationLink(report, edge[1]),
    ),
    el("p", "", el("b", "", "Reason: "), ...prose(because(report, edge)), ". ", origin),
    isFolded && el("p", "muted", "This is one of the pairs behind the arrow. Unfold its boxes to see each."),
  ];
}

function foldButton(drawing: Drawing, group: number, member: number): Child {
  const id = at(drawing.report.operations, member).id;
  const name = groupName(at(drawing.report.groups, group));
  return (
    group > 0 &&
    button(`Fold ${name}`, () => go({ ...toggle(drawing, group), ...nothingSelected, finding: "", box: id }))
  );
}

function groupDetails(drawing: Drawing, box: Box, index: number): Child[] {
  const group = at(drawing.report.groups, index);
  return [
    heading(
      code(groupName(group)),
      button("Unfold", () => go(toggle(drawing, index))),
      foldButton(drawing, group.parent, at(box.members, 0)),
    ),
    el("h4", "", `${count(box.members.length, "operation")} in this box`),
    pagedList(box.members, (member) => [
      operationLink(drawing.report, member),
      drawing.failing.has(member) && " ✖ goes wrong",
    ]),
  ];
}

function operationDetails(drawing: Drawing, index: number): Child[] {
  const { report, network, order, box } = drawing;
  const operation = at(report.operations, index);
  const stage = order === "safe" && report.stages.length > 1 ? `, in stage ${operation.stage}` : "";
  const wave = at(network.order.waves, index);
  const idle =
    operation.action === "unchanged" ? "The plan does not change this object." : "This order does not run it.";
  const when = wave ? `Runs in wave ${wave}${stage}.` : idle;
  const findings = report.findings.filter((finding) => finding.operations.includes(index));
  const edges = (label: string, list: Edge[], side: Side) =>
    list.length > 0 &&
    el(
      "div",
      "",
      el("h4", "", label),
      pagedList(list, (edge) => [operationLink(report, farEnd(edge, side)), ": ", ...prose(because(report, edge))]),
    );
  const before = network.neighbours(index, "before");
  return [
    heading(title(operation), !box?.pulledOut && foldButton(drawing, operation.group, index)),
    el(
      "p",
      "",
      when,
      wave > 0 && before.length === 0 && " It waits for nothing.",
      drawing.failing.has(index) && " ✖ This order goes wrong here.",
    ),
    ...(operation.notes ?? []).map((note) => el("p", "", ...prose(note))),
    edges(
      "Should wait for, but does not",
      drawing.demands.flatMap(({ edge, met }) => (edge[1] === index && !met ? [edge] : [])),
      "before",
    ),
    edges("Waits for", before, "before"),
    edges("Runs before", network.neighbours(index, "after"), "after"),
    findings.length > 0 && el("h4", "", "Findings"),
    pagedList(findings, (finding) => [
      link(selectFinding(finding), `${finding.severity} ${finding.code}: ${finding.subject}`),
    ]),
  ];
}

function stageDetails({ report }: Drawing, number: number): Child[] {
  const stage = at(report.stages, number - 1);
  const members = report.operations.flatMap((operation, i) => (operation.stage === number ? i : []));
  const flags = [...stage.targets.map((target) => `-target=${target}`), ...stage.replace.map((a) => `-replace=${a}`)];
  const scope = stage.targets.length > 0 ? "narrowed to its targets" : "of all that is left";
  return [
    heading(`Stage ${number} of ${report.stages.length}${stage.stack ? `, in ${stage.stack}` : ""}`),
    el("p", "", `One plan and apply, ${scope}. The plan is checked against this one before it runs.`),
    el("h4", "", count(members.length, "operation")),
    pagedList(members, (member) => [operationLink(report, member)]),
    flags.length > 0 && el("h4", "", "Flags"),
    pagedList(flags, (flag) => [code(flag)]),
  ];
}
