import { expect } from "@playwright/test";
import { CHESS, fixture, presetc, test } from "./app";

test("a newcomer starts from an example, which is the command's", async ({ app, page }) => {
  await app.reaches("empty");
  await expect(app.editor()).toContainText("Paste your Interactive Diagram here");
  await app.press("Examples");
  await app.press(page.getByRole("dialog").getByRole("button", { name: /^Gating/ }));
  await expect(page.locator("#summary")).toHaveText("Preset ready, for the standalone target");
  await app.press(page.locator("#more-summary"));
  expect(await app.downloaded("Download my text")).toBe(presetc(["new", "gating"]));
});

test("a finding stands under its line, with its help, until it is fixed", async ({ app, page }) => {
  await app.paste(CHESS.replace("pawn:P", "pión ♙:P").replace("king:e1", "king:e"));
  await app.reaches("failing");
  await app.editor().press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("9");
  const finding = page.locator(".cm-line:has-text('KisO2') + .at-line .error");
  await expect(finding).toContainText("e9");
  await expect(finding.locator(".help")).not.toBeEmpty();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("e9");

  await app.go("Play");
  await app.press("Go to line 11");
  await expect(app.editor()).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("1");
  await app.reaches("drawn");
  await expect(finding).toHaveCount(0);
});

test("a pasted page with two diagrams asks which", async ({ app, page }) => {
  const diagram = (text: string) => `<div class="idiagram">\n${text}</div>`;
  await app.paste(`<html><p>Two games</p>${diagram(CHESS)}${diagram(fixture("losalamos"))}</html>`);
  await page.getByLabel("This text has several diagrams").fill("2");
  await app.go("Play");
  await expect(page.locator("#play-board .square")).toHaveCount(36);
});

test("files are opened or dropped, and replace nothing", async ({ app, page }) => {
  const open = async (name: string, buffer: Buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.press("Open file")]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer });
  };
  const notepad = `\ufeff${CHESS.replace("knight:N", "caballería:N").replaceAll("\n", "\r\n")}`;
  await open("wide.txt", Buffer.from(notepad, "utf16le"));
  await expect(app.editor()).toContainText("caballería");
  await app.reaches("drawn");

  await open("rules.pdf", Buffer.from("%PDF-1.7"));
  await expect(page.locator("#announcement")).toContainText(
    "rules.pdf was not opened: this is a PDF",
  );

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "small.txt"));
    return transfer;
  }, fixture("losalamos"));
  await app.editor().dispatchEvent("drop", { dataTransfer });
  await expect(app.editor()).toContainText("files=6");
  await expect(app.editor()).not.toContainText("caballería");
  await expect(page.locator("#drafts option")).toHaveText(["wide", "small"]);
});

test("See has the sheet's setup, diagrams and rules", async ({ app, page }) => {
  await app.start(fixture("xiangqi"), "See");
  await expect(page.locator("#see .setup svg")).toBeVisible();
  const sheet = presetc(["build", "-", "--format", "html"], fixture("xiangqi"));
  for (const id of ["moves", "words", "rules"]) {
    const expected = await page.evaluate(
      ({ sheet, id }) =>
        new DOMParser().parseFromString(sheet, "text/html").getElementById(id)?.outerHTML,
      { sheet, id },
    );
    expect(await page.locator(`#see #${id}`).evaluate((part) => part.outerHTML)).toBe(expected);
  }
});
