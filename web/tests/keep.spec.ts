import { expect } from "@playwright/test";
import { ADDRESS, CHESS, fixture, test } from "./app";

test("a reload loses nothing", async ({ app, page }) => {
  await app.start(fixture("fischer"), "Paste");
  await page.getByLabel(/^Standalone/).check();
  await app.go("Play");
  await app.press("New game");
  await expect(page.locator("#game")).toHaveAttribute("aria-busy", "false");
  await app.move("e2-e4");
  await app.press("Flip");
  const board = await page.locator("#play-board").textContent();
  await page.reload();
  await expect(app.log()).toHaveText(["P e2-e4"]);
  expect(await page.locator("#play-board").textContent()).toBe(board);
  await expect(page.locator("[name=target]:checked")).toHaveValue("standalone");

  await app.paste("half a thought", "House rules");
  await page.reload();
  await expect(app.editor("House rules")).toHaveText(/^half a thought/);
});

test("a link carries a variant, and leaves the draft alone", async ({ app, page }) => {
  await app.start(fixture("losalamos"), "Write");
  const link = await app.copied("Copy link");
  await app.start(CHESS, "Write");

  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.editor()).toContainText("files=6");
  await expect(page).toHaveURL(ADDRESS);
  await page.goto(link);
  await expect(page).toHaveURL(ADDRESS);
  await expect(page.locator("#drafts option")).toHaveCount(2);
  await page.getByLabel("Your variants").selectOption({ index: 0 });
  await expect(app.editor()).toContainText("files=8");

  await page.goto(link.slice(0, -20));
  await expect(page.locator("#announcement")).toContainText("This link is damaged");
  await expect(app.editor()).toContainText("files=8");
});

test("variants are added, renamed and deleted", async ({ app, page }) => {
  const choose = async (name: string) => {
    await app.press(page.locator("#more-summary"));
    await app.press(name);
  };
  page.on("dialog", (dialog) => dialog.accept("Mine"));
  await app.paste(CHESS);
  await choose("Rename");
  await choose("New variant");
  await app.reaches("empty");
  await app.paste("files=5");
  await expect(page.locator("#drafts option")).toHaveText(["Mine", "Untitled"]);
  await choose("Delete");
  await page.reload();
  await expect(page.locator("#drafts option")).toHaveText(["Mine"]);
  await expect(app.editor()).toContainText("files=8");
});

test("a second tab follows the first @once", async ({ app, context }) => {
  await app.paste(CHESS);
  const second = await context.newPage();
  await second.goto(ADDRESS);
  await app.page.bringToFront();
  await app.paste(fixture("losalamos"));
  await expect(second.locator("#definition-editor")).toContainText("files=6");
});

test("a browser that will not save says so, and works on @once", async ({ app, page }) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.start(CHESS, "Play");
  await expect(page.locator("#announcement")).toContainText("will not save your work");
});
