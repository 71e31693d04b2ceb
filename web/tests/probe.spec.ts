import { expect } from "@playwright/test";
import { presetc, test } from "./app";

test("the probe has the command's fields, and judges pages and answers", async ({ app, page }) => {
  await app.go("Probe");
  const code = await app.copied("Copy Pre-Game");
  expect(presetc(["probe"])).toContain(`==== Pre-Game ====\n${code}\n\n====`);
  expect(presetc(["probe"])).toContain(` ${await app.copied("Copy FEN Code")}\n`);
  await expect(page.locator("#probe")).not.toContainText(/presetc probe|====|maintainers/);

  const question = page.locator(".question select").first();
  const line = (await question.locator("option").nth(1).getAttribute("value")) ?? "";
  const verdict = page.locator("#probe-report summary:visible").first();
  await question.selectOption({ index: 1 });
  const judged = await verdict.innerText();
  await question.selectOption({ index: 0 });
  await expect(page.locator("#probe-result")).toBeHidden();
  await page.getByLabel("3. Paste the pages").fill(line.replace("]", ".]"));
  await expect(verdict).toHaveText(judged);

  const other = await question.locator("option").nth(2).getAttribute("value");
  await page.getByLabel("3. Paste the pages").fill(`${line} ${other}`);
  await page.reload();
  await expect(page.locator("#probe-report .failed")).toContainText("Failed: 1");
  await page.locator("#probe-sharing").scrollIntoViewIfNeeded();
  await app.shot("probe-result");
  expect(await app.copied("Copy the report")).toContain("1 failed");
});

test("the second probe reads the include", async ({ app, page }) => {
  await app.go("Probe");
  await expect(page.locator("#probe-asking")).toBeVisible();
  await page.getByLabel(/^The include/).check();
  await expect(page.locator("#probe-asking")).toBeHidden();
  await app.shot("probe");
  expect(await app.copied("Copy Pre-Game")).toMatch(/include .*betza/);
});
