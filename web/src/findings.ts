import { type Child, code, copyButton, count, el, fill, link, number, pagedList, prose } from "./dom";
import { actionName, address } from "./labels";
import { append, at, type Finding, type Fix, type Report, stopsTraffic } from "./report";
import { go, nothingSelected, type View } from "./view";

/** So few that one kind does not push the others out of sight. */
const listedAtFirst = 4;

const signs = { error: "✖", warning: "▲", note: "●" };

export const selectFinding = (finding: Finding): View => ({
  ...nothingSelected,
  stage: undefined,
  finding: finding.key,
});

/** The findings by kind. The chosen one is open. */
export class FindingList {
  private readonly entries = new Map<Finding, HTMLDetailsElement>();
  /** By kind, a place for a chosen finding that lies beyond the pages listed so far. */
  private readonly spares = new Map<string, HTMLElement>();
  private chosen: Finding | undefined;

  constructor(
    container: HTMLElement,
    private readonly report: Report,
  ) {
    const kinds = new Map<string, Finding[]>();
    for (const finding of report.findings) append(kinds, kindOf(finding), finding);
    const sections = [...kinds].map(([kind, findings]) => {
      const { severity, title, code: name } = at(findings, 0);
      const spare = el("div", "");
      this.spares.set(kind, spare);
      const label = findings.length > 1 ? count(findings.length, severity) : severity;
      return el(
        "section",
        `kind ${severity}`,
        el("h3", "", el("span", "severity", `${signs[severity]} ${label}`), " ", ...prose(title), " ", code(name)),
        spare,
        pagedList(findings, (finding) => [this.entry(finding)], listedAtFirst),
      );
    });
    fill(container, ...sections, sections.length === 0 && el("p", "", "None."));
  }

  show(finding: Finding | undefined, scroll: boolean): void {
    if (finding === this.chosen) return;
    const previous = this.chosen && this.entries.get(this.chosen);
    if (previous) previous.open = false;
    this.chosen = finding;
    if (!finding) return;
    const entry = this.entry(finding);
    if (!entry.isConnected) this.spares.get(kindOf(finding))?.append(entry);
    if (entry.children.length === 1) entry.append(this.card(finding));
    entry.open = true;
    if (scroll) entry.scrollIntoView({ block: "nearest" });
  }

  private entry(finding: Finding): HTMLDetailsElement {
    const made = this.entries.get(finding);
    if (made) return made;
    const summary = el("summary", "", code(finding.subject || finding.code));
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      go(finding === this.chosen ? { finding: "" } : selectFinding(finding));
    });
    const entry = el("details", "finding", summary);
    this.entries.set(finding, entry);
    return entry;
  }

  private card(finding: Finding): HTMLElement {
    const isError = finding.severity === "error";
    const failing = isError && finding.failsAt !== undefined && at(this.report.operations, finding.failsAt);
    const part = (heading: string, ...children: Child[]) => el("div", "", el("h4", "", heading), ...children);
    const where: View = { ...selectFinding(finding), order: "terraform", op: failing ? failing.id : undefined };
    return el(
      "div",
      "card",
      failing &&
        part(
          stopsTraffic(finding) ? "What would stop traffic" : "What would fail",
          el("p", "", link(where, code(`${actionName(failing.action)} ${address(failing)}`))),
        ),
      part(isError ? "Why" : "What was found", el("p", "", ...prose(finding.message))),
      finding.fixes.length > 0 &&
        part("What to do", ...finding.fixes.map((fix, i) => fixBlock(fix, i, finding.fixes.length))),
      part(`Certainty: ${finding.certainty}`, el("p", "", ...prose(finding.basis))),
      finding.source && part("Where", el("p", "", code(finding.source))),
    );
  }
}

const kindOf = (finding: Finding): string => `${finding.severity} ${finding.code}`;

function fixBlock({ description, diff, snippet }: Fix, index: number, choices: number): HTMLElement {
  const text = diff || snippet;
  const lines = text?.split(/^/m).map((line) => el("span", diff ? diffClass(line) : "", spellOut(line)));
  const block = lines && el("pre", "", ...lines);
  if (block) block.tabIndex = 0;
  return el(
    "div",
    "fix",
    el("p", "", choices > 1 && el("b", "", `Option ${number(index + 1)}. `), ...prose(description)),
    block,
    text && copyButton(diff ? "Copy the diff" : "Copy", () => text),
  );
}

/** A diff is copied as it is, but a character in it that could disguise its lines is shown as an escape. */
const spellOut = (line: string): string =>
  line.replace(
    /(?![\t\r\n])[\p{Cc}\p{Cf}]/gu,
    (hidden) => `\\u${hidden.codePointAt(0)?.toString(16).padStart(4, "0")}`,
  );

function diffClass(line: string): string {
  if (/^(\+\+\+ |--- |@@)/.test(line)) return "place";
  return { "+": "added", "-": "removed" }[line.charAt(0)] ?? "";
}
