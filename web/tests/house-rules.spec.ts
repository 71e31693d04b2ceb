import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { CHESS, presetc, test } from "./app";

const MESSAGE = "No <b class=planted>knight</b> on the rim";
const NO_RIM = `sub HouseForbids from to piece:
  if == #to a3:
    return "${MESSAGE}";
  endif;
  return false;
endsub;
`;

test("house rules go into the preset, and their message stays text", async ({ app, page }) => {
  await app.paste(CHESS);
  await app.paste(NO_RIM.replace(" piece:", ":"), "House rules");
  await expect(
    app.editor("House rules").locator(".cm-line:first-child + .at-line .error"),
  ).toBeVisible();
  await app.reaches("failing");

  await app.paste(NO_RIM, "House rules");
  await app.reaches("drawn");
  await app.go("Paste");
  const file = test.info().outputPath("house-rules.txt");
  writeFileSync(file, NO_RIM);
  const expected = presetc(["build", "-", "--house-rules", file], CHESS);
  expect(await app.downloaded("Download as a file")).toBe(expected);

  await app.go("Play");
  await app.press(app.square("b1"));
  await expect(page.locator(".target")).toHaveCount(1);
  await app.press(app.square("a3"));
  await expect(page.locator("#complaint")).toContainText(`The preset says: ${MESSAGE}`);
  await expect(page.locator(".planted")).toHaveCount(0);

  await page.getByLabel("Opponent").selectOption("white");
  await expect(app.log()).toHaveCount(1);
  await expect(page.locator("#weak")).toBeVisible();
  await app.shot("weak");
});

test("a fault that Verify finds is shown on a board", async ({ app, page }) => {
  const refusesCaptures = `sub HouseAfterMove from to piece victim:
  if != #victim @:
    die "Not so fast";
  endif;
endsub;
`;
  await app.paste(CHESS);
  await app.paste(refusesCaptures, "House rules");
  await app.reaches("drawn");
  await app.go("Verify");
  await app.press("Start the test");
  await expect(page.locator("#verdict")).toContainText(/found a fault.*Not so fast/);
  await expect(page.locator("#difference-board .flagged.occupied")).toHaveCount(2);
  await app.go("Paste");
  await expect(page.locator("#faulty")).toBeInViewport();
  await expect(page.locator("#summary")).toHaveClass("failing");
  await app.shot("faulty");
});

test("an example of house rules opens, and players are told of it", async ({ app, page }) => {
  await app.go("House rules");
  await expect(page.locator("#primer")).toContainText("before its operands");
  await app.shot("house-guide");
  await app.press("Pincer pawns");
  await app.reaches("drawn");
  await expect(app.editor("House rules")).toContainText("HouseEffects");
  await app.go("See");
  await expect(page.locator("#see #words")).toContainText(/house rules.*A pawn that has moved/is);

  await app.paste(NO_RIM.replace("a3:", "a33:"), "House rules");
  await expect(app.editor("House rules").locator(".error")).toContainText("a33");
});
