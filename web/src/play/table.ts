// What the Play tab shows of a game.
import { button, byId, element, type Offer, onClick, phrase } from "../dom";
import { note, recall } from "../keep/storage";
import type { Scene } from "../work/protocol";
import { Board } from "./board";
import { standing } from "./log";

export class Table {
  readonly board = new Board(byId("play-board"));
  /** A listed move that the board cannot make by two picks. */
  onOtherMove: (text: string) => void = () => {};
  onStay: (square: string) => void = () => {};
  private offers: Scene["offers"] = [];

  constructor() {
    this.board.isFlipped = recall("flipped", "tab") === true;
    this.board.onSelect = (place) => this.offerOthers(place);
    onClick("flip", () => {
      this.board.isFlipped = !this.board.isFlipped;
      note("flipped", this.board.isFlipped, "tab");
      this.board.show();
    });
    onClick("zoom", () => {
      byId("zoom").ariaPressed = String(byId("play-board").classList.toggle("zoomed"));
    });
  }

  show(scene: Scene, canRedo: boolean, isComposed: boolean): void {
    this.offers = scene.offers;
    this.board.flagged = [];
    this.board.show(scene);
    byId("turn").textContent = standing(scene);
    byId("turn").className = scene.result === "ongoing" ? scene.toMove : "over";
    byId("said").textContent = scene.message;
    byId("composed").hidden = !isComposed;
    for (const id of ["undo", "copy-log", "keep-test"]) enable(id, scene.log.length > 0);
    enable("redo", canRedo);
    enable("hint", scene.result === "ongoing");
    const log = byId("log");
    log.classList.toggle("black-first", scene.movedFirst === "black");
    log.replaceChildren(...scene.log.map((move) => element("li", "", move)));
    log.scrollTop = log.scrollHeight;
  }

  /** With no message, takes the last one away. */
  say(message = "", tone: "bad" | "plain" = "bad", ...offers: Offer[]): void {
    const box = byId(byId("game").hidden ? "unplayable" : "complaint");
    for (const id of ["complaint", "unplayable"]) byId(id).replaceChildren();
    if (!message) return;
    box.classList.toggle("bad", tone === "bad");
    const buttons = offers.map(([label, action]) => button("small", action, label));
    box.append(element("span", "", ...phrase(message)), ...buttons);
    box.scrollIntoView({ block: "nearest" });
  }

  point(squares: string[]): void {
    this.board.flagged = squares;
    this.board.show();
  }

  /** A second tap lets go of a piece, so a move that ends where it starts needs a button. */
  private offerOthers(picked: string | null): void {
    const others = this.offers.filter(({ to }) => to === null);
    const canStay = picked && this.offers.some(({ from, to }) => from === picked && to === picked);
    byId("other-moves").replaceChildren(
      ...others.map(({ text }) => button("small", () => this.onOtherMove(text), text)),
      ...(canStay
        ? [button("small", () => this.onStay(picked), `Move and stay on ${picked}…`)]
        : []),
    );
  }
}

function enable(id: string, isEnabled: boolean): void {
  byId(id, HTMLButtonElement).disabled = !isEnabled;
}
