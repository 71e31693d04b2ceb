import { expect } from "@playwright/test";
import { CHESS, fixture, test } from "./app";

test("a game goes to mate, back by a move, and round the board", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  await expect(app.square("g1")).toContainText("♘");
  await app.press(app.square("g1"));
  await expect(page.locator(".target")).toHaveCount(2);
  await expect(app.square("f3")).toHaveAccessibleName("f3, can be moved to");
  await app.move("f2-f3", "e7-e5", "g2-g4", "d8-h4");
  await expect(page.locator("#turn")).toHaveText("Black wins");
  await app.press("Undo");
  await expect(page.locator("#turn")).toHaveText("Black to move");
  await expect(app.square("d8")).toHaveAccessibleName("d8, Black queen");
  const corner = page.locator("#play-board .square").first();
  await expect(corner).toHaveAttribute("data-place", "a8");
  await app.press("Flip");
  await expect(corner).toHaveAttribute("data-place", "h1");
  await app.press("New game");
  await expect(app.log()).toHaveCount(0);
});

test("keys, a drag and typing all move @once", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  await app.square("h1").focus();
  for (const key of ["ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(app.log()).toHaveText(["P h2-h4"]);
  await expect(app.square("h4")).toBeFocused();
  await app.square("b8").dragTo(app.square("c6"));
  await expect(app.log()).toHaveCount(2);
  await app.type("e2-e4");
  await expect(app.log()).toHaveCount(3);
  await app.type("p e7-e5");
  await expect(app.log()).toHaveText(["P h2-h4", "n b8-c6", "P e2-e4", "p e7-e5"]);
});

test("the preset speaks for itself", async ({ app, page }) => {
  await app.start(CHESS, "Paste");
  await page.getByLabel(/^Standalone/).check();
  await app.go("Play");
  await app.press(app.square("e2"));
  await app.press(app.square("e5"));
  await expect(page.locator("#complaint")).toContainText(/The preset says: .*pawn/);
  await app.move("e2-e4", "f7-f6", "d1-h5");
  await expect(page.locator("#said")).toContainText(/check/i);
  await expect(page.locator("#complaint")).toBeHidden();
  await app.type("resign");
  await expect(page.locator("#turn")).toHaveText("White wins");
});

test("a promotion is chosen, and the log is copied and pasted", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  await app.loadLog("1. P a2-a4\n1... p b7-b5\n2. P a4-b5\n2... p h7-h6\n3. P b5-b6\n3... p h6-h5");
  await expect(app.log()).toHaveCount(6);
  await app.move("b6-a7", "h5-h4");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await app.press(app.square("a7"));
  await app.press(app.square("b8"));
  await expect(page.locator(".choice")).toHaveCount(4);
  // The second tap of a double tap.
  await page.locator(".choice").first().click({ force: true });
  await page.clock.resume();
  await app.press(page.locator(".choice", { hasText: "knight" }));
  await expect(app.square("b8")).toHaveAccessibleName("b8, White knight");

  const log = await app.copied("Copy log");
  await app.press("New game");
  await expect(app.log()).toHaveCount(0);
  await app.loadLog(log);
  await expect(app.square("b8")).toHaveAccessibleName("b8, White knight");
  await app.loadLog("1. P e2-e5");
  await expect(page.locator("#complaint")).toContainText(
    "White's move 1, “P e2-e5”, cannot be played",
  );
  await app.move("h4-h3");
  await expect(app.log()).toHaveCount(10);
});

test("a side effect is chosen", async ({ app, page }) => {
  await app.start(fixture("seirawan"), "Play");
  await app.press(app.square("g1"));
  await app.press(app.square("f3"));
  await expect(page.locator(".choice")).toHaveCount(3);
  await app.press(page.locator(".choice", { hasText: "White hawk on g1" }));
  await expect(app.square("g1")).toHaveAccessibleName("g1, White hawk");
  await expect(app.square("g1")).toHaveText("H");
});

test("a captured piece is dropped from the hand", async ({ app, page }) => {
  await app.start(fixture("shogi"), "Play");
  await app.move("e3-e4", "e7-e6", "e4-e5", "e6-e5", "a3-a4");
  await expect(app.square("p*")).toHaveAccessibleName("Black pawn, 1 in hand");
  await app.move("a7-a6", "a4-a5", "i7-i6", "a5-a6", "i6-i5", "P*-e4");
  await expect(app.square("e4")).toHaveAccessibleName("e4, White pawn");
  await expect(page.locator('[data-place="P*"]')).toHaveCount(0);
});

test("a 16x16 board fits, and zooms to a finger's size", async ({ app }) => {
  const large = CHESS.replace(/=8/g, "=16").replace("a2-h2", "a2-p2").replace("KisO2", "K");
  await app.start(large, "Play");
  for (const corner of ["a1", "p16"])
    await expect(app.square(corner)).toBeInViewport({ ratio: 0.95 });
  await app.move("p2-p4");
  await app.press("Zoom");
  expect((await app.square("a1").boundingBox())?.width).toBeGreaterThanOrEqual(44);
  await app.move("a15-a13", "p4-p5");
});

test("an edit that breaks the game keeps its moves for when it is undone", async ({
  app,
  page,
}) => {
  await app.start(CHESS, "Play");
  await app.move("e2-e4", "g8-f6");
  await app.start(CHESS.replace("knight:N:N", "knight:N:C"), "Play");
  await expect(page.locator("#complaint")).toContainText("The rules have changed. Black's move 1,");
  await app.start(CHESS, "Play");
  await expect(app.log()).toHaveCount(2);
});
