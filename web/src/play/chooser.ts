// Asks which of several endings a move has: a promotion, or a side effect.
import { button, byId, capitalised, element } from "../dom";
import type { Choice } from "../work/protocol";
import { describe, drawFigure } from "./figure";

/** The second tap of a double tap must not pick a choice that was never seen. */
const GUARD_MS = 500;

export class Chooser {
  private readonly dialog = byId("chooser", HTMLDialogElement);
  private guard = 0;

  ask(choices: Choice[], onChoice: (choice: Choice) => void): void {
    const hasEffects = choices.some(({ effects }) => effects.length > 0);
    const promotes = new Set(choices.map(({ arrives }) => arrives?.label)).size > 1;
    const cards = choices.map((choice) => {
      const { arrives, effects, entered } = choice;
      const told = effects.map(([square, holds]) =>
        holds ? `${describe(holds)} on ${square}` : `${square} is emptied`,
      );
      const effect = told.join(", ") || "Nothing else changes";
      const placed = effects.find(([, holds]) => holds)?.[1];
      const figure = promotes ? arrives : (placed ?? arrives);
      const choose = (): void => {
        this.close();
        onChoice(choice);
      };
      return button(
        "card choice",
        choose,
        element("span", "square", figure && drawFigure(figure)),
        element("b", "", capitalised(promotes ? (arrives?.name ?? "the piece is gone") : effect)),
        promotes && hasEffects && element("span", "", effect),
        element("code", "", entered),
      );
    });
    byId("choices").replaceChildren(...cards);
    this.dialog.classList.add("opening");
    clearTimeout(this.guard);
    this.guard = window.setTimeout(() => this.dialog.classList.remove("opening"), GUARD_MS);
    this.dialog.showModal();
  }

  close(): void {
    this.dialog.close();
  }
}
