// A game of the emitted preset in the simulator, in a worker of its own.
import { button, byId, capitalised, element, onClick } from "../dom";
import { copyOnClick } from "../export";
import type { Shelf } from "../keep/shelf";
import { recall, store } from "../keep/storage";
import { Broken, Cancelled, Compiler, messageOf } from "../work/compiler";
import type { Answer, Scene, Source } from "../work/protocol";
import { Board } from "./board";
import { Chooser } from "./chooser";

export class Play {
  private readonly compiler = new Compiler();
  private readonly board = new Board(byId("play-board"));
  private readonly chooser = new Chooser();
  private readonly typed = byId("typed-move", HTMLInputElement);
  private source: Source | undefined;
  private scene: Scene | undefined;

  constructor(private readonly shelf: Shelf) {
    this.board.isFlipped = recall("flipped") === true;
    this.board.onMove = (from, to) =>
      this.act(async () => this.follow(await this.compiler.run("click", from, to)));
    this.board.onPick = () => this.complain(null);
    byId("move-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.typed.value.trim()) this.attempt(this.typed.value);
    });
    onClick("undo", () => this.act(() => this.undo()));
    onClick("restart", () => this.restart());
    onClick("flip", () => this.flip());
    onClick("zoom", () => {
      byId("zoom").ariaPressed = String(byId("play-board").classList.toggle("zoomed"));
    });
    onClick("load-log", () => this.act(() => this.load()));
    copyOnClick(byId("copy-log"), () => logText(this.scene?.log ?? []), "fades");
  }

  /** Replays the draft's game with this preset, unless it is the one on the board. */
  open(source: Source): void {
    if (source === this.source) return;
    this.close();
    this.source = source;
    this.act(async () => {
      const { seed, log } = this.shelf.draft;
      this.scene = undefined;
      try {
        const { scene, stopped } = await this.compiler.run("open", source, seed, log);
        // The whole log stays in the draft until the next move, in case the edit is undone.
        this.show(scene);
        this.complain(stopped && `The rules have changed. ${stopped}`);
      } finally {
        if (source === this.source) byId("game").hidden = !this.scene;
      }
    });
  }

  close(): void {
    this.compiler.stop();
    this.chooser.close();
    this.source = undefined;
    byId("game").ariaBusy = "false";
  }

  /** A job at a time: a second click on a slow board must not become a second move. */
  private async act(job: () => Promise<void>): Promise<void> {
    if (this.compiler.isBusy || !this.source) return;
    const source = this.source;
    byId("game").ariaBusy = "true";
    this.complain(null);
    try {
      await job();
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.complain(capitalised(messageOf(error)));
      if (error instanceof Broken) {
        this.source = undefined;
        byId("complaint").append(button("small", () => this.open(source), "Load the game again"));
      }
    }
    byId("game").ariaBusy = String(this.compiler.isBusy);
  }

  private attempt(text: string): void {
    this.act(async () => this.follow(await this.compiler.run("attempt", text)));
  }

  private async follow({ choices, refusal }: Answer): Promise<void> {
    const [first, second] = choices;
    if (!first) this.complain(`The preset says: ${refusal ?? "no"}`);
    else if (!second) await this.enter(first.entered);
    else this.chooser.ask(choices, ({ entered }) => this.act(() => this.enter(entered)));
  }

  private async enter(entered: string): Promise<void> {
    this.keep(await this.compiler.run("enter", entered));
    this.typed.value = "";
  }

  private async undo(): Promise<void> {
    const moves = this.scene?.log.length ?? 0;
    if (moves > 0) this.keep(await this.compiler.run("rewind", moves - 1));
  }

  /** With a new shuffle, if the variant has one. */
  private restart(): void {
    const source = this.source;
    if (!source) return;
    this.shelf.change({ log: [], seed: Math.floor(Math.random() * 2 ** 32) });
    this.close();
    this.open(source);
  }

  private flip(): void {
    this.board.isFlipped = !this.board.isFlipped;
    store("flipped", this.board.isFlipped);
    this.board.show();
  }

  private async load(): Promise<void> {
    const text = byId("pasted-log", HTMLTextAreaElement).value;
    const before = this.scene?.log ?? [];
    const { scene, stopped } = await this.compiler.run("load", text);
    if (scene.log.length > 0) this.keep(scene);
    else await this.compiler.run("replay", before);
    this.complain(stopped ?? (scene.log.length > 0 ? null : "That text has no moves."));
  }

  private keep(scene: Scene): void {
    this.shelf.change({ log: scene.log });
    this.show(scene);
  }

  private show(scene: Scene): void {
    this.scene = scene;
    this.board.show(scene);
    byId("turn").textContent = standing(scene);
    byId("turn").className = scene.result === "ongoing" ? scene.toMove : "over";
    byId("said").textContent = scene.message;
    byId("undo", HTMLButtonElement).disabled = scene.log.length === 0;
    byId("copy-log", HTMLButtonElement).disabled = scene.log.length === 0;
    const others = scene.offers.filter(({ to }) => to === null);
    byId("other-moves").replaceChildren(
      ...others.map(({ text }) => button("small", () => this.attempt(text), text)),
    );
    const log = byId("log");
    log.replaceChildren(...scene.log.map((move) => element("li", "", move)));
    log.scrollTop = log.scrollHeight;
  }

  private complain(message: string | null): void {
    byId("complaint").textContent = message;
  }
}

export function standing({ result, toMove }: Scene): string {
  if (result === "ongoing") return `${capitalised(toMove)} to move`;
  return result === "draw" ? "The game is drawn" : `${capitalised(result)} wins`;
}

/** As the site logs a game: each round has its number, and a move a line. */
function logText(log: string[]): string {
  return log.map((move, ply) => `${(ply >> 1) + 1}${ply % 2 ? "..." : "."} ${move}\n`).join("");
}
