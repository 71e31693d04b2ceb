import { expect } from "@playwright/test";
import { CHESS, fixture, test } from "./app";

test("the computer answers, hints, and is taken back with the user's move", async ({
  app,
  page,
}) => {
  await app.start(CHESS, "Play");
  await page.getByLabel("Strength").selectOption("strong");
  await page.getByLabel("Opponent").selectOption("black");
  await app.settles();
  await app.press(app.square("e2"));
  await app.press(app.square("e4"));
  await expect(app.log()).toHaveCount(2);
  await expect(page.locator("#weak")).toBeHidden();
  await app.press("Hint");
  await expect(page.locator("#play-board .flagged")).toHaveCount(2);
  await app.shot("hint");
  await app.press("Undo");
  await expect(app.log()).toHaveCount(0);
  await app.settles();
  await app.press("Redo");
  await expect(app.log()).toHaveCount(2);
});

test("the computer takes either side, and mates", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  await app.move("f2-f3", "e7-e5", "g2-g4");
  await page.getByLabel("Strength").selectOption("easy");
  await page.getByLabel("Opponent").selectOption("black");
  await expect(page.locator("#turn")).toHaveText("Black wins");
  await page.getByLabel("Opponent").selectOption("white");
  await app.press("New game");
  await expect(app.log()).toHaveCount(1);
});

test("the computer plays itself, with drops in the rules, until Undo", async ({ app, page }) => {
  await app.start(fixture("small-shogi"), "Play");
  await page.getByLabel("Opponent").selectOption("both");
  await expect(app.log().nth(2)).toBeAttached();
  await app.shot("both");
  await app.press("Undo");
  await expect(page.getByLabel("Opponent")).toHaveValue("neither");
  await expect(app.button("Redo")).toBeEnabled();
  await expect(page.locator("#weak")).toBeHidden();
});
