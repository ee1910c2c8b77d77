// What a reviewer learns without touching anything.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { order, pageOf, saved, scenario, Tab, withSource } from "./browser";

test("a staged plan opens on what would fail, why, and what to do", async () => {
  const tab = await Tab.open(pageOf(scenario("sg-count-toggle")));
  assert.match(await tab.text("h1"), /^STAGED .*tfunwind apply/);
  assert.match(
    await tab.text(".card"),
    /WHAT WOULD FAIL\s+− delete aws_security_group.open_access\[0\]\s+WHY.*vpc_security_group_ids.*WHAT TO DO.*tfunwind apply/s,
  );
  assert.match(await tab.text("#account"), /Edits to the state.*open_access/s);
  assert.match(await tab.text("header"), /Not checked: holders outside/);
  assert.match((await tab.labels(".box"))[0] ?? "", /delete · ✖ FAILS HERE aws_security_group.open_access/);
  assert.equal((await tab.drawn("edge.unmet")).length, 4);

  await tab.page.getByRole("link", { name: "See the safe order" }).click();
  assert.match((await tab.labels(".box")).at(-1) ?? "", /delete · moved last/);
  assert.deepEqual(await tab.drawn(".failing, .unmet"), []);
  assert.deepEqual(await tab.labels("edge.inferred.labelled"), ["vpc_security_group_ids"]);
  await tab.close();
});

test("a blocked plan shows its deadlock, has no safe order, and has a fix to copy", async () => {
  const plan = scenario("sg-replaced-same-name");
  const tab = await Tab.open(`${pageOf(plan)}#order=safe`, { permissions: ["clipboard-read", "clipboard-write"] });
  assert.match(await tab.text("h1"), /^BLOCKED/);
  assert(await tab.page.getByLabel("Safe order").isDisabled());
  assert.deepEqual((await tab.labels("edge.labelled")).sort(), ["must come first vpc_security_group_ids", "same name"]);
  assert.equal((await tab.drawn(".failing")).length, 1);

  await tab.page.locator(".fix button").first().click();
  assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /^name_prefix = "web-"\n/);
  await tab.close();
});

test("with the source at hand, a fix is a diff that applies", async () => {
  const args = withSource("sg-replaced-same-name");
  const tab = await Tab.open(pageOf(...args), { permissions: ["clipboard-read", "clipboard-write"] });
  assert.match(await tab.text(".card"), /\n-\s+name\s+= "web"\n.*main.tf:\d/s);
  await tab.page.getByRole("button", { name: "Copy the diff" }).click();
  const input = await tab.page.evaluate(() => navigator.clipboard.readText());
  execFileSync("git", ["apply"], { cwd: args.at(-1), input });
  assert.match(readFileSync(`${args.at(-1)}/main.tf`, "utf8"), /name_prefix/);
  await tab.close();
});

test("an object that does not change is drawn where it blocks a delete", async () => {
  const tab = await Tab.open(pageOf(scenario("sg-held-by-unchanged")));
  assert.deepEqual(await tab.labels(".column"), ["No change", "Wave 1"]);
  await tab.click(".box", /= unchanged aws_instance.web/);
  assert.match(await tab.text("#details"), /does not change this object/);
  await tab.close();
});

test("an empty plan says so", async () => {
  const plan = { ...JSON.parse(readFileSync(scenario("sg-removed"), "utf8")), resource_changes: [] };
  const tab = await Tab.open(pageOf(saved(JSON.stringify(plan), "json")));
  assert.match(await tab.text("h1"), /^CLEAR/);
  assert.match(await tab.text("#caption"), /no operations/);
  await tab.page.locator("#graph").focus();
  await tab.press("ArrowRight", "0", "Enter");
  await tab.close();
});

test("without scripts, the verdict and the findings are still there", async () => {
  const tab = await Tab.open(pageOf(scenario("sg-removed")), { javaScriptEnabled: false });
  assert.match(await tab.page.locator("body").innerText(), /STAGED.*Not checked.*delete-before-detach/s);
  assert(await tab.page.locator("#explorer").isHidden());
  await tab.close();
});

test("the safe order of a re-keyed plan shows what is spared", async () => {
  const tab = await Tab.open(pageOf(scenario("rule-readdressed")));
  assert.equal((await tab.drawn("edge.unmet")).length, 1);
  assert.match(await tab.text("#account"), /Edits to the state.*rule.https becomes aws_security_group_rule.tls/s);
  await tab.page.getByLabel("Safe order").check();
  assert.deepEqual(await tab.labels(".column"), ["Spared by re-keys"]);
  await tab.click(".box", /delete · not run/);
  assert.match(await tab.text("#details"), /does not run it.*becomes/s);
  await tab.close();
});

test("a gap in traffic is not called a failure", async () => {
  const tab = await Tab.open(pageOf(scenario("prefix-group-rules-first")));
  assert.match(await tab.text(".card"), /^WHAT WOULD STOP TRAFFIC.*tcp 443/s);
  assert.match((await tab.labels(".failing")).join(), /^− delete · ✖ TRAFFIC STOPS/);
  await tab.close();
});

interface Judged {
  verdict: string;
  operations: { wave: number }[];
  rekeyed?: Judged;
}

test("every recorded plan is drawn as its report says", async () => {
  const tab = await Tab.open("about:blank");
  for (const name of readdirSync("../testdata/scenarios")) {
    if (!readdirSync(`../testdata/scenarios/${name}`).includes("plan.json")) continue;
    const report: Judged = JSON.parse(order("json", scenario(name)));
    await tab.page.goto(`${pageOf(scenario(name))}#fold=none&order=terraform`);
    assert.equal((await tab.drawn(".failing")).length > 0, report.verdict !== "clear", name);
    if (report.verdict === "blocked") continue;

    await tab.page.getByLabel("Safe order").check();
    const boxes = (await tab.drawn(".box[label != '']")).filter((box) => !box.label.includes("not run"));
    const columns = [...new Set(boxes.map((box) => box.x))];
    assert.deepEqual(
      boxes.map((box) => columns.indexOf(box.x) + 1),
      (report.rekeyed ?? report).operations.map((operation) => operation.wave),
      name,
    );
    assert.equal(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size, boxes.length, `${name}: boxes overlap`);
  }
  await tab.close();
});
