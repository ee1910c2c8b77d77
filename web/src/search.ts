import { operationLink } from "./details";
import { byId, count, el, fill, pagedList } from "./dom";
import { address } from "./labels";
import type { Report } from "./report";

/** Lists the operations whose action and address have every word that is typed. An exact address comes first. */
export function startSearch(report: Report, graph: HTMLElement): void {
  const input = byId("search", HTMLInputElement);
  const results = byId("results", HTMLElement);
  const form = byId("search-form", HTMLElement);
  let texts: string[] | undefined;

  const search = () => {
    texts ??= report.operations.map((operation) => `${operation.action} ${address(operation)}`.toLowerCase());
    const query = input.value.trim().toLowerCase();
    const words = query.split(/\s+/);
    const exact: number[] = [];
    const partial: number[] = [];
    for (const [i, text] of texts.entries()) {
      if (words.every((word) => text.includes(word))) (text.endsWith(` ${query}`) ? exact : partial).push(i);
    }
    const found = [...exact, ...partial];
    const total = el(
      "p",
      "muted",
      found.length ? count(found.length, "operation") : "The plan changes nothing by that name.",
    );
    total.role = "status";
    fill(
      results,
      total,
      pagedList(found, (i) => [operationLink(report, i)]),
    );
    results.hidden = query === "";
  };
  input.addEventListener("input", search);
  input.addEventListener("focus", search);

  results.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) graph.focus();
  });
  for (const type of ["focusin", "pointerdown"]) {
    document.addEventListener(type, ({ target }) => {
      if (target instanceof Node && !form.contains(target)) results.hidden = true;
    });
  }
  form.addEventListener("keydown", (event) => {
    const stops: HTMLElement[] = [input, ...(results.hidden ? [] : results.querySelectorAll("a"))];
    const here = event.target instanceof HTMLElement ? stops.indexOf(event.target) : 0;
    if (event.key === "ArrowDown") stops[here + 1]?.focus();
    else if (event.key === "ArrowUp") stops[here - 1]?.focus();
    else if (event.key === "Enter" && here === 0) stops[1]?.click();
    else if (event.key === "Escape") graph.focus();
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}
