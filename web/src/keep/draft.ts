// One variant that the user works on.
import type { Source, Start } from "../work/protocol";

/** The game on the board. Its moves are as the site logs them. */
export interface Game extends Start {
  log: string[];
  /** The moves that would follow, had they not been taken back. */
  undone: string[];
}

export interface Draft extends Source, Game {
  name: string;
}

export const BLANK: Draft = {
  name: "Untitled",
  definition: "",
  houseRules: "",
  target: "auto",
  allowUnenforced: false,
  diagram: 0,
  includePath: "",
  pieceSet: "",
  seed: 0,
  position: "",
  log: [],
  undone: [],
};

export const MAX_NAME_LENGTH = 60;

export function sourceOf(draft: Draft): Source {
  const { definition, houseRules, target, allowUnenforced, diagram, includePath, pieceSet } = draft;
  return { definition, houseRules, target, allowUnenforced, diagram, includePath, pieceSet };
}

export function gameOf({ seed, position, log, undone }: Draft): Game {
  return { seed, position, log, undone };
}

/** Whatever a link or the storage holds, as a draft. A field of the wrong kind gets its default. */
export function draftFrom(value: unknown): Draft {
  const given: Partial<Record<keyof Draft, unknown>> = Object(value);
  const text = (field: unknown): string => (typeof field === "string" ? field : "");
  // An editor's lines end in LF, and the findings' offsets must fit its text.
  const lines = (field: unknown): string => text(field).replace(/\r\n?/g, "\n");
  const count = (field: unknown): number => (typeof field === "number" ? field >>> 0 : 0);
  const moves = (field: unknown): string[] => (Array.isArray(field) ? field.map(text) : []);
  return {
    name: text(given.name).slice(0, MAX_NAME_LENGTH) || BLANK.name,
    definition: lines(given.definition),
    houseRules: lines(given.houseRules),
    target: given.target === "betza" || given.target === "standalone" ? given.target : "auto",
    allowUnenforced: given.allowUnenforced === true,
    diagram: count(given.diagram),
    includePath: text(given.includePath),
    pieceSet: text(given.pieceSet),
    seed: count(given.seed),
    position: text(given.position),
    log: moves(given.log),
    undone: moves(given.undone),
  };
}

export function isUntitled({ name }: Draft): boolean {
  return name.replace(/( \d+)+$/, "") === BLANK.name;
}

export function isBlank(source: Source): boolean {
  return !source.definition.trim() && !source.houseRules.trim();
}
