// The definition as the Interactive Diagram reads it, for the inventor's own page.
import { byId, capitalised, element } from "./dom";
import { field } from "./export";
import { type Compiler, messageOf } from "./work/compiler";
import type { Source } from "./work/protocol";
import { findingBox } from "./write/finding";

export class Expansion {
  private readonly details = byId("expansion", HTMLDetailsElement);
  private source: Source | undefined;

  constructor(private readonly compiler: Compiler) {
    this.details.addEventListener("toggle", () => this.show(this.source));
  }

  /** It is worked out only while it is open. */
  async show(source: Source | undefined): Promise<void> {
    this.source = source;
    const box = byId("expansion-text");
    box.replaceChildren();
    if (!source || !this.details.open) return;
    const parts = await this.compiler.run("expand", source).then(
      ({ text, notes }) => [
        field({ name: "Diagram", value: text }),
        ...notes.map((note) => findingBox(note, () => {})),
      ],
      (error) => [element("p", "notice bad", capitalised(messageOf(error)))],
    );
    if (source === this.source) box.replaceChildren(...parts);
  }
}
