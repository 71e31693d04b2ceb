// Packs the scripts, the styles and the WebAssembly module into one file.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { manual } from "./manual.mjs";

const MAX_BYTES = 4_000_000;
const OUTPUT = "dist/presetc.html";

/** @type {Set<string>} The folders of the packages that end up in the page. */
const packages = new Set(crateFolders());

/** @type {(entry: string, define?: Record<string, string>) => string} */
function bundle(entry, define = {}) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["chrome111", "firefox121", "safari16.4"],
    define,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) packages.add(folder);
  }
  return outputFiles.map((file) => file.text).join("");
}

/** @returns {string[]} */
function crateFolders() {
  /** @type {(line: string) => string} */
  const cargo = (line) =>
    execFileSync("cargo", line.split(" "), { encoding: "utf8", maxBuffer: Infinity });
  const wasm = "wasm32-unknown-unknown";
  const tree = cargo(
    `tree --locked -p presetc-web --target ${wasm} -e normal,no-proc-macro --prefix none`,
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: { name: string, version: string, manifest_path: string }[] }} */
  const all = JSON.parse(cargo(`metadata --locked --format-version 1 --filter-platform ${wasm}`));
  return all.packages
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map((crate) => dirname(crate.manifest_path));
}

/** @returns {string} Each licence text once. They ask to go with every copy. */
function licences() {
  const files = [...packages].flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^(licen[cs]e|copyright)/i.test(entry.name))
      .map((entry) => join(folder, entry.name)),
  );
  const texts = new Set(files.map((file) => readFileSync(file, "utf8").trim()));
  return [...texts].sort().join("\n\n----\n\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const script = bundle("src/main.ts", { WORKER: JSON.stringify(bundle("src/work/worker.ts")) });
/** @type {Record<string, string>} */
const parts = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  style: bundle("src/style/page.css"),
  wasm: gzipSync(readFileSync("target/bindings/compiler_bg.wasm"), { level: 9 }).toString("base64"),
  licences: licences(),
  manual: manual(),
};
const page = readFileSync("src/page.html", "utf8").replace(
  /@@(\w+)@@/g,
  (_, name) => parts[name] ?? "",
);

const bytes = Buffer.byteLength(page);
if (bytes > MAX_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MAX_BYTES}`);
mkdirSync(dirname(OUTPUT), { recursive: true });
writeFileSync(OUTPUT, page);
console.log(`wrote web/${OUTPUT} (${bytes} bytes)`);
