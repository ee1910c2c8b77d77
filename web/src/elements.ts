// Spells a drawing as Cytoscape's elements.
import type { ElementDefinition } from "cytoscape";
import type { Drawing } from "./drawing";
import { boxLabel, byAction, columnHeading, shorten } from "./labels";
import { centre, isShort, type Point, route, size } from "./layout";
import { append, at } from "./report";
import { type Arrow, type Box, isJunction } from "./scene";

export function elementsOf(drawing: Drawing): ElementDefinition[] {
  return [
    ...columns(drawing),
    ...drawing.scene.boxes.map((box) => boxElement(drawing, box)),
    ...arrowElements(drawing),
  ];
}

const classes = (flags: Record<string, boolean>): string[] => Object.keys(flags).filter((name) => flags[name]);
const isDim = (drawing: Drawing, part: Box | Arrow): boolean => drawing.lit.size > 0 && !drawing.lit.has(part);

function columns(drawing: Drawing): ElementDefinition[] {
  const byColumn = new Map<number, Box[]>();
  let bottom = 0;
  for (const box of drawing.scene.boxes) {
    if (!isJunction(box)) append(byColumn, box.column, box);
    bottom = Math.max(bottom, centre(box).y);
  }
  return [...byColumn].map(([column, boxes]) => ({
    data: { id: `column ${column}`, label: columnHeading(drawing, column, boxes), height: bottom + size.height + 24 },
    position: { x: centre(at(boxes, 0)).x, y: bottom / 2 },
    classes: "column",
  }));
}

function boxElement(drawing: Drawing, box: Box): ElementDefinition {
  const actions = [...byAction(drawing, box.members).keys()];
  const flags = {
    junction: isJunction(box),
    folded: box.group !== undefined,
    failing: box.members.some((member) => drawing.failing.has(member)),
    chosen: box === drawing.box,
    dim: isDim(drawing, box),
  };
  return {
    data: { id: box.id, label: flags.junction ? "" : boxLabel(drawing, box) },
    position: centre(box),
    classes: ["box", ...(actions.length === 1 && box.column > 0 ? actions : []), ...classes(flags)],
    pannable: true,
  };
}

export const arrowId = (arrow: Arrow): string => `${arrow.from.id} to ${arrow.to.id}`;

/** The characters that fit between two columns. */
const labelLength = 25;

function arrowElements(drawing: Drawing): ElementDefinition[] {
  const rise = ({ from, to }: Arrow) => Math.abs(from.row - to.row);
  const said = new Set<string>();
  // Of like arrows into one box, only the most level has a label.
  return drawing.scene.arrows
    .toSorted((a, b) => rise(a) - rise(b))
    .map((arrow) => {
      const dim = isDim(drawing, arrow);
      const attribute = shorten(at(drawing.report.reasons, arrow.edge[2]).attribute, labelLength);
      const label = dim ? "" : [arrow.kind === "unmet" && "must come first", attribute].filter(Boolean).join("\n");
      const labelled = label !== "" && !said.has(arrow.to.id + label);
      said.add(arrow.to.id + label);
      const points = route(arrow);
      const flags = { dim, labelled, chosen: drawing.edge !== undefined && !dim, curved: isShort(arrow) };
      return {
        data: { id: arrowId(arrow), source: arrow.from.id, target: arrow.to.id, label, ...course(arrow, points) },
        classes: [arrow.kind, ...classes(flags)],
      };
    });
}

/** Cytoscape takes ends relative to their boxes, and bends relative to the line between the boxes. */
function course(arrow: Arrow, points: Point[]): { start: string; end: string; along: number[]; across: number[] } {
  const [from, to] = [centre(arrow.from), centre(arrow.to)];
  const offset = (point: Point, origin: Point) => `${point.x - origin.x}px ${point.y - origin.y}px`;
  const bends = points.slice(1, -1).map(({ x, y }) => ({ x: x - from.x, y: y - from.y }));
  const line = { x: to.x - from.x, y: to.y - from.y };
  const length = Math.hypot(line.x, line.y);
  return {
    start: offset(at(points, 0), from),
    end: offset(at(points, points.length - 1), to),
    along: bends.map(({ x, y }) => (x * line.x + y * line.y) / length ** 2),
    across: bends.map(({ x, y }) => (y * line.x - x * line.y) / length),
  };
}
