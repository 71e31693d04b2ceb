// The controls that name, share and delete drafts, and the examples.
import { announce, button, byId, capitalised, element, onClick } from "../dom";
import { copyOnClick, download } from "../export";
import { type Compiler, messageOf } from "../work/compiler";
import { type Draft, isBlank, MAX_NAME_LENGTH, sourceOf } from "./draft";
import type { Earlier } from "./earlier";
import { draftIn, linkTo, MARK } from "./link";
import type { Shelf } from "./shelf";

export class Menu {
  private readonly drafts = byId("drafts", HTMLSelectElement);
  private readonly examples = byId("examples", HTMLDialogElement);

  constructor(
    private readonly shelf: Shelf,
    private readonly earlier: Earlier,
    private readonly compiler: Compiler,
    private readonly open: (draft: Partial<Draft>) => void,
  ) {
    this.drafts.addEventListener("change", () => shelf.show(this.drafts.value));
    onClick("new", () => shelf.showBlank());
    onClick("rename", () => this.rename());
    onClick("delete", () => this.remove());
    onClick("save", () => this.save());
    onClick("show-examples", () => this.examples.showModal());
    copyOnClick(byId("share"), () => this.link(), "fades");
    addEventListener("hashchange", () => this.followLink());
    addEventListener("click", ({ target }) => {
      if (target !== byId("more-summary")) byId("more", HTMLDetailsElement).open = false;
    });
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

  /** What stands around a definition may be private, such as the name of who is signed in. */
  private async link(): Promise<string> {
    const { draft } = this.shelf;
    const definition = await this.compiler.run("shareable", sourceOf(draft));
    return linkTo({ ...draft, definition, diagram: 0 });
  }

  private rename(): void {
    const name = prompt("Name of this variant", this.shelf.draft.name)?.trim();
    if (name) this.shelf.change({ name: name.slice(0, MAX_NAME_LENGTH) });
  }

  private remove(): void {
    const { draft, isOpenElsewhere } = this.shelf;
    if (isOpenElsewhere) {
      announce(`“${draft.name}” is open in another tab. Delete it there, or close that tab first.`);
      return;
    }
    // Its room is given up first, since that may be why it is deleted.
    this.shelf.remove();
    if (isBlank(draft)) return;
    this.earlier.keep("deleted", draft);
    announce(`“${draft.name}” is deleted.`, ["Bring it back", () => this.shelf.restore(draft)]);
  }

  private save(): void {
    const { name, definition, houseRules } = this.shelf.draft;
    download(`${name}.txt`, definition);
    if (houseRules.trim()) download(`${name}.house-rules.txt`, houseRules);
  }

  private async listStarters(): Promise<void> {
    const starters = await this.compiler.run("starters");
    for (const list of document.querySelectorAll(".starters")) {
      const cards = starters.map((starter) => {
        const name = capitalised(starter.name.replaceAll("-", " "));
        const open = (): void => {
          this.examples.close();
          this.open({ name, definition: starter.text });
        };
        return button("card", open, element("b", "", name), element("span", "", starter.summary));
      });
      list.replaceChildren(...cards);
    }
  }
}
