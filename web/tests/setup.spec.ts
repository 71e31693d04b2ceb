import { expect } from "@playwright/test";
import { type App, CHESS, test } from "./app";

async function pick(app: App, ...squares: string[]): Promise<void> {
  for (const name of squares) await app.press(app.page.locator(`#setup [data-place=${name}]`));
}

test("a position is set up, played, and kept as a test", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  await app.press("Set up the board");
  await expect(page.locator("#setup-board .occupied")).toHaveCount(32);
  await app.shot("setup");
  await app.press("Clear");
  const men = { "White king": "a1", "Black king": "b3", "Black rook": "h5", "White pawn": "d4" };
  for (const [man, square] of Object.entries(men)) {
    await app.press(`Place a ${man}`);
    await pick(app, square);
  }
  await app.press("Remove");
  await pick(app, "d4");
  await page.getByLabel("Side to move").selectOption("black");
  await app.press("Play from here");
  await expect(page.locator("#play-board .occupied")).toHaveCount(3);
  await app.move("h5-h1");
  await expect(page.locator("#turn")).toHaveText("Black wins");
  expect(await app.copied("Copy log")).toContain("1... r h5-h1");
  await app.press("Keep as a test");
  await expect.poll(() => app.saved()).toBe(`${CHESS}test=8/8/8/7r/8/1k6/8/K7 b: h5-h1: black\n`);
  await app.reaches("drawn");
  await app.shot("tested");
  await page.reload();
  await expect(page.locator("#turn")).toHaveText("Black wins");
  await app.press("Use the setup");
  await expect(page.locator("#play-board .occupied")).toHaveCount(32);
});

test("a refused move is kept as a test, which an edit can break", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  await app.move("e2-e4");
  await app.type("g8-g6");
  await app.press(page.locator("#complaint").getByText("Keep as a test"));
  const tested = `${CHESS}test=e2-e4 g8-g6: illegal\n`;
  await expect.poll(() => app.saved()).toBe(tested);
  await app.reaches("drawn");
  await app.paste(tested.replace("knight:N:N:", "knight:N:ND:"));
  await app.reaches("failing");
  await app.shot("failed-test");
  await app.press(app.editor().getByText("Remove this test"));
  await app.reaches("drawn");
});

test("a well-known piece is added, placed, and written into the setup", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  await app.press("Set up the board");
  await app.press("Add a new piece…");
  const card = page.locator("#gallery article", { hasText: "Add camel" });
  await expect(card.locator("svg").first()).toBeVisible();
  await app.shot("gallery");
  await app.press("Add camel");
  await expect(app.button("Place a White camel")).toHaveAttribute("aria-pressed", "true");
  await app.reaches("drawn");
  await page.getByLabel("Do the same for the other side").check();
  await pick(app, "b1");
  await app.shot("placing");
  await app.press(page.locator("#setup-tools").getByText("Move", { exact: true }));
  await pick(app, "g1", "g3");
  await app.press("Make it the setup");
  const added = `${CHESS}camel:C:C:camel:\nroyal=6\n`;
  await expect
    .poll(() => app.saved())
    .toBe(added.replace("b1,g1", "g3").replace("camel:\n", "camel:b1\n"));
  await expect(app.square("b8")).toHaveAccessibleName("b8, Black camel");
  await app.shot("written");
  await app.press(page.locator("#announcement").getByText("Undo"));
  expect(await app.saved()).toBe(added);
});
