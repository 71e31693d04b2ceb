// Well-known pieces, each with the sheet's picture of its moves.
import { button, byId, capitalised, element } from "../dom";
import { Sheet } from "../sheet";
import type { Compiler } from "../work/compiler";

const FITTING = `
  .cards { --cell: 8.6rem; justify-content: center; }
  article { display: flex; flex-direction: column; gap: .3rem; }
  article .pictures { order: -1; }
  article h3, .pictures .white text, .pictures > :not(:first-child), figcaption { display: none; }
  article button { min-height: 2.6rem; }
  .legend { margin-top: 1rem; }`;

export class Gallery {
  private readonly dialog = byId("gallery", HTMLDialogElement);
  private readonly root = byId("gallery-cards").attachShadow({ mode: "open" });

  constructor(
    private readonly compiler: Compiler,
    private readonly onChoice: (name: string) => void,
  ) {}

  async show(): Promise<void> {
    this.dialog.showModal();
    if (this.root.hasChildNodes()) return;
    const sheet = new Sheet(await this.compiler.run("gallery"));
    const { pieces } = await this.compiler.run("vocabulary");
    this.root.replaceChildren(
      ...sheet.style(FITTING),
      ...sheet.parts("body > svg, .cards"),
      ...sheet.parts(".legend"),
    );
    for (const card of this.root.querySelectorAll("article")) {
      const title = card.querySelector("h3")?.firstChild?.textContent?.trim().toLowerCase();
      const piece = pieces.find(({ name }) => name === title);
      if (!piece) continue;
      const choose = (): void => {
        this.dialog.close();
        this.onChoice(piece.name);
      };
      for (const note of card.querySelectorAll(":scope > p")) note.remove();
      card.append(
        button("", choose, `Add ${piece.name}`),
        element("p", "", capitalised(piece.help)),
      );
    }
  }
}
