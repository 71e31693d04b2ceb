import { expect } from "@playwright/test";
import { CHESS, fixture, presetc, test } from "./app";

test("a test shows progress, can be cancelled, and gives its verdict", async ({ app, page }) => {
  await app.start(CHESS, "Paste");
  await page.getByLabel(/^Standalone/).check();
  await app.go("Verify");
  await page.getByLabel("Length of the test").selectOption("100");
  await app.press("Start the test");
  await expect(page.locator("#progress-text")).toHaveText(/^[1-9]\d? of 100 games/);
  await app.press("Cancel");
  await expect(page.locator("#verdict")).toContainText("Cancelled");

  await page.getByLabel("Length of the test").selectOption("4");
  await app.press("Start the test");
  await expect(page.locator("#verdict")).toContainText("standalone preset agrees with the rules");
  await app.start(CHESS.replace("QRBN", "Q"), "Verify");
  await expect(page.locator("#verdict")).toHaveText("");
});

test("Verify plays the command's games @once", async ({ app, page }) => {
  const text = fixture("losalamos");
  await app.start(text, "Paste");
  await page.getByLabel(/^Standalone/).check();
  await app.go("Verify");
  await page.getByLabel("Length of the test").selectOption("4");
  await app.press("Start the test");
  const report = presetc(["verify", "-", "--target", "standalone", "--games", "4"], text);
  const counts = report.split("\n").find((line) => /positions \d+/.test(line));
  await expect(page.locator("#verdict")).toContainText(counts?.trim() ?? report, {
    ignoreCase: true,
  });
});
