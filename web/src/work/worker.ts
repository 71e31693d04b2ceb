// Runs the library, one job at a time.
import * as library from "../../target/bindings/compiler.js";
import type {
  Answer,
  Build,
  Finding,
  Jobs,
  Replayed,
  Reply,
  Request,
  Source,
  Start,
} from "./protocol";

interface RawBuild {
  preset: Build["preset"];
  isChosen: boolean;
  findings: { definition: Finding[][]; houseRules: Finding[][]; setting: string | null };
}

/** The computer's move is to be on the board within two seconds. */
const ANSWER_MS = 1600;
const LEAST_SEARCH_MS = 200;

const reply = (message: Reply): void => postMessage(message);
const { parse, stringify } = JSON;

let panic: string | undefined;
let opened: library.Game | undefined;
/** How long the preset took over the latest move. */
let moveMs = 0;

Object.assign(globalThis, {
  presetcHost: {
    panicked(message: string): void {
      panic = message;
    },
    progressed: (): void => reply({ kind: "progress" }),
  },
});

/** The library throws plain errors. A trap or an overflow of the stack is of a subclass. */
function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.name === "Error" && panic === undefined;
}

function game(): library.Game {
  if (!opened) throw new Error("no game is open");
  return opened;
}

function enter(entered: string): void {
  const start = Date.now();
  game().enter(entered);
  moveMs = Date.now() - start;
}

function open(source: Source, { seed, position }: Start, moves: string[]): Replayed {
  opened = new library.Game(stringify(source), seed, position);
  let stopped: Replayed["stopped"] = null;
  for (const move of moves) {
    try {
      const { choices, refusal }: Answer = parse(game().attempt(move));
      if (refusal) throw new Error(refusal);
      enter((choices.length === 1 && choices[0]?.entered) || move);
      reply({ kind: "progress" });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      stopped = { move, reason: error.message };
      break;
    }
  }
  return { scene: parse(game().scene()), stopped };
}

const jobs: Jobs = {
  build(source): Build {
    const { preset, findings, isChosen }: RawBuild = parse(library.build(stringify(source)));
    const definition = findings.definition.flat();
    if (findings.setting !== null) {
      const unplaced = { help: null, line: null, span: null };
      definition.push({
        code: "bad-setting",
        severity: "error",
        message: findings.setting,
        ...unplaced,
      });
    }
    return { preset, isChosen, definition, houseRules: findings.houseRules.flat() };
  },
  sheet: (source, title) => library.sheet(stringify(source), title),
  verify: (source, games) => parse(library.verify(stringify(source), games)),
  decode: (bytes) => library.decode(bytes),
  starters: () => parse(library.starters()),
  vocabulary: () => parse(library.vocabulary()),
  houseGuide: () => parse(library.house_guide()),
  diagrams: (text) => parse(library.diagrams(text)),
  isDefinition: (text) => library.is_definition(text),
  shareable: (source) => library.shareable(stringify(source)),
  expand: (source) => parse(library.expand(stringify(source))),
  gallery: () => library.gallery(),
  workbench: (source) => parse(library.workbench(stringify(source))),
  fen: (source, pieces, toMove) => library.fen(stringify(source), stringify(pieces), toMove),
  withSetup: (source, pieces) => library.with_setup(stringify(source), stringify(pieces)),
  withPiece: (source, name) => library.with_piece(stringify(source), name),
  probeForm: (includePath) => parse(library.probe_form(includePath)),
  probeCheck: (pages) => parse(library.probe_check(pages)),
  open,
  load: (source, start, log) => open(source, start, library.read_log(log)),
  scene: () => parse(game().scene()),
  suggest(strength) {
    // The preset then tries the move, and then plays it.
    const deadline = Date.now() + Math.max(LEAST_SEARCH_MS, ANSWER_MS - 2 * moveMs);
    return parse(game().suggest(strength, Math.random() * 2 ** 32, deadline));
  },
  withTest: (source, refused) => game().with_test(stringify(source), refused),
  meet: (from, to) => (game().may_meet(from, to) ? parse(game().click(from, to)) : null),
  attempt: (text) => parse(game().attempt(text)),
  click: (from, to) => parse(game().click(from, to)),
  enter(entered) {
    enter(entered);
    return parse(game().scene());
  },
  rewind(moves) {
    game().rewind(moves);
    return parse(game().scene());
  },
};

addEventListener("message", ({ data: { module, job, args } }: MessageEvent<Request>) => {
  try {
    library.initSync({ module });
    reply({ kind: "done", value: Reflect.apply(jobs[job], jobs, args) });
  } catch (error) {
    if (isRefusal(error)) reply({ kind: "refused", message: error.message });
    else reply({ kind: "crashed", message: panic ?? String(error) });
  }
});
