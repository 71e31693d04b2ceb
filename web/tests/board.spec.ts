import { expect } from "@playwright/test";
import { CHESS, fixture, test } from "./app";

test("a spent swap says why, clear of Undo, and its counter is no piece", async ({ app, page }) => {
  await app.start(fixture("modern-recipe"), "Paste");
  await page.getByLabel(/^Standalone/).check();
  await app.go("Play");
  await app.settles();
  await expect(page.locator("#play-board .hand:visible")).toHaveCount(0);
  await app.move("c1-b1", "a8-a7");
  await app.press(app.square("g1"));
  await app.press(app.square("h1"));
  const complaint = page.locator("#complaint");
  await expect(complaint).toContainText(/already swapped/);
  await expect(complaint).toBeInViewport();
  await expect(app.square("h1")).toHaveAttribute("aria-pressed", "true");
  await app.shot("refusal");
  const [refusal, undo] = [await complaint.boundingBox(), await app.button("Undo").boundingBox()];
  expect(refusal?.y).toBeGreaterThanOrEqual((undo?.y ?? Infinity) + (undo?.height ?? 0));
});

test("a second tap lets go of a lion, which passes only when asked", async ({ app, page }) => {
  await app.start(CHESS.replace("queen:Q:Q:queen:d1", "lion:Q:KNADcaKmcabK:lion:d3"), "Play");
  await app.press(app.square("d3"));
  await app.press(app.square("d3"));
  await expect(app.square("d3")).toHaveAttribute("aria-pressed", "false");
  await app.press(app.square("d3"));
  await app.shot("lion");
  await app.press("Move and stay on d3…");
  await expect(app.log()).toHaveCount(0);
  await app.press(page.locator(".choice"));
  await expect(page.locator("#turn")).toHaveText("Black to move");
});

test("a brouhaha square vanishes behind its piece", async ({ app }) => {
  await app.start(`brouhaha=b1\n${CHESS}`, "Play");
  await app.move("b1-c3");
  await expect(app.square("b1")).toHaveCount(0);
});

test("a promoted piece shows its ID, and each ban on a drop has its reason", async ({
  app,
  page,
}) => {
  await app.start(fixture("shogi"), "Play");
  await app.loadLog("c3-c4 g7-g6 e3-e4 e7-e6 b2-h8=+B a7-a6 e4-e5 e6-e5 h8-e5 a6-a5");
  await expect(app.square("e5")).toHaveText("+B");
  await app.type("P@d5");
  await expect(page.locator("#complaint")).toContainText(/file/);
  await app.move("a3-a4", "e9-e8");
  await app.type("P@e9");
  await expect(page.locator("#complaint")).toContainText(/rank/);
  await app.type("P@e8");
  await expect(page.locator("#complaint")).toContainText(/empty|vacant|occupied/);
  await app.shot("shogi");
});

test("moves are typed as chess players write them", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  for (const [count, move] of ["1. e2-e4", "1... e5", "Ng1-f3"].entries()) {
    await app.type(move);
    await expect(app.log()).toHaveCount(count + 1);
  }
  await app.type("Bb8-c6");
  await expect(page.locator("#complaint")).toHaveText("On b8 stands the knight (N), not B");
  await app.type("Resign");
  await expect(page.locator("#turn")).toHaveText("White wins");
});
