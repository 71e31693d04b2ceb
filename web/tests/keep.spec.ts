import { inflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { ADDRESS, type App, CHESS, fixture, test } from "./app";
import released from "./released.json" with { type: "json" };

function unpacked(link: string): Record<string, unknown> {
  const packed = Buffer.from(link.split("#variant=")[1] ?? "", "base64url");
  return JSON.parse(inflateSync(packed).toString());
}

/** White's first two ranks. */
function array({ page }: App): Promise<string> {
  return page.locator("#play-board .occupied").evaluateAll((squares) =>
    squares
      .map((square) => square.getAttribute("title") ?? "")
      .filter((title) => /^[a-z][12],/.test(title))
      .join("; "),
  );
}

test("a reload loses nothing", async ({ app, page }) => {
  await app.start(fixture("fischer"), "Paste");
  await page.getByLabel(/^Standalone/).check();
  await app.go("Play");
  await app.press("New game");
  await expect(page.locator("#game")).toHaveAttribute("aria-busy", "false");
  await app.move("e2-e4");
  await app.press("Flip");
  const board = await page.locator("#play-board").textContent();
  await page.reload();
  await expect(app.log()).toHaveText(["P e2-e4"]);
  expect(await page.locator("#play-board").textContent()).toBe(board);
  await expect(page.locator("[name=target]:checked")).toHaveValue("standalone");

  await app.paste("half a thought", "House rules");
  await page.reload();
  await expect(app.editor("House rules")).toHaveText(/^half a thought/);
});

test("a link carries a variant, and leaves the draft alone", async ({ app, page }) => {
  await app.start(fixture("losalamos"), "Write");
  const link = await app.copied("Copy link");
  await app.start(CHESS, "Write");

  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.editor()).toContainText("files=6");
  await expect(page).toHaveURL(ADDRESS);
  await page.goto(link);
  await expect(page).toHaveURL(ADDRESS);
  await expect(page.locator("#drafts option")).toHaveCount(2);
  await page.getByLabel("Your variants").selectOption({ index: 0 });
  await expect(app.editor()).toContainText("files=8");

  await page.goto(link.slice(0, -20));
  await expect(page.locator("#announcement")).toContainText("This link is damaged");
  await expect(app.editor()).toContainText("files=8");
});

test("variants are added, renamed, deleted and brought back", async ({ app, page }) => {
  page.on("dialog", (dialog) => dialog.accept("Mine"));
  await app.paste(CHESS);
  await app.choose("Rename");
  await app.choose("New variant");
  await app.reaches("empty");
  await app.paste("files=5");
  await expect(app.variants()).toHaveText(["Mine", "Untitled"]);
  await app.choose("Delete");
  await expect(app.button("Bring it back")).toBeVisible();
  await app.shot("deleted");
  await page.reload();
  await expect(app.variants()).toHaveText(["Mine"]);
  await app.choose("Earlier versions");
  await app.shot("earlier");
  await app.press(page.getByRole("button", { name: /Deleted/ }));
  await expect(app.editor()).toContainText("files=5");
});

test("a text that was pasted over outlives a reload", async ({ app, page }) => {
  await app.paste(CHESS);
  await app.paste("files=5");
  await page.reload();
  await app.choose("Earlier versions");
  await app.press(page.getByRole("button", { name: /Before its text was replaced/ }));
  expect(await app.saved()).toBe(CHESS);
  await expect(app.variants()).toHaveCount(2);
});

test("an example replaces no variant, renamed or emptied", async ({ app, page }) => {
  const pick = async () => {
    await app.press("Examples");
    await app.press(page.getByRole("dialog").getByRole("button", { name: /^Freeze/ }));
  };
  page.on("dialog", (dialog) => dialog.accept("Mine"));
  await pick();
  await app.choose("Rename");
  await pick();
  await expect(app.variants()).toHaveText(["Mine", "Freeze"]);
  await app.editor().press("ControlOrMeta+a");
  await app.editor().press("Delete");
  await pick();
  await expect(app.variants()).toHaveText(["Mine", "Freeze", "Freeze 2"]);
});

test("New game, a bad log and another move all leave a way back", async ({ app, page }) => {
  await app.start(CHESS, "Play");
  await app.move("e2-e4", "e7-e5");
  await app.loadLog("1. P d2-d4\n1... p d7-d5\n2. P c2-c4\n2... p d5-d3");
  await expect(page.locator("#complaint")).toContainText("Black's move 2, “p d5-d3”, cannot");
  await app.shot("bad-log");
  await page.reload();
  await expect(app.log()).toHaveText(["P e2-e4", "p e7-e5"]);

  await app.press("New game");
  await expect(app.button("Bring it back")).toBeVisible();
  await app.shot("new-game");
  await app.press("Bring it back");
  await expect(app.log()).toHaveCount(2);
  await app.press("Undo");
  await expect(app.log()).toHaveCount(1);
  await page.reload();
  await app.settles();
  await app.press("Redo");
  await expect(app.log()).toHaveCount(2);

  await app.press("Undo");
  await expect(app.log()).toHaveCount(1);
  await app.move("c7-c5");
  await app.choose("Earlier versions");
  await app.press(page.getByRole("button", { name: /Before its game was replaced/ }).first());
  await app.settles();
  await app.press("Redo");
  await expect(app.log()).toHaveText(["P e2-e4", "p e7-e5"]);
});

test("a shuffled game's log plays after New game", async ({ app }) => {
  await app.start(fixture("fischer"), "Play");
  await app.move("e2-e4");
  const [first, log] = [await array(app), await app.copied("Copy log")];
  await app.press("New game");
  await expect(app.log()).toHaveCount(0);
  await app.loadLog(log);
  await expect(app.log()).toHaveCount(1);
  expect(await array(app)).toBe(first);
});

test("what the last release saved and linked opens whole", async ({ app, page }) => {
  await page.evaluate((stored) => {
    for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, value);
  }, released.storage);
  await page.reload();
  await app.go("Play");
  for (const [label, board] of Object.entries(released.boards)) {
    await page.getByLabel("Your variants").selectOption({ label });
    await app.settles();
    expect(await array(app), label).toBe(board);
    await expect(app.log()).toHaveCount(label.startsWith("Shuffled") ? 2 : 1);
  }
  const old = unpacked(released.link);
  expect(await app.saved()).toBe(old.definition);
  expect(unpacked(await app.copied("Copy link"))).toEqual({
    ...old,
    definition: fixture("losalamos"),
    diagram: 0,
  });

  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(ADDRESS + released.link);
  await app.reaches("drawn");
  const stored = await page.evaluate(() => Object.values(localStorage).map((it) => JSON.parse(it)));
  expect(stored).toContainEqual(expect.objectContaining(old));
});

test("a link has nothing but the definition, and is written during the click", async ({
  app,
  page,
}) => {
  await app.start(`Signed in as Ann Other\n\n# Mine\n${CHESS}\nann@example.org\n`, "Write");
  // As WebKit does.
  await page.evaluate(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    const refuse = () => Promise.reject(new DOMException("too late", "NotAllowedError"));
    navigator.clipboard.write = (items) =>
      window.event?.type === "click" ? write(items) : refuse();
    const writeText = navigator.clipboard.writeText.bind(navigator.clipboard);
    navigator.clipboard.writeText = (text) => (text ? refuse() : writeText(text));
    document.execCommand = () => false;
  });
  expect(unpacked(await app.copied("Copy link")).definition).toBe(`# Mine\n${CHESS}`);
});

test("a full browser warns, and saves as soon as there is room", async ({ app, page }) => {
  await page.evaluate(() => {
    for (let [size, count] = [2 ** 22, 0]; size >= 1; count++) {
      try {
        localStorage.setItem(`other${count}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await app.start(CHESS, "Play");
  await expect(page.locator("#announcement")).toContainText("will not save your work");
  const warning = await page.evaluate(() => {
    const event = Object.defineProperty(new Event("beforeunload"), "returnValue", {
      writable: true,
    });
    dispatchEvent(event);
    return event.returnValue;
  });
  expect(warning).toBe(true);
  await page.evaluate(() => localStorage.removeItem("other0"));
  await expect(page.locator("#announcement")).toContainText("your work is saved");
  await page.reload();
  expect(await app.saved()).toBe(CHESS);
});
