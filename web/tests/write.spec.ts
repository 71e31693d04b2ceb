import { expect } from "@playwright/test";
import { CHESS, fixture, presetc, test, webPage } from "./app";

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
  await app.paste(webPage("Two &amp; more", CHESS, fixture("losalamos")));
  await expect(page.locator("#diagrams .card")).toHaveCount(2);
  await app.shot("which-diagram");
  await app.press(page.getByRole("button", { name: /6x6/ }));
  await expect(app.variants()).toHaveText(["Two & more"]);
  expect(await app.saved()).toBe(fixture("losalamos"));
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("Ann");
});

test("a page's script is not dropped in silence @once", async ({ app }) => {
  await app.paste(
    `${webPage("Zoned", CHESS)}<script>function BadZone(x, y) { return x; }</script>`,
  );
  await app.reaches("failing");
  await expect(app.editor().locator(".error")).toContainText("BadZone");
});

test("the number of a diagram holds for its own text alone", async ({ app, page }) => {
  const choice = page.getByLabel("This text has several diagrams");
  await app.paste(`${CHESS}\n${fixture("losalamos")}`);
  await choice.fill("2");
  await app.reaches("drawn");
  await app.start(CHESS, "Write");
  await expect(choice).toBeHidden();
  await app.paste(`${fixture("losalamos")}\n${CHESS}`);
  await expect(choice).toBeVisible();
  await app.reaches("failing");
});

test("an address, a page's visible text and a web archive lead to the source", async ({
  app,
  page,
}) => {
  const help = page.getByRole("dialog", { name: "How to get a Diagram's source" });
  await app.paste("https://www.chessvariants.com/rules/my-game");
  await expect(help).toContainText(/web address.*Show its source/s);
  await app.shot("source-help");
  await app.press("Close");
  await app.paste("My Game\nby Ann Other\nSetup\nThe knights stand on b1 and g1.");
  await expect(app.button("Show me how")).toBeVisible();
  await app.shot("visible-text");
  await app.press("Show me how");
  await expect(help).toContainText("The text that a page shows");
  await app.press("Close");
  await app.openFile(
    "game.mhtml",
    "From: <Saved by Blink>\r\nContent-Type: multipart/related;\r\n",
  );
  await expect(help).toContainText("web archive");
});

test("a definition that is opened among the house rules stays a definition", async ({ app }) => {
  await app.paste(CHESS);
  await app.go("House rules");
  await app.openFile("small.txt", fixture("losalamos"));
  await expect(app.editor()).toContainText("files=6");
  await app.go("House rules");
  await app.openFile("rules.txt", "// None yet\n");
  await expect(app.editor("House rules")).toHaveText("// None yet");
  await expect(app.variants()).toHaveText(["Untitled", "small"]);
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
