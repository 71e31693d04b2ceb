import { expect } from "@playwright/test";
import { CHESS, test } from "./app";

test("parameters and pieces are completed, and explained", async ({ app, page }) => {
  const help = page.locator("#line-help");
  const complete = async (start: string, whole: string) => {
    await page.keyboard.type(start);
    const option = page.locator(".cm-completionLabel", { hasText: new RegExp(`^${whole}$`) });
    await expect(option).toBeVisible();
    await app.shot(`complete-${whole}`);
    await app.press(option);
  };
  await app.start(CHESS, "Write");
  await app.editor().press("ControlOrMeta+End");
  await complete("stalem", "stalemate");
  await expect(help).toContainText("the side that stalemates");
  await complete("lo", "loss");
  await page.keyboard.press("Enter");
  await complete("ca", "camel");
  await expect(help).toContainText("White's, as b1,g1");
  await page.keyboard.type("d3\niron=");
  await complete("cam", "camel");
  expect(await app.saved()).toBe(`${CHESS}stalemate=loss\ncamel:C:C:camel:d3\niron=camel`);
});

test("a rule by name is coloured by its fields, and has an example", async ({ app, page }) => {
  await app.paste(`${CHESS}goal=king: d4-e5: hold // the hill`);
  await expect(page.locator("#line-help")).toContainText("As in goal=");
  const parts = page.locator(".cm-line", { hasText: "goal=" }).locator("span:not([class*=lint])");
  await expect(parts).toHaveText(["goal=", ":", " d4-e5", ":", " hold", " // the hill"]);
  await app.shot("named");
});

test("the editor finds and replaces", async ({ app, page }) => {
  await app.start(CHESS, "Write");
  await app.press("Find");
  await page.getByPlaceholder("Find").pressSequentially("knight");
  await expect(page.locator(".cm-searchMatch")).toHaveCount(2);
  await page.getByPlaceholder("Replace").pressSequentially("horse");
  await app.shot("find");
  await app.press("replace all");
  expect(await app.saved()).toBe(CHESS.replaceAll("knight", "horse"));
});

test("the guide is inside the page, and its links lead on", async ({ app, page }) => {
  const manual = page.getByRole("dialog", { name: "Manual" });
  await app.shot("welcome");
  await app.press(page.getByRole("link", { name: "The guide" }));
  await expect(manual.getByRole("heading").first()).toHaveText("Guide");
  await app.shot("guide");
  await app.press(manual.getByRole("link", { name: "XBetza" }).first());
  await expect(manual.getByRole("heading", { name: "XBetza", exact: true })).toBeInViewport();
  await app.shot("manual");
  await app.press("Back");
  await expect(manual.getByRole("heading").first()).toHaveText("Guide");
});
