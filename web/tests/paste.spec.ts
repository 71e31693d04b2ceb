import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { CHESS, fixture, inProject, presetc, test } from "./app";

for (const target of ["auto", "standalone"]) {
  test(`every fixture's ${target} preset is the command's @once`, async ({ app, page }) => {
    test.slow();
    const files = readdirSync(inProject("fixtures")).filter((name) => name.endsWith(".txt"));
    expect(files.length).toBeGreaterThan(30);
    await app.go("Paste");
    for (const file of files) {
      const path = inProject(`fixtures/${file}`);
      await page.locator("#file").setInputFiles(path);
      await expect(page).toHaveTitle(`${file.replace(".txt", "")} · presetc`);
      await page.locator(`[name=target][value=${target}]`).check();
      await app.reaches("drawn");
      const expected = presetc(["build", path, "--target", target]);
      expect(await app.downloaded("Download as a file"), file).toBe(expected);
    }
  });
}

test("each field is copied as the command prints it", async ({ app, page }) => {
  await app.start(CHESS, "Paste");
  await expect(page.getByText("Nothing from presetc has been run on Game Courier")).toBeVisible();
  await page.getByLabel(/^Standalone/).check();
  await app.reaches("drawn");
  const json = presetc(["build", "-", "--target", "standalone", "--format", "json"], CHESS);
  for (const [name, text] of Object.entries(JSON.parse(json).sections)) {
    expect(await app.copied(page.locator(`[data-copies="${name}"]`))).toBe(text);
  }
  await app.paste(`${CHESS}files=nine\n`);
  await app.reaches("failing");
  await app.go("Paste");
  await expect(page.locator("#paste-sheet")).toHaveAttribute("inert");
});

test("a target that cannot enforce a rule offers a way out", async ({ app, page }) => {
  await app.start(fixture("shogi"), "Paste");
  await page.getByLabel(/^Betza/).check();
  await app.reaches("failing");
  await app.press(page.locator("#obstacle").getByText("Use the standalone target").first());
  await app.reaches("drawn");
  await expect(page.getByLabel(/^Standalone/)).toBeChecked();
});

test("the further options are the command's flags", async ({ app, page }) => {
  const text = `tradeThreshold=3\n${CHESS}`;
  await app.paste(text);
  await app.press(app.editor().getByText("Leave it to the players"));
  await app.go("Paste");
  await expect(page.locator("#paste #unenforced")).toContainText("tradeThreshold");
  await app.press(page.getByText("More options"));
  await page.getByLabel("One of the site's piece sets").fill("Chess");
  await expect(page.locator("#obstacle")).toContainText("the piece set");
  await page.getByLabel("One of the site's piece sets").fill("Chess/alfaerie");
  await page.getByLabel("Where the site keeps").fill("/x/betza.txt");
  await app.reaches("drawn");
  const flags = "--allow-unenforced --set Chess/alfaerie --include-path /x/betza.txt".split(" ");
  expect(await app.downloaded("Download as a file")).toBe(presetc(["build", "-", ...flags], text));
});

test("Paste names the target, with its caveat, and ends where its text does", async ({
  app,
  page,
}) => {
  await app.start(CHESS, "Paste");
  await expect(page.locator("#chosen")).toContainText("This is the betza preset, chosen because");
  await expect(page.locator("#include-caveat")).toBeVisible();
  await app.shot("paste");
  await expect(page.locator("#paste #untried")).toContainText("betza.txt");
  await page.locator("#paste #untried").scrollIntoViewIfNeeded();
  await page.mouse.wheel(0, 9000);
  await expect(page.locator("h1")).toBeInViewport();
  await page.getByLabel(/^Standalone/).check();
  await expect(page.locator("#chosen-target")).toHaveText("standalone");
  await expect(page.locator("#include-caveat")).toBeHidden();
});

test("the Diagram's own notation stands beside the preset", async ({ app, page }) => {
  const text = `${CHESS}once=rook: N\n`;
  await app.start(text, "Paste");
  await app.press(page.getByText("The Interactive Diagram for your own page"));
  const copied = await app.copied("Copy Diagram");
  expect(copied).toBe(presetc(["expand", "-"], text));
  expect(copied).not.toContain("once=");
  await app.shot("expansion");
});
