import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { generated, pageOf, saved, scenario, Tab } from "./browser";

test("a box says what it waits for and why it is replaced, and an arrow why it exists", async () => {
  const tab = await Tab.open(`${pageOf(scenario("sg-renamed"))}#order=safe`);
  await tab.click(".box", /delete/);
  assert.match(
    await tab.text("#details"),
    /wave 3.*replaced.*name.*WAITS FOR.*update aws_instance.*vpc_security_group_ids/s,
  );
  assert.equal((await tab.drawn(".box.chosen")).length, 1);

  await tab.click("edge.inferred", /vpc_security_group_ids/);
  const reason = await tab.text("#details");
  assert.match(
    reason,
    /update aws_instance.* runs before − delete aws_security_group.*Reason: .*vpc_security_group_ids/s,
  );
  assert.match((await tab.labels(".box.dim")).join(), /^\+ create[^,]*$/);

  const shared = await Tab.open(tab.page.url());
  assert.equal(await shared.text("#details"), reason);
  await shared.close();

  await tab.page.goBack();
  assert.match(await tab.text("#details"), /WAITS FOR/);
  await tab.close();
});

test("a link to something that is gone opens the page as usual", async () => {
  const url = `${pageOf(scenario("sg-removed"))}#op=x&from=y&to=z&stage=9&fold=constructor&toggled=0.99.x&finding=%FF&order=q`;
  const tab = await Tab.open(url);
  assert.equal((await tab.drawn(".box")).length, 2);
  await tab.close();
});

test("one can step through the stages", async () => {
  const tab = await Tab.open(pageOf(scenario("sg-swapped-with-rules")));
  const next = tab.page.getByRole("button", { name: "Next stage" });
  await next.click();
  assert.match(await tab.text("#details"), /Stage 1 of \d.*-target=/s);
  const first = await tab.labels(".box");
  const lit = first.length - (await tab.drawn(".box.dim")).length;
  assert(lit > 0 && lit < first.length && !first.some((label) => label.includes("done")));
  await next.click();
  assert.equal((await tab.labels(".box.dim")).filter((label) => label.includes("✓ done")).length, lit);
  await tab.close();
});

test("the graph folds by module and by block, and unfolds", async () => {
  const tab = await Tab.open(pageOf(scenario("sg-count-toggle")));
  await tab.page.getByLabel("Folding").selectOption("block");
  assert.deepEqual(await tab.labels(".folded"), [
    '▸ ~ update ×2 module.zone["a"].aws_instance.node',
    '▸ ~ update ×2 module.zone["b"].aws_instance.node',
  ]);
  await tab.page.getByLabel("Folding").selectOption("module");
  assert.deepEqual(await tab.labels(".folded"), ["▸ ~ update ×4 module.zone"]);
  assert.equal((await tab.drawn("edge.unmet")).length, 1);

  await tab.click(".folded", /module.zone/, 2);
  assert.equal((await tab.drawn(".folded")).length, 2);
  await tab.page.getByRole("button", { name: "Fold module.zone", exact: true }).click();
  assert.deepEqual(await tab.labels(".folded"), ["▸ ~ update ×4 module.zone"]);
  await tab.close();
});

test("several stacks fold by stack, and plain applies run upstream first", async () => {
  const plan: { resource_changes: { type: string }[] } = JSON.parse(readFileSync(scenario("sg-count-toggle"), "utf8"));
  const part = (holders: boolean) => {
    const resource_changes = plan.resource_changes.filter(({ type }) => (type === "aws_instance") === holders);
    return saved(JSON.stringify({ ...plan, resource_changes, prior_state: undefined }), "json");
  };
  const [network, app] = [part(false), part(true)];
  const tab = await Tab.open(pageOf(network, app));
  assert((await tab.text(".card")).includes(`− delete ${network}: aws_security_group.open_access[0]`));
  assert.equal((await tab.drawn("edge.unmet")).length, 4);
  await tab.page.getByLabel("Folding").selectOption("stack");
  assert.match((await tab.labels(".box")).join("\n"), /^− delete · ✖ FAILS HERE .*\n▸ ~ update ×4 .*json$/);
  await tab.page.getByLabel("Safe order").check();
  assert.match((await tab.labels(".box")).join("\n"), /^▸ ~ update ×4 .*\n− delete/);
  await tab.close();
});

test("the graph pans and zooms under the pointer", async () => {
  const tab = await Tab.open(pageOf(scenario("sg-removed")));
  const [left, right] = await tab.drawn(".box");
  assert(left && right);
  await tab.page.mouse.move(left.x, left.y);
  await tab.page.mouse.down();
  await tab.page.mouse.move(left.x + 60, left.y + 40, { steps: 6 });
  await tab.page.mouse.up();
  await tab.page.mouse.wheel(0, 300);
  const [movedLeft, movedRight] = await tab.drawn(".box");
  assert(movedLeft && movedRight);
  assert(movedRight.y > right.y + 20 && movedRight.x - movedLeft.x < right.x - left.x);
  await tab.close();
});

for (const [shape, address, failures] of [
  ["estate", "module.m995.aws_security_group.legacy[0]", 200],
  ["fleet", "aws_security_group.legacy[4321]", 5000],
] as const) {
  test(`10,000 resources (${shape}) open folded, and any of them can be found`, async () => {
    const tab = await Tab.open(pageOf(generated(shape, 10_000)));
    assert((await tab.drawn("*")).length < 150);
    assert((await tab.page.locator("*").count()) < 1000);
    const marked = (await tab.labels(".failing")).map((label) => label.match(/✖ ([\d,]+)/)?.[1] ?? "1");
    assert.equal(
      marked.reduce((sum, n) => sum + Number(n.replace(",", "")), 0),
      failures,
    );

    await tab.page.getByRole("searchbox").fill(address);
    await tab.press("Enter");
    const [found] = await tab.drawn(".box.chosen");
    assert(found?.label.includes("FAILS HERE") && found.y > 0 && found.y < 860);
    await tab.page.locator("#details").getByRole("link", { name: "delete-before-detach" }).click();
    assert((await tab.text(".finding[open]")).startsWith(address));

    await tab.page.getByLabel("Folding").selectOption("none");
    const boxes = (await tab.drawn(".box")).length;
    assert(boxes > 150 && boxes < 700, `${boxes} boxes`);
    await tab.close();
  });
}
