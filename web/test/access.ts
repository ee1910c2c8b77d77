// Any reader, on any screen, and with any text in the plan.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { pageOf, saved, scenario, Tab } from "./browser";

test("the keyboard alone reaches the switch, each box and the search", async () => {
  const tab = await Tab.open(pageOf(scenario("sg-count-toggle")));
  const tabTo = async (id: string) => {
    for (let presses = 0; (await tab.page.evaluate(() => document.activeElement?.id)) !== id; presses++) {
      assert(presses < 30, `Tab does not reach #${id}`);
      await tab.press("Tab");
    }
  };
  await tabTo("terraform");
  await tab.press("ArrowRight");
  assert.match(await tab.text("#caption"), /^tfunwind apply runs/);

  await tabTo("graph");
  await tab.press("ArrowDown", "ArrowDown", "ArrowDown");
  assert.match(await tab.text("#details h3"), /zone\["b"\].aws_instance.node\[0\]/);
  await tab.press("ArrowRight");
  assert.match(await tab.text("#details h3"), /delete aws_security_group/);
  const before = await tab.drawn(".box");
  await tab.press("-");
  assert.notDeepEqual(await tab.drawn(".box"), before);

  await tab.press("/", "n", "o", "d", "e", "[", "1", "ArrowDown", "ArrowDown", "Enter");
  assert.match(await tab.text("#details h3"), /zone\["b"\].aws_instance.node\[1\]/);
  await tab.press("Escape");
  assert.deepEqual(await tab.drawn(".dim, .chosen"), []);
  await tab.close();
});

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1440, 360]) {
    test(`in ${colorScheme} at ${width} pixels, nothing sticks out and axe finds no fault`, async () => {
      const tab = await Tab.open("about:blank", { colorScheme, viewport: { width, height: 800 } });
      for (const url of [
        pageOf(scenario("sg-replaced-same-name")),
        `${pageOf(scenario("sg-swapped-with-rules"))}#order=safe&stage=1`,
      ]) {
        await tab.page.goto(url);
        await tab.page.evaluate(axe.source);
        const { violations } = await tab.page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
        assert.deepEqual(
          violations.flatMap((violation) => violation.nodes.map((node) => `${violation.id}: ${node.html}`)),
          [],
        );
        assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), width);
        assert((await tab.drawn(".box")).some((box) => !box.classes.includes("dim") && box.x > 0 && box.x < width));
      }
      await tab.close();
    });
  }
}

test("an address stays text, whatever is in its key", async () => {
  const key = "</script><img src=x onerror=alert(1)><!-- `a` &amp; #x=%41 \u202e";
  const inJSON = JSON.stringify(`zone["${key}"]`).slice(1, -1);
  const plan = readFileSync(scenario("sg-count-toggle"), "utf8").replaceAll('zone[\\"a\\"]', inJSON);
  const tab = await Tab.open(pageOf(saved(plan, "json"), "--name", key));
  const shown = key.replace("\u202e", "\\u202e");
  assert((await tab.text(".card")).includes(`module.zone["${shown}"].aws_instance.node[0]`));
  assert((await tab.text("header")).includes(shown));

  await tab.page.getByRole("searchbox").fill("onerror");
  await tab.press("Enter");
  await tab.page.reload();
  assert((await tab.text("#details h3")).includes(shown));
  assert.equal(await tab.page.locator("img").count(), 0);
  await tab.close();
});

test("the page's policy stops any request and any other script", async () => {
  const tab = await Tab.open(pageOf(scenario("sg-removed")));
  const refused = await tab.page.evaluate(async () => {
    const directives: string[] = [];
    document.addEventListener("securitypolicyviolation", (event) => directives.push(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
    await fetch("data:,x").catch(() => {});
    await new Promise((done) => setTimeout(done, 100));
    return directives.sort();
  });
  assert.deepEqual(refused, ["connect-src", "script-src-elem"]);
  await tab.page.close();
});
