import { expect, type Page } from "@playwright/test";
import { CHESS, test } from "./app";

/** No definition is known to panic or to hang, so the worker is given code that does at a word. */
async function sabotage(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const prelude = `
      const stringify = JSON.stringify;
      JSON.stringify = (source) => {
        while (source.definition?.includes("HANG"));
        if (!source.definition?.includes("PANIC")) return stringify(source);
        presetcHost.panicked("index out of bounds");
        throw new WebAssembly.RuntimeError("unreachable");
      };`;
    globalThis.Blob = class extends Blob {
      constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
        super(options?.type === "text/javascript" ? [prelude, ...parts] : parts, options);
      }
    };
  });
  await page.reload();
}

test("a panic gives a message, and loses no text", async ({ app, page }) => {
  await sabotage(page);
  await app.paste(`${CHESS}PANIC`);
  await expect(page.locator("#findings")).toContainText(/your text is safe.*index out of bounds/);
  await expect(app.editor()).toContainText("KisO2:king:e1PANIC");
  await app.start(CHESS, "Play");
});

test("a runaway job stalls no typing, and is stopped", async ({ app, page }) => {
  await page.clock.install();
  await sabotage(page);
  await app.paste(`${CHESS}HANG`);
  await page.clock.fastForward(31_000);
  await expect(page.locator("#findings")).toContainText("took over 30 seconds");
  await page.keyboard.type("ING");
  await expect(app.editor()).toContainText("HANGING");
  await app.start(CHESS, "Play");
});

test("markup in a definition or a link stays text", async ({ app, page }) => {
  const markup = "<img src=x class=planted onerror=alert(1)>";
  const escaped = markup.replace("<", "&lt;").replace(">", "&gt;").replaceAll("=", "&#61;");
  page.on("dialog", (dialog) => dialog.accept(markup));
  await app.start(CHESS.replace("knight:N", `${escaped}:N`), "Play");
  await expect(app.square("b1")).toHaveAccessibleName(/planted/);
  await app.type(markup);
  await expect(page.locator("#complaint")).toBeVisible();
  await app.press(page.locator("#more-summary"));
  await app.press("Rename");
  const link = await app.copied("Copy link");
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator("#drafts")).toHaveText(markup);
  await app.go("See");
  await expect(page.locator("#see")).toContainText("planted");
  await expect(page.locator(".planted")).toHaveCount(0);
});
