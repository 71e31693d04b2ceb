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
  /** The text has several diagrams, and the source's number picks one. */
  isChosen: boolean;
}

/** How a game starts. */
export interface Start {
  /** Decides the shuffle. */
  seed: number;
  /** A FEN, or empty for the variant's setup. */
  position: string;
}

export type Color = "white" | "black";

export interface Figure {
  kind: number;
  label: string;
  letters: string;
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
  movedFirst: Color;
  isShuffled: boolean;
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
  /** The move that was refused, as a test spells it. */
  refused: string | null;
}

export type Strength = "easy" | "medium" | "strong";

export interface Suggestion {
  entered: string;
  squares: string[];
  isWeak: boolean;
}

export interface Workbench extends Pick<Scene, "files" | "ranks" | "holes" | "pieces"> {
  palette: Figure[];
  opposites: Record<string, string>;
}

export interface Diagram {
  text: string;
  summary: string;
}

export interface Vocabulary {
  /** `form` shows the shape of the value, and `words` are those that only it takes. */
  parameters: { name: string; form: string; help: string; words: string[] }[];
  pieces: { name: string; id: string; moves: string; image: string; help: string }[];
}

export interface HouseGuide {
  primer: string[];
  examples: { title: string; code: string; definition: string }[];
}

export interface Question {
  name: string;
  text: string;
  choices: string[];
  line: string;
}

export interface ProbeForm {
  steps: string[];
  hints: string[];
  questions: Question[];
  fields: { name: string; value: string }[];
  ticked: string;
  boxes: ProbeForm["fields"];
}

export interface ProbeFinding {
  verdict: "held" | "failed" | "untested";
  claim: string;
  needed_by: string;
  remark: string | null;
}

/** A game, played as far as its moves were accepted. */
export interface Replayed {
  scene: Scene;
  stopped: { move: string; reason: string } | null;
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
  vocabulary(): Vocabulary;
  houseGuide(): HouseGuide;
  /** `null` if the text is no web page. */
  diagrams(text: string): Diagram[] | null;
  isDefinition(text: string): boolean;
  shareable(source: Source): string;
  expand(source: Source): { text: string; notes: Finding[] };
  gallery(): string;
  workbench(source: Source): Workbench;
  fen(source: Source, pieces: Scene["pieces"], toMove: Color): string;
  withSetup(source: Source, pieces: Scene["pieces"]): string;
  withPiece(source: Source, name: string): string;
  /** With a path, which may be empty, the probe of the include. */
  probeForm(includePath: string | null): ProbeForm;
  probeCheck(pages: string): { findings: ProbeFinding[]; text: string };
  /** A worker opens one game in its life, and the jobs below act on that. */
  open(source: Source, start: Start, moves: string[]): Replayed;
  load(source: Source, start: Start, log: string): Replayed;
  scene(): Scene;
  suggest(strength: Strength): Suggestion;
  withTest(source: Source, refused: string | null): string;
  /** What the preset makes of a move onto a friend, if the piece has any such move. */
  meet(from: string, to: string): Answer | null;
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
