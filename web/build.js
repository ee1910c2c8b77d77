// Writes the files that the Go package embeds. They are committed, so that `go install` needs only Go.
// With --check it writes nothing, and fails if a committed file is not what it would write.
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

/** @type {(entry: string) => string} */
function bundle(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox121", "safari16.4"],
  });
  return `/* Generated from web/${entry} by \`npm run build\`. Do not edit. */\n${outputFiles[0]?.text}`;
}

const files = {
  "viewer.js": bundle("src/main.ts"),
  "viewer.css": bundle("src/page.css"),
  "cytoscape.min.js": readFileSync("node_modules/cytoscape/dist/cytoscape.min.js", "utf8"),
  "cytoscape.LICENSE": readFileSync("node_modules/cytoscape/LICENSE", "utf8"),
};

for (const [name, text] of Object.entries(files)) {
  const path = `../internal/page/built/${name}`;
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date: run \`npm run build\` in web/`);
    process.exitCode = 1;
  }
}
