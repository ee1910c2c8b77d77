import type { StylesheetJson } from "cytoscape";
import { size } from "./layout";

/** The graph's looks, in the colours that page.css has for the reader's light or dark scheme. */
export function graphStyle(): StylesheetJson {
  const page = getComputedStyle(document.documentElement);
  const value = (name: string) => page.getPropertyValue(`--${name}`).trim();
  const stroke = (colour: string) => ({ "line-color": colour, "target-arrow-color": colour, color: colour });
  return [
    {
      selector: "node",
      style: {
        shape: "round-rectangle",
        "corner-radius": "7px",
        width: size.width,
        height: size.height,
        "background-color": value("paper"),
        "border-color": value("muted"),
        "border-width": 1.5,
        label: "data(label)",
        color: value("ink"),
        "font-family": value("mono"),
        "font-size": 12,
        "line-height": 1.35,
        "text-wrap": "wrap",
        "text-valign": "center",
        "text-justification": "left",
        "min-zoomed-font-size": 3,
        "z-index-compare": "manual",
        "z-index": 3,
      },
    },
    ...["create", "update", "delete", "read", "forget"].map((action) => ({
      selector: `node.${action}`,
      style: { "background-color": value(`${action}-fill`), "border-color": value(action) },
    })),
    { selector: "node.folded", style: { "border-style": "double", "border-width": 5 } },
    { selector: "node.failing", style: { "border-color": value("error"), "border-width": 5 } },
    { selector: "node.chosen", style: { "outline-color": value("accent"), "outline-width": 3, "outline-offset": 4 } },
    {
      selector: "node.junction",
      style: { shape: "ellipse", width: size.junction, height: size.junction, "background-color": value("muted") },
    },
    {
      selector: "node.column",
      style: {
        width: size.width + 24,
        height: "data(height)",
        "background-color": value("panel"),
        "border-width": 0,
        color: value("muted"),
        "font-family": value("sans"),
        "font-size": 14,
        "font-weight": "bold",
        "text-valign": "top",
        "text-margin-y": -6,
        events: "no",
        "z-index": 0,
      },
    },
    {
      selector: "edge",
      style: {
        ...stroke(value("muted")),
        width: 1.5,
        "curve-style": "round-segments",
        "edge-distances": "node-position",
        "source-endpoint": "data(start)",
        "target-endpoint": "data(end)",
        "segment-weights": "data(along)",
        "segment-distances": "data(across)",
        "control-point-weights": "data(along)",
        "control-point-distances": "data(across)",
        "target-arrow-shape": "triangle",
        "font-family": value("mono"),
        "font-size": 11,
        "text-wrap": "wrap",
        "text-background-color": value("paper"),
        "text-background-opacity": 1,
        "text-background-padding": "2px",
        "text-events": "yes",
        "min-zoomed-font-size": 4,
        "z-index-compare": "manual",
        "z-index": 1,
      },
    },
    { selector: "edge.curved", style: { "curve-style": "unbundled-bezier" } },
    { selector: "edge.labelled", style: { label: "data(label)", "z-index": 2 } },
    { selector: "edge.inferred", style: { ...stroke(value("accent")), width: 3 } },
    { selector: "edge.possible", style: { ...stroke(value("accent")), width: 2, "line-style": "dotted" } },
    { selector: "edge.unmet", style: { ...stroke(value("error")), width: 3, "line-style": "dashed" } },
    { selector: "edge.chosen", style: { width: 5 } },
    { selector: "node.dim", style: { opacity: 0.5 } },
    { selector: "edge.dim", style: { opacity: 0.3 } },
  ];
}
