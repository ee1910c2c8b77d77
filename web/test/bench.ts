// Times how long a page takes from the start of loading until its graph is drawn.
import { statSync } from "node:fs";
import { finish, generated, pageOf, Tab } from "./browser";

const runs = 5;

for (const shape of ["estate", "fleet"] as const) {
  for (const resources of [1_000, 10_000]) {
    const url = pageOf(generated(shape, resources));
    const times: number[] = [];
    for (let run = 0; run < runs; run++) {
      const tab = await Tab.open(url);
      times.push(await tab.page.evaluate(() => performance.now()));
      await tab.close();
    }
    const median = times.sort((a, b) => a - b)[Math.floor(runs / 2)];
    console.log(
      `${shape} ${resources}: ${median?.toFixed(0)} ms, ${(statSync(new URL(url)).size / 1e6).toFixed(1)} MB`,
    );
  }
}
await finish();
