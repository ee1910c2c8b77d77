import { number } from "./dom";
import type { Drawing } from "./drawing";
import { type Action, append, at, type Group, type Operation, stopsTraffic } from "./report";
import type { Box } from "./scene";

const symbols: Record<Action, string> = {
  create: "+",
  update: "~",
  delete: "−",
  read: "<",
  forget: ".",
  unchanged: "=",
};

export const actionName = (action: Action): string => `${symbols[action]} ${action}`;

const place = ({ stack, module }: Operation): string => [stack && `${stack}:`, module].filter(Boolean).join(" ");

export function address({ stack, module, resource }: Operation): string {
  return `${stack ? `${stack}: ` : ""}${module ? `${module}.` : ""}${resource}`;
}

export const groupName = (group: Group): string => (group.last ? `${group.name} … ${group.last}` : group.name);

/** The characters that fit on one line of a box. */
const lineLength = 35;

export function shorten(text: string, length = lineLength): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  const head = Math.floor(length / 3);
  return `${characters.slice(0, head).join("")}…${characters.slice(head + 1 - length).join("")}`;
}

export function byAction(drawing: Drawing, members: number[]): Map<Action, number[]> {
  const found = new Map<Action, number[]>();
  for (const member of members) append(found, at(drawing.report.operations, member).action, member);
  return found;
}

/** Whatever a box's colour or border says, its words say too. */
export function boxLabel(drawing: Drawing, box: Box): string {
  const lines = box.group === undefined ? operationLines(drawing, box) : groupLines(drawing, box);
  // A label is centred as a whole, so the padding is what lines it up on the left.
  return lines
    .filter(Boolean)
    .map((line) => shorten(line).padEnd(lineLength, "\u00a0"))
    .join("\n");
}

function operationLines(drawing: Drawing, box: Box): string[] {
  const error = drawing.failing.get(at(box.members, 0));
  const harm = error && (stopsTraffic(error) ? "✖ TRAFFIC STOPS" : "✖ FAILS HERE");
  const operation = at(drawing.report.operations, at(box.members, 0));
  const done = drawing.stage !== undefined && (operation.stage ?? Infinity) < drawing.stage;
  const edit = drawing.order === "safe" && operation.edit;
  const skipped = box.column === 0 && operation.action !== "unchanged";
  const remark = harm || (skipped && "not run") || (done && "✓ done") || edit || operation.tag;
  return [[actionName(operation.action), remark].filter(Boolean).join(" · "), place(operation), operation.resource];
}

function groupLines(drawing: Drawing, box: Box): string[] {
  const failing = box.members.filter((member) => drawing.failing.has(member)).length;
  const group = at(drawing.report.groups, box.group ?? 0);
  const actions = [...byAction(drawing, box.members)];
  const counts = actions.map(
    ([action, members]) =>
      `${actions.length === 1 ? `${actionName(action)} ×` : symbols[action]}${number(members.length)}`,
  );
  const heading = `▸ ${counts.join(" ")}${failing ? ` · ✖ ${number(failing)} FAIL` : ""}`;
  return [heading, group.name, group.last ? `… ${group.last}` : ""];
}

export function columnHeading(drawing: Drawing, column: number, boxes: Box[]): string {
  const members = boxes.flatMap((box) => box.members);
  if (column === 0) {
    if (members.every((member) => at(drawing.report.operations, member).action === "unchanged")) return "No change";
    return drawing.order === "safe" ? "Spared by re-keys" : "Only after re-keys";
  }
  const span = drawing.network.wavesPerColumn;
  const waves = span === 1 ? `Wave ${column}` : `Waves from ${number((column - 1) * span + 1)}`;
  if (drawing.order !== "safe" || drawing.report.stages.length < 2) return waves;
  const stages = new Set(members.map((member) => at(drawing.report.operations, member).stage));
  return stages.size === 1 ? `${waves} · stage ${[...stages][0]}` : waves;
}
