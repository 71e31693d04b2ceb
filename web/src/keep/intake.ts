// What the user brings in: files, and text that is pasted into the definition's editor.
import { announce, button, byId, element, onClick } from "../dom";
import { type Compiler, messageOf } from "../work/compiler";
import type { Diagram } from "../work/protocol";
import { type Draft, draftFrom, isUntitled, MAX_NAME_LENGTH } from "./draft";
import type { Shelf } from "./shelf";

/** The library refuses less than this, and says so; the rest of a huge file need not be read. */
const MAX_FILE_BYTES = 64_000_000;

const ADDRESS = /^\s*(view-source:)?(https?:\/\/|www\.|chessvariants\.)\S+\s*$/i;
const ARCHIVE = /^content-type: *multipart\/related/im;

export interface Desk {
  open(draft: Partial<Draft>): void;
  /** In place of the selection in the definition's editor. */
  insert(text: string): void;
  /** Whether an opened file is likely to be house rules. */
  showsHouseRules(): boolean;
}

export class Intake {
  constructor(
    private readonly shelf: Shelf,
    private readonly compiler: Compiler,
    private readonly desk: Desk,
  ) {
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

  /** Whether the paste is dealt with here, and is not to go into the editor as it is. */
  takesPaste(text: string, replacesAll: boolean): boolean {
    if (replacesAll && ADDRESS.test(text)) {
      explain(
        "That is a web address. This page fetches nothing, so it needs the Diagram's source.",
      );
      return true;
    }
    if (!/<[a-z!]/i.test(text)) return false;
    this.paste(text).catch((error) => announce(`That was not pasted: ${messageOf(error)}`));
    return true;
  }

  /** Rules that are there already stay, in a draft of their own. */
  private openHouseRules(houseRules: string): void {
    const { draft } = this.shelf;
    const opened = draftFrom({ ...draft, houseRules });
    if (draft.houseRules.trim()) {
      this.shelf.restore(opened);
      announce(`These are in a copy. Your house rules stay in “${draft.name}”.`);
    } else {
      this.shelf.change(opened);
      this.shelf.show(this.shelf.key);
    }
  }

  private async paste(text: string): Promise<void> {
    const { key } = this.shelf;
    const title = titleOf(text);
    await this.unwrap(text, (definition) => {
      const { draft } = this.shelf;
      if (key !== this.shelf.key || (title && draft.definition.trim())) {
        this.desk.open({ name: title, definition });
        announce(`The page's Diagram is a new variant. “${draft.name}” is in the list at the top.`);
        return;
      }
      this.desk.insert(definition);
      if (title && isUntitled(draft)) this.shelf.change({ name: this.shelf.freeName(title) });
    });
  }

  private async read(files: File[]): Promise<void> {
    for (const file of files) {
      try {
        const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
        const text = await this.compiler.run("decode", bytes);
        const name = titleOf(text) || file.name.replace(/\.[^.]*$/, "");
        if (this.desk.showsHouseRules() && !(await this.compiler.run("isDefinition", text))) {
          this.openHouseRules(text);
        } else await this.unwrap(text, (definition) => this.desk.open({ name, definition }));
      } catch (error) {
        announce(`${file.name} was not opened: ${messageOf(error)}`);
      }
    }
  }

  /** Of a web page, only a Diagram is used. The rest may be private, and is never stored. */
  private async unwrap(text: string, use: (definition: string) => void): Promise<void> {
    if (ARCHIVE.test(text.slice(0, 2000))) {
      explain("That is a web archive (.mhtml). It has the Diagram's picture, but not its source.");
      return;
    }
    const diagrams = await this.compiler.run("diagrams", text);
    const [first, second] = diagrams ?? [];
    if (!diagrams) use(text);
    else if (!first)
      explain("That page has no definition. It may have been saved as it was shown.");
    else if (!second) use(first.text);
    else await choose(diagrams, use);
  }
}

function titleOf(text: string): string {
  const title = /<title[\s>].{0,1000}?<\/title>/is.exec(text)?.[0] ?? "";
  return new DOMParser().parseFromString(title, "text/html").title.slice(0, MAX_NAME_LENGTH);
}

function choose(diagrams: Diagram[], use: (definition: string) => void): Promise<unknown> {
  const dialog = byId("diagrams", HTMLDialogElement);
  const cards = diagrams.map(({ text, summary }, index) => {
    const pick = (): void => {
      dialog.close();
      use(text);
    };
    return button(
      "card",
      pick,
      element("b", "", `Diagram ${index + 1}`),
      element("span", "", summary),
    );
  });
  byId("diagram-cards").replaceChildren(...cards);
  dialog.showModal();
  return new Promise((done) => dialog.addEventListener("close", done, { once: true }));
}

/** Says how to get a Diagram's source. */
export function explain(trouble: string): void {
  byId("source-trouble").textContent = trouble;
  byId("source-help", HTMLDialogElement).showModal();
}
