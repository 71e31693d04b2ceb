// A piece as it is drawn: a chess symbol, or its label on a disc.
import { capitalised, element } from "../dom";
import type { Figure } from "../work/protocol";

/** Each solid symbol, and the outline that goes over it for White. */
const SYMBOLS = { K: "♚♔", Q: "♛♕", R: "♜♖", B: "♝♗", N: "♞♘", P: "♟♙" };

/** Keeps a phone from drawing the pawn as an emoji. */
const AS_TEXT = "\ufe0e";

export function describe({ color, name }: Figure): string {
  return `${capitalised(color)} ${name}`;
}

export function drawFigure({ orthodox, letters, color }: Figure): HTMLElement {
  let drawn: HTMLElement;
  if (orthodox) {
    const [solid, outline] = SYMBOLS[orthodox];
    drawn = element(
      "span",
      `figure symbol ${color}`,
      element("span", "solid", solid + AS_TEXT),
      color === "white" && element("span", "outline", outline + AS_TEXT),
      // A type that only moves like a chess piece must not be taken for it.
      letters !== orthodox && element("span", "badge", letters),
    );
  } else {
    drawn = element("span", `figure disc ${color}`, element("span", "", letters));
    drawn.style.setProperty("--letters", String(letters.length));
  }
  drawn.ariaHidden = "true";
  return drawn;
}
