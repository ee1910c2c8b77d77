// Opens the pages that the built tfunwind writes, in the Chromium on PATH or in $CHROMIUM.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Core } from "cytoscape";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const scratch = mkdtempSync(join(tmpdir(), "tfunwind-page-"));
const maxBuffer = 1 << 30;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  chromiumSandbox: process.getuid?.() !== 0, // Chromium has no sandbox for root
});

export async function finish(): Promise<void> {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

export const scenario = (name: string): string => `../testdata/scenarios/${name}/plan.json`;

/** The arguments for a scenario's plan with its source, which gives findings their lines and diffs. */
export function withSource(name: string): string[] {
  const folder = mkdtempSync(join(scratch, "source-"));
  copyFileSync(`../testdata/scenarios/${name}/after.tf`, join(folder, "main.tf"));
  return [resolve(scenario(name)), "--chdir", folder];
}

let files = 0;

export function saved(content: string | Buffer, extension: string): string {
  const file = join(scratch, `${files++}.${extension}`);
  writeFileSync(file, content);
  return file;
}

export function generated(shape: "estate" | "fleet", resources: number): string {
  return saved(execFileSync("../testdata/bench/genplan", [shape, String(resources)], { maxBuffer }), "json");
}

export function order(format: string, ...args: string[]): string {
  const run = spawnSync("node_modules/.scripts/tfunwind", ["order", "--format", format, ...args], { maxBuffer });
  assert(run.status === 0 || run.status === 3, String(run.error ?? run.stderr));
  return run.stdout.toString();
}

/** The address of a plan's page. */
export const pageOf = (...args: string[]): string => pathToFileURL(saved(order("html", ...args), "html")).href;

/** A box or an arrow, as it is on the screen. */
export interface Drawn {
  label: string;
  classes: string[];
  x: number;
  y: number;
}

export class Tab {
  /** Every request beyond the page itself, script error and complaint in the console. */
  readonly trouble: string[] = [];

  private constructor(readonly page: Page) {
    page.on("request", (request) => request.isNavigationRequest() || this.trouble.push(request.url()));
    page.on("pageerror", (error) => this.trouble.push(String(error.stack)));
    page.on("console", (message) => this.trouble.push(message.text()));
  }

  static async open(url: string, options: BrowserContextOptions = {}): Promise<Tab> {
    const tab = new Tab(await browser.newPage({ viewport: { width: 1440, height: 860 }, offline: true, ...options }));
    await tab.page.goto(url);
    if (options.javaScriptEnabled !== false) await tab.settle();
    return tab;
  }

  async close(): Promise<void> {
    await this.page.close();
    assert.deepEqual(this.trouble, []);
  }

  /** Waits until a change of the URL has been drawn. */
  async settle(): Promise<void> {
    await this.page.evaluate(async () => {
      await new Promise((done) => setTimeout(done));
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    });
  }

  async text(selector: string): Promise<string> {
    await this.settle();
    return this.page.locator(selector).innerText();
  }

  /** What matches one of Cytoscape's selectors, from left to right. */
  async drawn(selector: string): Promise<Drawn[]> {
    await this.settle();
    return this.page.evaluate((selector) => {
      const container = document.getElementById("graph") as HTMLElement & { _cyreg: { cy: Core } };
      const corner = container.getBoundingClientRect();
      return container._cyreg.cy
        .elements(selector)
        .map((element) => {
          const { x, y } = element.isNode() ? element.renderedPosition() : element.renderedMidpoint();
          const label = String(element.data("label")).replace(/\s+/g, " ").trim();
          return { label, classes: element.classes(), x: corner.x + x, y: corner.y + y };
        })
        .sort((a, b) => a.x - b.x || a.y - b.y);
    }, selector);
  }

  async labels(selector: string): Promise<string[]> {
    return (await this.drawn(selector)).map((part) => part.label);
  }

  async click(selector: string, label: RegExp, clickCount = 1): Promise<void> {
    const part = (await this.drawn(selector)).find((candidate) => label.test(candidate.label));
    assert(part, `no ${selector} matches ${label}`);
    await this.page.mouse.click(part.x, part.y, { clickCount });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }
}
