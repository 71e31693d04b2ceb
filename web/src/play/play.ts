// A game of the emitted preset in the simulator, in a worker of its own.
import { byId, capitalised, counted, type Offer, onClick } from "../dom";
import { copyOnClick } from "../export";
import { type Game, gameOf } from "../keep/draft";
import type { Earlier } from "../keep/earlier";
import type { Shelf } from "../keep/shelf";
import { Broken, Cancelled, Compiler, messageOf } from "../work/compiler";
import type { Answer, Replayed, Scene, Source, Start, Suggestion } from "../work/protocol";
import { Chooser } from "./chooser";
import { Computer } from "./computer";
import { logText, moveName, startIn } from "./log";
import { Table } from "./table";

/** The least time for a move when the computer plays itself, so that the eye can follow. */
const PACE_MS = 500;

export class Play {
  readonly computer = new Computer();
  scene: Scene | undefined;
  private readonly compiler = new Compiler();
  private readonly table = new Table();
  private readonly chooser = new Chooser();
  private readonly typed = byId("typed-move", HTMLInputElement);
  private source: Source | undefined;
  /** The job that the user waits for. */
  private job: object | undefined;
  /** Changes with whatever makes the computer's present thought useless. */
  private turn = 0;

  constructor(
    private readonly shelf: Shelf,
    private readonly earlier: Earlier,
    /** Puts another definition in the editor. */
    private readonly edit: (definition: string, message: string) => void,
  ) {
    const { table, compiler } = this;
    table.board.onMove = (from, to) =>
      this.move(async () => this.follow(await compiler.run("click", from, to)));
    table.board.onFriend = (from, to) => this.explain(from, to);
    table.board.onPick = () => table.say();
    table.onOtherMove = (text) => this.attempt(text);
    table.onStay = (square) =>
      this.move(async () => this.follow(await compiler.run("click", square, square), "confirm"));
    this.computer.onChange = () => this.act(async () => {});
    byId("move-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.typed.value.trim()) this.attempt(this.typed.value);
    });
    onClick("undo", () => this.act(() => this.step(-1)));
    onClick("redo", () => this.act(() => this.step(1)));
    onClick("hint", () => this.move(() => this.hint()));
    onClick("restart", () => this.restart(shelf.draft.position));
    onClick("leave-position", () => this.restart(""));
    onClick("load-log", () => this.act(() => this.load()));
    onClick("keep-test", () => this.act(() => this.keepAsTest(null)));
    copyOnClick(
      byId("copy-log"),
      () => (this.scene ? logText(this.scene, shelf.draft) : ""),
      "fades",
    );
  }

  /** Replays the draft's game with this preset, unless it is the one on the board. */
  open(source: Source, then: () => void = () => {}): void {
    if (source === this.source) {
      void this.think();
      return;
    }
    this.close();
    this.source = source;
    this.computer.confess(source.houseRules.trim() !== "");
    this.act(async () => {
      const { draft } = this.shelf;
      this.scene = undefined;
      const replayed = await this.compiler.run("open", source, draft, draft.log).finally(() => {
        if (source === this.source) byId("game").hidden = true;
      });
      byId("game").hidden = false;
      // The whole log stays in the draft until the next move, in case the edit is undone.
      this.show(replayed.scene);
      if (replayed.stopped) {
        this.computer.dismiss();
        this.table.say(`The rules have changed. ${stopOf(replayed)}`);
      } else then();
    });
  }

  close(): void {
    this.pause();
    this.compiler.stop();
    this.source = this.job = undefined;
    byId("game").ariaBusy = "false";
  }

  /** The computer does not move while the board is out of sight. */
  pause(): void {
    this.turn++;
    this.chooser.close();
    byId("thinking").hidden = true;
  }

  /** With a new shuffle, if the variant has one. An empty `position` is the variant's setup. */
  restart(position: string): void {
    this.replace({ seed: Math.floor(Math.random() * 2 ** 32), position, log: [], undone: [] });
  }

  private replace(game: Game): void {
    const { source } = this;
    const old = gameOf(this.shelf.draft);
    const isLoss =
      old.log.length + old.undone.length > 0 || !["", game.position].includes(old.position);
    if (isLoss) this.earlier.keep("game");
    this.shelf.change(game);
    this.close();
    const back: Offer = ["Bring it back", () => this.replace(old)];
    if (source)
      this.open(
        source,
        () => isLoss && this.table.say("The last game is put away.", "plain", back),
      );
  }

  /** A job at a time: a second click on a slow board must not become a second move. */
  private async act(job: () => Promise<void>): Promise<void> {
    if (this.job || !this.source) return;
    this.pause();
    this.job = job;
    byId("game").ariaBusy = "true";
    this.table.say();
    await job().catch((error) => this.fail(error));
    if (this.job !== job) return;
    this.job = undefined;
    byId("game").ariaBusy = "false";
    void this.think();
  }

  /** A job for the user's own side. */
  private move(job: () => Promise<void>): void {
    if (!this.isComputersTurn()) void this.act(job);
    else this.table.say("It is the computer's turn.", "plain");
  }

  private fail(error: unknown): void {
    const { source } = this;
    if (error instanceof Cancelled || !source) return;
    const offers: Offer[] = [];
    if (error instanceof Broken) {
      this.close();
      offers.push(["Load the game again", () => this.open(source)]);
    } else if (!this.scene && this.shelf.draft.position) {
      offers.push(["Play from the setup", () => this.restart("")]);
    }
    this.table.say(capitalised(messageOf(error)), "bad", ...offers);
  }

  private isComputersTurn(): boolean {
    return this.scene?.result === "ongoing" && this.computer.plays(this.scene.toMove);
  }

  private async think(): Promise<void> {
    if (this.job || !this.isComputersTurn() || !byId("game").offsetParent) return;
    const turn = ++this.turn;
    const pace = new Promise((done) => setTimeout(done, this.computer.playsBoth ? PACE_MS : 0));
    byId("thinking").hidden = false;
    try {
      const [{ entered }] = await Promise.all([this.suggest(this.computer.strength), pace]);
      if (turn !== this.turn) return;
      const scene = await this.compiler.run("enter", entered);
      // What the user has asked for meanwhile is next in the worker's queue, and sees this move.
      this.keep(scene);
      if (turn !== this.turn) return;
      byId("thinking").hidden = true;
      void this.think();
    } catch (error) {
      if (turn !== this.turn) return;
      this.pause();
      this.computer.dismiss();
      this.fail(error);
    }
  }

  private async suggest(strength: Computer["strength"]): Promise<Suggestion> {
    const suggestion = await this.compiler.run("suggest", strength);
    this.computer.confess(suggestion.isWeak);
    return suggestion;
  }

  private async hint(): Promise<void> {
    const { entered, squares } = await this.suggest("strong");
    this.table.point(squares);
    const play: Offer = ["Play it", () => this.move(() => this.enter(entered))];
    this.table.say(`The computer would play \`${entered}\`.`, "plain", play);
  }

  private attempt(text: string): void {
    this.move(async () => this.follow(await this.compiler.run("attempt", text)));
  }

  /** Picking a friend selects it, but may have been meant as a swap. */
  private async explain(from: string, to: string): Promise<void> {
    const { turn } = this;
    const answer = await this.compiler.run("meet", from, to).catch((error) => this.fail(error));
    if (answer?.refusal && turn === this.turn) await this.follow(answer);
  }

  private async follow({ choices, refusal, refused }: Answer, manner?: "confirm"): Promise<void> {
    const [first, second] = choices;
    const test: Offer = ["Keep as a test", () => this.act(() => this.keepAsTest(refused))];
    if (!first)
      this.table.say(`The preset says: ${refusal ?? "no"}`, "bad", ...(refused ? [test] : []));
    else if (!second && !manner) await this.enter(first.entered);
    else this.chooser.ask(choices, ({ entered }) => this.act(() => this.enter(entered)));
  }

  private async enter(entered: string): Promise<void> {
    this.keep(await this.compiler.run("enter", entered));
    this.typed.value = "";
  }

  /** Back or forth along the game, to a turn of the user's. */
  private async step(direction: -1 | 1): Promise<void> {
    if (this.computer.playsBoth) this.computer.dismiss();
    do {
      const { log } = await this.compiler.run("scene");
      const next = this.line()[log.length];
      if (direction < 0 && log.length > 0)
        this.keep(await this.compiler.run("rewind", log.length - 1));
      else if (direction > 0 && next) this.keep(await this.compiler.run("enter", next));
      else return;
    } while (this.isComputersTurn());
  }

  /** The log is tried in another worker, so that a bad one leaves this game as it is. */
  private async load(): Promise<void> {
    const { source } = this;
    if (!source) return;
    const text = byId("pasted-log", HTMLTextAreaElement).value;
    const { seed, position }: Start = startIn(text) ?? this.shelf.draft;
    const trial = new Compiler();
    const replayed = await trial
      .run("load", source, { seed, position }, text)
      .finally(() => trial.stop());
    if (source !== this.source) return;
    const { log } = replayed.scene;
    const take = (): void => this.replace({ seed, position, log, undone: [] });
    if (replayed.stopped) {
      const part: Offer = [`Play the ${counted(log.length, "half-move")} before it`, take];
      const message = `${stopOf(replayed)}\nYour game is as it was.`;
      this.table.say(message, "bad", ...(log.length > 0 ? [part] : []));
    } else if (log.length > 0) take();
    else this.table.say("That text has no moves.");
  }

  private async keepAsTest(refused: string | null): Promise<void> {
    if (!this.source) return;
    const definition = await this.compiler.run("withTest", this.source, refused);
    this.edit(
      definition,
      "A test line is added to the definition. An edit that breaks it is an error.",
    );
  }

  /** The draft's game, with the moves that were taken back. */
  private line(): string[] {
    const { log, undone } = this.shelf.draft;
    return [...log, ...undone];
  }

  private keep(scene: Scene): void {
    const { log } = scene;
    const line = this.line();
    const leaves = log.some((move, ply) => ply < line.length && move !== line[ply]);
    if (leaves) this.earlier.keep("game");
    this.shelf.change({ log, undone: leaves ? [] : line.slice(log.length) });
    this.show(scene);
  }

  private show(scene: Scene): void {
    this.scene = scene;
    this.table.show(scene, this.line().length > scene.log.length, this.shelf.draft.position !== "");
  }
}

function stopOf({ scene, stopped }: Replayed): string {
  return `${moveName(scene, scene.log.length)}, “${stopped?.move}”, cannot be played: ${stopped?.reason}`;
}
