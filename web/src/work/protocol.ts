// What passes between the page and its workers. The shapes are those of web/compiler and src/web.

/** All that shapes the preset. */
export interface Source {
  definition: string;
  houseRules: string;
  target: "auto" | "betza" | "standalone";
  allowUnenforced: boolean;
  /** Which of a page's diagrams, from 1. With 0, none is chosen. */
  diagram: number;
  includePath: string;
  pieceSet: string;
}

export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  message: string;
  help: string | null;
  line: number | null;
  /** In bytes of the text as UTF-8. */
  span: { start: number; end: number } | null;
}

export interface Build {
  preset: { target: string; text: string } | null;
  definition: Finding[];
  houseRules: Finding[];
}

export type Color = "white" | "black";

export interface Figure {
  label: string;
  name: string;
  color: Color;
  orthodox: "K" | "Q" | "R" | "B" | "N" | "P" | null;
}

export interface Scene {
  files: string[];
  ranks: string[];
  holes: string[];
  pieces: Record<string, Figure>;
  /** `null` if the preset keeps no hands. */
  hands: { figure: Figure; count: number }[] | null;
  toMove: Color;
  result: Color | "draw" | "ongoing";
  message: string | null;
  /** `from` is a square or, for a drop, a label and `*`. */
  offers: { text: string; from: string | null; to: string | null }[];
  changed: string[];
  log: string[];
}

export interface Choice {
  entered: string;
  arrives: Figure | null;
  effects: [square: string, holds: Figure | null][];
}

export interface Answer {
  choices: Choice[];
  refusal: string | null;
}

/** A game, played as far as its moves were accepted. */
export interface Replayed {
  scene: Scene;
  stopped: string | null;
}

export interface Difference {
  seed: number;
  moves: string[];
  description: string;
}

export interface Starter {
  name: string;
  summary: string;
  text: string;
}

export interface Jobs {
  build(source: Source): Build;
  sheet(source: Source, title: string): string;
  verify(source: Source, games: number): { report: string; difference: Difference | null };
  decode(bytes: Uint8Array): string;
  starters(): Starter[];
  probePreset(): string;
  probeCheck(pages: string): { passed: boolean; report: string };
  /** A worker opens one game in its life, and the jobs below act on that. */
  open(source: Source, seed: number, moves: string[]): Replayed;
  replay(moves: string[]): Replayed;
  load(log: string): Replayed;
  attempt(text: string): Answer;
  click(from: string, to: string): Answer;
  enter(entered: string): Scene;
  rewind(moves: number): Scene;
}

export interface Request {
  module: WebAssembly.Module;
  job: keyof Jobs;
  args: unknown[];
}

export type Reply =
  | { kind: "progress" }
  | { kind: "done"; value: unknown }
  | { kind: "refused" | "crashed"; message: string };
