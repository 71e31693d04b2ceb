// Opens paste sheets as local files in headless Chromium.
// PRESETC names the binary, and CHROMIUM the browser if it is not `chromium` on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
const presetc = (...args) => run(process.env.PRESETC ?? inProject("target/debug/presetc"), ...args);

const scratch = mkdtempSync(join(tmpdir(), "presetc-sheet-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? run("sh", "-c", "command -v chromium").trim(),
  // Chromium cannot use its sandbox as root.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

const HOSTILE_NAME = `x" onfocus="alert(1)' &amp;lt; {{ title }} ${"w".repeat(80)}`;
const hostile = join(scratch, `<img src=x onerror=alert(1)>&"'.txt`);
writeFileSync(
  hostile,
  readFileSync(inProject("fixtures/chess.txt"), "utf8")
    .replace("knight:N:N:knight", `${HOSTILE_NAME}:N:N:a&b"c`)
    .replace("bishop:B", "&lt;/pre&gt;&lt;script&gt;alert(1)&lt;/script&gt;:B"),
);

async function open(definition, options = {}) {
  presetc("build", definition, "--format", "html", "--out", scratch);
  const url = pathToFileURL(join(scratch, `${parse(definition).name}.preset.html`)).href;
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, offline: true, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", (dialog) => (faults.push("a dialog"), dialog.dismiss()));
  await page.goto(url);
  return { page, faults };
}

/** What each button must copy, in the order of the form, taken from the other two formats. */
function expected(definition) {
  const { sections } = JSON.parse(presetc("build", definition, "--format", "json"));
  const text = presetc("build", definition);
  const plain = (name) => [name, text.match(new RegExp(`^${name}: +(.*)$`, "m"))[1]];
  return [
    ["FEN Code", sections.fen],
    ...["Files", "Rank Labels", "Max Columns", "Set Group", "Set"].map(plain),
    ["Custom Sets", sections["piece-set"]],
    ["Pre-Game", sections["pre-game"]],
    ["Post-Move 1", sections["post-move-1"]],
    ["Post-Move 2", sections["post-move-2"]],
    ["Post-Game 1", sections["game-end-1"]],
    ["Post-Game 2", sections["game-end-2"]],
    ["Rules", presetc("explain", definition, "--format", "html")],
  ];
}

async function assertCopied(page, name, value) {
  await page.getByRole("status").getByText(`Copied ${name}`, { exact: true }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), value, name);
}

async function clickEach(page, definition) {
  const fields = expected(definition);
  assert.equal(await page.getByRole("button").count(), fields.length);
  for (const [name, value] of fields) {
    await page.getByRole("button", { name: `Copy ${name}`, exact: true }).click();
    await assertCopied(page, name, value);
  }
}

const symmetric = inProject("fixtures/symmetric.txt");

for (const definition of [symmetric, hostile]) {
  const { name } = parse(definition);

  test(`a click copies exactly the field: ${name}`, async () => {
    const { page, faults } = await open(definition);
    await clickEach(page, definition);
    assert.deepEqual(faults, []);
  });

  test(`Tab reaches each button in order, and Enter or Space copies: ${name}`, async () => {
    const { page } = await open(definition);
    for (const [index, [field, value]] of expected(definition).entries()) {
      let presses = 0;
      do {
        assert.ok(presses++ < 6, `no way to ${field}`);
        await page.keyboard.press("Tab");
      } while (!(await page.evaluate(() => document.activeElement.matches("button"))));
      await page.keyboard.press(index % 2 ? "Space" : "Enter");
      await assertCopied(page, field, value);
    }
  });

  test(`nothing is wider than a phone: ${name}`, async () => {
    const { page } = await open(definition, { viewport: { width: 320, height: 640 } });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
}

test("copying works where the clipboard API is refused", async () => {
  const { page } = await open(symmetric);
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  });
  await clickEach(page, symmetric);
});

test("a user's text stays text", async () => {
  const { page, faults } = await open(hostile);
  const names = JSON.parse(presetc("model", hostile)).types.map((type) => type.name);
  assert.ok(names.some((name) => name.includes("onfocus")));
  assert.ok(names.some((name) => name.includes("script")));
  const shown = await page.$$eval("article h3", (all) => all.map((h) => h.firstChild.data.trim()));
  assert.deepEqual(shown, names);
  assert.equal(await page.locator("h1").textContent(), parse(hostile).name);
  assert.equal(await page.locator("script").count(), 1);
  assert.equal(await page.locator("img, [onfocus], [onerror]").count(), 0);
  assert.deepEqual(faults, []);
});
