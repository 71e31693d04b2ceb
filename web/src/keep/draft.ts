// One variant that the user works on.
import type { Source } from "../work/protocol";

export interface Draft extends Source {
  name: string;
  /** The game on the board: its shuffle, and its moves as the site logs them. */
  seed: number;
  log: string[];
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
  log: [],
};

export const MAX_NAME_LENGTH = 60;

export function sourceOf({ name: _name, seed: _seed, log: _log, ...source }: Draft): Source {
  return source;
}

/** Whatever a link or the storage holds, as a draft. A field of the wrong kind gets its default. */
export function draftFrom(value: unknown): Draft {
  const given: Partial<Record<keyof Draft, unknown>> = Object(value);
  const text = (field: unknown): string => (typeof field === "string" ? field : "");
  // An editor's lines end in LF, and the findings' offsets must fit its text.
  const lines = (field: unknown): string => text(field).replace(/\r\n?/g, "\n");
  const count = (field: unknown): number => (typeof field === "number" ? field >>> 0 : 0);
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
    log: Array.isArray(given.log) ? given.log.map(text) : [],
  };
}

export function isBlank(source: Source): boolean {
  return !source.definition.trim() && !source.houseRules.trim();
}
