import { append, at, type Edge, type Finding, type Order, type Report } from "./report";

export type Side = "before" | "after";

/** Past this many waves, several share a column. */
const mostColumns = 120;

/** One order, with its edges indexed. */
export class Network {
  readonly wavesPerColumn: number;
  private readonly edges = { before: new Map<number, Edge[]>(), after: new Map<number, Edge[]>() };

  constructor(
    readonly report: Report,
    readonly order: Order,
  ) {
    for (const edge of order.edges) {
      append(this.edges.after, edge[0], edge);
      append(this.edges.before, edge[1], edge);
    }
    this.wavesPerColumn = Math.ceil(order.waves.reduce((a, b) => Math.max(a, b), 1) / mostColumns);
  }

  column(operation: number): number {
    return Math.ceil(at(this.order.waves, operation) / this.wavesPerColumn);
  }

  isJoin(node: number): boolean {
    return node >= this.report.operations.length;
  }

  isInferred(edge: Edge): boolean {
    return at(this.report.reasons, edge[2]).kind !== "terraform";
  }

  edgesAt(node: number, side: Side): Edge[] {
    return this.edges[side].get(node) ?? [];
  }

  /** Makes one edge of two that meet at a join, with the more telling of their reasons. */
  splice(first: Edge, second: Edge): Edge {
    const useSecond = this.isInferred(second) || (!this.isInferred(first) && !at(this.report.reasons, first[2]).text);
    return [first[0], second[1], (useSecond ? second : first)[2]];
  }

  /** The edges between a node and the operations next to it, through any joins. Inferred ones come first. */
  neighbours(node: number, side: Side): Edge[] {
    const reached = new Map<number, Edge>();
    const queue = [...this.edgesAt(node, side)];
    for (const edge of queue) {
      const far = farEnd(edge, side);
      const known = reached.get(far);
      if (known && (this.isInferred(known) || !this.isInferred(edge))) continue;
      reached.set(far, edge);
      if (!this.isJoin(far)) continue;
      for (const next of this.edgesAt(far, side)) {
        queue.push(side === "before" ? this.splice(next, edge) : this.splice(edge, next));
      }
    }
    return [...reached.values()]
      .filter((edge) => !this.isJoin(farEnd(edge, side)))
      .sort((a, b) => Number(this.isInferred(b)) - Number(this.isInferred(a)));
  }

  /** All that is certain to have run before a node. */
  upstream(node: number): Set<number> {
    const reached = new Set([node]);
    for (const next of reached) {
      for (const [from] of this.edgesAt(next, "before")) reached.add(from);
    }
    reached.delete(node);
    return reached;
  }
}

export const farEnd = (edge: Edge, side: Side): number => edge[side === "before" ? 0 : 1];

/** An order that a finding needs, and whether Terraform's own order ensures it. */
export interface Demand {
  edge: Edge;
  met: boolean;
}

/** How many of a finding's operations are followed up. The rest are like them. */
const tracedOperations = 10;

export function demandsOf(finding: Finding, terraform: Network, safe: Network | undefined): Demand[] {
  const involved = new Set(finding.operations);
  const edges =
    finding.deadlock ??
    finding.operations
      .slice(0, tracedOperations)
      .flatMap((operation) => safe?.neighbours(operation, "before") ?? [])
      .filter((edge) => involved.has(edge[0]) && terraform.isInferred(edge));
  const upstream = new Map([...new Set(edges.map((edge) => edge[1]))].map((to) => [to, terraform.upstream(to)]));
  return edges.map((edge) => ({ edge, met: upstream.get(edge[1])?.has(edge[0]) ?? false }));
}
