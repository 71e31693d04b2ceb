// Plays the preset against the rules engine, and shows where they part.
import { byId, capitalised, counted, element, onClick, phrase } from "./dom";
import { Board } from "./play/board";
import { standing } from "./play/log";
import { Cancelled, Compiler, messageOf } from "./work/compiler";
import type { Difference, Source } from "./work/protocol";

export class Verify {
  onFault: () => void = () => {};
  private readonly compiler = new Compiler("untimed");
  private readonly board = new Board(byId("difference-board"));
  private readonly progress = byId("progress", HTMLProgressElement);
  private source: Source | undefined;

  constructor() {
    onClick("start-verify", () => this.source && this.run(this.source));
    onClick("cancel-verify", () => {
      this.compiler.stop();
      this.tell("notice", "Cancelled. No verdict was reached.");
    });
  }

  /** A verdict holds only for the preset that was played. */
  reset(source: Source | undefined): void {
    const wasRunning = this.compiler.isBusy;
    this.compiler.stop();
    if (wasRunning) this.tell("notice", "The variant has changed, so the test was stopped.");
    else if (byId("verdict").className !== "notice") this.tell("", "");
    this.source = source;
  }

  private async run(source: Source): Promise<void> {
    const games = Number(byId("games", HTMLSelectElement).value);
    this.tell("", "");
    this.setRunning(true);
    this.progress.max = games;
    this.advance(0);
    this.compiler.onProgress = () => this.advance(this.progress.value + 1);
    try {
      const { report, difference } = await this.compiler.run("verify", source, games);
      this.compiler.onProgress = () => {};
      if (difference) this.onFault();
      if (difference) await this.point(source, difference);
      else this.tell("notice good", `No fault found in ${counted(games, "game")}.`, report);
    } catch (error) {
      if (!(error instanceof Cancelled)) this.tell("notice bad", messageOf(error));
    }
    this.compiler.stop();
    this.setRunning(false);
  }

  private async point(source: Source, { seed, moves, description }: Difference): Promise<void> {
    const place = moves.length > 0 ? `After ${moves.join(" ")}` : "At the start";
    const headline = "The test found a fault. Do not use this preset as it is.";
    this.tell("notice bad", headline, `${place}: ${description}`);
    // A preset that stops on its first page has no board to show.
    const replayed = await this.compiler
      .run("open", source, { seed, position: "" }, moves)
      .catch(() => null);
    if (!replayed) return;
    this.board.flagged = description.match(/\b[a-z]+\d+\b/g) ?? [];
    this.board.show(replayed.scene);
    const caption =
      replayed.stopped?.reason ?? `The preset's position. ${standing(replayed.scene)}.`;
    byId("difference-caption").textContent = caption;
    byId("difference").hidden = false;
  }

  private advance(games: number): void {
    this.progress.value = games;
    byId("progress-text").textContent = `${games} of ${this.progress.max} games`;
  }

  private setRunning(isRunning: boolean): void {
    const hadFocus = byId("verify").contains(document.activeElement);
    byId("running").hidden = !isRunning;
    byId("idle").hidden = isRunning;
    if (hadFocus) byId(isRunning ? "cancel-verify" : "start-verify").focus();
  }

  private tell(className: string, headline: string, details = ""): void {
    const lines = details.split("\n").filter((line) => line.trim());
    byId("difference").hidden = true;
    byId("verdict").className = className;
    byId("verdict").replaceChildren(
      element("b", "", headline),
      ...lines.map((line) => element("p", "", ...phrase(capitalised(line.trim())))),
    );
  }
}
