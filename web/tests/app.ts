// The page as a user works it. Every test also fails on a request, a script error a sideways scroll,
// or a scroll of the whole page.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ADDRESS = new URL("../dist/presetc.html", import.meta.url).href;

export function inProject(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function fixture(name: string): string {
  return readFileSync(inProject(`fixtures/${name}.txt`), "utf8");
}

export const CHESS = fixture("chess");

export function webPage(title: string, ...definitions: string[]): string {
  const diagrams = definitions.map((text) => `<div class="idiagram">\n${text}</div>`);
  return `<html><head><title>${title}</title></head>
<body><p>Signed in as Ann Other, ann@example.org</p>${diagrams.join("")}</body></html>`;
}

export function presetc(args: string[], input = ""): string {
  const program = process.env.PRESETC ?? inProject("target/debug/presetc");
  return execFileSync(program, args, { input, encoding: "utf8", stdio: "pipe" });
}

export class App {
  constructor(
    readonly page: Page,
    readonly isPhone: boolean,
  ) {}

  async press(target: Locator | string): Promise<void> {
    const found = typeof target === "string" ? this.button(target) : target;
    await (this.isPhone ? found.tap() : found.click());
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** An entry of the More menu. */
  async choose(name: string): Promise<void> {
    await this.press(this.page.locator("#more-summary"));
    await this.press(name);
  }

  async secondTab(address = ADDRESS): Promise<App> {
    const page = await this.page.context().newPage();
    await page.goto(address);
    return new App(page, this.isPhone);
  }

  variants(): Locator {
    return this.page.locator("#drafts option");
  }

  /** The definition in front, as it is saved. The editor holds only the lines in sight. */
  saved(): Promise<string> {
    return this.page.evaluate(() => {
      const key = JSON.parse(sessionStorage.getItem("presetc:front") ?? "");
      return JSON.parse(localStorage.getItem(`presetc:${key}`) ?? "{}").definition;
    });
  }

  async openFile(name: string, content: string | Buffer): Promise<void> {
    const buffer = Buffer.from(content);
    await this.page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer });
  }

  /** With SHOTS naming a folder, leaves a picture there for a person to look at. */
  async shot(name: string): Promise<void> {
    const path = `${process.env.SHOTS}/${name}-${this.isPhone ? "phone" : "desktop"}.png`;
    if (process.env.SHOTS) await this.page.screenshot({ path, animations: "disabled" });
  }

  async go(tab: string): Promise<void> {
    if (tab === "Write" && !this.isPhone) return;
    await this.press(this.page.getByRole("tab", { name: tab }));
  }

  editor(name = "Definition"): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  /** Pastes over the editor's text. */
  async paste(text: string, editor = "Definition"): Promise<void> {
    await this.go("Write");
    await this.go(editor);
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.editor(editor).press("ControlOrMeta+a");
    await this.editor(editor).press("ControlOrMeta+v");
  }

  async reaches(state: "empty" | "failing" | "drawn"): Promise<void> {
    await expect(this.page.locator("body")).toHaveAttribute("data-state", state);
  }

  async start(definition: string, tab: string): Promise<void> {
    await this.paste(definition);
    await this.reaches("drawn");
    await this.go(tab);
    if (tab === "Play") await this.settles();
  }

  /** Until the board takes a move. */
  async settles(): Promise<void> {
    await expect(this.page.locator("#game[aria-busy=false]")).toBeVisible();
  }

  square(name: string): Locator {
    return this.page.locator(`#play-board [data-place="${name}"]`);
  }

  log(): Locator {
    return this.page.locator("#log li");
  }

  /** Each move is two presses, such as `e2-e4`, and must be accepted at once. */
  async move(...moves: string[]): Promise<void> {
    for (const move of moves) {
      await this.settles();
      const before = await this.log().count();
      for (const name of move.split("-")) await this.press(this.square(name));
      await expect(this.log()).toHaveCount(before + 1);
    }
  }

  async type(move: string): Promise<void> {
    await this.settles();
    await this.page.getByLabel("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  async loadLog(log: string): Promise<void> {
    const box = this.page.getByLabel("A game's moves");
    if (!(await box.isVisible())) await this.press(this.page.getByText("Paste a log"));
    await box.fill(log);
    await this.settles();
    await this.press("Play these moves");
  }

  async copied(control: Locator | string): Promise<string> {
    const clipboard = (): Promise<string> =>
      this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(control);
    await expect.poll(clipboard).not.toBe("");
    return clipboard();
  }

  async downloaded(control: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(control)]);
    return readFileSync(await download.path(), "utf8");
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ page, isMobile }, use) => {
    const faults: string[] = [];
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(ADDRESS) && !url.startsWith("blob:")) faults.push(url);
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    await page.goto(ADDRESS);
    await use(new App(page, isMobile));
    const spills = await page.evaluate(
      () =>
        [...document.querySelectorAll("html, #results")].some(
          (box) => box.scrollWidth > box.clientWidth,
        ) || document.documentElement.scrollHeight > innerHeight,
    );
    expect({ faults, spills }).toEqual({ faults: [], spills: false });
  },
});
