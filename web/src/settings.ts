// The controls that stand for the flags of `presetc build`.
import { byId } from "./dom";
import type { Source } from "./work/protocol";
import type { Apply } from "./write/finding";

export class Settings {
  private readonly targets = [...document.querySelectorAll<HTMLInputElement>("[name=target]")];
  private readonly lenient = byId("allow-unenforced", HTMLInputElement);
  private readonly diagram = byId("diagram", HTMLInputElement);
  private readonly includePath = byId("include-path", HTMLInputElement);
  private readonly pieceSet = byId("piece-set", HTMLInputElement);

  constructor(apply: Apply) {
    const bind = (input: HTMLInputElement, read: () => Partial<Source>): void =>
      input.addEventListener("input", () => apply(read()));
    for (const radio of this.targets) {
      bind(radio, () => ({ target: radio.value as Source["target"] }));
    }
    bind(this.lenient, () => ({ allowUnenforced: this.lenient.checked }));
    bind(this.diagram, () => ({ diagram: Math.max(0, this.diagram.valueAsNumber | 0) }));
    bind(this.includePath, () => ({ includePath: this.includePath.value }));
    bind(this.pieceSet, () => ({ pieceSet: this.pieceSet.value }));
  }

  /** Says which target the preset is for. */
  showChoice(source: Source, target: string): void {
    const why =
      target === "betza" ? "it enforces every rule" : "betza cannot do all of this variant";
    byId("chosen-target").textContent = target;
    byId("chosen-why").textContent = source.target === "auto" ? `, chosen because ${why}` : "";
    byId("include-caveat").hidden = target !== "betza";
  }

  show(source: Source): void {
    for (const radio of this.targets) radio.checked = radio.value === source.target;
    this.lenient.checked = source.allowUnenforced;
    this.diagram.value = source.diagram > 0 ? String(source.diagram) : "";
    this.includePath.value = source.includePath;
    this.pieceSet.value = source.pieceSet;
  }
}
