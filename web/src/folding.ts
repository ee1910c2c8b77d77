import type { Network } from "./network";
import { append, at, type Level, type Report } from "./report";

/** How far to unfold: to boxes of one level, to single operations, or as far as fits on a screen. */
export type Fold = Level | "none" | "auto";

/** The levels that each choice opens. */
const opens: Record<Fold, readonly string[]> = {
  auto: ["range", "stack", "module", "block"],
  stack: ["range"],
  module: ["range", "stack"],
  block: ["range", "stack", "module"],
  none: ["range", "stack", "module", "block"],
};

export const isFold = (name: string | undefined): name is Fold => name !== undefined && Object.hasOwn(opens, name);

/** A group stays folded if opening it would put more boxes than this in a column, or in all. */
const room = { auto: { column: 12, total: 80 }, chosen: { column: 200, total: 600 } };

/** The groups that are open under a choice. Outer groups get the room first. */
export function openGroups(network: Network, fold: Fold): Set<number> {
  const { groups, operations } = network.report;
  // For each group, the columns in which it has a box when folded, and those of its boxes when open.
  const folded = groups.map(() => new Set<number>());
  const unfolded = groups.map((): number[] => []);
  const children = new Map<number, number[]>();
  const place = (group: number, column: number) => {
    at(folded, group).add(column);
    at(unfolded, group).push(column);
  };
  for (const [i, operation] of operations.entries()) place(operation.group, network.column(i));
  for (let group = groups.length - 1; group > 0; group--) {
    const { parent } = at(groups, group);
    append(children, parent, group);
    for (const column of at(folded, group)) place(parent, column);
  }

  const limit = fold === "auto" ? room.auto : room.chosen;
  let heights = new Map<number, number>();
  let total = 0;
  const open = new Set<number>();
  const queue = [0];
  for (const group of queue) {
    const after = new Map(heights);
    const freed = group === 0 ? [] : [...at(folded, group)];
    for (const column of freed) after.set(column, (after.get(column) ?? 0) - 1);
    for (const column of at(unfolded, group)) after.set(column, (after.get(column) ?? 0) + 1);
    const added = at(unfolded, group).length - freed.length;
    const fits = total + added <= limit.total && Math.max(...after.values()) <= limit.column;
    if (group > 0 && !(fits && opens[fold].includes(at(groups, group).level))) continue;
    open.add(group);
    heights = after;
    total += added;
    queue.push(...(children.get(group) ?? []).toReversed());
  }
  return open;
}

/** For each group, the outermost folded group that hides it, if any. */
export function hiders(report: Report, open: Set<number>): (number | undefined)[] {
  const hider: (number | undefined)[] = [];
  for (const [i, group] of report.groups.entries()) {
    hider.push(i === 0 ? undefined : (hider[group.parent] ?? (open.has(i) ? undefined : i)));
  }
  return hider;
}
