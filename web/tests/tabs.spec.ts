import { expect } from "@playwright/test";
import { ADDRESS, CHESS, fixture, test } from "./app";

const SMALL = fixture("losalamos");

for (const way of ["a link", "the plain address"]) {
  test(`a second tab at ${way} edits a copy`, async ({ app, page }) => {
    await app.start(CHESS, "Write");
    const second = await app.secondTab(way === "a link" ? await app.copied("Copy link") : ADDRESS);
    await second.reaches("drawn");
    await second.paste(SMALL);
    await expect(second.page.locator("#announcement")).toContainText("in a copy, “Untitled 2”");
    await second.shot("copy");
    await expect(app.variants()).toHaveText(["Untitled", "Untitled 2"]);
    await page.reload();
    expect([await app.saved(), await second.saved()]).toEqual([CHESS, SMALL]);
  });
}

test("a link leaves another tab's blank variant alone", async ({ app }) => {
  await app.start(CHESS, "Write");
  const link = await app.copied("Copy link");
  await app.editor().press("ControlOrMeta+a");
  await app.editor().press("Delete");
  const second = await app.secondTab(link);
  await second.reaches("drawn");
  await expect(app.variants()).toHaveCount(2);
  await app.reaches("empty");
});

test("a move in one tab leaves the other its text's undo and its game", async ({ app, page }) => {
  await app.paste(SMALL);
  await app.start(CHESS, "Play");
  await app.move("e2-e4");
  const second = await app.secondTab();
  await second.go("Play");
  await second.move("e7-e5");
  await page.bringToFront();
  await expect(app.variants()).toHaveCount(2);
  await expect(app.log()).toHaveText(["P e2-e4"]);
  await app.go("Write");
  await app.editor().press("ControlOrMeta+z");
  await expect(app.editor()).not.toContainText("files=8");
});

test("a tab that only looks is told of a change, and cannot delete", async ({ app, page }) => {
  await app.paste(CHESS);
  const second = await app.secondTab();
  await second.reaches("drawn");
  await second.choose("Delete");
  await expect(second.page.locator("#announcement")).toContainText("open in another tab");
  await page.bringToFront();
  await app.paste(SMALL);
  await second.page.bringToFront();
  await expect(second.button("Show that")).toBeVisible();
  await expect(second.editor()).toContainText("files=8");
  await second.press("Show that");
  await expect(second.editor()).toContainText("files=6");
});

test("without locks, the tab that is overwritten keeps its own @once", async ({ app, page }) => {
  await page.context().addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "locks"));
  await page.reload();
  await app.paste(CHESS);
  const second = await app.secondTab();
  await second.paste(SMALL);
  await expect(app.variants()).toHaveCount(2);
  expect([await app.saved(), await second.saved()]).toEqual([CHESS, SMALL]);
});

test("Verify runs on through a new name and a second tab, and tells of an edit", async ({
  app,
  page,
}) => {
  page.on("dialog", (dialog) => dialog.accept("Mine"));
  await app.start(CHESS, "Verify");
  await page.getByLabel("Length of the test").selectOption("100");
  await app.press("Start the test");
  await app.choose("Rename");
  const second = await app.secondTab();
  await second.paste(SMALL);
  await page.bringToFront();
  await expect(app.variants()).toHaveText(["Mine", "Mine 2"]);
  await expect(app.button("Cancel")).toBeVisible();
  await app.start(SMALL, "Verify");
  await expect(page.locator("#verdict")).toHaveText(
    "The variant has changed, so the test was stopped.",
  );
});
