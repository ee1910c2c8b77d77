// Decides what is drawn: which operations share a box, and which arrows join the boxes.
import { hiders } from "./folding";
import type { Demand, Network } from "./network";
import { append, at, type Edge } from "./report";

export interface Box {
  id: string;
  column: number;
  row: number;
  /** Empty for a junction: a dot to the right of its column, where many arrows meet and part. */
  members: number[];
  /** The folded group that it stands for, if it has several members. */
  group?: number | undefined;
  /** Taken out of a folded group, because it is selected. */
  pulledOut?: boolean;
}

/** Of two arrows between the same boxes, the later kind is drawn. */
const kinds = ["plain", "possible", "inferred", "unmet"] as const;

export interface Arrow {
  from: Box;
  to: Box;
  kind: (typeof kinds)[number];
  /** One of the edges that it stands for. */
  edge: Edge;
}

export interface Scene {
  boxes: Box[];
  arrows: Arrow[];
  /** By operation. */
  boxOf: Box[];
}

export const isJunction = (box: Box): boolean => box.members.length === 0;

/** A box's place from left to right. */
export const position = (box: Box): number => box.column + (isJunction(box) ? 0.5 : 0);

const naturally = new Intl.Collator("en", { numeric: true }).compare;

export function compose(network: Network, open: Set<number>, apart: Set<number>, demands: Demand[]): Scene {
  const hider = hiders(network.report, open);
  const boxes = new Map<string, Box>();
  const boxOf = network.report.operations.map((operation, i) => {
    const column = network.column(i);
    const hidden = hider[operation.group];
    const group = apart.has(i) ? undefined : hidden;
    const id = group === undefined ? `operation ${i}` : `group ${group} ${column}`;
    const box = boxes.get(id) ?? { id, column, row: 0, members: [], pulledOut: group !== hidden };
    if (box.members.push(i) > 1) box.group = group;
    boxes.set(id, box);
    return box;
  });
  const first = (box: Box) => at(network.report.operations, at(box.members, 0));
  const byAddress = (a: Box, b: Box) =>
    first(a).group - first(b).group || naturally(first(a).resource, first(b).resource);
  const scene: Scene = { boxes: [...boxes.values()].sort(byAddress), arrows: [], boxOf };
  connect(scene, network, demands);
  dropImplied(scene);
  return scene;
}

/** More boxes than this before one join meet in a junction, or N before M would cost N×M arrows. */
const mostWithoutJunction = 4;

type Source = Pick<Arrow, "from" | "edge">;

function connect(scene: Scene, network: Network, demands: Demand[]): void {
  const arrows = new Map<string, Arrow>();
  const kindOf = (edge: Edge) => {
    if (!network.isInferred(edge)) return "plain";
    return at(network.report.reasons, edge[2]).kind === "possible" ? "possible" : "inferred";
  };
  const draw = ({ from, edge }: Source, to: Box, kind: Arrow["kind"] = kindOf(edge)) => {
    const key = `${from.id} ${to.id}`;
    const drawn = arrows.get(key);
    if (from === to || (drawn && kinds.indexOf(drawn.kind) >= kinds.indexOf(kind))) return;
    arrows.set(key, { from, to, kind, edge });
  };
  const sources = (node: number): Source[] =>
    network.edgesAt(node, "before").flatMap((edge) => {
      if (!network.isJoin(edge[0])) return { from: at(scene.boxOf, edge[0]), edge };
      return behind(edge[0]).map((source) => ({ from: source.from, edge: network.splice(source.edge, edge) }));
    });

  const known = new Map<number, Source[]>();
  const behind = (join: number): Source[] => {
    let found = known.get(join);
    if (found) return found;
    known.set(join, []); // ends the search if the edges have a cycle
    const inferredLast = sources(join).sort((a, b) => +network.isInferred(a.edge) - +network.isInferred(b.edge));
    found = [...new Map(inferredLast.map((source) => [source.from, source])).values()];
    if (found.length > mostWithoutJunction) {
      const column = found.reduce((last, source) => Math.max(last, source.from.column), 0);
      const junction: Box = { id: `join ${join}`, column, row: 0, members: [] };
      scene.boxes.push(junction);
      for (const source of found) draw(source, junction);
      found = [{ from: junction, edge: at(inferredLast, 0).edge }];
    }
    known.set(join, found);
    return found;
  };

  for (const [operation, box] of scene.boxOf.entries()) {
    for (const source of sources(operation)) draw(source, box);
  }
  for (const { edge, met } of demands) {
    draw({ from: at(scene.boxOf, edge[0]), edge }, at(scene.boxOf, edge[1]), met ? kindOf(edge) : "unmet");
  }
  scene.arrows = [...arrows.values()];
}

/** Drops each plain arrow that a longer path implies. What a box reaches is kept as a set of bits. */
function dropImplied(scene: Scene): void {
  const leftToRight = scene.boxes.toSorted((a, b) => position(a) - position(b));
  const bit = new Map(leftToRight.map((box, i) => [box, 1n << BigInt(i)]));
  const leaving = new Map<Box, Arrow[]>();
  for (const arrow of scene.arrows.toSorted((a, b) => position(a.to) - position(b.to))) {
    const enforced = arrow.kind === "plain" || arrow.kind === "inferred";
    if (enforced && position(arrow.from) < position(arrow.to)) append(leaving, arrow.from, arrow);
  }
  const reach = new Map<Box, bigint>();
  const implied = new Set<Arrow>();
  for (const box of leftToRight.reverse()) {
    let reached = 0n;
    for (const arrow of leaving.get(box) ?? []) {
      const target = bit.get(arrow.to) ?? 0n;
      if (arrow.kind === "plain" && reached & target) implied.add(arrow);
      reached |= target | (reach.get(arrow.to) ?? 0n);
    }
    reach.set(box, reached);
  }
  scene.arrows = scene.arrows.filter((arrow) => !implied.has(arrow));
}
