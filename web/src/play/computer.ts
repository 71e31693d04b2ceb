// The controls of the computer opponent.
import { byId } from "../dom";
import { note, recall } from "../keep/storage";
import type { Color, Strength } from "../work/protocol";

export class Computer {
  onChange: () => void = () => {};
  private readonly sides = byId("computer-sides", HTMLSelectElement);
  private readonly level = byId("computer-strength", HTMLSelectElement);

  constructor() {
    for (const select of [this.sides, this.level]) {
      select.value = String(recall(select.id, "tab") ?? select.value);
      select.addEventListener("change", () => {
        note(select.id, select.value, "tab");
        this.onChange();
      });
    }
  }

  get strength(): Strength {
    return this.level.value as Strength;
  }

  get playsBoth(): boolean {
    return this.sides.value === "both";
  }

  plays(color: Color): boolean {
    return this.playsBoth || this.sides.value === color;
  }

  dismiss(): void {
    this.sides.value = "neither";
    note(this.sides.id, this.sides.value, "tab");
  }

  /** Says that it cannot look ahead, or stops saying so. */
  confess(isWeak: boolean): void {
    byId("weak").hidden = !isWeak;
  }
}
