// A board with its hands, for mouse, touch and keyboard. It highlights what the preset lists.
import { button, capitalised, element } from "../dom";
import type { Color, Scene } from "../work/protocol";
import { describe, drawFigure } from "./figure";

const ARROWS: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** As much of a scene as a board needs. Without a side to move, no piece can be picked. */
type Shown = Pick<Scene, "files" | "ranks" | "holes" | "pieces" | "hands" | "offers" | "changed"> &
  Partial<Pick<Scene, "toMove" | "result">>;

export class Board {
  /** `from` is a square or, for a drop, a label and `*`. */
  onMove: (from: string, to: string) => void = () => {};
  onPick: () => void = () => {};
  onSelect: (place: string | null) => void = () => {};
  /** A friend was picked in place of the selected piece, which has no listed move onto it. */
  onFriend: (from: string, to: string) => void = () => {};
  /** Whether a pick is dealt with elsewhere, and selects nothing. */
  takesPick: (place: string) => boolean = () => false;
  movesEitherSide = false;
  isFlipped = false;
  /** Squares to draw the eye to. */
  flagged: string[] = [];
  private readonly grid = element("div", "grid");
  private readonly hands = { top: element("div", "hand"), bottom: element("div", "hand") };
  private scene: Shown | undefined;
  /** As shown, from the top left. */
  private rows: string[][] = [];
  private readonly squares = new Map<string, HTMLElement>();
  private selected: string | null = null;
  private cursor = "";
  private dragged: string | null = null;

  constructor(private readonly root: HTMLElement) {
    root.append(this.hands.top, element("div", "viewport", this.grid), this.hands.bottom);
    this.grid.role = "group";
    this.grid.ariaLabel = "Board. The arrow keys move about, and Enter picks a square.";
    root.addEventListener("keydown", (event) => this.steer(event));
    // A finger's drag scrolls the page, so only a mouse drags pieces.
    root.addEventListener("pointerdown", ({ target, pointerType, button }) => {
      const place = pointerType === "mouse" && button === 0 ? placeOf(target) : null;
      this.dragged = place !== null && this.isOwn(place) ? place : null;
    });
    root.addEventListener("pointerover", ({ target, buttons }) => {
      if (buttons !== 1) this.dragged = null;
      if (this.dragged && placeOf(target) !== this.dragged) this.select(this.dragged);
    });
    root.addEventListener("pointerup", ({ target }) => {
      const [from, to] = [this.dragged, placeOf(target)];
      this.dragged = null;
      if (from && to && from !== to && this.squares.has(to)) this.move(from, to);
    });
  }

  show(scene: Shown | undefined = this.scene): void {
    if (!scene) return;
    this.scene = scene;
    const hadFocus = this.root.contains(document.activeElement);
    const files = this.isFlipped ? scene.files.toReversed() : scene.files;
    const ranks = this.isFlipped ? scene.ranks : scene.ranks.toReversed();
    this.rows = ranks.map((rank) => files.map((file) => file + rank));
    this.root.style.setProperty("--files", String(files.length));
    this.root.style.setProperty("--ranks", String(ranks.length));
    this.squares.clear();
    const coordinate = (name: string): HTMLElement => element("span", "coordinate", name);
    const cells = ranks.flatMap((rank) => [
      coordinate(rank),
      ...files.map((file) => this.square(scene, file, rank)),
    ]);
    this.grid.replaceChildren(...cells, coordinate(""), ...files.map(coordinate));
    this.fill(this.hands.top, scene, this.isFlipped ? "white" : "black");
    this.fill(this.hands.bottom, scene, this.isFlipped ? "black" : "white");
    const corner = this.rows.flat().findLast((name) => this.squares.has(name)) ?? "";
    this.point(this.squares.has(this.cursor) ? this.cursor : corner);
    if (hadFocus) this.focus();
    this.select(null);
  }

  focus(): void {
    this.squares.get(this.cursor)?.focus({ preventScroll: true });
  }

  private square(scene: Shown, file: string, rank: string): HTMLElement {
    const name = file + rank;
    if (scene.holes.includes(name)) return element("span", "hole");
    const piece = scene.pieces[name];
    const isDark = (scene.files.indexOf(file) + scene.ranks.indexOf(rank)) % 2 === 0;
    const square = button("square", () => this.pick(name), piece ? drawFigure(piece) : null);
    square.classList.toggle("dark", isDark);
    square.classList.toggle("changed", scene.changed.includes(name));
    square.classList.toggle("flagged", this.flagged.includes(name));
    square.classList.toggle("occupied", piece !== undefined);
    square.dataset.place = name;
    square.title = piece ? `${name}, ${describe(piece)}` : name;
    square.tabIndex = -1;
    this.squares.set(name, square);
    return square;
  }

  private fill(hand: HTMLElement, scene: Shown, color: Color): void {
    const held = (scene.hands ?? []).filter(({ figure }) => figure.color === color);
    const pieces = held.map(({ figure, count }) => {
      const place = `${figure.label}*`;
      const number = element("span", "count", String(count));
      const piece = button("square", () => this.pick(place), drawFigure(figure), number);
      piece.dataset.place = place;
      piece.title = `${describe(figure)}, ${count} in hand`;
      return piece;
    });
    hand.replaceChildren(element("span", "hint", `${capitalised(color)}'s hand`), ...pieces);
    hand.hidden = scene.hands === null;
  }

  private isOwn(place: string): boolean {
    if (this.movesEitherSide) return this.scene?.pieces[place] !== undefined;
    if (this.scene?.result !== "ongoing") return false;
    const { pieces, hands, offers, toMove } = this.scene;
    const figure = pieces[place] ?? hands?.find((it) => `${it.figure.label}*` === place)?.figure;
    return figure?.color === toMove || offers.some(({ from }) => from === place);
  }

  private targets(): Set<string | null> {
    const offers = this.scene?.offers.filter(
      ({ from, to }) => from && from === this.selected && to !== from,
    );
    return new Set(offers?.map(({ to }) => to));
  }

  private pick(place: string): void {
    const from = this.selected;
    if (this.squares.has(place)) this.point(place);
    this.onPick();
    if (this.takesPick(place)) return;
    if (from && this.targets().has(place)) this.move(from, place);
    else if (place === from) this.select(null);
    else if (this.isOwn(place)) {
      this.select(place);
      if (from) this.onFriend(from, place);
    }
    // The preset gets a move that it did not list too, so that it can say why not.
    else if (from && this.squares.has(place)) this.move(from, place);
  }

  private move(from: string, to: string): void {
    this.select(null);
    this.onMove(from, to);
  }

  private select(place: string | null): void {
    this.selected = place;
    this.onSelect(place);
    const targets = this.targets();
    for (const square of this.root.querySelectorAll<HTMLElement>("[data-place]")) {
      const isTarget = targets.has(placeOf(square));
      square.classList.toggle("target", isTarget);
      square.ariaPressed = String(placeOf(square) === place);
      square.ariaLabel = isTarget ? `${square.title}, can be moved to` : square.title;
    }
  }

  /** One square at a time is in the order of tabbing. */
  private point(name: string): void {
    this.squares.get(this.cursor)?.setAttribute("tabindex", "-1");
    this.squares.get(name)?.setAttribute("tabindex", "0");
    this.cursor = name;
  }

  private steer(event: KeyboardEvent): void {
    if (event.key === "Escape") this.select(null);
    const [step, from] = [ARROWS[event.key], placeOf(event.target) ?? ""];
    if (!step || !this.squares.has(from)) return;
    event.preventDefault();
    let row = this.rows.findIndex((names) => names.includes(from));
    let column = this.rows[row]?.indexOf(from) ?? 0;
    for (;;) {
      [column, row] = [column + step[0], row + step[1]];
      const name = this.rows[row]?.[column];
      if (name === undefined) return;
      if (!this.squares.has(name)) continue;
      this.point(name);
      this.squares.get(name)?.focus();
      return;
    }
  }
}

function placeOf(target: EventTarget | null): string | null {
  const square = target instanceof Element ? target.closest("[data-place]") : null;
  return square?.getAttribute("data-place") ?? null;
}
