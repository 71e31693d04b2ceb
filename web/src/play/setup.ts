// A board on which the user places pieces, to play from or to make the variant's setup.
import { button, byId, capitalised, element, onClick, phrase } from "../dom";
import { type Compiler, messageOf } from "../work/compiler";
import type { Color, Figure, Scene, Source, Workbench } from "../work/protocol";
import { Board } from "./board";
import { describe, drawFigure } from "./figure";
import { Gallery } from "./gallery";

type Pieces = Scene["pieces"];
type Tool = Figure | "move" | "remove";

export interface Outlets {
  /** Puts another definition in the editor. */
  edit(definition: string, message: string): void;
  /** Starts a game from a FEN or, if that is empty, from the setup. */
  play(position: string): void;
  closed(): void;
}

export class Setup {
  private readonly board = new Board(byId("setup-board"));
  private readonly toMove = byId("setup-to-move", HTMLSelectElement);
  private readonly isPaired = byId("setup-paired", HTMLInputElement);
  private source: Source | undefined;
  private bench: Workbench | undefined;
  private pieces: Pieces = {};
  private history: Pieces[] = [];
  private tool: Tool = "move";
  /** The name of a piece that was just added to the text. */
  private awaited = "";

  constructor(
    private readonly compiler: Compiler,
    private readonly outlets: Outlets,
  ) {
    this.board.movesEitherSide = true;
    this.board.onMove = (from, to) => this.put([from, undefined], [to, this.pieces[from]]);
    this.board.takesPick = (square) => this.use(square);
    const gallery = new Gallery(compiler, (name) => this.run((source) => this.add(source, name)));
    onClick("setup-add", () => this.run(() => gallery.show()));
    onClick("setup-clear", () => this.arrange({}));
    onClick("setup-reset", () => this.arrange(this.bench?.pieces ?? {}));
    onClick("setup-undo", () => {
      this.pieces = this.history.pop() ?? this.pieces;
      this.show();
    });
    onClick("setup-zoom", () => {
      byId("setup-zoom").ariaPressed = String(byId("setup-board").classList.toggle("zoomed"));
    });
    onClick("setup-cancel", () => this.close());
    onClick("setup-play", () => this.run((source) => this.play(source)));
    onClick("setup-write", () => this.run((source) => this.write(source)));
  }

  get isOpen(): boolean {
    return byId("play").classList.contains("setting-up");
  }

  /** What was on the board when it was last closed is one Undo away. */
  open(source: Source, { pieces, toMove }: Scene): void {
    if (this.bench) this.history.push(this.pieces);
    [this.pieces, this.toMove.value, this.tool] = [pieces, toMove, "move"];
    byId("play").classList.add("setting-up");
    byId("results").scrollTop = 0;
    this.follow(source);
  }

  close(): void {
    byId("results").scrollTop = 0;
    byId("play").classList.remove("setting-up");
    this.outlets.closed();
  }

  /** For another variant. */
  reset(): void {
    byId("play").classList.remove("setting-up");
    [this.bench, this.history] = [undefined, []];
  }

  /** The definition may be edited while the board is open. */
  follow(source: Source): void {
    this.source = source;
    this.run(async () => {
      const bench = await this.compiler.run("workbench", source);
      if (source !== this.source) return;
      this.bench = bench;
      this.tool =
        bench.palette.findLast((it) => it.name === this.awaited && it.color === "white") ??
        this.tool;
      this.awaited = "";
      this.show();
    });
  }

  private run(job: (source: Source) => Promise<void>): void {
    const trouble = byId("setup-trouble");
    trouble.replaceChildren();
    if (!this.source) return;
    job(this.source).catch((error) => {
      trouble.replaceChildren(element("span", "", ...phrase(capitalised(messageOf(error)))));
      trouble.scrollIntoView({ block: "nearest" });
    });
  }

  private async add(source: Source, name: string): Promise<void> {
    const definition = await this.compiler.run("withPiece", source, name);
    this.awaited = name;
    byId("results").scrollTop = 0;
    this.outlets.edit(definition, `The ${name} is added to the definition. Pick its squares.`);
  }

  private async play(source: Source): Promise<void> {
    const toMove = this.toMove.value as Color;
    this.outlets.play(await this.compiler.run("fen", source, this.pieces, toMove));
    this.close();
  }

  private async write(source: Source): Promise<void> {
    const definition = await this.compiler.run("withSetup", source, this.pieces);
    const isNew = (text: string): boolean =>
      definition.includes(text) && !source.definition.includes(text);
    const unequal = isNew("symmetry=none") ? ", and the symmetry is off, as the armies differ" : "";
    this.outlets.play("");
    this.outlets.edit(definition, `The squares in the definition are changed${unequal}.`);
    this.close();
  }

  /** With a piece in hand, picking a square that has one like it takes that away. */
  private use(square: string): boolean {
    const { tool } = this;
    if (tool === "move") return false;
    const removes = tool === "remove" || isSame(tool, this.pieces[square]);
    this.put([square, removes ? undefined : tool]);
    return true;
  }

  private put(...changes: [square: string, piece: Figure | undefined][]): void {
    const pieces = { ...this.pieces };
    const set = (square: string | undefined, piece: Figure | undefined): void => {
      if (square && piece) pieces[square] = piece;
      else if (square) delete pieces[square];
    };
    for (const [square, piece] of changes) {
      const rival = this.bench?.palette.find(
        (it) => it.kind === piece?.kind && it.color !== piece.color,
      );
      if (this.isPaired.checked) set(this.bench?.opposites[square], rival);
      set(square, piece);
    }
    this.arrange(pieces);
  }

  private arrange(pieces: Pieces): void {
    this.history.push(this.pieces);
    this.pieces = pieces;
    this.show();
  }

  private show(): void {
    const { bench } = this;
    if (!bench) return;
    this.pieces = fitted(this.pieces, bench);
    this.board.show({ ...bench, pieces: this.pieces, hands: null, offers: [], changed: [] });
    byId("setup-undo", HTMLButtonElement).disabled = this.history.length === 0;
    const control = (tool: Tool): HTMLElement => {
      const pick = (): void => {
        this.tool = tool;
        this.show();
        byId("setup").querySelector<HTMLElement>(".tools [aria-pressed=true]")?.focus();
      };
      const isWord = typeof tool === "string";
      const made = isWord
        ? button("small", pick, capitalised(tool))
        : button("square", pick, drawFigure(tool));
      if (!isWord) made.title = made.ariaLabel = `Place a ${describe(tool)}`;
      made.ariaPressed = String(isWord ? tool === this.tool : isSame(tool, this.tool));
      return made;
    };
    const side = (color: Color): HTMLElement =>
      element("div", "row", ...bench.palette.filter((it) => it.color === color).map(control));
    byId("palette").replaceChildren(side("white"), side("black"));
    byId("setup-tools").replaceChildren(control("move"), control("remove"));
    byId("setup-prompt").textContent = promptFor(this.tool);
  }
}

function isSame(one: Figure, other: Tool | undefined): boolean {
  return typeof other === "object" && one.kind === other.kind && one.color === other.color;
}

/** The pieces that the variant has, on the squares that it has. An edit may have renumbered them. */
function fitted(pieces: Pieces, { palette, opposites, holes }: Workbench): Pieces {
  const kept = Object.entries(pieces).flatMap(([square, piece]) => {
    const own = palette.filter(({ color }) => color === piece.color);
    const named = own.filter(({ name }) => name === piece.name);
    const alike = named.find(({ kind }) => kind === piece.kind) ?? named[0];
    const figure = alike ?? own.find(({ letters }) => letters === piece.letters);
    return figure && square in opposites && !holes.includes(square) ? [[square, figure]] : [];
  });
  return Object.fromEntries(kept);
}

function promptFor(tool: Tool): string {
  if (tool === "move") return "Move any piece, or choose one to place.";
  return tool === "remove"
    ? "Pick the pieces to remove."
    : `Pick squares for the ${describe(tool)}.`;
}
