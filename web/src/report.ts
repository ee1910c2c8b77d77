// The data that internal/page embeds. Operations, groups and reasons are referred to by index.

export type Action = "create" | "update" | "delete" | "read" | "forget" | "unchanged";
export type OrderName = "terraform" | "safe";
export type Level = "stack" | "module" | "block";

export interface Report {
  verdict: "clear" | "staged" | "blocked";
  operations: Operation[];
  /** The tree by which operations fold. The first is the whole plan, and parents precede their children. */
  groups: Group[];
  terraform: Order;
  /** What `tfunwind apply` runs, if it can. */
  safe?: Order;
  /** Where re-keys make the safe order a smaller one, the order of the whole plan, of which the findings speak. */
  withoutRekeys?: Order;
  reasons: Reason[];
  findings: Finding[];
  stages: Stage[];
}

/** An operation, or an object that has none and stands in the way of one. */
export interface Operation {
  id: string;
  action: Action;
  stack?: string;
  module?: string;
  /** The address within the module. */
  resource: string;
  group: number;
  stage?: number;
  /** A word for its box, such as "replace". */
  tag?: string;
  /** A word for the edit that the safe order makes to its state. */
  edit?: string;
  notes?: string[];
}

export interface Group {
  /** A range is a run of siblings, in a parent that has too many to show. */
  level: Level | "range";
  name: string;
  /** The name of a range's last member. */
  last?: string;
  parent: number;
}

export interface Order {
  /** By operation. One that this order does not run is in wave 0, as is an unchanged object. */
  waves: number[];
  edges: Edge[];
}

/** An end past the last operation is a join: all that leads into it runs before all that it leads to. */
export type Edge = [from: number, to: number, reason: number];

export interface Reason {
  /** "terraform" for the engine's own edges, "possible" for advice, and else an inferred kind. */
  kind: string;
  attribute: string;
  text: string;
}

export interface Finding {
  key: string;
  code: string;
  title: string;
  severity: "error" | "warning" | "note";
  subject: string;
  message: string;
  certainty: string;
  basis: string;
  source?: string;
  /** The operation at which Terraform's order goes wrong. */
  failsAt?: number;
  operations: number[];
  deadlock?: Edge[];
  fixes: Fix[];
}

export interface Fix {
  description: string;
  snippet?: string;
  diff?: string;
}

export interface Stage {
  stack?: string;
  targets: string[];
  replace: string[];
}

/** Such a finding's operation succeeds, and does harm. */
export const stopsTraffic = (finding: Finding): boolean => finding.code === "traffic-gap";

/** Indexes a list that is known to be long enough. */
export function at<T>(list: readonly T[], index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`no item ${index} among ${list.length}`);
  return item;
}

/** Adds a value to the list that a map has for a key. */
export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
