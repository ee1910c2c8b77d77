// Measures a page from the start of loading until its graph is drawn.
import { statSync } from "node:fs";
import { finish, generated, pageOf, Tab } from "./browser";

const runs = 5;

const median = (values: number[]): string | undefined => values.sort((a, b) => a - b)[runs >> 1]?.toFixed(2);

for (const [shape, resources] of [
  ["estate", 100],
  ["estate", 10_000],
  ["fleet", 10_000],
] as const) {
  const url = pageOf(generated(shape, resources));
  const [wall, cpu]: [number[], number[]] = [[], []];
  for (let run = 0; run < runs; run++) {
    const tab = await Tab.open(url);
    wall.push((await tab.page.evaluate(() => performance.now())) / 1000);
    const session = await tab.page.context().newCDPSession(tab.page);
    await session.send("Performance.enable");
    const { metrics } = await session.send("Performance.getMetrics");
    cpu.push(metrics.find((metric) => metric.name === "ProcessTime")?.value ?? Number.NaN);
    await tab.close();
  }
  const size = (statSync(new URL(url)).size / 1e6).toFixed(1);
  console.log(`${shape} ${resources}: ${median(wall)} s, ${median(cpu)} s of the tab's CPU, ${size} MB`);
}
await finish();
