// The graph on the screen: what Cytoscape draws, where the camera is, and what pointer and keys do there.
import type { BoundingBox12, BoundingBoxWH, Core, EventObject } from "cytoscape";
import { type Drawing, toggle } from "./drawing";
import { arrowId, elementsOf } from "./elements";
import { type Point, size, step, topLeft } from "./layout";
import { at } from "./report";
import { type Arrow, type Box, isJunction } from "./scene";
import { graphStyle } from "./theme";
import { go, nothingSelected, type View } from "./view";

const margin = 20;
/** Even a phone must show both ends of an arrow. */
const twoColumns = 2 * (size.width + margin) + size.gap;
/** The camera goes out no further than `readable` unless it is asked to. */
const zooms = { least: 0.02, readable: 0.56, comfortable: 0.85, natural: 1.15, most: 3, step: 1.3 };

const directions: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Graph {
  private readonly cy: Core;

  constructor(
    container: HTMLElement,
    private drawing: Drawing,
  ) {
    this.cy = cytoscape({
      container,
      style: graphStyle(),
      minZoom: zooms.least,
      maxZoom: zooms.most,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.cy.style(graphStyle()));
    this.cy.on("tap", (event) => {
      container.focus({ preventScroll: true });
      go({ ...nothingSelected, ...this.selection(event) });
    });
    this.cy.on("dbltap", "node.folded", ({ target }) => this.unfold(this.boxWith(target.id())));
    this.cy.on("mouseover mouseout", "node, edge", (event) => {
      container.classList.toggle("pointing", event.type === "mouseover");
    });
    container.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(event)) event.preventDefault();
    });
  }

  show(drawing: Drawing): void {
    const before = this.drawing;
    const isFirst = this.cy.elements().empty();
    this.drawing = drawing;
    this.cy.batch(() => {
      this.cy.elements().remove();
      this.cy.add(elementsOf(drawing));
    });
    if (isFirst || (["order", "fold", "finding", "stage"] as const).some((key) => before[key] !== drawing[key])) {
      this.frame();
    }
    if (drawing.box) this.reveal(this.cy.getElementById(drawing.box.id).boundingBox());
  }

  zoom(steps: number): void {
    const middle = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * zooms.step ** steps, renderedPosition: middle });
  }

  fit(): void {
    const whole = this.cy.elements().boundingBox();
    this.look(whole, whole, Math.max(this.zoomFor(whole), zooms.least));
  }

  /** Shows the whole graph if it can be read so, and else what is lit. */
  private frame(): void {
    const whole = this.cy.elements().boundingBox();
    const lit = this.cy.elements(".box, edge").not(".dim").boundingBox();
    const onPhone = (this.cy.width() - margin) / twoColumns;
    const fitting = [this.zoomFor(whole), Math.min(this.zoomFor(lit), zooms.comfortable)];
    const zoom = fitting.find((candidate) => candidate >= Math.min(zooms.readable, onPhone));
    this.look(lit, whole, zoom ?? Math.min(zooms.comfortable, onPhone));
    const failure = this.cy.nodes(".failing").not(".dim").first();
    if (failure.nonempty()) this.reveal(failure.boundingBox());
  }

  private zoomFor(area: BoundingBoxWH): number {
    return Math.min((this.cy.width() - 2 * margin) / area.w, (this.cy.height() - 2 * margin) / area.h, zooms.natural);
  }

  /** Centres an area, or shows its start if it does not fit. No more of the void around the whole shows than must. */
  private look(area: BoundingBoxWH, whole: BoundingBoxWH, zoom: number): void {
    const pan = (room: number, start: "x1" | "y1", length: "w" | "h") => {
      const centred = (part: BoundingBoxWH) => Math.max((room - part[length] * zoom) / 2, margin) - part[start] * zoom;
      const atEnd = room - margin - (whole[start] + whole[length]) * zoom;
      return Math.min(Math.max(centred(area), atEnd), centred(whole));
    };
    this.cy.viewport({ zoom, pan: { x: pan(this.cy.width(), "x1", "w"), y: pan(this.cy.height(), "y1", "h") } });
  }

  /** Pans as little as it takes to bring an area into sight. */
  private reveal(area: BoundingBox12): void {
    const seen = this.cy.extent();
    const shift = (beforeStart: number, pastEnd: number) => {
      if (beforeStart > 0) return beforeStart * this.cy.zoom() + 2 * margin;
      return pastEnd > 0 ? -pastEnd * this.cy.zoom() - margin : 0;
    };
    this.cy.panBy({ x: shift(seen.x1 - area.x1, area.x2 - seen.x2), y: shift(seen.y1 - area.y1, area.y2 - seen.y2) });
  }

  private selection({ target }: EventObject): View {
    const id = target === this.cy ? "" : target.id();
    const box = this.boxWith(id);
    const arrow = this.drawing.scene.arrows.find((candidate) => arrowId(candidate) === id);
    if (box && !isJunction(box)) return this.selectBox(box);
    if (arrow) return this.selectArrow(arrow);
    return { finding: "" };
  }

  private boxWith(id: string): Box | undefined {
    return this.drawing.scene.boxes.find((box) => box.id === id);
  }

  private idOf(operation: number): string {
    return at(this.drawing.report.operations, operation).id;
  }

  private selectBox(box: Box): View {
    return { [box.pulledOut ? "op" : "box"]: this.idOf(at(box.members, 0)) };
  }

  private selectArrow({ edge: [from, to] }: Arrow): View {
    const { network } = this.drawing;
    const end = network.isJoin(to) ? network.neighbours(to, "after")[0]?.[1] : to;
    return end === undefined ? {} : { from: this.idOf(from), to: this.idOf(end) };
  }

  private unfold(box: Box | undefined): void {
    if (box?.group !== undefined) go(toggle(this.drawing, box.group));
  }

  /** Acts on a key, and reports whether it was one of the graph's. */
  private press({ key, shiftKey }: KeyboardEvent): boolean {
    const { scene, box, lit } = this.drawing;
    const direction = directions[key];
    if (direction && shiftKey) {
      this.cy.panBy({ x: -100 * direction.x, y: -100 * direction.y });
    } else if (direction) {
      const next = box ? step(scene, box, direction) : topLeft(scene.boxes.filter((b) => lit.size === 0 || lit.has(b)));
      if (next) go({ ...nothingSelected, ...this.selectBox(next) });
    } else if (key === "Enter") this.unfold(box);
    else if (key === "+" || key === "=") this.zoom(1);
    else if (key === "-") this.zoom(-1);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }
}
