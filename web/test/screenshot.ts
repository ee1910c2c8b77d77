// Takes the picture of the page that the README shows.
import { finish, pageOf, scenario, Tab } from "./browser";

const options = { viewport: { width: 1280, height: 770 }, deviceScaleFactor: 1.5 };
const tab = await Tab.open(pageOf(scenario("sg-count-toggle"), "--name", "network"), options);
await tab.page.screenshot({ path: "../docs/page.png" });
await tab.close();
await finish();
