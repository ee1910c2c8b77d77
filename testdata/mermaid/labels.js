// Reads a JSON list of diagrams on standard input. Has Mermaid parse and render
// each, and prints the text that a reader would see on its nodes and edges.
import { text } from "node:stream/consumers";
import { JSDOM } from "jsdom";

const { window } = new JSDOM("<!doctype html><body></body>");
Object.assign(globalThis, { window, document: window.document, CSSStyleSheet: window.CSSStyleSheet });
// jsdom lays nothing out, and any size will do.
window.SVGElement.prototype.getBBox = () => ({ x: 0, y: 0, width: 100, height: 20 });
window.SVGElement.prototype.getComputedTextLength = () => 100;

// Mermaid looks for the window as it loads.
const { default: mermaid } = await import("mermaid");
mermaid.initialize({ startOnLoad: false, securityLevel: "strict" });

// Any element but a line break shows as its tag, so that markup cannot pass for text.
function seen(node) {
  if (node.nodeType === node.TEXT_NODE) return node.data.replaceAll("\u2060", ""); // a word joiner is invisible
  if (node.localName === "br") return "\n";
  const inner = [...node.childNodes].map(seen).join("");
  return node.localName === "p" ? inner : `{${node.localName}}${inner}`;
}

function labels(page, selector) {
  return [...page.querySelectorAll(selector)]
    .map((label) => [...label.childNodes].map(seen).join(""))
    .filter((label) => label.trim() !== "");
}

const results = [];
for (const diagram of JSON.parse(await text(process.stdin))) {
  const { svg } = await mermaid.render("diagram", diagram);
  const page = JSDOM.fragment(svg);
  results.push({ nodes: labels(page, ".node span.nodeLabel"), edges: labels(page, "span.edgeLabel") });
}
console.log(JSON.stringify(results));
