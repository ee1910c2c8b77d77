// A box's column is its wave, so all that is left to lay out is its row, and the arrows' way between the boxes.
import { append } from "./report";
import { type Arrow, type Box, isJunction, position, type Scene } from "./scene";

export interface Point {
  x: number;
  y: number;
}

export const size = { width: 272, height: 62, gap: 180, gutter: 22, junction: 12 };
const pitch = { x: size.width + size.gap, y: size.height + size.gutter };

/** Puts each box level with those that it waits for, as far as there is room. Some get a band of rows on top. */
export function assignRows(scene: Scene, onTop: Set<Box>): void {
  const sources = new Map<Box, Box[]>();
  for (const { from, to } of scene.arrows) {
    const canBeLevel = position(from) < position(to) && !isJunction(from) && onTop.has(from) === onTop.has(to);
    if (canBeLevel) append(sources, to, from);
  }
  let top = 0;
  for (const band of [[...onTop], scene.boxes.filter((box) => !onTop.has(box))]) {
    const columns = new Map<number, Box[]>();
    for (const box of band) append(columns, position(box), box);
    for (const [, boxes] of [...columns].sort(([a], [b]) => a - b)) stack(boxes, sources, top);
    top = band.reduce((below, box) => Math.max(below, box.row + 1), 0);
  }
}

function stack(column: Box[], sources: Map<Box, Box[]>, top: number): void {
  const wishes = column.map((box) => {
    const rows = sources.get(box)?.map((source) => source.row) ?? [top];
    return { box, row: Math.floor(rows.reduce((a, b) => a + b) / rows.length) };
  });
  let free = top;
  for (const { box, row } of wishes.sort((a, b) => a.row - b.row)) {
    box.row = Math.max(row, free);
    free = box.row + 1;
  }
}

export const centre = (box: Box): Point => ({ x: position(box) * pitch.x, y: box.row * pitch.y });

/** Whether an arrow has no column to get past. */
export const isShort = ({ from, to }: Arrow): boolean => Math.abs(position(to) - position(from)) <= 1;

/** The points that an arrow passes, from its start to its end. One that skips columns runs between two rows. */
export function route(arrow: Arrow): Point[] {
  const heading = Math.sign(position(arrow.to) - position(arrow.from));
  // One that does not point forwards lies lower, so as not to cover the arrow that it contradicts.
  const drop = heading > 0 ? 0 : size.height / 3;
  const edgeOf = (box: Box, side: number): Point => {
    const { x, y } = centre(box);
    return isJunction(box) ? { x: x + (side * size.junction) / 2, y } : { x: x + (side * size.width) / 2, y: y + drop };
  };
  const start = edgeOf(arrow.from, heading || 1);
  const end = edgeOf(arrow.to, -heading || 1);
  if (heading === 0) {
    const x = start.x + size.gap * (arrow.from.row < arrow.to.row ? 0.5 : 0.35);
    end.y -= 2 * drop;
    return [start, { x, y: start.y }, { x, y: end.y }, end];
  }
  if (isShort(arrow)) {
    const third = (end.x - start.x) / 3;
    return [start, { x: start.x + third, y: start.y }, { x: end.x - third, y: end.y }, end];
  }
  const below = heading < 0 || arrow.to.row >= arrow.from.row;
  const y = centre(arrow.from).y + ((below ? 1 : -1) * pitch.y) / 2 + (heading < 0 ? 6 : -3);
  const run = heading * size.gap * 0.45;
  return [start, { x: start.x + run, y }, { x: end.x - run * 2, y }, end];
}

/** The nearest box in a direction, for the arrow keys. */
export function step(scene: Scene, from: Box, direction: Point): Box | undefined {
  const ahead = (box: Box) => (box.column - from.column) * direction.x + (box.row - from.row) * direction.y;
  return scene.boxes
    .filter((box) => !isJunction(box) && ahead(box) > 0 && (direction.x !== 0 || box.column === from.column))
    .sort((a, b) => ahead(a) - ahead(b) || Math.abs(a.row - from.row) - Math.abs(b.row - from.row))[0];
}

/** Where the arrow keys start. */
export function topLeft(boxes: Box[]): Box | undefined {
  return boxes.filter((box) => !isJunction(box)).sort((a, b) => a.column - b.column || a.row - b.row)[0];
}
