// The controls that open, name, share and delete drafts.
import { announce, button, byId, capitalised, element, onClick } from "../dom";
import { copyOnClick, download } from "../export";
import { type Compiler, messageOf } from "../work/compiler";
import { type Draft, draftFrom, isBlank, MAX_NAME_LENGTH } from "./draft";
import { draftIn, linkTo, MARK } from "./link";
import type { Shelf } from "./shelf";

/** The library refuses less than this, and says so; the rest of a huge file need not be read. */
const MAX_FILE_BYTES = 64_000_000;

export class Menu {
  private readonly drafts = byId("drafts", HTMLSelectElement);
  private readonly examples = byId("examples", HTMLDialogElement);

  constructor(
    private readonly shelf: Shelf,
    private readonly compiler: Compiler,
    /** Whether an opened file is meant as house rules, not as a definition. */
    private readonly wantsHouseRules: () => boolean,
    private readonly onOpen: () => void,
  ) {
    this.drafts.addEventListener("change", () => shelf.show(this.drafts.value));
    onClick("new", () => this.open({}));
    onClick("rename", () => this.rename());
    onClick("delete", () => this.remove());
    onClick("save", () => this.save());
    onClick("show-examples", () => this.examples.showModal());
    onClick("close-examples", () => this.examples.close());
    copyOnClick(byId("share"), () => linkTo(shelf.draft), "fades");
    addEventListener("hashchange", () => this.followLink());
    addEventListener("click", ({ target }) => {
      if (target !== byId("more-summary")) byId("more", HTMLDetailsElement).open = false;
    });
    this.acceptFiles();
    this.listStarters().catch((error) => announce(messageOf(error)));
  }

  show(): void {
    const options = this.shelf.list().map(([key, name]) => new Option(name, key));
    this.drafts.replaceChildren(...options);
    this.drafts.value = this.shelf.key;
    document.title = `${this.shelf.draft.name} · presetc`;
  }

  async followLink(): Promise<void> {
    const fragment = location.hash;
    if (!fragment.startsWith(MARK)) return;
    // A reload must show the user's edits, not the link's text again.
    history.replaceState(null, "", location.href.slice(0, -fragment.length));
    const [before, hadText] = [this.shelf.key, !isBlank(this.shelf.draft)];
    try {
      this.open(await draftIn(fragment));
      if (hadText && this.shelf.key !== before) {
        announce("The link's variant is open. Your own is safe, in the list at the top.");
      }
    } catch {
      announce("This link is damaged, perhaps cut short. Ask for it again. Nothing was changed.");
    }
  }

  private open(draft: Partial<Draft>): void {
    this.examples.close();
    this.shelf.open(draft);
    this.onOpen();
  }

  /** Rules that are there already stay, in a draft of their own. */
  private openHouseRules(houseRules: string): void {
    const opened = draftFrom({ ...this.shelf.draft, houseRules });
    if (!this.shelf.draft.houseRules.trim()) this.shelf.change(opened);
    this.shelf.open(opened);
  }

  private rename(): void {
    const name = prompt("Name of this variant", this.shelf.draft.name)?.trim();
    if (!name) return;
    this.shelf.change({ name: name.slice(0, MAX_NAME_LENGTH) });
    this.shelf.show(this.shelf.key);
  }

  private remove(): void {
    const { draft } = this.shelf;
    if (isBlank(draft) || confirm(`Delete “${draft.name}” for good?`)) this.shelf.remove();
  }

  private save(): void {
    const { name, definition, houseRules } = this.shelf.draft;
    download(`${name}.txt`, definition);
    if (houseRules.trim()) download(`${name}.house-rules.txt`, houseRules);
  }

  private acceptFiles(): void {
    const picker = byId("file", HTMLInputElement);
    onClick("open", () => picker.click());
    picker.addEventListener("change", async () => {
      await this.read([...(picker.files ?? [])]);
      picker.value = "";
    });
    // Ahead of the editor, which would put the file's text amid its own.
    const onFiles = (type: "dragover" | "drop", action: (files: File[]) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        action([...event.dataTransfer.files]);
      };
      addEventListener(type, listener, true);
    };
    onFiles("dragover", () => {});
    onFiles("drop", (files) => this.read(files));
  }

  private async read(files: File[]): Promise<void> {
    for (const file of files) {
      try {
        const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
        const text = await this.compiler.run("decode", bytes);
        if (this.wantsHouseRules()) this.openHouseRules(text);
        else this.open({ name: file.name.replace(/\.[^.]*$/, ""), definition: text });
      } catch (error) {
        announce(`${file.name} was not opened: ${messageOf(error)}`);
      }
    }
  }

  private async listStarters(): Promise<void> {
    const starters = await this.compiler.run("starters");
    for (const list of document.querySelectorAll(".starters")) {
      const cards = starters.map((starter) => {
        const name = capitalised(starter.name.replaceAll("-", " "));
        const open = (): void => this.open({ name, definition: starter.text });
        return button("card", open, element("b", "", name), element("span", "", starter.summary));
      });
      list.replaceChildren(...cards);
    }
  }
}
